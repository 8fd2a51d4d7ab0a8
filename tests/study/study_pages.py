"""An invented study, and the ways to work its page in the browser."""

import random
from contextlib import contextmanager
from dataclasses import replace

from xcoref import Codebook
from xcoref.study.coding import apply_codebook

from ..waiting import PATIENCE
from ..writing.pages import expect, rows_of

MARKUP = '</script><img src=x onerror="document.title=1">'
BOOK = Codebook({"Migrants": "immigrant|child", "Absent": "unicorn"})


def invented(marked, outlet=lambda n: f"={MARKUP}{n % 8}"):
    """Three stories. The left mostly writes "undocumented" and the right "illegal", which the left quotes."""
    chance, stories = random.Random(0), []
    for month in ("01", "02", "04"):
        articles = []
        for n in range(26):
            group, word = [("left", "undocumented"), ("right", "illegal")][n % 2]
            lines = [
                f"🙂 See [{chance.choice([word] * 5 + ['young'] * 2)} immigrants|a] and [Ada Lund|b]."
                for _ in range(chance.randint(2, 5))
            ]
            lines += [f"“Stop [illegal immigrants|a>].” {MARKUP}"] * (group == "left")
            lines += ["Help [the children|c] and [them|c]."] * (n % 5 == 0 and month == "01")
            lines += ["Meet [the immigrant families|d]."] * (n < 2)
            fields = {"group": group, "outlet": outlet(n), "date": f"2018-{month}-15", "title": f"News {n}"}
            articles.append(("\n".join(lines), fields))
        stories.append(marked(*articles, topic=f"story {month}"))
    return stories


def measured(story):
    """Only "illegal" blames. The right portrays the immigrants negatively; Ada has no portrayal."""
    groups, chance = {article.id: article.group for article in story.articles}, random.Random(1)

    def judged(m):
        sides = ["negative"] * 4 if groups[m.doc] == "right" else ["positive"] * 3
        portrayal = "" if m.text == "Ada Lund" else chance.choice([*sides, "neutral", "negative"])
        tone = "blame" if m.text.startswith("illegal") else ""
        return replace(m, tone=tone, tone_probability=0.9, portrayal=portrayal, portrayal_probability=0.9)

    chains = tuple(replace(chain, mentions=tuple(map(judged, chain.mentions))) for chain in story.chains)
    return replace(story, chains=chains)


def coded(stories, book=BOOK):
    return [apply_codebook(story, book) for story in stories]


@contextmanager
def watched_page(browser, **options):
    """A page on which a script's error fails the test."""
    context = browser.new_context(viewport={"width": 1300, "height": 900}, **options)
    context.set_default_timeout(1000 * PATIENCE)
    faults = []
    context.on("weberror", lambda error: faults.append(error.error.stack))
    try:
        yield context.new_page(), faults
    finally:
        context.close()
    assert not faults


def card(page, title):
    return page.locator("section.card", has=page.get_by_role("heading", name=title, level=2))


def saved(within, name):
    with within.page.expect_download() as download:
        within.get_by_role("button", name=name).click()
    return download.value.path()


def figures(page, title):
    return rows_of(saved(card(page, title), "Save CSV"))


def cell(page, label, column):
    """A cell of the first table of shares. The column of all articles is 0."""
    head = page.get_by_role("rowheader", name=label, exact=True)
    return page.locator(".shares").first.locator("tr", has=head).locator("td").nth(column)


def hear(page, voice):
    page.get_by_role("button", name=voice).click()
    page.get_by_role("button", name=voice, pressed=True).wait_for()


def compare(page, words):
    page.get_by_label("Words to compare").fill(words)
    page.keyboard.press("Enter")
    page.wait_for_function("(words) => view.compare === words", arg=words)
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")
