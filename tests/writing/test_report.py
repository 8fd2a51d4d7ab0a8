"""The report in real Chromium."""

import csv
import math
import random
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from xcoref.corrections import apply_corrections, read_corrections
from xcoref.records.document import Intake
from xcoref.records.result import Result
from xcoref.writing.wording_table import wording_table

TABS = ("Overview", "Wordings", "Side by side", "Review", "Corrections", "Data and method")
PAGE_STATE = """() => story.ranked.map((c) => [
    c.id, c.name, c.type, c.page, c.corrected, c.mentions.map((m) => [m.id, m.confidence]),
    c.merges.map((m) => [m.left, m.right, m.sieve, m.rule, m.score, m.reason]),
])"""
RANDOM_EDIT = """([action, a, b, c, all]) => {
    const pick = (items, share) => items[Math.floor(share * items.length)];
    const chain = pick(story.ranked, a ** 4), mention = pick(chain.mentions, b);
    const target = pick(story.ranked.filter((other) => other !== chain), c ** 4);
    if (action === "rename") renameChain(chain, all ? mention.form.spelling : "“Ours” \\\\ 🙂", "group");
    else if (action === "keep") keepMention(mention);
    else if (action === "merge") target && mergeChains(chain, target);
    else if (action === "move") target && relocate(action, mention, all, target);
    else relocate(action, mention, all);
}"""


def assert_agree(page, result):
    shown = [[*chain[:-1], sorted(chain[-1])] for chain in page.evaluate(PAGE_STATE)]
    for chain, c in zip(shown, result.chains, strict=True):
        ids = {m.id for m in c.mentions}
        merges = sorted(
            [m.left, m.right, m.sieve, m.rule, m.score, m.reason] for m in result.merges if m.left in ids
        )
        assert chain == [
            c.id,
            c.name,
            c.type,
            c.page,
            c.corrected,
            [[m.id, m.confidence] for m in c.mentions],
            merges,
        ]


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def open_tab(page, name):
    page.locator("#tabs").get_by_role("link", name=name).click()
    page.locator("#tabs [aria-current]", has_text=name).wait_for()


def saved(page, name, nth=0):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).nth(nth).click()
    return download.value.path()


def table(page):
    return [row.locator("th, .cell, .total").all_inner_texts() for row in page.locator(".heat tr").all()[1:]]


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
    page.get_by_role("button", name="Why?").nth(1).press("Enter")
    assert (
        "They are alike\nS2 name-heads · rule same-head · score 0.51" in page.locator("dialog").inner_text()
    )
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


def test_a_removal_leaves_a_wording_alone_once_the_resolver_agrees(show, build):
    text = "[Ada|a] left town early on Monday. [Bo|{}] met [the mayor|{}] and [the mayor|{}] spoke."
    page = show(build({"a": text.format(*"baa")}), "concept/c1")
    press(page, "Move or remove mayor")
    press(page, "No concept")
    open_tab(page, "Corrections")
    better = build({"a": text.format(*"bbb")})
    assert (
        apply_corrections(better, read_corrections(saved(page, "Save corrections"))).chains == better.chains
    )


def test_review_starts_with_the_least_certain(show, story):
    page = show(story, "review")
    assert page.locator("mark").all_inner_texts()[:3] == ["the mayor", "the mayor", "Ada Lund"]
    press(page, "Yes, keep")
    press(page, "No, remove")
    assert {"the mayor", "She"}.isdisjoint(page.locator("mark").all_inner_texts())
    press(page, "Pronouns")
    assert page.locator("mark").all_inner_texts() == ["She", "they"]


def test_corrections_survive_a_reload_and_save_as_a_file(show, story):
    page = show(story, "concept/c1")
    press(page, "Move or remove mayor")
    page.locator("dialog").get_by_role("button", name="Bo Falk").click()
    press(page, "Rename")
    page.keyboard.type("Councillor Lund")
    page.keyboard.press("Enter")
    page.reload()
    open_tab(page, "Corrections")
    result = apply_corrections(story, read_corrections(saved(page, "Save corrections.json")))
    assert {c.name: len(c.mentions) for c in result.chains if c.corrected} == {
        "Councillor Lund": 5,
        "Bo Falk": 4,
    }
    assert_agree(page, result)


@pytest.mark.parametrize("source", ["story", "awkward", "copies", "sample_result"])
def test_page_and_python_agree_over_two_rounds(show, request, build, source):
    repeated = "[Ada|a] said that [he|b] and [he|c] had left the town hall early that day. " * 3
    base = (
        build({"one": repeated, "two": repeated}) if source == "copies" else request.getfixturevalue(source)
    )
    chance, result = random.Random(source), base
    for _ in range(2):
        page = show(result, "corrections")
        for action in ["move", "remove", "rename", "merge", "split", "keep", "move", "merge"]:
            page.evaluate(RANDOM_EDIT, [action, *(chance.random() for _ in range(3)), chance.random() < 0.6])
        result = apply_corrections(base, read_corrections(saved(page, "Save corrections.json")))
        assert result.warnings == base.warnings
        assert_agree(page, result)
    assert len(result.settings["corrections"]) > 12


def test_many_articles_are_pooled_and_none_is_lost(show, build):
    page = show(build({f"d{n}": "[Ada|a] left. " * (1 + n % 3) for n in range(500)}), "concept/c1")
    assert "491 others" in page.locator(".heat thead").inner_text()
    _, *cells, total = table(page)[0]
    assert len(cells) == 10 and sum(map(int, cells)) == int(total) == 999


def test_print_hides_the_controls(show, story):
    page = show(story, "concept/c1")
    page.emulate_media(media="print")
    assert page.locator(".heat").is_visible()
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
