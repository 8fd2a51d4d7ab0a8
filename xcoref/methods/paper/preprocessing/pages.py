"""Splitting a first-pass chain whose members link to different pages (the paper's section 3.1)."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from xcoref.methods.paper.phrases import DistinctPhrase
from xcoref.methods.paper.preprocessing.names import TITLES
from xcoref.resources.protocols import Linker, Page
from xcoref.resources.wordnet import STOP_WORDS


class Part(NamedTuple):
    """Where a phrase goes. A part that split off without a page is known by its core phrase."""

    title: str = ""
    core: str = ""


def queries(phrase: DistinctPhrase) -> list[str]:
    """What to look up for a capitalised core phrase: all of it, its last three words, its last two."""
    words = phrase.core.split()
    if phrase.pronoun or not words or not words[-1][0].isupper():
        return []
    if words[-1].lower() in TITLES and not phrase.head.tag:
        return []  # the page of an office is not that of its holder
    if len(words) == 1 and not phrase.head.tag and not phrase.appositions and phrase.head.lemma.islower():
        return []  # a common noun that opens a sentence
    return list(dict.fromkeys(" ".join(words[-n:]) for n in (len(words), 3, 2)))


def split_by_page(
    chain: Sequence[DistinctPhrase], known: Mapping[str, Page], linker: Linker
) -> dict[DistinctPhrase, Part]:
    """The part of each phrase of a chain. ``known`` holds the linker's answers to the ``queries``."""
    pages = _fold_short_titles(_pages(dict.fromkeys(chain), known, linker))
    ranked = [page for page, _ in Counter(pages[p] for p in chain if p in pages).most_common()]
    if not ranked:
        return dict.fromkeys(chain, Part())
    top, parts = ranked[0], {}
    for phrase in dict.fromkeys(chain):
        own = pages.get(phrase)
        if own is None:
            parts[phrase] = Part(core=phrase.core) if _stands_apart(phrase, top) else Part(top.title)
        elif own == top:
            parts[phrase] = Part(top.title)
        else:
            fitting = (page for page in ranked if page != own and _fits(phrase, page))
            parts[phrase] = Part(next(fitting, own).title)
    return parts


def _pages(
    phrases: Iterable[DistinctPhrase], known: Mapping[str, Page], linker: Linker
) -> dict[DistinctPhrase, Page]:
    found = {p: name for p in phrases if (name := next((q for q in queries(p) if q in known), None))}
    pages = {phrase: known[name] for phrase, name in found.items() if not known[name].ambiguous}
    by_head = {phrase.head.text: page for phrase, page in reversed(pages.items())}
    for phrase, name in found.items():
        if phrase not in pages and (page := by_head.get(phrase.head.text) or linker.search(name)):
            pages[phrase] = page
    by_title = {page.title: page for page in pages.values()}  # a search may give another summary
    return {phrase: by_title[page.title] for phrase, page in pages.items()}


def _fold_short_titles(pages: dict[DistinctPhrase, Page]) -> dict[DistinctPhrase, Page]:
    """The page "Brandt" gives way to "Ivo Brandt"."""
    by_end: dict[str, Page] = {}
    for page in pages.values():
        if len(words := page.title.split()) > 1:
            by_end.setdefault(words[0], page)
            by_end.setdefault(words[-1], page)
    return {phrase: by_end.get(page.title, page) for phrase, page in pages.items()}


def _fits(phrase: DistinctPhrase, page: Page) -> bool:
    words, title = _words(phrase.core), _words(page.title)
    apposition = _words(" ".join(word.text for word in phrase.appositions if word.text[0].isupper()))
    return words <= title or title <= words or bool(apposition & title or words & _words(page.summary))


def _stands_apart(phrase: DistinctPhrase, top: Page) -> bool:
    if phrase.pronoun:
        return False
    if phrase.modifiers and all(word.text[0].isupper() for word in phrase.modifiers):
        return True
    return " " not in phrase.core and not _words(phrase.core) <= _words(top.title)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.replace(".", "").lower())) - STOP_WORDS
