"""Finished clusters to the records of a result."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from xcoref.core.records.amending import amended
from xcoref.core.records.candidates import Candidate
from xcoref.core.records.chains import Chain, Mention
from xcoref.core.records.document import Token, Topic, is_hyphen
from xcoref.core.records.result import Result
from xcoref.core.records.wording import wording
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Partition
from xcoref.methods.default.confidence import learned_confidences
from xcoref.methods.default.constraints import chain_type
from xcoref.methods.default.linkage import suggestions
from xcoref.methods.pipeline.naming import name_chain
from xcoref.methods.pipeline.paths import confidences, neighbours
from xcoref.methods.pipeline.stances import with_stances
from xcoref.methods.pipeline.voices import with_voices
from xcoref.methods.recipe import Weigh
from xcoref.text.analysis.topic import Analysis

_BLANK = Mention(0, "", 0, 0, "", "", (0, 0), (0, 0))  # quicker to amend than a mention is to construct


def assemble(
    topic: Topic,
    partition: Partition,
    context: Context,
    weigh: Weigh | None,
    *,
    settings: Mapping[str, Any],
    models: Mapping[str, str],
    warnings: tuple[str, ...],
) -> Result:
    """Number mentions by article and position, and chains by size."""
    in_order = sorted(partition.mentions, key=lambda m: (m.document.id, m.start, -m.end))
    ids = {candidate.id: n for n, candidate in enumerate(in_order)}
    analysis, links = context.analysis, neighbours(partition.merges)
    reading = partition.reading
    learned = learned_confidences(partition, reading) if reading else {}
    chains = []
    taken: set[str] = set()
    numbers = count(1)
    for n, cluster in enumerate(partition, 1):
        name, centre = name_chain(
            [m for m in cluster.mentions if m not in partition.applied] or cluster.mentions, analysis, taken
        )
        taken.add(wording(name))
        confidence = confidences(centre.id, links)
        if reading:
            confidence = {n: learned.get(n, strength) for n, strength in confidence.items()}
        elif weigh:
            confidence = weigh(cluster.mentions, confidence, context)
        referents = partition.referents(cluster)
        if len(referents) > 1:
            referents.sort(key=lambda group: (-len(group), min(m.id for m in group)))
        mentions = []
        for group in referents:
            referent = (
                f"r{next(numbers)}",
                name if len(referents) == 1 else name_chain(group, analysis, ())[0],
            )
            mentions += [
                _mention(m, ids[m.id], confidence[m.id], referent, m in partition.applied, analysis)
                for m in group
            ]
        mentions.sort(key=lambda mention: mention.id)
        # A concept of several referents has the page of the one that it is named after.
        page = cluster.page if len(referents) == 1 else partition.pages.get(centre, "")
        if (entity := analysis.traits(centre).entity) and name == entity.country != entity.label:
            page = ""  # only the country's parts are named, and their pages are not its page
        chains.append(Chain(f"c{n}", name, cluster.type, tuple(mentions), page))
    chains = with_voices(chains, in_order, analysis)
    merges = tuple(amended(m, left=ids[m.left], right=ids[m.right]) for m in partition.merges)
    articles = tuple(sorted(topic.articles, key=lambda article: article.id))
    result = Result(topic.name, articles, tuple(chains), merges, settings, models, topic.intake, warnings)
    if not reading:
        return result
    near = tuple(amended(s, left=ids[s.left], right=ids[s.right]) for s in suggestions(partition, reading))
    return replace(result, chains=tuple(with_stances(chains, in_order, reading)), suggestions=near)


def _word_start(candidate: Candidate, token: Token) -> int:
    """Where a hyphenated word begins: the parser sees "flip-flopping" as three."""
    tokens, i = candidate.document.tokens, token.i
    while i - 2 >= candidate.first and is_hyphen(tokens, i - 1):
        i -= 2
    return tokens[i].start


def _mention(
    candidate: Candidate,
    number: int,
    confidence: float,
    referent: tuple[str, str],
    applied: bool,
    analysis: Analysis,
) -> Mention:
    document, head, start, end = candidate.document, candidate.head, candidate.start, candidate.end
    tokens, sentences = document.tokens, document.sentences
    first = tokens[sentences[tokens[candidate.first].sentence].start]
    last = tokens[sentences[tokens[candidate.stop - 1].sentence].stop - 1]
    return amended(
        _BLANK,
        id=number,
        doc=document.id,
        start=start,
        end=end,
        text=candidate.text,
        head=head.lemma,
        head_span=(max(head.start, start), min(head.end, end)),
        sentence_span=(min(first.start, start), max(last.end, end)),
        modifiers=tuple([document.text[_word_start(candidate, t) : t.end] for t in candidate.modifiers]),
        kind=candidate.kind or ("event" if candidate.is_verb else "entity"),
        pronoun=candidate.is_pronoun,
        confidence=round(confidence, 3),
        referent=referent[0],
        referent_name=referent[1],
        applied=applied,
        own_type=str(chain_type(analysis.traits(candidate)) or ""),
    )
