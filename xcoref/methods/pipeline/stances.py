"""Each mention's tone, and how its sentence portrays it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from xcoref.core.records.amending import amended
from xcoref.core.records.candidates import Candidate
from xcoref.core.records.chains import Chain, ChainType, Mention
from xcoref.core.records.evidence import KINDS, NEUTRAL_SHARE, PORTRAYALS, TONES, Reading
from xcoref.core.records.wording import wording
from xcoref.text.analysis.words import PRONOUN_GENDERS

LOADED = 0.35  # the probability that blame or praise needs. About as many are missed as are marked wrongly
SIDED = 0.5  # the probability that a negative or a positive portrayal needs
_ASSUMED, _ROUNDS = 2, 30  # the assumed share of neutral mentions weighs as much as so many seen ones
_MAYBE_NOBODY = (ChainType.COUNTRY_NE, ChainType.COUNTRY, ChainType.MISC)
_ACTOR_KINDS = [KINDS.index(kind) for kind in ("person", "group", "organisation", "country")]


def with_stances(
    chains: Sequence[Chain], candidates: Sequence[Candidate], reading: Reading
) -> Iterator[Chain]:
    """A mention's id indexes ``candidates``. Only somebody can be portrayed, and a pronoun has no tone."""
    rows = {chain.id: [candidates[mention.id].id for mention in chain.mentions] for chain in chains}
    portrayed = (rows[chain.id] for chain in chains if _is_somebody(chain, reading.kinds[rows[chain.id]]))
    asked = np.array(sorted(row for own in portrayed for row in own), np.int64)
    portrayals = np.zeros((len(candidates), len(PORTRAYALS)))
    portrayals[asked] = in_story(reading.portray(asked))
    tones = _by_wording(reading.tones, chains, rows)
    for chain in chains:
        own = tones[rows[chain.id]].tolist(), portrayals[rows[chain.id]].tolist()
        yield replace(chain, mentions=tuple(map(_with_stance, chain.mentions, *own)))


def _by_wording(tones: np.ndarray, chains: Sequence[Chain], rows: Mapping[str, list[int]]) -> np.ndarray:
    """Tone belongs to the wording, so all its uses in the story get their mean."""
    uses, means = defaultdict(list), tones.copy()
    for chain in chains:
        for mention, row in zip(chain.mentions, rows[chain.id], strict=True):
            if not mention.pronoun:
                uses[wording(mention.text)].append(row)
    for own in uses.values():
        if len(own) > 1:
            means[own] = tones[sorted(own)].mean(0)
    return means


def in_story(portrayals: np.ndarray) -> np.ndarray:
    """The probabilities at the story's own share of neutral mentions, estimated as by Saerens et al. (2002).

    About four mentions in five are neutral in running news, and far fewer in a tirade. At one fixed share,
    either plain reports would be called hostile or attacks would be missed.
    """
    neutral, share = PORTRAYALS.index("neutral"), NEUTRAL_SHARE
    for _ in range(_ROUNDS):
        shifted = portrayals.astype(np.float64)
        shifted[:, neutral] *= share / (1 - share) * (1 - NEUTRAL_SHARE) / NEUTRAL_SHARE
        shifted /= shifted.sum(1, keepdims=True)
        share = (shifted[:, neutral].sum() + _ASSUMED * NEUTRAL_SHARE) / (len(shifted) + _ASSUMED)
    return shifted


def _is_somebody(chain: Chain, kinds: np.ndarray) -> bool:
    """The type does not tell a country from a place, or "the company" from "the deal". The scorer does."""
    if chain.type not in _MAYBE_NOBODY or any(m.text.lower() in PRONOUN_GENDERS for m in chain.mentions):
        return True
    # The scorer's first kind is a phrase outside the main concepts. A name there may still be somebody's.
    others = ["place"] if chain.type == ChainType.COUNTRY_NE else ["place", "event", "thing"]
    others += ["none"] * (not any(m.head[:1].isupper() or m.text.istitle() for m in chain.mentions))
    return kinds[:, _ACTOR_KINDS].sum() > kinds[:, list(map(KINDS.index, others))].sum()


def _with_stance(mention: Mention, tones: list[float], portrayals: list[float]) -> Mention:
    tones = [1.0, 0.0, 0.0] if mention.pronoun else tones
    tone = tones.index(max(tones[1:]), 1) if max(tones[1:]) >= LOADED else 0
    likeliest = max(portrayals) if max(portrayals) >= SIDED else portrayals[PORTRAYALS.index("neutral")]
    return amended(
        mention,
        tone=TONES[tone],
        tone_probability=round(tones[tone], 3),
        portrayal=PORTRAYALS[portrayals.index(likeliest)] if likeliest else "",
        portrayal_probability=round(likeliest, 3) if likeliest else None,
    )
