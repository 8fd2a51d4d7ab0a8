"""Lemmas and parts of speech by the rules of a spaCy model, worked out once for each kind of token.

spaCy's attribute ruler tries every rule on every token. But nearly all of its rules look only at one
token's spelling, tag and dependency, and a text repeats those.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, cast

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_REMEMBERED = 30_000
_Test = Mapping[str, Any]  # one token of a Matcher pattern, such as {"TAG": "MD", "LOWER": "ca"}


class Form(NamedTuple):
    text: str
    lemma: str
    pos: str
    tag: str
    dep: str


class _Rule(NamedTuple):
    number: int  # a later rule overrides an earlier one
    test: _Test
    neighbours: Mapping[int, _Test]  # by their distance from the token
    sets: Mapping[str, str]


class WordForms:
    """What the attribute ruler and the lemmatizer of ``nlp`` say of tokens that are not white space."""

    def __init__(self, nlp: Language) -> None:
        ruler: Any = nlp.get_pipe("attribute_ruler")
        self._lemmatizer = cast("Any", nlp.get_pipe("lemmatizer"))
        self._vocab = nlp.vocab
        self._of_word: dict[str, list[_Rule]] = {}
        self._of_any_word: list[_Rule] = []
        for number, entry in enumerate(ruler.patterns):
            for pattern in entry["patterns"]:
                tests = {n - entry["index"] % len(pattern): test for n, test in enumerate(pattern)}
                rule = _Rule(number, tests.pop(0), tests, entry["attrs"])
                lower = rule.test.get("LOWER", {})
                words = [lower] if isinstance(lower, str) else lower.get("IN", ())
                for rules in [self._of_word.setdefault(word, []) for word in words] or [self._of_any_word]:
                    rules.append(rule)
        known = self._lemmatizer.lookups.get_table("lemma_index")
        for pos, lemmas in list(known.items()):
            known[pos] = frozenset(lemmas)  # spaCy searches lists of 50,000 words
        self._for_labels = lru_cache(None)(self._rules_for_labels)
        self._for_token = lru_cache(_REMEMBERED)(self._form_alone)
        self._lemma = lru_cache(_REMEMBERED)(self._lemmatize)

    def of(self, doc: Doc) -> list[Form]:
        """The form of each token of a tagged and parsed ``doc``."""
        found = [self._for_token(*token) for token in doc.to_array(["ORTH", "TAG", "DEP"]).tolist()]
        forms = [form for form, _ in found]
        for i, (form, rules) in enumerate(found):
            if rules:
                fitting = [rule for rule in rules if _neighbours_pass(rule, forms, i)]
                forms[i] = self._apply(fitting, form.text, form.tag, form.dep)
        return forms

    def _rules_for_labels(self, tag: str, dep: str) -> list[_Rule]:
        return [rule for rule in self._of_any_word if _passes(rule.test, TAG=tag, DEP=dep, IS_SPACE=False)]

    def _form_alone(self, *ids: int) -> tuple[Form, Sequence[_Rule]]:
        """A token's form without its neighbours, and its rules if any of them asks about a neighbour."""
        text, tag, dep = (self._vocab.strings[key] for key in ids)
        lower = text.lower()
        general = self._for_labels(tag, dep)
        rules = [rule for rule in general if "LOWER" not in rule.test or _holds(rule.test["LOWER"], lower)]
        rules += [rule for rule in self._of_word.get(lower, ()) if _passes(rule.test, TAG=tag, DEP=dep)]
        rules.sort(key=lambda rule: rule.number)
        alone = [rule for rule in rules if not rule.neighbours]
        return self._apply(alone, text, tag, dep), rules if len(alone) < len(rules) else ()

    def _apply(self, rules: Sequence[_Rule], text: str, tag: str, dep: str) -> Form:
        sets = {name: value for rule in rules for name, value in rule.sets.items()}
        pos = sets.get("POS", "")
        return Form(text, sets.get("LEMMA") or self._lemma(text, pos, sets.get("MORPH")), pos, tag, dep)

    def _lemmatize(self, text: str, pos: str, morphology: str | None) -> str:
        from spacy.tokens import Doc

        token: Any = Doc(self._vocab, [text])[0]
        token.pos_ = pos
        token.set_morph(morphology)
        return self._lemmatizer.lemmatize(token)[0]


def _neighbours_pass(rule: _Rule, forms: Sequence[Form], i: int) -> bool:
    return all(
        0 <= (j := i + distance) < len(forms)
        and _passes(test, LOWER=forms[j].text.lower(), TAG=forms[j].tag, DEP=forms[j].dep)
        for distance, test in rule.neighbours.items()
    )


def _passes(test: _Test, **token: object) -> bool:
    """Whether the given attributes of a token meet the test."""
    return all(_holds(wanted, token[name]) for name, wanted in test.items() if name in token)


def _holds(wanted: Any, value: Any) -> bool:
    if not isinstance(wanted, dict):
        return wanted == value
    if "REGEX" in wanted:
        return bool(re.search(wanted["REGEX"], value))
    return value in wanted["IN"] if "IN" in wanted else value not in wanted["NOT_IN"]
