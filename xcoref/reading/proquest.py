"""ProQuest's exports: records of labelled fields, between lines of underscores or in HTML."""

from __future__ import annotations

import re
from typing import Any

from xcoref.core.records.wording import one_line
from xcoref.reading.dates import starts_with_date
from xcoref.reading.markup import paragraphs
from xcoref.reading.records import Draft, Unreadable, join_parts, titled_draft, with_places

_RULE = re.compile(r"^_{40,}[ \t]*$", re.MULTILINE)
_RECORD = re.compile(r"^(?:ProQuest document ID|Publication title|Full text):", re.MULTILINE)
_LABELS = (
    "Abstract|Author|Business indexing term|Classification|Company / organization|Copyright"
    "|Country of publication"
    "|Credit|Database|Dateline|Document type|Document URL|Edition|First page|Full text|Identifier / keyword"
    "|Illustration|ISSN|Issue|Language of publication|Last updated|Links|Location|Pages|People"
    "|Place of publication|ProQuest document ID|Publication date|Publication info|Publication subject"
    "|Publication title|Publication year|Publisher|Section|Source type|Subject|Title|URL|Volume"
)
_KNOWN = re.compile(rf"({_LABELS}):\s*(.*)")
_LABELLED = re.compile(r"[A-Za-z][\w /()-]{1,40}:(\s|$)")
_CREDIT = re.compile(r"(caption|credit|illustration|photo(?:graph)?)(?:\(s\))?:\s*(.*)", re.IGNORECASE)
_META = {
    "Credit": "credit",
    "Author": "byline",
    "Section": "section",
    "Document URL": "url",
    "ProQuest document ID": "proquest id",
}


def read_export(text: str) -> list[Draft]:
    """The articles of an export, or none if ``text`` is not one."""
    if not (_RULE.search(text) or "\nProQuest document ID:" in text):
        return []
    # The blocks without fields are the table of contents and the copyright notice.
    return [_record(block) for block in _RULE.split(text) if _RECORD.search(block)]


def read_page(page: Any) -> list[Draft]:
    """The articles of a page, or none if it is not ProQuest's. Each record lies in a ``div`` of its own."""
    labels = page.xpath("(//strong | //b)[starts-with(normalize-space(), 'ProQuest document ID')]")
    records = [next(label.iterancestors("div"), page) for label in labels]
    if len(set(records)) < len(records):
        raise Unreadable("is a ProQuest export whose records cannot be told apart; export it as text")
    return with_places([_record(join_parts(*paragraphs(record))) for record in records])


def _record(block: str) -> Draft:
    lines = [line.strip() for line in block.strip().split("\n")]
    start = next((i for i, line in enumerate(lines) if line.startswith("Full text:")), len(lines))
    stop = next((i for i in range(start + 1, len(lines)) if _ends_text(lines, i)), len(lines))
    values: dict[str, str] = {}
    for line in lines[:start] + lines[stop:]:
        if found := _KNOWN.match(line):
            values.setdefault(found[1], one_line(found[2]))
    credits = {}
    while stop > start + 1 and ((credit := _CREDIT.fullmatch(lines[stop - 1])) or not lines[stop - 1]):
        stop -= 1
        if credit:
            credits[credit[1].lower()] = one_line(credit[2])
    body = "\n".join(lines[start:stop]).removeprefix("Full text:").strip()
    opening = [line for line in lines[:4] if line and not re.fullmatch(r"Document \d+ of \d+", line)]
    title = values.get("Title") or next((line for line in opening[:1] if not _KNOWN.match(line)), "")
    draft = titled_draft(title, "" if body.lower().rstrip(".") == "not available" else body)
    # The source's name is followed by its place: "The Post (Online); Washington, D.C."
    draft.outlet = values.get("Publication title", "").partition(";")[0].strip()
    draft.date = _date(values.get("Publication date", ""))
    draft.meta = credits | {name: values[label] for label, name in _META.items() if values.get(label)}
    return draft


def _date(written: str) -> str:
    """Exports have stray spaces inside values: "Ju n 5, 2024"."""
    mended = (written[:i] + written[i + 1 :] for i, letter in enumerate(written[:30]) if letter == " ")
    return next(filter(starts_with_date, (written, *mended)), written)


def _ends_text(lines: list[str], i: int) -> bool:
    """A label ends the text only if fields follow, since an article too can have a line "Location: ..."."""
    if not _KNOWN.match(lines[i]):
        return False
    following = [lines[j] for j in range(i + 1, min(i + 12, len(lines))) if lines[j] and not lines[j - 1]]
    return all(_LABELLED.match(line) for line in following[:2])
