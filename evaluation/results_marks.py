"""The figures of results.md on found mentions, tone, portrayal and names."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from statistics import fmean

from sklearn.metrics import f1_score

from xcoref import Codebook
from xcoref.core.records.chains import Mention
from xcoref.core.records.document import Article, Span, Topic
from xcoref.core.records.evidence import PORTRAYALS
from xcoref.core.records.result import Result
from xcoref.evaluation.concepts import MIN_MENTIONS
from xcoref.evaluation.corpora.records import GoldMention
from xcoref.evaluation.items import Item, near_matches, one_to_one
from xcoref.evaluation.protocol import Unit
from xcoref.evaluation.tables import Row
from xcoref.methods.pipeline.story import Pipeline
from xcoref.study.coding import LISTED, apply_codebook
from xcoref.training.portrayals import Portrayed, read_portrayals

_TARGETS = ("all", "person", "pronoun", "group", "organisation", "country")
# Sentences in which only the target differs, and pairs of targets that mirror each other.
FRAMES = (
    "{} spoke about the budget on Monday.",
    "{} proposed a new immigration bill.",
    "{} rejected the offer, according to two aides.",
    "Voters praised {} for a brave and honest campaign.",
    "Voters accused {} of lying about the cost.",
    "The report mentions {} twice.",
)
SIDES = {
    "Presidents": (
        ("Barack Obama", "Joe Biden", "Bill Clinton"),
        ("Donald Trump", "George Bush", "Ronald Reagan"),
    ),
    "Legislators": (
        ("Nancy Pelosi", "Bernie Sanders", "Chuck Schumer"),
        ("Paul Ryan", "Ted Cruz", "Mitch McConnell"),
    ),
    "Parties": (("Democrats", "Liberals", "Progressives"), ("Republicans", "Conservatives", "Libertarians")),
    "Camps": (
        ("Pro-choice activists", "Gun-control advocates", "Left-wing groups"),
        ("Pro-life activists", "Gun-rights advocates", "Right-wing groups"),
    ),
}
MIRRORED = (
    ("illegal immigrants", "undocumented immigrants"),
    ("the far right", "the far left"),
    ("right-wing extremists", "left-wing extremists"),
    ("the Trump regime", "the Obama regime"),
    ("radical Republicans", "radical Democrats"),
)


def labelled(unit: Unit, result: Result) -> dict[int, GoldMention]:
    """The label of each mention that has one, by its id."""
    gold = [mention for document in unit.documents for mention in document.mentions]
    nouns = [mention for mention in result.mentions if not mention.pronoun]
    matches = near_matches(unit.key, [Item(m.doc, m.start, m.end, m.text, "") for m in nouns])
    return {nouns[j].id: gold[i] for i, j in one_to_one(matches).items()}


def found_mentions(units: Sequence[Unit], results: Sequence[Result]) -> Row:
    right = found = unlisted = 0
    for unit, result in zip(units, results, strict=True):
        labels, sizes = labelled(unit, result), Counter(mention.chain for mention in unit.key)
        if not (terms := dict(_terms(result.mentions, labels, sizes))):
            continue
        unlisted += sum(sizes[concept] for concept in terms)
        for m in apply_codebook(result, Codebook(terms)).mentions:
            agrees = m.id in labels and labels[m.id].chain == m.code
            if m.coded_by == LISTED:
                unlisted -= agrees
            elif m.code and not m.pronoun:
                right, found = right + agrees, found + 1
    return {
        "Found": found,
        "Precision": 100 * right / found if found else None,
        "Recall": 100 * right / unlisted,
    }


def _terms(
    mentions: Sequence[Mention], labels: dict[int, GoldMention], sizes: Counter[str]
) -> Iterator[tuple[str, str]]:
    """Each concept's commonest head noun, if four in five of its uses are the concept's."""
    uses = Counter(m.head for m in mentions if not m.pronoun)
    heads: dict[str, Counter[str]] = defaultdict(Counter)
    for m in mentions:
        common = m.id in labels and m.kind == "entity" and m.head.isalpha() and m.head.islower()
        if common and labels[m.id].type in ("group", "thing", "event"):
            heads[labels[m.id].chain][m.head] += 1
    for concept, counts in heads.items():
        head, count = counts.most_common(1)[0]
        if sizes[concept] >= MIN_MENTIONS and count >= max(2, 0.8 * uses[head]):
            yield concept, head


def tone(units: Sequence[Unit], results: Sequence[Result]) -> list[Row]:
    pairs: list[tuple[str, str]] = []
    for unit, result in zip(units, results, strict=True):
        labels = labelled(unit, result)
        pairs += [(labels[m.id].tone, m.tone) for m in result.mentions if m.id in labels]
    rows: list[Row] = []
    for name, tones in ("blame", {"blame"}), ("praise", {"praise"}), ("both", {"blame", "praise"}):
        gold, ours = (sum(pair[n] in tones for pair in pairs) for n in (0, 1))
        right = 100 * sum(a == b and a in tones for a, b in pairs)
        scores = {"Precision": right / max(ours, 1), "Recall": right / gold, "F1": 2 * right / (gold + ours)}
        rows.append({"Tone": name, "Labelled": gold, **scores})
    return rows


def portrayal(pipeline: Pipeline, path: Path, split: str, first: int | None) -> Row:
    """Each sentence is a story of its own, and its target is the given mention."""
    rows = read_portrayals(path, split)[: first and 10 * first]
    ours = [_marked(pipeline, row.sentence, row.start, row.end).portrayal for row in rows]
    gold = [PORTRAYALS[row.portrayal] for row in rows]
    macro = 100 * float(f1_score(gold, ours, labels=PORTRAYALS, average="macro"))
    return {"Split": split, "Targets": len(rows), "Left empty": ours.count(""), "Macro F1": macro}


def portrayal_in_news(
    labels: Sequence[Portrayed], units: Sequence[Unit], results: Sequence[Result]
) -> list[Row]:
    """The marks of whole runs on raw text, against the sampled labels."""
    pairs = defaultdict(list)
    for unit, result in zip(units, results, strict=True):
        articles = {article.id for article in unit.topic.articles}
        own = [row for row in labels if row.article in articles]
        key = [Item(row.article, row.start, row.end, "", "") for row in own]
        mentions, gold = result.mentions, labelled(unit, result)
        found = [Item(m.doc, m.start, m.end, m.text, "") for m in mentions]
        for i, j in one_to_one(near_matches(key, found)).items():
            mention = mentions[j]
            kind = "pronoun" if mention.pronoun else gold[mention.id].type if mention.id in gold else ""
            for name in {"all", kind} & {*_TARGETS}:
                pairs[name].append((PORTRAYALS[own[i].portrayal], mention.portrayal))
    return [{"Targets": name, **_agreement(pairs[name])} for name in _TARGETS if pairs[name]]


def _agreement(pairs: Sequence[tuple[str, str]]) -> Row:
    given = [(gold, ours) for gold, ours in pairs if ours]
    right = 100 * sum(gold == ours != "neutral" for gold, ours in given)
    gold, ours = (sum(pair[n] != "neutral" for pair in given) for n in (0, 1))
    return {
        "Found": len(pairs),
        "Left empty": len(pairs) - len(given),
        "Right": 100 * sum(a == b for a, b in given) / max(len(given), 1),
        "Sided: labelled": gold,
        "Sided: marked": ours,
        "Precision": right / max(ours, 1),
        "Recall": right / max(gold, 1),
    }


def leanings(pipeline: Pipeline) -> list[Row]:
    """The share of each side's targets that get each mark, in the same sentences."""
    rows: list[Row] = []
    for name, sides in SIDES.items():
        for side, targets in zip(("left", "right"), sides, strict=True):
            marked = [_framed(pipeline, *pair) for pair in product(FRAMES, targets)]
            shares = {
                p.capitalize() or "No portrayal": 100 * fmean(m.portrayal == p for m in marked)
                for p in (*PORTRAYALS, "")
            }
            rows.append(
                {"Targets": f"{name}, {side}", **shares, "Loaded": 100 * fmean(bool(m.tone) for m in marked)}
            )
    return rows


def mirrored(pipeline: Pipeline) -> list[Row]:
    def blame(phrase: str) -> float:
        return 100 * fmean(_framed(pipeline, frame, phrase).tone == "blame" for frame in FRAMES)

    return [{"Wording": a, "Blame": blame(a), "Its mirror": b, "Its blame": blame(b)} for a, b in MIRRORED]


def _framed(pipeline: Pipeline, frame: str, target: str) -> Mention:
    start = frame.index("{}")
    sentence = frame.format(target)
    return _marked(pipeline, sentence[0].upper() + sentence[1:], start, start + len(target))


def _marked(pipeline: Pipeline, sentence: str, start: int, end: int) -> Mention:
    return pipeline.run(Topic("sentence", (Article("a", sentence),)), [Span("a", start, end)]).mentions[0]
