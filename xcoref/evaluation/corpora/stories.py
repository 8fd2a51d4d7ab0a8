"""Labelled stories as JSON Lines: one story a line, with ``name``, ``docs`` and ``mentions``."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any

from xcoref.core.errors import InputError
from xcoref.core.records.document import Article, Span
from xcoref.evaluation.corpora.files import CorpusFile, find_files
from xcoref.evaluation.corpora.records import Corpus, GoldDocument, GoldMention, Notes, checked_corpus

_KINDS = ("entity", "event")


def read_stories(path: str | os.PathLike[str], split: str = "all") -> Corpus:
    """The stories whose ``split`` is the one given. Ids hold within a story, so each gets its story's name.

    Where "entity" and "event" are the only types, they are the mentions' kinds, as in ECB+.
    """
    stories = [story for file in find_files(path, ".jsonl") for story in _stories(file)]
    two_kinds = all(m.get("type") in _KINDS for _, story in stories for m in story["mentions"])
    splits = dict.fromkeys(str(story["split"]) for _, story in stories if story.get("split"))
    if split != "all" and split not in splits:
        raise InputError(f"{path}: no {split} split; choose from {', '.join([*splits, 'all'])}")
    documents: list[GoldDocument] = []
    notes = Notes()
    seen: dict[str, str] = {}
    for where, story in stories:
        if seen.setdefault(name := str(story["name"]), where) != where:
            raise InputError(f"{where}: the story {name} is also in {seen[name]}")
        if split in ("all", str(story.get("split"))):
            documents += _documents(story, where, two_kinds, notes)
    return checked_corpus("stories", path, documents, notes)


def _stories(file: CorpusFile) -> Iterator[tuple[str, dict[str, Any]]]:
    for number, story in file.json_lines():
        where = f"{file.source}, line {number}"
        if not (
            story.get("name") not in (None, "")
            and isinstance(story.get("docs"), dict)
            and all(isinstance(text, str) for text in story["docs"].values())
            and isinstance(story.get("mentions"), list)
            and all(isinstance(mention, dict) for mention in story["mentions"])
        ):
            raise InputError(f"{where}: a story needs a name, docs (from id to text) and a list of mentions")
        yield where, story


def _documents(story: dict[str, Any], where: str, two_kinds: bool, notes: Notes) -> list[GoldDocument]:
    name, texts = str(story["name"]), story["docs"]
    labels: dict[str, dict[tuple[int, int], GoldMention]] = {doc: {} for doc in texts}
    for number, m in enumerate(story["mentions"], 1):
        doc, start, end = str(m.get("doc")), m.get("start"), m.get("end")
        if problem := _problem(m, texts.get(doc)):
            raise InputError(f"{where}, mention {number}: {problem}")
        if (start, end) in labels[doc]:
            notes.add("repeated spans left out", f"{name}/{doc} {start}-{end}")
            continue
        span = Span(f"{name}/{doc}", start, end, m["type"] if two_kinds else None)
        type, part = str(m.get("type") or ""), str(m.get("part") or "")
        loaded, tone = bool(m.get("loaded")), str(m.get("tone") or "")
        labels[doc][start, end] = GoldMention(span, f"{name}/{m['chain']}", type, part, loaded, tone)
    return [
        GoldDocument(
            Article(f"{name}/{doc}", text, source=where, **_metadata(story, doc)),
            tuple(labels[doc].values()),
            topic=name,
        )
        for doc, text in texts.items()
    ]


def _problem(mention: dict[str, Any], text: str | None) -> str:
    start, end = mention.get("start"), mention.get("end")
    if text is None:
        return f"its doc {mention.get('doc')!r} is not among the story's docs"
    if mention.get("chain") in (None, ""):
        return "it has no chain"
    if type(start) is not int or type(end) is not int or not 0 <= start < end <= len(text):
        return f"start {start!r} and end {end!r} are not a span of its document's {len(text):,} characters"
    if mention.get("text", text[start:end]) != text[start:end]:
        return f"its text is {mention['text']!r}, but the document has {text[start:end]!r} at these offsets"
    return ""


def _metadata(story: dict[str, Any], doc: str) -> dict[str, Any]:
    meta = story["meta"].get(doc) if isinstance(story.get("meta"), dict) else None
    names = ("title", "outlet", "group", "date") if isinstance(meta, dict) else ()
    return {name: str(meta[name]) for name in names if meta and meta.get(name)}
