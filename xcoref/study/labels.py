"""Labels: what a mention calls its concept, without the words that only count, point or add detail."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from xcoref.core.records.chains import Mention
from xcoref.core.records.wording import wording
from xcoref.study.inflection import GATHERINGS, folded, is_everyday, nouns, singular_of_name
from xcoref.study.spelling import plain_hyphens, uniform_words
from xcoref.text.analysis import words
from xcoref.text.analysis.words import word_set

_POINTING = word_set(
    """the a an this that these those some any all both each every no such many much more most few fewer
    several other another same various numerous countless additional multiple certain own enough only even
    just about nearly almost roughly around approximately estimated than least my your his her its our
    their whose which what so-called one two three four five six seven eight nine ten eleven twelve twenty
    thirty forty fifty dozen hundred thousand million billion of
    over under up to as so how is are sure dozens hundreds thousands millions tens mostly mainly"""
)
_CHUNK = re.compile(r"(?:[^\s,;:()\[\]“”\"—]|(?<=\d),(?=\d))+")
_NUMBER = re.compile(r"[$~]?\d[\d.,%]*(?:-?plus|\+|-?odd|[-–]\d[\d.,]*)?")
_AGE = re.compile(r"[\w-]+-(?:year|month)(?:-old)?|\d[\d,]*-(?:person|member|strong)[\w-]*")
_OWNER = re.compile(r"['’][sS]$|[sS]['’]$")
_TAIL = re.compile(r"[,;(]\s| (?:in|on|at|for|from|with|without|to|into|by|near|who|that|which|and) |$")
_LAST_WORD = re.compile(r"(\w[\w'’.-]{0,60}?)\W{0,4}$")
_IN_A_NAME = "|".join(["of", "for", "and", "the", "on", "against", "without", "&", r"vs?\.?", "versus"])
_CAPITALISED = r"[A-ZÀ-ÖØ-Þ][\w.'’&-]*"
_PARTICLES = "|".join(sorted(words.NAME_PARTICLES))
_REST_OF_A_NAME = re.compile(
    rf"(?:(?:-\w+)* (?:(?:{_IN_A_NAME}|{_PARTICLES}) )*{_CAPITALISED})*(?: \d+\w?\b)?"
)
_VERSUS = re.compile(rf"(?: {_CAPITALISED})* [Vv]s?\.?(?: {_CAPITALISED})+")
_AGAINST = re.compile(r"(?i)(?<= )(?:vs?\.?|versus)(?= )")
_REST_OF_A_WORD = re.compile(r"(?:-\w+)+")
_OFFICES = word_set(
    """head.n.04 politician.n.01 official.n.01 official.n.02 head_of_state.n.01 authority.n.02 ruler.n.02
    spiritual_leader.n.01 presiding_officer.n.01"""
)
_NUMERALS = word_set("one two three four five six seven eight nine ten hundred thousand million")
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


@lru_cache(maxsize=1 << 16)
def _core(text: str, start: int, end: int, lemma: str) -> Core:
    head = lemma.lower()
    if (_is_quantity(head) or head == "group") and (counted := after_of(text, end)):
        return Core(*counted, _singular(folded(text[slice(*counted)])))
    if head.endswith("is") and text[start:end].lower() == f"{head[:-2]}es" and is_everyday(head[:-2]):
        head = head[:-2]  # the parser takes "taxes" for the plural of "taxis"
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


def _is_quantity(word: str) -> bool:
    return word in _QUANTITIES or word.removesuffix("s") in _QUANTITIES or bool(_NUMBER.fullmatch(word))


def _singular(word: str) -> str:
    forms = nouns().wordnet.base_forms(word, "n")
    return forms[-1] if forms and word != "people" and not word.endswith("ss") else word


def kind_of(mention: Mention) -> str:
    """What a mention's head stands for: people, a name, a body or a thing."""
    start, _, lemma = core(mention)
    if mention.kind == "event":
        return "thing"
    category = nouns().category(lemma.lower())
    opens = mention.start + start == mention.sentence_span[0] and mention.head.islower()
    if mention.text[start : start + 1].isupper() and not (opens or is_plural(mention)):
        return "name"
    if category == "person" or lemma in GATHERINGS or lemma in ("family", "these"):
        return "people"
    return "body" if category in ("group", "place") else "thing"


def is_title(word: str) -> bool:
    """Whether a word before a name can be a title or a job: "Sen.", "President", "activist"."""
    word = folded(word)
    if word in words.HONORIFICS or word in words.TITLE_ABBREVIATIONS:
        return True
    return nouns().wordnet.is_common_word(word) and nouns().category(word) == "person"


def is_office(noun: str) -> bool:
    """Whether a noun names the holder of an office: "mayor", "judge", but not "nurse"."""
    wordnet = nouns().wordnet
    offices = set(map(wordnet.synset, _OFFICES))
    return any(offices & wordnet.ancestors(sense) for sense in wordnet.synsets(noun, "n")[:2])


class Label(NamedTuple):
    modifiers: tuple[str, ...]  # with each name as one: "tired" and "central american"
    noun: str  # or the name without any title
    text: str


_NO_LABEL = Label((), "", "")


def label(mention: Mention) -> str:
    """The head noun in the singular, after the words that describe it, in lower case. A pronoun has none.

    "The 11 million illegal immigrants in the country" and "an illegal immigrant" share the label
    "illegal immigrant". A name stays whole, and the label of a verb is its base form.
    """
    return label_parts(mention).text


def label_parts(mention: Mention) -> Label:
    if mention.pronoun:
        return _NO_LABEL
    if mention.kind == "event" and mention.head_span[0] == mention.start:
        verb = _verb(mention.head) or wording(mention.text)
        return Label((), verb, verb)
    # The capitals of a headline, which opens its article, do not show where a name ends.
    headline = mention.sentence_span[0] == 0 and mention.text.istitle()
    return _noun_label(mention.text, *core(mention), headline, mention.start == mention.sentence_span[0])


@lru_cache(maxsize=1 << 14)
def _verb(lemma: str) -> str:
    return " ".join(uniform_words(lemma)).lower()


@lru_cache(maxsize=1 << 16)
def _noun_label(text: str, start: int, end: int, lemma: str, headline: bool, opens: bool) -> Label:
    text = plain_hyphens(text)
    head = text[start:end]
    rests = [_REST_OF_A_WORD]
    if head[:1].isupper():
        rests.append(_VERSUS if headline else _REST_OF_A_NAME)
    stop = max([end, *(rest.end() for pattern in rests if (rest := pattern.match(text, end)))])
    named = head[:1].isupper() and (stop > end or lemma == head.lower())
    if head == "US":
        head = "U.S."
    elif lemma and lemma != head.lower() and not (named and stop > end) and head.lower() != "people":
        head = lemma.title() if head[:1].isupper() and singular_of_name(head.lower()) == lemma else lemma
    front = _describing(text[:start], head if named and not headline else "", opens)
    in_head = len(head.split()) + text[end:stop].count(" ")
    found = _phrase_label(" ".join([*front, head + text[end:stop]]), in_head, headline)
    return found or Label((), wording(text), wording(text))


@lru_cache(maxsize=1 << 16)
def _phrase_label(phrase: str, in_head: int, headline: bool) -> Label | None:
    # The head may end a hyphenated word: "asylum-seekers".
    phrase = _AGAINST.sub("v.", phrase.replace("- ", "-").replace("\u00ad", ""))
    parts = _with_whole_names(uniform_words(phrase), in_head, headline)
    if not parts or not (last := wording(parts[-1])):
        return None
    before = tuple(part.lower().replace("’", "'") for part in parts[:-1])
    return Label(before, last, " ".join((*before, last)))


def _with_whole_names(parts: list[str], in_head: int, headline: bool) -> list[str]:
    """Joins neighbours with capitals, but no title to its name. The last ``in_head`` words are one."""
    joined = [" ".join(parts[-in_head:])] if parts else []
    for word in reversed(parts[:-in_head]):
        linked = word == "v." or word == "of" or word in words.NAME_PARTICLES or word[:1].isupper()
        within = joined[0][:1].isupper() or joined[0].startswith(("v. ", "of "))
        if linked and within and not headline and not (is_title(word) and not joined[0].startswith("of ")):
            joined[0] = f"{word} {joined[0]}"
        else:
            joined.insert(0, word)
    return joined


def _describing(front: str, name: str, opens: bool) -> list[str]:
    """The words before a head that follow the last number, determiner or owner. ``name`` is a named head."""
    kept: list[str] = []
    chunks = _CHUNK.findall(front)
    for n, chunk in enumerate(chunks):
        if chunk in _POINTING and chunk != "of":  # the usual case, which needs none of the tests below
            kept = []
            continue
        word, following = chunk.strip("'‘’"), [*chunks[n + 1 :], name]
        in_a_name = all(w[:1].isupper() or w in ("of", "for", "and") for w in following)
        in_a_run = bool(kept) and kept[-1][:1].isupper() and following[0][:1].isupper()
        closes_a_quote = chunk[-1] in "'’" and any(c[0] in "'‘" for c in chunks[: n + 1])
        if _OWNER.search(chunk) and not closes_a_quote:
            kept = [*kept, chunk] if in_a_name and _names_its_owner(chunk, kept, following) else []
        elif word.lower() in _POINTING:
            # "Save Our Schools" and "the Five Star Movement" keep these words.
            numeral = word.lower() in _NUMERALS and word.istitle() and in_a_name and (n or not opens)
            inside = in_a_run and (word == "of" or (word.istitle() and in_a_name))
            kept = [*kept, word] if numeral or inside else []
        elif word.endswith("-") and _AGE.fullmatch(word[:-1]):
            kept.append(word.split("-")[-2] + "-")  # of "a 12-year-old"
        elif _NUMBER.fullmatch(word):
            dated = bool(kept) and folded(kept[-1]) in words.CALENDAR  # "the May 4 protests"
            kept += [word] * (dated or (in_a_run and in_a_name))
        elif any(map(str.isalpha, word)) and not _AGE.fullmatch(word) or (word == "&" and kept):
            kept.append("U.S." if word == "US" else word)
    while kept and kept[0].lower() in ("and", "or"):
        del kept[0]
    return kept


def _names_its_owner(owner: str, before: list[str], following: list[str]) -> bool:
    """Whether an owner is part of a name, as in "Workers' Party", and not in "Peru's Congress"."""
    word, wordnet = re.sub("['’][sS]?$", "", owner).lower(), nouns().wordnet
    if before and folded(before[-1]) in ("st", "saint"):
        return True
    common = all(wordnet.is_common_word(w) or w.islower() for w in following) and not is_title(following[-1])
    many = nouns().category(word) == "person" and (nouns().singular(word) != word or word == "children")
    known = nouns().wordnet.synsets(" ".join([owner, *following]), "n")
    return owner[:1].isupper() and bool(known or (common and (many or word == "people" or _is_kind(word))))


def _is_kind(word: str) -> bool:
    """Whether a noun for a person stands for all such people, as in "Mother's Day", and for no office."""
    return nouns().category(word) == "person" and is_everyday(word) and word not in words.LEADERS
