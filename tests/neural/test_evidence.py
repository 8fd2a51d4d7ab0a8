"""The learned evidence's weights, its cache of states, and training it."""

import json
import os
import shutil

import pytest

import xcoref
from xcoref.cli import main
from xcoref.core.errors import InputError, ResourceError

TEXTS = [
    "Mayor Ana Rojas closed the old bridge on Monday. The corrupt mayor blamed the floods.",
    "Rojas shut the crossing after the floods. Traders said that the closure would ruin them.",
]


@pytest.fixture
def encoded(monkeypatch, tmp_path):
    """The number of subwords in each batch that the encoder has read, with an empty cache of states."""
    from xcoref.neural import roberta, state_cache

    counts, encode = [], roberta.Roberta.encode

    def counting(self, pieces):
        counts.extend([] if self.exact else [sum(map(len, pieces))])
        return encode(self, pieces)

    monkeypatch.setattr(roberta.Roberta, "encode", counting)
    monkeypatch.setattr(state_cache, "FOLDER", str(tmp_path / "states"))
    return counts


def test_a_changed_threshold_encodes_nothing_again_and_the_cache_changes_nothing(encoded, tmp_path):
    first = xcoref.resolve(TEXTS)
    work = sum(encoded)
    assert xcoref.resolve(TEXTS, thresholds={"S5": {"min_evidence": 1.5}}).chains and sum(encoded) == work > 0
    next((tmp_path / "states").iterdir()).write_bytes(b"cut short")
    assert xcoref.resolve(TEXTS).chains == first.chains and work < sum(encoded) < 2 * work


@pytest.mark.parametrize("cache", [True, False])
def test_xcore_shares_the_one_pass(encoded, cache):
    result = xcoref.resolve(TEXTS, backbone="xcore", cache=cache)
    shared = sum(encoded)
    xcoref.resolve(TEXTS, cache=False)
    assert result.models["backbone"].startswith("xcore") and sum(encoded) == 2 * shared


def test_the_oldest_states_go_when_the_cache_is_full(tmp_path, torch):
    import numpy as np

    from xcoref.neural.state_cache import StateCache

    states, mine = torch.randn(50, 64), tmp_path / "notes.txt"
    mine.write_text("x" * 20000)
    for n in range(3):
        kept = StateCache(tmp_path, limit=9000).put("e", np.array([n]), [5], states)
        for path in tmp_path.iterdir():
            os.utime(path, (1, path.stat().st_mtime - 10))
    found = [StateCache(tmp_path).get("e", np.array([n]), [5]) for n in range(3)]
    assert found[0] is None and torch.equal(found[1], kept) and mine.exists()
    assert (kept - states).abs().max() < 0.02


def test_the_number_of_threads_changes_nothing(models, torch, sample_result):
    from xcoref.core.config import Settings
    from xcoref.core.records.document import Topic
    from xcoref.methods.pipeline.story import Pipeline

    topic, before, found = Topic("t", sample_result.articles[:2]), torch.get_num_threads(), []
    for threads in (1, 2):
        torch.set_num_threads(threads)
        found.append(Pipeline(Settings(cache=False), models).run(topic))
    torch.set_num_threads(before)
    assert found[0] == found[1]


@pytest.fixture
def weights(tmp_path):
    from xcoref.neural.checkpoint import SHIPPED

    (folder := tmp_path / "weights").mkdir()
    for path in SHIPPED.glob("evidence.*"):
        shutil.copy(path, folder)
    assert sum(path.stat().st_size for path in folder.iterdir()) < 15e6
    return folder


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        (lambda d: d.update(format_version=2), InputError, "upgrade xcoref"),
        (lambda d: d["shape"].update(width=10**9), InputError, "whole numbers"),
        (lambda d: d["networks"].update(tones=9), InputError, "do not fit the model"),
        (lambda d: d["known_answer"]["scores"].reverse(), ResourceError, "misses its known answer"),
    ],
)
def test_weights_that_are_not_what_they_say_are_refused(weights, change, error, message):
    description = json.loads((weights / "evidence.json").read_text())
    change(description)
    (weights / "evidence.json").write_text(json.dumps(description))
    with pytest.raises(error, match=message):
        xcoref.resolve(TEXTS, weights=weights)


def test_without_the_encoder_the_error_names_both_remedies(monkeypatch):
    for module in ("checkpoint", "roberta"):
        monkeypatch.setattr(f"xcoref.neural.{module}.cached_file", lambda *names: None)
    with pytest.raises(ResourceError, match="roberta-base.*'xcoref download'.*--evidence rules"):
        xcoref.resolve(TEXTS, offline=True)
    assert xcoref.resolve(TEXTS, offline=True, evidence="rules").chains


def labelled(path, *chains):
    docs = dict(zip("ab", TEXTS, strict=True))
    mentions = [
        {"doc": doc, "start": text.index(phrase), "end": text.index(phrase) + len(phrase), "chain": chain[0]}
        | ({"tone": "blame"} if "corrupt" in phrase else {})
        for chain in chains
        for phrase in chain
        for doc, text in docs.items()
        if phrase in text
    ]
    path.write_text(json.dumps({"name": "bridge", "docs": docs, "mentions": mentions}) + "\n")
    return str(path)


def chain_of(result, text):
    return next(chain.id for chain in result.chains for m in chain.mentions if m.text == text)


def test_tuning_learns_what_the_users_labels_say(tmp_path, capsys):
    ours = ("the floods", "the closure"), ("Mayor Ana Rojas", "The corrupt mayor")
    command = ["train", labelled(tmp_path / "stories.jsonl", *ours), "--out", str(tmp_path / "tuned")]
    assert main([*command, "--epochs", "25", "--learning-rate", "0.002"]) == 0
    shipped, tuned = xcoref.resolve(TEXTS), xcoref.resolve(TEXTS, weights=tmp_path / "tuned")
    assert chain_of(shipped, "the floods") != chain_of(shipped, "the closure")
    assert chain_of(tuned, "the floods") == chain_of(tuned, "the closure")
    assert tuned.models["evidence"] != shipped.models["evidence"]
    assert main(command) == 2 and "already holds" in capsys.readouterr().err


def test_training_from_scratch_gives_weights_that_run(tmp_path, capsys):
    stories = labelled(tmp_path / "stories.jsonl", ("Mayor Ana Rojas", "The corrupt mayor"))
    command = ["train", stories, "--out", str(tmp_path / "new"), "--start-from", "scratch", "--epochs", "1"]
    assert main(command) == 2 and "--portrayal" in capsys.readouterr().err
    rows = [{"sentence": text, "start": 0, "end": 5, "portrayal": "neutral"} for text in TEXTS]
    (sentences := tmp_path / "sentences.jsonl").write_text("\n".join(map(json.dumps, [*rows, {}])))
    assert main([*command, "--portrayal", str(sentences)]) == 2 and "line 3" in capsys.readouterr().err
    sentences.write_text("\n".join(map(json.dumps, rows)))
    assert main([*command, "--portrayal", str(sentences)]) == 0
    assert json.loads((tmp_path / "new" / "evidence.json").read_text())["training"]["start"] == "scratch"
    assert xcoref.resolve(TEXTS, weights=tmp_path / "new").mentions[0].portrayal


def test_portrayals_can_point_into_the_stories(tmp_path, capsys):
    stories = labelled(tmp_path / "stories.jsonl", ("Mayor Ana Rojas", "The corrupt mayor"))
    start, rows = TEXTS[1].index("Traders"), tmp_path / "rows.jsonl"
    row = {"story": "bridge", "doc": "b", "start": start, "end": start + 7, "portrayal": "positive"}
    command = ["train", stories, "--out", str(tmp_path / "tuned"), "--portrayal", str(rows), "--epochs", "1"]
    for wrong in ({"doc": "c"}, {"end": 999}, {"start": -3}):
        rows.write_text(json.dumps(row) + "\n" + json.dumps(row | wrong))
        assert main(command) == 2 and "rows.jsonl, line 2" in capsys.readouterr().err
    rows.write_text(200 * (json.dumps(row) + "\n"))
    assert main([*command, "--learning-rate", "0.004"]) == 0
    results = (xcoref.resolve(TEXTS, **weights) for weights in ({}, {"weights": tmp_path / "tuned"}))
    marks = [m.portrayal for result in results for m in result.mentions if m.text == "Traders"]
    assert marks == ["neutral", "positive"]
