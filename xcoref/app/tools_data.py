"""What the tools page offers for an open result."""

from __future__ import annotations

from collections import Counter
from typing import Any

from xcoref.app.workspace import Workspace
from xcoref.core.records.file_names import EXPORTS
from xcoref.core.records.result import Result
from xcoref.study.dimensions import KEYS, PERIODS
from xcoref.study.named import follow_concepts, named_uses
from xcoref.writing.exports import suffixes

_NAMED = 60  # concepts offered beside the codebook's


def tools_data(opened: Workspace) -> dict[str, Any]:
    stories = list(opened.stories.values())
    articles = [article for story in stories for article in story.articles]
    lacking = {"group"} if not any(article.group for article in articles) else set()
    lacking |= set() if any(article.date for article in articles) else {*PERIODS}
    columns = Counter(column for article in articles for column in article.meta)
    if opened.is_corpus:
        named = [concept.name for concept in follow_concepts([u for s in stories for u in named_uses(s)])]
    else:
        named = [chain.name for chain in stories[0].chains if len(chain.mentions) > 1]
    return {
        "name": opened.path.name,
        "isCorpus": opened.is_corpus,
        "formats": [[format, summary, suffixes(format)] for format, (_, summary) in EXPORTS.items()],
        "keys": list(dict.fromkeys([*(key for key in KEYS if key not in lacking), *sorted(columns)])),
        "coded": list(opened.edits.codebook.include) if opened.edits.codebook else [],
        "named": list(dict.fromkeys(named))[:_NAMED],
        "stories": [
            {"name": name, "articles": len(story.articles), "judge": _judge_of(story)}
            for name, story in opened.stories.items()
        ],
    }


def _judge_of(story: Result) -> dict[str, Any] | None:
    judgement = story.judgement
    if not judgement or judgement.failure:
        return None
    return {"model": judgement.model, "changes": len(judgement.placements)}
