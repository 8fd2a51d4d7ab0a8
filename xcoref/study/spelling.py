"""One spelling for a word that is written in several ways: with accents, in Britain, or with a hyphen."""

from __future__ import annotations

import re
import unicodedata
from functools import cache, lru_cache

from xcoref.resources.wordnet import PARTS, load_wordnet
from xcoref.study.inflection import folded, is_mostly_adjective
from xcoref.text.analysis.words import word_set

# What follows one of these is another thing: a "non-citizen" is no citizen.
CHANGING_PREFIXES = word_set("non anti un pro counter ex pre post pseudo quasi semi sub de dis mis")
_PREFIXES = CHANGING_PREFIXES | word_set("co re neo ultra multi inter cyber mid")
# So is what stands before one of these: a "gun-free zone" is no gun zone.
CHANGING_SUFFIXES = word_set("free less proof like style friendly hating bashing")

_PARTICLES = word_set("up out back off down over")
_HYPHENS = str.maketrans("‐‑‒–", "----")
_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "\u00ad": ""})
# Each pair is tried, and holds only where WordNet gives both spellings one sense: "colour", but not "four".
_VARIANTS = """our:or is(?=e|ing|ation):iz ys(?=e|ing):yz re(?=s?$):er red$:ered ence:ense [ao]e(?=[a-z]):e
    ll(?=ed|ing|[eo]r|ous):l l(?=ment|ful|s?$):ll ogue:og mme(?=s?$):m que(?=s?$):ck ough:ow oul:ol sce:ske
    grey:gray tyre:tire inium:inum gement:gment geing:ging or(?=s?$):er gaol:jail ^enq:inq ise:ice"""
_RULES = [(re.compile(old), new) for old, new in (rule.split(":") for rule in _VARIANTS.split())]
_MAY_VARY = re.compile("|".join(pattern.pattern for pattern, _ in _RULES))
_IZE = re.compile(r"(?<=[a-z]{4})is(?=e[sdr]?$|ers$|ing$|ation)")
_PIECE = re.compile(r"([^\s-]+)(-?)")
_DESIGNATION = re.compile(r"\b([A-Z]{1,5}|[A-Z][a-z]+(?=-))-?(\d+)(?:-(?=[A-Z]\b))?")
_LONGEST = 4  # words in a compound: "stay-at-home", "right-to-life"


def plain_hyphens(text: str) -> str:
    """The text, at the same length, with the hyphens of typesetting as plain ones."""
    return text if text.isascii() else text.translate(_HYPHENS)


@lru_cache(maxsize=1 << 16)
def plain(word: str) -> str:
    """A word without its case, dots, accents and hyphens."""
    word = re.sub(r"[-\s]", "", folded(word))
    if word.isascii():
        return word
    letters = unicodedata.normalize("NFKD", word.translate(_LETTERS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=1 << 16)
def spellings(word: str) -> frozenset[str]:
    """A plain word with its American spelling, if that differs: "foetus" gives "fetus" too."""
    if len(word) < 4 or not _MAY_VARY.search(word):
        return frozenset([word])
    found, ours = {word}, _senses(word)
    for other in {pattern.sub(new, word) for pattern, new in _RULES} - {word}:
        if not ours.isdisjoint(_senses(other)) or (not ours and len(word) > 6 and _senses(other)):
            found.add(other)
    return frozenset(found if ours else found | {_IZE.sub("iz", word)})


def _senses(word: str) -> frozenset[int]:
    return frozenset(sense for pos in PARTS for sense in load_wordnet().synsets(word, pos))


def uniform_words(text: str) -> list[str]:
    """The words of a phrase, with each compound in one spelling, however the phrase has it.

    WordNet's spelling serves where there is one, so "cease fire" and "ceasefire" give "cease-fire". Otherwise
    a prefix takes a hyphen, and the parts stand apart: "anti-abortion", "asylum seeker".
    """
    text = _DESIGNATION.sub(
        lambda m: m[1] + "\0" * (len(m[2]) > 1 or len(m[1]) == 1) + m[2], plain_hyphens(text)
    )
    pieces = [piece for word, hyphen in _PIECE.findall(text) for piece in _opened(word, bool(hyphen))]
    words: list[str] = []
    glued = False
    while pieces:
        size = min(_LONGEST, len(pieces))
        while not (word := _compound(tuple(pieces[:size])) if size > 1 else pieces[0][0]):
            size -= 1
        words.append(f"{words.pop()}-{word}" if glued else word)
        last, pieces = pieces[size - 1], pieces[size:]
        glued = bool(pieces) and _keeps_hyphen(*last, pieces[0][0])
    return [word.replace("\0", "-") for word in words]


Piece = tuple[str, bool]  # a word, and whether a hyphen follows it


@cache
def _compounds() -> tuple[frozenset[str], dict[str, list[str]]]:
    """WordNet's single words, and its compounds by their letters."""
    entries, compounds = load_wordnet().entries(), dict[str, list[str]]()
    for entry in entries:
        if not entry.isalpha():
            compounds.setdefault(entry.replace(" ", "").replace("-", ""), []).append(entry)
    return frozenset(filter(str.isalpha, entries)), compounds


def _alike(word: str) -> list[str]:
    """The open and hyphenated spellings of a closed word. A "co-op" is no "coop"."""
    single, compounds = _compounds()
    spelt = compounds.get(word, [])
    return [s for s in spelt if not _senses(s).isdisjoint(_senses(word))] if word in single else spelt


@lru_cache(maxsize=1 << 16)
def _opened(word: str, hyphen: bool) -> tuple[Piece, ...]:
    """The parts of a closed compound. A name such as "Whitehouse" has none."""
    key, single = word.lower(), _compounds()[0]
    cut = next((len(re.split("[ -]", s)[0]) for s in _alike(key) if s.islower() and word.isalpha()), 0)
    if cut and word.istitle() and not any(map(load_wordnet().is_common_word, _alike(key))):
        cut = 0
    if not cut and key.startswith(tuple(_PREFIXES)) and not _senses(key):
        # Short prefixes begin too many names: "Depew", "Reid".
        prefixes = (p for p in _PREFIXES if key.startswith(p) and (len(p) > 2 or word.islower()))
        cut = max((len(p) for p in prefixes if len(key) > len(p) + 3 and key[len(p) :] in single), default=0)
    if cut and key not in single and key.endswith("s") and _senses(key):
        cut = 0  # the plural of a single word
    return ((word[:cut], True), (word[cut:], hyphen)) if 0 < cut < len(word) else ((word, hyphen),)


@lru_cache(maxsize=1 << 16)
def _compound(pieces: tuple[Piece, ...]) -> str:
    """The pieces as one word, or nothing if they stand apart."""
    words = [word for word, _ in pieces]
    single, compounds = _compounds()
    closed, opened, hyphenated = (mark.join(words) for mark in ("", " ", "-"))
    if closed.lower() not in compounds and closed.lower() not in single:
        return ""
    spelt, alike = compounds.get(closed.lower(), []), _alike(closed.lower())
    describes = is_mostly_adjective(words[0].lower())
    # Unless WordNet or a hyphen says so, a "green house" is no greenhouse, nor "Black Water" one word.
    hyphen = pieces[0][1] and len(words[-1]) > 1
    one = spelt or hyphen or not (describes or words[-1].istitle() or any(len(word) < 3 for word in words))
    if words[-1] in _PARTICLES and opened.lower() in spelt and pieces[0][1]:
        return closed  # "push-back"
    if one and closed.lower() in single and alike == spelt and not (describes and opened.lower() in spelt):
        return closed
    return hyphenated if hyphenated.lower() in spelt and opened.lower() not in spelt else ""


def _keeps_hyphen(word: str, hyphen: bool, following: str) -> bool:
    if word.lower() in _PREFIXES:
        return hyphen or word.lower() in ("non", "anti")
    if hyphen and 1 in (len(word), len(following)) and (word + following).isalpha():
        return True  # "e-book"
    name = word[:1].isupper() and following[:1].isupper()  # "Ortiz-Lund"
    known = (word + following).lower() in _compounds()[1]
    return hyphen and name and not known and not all(map(load_wordnet().is_common_word, (word, following)))
