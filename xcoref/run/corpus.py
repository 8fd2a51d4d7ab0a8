"""A corpus to its topics: one a folder, the stories found in a pile, or those that a table assigns."""

from __future__ import annotations

import csv
import logging
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from xcoref.core.errors import InputError
from xcoref.core.records.document import Article, Intake, Topic
from xcoref.core.records.file_names import readable_name, safe_name
from xcoref.core.records.wording import plural
from xcoref.reading import is_article_file, read_topic
from xcoref.reading.decoding import decode
from xcoref.reading.files import is_clutter, users_files
from xcoref.reading.outlets import is_sidecar
from xcoref.reading.records import Unreadable
from xcoref.run.spool import TopicSpool
from xcoref.writing import CORPUS_FILES
from xcoref.writing.folder import EARLIER
from xcoref.writing.tables import csv_reader, unguarded

log = logging.getLogger(__name__)

_RESERVED = (EARLIER, "chains.json", "report.html", *CORPUS_FILES)
_NAME_BYTES = 120


@dataclass(frozen=True)
class Corpus:
    name: str
    topics: TopicSpool  # each name is fit for a folder
    unreadable: Mapping[str, str] = field(default_factory=dict)  # topic folders, with the cause
    intake: tuple[Intake, ...] = ()  # the inputs that belong to no topic


def read_corpus(
    source: Any,
    topics_from: str | None = None,
    reading: Mapping[str, Any] | None = None,
    out: Path | None = None,
) -> Corpus:
    """``topics_from`` is "folders", "text" or a CSV file; without it, the layout of ``source`` decides."""
    reading = dict(reading or {})
    folders, loose = _listing(source, out)
    if topics_from == "folders" or (not topics_from and len(folders) > len(loose)):
        if not folders:
            raise InputError("the corpus has no topic folders; use --topics-from text to group its articles")
        return _from_folders(Path(source), folders, loose, reading)
    pile = read_topic(source, **reading)
    if topics_from and topics_from != "text":
        assigned = _read_assignments(Path(topics_from), reading.get("encoding"))
        return _from_groups(pile, _assigned_groups(pile, assigned, topics_from))
    log.info("grouping %s into stories by text and date", plural(len(pile.articles), "article"))
    return _from_groups(pile, _found_groups(pile))


def _listing(source: Any, out: Path | None) -> tuple[list[Path], list[Path]]:
    """The subfolders that may be topics, and the files beside them that may be articles."""
    if not isinstance(source, str | os.PathLike) or not os.path.isdir(source):
        return [], []
    try:
        entries = [path for path in sorted(Path(source).iterdir()) if not is_clutter(path.name)]
    except OSError as error:
        raise InputError(f"{source}: cannot read this folder: {error.strerror}") from None
    folders = [p for p in entries if p.is_dir() and not _holds_results(p, out)]
    return folders, list(filter(is_article_file, users_files(Path(source), deep=False)[0]))


def _holds_results(folder: Path, out: Path | None) -> bool:
    """Whether a folder is no topic, but a place for results. A topic may have results beside its articles."""
    files, has_results = users_files(folder)
    articles = [path for path in files if is_article_file(path)]
    if out and out.resolve() == folder.resolve():
        if articles:
            log.warning("%s is the folder of the results, so %s in it is not read", folder, articles[0].name)
        return True
    return has_results and not articles


def _from_folders(root: Path, folders: list[Path], loose: list[Path], reading: dict[str, Any]) -> Corpus:
    log.info("reading %s (--topics-from text groups by story instead)", plural(len(folders), "topic folder"))
    topics, unreadable, common = TopicSpool(), {}, _sidecar(root)
    names = _distinct(safe_name(readable_name(folder.name)) for folder in folders)
    for folder, name in zip(folders, names, strict=True):
        options = dict(reading)
        if common and options.get("outlets") is None and not _sidecar(folder):
            options["outlets"] = common
        try:
            topics.add(replace(read_topic(folder, **options), name=name))
        except InputError as error:
            unreadable[name] = str(error)
    if not topics:
        raise InputError(f"no topic in {root} can be read; the first: {next(iter(unreadable.values()))}")
    return Corpus(root.resolve().name, topics, unreadable, tuple(_stray(p, reading) for p in loose))


def _sidecar(folder: Path) -> Path | None:
    return min((path for path in folder.glob("[Oo]*") if is_sidecar(path.name)), default=None)


def _stray(path: Path, reading: Mapping[str, Any]) -> Intake:
    try:
        read_topic(path, **reading)
    except InputError:
        return Intake(path.name, "ignored", False, detail="not an article, and outside every topic folder")
    return Intake(path.name, "failed", False, detail="lies outside every topic folder; move it into one")


def _found_groups(pile: Topic) -> list[tuple[str, list[Article]]]:
    from xcoref.run.grouping import group_articles, keywords

    named = []
    for group in group_articles(pile.articles):
        day = min((article.date[:10] for article in group if article.date), default="")
        named.append((_folder_name("-".join([day, *keywords(group, 3)])), group))
    return sorted(named, key=lambda pair: (pair[0], -len(pair[1])))


def _read_assignments(path: Path, encoding: str | None) -> dict[str, str]:
    try:
        rows = list(csv_reader(decode(path.read_bytes(), encoding)))
    except OSError as error:
        raise InputError(f"--topics-from {path}: not folders, text or a file ({error.strerror})") from None
    except (Unreadable, csv.Error) as error:
        raise InputError(f"{path}: not a CSV file: {error}") from None
    if not rows or not {"doc", "topic"} <= set(rows[0]):
        raise InputError(f"{path}: needs the columns doc and topic, and a row for each article")
    assigned: dict[str, str] = {}
    for line, row in enumerate(rows, 2):
        doc, topic = unguarded(row["doc"]), unguarded(row["topic"])
        if doc and assigned.setdefault(doc, topic.strip()) != topic.strip():
            raise InputError(f"{path}, line {line}: the document {doc!r} already has another topic")
    return assigned


def _assigned_groups(pile: Topic, assigned: Mapping[str, str], path: str) -> list[tuple[str, list[Article]]]:
    known = {article.id for article in pile.articles} | {entry.doc for entry in pile.intake}
    if strangers := [doc for doc in assigned if doc not in known]:
        raise InputError(
            f"{path}: no document has the id {strangers[0]!r}; ids are like {min(known - {''})!r}"
        )
    groups: dict[str, list[Article]] = {}
    for article in pile.articles:
        if topic := assigned.get(article.id):
            groups.setdefault(topic, []).append(article)
    if not groups:
        raise InputError(f"{path}: gives no article a topic")
    return [(_folder_name(topic), groups[topic]) for topic in sorted(groups)]


def _from_groups(pile: Topic, groups: Sequence[tuple[str, list[Article]]]) -> Corpus:
    names = _distinct(name for name, _ in groups)
    articles = {
        name: sorted(group, key=lambda a: a.id) for name, (_, group) in zip(names, groups, strict=True)
    }
    home = {article.id: name for name, group in articles.items() for article in group}
    intake: dict[str, list[Intake]] = {name: [] for name in (*names, "")}
    for entry in pile.intake:
        if entry.used and entry.doc not in home:
            entry = replace(entry, status="failed", used=False, detail="--topics-from gives it no topic")
        intake[home[entry.doc] if entry.used else ""].append(entry)
    topics = TopicSpool()
    for name in names:
        topics.add(Topic(name, tuple(articles[name]), tuple(intake[name])))
    return Corpus(pile.name, topics, intake=tuple(intake[""]))


def _folder_name(text: str) -> str:
    name = re.sub(r"[^\w.]+", "-", text).encode()[:_NAME_BYTES].decode(errors="ignore").strip("-.")
    return safe_name(name or "story")


def _distinct(names: Iterable[str]) -> list[str]:
    """Names that differ from each other and from our files, even on a disk that ignores case."""
    taken, found = set(_RESERVED), []
    for name in names:
        candidate, n = name, 1
        while candidate.casefold() in taken:
            candidate = f"{name}-{(n := n + 1)}"
        taken.add(candidate.casefold())
        found.append(candidate)
    return found
