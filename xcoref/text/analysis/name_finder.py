"""Finds the names in a topic, and mends the borders that the entity tagger drew."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from xcoref.core.records.document import Document, Token, is_hyphen
from xcoref.resources.gazetteer import Gazetteer
from xcoref.text.analysis import words
from xcoref.text.analysis.names import Name, is_short_title, make_name
from xcoref.text.analysis.nouns import Nouns, plain

_NAMED = frozenset({"PERSON", "ORG", "GPE", "LOC", "NORP", "FAC", "EVENT", "LAW", "WORK_OF_ART", "PRODUCT"})
_SUFFIXES = words.NAME_SUFFIXES | words.COMPANY_SUFFIXES


class NameFinder:
    """Two passes: the tagger's entities and runs of proper nouns, then known names that it missed."""

    def __init__(self, nouns: Nouns, gazetteer: Gazetteer) -> None:
        self._nouns = nouns
        self._gazetteer = gazetteer

    def find(self, documents: Sequence[Document], skipped: Mapping[Document, frozenset[int]]) -> list[Name]:
        tokens = [token for document in documents for token in document.tokens]
        lower = [t for t in tokens if t.text.islower()]
        self._lower = Counter([t.text for t in lower] + [t.lemma for t in lower if t.lemma != t.text])
        self._upper = Counter([t.text.lower() for t in tokens if t.text.istitle()])
        rough = [name for document in documents for name in self._in_document(document)]
        self._alone = {name.text for name in rough if name.stop - name.first == 1}
        self._alone_only = set(self._alone)
        full = [name.text.split() for name in rough if name.label == "PERSON" and len(name.parts) > 1]
        self._surnames = self._alone & {pieces[-1] for pieces in full} - {
            pieces[0] for pieces in full if len(pieces) > 2
        }
        self._last_names = {pieces[-1] for pieces in full}
        self._alone |= self._last_names
        names = [part for name in rough for part in self._split(name)]
        names += self._missed(documents, names)
        order = {document: n for n, document in enumerate(documents)}
        names = [name for name in names if name.stop - 1 not in skipped[name.document]]
        return sorted(names, key=lambda name: (order[name.document], name.first))

    def _in_document(self, document: Document) -> Iterator[Name]:
        tokens = document.tokens
        i = 0
        while i < len(tokens):
            entity = document.entity_at(i)
            if entity and entity.label in _NAMED:
                stop, label = entity.stop, entity.label
            elif _is_proper(tokens, i) and (not entity or plain(tokens[i]) in words.CALENDAR):
                stop, label = i + 1, ""
            else:
                i += 1
                continue
            stop = self._extend(document, stop, label)
            yield from self._trimmed(document, i, stop, label)
            i = stop

    def _extend(self, document: Document, stop: int, label: str) -> int:
        """Take in what follows where the tagger stopped short: "Jong-un", "Plan of Action"."""
        tokens = document.tokens
        while stop < len(tokens) and tokens[stop].sentence == tokens[stop - 1].sentence:
            token, following = tokens[stop], tokens[min(stop + 1, len(tokens) - 1)]
            if is_hyphen(tokens, stop) and label in ("", "PERSON"):
                if not (
                    _is_syllable(following) or (_is_syllable(tokens[stop - 1]) and _is_capital(following))
                ):
                    break
                stop += 2
            elif token.text == "of" and label not in ("", "PERSON", "GPE") and self._is_loose_word(following):
                stop += 2
            elif label in ("", "PERSON") and self._continues_person(tokens, stop, label):
                stop += 1
            else:
                break
        return stop

    def _continues_person(self, tokens: Sequence[Token], i: int, label: str) -> bool:
        token = tokens[i]
        if plain(token) in ("jr", "sr") or tokens[i - 1].text in words.NAME_PARTICLES:
            return True
        if token.text in words.NAME_PARTICLES:  # "von der Leyen"
            rest = [t for t in tokens[i + 1 : i + 3] if t.text not in words.NAME_PARTICLES]
            return bool(rest) and rest[0].pos == "PROPN" and _is_capital(rest[0])
        if plain(token) in words.CALENDAR:
            return token.text.istitle() and not _is_date(tokens, i)
        common = bool(label) and self._is_common(token) and len(token.text) > 3
        return _is_proper(tokens, i) and not token.ent and not common

    def _is_loose_word(self, token: Token) -> bool:
        loose = token.pos == "PROPN" and token.text.istitle() and not token.ent
        return loose and self._is_common(token) and plain(token) not in words.CALENDAR

    def _trimmed(self, document: Document, first: int, stop: int, label: str) -> Iterator[Name]:
        tokens = document.tokens
        for i in range(first + 1, stop - 1):
            if tokens[i].tag == "POS" and tokens[i - 1].tag != "NNPS" and not self._is_common(tokens[i - 1]):
                yield from self._trimmed(document, first, i, "")
                yield from self._trimmed(document, i + 1, stop, label)
                return
        while first < stop and (tokens[first].pos == "DET" or not _is_capital(tokens[first])):
            if tokens[first].text in words.NAME_PARTICLES or (
                label == "EVENT" and tokens[first].pos == "NUM"
            ):
                break
            first += 1
        while first < stop and not self._may_end(tokens, stop - 1):
            stop -= 1
        if all(plain(t) in _SUFFIXES or len(t.text) < 2 for t in tokens[first:stop]):
            return
        if not self._gazetteer.place(document.slice(first, stop)):
            titles = [i for i in range(first, stop) if self._is_title(tokens, i, first, stop, label)]
            if titles and (label in ("", "PERSON") or self._is_sure_title(tokens, titles[-1], stop)):
                yield from self._trimmed(document, first, titles[0], "")
                yield from self._trimmed(document, titles[-1] + 1, stop, "PERSON")
                return
            if self._is_description(document, first, stop, label):
                return
            head = next((i - 1 for i in range(first + 1, stop) if tokens[i].text == "of"), stop - 1)
            firm = label == "ORG" and plain(tokens[head]) in words.COMPANY_SUFFIXES
            if label != "PERSON" and not firm and self._is_usually_lower(tokens[head]):  # "the Lima Accord"
                while head > first and self._is_common(tokens[head - 1]):
                    head -= 1
                yield from self._trimmed(document, first, head, "GPE" if label == "GPE" else "FAC")
                return
        yield make_name(document, first, stop, label)

    def _may_end(self, tokens: Sequence[Token], i: int) -> bool:
        if tokens[i].tag == "POS" or _is_date(tokens, i):
            return False
        hyphened = is_hyphen(tokens, i - 1) and _is_syllable(tokens[i])
        return _is_capital(tokens[i]) or tokens[i].text.isdigit() or hyphened

    def _is_title(self, tokens: Sequence[Token], i: int, first: int, stop: int, label: str) -> bool:
        if is_short_title(tokens[i]):
            return True
        if not self._nouns.is_role(tokens[i]):
            return False
        if not self._is_common(tokens[i]):
            return plain(tokens[i]) in words.ROLES  # "CEO"
        # "Baker" and "King" are names too: a title is also written in lower case, or precedes a full name.
        lemma = self._nouns.lemma(tokens[i])
        if label == "PERSON" and i == stop - 1:
            article = i > 0 and tokens[i - 1].pos == "DET"
            return i == first and (article or lemma in self._lower)
        return not label or lemma in self._lower or lemma in words.LEADERS or stop - i > 3

    def _is_sure_title(self, tokens: Sequence[Token], i: int, stop: int) -> bool:
        """ "President Ortiz" is no firm, whatever the tagger says. "King Street Bank" is."""
        rest = tokens[i + 1 : stop]
        leader = plain(tokens[i]) in words.LEADERS and 0 < len(rest) <= 2
        return is_short_title(tokens[i]) or (leader and (len(rest) == 1 or not self._is_common(rest[-1])))

    def _is_description(self, document: Document, first: int, stop: int, label: str) -> bool:
        """Capitals alone make no name: "the Campaign", "Attorney General"."""
        tokens = document.tokens[first:stop]
        if label in ("PERSON", "NORP") or not all(map(self._is_common, tokens)):
            return False
        if self._nouns.is_role(tokens[-1]) and tokens[-1].tag != "NNPS" and len(tokens) > 1:
            return plain(tokens[-1]) not in words.NATIONAL_ORGANS
        if len(tokens) > 1:
            return False
        before = document.tokens[first - 1] if first else None
        if before and before.text == "of" and self._nouns.is_role(document.tokens[first - 2]):
            return True  # "Secretary of State"
        titled = before is not None and (is_short_title(before) or self._nouns.is_role(before))
        return not titled and (not label or plain(tokens[0]) in self._lower and label != "ORG")

    def _is_usually_lower(self, token: Token) -> bool:
        lemma = self._nouns.lemma(token)
        often = self._lower[lemma] >= max(3, 2 * self._upper[token.text.lower()])
        return (
            often
            and token.text.istitle()
            and (self._nouns.category(lemma) != "group" or self._lower[lemma] > 15)
        )

    def _is_common(self, token: Token) -> bool:
        return self._nouns.wordnet.is_common_word(self._nouns.lemma(token)) and token.text[1:].islower()

    def _split(self, name: Name) -> Iterator[Name]:
        """Two names that a hyphen joins are two: "the Smith-Jones summit"."""
        document, tokens = name.document, name.document.tokens
        for i in range(name.first + 1, name.stop - 1):
            if is_hyphen(tokens, i):
                sides = [(name.first, i), (i + 1, name.stop)]
                texts = [document.slice(*side) for side in sides]
                if all(text in self._alone or self._gazetteer.place(text) for text in texts):
                    yield from (make_name(document, *side, "") for side in sides)
                    return
        last, rest = tokens[name.stop - 1], name.text.rpartition(" ")[0]
        if (
            rest
            and rest.split()[-1] in self._surnames
            and self._is_common(last)
            and last.text not in self._alone_only
        ):
            if (
                self._nouns.lemma(last) in self._lower
                and self._nouns.category(self._nouns.lemma(last)) != "person"
            ):
                yield make_name(document, name.first, name.stop - 1, "PERSON")  # "the Ortiz Memos"
            else:
                yield make_name(document, name.first, name.stop, name.label if name.label == "ORG" else "FAC")
        else:
            yield name

    def _missed(self, documents: Sequence[Document], names: Sequence[Name]) -> list[Name]:
        covered = {(name.document, i) for name in names for i in range(name.first, name.stop)}
        missed = []
        for document in documents:
            for token in document.tokens:
                if token.text[0].isupper() and (document, token.i) not in covered:
                    opens = token.i == 0 or not document.tokens[token.i - 1].text[0].isalpha()
                    proper = token.text in self._last_names and (not opens or token.dep in ("nsubj", "poss"))
                    known = proper or (token.text in self._alone and token.text.lower() not in self._lower)
                    place = token.pos == "ADJ" and self._gazetteer.place(token.text)
                    if (
                        (known or place)
                        and not is_short_title(token)
                        and not _is_date(document.tokens, token.i)
                    ):
                        missed.append(make_name(document, token.i, token.i + 1, ""))
        return missed


def _is_capital(token: Token) -> bool:
    return any(map(str.isupper, token.text[:4]))


def _is_proper(tokens: Sequence[Token], i: int) -> bool:
    return tokens[i].pos == "PROPN" and _is_capital(tokens[i]) and not _is_date(tokens, i)


def _is_date(tokens: Sequence[Token], i: int) -> bool:
    """Some months are names too, and taggers take them for dates: the neighbours decide."""
    word = plain(tokens[i])
    if word not in words.MONTHS_AND_NAMES:
        return word in words.CALENDAR
    beside = [plain(t) for t in tokens[max(i - 1, 0) : i + 2]]
    return beside[0] in words.BEFORE_A_MONTH or any(text[:1].isdigit() for text in beside)


def _is_syllable(token: Token) -> bool:
    return token.text.islower() and len(token.text) <= 3 and token.text not in ("era", "led", "run", "to")
