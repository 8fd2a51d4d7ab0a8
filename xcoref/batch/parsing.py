"""One topic's articles, parsed a few at a time wherever the runner works."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing

from xcoref.batch.progress import Progress
from xcoref.batch.worker import Runner, relay
from xcoref.errors import XcorefError
from xcoref.parsing.parse_cache import CachedParser, decode, encode
from xcoref.pipeline.story import Pipeline
from xcoref.records.document import Article, Document

_SHARE = 50_000  # characters that a worker parses at a time: about a second's work


def parse_with(runner: Runner, pipeline: Pipeline, articles: Sequence[Article]) -> list[Document]:
    """What ``Pipeline.parse`` gives, with progress. Workers start only if there is enough to share out."""
    parser = pipeline.models.parser(pipeline.settings)
    cache = parser if isinstance(parser, CachedParser) else None
    new = [article for article in articles if not (cache and article in cache)]
    shares = list(_shares(new))
    progress = Progress(len(new), "articles parsed", _length(new))
    parsed: dict[str, Document] = {}
    if len(shares) < runner.fewest_items:
        for share in shares:
            parsed.update((document.id, document) for document in parser.parse(share))
            progress.advance(len(share), _length(share))
    else:
        with closing(runner.run(pipeline, _parse_share, shares)) as outcomes:
            for share, outcome in outcomes:
                relay(outcome)
                if outcome.failure:
                    raise XcorefError(f"cannot parse {share[0].id} to {share[-1].id}: {outcome.failure}")
                for article, data in zip(share, outcome.value, strict=True):
                    parsed[article.id] = decode(data, article)
                    if cache and article not in cache:  # the worker has another disk
                        cache.store(parsed[article.id])
                progress.advance(len(share), _length(share))
    parsed.update((d.id, d) for d in parser.parse([a for a in articles if a.id not in parsed]))
    return [parsed[article.id] for article in articles]


def _parse_share(pipeline: Pipeline, articles: Sequence[Article]) -> list[bytes]:
    return [encode(document) for document in pipeline.models.parser(pipeline.settings).parse(articles)]


def _shares(articles: Sequence[Article]) -> Iterator[list[Article]]:
    share: list[Article] = []
    for article in articles:
        share.append(article)
        if _length(share) >= _SHARE:
            yield share
            share = []
    if share:
        yield share


def _length(articles: Sequence[Article]) -> int:
    return sum(len(article.text) for article in articles)
