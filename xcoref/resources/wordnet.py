"""WordNet 3.0, from the tables that `resources/build_wordnet.py` writes.

A synset is a row number. A word is a position in the sorted lower-case `words`, which `cased`
continues with the spellings that have capitals. A sense is a position in the flat `senses` table.
Each table is unpacked when it is first needed.
"""

from __future__ import annotations

import io
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from xcoref.core.errors import ResourceError

TABLES = Path(__file__).parent / "data" / "wordnet" / "wordnet.npz"
FORMAT = 1
PARTS = "nvar"
INSTANCE, SOCIAL = 1, 2  # flags; a social group's gloss speaks of people or institutions
MIN_WEIGHT = 0.25

_NOUNS = """Tops act animal artifact attribute body cognition communication event feeling food group location
    motive object person phenomenon plant possession process quantity relation shape state substance time"""
_VERBS = """body change cognition communication competition consumption contact creation emotion motion
    perception possession social stative weather"""
LEXNAMES = (
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in _NOUNS.split()),
    *(f"verb.{name}" for name in _VERBS.split()),
    "adj.ppl",
)
_PART_OF = tuple({"noun": "n", "verb": "v", "adj": "a", "adv": "r"}[n.split(".")[0]] for n in LEXNAMES)

_STOP_WORDS = """a about above after again against ain all am an and any are aren aren't as at be because been
    before being below between both but by can couldn couldn't d did didn didn't do does doesn doesn't doing
    don don't down during each few for from further had hadn hadn't has hasn hasn't have haven haven't having
    he her here hers herself him himself his how i if in into is isn isn't it it's its itself just ll m ma me
    mightn mightn't more most mustn mustn't my myself needn needn't no nor not now o of off on once only or
    other our ours ourselves out over own re s same shan shan't she she's should should've shouldn shouldn't
    so some such t than that that'll the their theirs them themselves then there these they this those
    through to too under until up ve very was wasn wasn't we were weren weren't what when where which while
    who whom why will with won won't wouldn wouldn't y you you'd you'll you're you've your yours yourself
    yourselves"""
STOP_WORDS = frozenset(_STOP_WORDS.split())

# WordNet's rules of detachment, as ending:replacement.
_DETACH = {
    "n": "s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
_ENDINGS = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _DETACH.items()}
_CLASSES = ("person", "group", "location")
_AGENT_ENDINGS = ("ers", "ors", "ees", "ists", "ians", "ans", "ites", "ants", "ents", "s")
_MEMOISED = (
    "_senses synsets lexnames lemmas hypernyms ancestors derivations antonyms class_weights is_common_word "
    "base_forms sense_counts _entry"
)


class _Rows:
    """Rows of numbers that differ in length."""

    def __init__(self, tables: Mapping[str, np.ndarray], name: str) -> None:
        self._planes = [plane.tobytes() for plane in tables[name]]
        self._stops = np.cumsum(tables[f"{name}_lengths"], dtype=np.uint32).data

    def positions(self, row: int) -> range:
        return range(self._stops[row - 1] if row else 0, self._stops[row])

    def __getitem__(self, row: int) -> tuple[int, ...]:
        low, middle, high = self._planes
        return tuple([low[i] | middle[i] << 8 | high[i] << 16 for i in self.positions(row)])


class WordNet:
    """Words may be inflected and in any case. ``pos`` is n, v, a or r. Unknown words give empty results."""

    def __init__(self, tables: Mapping[str, np.ndarray]) -> None:
        self._tables = tables
        self._rows = cache(lambda name: _Rows(tables, name))
        self._array = cache(lambda name: tables[name].data)  # a memoryview is quicker to index
        self._lines = cache(lambda name: tables[name].tobytes().decode().split("\n"))
        for name in _MEMOISED.split():
            setattr(self, name, lru_cache(maxsize=1 << 15)(getattr(self, name)))

    def synsets(self, word: str, pos: str) -> tuple[int, ...]:
        """The word's senses, commonest first. Those of the word as written precede its base form's."""
        return tuple(self._senses(word, pos))

    def sense_counts(self, word: str, pos: str) -> tuple[int, ...]:
        """How often each of ``synsets(word, pos)`` was tagged in WordNet's corpus."""
        return tuple(self._array("count")[sense] for sense in self._senses(word, pos).values())

    def synset(self, name: str) -> int:
        """The synset with a name such as "person.n.01". Raises KeyError if there is none."""
        word, pos, rank = name.rsplit(".", 2)
        senses = self._own_senses(_normal(word), pos.replace("s", "a"))
        if not 1 <= int(rank) <= len(senses):
            raise KeyError(name)
        return senses[int(rank) - 1][0]

    def lexname(self, synset: int) -> str:
        return LEXNAMES[self._lexname[synset]]

    def lexnames(self, word: str, pos: str) -> tuple[str, ...]:
        """The lexname of each of ``synsets(word, pos)``."""
        return tuple(map(self.lexname, self.synsets(word, pos)))

    def lemmas(self, synset: int) -> tuple[str, ...]:
        """The synset's words, with their capitals."""
        words = self._lines("words")
        rows = self._rows("lemmas")[synset]
        return tuple(words[i] if i < len(words) else self._lines("cased")[i - len(words)] for i in rows)

    def is_instance(self, synset: int) -> bool:
        return bool(self._array("flags")[synset] & INSTANCE)

    def hypernyms(self, synset: int) -> tuple[int, ...]:
        """The direct hypernyms; for an instance, its classes."""
        return self._rows("hypernyms")[synset]

    def ancestors(self, synset: int) -> frozenset[int]:
        """The synset and everything above it."""
        found = [synset]
        for current in found:  # not recursive: the verbs hold a cycle
            for parent in self.hypernyms(current):
                if parent not in found:
                    found.append(parent)
        return frozenset(found)

    def derivations(self, word: str, pos: str, senses: int | None = None) -> frozenset[tuple[str, str]]:
        """(lower-case lemma, pos) of the derived forms and pertainyms of the first ``senses`` senses."""
        return frozenset(self._targets("derivations", word, pos, senses))

    def antonyms(self, word: str, pos: str) -> frozenset[str]:
        return frozenset(lemma for lemma, _ in self._targets("antonyms", word, pos, None))

    def base_forms(self, word: str, pos: str) -> tuple[str, ...]:
        """The entries that the word may be a form of, in lower case: "men" gives "men" and "man"."""
        word = _normal(word)
        forms = self._exceptions.get((pos, word)) or [
            word.removesuffix(ending) + new for ending, new in _ENDINGS[pos] if word.endswith(ending)
        ]
        return tuple([form for form in dict.fromkeys([word, *forms]) if pos in self._entry(form)])

    def irregular_forms(self, pos: str) -> dict[str, list[str]]:
        """Each form that no ending explains, with its entries: "children" with "child"."""
        return {word: bases for (part, word), bases in self._exceptions.items() if part == pos}

    def entries(self) -> list[str]:
        """Every word and compound, in lower case."""
        return self._lines("words")

    def is_common_word(self, word: str) -> bool:
        """Whether some entry for the word is spelt in lower case: true of "Bush", false of "Tehran"."""
        return any(
            form in self.lemmas(synset)
            for pos in PARTS
            for form in self.base_forms(word, pos)
            for synset, _ in self._own_senses(form, pos)
        )

    def class_weights(self, word: str, plural: bool = False) -> tuple[float, float, float]:
        """How far a head word names a person, a group and a country. Early senses weigh most."""
        word = _normal(word)
        spellings = [word, word.replace("-", ""), word.rpartition("-")[2]]
        spellings += [word.removesuffix(end) + "e" + end[1:] for end in ("or", "ors") if word.endswith(end)]
        senses = next(filter(None, map(self._all_synsets, spellings)), [])
        person, group, country = (self._weight(senses, f"noun.{c}", word) for c in _CLASSES)
        if not senses and plural and self._has_known_stem(spellings[2]):
            person = MIN_WEIGHT
        return person, MIN_WEIGHT if "group" in word else group, country

    def _weight(self, senses: list[int], lexname: str, word: str) -> float:
        n = len(senses)
        weight = count = 0.0
        for i, synset in enumerate(senses):
            if self.lexname(synset) != lexname:
                continue
            if lexname == "noun.group" and word != "people" and not self._array("flags")[synset] & SOCIAL:
                weight, count = weight + (n - i) / n, count + 0.8
                break
            weight, count = weight + 2 * (n - i) / n, count + 1
        value = weight * count / max(n, 1)
        return value if value >= MIN_WEIGHT else 0.0

    def _has_known_stem(self, word: str) -> bool:
        stems = [word.removesuffix(ending) for ending in _AGENT_ENDINGS if word.endswith(ending)]
        return any(self._all_synsets(stem + end) for stem in stems if len(stem) > 2 for end in ("", "e"))

    def _all_synsets(self, word: str) -> list[int]:
        return [synset for pos in PARTS for synset in self.synsets(word, pos)]

    def _senses(self, word: str, pos: str) -> dict[int, int]:
        """Each synset of the word, with its sense."""
        senses: dict[int, int] = {}
        for form in self.base_forms(word, pos):
            for synset, sense in self._own_senses(form, pos):
                senses.setdefault(synset, sense)
        return senses

    def _own_senses(self, form: str, pos: str) -> Sequence[tuple[int, int]]:
        return self._entry(form).get(pos, ())

    def _entry(self, form: str) -> dict[str, list[tuple[int, int]]]:
        """The synsets of exactly this form with their senses, by part of speech."""
        found: dict[str, list[tuple[int, int]]] = {}
        words = self._lines("words")
        i = bisect_left(words, form)
        if i < len(words) and words[i] == form:
            rows, lexname = self._rows("senses"), self._lexname
            for pair in zip(rows[i], rows.positions(i), strict=True):
                found.setdefault(_PART_OF[lexname[pair[0]]], []).append(pair)
        return found

    def _targets(self, table: str, word: str, pos: str, senses: int | None) -> Iterator[tuple[str, str]]:
        for sense in list(self._senses(word, pos).values())[:senses]:
            for target in self._rows(table)[sense]:
                yield self._lines("words")[target // 4], PARTS[target % 4]

    @cached_property
    def _lexname(self) -> bytes:
        return self._tables["lexname"].tobytes()

    @cached_property
    def _exceptions(self) -> dict[tuple[str, str], list[str]]:
        rows = (line.split("\t") for line in self._lines("exceptions"))
        return {(row[0], row[1]): row[2:] for row in rows}


def _normal(word: str) -> str:
    return word.lower().replace("_", " ").replace("’", "'")


@cache
def load_wordnet() -> WordNet:
    try:
        # From memory: forked workers would share the position of an open file.
        tables = np.load(io.BytesIO(TABLES.read_bytes()), allow_pickle=False)
        if tables["format"][0] != FORMAT:
            raise ValueError("unknown format")
    except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
        raise ResourceError(f"cannot read {TABLES} ({error}): reinstall xcoref") from error
    return WordNet(tables)
