from dataclasses import replace

import pytest

import xcoref
from xcoref.cli import doctor, main
from xcoref.resources import spacy_model


@pytest.fixture(autouse=True)
def _leave_spacys_import_alone(monkeypatch):
    monkeypatch.setattr(spacy_model, "_torch_kept_out", False)


def test_download_names_what_is_ready(capsys):
    assert main(["download", "--backbone", "none", "--evidence", "rules", "--offline"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "vectors: glove (en_core_web_lg 3.8.0)",
        "parser: spacy en_core_web_lg 3.8.0",
    ]


def test_download_takes_the_encoder_along_unless_the_run_needs_none(capsys):
    assert main(["download"]) == 0 and "encoder: FacebookAI/roberta-base" in capsys.readouterr().out
    assert main(["download", "--evidence", "rules"]) == 0 and "encoder" not in capsys.readouterr().out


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
