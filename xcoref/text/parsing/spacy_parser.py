"""spaCy's analysis, as our records."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from xcoref.core.records.document import Article, Document, Entity, Token
from xcoref.text.parsing.paragraphs import WORD, is_headline
from xcoref.text.parsing.passages import Passage, passages
from xcoref.text.parsing.spacy_entities import EntityFinder
from xcoref.text.parsing.spacy_forms import WordForms
from xcoref.text.parsing.spacy_networks import speed_up

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_BATCH = 12_000  # characters; the networks' memory grows with it
_MIN_PROSE = 40  # words, to tell names from other words by
_HYPHEN_AFTER_INITIALS = re.compile(r"(?<=[A-Z]\.)(-)(?=\w)")
_ENDLESS_WORD = re.compile(r"(?<!\S)(\S{200,} ?)")


class SpacyParser:
    """Parses paragraph by paragraph, so that a headline never runs into the first sentence.

    The result is what ``nlp`` gives for each paragraph, in about a third of the time. ``nlp`` is tuned
    in place. Articles never share a batch, so that rounding cannot make one's parse depend on another.
    """

    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        self.name = f"spacy {nlp.meta['lang']}_{nlp.meta['name']} {nlp.meta['version']}"
        speed_up(nlp)
        self._forms = WordForms(nlp)
        self._entities = EntityFinder(nlp)

    def parse(self, articles: Sequence[Article]) -> list[Document]:
        return [self._parse(article) for article in articles]

    def _parse(self, article: Article) -> Document:
        tokens: list[Token] = []
        entities: list[Entity] = []
        for batch in _batches(sentence_case(passages(article.text))):
            docs = [self._words(passage.text) for passage in batch]
            for name in ("tok2vec", "tagger", "parser"):
                component = self._nlp.get_pipe(name)
                component.set_annotations(docs, component.predict(docs))  # type: ignore[attr-defined]
            for passage, doc, found in zip(batch, docs, self._entities.find(docs), strict=True):
                first = len(tokens)
                entities += [Entity(first + e.first, first + e.stop, e.label) for e in found]
                tokens += self._tokens(doc, passage, found, first, tokens[-1].sentence if tokens else -1)
        return Document(article, tuple(tokens), tuple(entities))

    def _words(self, text: str) -> Doc:
        """spaCy's tokens, with two changes.

        "U.S.-Peru" and "U.N.-led" are split, or the model misreads a word that it has never seen. A run
        of 200 characters without a space stays whole, since splitting it takes quadratic time.
        """
        from spacy.tokens import Doc

        parts = _ENDLESS_WORD.split(text)
        if len(parts) == 1 and not _HYPHEN_AFTER_INITIALS.search(text):
            return self._nlp.make_doc(text)
        words, spaces = [], []
        for n, part in enumerate(parts):
            if n % 2:
                words.append(part.rstrip())
                spaces.append(part.endswith(" "))
                continue
            for token in self._nlp.make_doc(part):
                pieces = _HYPHEN_AFTER_INITIALS.split(token.text)
                words += pieces
                spaces += [False] * (len(pieces) - 1) + [bool(token.whitespace_)]
        return Doc(self._nlp.vocab, words, spaces)

    def _tokens(
        self, doc: Doc, passage: Passage, entities: Sequence[Entity], first: int, sentence: int
    ) -> Iterator[Token]:
        """The tokens of a passage, numbered on from ``first`` and from the last ``sentence``."""
        label = {i: entity.label for entity in entities for i in range(entity.first, entity.stop)}
        rows = doc.to_array(["IDX", "HEAD", "SENT_START"]).view("int64").tolist()
        for i, (form, (at, to_head, opens)) in enumerate(zip(self._forms.of(doc), rows, strict=True)):
            text, lemma, pos, tag, dep = form
            sentence += opens == 1 or i == 0
            start, end = passage.place(at, at + len(text))
            head, ent = first + i + to_head, label.get(i, "")
            yield Token(first + i, text, start, end, lemma, pos, tag, dep, head, ent, sentence)


def sentence_case(shown: Sequence[Passage]) -> list[Passage]:
    """Headlines as their article's prose spells each word: the model takes any capital for a name."""
    headlines = {n for n, passage in enumerate(shown) if is_headline(passage.text)}
    prose = " ".join(passage.text for n, passage in enumerate(shown) if headlines and n not in headlines)
    spellings = Counter(WORD.findall(prose))
    if spellings.total() < _MIN_PROSE:
        return list(shown)
    usual = {word.lower(): word for word, _ in reversed(spellings.most_common())}
    return [p._replace(text=_respelt(p.text, usual)) if n in headlines else p for n, p in enumerate(shown)]


def _respelt(headline: str, usual: dict[str, str]) -> str:
    letters, shouted = list(headline), headline.isupper()
    for n, match in enumerate(WORD.finditer(headline)):
        word = match.group()
        spelt = usual.get(word.lower(), word.lower() if shouted or word.istitle() else word)
        spelt = spelt if n else word[0] + spelt[1:]
        if len(spelt) == len(word) and (shouted or not word.isupper() or word == "A"):
            letters[match.start() : match.end()] = spelt
    return "".join(letters)


def _batches(shown: Sequence[Passage]) -> Iterator[list[Passage]]:
    batch: list[Passage] = []
    size = 0
    for passage in shown:
        if batch and size + len(passage.text) > _BATCH:
            yield batch
            batch, size = [], 0
        batch.append(passage)
        size += len(passage.text)
    if batch:
        yield batch
