"""The study report in real Chromium, and the tutorial's path from the command line."""

import csv
import random
from pathlib import Path
from xml.etree import ElementTree

import pytest

import xcoref
from xcoref import Codebook
from xcoref.cli import main
from xcoref.pipeline.story import Pipeline
from xcoref.study.coding import apply_codebook
from xcoref.study.selection import Selection
from xcoref.study.table import label_table
from xcoref.writing.index import overview

EXAMPLE = Path(__file__).parents[2] / "examples" / "study"
MARKUP = '</script><img src=x onerror="document.title=1">'
BOOK = Codebook({"Migrants": "immigrant", "Absent": "unicorn"})


@pytest.fixture
def page(browser):
    """The test fails on any script error or request."""
    context = browser.new_context(viewport={"width": 1300, "height": 900}, offline=True)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda r: r.is_navigation_request() or faults.append(r.url))
    yield page
    context.close()
    assert not faults


@pytest.fixture
def show(page, tmp_path):
    def show(stories, choices=""):
        (tmp_path / "index.html").write_bytes(overview(MARKUP, stories, {}, []).files["index.html"])
        page.goto(f"{(tmp_path / 'index.html').as_uri()}#{choices}")
        return page

    return show


@pytest.fixture(scope="module")
def uncoded(marked):
    """The left mostly writes "undocumented" and the right "illegal". The left quotes "illegal" too."""
    chance, stories = random.Random(0), []
    for month in ("01", "02", "04"):
        articles = []
        for n in range(24):
            group, words = [("left", ["undocumented"] * 5), ("right", ["illegal"] * 5)][n % 2]
            lines = [
                f"🙂 See [{chance.choice([*words, 'young', 'young'])} immigrants|a] and [Ada Lund|b]."
                for _ in range(chance.randint(2, 5))
            ]
            lines += [f"“Stop [illegal immigrants|a>].” {MARKUP}"] * (group == "left")
            lines += ["Stop [the invaders|a]."] * (n == 1) + ["Meet [the newcomers|a]."] * (n == 2)
            fields = {"group": group, "outlet": f"={MARKUP}{n % 8}", "date": f"2018-{month}-15"}
            articles.append(("\n".join(lines), fields))
        stories.append(marked(*articles, topic=f"story {month}"))
    return stories


@pytest.fixture(scope="module")
def stories(uncoded):
    return [apply_codebook(story, BOOK) for story in uncoded]


def saved(page, section, name):
    with page.expect_download() as download:
        page.locator(section).get_by_role("button", name=name).click()
    return Path(download.value.path())


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    page.get_by_role("button", name=name, exact=True, pressed=True).wait_for()


def compare(page, words):
    page.get_by_label("Words to compare").fill(words)
    page.keyboard.press("Enter")
    page.locator("#time svg", has_text=words.replace(", ", " against ")).wait_for()


@pytest.mark.parametrize(("voice", "listed"), [("both", False), ("own", True), ("quoted", False)])
def test_the_page_and_the_export_give_the_same_figures(show, stories, voice, listed):
    page = show(stories, f"voice={voice}&listed={'1' * listed}")
    header, *rows = label_table(Selection(stories, by="group", voice=voice, listed=listed))
    figures = ("mentions", "articles", "share", "share_low", "share_high")
    exported = {(r[2], r[1]): [r[header.index(name)] for name in figures] for r in rows}
    shown = {
        (row["group"], row["label"]): [float(row[name]) if row[name] else None for name in figures]
        for row in rows_of(saved(page, "#labels", "Save figures as CSV"))
    }
    assert shown == {key: pytest.approx(values, abs=1.1e-4) for key, values in exported.items()}


def test_two_words_by_group_and_month_in_the_outlets_own_voice(show, stories):
    page = show(stories)
    compare(page, "illegal, undocumented")

    def left_says_illegal():
        rows = rows_of(saved(page, "#time", "Save figures as CSV"))
        return [(r["month"], r["mentions"]) for r in rows if (r["group"], r["label"]) == ("left", "illegal")]

    assert left_says_illegal() == [("2018-01", "12"), ("2018-02", "12"), ("2018-04", "12")]
    press(page, "Own voice")
    page.reload()
    assert left_says_illegal() == [("2018-01", "0"), ("2018-02", "0"), ("2018-04", "0")]
    chart = ElementTree.parse(saved(page, "#time", "Save chart as SVG")).getroot()
    texts = [element.text for element in chart.iter("{http://www.w3.org/2000/svg}text")]
    assert {"Migrants: illegal against undocumented, by group and month", "left", "2018-03"} <= set(texts)
    assert "own voice" in texts[1]


def test_each_number_opens_its_sentences_as_text(show, stories):
    page = show(stories, "voice=quoted")
    page.locator("#labels td button").first.click()
    assert page.locator("dialog li").count() == 36
    assert page.locator("dialog .sentence").first.text_content().endswith(MARKUP)
    assert "quoting Bo Falk" in page.locator("dialog li").first.text_content()
    page.keyboard.press("Escape")
    press(page, "Own voice")
    page.get_by_role("button", name="6 found").click()
    assert set(page.locator("dialog mark").all_text_contents()) == {"the invaders", "the newcomers"}
    page.keyboard.press("Escape")
    page.locator("#labels tr", has_text="young").get_by_role("button").first.click()
    assert set(page.locator("dialog mark").all_text_contents()) == {"young immigrants"}
    assert not page.locator("img").count() and "Bo Falk (36)" in page.locator("#speakers").text_content()


def test_only_a_real_difference_is_distinctive_and_few_articles_are_named(show, stories):
    page = show(stories, "voice=own")
    bold = page.locator("#contrast tr:has(b) th").all_text_contents()
    assert bold == ["undocumented immigrant", "illegal immigrant"]
    page.get_by_label("Compare by").select_option("outlet")
    page.locator("#contrast .notice", has_text="9 articles here: too few for intervals").wait_for()
    assert not page.locator("#contrast tr:has(b)").count()
    assert rows_of(saved(page, "#labels", "Save figures as CSV"))[0]["outlet"].startswith("'=")
    ElementTree.parse(saved(page, "#contrast", "Save chart as SVG"))


def test_decisions_on_terms_outlast_a_reload_and_save_as_a_codebook(show, stories):
    page = show(stories)
    assert "'unicorn' of 'Absent' matches no mention" in page.locator("header").text_content()
    press(page, "Accept newcomer")
    press(page, "Reject invader")
    page.reload()
    book = Codebook.read(saved(page, "#terms", "Save the codebook"))
    assert book == Codebook({"Migrants": "immigrant|newcomer", "Absent": "unicorn"}, {"Migrants": "invader"})
    page.goto("about:blank")
    show([apply_codebook(story, book) for story in stories])
    assert " 0 found" in page.locator("#summary").text_content()
    assert "nothing to propose" in page.locator("#terms").text_content()
    page.get_by_label("Concept", exact=True).select_option("Absent")
    page.locator("#summary", has_text="Absent has 0 mentions").wait_for()


def test_without_a_codebook_the_recurring_groups_start_one(show, uncoded):
    page = show(uncoded)
    assert page.locator("#summary b").text_content() == "Ada Lund"
    for term in ("immigrant", "invader"):
        press(page, f"Accept {term}")
        page.get_by_label(f"Concept of {term}").fill("Migrants")
        page.keyboard.press("Enter")
    assert Codebook.read(saved(page, "#terms", "Save the codebook")) == Codebook(
        {"Migrants": "immigrant|invader"}
    )


def test_a_story_without_mentions_or_dates_has_a_page(show, marked):
    assert "nothing to propose" in show([marked("Nothing here.")]).locator("#terms").text_content()


def test_the_tutorial(page, tmp_path, monkeypatch, capsys):
    out = tmp_path / "out"
    run = ["run", "--corpus", str(EXAMPLE / "articles.csv"), "--out", str(out), "--codebook"]
    assert main([*run, str(EXAMPLE / "codebook.csv")]) == 0
    assert "codebook:" not in capsys.readouterr().err
    page.goto((out / "index.html").as_uri())
    press(page, "Own voice")
    compare(page, "unhoused, vagrant")
    rows = rows_of(saved(page, "#time", "Save figures as CSV"))
    used = {(row["group"], row["label"]) for row in rows if row["mentions"] != "0"}
    assert used == {("left", "unhoused"), ("right", "vagrant")} and len({row["month"] for row in rows}) == 6

    page.get_by_label("Concept", exact=True).select_option("The ban")
    page.locator("#labels tr", has_text="ordinance").get_by_role("button").first.click()
    page.locator("dialog a").first.click()
    page.locator("main", has_text="ordinance").wait_for()
    assert "/report.html#concept/" in page.url
    page.locator("a[href*='index.html#story=']").first.click()
    page.locator("#summary", has_text="The ban has").wait_for()

    page.get_by_label("Concept", exact=True).select_option("People without homes")
    press(page, "Accept drifter")
    book = saved(page, "#terms", "Save the codebook")
    monkeypatch.setattr(Pipeline, "resolve", lambda *args: pytest.fail("resolved again"))
    monkeypatch.setattr("xcoref.batch.tasks.parse_with", lambda *args: pytest.fail("parsed again"))
    assert main([*run, str(book)]) == 0
    assert [m.coded_by for story in xcoref.load(out) for m in story.mentions if m.text == "Drifters"] == [
        "codebook"
    ]
    story = out / xcoref.load(out).topics[0]
    assert main(["export", str(story), "--format", "study"]) == 0
    page.goto((story / "export" / "study.html").as_uri())
    page.locator("#stories td a").click()
    assert page.url.startswith((story / "report.html").as_uri())
