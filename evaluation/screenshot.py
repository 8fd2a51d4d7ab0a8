"""Redraw the pictures in docs/images from the samples. Needs Playwright, and Chromium on PATH."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

import xcoref

ROOT = Path(__file__).resolve().parent.parent


@contextmanager
def chromium_page() -> Iterator[Page]:
    program = os.environ.get("XCOREF_CHROMIUM") or shutil.which("chromium")
    flags = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        yield browser.new_page(viewport={"width": 1400, "height": 960})
        browser.close()


def report_picture() -> None:
    """The sample story's overview, for the README and the guide."""
    image = ROOT / "docs" / "images" / "report.png"
    with tempfile.TemporaryDirectory() as folder:
        replace(xcoref.resolve(ROOT / "examples" / "news"), topic="The sample story (fiction)").save(folder)
        with chromium_page() as page:
            page.goto((Path(folder) / "report.html").as_uri())
            page.screenshot(path=image)
    print(f"Wrote {image}")


def study_chart() -> None:
    """The tutorial's chart, saved with the page's own button."""
    image, example = ROOT / "docs" / "images" / "study.svg", ROOT / "examples" / "study"
    with tempfile.TemporaryDirectory() as folder:
        xcoref.resolve_corpus(example / "articles.csv", folder, codebook=example / "codebook.csv")
        with chromium_page() as page:
            page.goto(
                (Path(folder) / "index.html").as_uri() + "#view=time&voice=own&compare=unhoused,vagrant"
            )
            with page.expect_download() as download:
                page.get_by_role("button", name="Save chart").first.click()
            download.value.save_as(image)
    print(f"Wrote {image}")


if __name__ == "__main__":
    report_picture()
    study_chart()
