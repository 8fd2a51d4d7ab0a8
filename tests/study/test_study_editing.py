"""The study page in the app: real Chromium, the real server, and the files that it writes."""

import re
from contextlib import ExitStack

import pytest

import xcoref
from xcoref import Codebook, writing
from xcoref.app.server import serving
from xcoref.cli import main
from xcoref.study.families import families
from xcoref.study.selection import Selection
from xcoref.study.table import label_table

from ..writing.pages import chart_texts, expect, open_tab, rows_of
from .study_pages import (
    BOOK,
    card,
    cell,
    coded,
    compare,
    figures,
    hear,
    invented,
    measured,
    saved,
    watched_page,
)


@pytest.fixture(scope="module")
def story(marked):
    return measured(invented(marked, lambda n: f"Outlet {n % 5}")[0])


@pytest.fixture(scope="module")
def tab(browser):
    with watched_page(browser) as watched:
        yield watched


@pytest.fixture
def server():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(tab, server, story, tmp_path):
    page, faults = tab

    def serve(choices="view=codebook", book=BOOK, story=story):
        writing.save(coded([story], book)[0], tmp_path)
        page.goto(f"{server.enter_context(serving(tmp_path))}index.html#{choices}")
        return page

    yield serve
    page.goto("about:blank")
    assert not faults


def step(page, name):
    """Press a button, and wait until its edit is saved and drawn."""
    before = page.evaluate("app.revision")
    page.get_by_role("button", name=name, exact=True).first.click()
    expect(page.locator("body:not(.saving)")).to_be_attached()
    assert page.evaluate("app.revision") != before


def book_in(folder):
    return Codebook.read(folder / "codebook.csv")


def test_a_term_shows_what_it_would_count_and_is_counted_once_added(serve, tmp_path):
    page = serve(book=Codebook({"Migrants": "immigrant"}))
    page.get_by_label("Term", exact=True).fill("children")
    expect(page.locator(".preview")).to_contain_text("“children” would count 6 mentions in 6 articles.")
    assert page.locator(".preview mark").first.inner_text() == "the children"
    step(page, "Add term")
    expect(page.locator(".term", has_text="children")).to_contain_text("children 6")
    expect(page.get_by_label("Term", exact=True)).to_have_value("")
    assert book_in(tmp_path) == Codebook({"Migrants": "immigrant|children"})
    page.get_by_label("Term", exact=True).fill("young immigrant")
    step(page, "Exclude term")
    open_tab(page, "Labels")
    expect(cell(page, "child", 0)).to_contain_text("(6)")
    assert "young" not in page.locator(".shares").inner_text()
    open_tab(page, "Codebook")
    step(page, "Remove young immigrant")
    step(page, "Remove children")
    assert book_in(tmp_path) == Codebook({"Migrants": "immigrant"})


def test_a_typed_name_is_saved_by_one_click_and_concepts_come_and_go(serve, tmp_path):
    page = serve()
    page.get_by_label("Name", exact=True).press_sequentially("New ")
    page.get_by_role("button", name="Save name").click(delay=600)  # the page is drawn again meanwhile
    expect(page.locator(".entry.chosen h3")).to_have_text("New Migrants")
    page.get_by_label("Name of the new concept").fill("Ada")
    page.get_by_label("Its terms").fill("Lund|Berg")
    step(page, "Add concept")
    expect(page.locator(".entry.chosen h3")).to_have_text("Ada")
    page.locator(".entry", has_text="Absent").get_by_role("link", name="Edit").click()
    expect(page.locator(".entry.chosen h3")).to_have_text("Absent")
    step(page, "Remove concept")
    assert book_in(tmp_path) == Codebook({"New Migrants": "immigrant|child", "Ada": "Lund|Berg"})


def test_rejecting_a_term_removes_all_that_it_found_for_good(serve, marked, tmp_path):
    def counted():
        return {m.text for m in xcoref.load(tmp_path).mentions if m.code}

    text = (
        "[Immigrants|a] and [children|c] came.\n[The ^caravan^ of immigrants|a] grew.\nSee [the caravan|a]."
    )
    page = serve(story=marked(text, text.replace("The ^", "A large ^")))
    assert {"The caravan of immigrants", "A large caravan of immigrants"} < counted()
    step(page, "Reject caravan")
    page.reload()
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")
    assert counted() == {"Immigrants", "children"}
    assert "caravan" not in card(page, "Terms proposed").inner_text()
    step(page, "Reject child")
    open_tab(page, "Labels")
    expect(page.locator(".shares tbody th")).to_have_text(["immigrant"])


def test_a_study_without_a_codebook_starts_one_from_a_proposal_or_a_file(serve, tmp_path_factory):
    page = serve("", book=None)
    page.get_by_role("link", name="start a codebook").click()
    step(page, "Accept immigrant")
    expect(page.locator(".entry h3")).to_have_text(["Immigrant"])
    file = tmp_path_factory.mktemp("mine") / "mine.csv"
    file.write_text("concept,include\nAda,Lund\n")
    page.get_by_label("Replace from a file").set_input_files(file)
    expect(page.locator(".entry h3")).to_have_text(["Ada"])
    step(page, "Remove concept")
    expect(card(page, "Groups that recur")).to_contain_text("immigrant")


def test_not_this_concept_is_counted_at_once_in_every_tab_and_can_be_undone(serve, tmp_path):
    page = serve("view=labels")
    other = page.context.new_page()
    other.goto(page.url)
    cell(page, "child", 0).get_by_role("button").click()
    step(page, "Not this concept")
    expect(page.locator("#sentences li")).to_have_count(5)
    for one in (page, other):
        expect(cell(one, "child", 0)).to_contain_text("(5)")
    rows = rows_of(tmp_path / "mentions.csv")
    assert [row["code"] for row in rows if row["text"] == "the children"] == [""] + ["Migrants"] * 5
    other.reload()
    step(other, "Undo")
    other.close()
    expect(page.locator("#sentences li")).to_have_count(6)
    step(page, "Redo")
    expect(page.locator("#sentences li")).to_have_count(5)


def test_a_named_concept_loses_a_mention_and_a_portrayal_is_corrected(serve, story, tmp_path):
    count = sum(m.text == "Ada Lund" for m in story.mentions)
    page = serve("view=labels&concept=Ada+Lund&pick={}")
    step(page, "Not this concept")
    expect(page.locator(".subject")).to_contain_text(f"{count - 1} mentions")
    header, *rows = label_table(Selection([xcoref.load(tmp_path)], concepts=["Ada Lund"]))
    assert sum(row[header.index("mentions")] for row in rows) == count - 1
    page.get_by_label("Concept", exact=True).select_option("Migrants")
    cell(page, "child", 0).get_by_role("button").click()
    page.get_by_role("button", name="Correct").first.click()
    for name in ("Praise", "Neutral", "Reported"):
        page.locator("dialog").get_by_role("button", name=name, exact=True).click()
    page.locator("dialog").get_by_label("Speaker").fill("Bo Falk")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#sentences .praise")).to_have_count(1)
    (m,) = (m for m in xcoref.load(tmp_path).mentions if m.tone == "praise")
    assert (m.text, m.portrayal, m.reported, m.speaker) == ("the children", "neutral", True, "Bo Falk")


def test_an_edit_that_was_not_saved_says_so_and_keeps_what_was_typed(serve, server):
    page = serve()
    page.get_by_label("Term", exact=True).fill("?!")
    page.get_by_role("button", name="Add term").click()
    expect(page.get_by_role("alert")).to_contain_text("This edit was not saved.")
    page.get_by_label("Term", exact=True).fill("newcomer")
    server.close()
    page.get_by_role("button", name="Add term").click()
    expect(page.get_by_role("alert")).to_contain_text(re.compile("not saved.*is not running"))
    expect(page.get_by_label("Term", exact=True)).to_have_value("newcomer")
    assert not page.locator(".term", has_text="newcomer").count()


def test_python_answers_what_a_static_page_lacks(serve, monkeypatch):
    monkeypatch.setattr("xcoref.writing.study_data._CHARACTERS", 1000)
    page = serve("view=time&by=nothing")
    compare(page, "undoc*")
    (row,) = figures(page, "Labels over time")
    labels = page.evaluate("chosenConcept().mentions.map((m) => m.label)")
    assert int(row["mentions"]) == sum(map(families("undoc*")[0].holds, labels)) > 0
    open_tab(page, "Labels")
    page.get_by_label("Compare by").select_option("outlet")
    expect(card(page, "Distinctive")).to_contain_text("enough articles to be tested")
    cell(page, "child", 0).get_by_role("button").click()
    expect(page.locator("#sentences .sentence")).to_have_text(["Help the children and them."] * 6)


def test_the_tutorial(tab, server, manual, tmp_path):
    page, faults = tab
    start, again, run, *exports = manual("docs/guide/study.md")
    assert (start, again) == (["open"], ["open", "study"]) and main(
        [*run, "--jobs", "1", "--evidence", "rules"]
    ) == 0
    page.goto(server.enter_context(serving("study")))
    expect(card(page, "People without homes").locator(".finding").last).to_contain_text("vagrant")
    hear(page, "own voice")
    open_tab(page, "Over time")
    compare(page, "unhoused, vagrant")
    rows = figures(page, "Labels over time")
    used = {(row["group"], row["label"]) for row in rows if row["mentions"] != "0"}
    assert used == {("left", "unhoused"), ("right", "vagrant")} and len({row["month"] for row in rows}) == 6
    assert "own voice" in chart_texts(saved(card(page, "Labels over time"), "Save chart"))[1]
    open_tab(page, "Speakers")
    expect(page.get_by_role("rowheader", name="Priya Raman")).to_be_visible()
    open_tab(page, "Codebook")
    page.get_by_label("Term", exact=True).fill("drifter")
    step(page, "Add term")
    page.goto("about:blank")
    server.close()
    drifters = [m for story in xcoref.load("study") for m in story.mentions if m.text == "Drifters"]
    assert [m.coded_by for m in drifters] == ["codebook"] and not faults
    assert [main(export) for export in exports] == [0] * len(exports)
    assert "drifter" in {row["label"] for row in rows_of("labels.csv")}

    folder = tmp_path / "study" / xcoref.load("study").topics[0]
    assert main(["export", str(folder), "--format", "study"]) == 0
    page.goto(f"{(folder / 'export' / 'study.html').as_uri()}#view=stories")
    page.locator("main td a").click()
    page.wait_for_url(lambda url: url.startswith((folder / "report.html").as_uri()))
