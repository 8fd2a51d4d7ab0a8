"""The routes of an open result: its pages, its tables, and the edits that the pages send."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, jsonify, redirect, request, send_file

from xcoref.app.changes import Change
from xcoref.app.fields import get
from xcoref.app.session import app_object, body, session, workspace
from xcoref.app.tools_data import tools_data
from xcoref.app.uploads import uploaded
from xcoref.app.workspace import Outdated, Workspace
from xcoref.core.errors import InputError
from xcoref.core.records.wording import plural, shorten
from xcoref.study.codebook import Codebook
from xcoref.writing import CORPUS_FILES, STORY_FILES
from xcoref.writing.folder import OutputFolder
from xcoref.writing.report import render_report
from xcoref.writing.study_page import Abandoned

routes = Blueprint("pages", __name__)

Act = Callable[[Workspace, OutputFolder], dict[str, Any]]


def current() -> Workspace:
    """The open result. While a run rewrites the folder, pages show what it held before."""
    opened = workspace()
    with suppress(InputError):
        opened.refresh()
    return opened


@routes.get("/")
def landing() -> Any:
    return redirect(f"{request.script_root}/{session().landing}")


@routes.get("/report.html")
@routes.get("/<story>/report.html")
def story_page(story: str = "") -> Any:
    with (opened := current()).lock:
        if (story not in opened.stories) if opened.is_corpus else story:
            abort(404)
        name = opened.name_of(story)
        return render_report(opened.stories[name], opened.is_corpus, app_object("story", name))


@routes.get("/index.html")
def study_page() -> Any:
    with (opened := current()).lock:
        return opened.study().page(app_object("study"))


@routes.get("/<name>")
@routes.get("/<story>/<name>")
def table(name: str, story: str = "") -> Any:
    """Only the files that a run writes are served, and never through a link."""
    opened = current()
    known = CORPUS_FILES if opened.is_corpus and not story else STORY_FILES
    if name not in known or (story and not (opened.is_corpus and story in opened.stories)):
        abort(404)
    opened.outputs.flush()
    path = opened.path / story / name
    if not path.is_file() or path.resolve() != path:
        abort(404)
    return send_file(path, as_attachment=True)


@routes.get("/api/revision")
def revision() -> Any:
    return {"revision": current().revision}


@routes.get("/api/study/<question>")
def study_answer(question: str) -> Any:
    while True:
        with suppress(Abandoned):
            return jsonify(current().study().answer(question, request.args.to_dict()))


@routes.post("/api/state")
def state() -> Any:
    with (opened := current()).lock:
        return state_of(opened)


@routes.post("/api/edit")
def edit() -> Any:
    def act(opened: Workspace, folder: OutputFolder) -> dict[str, Any]:
        change = Change(opened, get(body(), "story", str, ""))
        for one in get(body(), "edits", list):
            change.add(one)
        if not change.summaries:
            raise InputError("the request holds no edit")
        more = len(change.summaries) - 1
        summary = change.summaries[0] + f", and {plural(more, 'more edit')}" * bool(more)
        label = _sentence(get(body(), "label", str, "") or summary)
        opened.do(folder, change.edits, label)
        return {"message": f"{label}.", "ids": change.ids}

    return step(act)


@routes.post("/api/codebook")
def import_codebook() -> Any:
    with uploaded("file") as paths:
        codebook, label = Codebook.read(paths[0]), f"Use the codebook “{paths[0].name}”"

    def act(opened: Workspace, folder: OutputFolder) -> dict[str, Any]:
        opened.do(folder, replace(opened.edits, codebook=codebook), label)
        return {"message": " ".join([f"{label}.", *(f"{_sentence(text)}." for text in codebook.unread)])}

    return step(act)


@routes.post("/api/undo")
def undo() -> Any:
    return step(lambda opened, folder: {"message": f"Undone: {opened.undo(folder)}."})


@routes.post("/api/redo")
def redo() -> Any:
    return step(lambda opened, folder: {"message": f"Redone: {opened.redo(folder)}."})


def step(act: Act) -> Any:
    """Take one step, if the page shows the present state, and answer with the new one."""
    with (opened := workspace()).lock:
        try:
            with opened.editing(get(body(), "revision", str)) as folder:
                state_of(opened, with_data=False)  # a request that cannot be answered changes nothing
                outcome = act(opened, folder)
        except Outdated as error:
            return state_of(opened) | {"error": str(error)}, 409
        if problem := opened.outputs.problem:
            outcome["message"] += f" {_sentence(problem)}."
        return {"ids": []} | state_of(opened) | outcome


def state_of(opened: Workspace, with_data: bool = True) -> dict[str, Any]:
    page = get(body(), "page", str)
    if page not in _PAYLOADS:
        raise InputError(f"there is no page “{page}”")
    story = opened.name_of(get(body(), "story", str, "")) if page == "story" else ""
    return {"app": app_object(page, story), "data": with_data and _PAYLOADS[page](opened, story)}


def _sentence(text: str) -> str:
    return shorten(text[:1].upper() + text[1:], 300).rstrip(".")


_PAYLOADS: dict[str, Callable[[Workspace, str], Any]] = {
    "story": lambda opened, story: opened.outputs.payload(opened.stories[story]),
    "study": lambda opened, _: opened.study().data(),
    "tools": lambda opened, _: tools_data(opened),
}
