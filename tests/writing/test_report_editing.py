"""Correcting on the story's page, in real Chromium and through the real app."""

import json
from contextlib import ExitStack
from dataclasses import replace

import pytest

from xcoref import writing
from xcoref.app.server import serving
from xcoref.core.records.chains import ChainType, Suggestion
from xcoref.core.records.judgement import Judgement, Placement
from xcoref.edits.corrections import apply_corrections
from xcoref.edits.corrections.judged import apply_judgement

from ..waiting import KEEP_TOASTS, PATIENCE
from .pages import expect, marked, open_tab, press, table, toasted
from .reruns import with_referents

STATE = {
    "a": "[Norland|n] said so. [Norland|n] won. [The FBI|n] came. [The bureau|n] left. [Lund|l] sang. "
    "Still [the capital|n] sat.",
    "b": "Then [Norland|n] lost. Next [the FBI|n] ran. So [Ada Lund|m] hid. And [Mayor Lund|k] slept. "
    "Later [Lund|l] woke.",
}
NORLAND = ["Norland", "Norland", "The FBI", "The bureau", "the capital", "Norland", "the FBI"]


class App:
    """A result's folder, served to a browser."""

    def __init__(self, context, folder):
        self.context, self.folder, self.running = context, folder, ExitStack()

    def open(self, result, view):
        writing.save(result, self.folder)
        self.address = self.running.enter_context(serving(self.folder))
        return self.tab(view)

    def tab(self, view):
        page = self.context.new_page()
        page.goto(f"{self.address}report.html#{view}")
        return page

    def stored(self):
        """The result on the disk, once every page's edits are answered."""
        for page in self.context.pages:
            expect(page.locator("body")).not_to_have_class("saving")
        return writing.load(self.folder)

    def chains(self):
        return {chain.name: [m.text for m in chain.mentions] for chain in self.stored().chains}

    def actions(self):
        return [correction["action"] for correction in self.stored().settings.get("corrections", ())]


@pytest.fixture
def app(browser, tmp_path):
    context, faults = browser.new_context(viewport={"width": 1300, "height": 900}), []
    context.set_default_timeout(1000 * PATIENCE)
    context.add_init_script(KEEP_TOASTS)
    context.on("weberror", lambda error: faults.append(error.error.stack))
    app = App(context, tmp_path / "out")
    with app.running:
        yield app
        context.close()
    assert not faults


@pytest.fixture(scope="module")
def state(build):
    types = dict.fromkeys(("The FBI", "the FBI"), {"own_type": "group-ne"})
    result = marked(with_referents(build(STATE)), types)
    return replace(result, chains=(replace(result.chains[0], type=ChainType.COUNTRY_NE), *result.chains[1:]))


def ids_of(result, text):
    return tuple(m.id for m in result.mentions if m.text == text)


def judged(result, *moves):
    """Each move takes the mentions with one text to those with another, or out if the two are the same."""
    placements = tuple(Placement(ids_of(result, a), ids_of(result, b)[0]) for a, b in moves)
    return replace(apply_judgement(result, Judgement("tiny-1", 1, placements)), unedited=result)


def rename(page, name):
    press(page, "Rename")
    page.get_by_label("Name", exact=True).fill(name)
    page.locator("dialog").get_by_role("button", name="Save").click()


def test_one_click_saves_a_typed_name_and_undo_and_redo_outlast_a_reload(app, state):
    page = app.open(state, "concept/c1")
    rename(page, "The state")
    assert app.chains()["The state"] == NORLAND and page.inner_text("h1") == "The state"
    page.reload()
    page.locator(".steps").get_by_role("button", name="Undo").click()
    assert app.stored().chains == state.chains and page.inner_text("h1") == "Norland"
    page.keyboard.press("Control+Shift+z")
    assert "The state" in app.chains() and page.evaluate("localStorage.length") == 0


def test_a_second_tab_follows_and_erases_nothing(app, state):
    first, second = app.open(state, "review"), app.tab("concept/c2")
    for _ in range(4):
        first.keyboard.press("y")
    assert app.actions() == ["keep"] * 4
    second.wait_for_function("() => DATA.corrections.length === 4")
    rename(second, "The mayor")
    assert app.actions() == ["keep"] * 4 + ["rename"]
    expect(first.locator(".concepts .name").nth(1)).to_have_text("The mayor")
    assert first.locator("li.answered").count() == 4


def test_an_edit_that_the_app_never_got_is_said_to_be_unsaved(app, state):
    page = app.open(state, "review")
    app.running.close()
    page.keyboard.press("y")
    expect(page.get_by_role("alert")).to_contain_text("This edit was not saved. The app is not running")
    expect(page.locator("li.answered")).to_have_count(0)
    assert app.actions() == []


def test_a_click_is_not_lost_when_the_page_is_drawn_under_it(app, story):
    page = app.open(marked(story, {}, tone_probability=0.9, reported=True), "concept/c2")
    press(page, "Why?")
    page.get_by_label("Speaker").fill("Bo Falk")
    page.get_by_role("button", name="Blame", exact=True).hover()
    page.mouse.down()
    page.wait_for_function("() => DATA.corrections.length === 1")
    page.mouse.up()
    mention = app.stored().mentions[1]
    assert (mention.speaker, mention.tone) == ("Bo Falk", "blame")


def test_tone_portrayal_and_reported_are_corrected_and_counted_at_once(app, story):
    facts = {"tone": "blame", "portrayal": "negative", "reported": True, "reported_label": True}
    usual = {"tone_probability": 0.7, "portrayal": "neutral", "portrayal_probability": 0.6}
    page = app.open(marked(story, {"illegal aliens": facts}, **usual), "overview")
    page.locator(".sides .loaded").click()
    press(page, "Correct…")
    for name in ("Praise", "Positive", "Not reported"):
        page.locator("dialog").get_by_role("button", name=name).click()
        mention = app.stored().mentions[9]
    assert (mention.tone, mention.portrayal, mention.voice) == ("praise", "positive", "own")
    assert page.locator("dialog dd > div").first.inner_text() == "praise · probability 1.00"
    assert page.locator(".sides .loaded.praise").all_inner_texts() == ["illegal aliens"]
    assert page.locator(".sides .balance .negative").count() == 0


def test_keyboard_alone_finds_and_merges(app, story):
    page = app.open(story, "overview")
    page.keyboard.press("/")
    page.keyboard.type("aliens")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Merge into").press("Enter")
    page.keyboard.press("Enter")  # nothing is typed, so nothing is chosen
    page.keyboard.type("refugees")
    page.keyboard.press("Enter")
    assert len(app.chains()["The refugees"]) == 7 and page.inner_text("h1") == "The refugees"
    assert page.evaluate("document.activeElement.textContent") == "Merge into…"


def test_a_double_click_gives_one_verdict_and_no_button_moves(app, story):
    page = app.open(story, "review")
    buttons = page.locator(".verdict button")
    before = [button.bounding_box() for button in buttons.all()]
    buttons.first.dblclick()
    buttons.first.click()
    assert app.actions() == ["keep"] and [button.bounding_box() for button in buttons.all()] == before
    buttons.nth(1).click()  # a change of mind
    page.keyboard.press("y")
    assert app.actions() == ["remove", "keep"]
    for _ in range(2):
        page.keyboard.press("Control+z")
    assert app.actions() == ["keep"]
    assert page.locator(".verdict [aria-pressed=true]").all_inner_texts() == ["Yes, keep"]


def test_several_wordings_or_chains_change_in_one_step(app, state):
    page = app.open(state, "concept/c1")
    for wording in ("FBI", "bureau"):
        page.locator("main").get_by_label(f"Select {wording}").check()
    press(page, "Move to…")
    page.keyboard.type("Agents")
    page.keyboard.press("Enter")
    assert app.chains()["Agents"] == ["The FBI", "The bureau", "the FBI"]
    page.get_by_role("searchbox").fill("lund")
    press(page, "Select these 3")
    press(page, "Merge as “Lund”")
    assert len(app.chains()["Lund"]) == 4 and page.inner_text("h1") == "Lund"
    for _ in range(2):
        page.keyboard.press("Control+z")
    assert app.stored().chains == state.chains


def test_suggested_chains_are_accepted_or_refused_by_one_key(app, state):
    pairs = [
        Suggestion(ids_of(state, "Lund")[0], *ids_of(state, text), 0.4) for text in ("Ada Lund", "Mayor Lund")
    ]
    page = app.open(replace(state, suggestions=tuple(pairs)), "concept/c2")
    page.locator(".suggestions").scroll_into_view_if_needed()
    page.keyboard.press("y")
    page.keyboard.press("n")
    assert app.chains()["Lund"] == ["Lund", "Ada Lund", "Lund"] and app.actions() == ["merge", "refuse"]
    page.reload()
    assert page.locator(".suggestions").count() == 0


def test_a_freed_referent_is_typed_afresh_and_a_rename_outlasts_switching_it_off(app, state):
    page = app.open(state, "concept/c1")
    page.locator(".opener", has_text="the FBI").click()
    assert table(page, ".referents") == [["FBI", "1", "1", "2"], ["All wordings", "1", "1", "2"]]
    press(page, "Make it a concept: the FBI")
    assert app.chains()["the FBI"] == ["The FBI", "the FBI"]
    assert page.locator(".concepts a", has_text="FBI").get_attribute("data-type") == "organisation"
    rename(page, "The state")
    assert "The state" in app.chains()
    open_tab(page, "Corrections")
    page.locator(".history input").first.click()
    assert app.chains()["The state"] == NORLAND
    assert [box.is_checked() for box in page.locator(".history input").all()] == [False, True]


def test_rejecting_a_judges_change_restores_the_former_chain_and_not_a_freed_part(app, state):
    page = app.open(judged(state, ("the capital", "Lund")), "concept/c1")
    press(page, "Make it a concept: the FBI")
    assert "the FBI" in app.chains()
    open_tab(page, "Review")
    press(page, "Judge’s changes")
    assert page.inner_text(".lead b") == "tiny-1 moved it from “Norland” to “Lund”."
    page.keyboard.press("n")
    assert app.chains()["Norland"] == [text for text in NORLAND if "FBI" not in text]
    assert app.stored().chains[0].type == "country-ne"


def test_y_accepts_every_kind_of_change_by_the_judge(app, state):
    result = judged(state, ("The bureau", "The bureau"), ("Ada Lund", "Lund"))
    page = app.open(result, "review?review=judge")
    assert page.locator(".lead b").first.inner_text() == "tiny-1 took it out of “Norland”."
    before = app.chains()
    page.keyboard.press("y")
    page.keyboard.press("y")
    assert app.chains() == before and len(app.actions()) == 2
    page.reload()
    assert "Nothing here is left to check" in page.inner_text("main")
    press(page, "Without the judge")
    assert page.locator(".concepts a .soft").all_inner_texts() == ["7", "2"]
    assert page.locator(".verdict, [type=checkbox]").count() == 0


def test_the_users_names_show_after_a_judge_that_would_merge_them(app, state):
    names = {"Lund": "First", "Ada Lund": "Second", "Mayor Lund": "Third"}
    renames = [{"action": "rename", "chain": old, "name": new} for old, new in names.items()]
    result = apply_corrections(judged(state, ("Ada Lund", "Lund"), ("Mayor Lund", "Lund")), renames)
    page = app.open(result, "review?review=judge")
    assert "Nothing here is left to check" in page.inner_text("main")
    page.get_by_role("searchbox").fill("lund")
    assert sorted(page.locator(".concepts .name").all_inner_texts()) == list(names.values())


def test_a_rerun_shows_what_is_new(app, state, build):
    freed = state.correct({"action": "split", "wording": "FBI", "from": state.chains[0]})
    corrections = freed.correct({"action": "check", "chain": freed.chains[0]}).settings["corrections"]
    larger = build(STATE | {"c": "Now [the realm|n] woke. Then [the FBI|n] fled. Later [FBI|z] won."})
    page = app.open(apply_corrections(larger, corrections), "review")
    leads = dict(zip(*(page.locator(s).all_inner_texts() for s in ("mark", ".lead .soft")), strict=True))
    placed = "A new use of a wording that you placed"
    assert leads == {"the realm": "New in a concept that you checked", "the FBI": placed, "FBI": placed}
    for _ in leads:
        page.keyboard.press("y")
    assert len(app.chains()["The FBI"]) == 4 and not app.stored().warnings


def test_a_corrections_file_is_added_and_another_file_refused(app, state, tmp_path):
    page, file = app.open(state, "corrections"), tmp_path / "old.json"
    file.write_text("not JSON")
    page.locator("[type=file]").set_input_files(file)
    toasted(page, "old.json is not a corrections file")
    correction = {"action": "rename", "chain": "Norland", "name": "Realm"}
    file.write_text(json.dumps({"format_version": 2, "corrections": [correction]}))
    page.locator("[type=file]").set_input_files(file)
    expect(page.locator(".history")).to_have_text("Rename “Norland” to “Realm”")
    assert app.chains()["Realm"] == NORLAND
