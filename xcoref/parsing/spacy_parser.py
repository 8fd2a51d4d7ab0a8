"""spaCy's analysis, as our records."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from xcoref.parsing.paragraphs import DASHES, paragraphs
from xcoref.records.document import Article, Document, Entity, Token

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_BATCH = 64
_MIN_PROSE = 40  # words, to tell names from other words by
_WORD = re.compile(r"[^\W\d_]+")
_HYPHEN_AFTER_INITIALS = re.compile(r"(?<=[A-Z]\.)(-)(?=\w)")
_HYPHEN_BREAK = re.compile(r"(?<=\w)-\r?\n\w")
# One character for one, so that offsets hold: the model saw few curly quotes, odd dashes and odd spaces.
PLAIN = DASHES | str.maketrans(
    "“”„‘’\n\r\t\u00a0\u2009\u202f\u2028\u2029\ufeff\u200b",
    '"""\'\'' + " " * 10,
)


class SpacyParser:
    """Parses paragraph by paragraph, so that a headline never runs into the first sentence."""

    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        self.name = f"spacy {nlp.meta['lang']}_{nlp.meta['name']} {nlp.meta['version']}"

    def parse(self, articles: Sequence[Article]) -> list[Document]:
        return [self._parse(article) for article in articles]

    def _parse(self, article: Article) -> Document:
        tokens: list[Token] = []
        entities: list[Entity] = []
        spans = list(paragraphs(article.text))
        plain = sentence_case(article.text.translate(PLAIN), spans)
        offsets = [kept_offsets(plain, start, end, article.text) for start, end in spans]
        texts = (self._words("".join(plain[i] for i in kept)) for kept in offsets)
        for doc, kept in zip(self._nlp.pipe(texts, batch_size=_BATCH), offsets, strict=True):
            _append(doc, kept, tokens, entities)
        return Document(article, tuple(tokens), tuple(entities))

    def _words(self, text: str) -> Doc:
        """spaCy leaves "U.S.-Peru" and "U.N.-led" whole, and then misreads a word that it has never seen."""
        doc = self._nlp.make_doc(text)
        if not _HYPHEN_AFTER_INITIALS.search(text):
            return doc
        words, spaces = [], []
        for token in doc:
            pieces = _HYPHEN_AFTER_INITIALS.split(token.text)
            words += pieces
            spaces += [False] * (len(pieces) - 1) + [bool(token.whitespace_)]
        return type(doc)(doc.vocab, words, spaces)


def sentence_case(text: str, spans: Sequence[tuple[int, int]]) -> str:
    """Headlines as their article's prose spells each word: the model takes any capital for a name."""
    headlines = [span for span in spans if _is_headline(text[slice(*span)])]
    prose = " ".join(text[slice(*span)] for span in spans if span not in headlines) if headlines else ""
    spellings = Counter(_WORD.findall(prose))
    if spellings.total() < _MIN_PROSE:
        return text
    usual = {word.lower(): word for word, _ in reversed(spellings.most_common())}
    letters = list(text)
    for start, end in headlines:
        shouted = text[start:end].isupper()
        for n, match in enumerate(_WORD.finditer(text, start, end)):
            word = match.group()
            spelt = usual.get(word.lower(), word.lower() if shouted or word.istitle() else word)
            spelt = spelt if n else word[0] + spelt[1:]
            if len(spelt) == len(word) and (shouted or not word.isupper() or word == "A"):
                letters[match.start() : match.end()] = spelt
    return "".join(letters)


def _is_headline(line: str) -> bool:
    long = [word for word in _WORD.findall(line[:200]) if len(word) > 3]
    titled = len(long) >= 3 and all(word[0].isupper() for word in long if word not in ("with", "from"))
    return titled and len(line) < 200 and not line.rstrip().endswith(".") and not line.startswith("By ")


def kept_offsets(text: str, start: int, end: int, original: str = "") -> Sequence[int]:
    """The characters that the parser sees: runs of white space shrink to one, and none is at an end."""
    kept: list[int] = []
    for word in re.finditer(r"\S+", text[start:end]):
        # A line that was broken after a hyphen hides no space.
        spaced = bool(kept) and not _HYPHEN_BREAK.match(original, kept[-1])
        kept.extend(range(start + word.start() - spaced, start + word.end()))
    return kept


def _append(doc: Doc, offsets: Sequence[int], tokens: list[Token], entities: list[Entity]) -> None:
    words = [word for word in doc if not word.is_space]
    position = {word.i: len(tokens) + n for n, word in enumerate(words)}
    sentence = tokens[-1].sentence if tokens else -1
    for word in words:
        sentence += bool(word.is_sent_start) or word.i == words[0].i
        i = position[word.i]
        start, end = offsets[word.idx], offsets[word.idx + len(word) - 1] + 1
        labels = word.lemma_, word.pos_, word.tag_, word.dep_
        head = position.get(word.head.i, i)
        tokens.append(Token(i, word.text, start, end, *labels, head, word.ent_type_, sentence))
    for entity in doc.ents:
        if inside := [position[word.i] for word in entity if word.i in position]:
            entities.append(Entity(inside[0], inside[-1] + 1, entity.label_))
