"""The report in real Chromium."""

import csv
import math
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from xcoref.records.document import Intake
from xcoref.records.result import Result
from xcoref.study.methods import methods_paragraph
from xcoref.writing import render
from xcoref.writing.wording_table import wording_table

from .pages import assert_agree, expect, open_tab, press, rows_of, saved, table

TABS = ("Overview", "Wordings", "Side by side", "Review", "Corrections", "Data and method")


def test_counts_rates_and_pronouns(show, story):
    page = show(story, "concept/c2")
    assert table(page) == [
        ["migrants", "2", "1", "3"],  # the left's outlet comes first
        ["illegal aliens", "1", "", "1"],
        ["All wordings", "3", "1", "4"],
        ["Pronouns, counted apart", "", "1", "1"],
    ]
    press(page, "Per 1,000 words")
    assert table(page)[0] == ["migrants", "90.9", "47.6", "3"]
    page.locator(".heat .cell button").first.click()
    assert page.locator("#sentences mark").all_inner_texts() == ["the migrants"] * 2


def test_saved_table_equals_the_export(show, story):
    with open(saved(show(story, "concept/c1"), "Save CSV"), encoding="utf-8-sig", newline="") as file:
        shown = list(csv.DictReader(file))
    header, *rows = wording_table(story)
    exported = [dict(zip(header, row, strict=True)) for row in rows if row[0] == "c1"]
    for mine, theirs in zip(shown, exported, strict=True):
        assert all(
            value in (str(theirs[key]), str(theirs[key]).removesuffix(".0")) for key, value in mine.items()
        )


def test_distinctive_terms_are_honest_about_small_counts(show, build):
    one = "[illegal aliens|x] came. " * 12 + "[A horde|x] came. " + "[migrants|x] came. " * 7
    page = show(build({"one": one, "two": "[migrants|x] came. " * 20}), "concept/c1")
    assert sorted(page.locator(".term.clear button").all_inner_texts()) == ["aliens", "migrants"]
    assert "weak" in page.locator(".term", has_text="horde").inner_text()
    cells = [12 + 3.5, 8 + 7.5, 0 + 3.5, 20 + 7.5]  # the prior is 0.5 + 10 * 12/40, and 0.5 + 10 * 28/40
    z = math.log(cells[0] * cells[3] / cells[1] / cells[2]) / math.sqrt(sum(1 / cell for cell in cells))
    assert f"{z:.1f}" in page.locator(".term", has_text="aliens").inner_text()


def test_markup_shows_as_text_in_every_view_and_chart(show, awkward):
    markup = awkward.warnings[0]
    articles = tuple(replace(a, outlet=markup + a.id, title=markup) for a in awkward.articles)
    chains = (replace(awkward.chains[0], name=markup + "\x00"), *awkward.chains[1:])
    page = show(replace(awkward, topic=markup, articles=articles, chains=chains))
    assert "1 input left out, 1 warning" in page.locator(".notice").inner_text()
    for tab in TABS:
        open_tab(page, tab)
        assert page.locator("img").count() == 0 and page.title() == f"{markup} · xcoref"
        assert tab == "Corrections" or markup in page.locator("main").text_content()
        for n in range(page.get_by_role("button", name="Save SVG").count()):
            chart = ElementTree.parse(saved(page, "Save SVG", n)).getroot()
            assert {e.tag.split("}")[1] for e in chart.iter()} == {"svg", "title", "rect", "text"}
    assert "has no text" in page.locator("main").inner_text()


def test_highlights_fall_on_the_mentions_after_emoji(show, awkward):
    page = show(awkward, "articles/c1")
    press(page, "Underline all mentions")
    assert sorted(page.locator(".text").all_text_contents()) == sorted(a.text for a in awkward.articles)
    assert page.locator("mark").all_text_contents() == ["“Ada” #1", "@lund", "Ada", "’s", " old\r\nfriend"]


def test_keyboard_alone_finds_explains_and_corrects(show, story):
    page = show(story)
    page.keyboard.press("/")
    page.keyboard.type("aliens")
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="the migrants").wait_for()
    page.get_by_role("button", name="Why?").first.press("Enter")
    why = page.locator("dialog").inner_text()
    assert "They are alike\nJoined by the step that joins names with the same main word" in why
    assert "fairly firm: 0.51 on a scale from 0 to 1" in why
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Merge into").press("Enter")
    page.keyboard.type("refugees")
    page.keyboard.press("Enter")
    assert page.locator("h1").inner_text() == "The refugees"
    assert page.evaluate("document.activeElement.textContent") == "Merge into…"
    page.keyboard.press("Control+z")
    assert_agree(page, story)


def test_search_puts_an_exact_wording_before_a_larger_chain(show, build):
    page = show(build({"a": "[The mayor’s aides|x] and [they|x] met [the mayor|y]."}))
    page.get_by_role("searchbox").fill("the Mayor")
    assert page.locator(".concepts .name").all_inner_texts() == ["the mayor", "The mayor’s aides"]


def test_many_articles_are_pooled_and_none_is_lost(show, build):
    page = show(build({f"d{n}": "[Ada|a] left. " * (1 + n % 3) for n in range(500)}), "concept/c1")
    assert "487 others" in page.locator(".heat thead").inner_text()
    _, *cells, total = table(page)[0]
    assert len(cells) == 14 and sum(map(int, cells)) == int(total) == 999
    rows = rows_of(saved(page, "Save CSV"))
    assert len(rows[0]) == 6 and sum(int(row["count"]) for row in rows) == 999


def test_print_hides_the_controls(show, story):
    page = show(story, "concept/c1")
    page.emulate_media(media="print")
    assert page.locator(".heat").first.is_visible()
    assert page.locator("#sidebar:visible, #tabs:visible, .tools:visible").count() == 0


def test_a_result_without_mentions(show):
    page = show(Result("empty", (), ()))
    for tab in TABS:
        open_tab(page, tab)
        assert page.locator("main").inner_text()


def test_the_overview_tells_a_duplicate_from_a_lost_article(show, story):
    page = show(replace(story, intake=(Intake("b.txt", "duplicate", False),)))
    assert page.locator(".notice").inner_text().startswith("1 duplicate set aside.")


def test_an_uncertain_mention_never_shows_the_limit_itself(show, story):
    assert show(story).evaluate("[0.497, 0.5].map((confidence) => confidenceText({confidence}))") == [
        "0.49",
        "0.50",
    ]


def test_search_leads_to_the_row_and_its_sentence_from_every_tab(show, build):
    common = "".join(f"[Name{n}|a] met [Name{n}|a]. " for n in range(20))
    page = show(build({"one": common + "Then [the mayor’s rival|a] sang.", "two": "[Bo|b] and [Bo|b] left."}))
    page.evaluate("changeSidebar({type: 'group'})")  # which hides every chain
    for tab in TABS:
        open_tab(page, tab)
        page.get_by_role("searchbox").fill("mayor's rival")
        page.keyboard.press("Enter")
        page.wait_for_url("**/c1/40")
        if tab == "Side by side":
            expect(page.locator("mark:focus")).to_have_text("the mayor’s rival")
        else:
            expect(page.locator("tr.chosen button:focus")).to_have_text("mayor’s rival")
            expect(page.locator("tr.found .passage")).to_be_in_viewport()
            assert page.locator("tr.found .passage").inner_text() == "Then the mayor’s rival sang."


def test_search_shows_a_wording_that_the_chosen_voice_hides(show, story):
    chains = tuple(
        replace(c, mentions=tuple(replace(m, quoted="aliens" in m.text) for m in c.mentions))
        for c in story.chains
    )
    page = show(replace(story, chains=chains))
    press(page, "own voice")
    page.get_by_role("searchbox").fill("aliens")
    page.keyboard.press("Enter")
    expect(page.locator("tr.found mark")).to_have_text("illegal aliens")
    assert "now shows both" in page.inner_text("#toast")


def test_the_content_follows_an_opened_concept(show, story):
    page = show(story)
    page.locator(".concepts a").nth(1).press("Enter")
    page.get_by_role("heading", name="the migrants").wait_for()
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.textContent") == "Rename…"


def test_choices_survive_a_reload_and_a_change_of_tab(show, story):
    page = show(story, "concept/c2")
    press(page, "Group")
    press(page, "Share")
    open_tab(page, "Side by side")
    press(page, "Fewer articles")
    page.get_by_label("Article 1").select_option("0")
    open_tab(page, "Wordings")
    page.reload()
    assert page.locator("h1").inner_text() == "the migrants"
    assert {"Group", "Share"} <= set(page.locator("[aria-pressed=true]").all_inner_texts())
    open_tab(page, "Side by side")
    assert page.locator(".text").all_text_contents() == [story.articles[0].text]


@pytest.mark.parametrize("address", ["concept/c2", "concept/The%20Migrants", "mention/1", "concept/c9/1"])
def test_an_address_opens_a_concept(show, story, address):
    assert show(story, address).locator("h1").inner_text() == "the migrants"


def test_only_a_story_of_a_corpus_links_back(show, story, tmp_path):
    page = show(story, "concept/nothing")
    assert not page.locator("#study").is_visible() and "no concept with that" in page.inner_text("#toast")
    (tmp_path / "s.html").write_bytes(render(story, in_corpus=True)["report.html"])
    page.goto(f"{(tmp_path / 's.html').as_uri()}#concept/c2")
    assert page.get_by_role("link", name="← All stories").get_attribute("href") == "../index.html"
    assert page.get_by_text("In all stories").get_attribute("href") == "../index.html#story=harbour&chain=c2"


def test_right_to_left_names_are_isolated(show, build):
    page = show(build({"a": "[نور|n] met [Bo|b], and [نور|n] left [Bo|b]."}), "concept/c1")
    press(page, "Mark as checked")
    assert page.locator("h1 bdi").inner_text() == "نور" and "“\u2068نور\u2069”" in page.inner_text("#toast")


def test_every_view_follows_the_voice(show, story):
    def mark(m):
        if m.text == "illegal aliens":
            return replace(m, quoted=True, speaker="Bo Falk", applied=True)
        return replace(m, quoted=True, scare_quoted=True) if m.id == 1 else m

    chains = tuple(replace(c, mentions=tuple(map(mark, c.mentions))) for c in story.chains)
    page = show(replace(story, chains=chains))
    assert table(page, ".speakers") == [["Bo Falk", "1", "", "1"]]
    page.get_by_role("link", name="the migrants").first.click()
    expect(page.locator("#sentences .badge")).to_have_text(
        ["in scare quotes", "said by Bo Falk", "applied label"]
    )
    assert table(page)[1][0] == "illegal aliens applied"
    press(page, "own voice")
    assert [row[-1] for row in table(page)] == ["2", "2", "1"]
    press(page, "Quotations")
    assert [row[-1] for row in table(page)] == ["1", "1", "2"]
    assert [row["total"] for row in rows_of(saved(page, "Save CSV"))] == ["1", "1"]
    for tab in ("Side by side", "Review"):
        open_tab(page, tab)
        assert sorted(page.locator("mark").all_inner_texts()) == ["illegal aliens", "the migrants"]
    open_tab(page, "Overview")
    assert page.locator(".story tbody th a").all_inner_texts() == ["the migrants"]


def test_the_methods_paragraph_is_shown(show, story):
    assert show(story, "about").locator(".methods").inner_text() == methods_paragraph([story])
