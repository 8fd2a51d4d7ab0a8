"""Score quotations and speakers on BASIL's spans.

    python evaluation/quotations.py basil-quotes.jsonl [--errors] [--evidence rules]

A span counts as quoted if most of its words lie in a quotation. Its speaker is the commonest one among
its mentions, or among those of its quotation if it holds none. Speakers are scored on the quoted spans
whose label is a person's name, and are right if they hold the surname. A span that was not found to be
quoted has the wrong speaker. Stories alternate between two halves, and --errors lists the development
half alone.
"""

from __future__ import annotations

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from xcoref.core.config import Settings
from xcoref.core.records.document import Article, Topic
from xcoref.methods.pipeline.story import Pipeline
from xcoref.text.analysis.topic import Analysis
from xcoref.text.quotations.speakers import quotations

HALVES = ("development", "held out")
# BASIL writes people as Given_Family, and a few bodies likewise.
PERSON = re.compile(r"[A-Z][a-z]+_(?!Party|Lawmakers|Republicans|Democrats)([A-Z][A-Za-z]+)")


def judged(pipeline: Pipeline, rows: list[dict[str, Any]]) -> Iterator[tuple[str, bool, str]]:
    """For one story: the measure, whether the answer is right, and the case in words."""
    topic = Topic("story", tuple(Article(row["id"], row["text"]) for row in rows))
    documents = pipeline.parse(topic)
    mentions = [m for chain in pipeline.resolve(topic, documents).chains for m in chain.mentions]
    ordered = sorted(documents, key=lambda document: (document.text, document.id))
    analysis = Analysis(ordered, pipeline.models.wordnet(), pipeline.models.gazetteer())
    for row, document in zip(rows, documents, strict=True):
        found, text = quotations(analysis, document), document.text
        heads = [(m.head_span[0], m.speaker) for m in mentions if m.doc == document.id and m.quoted]
        for span in row["spans"]:
            start, end = span["start"], span["end"]
            tokens = document.token_range(start, end)
            words = [i for i in tokens if document.tokens[i].pos != "PUNCT"] or list(tokens)
            holding = [quotation for i in words if (quotation := found.at(i))]
            quoted = 2 * len(holding) > len(words)
            case = f"{text[max(start - 250, 0) : start]}[[{text[start:end]}]]{text[end : end + 150]}"
            yield "quoted or not", quoted == span["quoted"], f"labelled {span['quoted']}: {case!r}"
            if span["quoted"] and (person := PERSON.fullmatch(span["speaker"])):
                names = []
                if quoted:
                    first, last = (document.tokens[holding[0].tokens[i]] for i in (0, -1))
                    names = [name for at, name in heads if start <= at < end]
                    names = names or [name for at, name in heads if first.start <= at < last.end]
                speaker = Counter(names).most_common(1)[0][0] if names else ""
                right = person[1].lower() in speaker.lower()
                yield "named speaker", right, f"{speaker!r} for {span['speaker']}: {case!r}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--errors", action="store_true", help="list the development half's errors")
    parser.add_argument("--evidence", choices=("learned", "rules"), default=Settings().evidence)
    arguments = parser.parse_args()
    stories = defaultdict(list)
    for line in arguments.corpus.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        stories[row["id"].rpartition("_")[0]].append(row)
    pipeline = Pipeline(Settings(evidence=arguments.evidence))
    answers = defaultdict(list)
    for n, story in enumerate(sorted(stories)):
        for measure, right, case in judged(pipeline, stories[story]):
            answers[measure, HALVES[n % 2]].append(right)
            answers[measure, "whole"].append(right)
            if arguments.errors and not right and n % 2 == 0:
                print(f"{measure}, {case}\n")
    for (measure, half), rights in sorted(answers.items()):
        print(f"{measure:14} {half:12} {sum(rights):4} of {len(rights):4}  {sum(rights) / len(rights):.1%}")


if __name__ == "__main__":
    main()
