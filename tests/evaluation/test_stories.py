"""Labelled stories: the reader, and the figures beside concept F1."""

import json
import random
import sys

import pytest

from xcoref.cli import main
from xcoref.core.errors import InputError
from xcoref.evaluation import systems
from xcoref.evaluation.corpora import read_stories
from xcoref.evaluation.items import Item, Outcome
from xcoref.evaluation.trust import trust

TEXT = "Ann Vale opened the bridge. " * 5


def story(name, split="dev", **changes):
    spans = [(0, 8, "Vale", "person"), (16, 26, "bridge", "thing")]
    mentions = [
        {"doc": "a", "start": 28 * n + start, "end": 28 * n + end, "chain": chain, "type": type} | changes
        for n in range(5)
        for start, end, chain, type in spans
    ]
    return {"name": name, "split": split, "docs": {"a": TEXT}, "mentions": mentions}


def write(folder, *stories):
    (path := folder / "stories.jsonl").write_text("\n".join(map(json.dumps, stories)))
    return path


def test_a_split_is_scored_from_raw_text_and_from_gold_mentions(tmp_path, models, monkeypatch, capsys):
    monkeypatch.setattr(systems, "Models", lambda: models)
    path = write(tmp_path, story("one"), story("two", loaded=True), story("three", "held"))
    flags = ["--split", "dev", "--method", "lemma", "--format", "json"]
    assert main(["evaluate", "stories", str(path), *flags]) == 0
    found, figures, by_type, gold, _ = json.loads(capsys.readouterr().out)["tables"]
    assert (found["rows"][0]["Concept F1"], gold["rows"][0]["CoNLL F1"]) == (100, 100)
    assert {row["Gold type"]: row["Gold chains"] for row in by_type["rows"]} == {"person": 2, "thing": 2}
    row = figures["rows"][0]
    assert (row["Chains"], row["Fused"], row["Loaded found"], row["Institutions F1"]) == (4, 0, 10, None)


def test_types_are_kinds_only_where_they_say_nothing_more(tmp_path):
    def kinds(*stories):
        return {m.span.kind for d in read_stories(write(tmp_path, *stories)).documents for m in d.mentions}

    assert kinds(story("one", type="event")) == {"event"}
    assert kinds(story("one", type="event"), story("two")) == {None}


@pytest.mark.parametrize(
    ("stories", "message"),
    [
        ([[]], "line 1: a story needs a name"),
        ([story("one"), story("one")], "line 2: the story one is also in"),
        ([story("one", doc="b")], "mention 1: its doc 'b' is not among"),
        ([story("one", end=999)], "are not a span"),
        ([story("one", text="Ann")], "the document has 'Ann Vale'"),
        ([story("one", chain=None)], "no chain"),
        ([story("one", "held")], "no dev split; choose from held, all"),
    ],
)
def test_bad_stories_are_named(tmp_path, stories, message):
    with pytest.raises(InputError, match=message):
        read_stories(write(tmp_path, *stories), "dev")


def test_a_fused_chain_can_hold_a_right_referent():
    key = [Item("a", n, n + 1, "x", "us", part="FBI", loaded=n == 0) for n in range(5)]
    key += [Item("a", n, n + 1, "x", "uk", loaded=n > 6) for n in range(5, 9)]
    response = [Item("a", n, n + 1, "x", "c1" if n < 8 else "c2", referent=f"r{n // 5}") for n in range(9)]
    figures = trust(Outcome("story", key, response))
    assert (figures.fused, figures.chains, figures.loaded_found, figures.loaded) == (1, 1, 2, 3)
    assert (figures.institution_f1s, figures.institutions) == (1, 1)


def test_the_figures_equal_those_of_the_reference_script(shared, monkeypatch):
    monkeypatch.syspath_prepend(shared / "tools")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    reference = pytest.importorskip("trust")
    chance = random.Random(0)
    for line in (shared / "data" / "stories" / "wide.jsonl").read_text("utf-8").split("\n")[:9]:
        gold = json.loads(line)["mentions"]
        found = [
            m | {"start": m["start"] + chance.randint(-3, 0), "referent": m["part"] or m["text"]}
            | {"chain": chance.choice([m["chain"], m["text"], m["type"]])}
            for m in gold
            if chance.random() < 0.8
        ]  # fmt: skip
        key, response = (
            [Item(**{name: m[name] for name in Item._fields if m.get(name) is not None}) for m in side]
            for side in (gold, found)
        )
        figures = trust(Outcome("story", key, response))
        assert (figures.fused, figures.chains) == reference.fused(gold, found)
        assert (figures.loaded_found, figures.loaded) == reference.loaded(gold, found)
        assert (figures.institution_f1s, figures.institutions) == pytest.approx(reference.bodies(gold, found))
