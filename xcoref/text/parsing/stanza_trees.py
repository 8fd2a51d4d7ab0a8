"""Universal Dependencies trees, as Stanza gives them, in the ClearNLP style of spaCy's English models.

UD makes content words heads. ClearNLP makes prepositions and copulas heads, heads a name by its last
word, and chains conjuncts.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

_RENAMED = {
    "root": "ROOT",
    "obj": "dobj",
    "iobj": "dative",
    "nsubj:pass": "nsubjpass",
    "csubj:pass": "csubjpass",
    "aux:pass": "auxpass",
    "acl:relcl": "relcl",
    "nmod:poss": "poss",
    "nmod:desc": "compound",
    "compound:prt": "prt",
    "det:predet": "predet",
    "cc:preconj": "preconj",
    "discourse": "intj",
    "cop": "aux",
    "flat": "compound",
    "fixed": "advmod",
    **dict.fromkeys(["obl", "vocative", "nmod:tmod", "nmod:npmod", "nmod:unmarked"], "npadvmod"),
}
_KEPT = """nsubj csubj ccomp xcomp advcl acl advmod amod appos aux case cc compound conj det expl mark nmod
    nummod parataxis punct prep agent pobj pcomp attr acomp quantmod"""
_LABELS = {label: label for label in _KEPT.split()} | _RENAMED
_OF_CLAUSE = ("nsubj", "csubj", "aux", "mark", "expl", "parataxis", "discourse", "vocative", "dislocated")
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "DET", "SYM", "X")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_NEGATIONS = ("not", "n't", "nt", "never")


@dataclass(eq=False)
class Node:
    """A word of one sentence."""

    i: int
    text: str
    pos: str
    tag: str
    dep: str
    head: Node | None = field(default=None, repr=False)
    children: list[Node] = field(default_factory=list, repr=False)

    @property
    def relation(self) -> str:
        """The label without its subtype."""
        return self.dep.partition(":")[0]

    def under(self, *relations: str) -> list[Node]:
        """The dependents with those relations, or all of them, in text order."""
        found = (child for child in self.children if not relations or child.relation in relations)
        return sorted(found, key=lambda child: child.i)

    def attach(self, head: Node | None, dep: str = "") -> None:
        if self.head:
            self.head.children.remove(self)
        if head:
            head.children.append(self)
        self.head, self.dep = head, dep or self.dep

    def yield_to(self, child: Node, dep: str, moved: Sequence[Node] = ()) -> None:
        """``child`` takes this word's place and the ``moved`` dependents; this word becomes its ``dep``."""
        child.attach(self.head, self.dep)
        self.attach(child, dep)
        for other in moved:
            if other is not child:
                other.attach(child)


def to_clearnlp(nodes: Sequence[Node]) -> None:
    """Rewrite one sentence's tree in place."""
    for step in (_name, _date, _amount, _copula, _preposition, _gerund, _coordination):
        for node in nodes:
            step(node)
    for node, label in [(node, _label(node)) for node in nodes]:
        node.dep = label


def _name(node: Node) -> None:
    """The head of "Mara Voss" becomes "Voss"."""
    if parts := [part for part in node.under("flat") if part.i > node.i]:
        node.yield_to(parts[-1], "compound", node.under())


def _date(node: Node) -> None:
    """The head of "March 5" becomes "March"."""
    months = [child for child in node.under("compound", "nmod") if child.text[:3] in _MONTHS]
    if node.pos == "NUM" and months and abs(months[0].i - node.i) == 1:
        node.yield_to(months[0], "nummod", node.under())
        for year in months[0].under("nmod"):
            year.dep = "nummod" if year.pos == "NUM" and not year.under("case") else year.dep


def _amount(node: Node) -> None:
    """The head of "$5 million" becomes "million"."""
    if node.tag == "$" and (numbers := [n for n in node.under("nummod") if n.i > node.i]):
        node.yield_to(numbers[-1], "quantmod" if numbers[-1].children else "nmod", node.under())


def _copula(node: Node) -> None:
    """The head of "She is premier" becomes "is"."""
    if not (copulas := node.under("cop")):
        return
    verb = copulas[0]
    outer = any(child.dep.endswith(":outer") for child in node.children) or node.pos == "VERB"
    if outer:  # "the plan is to leave": what follows the copula is a clause of its own
        moved = [child for child in node.under() if child.i < verb.i or child.relation == "punct"]
        dep = "ccomp" if any(n not in moved for n in node.under("nsubj")) else "xcomp"
    else:
        moved = [child for child in node.under() if _is_of_clause(child, node, verb)]
        dep = {"ADJ": "acomp", "ADV": "advmod", "ADP": "prep"}.get(node.pos, "attr")
        dep = "obl" if _prepositions(node) else dep
    node.yield_to(verb, dep, moved)
    if outer:
        _copula(node)


def _is_of_clause(child: Node, predicate: Node, copula: Node) -> bool:
    """Whether a dependent of a predicate belongs to the clause, rather than to the noun or adjective."""
    if child.relation in _OF_CLAUSE or child.text.lower() in _NEGATIONS or child.i < copula.i < predicate.i:
        return True
    if child.relation == "conj":
        return child.pos in ("VERB", "AUX") or bool(child.under("cop", "nsubj"))
    if child.relation == "punct":
        return child.tag != "HYPH"
    if child.relation == "advmod":
        return predicate.pos in _NOMINAL or child.i > predicate.i
    return child.relation in ("advcl", "cc") or (child.relation == "obl" and predicate.pos != "ADJ")


def _prepositions(node: Node) -> list[Node]:
    return [child for child in node.under("case") if child.tag != "POS" and child.pos != "PART"]


def _preposition(node: Node) -> None:
    """The head of "in Norland" becomes "in"."""
    if node.dep == "nmod:poss":
        return
    for marker in _prepositions(node):
        _raise_marker(node, marker, "pobj")


def _gerund(node: Node) -> None:
    """The head of "by leaving" becomes "by"."""
    gerund = node.tag == "VBG" or any(aux.tag == "VBG" for aux in node.under("aux"))
    finite = node.under("nsubj") and any(aux.tag != "VBG" for aux in node.under("aux"))
    for marker in node.under("mark") if gerund and not finite else ():
        if marker.tag == "IN" and marker.text.lower() not in ("while", "if", "though", "although", "that"):
            _raise_marker(node, marker, "pcomp")


def _raise_marker(node: Node, marker: Node, dep: str) -> None:
    # "and in Rome" is coordinated with an earlier preposition, not with its object.
    outside = [child for child in node.under("cc", "punct", "advmod") if child.i < marker.i < node.i]
    outside += [child for child in node.under("conj") if _is_marked(child)]
    passive = node.head and any(child.dep.endswith(":pass") for child in node.head.children)
    agent = node.dep == "obl:agent" or (passive and node.dep == "obl" and marker.text.lower() == "by")
    own = node.dep if node.relation in ("conj", "root") else "agent" if agent else "prep"
    node.yield_to(marker, dep, outside)
    marker.dep = own
    for word in marker.under("fixed"):
        if marker.text.lower() in ("such", "instead", "rather"):
            marker.yield_to(word, "amod" if marker.text.lower() == "such" else "advmod", marker.under())
            marker = word
        elif marker.text.lower() in ("because", "due"):
            word.dep = "pcomp"
        else:  # "out of" and "according to" are two prepositions
            word.dep = "prep"
            node.attach(word)


def _is_marked(node: Node) -> bool:
    return bool(_prepositions(node) or node.under("pobj", "pcomp"))


def _coordination(node: Node) -> None:
    """Each conjunct, with the comma or "and" before it, hangs on the one before."""
    for previous, conjunct in pairwise([node, *node.under("conj")]):
        conjunct.attach(previous)
        for child in conjunct.under("cc", "punct"):
            if (
                child.i < conjunct.i
                and child.dep != "cc:preconj"
                and child.tag in ("CC", ",", ":", "RB", "SYM")
            ):
                child.attach(previous)


def _label(node: Node) -> str:
    head, word = node.head, node.text.lower()
    if head is None:
        return "ROOT"
    if node.dep == "amod" and node.tag.startswith("NNP"):  # "United States"
        return "compound"
    if node.dep == "mark" and node.tag == "TO":
        return "aux"
    if node.dep == "advmod" and word in _NEGATIONS:
        return "neg"
    if node.dep == "advmod" and head.pos == "NUM" and node.i < head.i:
        return "quantmod"
    if node.dep == "nsubj" and any(other.text.lower() == "there" for other in head.under("expl")):
        return "attr"
    if node.dep == "expl" and word != "there":
        return "nsubj" if node.i < head.i else "dobj"
    if node.relation in ("obl", "nmod") and node.pos == "ADP":  # stranded: "the house she lives in"
        return "prep"
    if node.dep == "iobj" and not head.under("obj"):  # "told her that..."
        return "dobj"
    if node.dep == "xcomp" and node.pos in (*_NOMINAL, "ADJ"):
        if head.under("obj") or any(child.dep.endswith(":pass") for child in head.children):
            return "oprd"
        return "acomp" if node.pos == "ADJ" else "attr"
    return _LABELS.get(node.dep) or _LABELS.get(node.relation, "dep")
