"""brat's standoff format: a .txt and an .ann file for each article."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count

from xcoref.core.records.chains import Chain, ChainType, Mention
from xcoref.core.records.result import Result
from xcoref.core.records.wording import one_line
from xcoref.writing.tokens import details, mentions_by_article

_LINE = re.compile(r"[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")  # names that Windows reserves
_FLAGS = ("applied", "quoted", "scare_quoted", "reported")
_CONFIGURATION = "\n".join(
    [
        "[entities]",
        *ChainType,
        "[relations]",
        "Coreference\tArg1:<ENTITY>, Arg2:<ENTITY>, <REL-TYPE>:symmetric-transitive",
        "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>",
        "[events]",
        "[attributes]",
        *(f"{flag}\tArg:<ENTITY>" for flag in _FLAGS),
        "",
    ]
)


def brat(result: Result) -> dict[str, bytes]:
    """The files of a brat collection, by name."""
    files = {"annotation.conf": _CONFIGURATION}
    taken: set[str] = set()
    for article, mentions in mentions_by_article(result):
        stem = base = re.sub(r"[^\w.-]", "_", article.id).lstrip(".")[:60]
        copies = 1
        while not stem or stem.casefold() in taken or _DEVICE.match(stem):
            copies += 1
            stem = f"{copies}_{base}"
        taken.add(stem.casefold())
        files[f"{stem}.txt"] = article.text
        files[f"{stem}.ann"] = "".join(line + "\n" for line in _annotations(article.text, mentions))
    return {name: text.encode("utf-8", "replace") for name, text in files.items()}


def _annotations(text: str, mentions: list[tuple[Mention, Chain]]) -> Iterator[str]:
    members: dict[str, list[str]] = {}
    attributes = count(1)
    for n, (mention, chain) in enumerate(mentions, 1):
        parts = list(_LINE.finditer(text, mention.start, mention.end))  # a brat span cannot hold a line end
        offsets = ";".join(f"{part.start()} {part.end()}" for part in parts)
        yield f"T{n}\t{chain.type} {offsets}\t{' '.join(part[0] for part in parts)}"
        known = details(mention)
        note = "".join(f"; {name}: {value}" for name, value in known.items() if name not in _FLAGS)
        yield f"#{n}\tAnnotatorNotes T{n}\t{chain.id} {one_line(chain.name)}{note}"
        yield from (f"A{next(attributes)}\t{flag} T{n}" for flag in _FLAGS if flag in known)
        members.setdefault(chain.id, []).append(f"T{n}")
    yield from (f"*\tCoreference {' '.join(ids)}" for ids in members.values() if len(ids) > 1)
