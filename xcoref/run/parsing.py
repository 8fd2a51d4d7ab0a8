"""One topic's articles, parsed a few at a time wherever the runner works."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace

from xcoref.core.errors import ResourceError, XcorefError
from xcoref.core.records.document import Article, Document, Intake, Topic
from xcoref.methods.pipeline.story import Pipeline
from xcoref.resources.protocols import Parser
from xcoref.run.progress import progress
from xcoref.run.worker import Runner, describe_error, relay
from xcoref.text.parsing.parse_cache import CachedParser, decode, encode

log = logging.getLogger(__name__)

_SHARE = 50_000  # characters that a worker parses at a time: about a second's work


def parse_with(runner: Runner, pipeline: Pipeline, topic: Topic) -> tuple[Topic, list[Document]]:
    """The topic without the articles that the parser failed on, which its intake names, and the parses.

    Workers start only if there is enough to share out.
    """
    parser = pipeline.models.parser(pipeline.settings)
    cache = parser if isinstance(parser, CachedParser) else None
    new = [article for article in topic.articles if not (cache and article in cache)]
    shares = list(_shares(new))
    parsed: dict[str, Document | str] = {}
    with progress(_length(new), "parsing") as advance:
        if len(shares) < runner.fewest_items:
            for share in shares:
                parsed |= _parse(parser, share)
                advance(_length(share))
        else:
            with closing(runner.run(pipeline, _parse_share, shares)) as outcomes:
                for share, outcome in outcomes:
                    relay(outcome)
                    for article in share:
                        data = outcome.failure or outcome.value[article.id]
                        parsed[article.id] = found = data if isinstance(data, str) else decode(data, article)
                        if cache and isinstance(found, Document) and article not in cache:
                            cache.store(found)  # the worker has another disk
                    advance(_length(share))
    parsed |= _parse(parser, [article for article in topic.articles if article.id not in parsed])
    documents = [found for a in topic.articles if isinstance(found := parsed[a.id], Document)]
    return _without(topic, {doc: cause for doc, cause in parsed.items() if isinstance(cause, str)}), documents


def _parse(parser: Parser, articles: Sequence[Article]) -> dict[str, Document | str]:
    """Each article's parse, or why it has none. A batch that fails is parsed again one article at a time."""
    try:
        return {document.id: document for document in parser.parse(articles)}
    except ResourceError:
        raise
    except Exception as error:
        if len(articles) == 1:
            return {articles[0].id: describe_error(error)}
    return {doc: found for article in articles for doc, found in _parse(parser, [article]).items()}


def _parse_share(pipeline: Pipeline, articles: Sequence[Article]) -> dict[str, bytes | str]:
    parsed = _parse(pipeline.models.parser(pipeline.settings), articles)
    return {doc: found if isinstance(found, str) else encode(found) for doc, found in parsed.items()}


def _without(topic: Topic, causes: Mapping[str, str]) -> Topic:
    if not causes:
        return topic
    sources = {article.id: article.source or article.id for article in topic.articles}
    sources |= {entry.doc: entry.source for entry in topic.intake if entry.used}
    failed = {
        doc: Intake(sources[doc], "failed", False, doc, f"the parser failed on it ({cause}); check its text")
        for doc, cause in sorted(causes.items())
    }
    if len(failed) == len(topic.articles):
        first = next(iter(failed.values()))
        raise XcorefError(f"no article could be parsed; {first.source}: {first.detail}")
    for entry in failed.values():
        log.warning("%s: left out %s: %s", topic.name, entry.source, entry.detail)
    intake = [failed.pop(entry.doc, entry) if entry.used else entry for entry in topic.intake]
    articles = tuple(article for article in topic.articles if article.id not in causes)
    return replace(topic, articles=articles, intake=(*intake, *failed.values()))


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
