"""Remarks on a codebook: terms that match nothing, and mentions that two concepts claim."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from xcoref.records.result import Result
from xcoref.records.wording import plural
from xcoref.study.codebook import Codebook
from xcoref.study.coding import LISTED, Coder, codebook_of


class TermUse:
    """How often each term matches, over any number of stories."""

    def __init__(self, codebook: Codebook) -> None:
        self.codebook = codebook
        self._coder = Coder(codebook)
        self.included: Counter[tuple[str, str]] = Counter()  # by concept and term
        self.excluded: Counter[tuple[str, str]] = Counter()
        self._sizes: Counter[tuple[str, bool]] = Counter()
        self._words = {term.lower() for terms in codebook.include.values() for term in terms}
        self._before: dict[str, Counter[str]] = {}  # the nouns that a term only describes
        self._overruled: Counter[tuple[str, str]] = Counter()
        self._clashes: Counter[tuple[str, str, str, str]] = Counter()  # the winner, then the loser

    def add(self, story: Result) -> None:
        for chain in story.chains:
            for mention in chain.mentions:
                if mention.code and not mention.pronoun:
                    self._sizes[mention.code, mention.coded_by == LISTED] += 1
                for word in self._words.intersection(map(str.lower, mention.modifiers)):
                    self._before.setdefault(word, Counter())[mention.head.lower()] += 1
                inclusions, exclusions = (
                    t.matching(mention) for t in (self._coder.include, self._coder.exclude)
                )
                if not (inclusions or exclusions):
                    continue
                self.excluded.update((term.concept, term.text) for term in exclusions)
                barred = {term.concept for term in exclusions}
                first: dict[str, str] = {}
                for term in inclusions:
                    (self._overruled if term.concept in barred else self.included)[
                        term.concept, term.text
                    ] += 1
                    if term.concept not in barred:
                        first.setdefault(term.concept, term.text)
                claims = list(first.items())
                self._clashes.update((*claims[0], *loser) for loser in claims[1:])

    def sizes(self) -> list[str]:
        """A line for each concept. Pronouns are not counted."""
        return [
            f"{concept}: {self._sizes[concept, True]:,} listed, {self._sizes[concept, False]:,} found"
            for concept in self.codebook.include
        ]

    def remarks(self) -> list[str]:
        found = []
        for concept, terms in self.codebook.include.items():
            for term in terms:
                if not self.included[concept, term]:
                    what = "only excluded mentions" if self._overruled[concept, term] else "no mention"
                    hint = "; put | between terms" if "," in term or ";" in term else ""
                    if nouns := self._before.get(term.lower()):
                        example = f"{term} {nouns.most_common(1)[0][0]}"
                        hint = f"; a term ends in its noun, as in {example!r}"
                    found.append(f"the term {term!r} of {concept!r} matches {what}{hint}")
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
