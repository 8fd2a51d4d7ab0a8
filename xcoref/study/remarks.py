"""Remarks on a codebook: terms that match nothing, too much or too little, and mentions that two claim."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace

from xcoref.records.chains import Chain, ChainType
from xcoref.records.result import Result
from xcoref.records.wording import plural
from xcoref.study.codebook import Codebook
from xcoref.study.coding import LISTED, Coder, codebook_of

_STRAY = 0.01  # of a surname's mentions; a rarer full name is mostly a misreading
_HINTS = (
    (r"\sAND\s|\b(?:NEAR|ADJ|PRE|[WwNn])/\w", "; a term is one phrase, so AND and NEAR are not read"),
    (r",|\sor\s|/", "; put | between terms"),
)


class TermUse:
    """How often each term matches, over any number of stories."""

    def __init__(self, codebook: Codebook) -> None:
        self.codebook = codebook
        self.included: Counter[tuple[str, str]] = Counter()  # by concept and term
        self.excluded: Counter[tuple[str, str]] = Counter()
        self._sizes: Counter[tuple[str, bool]] = Counter()
        self._words = {term.lower() for terms in codebook.include.values() for term in terms}
        self._before: dict[str, Counter[str]] = {}  # the nouns that a term only describes
        self._overruled: Counter[tuple[str, str]] = Counter()
        self._clashes: Counter[tuple[str, str, str, str]] = Counter()  # the winner, then the loser
        self._bearers: dict[str, Counter[str]] = {}  # by surname: the uses of each name, such as "Lund"

    def add(self, story: Result) -> None:
        coder = Coder(self.codebook, story)
        for chain in story.chains:
            if chain.type == ChainType.PERSON_NE:
                self._add_person(chain)
            for mention in chain.mentions:
                if mention.code and not mention.pronoun:
                    self._sizes[mention.code, mention.coded_by == LISTED] += 1
                for word in self._words.intersection(map(str.lower, mention.modifiers)):
                    self._before.setdefault(word, Counter())[mention.head.lower()] += 1
                inclusions, exclusions = coder.inclusions(mention), coder.exclusions(mention)
                if not (inclusions or exclusions):
                    continue
                self.excluded.update((term.concept, term.text) for term in exclusions)
                barred = {term.concept for term in exclusions if not term.unless_listed}
                barred |= coder.denied.get(mention.id, set())
                first: dict[str, str] = {}
                for term in inclusions:
                    (self._overruled if term.concept in barred else self.included)[
                        term.concept, term.text
                    ] += 1
                    if term.concept not in barred:
                        first.setdefault(term.concept, term.text)
                claims = list(first.items())
                self._clashes.update((*claims[0], *loser) for loser in claims[1:])

    def _add_person(self, chain: Chain) -> None:
        """Counts the listed mentions of a full name, and the uncoded ones of a person without one."""
        first, *others = chain.name.split() or [""]
        surname = others[-1] if others else first
        for m in chain.mentions:
            if m.head == surname and (m.coded_by == LISTED if others else not m.code):
                name = f"{first} {surname}" if others else surname
                self._bearers.setdefault(surname, Counter())[name] += 1

    def _on_name(self, term: str, concept: str) -> list[str]:
        """A surname takes in relatives, and a full name misses the stories that never give it."""
        surname = term.rpartition(" ")[2]
        bearers = self._bearers.get(surname, Counter())
        opening = f"the term {term!r} of {concept!r}"
        if term == surname:
            least = _STRAY * bearers.total()
            names = [f"{name} ({n:,})" for name, n in bearers.most_common() if name != surname and n > least]
            several = f"{opening} matches several names, such as {', '.join(names[:3])}; exclude other people"
            return [several] if len(names) > 1 else []
        if not (bearers[surname] and bearers[term]):
            return []
        missed = f"{plural(bearers[surname], 'mention')} in stories that say only {surname!r}"
        return [f"{opening} misses {missed}; add that term if they mean this person"]

    def sizes(self) -> list[str]:
        """A line for each concept. Pronouns are not counted."""
        return [
            f"{concept}: {self._sizes[concept, True]:,} listed, {self._sizes[concept, False]:,} found"
            for concept in self.codebook.include
        ]

    def remarks(self) -> list[str]:
        found = list(self.codebook.unread)
        for concept, terms in self.codebook.include.items():
            for term in terms:
                if not self.included[concept, term]:
                    what = "only excluded mentions" if self._overruled[concept, term] else "no mention"
                    hint = next((hint for pattern, hint in _HINTS if re.search(pattern, term)), "")
                    if nouns := self._before.get(term.lower()):
                        example = f"{term} {nouns.most_common(1)[0][0]}"
                        hint = f"; a term ends in its noun, as in {example!r}"
                    found.append(f"the term {term!r} of {concept!r} matches {what}{hint}")
                found += self._on_name(term, concept)
            unused = (term for term in self.codebook.exclude[concept] if not self.excluded[concept, term])
            found += [f"the exclusion {term!r} of {concept!r} matches no mention" for term in unused]
        for (winner, term, loser, other), count in sorted(self._clashes.items()):
            found.append(
                f"two concepts match {plural(count, 'mention')}: {winner!r} by {term!r}, which keeps them, "
                f"and {loser!r} by {other!r}"
            )
        return [f"codebook: {remark}" for remark in found]


def with_remarks(result: Result) -> Result:
    """A single story with its codebook's remarks among its warnings. A corpus has them only once."""
    if not (codebook := codebook_of(result)):
        return result
    use = TermUse(codebook)
    use.add(result)
    return replace(result, warnings=(*result.warnings, *use.remarks()))
