"""The routes of the tools page: exports, checking sheets, and a judge's prompts and replies.

Each file is made on request from the stories in memory, so it holds every edit.
"""

from __future__ import annotations

import io
import threading
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from flask import Blueprint, request, send_file

from xcoref.app.fields import get
from xcoref.app.pages import current, step
from xcoref.app.session import body, own_page
from xcoref.app.tools_data import tools_data
from xcoref.app.uploads import uploaded, without_folder
from xcoref.app.workspace import Workspace
from xcoref.core.config import unknown
from xcoref.core.errors import InputError
from xcoref.core.records.file_names import EXPORTS
from xcoref.core.records.wording import one_line, plural, printable
from xcoref.edits.judge.consult import UNNAMED
from xcoref.edits.judge.prompts import Prompt
from xcoref.edits.judge.replies import LONGEST, JudgeFailure, read_answer
from xcoref.run.judging import exported_prompts
from xcoref.run.pasted import prompts_for
from xcoref.study.sample import draw_sample
from xcoref.study.sample_report import score_lines
from xcoref.study.sample_scores import score_sheets
from xcoref.study.sample_sheet import read_sheets, sheet_rows
from xcoref.study.selection import Selection
from xcoref.writing import exports
from xcoref.writing.folder import OutputFolder
from xcoref.writing.tables import csv_bytes
from xcoref.writing.xlsx import workbook

routes = Blueprint("tools", __name__)

_drawing = threading.Lock()  # Matplotlib's settings are shared by all threads


@routes.get("/tools")
def tools_page() -> Any:
    with (opened := current()).lock:
        return own_page("tools", "Export and check", tools_data(opened))


@routes.get("/api/export")
def export() -> Any:
    opened, asked = current(), request.args
    if (format := asked.get("format", "")) not in EXPORTS:
        raise InputError(unknown("format", format, EXPORTS))
    selection, name = _selection(opened), Path(EXPORTS[format][0])
    exports.check_selection(selection, format)
    if format == "study":
        return _download(name.name, opened.study().files()["index.html"])
    if format == "judge-prompts":
        return _download(f"{format}.zip", _zipped(exported_prompts(selection.stories, None)))
    if format == "brat" or (selection.is_corpus and format in exports.WHOLE_STORIES):
        files = {
            f"{story.topic}/" * selection.is_corpus + file: content
            for story in selection
            for file, content in exports.story_files(story, format).items()
        }
        return _download(f"{format}.zip", _zipped(files))
    if (suffix := asked.get("suffix") or name.suffix) not in exports.suffixes(format):
        raise InputError(unknown("suffix", suffix, exports.suffixes(format)))
    with _drawing:
        content = exports.export(
            selection, format, suffix, home=opened.path, semicolons="semicolons" in asked
        )
    return _download(name.stem + suffix, content)


@routes.get("/api/sheet")
def sheet() -> Any:
    asked, stories = request.args, list(current().stories.values())
    try:
        size, misses, seed = (
            int(asked.get(key, n)) for key, n in (("size", 100), ("misses", 100), ("seed", 1))
        )
    except ValueError:
        raise InputError("the sizes and the seed must be whole numbers") from None
    field, voice = asked.get("field", "concept"), asked.get("voice", "both")
    rows = sheet_rows(draw_sample(stories, asked.get("concept", ""), size, misses, seed, voice, field))
    if asked.get("suffix") == ".csv":
        return _download(f"check-{field}.csv", csv_bytes(rows))
    return _download(f"check-{field}.xlsx", workbook({"Check": rows}, wrap=True))


@routes.post("/api/check")
def check() -> Any:
    """The figures of filled sheets, and the methods paragraph that reports them."""
    opened = current()
    with uploaded("file") as paths:
        sheets = read_sheets([str(path) for path in paths])
        lines = "\n".join(score_lines(score_sheets(sheets)))
        methods = exports.export(_selection(opened), "methods", home=opened.path, sheets=sheets).decode()
    return {"figures": without_folder(lines, paths[0].parent), "methods": methods}


@routes.post("/api/prompts")
def prompts() -> Any:
    with (opened := current()).lock:
        found = _prompts(opened, get(body(), "story", str, ""))
        return {
            "prompts": [
                {"check": p.check, "text": p.text, "answered": p.check in opened.edits.replies} for p in found
            ]
        }


@routes.post("/api/reply")
def reply() -> Any:
    """Keep a reply. The judge's changes are applied once every part of the story has one."""

    def act(opened: Workspace, folder: OutputFolder) -> dict[str, Any]:
        name, text = opened.name_of(get(body(), "story", str, "")), get(body(), "text", str)
        parts = {prompt.check: prompt for prompt in _prompts(opened, name)}
        if (code := get(body(), "check", str)) not in parts or len(text) > LONGEST:
            raise InputError("this reply is too long, or its prompt is out of date")
        try:
            read_answer(text, parts[code])
        except JudgeFailure as failure:
            raise InputError(str(failure)) from None
        model = one_line(printable(get(body(), "model", str, ""))) or UNNAMED
        replies = {**opened.edits.replies, code: {"story": name, "model": model, "text": text}}
        opened.do(folder, replace(opened.edits, replies=replies), f"Take the reply of {model} on “{name}”")
        if judgement := opened.stories[name].judgement:
            return {"message": f"The judge made {plural(len(judgement.placements), 'change')}."}
        return {"message": f"Saved. {plural(len(parts.keys() - replies.keys()), 'part')} to go."}

    return step(act)


def _prompts(opened: Workspace, name: str) -> list[Prompt]:
    story = opened.story(name)
    sieved = story.unedited or story
    if sieved.settings.get("corrections"):
        raise InputError(f"{story.topic}: the chains before its corrections are not stored; run it again")
    found = prompts_for(sieved, opened.edits.codebook)
    judgement = story.judgement
    if judgement and not judgement.failure and not all(p.check in opened.edits.replies for p in found):
        raise InputError(f"its run had the judge {judgement.model}; run it without one to paste replies here")
    return found


def _selection(opened: Workspace) -> Selection:
    asked = request.args
    with opened.lock:
        stories = [opened.story(asked["story"])] if asked.get("story") else list(opened.stories.values())
    texts: dict[str, Any] = {
        k: asked[k] for k in ("voice", "granularity", "by", "only", "words", "layout") if asked.get(k)
    }
    is_corpus = opened.is_corpus and not asked.get("story")
    concepts = [name for name in asked.getlist("concept") if name]
    return Selection(stories, is_corpus, listed="listed" in asked, concepts=concepts, **texts)


def _zipped(files: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def _download(name: str, content: bytes) -> Any:
    return send_file(io.BytesIO(content), as_attachment=True, download_name=name)
