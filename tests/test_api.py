"""The public interface, the configuration file and the recipes in sieves/."""

import re
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pytest

import xcoref

ROOT = Path(__file__).resolve().parent.parent
SAMPLE = ROOT / "examples" / "news"
TEXTS = ["Ana Rojas vetoed the levee. The bill died.", "Ms. Rojas opposes the sea wall, Peru said."]
resolve = partial(xcoref.resolve, evidence="rules")


@pytest.fixture(scope="module", autouse=True)
def _shared_models(models):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("xcoref.methods.pipeline.story.Models", lambda: models)
        yield


def chain_of(result, text):
    return next(chain for chain in result.chains if text in [m.text for m in chain.mentions])


def sieve_names(result):
    return [sieve["name"] for sieve in result.settings["sieves"]]


def test_every_public_name_exists():
    assert all(hasattr(xcoref, name) for name in xcoref.__all__)
    assert not hasattr(xcoref, "Partition")


def test_the_examples_of_the_python_page_run(manual):
    pytest.importorskip("pandas")
    page, names = (ROOT / "docs" / "reference" / "api.md").read_text(encoding="utf-8"), {}
    for code in re.findall(r"(?s)```python\n(.*?)```", page):
        if "spacy.load" not in code:  # tests/run/test_spacy_docs.py has that one
            exec(code, names)
    assert "Migrants" in set(names["labels"]["concept"]) and len(names["families"]) > 0
    assert Path("labels.pdf").read_bytes().startswith(b"%PDF")


def test_a_result_survives_saving(tmp_path):
    result = xcoref.resolve(TEXTS)
    assert chain_of(result, "Ms. Rojas").name == "Ana Rojas"
    result.save(tmp_path)
    assert xcoref.load(tmp_path) == result


def test_given_mentions_come_out_once_and_alone():
    doc = resolve(TEXTS).articles[0].id
    given = [{"doc": doc, "start": 0, "end": 9}, {"doc": doc, "start": 5, "end": 12}]
    assert [m.text for m in resolve(TEXTS, mentions=given).mentions] == ["Ana Rojas", "ojas ve"]


def test_sieves_are_chosen_and_ordered_by_number_or_name():
    assert sieve_names(resolve(TEXTS, sieves="S3,same-page,2")) == [
        "descriptions",
        "same-page",
        "name-heads",
    ]
    result = resolve(TEXTS, skip_sieves=["name-heads"])
    assert chain_of(result, "Ms. Rojas") != chain_of(result, "Ana Rojas")


def test_a_matrix_forbids_a_comparison(tmp_path):
    (tmp_path / "m.csv").write_text(";group-ne\ngroup-ne;1\n")
    result = resolve(TEXTS, matrices={"S2": str(tmp_path / "m.csv")})
    assert chain_of(result, "Ms. Rojas") != chain_of(result, "Ana Rojas")


def test_a_word_list_joins_its_words():
    result = resolve(TEXTS, custom_sieves=[{"name": "wall", "words": ["levee", "sea wall"]}])
    assert chain_of(result, "the levee") == chain_of(result, "the sea wall") != chain_of(result, "The bill")


def test_a_custom_sieve_is_recorded_and_cannot_break_a_constraint():
    @dataclass(frozen=True, kw_only=True)
    class Everything(xcoref.Sieve):
        def __call__(self, chains, context):
            return (xcoref.Link(chains.mentions[0], m, "all", 0.1) for m in chains.mentions)

    result = resolve(TEXTS, custom_sieves=[Everything(name="everything")])
    assert {merge.rule for merge in result.merges if merge.sieve == "everything"} == {"all"}
    assert chain_of(result, "Ana Rojas") != chain_of(result, "Peru")


@pytest.mark.parametrize("recipe", sorted((ROOT / "sieves").glob("*.toml")), ids=lambda path: path.stem)
def test_each_recipe_changes_the_sample(recipe, sample_result, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "sieves")
    result = xcoref.resolve(SAMPLE, config=recipe)
    assert result.merges != sample_result.merges
    assert result.warnings == sample_result.warnings  # no threshold whose rule is gone


def test_arguments_win_over_the_file(tmp_path):
    (tmp_path / "c.toml").write_text('\ufeffmethod = "lemma"\nlinker = "none"\n', encoding="utf-8")
    settings = resolve(TEXTS, config=tmp_path / "c.toml", method="paper").settings
    assert (settings["method"], settings["linker"]) == ("paper", "none")


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('methd = "paper"', "did you mean 'method'"),
        ('method = "best"', "unknown method 'best'"),
        ("method = ", "not valid UTF-8 TOML"),
        ("format_version = 2", "upgrade xcoref"),
        ('format_version = "one"', "must be the number 1"),
        ("offline = 'yes'", "true or false"),
        ("jobs = 'many'", "jobs cannot be"),
        ("sieves = ['S9']", "unknown sieve 'S9'"),
        ("[thresholds.S5]\nmin_evidense = 0.3", "did you mean 'min_evidence'"),
        ("method = 'paper'\n[thresholds.S5]\nmax_distance = 7", "between 0 and 2"),
        ("method = 'paper'\n[thresholds.S5]\nmax_distance = nan", "between 0 and 2"),
        ("[thresholds.S2]\nshort_forms = 3", "like its default"),
        ("[thresholds]\nS5 = 0.3", "must be a table"),
        ("[matrices]\nS5 = 'absent.csv'", "absent.csv"),
        ("[[custom_sieves]]\nname = 'groups'", "two sieves are named"),
        ("[[custom_sieves]]\nname = 'x'\nclass = 'collections:Counter'", "not a subclass"),
    ],
)
def test_a_bad_configuration_is_named_before_any_work(tmp_path, toml, message):
    (tmp_path / "c.toml").write_text(toml)
    with pytest.raises(xcoref.InputError, match=message):
        xcoref.Resolver(config=tmp_path / "c.toml")


def test_a_configuration_cannot_bring_its_own_code(tmp_path):
    (tmp_path / "beside.py").write_text("raise SystemExit")
    (tmp_path / "c.toml").write_text("[[custom_sieves]]\nname = 'x'\nclass = 'beside:Sieve'")
    with pytest.raises(xcoref.InputError, match="PYTHONPATH"):
        xcoref.Resolver(config=tmp_path / "c.toml")
    assert "beside" not in sys.modules


def test_a_format_version_in_quotation_marks_is_read(tmp_path):
    (tmp_path / "c.toml").write_text('format_version = "1"\nmethod = "lemma"')
    assert resolve(TEXTS, config=tmp_path / "c.toml").settings["method"] == "lemma"


def test_python_takes_what_the_command_takes():
    assert len(resolve(TEXTS, keep="clean").articles) == 2


def test_a_wrong_keyword_is_an_input_error(tmp_path):
    for call in (
        xcoref.resolve,
        xcoref.Resolver().resolve,
        lambda *a, **k: xcoref.resolve_corpus(*a, tmp_path, **k),
    ):
        with pytest.raises(xcoref.InputError, match="did you mean 'corrections'"):
            call(TEXTS, corections="c.json")
