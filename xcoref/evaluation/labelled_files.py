"""A key or a response in any format that ``xcoref score`` reads."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from xcoref.core.errors import InputError
from xcoref.evaluation.corpora import Corpus, GoldDocument, read_ecb, read_newswcl50, read_stories
from xcoref.evaluation.corpora.conll import Block, read_blocks
from xcoref.evaluation.corpora.conllu import conllu_corpus
from xcoref.evaluation.corpora.files import CorpusFile, find_files
from xcoref.evaluation.items import Item
from xcoref.writing import load, open_stories
from xcoref.writing.folder import EARLIER
from xcoref.writing.tables import csv_reader, unguarded

_COLUMNS = ("doc", "start", "end", "chain")


class RepeatedNameError(InputError):
    """Two documents share a name, so they can be told apart only by their topics."""


@dataclass
class Side:
    """Mentions by character offset. A chain is named ``scope/id``: ids hold within their scope."""

    source: str
    by_topic: bool = False  # documents are named topic/id
    mentions: list[Item] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)  # empty if the format lists only mentions
    tokens: dict[str, Sequence[tuple[int, int]]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    gold: dict[str, GoldDocument] = field(default_factory=dict)  # if this is a labelled corpus

    @property
    def documents(self) -> list[str]:
        return list(self.texts or dict.fromkeys(m.doc for m in self.mentions))

    def name(self, topic: str, doc: str) -> str:
        return f"{topic}/{doc}" if self.by_topic and topic else doc

    def add_document(self, name: str, text: str, tokens: Sequence[tuple[int, int]] | None = None) -> None:
        if name in self.texts:
            raise RepeatedNameError(f"{self.source}: two documents are named {name}")
        self.texts[name] = text
        if tokens is not None:
            self.tokens[name] = tokens

    def add_mention(self, doc: str, start: int, end: int, chain: str) -> None:
        self.mentions.append(Item(doc, start, end, self.texts[doc][start:end], chain))


def read_side(path: Path, *, by_article: bool = False, by_topic: bool = False) -> Side:
    """``by_article`` cuts a CoNLL block into the articles that its first column names."""
    side = Side(str(path), by_topic)
    files = _results_in(path) if path.is_dir() else []
    files = files or find_files(path, "conll", ".conllu")
    if not files:
        _add_corpus(side, _labelled_corpus(path))
    for file in files:
        text = file.text()
        if re.search(r"^#\s*begin document", text, re.MULTILINE | re.IGNORECASE):
            for block in read_blocks(file):
                _add_block(side, block, by_article)
        elif re.search(r"^1(\t[^\t\n]*){9}$", text, re.MULTILINE) and not _is_table(text):
            _add_corpus(side, conllu_corpus([file], file.source))
        elif _is_stories(file):
            _add_corpus(side, read_stories(path))
        elif file.path.suffix == ".jsonl":
            _add_rows(side, file.json_lines())
        elif text.lstrip().startswith("{"):
            _add_result(side, file)
        elif _is_table(text):
            _add_rows(side, _csv_rows(file))
        else:
            raise InputError(
                f"{file.source}: not CoNLL ('#begin document'), CoNLL-U, chains.json, "
                f"or a CSV or JSON Lines table with {', '.join(_COLUMNS)}"
            )
    return side


def _labelled_corpus(path: Path) -> Corpus:
    names = [file.path.name for file in find_files(path, ".json", ".xml", ".zip")]
    if any(name.startswith("concept_mentions") for name in names):
        return read_newswcl50(path)
    if any(name.endswith(("ecb.xml", "ecbplus.xml", "ECB+.zip")) for name in names):
        return read_ecb(path)
    raise InputError(f"{path}: no chains.json, CoNLL or CoNLL-U files here, and neither NewsWCL50 nor ECB+")


def _is_stories(file: CorpusFile) -> bool:
    with suppress(ValueError, RecursionError):
        first = json.loads(file.text().lstrip().partition("\n")[0])
        return isinstance(first, dict) and first.keys() >= {"docs", "mentions"}
    return False


def _add_corpus(side: Side, corpus: Corpus) -> None:
    side.notes += corpus.notes
    for document in corpus.documents:
        name = side.name(document.topic, document.id.removeprefix(f"{document.topic}/"))
        side.add_document(name, document.article.text, document.tokens or None)
        for span, chain, *_ in document.mentions:
            side.add_mention(name, span.start, span.end, chain)
        if corpus.name != "conllu":
            side.gold[name] = document


def _results_in(folder: Path) -> list[CorpusFile]:
    """A result's chains.json, or each topic's: not the exports inside a result, nor a corpus's old topics."""
    files = find_files(folder, "chains.json")
    if (stories := open_stories(folder)).is_corpus:
        topics = {(name, "chains.json") for name in stories.names}
        return [file for file in files if file.path.parts in topics]
    homes = {file.path.parent for file in files}
    return [f for f in files if homes.isdisjoint(f.path.parent.parents) and EARLIER not in f.path.parts]


def add_texts(side: Side) -> None:
    """Give a table of mentions the texts that its offsets point into, from the chains.json beside it."""
    beside = Path(side.source).with_name("chains.json")
    if beside.is_file():
        result = load(beside)
        texts = {side.name(result.topic, article.id): article.text for article in result.articles}
        if all(m.doc in texts and m.text in ("", texts[m.doc][m.start : m.end]) for m in side.mentions):
            side.texts = texts


def _add_block(side: Side, block: Block, by_article: bool) -> None:
    words = [word for sentence in block.sentences for word in sentence]
    names = [block.name] * len(words)
    if by_article:
        names = [side.name(unquote(block.name), unquote(source)) for source in block.sources]
    offsets: list[tuple[int, int]] = []
    for name, places in groupby(range(len(words)), names.__getitem__):
        own = [words[i] for i in places]
        ends = accumulate(len(word) + 1 for word in own)
        tokens = [(end - 1 - len(word), end - 1) for word, end in zip(own, ends, strict=True)]
        side.add_document(name, " ".join(own), tokens)
        offsets += tokens
    for first, last, chain, _ in block.brackets.finish():
        if names[first] != names[last]:
            raise InputError(
                f"{side.source}: a mention of chain {chain} runs from {names[first]} into {names[last]}"
            )
        side.add_mention(names[first], offsets[first][0], offsets[last][1], f"{block.name}/{chain}")


def _add_result(side: Side, file: CorpusFile) -> None:
    result = load(file.source)
    for article in result.articles:
        side.add_document(side.name(result.topic, article.id), article.text)
    for chain in result.chains:
        for mention in chain.mentions:
            doc = side.name(result.topic, mention.doc)
            side.add_mention(doc, mention.start, mention.end, f"{file.path}/{chain.id}")


def _add_rows(side: Side, rows: Iterator[tuple[int, Mapping[str, Any]]]) -> None:
    topics: dict[str, str] = {}
    folder = Path(side.source).resolve().parent.name  # a story's own table has no topic column
    for number, row in rows:
        doc, start, end, chain = (str("" if row.get(name) is None else row[name]) for name in _COLUMNS)
        if not (doc and chain and start.isdecimal() and end.isdecimal() and int(start) < int(end)):
            raise InputError(
                f"{side.source}, line {number}: expected a doc, a chain, and a start below an end"
            )
        topic = str(row.get("topic") or folder)
        if topics.setdefault(doc := side.name(topic, doc), topic) != topic:
            raise RepeatedNameError(f"{side.source}: two documents are named {doc}")
        chain = f"{row.get('topic', '')}/{chain.replace('/', '%2F')}"
        side.mentions.append(Item(doc, int(start), int(end), str(row.get("text") or ""), chain))


def _is_table(text: str) -> bool:
    header = re.split(r"[,;\t]", text.partition("\n")[0])
    return {name.strip('"\r') for name in header} >= set(_COLUMNS)


def _csv_rows(file: CorpusFile) -> Iterator[tuple[int, Mapping[str, Any]]]:
    reader = csv_reader(file.text())
    try:
        for row in reader:
            cells = {name: unguarded(row.get(name) or "") for name in (*_COLUMNS, "text", "topic")}
            yield reader.line_num, cells
    except csv.Error as error:
        raise InputError(f"{file.source}, line {reader.line_num}: not valid CSV: {error}") from None
