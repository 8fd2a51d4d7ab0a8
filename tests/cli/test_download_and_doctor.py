from dataclasses import replace

import pytest

import xcoref
from xcoref.cli import doctor, main
from xcoref.pipeline.models import Models
from xcoref.resources import spacy_model


@pytest.fixture(autouse=True)
def _leave_spacys_import_alone(monkeypatch):
    monkeypatch.setattr(spacy_model, "_torch_kept_out", False)


def test_download_names_what_is_ready(capsys):
    assert main(["download", "--backbone", "none", "--offline"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "vectors: glove (en_core_web_lg 3.8.0)",
        "parser: spacy en_core_web_lg 3.8.0",
    ]


@pytest.mark.parametrize(
    ("installed", "flags", "backbone"),
    [
        (True, [], "xcore"),
        (True, ["--backbone", "rules"], "rules"),
        (False, ["--backbone", "xcore"], "xcore"),
    ],
)
def test_download_takes_the_encoder_along_if_it_could_be_used(monkeypatch, installed, flags, backbone):
    asked = []
    monkeypatch.setattr("xcoref.cli.download.find_spec", lambda name: installed)
    monkeypatch.setattr(Models, "backbone", lambda self, settings: asked.append(settings.backbone))
    assert main(["download", *flags]) == 0
    assert asked == [backbone]


@pytest.mark.parametrize("command", ["download", "doctor"])
def test_a_missing_model_offline_is_one_line_with_the_remedy(command, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("XCOREF_CACHE", str(tmp_path))
    monkeypatch.setattr(spacy_model, "find_spec", lambda name: None)
    assert main([command, "--offline"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "run 'xcoref download'" in line


def test_doctor_passes_a_sound_install_and_fails_wrong_chains(monkeypatch, capsys):
    results, resolve = [], xcoref.resolve
    monkeypatch.setattr(xcoref, "resolve", lambda *a, **k: results.append(resolve(*a, **k)) or results[0])
    assert main(["doctor"]) == 0
    assert capsys.readouterr().out.splitlines()[-1].split() == ["known", "answer", "OK"]

    (sound,) = results
    lumped = replace(sound, chains=(replace(sound.chains[0], mentions=tuple(sound.mentions)),))
    assert "'Whitfield' and 'Germany' are in one chain" in doctor.wrong_answers(lumped)
    monkeypatch.setattr(xcoref, "resolve", lambda *a, **k: replace(sound, chains=(), merges=()))
    assert main(["doctor"]) == 1
    assert "'States' and 'U.S.' are not in one chain" in capsys.readouterr().err
