"""Correcting in the report, in real Chromium: quickly, and with no work lost."""

import json
import os
from dataclasses import replace
from pathlib import Path

import pytest

from xcoref.corrections import apply_corrections
from xcoref.corrections.judged import apply_judgement
from xcoref.records.chains import ChainType
from xcoref.records.judgement import Judgement, Placement

from .pages import assert_agree, badge, expect, open_tab, press, saved_corrections, table
from .reruns import World, with_referents

RANDOM_EDIT = """([action, a, b, c, d]) => {
    const pick = (items, share) => items[Math.floor(share * items.length)];
    const chain = pick(story.ranked, a ** 3), mention = pick(chain.mentions, b);
    const target = pick(story.ranked.filter((other) => other !== chain), c ** 3);
    const picks = pick([
        [mentionPick(mention)], [wordingPick(mention)], [referentPick(pick(referentsOf(chain), b))],
        wordingsOf(chain).slice(1, 3).map(({ mentions }) => wordingPick(mentions[0])),
    ], d);
    if (action === "rename") renameChain(chain, d < 0.5 ? mention.form.spelling : "“Ours” \\\\ 🙂", "group");
    else if (action === "keep") keepMentions([mention], chain);
    else if (action === "check") checkChain(chain);
    else if (action === "switch") switchCorrection(pick(work.corrections, d));
    else if (action === "merge") target && mergeChains([chain], target);
    else if (action === "refuse") target && refuseChain(chain, target);
    else if (action === "move") target && relocate(action, picks, { target });
    else relocate(action, picks);
}"""
ACTIONS = ["rename", "move", "remove", "merge", "split", "keep", "check", "move", "merge", "refuse", "switch"]
STATE = {
    "a": "[Norland|n] said so. [Norland|n] won. [The FBI|n] came. [The bureau|n] left. [Lund|l] sang.",
    "b": "Then [Norland|n] lost. Next [the FBI|n] ran. So [Ada Lund|m] hid. And [Mayor Lund|k] slept.",
}


def texts(result):
    return {c.name: [m.text for m in c.mentions] for c in result.chains}


@pytest.fixture
def state(build):
    return with_referents(build(STATE))


@pytest.fixture
def crowd(build):
    return build({"a": " ".join(f"Now [speaker {n}|x] spoke." for n in range(30))})


def judge(page, count):
    open_tab(page, "Review")
    for _ in range(count):
        page.evaluate("document.querySelector('li.next .verdict button').click()")


def rename(page, name):
    open_tab(page, "Wordings")
    press(page, "Rename")
    page.keyboard.type(name)
    page.keyboard.press("Enter")


@pytest.mark.parametrize("seed", range(int(os.environ.get("XCOREF_SEEDS", "2"))))
def test_page_and_python_agree_across_reruns(show, build, seed):
    """Every other round is not saved, so the page must find those corrections in the new result by itself."""
    world, corrections = World(build, seed), []
    for round_ in range(4):
        base = world.run()
        page = show(apply_corrections(base, corrections), "corrections", "out")
        for action in world.chance.sample(ACTIONS, 5) if round_ else ACTIONS:
            page.evaluate(RANDOM_EDIT, [action, *(world.chance.random() for _ in range(4))])
        if round_ % 2:
            corrections = saved_corrections(page)
            assert_agree(page, apply_corrections(base, corrections))
        world.change()
    assert len(corrections) > 12


@pytest.mark.parametrize("source", ["awkward", "copies", "sample_result"])
def test_page_and_python_agree_on_hard_text(show, request, build, source):
    repeated = "[Ada|a] said that [he|b] and [he|c] had left the town hall early that day. " * 3
    base = (
        build({"one": repeated, "two": repeated}) if source == "copies" else request.getfixturevalue(source)
    )
    page, chance = show(base, "corrections"), World(build, source).chance
    for action in ACTIONS[:-1]:
        page.evaluate(RANDOM_EDIT, [action, *(chance.random() for _ in range(4))])
    result = apply_corrections(base, saved_corrections(page))
    assert not [warning for warning in result.warnings if "match" in warning]
    assert_agree(page, result)


def test_the_page_replays_corrections_of_format_1_and_those_written_by_hand(show, story):
    camp = {"name": "x", "wordings": ["refugees"], "examples": [["star", "aides fed", "the refugees", "and"]]}
    result = apply_corrections(
        story,
        [
            {"action": "merge", "chain": camp, "into": "the migrants"},
            {"action": "move", "wording": "Mayor", "from": "Lund", "to": "Falk"},
            {"action": "split", "referent": "nobody", "from": "Lund"},
            {"action": "remove", "mention": ["gone", "Lund let", "illegal aliens", "in."], "from": "they"},
            {"action": "rename", "chain": "Falk", "name": "Bo", "note": "short"},
        ],
    )
    page = show(result, "corrections")
    assert_agree(page, result)
    assert badge(page) == "" and "that referent is not found" in page.inner_text(".history")
    page.get_by_label("Move every “Mayor”").uncheck()
    again = apply_corrections(result, saved_corrections(page))
    assert len(again.settings["corrections"]) == 5 and texts(again)["Bo"] == ["Bo Falk", "Falk"]


def test_two_tabs_keep_each_others_work(show, crowd):
    first = show(crowd)
    second = first.context.new_page()
    second.goto(first.url)
    judge(first, 10)
    rename(second, "Everyone")
    first.reload()
    assert badge(first) == "11 unsaved" and len(saved_corrections(first)) == 11
    expect(second.locator("#tabs .count")).to_have_count(0)


def test_unsaved_work_follows_a_rerun(show, crowd, build):
    page = show(crowd, folder="out")
    judge(page, 5)
    five = saved_corrections(page)
    page.reload()
    assert badge(page) == ""
    judge(page, 10)
    larger = build(
        {"0": "[A speaker|x] rose.", "a": " ".join(f"Now [speaker {n}|x] spoke." for n in range(30))}
    )
    page = show(apply_corrections(larger, five), folder="out")
    assert badge(page) == "10 unsaved"
    result = apply_corrections(larger, saved_corrections(page))
    assert sum(m.confidence == 1 for m in result.mentions) == 15 and not result.warnings


def test_a_correction_that_the_run_lacks_is_marked_unsaved(show, story, tmp_path):
    page = show(story, folder="out")
    rename(page, "Councillor")
    page = show(apply_corrections(story, saved_corrections(page)), folder="out")
    assert badge(page) == ""
    page = show(story, folder="out")
    assert badge(page) == "1 unsaved" and "The last run lacks 1 correction" in page.inner_text(".notice")
    press(page, "Discard them")
    assert_agree(page, story)


def test_work_from_another_folder_or_release_is_offered(show, story, build):
    rename(show(story), "Councillor")
    assert show(build({"x": "[Bo|b] and [Bo|b]."})).locator(".notice").count() == 0
    page = show(story)
    old = json.loads((Path(__file__).parents[1] / "released/v1/corrections.json").read_text())["corrections"][
        0
    ]
    falk = {"name": "Bo Falk", "examples": [["post", "thanked", "Bo Falk", "."]]}
    edits = [{"record": old}, {"record": {"action": "rename", "chain": falk, "name": "Clerk"}}]
    page.evaluate("(edits) => localStorage.setItem('xcoref:0123456789', JSON.stringify({edits}))", edits)
    page.reload()
    press(page, "Bring them here")
    assert {"Councillor", "Clerk"} <= set(texts(apply_corrections(story, saved_corrections(page))))


def test_a_browser_without_storage_says_so(show, story):
    page = show(story)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    rename(page, "Councillor")
    assert "cannot remember" in page.inner_text(".notice") and len(saved_corrections(page)) == 1


def test_a_double_click_gives_one_verdict_and_no_button_moves(show, story):
    page = show(story, "review")
    buttons = page.locator(".verdict button")
    before = [button.bounding_box() for button in buttons.all()]
    assert page.locator("mark").all_inner_texts()[:3] == ["the mayor", "the mayor", "Ada Lund"]
    buttons.first.dblclick()
    buttons.first.click()
    assert badge(page) == "1 unsaved" and [button.bounding_box() for button in buttons.all()] == before
    buttons.nth(1).click()  # a change of mind
    page.keyboard.press("y")
    assert [c["action"] for c in saved_corrections(page)] == ["remove", "keep"]
    open_tab(page, "Review")
    press(page, "Pronouns")
    assert page.locator("mark").all_inner_texts() == ["She", "they"]


def test_an_applied_correction_can_be_switched_off_undone_and_redone(show, story):
    corrected = apply_corrections(story, [{"action": "merge", "chain": "Falk", "into": "Lund"}])
    page = show(corrected, "corrections")
    page.get_by_label("Merge “Falk” into “Lund”").uncheck()
    assert_agree(page, story)
    assert badge(page) == "1 unsaved"
    page.keyboard.press("Control+z")
    assert_agree(page, corrected)
    assert badge(page) == ""
    page.keyboard.press("Control+Shift+z")
    assert apply_corrections(story, saved_corrections(page)).chains == story.chains


def test_several_wordings_become_one_concept_in_one_step(show, state):
    page = show(state, "concept/c1")
    page.locator("main").get_by_label("Select FBI").check()
    page.locator("main").get_by_label("Select bureau").check()
    press(page, "Move to…")
    page.keyboard.type("Agents")
    page.keyboard.press("Enter")
    result = apply_corrections(state, saved_corrections(page))
    assert texts(result)["Agents"] == ["The FBI", "The bureau", "the FBI"]
    press(page, "Undo")
    assert_agree(page, state)


def test_several_chains_merge_in_one_step(show, state):
    page = show(state)
    page.get_by_role("searchbox").fill("lund")
    press(page, "Select these 3")
    press(page, "Merge as “Lund”")
    assert len(texts(apply_corrections(state, saved_corrections(page)))["Lund"]) == 3


def test_likely_chains_are_accepted_or_refused_by_one_key(show, state):
    page = show(state, "concept/c2")
    offered = page.locator(".suggestions .lead b").all_inner_texts()
    assert set(offered[:2]) == {"Ada Lund", "Mayor Lund"}
    page.keyboard.press("y")
    page.keyboard.press("n")
    page.reload()
    assert not set(offered[:2]) & set(page.locator(".suggestions .lead b").all_inner_texts())
    assert texts(apply_corrections(state, saved_corrections(page)))["Lund"] == ["Lund", offered[0]]


def test_another_main_name_is_suggested_last(show, build):
    text = "[North Bay|a] won. " * 14 + "[South Bay|b] lost. " * 12 + "[Old Bay|c] slept."
    page = show(build({"a": text}), "concept/c1")
    assert page.locator(".suggestions .lead b").all_inner_texts() == ["Old Bay", "South Bay"]


def test_a_verb_is_suggested_for_a_thing_after_the_nouns(show, build):
    result = build({"a": "[The plan|a] won. [The plan|a] grew. We [plan|v] it. [A bold new plan|b] failed."})
    chains = tuple(
        replace(
            c,
            type=ChainType.MISC,
            mentions=tuple(replace(m, kind="event") if m.text == "plan" else m for m in c.mentions),
        )
        for c in result.chains
    )
    page = show(replace(result, chains=chains), "concept/c1")
    assert page.locator(".suggestions .lead b").all_inner_texts() == ["A bold new plan", "plan"]


def test_enter_in_an_empty_search_box_does_nothing(show, story):
    page = show(story, "concept/c3")
    press(page, "Merge into")
    page.keyboard.press("Enter")
    assert page.locator("dialog").is_visible() and badge(page) == ""


def test_a_single_mention_becomes_a_concept(show, story):
    page = show(story, "concept/c2")
    page.locator("#sentences").get_by_role("button", name="Why?").first.click()
    press(page, "Move or remove…")
    press(page, "A new concept of its own")
    assert [c["action"] for c in saved_corrections(page)] == ["split"]
    assert page.evaluate("story.chains.get('u1').mentions.length") == 1


def test_a_referent_opens_and_becomes_a_concept_in_one_click(show, state):
    page = show(state, "concept/c1")
    page.locator(".opener", has_text="the FBI").click()
    assert table(page, ".referents") == [["FBI", "1", "1", "2"], ["All wordings", "1", "1", "2"]]
    press(page, "Make it a concept: the FBI")
    result = apply_corrections(state, saved_corrections(page))
    assert texts(result)["the FBI"] == ["The FBI", "the FBI"]
    assert_agree(page, result)


def test_a_rerun_shows_what_is_new(show, state, build):
    page = show(state, "concept/c1")
    press(page, "Move or remove FBI")
    press(page, "A new concept of its own")
    press(page, "Mark as checked")
    corrections = saved_corrections(page)
    larger = build(STATE | {"c": "Now [the realm|n] woke. Then [the FBI|n] fled. Later [FBI|z] won."})
    page = show(apply_corrections(larger, corrections), "review")
    leads = dict(zip(*(page.locator(s).all_inner_texts() for s in ("mark", ".lead .soft")), strict=True))
    placed = "A new use of a wording that you placed"
    assert leads == {"the realm": "New in a concept that you checked", "the FBI": placed, "FBI": placed}
    for _ in leads:
        page.keyboard.press("y")
    result = apply_corrections(larger, saved_corrections(page))
    assert len(texts(result)["The FBI"]) == 4 and not result.warnings


def test_the_judges_changes_are_listed_reversed_and_switched_off(show, story):
    ids = {
        text: tuple(m.id for m in story.mentions if m.text == text) for text in ("the mayor", "Falk", "they")
    }
    placements = (
        Placement(ids["the mayor"], ids["Falk"][0], "Bo Falk", "He holds it."),
        Placement(ids["they"], ids["they"][0]),
    )
    judged = replace(apply_judgement(story, Judgement("tiny-1", 1, placements)), unedited=story)
    page = show(judged, "review")
    assert_agree(page, judged)
    press(page, "Without the judge")
    assert_agree(page, story)
    press(page, "With 2 changes by tiny-1")
    press(page, "Judge’s changes")
    causes = page.locator(".lead .soft").all_inner_texts()
    assert causes == ["tiny-1 put it here: He holds it.", "tiny-1 took it out"]
    page.keyboard.press("n")
    page.keyboard.press("y")
    result = apply_corrections(judged, saved_corrections(page))
    assert list(texts(result).values()) == list(texts(story).values())
    assert_agree(show(result), result)
