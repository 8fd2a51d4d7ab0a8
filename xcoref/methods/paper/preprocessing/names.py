"""The topic-wide list of names: every named entity, and every word under its most frequent tag."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from xcoref.core.records.document import Document, Entity, Token
from xcoref.methods.paper.phrases import NameTag
from xcoref.resources.gazetteer import Gazetteer
from xcoref.resources.wordnet import STOP_WORDS
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.words import HONORIFICS, word_set

# OntoNotes has one label for nationalities and ideologies; the gazetteer tells them apart.
NAME_LABELS = {
    "PERSON": NameTag.PERSON,
    "ORG": NameTag.GROUP,
    "NORP": NameTag.GROUP,
    "GPE": NameTag.COUNTRY,
    "LOC": NameTag.COUNTRY,
    "FAC": NameTag.COUNTRY,
}
# The paper's tagger has a label for job titles, which ours lacks.
TITLES = word_set(
    """adviser advisor aide ambassador attorney bishop candidate captain ceo chair chairman chairwoman
    chancellor chief coach colonel commander commissioner congressman congresswoman counsel dictator director
    editor emperor executive general governor judge king lawyer leader lieutenant manager mayor minister
    officer pope premier president prince princess professor prosecutor queen reporter representative
    secretary senator sergeant sheriff speaker spokesman spokesperson spokeswoman"""
)
# Our tagger often takes a bare surname for a company, so a use that leaves no doubt outweighs several.
_SURNAME_VOTES = 5


class Names:
    """Which strings are names in one topic, and of what."""

    def __init__(self, documents: Sequence[Document], gazetteer: Gazetteer) -> None:
        votes: dict[str, Counter[NameTag | None]] = defaultdict(Counter)
        for document in documents:
            for entity in document.entities:
                if (tag := NAME_LABELS.get(entity.label)) and (text := entity_text(document, entity)):
                    if entity.label == "NORP" and gazetteer.place(text):
                        tag = NameTag.NATIONALITY
                    words = [t.text for t in document.tokens[entity.first : entity.stop] if _may_be_name(t)]
                    for string in dict.fromkeys([text, *words]):
                        votes[string][tag] += 1
        for document in documents:
            for token in document.tokens:
                # A proper noun that the tagger missed is no evidence against the name.
                if (
                    token.text in votes
                    and token.ent not in NAME_LABELS
                    and (token.ent or token.pos != "PROPN")
                ):
                    votes[token.text][None] += 1
                if _is_surname(document, token):
                    votes[token.text][NameTag.PERSON] += _SURNAME_VOTES
        order = [*NameTag, None]
        self._tags = {string: max(order, key=count.__getitem__) for string, count in votes.items()}

    def tag(self, string: str) -> NameTag | None:
        return self._tags.get(string)


def entity_text(document: Document, entity: Entity) -> str:
    """A name without the article, title or possessive that the tagger took in."""
    inside = [token.i for token in document.tokens[entity.first : entity.stop] if _may_be_name(token)]
    return " ".join(document.slice(inside[0], inside[-1] + 1).split()) if inside else ""


def is_honorific(token: Token) -> bool:
    return plain(token) in HONORIFICS


def is_stop_word(text: str) -> bool:
    """True of "who" and "It", false of "WHO" and "IT"."""
    return text == "'s" or (text.lower() in STOP_WORDS and not (text.isupper() and len(text) > 1))


def _may_be_name(token: Token) -> bool:
    word = token.text.lower()
    if is_honorific(token) or (word in TITLES and token.ent == "PERSON" and token.dep == "compound"):
        return False
    function_word = is_stop_word(token.text) and token.pos != "PROPN"  # "May" and "Will" can be names
    return not function_word and any(map(str.isalpha, word))


def _is_surname(document: Document, token: Token) -> bool:
    """Whether the word follows an honorific, as in "Mr. Ford", or ends a person's full name."""
    if token.pos != "PROPN" or token.i == 0 or token.text.lower() in TITLES:
        return False
    before, entity = document.tokens[token.i - 1], document.entity_at(token.i)
    if before.text[0].isupper() and is_honorific(before):
        return True
    return entity is not None and entity.label == "PERSON" and entity.first < token.i == entity.stop - 1
