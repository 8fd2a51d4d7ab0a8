"""What the articles call a name: titles in front of it, appositions and copulas."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from xcoref.core.records.document import Document, Token
from xcoref.text.analysis import words
from xcoref.text.analysis.descriptions import Describer, Description
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.nouns import Nouns, plain

_IN_TITLE = ("NOUN", "PROPN", "ADJ")
_LONGEST_TITLE = 9
_DENYING = (" not", " never", " neither", " nor", " hardly", " rather than", " instead of", " far from")


class Title(NamedTuple):
    """A description that the text gives to a name."""

    description: Description
    rule: str  # title, apposition or copula
    extent: range  # the tokens of a title in front of the name


def front_title(titles: Sequence[Title]) -> Title | None:
    """Of one use's titles, the one that stands in front of the name."""
    return titles[0] if titles and titles[0].rule == "title" else None


class TitleReader:
    def __init__(
        self, nouns: Nouns, describer: Describer, name_at: Mapping[tuple[Document, int], Name]
    ) -> None:
        self._nouns = nouns
        self._describer = describer
        self._name_at = name_at

    def read(self, name: Name) -> list[Title]:
        titles = list(self._in_front(name))
        taken = titles[0].extent if titles else range(0)
        for other, rule in equated(name.document, name.head):
            if other.pos in ("NOUN", "PROPN") and other.i not in taken and not self._is_named(name, other):
                titles.append(Title(self._describer.describe(name.document, other), rule, range(0)))
        return titles

    def _in_front(self, name: Name) -> Iterator[Title]:
        """Read by position, since parsers attach the words of a long title at random."""
        document, last = name.document, name.before
        if last is None or last.tag in ("NNS", "NNPS") or plain(last) in words.HONORIFICS:
            return
        if name.head.dep in ("compound", "poss") and last.head == name.head.head and last.text.islower():
            return  # "the rebel Ortiz faction"
        role = self._role_ending_at(name, last)
        if role is None:
            return
        first = role.i
        while first and role.i - first < _LONGEST_TITLE and self._continues(document, first - 1, role):
            first -= 1
        while document.tokens[first].pos in ("PUNCT", "PART") and first < role.i:
            first += 1
        extent = range(first, name.first)
        yield Title(self._describer.describe(document, role, extent), "title", extent)

    def _role_ending_at(self, name: Name, last: Token) -> Token | None:
        tokens = name.document.tokens
        if last.i and plain(last) in ("general", "elect", "designate"):
            before = tokens[last.i - 1 - (tokens[last.i - 1].text == "-")]
            if self._nouns.is_role(before) and plain(last) != "general":
                return before
        if self._nouns.is_role(last) and not self._is_named(name, last):
            return last
        for i in range(last.i - 1, max(last.i - 4, 0), -1):  # "Secretary of State", "chief of staff"
            if tokens[i].text == "of" and self._nouns.is_role(tokens[i - 1]):
                attached = all(t.pos in ("NOUN", "PROPN") for t in tokens[i + 1 : last.i + 1])
                return tokens[i - 1] if attached and not self._is_named(name, last) else None
        return None

    def _continues(self, document: Document, i: int, role: Token) -> bool:
        token, following = document.tokens[i], document.tokens[i + 1]
        if token.sentence != role.sentence or token.ent in ("DATE", "TIME"):
            return False
        if (token.text == "-" and token.end == following.start) or following.text == "-":
            return token.end == following.start
        if token.tag in ("POS", "PRP$") or following.tag == "POS":
            return True
        inside = token.dep in ("compound", "amod", "nmod") or (document, i) in self._name_at
        return inside and (token.pos in _IN_TITLE or token.dep == "amod")

    def _is_named(self, name: Name, token: Token) -> bool:
        return (name.document, token.i) in self._name_at


def equated(document: Document, head: Token) -> Iterator[tuple[Token, str]]:
    """The heads that an apposition or a plain "is" sets equal to ``head``."""
    parent = document.tokens[head.head]
    pairs = [(child, head) for child in document.children(head.i, "appos")]
    if head.dep == "appos":
        pairs.append((head, parent))
    for second, first in pairs:
        # Parsers also label the items of a list as appositions.
        listed = len(document.children(first.i, "appos")) > 2 or any(
            t.pos == "PROPN" and second.pos == "PROPN" for t in document.children(second.i, "conj")
        )
        if (
            not listed
            and not is_denied(document, second)
            and (first.tag in ("NNS", "NNPS")) == (second.tag in ("NNS", "NNPS"))
        ):
            yield (first if second.i == head.i else second), "apposition"
    asserted = parent.lemma == "be" and not document.children(parent.i, "neg", "aux", "mark", "expl")
    if asserted and head.dep in ("nsubj", "attr"):
        for other in document.children(parent.i, "attr" if head.dep == "nsubj" else "nsubj"):
            if not is_denied(document, other) and not is_denied(document, head):
                yield other, "copula"


def is_denied(document: Document, noun: Token) -> bool:
    """Whether the words in front of a phrase deny it: "not a traitor", "no saint", "rather than a riot"."""
    front = [t for t in document.children(noun.i, "det", "poss", "amod", "compound") if t.i < noun.i]
    first = document.subtree(front[0].i)[0] if front else noun.i
    before = " ".join(plain(t) for t in document.tokens[max(first - 2, 0) : first])
    opening = plain(document.tokens[first])
    return opening in ("no", "neither") or f" {before}".endswith(_DENYING)


def negates(document: Document, word: Token) -> bool:
    """ "Not only" and "not just" deny nothing."""
    return not any(plain(t) in ("only", "just", "merely") for t in document.tokens[word.i + 1 : word.i + 2])
