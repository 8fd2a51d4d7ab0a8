"""Which terms of a codebook a mention matches."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

from xcoref.records.chains import Mention
from xcoref.study.inflection import WORD, folded, noun_forms, nouns, singular_of_name, verb_forms, word_set
from xcoref.study.labels import after_of, core, label

ALONE = " (alone)"  # after a term: the mention has no other describing word
_ARTICLES = word_set("the a an")
_LINKS = word_set("of in on at for from with without to against into who that")
_POSSESSIVE = re.compile(r"(?<=\w)['’][sS]\b")


class Word(NamedTuple):
    forms: frozenset[str]
    capitals: bool  # "ICE" is not "ice"
    pattern: str = ""  # of a term's word with an asterisk

    def fits(self, other: Word) -> bool:
        """Whether this word of a term matches a word of a mention."""
        if self.pattern:
            return any(fnmatchcase(form, self.pattern) for form in other.forms)
        return not self.forms.isdisjoint(other.forms) and (other.capitals or not self.capitals)


class Phrase(NamedTuple):
    """The words of a term or of a mention, with the position of the head."""

    words: tuple[Word, ...]
    head: int


def _word(text: str, *lemmas: str) -> Word:
    word = folded(text)
    return Word(noun_forms(word).union(lemmas), text.isupper() and len(word) > 1, word * ("*" in word))


@lru_cache(maxsize=1 << 16)
def _keys(head: str, lemma: str) -> frozenset[str]:
    return frozenset([folded(lemma)]).union(*(noun_forms(folded(word)) for word in WORD.findall(head)))


def _phrase(mention: Mention) -> Phrase:
    start, end, lemma = core(mention)
    text = _POSSESSIVE.sub("  ", mention.text.replace("*", " "))
    found = [w for w in WORD.finditer(text) if w[0].lower() not in _ARTICLES or start <= w.start() < end]
    head = max((n for n, w in enumerate(found) if w.start() < end), default=-1)
    words = [_word(w[0]) for w in found]
    if words and start <= found[head].start():
        words[head] = _word(found[head][0], folded(lemma))
    return Phrase(tuple(words), head)


class Term:
    """The head of a term is its last word, or the last before a preposition: "people in the caravan"."""

    def __init__(self, concept: str, text: str) -> None:
        self.concept, self.text = concept, text
        self.alone = text.lower().endswith(ALONE)
        found = WORD.findall(_POSSESSIVE.sub("", text[: -len(ALONE)] if self.alone else text))
        found = [word for word in found if word.lower() not in _ARTICLES] or found or [text]
        shouted = text.isupper() and any(len(folded(word)) > 5 for word in found)
        self.words = [_word(word.lower() if shouted else word) for word in found]
        links = [n for n, word in enumerate(found) if n and word.lower() in _LINKS and f" {word} " in text]
        self.head = links[0] - 1 if links else len(found) - 1
        head = found[self.head]
        self.names_people = (
            not head[:1].isupper() or singular_of_name(folded(head) + "s") != folded(head) + "s"
        )
        self.names_people &= any(nouns().category(form) == "person" for form in self.words[self.head].forms)
        # As a verb, "separating" matches "separated". As a noun it does not.
        self.verbs = [
            w._replace(forms=w.forms | verb_forms(folded(t))) for w, t in zip(self.words, found, strict=True)
        ]

    def matches(self, mention: Mention, phrase: Phrase) -> bool:
        if self.alone and len(WORD.findall(label(mention))) > len(self.words):
            return False
        said, at = phrase
        if mention.kind == "event" and at == 0:
            return self.verbs[0].fits(said[0]) and _in_order(self.words[1:], said[1:])
        before, head, after = self.words[: self.head], self.words[self.head], self.words[self.head + 1 :]
        if head.fits(said[at]) and all(any(w.fits(s) for s in said[:at]) for w in before):
            return _in_order(after, said[at + 1 :])
        size = len(self.words)
        # A parser may take any word of a name for its head: "Black Lives Matter".
        firsts = range(max(0, at - size + 1), min(at, len(said) - size) + 1)
        return any(all(map(Word.fits, self.words, said[first : first + size])) for first in firsts)


def _in_order(wanted: Sequence[Word], said: Sequence[Word]) -> bool:
    rest = iter(said)
    return all(any(map(word.fits, rest)) for word in wanted)


class Terms:
    """Terms by their words, so that a long codebook takes no longer than a short one."""

    def __init__(self, by_concept: Mapping[str, Iterable[str]]) -> None:
        self.all = [Term(concept, text) for concept, texts in by_concept.items() for text in texts]
        self._index: dict[str, list[int]] = defaultdict(list)
        self._vague: dict[str, list[int]] = defaultdict(list)
        for n, term in enumerate(self.all):
            if term.head and term.text.islower() and "person" in term.words[-1].forms and not term.alone:
                for form in term.words[0].forms:
                    self._vague[form].append(n)
            for key in {"*" if word.pattern else form for word in term.verbs for form in word.forms}:
                self._index[key].append(n)

    def matching(self, mention: Mention) -> list[Term]:
        """The terms that a mention matches: the longest first, then in the codebook's order."""
        start, end, lemma = core(mention)
        if "*" not in self._index and self._index.keys().isdisjoint(_keys(mention.text[start:end], lemma)):
            return []  # as for nearly all mentions, and much quicker than the rest
        phrase = _phrase(mention)
        if not phrase.words:
            return []
        found = (term for term in self._near(phrase.words[phrase.head]) if term.matches(mention, phrase))
        return sorted(found, key=lambda term: -len(term.words))

    def sharing(self, mention: Mention) -> list[Term]:
        """The terms such as "homeless people" whose describing words a mention has: "homeless veterans"."""
        if not self._vague:
            return []
        said, at = _phrase(mention)
        near = {n for word in said[:at] for form in word.forms for n in self._vague.get(form, ())}
        terms = (self.all[n] for n in sorted(near))
        return [term for term in terms if _in_order(term.words[:-1], said[:at])]

    def shortened(self, word: str) -> list[Term]:
        """The terms such as "homeless people" for which one adjective can stand: "the homeless"."""
        wordnet = nouns().wordnet
        above = map(wordnet.ancestors, wordnet.synsets(word, "n")) if word in self._vague else ()
        if not any(wordnet.synset("people.n.01") in senses for senses in above):
            return []
        return [self.all[n] for n in self._vague[word] if len(self.all[n].words) == 2]

    def inside(self, mention: Mention, with_of: bool) -> list[Term]:
        """The terms right before the head, as in "illegal immigrant children", or at the end of its "of"."""
        said, at = _phrase(mention)
        parts = [Phrase(said[:at], at - 1)] if at > 0 else []
        end = core(mention).end
        if with_of and (noun := after_of(mention.text, end)):
            inner = tuple(
                map(_word, WORD.findall(mention.text[end + len(" of ") : noun[1]].replace("*", " ")))
            )
            parts += [Phrase(inner, len(inner) - 1)] if inner else []
        return [
            t for p in parts for t in self._near(p.words[p.head]) if not t.alone and t.matches(mention, p)
        ]

    def _near(self, head: Word) -> Iterator[Term]:
        numbers = {n for key in (*head.forms, "*") for n in self._index.get(key, ())}
        return (self.all[n] for n in sorted(numbers))
