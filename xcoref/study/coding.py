"""Gives each mention its concept in the codebook: by a listed term, or through the mentions that have one.

Only the finished chains are read, so a changed codebook parses and resolves nothing again.
"""

from __future__ import annotations

from dataclasses import replace

from xcoref.records.chains import Mention
from xcoref.records.result import Result
from xcoref.study.codebook import Codebook, as_codebook
from xcoref.study.inflection import GATHERINGS, word_set
from xcoref.study.labels import core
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
        for chain in result.chains:
            if seeds := {m.id: code for m in chain.mentions if (code := self._by_wording(m))}:
                barred = {m.id: self.excluded(m) for m in chain.mentions}
                codes |= dict(Spread(chain, seeds, barred, placed).codes()) | seeds
        return codes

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
        return found
