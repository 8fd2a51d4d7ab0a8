"""Mends the borders of names by how the rest of the story writes them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from xcoref.core.records.document import Document, Token
from xcoref.resources.gazetteer import Gazetteer
from xcoref.text.analysis import words
from xcoref.text.analysis.names import Name, make_name
from xcoref.text.analysis.nouns import Nouns, plain
from xcoref.text.parsing.paragraphs import is_headline

Words = tuple[str, ...]
_LONGEST = 5  # tokens of a name that is looked for where the tagger saw none


def _in_headline(document: Document, sentence: int) -> bool:
    span = document.sentences[sentence]
    # Not "Mayor Ana Ortiz met Senator Paul Brandt", where the capitals are names.
    return is_headline(document.slice(span.start, span.stop)) and not any(
        t.pos in ("VERB", "AUX") and t.text.islower() for t in document.tokens[span.start : span.stop]
    )


class NameMender:
    def __init__(self, nouns: Nouns, gazetteer: Gazetteer) -> None:
        self._nouns, self._gazetteer = nouns, gazetteer

    def mend(self, names: Sequence[Name], skipped: Mapping[Document, frozenset[int]]) -> list[Name]:
        """``skipped`` has every document, in order."""
        headlines = {(d, n) for d in skipped for n in range(len(d.sentences)) if _in_headline(d, n)}
        prose = [name for name in names if (name.document, name.head.sentence) not in headlines]
        self._lower = {t.text for document in skipped for t in document.tokens if t.text.islower()}
        self._known = {_words(name.document.tokens[name.first : name.stop]): name for name in prose}
        self._known |= {(_initials(name),): name for name in prose if len(name.parts) > 1}
        self._firsts = {known[0] for known in self._known}
        self._acronyms = {
            _initials(name): name for name in prose if len(name.parts) > 1 and name.label != "PERSON"
        }
        self._last = {name.parts[-1] for name in prose if name.label == "PERSON"}
        self._uses = Counter(_words(name.document.tokens[name.first : name.stop]) for name in names)
        self._pairs = Counter(_words(t) for name in names if (t := self._with_for(name)))
        own: dict[Document, list[Name]] = {document: [] for document in skipped}
        for name in names:
            if (name.document, name.head.sentence) not in headlines or self._stands(name):
                own[name.document] += map(self._widened, self._split(name))
        mended = []
        for document, found in own.items():
            taken = set(skipped[document])
            wide_first, tagged = sorted(found, key=lambda name: name.first - name.stop), set(found)
            for name in (*wide_first, *self._unmarked(document, headlines)):
                if name.stop - 1 not in taken and (
                    name in tagged or taken.isdisjoint(range(name.first, name.stop))
                ):
                    taken.update(range(name.first, name.stop))
                    mended.append(name)
        order = {document: n for n, document in enumerate(skipped)}
        return sorted(mended, key=lambda name: (order[name.document], name.first))

    def _stands(self, name: Name) -> bool:
        """A name in a headline stands if the prose or the gazetteer has it, or no word of it is known."""
        own = _words(name.document.tokens[name.first : name.stop])
        if own in self._known or self._gazetteer.place(name.text):
            return True
        return not any(w in self._lower or (w,) in self._known or w in self._last for w in own) and not all(
            map(self._nouns.wordnet.is_common_word, own)
        )

    def _split(self, name: Name) -> Sequence[Name]:
        """A name seen once may be two usual ones run together, or one with a stray word: "Meet Ortiz"."""
        document, own = name.document, _words(name.document.tokens[name.first : name.stop])
        for cut in (
            range(1, len(own)) if self._uses[own] == 1 and not self._gazetteer.place(name.text) else ()
        ):
            gap = own[cut] == "and"
            left, right = own[:cut], own[cut + gap :]
            sides = (name.first, name.first + cut), (name.first + cut + gap, name.stop)
            if self._uses[right] > 2 and self._uses[left] > 2 and len(own) > 2:
                return [make_name(document, *side, "") for side in sides]
            stray = (
                len(left) == 1
                and not gap
                and self._nouns.wordnet.is_common_word(own[0])
                and right[-1] in self._last
            )
            if (
                self._uses[right] > 2
                and stray
                and (own[0] in self._lower or document.tokens[name.first].pos == "VERB")
            ):
                return [make_name(document, *sides[1], "PERSON")]
        return [name]

    def _widened(self, name: Name) -> Name:
        """ "Farmers for Peru" is not the place in its name."""
        document = name.document
        tokens = self._with_for(name)
        if tokens and self._pairs[_words(tokens)] > 1 and plain(tokens[0]) not in self._lower:
            return make_name(document, tokens[0].i, name.stop, "ORG")
        return name

    def _with_for(self, name: Name) -> Sequence[Token]:
        tokens = name.document.tokens[max(name.first - 2, 0) : name.stop]
        fits = name.first > 1 and tokens[1].text in ("for", "against") and tokens[0].tag in ("NNS", "NNPS")
        return tokens if fits and tokens[0].text.istitle() else ()

    def _unmarked(self, document: Document, headlines: set[tuple[Document, int]]) -> Iterator[Name]:
        """Known names in a headline or in lower case ("the tea party"), and numbered ones ("Route 9")."""
        tokens, lower = document.tokens, _words(document.tokens)
        for token in tokens:
            i = token.i
            if lower[i] not in self._firsts and document.text[token.start : token.end] == lower[i]:
                continue
            headline = (document, token.sentence) in headlines
            for stop in range(min(i + _LONGEST, len(tokens)), i, -1) if lower[i] in self._firsts else ():
                known = self._known.get(lower[i:stop])
                if known and (stop > i + 1 or (headline and self._is_sure(token, known))):
                    yield make_name(document, i, stop, known.label)
            if (written := document.text[token.start : token.end]).isupper() and written != token.text:
                # The parser reads capitals as prose, and so takes some acronyms for words: "WHO", "US".
                if known := self._acronyms.get(lower[i]):
                    yield replace(make_name(document, i, i + 1, known.label), text=written)
            elif headline and token.text[0].isupper():
                if lower[i] in self._last and lower[i] not in self._lower:
                    yield make_name(document, i, i + 1, "PERSON")
                elif (place := self._gazetteer.place(token.text)) and place.relation in (
                    "country",
                    "capital",
                ):
                    yield make_name(document, i, i + 1, "GPE")
            elif token.text.istitle() and token.pos in ("NOUN", "PROPN") and lower[i] not in words.CALENDAR:
                number = tokens[min(i + 1, len(tokens) - 1)]
                if number.text.isdecimal() and number.head == i and number.dep == "nummod":
                    yield make_name(document, i, i + 2, "LAW")

    def _is_sure(self, token: Token, known: Name) -> bool:
        if plain(token) == _initials(known) and len(known.parts) > 1:
            return token.text.isupper() and len(token.text) > 2
        return token.text[0].isupper() and (plain(token) not in self._lower or token.text == known.text)


def _words(tokens: Sequence[Token]) -> Words:
    return tuple(map(plain, tokens))


def _initials(name: Name) -> str:
    return "".join(part[0] for part in name.parts if part not in ("of", "for", "and", "the"))
