import json

import pytest

import xcoref
from xcoref.cli import main
from xcoref.methods.pipeline.story import Pipeline

TEXTS = ("Ada Okafor opened the harbour in Lagos.", "The harbour is open, Okafor said on Monday.")


@pytest.fixture
def news(tmp_path, monkeypatch, parse):
    parse(*TEXTS)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "news").mkdir()
    for name, text in zip("ab", TEXTS, strict=True):
        (tmp_path / "news" / f"{name}.txt").write_text(text)
    return tmp_path / "news"


def run(flags=""):
    topic = [] if "--topic " in flags or "--topic=" in flags else ["--topic", "news"]
    return main(["run", *topic, "--evidence", "rules", *flags.split()])


def test_results_go_to_out_by_default(news, capsys):
    assert run() == 0
    assert ["Ada Okafor", "Okafor"] in [[m.text for m in c.mentions] for c in xcoref.load("out").chains]
    assert "report.html" in capsys.readouterr().out


def test_a_configuration_gives_run_options_and_flags_win(news):
    (news.parent / "m.jsonl").write_text('{"doc": "a", "start": 0, "end": 10}')
    edit = {"action": "rename", "chain": "Ada Okafor", "name": "the mayor"}
    (news.parent / "c.json").write_text(json.dumps({"corrections": [edit]}))
    (news.parent / "run.toml").write_text(
        "out = 'there'\nmentions = 'm.jsonl'\ncorrections = 'c.json'\nscheduler = 'tcp://127.0.0.1:1'"
    )
    assert run("--config run.toml --jobs 2") == 0
    assert [chain.name for chain in xcoref.load("there").chains] == ["the mayor"]


def test_an_article_left_out_gives_status_3(news, capsys):
    (news / "broken.json").write_text('{"maintext": ')
    assert run() == 3
    assert len(xcoref.load("out").articles) == 2
    out, err = capsys.readouterr()
    assert "Left out: 1\n  broken.json: " in out and "news: left out broken.json: " in err


def test_a_repeat_is_set_aside_and_not_called_left_out(news, capsys):
    (news / "c.txt").write_text(TEXTS[0])
    (news / "outlets.csv").write_text("file,outlet\n*,Post\n")
    assert run() == 0
    shown = "".join(capsys.readouterr())
    assert "Duplicates set aside: 1\n  c.txt: repeats 'a'" in shown and "left out" not in shown.lower()


def test_a_rerun_that_forgets_the_corrections_says_so(news, capsys):
    edit = {"action": "rename", "chain": "Ada Okafor", "name": "the mayor"}
    (news.parent / "c.json").write_text(json.dumps({"corrections": [edit]}))
    warned = []
    for flags in ("--corrections c.json", "--corrections c.json", "", ""):
        assert run(flags) == 0
        warned.append("out held 1 correction, but this run has none" in capsys.readouterr().err)
    assert warned == [False, False, True, False]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--topic nowhere", "nowhere"),
        ("--topic=", "--topic is empty"),
        ("--out junk", "junk: cannot write results"),
        ("--out blocked", "a folder is in the way"),
        ("--mentions junk", "junk"),
        ("--corrections junk", "junk"),
        ("--embeddings junk", "junk"),
        ("--config junk", "junk"),
        ("--sieves S9", "S9"),
        ("--topics-from text", "needs --corpus"),
    ],
)
def test_bad_input_is_one_line_before_parsing(news, capsys, monkeypatch, flags, cause):
    (news.parent / "junk").write_text("one two\n{three")
    (news.parent / "blocked" / "report.html").mkdir(parents=True)
    monkeypatch.setattr("xcoref.run.tasks.parse_with", lambda *_: pytest.fail("long work began"))
    assert run(flags) == 2
    (line,) = [line for line in capsys.readouterr().err.splitlines() if "converting" not in line]
    assert line.startswith("xcoref: error:") and cause in line
    assert not (news.parent / "out").exists()


def test_a_failed_run_keeps_the_earlier_result(news, monkeypatch):
    assert run() == 0
    earlier = (news.parent / "out" / "chains.json").read_bytes()

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Pipeline, "resolve", interrupt)
    assert run("--method lemma") == 1
    assert (news.parent / "out" / "chains.json").read_bytes() == earlier


def test_a_rerun_that_only_edits_loads_no_model(news, monkeypatch):
    assert run() == 0
    monkeypatch.setattr(Pipeline, "load", lambda _: pytest.fail("a model was loaded"))
    (news.parent / "codebook.csv").write_text("concept,include\nPort,harbour\n")
    assert run("--codebook codebook.csv") == 0
    assert [m.code for m in xcoref.load("out").mentions if m.head == "harbour"] == ["Port", "Port"]


@pytest.mark.parametrize("name", ["report.html", "mentions.csv", "chains.json"])
def test_one_file_of_a_result_is_not_taken_for_articles(news, capsys, name):
    assert run() == 0
    assert run(f"--topic out/{name} --out other") == 2
    assert "is a result of an earlier run" in capsys.readouterr().err


def test_a_repeated_list_flag_adds_up(news):
    assert run("--skip-sieves S4 --skip-sieves S5,S1") == 0
    assert [sieve["number"] for sieve in xcoref.load("out").settings["sieves"]] == ["S2", "S3"]


def test_ctrl_c_while_a_command_loads_prints_one_line(capsys, monkeypatch):
    def interrupted(name):
        raise ImportError(name) from KeyboardInterrupt()

    monkeypatch.setattr("xcoref.cli.commands.import_module", interrupted)
    assert run() == 1
    assert capsys.readouterr().err == "xcoref: interrupted; finished results are kept\n"


@pytest.mark.parametrize("flag", ["--topic", "--corpus", "--codebook", "--config", "--mentions", "--outlets"])
def test_a_second_input_is_refused(news, capsys, flag):
    source = [] if flag in ("--topic", "--corpus") else ["--topic", "news"]
    with pytest.raises(SystemExit, match="2"):
        main(["run", *source, flag, "one", flag, "two"])
    assert f"{flag} takes one value, but was given 'one' and 'two'" in capsys.readouterr().err
