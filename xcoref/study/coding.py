"""Gives each mention its concept in the codebook: by a listed term, or through the mentions that have one.

Only the finished chains are read, so a changed codebook parses and resolves nothing again.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from xcoref.core.records.chains import Chain, ChainType, Mention
from xcoref.core.records.result import Result
from xcoref.edits.corrections.removed import removed_mentions, uncoded_mentions
from xcoref.study.codebook import COLUMNS, Codebook
from xcoref.study.inflection import noun_forms, nouns
from xcoref.study.labels import core, is_generic, is_office, is_plural, kind_of
from xcoref.study.spread import Code, found_mentions
from xcoref.study.term_names import Capitals, StoryNames
from xcoref.study.terms import Match, Term, Terms

LISTED = "codebook"
_POSSESSIVE = re.compile(r"['’]s? ")
_SETTINGS = ("codebook", "codebook_unread")

Rows = tuple[tuple[str, ...], ...]  # a codebook as a key


def apply_codebook(result: Result, codebook: Codebook | None) -> Result:
    """A copy of the result with ``code`` and ``coded_by`` filled in. Earlier codes do not count."""
    codes = Coder(codebook, result).codes() if codebook else {}
    settings = {key: value for key, value in result.settings.items() if key not in _SETTINGS}
    if codebook:
        settings["codebook"] = codebook.rows()
    if codebook and codebook.unread:
        settings["codebook_unread"] = list(codebook.unread)
    return replace(result, chains=tuple(_coded(chain, codes) for chain in result.chains), settings=settings)


def _coded(chain: Chain, codes: Mapping[int, Code]) -> Chain:
    changed = {
        m.id: replace(m, code=code[0], coded_by=code[1])
        for m in chain.mentions
        if (code := codes.get(m.id, ("", ""))) != (m.code, m.coded_by)
    }
    return replace(chain, mentions=tuple(changed.get(m.id, m) for m in chain.mentions)) if changed else chain


def codebook_of(result: Result) -> Codebook | None:
    rows, unread = (result.settings.get(key, ()) for key in _SETTINGS)
    return _codebook(_key(rows), tuple(unread)) if rows else None


def recode(result: Result) -> Result:
    """A result whose chains have changed, coded again with its own codebook, if it has one."""
    codebook = codebook_of(result)
    return apply_codebook(result, codebook) if codebook else result


def _key(rows: Iterable[Mapping[str, str]]) -> Rows:
    return tuple(tuple(row.get(column, "") for column in COLUMNS) for row in rows)


@lru_cache(maxsize=4)
def _codebook(rows: Rows, unread: tuple[str, ...] = ()) -> Codebook:
    return Codebook({row[0]: row[1] for row in rows}, {row[0]: row[2] for row in rows}, unread=unread)


@lru_cache(maxsize=4)
def _terms(rows: Rows) -> tuple[Terms, Terms]:
    """One index for all stories, which remembers the phrases that it has seen."""
    codebook = _codebook(rows)
    capitals = Capitals(codebook.include)
    return Terms(codebook.include, capitals), Terms(codebook.exclude, capitals)


class Coder:
    """A codebook's terms, as they apply to the mentions of one story."""

    def __init__(self, codebook: Codebook, result: Result) -> None:
        self._include, self._exclude = _terms(_key(codebook.rows()))
        self._result = result
        self.names = StoryNames(result)
        # The concepts that the user has denied to a mention.
        self.denied = uncoded_mentions(result) | dict.fromkeys(
            removed_mentions(result), set(codebook.include)
        )
        self._barred: dict[int, set[str]] = {}
        self._known: dict[tuple[Terms, int], list[Term]] = {}

    def touches(self, mention: Mention) -> bool:
        """A quick test, which a mention must pass to match any term."""
        return self._include.touch(mention) or self._exclude.touch(mention)

    def inclusions(self, mention: Mention) -> list[Term]:
        """The terms to include that a mention matches, the one that wins first."""
        return self._matched(self._include, mention)

    def exclusions(self, mention: Mention) -> list[Term]:
        return self._matched(self._exclude, mention)

    def passed_over(self, mention: Mention) -> list[Term]:
        """The terms that a mention matches in its letters, but not in its meaning: `Baker` for "bakers"."""
        meant = self.inclusions(mention)
        alike = self._include.matching(mention) if self._include.touch(mention) else ()
        return [match.term for match in alike if match.term not in meant]

    def barred(self, mention: Mention) -> set[str]:
        """The concepts for which a mention may not be found."""
        if mention.id not in self._barred:
            terms = []
            if self._exclude.touch(mention):
                terms += self.exclusions(mention) + self._excluded_inside(mention)
            if self._include.touch(mention):
                # What only looks like a term is another thing, however alike coreference finds the two.
                alike = [match.term for match in self._include.opposed(mention)] + self.passed_over(mention)
                meant = {term.concept for term in self.inclusions(mention)}
                terms += [term for term in alike if term.concept not in meant]
            self._barred[mention.id] = {term.concept for term in terms} | self.ruled_out(mention)
        return self._barred[mention.id]

    def codes(self) -> dict[int, Code]:
        seeds: dict[int, Code] = {}
        listed: dict[str, list[Mention]] = {}
        for mention in filter(self._include.touch, (m for c in self._result.chains for m in c.mentions)):
            if code := self.by_wording(mention):
                seeds[mention.id] = code
                listed.setdefault(code[0], []).append(mention)
        if not seeds:
            return {}
        found = {n: c for n, c in found_mentions(self._result, seeds, self.barred).items() if n not in seeds}
        codes = found | seeds
        kinds = {concept: _kind(concept, mentions) for concept, mentions in listed.items()}
        for chain in self._result.chains:
            if not found.keys().isdisjoint(m.id for m in chain.mentions):
                for mention in {*self._refused(chain, found, kinds), *_owned(chain, codes)}:
                    del found[mention.id]
        return found | seeds

    def by_wording(self, mention: Mention) -> Code | None:
        """The concept that a mention has by its own words."""
        if listed := self.inclusions(mention):
            barred = {term.concept for term in self.exclusions(mention) if not term.unless_listed}
            barred |= self.ruled_out(mention)
            if concept := next((term.concept for term in listed if term.concept not in barred), ""):
                return concept, LISTED
        return None

    def ruled_out(self, mention: Mention) -> set[str]:
        """The concepts that the user denied to a mention, or that exclude the person whom it names."""
        return self.denied.get(mention.id, set()) | self._excluded_people.get(mention.id, set())

    def _matched(self, terms: Terms, mention: Mention) -> list[Term]:
        if not terms.touch(mention):
            return []
        if (terms, mention.id) not in self._known:
            self._known[terms, mention.id] = self._meant(mention, terms.matching(mention))
        return self._known[terms, mention.id]

    def _meant(self, mention: Mention, matches: Iterable[Match]) -> list[Term]:
        return [term for term, *span in matches if self.names.means(term.meaning, mention, *span)]

    def _excluded_inside(self, mention: Mention) -> list[Term]:
        """The exclusions that a phrase holds in another place than its head: "tax refugee families"."""
        if mention.pronoun or mention.kind == "event" or " " not in mention.text:
            return []
        return self._meant(mention, self._exclude.inside(mention))

    @cached_property
    def _excluded_people(self) -> dict[int, set[str]]:
        """A person who is excluded by full name stays out as "Ms. Lund" too."""
        excluded: dict[int, set[str]] = {}
        people = (chain for chain in self._result.chains if chain.type == ChainType.PERSON_NE)
        for person in (referent for chain in people for referent in chain.referents if self._exclude.all):
            full = [m for m in person.mentions if " " in person.name and m.text.endswith(person.name)]
            if full and (terms := [term for term in self.exclusions(full[0]) if not term.unless_listed]):
                excluded |= {mention.id: {term.concept for term in terms} for mention in person.mentions}
        return excluded

    def _refused(
        self, chain: Chain, found: Mapping[int, Code], kinds: Mapping[str, str]
    ) -> Iterator[Mention]:
        """The found mentions that are excluded, or that stand for a named person who is not the concept."""
        for referent in chain.referents:
            named = chain.type == ChainType.PERSON_NE and any(map(_is_personal_name, referent.mentions))
            latest: dict[str, Mention] = {}  # in each article, the noun for which a pronoun stands
            for mention in referent.mentions:
                noun = latest.get(mention.doc, mention) if mention.pronoun else mention
                latest[mention.doc] = noun
                if mention.id not in found:
                    continue
                concept, how = found[mention.id]
                kind = "person" if how == "user" else kinds.get(concept)
                member = kind == "people" and _is_personal_name(noun)
                member |= kind != "person" and named and not is_plural(noun)
                if member or concept in self.barred(mention) or concept in self.barred(noun):
                    yield mention


def _owned(chain: Chain, codes: Mapping[int, Code]) -> Iterator[Mention]:
    """The mentions found through a chain that only belong to their concept: "Peru's ally" is not Peru."""
    coded = [m for m in chain.mentions if m.id in codes]
    heads = {(m.doc, m.head_span[1]): codes[m.id][0] for m in coded}
    for m in (m for m in coded if codes[m.id][1] == "chain"):
        owners = _POSSESSIVE.finditer(m.text, 0, m.head_span[0] - m.start)
        if any(heads.get((m.doc, m.start + owner.start())) == codes[m.id][0] for owner in owners):
            yield m


def _is_personal_name(mention: Mention) -> bool:
    """Whether a mention may name one person. Bodies mostly have an article: "the Labour Party"."""
    if mention.pronoun or kind_of(mention) != "name":
        return False
    start, end, lemma = core(mention)
    body = mention.text.lower().startswith("the ") and nouns().category(lemma) == "group"
    return not body and not mention.text[start:end].isupper()


def _kind(concept: str, listed: Sequence[Mention]) -> str:
    """Whether a concept is one "person" by name or office, a kind of "people", or something "else"."""
    last = concept.lower().split()[-1]
    plural = last == "people" or (noun_forms(last) != {last} and nouns().category(last) == "person")
    single = [mention for mention in listed if not is_generic(mention)]
    many = plural or 2 * len(single) < len(listed)
    if not many and any(_is_personal_name(m) or is_office(core(m).lemma) for m in single):
        return "person"
    people = (kind_of(m) == "people" or nouns().category(core(m).lemma) == "person" for m in listed)
    return "people" if any(people) and (many or not all(kind_of(m) == "name" for m in listed)) else "else"
