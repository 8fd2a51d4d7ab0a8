"""Joins "I" to whoever says it, and the "she" of "she said" to whoever was speaking."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from xcoref.core.records.candidates import Candidate
from xcoref.methods.cascade.partition import Link
from xcoref.text.analysis import words
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.topic import Analysis
from xcoref.text.quotations.lexicon import SPEECH
from xcoref.text.quotations.speakers import Speakers, is_age, quotations

_REACH = 5  # sentences with words of the article's own
_GENDERS = {"he": "male", "she": "female"}


def with_speakers(analysis: Analysis, mentions: Sequence[Candidate], links: Iterable[Link]) -> Iterator[Link]:
    """The ``links``, with these rules in place of a pronoun's link wherever they have an answer."""
    speakers = Speakers(analysis, mentions)
    continued = {
        link.right: link
        for _, group in groupby(mentions, key=lambda mention: mention.document)
        for link in _continued_speech(analysis, speakers, list(group))
    }
    for link in links:
        yield continued.pop(link.right, link) if link.right.is_pronoun else link
    yield from continued.values()
    for left, pronoun, is_speaker in speakers.first_persons():
        reason = "the person quoted" if is_speaker else "the same voice speaks"
        yield Link(left, pronoun, "speaker", 0.9 if is_speaker else 0.8, reason)


def _continued_speech(
    analysis: Analysis, speakers: Speakers, mentions: Sequence[Candidate]
) -> Iterator[Link]:
    """News names a speaker and goes on with "he said", past all whom the speaker talks about.

    The floor is held by the last person who was the subject of one of the article's own sentences.
    """
    document = mentions[0].document
    found, tokens = quotations(analysis, document), document.tokens
    quoted = {speakers.mention(document, q.speaker) for q in found.outer if q.speaker}
    own = sorted({t.sentence for t in tokens if t.pos != "PUNCT" and not found.at(t.i)})
    place = {sentence: n for n, sentence in enumerate(own)}
    floor: list[tuple[Candidate, object]] = []  # each holder, and who they are
    genders: dict[object, str] = {}
    rival = -1  # the last sentence with a person as the subject of a lesser clause
    for mention in sorted(mentions, key=lambda mention: mention.head.i):
        head, verb = mention.head, tokens[mention.head.head]
        subject = head.dep in ("nsubj", "nsubjpass")
        speaks = mention in quoted or (head.dep == "nsubj" and verb.lemma in SPEECH and verb.dep != "ccomp")
        if found.at(head.i) or head.sentence not in place:
            continue
        traits, gender = analysis.traits(mention), _GENDERS.get(plain(head), "")
        if not (speaks or (subject and verb.dep == "ROOT")):
            if subject and traits.category == "person":
                rival = head.sentence
        elif gender and head.sentence == rival:  # "While Ortiz agreed, she said..." is for the backbone
            floor.append((mention, mention))
            genders[mention] = gender
        elif (gender or is_age(mention)) and speaks:
            earliest = place[head.sentence] - _REACH
            near = [(m, who) for m, who in floor[-4:] if place[m.head.sentence] >= earliest]
            fitting = [(m, who) for m, who in near if not gender or genders.get(who, "") in ("", gender)]
            if fitting:
                holder, who = fitting[-1]
                genders[who] = genders.get(who) or gender
                floor.append((mention, who))
                yield Link(holder, mention, "speaker", 0.8, "the last speaker goes on")
        elif gender:
            if not floor or genders.get(floor[-1][1], "") not in ("", gender):
                floor.append((mention, mention))
                genders[mention] = gender
        elif traits.category == "person":
            entity = traits.entity or (analysis.entity_of[traits.titled] if traits.titled else None)
            floor.append((mention, entity or mention))
            if known := (entity.gender if entity else "") or words.NOUN_GENDERS.get(traits.lemma):
                genders[entity or mention] = known
