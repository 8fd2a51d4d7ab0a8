"""Whom the articles quote: one name for each source across stories, and the long table of speakers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from xcoref.core.records.chains import ChainType, Referent
from xcoref.core.records.result import Result
from xcoref.core.records.wording import TYPE_LABELS, spelling, wording
from xcoref.study.counts import ArticleKey, Counts, Row, rounded
from xcoref.study.inflection import singular_of_name
from xcoref.study.intervals import Tally
from xcoref.study.named import Use, concept_names, follow_concepts, named_uses
from xcoref.study.selection import Selection, has_voices
from xcoref.study.tone import NOT_MEASURED, NotMeasured

_FIGURES = (
    *("sentences", "quoted", "reported", "share", "share_low", "share_high", "all_sentences"),
    *("articles", "article_share", "article_share_low", "article_share_high", "all_articles", "named"),
)


class Sources:
    """A named speaker is followed across stories as a named chain is. Any other goes by its wording."""

    def __init__(self, stories: Iterable[Result] = ()) -> None:
        self._uses: list[Use] = []
        self._spellings: dict[str, Counter[str]] = {}
        for story in stories:
            self.add(story)

    def add(self, story: Result) -> None:
        """Call this for every story before asking for a name."""
        uses = list(named_uses(story))
        self._uses += uses  # a story that does not quote someone may still give their whole name
        named = {use.chain: use for use in uses}
        speakers = Counter(m.speaker for chain in story.chains for m in chain.mentions if m.speaker)
        speaking = [c for c in story.chains if any(m.referent_name in speakers for m in c.mentions)]
        homes = {r.name: (chain, r) for chain in reversed(speaking) for r in reversed(chain.referents)}
        for speaker, n in sorted(speakers.items()):
            self._spellings.setdefault(wording(speaker), Counter())[spelling(speaker)] += n
            chain, referent = homes.get(speaker, (None, None))
            if not _is_name(speaker, referent):
                continue
            use = Use(spelling(speaker), "person", story.topic, "", _key(speaker), speaker, "", "", n, "")
            if chain and referent:
                types = Counter(m.own_type for m in referent.mentions if m.own_type) or Counter([chain.type])
                use = use._replace(type=TYPE_LABELS[ChainType(types.most_common(1)[0][0])])
                # A ministry keeps its own name within the concept of its country.
                is_whole = chain.name == speaker or chain.type == ChainType.PERSON_NE
                if is_whole and chain.id in named and referent == chain.referents[0]:
                    use = named[chain.id]._replace(chain=use.chain, mentions=n)
            self._uses.append(use)

    def name(self, topic: str, speaker: str) -> str:
        """Of its spellings, a description takes one in lower case, and a name the plural if that is usual."""
        if name := spelling(self._names.get((topic, _key(speaker)), "")):
            one, many = (self._spellings.get(wording(form), Counter()).total() for form in (name, f"{name}s"))
            return f"{name}s" if many > one and name.lower() == singular_of_name(f"{name}s".lower()) else name
        return max(self._spellings.get(wording(speaker), [spelling(speaker)]))

    def is_named(self, topic: str, speaker: str) -> bool:
        """A description such as "an official" may stand for different people."""
        return (topic, _key(speaker)) in self._names

    @cached_property
    def _names(self) -> dict[tuple[str, str], str]:
        return concept_names(follow_concepts(self._uses))


def _is_name(speaker: str, referent: Referent | None) -> bool:
    """A capital does not make a name of "White House official", or of "Protesters" opening a sentence."""
    words = spelling(speaker).split()
    capitals = bool(words) and not (words[0].islower() or words[-1].islower())
    return capitals and (not referent or any(m.head[:1].isupper() for m in referent.mentions))


def _key(speaker: str) -> str:
    return f"speaker {speaker}"  # unlike any chain's id


class Said(NamedTuple):
    """A sentence that holds a speaker's words."""

    speaker: str
    start: int
    quoted: bool


def speaker_table(selection: Selection) -> Iterator[Row]:
    """A header, then a row for each speaker and cell, the most cited first.

    The unit is the sentence, which is quoted if any of the speaker's words in it are, and else reported.
    """
    if not any(map(has_voices, selection.stories)):
        raise NotMeasured(f"speakers were {NOT_MEASURED}: release 1.0.0 made this result; run it again")
    sources, knows_reported = Sources(), False

    def said(story: Result) -> Iterator[tuple[str, str, Said]]:
        nonlocal knows_reported
        sources.add(story)
        for chain in story.chains:
            for m in chain.mentions:
                knows_reported |= m.reported or m.reported_probability is not None
                chosen = not selection.concepts or selection.counted.of(story, chain, m)
                if m.speaker and (m.quoted or m.reported) and selection.keeps(m) and chosen:
                    yield "", m.doc, Said(m.speaker, m.sentence_span[0], m.quoted)

    counts = Counts(selection, said)
    rows: list[Row] = []
    sizes: Counter[str] = Counter()
    named: set[str] = set()
    for cell, facts in sorted(counts.facts[""].items()):
        sentences: dict[tuple[ArticleKey, str, int], bool] = {}
        for article, fact in facts:
            key = article, sources.name(article[0], fact.speaker), fact.start
            if sources.is_named(article[0], fact.speaker):
                named.add(key[1])
            sentences[key] = sentences.get(key, False) or fact.quoted
        tally = Tally((article, [name]) for article, name, _ in sentences)
        quoted = Counter(name for (_, name, _), is_quoted in sentences.items() if is_quoted)
        cited: dict[ArticleKey, set[str]] = {key: set() for key, own in counts.cells.items() if own == cell}
        for article, name, _ in sentences:
            cited[article].add(name)
        articles = Tally(cited.items())
        for name in tally.names:
            share, reach = tally.share(name), articles.share(name)
            reported = share.mentions - quoted[name] if knows_reported else None
            sizes[name] += share.mentions
            figures = share.mentions, quoted[name], reported, *rounded(*share[2:]), tally.mentions
            rows.append((name, *cell, *figures, share.articles, *rounded(*reach[2:]), articles.articles))
    yield counts.header(("speaker",), _FIGURES)
    for row in sorted(rows, key=lambda row: (-sizes[row[0]], row[0])):
        yield *row, row[0] in named
