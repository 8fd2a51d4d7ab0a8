"""A folder or a list of texts to a topic."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from xcoref.document import Article, Intake, Topic
from xcoref.errors import InputError
from xcoref.reading.decoding import decode
from xcoref.reading.records import join_parts


def read_topic(
    source: Any,
    *,
    outlets: Any = None,
    columns: Any = None,
    date_order: Any = None,
    encoding: str | None = None,
    keep: str = "usable",
) -> Topic:
    name, articles = "topic", []
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        if not path.exists():
            raise InputError(f"{path}: no such file or folder")
        name = path.resolve().name if path.is_dir() else path.stem
        for file in sorted(path.iterdir()) if path.is_dir() else [path]:
            if file.suffix == ".txt":
                text = decode(file.read_bytes())
                articles.append(
                    Article(file.stem, text, text.partition("\n")[0], file.stem, source=file.name)
                )
            elif file.suffix == ".json":
                r = json.loads(decode(file.read_bytes()))
                title = r.get("title") or ""
                text = join_parts(title, r.get("description") or "", r.get("text") or r.get("maintext") or "")
                articles.append(
                    Article(file.stem, text, title, r.get("source_domain") or file.stem, source=file.name)
                )
    else:
        for n, item in enumerate(source, 1):
            label = f"text-{n}"
            articles.append(
                item if isinstance(item, Article) else Article(label, item, outlet=label, source=label)
            )
    if not articles:
        raise InputError(f"{name}: no articles")
    return Topic(name, tuple(articles), tuple(Intake(a.source, "read", True, a.id) for a in articles))


def left_out(intake: Iterable[Intake]) -> list[Intake]:
    return [entry for entry in intake if not entry.used and entry.status not in ("ignored", "duplicate")]
