"""Which terms of a codebook a mention's words match. Whether a name is meant is left to term_names.py."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from xcoref.core.records.chains import Mention
from xcoref.study.inflection import GATHERINGS, nouns
from xcoref.study.labels import after_of, core, label
from xcoref.study.phrases import (
    ARTICLES,
    TokenizedPhrase,
    Word,
    as_verb,
    forms_of,
    has_affix,
    stem,
    without_affixes,
    words_of,
)
from xcoref.study.spelling import plain, plain_hyphens
from xcoref.study.term_names import Capitals
from xcoref.text.analysis.words import word_set

ALONE = " (alone)"  # after a term: the mention has no other describing word
UNLESS_LISTED = " (unless listed)"  # after an exclusion: the concept's own terms win over it

_LINKS = word_set("of in on at for from with without to against into who that")
_TRUNCATION = re.compile(r"(?<=[^\W\d_]{2})(?:!|\$\d?)(?!\w)")  # as Nexis and Factiva write an asterisk
_SHORTEST_PART = 2  # letters in a part of a closed compound


def bare(term: str) -> str:
    """A term without its remark in brackets."""
    return next((term[: -len(end)] for end in (ALONE, UNLESS_LISTED) if term.lower().endswith(end)), term)


def rejection(term: str, listed: Iterable[str]) -> str:
    """The exclusion that rejects a term. Rejecting "child" spares a listed "migrant child"."""
    if not (phrase := _term_phrase(bare(term))).words or term != bare(term):
        return term
    head = phrase.words[phrase.head]
    others = (other.words[other.head] for other in map(_term_phrase, map(bare, listed)) if other.words)
    return term + UNLESS_LISTED * (len(phrase.words) == 1 and any(map(head.fits, others)))


def holds(text: str, words: str) -> bool:
    """Whether a label has these words side by side, in any inflection and spelling."""
    wanted, said = _term_phrase(words), TokenizedPhrase(tuple(words_of(text)), 0, text)
    return bool(wanted.words) and any(
        all(map(Word.fits, ours.words, theirs.words[first:]))
        for ours, theirs in _pairings([wanted, *wanted.closed_up()], [said, *said.closed_up()])
        for first in range(len(theirs.words) - len(ours.words) + 1)
    )


@lru_cache(maxsize=1 << 14)
def _term_phrase(text: str) -> TokenizedPhrase:
    """The head of a term is its last word, or the last before a preposition: "people in the caravan"."""
    text = plain_hyphens(_TRUNCATION.sub("*", text).replace("_", " "))
    found = words_of(text, wildcards=True)
    found = [word for word in found if word.text.lower() not in ARTICLES] or found
    links = [n for n, w in enumerate(found) if n and w.text.lower() in _LINKS and f" {w.text} " in text]
    return TokenizedPhrase(tuple(found), links[0] - 1 if links else len(found) - 1, text)


@lru_cache(maxsize=1 << 14)
def _said(text: str, start: int, end: int, lemma: str) -> TokenizedPhrase:
    """A mention's words, given those of its core."""
    words = [w for w in words_of(text) if w.text.lower() not in ARTICLES or start <= w.start < end]
    head = max((n for n, word in enumerate(words) if word.start < end), default=-1)
    if head >= 0 and start <= words[head].start and words[head].end <= end and "-" not in words[head].text:
        words[head] = words[head]._replace(forms=words[head].forms | forms_of(lemma))
    return TokenizedPhrase(tuple(words), head, plain_hyphens(text))


@lru_cache(maxsize=1 << 16)
def _all_forms(text: str) -> frozenset[str]:
    words = words_of(text)
    words += map(without_affixes, tuple(words)) if has_affix(text) else ()
    return frozenset().union(*(word.forms for word in words))


def _pairings(
    terms: Sequence[TokenizedPhrase], mentions: Sequence[TokenizedPhrase]
) -> Iterator[tuple[TokenizedPhrase, TokenizedPhrase]]:
    """Each is given as written, and then closed up. A compound may be closed in either, or in neither."""
    yield from ((term, mentions[0]) for term in terms)
    yield from ((terms[0], mention) for mention in mentions[1:])


class Term:
    def __init__(self, concept: str, text: str, capitals: Capitals) -> None:
        self.concept, self.text = concept, text
        self.alone, self.unless_listed = (text.lower().endswith(end) for end in (ALONE, UNLESS_LISTED))
        phrase = _term_phrase(bare(text))
        self.words = tuple(w._replace(capitals=capitals.abbreviates(text, w.text)) for w in phrase.words)
        self.head = phrase.head
        phrase = phrase._replace(words=self.words)
        self.spelt = [phrase, *phrase.closed_up()]
        self.verb = as_verb(self.words[0])
        # `suspect` and `police` name people, whatever else they are in "suspected" and "policed".
        word = plain(self.words[0].text)
        people = len(self.words) == 1 and nouns().category(word) in ("person", "group")
        self.is_verb = not people or word.endswith(("ed", "ing")) or bool(self.verb.pattern)
        self.meaning = capitals.meaning(concept, phrase.text)

    def span_in(self, spelt: Sequence[TokenizedPhrase], verb: bool) -> tuple[int, int] | None:
        """Where this term matches the head of a mention, in any of its spellings, if it does."""
        if verb and (said := spelt[0]).head == 0:
            fits = (
                self.is_verb and self.verb.fits(said.words[0]) and _in_order(self.words[1:], said.words[1:])
            )
            return (0, said.words[0].end) if fits else None
        for ours, theirs in _pairings(self.spelt, spelt):
            if (run := _run(ours, theirs)) and _is_whole(theirs, run[0], run[-1]):
                return run[0].start, run[-1].end
        return None


def _run(term: TokenizedPhrase, mention: TokenizedPhrase) -> Sequence[Word]:
    """The words of a mention, around its head, that a term covers. There are none unless it matches."""
    said, at, size = mention.words, mention.head, len(term.words)
    # A parser may take any word of a name for its head: "Black Lives Matter".
    for first in range(max(0, at - size + 1), min(at, len(said) - size) + 1):
        if all(map(Word.fits, term.words, said[first:])):
            return said[first : first + size]
    before, head, after = term.words[: term.head], term.words[term.head], term.words[term.head + 1 :]
    fits = head.fits(said[at]) and all(any(map(word.fits, said[:at])) for word in before)
    return said[at : at + 1] if fits and _in_order(after, said[at + 1 :]) else ()


def _in_order(wanted: Sequence[Word], said: Sequence[Word]) -> bool:
    rest = iter(said)
    return all(any(map(word.fits, rest)) for word in wanted)


def _is_whole(said: TokenizedPhrase, first: Word, last: Word) -> bool:
    """A "son-in-law" is no son, and a "cease-fire" no fire. An "asylum-seeker" is still a seeker."""
    if re.match(r"-\w", said.text[last.end :]):
        return False
    if not (front := re.search(r"(?:\w+-)+$", said.text[max(0, first.start - 40) : first.start])):
        return True
    wordnet = nouns().wordnet
    whole, part = (wordnet.synsets(text + said.text[first.start : last.end], "n") for text in (front[0], ""))
    return not whole or not part or any(not wordnet.ancestors(sense).isdisjoint(part) for sense in whole)


class Match(NamedTuple):
    term: Term
    start: int  # in the mention's text
    end: int


class Terms:
    """Terms by their words, so that a long codebook takes no longer than a short one."""

    def __init__(self, by_concept: Mapping[str, Iterable[str]], capitals: Capitals) -> None:
        self.all = [Term(concept, text, capitals) for concept, texts in by_concept.items() for text in texts]
        self._by_form: dict[str, set[int]] = defaultdict(set)
        self._by_stem: dict[str, set[int]] = defaultdict(set)
        self._ends: set[str] = set()  # a mention may write a term's word as two: "cease-fire"
        for n, term in enumerate(self.all):
            for word in {term.verb, *(word for phrase in term.spelt for word in phrase.words)}:
                for key in [stem(word.text)] if word.pattern else word.forms:
                    (self._by_stem if word.pattern else self._by_form)[key].add(n)
                    ends = (key[cut:] for cut in range(1, len(key) - _SHORTEST_PART + 1))
                    self._ends.update(end + "*" * bool(word.pattern) for end in ends)
        self._abbreviates = {
            f for term in self.all for word in term.words if word.capitals for f in word.forms
        }
        self._is_near = lru_cache(1 << 16)(self._near_a_term)
        self._matches = lru_cache(1 << 14)(self._find)

    def touch(self, mention: Mention) -> bool:
        """A quick test that nearly all mentions fail: whether any of its words resembles a term's."""
        return bool(self.all) and (
            any(map(self._is_near, mention.text.split())) or self._is_near(mention.head)
        )

    def matching(self, mention: Mention) -> Sequence[Match]:
        """The terms that a mention matches: the longest first, then in the codebook's order."""
        found = self._matches(mention.text, *core(mention), mention.kind == "event")
        return [m for m in found if not m.term.alone or len(words_of(label(mention))) <= len(m.term.words)]

    def opposed(self, mention: Mention) -> list[Match]:
        """The terms that a mention would match without its prefixes, or in capitals: `ICE` for "ice"."""
        if not has_affix(mention.text) and mention.head.lower() not in self._abbreviates:
            return []
        said = _said(mention.text, *core(mention))
        words = (without_affixes(word)._replace(text=word.text.upper()) for word in said.words)
        stripped = said._replace(words=tuple(words))
        held = {match.term for match in self._matches_of(said)}
        return [match for match in self._matches_of(stripped) if match.term not in held]

    def _near_a_term(self, chunk: str) -> bool:
        forms = _all_forms(chunk)
        return self._may_end(forms) or bool(self._near(forms))

    def _may_end(self, forms: frozenset[str]) -> bool:
        """Whether a word may be the second half of a term's."""
        return not self._ends.isdisjoint(forms) or any(f"{s}*" in self._ends for s in self._stems(forms))

    def _stems(self, forms: frozenset[str]) -> Iterable[str]:
        return {form[:n] for form in forms for n in range(len(form) + 1)} if self._by_stem else ()

    def _find(self, text: str, start: int, end: int, lemma: str, verb: bool) -> list[Match]:
        return self._matches_of(_said(text, start, end, lemma), verb)

    def _matches_of(self, said: TokenizedPhrase, verb: bool = False) -> list[Match]:
        if said.head < 0:
            return []
        spelt = [said, *said.closed_up()] if any(self._may_end(w.forms) for w in said.words[1:]) else [said]
        heads = frozenset().union(*(phrase.words[phrase.head].forms for phrase in spelt))
        terms = (self.all[n] for n in sorted(self._near(heads)))
        found = (Match(term, *span) for term in terms if (span := term.span_in(spelt, verb)))
        return sorted(found, key=lambda match: -len(match.term.words))

    def _near(self, forms: frozenset[str]) -> set[int]:
        whole = (self._by_form[form] for form in self._by_form.keys() & forms)
        begun = (self._by_stem[start] for start in self._by_stem.keys() & self._stems(forms))
        return set().union(*whole, *begun)

    def inside(self, mention: Mention) -> list[Match]:
        """The terms right before the head, as in "refugee children", or after a gathering's "of"."""
        _, end, lemma = where = core(mention)
        said = _said(mention.text, *where)
        parts = [TokenizedPhrase(said.words[: said.head], said.head - 1, said.text)]
        if lemma in GATHERINGS and (noun := after_of(mention.text, end)):
            inner = tuple(word for word in said.words if end + len(" of ") <= word.start < noun[1])
            parts.append(TokenizedPhrase(inner, len(inner) - 1, said.text))
        return [match for part in parts for match in self._matches_of(part) if not match.term.alone]
