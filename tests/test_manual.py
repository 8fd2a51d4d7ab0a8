"""The guide's commands work as printed, and the manual's links lead somewhere."""

import re
from pathlib import Path

import openpyxl
import pytest

import xcoref
from xcoref.app.server import serving
from xcoref.cli import main

from .app.tabs import Tab, rename

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_readme_shows_what_its_command_finds(manual):
    start, *runs = manual("README.md")
    assert start == ["open"] and [main(command) for command in runs] == [0, 0]
    result = xcoref.load("out")
    texts = {chain.name: " ".join(m.text.lower() for m in chain.mentions) for chain in result.chains[:20]}
    table = (ROOT / "README.md").read_text(encoding="utf-8").split("|---|---|---|\n")[1].split("\n\n")[0]
    for name, *cells in (row.strip("| ").split(" | ") for row in table.splitlines()):
        assert [label for label in ", ".join(cells).split(", ") if label not in texts[name]] == []


def test_one_story_and_its_check_by_hand(manual, capsys):
    start, run, reopen, export = manual("docs/guide/one-story.md")
    assert [start, reopen] == [["open"], ["open", "out"]]  # tests/app follows these in a browser
    methods, sample, check, portrayals, checked, chart = manual("docs/guide/paper.md")
    assert main(run) == 0
    with serving("out") as address:
        Tab(address).edit(
            rename(next(c for c in xcoref.load("out").chains if c.name == "migrants"), "Migrants")
        )
    assert [main(command) for command in (run, export, methods, sample)] == [0] * 4
    assert "Migrants" in Path("out/export/wordings.csv").read_text(encoding="utf-8-sig")

    book = openpyxl.load_workbook("sheet.xlsx")
    header, *rows = book.worksheets[0].iter_rows()
    for row in rows:
        row[[cell.value for cell in header].index("answer")].value = "yes"
    book.save("first.xlsx")
    book.save("second.xlsx")
    assert main(check) == 0
    assert "precision" in capsys.readouterr().out.lower()
    assert [main(command) for command in (portrayals, checked, chart)] == [0] * 3
    assert "We checked the concept “Migrants”" in Path("out/export/methods.txt").read_text(encoding="utf-8")
    assert Path("portrayal.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", path.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
