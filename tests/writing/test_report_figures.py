"""The report's tables on the screen and on paper, and the files that it saves."""

from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from xcoref.writing.report_terms import Terms

from .pages import download, open_tab, press, rows_of, saved
from .reruns import with_referents

OUTLETS = [
    f"{place}{paper}.example"
    for place in ("northharbour", "easternvalley", "lakeside", "westmoorland")
    for paper in ("examiner", "chronicle", "post", "independent")
]
ROWS = range(20, 72)  # without 11, whose kerning a PDF reader may take for a line break
# Each piece of text in a table lies within its own cell, and each table within its card.
SPILLS = """() => [...document.querySelectorAll(".heat th, .heat td, .panels h3")].filter((cell) => {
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


def many_outlets(build, count):
    texts = {
        f"d{n:02}": " ".join(f"The [undocumented{k} immigrants|x] came." for k in ROWS[n::count])
        + " [Bo|b] hid."
        for n in range(count)
    }
    result = build(texts)
    return replace(
        result, articles=tuple(replace(a, outlet=o) for a, o in zip(result.articles, OUTLETS, strict=False))
    )


@pytest.mark.parametrize("count", [5, 7, 13])
def test_long_names_fit_the_screen_and_the_paper(show, build, count):
    pdfium = pytest.importorskip("pypdfium2")
    page = show(many_outlets(build, count))
    page.set_viewport_size({"width": 1280, "height": 900})
    for tab in ("Overview", "Wordings"):
        open_tab(page, tab)
        assert page.evaluate(SPILLS) == page.evaluate(CUT_WORDS) == []
    sheets = [sheet.get_textpage().get_text_range() for sheet in pdfium.PdfDocument(page.pdf(format="A4"))]
    printed = " ".join(sheets).partition("Distinctive labels")[0]
    assert all(f"undocumented{k}" in printed.split() for k in ROWS) and printed.count("immigrants") == 53
    assert "0 1 mention" in " ".join(sheets[0].split()) and all(
        name in "".join(sheets[0].split()) for name in OUTLETS[:count]
    )
    assert "The first 20 of 52 are printed." in " ".join(sheets)
    page.set_viewport_size({"width": 688, "height": 900})
    page.emulate_media(media="print")
    page.wait_for_function("() => view.printing")
    for view in ("concept", "overview"):
        page.evaluate("(name) => set({name})", view)
        assert page.evaluate(SPILLS) == page.evaluate(CUT_WORDS) == []
    widths = [head.locator(".column").count() for head in page.locator(".story thead").all()]
    assert sum(widths) == count and max(widths) - min(widths) <= 1


def test_the_overview_gives_each_outlet_the_same_width(show, build):
    page = show(build({f"d{n}": "[Bo|b] met [the mayor of the town|b]." for n in range(5)}))
    widths = [cell.bounding_box()["width"] for cell in page.locator(".story .cell").all()]
    assert len(widths) == 5 and max(widths) - min(widths) < 2


def test_a_long_list_of_referents_leaves_no_page_half_empty(show, build):
    pdfium = pytest.importorskip("pypdfium2")
    story = with_referents(build({"a": " ".join(f"The [office{n}|x] shut." for n in range(60))}))
    page = show(story, "concept/c1")
    sheets = [sheet.get_textpage().get_text_range() for sheet in pdfium.PdfDocument(page.pdf(format="A4"))]
    assert "60 referents" in next(sheet for sheet in sheets if "All wordings" in sheet)


def test_the_shade_has_no_jump_and_its_text_is_legible(show, story):
    shades = show(story).evaluate("Array.from({length: 201}, (_, n) => shade(n / 200))")
    fills = [bytes.fromhex(shade["fill"][1:]) for shade in shades]
    assert all(0 <= a - b <= 2 for one, other in pairwise(fills) for a, b in zip(one, other, strict=True))
    for fill, shade in zip(fills, shades, strict=True):
        red, green, blue = (max(c / 3294.6, ((c / 255 + 0.055) / 1.055) ** 2.4) for c in fill)
        light = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        assert (1.05 / light if shade["ink"] == "#ffffff" else light / 0.05) >= 4.5


def test_a_heat_map_has_a_key_and_its_base_counts(show, story):
    chart = ElementTree.parse(saved(show(story, "concept/c2"), "Save SVG"))
    texts = [element.text for element in chart.iter() if element.tag.endswith("text")]
    assert texts[-9:] == [
        *("Mentions of the concept", "3", "1", "Words in the articles", "22", "21"),
        *("0", "2", "mentions"),
    ]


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


def test_terms_leave_out_numbers_and_keep_names_whole(build):
    phrases = {
        "150 tired migrants": ("migrants", ("tired",)),
        "many Central American migrants": ("migrants", ("Central American",)),
        "Central Americans": ("Central American", ()),
        "the rest": ("", ()),
        "# caravan": ("caravan", ()),
        "These Caravans": ("caravan", ()),
    }
    result = build({"a": " ".join(f"See [{phrase}|x]." for phrase in phrases)})
    assert {m.text: Terms(result).of(m) for m in result.mentions} == phrases


def test_a_name_keeps_its_capitals_and_its_common_words(build):
    heads = {
        "the US": "US",
        "us": "us",
        "Stone": "Stone",
        "President Stone": "Stone",
        "the president": "president",
        "a stone": "stone",
        "the High Court": "High Court",
        "a court": "court",
        "the lower court": "court",
        "the Food and Drug Agency": "Food and Drug Agency",
        "the drug": "drug",
        "the other drug": "drug",
        "Peru and Chile": "Chile",
        "the Courts": "court",
    }
    text = " ".join(f"They spoke about [{phrase}|x] there." for phrase in heads)
    result = build({"a": text, "headline": "Judges Leave [Empty Court|x] Behind."})
    assert {m.text: Terms(result).of(m)[0] for m in result.mentions} == heads | {"Empty Court": "court"}
