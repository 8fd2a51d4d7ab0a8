"""The names of exports, and names that every system accepts for a file or a folder."""

from __future__ import annotations

import os
import re

# Each export's default name in the result's export/ folder, and what it holds.
EXPORTS = {
    "labels": ("labels.csv", "each concept's labels by any keys, as counts, shares and rates"),
    "contrasts": ("contrasts.csv", "the labels that set groups apart, with a test over articles"),
    "tone": ("tone.csv", "each concept's blame, praise and portrayal by any keys"),
    "speakers": ("speakers.csv", "who is quoted or reported, by any keys"),
    "wordings": ("wordings.csv", "each chain's wordings by outlet, as counts and rates"),
    "csv": ("mentions.csv", "one row a mention"),
    "chains": ("chains.csv", "one row a chain"),
    "referents": ("referents.csv", "one row a referent"),
    "articles": ("articles.csv", "one row an article"),
    "xlsx": ("tables.xlsx", "an Excel workbook of all these tables"),
    "qdpx": ("project.qdpx", "REFI-QDA, for MAXQDA, NVivo and ATLAS.ti"),
    "brat": ("brat", "a folder of .txt and .ann files"),
    "conll": ("chains.conll", "CoNLL-2012"),
    "conllu": ("chains.conllu", "CorefUD"),
    "methods": ("methods.txt", "a paragraph on the run, for a paper"),
    "study": ("study.html", "the study report of a single story; a corpus has its index.html"),
    "html": ("report.html", "the report"),
    "json": ("chains.json", "the whole result"),
    "judge-prompts": ("judge-prompts", "a folder of prompts for a chat model; see run --judge-replies"),
}
_DEVICE = re.compile(r"(?i)^(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³])(?= *(?:\.|$))")
_MOST_BYTES = 200  # leaves room for a suffix within the usual 255


def readable_name(name: str) -> str:
    """A file's name as text, even if its bytes are not UTF-8."""
    return os.fsencode(name).decode("utf-8", "replace")


def safe_name(name: str) -> str:
    """Windows takes "con" and "con.txt" for a device, so they become "con-story" and "con-story.txt"."""
    encoded = re.sub(r"[\x00-\x1f\\]", "-", name).encode("utf-8", "replace")
    name = encoded[:_MOST_BYTES].decode(errors="ignore")
    return _DEVICE.sub(r"\1-story", name.rstrip(". ")) or "story"
