"""The names under which tables and JSON keep an article's parts, and a record of them as a draft."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from xcoref.core.records.wording import one_line
from xcoref.reading.records import Draft, titled_draft

# For each field, the better names come first. They are compared as ``plain_name`` spells them.
_NAMES = {
    "text": "text maintext fulltext articletext bodytext body articlebody content articlecontent storytext "
    "plaintext rawtext newstext texts article story volltext texte texto tekst testo inhalt "
    "contentoriginal originalcontent textoriginal originaltext",
    "title": "title headline articletitle webtitle heading hd titel titre titulo titolo überschrift",
    "lead": "description subtitle subheadline standfirst lead",
    "outlet": "outlet newsoutlet mediaoutlet outletname publication publicationtitle publicationname "
    "newspaper sourcename medianame sourcedomain sourcehostname sitename source newssource publisher "
    "medium media paper site website domain hostname quelle zeitung",
    "date": "date datepublish datepublished publishdate publisheddate publicationdate pubdate published "
    "publishedat publishedon webpublicationdate datetime timestamp seendate datum fecha dato",
    "group": "group outletgroup leaning politicalleaning lean biastext biaslabel bias slant orientation "
    "ideology politicalorientation",
    "id": "id docid doc documentid articleid textid storyid filename file",
    "byline": "byline author authors",
    "url": "url link articleurl weburl documenturl",
    "section": "section sectionname",
}
NAMES = {field: tuple(names.split()) for field, names in _NAMES.items()}
_URL = re.compile(r"(?:https?://|www\.)\S+", re.IGNORECASE)
_MISSING = frozenset({"", "None", "null", "NULL", "NA", "N/A", "#N/A", "nan", "NaN", "NaT", "<NA>"})
_PROSE_WORDS = 25
# Where APIs and MongoDB keep the value of an object that stands for one.
_VALUE_KEYS = ("name", "rendered", "main", "$date", "$numberLong", "$oid")
_LONGEST_EXTRA = 1000  # characters; a longer value is another copy of the article, not a variable
_SPACED_MARK, _JOINED_MARK = re.compile(r"\w [.,](?:\s|$)"), re.compile(r"\w[.,](?:\s|$)")


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """A column's name without letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def candidates(names: Sequence[str], field: str, columns: Mapping[str, str]) -> list[int]:
    """The positions in ``names`` that may hold ``field``, best first. The user's choice rules out others."""
    plain = [plain_name(name) for name in names]
    if field in columns:
        exact = [i for i, name in enumerate(names) if name.strip() == columns[field].strip()]
        return exact or [i for i, name in enumerate(plain) if name and name == plain_name(columns[field])]
    taken = {plain_name(column) for column in columns.values()}
    wanted = [name for name in NAMES[field] if name in plain and name not in taken]
    return [i for name in wanted for i, other in enumerate(plain) if other == name]


def as_text(value: Any) -> str:
    """A cell or JSON value as text. The ways in which R, pandas and crawlers write "missing" are empty."""
    if isinstance(value, list | tuple):
        return "\n\n".join(filter(None, map(as_text, value)))
    if isinstance(value, Mapping):
        return as_text(next((value[key] for key in _VALUE_KEYS if value.get(key)), None))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = value.decode("utf-8", "replace") if isinstance(value, bytes) else str(value)
    return "" if text.strip() in _MISSING else text


def to_draft(record: Mapping[str, str]) -> Draft:
    """``record`` maps fields to values. Only the title, the lead and the text become the article's text."""
    draft = titled_draft(record.get("title", ""), record.get("text", ""), record.get("lead", ""))
    draft.id, draft.outlet, draft.date, draft.group = (
        one_line(record.get(field, "")) for field in ("id", "outlet", "date", "group")
    )
    meta = {
        field: one_line(record.get(field, "").replace("\n\n", ", ")) for field in ("byline", "url", "section")
    }
    if is_url(draft.outlet):
        meta["url"], draft.outlet = meta["url"] or draft.outlet, host(draft.outlet)
    draft.meta = {field: value for field, value in meta.items() if value}
    return draft


def add_extras(draft: Draft, others: Iterable[tuple[str, str]]) -> None:
    """Keep the user's other columns as metadata, under their own names: ``country`` stays ``country``."""
    for name, value in others:
        name = one_line(name)
        if name and 0 < len(value.strip()) <= _LONGEST_EXTRA and plain_name(name) != "localpath":
            draft.meta.setdefault(name, one_line(value.replace("\n\n", ", ")))


def is_tokenised(text: str) -> bool:
    """Whether a program has put spaces before the punctuation: "It wo n't open , she said ."."""
    return len(_SPACED_MARK.findall(text, 0, 5000)) > len(_JOINED_MARK.findall(text, 0, 5000))


def is_url(text: str) -> bool:
    return bool(_URL.fullmatch(text.strip()))


def is_page_url(text: str) -> bool:
    """The address of one page, as against that of a site."""
    return is_url(text) and bool(re.search(r"[^/:]/[^/\s]", text))


def host(url: str) -> str:
    """``https://www.example.com/a`` to ``example.com``."""
    match = re.match(r"(?:https?://)?(?:www\.)?([^/:?#\s]*)", url.strip().lower())
    return match[1] if match else ""


def is_prose(text: str) -> bool:
    """Long enough that it might be an article."""
    return len(text.split(maxsplit=_PROSE_WORDS)) > _PROSE_WORDS


def are_mentions(names: Iterable[str]) -> bool:
    """Lists of mentions have a ``text`` too, but it is no article."""
    plain = set(map(plain_name, names))
    return {"doc", "start", "end"} <= plain or "mentionid" in plain


def listed(names: Iterable[str], most: int = 12) -> str:
    shown = [repr(one_line(name)[:30]) for name in names if name.strip()]
    return ", ".join(shown[:most]) + (", ..." if len(shown) > most else "")
