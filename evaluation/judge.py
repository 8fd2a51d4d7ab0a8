"""What a judge adds to concept F1 from raw text, on NewsWCL50 and on the narrower NewsWCL50r labels.

    python evaluation/judge.py prompts DATA WORK    writes WORK/prompts/prompt-N.txt, one for each story
    python evaluation/judge.py score DATA WORK      reads WORK/prompts/reply-N.txt

Each reply must come from a model that has seen its prompt file and nothing else. The chains that the prompts
show are kept in WORK/results, so the replies can be scored after the sieves have changed.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from xcoref.core.config import Settings
from xcoref.core.errors import InputError, XcorefError
from xcoref.core.records.document import Topic
from xcoref.core.records.result import Result
from xcoref.edits.corrections.judged import apply_judgement
from xcoref.edits.judge.consult import Judge, JudgeSession
from xcoref.edits.judge.files import prompt_files, read_replies
from xcoref.edits.judge.tokens import estimate
from xcoref.evaluation.concepts import Concepts, concept_scores
from xcoref.evaluation.items import Item
from xcoref.evaluation.protocol import Protocol, Unit, load_corpus, make_units
from xcoref.methods.pipeline.story import Pipeline
from xcoref.writing import load, save
from xcoref.writing.folder import write_files

LABELS = {"NewsWCL50": ("newswcl50", "newswcl50"), "NewsWCL50r": ("stories", "stories/newswcl50r.jsonl")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("step", choices=("prompts", "score"))
    parser.add_argument("data", type=Path, help="a folder with newswcl50/ and stories/newswcl50r.jsonl")
    parser.add_argument("work", type=Path, help="the folder for prompts, replies and chains")
    args = parser.parse_args()
    try:
        (write_prompts if args.step == "prompts" else score)(args.data, args.work)
    except XcorefError as error:
        sys.exit(str(error))


def units_of(labels: str, data: Path) -> list[Unit]:
    corpus, path = LABELS[labels]
    protocol = Protocol(corpus, mentions="found")
    return make_units(load_corpus(protocol, data / path), protocol)


def write_prompts(data: Path, work: Path) -> None:
    if any((work / "prompts").glob("reply-*.txt")):
        raise InputError(f"{work}: holds replies, which new chains would make useless; choose another folder")
    pipeline, prompts = Pipeline(Settings()), []
    for n, unit in enumerate(units_of("NewsWCL50", data), 1):
        result = pipeline.run(Topic(f"story-{n}", unit.topic.articles))  # the name gives no corpus away
        save(result, work / "results" / result.topic)
        prompts += JudgeSession(result, Judge()).prompts
    write_files({work / "prompts" / name: text for name, text in prompt_files(prompts).items()})
    for name, prompt in zip(prompt_files(prompts), prompts, strict=True):
        print(f"{work / 'prompts' / name}: {len(prompt.text):,} characters, {estimate(prompt.text):,} tokens")


def score(data: Path, work: Path) -> None:
    judge, pairs = Judge(replies=read_replies(work / "prompts")), []
    for folder in sorted((work / "results").iterdir()):
        sieved = load(folder)
        judgement = JudgeSession(sieved, judge).from_files()
        if judgement.failure:
            raise InputError(f"{folder.name}: {judgement.failure}")
        moved = sum(len(placement.mentions) for placement in judgement.placements)
        print(f"{folder.name}: {moved} mentions moved, {judgement.unknown_ids} unknown ids")
        pairs.append((sieved, apply_judgement(sieved, judgement)))
    for labels in LABELS:
        print(
            f"\n| {labels} | F1 unaided | F1 judged | Change | P unaided | P judged | R unaided | R judged |"
        )
        print("|---|" + "--:|" * 7)
        rows = {unit.name: scores(unit, pairs) for unit in units_of(labels, data)}
        rows["All"] = [sum(column, Concepts()) for column in zip(*rows.values(), strict=True)]
        for name, (a, b) in rows.items():
            figures = a.f1, b.f1, b.f1 - a.f1, a.precision, b.precision, a.recall, b.recall
            print(f"| {name} | " + " | ".join(f"{100 * figure:.1f}" for figure in figures) + " |")


def scores(unit: Unit, pairs: Sequence[tuple[Result, Result]]) -> list[Concepts]:
    """Without and with the judge. The two sets of labels name their documents differently."""
    ids = {document.article.text: document.id for document in unit.documents}
    pair = next((p for p in pairs if {article.text for article in p[0].articles} == ids.keys()), None)
    if not pair:
        raise InputError(f"{unit.name}: no stored result has exactly its articles")
    doc = {article.id: ids[article.text] for article in pair[0].articles}
    responses = (
        [
            Item(doc[m.doc], m.start, m.end, m.text, chain.id)
            for chain in result.chains
            for m in chain.mentions
        ]
        for result in pair
    )
    return [sum(concept_scores(unit.key, response).values(), Concepts()) for response in responses]


if __name__ == "__main__":
    main()
