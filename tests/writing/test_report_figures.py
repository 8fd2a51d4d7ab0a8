"""The report's tables on the screen and on paper, and the files that it saves."""

import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from .pages import chart_texts, download, marked, open_tab, press, printed, rows_of, saved, with_outlets
from .reruns import with_referents

OUTLETS = [
    f"{place}{paper}.example"
    for place in ("northharbour", "easternvalley", "lakeside", "westmoorland")
    for paper in ("examiner", "chronicle", "post", "independent")
]
ROWS = range(20, 72)  # without 11, whose kerning a PDF reader may take for a line break
# Each piece of text in a table lies within its own cell, and each table within its card.
SPILLS = """() => [...document.querySelectorAll(".wide th, .wide td, .panels h3")].filter((cell) => {
    const range = document.createRange(), box = cell.getBoundingClientRect();
    const limit = cell.closest(".card").getBoundingClientRect().right;
    range.selectNodeContents(cell);
    const right = Math.min(box.right, limit);
    return [...range.getClientRects()].some((r) => r.left < box.left - 1 || r.right > right + 1);
}).map((cell) => cell.textContent)"""

# The words of the headings that a line break cuts.
CUT_WORDS = """() => [...document.querySelectorAll(".panels h3, th.column div")].flatMap((head) =>
    [...head.childNodes].filter((node) => {
        const range = document.createRange();
        range.selectNodeContents(node);
        return node.nodeType === Node.TEXT_NODE && range.getClientRects().length > 1;
    })).map((node) => node.textContent)"""

# The texts of a chart that leave it, overlap another, or are smaller than 7 points.
UNFIT_TEXT = """() => {
    const chart = document.querySelector("svg"), frame = chart.getBoundingClientRect();
    const texts = [...chart.querySelectorAll("text")].map((text) => [text, text.getBoundingClientRect()]);
    const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1
        && a.top < b.bottom - 2 && b.top < a.bottom - 2;
    const points = (text) => parseFloat(getComputedStyle(text).fontSize) * 0.75 * chart.getScreenCTM().a;
    return texts.filter(([text, box]) => box.left < frame.left || box.right > frame.right
        || box.bottom > frame.bottom || points(text) < 7
        || texts.some(([other, its]) => other !== text && meet(box, its))).map(([text]) => text.textContent);
}"""


def many_outlets(build, count):
    texts = {
        f"d{n:02}": " ".join(f"The [undocumented{k} immigrants|x] came." for k in ROWS[n::count])
        + " [Bo|b] hid."
        for n in range(count)
    }
    sides = {"tone": "blame", "tone_probability": 0.9, "portrayal": "negative", "portrayal_probability": 0.9}
    return with_outlets(marked(build(texts), {}, **sides), OUTLETS)


@pytest.mark.parametrize("count", [5, 7, 13])
def test_long_names_fit_the_screen_and_the_paper(show, build, count):
    page = show(many_outlets(build, count))
    page.set_viewport_size({"width": 1280, "height": 900})
    for tab in ("Overview", "Wordings"):
        open_tab(page, tab)
        assert page.evaluate(SPILLS) == page.evaluate(CUT_WORDS) == []
    sheets = printed(page)
    text = " ".join(sheets).partition("Distinctive labels")[0]
    assert all(f"undocumented{k}" in text.split() for k in ROWS)
    assert "0 1 mention" in " ".join(sheets[0].split()) and all(
        name in "".join(sheets[0].split()) for name in OUTLETS[:count]
    )
    assert "The first 20 of 52 are printed." in " ".join(sheets)
    page.set_viewport_size({"width": 688, "height": 900})
    page.emulate_media(media="print")
    page.wait_for_function("() => isPrinting()")
    for view in ("concept", "overview"):
        page.evaluate("(name) => set({name})", view)
        assert page.evaluate(SPILLS) == page.evaluate(CUT_WORDS) == []
    widths = [head.locator(".column").count() for head in page.locator(".sides thead").all()]
    assert sum(widths) == count and max(widths) - min(widths) <= 1


def test_the_overview_gives_each_outlet_the_same_width(show, build):
    page = show(build({f"d{n}": "[Bo|b] met [the mayor of the town|b]." for n in range(5)}))
    widths = [cell.bounding_box()["width"] for cell in page.locator(".story .cell").all()]
    assert len(widths) == 5 and max(widths) - min(widths) < 2


def test_a_long_list_of_referents_leaves_no_page_half_empty(show, build):
    story = with_referents(build({"a": " ".join(f"The [office{n}|x] shut." for n in range(60))}))
    page = show(story, "concept/c1")
    sheets = printed(page)
    assert "60 referents" in next(sheet for sheet in sheets if "All wordings" in sheet)


def test_the_shade_has_no_jump_and_its_text_is_legible(show, story):
    shades = show(story).evaluate("Array.from({length: 201}, (_, n) => shade(n / 200))")
    fills = [bytes.fromhex(shade["fill"][1:]) for shade in shades]
    assert all(0 <= a - b <= 2 for one, other in pairwise(fills) for a, b in zip(one, other, strict=True))
    for fill, shade in zip(fills, shades, strict=True):
        red, green, blue = (max(c / 3294.6, ((c / 255 + 0.055) / 1.055) ** 2.4) for c in fill)
        light = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        assert (1.05 / light if shade["ink"] == "#ffffff" else light / 0.05) >= 4.5


def test_the_printed_overview_is_the_whole_report_without_controls(show, build):
    page = show(many_outlets(build, 13))
    text = " ".join(printed(page))
    parts = (
        "portrays the main concepts",
        "commonest wordings",
        "Wordings by outlet",
        "Bo: portrayal by outlet",
    )
    assert all(part in text for part in (*parts, "For your methods section", "Settings and models"))
    assert not re.search("Save|Show |Why\\?|How to edit|Both voices|Side by side|Select ", text)


def test_the_paper_layout_holds_while_the_browser_counts_pages(show, story):
    page = show(story)
    page.evaluate("() => { matchMedia('print').onchange = (event) => (window.onPaper = event.matches); }")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    for medium in ("print", "screen"):
        page.emulate_media(media=medium)
        page.wait_for_function("(expected) => window.onPaper === expected", arg=medium == "print")
    assert page.locator(".methods").count() == 1
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator(".methods").count() == 0


def test_column_headings_stay_in_view(show, build):
    page = show(many_outlets(build, 5), "concept/c1")
    press(page, "Show the other")
    page.locator(".heat tfoot").first.evaluate("(foot) => foot.scrollIntoView({block: 'end'})")
    assert page.evaluate("scrollY") > 900
    assert page.locator("th.column").first.bounding_box()["y"] == pytest.approx(52, abs=3)


def test_long_names_that_differ_at_the_end_have_headings_that_differ(show, story):
    names = [f"The Northern Harbour Evening Chronicle and Advertiser {end}" for end in ("Online", "Weekly")]
    page = show(with_outlets(story, names))
    for tab in ("Overview", "Wordings"):
        open_tab(page, tab)
        heads = page.locator(".wide").first.locator("th.column").all_inner_texts()
        assert "Weekly" in heads[0] and "Online" in heads[1]
        drawn = " ".join(chart_texts(saved(page, "Save chart")))
        assert all(name in drawn for name in names)


def test_saved_charts_fit_170_mm_with_base_counts_and_say_what_they_omit(show, build):
    name = "the very large and steadily growing caravan of people from the south " * 2 + "at last"
    texts = {f"d{n:02}": f"[{name}|x] came. Then [folk{n}|x] left." for n in range(1, 23)}
    texts["d00"] = " ".join(f"Now [crowd{n}|x] sat." for n in range(30))
    story = marked(build(dict(sorted(texts.items()))), {}, portrayal="neutral", portrayal_probability=0.9)
    page, paths = show(story), []
    for tab in ("Overview", "Wordings"):
        open_tab(page, tab)
        count = page.get_by_role("button", name="Save chart").count()
        paths += [saved(page, "Save chart", n) for n in range(count)]
    assert len(paths) == 5
    for path in paths:
        text = " ".join(chart_texts(path))
        assert "The 10 of 23 outlets with fewest words are pooled." in text and "…" not in text
        assert ElementTree.parse(path).getroot().get("width") == "170mm"
        page.set_content(path.read_text(encoding="utf-8").partition("\n")[2])
        assert page.evaluate(UNFIT_TEXT) == []
    wordings = chart_texts(paths[2])
    text = " ".join(wordings)
    assert f"{name}: wordings by outlet" in text and "Shown are the 12 of 53 wordings" in text
    assert "52 have 1 mention each, and 11 of those are shown" in text
    assert sum(cell.startswith("crowd") for cell in wordings) == 1  # no article fills the tied rows
    first = wordings.index("Mentions of the concept") + 1
    assert sum(map(int, wordings[first : first + 14])) == 74


def test_saved_terms_name_every_outlet_with_shares_and_no_two_files_share_a_name(show, build):
    page = show(
        build({f"d{n}": f"[Folk|x] and [kind{'abcdefghijklmnop'[n]}|x] came." for n in range(16)}),
        "concept/c1",
    )
    rows = rows_of(saved(page, "Save CSV", 1))
    assert len({row["outlet"] for row in rows}) == 16
    assert {(row["share"], row["share_elsewhere"]) for row in rows} == {("0.5", "0")}
    press(page, "Labels")
    names = [download(page, "Save CSV", n).suggested_filename for n in (0, 1)]
    press(page, "Group")
    names += [download(page, "Save CSV", n).suggested_filename for n in (0, 1)]
    assert len(set(names)) == 4
