"""Gives a chain the name that a person would: "Ana Ortiz", not "she"."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Sequence
from operator import attrgetter

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.wording import one_line, spelling, wording
from xcoref.text.analysis.entities import NamedEntity
from xcoref.text.analysis.personal_names import core
from xcoref.text.analysis.topic import Analysis

_LONGEST = 4  # words, before a wording loses ground to a shorter one
_RARE = 10  # a full name that a short one outnumbers by this factor does not name the chain
_NAMED_SHARE = 0.25  # of a chain's mentions. With fewer, a name is one wording among others.


def name_chain(
    members: Sequence[Candidate], analysis: Analysis, taken: Container[str]
) -> tuple[str, Candidate]:
    """The chain's name, and the mention that it comes from. Larger chains have ``taken`` their wordings."""
    mentions = sorted(members, key=attrgetter("id"))
    mentions = [mention for mention in mentions if not mention.is_pronoun] or mentions
    named = [(m, entity) for m in mentions if (entity := analysis.traits(m).entity)]
    if named and (len(named) >= _NAMED_SHARE * len(mentions) or named[0][1].category == "person"):
        return _entity(named, analysis, taken)
    return _commonest(mentions, analysis, taken)


def _entity(
    named: Sequence[tuple[Candidate, NamedEntity]], analysis: Analysis, taken: Container[str]
) -> tuple[str, Candidate]:
    counts = Counter(entity for _, entity in named)
    entity = max(counts, key=lambda entity: (entity.relation == "country", counts[entity]))
    own = {m: name for m, other in named if other is entity and (name := analysis.traits(m).name)}
    uses = Counter(name.text for name in own.values())
    centre = max(own, key=lambda mention: uses[own[mention].text])
    one_country = len(counts) > 1 and entity.country and all(r.country == entity.country for r in counts)
    if one_country and wording(entity.country) not in taken:
        return entity.country, centre
    if entity.relation in ("country", "region"):
        return entity.label, centre
    # The usual full name, where the articles give one: not "Ortiz", nor "WHO".
    words = core if entity.category == "person" else tuple
    full = Counter(name.text for name in entity.uses if len(words(name.parts)) > 1)
    if entity.category != "person" and _RARE * max(full.values(), default=0) < max(uses.values()):
        full.clear()
    return max(full or uses, key=lambda text: ((full or uses)[text], not text.isupper())), centre


def _commonest(
    mentions: Sequence[Candidate], analysis: Analysis, taken: Container[str]
) -> tuple[str, Candidate]:
    """A usual wording with the usual head word. One that says whose it is wins: "Lima deal" over "deal"."""
    if len(mentions) == 1:
        return spelling(mentions[0].text) or one_line(mentions[0].text), mentions[0]
    wordings = Counter(wording(mention.text) for mention in mentions)
    heads = Counter(analysis.traits(mention).lemma for mention in mentions)

    def merit(mention: Candidate) -> tuple[float, bool]:
        traits, key = analysis.traits(mention), wording(mention.text)
        description = traits.description
        owned = any(mention.first <= name.first < mention.stop for name in description.participants)
        value = wordings[key] * heads[traits.lemma] ** 0.5 * (4 if owned and wordings[key] > 1 else 1)
        value /= max(1, len(key.split()) - _LONGEST + 1) * (3 if mention.is_verb else 1)
        if description.possessor and description.possessor.pos == "PRON":
            value /= 4
        if key in taken:
            value /= 100
        elif owned and traits.lemma in taken:
            value *= 4
        return value, spelling(mention.text)[:1].islower()

    best = max(mentions, key=merit)
    return spelling(best.text) or one_line(best.text), best
