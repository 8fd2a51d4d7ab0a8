"""ECB+ (Cybulska and Vossen, 2014): events and entities across documents, in CAT XML."""

from __future__ import annotations

import csv
import os
import re
from collections.abc import Sequence
from xml.etree import ElementTree

from xcoref.core.errors import InputError
from xcoref.core.records.document import Article, Kind, Span
from xcoref.evaluation.corpora.detokenize import detokenize
from xcoref.evaluation.corpora.files import CorpusFile, find_files
from xcoref.evaluation.corpora.records import Corpus, GoldDocument, GoldMention, Notes, checked_corpus

_DEV_TOPICS = frozenset({2, 5, 12, 18, 21, 23, 34, 35})
_FIRST_TEST_TOPIC = 36
_SENTENCE_LIST = "ECBplus_coreference_sentences.csv"
_NAME = re.compile(r"([0-9]+)_[0-9]+(ecb|ecbplus)\.xml")


def read_ecb(
    path: str | os.PathLike[str], split: str | None = None, *, validated_only: bool = False
) -> Corpus:
    """The mentions of the validated sentences, in the whole text or, if ``validated_only``, in those alone.

    Topics are named "2", subtopics "2ecb" and "2ecbplus". Some chains cross both.
    """
    files = find_files(path, ".xml", ".csv", inner_zip="ECB+.zip")
    named = [(file, name) for file in files if (name := _NAME.fullmatch(file.path.name))]
    if not named:
        raise InputError(f"{path}: no ECB+ files (such as 1_1ecb.xml) here")
    validated = _validated_sentences(files, path)
    documents, notes = [], Notes()
    for file, name in named:
        if split in (None, "all", _split_of(int(name[1]))):
            if file.path.stem in validated:
                documents.append(_document(file, name[1], name[2], validated[file.path.stem], validated_only))
            else:
                notes.add("documents without a validated sentence, left out", file.path.stem)
    if not documents:
        present = sorted({_split_of(int(name[1])) for _, name in named})
        raise InputError(f"{path}: no {split} topics; choose from {', '.join(present)}, all")
    return checked_corpus("ecb+", path, documents, notes)


def _split_of(topic: int) -> str:
    return "test" if topic >= _FIRST_TEST_TOPIC else "dev" if topic in _DEV_TOPICS else "train"


def _validated_sentences(files: Sequence[CorpusFile], path: str | os.PathLike[str]) -> dict[str, set[str]]:
    lists = [file for file in files if file.path.name == _SENTENCE_LIST]
    # The download keeps the list beside the folder of topics.
    beside = os.path.join(os.path.dirname(os.path.abspath(path)), _SENTENCE_LIST)
    if not lists and not os.path.isfile(beside):
        raise InputError(f"{path}: {_SENTENCE_LIST} is missing; it comes with ECB+, put it in or beside this")
    listing = (lists or find_files(beside))[0]
    validated: dict[str, set[str]] = {}
    for number, row in enumerate(csv.reader(listing.lines()), 1):
        if row and row[0].strip().isdigit():
            if len(row) < 3:
                raise InputError(f"{listing.source}, line {number}: expected a topic, a file and a sentence")
            validated.setdefault(f"{row[0].strip()}_{row[1].strip()}", set()).add(row[2].strip())
    return validated


def _document(file: CorpusFile, topic: str, part: str, validated: set[str], only: bool) -> GoldDocument:
    try:
        root = ElementTree.fromstring(file.read())
    except ElementTree.ParseError as error:
        raise InputError(f"{file.source}: not valid XML: {error}") from None
    name = file.path.stem
    sentences: dict[str, dict[str, str]] = {}
    for token in root.iter("token"):
        if word := (token.text or "").strip():
            sentences.setdefault(token.get("sentence", ""), {})[token.get("t_id", "")] = word
    kept = {n: words for n, words in sentences.items() if n in validated or not (only or _is_address(words))}
    text, tokens, ranges = detokenize(
        [list(w.values()) for w in kept.values()], split_words=part == "ecbplus"
    )
    offsets = dict(zip((id for words in kept.values() for id in words), tokens, strict=False))
    labelled = {id for n, words in kept.items() if n in validated for id in words}
    chains = _chains(root, name)
    labels = []
    for markable in root.findall("Markables/*"):
        anchors = [offsets[id] for anchor in markable if (id := anchor.get("t_id", "")) in labelled]
        if anchors:  # a discontinuous mention runs from its first word to its last
            kind: Kind = "event" if "ACTION" in markable.tag else "entity"
            id = markable.get("m_id", "")
            span = Span(name, min(anchors)[0], max(anchors)[1], kind)
            labels.append(GoldMention(span, f"{kind}/{chains.get(id, f'{name}/{id}')}", markable.tag))
    complete = frozenset(position for position, n in enumerate(kept) if n in validated)
    article = Article(name, text, source=file.source)
    return GoldDocument(
        article, Notes().distinct(article, labels), tokens, ranges, complete, topic, topic + part
    )


def _is_address(words: dict[str, str]) -> bool:
    """Most ecbplus documents open with their web address, cut into tokens."""
    return "".join(words.values()).lower().startswith(("http:", "https:", "www."))


def _chains(root: ElementTree.Element, name: str) -> dict[str, str]:
    """The chain of each markable that has one."""
    instances = {
        markable.get("m_id"): markable.get("instance_id") for markable in root.findall("Markables/*")
    }
    chains = {}
    for relation in root.findall("Relations/*"):
        chain = f"{name}/relation {relation.get('r_id')}"
        if relation.tag == "CROSS_DOC_COREF":
            targets = [instances.get(target.get("m_id")) for target in relation.findall("target")]
            chain = relation.get("note") or next(filter(None, targets), chain)
        for source in relation.findall("source"):
            chains[source.get("m_id", "")] = chain
    return chains
