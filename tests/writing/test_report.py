"""Reading the story's page in real Chromium."""

import csv
import re
from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from xcoref.core.records.chains import Merge, Suggestion
from xcoref.core.records.document import Intake
from xcoref.core.records.result import Result
from xcoref.edits.corrections import apply_corrections, read_corrections
from xcoref.study.labels import label
from xcoref.study.methods import methods_paragraph
from xcoref.writing import render
from xcoref.writing.wording_table import wording_table

from .pages import expect, marked, open_tab, press, rows_of, saved, table, toasted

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


def test_distinctive_labels_are_ranked_with_their_counts_and_claim_no_test(show, build):
    one = "[illegal aliens|x] came. " * 12 + "[A horde|x] came. " + "[migrants|x] came. " * 7
    page = show(build({"one": one, "two": "[migrants|x] came. " * 20}), "concept/c1")
    assert [term.split("\n") for term in page.locator(".term").all_inner_texts()] == [
        ["migrants", "20 of 20; others 7 of 20"],
        ["illegal aliens", "12 of 20; others 0 of 20"],
    ]
    assert "a ranking and no test" in page.inner_text("main")


def test_labels_are_those_of_the_study(show, sample_result):
    chain = sample_result.chains[0]
    page = show(sample_result, f"concept/{chain.id}?rows=label")
    counts = {row["label"]: int(row["total"]) for row in rows_of(saved(page, "Save CSV"))}
    assert counts == Counter(label(m) for m in chain.mentions if not m.pronoun)
    size = f"{sum(counts.values())}"
    assert f" {size} mentions in " in page.inner_text(".facts")
    assert page.inner_text(".concepts [aria-current] .soft") == size
    open_tab(page, "Overview")
    assert page.locator(".commonest tbody th", has_text=chain.name).first.inner_text().endswith(size)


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
        for n in range(page.get_by_role("button", name="Save chart").count()):
            chart = ElementTree.parse(saved(page, "Save chart", n)).getroot()
            assert {e.tag.split("}")[1] for e in chart.iter()} <= {
                "svg",
                "title",
                "rect",
                "text",
                "g",
                "line",
                "path",
            }
    assert "has no text" in page.locator("main").inner_text()


def test_highlights_fall_on_the_mentions_after_emoji(show, awkward):
    page = show(awkward, "articles/c1")
    press(page, "Underline all mentions")
    assert sorted(page.locator(".text").all_text_contents()) == sorted(a.text for a in awkward.articles)
    assert page.locator("mark").all_text_contents() == ["“Ada” #1", "@lund", "Ada", "’s", " old\r\nfriend"]


def test_why_is_one_sentence_and_one_confidence_with_the_links_on_request(show, build):
    words = ["Lund"] * 3 + [f"name{letter}" for letter in "abcdefgh"] + ["the mayor"]
    story = build({"a": " ".join(f"Then [{word}|x] spoke." for word in words)})
    page = show(story, "mention/11")
    page.locator("tr.found").get_by_role("button", name="Why?").click()
    why = "It goes with “namea”, which was joined to “Lund”: they are alike. uncertain 0.30"
    assert page.inner_text("dialog .why") == why
    shown = page.inner_text("dialog")
    assert len(shown.split()) < 80 and re.findall(r"\d\.\d\d", shown) == ["0.30"]
    page.get_by_text("Show all 9 links").click()
    assert page.locator("dialog .step:visible").count() == 9 and "firm" not in page.inner_text("dialog")


def test_a_learned_merge_shows_its_two_phrases_their_sentences_and_the_probability(show, build):
    story = build({"a": "[The migrants|x] came. [The migrants|x] sang.", "b": "Stop [the horde|x] now."})
    merges = story.merges[0], Merge("S4 groups", "learned", 0.83, 1, 2)
    page = show(replace(story, merges=merges), "mention/2")
    page.locator("tr.found").get_by_role("button", name="Why?").click()
    assert "trained model as the same concept as “The migrants”." in page.inner_text("dialog .why")
    page.get_by_text("Show the link").click()
    assert page.locator(".path .passage").all_inner_texts() == ["Stop the horde now.", "The migrants sang."]
    assert "Probability 0.83" in page.inner_text(".path .step")


def test_review_is_ordered_by_confidence_and_suggestions_are_the_results(show, story):
    story = marked(story, {"illegal aliens": {"confidence": 0.1}, "Falk": {"confidence": 0.6}})
    ids = {m.text: m.id for m in story.mentions}
    pairs = [("the refugees", "the migrants", 0.45), ("Falk", "Bo Falk", 0.4), ("they", "the harbour", 0.2)]
    suggestions = tuple(Suggestion(ids[left], ids[right], p) for left, right, p in pairs)
    page = show(replace(story, suggestions=suggestions), "review")
    assert page.locator("mark").all_inner_texts()[:4] == ["illegal aliens", "the mayor", "the mayor", "Falk"]
    press(page, "Suggested merges")
    assert page.locator("mark").all_inner_texts() == ["the refugees", "the harbour"]
    page.locator(".concepts a", has_text="migrants").click()
    expect(page.locator(".suggestions .lead .badge")).to_have_text(["probability 0.45", "probability 0.20"])
    assert show(story, "concept/c2").locator(".suggestions").count() == 0


def test_the_file_only_reads_and_says_how_to_edit(show, story):
    page = show(apply_corrections(story, [{"action": "rename", "chain": "Lund", "name": "Mayor"}]))
    for tab in TABS:
        open_tab(page, tab)
        assert page.locator("[type=checkbox], .verdict").count() == 0
        assert page.get_by_role("button", name=re.compile("Rename|Move|Merge|Undo")).count() == 0
    open_tab(page, "Corrections")
    assert page.inner_text(".history") == "Rename “Lund” to “Mayor”"
    press(page, "How to edit")
    assert "xcoref open" in page.inner_text("dialog")
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_unsaved_corrections_of_earlier_releases_are_offered_as_a_file(show, story):
    def rename(name, id, **rest):
        chain = {"name": "Bo Falk", "examples": [["post", "thanked", "Bo Falk", "."]]}
        return {"action": "rename", "chain": chain, "name": name, "id": id, **rest}

    foreign = {"action": "rename", "chain": "Bo", "name": "Other", "id": "c", "story": "another"}
    stored = {
        "xcoref:2:/out/report.html#a": {"record": rename("Clerk", "a", story="harbour", made="2026")},
        "xcoref:2:/out/report.html#b": {"record": rename("Saved", "b"), "saved": {"off": False}},
        "xcoref:2:/out/report.html#c": {"record": foreign},
        "xcoref:0123456789": {"edits": [{"record": rename("Oldest", "")}]},
        "xcoref:broken": 7,
    }
    page = show(story)
    page.evaluate(
        "(all) => Object.entries(all).map(([k, v]) => (localStorage[k] = JSON.stringify(v)))", stored
    )
    page.reload()
    assert "holds 2 unsaved corrections" in page.inner_text(".leftovers")
    corrections = read_corrections(saved(page, "Save corrections.json"))
    assert [correction["name"] for correction in corrections] == ["Oldest", "Clerk"]
    assert show(apply_corrections(story, corrections)).locator(".leftovers").count() == 0
    page = show(story)
    press(page, "Discard them")
    page.locator("dialog").get_by_role("button", name="Discard").click()
    expect(page.locator(".leftovers")).to_have_count(0)
    assert page.evaluate("localStorage.length") == 3
    page.evaluate("localStorage.clear()")


@pytest.mark.parametrize(
    "typed", ['"zero tolerance" policy', "zero tolerance policy", "“zero-tolerance policy”"]
)
def test_search_works_with_or_without_quotation_marks(show, build, typed):
    page = show(
        build({"a": "[The ‘zero tolerance’ policy|x] fell. [Zero tolerance policy|y] rose. [Bo|b] ran."})
    )
    page.get_by_role("searchbox").fill(typed)
    assert page.locator(".concepts .name").count() == 2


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


def test_a_result_without_mentions(show):
    page = show(Result("empty", (), ()))
    for tab in TABS:
        open_tab(page, tab)
        assert page.locator("main").inner_text()


def test_the_overview_tells_a_duplicate_from_a_lost_article(show, story):
    page = show(replace(story, intake=(Intake("b.txt", "duplicate", False),)))
    assert page.locator(".notice").inner_text().startswith("1 duplicate set aside.")


def test_an_uncertain_mention_never_shows_the_limit_itself(show, story):
    assert show(story).evaluate("[0.497, 0.5].map(twoPlaces)") == [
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
        page.wait_for_url(re.compile("/c1/40"))
        if tab == "Side by side":
            expect(page.locator("mark:focus")).to_have_text("the mayor’s rival")
        else:
            expect(page.locator("tr.chosen button:focus")).to_have_text("mayor’s rival")
            expect(page.locator("tr.found .passage")).to_be_in_viewport()
            assert page.locator("tr.found .passage").inner_text() == "Then the mayor’s rival sang."


def test_search_shows_a_wording_that_the_chosen_voice_hides(show, story):
    page = show(marked(story, {"illegal aliens": {"quoted": True}}))
    press(page, "own voice")
    page.get_by_role("searchbox").fill("aliens")
    page.keyboard.press("Enter")
    expect(page.locator("tr.found mark")).to_have_text("illegal aliens")
    toasted(page, "now shows both")


def test_the_content_follows_an_opened_concept(show, story):
    page = show(story)
    page.locator(".concepts a").nth(1).press("Enter")
    page.get_by_role("heading", name="the migrants").wait_for()
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.textContent") == "Outlet"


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
    toasted(page, "no concept with that")
    assert not page.inner_text("#links")
    (tmp_path / "s.html").write_bytes(render(story, in_corpus=True)["report.html"])
    page.goto(f"{(tmp_path / 's.html').as_uri()}#concept/c2")
    assert page.get_by_role("link", name="← All stories").get_attribute("href") == "../index.html"
    assert (
        page.get_by_text("In all stories").get_attribute("href")
        == "../index.html#voice=both&story=harbour&chain=c2"
    )
    page.goto(f"{(tmp_path / 's.html').as_uri()}#concept/c2/9?voice=own&back=concept%3DBoat%26by%3Dgroup")
    home, onward = (page.get_by_role("link", name=name) for name in ("← All stories", "In all stories"))
    expect(home).to_have_attribute("href", "../index.html#concept=Boat&by=group&voice=own")
    choices = "by=group&voice=own&story=harbour&chain=c2&label=illegal+aliens&mention=9"
    expect(onward).to_have_attribute("href", f"../index.html#{choices}")


def test_right_to_left_names_are_isolated(show, build):
    page = show(build({"a": "[نور|n] met [Bo|b], and [نور|n] left [Bo|b]."}), "concept/c1")
    assert page.locator("h1 bdi").inner_text() == "نور"
    press(page, "Why?")
    assert page.inner_text("dialog h2") == "“\u2068نور\u2069”"


def test_every_view_follows_the_voice(show, story):
    said = {"quoted": True, "speaker": "Bo Falk", "applied": True}
    page = show(marked(story, {"illegal aliens": said, 1: {"quoted": True, "scare_quoted": True}}))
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


def test_open_sentences_follow_the_table_when_the_voice_changes(show, story):
    page = show(marked(story, {12: {"quoted": True}}), "concept/c2?voice=own")
    page.locator(".heat .cell button").first.click()
    for voice in ("own voice", "Both voices", "Quotations"):
        press(page, voice)
        count = int(table(page)[0][1])
        assert count == page.locator("#sentences mark").count() == (2 if voice == "Both voices" else 1)
        assert page.inner_text("#sentences h2").startswith(f"{count} mention")


def test_the_concept_wording_and_voice_go_to_another_view_and_back(show, story):
    page = show(marked(story, {1: {"quoted": True}}), "concept/c2")
    press(page, "own voice")
    press(page, "illegal aliens")
    open_tab(page, "Side by side")
    assert page.locator(".text mark.chosen").all_inner_texts() == ["illegal aliens"]
    page.locator(".concepts a").first.click()
    expect(page.locator("h1")).to_have_text("the mayor")
    page.go_back()
    expect(page.locator("h1")).to_have_text("the migrants")
    open_tab(page, "Wordings")
    assert page.inner_text("h1") == "the migrants" and page.inner_text("tr.chosen th") == "illegal aliens"
    assert page.inner_text(".lens [aria-pressed=true]") == "Outlets’ own voice"


def test_articles_are_headed_by_outlet_and_title(show, story):
    articles = tuple(replace(a, outlet="Post", title=f"On {a.id}") for a in story.articles)
    page = show(replace(story, articles=articles), "concept/c1?by=article")
    heads = page.locator(".heat").first.locator("th.column").all_inner_texts()
    assert [head.split("\n")[0] for head in heads] == ["Post: On star", "Post: On post"]
    assert page.locator("#sentences .source").first.inner_text().split("\n")[:2] == ["Post", "On post"]
    open_tab(page, "Side by side")
    assert page.locator(".pane header :is(b, h3)").all_inner_texts() == ["Post", "On star", "Post", "On post"]


def test_the_methods_paragraph_is_shown(show, story):
    assert show(story, "about").locator(".methods").inner_text() == methods_paragraph([story])
