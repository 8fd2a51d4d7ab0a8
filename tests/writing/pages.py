"""Reading and working a report in the browser."""

import csv

import pytest

from xcoref.corrections import read_corrections

expect = pytest.importorskip("playwright.sync_api").expect

PAGE_STATE = """() => [story.ranked.map((c) => [
    c.id, c.name, c.type, c.page, c.corrected,
    c.mentions.map((m) => [m.id, m.confidence, m.referent.id, m.referent.name]),
    c.merges.map((m) => [m.left, m.right, m.sieve, m.rule, m.score, m.reason]),
]), [...work.replay.remarks].map(([number, remarks]) => [number, remarks.join("; ")])]"""


def assert_agree(page, result):
    """The page has the chains, referents, merges and warnings that Python has."""
    chains, remarks = page.evaluate(PAGE_STATE)
    for (*chain, merges), c in zip(chains, result.chains, strict=True):
        mentions = [[m.id, m.confidence, m.referent, m.referent_name] for m in c.mentions]
        assert chain == [c.id, c.name, c.type, c.page, c.corrected, mentions]
        ids = {m.id for m in c.mentions}
        assert sorted(merges) == sorted(
            [m.left, m.right, m.sieve, m.rule, m.score, m.reason] for m in result.merges if m.left in ids
        )
    warnings = [warning for warning in result.warnings if warning.startswith("correction ")]
    for (number, remark), warning in zip(sorted(remarks), warnings, strict=True):
        assert warning.startswith(f"correction {number} (") and warning.endswith(f") {remark}")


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


def saved_corrections(page):
    open_tab(page, "Corrections")
    return list(read_corrections(saved(page, "Save corrections.json")))


def rows_of(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def table(page, within="main"):
    rows = page.locator(f"{within} .heat").first.locator("tbody tr:not(.found), tfoot tr")
    return [row.locator("th, .cell, .total").all_inner_texts() for row in rows.all()]


def badge(page):
    return "".join(page.locator("#tabs a", has_text="Corrections").locator(".count").all_inner_texts())
