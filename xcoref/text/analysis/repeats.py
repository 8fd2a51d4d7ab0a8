"""Sentences that come twice: a pull quote within an article, or a publisher's notice under several."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from xcoref.core.records.document import Document, Token

_SHORTEST_COPY = 6  # words. A shorter sentence can come twice by chance.
# Of an article's sentences this share must be its own, or it is a reprint.
_OWN_SHARE = 0.5
# By the number of articles that share a sentence: the share of its words that the story must use too.
_ON_TOPIC = {2: 0.25, 3: 0.5}
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ")
# A publisher's notice speaks to the reader, or of the publication.
_NOTICE = re.compile(
    r"""\b(?:you|your|our|please|opinions?|views|articles?|story|stories|content|material|comments?|copyright
    |newsletters?|subscri\w+|readers?|writers?|authors?|contributors?|correspondents?|reporters?|columnists?
    |editors?|editorial|publishers?|(?:re)?published|website|cookies|app|podcasts?|advertis\w+|journalism)\b""",
    re.IGNORECASE | re.VERBOSE,
)

Passage = tuple[Document, range]


def second_printings(document: Document, blocks: Sequence[range]) -> Iterator[range]:
    """Of a sentence in several paragraphs, every printing but one.

    The headline stays, else the printing with most around it, since that shows who speaks. Of two
    alike the later stays, since a post's credit follows it.
    """
    places: dict[tuple[str, ...], list[tuple[range, range]]] = defaultdict(list)
    for block in blocks:
        first, last = (document.tokens[block[n]].sentence for n in (0, -1))
        for span in document.sentences[first : last + 1]:
            words = tuple(t.text.lower() for t in document.tokens[span.start : span.stop] if t.text.isalnum())
            if len(words) >= _SHORTEST_COPY or span == block and len(words) > 2:
                places[words].append((block, span))
    for found in places.values():
        kept = max(
            (block for block, _ in found), key=lambda block: (not block.start, len(block), block.start)
        )
        yield from (span for block, span in found if block != kept)


def notices(documents: Sequence[Document]) -> Iterator[Passage]:
    """A publisher's sentences that otherwise different articles share, and that are not about the story.

    A disclaimer is one. A quotation or an agency's sentence is not: each outlet chose to print it.
    """
    places: dict[tuple[str, ...], list[Passage]] = defaultdict(list)
    for document in documents:
        for span in document.sentences:
            places[tuple(t.text for t in document.tokens[span.start : span.stop])].append((document, span))
    holders = {words: dict.fromkeys(d for d, _ in found) for words, found in places.items()}
    shared = [words for words in places if len(holders[words]) > 1 and _reads_as_notice(*places[words][0])]
    if not shared:
        return
    own = [place for words, found in places.items() if len(holders[words]) == 1 for place in found]
    story: dict[Document, set[str]] = defaultdict(set)
    for document, span in own:
        story[document] |= _content(document, span)
    sizes = Counter(document for document, _ in own)
    different = {d for d in documents if sizes[d] >= min(_OWN_SHARE * len(d.sentences), 5)}
    for words in shared:
        pages = [document for document in holders[words] if document in different]
        if len(pages) > 1 and (content := _content(*places[words][0])):
            on_topic = sum(len(content & story[document]) for document in pages) / len(pages)
            if on_topic < _ON_TOPIC[min(len(pages), 3)] * len(content):
                yield from places[words]


def _reads_as_notice(document: Document, span: range) -> bool:
    """News tells what happened or who said so. A notice is a bare label, a request, or about publishing."""
    tokens = document.tokens[span.start : span.stop]
    if span.start == 0 or any(t.text == '"' or _narrates(t) for t in tokens):
        return False
    line = document.text[document.text.rfind("\n", 0, tokens[0].start) + 1 : tokens[0].start]
    if sum(map(line.count, '"“”')) % 2:  # it lies inside a longer quotation
        return False
    has_subject = any(t.dep in ("nsubj", "nsubjpass", "expl") for t in tokens)
    return not has_subject or bool(_NOTICE.search(document.slice(span.start, span.stop)))


def _narrates(token: Token) -> bool:
    return token.dep == "ROOT" and token.pos == "VERB" and (token.tag == "VBD" or token.lemma == "say")


def _content(document: Document, span: range) -> set[str]:
    return {t.lemma.lower() for t in document.tokens[span.start : span.stop] if t.pos in _CONTENT}
