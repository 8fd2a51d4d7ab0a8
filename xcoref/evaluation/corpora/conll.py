"""CoNLL-2012 files, such as LitBank's and OntoNotes': a token a line, brackets in the last column."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from xcoref.core.errors import InputError
from xcoref.core.records.document import Article, Span
from xcoref.evaluation.corpora.brackets import Brackets
from xcoref.evaluation.corpora.detokenize import detokenize
from xcoref.evaluation.corpora.files import CorpusFile, find_files, in_split
from xcoref.evaluation.corpora.records import Corpus, GoldDocument, GoldMention, Notes, checked_corpus

_BEGIN = re.compile(r"#\s*begin document\s*(?:\((.*)\)|([^;]*))\s*;?\s*(?:part\s*(\d+))?", re.IGNORECASE)
_END = re.compile(r"#\s*end document", re.IGNORECASE)
_BRACKET = re.compile(r"(\()?([^()|]+)(\))?\|?")


@dataclass
class Block:
    """The lines from ``#begin document`` to ``#end document``."""

    name: str
    brackets: Brackets
    sentences: list[list[str]] = field(default_factory=lambda: [[]])
    sources: list[str] = field(default_factory=list)  # each token's first column: its article


def read_conll(path: str | os.PathLike[str], split: str | None = None) -> Corpus:
    """Each ``#begin document`` block is a document, and chain numbers hold within it."""
    files = find_files(path, "conll")
    if not files:
        raise InputError(f"{path}: no CoNLL files (*.conll, *_conll) here")
    # OntoNotes has each document twice, with gold and with automatic syntax.
    files = [file for file in files if not file.path.name.endswith("auto_conll")] or files
    documents, notes = [], Notes()
    for file in in_split(files, split, path):
        for block in read_blocks(file):
            text, tokens, sentences = detokenize(block.sentences, split_words="_conll" in file.path.name)
            article = Article(block.name, text, source=file.source)
            labels = (
                GoldMention(Span(block.name, tokens[first][0], tokens[last][1]), f"{block.name}/{chain}")
                for first, last, chain, _ in block.brackets.finish()
            )
            documents.append(GoldDocument(article, notes.distinct(article, labels), tokens, sentences))
    return checked_corpus("conll", path, documents, notes)


def read_blocks(file: CorpusFile) -> Iterator[Block]:
    block = None
    for number, line in enumerate(file.lines(), 1):
        if begin := _BEGIN.match(line):
            if block:
                raise InputError(f"{file.source}, line {number}: {block.name} has no '#end document' line")
            name, part = (begin[1] or begin[2] or file.path.stem).strip(), int(begin[3] or 0)
            block = Block(f"{name}#{part}" if part else name, Brackets(file.source))
        elif block is None:
            if line.strip() and not line.startswith("#"):
                raise InputError(f"{file.source}, line {number}: not CoNLL: expected '#begin document'")
        elif _END.match(line):
            yield block
            block = None
        elif not line.strip():
            block.sentences.append([])
        elif not line.startswith("# "):
            _add_token(block, line, number)
    if block:
        raise InputError(f"{file.source}: {block.name} has no '#end document' line; is the file cut off?")


def _add_token(block: Block, line: str, number: int) -> None:
    columns = line.rstrip(" ").split("\t") if "\t" in line else line.split()
    if not columns[-1] and len(columns) > 5 and re.search(r"\(\d|\d\)", columns[-2]):
        columns.pop()  # a stray tab; LitBank's last column is empty where it has no bracket
    word = columns[3] if len(columns) > 4 else columns[-2] if len(columns) > 1 else ""
    block.sentences[-1].append(word.strip() or "_")
    cell = columns[-1].strip()
    if cell not in ("", "-", "_", "*"):
        found = list(_BRACKET.finditer(cell))
        if "".join(m[0] for m in found) != cell or not all(m[1] or m[3] for m in found):
            raise InputError(f"{block.brackets.source}, line {number}: {cell!r} is not a coreference bracket")
        # As the reference scorer does, number the chains of one-word mentions first.
        block.brackets.rank(m[2] for m in found if m[1] and m[3])
        for match in found:
            if match[1]:
                block.brackets.open(match[2], len(block.sources), number)
            if match[3]:
                block.brackets.close(match[2], len(block.sources), number)
    block.sources.append(columns[0])
