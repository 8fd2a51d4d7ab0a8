"""Both routes, from the command line."""

import json
import shutil
from pathlib import Path

import pytest

import xcoref
from xcoref.cli import main

URL = object()  # stands for the address of the test's own server
JOINED = ("*the decree", "*the gamble", "*the crackdown")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def run(news, out, models, monkeypatch):
    monkeypatch.setattr("xcoref.methods.pipeline.story.Models", lambda: models)

    def run(*flags, source="--topic"):
        return main(list(map(str, ["run", source, news, "--out", out, "--method", "lemma", *flags])))

    return run


@pytest.fixture
def served(chat):
    return "--judge", chat.url, "--judge-model", "big"


@pytest.fixture
def corpus(news):
    for topic, extra in (("one", ""), ("two", " The council will meet on Friday.")):
        (news / topic).mkdir()
        for file in news.glob("*.txt"):
            (news / topic / file.name).write_text(file.read_text() + extra)
    for file in news.glob("*.txt"):
        file.unlink()


def is_joined(folder):
    chains = [{m.text.lower() for m in chain.mentions} for chain in xcoref.load(folder).chains]
    return any({"the decree", "the gamble"} <= chain for chain in chains)


def answered(out, reply, *flags):
    folder = out.parent / "prompts"
    assert main(["export", str(out), "--format", "judge-prompts", "--out", str(folder), *flags]) == 0
    for prompt in folder.glob("prompt-*.txt"):
        text = f"Here you are:\n```json\n{reply(prompt.read_text(), JOINED)}\n```"
        (folder / prompt.name.replace("prompt", "reply")).write_text(text, encoding="utf-16")
    return folder


def test_the_file_route_gives_what_the_server_route_gives(run, out, reply, chat, served):
    assert run() == 0 and not is_joined(out)
    folder = answered(out, reply)
    assert run("--judge-replies", folder, "--judge-model", "big") == 0 and is_joined(out)
    table = (out / "mentions.csv").read_bytes()
    shutil.rmtree(out)
    assert run(*served) == 0 and (out / "mentions.csv").read_bytes() == table
    assert chat.requests[0]["messages"][0]["content"] == (folder / "prompt-1.txt").read_text()


def test_the_limit_of_the_export_is_used_again(run, out, reply):
    run()
    assert run("--judge-replies", answered(out, reply, "--judge-tokens", "3000")) == 0
    assert "limit 3000" in xcoref.load(out).judgement.exchanges[0].prompt


def test_a_reply_to_other_chains_is_refused_and_nothing_is_lost(run, news, out, reply, capsys):
    run()
    folder, before = answered(out, reply), (out / "chains.json").read_bytes()
    (news / "third.txt").write_text("The council will vote on the harbour next week, a clerk said.")
    assert run("--judge-replies", folder) == 2 and (out / "chains.json").read_bytes() == before
    assert "reply-1.txt: this is for other chains" in capsys.readouterr().err
    run()
    main(["export", str(out), "--format", "judge-prompts", "--out", str(folder)])  # the old reply stays
    assert run("--judge-replies", folder) == 2 and "wrong check code" in capsys.readouterr().err


def test_a_rerun_asks_nothing_even_offline_or_after_a_run_without_the_judge(run, out, chat, served, capsys):
    assert run(*served) == 0
    assert f"to {chat.url} (big): 1 prompt, about " in capsys.readouterr().err
    first = (out / "chains.json").read_bytes()
    assert run() == 0 and "this run has no judge" in capsys.readouterr().err
    assert run(*served, "--offline", "--no-cache") == 0 and (out / "chains.json").read_bytes() == first
    (out / "judge-replies.json").unlink()
    assert run(*served) == 0 and len(chat.requests) == 1
    assert run("--judge", chat.url, "--judge-model", "another") == 0 and len(chat.requests) == 2


def test_offline_sends_nothing(run, out, chat, served):
    assert run(*served, "--offline") == 3 and not chat.requests
    assert "--offline" in xcoref.load(out).judgement.failure


def test_a_failed_judge_keeps_the_sieves_result_and_is_asked_again(
    run, out, chat, served, monkeypatch, capsys
):
    monkeypatch.setenv("XCOREF_JUDGE_KEY", key := "sk-invented-12345")
    chat.script = [{"status": 401, "body": f"bad key {key}"}]
    assert run(*served) == 3 and not is_joined(out)
    said = "".join(capsys.readouterr())
    assert "the judge failed" in said and key not in said
    assert not any(key.encode() in file.read_bytes() for file in out.iterdir())
    assert run(*served) == 0 and is_joined(out)


def test_explain_names_the_judge_and_a_correction_wins(run, out, served, capsys):
    run(*served)
    assert "The judge (big) moved 2 mentions" in capsys.readouterr().out
    main(["explain", str(out), "the decree", "the gamble"])
    assert "judge, rule same-concept" in (said := capsys.readouterr().out) and "The judge (big) put" in said
    removal = {"action": "split", "from": "the decree", "wording": "the gamble"}
    (file := out.parent / "mine.json").write_text(json.dumps({"format_version": 1, "corrections": [removal]}))
    assert run(*served, "--corrections", file) == 0 and not is_joined(out)
    assert len(xcoref.load(out).judgement.placements) == 2


def test_explain_says_when_the_judge_parted_two_mentions(run, out, chat, served, reply, capsys):
    chat.answer = lambda prompt: reply(prompt, out=["Lund"])
    run(*served)
    main(["explain", str(out), "Lund", "Ada Lund"])
    assert "The sieves had them in one chain.\n  The judge (big) took “Lund” out" in capsys.readouterr().out


def test_the_judge_sees_the_codebook_and_its_finds_are_coded_as_its_own(run, out, chat, served):
    (codebook := out.parent / "codes.csv").write_text(
        "concept,include,exclude\nClosure,decree,\nFire,blaze,\n"
    )
    assert run(*served, "--codebook", codebook) == 0
    prompt = chat.requests[0]["messages"][0]["content"]
    assert '"Closure"' in prompt and '"Fire"' not in prompt
    codes = {m.text.lower(): (m.code, m.coded_by) for m in xcoref.load(out).mentions}
    assert codes["the decree"] == ("Closure", "codebook") and codes["the gamble"] == ("Closure", "judge")


def test_a_corpus_resumes_with_the_story_that_failed(run, corpus, out, chat, served):
    chat.script = [{}, {"finish": "length"}]
    assert run(*served, source="--corpus") == 3
    assert list(xcoref.load(out).unjudged) == ["one"] and is_joined(out / "two")
    assert run(*served, source="--corpus") == 0 and is_joined(out / "one")
    assert run(*served, source="--corpus") == 0 and len(chat.requests) == 3


def test_a_corpus_takes_replies_as_they_come(run, corpus, out, reply):
    run(source="--corpus")
    folder = answered(out, reply)
    (folder / "reply-2.txt").rename(folder / "later")
    assert run("--judge-replies", folder, source="--corpus") == 3 and is_joined(out / "one")
    assert "reply-2.txt: this reply is missing" in xcoref.load(out).unjudged["two"]
    (folder / "later").rename(folder / "reply-2.txt")
    assert run("--judge-replies", folder, source="--corpus") == 0 and is_joined(out / "two")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--judge", URL], "needs --judge-model"),
        (["--judge-model", "big"], "need --judge URL"),
        (["--judge", "", "--judge-model", "big"], "--judge cannot be"),
        (["--judge", URL, "--judge-replies", "."], "not both"),
        (["--judge", URL, "--judge-model", "big", "--judge-tokens", "9"], "at least 2000"),
        (["--judge-replies", "no-such-folder"], "no-such-folder: cannot read"),
    ],
)
def test_a_mistake_in_the_flags_stops_the_run_before_any_work(run, out, chat, capsys, flags, cause):
    flags = [chat.url if flag is URL else flag for flag in flags]
    assert run(*flags) == 2 and cause in capsys.readouterr().err and not out.exists()


def test_the_guides_commands(manual, chat, reply, capsys):
    run, export, with_replies, with_server, explain = manual("docs/guide/judge.md")
    assert (main(run), main(export)) == (0, 0)
    chat.answer = lambda prompt: reply(prompt, ["order", "the blockade"])
    Path("prompts/reply-1.txt").write_text(chat.answer(Path("prompts/prompt-1.txt").read_text("utf-8")))
    assert main(with_replies) == 0
    assert main([chat.url if word.startswith("http:") else word for word in with_server]) == 0
    capsys.readouterr()
    assert main(explain) == 0 and "judge" in capsys.readouterr().out
