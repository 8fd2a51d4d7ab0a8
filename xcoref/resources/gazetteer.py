"""The bundled linker: places, institutions and WordNet's proper nouns.

`resources/build_gazetteer.py` writes the table. It holds sorted name rows (key, page, whether the name
is also a common word, families), a blank line, and page rows (title, kind, country, summary).
"""

from __future__ import annotations

import gzip
import re
import unicodedata
import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from xcoref.core.errors import ResourceError
from xcoref.resources.protocols import Page

TABLE = Path(__file__).parent / "data" / "gazetteer" / "gazetteer.tsv.gz"
HEADER = "xcoref gazetteer 1"
RELATIONS = ("country", "demonym", "capital", "seat", "institution", "region", "city", "area")

_ARTICLE = re.compile(r"^the\s+", re.IGNORECASE)
_POSSESSIVE = re.compile(r"\s*'[sS]?$")
_ABBREVIATION = re.compile(r"[A-Z][a-z]{1,4}\.")
_INITIALS = re.compile(r"(?:[A-Za-z]\. ?)+[A-Za-z]\.?")
_PLURALS = (("s", ""), ("ies", "y"), ("men", "man"))


class Place(NamedTuple):
    """A name that stands for a place or a state."""

    title: str  # of its own page
    country: str  # the title of the country's page; empty for an area
    relation: str  # one of RELATIONS


class _Name(NamedTuple):
    title: str  # empty for a word that only has relatives, such as "Islamic"
    kind: str
    country: str
    summary: str
    families: frozenset[str]


def name_key(name: str) -> str:
    """What spellings of a name share. Acronyms keep their capitals, and "Miss." keeps its dot."""
    name = _ARTICLE.sub("", name)
    letters = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    if _ABBREVIATION.fullmatch(letters):
        return letters.lower()
    if _INITIALS.fullmatch(letters):
        return re.sub("[. ]", "", letters).upper()
    key = " ".join(re.sub("[-,]", " ", letters.replace(".", "").replace("&", " and ")).split())
    return key if key.isupper() and " " not in key else re.sub(r"\bsaint ", "st ", key.lower())


class Gazetteer:
    """Links names without a network. "The", possessives, accents and the dots of acronyms do not matter."""

    name = "gazetteer 1"

    def __init__(self, names: list[str], pages: list[str]) -> None:
        self._names = names
        self._pages = pages
        self._find = lru_cache(maxsize=1 << 14)(self._read)

    def lookup(self, names: Iterable[str]) -> dict[str, Page]:
        found = ((name, self._find(name)) for name in names)
        return {name: Page(n.title, n.kind == "ambiguous", n.summary) for name, n in found if n and n.title}

    def search(self, name: str) -> Page | None:
        """The page of exactly that name. A guess among so few pages would mostly be wrong."""
        page = self.lookup([name]).get(name)
        return page if page and not page.ambiguous else None

    def place(self, name: str) -> Place | None:
        """The place that a name stands for. A country's reading wins: "Georgia", "Washington"."""
        found = self._find(name)
        return Place(found.title, found.country, found.kind) if found and found.kind in RELATIONS else None

    def namesake(self, country: Place) -> Place | None:
        """The region of another country that has a country's name."""
        region = self._regions.get(country.title)
        return (
            region if region and country.relation == "country" and region.country != country.country else None
        )

    @cached_property
    def _regions(self) -> dict[str, Place]:
        rows = (page.split("\t") for page in reversed(self._pages) if ")\tregion\t" in page)
        return {title.partition(" (")[0]: Place(title, country, kind) for title, kind, country, _ in rows}

    def related(self, a: str, b: str) -> bool:
        """Whether two names stand for the same body: "Mexico" and "Mexican", "GOP" and "Republicans"."""
        first, second = self._find(a), self._find(b)
        return bool(first and second and first.families & second.families)

    def _read(self, name: str) -> _Name | None:
        name = _ARTICLE.sub("", " ".join(name.replace("’", "'").split()))
        for key, plural in _keys(name):
            i = bisect_left(self._names, key + "\t")
            if i == len(self._names) or not self._names[i].startswith(key + "\t"):
                continue
            _, page, common, families = self._names[i].split("\t")
            title, kind, country, summary = self._pages[int(page)].split("\t") if page else [""] * 4
            if common and name.islower() and not key.isupper():  # "turkey", "white house"
                continue
            if not plural or kind in ("demonym", "people", "area", ""):
                return _Name(title, kind, country, summary, frozenset(families.split()))
        return None


def _keys(name: str) -> Iterator[tuple[str, bool]]:
    """The keys to try, each with whether it drops a plural ending."""
    for form in dict.fromkeys([name, _POSSESSIVE.sub("", name)]):
        key = name_key(form)
        yield key, False
        # A dateline's capitals, or a sentence's full stop. Short words in capitals are acronyms.
        if len(key) > 3:
            key = key.lower().rstrip(".")
            yield key, False
        yield from ((key.removesuffix(end) + new, True) for end, new in _PLURALS if key.endswith(end))


class NoLinker:
    """Links nothing."""

    name = "none"

    def lookup(self, names: Iterable[str]) -> dict[str, Page]:
        return {}

    def search(self, name: str) -> Page | None:
        return None


@cache
def load_gazetteer() -> Gazetteer:
    try:
        header, *lines = gzip.decompress(TABLE.read_bytes()).decode().split("\n")
        if header != HEADER:
            raise ValueError("unknown format")
        blank = lines.index("")
    except (OSError, ValueError, EOFError, zlib.error) as error:
        raise ResourceError(f"cannot read {TABLE} ({error}): reinstall xcoref") from error
    return Gazetteer(lines[:blank], lines[blank + 1 :])
