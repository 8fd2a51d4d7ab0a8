"""Factiva's export as RTF, DOCX, PDF or text, with or without the field codes of its indexing view."""

from __future__ import annotations

import re

from xcoref.core.records.wording import one_line
from xcoref.reading.dates import starts_with_date
from xcoref.reading.records import Draft, is_name, join_parts, titled_draft

_END = re.compile(r"^[^\S\n]*(?:AN\s+)?Do[ck]umento? ((?=\w*\d{8})\w{20,30})[^\S\n]*$", re.MULTILINE)
_WORDS = re.compile(r"(?:WC )?\d[\d,. ]* (?:words|Wörter|mots|palabras|parole|palavras)")
_TIME = re.compile(r"\d\d?:\d\d")
_COPYRIGHT = re.compile(r"copyright\b|©|\(c\)|all rights reserved", re.IGNORECASE)
_LANGUAGES = frozenset({"English", "Englisch", "Anglais", "Inglés", "Inglese", "Inglês"})
_HEAD_CODE = re.compile(r"(SE|HD|BY|CR|WC|PD|ET|SN|SC|ED|PG|VOL|LA|CY|CLM|NGC|GC|LP|TD)(?: (.*))?")
# In the body a line can start with "IN" or "CO", so there a code stands alone or before an index term.
_BODY_CODE = re.compile(r"(TD|PUB)(?: (.*))?|(CT|RF|ART|CO|IN|NS|RE|IPC|IPD|AN)(?: (\w+ ?: .*))?")
_HEAD_LINES = 10  # after the date, at most


def read_export(text: str) -> list[Draft]:
    """The articles of an export, or none if ``text`` is not one. Each ends with "Document" and its id."""
    *parts, rest = _END.split(text)
    blocks = [_lines(block) for block in parts[::2]]
    if not any(_count_line(lines) is not None or _is_coded(lines) for lines in blocks):
        return []
    drafts = [_article(lines) for lines in blocks]
    for draft, number in zip(drafts, parts[1::2], strict=True):
        draft.meta["accession number"] = number
    if _count_line(lines := _lines(rest)) is not None:  # else it is the search summary
        drafts.append(_article(lines))
        drafts[-1].notes.append("has no closing 'Document' line: the export may be cut off")
    return drafts


def _lines(block: str) -> list[str]:
    """The paragraphs: lines, unless blank lines part the text and its lines are wrapped."""
    return [one_line(line) for line in re.split(r"\n(?![^\S\n]*[a-z]+ [a-z])", block) if line.strip()]


def _count_line(lines: list[str]) -> int | None:
    return next((i for i, line in enumerate(lines) if _WORDS.fullmatch(line)), None)


def _is_coded(lines: list[str]) -> bool:
    return {"HD", "PD", "SN"} <= {found[1] for line in lines if (found := _HEAD_CODE.fullmatch(line))}


def _article(lines: list[str]) -> Draft:
    return _coded(lines) if _is_coded(lines) else _plain(lines)


def _plain(lines: list[str]) -> Draft:
    """Section, headline, byline, words, date, time, source, code, edition, page, language, copyright."""
    at = _count_line(lines)
    if at is None:
        draft = titled_draft("".join(lines[:1]), join_parts(*lines[1:]))
        draft.notes.append("has no word count, so its heading could not be told from its text")
        return draft
    above, meta = lines[max(at - 3, 0) : at], {}
    # Of two lines, a name after a shorter line is a headline after its section.
    if len(above) > 1 and (
        above[-1].startswith(("By ", "BY "))
        or (is_name(above[-1]) and (len(above) > 2 or len(above[-1]) < len(above[0])))
    ):
        meta["byline"] = re.sub("^(?i:by) ", "", above.pop())
    title = max(above[-2:], key=len, default="")
    if len(above) > 1 and title == above[-1]:
        meta["section"] = above[-2]
    head = lines[at + 1 : at + 2 + _HEAD_LINES]
    stop = next((i for i, line in enumerate(head) if line in _LANGUAGES), None)
    if stop is None:
        stop = next((i for i, line in enumerate(head) if _COPYRIGHT.search(line)), 1)
    elif _COPYRIGHT.search("".join(head[stop + 1 : stop + 2])):
        stop += 1
    draft = titled_draft(title, join_parts(*lines[at + 2 + stop :]))
    draft.date, draft.meta = "".join(head[:1]), meta
    draft.outlet = next((s for s in head[1:] if not (_TIME.match(s) or starts_with_date(s))), "")
    return draft


def _coded(lines: list[str]) -> Draft:
    values: dict[str, list[str]] = {}
    code = ""
    for line in lines:
        found = (_BODY_CODE if "LP" in values or "TD" in values else _HEAD_CODE).fullmatch(line)
        if found:
            code, line = (*filter(None, found.groups()), "")[:2]
        values.setdefault(code, []).append(line)
    one = {code: one_line(" ".join(parts)) for code, parts in values.items()}
    draft = titled_draft(one.get("HD", ""), join_parts(*values.get("LP", ()), *values.get("TD", ())))
    draft.outlet, draft.date = one.get("SN", ""), one.get("PD", "")
    named = {"byline": one.get("BY", "").removeprefix("By "), "section": one.get("SE", "")}
    draft.meta = {name: value for name, value in named.items() if value}
    return draft
