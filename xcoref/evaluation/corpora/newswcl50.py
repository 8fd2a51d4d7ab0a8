"""NewsWCL50 (Hamborg, Zhukova and Gipp, 2019): the main concepts of ten stories, five articles each."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from xcoref.core.errors import InputError
from xcoref.core.records.document import Article, Span
from xcoref.evaluation.corpora.alignment import Label, align
from xcoref.evaluation.corpora.files import CorpusFile, find_files
from xcoref.evaluation.corpora.records import Corpus, GoldDocument, GoldMention, Notes, checked_corpus

_FIELDS = {
    "coref_chain": str, "doc_id": str, "mention_type": str, "sent_id": int, "tokens_number": list,
    "tokens_str": str,
}  # fmt: skip
_ANNOTATION = ("annotation", "2019_annot")
Row = Mapping[str, Any]


def read_newswcl50(path: str | os.PathLike[str]) -> Corpus:
    """The 2019 labels of every topic folder, as character offsets.

    ACTOR-G mentions are left out, as in the XCoref paper, which calls them ACTOR-I. So are rows with several
    labels, which no partition of the mentions can match.
    """
    files = find_files(path, ".json")
    documents: list[GoldDocument] = []
    notes = Notes()
    for labels in files:
        if labels.path.parts[-3:-1] == _ANNOTATION and labels.path.name.startswith("concept_mentions"):
            folder = labels.path.parents[2]
            topic = folder.name or Path(path).resolve().stem
            articles = {file.path.stem: file for file in files if file.path.parent == folder}
            documents += _topic(topic, labels, articles, notes)
    if not documents:
        raise InputError(
            f"{path}: no NewsWCL50 topics here (TOPIC/annotation/2019_annot/concept_mentions_N.json)"
        )
    return checked_corpus("newswcl50", path, documents, notes)


def _topic(
    topic: str, labels: CorpusFile, files: Mapping[str, CorpusFile], notes: Notes
) -> list[GoldDocument]:
    rows: dict[str, list[Row]] = {name: [] for name in files}
    for row in _rows(labels):
        if row["doc_id"] not in rows:
            raise InputError(f"{labels.source}: the labelled article {row['doc_id']}.json is missing")
        rows[row["doc_id"]].append(row)
    documents = []
    for name, file in files.items():
        article = _article(file)
        mentions = notes.distinct(article, _mentions(topic, article, rows[name], notes))
        documents.append(GoldDocument(article, mentions, topic=topic))
    return documents


def _mentions(topic: str, article: Article, rows: Sequence[Row], notes: Notes) -> list[GoldMention]:
    # Rows that are not scored still help to place their neighbours.
    labels = [Label(row["sent_id"], min(row["tokens_number"], default=0), row["tokens_str"]) for row in rows]
    mentions = []
    for row, offsets in zip(rows, align(article.text, labels), strict=True):
        case = f"{article.id}: {row['tokens_str'][:40]!r}"
        if "+" in row["coref_chain"]:
            notes.add("mentions with several labels, left out", case)
        elif row["mention_type"] == "ACTOR-G":
            notes.add("ACTOR-G mentions (the paper's ACTOR-I), left out", case)
        elif offsets is None:
            notes.add("labels that could not be aligned with the text, left out", case)
        else:
            chain = f"{topic}/{row['coref_chain']}"
            mentions.append(GoldMention(Span(article.id, *offsets), chain, row["mention_type"]))
    return mentions


def _rows(file: CorpusFile) -> list[Row]:
    rows = _json(file)
    if not isinstance(rows, list):
        raise InputError(f"{file.source}: expected a list of mentions")
    for number, row in enumerate(rows, 1):
        for name, kind in _FIELDS.items():
            if not isinstance(row, dict) or not isinstance(row.get(name), kind):
                raise InputError(f"{file.source}: mention {number} has no valid {name}")
    return rows


def _article(file: CorpusFile) -> Article:
    record = _json(file)
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise InputError(f"{file.source}: not an article: it has no text")
    parts = [str(record.get(name) or "").strip() for name in ("title", "description", "text")]
    return Article(file.path.stem, "\n\n".join(filter(None, parts)), title=parts[0], source=file.source)


def _json(file: CorpusFile) -> Any:
    try:
        return json.loads(file.text())
    except ValueError as error:
        raise InputError(f"{file.source}: not valid JSON: {error}") from None
