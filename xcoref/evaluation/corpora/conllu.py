"""CoNLL-U with CorefUD's ``Entity=`` brackets, as in GUM."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from xcoref.core.errors import InputError
from xcoref.core.records.document import Article, Span
from xcoref.evaluation.corpora.brackets import Bracketed, Brackets
from xcoref.evaluation.corpora.files import CorpusFile, find_files, in_split
from xcoref.evaluation.corpora.records import Corpus, GoldDocument, GoldMention, Notes, checked_corpus

_COMMENT = re.compile(r"#\s*(newdoc|newpar|article_id|global\.Entity)(?:\s+id)?\s*(?:=\s*(.*?))?\s*$")
_BRACKET = re.compile(r"(\()?([^()]+)(\))?")
_PART = re.compile(r"(.+)\[(\d+)/\d+\]")
_ID = re.compile(r"([0-9]+)(?:([-.])([0-9]+))?")


def read_conllu(path: str | os.PathLike[str], split: str | None = None) -> Corpus:
    """Each ``# newdoc`` is a document. Those of a file that share an ``eid`` form one topic.

    A ``newdoc`` with ``# article_id`` comments, as xcoref exports it, is a topic of those articles.
    """
    files = released(find_files(path, ".conllu"))
    if not files:
        raise InputError(f"{path}: no CoNLL-U files (*.conllu) here")
    return conllu_corpus(in_split(files, split, path), path)


def released(files: Iterable[CorpusFile]) -> list[CorpusFile]:
    """Leave out ``not-to-release/``, where a clone of a treebank such as GUM repeats its documents."""
    return [file for file in files if "not-to-release" not in file.path.parts]


def conllu_corpus(files: Iterable[CorpusFile], path: object) -> Corpus:
    documents: list[GoldDocument] = []
    notes = Notes()
    for file in files:
        found = [builder.finish(notes) for builder in _documents(file) if builder.tokens]
        spread = Counter(chain for document in found for chain in {m.chain for m in document.mentions})
        topic = file.path.stem if max(spread.values(), default=0) > 1 else ""
        documents += [replace(document, topic=document.topic or topic) for document in found]
    return checked_corpus("conllu", path, documents, notes)


class _Builder:
    """One document, a line at a time."""

    def __init__(self, file: CorpusFile, name: str, fields: list[str], topic: str = "") -> None:
        self.file, self.name, self.fields, self.topic = file, name, fields, topic
        self.tokens: list[tuple[int, int]] = []
        self.gap = ""  # what precedes the next token
        self._pieces: list[str] = []
        self._length = 0
        self._firsts = [0]
        self._brackets = Brackets(file.source)
        self._fused = (0, 0, 0)  # a multiword token: its last word's id, and what is left of its text

    def end_sentence(self) -> None:
        if len(self.tokens) > self._firsts[-1]:
            self._firsts.append(len(self.tokens))
        self._fused = (0, 0, 0)

    def add(self, line: str, number: int) -> None:
        columns = line.split("\t")
        if len(columns) != 10 or not columns[1] or not (id := _ID.fullmatch(columns[0])):
            raise InputError(f"{self.file.source}, line {number}: not CoNLL-U: expected ten columns")
        form, misc = columns[1], columns[9].strip().split("|")
        first = len(self.tokens)  # an empty node opens on the next word and closes on the last
        if id[2] == "-":
            self._fused = (int(id[3]), *self._write(form, misc))
        elif id[2] is None:
            self.tokens.append(self._fused_word(form, int(id[1])) or self._write(form, misc))
        for item in misc:
            if item.startswith("Entity="):
                self._read_brackets(item.removeprefix("Entity="), first, number)

    def finish(self, notes: Notes) -> GoldDocument:
        self.end_sentence()
        article, tokens = (
            Article(self.name, "".join(self._pieces), source=self.file.source),
            tuple(self.tokens),
        )
        scope = self.name if self.fields[0] == "GRP" else self.file.path  # GUM numbers each document anew
        labels = []
        for first, last, chain, type in _whole(self._brackets.finish()):
            if first <= last:
                span = Span(self.name, tokens[first][0], tokens[last][1])
                labels.append(GoldMention(span, f"{scope}/{chain}", type))
            else:
                notes.add("mentions without words, left out", f"{self.name}: {chain}")
        sentences = tuple(map(range, self._firsts, self._firsts[1:]))
        return GoldDocument(article, notes.distinct(article, labels), tokens, sentences, topic=self.topic)

    def _write(self, form: str, misc: list[str]) -> tuple[int, int]:
        self._pieces.append(self.gap + form if self._pieces else form)
        self._length += len(self._pieces[-1])
        self.gap = "" if "SpaceAfter=No" in misc else " "
        return self._length - len(form), self._length

    def _fused_word(self, form: str, id: int) -> tuple[int, int] | None:
        """A word's share of its multiword token. Where the spelling differs, a character or more."""
        last, start, end = self._fused
        if id > last:
            return None
        start = min(start, end - 1)
        cut = end if id == last else max(start + 1, min(start + len(form), end - (last - id)))
        self._fused = (last, cut, end)
        return start, cut

    def _read_brackets(self, value: str, first: int, number: int) -> None:
        found = list(_BRACKET.finditer(value))
        if "".join(m[0] for m in found) != value or not all(m[1] or m[3] for m in found):
            raise InputError(f"{self.file.source}, line {number}: {value!r} is not a coreference bracket")
        for match in found:
            chain, *values = match[2].split("-")
            if match[1]:
                type = dict(zip(self.fields[1:], values, strict=False)).get("etype", "")
                self._brackets.open(chain, first, number, type)
            if match[3]:
                self._brackets.close(chain, len(self.tokens) - 1, number)


def _documents(file: CorpusFile) -> Iterator[_Builder]:
    builder, count = _Builder(file, file.path.stem, ["eid", "etype"]), 0
    for number, line in enumerate(file.lines(), 1):
        if not line.strip():
            builder.end_sentence()
        elif not line.startswith("#"):
            builder.add(line, number)
        elif comment := _COMMENT.match(line):
            if comment[1] == "newdoc":
                yield builder
                count += 1
                builder = _Builder(file, comment[2] or f"{file.path.stem}#{count}", builder.fields)
            elif comment[1] == "article_id" and comment[2] and (builder.topic or not builder.tokens):
                yield builder
                topic = builder.topic or builder.name
                builder = _Builder(file, f"{topic}/{comment[2]}", builder.fields, topic)
            elif comment[1] == "newpar":
                builder.gap = "\n\n"
            elif comment[2]:
                builder.fields = comment[2].split("-")
    yield builder


def _whole(mentions: list[Bracketed]) -> list[Bracketed]:
    """Stretch each discontinuous mention, ``e1[1/2]`` and ``e1[2/2]``, from its first word to its last."""
    whole = [mention for mention in mentions if not _PART.fullmatch(mention.chain)]
    latest: dict[str, int] = {}
    for mention in sorted(mentions):
        if part := _PART.fullmatch(mention.chain):
            if part[2] == "1" or part[1] not in latest:
                latest[part[1]] = len(whole)
                whole.append(mention._replace(chain=part[1]))
            else:
                whole[latest[part[1]]] = whole[latest[part[1]]]._replace(last=mention.last)
    return whole
