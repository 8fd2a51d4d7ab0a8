"""Markdown, without its markup. Front matter gives the metadata."""

from __future__ import annotations

import html
import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from xcoref.reading import fields, limits
from xcoref.reading.records import Draft
from xcoref.reading.text import from_paragraphs

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(\w[\w -]*[:=].*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL
)
_ENTRY = re.compile(r"^(\w[\w -]*?) *[:=] *(.+)$", re.MULTILINE)
_EMBEDDED = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]+")  # images, as Google Docs exports them
_TAG = re.compile(r"<!--.*?-->|<(script|style)\b.*?</\1>|<[^<>]*>", re.DOTALL | re.IGNORECASE)


def read_markdown(text: str) -> Draft:
    text = _EMBEDDED.sub("", text)
    limits.check_markup(len(text))
    front = _FRONT_MATTER.match(text)
    entries = _ENTRY.findall(front[2]) if front else []
    record = {
        field: fields.as_text(entries[found[0]][1].strip().strip("\"'"))
        for field in fields.NAMES
        if field not in ("id", "text", "lead")
        and (found := fields.candidates([e[0] for e in entries], field, {}))
    }
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    paragraphs = [_words(token) for token in parser.parse(text[front.end() if front else 0 :])]
    draft, described = from_paragraphs(paragraphs, record.get("title", "")), fields.to_draft(record)
    draft.outlet, draft.date, draft.group = described.outlet, described.date, described.group
    draft.meta |= described.meta
    return draft


def _words(block: Token) -> str:
    if block.type == "html_block":
        return " ".join(html.unescape(_TAG.sub(" ", block.content)).split())
    if block.type in ("code_block", "fence"):  # in news, an indented paragraph or a pasted text
        return block.content
    breaks = {"softbreak": " ", "hardbreak": "\n"}
    return "".join(
        token.content if token.type in ("text", "code_inline") else breaks.get(token.type, "")
        for token in block.children or ()
    )
