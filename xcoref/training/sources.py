"""The corpora named on the command line of ``xcoref train``."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from xcoref.core.errors import InputError
from xcoref.evaluation.corpora import Corpus, read_conll, read_conllu, read_ecb
from xcoref.evaluation.corpora.files import find_files
from xcoref.neural.config import EVENTS

log = logging.getLogger(__name__)


class Source(NamedTuple):
    style: str
    corpus: Corpus


def holds_stories(path: str) -> bool:
    """Whether a path holds labelled stories, which train the learned evidence and not xCoRe."""
    if not Path(path).exists():
        return path.lower().endswith(".jsonl")
    endings = ".jsonl", "conll", ".conllu", ".xml"
    files = find_files(path, *endings, inner_zip="ECB+.zip")
    return {file.path.suffix.lower() for file in files} == {".jsonl"}


def read_sources(data: Sequence[str], dev: Sequence[str]) -> tuple[list[Source], list[Source]]:
    """The training and validation corpora, each given as ``PATH`` or ``STYLE=PATH``.

    Without ``dev``, a corpus is validated on its dev split, or else on every tenth of its own units.
    """
    train, held = [], []
    for style, path in map(_named, data):
        corpus = _read(path, "train")
        own = None if dev else _read_split(path, "dev")
        if not dev and own is None:
            corpus, own = _hold_out(corpus, path)
        train.append(Source(style, corpus))
        held += [Source(style, own)] if own else []
    styles = [source.style for source in train]
    for text in dev:
        style, path = _named(text)
        if style not in styles and (len(set(styles)) > 1 or path != text):
            raise InputError(f"--dev {text}: write STYLE=PATH with one of the styles {', '.join(styles)}")
        held.append(Source(style if style in styles else styles[0], _read(path, "dev")))
    for source in (*train, *held):
        for note in source.corpus.notes:
            log.info("%s: %s", source.style, note)
    return train, held


def _named(text: str) -> tuple[str, str]:
    given = None if Path(text).exists() else re.fullmatch(r"([\w+-]+)=(.+)", text)
    style, path = (given[1], given[2]) if given else (Path(text).resolve().stem, text)
    if style.endswith(EVENTS):
        raise InputError(f"{text}: the ending {EVENTS} is kept for event labels; write STYLE=PATH")
    return style, path


def _reader(path: str) -> Callable[[str, str | None], Corpus]:
    names = [
        file.path.name.lower() for file in find_files(path, "conll", ".conllu", ".xml", inner_zip="ECB+.zip")
    ]
    readers = {"ecb.xml": read_ecb, "ecbplus.xml": read_ecb, ".conllu": read_conllu, "conll": read_conll}
    for ending, reader in readers.items():
        if any(name.endswith(ending) for name in names):
            return reader  # type: ignore[return-value]
    raise InputError(f"{path}: no CoNLL (*.conll), CoNLL-U (*.conllu) or ECB+ (*ecb.xml) files here")


def _read_split(path: str, split: str) -> Corpus | None:
    try:
        return _reader(path)(path, split)
    except InputError as error:
        if f": no {split} " in str(error):
            return None
        raise


def _read(path: str, split: str) -> Corpus:
    """The split, or everything if the corpus has no splits. Another split is never taken in its place."""
    if corpus := _read_split(path, split):
        return corpus
    if others := [name for name in ("train", "dev", "test") if name != split and _read_split(path, name)]:
        raise InputError(f"{path}: has no {split} split, only {' and '.join(others)}")
    return _reader(path)(path, None)


def _hold_out(corpus: Corpus, path: str) -> tuple[Corpus, Corpus]:
    units = list(corpus.units().values())
    if len(units) < 2:
        raise InputError(f"{path}: one document or topic cannot be split for validation; add --dev PATH")
    held = [document for unit in units[1::10] for document in unit]
    log.info("%s has no dev split: %d of its documents are held out", path, len(held))
    kept = [document for n, unit in enumerate(units) if n % 10 != 1 for document in unit]
    return Corpus(corpus.name, tuple(kept), corpus.notes), Corpus(corpus.name, tuple(held))
