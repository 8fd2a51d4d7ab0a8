"""Which files among the articles are the results of an earlier run. Only those are passed over."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping

from xcoref.records.manifest import MANIFEST, parse_manifest

# Release 1.0.0 wrote no manifest, so its files are known by their names and by how they begin.
_PAGE = rb'<!doctype html>(.{0,600}?<meta name="generator" content="xcoref">|.{0,600}?: xcoref</title>)'
_OPENINGS = {
    "chains.json": rb'\s*\{\s*"format_version"',
    "mentions.csv": rb"(topic.)?mention.doc.start.end.text.chain",
    "concepts.csv": rb"concept_id.concept.type.stories",
    "intake.csv": rb"source.status.used.doc",
    "report.html": _PAGE,
    "index.html": _PAGE,
}
_EXPORT = re.compile(
    r"(.*/|)export/(brat/[^/]+\.(txt|ann|conf)|wordings\.csv|tables\.xlsx|project\.qdpx|chains\.conllu?)"
)


def earlier_results(files: Mapping[str, Callable[[], bytes]]) -> set[str]:
    """Of the paths in ``files``, each with a way to load it, those that xcoref wrote."""
    ours: set[str] = set()
    for path, load in files.items():
        name = path.rpartition("/")[2]
        if name == MANIFEST:
            manifest = parse_manifest(load())
            listed = (*manifest.files, *manifest.pending, *manifest.kept)
            ours.update(path.removesuffix(name) + other for other in listed)
        elif name in _OPENINGS and re.match(rb"(?s)(?:\xef\xbb\xbf)?" + _OPENINGS[name], load()):
            ours.add(path)
    for path in files:
        if export := _EXPORT.fullmatch(path):
            beside = export[1] + "chains.json"
        elif path.rpartition("/")[2] == "topics.csv":
            beside = path.removesuffix("topics.csv") + "index.html"
        else:
            continue
        if beside in ours:
            ours.add(path)
    return ours & files.keys()
