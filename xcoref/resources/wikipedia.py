"""Links names to the pages of Wikipedia, or of any MediaWiki."""

from __future__ import annotations

import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from urllib.parse import quote

from xcoref.resources import store
from xcoref.resources.mediawiki import MediaWiki
from xcoref.resources.protocols import Linker, Page
from xcoref.resources.wikipedia_cache import AnswerCache

log = logging.getLogger(__name__)

CACHE_FILE = "wikipedia.sqlite"
_MAX_TITLES = 50
_MAX_BATCH = 6000  # characters of a URL; servers stop at about 8,000
_MAX_TITLE = 255  # bytes
_SUGGESTIONS = 5
# "|" would split a batch, and "#" cuts a title short.
_NO_TITLE = re.compile(r"[|#<>\[\]{}\x00-\x1f\x7f\ud800-\udfff]")
_WORD = re.compile(r"\w+(?:['.]\w+)*")
_PAGE_QUERY = {
    "redirects": "1",
    "prop": "pageprops|extracts",
    "ppprop": "disambiguation",
    "exintro": "1",
    "explaintext": "1",
    "exsentences": "1",
    "exlimit": "max",
}


class Wikipedia:
    """Asks the cache, then the wiki. Offline, a name that the cache lacks has no page, with a warning."""

    def __init__(self, wiki: MediaWiki, cache: AnswerCache, *, offline: bool = False) -> None:
        self.name = f"wikipedia {wiki.url}"
        self._wiki = wiki
        self._cache = cache
        self._offline = offline
        self._unanswered: set[str] = set()

    def lookup(self, names: Iterable[str]) -> dict[str, Page]:
        titles = {name: _tidy(name) for name in names}
        asked = sorted(set(filter(_can_be_title, titles.values())))
        pages = self._cache.get("title", asked)
        missing = [title for title in asked if title not in pages]
        if self._offline:
            self._note_unanswered(missing)
        elif missing:
            for batch in _batches(missing):  # each is kept, so a failed run resumes
                self._cache.put("title", self._fetch(batch))
            pages |= self._cache.get("title", missing)
        return {name: page for name, title in titles.items() if (page := pages.get(title))}

    def search(self, name: str) -> Page | None:
        exact = self.lookup([name]).get(name)
        if exact and not exact.ambiguous:
            return exact
        # Lower-case words alone: quotes, "-", "intitle:" and "OR" would be search operators.
        words = " ".join(_WORD.findall(_tidy(name))).lower()
        if not _can_be_title(words):
            return None
        if words not in self._cache.get("search", [words]):
            if self._offline:
                self._note_unanswered([_tidy(name) if _can_be_title(_tidy(name)) else words])
                return None
            self._cache.put("search", {words: self._suggest(words)})
        return self._cache.get("search", [words]).get(words)

    def take_warnings(self) -> list[str]:
        """What could not be answered since the last call."""
        names, self._unanswered = sorted(self._unanswered), set()
        if not names:
            return []
        return [
            "--offline: names missing from the Wikipedia cache were left unlinked; run once online to "
            f"fetch them ({len(names)}: {'; '.join(names)})"
        ]

    def _note_unanswered(self, names: list[str]) -> None:
        if new := [name for name in names if name not in self._unanswered]:
            log.info("offline, and not in the Wikipedia cache: %s", "; ".join(new))
            self._unanswered.update(new)

    def _suggest(self, words: str) -> Page | None:
        limit = str(_SUGGESTIONS)
        reply = self._wiki.query(list="search", srsearch=words, srnamespace="0", srlimit=limit, srprop="")
        titles = [hit["title"] for hit in reply["query"].get("search", ())]
        pages = self.lookup(titles)
        return next((pages[t] for t in titles if t in pages and not pages[t].ambiguous), None)

    def _fetch(self, titles: list[str]) -> dict[str, Page | None]:
        normal: dict[str, str] = {}
        redirects: dict[str, Any] = {}
        pages: dict[str, dict[str, Any]] = {}
        # Extracts come 20 at a time, so a page's parts arrive in different replies.
        for reply in self._wiki.replies(titles="|".join(titles), **_PAGE_QUERY):
            query = reply["query"]
            normal |= {row["from"]: row["to"] for row in query.get("normalized", ())}
            redirects |= {row["from"]: row for row in query.get("redirects", ())}
            if not isinstance(query.get("pages", []), list):
                raise self._wiki.failure("its MediaWiki is too old for formatversion 2")
            for page in query.get("pages", ()):
                if page.get("ns") == 0 and "pageid" in page:
                    pages.setdefault(page["title"], {}).update(page)
        return {title: _follow(normal.get(title, title), redirects, pages) for title in titles}


def _follow(title: str, redirects: Mapping[str, Any], pages: Mapping[str, Any]) -> Page | None:
    section, seen = "", set()
    while title in redirects:
        if title in seen or "tointerwiki" in redirects[title]:
            return None
        seen.add(title)
        title, section = redirects[title]["to"], section or redirects[title].get("tofragment", "")
    if title not in pages:
        return None
    ambiguous = "disambiguation" in pages[title].get("pageprops", ())
    if section and not ambiguous:  # a person's section in a family's page is not the family
        return Page(f"{title}#{section}")
    return Page(title, ambiguous, " ".join(pages[title].get("extract", "").split()))


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.replace("’", "'").split()))


def _can_be_title(name: str) -> bool:
    return bool(name) and not _NO_TITLE.search(name) and len(name.encode()) <= _MAX_TITLE


def _batches(titles: list[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    for title in titles:
        if len(batch) == _MAX_TITLES or len(quote("|".join([*batch, title]), safe="")) > _MAX_BATCH:
            yield batch
            batch = []
        batch.append(title)
    yield batch


def load_wikipedia(url: str, *, offline: bool = False) -> Linker:
    return Wikipedia(MediaWiki(url), AnswerCache(store.cache_dir() / CACHE_FILE, url), offline=offline)
