import json
from dataclasses import replace

import pytest

torch = pytest.importorskip("torch")
pytest.importorskip("transformers")

from xcoref.evaluation.corpora import Corpus, read_conll  # noqa: E402
from xcoref.methods.backbones.xcore_loading import load_backbone  # noqa: E402
from xcoref.neural import merging  # noqa: E402
from xcoref.neural.checkpoint import read_tensors  # noqa: E402
from xcoref.neural.config import Schedule  # noqa: E402
from xcoref.training import loop as training  # noqa: E402
from xcoref.training.examples import epoch, make_dataset  # noqa: E402
from xcoref.training.loss import joint_loss  # noqa: E402
from xcoref.training.sources import read_sources  # noqa: E402


def record(folder):
    return json.loads((folder / "xcore.json").read_text())


@pytest.fixture
def model(backbone):
    return backbone.predictor.model.eval()


@pytest.fixture
def few(corpus):
    """Three documents and no splits, for runs that need not learn."""
    return corpus / "dev"


def test_training_learns_and_stores_no_frozen_encoder(trained):
    notes = record(trained)["training"]
    assert notes["scores"][notes["best_epoch"] - 1]["stories"] > 95
    assert (notes["train"][0]["documents"], notes["dev"][0]["documents"]) == (16, 3)
    assert not any(name.startswith("encoder.") for name in read_tensors(trained / "xcore.safetensors")[0])
    assert not (trained / "encoder-states").exists()


def test_the_papers_recipe_trains_the_encoder(train, few, encoder, tmp_path):
    assert train(tmp_path, "--recipe", "paper", "--epochs", 1, data=few) == 0
    name = "encoder.layer.0.output.dense.weight"
    tuned = load_backbone(str(tmp_path), offline=True).predictor.model.encoder.model.state_dict()[name]
    assert not torch.equal(tuned, read_tensors(encoder / "model.safetensors")[0][name])


def test_a_killed_run_resumes_to_the_same_weights(train, few, tmp_path, monkeypatch):
    assert train(tmp_path / "whole", "--epochs", 3, data=few) == 0
    calls = []

    def dying(model, step):
        calls.append(step)
        if len(calls) == 4:  # in the middle of the second epoch
            raise KeyboardInterrupt
        return joint_loss(model, step)

    monkeypatch.setattr(training, "joint_loss", dying)
    monkeypatch.setattr(training.Trainer, "_is_due", lambda self: True)
    assert train(tmp_path / "killed", "--epochs", 3, data=few) == 1
    assert train(tmp_path / "killed", "--epochs", 3, data=few) == 0
    assert len(calls) == 3 * 2 + 1
    whole, killed = (read_tensors(tmp_path / run / training.STATE)[0] for run in ("whole", "killed"))
    assert all(torch.equal(whole[name], killed[name]) for name in whole)
    assert train(tmp_path / "other", "--epochs", 3, "--seed", 1, data=few) == 0
    assert record(tmp_path / "other")["known_answer"] != record(tmp_path / "whole")["known_answer"]


def test_training_stops_early_and_keeps_the_best_epoch(train, few, tmp_path, monkeypatch, capsys):
    scores = iter([10.0, 30.0, 20.0, 25.0, 99.0])
    monkeypatch.setattr(training, "validate", lambda *_: {"dev": next(scores)})
    assert train(tmp_path, "--epochs", 9, "--patience", 2, data=few) == 0
    assert "Best of 4 epochs: 2" in capsys.readouterr().out
    assert record(tmp_path)["training"]["best_epoch"] == 2


def test_another_run_is_never_overwritten(train, trained, capsys):
    before = (trained / "xcore.safetensors").read_bytes()
    assert train(trained, "--seed", 7) == 2
    assert "other settings (schedule)" in capsys.readouterr().err
    assert (trained / "xcore.safetensors").read_bytes() == before


@pytest.mark.parametrize(
    "name", ["xcore.safetensors", "training.safetensors", "encoder-states/a.txt", ".lock"]
)
def test_a_file_of_the_users_is_never_replaced(train, tmp_path, name, capsys):
    (mine := tmp_path / name).parent.mkdir(exist_ok=True)
    mine.write_text("mine")
    assert train(tmp_path) == 2
    assert str(mine) in capsys.readouterr().err and mine.read_text() == "mine"


def test_a_new_style_starts_from_a_checkpoint(train, trained, few, tmp_path):
    flags = ("--start-from", trained, "--epochs", 1, "--learning-rate", 1e-5)
    assert train(tmp_path, *flags, data=f"mine={few}") == 0
    assert record(tmp_path)["model"]["styles"] == ["mine", "stories"]
    assert record(tmp_path)["training"]["scores"][0]["mine"] > 95


@pytest.mark.parametrize(
    ("data", "flags", "message"),
    [
        ("{tmp}/absent", (), "no such file or folder"),
        ("{tmp}", (), "no CoNLL (*.conll), CoNLL-U"),
        ("{corpus}", ("--weight", "gum=2"), "unknown style 'gum'"),
        ("{corpus}", ("--weight", "stories=0"), "a positive number"),
        ("{corpus}", ("--dev", "gum=x"), "one of the styles stories"),
    ],
)
def test_bad_input_is_a_one_line_error(train, corpus, tmp_path, capsys, data, flags, message):
    assert train(tmp_path / "out", *flags, data=data.format(tmp=tmp_path, corpus=corpus)) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_contexts_change_from_step_to_step_and_cover_each_document(model, corpus):
    dataset = make_dataset("stories", read_conll(corpus, "train"), model.encoder.tokenizer)
    steps = epoch([dataset], 4000, Schedule(most_contexts=4), 1)
    assert len({len(step) for step in steps}) > 2
    for step in steps:
        passage = step[0][0]
        assert [i for _, part in step for i in part] == list(range(len(passage.text)))
        assert all(passage.text.words[part[-1]] == "." for _, part in step)
    assert (
        steps == epoch([dataset], 4000, Schedule(most_contexts=4), 1) != epoch([dataset], 4000, Schedule(), 2)
    )


def test_a_topic_is_sampled_in_groups_that_fit_the_window(model, corpus):
    documents = tuple(replace(d, topic="one") for d in read_conll(corpus, "train").documents)
    dataset = make_dataset("stories", Corpus("", documents), model.encoder.tokenizer)
    steps = epoch([dataset], 120, Schedule(), 1)
    assert sorted(id(passage) for step in steps for passage, _ in step) == sorted(map(id, dataset.units[0]))
    assert 1 < max(map(len, steps)) <= 120 // 26


def test_sentences_that_were_not_validated_teach_nothing(model, corpus):
    document = read_conll(corpus, "dev").documents[0]
    kept = tuple(m for m in document.mentions if m.span.start >= document.tokens[document.sentences[4][0]][0])

    def extraction(validated):
        partial = Corpus("", (replace(document, mentions=kept, validated=validated),))
        ((passage,),) = make_dataset("stories", partial, model.encoder.tokenizer).units
        return joint_loss(model, [(passage, range(len(passage.text)))])["extraction"].item()

    # The model finds the six mentions of the first four sentences, which have lost their labels.
    assert extraction(frozenset({4, 5})) < 1 < 6 < extraction(None)


def test_all_three_losses_reach_their_heads(model, corpus):
    ((passage,), *_) = make_dataset("stories", read_conll(corpus, "dev"), model.encoder.tokenizer).units
    with torch.device("meta"):  # nothing may be made on the default device, which is not a GPU's
        losses = joint_loss(model, [(passage, range(16)), (passage, range(16, 26))])
    heads = {"extraction": model.extractor, "clustering": model.antecedents, "merging": model.clusters}
    for name, head in heads.items():
        gradients = torch.autograd.grad(losses[name], list(head.parameters()), retain_graph=True)
        assert all(gradient.abs().sum() > 0 for gradient in gradients)


def test_the_merging_loss_is_the_same_whatever_the_tile(model, corpus, monkeypatch):
    ((passage,), *_) = make_dataset("stories", read_conll(corpus, "dev"), model.encoder.tokenizer).units
    step = [(passage, range(16)), (passage, range(16, 26))]
    whole = joint_loss(model, step)["merging"].item()
    monkeypatch.setattr(merging, "_TILE", 2)
    assert whole > 0
    assert joint_loss(model, step)["merging"].item() == pytest.approx(whole, rel=1e-3)


def test_the_three_formats_are_recognised_and_their_splits_kept_apart(shared, model):
    names = ("gum.zip", "litbank.zip", "ecb-plus.zip")
    train, dev = read_sources([str(shared / "data" / name) for name in names], [])
    assert [source.corpus.name for source in train] == ["conllu", "conll", "ecb+"]
    for one, other in zip(train, dev, strict=True):
        assert not set(one.corpus.units()) & set(other.corpus.units())
    ecb = make_dataset(*dev[2], model.encoder.tokenizer)
    assert ecb.styles == ("ecb-plus", "ecb-plus-events")
    labels = [(p, label) for unit in ecb.units for p in unit for own in p.labels.values() for label in own]
    assert len(labels) == 1245 + 1476
    assert all(passage.validated[label.first] for passage, label in labels)
