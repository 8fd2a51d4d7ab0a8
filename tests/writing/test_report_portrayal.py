"""Tone, portrayal and reported words on the story's page."""

import pytest

from .pages import chart_texts, expect, marked, open_tab, press, rows_of, saved, table

MEASURED = {
    "tone_probability": 0.9,
    "portrayal": "neutral",
    "portrayal_probability": 0.8,
    "reported_probability": 0.9,
}
FACTS = {
    "illegal aliens": {"tone": "blame", "portrayal": "negative"},
    1: {"tone": "praise", "portrayal": "positive", "quoted": True},
    "they": {"portrayal": "negative"},  # a pronoun, which no balance counts
    "The refugees": {"portrayal": "", "portrayal_probability": None},
}


@pytest.fixture(scope="module")
def toned(story):
    return marked(story, FACTS, **MEASURED)


def cells(page, concept):
    row = page.locator(".sides tr", has=page.get_by_role("link", name=concept))
    return [cell.locator("button, small").all() for cell in row.locator(".cell").all()]


def test_the_overview_leads_with_loaded_wordings_and_portrayal(show, toned):
    page = show(toned)
    assert page.locator("h2").first.inner_text() == "How each outlet portrays the main concepts"
    assert [[mark.get_attribute("title") for mark in cell] for cell in cells(page, "migrants")] == [
        ["1 negative of 3", "2 neutral of 3", "blame: illegal aliens"],
        ["1 positive of 1", "praise: migrants"],
    ]
    assert page.locator(".sides .loaded").all_inner_texts() == ["illegal aliens", "“migrants”"]
    press(page, "own voice")
    assert [mark.inner_text() for mark in cells(page, "migrants")[1]] == ["not mentioned"]


def test_every_mark_leads_to_its_sentences(show, toned):
    page, found = show(toned), []
    for mark in [mark for cell in cells(page, "migrants") for mark in cell]:
        mark.click()
        found.append(page.locator("dialog mark").all_inner_texts())
        page.keyboard.press("Escape")
    aliens, migrants = ["illegal aliens"], ["the migrants"]
    assert found == [aliens, migrants * 2, aliens, migrants, migrants]


def test_the_saved_figures_are_empty_where_nothing_was_measured(show, toned):
    page = show(toned)
    rows = {
        (row["concept"], row["outlet"]): list(row.values())[2:] for row in rows_of(saved(page, "Save CSV"))
    }
    assert rows["the migrants", "Star"] == ["3", "1", "0", "1", "2", "0", "illegal aliens", ""]
    assert rows["The refugees", "Post"] == ["1", "0", "0", "", "", "", "", ""]
    texts = chart_texts(saved(page, "Save chart"))
    assert texts[texts.index("the migrants") :][1:5] == ["Star (1 article)", "33%", "67%", "1 / 2 / 0"]


def test_a_concept_lists_its_loaded_wordings(show, toned):
    page = show(toned, "concept/c2")
    press(page, "Praise and blame")
    assert [row[0] for row in table(page)[:2]] == ["migrants praise", "illegal aliens blame"]
    page.locator("figure [role=button]").first.click()
    assert page.inner_text("dialog h2") == "the migrants in Star: negative portrayal"
    page.locator("dialog").get_by_role("button", name="Why?").click()
    facts = page.locator("dialog dd").all_inner_texts()
    assert facts == ["blame · probability 0.90", "negative · probability 0.80", "the outlet’s own"]


def test_a_result_without_tone_says_not_measured_and_shows_no_zeros(show, story):
    page = show(story)
    assert page.inner_text(".unmeasured").startswith("Tone and portrayal: not measured.")
    assert page.locator(".sides, .balance").count() == 0
    open_tab(page, "Wordings")
    assert "tone not measured · portrayal not measured" in page.inner_text(".facts")
    assert page.locator("figure").count() == page.get_by_text("Praise and blame").count() == 0
    press(page, "Why?")
    assert [fact.endswith("not measured") for fact in page.locator("dialog dd").all_inner_texts()] == [
        True
    ] * 3


def test_a_reported_label_is_the_speakers_and_a_paraphrase_the_outlets(show, story):
    falk = {"reported": True, "reported_probability": 0.9, "speaker": "Bo Falk"}
    facts = {
        "illegal aliens": falk | {"reported_label": True},
        12: falk,
        1: {"quoted": True, "speaker": "Bo Falk"},
    }
    page = show(marked(story, facts), "concept/c2")
    badges = page.locator("#sentences .badge")
    expect(badges).to_have_text(["said by Bo Falk", "a label used by Bo Falk", "reported from Bo Falk"])
    assert table(page, ".speakers") == [["Bo Falk\n1 quoted, 2 reported", "2", "1", "3"]]
    press(page, "own voice")
    expect(badges).to_have_text(["reported from Bo Falk"])
