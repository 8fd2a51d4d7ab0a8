"""Words that the parser sees as several tokens: "co-director", "son-in-law", "port of entry"."""

from __future__ import annotations

from collections.abc import Sequence

from xcoref.core.records.document import Token, is_hyphen
from xcoref.resources.wordnet import WordNet

_LINKS = ("in", "of", "at", "to")


def hyphenated(tokens: Sequence[Token]) -> dict[int, range]:
    """The whole word, for each token of a hyphenated one."""
    found: dict[int, range] = {}
    for hyphen in (t.i for t in tokens if t.text == "-" and is_hyphen(tokens, t.i)):
        left, right = tokens[hyphen - 1], tokens[hyphen + 1]
        if left.text[0].isalnum() and right.text[0].isalnum():
            word = range(found[left.i].start if left.i in found else left.i, right.i + 1)
            found.update(dict.fromkeys(word, word))
    return found


def head_of(tokens: Sequence[Token], word: range) -> int:
    """The last part, unless a preposition or particle follows the head: "son-in-law", "runner-up"."""
    for i in word[2:-1:2]:
        if tokens[i].text.lower() in _LINKS:
            return i - 2
    return word[-3] if tokens[word[-1]].text.lower() in ("up", "down", "out", "off", "elect") else word[-1]


def ends_a_term(tokens: Sequence[Token], token: Token, wordnet: WordNet) -> bool:
    """Whether the noun ends a WordNet compound, as in "port of entry", and so is no mention."""
    if token.i < 2 or tokens[token.i - 1].text != "of":
        return False
    return bool(wordnet.synsets(f"{tokens[token.i - 2].lemma} of {token.text}", "n"))
