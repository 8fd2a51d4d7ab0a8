"""An edit is in the folder before the page shows it, and nothing that happens afterwards loses it."""

import csv
import errno
import json
import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import xcoref
from xcoref.app import outputs
from xcoref.app.server import serving
from xcoref.cli import main
from xcoref.edits.corrections import read_corrections
from xcoref.edits.corrections.history import by_identity
from xcoref.writing.folder import OutputFolder
from xcoref.writing.study_codebook import TermCounts

from ..waiting import PATIENCE
from .tabs import Tab, coded, http, names, rename

POLICE = {"action": "include", "concept": "Police", "term": "police"}


def first_tab(address, folder):
    story = folder.load()[0]
    return Tab(address, story=story.topic), story


def test_an_edit_reaches_every_file_and_every_later_run(either):
    with serving(either.path) as address:
        tab, story = first_tab(address, either)
        reply = tab.edit(rename(story.chains[0], "Zebra"), POLICE)
        assert "Zebra" in json.dumps(reply["data"]) and reply["app"]["undo"].startswith("Rename")
        files = either.files()
    page = "index.html" if either.is_corpus else "report.html"
    assert b"Zebra" in files["mentions.csv"] and b"Police" in files[page]
    assert [c["id"] for c in read_corrections(either.path / "corrections.json")] == reply["ids"]
    assert xcoref.Codebook.read(either.path / "codebook.csv").include["Police"] == ("police",)
    assert "Zebra" in names(either.run()) and either.files() == files


def test_undo_and_redo_take_whole_steps_after_a_restart(story):
    before = story.files()
    one, two, three = story.load()[0].chains[:3]
    with serving(story.path) as address:
        Tab(address).edit(
            *({"action": "merge", "chain": {"id": c.id}, "into": {"id": one.id}} for c in (two, three))
        )
    after = story.files()
    with serving(story.path) as address:
        tab = Tab(address)
        assert tab.ok("undo")["app"]["undo"] is None and tab.post("undo")[0] == 400
    assert story.files().items() >= before.items() and not read_corrections(story.path / "corrections.json")
    with serving(story.path) as address:
        Tab(address).ok("redo")
    assert story.files()["chains.json"] == after["chains.json"] != before["chains.json"]


def test_a_second_tab_or_app_is_told_and_erases_nothing(story):
    one, two = story.load()[0].chains[:2]
    with serving(story.path) as address, serving(story.path) as other:
        tab, *others = Tab(address), Tab(address), Tab(other)
        tab.edit(rename(one, "First"))
        for n, late in enumerate(others):
            assert late.get("api/revision").json()["revision"] != late.app["revision"]
            status, reply = late.post("edit", edits=[rename(two, f"Second {n}")])
            assert status == 409 and "First" in json.dumps(reply["data"])
            late.edit(rename(two, f"Second {n}"))
    assert {"First", "Second 1"} <= names(story.load())


def test_repeating_the_first_command_keeps_the_edits_and_takes_the_file_s_changes(study, examples, tmp_path):
    codebook = shutil.copy(examples / "study" / "codebook.csv", tmp_path)
    with serving(study.path) as address:
        Tab(address, "study").edit(POLICE, {"action": "drop-concept", "concept": "The ban"})
    with open(codebook, "a") as file:
        file.write("Tents,tent,\n")
    stories = study.run(codebook=codebook)
    assert coded(stories, "Police") and coded(stories, "Tents") and not coded(stories, "The ban")
    stories = study.run(codebook={"Shelters": "shelter"})
    assert coded(stories, "Shelters") and not coded(stories, "Police")
    with serving(study.path) as address:
        Tab(address, "study").edit({"action": "include", "concept": "Shelters", "term": "hostel"})
    assert b"Police" in study.files()["_earlier/edits/codebook.csv"]


def test_a_correction_that_was_deleted_does_not_return_with_the_command_s_file(story):
    given = [{"action": "rename", "chain": "Canada", "name": "Zebra"}]
    story.run(corrections=given)
    with serving(story.path) as address:
        tab = Tab(address)
        tab.edit({"action": "delete", "id": next(iter(by_identity(given)))})
        assert "Zebra" not in names(story.run(corrections=given))
        tab.ok("state")
        tab.ok("undo")
    assert "Zebra" in names(story.run())


def test_not_this_concept_leaves_the_chain_and_follows_a_renamed_concept(study):
    story = study.load()[0]
    mention = next(m for m in story.mentions if m.coded_by == "codebook" and m.code == "The mayor")
    with serving(study.path) as address:
        tab = Tab(address, "study")
        tab.edit({"action": "uncode", "story": story.topic, "mention": mention.id, "concept": "The mayor"})
        tab.edit({"action": "rename-concept", "concept": "The mayor", "name": "Mayor"})
    after = study.run()[0]
    now = after.mentions[mention.id]
    assert not now.code and coded([after], "Mayor") and after.chain_of(now).id == story.chain_of(mention).id


def test_another_story_in_the_folder_inherits_nothing(story, caplog):
    with serving(story.path) as address:
        Tab(address).edit(rename(story.load()[0].chains[0], "Zebra"), POLICE)
    (other,) = story.run(["Canada and Marwick met the police. The migrants thanked Canada."])
    assert not {"corrections", "codebook"} & {*other.settings} and "other articles" in caplog.text
    with serving(story.path) as address:
        tab = Tab(address)
        assert tab.app["undo"] is None
        tab.edit(rename(other.chains[0], "Yak"))
    assert len(read_corrections(story.path / "corrections.json")) == 1
    assert b"Zebra" in story.files()["_earlier/edits/corrections.json"]


def test_edits_outlast_an_earlier_article_and_a_line_added_to_each(study, examples):
    story = study.load()[0]
    with serving(study.path) as address:
        Tab(address, story=story.topic).edit(rename(story.chains[0], "Zebra"))
    with open(examples / "study" / "articles.csv", encoding="utf-8-sig", newline="") as file:
        rows = [
            row | {"id": "", "text": row["text"] + "\n\nUpdated at noon."} for row in csv.DictReader(file)
        ]
    early = "Tents went up in Linden Park, where homeless people began a camp. Mayor Whitlock saw the tents."
    rows.insert(
        0, rows[0] | {"date": "2025-01-13", "title": "Tent camp begins in Linden Park", "text": early}
    )
    stories = study.run(rows)
    assert story.topic not in {s.topic for s in stories} and "Zebra" in names(stories)


def test_the_user_s_own_files_stay(story):
    own = {"corrections.json": b'{"corrections": []}', "codebook.csv": b"my notes"}
    for name, content in own.items():
        (story.path / name).write_bytes(content)
    with serving(story.path) as address:
        Tab(address).edit(rename(story.load()[0].chains[0], "Zebra"), POLICE)
    assert "Zebra" in names(story.run()) and story.files().items() >= own.items()


def test_a_saved_file_may_be_changed_by_hand_or_copied_without_hidden_files(story):
    with serving(story.path) as address:
        tab = Tab(address)
        tab.edit(rename(story.load()[0].chains[0], "Zebra"), POLICE)
        path = story.path / "corrections.json"
        path.write_text(path.read_text("utf-8").replace("Zebra", "Yak"), "utf-8")
        assert "Yak" in json.dumps(tab.ok("state")["data"])
    assert "Yak" in names(story.load())
    (story.path / ".xcoref.json").unlink()
    with serving(story.path) as address:
        Tab(address).edit({"action": "include", "concept": "Ferry", "term": "ferry"})
    assert "Yak" in names(stories := story.run()) and coded(stories, "Ferry")


@pytest.mark.parametrize("failing", [1, 3, 4, 5, 8, 9, 10, 13])
def test_a_full_disk_at_any_point_saves_the_edit_or_says_that_it_did_not(study, monkeypatch, failing):
    calls, fsync = iter(range(1, 1000)), os.fsync

    def filling(file):
        if next(calls) >= failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        fsync(file)

    with serving(study.path) as address:
        tab, story = first_tab(address, study)
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", filling)
            status, reply = tab.post("edit", edits=[rename(story.chains[0], "Zebra")])
        assert "No space left" in reply.get("error", reply.get("message")) and status in (200, 507)
        shown = "Zebra" in json.dumps(tab.ok("state")["data"])
    assert shown or status == 507
    assert shown == ("Zebra" in names(study.load())) == (b"Zebra" in study.files()["mentions.csv"])
    assert shown == ("Zebra" in names(study.run()))


def test_a_kill_before_a_large_corpus_is_rewritten_leaves_nothing_stale(study, monkeypatch, tmp_path):
    monkeypatch.setattr(outputs, "_SMALL", 0)
    with monkeypatch.context() as patch:
        patch.setattr(outputs.Outputs, "flush", lambda _: None)
        with serving(study.path) as address:
            tab, story = first_tab(address, study)
            tab.edit(rename(story.chains[0], "Zebra"), POLICE)
    assert [name for name in study.files() if name.endswith("mentions.csv")] == [
        f"{story.topic}/mentions.csv"
    ]
    assert main(["export", str(study.path), "--format", "labels", "--out", str(tmp_path / "labels.csv")]) == 0
    assert "Police" in (tmp_path / "labels.csv").read_text("utf-8-sig") and "Zebra" in names(study.load())
    rerun = study.copy(tmp_path / "rerun")
    rerun.run()
    with serving(study.path) as address:
        assert http.get(address + "mentions.csv").content == rerun.files()["mentions.csv"]
    assert study.files() == rerun.files()


def test_an_edit_during_a_run_is_refused_and_works_afterwards(either):
    with serving(either.path) as address:
        tab, story = first_tab(address, either)
        with OutputFolder(either.path).held():
            status, reply = tab.post("edit", edits=[rename(story.chains[0], "Zebra")])
        assert status == 423 and "a run is writing" in reply["error"]
        tab.edit(rename(story.chains[0], "Zebra"))


def test_a_story_of_a_corpus_opens_within_it(study):
    story = study.load()[0]
    with serving(study.path / story.topic / "chains.json") as address:
        assert http.get(address).url == f"{address}{story.topic}/report.html"
        Tab(address, story=story.topic).edit(rename(story.chains[0], "Zebra"))
    assert (study.path / "corrections.json").exists()


FAULTY = [
    None,
    {"action": "explode"},
    {"action": "rename", "chain": {"id": "nope"}, "name": "x"},
    {"action": "rename", "chain": {"id": "c1"}, "name": " "},
    {"action": "mark", "mention": 10**9, "tone": "blame"},
    {"action": "remove", "mentions": []},
    {"action": "reject", "placement": 0},
    {"action": "move", "mention": 1, "to": {"made": 0}},
    {"action": "include", "concept": "", "term": "x"},
    {"action": "exclude", "concept": "Nope", "term": "x"},
    {"action": "switch", "id": "nope", "off": True},
    {"action": "import", "corrections": [3]},
]


def test_a_step_with_a_faulty_edit_changes_nothing(story):
    before = story.files()
    with serving(story.path) as address:
        tab = Tab(address)
        for edit in FAULTY:
            status, reply = tab.post("edit", edits=[POLICE, edit])
            assert status == 400 and reply["error"] and story.files() == before, edit


def test_an_edit_stops_a_slow_answer_which_then_follows_the_edit(study, monkeypatch):
    monkeypatch.setattr(outputs, "_SMALL", 0)
    started, edited, learn = threading.Event(), threading.Event(), TermCounts.learn

    def slowly(self, story):
        if not started.is_set():
            started.set()
            edited.wait()
        learn(self, story)

    with serving(study.path) as address, ThreadPoolExecutor() as pool:
        tab = Tab(address, "study")
        monkeypatch.setattr(TermCounts, "learn", slowly)
        answer = pool.submit(tab.get, "api/study/terms")
        try:
            assert started.wait(PATIENCE)
            tab.edit(POLICE)
        finally:
            edited.set()
        assert ["Police", "police"] in [row[:2] for row in answer.result().json()["include"]]
