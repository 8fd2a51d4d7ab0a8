"""What one ``xcoref open`` has open: a result, or else the start page until a result is chosen or made."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from flask import current_app, request

from xcoref.app.new_study import NewStudy
from xcoref.app.workspace import Workspace
from xcoref.core.errors import InputError
from xcoref.core.records.manifest import read_manifest
from xcoref.core.records.recognition import written_by_xcoref
from xcoref.writing.page import render_page
from xcoref.writing.stories import open_stories

_ASSETS = Path(__file__).with_name("assets")
_BODY = '<header id="bar" class="masthead"></header><main id="main" tabindex="-1"></main>'
_PAGES = ("chains.json", "report.html", "index.html")


class Session:
    def __init__(self, home: Path) -> None:
        self.new_study = NewStudy(home)
        self.landing = "start"
        self.opened: Workspace | None = None

    def open(self, path: Path) -> Workspace:
        """A story of a corpus is opened within it, since the corpus's folder keeps the edits."""
        if not path.exists():
            raise InputError(f"{path}: no such folder; name the --out of a run, or nothing to start a study")
        if not path.is_dir() and path.name not in _PAGES:
            raise InputError(f"{path}: name a result's folder, or nothing to start a study from articles")
        folder = (path if path.is_dir() else path.parent).resolve()
        if _is_in_corpus(folder):
            self.opened = Workspace(folder.parent)
            self.landing = f"{quote(os.fsencode(folder.name))}/report.html"
        else:
            self.opened = Workspace(folder)
            self.landing = "index.html" if self.opened.is_corpus else "report.html"
        return self.opened

    def close(self) -> None:
        self.new_study.close()
        if self.opened:
            self.opened.outputs.close()


def _is_in_corpus(folder: Path) -> bool:
    parent = folder.parent
    is_corpus = read_manifest(parent).receipt.get("running") or written_by_xcoref(parent / "topics.csv")
    return bool(is_corpus) and (folder / "chains.json").exists() and folder.name in open_stories(parent).names


def session() -> Session:
    return current_app.extensions["session"]


def workspace() -> Workspace:
    if not (opened := session().opened):
        raise InputError("no result is open yet")
    return opened


def body() -> Any:
    """What a page sent: JSON, or the fields of a form with files."""
    return request.get_json() if request.is_json else request.form


def app_object(page: str, story: str = "") -> dict[str, Any]:
    """What a served page knows of the app."""
    root, opened = request.script_root, session().opened
    about: dict[str, Any] = {"api": f"{root}/api/", "page": page, "story": story}
    if not opened:
        return about
    undo, redo = (side[-1]["label"] if side else None for side in (opened.saved.done, opened.saved.undone))
    report = None if opened.is_corpus else f"{root}/report.html"
    links = {"study": f"{root}/index.html", "report": report, "tools": f"{root}/tools"}
    return about | {"revision": opened.revision, "undo": undo, "redo": redo, "links": links}


def own_page(name: str, title: str, data: dict[str, Any]) -> bytes:
    """A page that only the app has, with the controls of the others."""
    styles, scripts = [os.fspath(_ASSETS / "app")], [os.fspath(_ASSETS / part) for part in ("forms", name)]
    return render_page(f"{title} · xcoref", _BODY, data, app_object(name), styles, scripts)
