"""The user's mentions for a whole corpus, dealt out to its topics."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

from xcoref.core.records.document import Span, Topic
from xcoref.reading import read_mentions
from xcoref.run.corpus import Corpus


def mentions_by_topic(source: Any, corpus: Corpus) -> dict[str, list[Span]]:
    """A document goes by its id or by "topic/id"; an id that several topics use needs the second form."""
    uses = Counter(article.id for topic in corpus.topics for article in topic.articles)
    known = {f"{t.name}/{a.id}": (t.name, a) for t in corpus.topics for a in t.articles}
    known |= {a.id: (t.name, a) for t in corpus.topics for a in t.articles if uses[a.id] == 1}
    articles = tuple(replace(article, id=alias) for alias, (_, article) in known.items())
    intake = (*corpus.intake, *(entry for topic in corpus.topics for entry in topic.intake))
    spans: dict[str, dict[tuple[str, int, int], Span]] = {topic.name: {} for topic in corpus.topics}
    for span in read_mentions(source, Topic(corpus.name, articles, intake)):
        name, article = known[span.doc]
        spans[name].setdefault((article.id, span.start, span.end), span._replace(doc=article.id))
    return {name: list(found.values()) for name, found in spans.items()}
