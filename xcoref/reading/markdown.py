"""Markdown, without its markup. Front matter gives the metadata."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.token import Token

from xcoref.reading import fields, limits
from xcoref.reading.markup import html_to_text
from xcoref.reading.records import Draft, in_marks
from xcoref.reading.text import from_paragraphs

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(\w[\w -]*[:=].*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL
)
_ENTRY = re.compile(r"^(\w[\w -]*?) *[:=] *(.+)$", re.MULTILINE)
_EMBEDDED = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]+")  # images, as Google Docs exports them
_QUOTE_TAGS = {"<q>": "“", "</q>": "”"}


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
    paragraphs = list(_paragraphs(parser.parse(text[front.end() if front else 0 :])))
    draft, described = from_paragraphs(paragraphs, record.get("title", "")), fields.to_draft(record)
    draft.outlet, draft.date, draft.group = described.outlet, described.date, described.group
    draft.meta |= described.meta
    return draft


def _paragraphs(blocks: list[Token]) -> Iterator[str]:
    depth, found = 0, []
    for block in blocks:
        depth += block.nesting if block.tag == "blockquote" else 0
        found.append((depth > 0, _words(block).strip()))
    for quoted, run in groupby(found, key=lambda pair: pair[0]):
        texts = [text for _, text in run if text]
        yield from in_marks(texts) if quoted else texts


def _words(block: Token) -> str:
    if block.type == "html_block":
        return html_to_text(block.content)
    if block.type in ("code_block", "fence"):  # in news, an indented paragraph or a pasted text
        return block.content
    return "".join(map(_shown, block.children or ()))


def _shown(token: Token) -> str:
    if token.type == "html_inline":
        return _QUOTE_TAGS.get(token.content.lower(), "")
    if token.type in ("text", "code_inline"):
        return token.content
    return {"softbreak": " ", "hardbreak": "\n"}.get(token.type, "")
