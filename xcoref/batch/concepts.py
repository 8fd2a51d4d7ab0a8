"""Named concepts across stories. Chains of different stories match by linked page, else by name."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from xcoref.records.chains import Chain, ChainType, Mention
from xcoref.records.document import Document, Topic
from xcoref.records.result import Result
from xcoref.records.wording import TYPE_LABELS, by_wording, spelling, wording

_NOT_NAMES = frozenset({"DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL"})
_NAMED_SHARE = 0.2
_MIDDLE_INITIAL = re.compile(r"(?<=[a-z]) [A-Z]\.(?= [A-Z][a-z])")


class Use(NamedTuple):
    """How one outlet speaks of one named chain in one story."""

    name: str  # the user's name for the chain, else its linked page, else its full name
    type: str
    chain: str
    chain_name: str
    outlet: str
    group: str
    mentions: int
    wordings: str
    topic: str = ""


@dataclass(frozen=True)
class Concept:
    name: str
    type: str
    uses: Sequence[Use]
    topics: Counter[str]  # its mentions in each


def named_concepts(result: Result, documents: Sequence[Document]) -> list[Use]:
    parsed = {document.id: document for document in documents}
    renamed = {wording(c["name"]) for c in result.settings.get("corrections", ()) if c["action"] == "rename"}
    uses = []
    for chain in result.chains:
        name = chain.name if wording(chain.name) in renamed else chain.page or _full_name(chain, parsed)
        if not name:
            continue
        by_outlet: dict[tuple[str, str], list[Mention]] = {}
        for mention in chain.mentions:
            article = parsed[mention.doc].article
            by_outlet.setdefault((article.outlet, article.group), []).append(mention)
        facts = name, TYPE_LABELS[chain.type], chain.id, chain.name
        for (outlet, group), mentions in sorted(by_outlet.items()):
            words = "; ".join(f"{w} ({len(ms)})" for w, ms in by_wording(mentions) if not ms[0].pronoun)
            uses.append(Use(*facts, outlet, group, len(mentions), words))
    return uses


def _full_name(chain: Chain, documents: Mapping[str, Document]) -> str:
    """The name, without titles, that heads a fair part of the mentions: "Ada Okafor" rather than "Okafor"."""
    names: Counter[str] = Counter()
    for mention in chain.mentions:
        document = documents[mention.doc]
        head = document.token_range(*mention.head_span)
        if (entity := document.entity_at(head.start)) and entity.label not in _NOT_NAMES:
            names[spelling(document.slice(entity.first, entity.stop))] += 1
    if names.total() < max(1, _NAMED_SHARE * sum(not mention.pronoun for mention in chain.mentions)):
        return ""
    usual = names.most_common(1)[0][0]
    longer = (name for name, _ in names.most_common() if " " in name and usual in name.split())
    return next(longer, usual) if chain.type is ChainType.PERSON_NE else usual


def follow_concepts(summaries: Mapping[str, Mapping[str, Any]]) -> list[Concept]:
    """The concepts of all topics: those in most stories first."""
    found: dict[tuple[str, str], list[Use]] = {}
    for topic, summary in summaries.items():
        for use in map(Use._make, summary["concepts"]):
            key = wording(_MIDDLE_INITIAL.sub("", use.name)).replace("-", " ")
            # One story's Smith need not be another's.
            alone = use.type == TYPE_LABELS[ChainType.PERSON_NE] and " " not in key
            found.setdefault((key, topic if alone else ""), []).append(use._replace(topic=topic))
    concepts = []
    for uses in found.values():
        topics: Counter[str] = Counter()
        for use in uses:
            topics[use.topic] += use.mentions
        concepts.append(
            Concept(_commonest(u.name for u in uses), _commonest(u.type for u in uses), uses, topics)
        )
    return sorted(concepts, key=lambda c: (-len(c.topics), -c.topics.total(), c.name))


def _commonest(values: Iterable[str]) -> str:
    return Counter(values).most_common(1)[0][0]


def dates_of(topic: Topic) -> list[str]:
    return sorted({article.date[:10] for article in topic.articles if article.date})


def concept_table(concepts: Sequence[Concept], topics: Sequence[Topic]) -> Iterator[Sequence[Any]]:
    """One row for each concept, story, chain and outlet."""
    yield (
        *("concept_id", "concept", "type", "stories", "topic", "date", "chain", "chain_name"),
        *("outlet", "group", "mentions", "wordings"),
    )
    first_day = {topic.name: min(dates_of(topic), default="") for topic in topics}
    for number, concept in enumerate(concepts, 1):
        for use in sorted(concept.uses, key=lambda use: (first_day[use.topic], use.topic)):
            yield (
                *(number, concept.name, concept.type, len(concept.topics), use.topic, first_day[use.topic]),
                *(use.chain, use.chain_name, use.outlet, use.group, use.mentions, use.wordings),
            )
