"""Three figures that concept F1 hides: fused chains, loaded phrases found, and named institutions."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass

from xcoref.evaluation.concepts import MIN_MENTIONS, Concepts, concept_scores
from xcoref.evaluation.items import Outcome, near_matches, one_to_one
from xcoref.evaluation.metrics import Tally
from xcoref.evaluation.tables import Row

_SECOND_CONCEPT = 3  # mentions of another concept that make a chain fused

DEFINITIONS = (
    "Of the chains with five labelled mentions or more, a fused one holds three or more of a second concept. "
    "A loaded phrase praises, blames or mocks; it is found if it lies in the chain that holds most of its "
    "concept. Institutions are the named parts of countries, and their concept F1 is that of the referents."
)


@dataclass(frozen=True)
class Trust(Tally):
    """Counts, so that stories pool by addition."""

    fused: int = 0
    chains: int = 0
    loaded_found: int = 0
    loaded: int = 0
    institution_f1s: float = 0.0
    institutions: int = 0

    def cells(self) -> Row:
        """A share is empty where the key has no label for it."""
        return {
            "Chains": self.chains,
            "Fused": self.fused,
            "Fused %": _percent(self.fused, self.chains),
            "Loaded phrases": self.loaded,
            "Loaded found": self.loaded_found,
            "Loaded found %": _percent(self.loaded_found, self.loaded),
            "Institutions": self.institutions,
            "Institutions F1": _percent(self.institution_f1s, self.institutions),
        }


def trust(outcome: Outcome) -> Trust:
    phrases = [m for m in outcome.response if not m.is_pronoun]
    matches = one_to_one(near_matches(outcome.key, phrases))
    pairs = [(outcome.key[i], phrases[j]) for i, j in matches.items()]
    held: dict[str, Counter[str]] = defaultdict(Counter)
    spread: dict[str, Counter[str]] = defaultdict(Counter)
    for gold, found in pairs:
        held[found.chain][gold.chain] += 1
        spread[gold.chain][found.chain] += 1
    large = [sorted(tally.values()) for tally in held.values() if tally.total() >= MIN_MENTIONS]
    home = {concept: max(sorted(tally), key=tally.__getitem__) for concept, tally in spread.items()}
    parts = [m._replace(chain=m.part) for m in outcome.key if m.part]
    referents = [m._replace(chain=m.referent or m.chain) for m in outcome.response]
    institutions = sum(concept_scores(parts, referents).values(), Concepts())
    return Trust(
        sum(len(sizes) > 1 and sizes[-2] >= _SECOND_CONCEPT for sizes in large),
        len(large),
        sum(gold.loaded and found.chain == home[gold.chain] for gold, found in pairs),
        sum(m.loaded for m in outcome.key),
        institutions.f1s,
        institutions.chains,
    )


def _percent(part: float, whole: int) -> float | None:
    return 100 * part / whole if whole else None
