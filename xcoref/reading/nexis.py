"""Exports of Nexis Uni and of the older LexisNexis, with an English, German, French or Dutch interface."""

from __future__ import annotations

import re

from xcoref.core.records.wording import one_line
from xcoref.reading.dates import starts_with_date
from xcoref.reading.records import Draft, is_name, join_parts, titled_draft

_SPACE = r"[^\S\n]*"


def _line(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"^{_SPACE}(?:{pattern}){_SPACE}$", re.MULTILINE)


_END = _line("End of Document|Ende des Dokuments|Fin du document|Einde van document")
_BODY = _line("Body|Text|Texte|Corps")
_TRAILER = _line(
    r"Classification|Klassifizierung|Classificatie|Graphic|Grafik|Graphique"
    r"|(?:Load-Date|Date de chargement):.*"
)
# Labels that the database puts between the parts of an article.
_PART_LABEL = _line(r"ABSTRACT|FULL TEXT|Correction|(?i:correction-date)\s?:.*")
_APPENDED = r"(?:Correction|Clarification|Editors?['’]?s? Note)s? Appended"
_SOURCE_NOTE = re.compile(rf"\(.*\)|{_APPENDED}", re.IGNORECASE)  # such as a column's name, under the source
_FIELD = re.compile(r"([^\W\d][\w -]{1,20}?)\s?:\s*(.*)")
_LENGTH = _line(r"(?i:length|länge|longueur|lengte)\s?:\s*[\d,.]+\s+\w+")
_META = {"byline": "byline", "autor": "byline", "auteur": "byline", "section": "section", "rubrik": "section"}
_META |= {"rubrique": "section", "dateline": "dateline", "highlight": "highlight", "url": "url"}

_START = _line(
    r"\d+ of \d+ DOCUMENTS?|Dokument \d+ von \d+|Document \d+ (?:de|van) \d+"
    r"|\d+ (?:von|de) \d+ DO[CK]UMENT[ES]"
)
_OLD_HEAD = re.compile(
    r"(BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|HEADLINE|SOURCE|AUTOR|RUBRIK|LÄNGE|AUTEUR|RUBRIQUE|LONGUEUR"
    r"|ORIGINE-DEPECHE)\s?:\s*(.*)"
)
_OLD_TRAILER = re.compile(
    r"^(?:LOAD-DATE|LANGUAGE|PUBLICATION-TYPE|DOCUMENT-TYPE|JOURNAL-CODE|GRAPHIC|URL|SUBJECT|UPDATE|SPRACHE"
    r"|PUBLICATION-TYP|GRAFIK|DATE-CHARGEMENT|LANGUE|TYPE-PUBLICATION|GRAPHIQUE)\s?:",
    re.MULTILINE,
)


def read_export(text: str) -> list[Draft]:
    """The articles of an export, or none if ``text`` is not one."""
    if _END.search(text) and (_BODY.search(text) or _LENGTH.search(text)):
        *blocks, rest = _END.split(text)
        drafts = [_nexis_uni(block, first=i == 0) for i, block in enumerate(blocks) if block.strip()]
        if _BODY.search(rest) or _LENGTH.search(rest):
            drafts.append(_nexis_uni(rest, first=False))
            drafts[-1].notes.append("has no 'End of Document' line: the export may be cut off")
    elif _START.search(text) and (_LENGTH.search(text) or _OLD_TRAILER.search(text)):
        drafts = [_lexisnexis(block) for block in _START.split(text)[1:]]
    elif (length := _LENGTH.search(text)) and length[0].strip()[:5].isupper() and _OLD_TRAILER.search(text):
        drafts = [_lexisnexis(text)]  # an export of one article has no numbered line
    else:
        return []
    for draft in drafts:
        if not draft.date:
            draft.notes.append("has no date in its heading, and is left undated")
    return drafts


def _nexis_uni(block: str, first: bool) -> Draft:
    """Headline, source, date, fields, "Body", the text, and a trailer. A cover page precedes the first."""
    length = _LENGTH.search(block)
    marker = _BODY.search(block, length.end() if length else 0) or _BODY.search(block)
    head, body = (block[: marker.start()], block[marker.end() :]) if marker else (block, "")
    lines = [one_line(line) for line in head.split("\n") if line.strip()]
    lines[1:] = [line for line in lines[1:] if not _SOURCE_NOTE.fullmatch(line)]
    stop = lines.index(one_line(length[0])) if length and one_line(length[0]) in lines else len(lines)
    at = max((i for i in range(stop) if starts_with_date(lines[i])), default=None)
    if at is None:  # no date: the copyright line or the first field follows the source
        at = next((i for i in range(2, stop) if lines[i].startswith("Copyright")), min(2, stop))
    title, distributor = _heading(head, lines[: at - (at > 1)], first)
    body = _PART_LABEL.sub("", _TRAILER.split(body, maxsplit=1)[0])
    draft = titled_draft(re.sub(rf"\W+{_APPENDED}$", "", title), re.sub(r"\n\s*\n", "\n\n", body))
    draft.outlet = lines[at - 1] if at > 1 else ""  # one line alone is the headline
    draft.date = lines[at] if at < len(lines) and starts_with_date(lines[at]) else ""
    draft.meta = _meta([found for line in lines[at:] if (found := _FIELD.fullmatch(line))])
    if distributor:
        draft.meta["distributor"] = distributor
    if not marker and len(" ".join(lines[stop:]).split()) > 100:
        draft.mark("failed", "has no 'Body' line before its text; export it with the English interface")
    return draft


def _heading(head: str, lines: list[str], first: bool) -> tuple[str, str]:
    """The headline and the distributor, such as a feed of blogs, among the lines above the source."""
    if first and len(lines) > 2:  # the cover page lists the headline as "1. ...", and ends in its fields
        listed = next((line[2:].strip() for line in lines if line.startswith("1.")), "")
        starts = [i for i, line in enumerate(lines) if listed and line[:30] == listed[:30]]
        lines = lines[starts[-1] if starts else -1 :]
    if len(lines) < 2 or not is_name(lines[-1]) or lines[-2].endswith((";", ":", ",")):
        return " ".join(lines), ""
    # Where blank lines part the paragraphs, a line without one above it continues a wrapped headline.
    paragraphs = [one_line(part) for part in re.split(r"\n\s*\n", head)]
    if any(part.endswith(f"{lines[-2]} {lines[-1]}") for part in paragraphs):
        return " ".join(lines), ""
    return " ".join(lines[:-1]), lines[-1]


def _lexisnexis(block: str) -> Draft:
    """Source, date, headline, fields in capitals, the hard-wrapped text, and more fields."""
    parts = [part for part in re.split(r"\n\s*\n", _OLD_TRAILER.split(block, maxsplit=1)[0]) if part.strip()]
    if parts and re.match(r"\s{2,}Copyright \d{4}", parts[-1]):
        parts.pop()
    # A part's lines can be several fields, or one that is wrapped.
    paragraphs = [
        one_line(p) for part in parts for p in re.split(rf"\n(?={_OLD_HEAD.pattern[:-4]})", part)[::2]
    ]
    at = next((i for i, paragraph in enumerate(paragraphs[:5]) if starts_with_date(paragraph)), None)
    start = 0 if at is None else at + 1
    above = [p for p in paragraphs[: at or 0] if not _is_notice(p)] or paragraphs[: at or 0]
    closing = _closing_fields(paragraphs, start)
    labelled = [i for i in range(start, min(start + 10, closing)) if _OLD_HEAD.match(paragraphs[i])]
    found = [
        m for i in (*labelled, *range(closing, len(paragraphs))) if (m := _OLD_HEAD.match(paragraphs[i]))
    ]
    titles = [match[2] for match in found if match[1] == "HEADLINE"]
    opening = labelled[0] if labelled else start + 1
    if len(above) > 1 and not labelled and _is_sentence("".join(paragraphs[start:opening])):
        titles.append(above.pop())  # some sources put the headline above the date
        opening = start
    titles += paragraphs[start:opening][-1:]
    body = [paragraphs[i] for i in range(opening, closing) if i not in labelled]
    body = [paragraph for paragraph in body if not _PART_LABEL.fullmatch(paragraph)]
    draft = titled_draft(titles[0] if titles else "", join_parts(*body).removeprefix("BODY:"))
    if at is not None:
        draft.outlet, draft.date = "".join(above[-1:]), paragraphs[at]
    draft.meta = _meta(found)
    return draft


def _closing_fields(paragraphs: list[str], start: int) -> int:
    """Where the fields begin that some sources put after the text, not before it."""
    stop = len(paragraphs)
    while stop > start and _OLD_HEAD.match(paragraphs[stop - 1]):
        stop -= 1
    return stop if any(map(_is_sentence, paragraphs[start:stop])) else len(paragraphs)


def _is_sentence(paragraph: str) -> bool:
    return paragraph.rstrip("\"'”’)").endswith((".", "!", "?")) and len(paragraph.split()) > 6


def _is_notice(paragraph: str) -> bool:
    if _SOURCE_NOTE.fullmatch(paragraph) or re.match(r"(?i)copyright\b|©|all rights", paragraph):
        return True
    return paragraph.endswith(".") and _is_sentence(paragraph)


def _meta(found: list[re.Match[str]]) -> dict[str, str]:
    return {
        _META[m[1].lower()]: re.sub("^(?i:by) ", "", m[2]) for m in found if m[1].lower() in _META and m[2]
    }
