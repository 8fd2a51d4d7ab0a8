"""A spaCy ``Doc`` that the user's own pipeline made, as our Document."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from xcoref.core.errors import InputError
from xcoref.core.records.document import Article, Document, Entity, Token
from xcoref.text.parsing.passages import passages, plain_word

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.tokens import Token as Word

# Each annotation that xcoref reads, with the component that makes it.
_NEEDED = {
    "DEP": ("dependency parse", "parser"),
    "TAG": ("tags", "tagger"),
    "POS": ("parts of speech", "attribute_ruler"),
    "LEMMA": ("lemmas", "lemmatizer"),
    "ENT_IOB": ("named entities", "ner"),
}
_UNIVERSAL_ONLY = frozenset({"obj", "obl", "iobj", "cop", "flat", "root"})
_REMEDY = "or pass doc.text, and xcoref parses it"


def document_from_spacy(doc: Doc, article: Article) -> Document:
    """The parse in ``doc`` as the Document of ``article``, whose text must be ``doc.text``.

    ``doc`` is not changed. White space makes no tokens, and a sentence that runs across paragraphs, as a
    headline often does, is cut there. Raises InputError if the Doc is not English, lacks an annotation,
    or has other dependency labels than spaCy's English models.
    """
    words = [word for word in doc if plain_word(word.text).strip()]
    _check(doc, words, article)
    starts = [passage.starts[0] for passage in passages(article.text)]
    sentence_of = [n for n, sentence in enumerate(doc.sents) for _ in sentence] if words else []
    position = {word.i: i for i, word in enumerate(words)}
    tokens: list[Token] = []
    sentences = groupby(words, lambda word: (sentence_of[word.i], bisect_right(starts, _last(word))))
    for number, (_, group) in enumerate(sentences):
        sentence = list(group)
        for word, (head, dep) in zip(sentence, _tree(sentence), strict=True):
            place = word.idx, word.idx + len(word)
            labels = plain_word(word.lemma_ or word.text), word.pos_, word.tag_, dep
            text = plain_word(word.text)
            tokens.append(Token(len(tokens), text, *place, *labels, position[head], word.ent_type_, number))
    entities = []
    for entity in doc.ents:
        inside = [position[word.i] for word in entity if word.i in position]
        for _, run in groupby(inside, lambda i: tokens[i].sentence):
            part = list(run)
            entities.append(Entity(part[0], part[-1] + 1, entity.label_))
    return Document(article, tuple(tokens), tuple(entities))


def _check(doc: Doc, words: Sequence[Word], article: Article) -> None:
    if doc.text != article.text:
        raise InputError(f"{article.id}: the spaCy Doc holds another text than the article")
    if doc.lang_ not in ("en", ""):  # a Doc read from disk into a bare Vocab has no language
        raise InputError(f"{article.id}: the spaCy Doc's language is {doc.lang_!r}; xcoref reads English")
    given = {name: doc.has_annotation(name) for name in _NEEDED}
    # The attribute ruler gives pronouns and auxiliaries their lemmas even without a lemmatizer.
    given["LEMMA"] = all(word.lemma for word in words if word.pos_ in ("NOUN", "PROPN")) and given["LEMMA"]
    if missing := [needed for name, needed in _NEEDED.items() if words and not given[name]]:
        lacking, components = (", ".join(names) for names in zip(*missing, strict=True))
        raise InputError(
            f"{article.id}: the spaCy Doc has no {lacking}; "
            f"make it with a full English pipeline such as en_core_web_lg (with {components}), {_REMEDY}"
        )
    if foreign := sorted({word.dep_.partition(":")[0] for word in words} & _UNIVERSAL_ONLY):
        raise InputError(
            f"{article.id}: the spaCy Doc has Universal Dependencies labels ({', '.join(foreign)}); "
            f"make it with one of spaCy's own English models, such as en_core_web_lg, {_REMEDY}"
        )


def _last(word: Word) -> int:
    return word.idx + len(word) - 1


def _tree(sentence: Sequence[Word]) -> list[tuple[int, str]]:
    """Each word's head and label. Of the words that hang from outside, the first verb becomes the root."""
    inside = {word.i for word in sentence}
    heads = [next((above.i for above in word.ancestors if above.i in inside), None) for word in sentence]
    loose = [word for word, head in zip(sentence, heads, strict=True) if head is None]
    root = min(loose, key=lambda word: word.pos_ not in ("VERB", "AUX")).i
    return [
        (root, "ROOT" if word.i == root else "dep") if head is None else (head, word.dep_)
        for word, head in zip(sentence, heads, strict=True)
    ]
