"""Labels: what a mention calls its concept, without the words that only count, point or add detail."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from xcoref.records.chains import Mention
from xcoref.records.wording import wording
from xcoref.study.inflection import folded, nouns, singular_of_name, word_set

_POINTING = word_set(
    """the a an this that these those some any all both each every no such many much more most few fewer
    several other another same various numerous countless additional multiple certain own enough only even
    just about nearly almost roughly around approximately estimated than least my your his her its our
    their whose which what so-called one two three four five six seven eight nine ten eleven twelve twenty
    thirty forty fifty dozen hundred thousand million billion of
    over under up to as so how is are sure dozens hundreds thousands millions tens"""
)
_CHUNK = re.compile(r"(?:[^\s,;:()\[\]“”\"—]|(?<=\d),(?=\d))+")
_NUMBER = re.compile(r"[$~]?\d[\d.,%]*(?:-?plus|\+|-?odd|[-–]\d[\d.,]*)?")
_AGE = re.compile(r"[\w-]+-(?:year|month)(?:-old)?|\d[\d,]*-(?:person|member|strong)[\w-]*")
_OWNER = re.compile(r"['’][sS]$|[sS]['’]$")
_TAIL = re.compile(r"[,;(]\s| (?:in|on|at|for|from|with|without|to|into|by|near|who|that|which|and) |$")
_LAST_WORD = re.compile(r"(\w[\w'’.-]{0,60}?)\W{0,4}$")
_REST_OF_A_NAME = re.compile(r"(?: (?:(?:of|for|and|the|on) )*[A-Z][\w.'’&-]*)+")
_REST_OF_A_WORD = re.compile(r"(?:-\w+)+")
_QUANTITIES = word_set(
    """number dozen ten hundred thousand million score pair couple handful lot kind sort type some many most
    all both several few none each any rest majority half one two three percent more total share"""
)


class Core(NamedTuple):
    """The noun that says what a mention names: "migrants" in "hundreds of migrants"."""

    start: int  # in the mention's text
    end: int
    lemma: str


def core(mention: Mention) -> Core:
    start, end = mention.head_span
    return _core(mention.text, start - mention.start, end - mention.start, mention.head)


@lru_cache(maxsize=1 << 14)
def _core(text: str, start: int, end: int, lemma: str) -> Core:
    head = lemma.lower()
    if (_is_quantity(head) or head == "group") and (counted := after_of(text, end)):
        return Core(*counted, _singular(folded(text[slice(*counted)])))
    return Core(start, end, singular_of_name(head) if lemma[:1].isupper() else head)


def after_of(text: str, end: int) -> tuple[int, int] | None:
    """The noun of the "of" that follows a head: "migrants" in "a convoy of young migrants from Peru"."""
    if not text.startswith(" of ", end) or not (tail := _TAIL.search(text, end + 4)):
        return None
    last = _LAST_WORD.search(text, end + 4, tail.start())
    return last.span(1) if last else None


def is_plural(mention: Mention) -> bool:
    start, end, lemma = core(mention)
    word = mention.text[start:end].lower()
    if mention.kind == "event":
        return False
    return word in ("people", "those", "these") or word != lemma


def is_generic(mention: Mention) -> bool:
    """Whether a mention says what kind someone is, and not who: "nurses", "a nurse"."""
    return is_plural(mention) or mention.text.lower().startswith(("a ", "an ", "one ", "another "))


def is_adjective(mention: Mention) -> bool:
    """Whether a word that is no noun serves as a plural one: "the unvaccinated", "illegals"."""
    start, end, lemma = core(mention)
    plural = is_plural(mention) or mention.text[:start].lower() == "the "
    if not plural or mention.pronoun or mention.kind == "event" or mention.text[end : end + 1] == "-":
        return False
    wordnet = nouns().wordnet
    return not wordnet.synsets(lemma, "n") and bool(wordnet.synsets(lemma, "a"))


def only_counts(word: str) -> bool:
    """Whether a word counts or points, and describes nothing: "150", "many", "rest", "these"."""
    return word.lower() in _POINTING or _is_quantity(word.lower()) or bool(_AGE.fullmatch(word))


def _is_quantity(word: str) -> bool:
    return word in _QUANTITIES or word.removesuffix("s") in _QUANTITIES or bool(_NUMBER.fullmatch(word))


def _singular(word: str) -> str:
    forms = nouns().wordnet.base_forms(word, "n")
    return forms[-1] if forms and word != "people" and not word.endswith("ss") else word


def label(mention: Mention) -> str:
    """The head noun in the singular, after the words that describe it, in lower case. A pronoun has none.

    "The 11 million illegal immigrants in the country" and "an illegal immigrant" share the label
    "illegal immigrant". A name stays whole, and the label of a verb is its base form.
    """
    if mention.pronoun:
        return ""
    if mention.kind == "event" and mention.head_span[0] == mention.start:
        return mention.head.lower() or wording(mention.text)
    return _noun_label(mention.text, *core(mention))


@lru_cache(maxsize=1 << 14)
def _noun_label(text: str, start: int, end: int, lemma: str) -> str:
    head = text[start:end]
    name = _REST_OF_A_NAME.match(text, end) if head[:1].isupper() and not text.istitle() else None
    if rest := name or _REST_OF_A_WORD.match(text, end):
        head = text[start : rest.end()]
    elif lemma and lemma != head.lower():
        head = "people" if head.lower() == "people" else lemma
    elif head == "US":
        head = "U.S."
    joined = text[:start].endswith("-")  # the head ends a hyphenated word: "asylum-seekers"
    front = _describing(text[:start].removesuffix("-"))
    if joined and front and nouns().category(head.lower()) != "person":
        head = f"{front.pop()}-{head}"
    return wording(" ".join([*front, head])) or wording(text)


def _describing(front: str) -> list[str]:
    """The words before a head that follow the last number, determiner or owner."""
    kept: list[str] = []
    chunks = _CHUNK.findall(front)
    for n, chunk in enumerate(chunks):
        word = chunk.strip("'‘’")
        in_a_name = word == "of" and kept and kept[-1].istitle() and "".join(chunks[n + 1 : n + 2]).istitle()
        closes_a_quote = chunk[-1] in "'’" and any(c[0] in "'‘" for c in chunks[: n + 1])
        if (_OWNER.search(chunk) and not closes_a_quote) or (word.lower() in _POINTING and not in_a_name):
            kept = []
        elif _AGE.fullmatch(word):
            continue
        elif any(map(str.isalpha, word)) and not _NUMBER.fullmatch(word):
            kept.append("U.S." if word == "US" else word)
    while kept and kept[0].lower() in ("and", "or"):
        del kept[0]
    return kept
