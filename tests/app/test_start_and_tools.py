"""A new study from uploaded files; exports, checking sheets and pasted replies of an open one."""

import io
import json
import threading
import zipfile

import pytest

from xcoref.app.job import Job
from xcoref.app.server import serving
from xcoref.cli import main
from xcoref.core.records.file_names import EXPORTS
from xcoref.edits.judge.inventory import Inventory

from ..waiting import PATIENCE, until
from .tabs import Tab, answered, http, names, rename

TABLE = 'Blatt;Tag;Inhaltsfeld\nPost;03/04/2025;"{}"\n'.format(
    "The mayor of the town opened the old bridge. " * 5
)


class Start:
    def __init__(self, address):
        self.api = f"{address}api/start/"

    def add(self, name, content, role="articles"):
        return http.put(f"{self.api}files/{role}", params={"name": name}, data=content)

    def post(self, call, **body):
        return http.post(self.api + call, json=body).json()

    def job(self):
        return http.get(self.api + "status").json()["job"]

    def ended(self, watch=lambda job: None):
        def job_if_ended():
            watch(job := self.job())
            return job["state"] != "running" and job

        return until(job_if_ended)


@pytest.fixture
def start(tmp_path):
    (tmp_path / "home").mkdir()
    with serving(home=tmp_path / "home") as address:
        assert http.get(address).url == address + "start"
        yield Start(address)


def test_columns_that_were_not_found_can_be_chosen(start):
    start.add("news.csv", TABLE.encode())
    reading = start.post("read")["reading"]
    assert reading["header"] == ["Blatt", "Tag", "Inhaltsfeld"] and "xcoref-" not in reading["error"]
    columns = {"text": "Inhaltsfeld", "outlet": "Blatt", "date": "Tag"}
    reading = start.post("read", columns=columns, dateOrder="dmy")["reading"]
    assert reading["columns"] == columns and reading["rows"][0][1:4] == ["Post", "", "2025-04-03"]


def test_uploads_keep_to_their_folder_their_limit_and_new_names(start, tmp_path):
    start.add("../../outside.txt", b"The mayor opened the bridge.")
    assert http.get(start.api + "status").json()["files"]["articles"] == ["outside.txt"]
    assert start.add("outside.txt", b"Another.").status_code == 400
    for name, status in (("big.pdf", 413), ("big.csv", 200)):
        assert (
            http.get(start.api + "files/articles", params={"name": name, "size": 10**8}).status_code == status
        )
    (tmp_path / "home" / "mine").mkdir()
    for name in ("mine", "../away", "", ".."):
        assert "error" in start.post("run", name=name, isCorpus=False)
    assert [path.name for path in tmp_path.rglob("*")] == ["home", "mine"]


def test_a_run_is_cancelled_and_a_failed_one_says_why(start, monkeypatch):
    def follow_once_cancelled(job, then, follow=Job._follow):  # or so short a run could end first
        until(lambda: job._is_cancelled)
        follow(job, then)

    start.add("news.csv", TABLE.encode())
    monkeypatch.setattr(Job, "_follow", follow_once_cancelled)
    assert start.post("run", name="bridge", isCorpus=False)["job"]["state"] == "running"
    monkeypatch.undo()
    assert start.post("cancel")["job"]["state"] == "cancelled"
    start.post("run", name="bridge", isCorpus=False)
    job = start.ended()
    assert job["state"] == "failed" and "no column of article text" in job["error"]


def test_a_study_is_run_and_keeps_its_codebook_for_later_runs(start, examples, tmp_path, monkeypatch):
    seen = threading.Event()

    def set_and_hold(job, name, value):  # a share lasts until it is asked for, however late that is
        object.__setattr__(job, name, value)
        if name == "status" and 0 < value["share"] < 1:
            seen.wait(PATIENCE)

    monkeypatch.setattr(Job, "__setattr__", set_and_hold)
    for role in ("articles", "codebook"):
        start.add(f"{role}.csv", (examples / "study" / f"{role}.csv").read_bytes(), role)
    reading = start.post("read")["reading"]
    assert reading["isCorpus"] and reading["articles"] == 24 and len(reading["codebook"]["concepts"]) == 4
    start.post("run", name="camp", isCorpus=True, quick=True)
    job = start.ended(lambda job: job["state"] == "running" and 0 < job["share"] < 1 and seen.set())
    assert job["state"] == "done" and seen.is_set()
    assert b"The mayor" in (tmp_path / "home" / "camp" / "codebook.csv").read_bytes()


def test_an_earlier_result_is_opened_from_the_start_page(story):
    with serving(home=story.path.parent) as address:
        assert "error" in Start(address).post("open", name="..")
        Start(address).post("open", name="out")
        assert http.get(address + "start").url == address + "report.html"


def test_every_export_holds_the_edits_and_equals_the_command_s(study, tmp_path):
    story = study.load()[0]
    with serving(study.path) as address:
        tab = Tab(address, story=story.topic)
        tab.edit(rename(story.chains[0], "Zebra"))
        found = {format: tab.get("api/export", format=format) for format in EXPORTS}
        labels = tab.get("api/export", format="labels", by="group,month", voice="own").content
        chart = tab.get("api/export", format="labels", by="group,month", suffix=".svg", concept="The camp")
        assert tab.get("api/export", format="labels", by="colour").status_code == 400
    failed = {format: answer.json()["error"] for format, answer in found.items() if not answer.ok}
    assert all("measured" in error for error in failed.values()) and failed.keys() <= {"tone"}
    assert b"Zebra" in found["chains"].content and b"<svg" in chart.content
    assert b"Zebra" in zipfile.ZipFile(io.BytesIO(found["json"].content)).read(f"{story.topic}/chains.json")
    flags = ["--by", "group,month", "--voice", "own", "--out", str(tmp_path / "labels.csv")]
    assert main(["export", str(study.path), "--format", "labels", *flags]) == 0
    assert labels == (tmp_path / "labels.csv").read_bytes()


def test_a_sheet_is_drawn_filled_and_scored(study):
    with serving(study.path) as address:
        sheet = Tab(address, "tools").get("api/sheet", concept="The camp", size=8, misses=0, suffix=".csv")
        filled = answered(sheet.content.decode("utf-8-sig"))
        scores = http.post(address + "api/check", files={"file": ("mine.csv", filled)}).json()
    assert "yes for 8 of 8" in scores["figures"] and "\nmine.csv" in scores["figures"]
    assert "The camp" in scores["methods"] and "xcoref-" not in scores["methods"]


def test_a_codebook_file_replaces_the_codebook_in_one_step(study):
    with serving(study.path) as address:
        tab = Tab(address, "tools")
        fields = {key: tab.app[key] for key in ("page", "story", "revision")}
        files = {"file": ("new.csv", "concept,include\nPolice,police\n")}
        assert http.post(address + "api/codebook", data=fields, files=files).json()["data"]["coded"] == [
            "Police"
        ]
        tab.ok("state")
        assert len(tab.ok("undo")["data"]["coded"]) == 4


def test_a_pasted_reply_is_applied_reviewed_and_kept(story):
    (before,) = story.load()
    with serving(story.path) as address:
        tab = Tab(address, "tools")
        (prompt,) = tab.ok("prompts")["prompts"]
        status, refusal = tab.post("reply", check=prompt["check"], text="Sorry, no.")
        assert status == 400 and "no JSON" in refusal["error"]
        ids = [name for name in Inventory(before).rank if name.startswith("c")]
        text = json.dumps({"check": prompt["check"], "concepts": [ids[4:6], ids[6:8]]})
        assert (
            tab.ok("reply", check=prompt["check"], text=text, model="m")["message"]
            == "The judge made 2 changes."
        )
        (judged,) = story.load()
        assert len(judged.chains) == len(before.chains) - 2 and story.run()[0].chains == judged.chains
        tab.ok("state")
        tab.edit({"action": "accept", "placement": 0}, {"action": "reject", "placement": 1})
    (after,) = story.load()
    assert len(after.chains) == len(before.chains) - 1 and len(names([before]) - names([after])) == 1
    (story.path / "edit-history.json").unlink()  # the accepted change holds without the judge
    (rerun,) = story.run(corrections=story.path / "corrections.json")
    assert not rerun.judgement and names([rerun]) == names([after])
