"""``xcoref export``: a finished result in another format."""

from __future__ import annotations

import argparse
from pathlib import Path

from xcoref.errors import InputError
from xcoref.records.result import Result

# Each format's default name in the result's export/ folder, and what it holds.
_FORMATS = {
    "wordings": ("wordings.csv", "each chain's wordings by outlet, as counts and rates"),
    "csv": ("mentions.csv", "one row a mention"),
    "xlsx": ("tables.xlsx", "an Excel workbook of wordings, chains, mentions and articles"),
    "qdpx": ("project.qdpx", "REFI-QDA, for MAXQDA, NVivo and ATLAS.ti"),
    "brat": ("brat", "a folder of .txt and .ann files"),
    "conll": ("chains.conll", "CoNLL-2012"),
    "conllu": ("chains.conllu", "CorefUD"),
    "html": ("report.html", "the report"),
    "json": ("chains.json", "the whole result"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    formats = "; ".join(f"{name}: {summary}" for name, (_, summary) in _FORMATS.items())
    parser.add_argument("result", metavar="RESULT", help="a result's folder or its chains.json")
    parser.add_argument(
        "--format", required=True, type=str.lower, choices=_FORMATS, metavar="F", help=formats
    )
    parser.add_argument(
        "--out", metavar="PATH", help="a file or folder (default: the result's export/ folder)"
    )
    parser.add_argument("--corrections", metavar="FILE", help="apply these first; the result stays as it is")
    parser.add_argument(
        "--by",
        choices=("outlet", "group", "article"),
        default="outlet",
        help="the columns of the wording table",
    )
    parser.add_argument(
        "--semicolons", action="store_true", help="CSV with semicolons and decimal commas, for European Excel"
    )


def run(args: argparse.Namespace) -> int:
    from xcoref.corrections import apply_corrections, read_corrections
    from xcoref.writing import load
    from xcoref.writing.folder import write_files

    result = load(args.result)
    if args.corrections:
        result = apply_corrections(result, read_corrections(args.corrections))
    if args.by == "group" and not any(article.group for article in result.articles):
        raise InputError(f"{args.result}: no article has a group; run the topic again with --outlets FILE")
    source = Path(args.result) / "chains.json" if Path(args.result).is_dir() else Path(args.result)
    out = _destination(args, source)
    if args.format == "brat":
        files = _brat_files(result, out)
    elif out.exists() and any(kept and out.samefile(kept) for kept in (source, args.corrections)):
        raise InputError(f"{out}: the export would replace its own input; choose another --out")
    else:
        files = {out: _render(result, args)}
    write_files(files)
    if out.is_file() or out.is_dir():  # not into the pipe that took the export
        print(f"Wrote {out}")
    return 0


def _destination(args: argparse.Namespace, source: Path) -> Path:
    name = _FORMATS[args.format][0]
    if not args.out:
        return source.parent / "export" / name
    is_folder = Path(args.out).is_dir() or args.out.endswith(("/", "\\"))
    return Path(args.out) / name if is_folder and args.format != "brat" else Path(args.out)


def _brat_files(result: Result, folder: Path) -> dict[Path, bytes]:
    from xcoref.writing.brat import brat

    files = {folder / name: data for name, data in brat(result).items()}
    for path in files:
        if path.suffix == ".txt" and path.exists() and not path.with_suffix(".ann").exists():
            raise InputError(f"{path}: the export would replace this article; choose another --out")
    return files


def _render(result: Result, args: argparse.Namespace) -> bytes:
    from xcoref.writing import chains_json, conll, qdpx, report, tables, xlsx

    if args.format in ("wordings", "csv"):
        rows = tables.mention_table(result) if args.format == "csv" else tables.wording_table(result, args.by)
        return tables.csv_bytes(rows, semicolons=args.semicolons)
    if args.format == "xlsx":
        return xlsx.xlsx(result, args.by)
    writers = {
        "qdpx": qdpx.qdpx,
        "conll": conll.conll,
        "conllu": conll.conllu,
        "html": report.render_report,
        "json": chains_json.dump_result,
    }
    return writers[args.format](result)
