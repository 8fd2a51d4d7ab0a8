"""What a page carries beside its story: captions, credits, and text that many pages repeat."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from xcoref.parsing.paragraphs import unwrapped
from xcoref.records.document import Document
from xcoref.records.wording import plural, shorten

_CAPTION = re.compile(
    r"""^\W*(?:(?:image|photo|picture|media|video)\ (?:caption|copyright|credit|source)\b
        |(?:file\ photo|caption|pictured|photos?|photograph|illustration|slideshow|gallery)\ ?(?::|by\ )
        |(?-i:FILE)\ ?[-–—:]|\d+\ (?:photos|pictures|images)\W*$|(?:hide|show|toggle)\ caption\b)
    |(?:\((?:[\w ]*Photo|Image|Credit)\b[^()\n]{0,80}\)|[/(|]\ ?(?:AFP|AP|EPA|Reuters|Getty\ Images)\)?
        |\bGetty\ Images\)?|\b(?:hide|toggle)\ caption)\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_CAPTION = 400  # characters
_OWN_SHARE = (
    0.5  # of an article's sentences must be its own, or it is a reprint and not "otherwise different"
)
_ON_TOPIC = {
    2: 0.25,
    3: 0.5,
}  # by the articles that repeat it: the share of its words that the story uses too
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ")


class Furniture:
    """``tokens`` holds each article's positions that yield no mentions, and ``notes`` says what they were."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.tokens: dict[Document, set[int]] = {document: set() for document in documents}
        self.notes: list[str] = []
        self._skip("caption or credit", [(d, span) for d in documents for span in _captions(d)])
        self._skip("repeated sentence", list(_repeated(documents)))

    def _skip(self, what: str, passages: Sequence[tuple[Document, range]]) -> None:
        texts = Counter(shorten(document.slice(span.start, span.stop), 60) for document, span in passages)
        for document, span in passages:
            self.tokens[document].update(span)
        if passages:
            count = plural(len(passages), what).replace("caption or credits", "captions or credits")
            examples = ", ".join(f"“{text}”" for text, _ in texts.most_common(3))
            self.notes.append(f"no mentions were taken from {count}, such as {examples}")


def _captions(document: Document) -> Iterator[range]:
    for line in re.finditer(r"[^\n]+", unwrapped(document.text)):
        caption = len(line[0]) <= _LONGEST_CAPTION and _CAPTION.search(line[0])
        if caption and (span := document.token_range(*line.span())):
            yield span


def _repeated(documents: Sequence[Document]) -> Iterator[tuple[Document, range]]:
    """Sentences that otherwise different articles share word for word, and that are not about the story.

    A disclaimer is one. A quotation, or an agency's sentence on the news itself, is not.
    """
    places: dict[tuple[str, ...], list[tuple[Document, range]]] = defaultdict(list)
    for document in documents:
        for span in document.sentences:
            places[tuple(t.text for t in document.tokens[span.start : span.stop])].append((document, span))
    holders = {words: dict.fromkeys(d for d, _ in found) for words, found in places.items()}
    own = [place for words, found in places.items() if len(holders[words]) == 1 for place in found]
    story: dict[Document, set[str]] = defaultdict(set)
    for document, span in own:
        story[document] |= _content(document, span)
    sizes = Counter(document for document, _ in own)
    different = {d for d in documents if sizes[d] >= min(_OWN_SHARE * len(d.sentences), 5)}
    for words, found in places.items():
        pages = [document for document in holders[words] if document in different]
        if len(pages) > 1 and '"' not in words and (content := _content(*found[0])):
            shared = sum(len(content & story[document]) for document in pages) / len(pages)
            if shared < _ON_TOPIC[min(len(pages), 3)] * len(content):
                yield from found


def _content(document: Document, span: range) -> set[str]:
    return {t.lemma.lower() for t in document.tokens[span.start : span.stop] if t.pos in _CONTENT}
