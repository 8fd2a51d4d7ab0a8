"""What every reader is handed, and what it hands back."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from xcoref.core.records.wording import one_line

OnTable = Callable[[Sequence[str], Mapping[str, str]], None]  # told a table's header, and each field's column


@dataclass(frozen=True)
class Options:
    """The user's answers to what a file cannot say for itself."""

    columns: Mapping[str, str] = field(default_factory=dict)  # a field, such as "text", to its column
    date_order: str | None = None
    encoding: str | None = None
    on_table: OnTable | None = None


@dataclass
class Draft:
    """An article before it has its final id, outlet and date, and before it is screened."""

    text: str = ""
    title: str = ""
    outlet: str = ""
    date: str = ""  # as written
    group: str = ""
    meta: dict[str, str] = field(default_factory=dict)
    id: str = ""
    file: str = ""  # its path inside the topic, with forward slashes
    place: str = ""  # where it stands in a file of many, such as "row 7"
    status: str = "read"
    notes: list[str] = field(default_factory=list)  # the reason for the status, then what else to know

    @property
    def source(self) -> str:
        return ", ".join(filter(None, (self.file, self.place)))

    @property
    def stem(self) -> str:
        return PurePosixPath(self.file).stem

    def mark(self, status: str, reason: str) -> Draft:
        self.status = status
        self.notes.insert(0, reason)
        return self


class Unreadable(Exception):
    """A file may hold articles, but they cannot be read. The message gives the cause and the remedy."""


class NotArticles(Unreadable):
    """A file plainly holds something else, so that nothing is lost by passing over it."""


def join_parts(*parts: str) -> str:
    """A document's text: the non-empty parts, stripped and joined by a blank line."""
    return "\n\n".join(filter(None, (part.strip() for part in parts)))


def titled_draft(title: str, body: str, lead: str = "") -> Draft:
    """An article whose text is its headline, lead and body. A body that opens with either gives it once."""
    title, lead, body = (composed(part).strip() for part in (one_line(title), lead, body))
    first, _, rest = body.partition("\n")
    if title and one_line(first).casefold() == title.casefold():
        body = rest.strip()
    draft = Draft(join_parts(title, "" if body.startswith(lead) else lead, body), title)
    return draft.mark("empty", HEADLINE_ONLY) if draft.text and not body else draft


def in_marks(block: list[str]) -> list[str]:
    """The paragraphs of a block quotation, each in quotation marks, since plain text shows no indent.

    A block that opens with a mark has its own. A last line such as "— Ana Ortiz" names the speaker.
    """
    if not block or block[0].startswith(('"', "“", "‘", "'")):
        return block
    said = len(block) - (len(block) > 1 and block[-1].startswith(("—", "–", "―", "-")))
    return [f"“{paragraph}”" for paragraph in block[:said]] + block[said:]


def with_places(drafts: list[Draft]) -> list[Draft]:
    """The articles of an export, each with its place in it."""
    for n, draft in enumerate(drafts, 1):
        draft.place = f"article {n}"
    return drafts


def is_name(line: str) -> bool:
    """A short line of capitalised words, as a writer or a distributor has, unlike most headlines."""
    words = [word for word in line.replace(",", " ").split() if word not in _IN_NAMES]
    return 0 < len(words) <= 6 and not any(word[0].islower() for word in words)


def composed(text: str) -> str:
    """Letters and their accents as one character, which text from a Mac or a PDF may keep apart."""
    return unicodedata.normalize("NFC", text)


_IN_NAMES = frozenset({"and", "of", "the", "in", "for", "de", "van", "von"})
HEADLINE_ONLY = "has a headline or summary, but no body"
URLS_ONLY = "lists URLs without the articles' text; fetch the pages first, with trafilatura or news-please"
