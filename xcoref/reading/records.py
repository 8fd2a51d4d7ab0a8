"""What every reader is handed, and what it hands back."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath


@dataclass(frozen=True)
class Options:
    """The user's answers to what a file cannot say for itself."""

    columns: Mapping[str, str] = field(default_factory=dict)  # a field, such as "text", to its column
    date_order: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class File:
    """A file on disk or in a zip. ``name`` is its path inside the topic, with forward slashes."""

    name: str
    data: bytes

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


@dataclass
class Draft:
    """An article before it has its final id and outlet, and before it is screened."""

    text: str
    title: str = ""
    outlet: str = ""
    date: str = ""
    group: str = ""
    meta: dict[str, str] = field(default_factory=dict)
    id: str = ""  # the id that the file gives it, if any
    file: str = ""
    place: str = ""  # where it stands in a file of many, such as "row 7"
    number: int = 0  # its position among the articles of such a file, from 1
    failure: str = ""  # why it could not be read
    headline_only: bool = False  # its record has a title but no body
    note: str = ""  # what the user should know about how it was read

    @property
    def source(self) -> str:
        return ", ".join(filter(None, (self.file, self.place)))


class Unreadable(Exception):
    """A file may hold articles, but they cannot be read. The message gives the cause and the remedy."""


class NotArticles(Unreadable):
    """A file plainly holds something else, so that nothing is lost by passing over it."""


def join_parts(*parts: str) -> str:
    """A document's text: the non-empty parts, stripped and joined by a blank line."""
    return "\n\n".join(filter(None, (part.strip() for part in parts)))
