"""Remarks on a codebook: terms that match nothing, too much or too little, and mentions that two claim."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace

from xcoref.core.records.chains import Chain, ChainType, Mention
from xcoref.core.records.result import Result
from xcoref.core.records.wording import plural
from xcoref.study.codebook import Codebook
from xcoref.study.coding import LISTED, Coder, codebook_of
from xcoref.study.labels import label

_STRAY = 0.01  # of a surname's mentions; a rarer full name is mostly a misreading
_MOST_ALIKE = 20  # remarks of one kind on one concept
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
        self._passed_over: dict[tuple[str, str], Counter[str]] = {}  # the labels of other things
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
                if coder.touches(mention):
                    self._add_mention(mention, coder)

    def _add_mention(self, mention: Mention, coder: Coder) -> None:
        for word in self._words.intersection(map(str.lower, mention.modifiers)):
            self._before.setdefault(word, Counter())[mention.head.lower()] += 1
        for term in coder.passed_over(mention):
            self._passed_over.setdefault((term.concept, term.text), Counter())[label(mention)] += 1
        barred = coder.ruled_out(mention)
        for term in coder.exclusions(mention):
            self.excluded[term.concept, term.text] += 1
            barred.update([] if term.unless_listed else [term.concept])
        first: dict[str, str] = {}
        for term in coder.inclusions(mention):
            (self._overruled if term.concept in barred else self.included)[term.concept, term.text] += 1
            if term.concept not in barred:
                first.setdefault(term.concept, term.text)
        winner, *losers = list(first.items()) or [("", "")]
        for loser in losers:
            self._clashes[*winner, *loser] += 1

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
            found += _few(
                [self._on_unused(term, concept) for term in terms if not self.included[concept, term]]
            )
            found += _few([remark for term in terms for remark in self._on_other_things(term, concept)])
            found += _few([remark for term in terms for remark in self._on_name(term, concept)])
            unused = (term for term in self.codebook.exclude[concept] if not self.excluded[concept, term])
            found += _few([f"the exclusion {term!r} of {concept!r} matches no mention" for term in unused])
        clashes = [
            f"two concepts match {plural(count, 'mention')}: {winner!r} by {term!r}, which keeps them, "
            f"and {loser!r} by {other!r}"
            for (winner, term, loser, other), count in sorted(self._clashes.items(), key=lambda c: (-c[1], c))
        ]
        return [f"codebook: {remark}" for remark in (*found, *_few(clashes))]

    def _on_unused(self, term: str, concept: str) -> str:
        what = "only excluded mentions" if self._overruled[concept, term] else "no mention"
        hint = next((hint for pattern, hint in _HINTS if re.search(pattern, term)), "")
        if nouns := self._before.get(term.lower()):
            example = f"{term} {nouns.most_common(1)[0][0]}"
            hint = f"; a term ends in its noun, as in {example!r}"
        return f"the term {term!r} of {concept!r} matches {what}{hint}"

    def _on_other_things(self, term: str, concept: str) -> list[str]:
        """Tells a user whose capital was not meant as a name, or whose name was in lower case."""
        labels = self._passed_over.get((concept, term), Counter())
        if labels.total() <= _STRAY * self.included[concept, term]:
            return []
        examples = ", ".join(repr(text) for text, _ in labels.most_common(3))
        return [
            f"the term {term!r} of {concept!r} leaves out {plural(labels.total(), 'mention')} of other "
            f"things, such as {examples}; to count them, list each name with capitals and each noun without"
        ]


def _few(remarks: list[str]) -> list[str]:
    """A general dictionary has thousands of terms that a study never meets."""
    if (more := len(remarks) - _MOST_ALIKE) > 0:
        return [*remarks[: _MOST_ALIKE - 1], f"{remarks[_MOST_ALIKE - 1]} (and {more:,} more such)"]
    return remarks


def with_remarks(result: Result) -> Result:
    """A single story with its codebook's remarks among its warnings. A corpus has them only once."""
    if not (codebook := codebook_of(result)):
        return result
    use = TermUse(codebook)
    use.add(result)
    return replace(result, warnings=(*result.warnings, *use.remarks()))
