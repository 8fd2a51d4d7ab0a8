"""The static study page in real Chromium. Its figures must be those of the exports."""

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from xcoref import Codebook
from xcoref.study.contrast import contrasts
from xcoref.study.intervals import Tally
from xcoref.study.labels import label
from xcoref.study.selection import Selection
from xcoref.study.sources import speaker_table
from xcoref.study.table import label_table
from xcoref.study.tone import tone_table
from xcoref.writing.report import render_report
from xcoref.writing.study_page import Study

from ..writing.pages import chart_texts, expect, open_tab, printed
from ..writing.pages import marked as with_facts
from .study_pages import (
    BOOK,
    MARKUP,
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

LONG = "The Daily Courier and Evening Advertiser of the Northern Counties, "
SHARE = ("share", "share_low", "share_high")


@pytest.fixture(scope="module")
def tab(browser):
    with watched_page(browser, offline=True) as (page, faults):
        page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
        yield page, faults


@pytest.fixture(scope="module")
def stories(marked):
    return coded(map(measured, invented(marked)))


@pytest.fixture(scope="module")
def usual(stories):
    return Study(MARKUP, stories, {}, []).page()


@pytest.fixture
def show(tab, usual, tmp_path):
    page, faults = tab

    def show(choices="", stories=None):
        (tmp_path / "index.html").write_bytes(Study("Study", stories, {}, []).page() if stories else usual)
        page.goto("about:blank")
        page.goto(f"{(tmp_path / 'index.html').as_uri()}#{choices}")
        return page

    faults.clear()
    yield show
    assert not faults


def exported(table, stories, **choices):
    header, *rows = table(Selection(stories, **choices))
    return [dict(zip(header, row, strict=True)) for row in rows]


def values(rows, keys, columns):
    def value(text):
        return None if text in ("", None) else pytest.approx(float(text), abs=1.1e-4)

    return {tuple(row[key] for key in keys): [value(row[column]) for column in columns] for row in rows}


def numbers(rows, keys, columns):
    return {tuple(row[key] for key in keys): [row[column] for column in columns] for row in rows}


def test_the_page_opens_on_coverage_and_findings_and_says_how_to_edit(show):
    page = show()
    assert page.locator("main h2").all_inner_texts()[:2] == ["Coverage over time", "Migrants"]
    left, right = page.locator(".finding").all_inner_texts()
    assert left.startswith("More in left than in right: “undocumented immigrant”") and "young" not in left
    assert right.startswith("More in right than in left: “illegal immigrant”")
    assert {"2018-03", "left (39)"} <= set(chart_texts(saved(card(page, "Coverage"), "Save chart")))
    card(page, "Coverage").locator("rect[role=button]").first.click()
    expect(page.locator("#sentences h3")).to_have_count(13)
    assert page.locator("#sentences h3").first.inner_text() == f"={MARKUP}0: News 0 2018-01-15"
    open_tab(page, "Codebook")
    assert "xcoref open" in page.locator("main").inner_text() and not page.locator("form, img").count()
    expect(page.locator("main")).to_contain_text("'unicorn' of 'Absent' matches no mention")
    assert page.evaluate("localStorage.length") == 0


@pytest.mark.parametrize(("voice", "listed"), [("both", False), ("own", True), ("quoted", False)])
def test_labels_have_the_figures_of_the_export(show, stories, voice, listed):
    page = show(f"view=labels&voice={voice}&listed={'1' * listed}")
    rows = exported(label_table, stories, by="group", voice=voice, listed=listed)
    keys, columns = ("group", "label"), ("mentions", "articles", *SHARE)
    assert numbers(rows, keys, columns) == values(figures(page, "Labels by group"), keys, columns)


def test_words_to_compare_are_the_families_of_the_export_with_zeros_for_silence(show, stories):
    words = 'children, Immigrants, illegal|young, "young immigrants", undocumented immigrant'
    page = show("view=time")
    compare(page, words)
    rows = exported(label_table, stories, by="group,month", words=words, concepts=["Migrants"])
    keys, columns = ("group", "month", "label"), ("mentions", *SHARE)
    shown = values(figures(page, "Labels over time"), keys, columns)
    assert numbers(rows, keys, columns) == shown
    assert [shown["left", month, "children"][0] for month in ("2018-01", "2018-02")] == [3, 0]
    compare(page, "child, imm*")
    expect(page.locator("main .notice")).to_contain_text("No label has imm* in this spelling")


def test_a_period_with_articles_but_no_mention_shows_zero(show):
    page = show("view=time&voice=quoted&measure=count&compare=illegal")
    rows = figures(page, "Labels over time")
    assert [(row["mentions"], row["share"]) for row in rows if row["group"] == "right"] == [("0", "")] * 3
    assert "illegal, right, 2018-02: 0 mentions" in page.locator("svg title").all_text_contents()


def test_portrayal_and_tone_have_the_figures_of_the_export(show, stories):
    page = show("view=portrayal&voice=own")
    for title, keys in (("Portrayal by group", ["group"]), ("over time", ["group", "month"])):
        rows = exported(tone_table, stories, by=keys, voice="own", concepts=["Migrants"])
        shown = figures(page, title)
        for name, share in (("negative", "negative_share"), ("balance", "balance")):
            own = values([row for row in shown if row["portrayal"] == name], keys, SHARE)
            assert numbers(rows, keys, (share, f"{name}_low", f"{name}_high")) == own
    rows = exported(tone_table, stories, by="group", voice="own", concepts=["Migrants"])
    shown = [row for row in figures(page, "Loaded") if (row["tone"], row["label"]) == ("blame", "(all)")]
    assert numbers(rows, ["group"], ("blame_share", "blame_low", "blame_high")) == values(
        shown, ["group"], SHARE
    )


def test_speakers_have_the_figures_of_the_export_and_lead_to_their_sentences(show, stories):
    page = show("view=speakers&by=outlet")
    rows, columns = exported(speaker_table, stories), ("sentences", "articles", *SHARE)
    shown = [row | {"outlet": row["outlet"].removeprefix("'")} for row in figures(page, "Who is quoted")]
    assert numbers(rows, ("speaker", "outlet"), columns) == values(shown, ("speaker", "outlet"), columns)
    cell(page, "Bo Falk", 0).get_by_role("button").click()
    expect(page.locator("#sentences li")).to_have_count(39)
    assert page.locator("#sentences .sentence").first.text_content().endswith(MARKUP)
    page.get_by_label("Concept").select_option("Ada Lund")
    page.get_by_label("Only words that mention Ada Lund").click()
    expect(page.locator("main")).to_contain_text("No speaker was found.")


def test_what_was_not_measured_shows_no_zeros(show, marked):
    page = show("view=portrayal&concept=Ada+Lund")
    expect(card(page, "Portrayal by")).to_contain_text("not measured for these mentions of Ada Lund")
    (story,) = coded(invented(marked)[:1])
    corrected = with_facts(
        story, {0: {"tone": "blame", "tone_probability": 1.0}}
    )  # a correction measures nothing
    page = show("view=portrayal", [replace(corrected, unedited=story)])
    assert page.locator("main").inner_text().count("was not measured in this result") == 2
    assert not page.locator("main table, main svg").count()
    open_tab(page, "Findings")
    expect(card(page, "Migrants")).to_contain_text("Portrayal was not measured. Tone was not measured.")
    assert not page.locator(".balance").count()


def test_each_mark_of_tone_and_portrayal_leads_to_its_sentences(show):
    page = show("voice=own")
    right = card(page, "Migrants").locator("tbody tr").last
    right.locator(".blame").click()
    expect(page.locator("#sentences h2")).to_have_text("“illegal immigrant” · blame · right")
    assert set(page.locator("#sentences mark").all_text_contents()) == {"illegal immigrants"}
    bar = right.get_by_role("button", name="neutral")
    count = re.match(r"(\d+) neutral of", bar.get_attribute("title"))[1]
    bar.click()
    expect(page.locator("#sentences .badge.neutral")).to_have_count(int(count))
    open_tab(page, "Portrayal")
    card(page, "over time").locator("path[role=button]").first.click()
    expect(page.locator("#sentences h2")).to_have_text("Migrants · left · 2018-01")


def test_bold_labels_are_those_of_the_permutation_test(show, stories):
    tallies = {"left": Tally(), "right": Tally()}
    for story in stories:
        groups = {article.id: article.group for article in story.articles}
        for m in story.mentions:
            if m.code and not m.pronoun and m.voice == "own":
                tallies[groups[m.doc]].add((story.topic, m.doc), label(m))
    page = show("view=labels&voice=own&first=right")
    found = {(c.name,): [*c.difference, c.p] for c in contrasts(tallies["right"], tallies["left"])}
    assert found == values(figures(page, "Distinctive"), ["label"], ("difference", "low", "high", "p"))
    bold = card(page, "Distinctive").locator("td b")
    expect(bold).to_have_text(["illegal immigrant", "undocumented immigrant"])
    page.get_by_label("Compare by").select_option("story")
    expect(card(page, "Distinctive")).to_contain_text("does not hold the test")
    assert not bold.count()


def test_open_sentences_follow_the_table_when_the_voice_changes(show):
    page = show("view=labels")
    cell(page, "illegal immigrant", 1).get_by_role("button").click()
    for voice, count in (("Quotations", 39), ("own voice", 0), ("Both voices", 39)):
        hear(page, voice)
        expect(cell(page, "illegal immigrant", 1)).to_contain_text(f"({count})" if count else "0")
        expect(page.locator("#sentences li")).to_have_count(count)
    assert set(page.locator("#sentences .voice").all_inner_texts()) == {"said by Bo Falk"}


@pytest.mark.parametrize("typed", ["young immigrant", '"young immigrant"', "“Young immigrants”"])
def test_search_with_or_without_quotation_marks(show, typed):
    page = show("view=labels")
    page.get_by_label("Find a label").fill(typed)
    expect(page.locator(".shares tbody th")).to_have_text(["young immigrant"])
    page.get_by_label("Find a label").fill('"lund"')
    page.locator("main").get_by_role("link", name="Ada Lund").click()
    expect(page.locator(".shares tbody th")).to_have_text(["ada lund"])


def test_concept_wording_and_voice_travel_between_views_and_to_a_story_and_back(show, stories, tmp_path):
    (tmp_path / stories[0].topic).mkdir()
    (tmp_path / stories[0].topic / "report.html").write_bytes(render_report(stories[0], True))
    page = show("view=labels&concept=Migrants&voice=own")
    cell(page, "child", 0).get_by_role("button").click()
    open_tab(page, "Over time")
    expect(page.get_by_label("Words to compare")).to_have_value(re.compile('^"child"'))
    address = page.url
    page.get_by_role("link", name="In its story").first.click()
    page.get_by_role("button", name="own voice", pressed=True).wait_for()
    expect(page.locator(".sought")).to_have_text("children")
    page.get_by_role("link", name="← All stories").click()
    page.wait_for_url(lambda url: url == address)
    expect(page.locator("#sentences li")).to_have_count(6)
    page.go_back()
    hear(page, "Both voices")
    page.get_by_role("link", name="In all stories").click()
    page.get_by_role("button", name="Both voices", pressed=True).wait_for()
    expect(page.locator(".subject h2")).to_have_text("Migrants")
    expect(page.locator("tr.chosen th")).to_have_text("child")
    expect(cell(page, "child", 0)).to_contain_text("(6)")


@pytest.fixture(scope="module")
def many_outlets(marked):
    return coded(map(measured, invented(marked, lambda n: f"{LONG}edition {n % 23}")))


def test_long_outlet_names_differ_and_headings_stay_in_view(show, many_outlets):
    page = show("view=labels&by=outlet", many_outlets)
    heads = [text.split("\n")[0] for text in page.locator(".shares th.column").all_inner_texts()]
    assert len(set(heads)) == len(heads) == 17
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    widths = [
        head.bounding_box()["width"] for head in page.locator(".shares").first.locator("th.column").all()
    ]
    assert max(widths) - min(widths) < 2  # or the bars would have different scales
    table = page.locator(".shares").first
    table.evaluate("(table) => scrollBy(0, table.getBoundingClientRect().top)")
    bar, head = page.locator("#bar").bounding_box(), table.locator("th.column").first.bounding_box()
    assert head["y"] == pytest.approx(bar["y"] + bar["height"], abs=4)


def test_a_saved_chart_fits_a_journal_and_says_what_it_omits(show, many_outlets):
    page = show("view=time&by=outlet", many_outlets)
    for view, title, shown in (("Over time", "Labels over time", 6), ("Labels", "Labels by outlet", 16)):
        open_tab(page, view)
        chart = saved(card(page, title), "Save chart")
        text, root = " ".join(chart_texts(chart)), ElementTree.parse(chart).getroot()
        assert root.get("width") == "170mm" and "…" not in text
        assert f"Shown are the {shown} of 23 outlets" in text
        assert len(set(re.findall(rf"{LONG}edition \d+", text))) == shown
        assert (
            card(page, title)
            .locator("svg")
            .evaluate(
                "(svg) => [...svg.querySelectorAll('text')].map((t) => t.getBBox()).every("
                "(box) => box.x >= 0 && box.x + box.width <= 680)"
            )
        )
    assert len(re.findall(r"\d+ mentions, \d+ articles", text)) == 16


def test_tied_rows_do_not_all_come_from_one_article(show, marked):
    words = ["amber", "black", "brown", "coral", "green", "ivory", "khaki", "lilac", "mauve", "olive"]
    texts = ["\n".join(f"See [{word} immigrants|a]." for word in words)]
    texts += [f"See [{word} immigrants|a]." for word in ("rural", "sick", "tired", "urban", "weary", "young")]
    rows = show("view=labels", coded([marked(*texts)])).locator(".shares tbody th").all_inner_texts()
    assert len(rows) == 12 and sum(row.split()[0] in words for row in rows) == 6


def test_the_printed_study_is_whole_and_has_no_controls(show, marked):
    stories = coded(map(measured, invented(marked, lambda n: f"Outlet {n % 13} Gazette")))
    page = show("view=codebook&by=outlet&pick={}", stories)
    sheets = printed(page)
    text = " ".join(sheets)
    parts = "Coverage over time", "Distinctive labels", "Labels over time", "Loaded wordings", "Who is quoted"
    assert all(part in text for part in (*parts, "Codebook", "We analysed 78 articles")) and len(sheets) < 14
    assert not re.search("Save |Show the|Compare by|Find a|How to edit|In its story", text)
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 688, "height": 1000})
    heads = card(page, "Labels by outlet").locator("th.column")
    expect(heads).to_have_count(14)
    assert page.evaluate(
        "[...document.querySelectorAll('table, svg')].every((e) => e.getBoundingClientRect().right < 689)"
    )
    page.emulate_media(media="null")
    page.set_viewport_size({"width": 1300, "height": 900})


def test_decisions_that_release_1_1_left_in_the_browser_are_offered_as_a_file(show):
    def decision(term, accepted):
        return [json.dumps(["Migrants", term]), {"concept": "Migrants", "term": term, "accepted": accepted}]

    page = show()
    stored = [decision("newcomer", True), decision("invader", False), decision("child", True)]
    page.evaluate("(text) => localStorage.setItem('xcoref-study 0123', text)", json.dumps(stored))
    page.reload()
    notice = page.locator(".notice", has_text="2 decisions on terms from xcoref 1.1.0")
    book = Codebook.read(saved(notice, "Save them as a codebook"))
    assert book == BOOK.with_terms("Migrants", "newcomer", "invader")
    notice.get_by_role("button", name="Discard them").click()
    assert not notice.count() and page.evaluate("localStorage.length") == 0


def test_every_view_stands_without_mentions_dates_or_a_codebook(show, marked):
    for story in (marked("Nothing here."), marked("See [Ada Lund|b] and [nurses|a].", "[Nurses|a] left.")):
        page = show("voice=quoted&pick=7&period=never", [replace(story, warnings=(MARKUP,))])
        for name in page.locator("#tabs a").all_inner_texts():
            open_tab(page, name)
            assert not re.search("undefined|NaN|null|false", page.locator("main").inner_text())
        open_tab(page, "Stories")
        expect(page.locator("main")).to_contain_text(f"1 warning{MARKUP}")


def test_a_large_study_counts_every_mention_but_holds_only_some_sentences(stories, monkeypatch):
    whole = Study("", stories, {}, []).data()
    monkeypatch.setattr("xcoref.writing.study_data._CHARACTERS", 5000)
    part = Study("", stories, {}, []).data()
    assert [len(c["mentions"]) for c in part["concepts"]] == [len(c["mentions"]) for c in whole["concepts"]]
    kept = [sum("young" in (text or "") for _, text in data["sentences"]) for data in (part, whole)]
    assert 0 < kept[0] < kept[1] / 2


def test_a_study_after_an_edit_equals_a_fresh_one(stories):
    earlier = Study("", stories, {}, [])
    earlier.data()
    renamed = [replace(s, chains=tuple(replace(c, name="Eva Berg") for c in s.chains)) for s in stories]
    for edited in (coded(stories, Codebook({"Ada": "Lund"})), renamed):
        assert Study("", edited, {}, [], earlier=earlier).files() == Study("", edited, {}, []).files()
