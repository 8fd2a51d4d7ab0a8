"""Reading and working a report in the browser."""

import csv
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from ..waiting import PATIENCE

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=1000 * PATIENCE)


def toasted(page, text):
    """Wait for a toast with ``text``, which may have come and gone. The context needs ``KEEP_TOASTS``."""
    page.wait_for_function("(text) => [...toasts].some((shown) => shown.includes(text))", arg=text)


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def open_tab(page, name):
    page.locator("#tabs").get_by_role("link", name=name).click()
    page.locator("#tabs [aria-current]", has_text=name).wait_for()


def download(page, name, nth=0):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).nth(nth).click()
    return started.value


def saved(page, name, nth=0):
    return download(page, name, nth).path()


def rows_of(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def table(page, within="main"):
    rows = page.locator(f"{within} .heat").first.locator("tbody tr:not(.found), tfoot tr")
    return [row.locator("th, .cell, .total").all_inner_texts() for row in rows.all()]


def chart_texts(path):
    return [element.text for element in ElementTree.parse(path).iter() if element.tag.endswith("text")]


def printed(page):
    """The text of each A4 sheet."""
    document = pytest.importorskip("pypdfium2").PdfDocument(page.pdf(format="A4"))
    return [" ".join(sheet.get_textpage().get_text_range().split()) for sheet in document]


def marked(result, facts, **usual):
    """``result`` with ``usual`` on every mention, and the ``facts`` that are listed under its text or id."""

    def mark(m):
        return replace(m, **usual | facts.get(m.text, {}) | facts.get(m.id, {}))

    chains = tuple(replace(c, mentions=tuple(map(mark, c.mentions))) for c in result.chains)
    return replace(result, chains=chains)


def with_outlets(result, outlets):
    articles = tuple(replace(a, outlet=o) for a, o in zip(result.articles, outlets, strict=False))
    return replace(result, articles=articles)
