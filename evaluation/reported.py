"""Score the field ``reported`` on a labelled sample of mentions, by the rule that decided each.

    python evaluation/reported.py immigration-2018.csv [--draw]

reported.csv, beside this script, gives offsets into those articles. A model read each mention's sentence
and labelled it: ``reported`` if the sentence attributes the words to someone, ``label`` if it attributes
this very wording, else ``own``. ``speaker`` holds a word of the source's name, if the sentence has it.
--draw prints a new sample to label, of up to 40 mentions for each rule.
"""

from __future__ import annotations

import argparse
import csv
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from xcoref.core.config import Settings
from xcoref.core.records.chains import Mention
from xcoref.core.records.document import Article, Topic
from xcoref.core.records.wording import one_line
from xcoref.methods.pipeline.story import Pipeline
from xcoref.reading import read_topic
from xcoref.text.analysis.topic import Analysis
from xcoref.text.quotations.reported_speech import PROBABILITIES, ReportedSpeech
from xcoref.text.quotations.speakers import quotations

LABELS = Path(__file__).with_suffix(".csv")
PER_RULE = 40
Decision = tuple[str, Mention, Article]  # with the rule


def decisions(articles: Iterable[Article]) -> Iterator[Decision]:
    """Every mention outside quotations but pronouns. Each article is a story of its own."""
    pipeline = Pipeline(Settings(evidence="rules"))  # the evidence bears only on the speakers' names
    for article in articles:
        topic = Topic("story", (article,))
        (document,) = pipeline.parse(topic)
        analysis = Analysis([document], pipeline.models.wordnet(), pipeline.models.gazetteer())
        speech = ReportedSpeech(analysis, document, quotations(analysis, document))
        for chain in pipeline.resolve(topic, [document]).chains:
            for m in chain.mentions:
                if not (m.quoted or m.pronoun):
                    yield speech.rule_at(document.tokens[document.token_range(*m.head_span)[0]]), m, article


def draw(by_rule: dict[str, list[Decision]]) -> None:
    writer, chance = csv.writer(sys.stdout), random.Random(0)
    writer.writerow(("doc", "start", "end", "rule", "speaker", "sentence"))
    for found in by_rule.values():
        for rule, m, article in chance.sample(found, min(PER_RULE, len(found))):
            before, after = (
                article.text[m.sentence_span[0] : m.start],
                article.text[m.end : m.sentence_span[1]],
            )
            writer.writerow(
                (m.doc, m.start, m.end, rule, m.speaker, one_line(f"{before}[[{m.text}]]{after}"))
            )


def score(by_rule: dict[str, list[Decision]]) -> None:
    with LABELS.open(encoding="utf-8", newline="") as file:
        labels = {(row["doc"], int(row["start"]), int(row["end"])): row for row in csv.DictReader(file)}
    estimated: dict[tuple[bool, bool], float] = defaultdict(float)  # mentions, by answer and truth
    speakers: Counter[str] = Counter()
    print(f"{'rule':14}mentions  right     probability")
    for rule, found in by_rule.items():
        read = [(m, labels[key]) for _, m, _ in found if (key := (m.doc, m.start, m.end)) in labels]
        right = 0
        for m, row in read:
            truth = row["kind"] != "own"
            right += row["kind"] == "label" if m.reported_label else truth == m.reported
            estimated[m.reported, truth] += len(found) / len(read)
            if truth and m.reported and row["speaker"]:
                named = row["speaker"].lower() in m.speaker.lower()
                speakers["right" if named else "wrong" if m.speaker else "empty"] += 1
        # One more right and one more wrong answer, so that a small sample never claims certainty.
        print(f"{rule:14}{len(found):8}  {right:2} of {len(read):2}  {(right + 1) / (len(read) + 2):.2f}")
    hits = estimated[True, True]
    print(f"precision {hits / (hits + estimated[True, False]):.0%}", end=", ")
    print(f"recall {hits / (hits + estimated[False, True]):.0%}, weighted by each rule's mentions")
    print("named sources:", ", ".join(f"{count} {what}" for what, count in speakers.most_common()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("articles", type=Path)
    parser.add_argument("--draw", action="store_true", help="print a sample to label")
    arguments = parser.parse_args()
    by_rule: dict[str, list[Decision]] = {rule: [] for rule in PROBABILITIES}
    for decision in decisions(read_topic(arguments.articles).articles):
        by_rule[decision[0]].append(decision)
    (draw if arguments.draw else score)(by_rule)


if __name__ == "__main__":
    main()
