"""Programs written against release 1.0.0 keep working. v1-interface.json lists what it offered."""

import csv
import json
import runpy
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

import xcoref
from xcoref.cli import main
from xcoref.core.config import Settings, make_settings
from xcoref.methods.configure import build_method

HERE = Path(__file__).parent
ARTICLES = HERE / "v1" / "articles"
OLD = json.loads((HERE / "v1-interface.json").read_bytes())
NOW = runpy.run_path(str(HERE / "interface.py"))
TEXTS = ["Ada Lund closed the bridge. She spoke.", "Lund said that the bridge was old."]


@pytest.fixture(autouse=True)
def _loaded_models(models, monkeypatch):
    monkeypatch.setattr("xcoref.methods.pipeline.story.Models", lambda: models)


def assert_takes(now, old):
    assert now["positional"][: len(old["positional"])] == old["positional"]
    assert set(now["required"]) <= set(old["required"])


@pytest.mark.parametrize("name", OLD["names"])
def test_a_public_name_keeps_its_fields_and_arguments(name):
    old, now = OLD["names"][name], NOW["public_name"](getattr(xcoref, name))
    assert name in xcoref.__all__
    assert old.get("values", {}).items() <= now.get("values", {}).items()
    for part in ("bases", "attributes"):
        assert set(old.get(part, ())) <= set(now.get(part, ()))
    if "call" in old:
        assert_takes(now["call"], old["call"])
    for method, parameters in old.get("methods", {}).items():
        assert_takes(now["methods"][method], parameters)


def test_every_keyword_is_taken_with_its_old_default(tmp_path):
    def unset(call):
        return dict.fromkeys(call["keywords"])

    names = OLD["names"]
    settings = {name: getattr(Settings(), name) for name in OLD["settings"]}
    assert {name: value or None for name, value in settings.items()} == OLD["settings"]
    result = xcoref.resolve(TEXTS, **unset(names["resolve"]["call"]), **settings)
    resolver = xcoref.Resolver(**unset(names["Resolver"]["call"]), **settings)
    assert resolver.resolve(TEXTS, **unset(names["Resolver"]["methods"]["resolve"])).chains == result.chains
    shutil.copytree(ARTICLES, tmp_path / "news" / "bridge")
    keywords = unset(names["resolve_corpus"]["call"]) | settings
    corpus = xcoref.resolve_corpus(tmp_path / "news", tmp_path / "out", **keywords)
    assert [story.topic for story in corpus] == list(corpus.topics) == ["bridge"]


@pytest.mark.parametrize("command", OLD["commands"])
def test_a_command_keeps_its_flags_and_their_values(command):
    old, now = OLD["commands"][command], NOW["arguments"](command)
    for name, argument in old.items():
        assert now[name]["nargs"] == argument["nargs"], name
        if now[name]["choices"]:
            assert argument["choices"] and set(argument["choices"]) <= set(now[name]["choices"]), name
    assert all(old[name]["required"] for name, argument in now.items() if argument["required"])


@pytest.mark.parametrize("by", OLD["commands"]["export"]["--by"]["choices"])
def test_wordings_are_still_exported_by(by, tmp_path):
    out = tmp_path / "wordings.csv"
    assert main(["export", str(HERE / "v1"), "--format", "wordings", "--by", by, "--out", str(out)]) == 0
    column = {"outlet": "The Herald", "group": "right", "article": "herald"}[by]
    assert column in out.read_text("utf-8-sig").splitlines()[0]


@pytest.mark.parametrize("case", OLD["thresholds"])
def test_every_threshold_is_used_or_named_in_a_warning(case):
    method, granularity = case.split()
    for name, values in OLD["thresholds"][case].items():
        values = dict(values)
        for key in (values.pop("number"), name):
            for threshold, value in values.items():
                value = not value if type(value) is bool else value * 0.9 if type(value) is float else value
                settings = {"method": method, "granularity": granularity}
                built = build_method(make_settings(settings | {"thresholds": {key: {threshold: value}}}))
                used = tuple(value) if isinstance(value, list) else value
                warned = any(f"{name}.{threshold} has no effect" in warning for warning in built.warnings)
                assert warned or any(getattr(sieve, threshold, None) == used for sieve in built.sieves)
    sieves = build_method(Settings(method=method, granularity=granularity)).sieves
    numbers = [(name, values["number"]) for name, values in OLD["thresholds"][case].items()]
    assert [(sieve.name, sieve.number) for sieve in sieves] == numbers


@pytest.mark.parametrize("folder", sorted({name.split("/")[0] for name in OLD["matrices"]}))
def test_the_old_matrix_files_still_run(folder, tmp_path):
    matrices = {}
    for name, text in OLD["matrices"].items():
        if name.startswith(f"{folder}/"):
            matrices[Path(name).name] = path = tmp_path / f"{Path(name).name}.csv"
            path.write_text(text)
    identity = {"granularity": "identity"} if folder == "xcoref-identity" else {"method": folder}
    result = xcoref.resolve(TEXTS, matrices=matrices, **identity)
    if folder.startswith("xcoref"):
        assert any({"Ada Lund", "Lund"} <= {m.text for m in chain.mentions} for chain in result.chains)
    else:  # the published methods have not changed
        assert result.settings["sieves"] == xcoref.resolve(TEXTS, method=folder).settings["sieves"]


@pytest.mark.parametrize("granularity", ["concept", "identity"])
def test_a_custom_sieve_runs_in_its_place_and_finds_what_was_documented(granularity):
    seen = []

    @dataclass(frozen=True, kw_only=True)
    class Bridges(xcoref.Sieve):
        def __call__(self, chains, context):
            a, b = (m for m in chains.mentions if m.document.text[m.start : m.end] == "the bridge")
            head, chain = a.head, chains.of(a)
            assert a in chain.mentions and chain in list(chains) and not chain.page and not a.is_pronoun
            assert (head.text, head.lemma, head.pos, head.tag) == ("bridge", "bridge", "NOUN", "NN")
            assert head.dep and not head.ent and head in a.tokens and a.document.id != b.document.id
            assert self.matrix.allows(chain.type, chains.of(b).type) and context.granularity == granularity
            assert sum(context.embeddings.vector("bridge") ** 2) == pytest.approx(1, abs=0.01)
            seen.append(chain is chains.of(b))
            yield xcoref.Link(a, b, "bridges", 0.9, "both are bridges")

    sieves = ["S1", "S2", "S3", "bridges", "S4", "S5"]
    result = xcoref.resolve(
        TEXTS, custom_sieves=[Bridges(name="bridges")], sieves=sieves, granularity=granularity
    )
    assert not seen[0] and [merge.rule for merge in result.merges if merge.sieve == "bridges"] == ["bridges"]
    assert len({m.referent for m in result.mentions if m.text == "the bridge"}) == 1


def test_exit_statuses_and_the_first_columns_stay(tmp_path, monkeypatch):
    def header(folder):
        with (folder / "mentions.csv").open(encoding="utf-8-sig", newline="") as file:
            return next(csv.reader(file))

    news, out = shutil.copytree(ARTICLES, tmp_path / "news"), tmp_path / "out"
    run = ["run", "--topic", str(news), "--out", str(out), "--evidence", "rules"]
    assert main(run) == 0
    old = header(HERE / "v1-output" / "bridge")
    assert header(out)[: len(old)] == old
    (news / "empty.txt").write_text("")
    assert main(run) == 3
    assert main(["run", "--topic", str(tmp_path / "absent"), "--out", str(out)]) == 2
    assert main([*run, "--embeddings", "word2vec", "--offline"]) == 1
    with pytest.raises(SystemExit, match="2"):
        main([*run, "--no-such-flag"])
