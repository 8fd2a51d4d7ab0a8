"""What a common noun stands for, by WordNet's senses weighted by how often each is used."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache

from xcoref.core.records.document import Token
from xcoref.resources.wordnet import WordNet
from xcoref.text.analysis import words

_EVENT_CLASSES = ("noun.act", "noun.event", "noun.process", "noun.phenomenon")
_AGENT_ENDINGS = ("er", "or", "ist", "ee")
_REMEMBERED = 1 << 14


def plain(token: Token) -> str:
    """A word in lower case, without the dots of an abbreviation."""
    return token.text.lower().replace(".", "")


class Nouns:
    """Classes of nouns: person, group, place, time, quantity, event or thing."""

    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.category = lru_cache(_REMEMBERED)(self._category)
        self._gatherings = {
            wordnet.synset(f"{word}.n.01") for word in ("meeting", "social_gathering", "rally")
        }
        self._peoples = set(map(wordnet.synset, ("social_group.n.01", "people.n.01", "procession.n.02")))
        self.singular = lru_cache(_REMEMBERED)(self._find_singular)
        self._lemma = lru_cache(_REMEMBERED)(self._find_lemma)

    def lemma(self, token: Token) -> str:
        """The lemma in lower case. Parsers leave capitalised plurals as they are."""
        return self._lemma(token.text, token.lemma, token.tag)

    def is_role(self, token: Token) -> bool:
        """Whether the word can be a title or a job: "President", "aide"."""
        return token.pos in ("NOUN", "PROPN") and self.category(self.lemma(token)) == "person"

    def _find_lemma(self, text: str, lemma: str, tag: str) -> str:
        word = text.lower().replace(".", "")
        if word in words.TITLE_ABBREVIATIONS and text[0].isupper():
            return words.TITLE_ABBREVIATIONS[word]
        if tag in ("NNPS", "NNS", "NNP") and lemma.lower() == word:
            return self.singular(word)
        return lemma.lower().replace(".", "") or word

    def _find_singular(self, word: str) -> str:
        for ending, singular in (("ies", "y"), ("men", "man"), ("s", ""), ("es", "")):
            stem = word.removesuffix(ending) + singular
            if word.endswith(ending) and stem in self.wordnet.base_forms(word, "n") and word[-2:] != "ss":
                return stem
        return word

    def _category(self, lemma: str) -> str:
        if lemma in words.ROLES or lemma in words.ANYONE:
            return "person"
        shares = self._shares(lemma) or self._shares(lemma.rpartition("-")[2])
        if not shares:
            return "person" if lemma.endswith(_AGENT_ENDINGS) and len(lemma) > 5 else "thing"
        if self._is_gathering(lemma):
            return "event"
        for name, least in (("person", 0.5), ("group", 0.45), ("time", 0.5), ("quantity", 0.5)):
            if shares[f"noun.{name}"] >= least:
                return name
        if shares["noun.location"] >= 0.5:
            return "place"
        return "event" if sum(shares[name] for name in _EVENT_CLASSES) >= 0.4 else "thing"

    def _is_gathering(self, lemma: str) -> bool:
        """WordNet files a meeting or a rally under the people who attend it."""
        first = self.wordnet.synsets(lemma, "n")[:1]
        return any(self._gatherings & self.wordnet.ancestors(synset) for synset in first)

    def _shares(self, lemma: str) -> dict[str, float]:
        wordnet = self.wordnet
        weights: dict[str, float] = defaultdict(float)
        senses = zip(wordnet.synsets(lemma, "n"), wordnet.sense_counts(lemma, "n"), strict=False)
        for rank, (synset, count) in enumerate(senses):
            if not wordnet.is_instance(synset):  # a famous namesake says nothing of the noun
                lexname = wordnet.lexname(synset)
                if lexname == "noun.group" and self._peoples.isdisjoint(wordnet.ancestors(synset)):
                    lexname = "noun.collection"  # "law" and "data" gather no people
                weights[lexname] += count + 1 / (1 + rank)
        total = sum(weights.values())
        for name in weights:
            weights[name] /= total
        return weights


@lru_cache(maxsize=1)
def nouns_of(wordnet: WordNet) -> Nouns:
    """One for all stories, so that each noun is classed once."""
    return Nouns(wordnet)
