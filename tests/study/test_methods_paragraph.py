"""The methods paragraph says what the run did, and nothing that it did not."""

from dataclasses import replace

from xcoref.cli import main
from xcoref.core.config import Settings
from xcoref.core.records.document import Article, Intake, Topic
from xcoref.core.records.judgement import Judgement, Placement
from xcoref.methods.pipeline.story import Pipeline
from xcoref.study.codebook import Codebook
from xcoref.study.coding import apply_codebook
from xcoref.study.methods import methods_paragraph
from xcoref.writing import save

ARTICLES = (
    Article("a", 'The refugees came. "We are tired," Ana Ortiz said.', "", "Post", "2021-03-01", "left"),
    Article("b", "The refugees stayed.", "", "Herald", "2021-04-02T10:00", "right"),
)
INTAKE = (
    Intake("a.txt", "read", True),
    Intake("b.txt", "paywalled", True),
    Intake("c.txt", "not-english", False),
    Intake("logo.png", "ignored", False),
)


def run(models, **settings):
    return Pipeline(Settings(evidence="rules", **settings), models).run(Topic("t", ARTICLES, INTAKE))


def test_inputs_exclusions_and_versions(models):
    result = run(models)
    text = methods_paragraph([result])
    for part in (
        "2 articles from 2 outlets as one story",
        "from 2021-03-01 to 2021-04-02",
        "left (1) and right (1)",
        "excluded 1 further input: 1 not in English",
        "include 1 cut off by a paywall",
        f"xcoref {result.models['xcoref']}",
        result.models["parser"],
        "default thresholds",
        "no corrections",
    ):
        assert part in text
    assert "language model" not in text and "codebook" not in text


def test_a_corpus_has_its_own_account_of_the_inputs(models):
    text = methods_paragraph(iter([run(models)] * 2), [Intake("x", "empty", False)] * 3)
    assert "4 articles from 2 outlets, divided into 2 stories" in text and "3 without text" in text


def test_changed_settings_are_named(models):
    text = methods_paragraph([run(models, skip_sieves="S1", thresholds={"S4": {"min_evidence": 0.55}})])
    assert "choice or order of the sieves" in text and "min_evidence = 0.55" in text


def test_judge_corrections_and_codebook(models):
    result = apply_codebook(run(models), Codebook({"Migrants": "refugee|alien"}, {"Migrants": "space alien"}))
    judgement = Judgement("tiny-1", 3, (Placement((0, 1), 2),))
    settings = {**result.settings, "corrections": [{"action": "merge"}, {"action": "merge"}]}
    text = methods_paragraph([replace(result, judgement=judgement, settings=settings)])
    assert "(tiny-1, prompt version 3) reviewed the chains and placed 2 mentions" in text
    assert "2 corrections (merge: 2)" in text
    assert "Migrants (refugee, alien; excluding space alien)" in text and "matched 2 mentions" in text
    failed = replace(result, judgement=Judgement("tiny-1", 3, failure="no reply"))
    assert "did not finish" in methods_paragraph([failed])


def test_it_is_exported_from_a_saved_result(models, tmp_path):
    result = run(models)
    save(result, tmp_path)
    assert main(["export", str(tmp_path), "--format", "methods"]) == 0
    assert (tmp_path / "export" / "methods.txt").read_text("utf-8").strip() == methods_paragraph([result])


def test_trained_models_are_named_and_chains_and_warnings_are_not_counted(marked):
    names = {"encoder": "reader 2", "evidence": "pairs 1", "tone": "tone 3", "portrayal": "targets 4"}
    story = replace(marked("See [the guards|a] and [them|a]."), warnings=("odd",))
    text = methods_paragraph([replace(story, models=names, settings={"method": "xcoref"})])
    assert all(name in text for name in names.values()) and "This method is trained" in text
    assert "warning" not in text and "of two or more" not in text
    text = methods_paragraph([replace(story, settings={"method": "xcoref", "evidence": "rules"})])
    assert "rules alone" in text and "classifier" not in text
