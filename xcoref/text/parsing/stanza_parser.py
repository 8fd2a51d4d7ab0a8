"""Stanza's analysis, as our records and with spaCy's labels."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from xcoref.core.records.document import Article, Document, Entity, Token
from xcoref.text.parsing.passages import passages
from xcoref.text.parsing.stanza_models import load_pipeline
from xcoref.text.parsing.stanza_trees import Node, to_clearnlp

_BREAK = "\n\n"  # Stanza ends a sentence at a blank line


class StanzaParser:
    """``pipeline`` turns text into a Stanza document with tags, lemmas, a UD tree and entities."""

    def __init__(self, pipeline: Callable[[str], Any], name: str) -> None:
        self._pipeline = pipeline
        self.name = name

    def parse(self, articles: Sequence[Article]) -> list[Document]:
        return [self._parse(article) for article in articles]

    def _parse(self, article: Article) -> Document:
        shown = passages(article.text)
        text = _BREAK.join(passage.text for passage in shown)
        starts = [i for passage in shown for i in (*passage.starts, *[passage.starts[-1]] * len(_BREAK))]
        ends = [i for passage in shown for i in (*passage.ends, *[passage.ends[-1]] * len(_BREAK))]
        tokens: list[Token] = []
        entities: list[Entity] = []
        for number, sentence in enumerate(self._pipeline(text).sentences if text else ()):
            first, nodes = len(tokens), _tree(sentence)
            found = list(_entities(sentence, first))
            label = {i: entity.label for entity in found for i in range(entity.first, entity.stop)}
            for node, word, (start, end) in zip(nodes, sentence.words, _places(sentence), strict=True):
                i, written = first + node.i, text[start:end]
                place = starts[start], ends[end - 1]
                labels = word.lemma or written, node.pos, node.tag, node.dep
                head = first + (node.head or node).i
                tokens.append(Token(i, written, *place, *labels, head, label.get(i, ""), number))
            entities += found
        return Document(article, tuple(tokens), tuple(entities))


def _tree(sentence: Any) -> list[Node]:
    nodes = [
        Node(i, w.text, w.upos or "X", w.xpos or "XX", w.deprel or "dep")
        for i, w in enumerate(sentence.words)
    ]
    for node, word in zip(nodes, sentence.words, strict=True):
        node.attach(nodes[word.head - 1] if word.head else None)
    to_clearnlp(nodes)
    return nodes


def _places(sentence: Any) -> Iterator[tuple[int, int]]:
    """Each word's characters. Words that do not spell their token ("gon" and "na" do) divide it by length."""
    for token in sentence.tokens:
        start, end = token.start_char, token.end_char
        for later, word in zip(range(len(token.words) - 1, -1, -1), token.words, strict=True):
            stop = max(start + 1, min(start + len(word.text), end - later)) if later else end
            yield start, stop
            start = min(stop, end - 1)


def _entities(sentence: Any, first: int) -> Iterator[Entity]:
    """From the tokens' BIOES tags. Stanza tags "Norland's" whole; the possessive is no part of the name."""
    found: list[Entity] = []
    for token in sentence.tokens:
        position, _, label = (token.ner or "O").partition("-")
        start, stop = first + token.words[0].id - 1, first + token.words[-1].id
        if position in ("I", "E") and found and (found[-1].stop, found[-1].label) == (start, label):
            start = found.pop().first
        if label:
            found.append(Entity(start, stop, label))
    for entity in found:
        possessive = entity.stop - entity.first > 1 and sentence.words[entity.stop - 1 - first].xpos == "POS"
        yield entity._replace(stop=entity.stop - possessive)


def load_stanza_parser(*, device: str = "auto", offline: bool = False) -> StanzaParser:
    return StanzaParser(*load_pipeline("tokenize,pos,lemma,depparse,ner", device=device, offline=offline))
