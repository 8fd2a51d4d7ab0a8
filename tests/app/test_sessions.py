"""Random sessions of edits, undos, two tabs, restarts and reruns. Pages, files and a fresh run must agree."""

import json
import os
import random
import re
from contextlib import ExitStack

import pytest

from xcoref.app import outputs
from xcoref.app.server import serving
from xcoref.writing.chains_json import dump_result

from .tabs import Tab

TERMS = ["police", "people", "city", "government", "tent", "ferry", "plan", "family"]


def random_edit(chance, story):
    """An edit as a page would send it. Some are refused, such as dropping a concept that is not there."""
    source, target = chance.sample(story.chains[:8], 2)
    one, other, mention = {"id": source.id}, {"id": target.id}, chance.choice(source.mentions)
    referent = {"referent": {"id": mention.referent}}
    selection = chance.choice([{"mention": mention.id}, {"wording": mention.text}, referent])
    term = {"concept": chance.choice("AB"), "term": chance.choice(TERMS)}
    edits = [
        {"action": "merge", "chain": one, "into": other},
        {"action": "move", **selection, "from": one, "to": other},
        {"action": chance.choice(["split", "remove"]), **selection, "from": one},
        {"action": "rename", "chain": one, "name": f"Name {chance.random():.4f}"},
        {"action": "check", "chain": one},
        {"action": "mark", "mention": mention.id, "tone": "blame", "reported": True},
        {"action": "uncode", "mention": mention.id, "concept": mention.code or "A"},
        {"action": "include", **term},
        {"action": chance.choice(["include", "exclude", "drop-term", "drop-concept"]), **term},
    ]
    if earlier := story.settings.get("corrections"):
        name = chance.choice(earlier)["id"]
        edits += [
            {"action": "switch", "id": name, "off": chance.random() < 0.7},
            {"action": "delete", "id": name},
        ]
    return chance.choice(edits)


class Sitting:
    """The app with two tabs, beside a plain list of the states that undo and redo must return to."""

    def __init__(self, folder, stack, chance):
        self.folder, self.stack, self.chance = folder, stack, chance
        self.stories = folder.load()
        self.states, self.at = [self.state()], 0
        self.restart()

    def state(self):
        self.stories = self.folder.load()
        return [dump_result(story) for story in self.stories]

    def restart(self):
        self.stack.close()
        address = self.stack.enter_context(serving(self.folder.path))
        self.tabs = [Tab(address, story=story.topic) for story in (self.stories[0], self.stories[-1])]

    def rerun(self):
        self.tabs[0].get("mentions.csv")  # a run is refused while the app is writing
        self.folder.run(**self.folder.options)

    def act(self, call):
        tab = self.chance.choice(self.tabs)
        story = next(
            story for story in self.stories if story.topic == tab.app["story"] or len(self.stories) == 1
        )
        body = {"edits": [random_edit(self.chance, story)]} if call == "edit" else {}
        before = tab.get("api/revision").json()["revision"]
        if tab.app["revision"] != before:  # the user is shown the other tab's work, and tries again
            assert tab.post(call, **body)[0] == 409
            assert tab.app["revision"] == before
        status, reply = tab.post(call, **body)
        if call != "edit":
            moved = self.at + (1 if call == "redo" else -1)
            assert (status == 200) == (0 <= moved < len(self.states)), reply
            self.at = moved if status == 200 else self.at
        elif status != 200:
            assert status == 400 and "concept" in reply["error"], reply
        elif tab.app["revision"] != before:
            self.at += 1
            del self.states[self.at :]

    def check(self):
        """A new edit adds a state. Every other step must lead to a known one."""
        state = self.state()
        if self.at == len(self.states):
            self.states.append(state)
        assert state == self.states[self.at]

    def pages(self):
        """What each page of the app shows, by the name of its file."""
        is_corpus = self.folder.is_corpus
        shown = {
            f"{tab.app['story']}/" * is_corpus + "report.html": tab.ok("state")["data"] for tab in self.tabs
        }
        return shown | ({"index.html": Tab(self.tabs[0].address, "study").data} if is_corpus else {})


def data_in(page):
    """A static page also holds the answers for which a served one would ask."""
    data = json.loads(re.search(rb'<script id="data" type="application/json">(.*)</script>', page)[1])
    return {key: value for key, value in data.items() if key not in ("answers", "spellings")}


@pytest.mark.parametrize("seed", range(int(os.environ.get("XCOREF_SEEDS", "2"))))
def test_pages_files_and_a_fresh_run_agree(either, seed, tmp_path, monkeypatch):
    if seed % 2:  # as in a large corpus, where a thread writes behind the edits
        monkeypatch.setattr(outputs, "_SMALL", 0)
    chance = random.Random(seed)
    with ExitStack() as stack:
        sitting = Sitting(either, stack, chance)
        for step in chance.choices(["edit", "undo", "redo", "restart", "rerun"], [14, 5, 3, 2, 1], k=25):
            sitting.act(step) if step in ("edit", "undo", "redo") else getattr(sitting, step)()
            sitting.check()
        pages = sitting.pages()
    saved = {"corrections": either.path / "corrections.json", "codebook": either.path / "codebook.csv"}
    given = {kind: path for kind, path in saved.items() if path.exists()}
    if "codebook" not in sitting.stories[0].settings:
        given.pop("codebook", None)  # its last concept was dropped
    fresh = either.elsewhere(tmp_path / "fresh")
    fresh.run(**either.options | given)
    expected, files = fresh.files(), either.files()
    assert pages == {name: data_in(expected[name]) for name in pages}
    assert expected == {name: content for name, content in files.items() if name in expected}
    assert {*files} - {*expected} <= {"corrections.json", "codebook.csv", "edit-history.json"}
