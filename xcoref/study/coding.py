"""Gives each mention its concept in the codebook: by a listed term, or through the mentions that have one.

Only the finished chains are read, so a changed codebook parses and resolves nothing again.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from xcoref.records.chains import ChainType, Mention
from xcoref.records.result import Result
from xcoref.study.codebook import Codebook, as_codebook
from xcoref.study.inflection import GATHERINGS, nouns, word_set
from xcoref.study.labels import core, is_adjective, is_generic, label
from xcoref.study.spread import Code, Spread, kind_of
from xcoref.study.terms import Term, Terms

LISTED = "codebook"
_EDITORS = ("user", "judge")  # as the sieve of a merge

# After a listed word for people, these name the same people: "refugee families", but not "refugee lawyers".
PEOPLE = word_set(
    """people person individual man woman child kid boy girl baby toddler infant minor teen teenager youth
    adult parent mother father family population community"""
)
# A "homeless advocate" speaks for such people, and need not be one.
_HELPERS = word_set(
    "advocate activist campaigner coordinator provider official director worker expert lawyer"
)


def apply_codebook(result: Result, codebook: Codebook) -> Result:
    """A copy of the result with ``code`` and ``coded_by`` filled in. Earlier codes do not count."""
    coder = Coder(codebook)
    codes = coder.codes(result)

    def coded(mention: Mention) -> Mention:
        code, how = codes.get(mention.id, ("", ""))
        same = (code, how) == (mention.code, mention.coded_by)
        return mention if same else replace(mention, code=code, coded_by=how)

    chains = tuple(replace(chain, mentions=tuple(map(coded, chain.mentions))) for chain in result.chains)
    return replace(result, chains=chains, settings={**result.settings, "codebook": codebook.rows()})


def codebook_of(result: Result) -> Codebook | None:
    return as_codebook(result.settings["codebook"]) if "codebook" in result.settings else None


def recode(result: Result) -> Result:
    """A result whose chains have changed, coded again with its own codebook, if it has one."""
    codebook = codebook_of(result)
    return apply_codebook(result, codebook) if codebook else result


class Coder:
    def __init__(self, codebook: Codebook) -> None:
        self.include, self.exclude = Terms(codebook.include), Terms(codebook.exclude)

    def excluded(self, mention: Mention) -> set[str]:
        """The concepts that may not have this mention."""
        return {term.concept for term in self.exclude.matching(mention)}

    def codes(self, result: Result) -> dict[int, Code]:
        codes: dict[int, Code] = {}
        placed = {n: m.sieve for m in result.merges if m.sieve in _EDITORS for n in (m.left, m.right)}
        worded = {m.id: code for m in result.mentions if (code := self._by_wording(m))}
        listed = [(m, worded[m.id][0]) for m in result.mentions if worded.get(m.id, ("", ""))[1] == LISTED]
        classes = _classes(listed)
        for chain in result.chains:
            if seeds := {m.id: worded[m.id] for m in chain.mentions if m.id in worded and self._leads(m)}:
                barred = {m.id: self.excluded(m) for m in chain.mentions}
                codes |= Spread(chain, seeds, barred, placed, classes).codes()
        codes = dict(self._shortened(result, listed)) | codes | worded
        for mention, concepts in self._excluded_people(result):
            if codes.get(mention.id, ("",))[0] in concepts:
                del codes[mention.id]
        return codes

    def _excluded_people(self, result: Result) -> Iterator[tuple[Mention, set[str]]]:
        """A person who is excluded by full name stays out as "Ms. Lund" too."""
        people = (chain for chain in result.chains if chain.type == ChainType.PERSON_NE)
        for person in (referent for chain in people for referent in chain.referents):
            full = [m for m in person.mentions if " " in person.name and m.text.endswith(person.name)]
            if full and (concepts := self.excluded(full[0])):
                yield from ((mention, concepts) for mention in person.mentions)

    def _leads(self, seed: Mention) -> bool:
        """Whether to trust a mention's chain. For its capital, "the Dam" is often joined to some name."""
        if kind_of(seed) != "name" or not seed.text.lower().startswith(("the ", "a ", "an ")):
            return True
        lemma = core(seed).lemma
        common = nouns().wordnet.is_common_word(lemma) and nouns().category(lemma) == "thing"
        return not (common and any(term.text == lemma for term in self.include.matching(seed)))

    def _shortened(self, result: Result, listed: Sequence[tuple[Mention, str]]) -> Iterator[tuple[int, Code]]:
        """Adjectives that stand for the people whom they describe: "the uninsured" for "uninsured adults"."""
        described: dict[str, set[str]] = {}
        for mention, concept in listed:
            if kind_of(mention) == "people":
                for word in label(mention).split()[:-1]:
                    described.setdefault(word, set()).add(concept)
        for mention in result.mentions if described else ():
            concepts = described.get(core(mention).lemma, set())
            if len(concepts) == 1 and is_adjective(mention) and not concepts & self.excluded(mention):
                yield mention.id, (min(concepts), "adjective")

    def _by_wording(self, mention: Mention) -> Code | None:
        for term in self.include.matching(mention):
            if term.concept not in self.excluded(mention):
                return term.concept, LISTED
        for term in self._in_phrase(self.include, mention):
            barred = self.excluded(mention) | {t.concept for t in self._in_phrase(self.exclude, mention)}
            if term.concept not in barred and term.names_people:
                return term.concept, "phrase"
        return None

    @staticmethod
    def _in_phrase(terms: Terms, mention: Mention) -> list[Term]:
        """The terms that a phrase for people holds in another place than its head."""
        if mention.pronoun or mention.kind == "event":
            return []
        start, _, lemma = core(mention)
        found = terms.inside(mention, lemma in GATHERINGS) if lemma in PEOPLE or lemma in GATHERINGS else []
        if start and lemma not in _HELPERS and kind_of(mention) == "people":
            found += terms.sharing(mention)
        if mention.text.lower() == f"the {lemma}":
            found += terms.shortened(lemma)
        return found


def _classes(listed: Sequence[tuple[Mention, str]]) -> set[str]:
    """The concepts that a story mostly uses for many, like "nurses", and not for one, like "the mayor"."""
    balance: Counter[str] = Counter()
    for mention, concept in listed:
        balance[concept] += 1 if is_generic(mention) else -1
    return {concept for concept, lead in balance.items() if lead > 0}
