"""Words apart from their case and their endings, for terms and labels. Nothing here needs a parser."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from xcoref.resources.wordnet import load_wordnet
from xcoref.text.analysis.nouns import Nouns, nouns_of
from xcoref.text.analysis.words import word_set

# A hyphen parts words, so that "asylum-seeker" equals "asylum seeker". "U.S." and "O'Neill" stay whole.
WORD = re.compile(r"(?:[^\W\d_]\.){2,}|[\w*]+(?:['’](?![sS]\b)[\w*]+)*")
_EVERYDAY = 10  # uses in WordNet's corpus: "wall" has more, and "baker" and "bush" have fewer
_PLURALS = (("ies", "y"), ("men", "man"), ("s", ""), ("es", ""))


# These are made up of the people that stand before them or after their "of": "a convoy of refugees".
GATHERINGS = word_set(
    """caravan convoy crowd mob horde throng column band army wave flood tide stream surge influx flow swarm
    contingent cohort generation"""
)


def folded(word: str) -> str:
    return word.casefold().replace(".", "").replace("’", "'")


@cache
def nouns() -> Nouns:
    return nouns_of(load_wordnet())


@lru_cache(maxsize=1 << 14)
def noun_forms(word: str) -> frozenset[str]:
    """A folded word with each singular that it may have: "children" gives "children" and "child"."""
    known = load_wordnet().base_forms(word, "n")
    if word == "people":
        return frozenset((word, "person"))
    if known or len(word) < 4 or word.endswith("ss"):
        return frozenset((word, *(form for form in known if len(form) > 2)))
    return frozenset((word, *(word.removesuffix(end) + new for end, new in _PLURALS if word.endswith(end))))


@lru_cache(maxsize=1 << 14)
def verb_forms(word: str) -> frozenset[str]:
    return frozenset((word, *load_wordnet().base_forms(word, "v")))


def is_everyday(word: str) -> bool:
    """Whether a noun is so common that its capital alone does not make it a name."""
    return sum(load_wordnet().sense_counts(word, "n")) >= _EVERYDAY


def is_mostly_adjective(word: str) -> bool:
    adjective, noun = (load_wordnet().sense_counts(word, pos) for pos in "an")
    return bool(adjective) and sum(adjective) + len(adjective) > sum(noun) + len(noun)


@lru_cache(maxsize=1 << 14)
def singular_of_name(word: str) -> str:
    """The singular of a folded name for a kind of people: "democrats" has one, and "honduras" has none."""
    wordnet = load_wordnet()
    forms = wordnet.base_forms(word, "n")
    if forms and forms[0] != word:
        if forms[0] in GATHERINGS or forms[0] == "family":
            return forms[0]
        sense = wordnet.synsets(forms[0], "n")[0]
        if wordnet.lexname(sense) == "noun.person" and not wordnet.is_instance(sense):
            return forms[0]
    return word
