"""The methods paragraph: what a run read and did, in words that a paper can use."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from itertools import combinations
from typing import Any

from xcoref._version import __version__
from xcoref.core.config import Settings
from xcoref.core.errors import InputError
from xcoref.core.records.document import Intake
from xcoref.core.records.result import Result
from xcoref.core.records.wording import plural
from xcoref.study.coding import LISTED
from xcoref.study.sample_scores import score_sheets
from xcoref.study.sample_sheet import Answers, rows_in

_STATUSES = {
    "empty": "without text",
    "paywalled": "cut off by a paywall",
    "duplicate": "copied from another",
    "not-english": "not in English",
    "failed": "unreadable",
}
_SOUND = "read", True
_SOURCES = {
    "xcoref": "its default method, which adapts the sieves of XCoref (Zhukova, Hamborg, Donnay and Gipp)",
    "paper": "its implementation of XCoref (Zhukova, Hamborg, Donnay and Gipp)",
    "paper-interm": "its implementation of the intermediate XCoref (Zhukova, Hamborg, Donnay and Gipp)",
    "tca": "its implementation of Target Concept Analysis (Hamborg, Zhukova and Gipp)",
    "tca-preproc": "Target Concept Analysis (Hamborg, Zhukova and Gipp) on the mentions of XCoref",
    "lemma": "the baseline that joins mentions with the same head word",
    "xcore": "its implementation of the neural model xCoRe (Martinelli et al.)",
}
_MODELS = {"parser": "parser", "embeddings": "word vectors", "linker": "linker", "backbone": "first pass"}
_MOST_LISTED = 12  # groups, concepts or terms


def methods_paragraph(
    stories: Iterable[Result], intake: Iterable[Intake] | None = None, sheets: Sequence[Answers] = ()
) -> str:
    """One paragraph of plain text on the stories of one run. ``stories`` is read once.

    ``intake`` is a corpus's account of all its inputs. Without it, the stories' own accounts are used.
    """
    methods, found = Methods(), [0] * len(sheets)
    for story in stories:
        methods.add(story)
        found = [n + rows_in(sheet, story) for n, sheet in zip(found, sheets, strict=True)]
    samples: dict[frozenset[str], list[Answers]] = {}
    for n, sheet in zip(found, sheets, strict=True):
        if n < len(sheet.rows):
            lost = plural(len(sheet.rows) - n, "row")
            raise InputError(f"{sheet.coder}: this result lacks {lost} of the sheet; draw a new one from it")
        samples.setdefault(frozenset(sheet.rows), []).append(sheet)
    checks = (sentence for coders in samples.values() for sentence in _checked(score_sheets(coders)))
    return " ".join([methods.paragraph(intake), *checks])


class Methods:
    """Gathers the facts a story at a time, so that a corpus need not be held in memory."""

    def __init__(self) -> None:
        self._count: Counter[str] = Counter()
        self._outlets: set[str] = set()
        self._days: set[str] = set()
        self._groups: Counter[str] = Counter()
        self._inputs: Counter[tuple[str, bool]] = Counter()
        self._setups: list[tuple[Mapping[str, Any], Mapping[str, str]]] = []
        self._codebooks: list[Any] = []
        self._judges: Counter[tuple[str, int]] = Counter()
        self._corrections: Counter[str] = Counter()

    def add(self, story: Result) -> None:
        count = self._count
        count.update(stories=1, articles=len(story.articles))
        self._outlets |= {article.outlet for article in story.articles if article.outlet}
        self._days |= {article.date[:10] for article in story.articles if article.date}
        count["undated"] += sum(not article.date for article in story.articles)
        self._groups.update(article.group for article in story.articles)
        self._inputs.update((entry.status, entry.used) for entry in story.intake)
        for mention in (m for chain in story.chains for m in chain.mentions):
            count["mentions"] += 1
            count["quoted"] += mention.quoted
            count["reported"] += mention.reported
            count["listed" if mention.coded_by == LISTED else "found"] += bool(mention.code)
        settings = dict(story.settings)
        self._corrections.update(c["action"] for c in settings.pop("corrections", ()) if not c.get("off"))
        if (codebook := settings.pop("codebook", None)) and codebook not in self._codebooks:
            self._codebooks.append(codebook)
        if (settings, story.models) not in self._setups:
            self._setups.append((settings, story.models))
        if judgement := story.judgement:
            self._judges[judgement.model, judgement.prompt_version] += 1
            count["unjudged"] += bool(judgement.failure)
            count["placed"] += len({n for placement in judgement.placements for n in placement.mentions})

    def paragraph(self, intake: Iterable[Intake] | None = None) -> str:
        if not self._count["stories"]:
            return "No story was resolved."
        inputs = self._inputs if intake is None else Counter((e.status, e.used) for e in intake)
        parts = self._material(), _exclusions(inputs), self._method(), self._edits(), self._coding()
        return " ".join(sentence for part in parts for sentence in part)

    def _material(self) -> Iterator[str]:
        count, text = self._count, f"We analysed {plural(self._count['articles'], 'article')}"
        if self._outlets:
            text += f" from {plural(len(self._outlets), 'outlet')}"
        text += f", divided into {count['stories']:,} stories" if count["stories"] > 1 else " as one story"
        yield text + "."
        if self._days:
            first, last = min(self._days), max(self._days)
            undated = f" ({count['undated']:,} without a date)" if count["undated"] else ""
            dates = f"of publication was {first}" if first == last else f"ran from {first} to {last}"
            yield f"The date{'s' * (first != last)} {dates}{undated}."
        if any(self._groups):
            groups = [f"{group or 'no group'} ({n:,})" for group, n in sorted(self._groups.items())]
            yield f"By group, the articles were {_listed(groups)}."

    def _method(self) -> Iterator[str]:
        if len(self._setups) > 1:
            yield f"The stories were resolved in {len(self._setups)} different ways."
        for settings, models in self._setups:
            yield from _setup(settings, models)
        count = self._count
        yield f"The result holds {plural(count['mentions'], 'mention')}."
        if count["quoted"]:
            yield f"Rules marked {plural(count['quoted'], 'mention')} as quoted, scare quotes included."
        if count["reported"]:
            yield f"Rules marked {count['reported']:,} as attributed to someone without quotation marks."

    def _edits(self) -> Iterator[str]:
        count = self._count
        if self._judges:
            judges = _listed(
                [f"{model or 'unnamed'}, prompt version {n}" for model, n in sorted(self._judges)]
            )
            if count["unjudged"] == self._judges.total():
                yield f"A language model ({judges}) was asked to review the chains, but did not finish."
            else:
                moved = plural(count["placed"], "mention")
                yield f"A language model ({judges}) reviewed the chains and placed {moved}."
                if unjudged := count["stories"] - self._judges.total() + count["unjudged"]:
                    yield f"It left {unjudged:,} of the {count['stories']:,} stories unreviewed."
        if self._corrections:
            kinds = ", ".join(f"{action}: {n:,}" for action, n in sorted(self._corrections.items()))
            yield f"We gave {plural(self._corrections.total(), 'correction')} ({kinds})."
        else:
            yield "We made no corrections to the chains."

    def _coding(self) -> Iterator[str]:
        for rows in self._codebooks:
            yield f"A codebook defined {plural(len(rows), 'concept')}: {_listed(list(map(_concept, rows)))}."
        if self._codebooks:
            listed, found = plural(self._count["listed"], "mention"), self._count["found"]
            yield f"Its terms matched {listed}, and xcoref added {found:,} more, pronouns included."


def _exclusions(inputs: Counter[tuple[str, bool]]) -> Iterator[str]:
    def kinds(used: bool) -> list[tuple[int, str]]:
        found = sorted((status, n) for (status, was_used), n in inputs.items() if was_used == used)
        return [
            (n, f"{n:,} {_STATUSES.get(s, s)}") for s, n in found if s != "ignored" and (s, used) != _SOUND
        ]

    if lost := kinds(False):
        total = plural(sum(n for n, _ in lost), "further input")
        yield f"We excluded {total}: {_listed([text for _, text in lost])}."
    elif inputs:
        yield "No article was excluded."
    if flagged := kinds(True):
        yield f"The articles used include {_listed([text for _, text in flagged])}."


def _setup(settings: Mapping[str, Any], models: Mapping[str, str]) -> Iterator[str]:
    method = settings.get("method", "")
    tool = f"xcoref {models.get('xcoref', '')}".strip()
    done = (
        "Mentions that we supplied were" if settings.get("mentions") == "given" else "Mentions were found and"
    )
    yield f"{done} joined into chains by {tool}" + (
        f" with {_SOURCES[method]}." if method in _SOURCES else "."
    )
    yield from _trained(settings, models)
    details = [f"{words} = {models[key]}" for key, words in _MODELS.items() if key in models]
    details += [f"{key} = {settings[key]}" for key in ("granularity", "country") if settings.get(key)]
    if sieves := [f"{s.get('number', '')} {s.get('name', '')}".strip() for s in settings.get("sieves", ())]:
        details.append(f"sieves = {', '.join(sieves)}")
    if details:
        yield f"The settings were {'; '.join(details)}."
    if sieves and method in _SOURCES and models.get("xcoref") == __version__:
        if changes := list(_changes(settings)):
            yield f"We departed from the defaults in {_listed(changes)}."
        else:
            yield "The sieves had their default thresholds."


def _trained(settings: Mapping[str, Any], models: Mapping[str, str]) -> Iterator[str]:
    if "evidence" in models:
        yield (
            f"This method is trained: its later sieves weigh the scores of a model ({models['evidence']}) "
            "that learnt from model-labelled news stories."
        )
    elif settings.get("method") == "xcoref" and settings.get("evidence") == "rules":
        yield "Its sieves weighed rules alone, in place of the trained scores that are the default."
    if "tone" in models:
        yield f"Tone was given by a classifier ({models['tone']}) trained on model-labelled news."
    if "portrayal" in models:
        yield (
            f"Portrayal was given by a classifier ({models['portrayal']}) trained on NewsMTSC "
            "(Hamborg and Donnay), which crowd workers labelled, and on model-labelled news."
        )
    if "encoder" in models:
        yield f"The trained models read the text through the encoder {models['encoder']}."


def _checked(scores: Mapping[str, Any]) -> Iterator[str]:
    """What ``xcoref check`` found on one sample."""
    coders, of_concept = scores["coders"], scores["field"] == "concept"
    subject = "the concept" if of_concept else f"the {scores['field']} of"
    voice = {"own": " in the outlets' own voice", "quoted": " in quotations"}.get(scores["voice"], "")
    sample = f"a random sample (seed {scores['seed']})"
    yield f"We checked {subject} “{scores['concept']}”{voice} on {sample}, and give 95% intervals."
    for n, coder in enumerate(coders, 1):
        answered, size = ([pool[key] for pool in coder["pools"].values()] for key in ("answered", "size"))
        if of_concept:
            rows = (
                f"{answered[0]:,} of its {plural(size[0], 'mention')} and {sum(answered[1:]):,} likely misses"
            )
            figures = {"precision": coder["precision"], "recall among these": coder["recall"]}
        else:
            rows = f"{sum(answered):,} of {plural(sum(size), 'mention')}, stratified by value"
            figures = {"accuracy": coder["accuracy"]}
            figures |= {f"precision for {value}": own["precision"] for value, own in coder["values"].items()}
        who = f"Coder {n}" if len(coders) > 1 else "One coder"
        yield f"{who} judged {rows}{_estimates(figures, '.1%')}."
    for (a, b), pair in zip(combinations(range(1, len(coders) + 1), 2), scores["agreement"], strict=True):
        figures = {"Cohen's kappa": pair["kappa"], "Krippendorff's alpha": pair["alpha"]}
        same = f"{pair['rows'] - len(pair['disputed']):,} of {plural(pair['rows'], 'row')}"
        yield f"Coders {a} and {b} agreed on {same}{_estimates(figures, '.2f')}."


def _estimates(figures: Mapping[str, Mapping[str, float] | None], form: str) -> str:
    known = [
        f"{name} was {e['value']:{form}} ({e['low']:{form}} to {e['high']:{form}})"
        for name, e in figures.items()
        if e
    ]
    return f": {_listed(known)}" if known else ""


def _changes(settings: Mapping[str, Any]) -> Iterator[str]:
    """How the stored sieves differ from those that the method has by itself."""
    from xcoref.methods.cascade.sieve import describe
    from xcoref.methods.configure import build_method

    choices = {f.name for f in fields(Settings)} & {"method", "granularity", "evidence"} & settings.keys()
    plain = Settings(**{name: settings[name] for name in choices})
    defaults = {sieve.name: describe(sieve) for sieve in build_method(plain).sieves}
    names = [sieve.get("name") for sieve in settings["sieves"]]
    if names != list(defaults):
        yield "the choice or order of the sieves"
    for name, sieve in zip(names, settings["sieves"], strict=True):
        for key, value in sorted(sieve.items()) if name in defaults else ():
            if key in defaults[name] and value != defaults[name][key]:
                yield f"the matrix of {name}" if key == "matrix" else f"{name}.{key} = {value}"


def _concept(row: Mapping[str, str]) -> str:
    include, exclude = (_listed(row[key].split("|"), ", ") for key in ("include", "exclude"))
    return f"{row['concept']} ({include}{f'; excluding {exclude}' if exclude else ''})"


def _listed(items: Collection[str], last: str = " and ") -> str:
    *front, end = [*items][:_MOST_LISTED]
    if len(items) > _MOST_LISTED:
        front, end, last = [*front, end], f"{len(items) - _MOST_LISTED:,} more", " and "
    return ", ".join(front) + last + end if front else end
