"""The stories of a corpus as one result, for a format that knows no stories."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from xcoref.core.records.chains import Chain
from xcoref.core.records.document import Article
from xcoref.core.records.result import Result


def joined(stories: Iterable[Result], name: str) -> Result:
    """The stories as one result. Chains, referents and repeated document ids get their topic in front."""
    stories = list(stories)
    uses = Counter(article.id for story in stories for article in story.articles)
    articles: list[Article] = []
    chains: list[Chain] = []
    for story in stories:
        topic = story.topic
        ids = {a.id: a.id if uses[a.id] == 1 else f"{topic}/{a.id}" for a in story.articles}
        for a in story.articles:
            meta = {"meta_topic" if key == "topic" else key: value for key, value in a.meta.items()}
            articles.append(replace(a, id=ids[a.id], meta=meta | {"topic": topic}))
        for chain in story.chains:
            mentions = (replace(m, doc=ids[m.doc], referent=f"{topic}/{m.referent}") for m in chain.mentions)
            chains.append(replace(chain, id=f"{topic}/{chain.id}", mentions=tuple(mentions)))
    return Result(name, tuple(articles), tuple(chains))
