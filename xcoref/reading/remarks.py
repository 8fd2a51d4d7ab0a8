"""Signs that an article was read, but perhaps not as its user meant."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from xcoref.core.records.wording import one_line

SEVERAL = "seems to hold several articles"

_MARKUP = re.compile(r"</(?:p|div|span|a)>")
# UTF-8 that was read as Windows-1252, Latin-1 or Mac Roman: "â€™" for an apostrophe, "Ã©" for "é".
_MISDECODED = re.compile("â[€\x80].|‚Ä[ôúùîìò]|Ã[\xa1-\xbf]|Â[\xa0£©®°·»«]|(?<=[a-z])√[©®°≥±º∂§]")
_LINE = r"^[^\S\n]*(?:{})[^\S\n]*$"
_MARKER = re.compile(
    _LINE.format(
        r"End of Document|Ende des Dokuments|Fin du document|Document (?=\w*\d{8})\w{20,30}"
        r"|\d+ of \d+ DOCUMENTS|(?:Document|Article) \d+ of \d+|(?:Length: ?)?\d[\d,]* words"
        r"|(?:Byline|Full text|Load-Date|Publication date|Publication title|Headline) ?:.*"
    ),
    re.MULTILINE | re.IGNORECASE,
)
# One article can repeat one of these, as under its photographs, but hardly two.
_WEAK_MARKER = re.compile(
    _LINE.format(r"(?i:title|source|date|author|published|outlet|url) ?:.{1,200}|By(?: [A-Z][\w.'-]+){2,3}")
    + r"|^(?:Copyright|©) .{1,150}$",
    re.MULTILINE,
)


def remarks(text: str) -> Iterator[str]:
    if repeated := _repeated(_MARKER, text, 1) or _repeated(_WEAK_MARKER, text, 2):
        yield f"{SEVERAL}: {repeated}; give each article a file or a row"
    if len(_MARKUP.findall(text)) >= 5:
        yield "holds HTML tags, which are read as words; strip them, or save it as .html"
    if found := _MISDECODED.search(text):
        yield f"looks wrongly decoded: it has {found[0]!r}; export it again from its source as UTF-8"
    elif (lost := text.count("\ufffd")) >= 3:
        yield f"looks wrongly decoded: {lost} characters were replaced by '\ufffd'; export it again as UTF-8"


def _repeated(pattern: re.Pattern[str], text: str, kinds: int) -> str | None:
    lines = [one_line(line) for line in pattern.findall(text)]
    names = [re.sub(r"[\d,]+", "0", re.split("[ :]", line.lower())[0]) for line in lines]
    counts = Counter(names).most_common(kinds)
    if len(counts) < kinds or counts[-1][1] < 2:
        return None
    return f"it has {counts[0][1]} lines like {lines[names.index(counts[0][0])][:40]!r}"
