"""Small results written by hand, as text with [mention|chain] brackets."""

import re
from collections import Counter

import pytest

from xcoref.core.records.chains import Chain, ChainType, Mention, Merge
from xcoref.core.records.document import Article, Intake
from xcoref.core.records.result import Result
from xcoref.writing.report import render_report

from ..waiting import KEEP_TOASTS, PATIENCE

PRONOUNS = {"he", "she", "they", "them", "his", "her"}
MARKUP = '</script><img src=x onerror="document.title=1">'
STORY = {
    "post": "[Ada Lund|lund] met [the migrants|boat] today. [She|lund] said [they|boat] may stay.\n\n"
    "Later [the mayor|lund] thanked [Bo Falk|falk]. [The refugees|camp] cheered [Lund|lund].",
    "star": "🙂 [Lund|lund] let [illegal aliens|boat] in. [Falk|falk], [the mayor|lund], "
    "blamed [the migrants|boat].\n\n"
    "[Lund’s|lund] aides fed [the refugees|camp] and [the migrants|boat] in [the harbour|port].",
}
AWKWARD = {
    "a b/c": f"🙂👩‍🔬 [=1+1|sum] and [@lund|lund] met [[[Ada|lund]’s|x] old\r\nfriend|lund]. "
    f"[{MARKUP}|tag] \x0b\x00 end.",
    "A B/C": "[-5%|sum] of un[happy|x] voters,\u2028[“Ada” #1|lund] said; ['=x|sum] $title [#N/A|y].",
    "none": "Nobody here.",
}


def _build(texts, **fields):
    """Each mention is merged with the one before it. A chain takes its commonest text as name."""
    articles, found = [], []
    for doc, marked in texts.items():
        text, starts, spans = "", [], []
        for part in re.split(r"(\[|\|\w+\])", marked):
            if part == "[":
                starts.append(len(text))
            elif re.fullmatch(r"\|\w+\]", part):
                spans.append((starts.pop(), len(text), part[1:-1]))
            else:
                text += part
        articles.append(Article(doc, text, outlet=doc.title(), group="left" if articles else "right"))
        found += [(articles[-1], *span) for span in sorted(spans, key=lambda s: (s[0], -s[1]))]
    members = {}
    for n, (article, start, end, label) in enumerate(found):
        text, phrase = article.text, article.text[start:end]
        *modifiers, head = phrase.split()
        sentence = (
            max(0, text.rfind(". ", 0, start) + 2) if ". " in text[:start] else 0,
            text.index(".", end) + 1,
        )
        modifiers = tuple(word for word in modifiers if word.lower() != "the")
        mention = Mention(
            *(n, article.id, start, end, phrase, head, (end - len(head), end), sentence, modifiers),
            pronoun=phrase.lower() in PRONOUNS,
            confidence=0.3 if "mayor" in phrase else 0.9,
        )
        members.setdefault(label, []).append(mention)
    chains, merges = [], []
    for n, mentions in enumerate(sorted(members.values(), key=len, reverse=True), 1):
        name = Counter(m.text for m in mentions).most_common(1)[0][0]
        chains.append(Chain(f"c{n}", name, ChainType.PERSON_NE, tuple(mentions)))
        for a, b in zip(mentions, mentions[1:], strict=False):
            merges.append(
                Merge("S2 name-heads", "same-head", 0.5 + b.id / 1000, a.id, b.id, "they are alike")
            )
    return Result("harbour", tuple(articles), tuple(chains), tuple(merges), **fields)


@pytest.fixture(scope="session")
def build():
    return _build


@pytest.fixture(scope="session")
def story_texts():
    return STORY


@pytest.fixture(scope="session")
def story():
    return _build(STORY)


@pytest.fixture(scope="session")
def awkward():
    """Markup, formulas, emoji, control characters, nested mentions and ids that make bad file names."""
    return _build(
        AWKWARD,
        settings={"method": MARKUP, "sieves": [{"name": "x", "max_distance": float("inf")}]},
        models={"parser": "p 1"},
        intake=(
            Intake("lost.txt", "empty", False, detail="has no text"),
            Intake(".DS_Store", "ignored", False),
        ),
        warnings=(MARKUP,),
    )


@pytest.fixture(scope="session")
def _tab(browser):
    """One page for all tests, since opening it takes longer than most of them."""
    page, faults = browser.new_page(offline=True), []
    page.set_default_timeout(1000 * PATIENCE)
    page.add_init_script(KEEP_TOASTS)
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda r: r.is_navigation_request() or faults.append(r.url))
    yield page, faults
    page.close()


@pytest.fixture
def show(_tab, tmp_path):
    """``show(result, view)`` opens a report from the disk. The test fails on any script error or request."""
    page, faults = _tab
    faults.clear()
    page.emulate_media(media="null")
    page.set_viewport_size({"width": 1300, "height": 900})

    def show(result, view="overview"):
        file = tmp_path / f"report-{len(list(tmp_path.iterdir()))}.html"
        file.write_bytes(render_report(result))
        page.goto(f"{file.as_uri()}#{view}")
        return page

    yield show
    assert not faults
