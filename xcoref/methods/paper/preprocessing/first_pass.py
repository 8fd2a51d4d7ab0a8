"""A topic's first-pass chains: the backbone's links, aligned by head, filtered and split by page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from xcoref.core.records.candidates import Candidate, make_candidates, span_head
from xcoref.core.records.document import Document, Span
from xcoref.methods.cascade.backbone import FIRST_PASS, Backbone, SpanLink, mention_finder
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.graphs import components
from xcoref.methods.cascade.partition import Link, Partition
from xcoref.methods.paper.phrases import facts
from xcoref.methods.paper.preprocessing import pages, syntax
from xcoref.methods.paper.preprocessing.chain_types import Typer
from xcoref.methods.paper.preprocessing.mentions import (
    chunks_and_names,
    find_mentions,
    given_mentions,
)
from xcoref.methods.paper.preprocessing.names import TITLES, Names
from xcoref.resources.protocols import Linker


@dataclass(frozen=True)
class FirstPassChains:
    """XCoref's preprocessing. TCA's reads one article at a time and splits no chain."""

    articles_at_once: int = 5
    split_by_page: bool = True

    def __call__(
        self, context: Context, given: Sequence[Span] | None, backbone: Backbone | None
    ) -> Partition:
        documents, wordnet = context.documents, context.wordnet
        by_id = {document.id: document for document in documents}
        links = _usable(list(self._backbone_links(documents, given, backbone)), by_id) if backbone else []
        linked = dict.fromkeys(span for link in links for span in (link.left, link.right))
        if given is None:
            mentions = find_mentions(documents, linked, wordnet)
        else:
            mentions = given_mentions(documents, given, wordnet)
        typer = Typer(mentions, Names(documents, context.gazetteer), wordnet)
        chains = Partition(mentions, typer)

        find = mention_finder(mentions, partial(syntax.head_of, wordnet=wordnet))
        aligned = {span: find(span) for span in linked}
        initial = _initial_chains(links, aligned)
        titled = _split(initial, typer, context.linker) if self.split_by_page else [(c, "") for c in initial]
        chains.apply(FIRST_PASS, _links([members for members, _ in titled], links, aligned, chains))
        for members, title in titled:
            for mention in members if title else ():
                chains.set_page(mention, title)
                facts(chains.of(mention)).take_title(title)
        return chains

    def _backbone_links(
        self, documents: Sequence[Document], given: Sequence[Span] | None, backbone: Backbone
    ) -> Iterator[SpanLink]:
        given_in: dict[str, list[Span]] = {document.id: [] for document in documents}
        for span in sorted(set(given or ()), key=lambda span: (span.start, -span.end)):
            given_in[span.doc].append(span)
        for first in range(0, len(documents), self.articles_at_once):
            batch = documents[first : first + self.articles_at_once]
            spans = None if given is None else [span for document in batch for span in given_in[document.id]]
            yield from backbone.resolve(batch, spans).links


def single_mentions(context: Context, given: Sequence[Span] | None, backbone: Backbone | None) -> Partition:
    """The lemma baseline's start: no coreference and no change of head."""
    documents = context.documents
    mentions = make_candidates(documents, chunks_and_names(documents) if given is None else given)
    return Partition(mentions, Typer(mentions, Names(documents, context.gazetteer), context.wordnet))


def _span_chains(links: Sequence[SpanLink]) -> list[list[Span]]:
    edges = [(link.left, link.right) for link in links]
    return components((span for edge in edges for span in edge), edges)


def _usable(links: Sequence[SpanLink], documents: dict[str, Document]) -> list[SpanLink]:
    """Without the chains that are all pronouns, are all titles, or hold a list."""
    kept: set[Span] = set()
    for chain in _span_chains(links):
        heads, has_list = [], False
        for span in chain:
            document = documents[span.doc]
            tokens = document.token_range(span.start, span.end)
            heads.append(span_head(document, tokens))
            has_list = has_list or syntax.is_list(document, tokens, heads[-1])
        pronouns = all(head.pos == "PRON" and head.text != "US" for head in heads)
        titles = all(head.text.lower() in TITLES and head.ent != "PERSON" for head in heads)
        if not (pronouns or titles or has_list):
            kept.update(chain)
    return [link for link in links if link.left in kept]


def _initial_chains(
    links: Sequence[SpanLink], aligned: dict[Span, Candidate | None]
) -> list[list[Candidate]]:
    """Mentions start in one chain when their heads lie in one of the backbone's chains."""
    found = [[m for span in chain if (m := aligned[span])] for chain in _span_chains(links)]
    mentions = sorted({m for chain in found for m in chain}, key=lambda m: m.id)
    return components(mentions, ((chain[0], m) for chain in found for m in chain))


def _split(initial: list[list[Candidate]], typer: Typer, linker: Linker) -> list[tuple[list[Candidate], str]]:
    """Each part of each chain, with its page title."""
    phrases = [[typer.phrases[mention.id] for mention in chain] for chain in initial]
    known = linker.lookup(dict.fromkeys(q for chain in phrases for p in chain for q in pages.queries(p)))
    found: list[tuple[list[Candidate], str]] = []
    for chain, its_phrases in zip(initial, phrases, strict=True):
        part_of = pages.split_by_page(its_phrases, known, linker)
        parts: dict[pages.Part, list[Candidate]] = {}
        for mention, phrase in zip(chain, its_phrases, strict=True):
            parts.setdefault(part_of[phrase], []).append(mention)
        found += [(members, part.title) for part, members in parts.items()]
    return found


def _links(
    parts: list[list[Candidate]],
    links: Sequence[SpanLink],
    aligned: dict[Span, Candidate | None],
    chains: Partition,
) -> Iterator[Link]:
    """The backbone's own links within each part; then what was linked only through a mention now gone."""
    part_of = {mention: n for n, members in enumerate(parts) for mention in members}
    score: dict[Candidate | None, float] = {}
    for link in links:
        left, right = aligned[link.left], aligned[link.right]
        score[left] = score[right] = link.score
        if left and right and part_of[left] == part_of[right]:
            yield Link(left, right, link.rule, link.score, link.reason or "the first pass linked them")
    for members in parts:
        for left, right in zip(members, members[1:], strict=False):
            if chains.of(left) is not chains.of(right):
                reason = "the first pass linked them through a third phrase"
                yield Link(left, right, "same-first-pass-chain", min(score[left], score[right]), reason)
