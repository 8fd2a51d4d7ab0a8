"""What the study page knows: the articles, each concept's mentions, their sentences, and proposed terms."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any
from urllib.parse import quote

from xcoref.records.chains import Chain, Mention
from xcoref.records.document import Article
from xcoref.records.result import Result
from xcoref.records.wording import count_words, shorten
from xcoref.study.codebook import Codebook
from xcoref.study.coding import codebook_of
from xcoref.study.dimensions import PERIODS, value_of
from xcoref.study.labels import label
from xcoref.study.named import Concept, Use, follow_concepts, named_uses
from xcoref.study.proposals import Proposal, Proposer, Recurring
from xcoref.study.remarks import TermUse
from xcoref.study.selection import in_voice
from xcoref.study.terms import rejection

# The page stays light. Its figures count every mention, and the tables beside it hold everything.
NAMED_SHOWN = 30
_SENTENCES = 15_000  # for the codebook's concepts, and as many for the named ones
_AROUND = 300  # characters on each side of a mention in a very long sentence
_MOST_VALUES = 30  # of a column of the user's; with more it is no way to group articles


def report_link(topic: str) -> str:
    return f"{quote(os.fsencode(topic), safe='')}/report.html"


class _Pool(dict[Any, int]):
    """Numbers each distinct value, so that the page holds it once."""

    def __missing__(self, value: Any) -> int:
        self[value] = len(self)
        return self[value]


class StudyData:
    """Show it every story with ``survey``, and then all of them again with ``collect``."""

    def __init__(self) -> None:
        self.codebook: Codebook | None = None
        self._use: TermUse | None = None
        self._proposer: Proposer | None = None
        self._recurring = Recurring()
        self._uses: list[Use] = []
        self._coded = 0
        self._articles: dict[tuple[str, str], dict[str, Any]] = {}
        self._texts, self._sentences = _Pool({"": 0}), _Pool()
        self._rows: dict[tuple[bool, str], list[list[int]]] = defaultdict(list)
        self.named: list[Concept] = []

    def survey(self, story: Result) -> None:
        if not self.codebook and (codebook := codebook_of(story)):
            self.codebook, self._use, self._proposer = codebook, TermUse(codebook), Proposer(codebook)
        if self._use and self._proposer:
            self._use.add(story)
            self._proposer.learn(story)
        self._uses += named_uses(story)
        self._coded += sum(bool(m.code) and not m.pronoun for chain in story.chains for m in chain.mentions)
        self._articles |= {(story.topic, article.id): _article(article) for article in story.articles}

    @property
    def remarks(self) -> list[str]:
        return self._use.remarks() if self._use else []

    @property
    def sizes(self) -> list[str]:
        return self._use.sizes() if self._use else []

    def collect(self, stories: Iterable[Result]) -> dict[str, Any]:
        self.named = follow_concepts(self._uses)
        shown = self.named[:NAMED_SHOWN]
        names = {(use.topic, use.chain): n for n, concept in enumerate(shown) for use in concept.uses}
        self._people = {
            (u.topic, u.chain_name): c.name for c in self.named if c.type == "person" for u in c.uses
        }
        self._places = {key: n for n, key in enumerate(sorted(self._articles))}
        # Every mention has its sentence, or in a large corpus those of every nth article.
        coded_step = 1 + self._coded // _SENTENCES
        named_step = 1 + sum(concept.topics.total() for concept in shown) // (2 * _SENTENCES)
        for story in stories:
            self._topic, self._text = story.topic, {article.id: article.text for article in story.articles}
            for chain in story.chains:
                named = names.get((story.topic, chain.id))
                for mention in (m for m in chain.mentions if not m.pronoun):
                    if mention.code:
                        self._rows[True, mention.code].append(self._row(chain, mention, coded_step))
                    if named is not None:
                        self._rows[False, str(named)].append(self._row(chain, mention, named_step))
            (self._proposer or self._recurring).count(story, self._example)
        concepts = [self._coded_concept(name) for name in (self.codebook.include if self.codebook else ())]
        concepts += [
            {"name": c.name, "type": c.type, "mentions": sorted(self._rows[False, str(n)])}
            for n, c in enumerate(shown)
        ]
        recurring = {} if self.codebook else {k: self._recurring.ranked(k) for k in ("people", "thing")}
        return {
            "concepts": concepts,
            "recurring": {kind: list(map(self._proposal, found)) for kind, found in recurring.items()},
            **self._article_table(),
            "texts": list(self._texts),
            "sentences": list(self._sentences),
        }

    def _coded_concept(self, name: str) -> dict[str, Any]:
        assert self.codebook and self._use and self._proposer
        return {
            "name": name,
            "include": [(term, self._use.included[name, term]) for term in self.codebook.include[name]],
            "exclude": [(term, self._use.excluded[name, term]) for term in self.codebook.exclude[name]],
            "mentions": sorted(self._rows[True, name]),
            "proposals": list(map(self._proposal, self._proposer.ranked(name))),
        }

    def _proposal(self, p: Proposal) -> dict[str, Any]:
        counts = {name: getattr(p, name) for name in ("term", "mentions", "articles", "stories")}
        counts["exclusion"] = rejection(p.term, ())
        examples = [self._with_sentence(*example) for example in (*p.found_examples, *p.examples)]
        return counts | {"found": p.found, "examples": examples}

    def _example(self, chain: Chain, mention: Mention) -> Any:
        return self._facts(chain.id, mention), _excerpt(mention, self._text[mention.doc])

    def _row(self, chain: Chain, mention: Mention, step: int) -> list[int]:
        facts = self._facts(chain.id, mention)
        if facts[0] % step:
            return self._numbered(facts)
        return self._with_sentence(facts, _excerpt(mention, self._text[mention.doc]))

    def _facts(self, chain: str, m: Mention) -> tuple[Any, ...]:
        voice = 2 if m.scare_quoted else int(in_voice(m, "quoted"))
        speaker = self._people.get((self._topic, m.speaker), m.speaker)  # one name in all stories
        return self._places[self._topic, m.doc], m.id, voice, chain, label(m), m.coded_by, speaker

    def _numbered(self, facts: Sequence[Any]) -> list[int]:
        return [*facts[:3], *(self._texts[text] for text in facts[3:])]

    def _with_sentence(self, facts: Sequence[Any], excerpt: tuple[str, int, int]) -> list[int]:
        """Article, id, voice, chain, label, way of coding, speaker; the sentence, and the place in it."""
        return [*self._numbered(facts), self._sentences[excerpt[0]], *excerpt[1:]]

    def _article_table(self) -> dict[str, Any]:
        articles = [{"story": key[0], **self._articles[key]} for key in self._places]
        values: dict[str, Counter[str]] = defaultdict(Counter)
        for article in articles:
            for column, value in article["meta"].items():
                values[column][value] += 1
        columns = [
            c for c, seen in sorted(values.items()) if 1 < len(seen) <= min(_MOST_VALUES, seen.total() / 2)
        ]
        for article in articles:
            article["meta"] = [article["meta"].get(column, "") for column in columns]
        return {"articles": articles, "columns": columns}


def _article(article: Article) -> dict[str, Any]:
    keys = {key: value_of(key, article, "") or "" for key in ("outlet", "group", *PERIODS)}
    return keys | {
        "doc": article.id,
        "title": shorten(article.title or article.text.strip().partition("\n")[0], 140),
        "words": count_words(article.text),
        "meta": {column: value for column, value in article.meta.items() if 0 < len(value) <= 80},
    }


def _excerpt(mention: Mention, text: str) -> tuple[str, int, int]:
    """The mention's sentence and its place there, in code points."""
    first, stop = mention.sentence_span
    if stop - first > 3 * _AROUND:
        first, stop = max(first, mention.start - _AROUND), min(stop, mention.end + _AROUND)
    return text[first:stop], mention.start - first, mention.end - first
