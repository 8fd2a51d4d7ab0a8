"""The routes of the start page: choose files, see how they are read, and run."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from flask import Blueprint, abort, redirect, request

from xcoref.app.fields import get
from xcoref.app.new_study import ROLES, NewStudy
from xcoref.app.session import body, own_page, session
from xcoref.core.errors import InputError
from xcoref.core.records.recognition import written_by_xcoref

routes = Blueprint("start", __name__)


def new_study(is_idle: bool = True) -> NewStudy:
    if session().opened:
        raise InputError("a result is open already; reload this page")
    if is_idle and (job := session().new_study.job) and job.is_running:
        raise InputError("a run is under way; cancel it first")
    return session().new_study


@routes.get("/start")
def start_page() -> Any:
    if session().opened:
        return redirect(f"{request.script_root}/")
    return own_page("start", "New study", status())


@routes.get("/api/start/status")
def status() -> Any:
    study = session().new_study
    return {
        "home": os.fspath(study.home),
        "results": _results_in(study.home),
        "files": {role: study.chosen(role) for role in ROLES},
        "name": study.free_name(),
        "job": study.job and study.job.status,
    }


@routes.route("/api/start/files/<role>", methods=["GET", "PUT"])
def add_file(role: str) -> Any:
    """GET only asks whether a file of that name and size would be taken."""
    study, name = new_study(), get(request.args, "name", str)
    request.max_content_length = study.limit_for(name)
    if request.args.get("size", 0, type=int) > study.limit_for(name):
        abort(413)
    if request.method == "PUT":
        study.add(role if role in ROLES else abort(404), name, request.stream)
    return {}


@routes.delete("/api/start/files/<role>")
def clear_files(role: str) -> Any:
    new_study().clear(role if role in ROLES else abort(404))
    return {}


@routes.post("/api/start/read")
def read() -> Any:
    return {"reading": new_study().reading(_reading_options())}


@routes.post("/api/start/run")
def run() -> Any:
    present, study = session(), new_study()
    has_codebook = bool(study.chosen("codebook"))

    def open_result(out: Path) -> None:
        opened = present.open(out)
        if has_codebook:
            opened.keep_codebook()

    options = _reading_options() | ({"evidence": "rules"} if get(body(), "quick", bool, False) else {})
    study.run(get(body(), "name", str).strip(), get(body(), "isCorpus", bool), options, open_result)
    return status()


@routes.post("/api/start/cancel")
def cancel() -> Any:
    if job := new_study(is_idle=False).job:
        job.cancel()
    return status()


@routes.post("/api/start/open")
def open_earlier() -> Any:
    home, name = new_study().home, get(body(), "name", str)
    session().open(home / name if name in _results_in(home) else abort(404))
    return {}


def _reading_options() -> dict[str, Any]:
    columns = {field: name for field, name in get(body(), "columns", dict, {}).items() if name}
    return {"columns": columns, "date_order": get(body(), "dateOrder", str, "") or None}


def _results_in(home: Path) -> list[str]:
    folders = sorted(path for path in home.iterdir() if os.path.isdir(path) and not path.is_symlink())
    return [
        f.name for f in folders if any(written_by_xcoref(f / name) for name in ("chains.json", "index.html"))
    ]
