"""The formats that a finished result is exported in, for the command and for the app."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from xcoref.core.errors import InputError
from xcoref.core.records.document import Intake
from xcoref.core.records.file_names import EXPORTS
from xcoref.core.records.result import Result
from xcoref.study.methods import methods_paragraph
from xcoref.study.sample_sheet import Answers
from xcoref.study.selection import Selection
from xcoref.text.analysis.words import word_set
from xcoref.writing import conll, qdpx, xlsx
from xcoref.writing.brat import brat
from xcoref.writing.chains_json import dump_result
from xcoref.writing.figures import CHARTS, SUFFIXES, chart
from xcoref.writing.joining import joined
from xcoref.writing.report import render_report
from xcoref.writing.tables import csv_bytes, csv_reader
from xcoref.writing.tabulation import check_options, tabulate

WHOLE_STORIES = ("html", "json")  # one file a story, with every mention
# Other programs go by these endings, and call a file with other content damaged.
_TELLING = {
    *word_set(".csv .tsv .xlsx .xls .ods .docx .json .html .parquet .jpg .jpeg .eps .tif .tiff"),
    *SUFFIXES,
}


def suffixes(format: str) -> list[str]:
    """The kinds of file that a format can be, the usual one first."""
    usual = Path(EXPORTS[format][0]).suffix
    return [usual, *[".xlsx"] * (usual == ".csv"), *(SUFFIXES if format in CHARTS else ())]


def check_name(path: Path, format: str) -> None:
    if path.suffix.lower() in _TELLING and path.suffix.lower() not in suffixes(format):
        raise InputError(
            f"{path}: --format {format} cannot be a {path.suffix} file; "
            f"end the name in {' or '.join(suffixes(format))}"
        )


def check_selection(selection: Selection, format: str) -> None:
    selection.check()
    check_options(selection, format)
    if format in (*WHOLE_STORIES, "methods", "study", "judge-prompts") and not selection.is_whole:
        raise InputError(f"--voice, --listed, --concept and --granularity do not apply to --format {format}")


def export(
    selection: Selection,
    format: str,
    suffix: str = "",
    *,
    home: Path = Path(),
    semicolons: bool = False,
    sheets: Sequence[Answers] = (),
) -> bytes:
    """A format of one file. ``suffix`` chooses among its kinds, and ``home`` is the result's folder."""
    check_selection(selection, format)
    if format in WHOLE_STORIES:
        return story_files(next(iter(selection)), format)[EXPORTS[format][0]]
    if format == "methods":
        intake = _intake(home / "intake.csv") if selection.is_corpus else None
        return (methods_paragraph(selection, intake, sheets) + "\n").encode("utf-8", "replace")
    if format == "xlsx":
        return xlsx.xlsx(selection)
    if format == "qdpx":
        return qdpx.qdpx(
            joined(selection, home.resolve().name) if selection.is_corpus else next(iter(selection))
        )
    if format == "conll":
        return b"".join(map(conll.conll, selection))
    if format == "conllu":
        numbered = enumerate(selection, 1)
        return b"".join(conll.conllu(story, f"t{n}_" if selection.is_corpus else "") for n, story in numbered)
    if suffix.lower() in SUFFIXES:
        return chart(selection, format, suffix)
    table = "mentions" if format == "csv" else format
    if suffix.lower() == ".xlsx":
        return xlsx.workbook({table.title(): tabulate(selection, table)})
    return csv_bytes(tabulate(selection, table), semicolons=semicolons)


def story_files(story: Result, format: str) -> dict[str, bytes]:
    """The files of a format that keeps stories apart, by name."""
    if format == "brat":
        return brat(story)
    return {EXPORTS[format][0]: render_report(story) if format == "html" else dump_result(story)}


def _intake(table: Path) -> list[Intake]:
    """A corpus accounts for its inputs in a table, since some belong to no story."""
    rows = csv_reader(table.read_text("utf-8-sig", "replace")) if table.is_file() else None
    if rows is None or not {"status", "used"} <= set(rows.fieldnames or ()):
        raise InputError(f"{table}: is missing or changed, so exclusions are unknown; run the corpus again")
    return [Intake("", row["status"], row["used"].lower() == "true") for row in rows]
