"""The paper's mention finder, and the plainer one of the lemma baseline."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from xcoref.core.records.candidates import Candidate, make_candidates, span_head
from xcoref.core.records.document import Document, Span, Token
from xcoref.methods.paper.preprocessing import syntax
from xcoref.methods.paper.preprocessing.names import NAME_LABELS, is_honorific
from xcoref.resources.wordnet import WordNet

_EMPTY_TAGS = frozenset({"DT", "EX", "CD", "PRP", "PRP$", "RB"})
_DETERMINER_TAGS = ("DT", "PDT", "WDT", "WP", "WP$")
_INDEFINITE = frozenset(
    {"none", "one", "other", "others"}
    | {start + end for start in ("any", "every", "no", "some") for end in ("body", "one", "thing")}
)
_HYPHENATED = re.compile(r"-\w")
_CHUNK_DEPS = ("nsubj", "nsubjpass", "dobj", "pobj", "pcomp", "dative", "appos", "attr", "oprd", "ROOT")


def _head(document: Document, span: Span, wordnet: WordNet) -> Token:
    return syntax.head_of(document, document.token_range(span.start, span.end), wordnet)


def given_mentions(documents: Sequence[Document], spans: Sequence[Span], wordnet: WordNet) -> list[Candidate]:
    """The user's mentions, unfiltered and with their own offsets."""
    by_id = {document.id: document for document in documents}
    return make_candidates(documents, spans, {s: _head(by_id[s.doc], s, wordnet).i for s in spans})


def find_mentions(documents: Sequence[Document], linked: Iterable[Span], wordnet: WordNet) -> list[Candidate]:
    """One mention a head: the first pass's ``linked`` spans, then noun phrases, then verb phrases."""
    linked_in: dict[str, list[Span]] = {}
    for span in sorted(linked, key=lambda span: (span.start, -span.end)):
        linked_in.setdefault(span.doc, []).append(span)
    heads: dict[Span, int] = {}
    for document in documents:
        found = [(span, _head(document, span, wordnet)) for span in linked_in.get(document.id, ())]
        for tokens, root in sorted(_phrases(document), key=lambda phrase: -len(phrase[0])):
            found.append((_span(document, tokens), syntax.counted_head(document, tokens, root, wordnet)))
        taken = set()
        for span, head in found:
            if head.i not in taken and span not in heads and not _is_dropped(document, span, head):
                taken.add(head.i)
                heads[span] = head.i
    return make_candidates(documents, heads, heads)


def chunks_and_names(documents: Sequence[Document]) -> list[Span]:
    """Base noun phrases and names, as spaCy defines them: one a head, and no pronouns."""
    spans = []
    for document in documents:
        by_head: dict[int, range] = {}
        stop = 0
        for token in document.tokens:
            if token.pos in syntax.NOUNS and _first_conjunct(document, token).dep in _CHUNK_DEPS:
                first = document.subtree(token.i)[0]
                if first >= stop:
                    stop = token.i + 1
                    by_head[token.i] = range(first, stop)
        for entity in document.entities:
            if entity.label in NAME_LABELS:
                tokens = range(entity.first, entity.stop)
                by_head.setdefault(span_head(document, tokens).i, tokens)
        spans += [_span(document, tokens) for tokens in by_head.values()]
    return spans


def _phrases(document: Document) -> Iterator[tuple[range, Token]]:
    for token in document.tokens:
        if token.dep in syntax.PREMODIFIERS or (
            token.dep == "conj" and not syntax.coordinates(document, token)
        ):
            continue
        if token.pos in (*syntax.NOUNS, "NUM", "PRON") and token.dep not in ("nummod", "quantmod", "det"):
            tokens = syntax.noun_phrase(document, token)
            if not all(document.tokens[i].tag in _EMPTY_TAGS for i in tokens):
                yield tokens, token
        elif token.pos == "VERB" and token.dep not in ("aux", "auxpass", "prep"):
            tokens = syntax.verb_phrase(document, token)
            if len(tokens) < syntax.MAX_TOKENS:
                yield tokens, token


def _is_dropped(document: Document, span: Span, head: Token) -> bool:
    word = head.text.lower()
    if head.ent in ("TIME", "DATE") or word in _INDEFINITE or is_honorific(head):
        return True
    if head.pos == "NOUN" and span.end == head.end and _HYPHENATED.match(document.text, head.end):
        return True  # half of a word that the tokeniser cut: the "co" of "co-founder"
    if not any(map(str.isalnum, word)):
        return head.pos != "SYM" and word != "%"  # amounts are headed by their sign
    if len(document.token_range(span.start, span.end)) > 1:
        return False
    lone_adjective = head.pos == "ADJ" and head.ent not in NAME_LABELS
    return head.tag in _DETERMINER_TAGS or lone_adjective


def _first_conjunct(document: Document, token: Token) -> Token:
    while token.dep == "conj" and token.head < token.i:
        token = document.tokens[token.head]
    return token


def _span(document: Document, tokens: range) -> Span:
    return Span(document.id, document.tokens[tokens.start].start, document.tokens[tokens.stop - 1].end)
