"""Scores one file against another, once they are known to describe the same text."""

from __future__ import annotations

import contextlib
import logging
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from os.path import commonprefix
from pathlib import Path

from xcoref.core.errors import InputError
from xcoref.evaluation.comparison import concept_cells, score_cells, undefined_muc
from xcoref.evaluation.concepts import Concepts, concept_scores
from xcoref.evaluation.corpora.records import REPEATED, note
from xcoref.evaluation.items import Item
from xcoref.evaluation.labelled_files import RepeatedNameError, Side, add_texts, read_side
from xcoref.evaluation.metrics import chains_of, score
from xcoref.evaluation.tables import Table

log = logging.getLogger(__name__)
Offsets = Callable[[int, int], tuple[int, int]]


def score_files(
    key_path: Path, response_path: Path, *, singletons: bool = True, chains: str | None = None
) -> Table:
    """``chains`` is "within" or "across" documents; None follows each file's format."""
    try:
        key, response = _read_pair(key_path, response_path, by_topic=False)
    except RepeatedNameError:
        key, response = _read_pair(key_path, response_path, by_topic=True)
    _keep_answered_topics(key, response)
    _check_documents(key, response)
    _move_to_key(response, key)
    if key.gold:
        response.mentions = [
            m
            for m in response.mentions
            if m.doc not in key.gold or key.gold[m.doc].is_validated(m.start, m.end)
        ]
    for side in (key, response):
        _scope_chains(side, chains)
        _drop_repeats(side)
    if not key.mentions:
        raise InputError(f"{key.source}: the key has no mentions")
    if not response.mentions:
        response.notes.append("it has no mentions")
    if chains is None and bool(_crossing(key)) != bool(_crossing(response)):
        (key if _crossing(key) else response).notes.append(
            "only this file has chains across documents; --chains within scores each document alone"
        )
    warnings = [f"{side.source}: {line}" for side in (key, response) for line in side.notes]
    for warning in warnings:
        log.warning("%s", warning)
    gold, predicted = (chains_of((m.position, m.chain) for m in side.mentions) for side in (key, response))
    scores = score(gold, predicted, singletons=singletons)
    row = score_cells(scores, mentions=True)
    if all(m.text for m in (*key.mentions, *response.mentions)):  # the text tells pronouns apart
        row |= concept_cells(sum(concept_scores(key.mentions, response.mentions).values(), Concepts()))
    protocol = (
        f"Key: {_account(key)}. Response: {_account(response)}. "
        f"Singletons are {'kept' if singletons else 'removed from key and response'}. "
        "Spans must match exactly, except for concept F1. All documents are scored as one."
    )
    notes = [protocol, *undefined_muc([scores])]
    details = {"protocol": {"singletons": singletons, "chains": chains}, "warnings": warnings}
    return Table("scores", f"{response.source} against {key.source}", [row], notes, details)


def _read_pair(key_path: Path, response_path: Path, by_topic: bool) -> tuple[Side, Side]:
    key, response = (read_side(path, by_topic=by_topic) for path in (key_path, response_path))
    if (key.tokens or response.tokens) and not set(key.documents) & set(response.documents):
        # A cross-document CoNLL file is one block, and names its articles in the first column.
        with contextlib.suppress(InputError):  # that column holds something else: the names just differ
            cut = [read_side(path, by_article=True, by_topic=by_topic) for path in (key_path, response_path)]
            if set(cut[0].documents) & set(cut[1].documents):
                key, response = cut
    for side, other in ((key, response), (response, key)):
        if other.tokens and not side.texts:
            add_texts(side)
    return key, response


def _keep_answered_topics(key: Side, response: Side) -> None:
    """A response may answer some of a labelled corpus's topics, but must answer those whole."""
    topic_of = {name: document.subtopic or document.topic for name, document in key.gold.items()}
    if answered := {topic_of[name] for name in response.documents if name in topic_of}:
        others = [topic for topic in dict.fromkeys(topic_of.values()) if topic not in answered]
        key.notes += note("topics that the response lacks, which are not scored", others)
        key.texts = {name: text for name, text in key.texts.items() if topic_of[name] in answered}
        key.mentions = [m for m in key.mentions if m.doc in key.texts]


def _check_documents(key: Side, response: Side) -> None:
    for side, other, effect in ((response, key, "missed"), (key, response, "false")):
        present = set(side.documents)
        missing = [name for name in other.documents if name not in present]
        # A table of mentions cannot show a document that has none.
        if missing and (side.texts or (present and len(missing) == len(other.documents))):
            listed = note(f"documents of {other.source} that it lacks", missing)[0]
            raise InputError(f"{side.source}: {listed}; key and response must hold the same documents")
        labelled = {m.doc for m in other.mentions}
        what = f"documents without a mention here, whose mentions in {other.source} count as {effect}"
        side.notes += note(what, [name for name in missing if name in labelled])


def _move_to_key(response: Side, key: Side) -> None:
    """Express the response's offsets in the key's text."""
    if key.texts and response.texts:
        offsets = {name: _offsets(name, response, key) for name in key.texts}
        moved = [(m, offsets[m.doc](m.start, m.end)) for m in response.mentions]
        response.mentions = [m._replace(start=start, end=end) for m, (start, end) in moved]
        return
    for side, other in ((key, response), (response, key)):
        known = {m.position: m.text for m in other.mentions}
        for m in () if side.texts else side.mentions:
            there = other.texts[m.doc][m.start : m.end] if other.texts else known.get(m.position)
            # Text that was rebuilt from tokens has offsets of its own: only a quoted phrase can confirm them.
            unconfirmed = bool(other.tokens) and not m.text
            beyond = bool(other.texts) and m.end > len(other.texts[m.doc])
            if unconfirmed or beyond or (m.text and there and m.text.split() != there.split()):
                raise InputError(
                    f"{side.source}: {m.doc}:{m.start}-{m.end} ({m.text!r}) is {there!r} in {other.source}; "
                    "the offsets must count in the same text, so give chains.json if you have it"
                )


def _offsets(name: str, response: Side, key: Side) -> Offsets:
    ours, theirs = response.texts[name], key.texts[name]
    if ours == theirs:
        return lambda start, end: (start, end)
    letters = "".join(ours.split()), "".join(theirs.split())
    if letters[0] == letters[1]:  # only the spacing or the tokens differ
        return _between(
            *([(i, i + 1) for i, c in enumerate(text) if not c.isspace()] for text in (ours, theirs))
        )
    same = len(commonprefix(letters))
    found, expected = (text[max(0, same - 10) : same + 15] for text in letters)
    difference = f"the text of {name} differs from the key's: {found!r} for {expected!r}"
    if name in response.tokens and name in key.tokens and len(response.tokens[name]) == len(key.tokens[name]):
        response.notes.append(f"{difference}; tokens are matched by position")
        return _between(response.tokens[name], key.tokens[name])
    raise InputError(f"{response.source}: {difference}")


def _between(ours: Sequence[tuple[int, int]], theirs: Sequence[tuple[int, int]]) -> Offsets:
    """Maps offsets between two texts whose pieces correspond one to one."""
    starts = [start for start, _ in ours]

    def move(start: int, end: int) -> tuple[int, int]:
        last = max(bisect_left(starts, end) - 1, 0)
        return theirs[min(bisect_left(starts, start), last)][0], theirs[last][1]

    return move


def _scope_chains(side: Side, chains: str | None) -> None:
    def bare(chain: str) -> str:
        return chain.rpartition("/")[2]

    if chains == "within":
        side.mentions = [m._replace(chain=f"{m.doc}/{m.chain}") for m in side.mentions]
    elif chains == "across":
        side.mentions = [m._replace(chain=bare(m.chain)) for m in side.mentions]
    elif side.gold:
        return  # a labelled corpus says itself where its ids hold
    elif side.tokens and len(names := {m.chain for m in side.mentions}) > len(set(map(bare, names))):
        side.notes.append(
            "chain ids recur in several documents, and are read as different chains, as the reference scorer "
            "does; say --chains across if they are the same, or --chains within to confirm"
        )


def _drop_repeats(side: Side) -> None:
    kept: dict[tuple[str, int, int], Item] = {}
    repeats = []
    for mention in side.mentions:
        if mention.position in kept:
            repeats.append(f"{mention.doc}: {mention.text or mention.position[1:]!r}")
        kept.setdefault(mention.position, mention)
    side.mentions = list(kept.values())
    side.notes += note(REPEATED, repeats)


def _crossing(side: Side) -> int:
    """How many chains lie in more than one document."""
    return sum(
        n > 1 for n in Counter(chain for chain, _ in {(m.chain, m.doc) for m in side.mentions}).values()
    )


def _account(side: Side) -> str:
    chains = len({m.chain for m in side.mentions})
    return (
        f"{len(side.mentions):,} mentions in {chains:,} chains, {_crossing(side):,} of them across documents"
    )
