"""A story given as the user's own spaCy ``Doc``s: their parses are used, and the chains are written back."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from xcoref.core.errors import InputError
from xcoref.core.records.document import Article, Document, Topic
from xcoref.core.records.result import Result
from xcoref.reading.fields import as_text
from xcoref.reading.text import headline
from xcoref.text.parsing.user_docs import document_from_spacy

GROUP = "xcoref"
_CHAIN_GROUP = re.compile(rf"{GROUP}_[a-z]\d+")


@dataclass(frozen=True)
class UserDocs:
    docs: dict[str, Any]  # by their article's source, which reading leaves as it is

    def parses(self, topic: Topic) -> tuple[Document, ...]:
        return tuple(document_from_spacy(self.docs[article.source], article) for article in topic.articles)

    def write_back(self, result: Result) -> None:
        """``doc.spans["xcoref"]`` gets every mention, and ``doc.spans["xcoref_c1"]`` those of chain c1.

        A span's ``id_`` is its chain's id, its ``label_`` the chain's name and its ``kb_id_`` its referent.
        """
        groups: dict[str, dict[str, list[Any]]] = {source: {GROUP: []} for source in self.docs}
        sources = {article.id: article.source for article in result.articles}
        for m, chain in sorted(((m, c) for c in result.chains for m in c.mentions), key=lambda p: p[0].id):
            source = sources[m.doc]
            span = self.docs[source].char_span(
                m.start, m.end, label=chain.name, kb_id=m.referent, span_id=chain.id, alignment_mode="expand"
            )
            for name in (GROUP, f"{GROUP}_{chain.id}"):
                groups[source].setdefault(name, []).append(span)
        for doc in self.docs.values():
            for name in [name for name in doc.spans if name == GROUP or _CHAIN_GROUP.fullmatch(name)]:
                del doc.spans[name]  # of an earlier run
        for source, doc in self.docs.items():
            for name, spans in groups[source].items():
                if spans or name not in doc.spans:  # a Doc given twice is read once
                    doc.spans[name] = spans


def split_docs(source: Any) -> tuple[Any, UserDocs | None]:
    """What to read, and the Docs if ``source`` is one, a list of them, or a dictionary of them by id.

    An item may also be a pair of a Doc and its metadata, as ``nlp.pipe(..., as_tuples=True)`` yields.
    """
    if isinstance(source, Iterator):
        source = list(source)
    if _is_doc(source):
        source = [source]
    if not isinstance(source, list | tuple | Mapping):
        return source, None
    items = list(source.values() if isinstance(source, Mapping) else source)
    pairs: list[tuple[Any, Any]] = [
        item if isinstance(item, tuple) and len(item) == 2 else (item, {}) for item in items
    ]
    if not any(_is_doc(doc) for doc, _ in pairs):
        return source, None
    ids = list(map(str, source)) if isinstance(source, Mapping) else [""] * len(pairs)
    articles = [_article(n, id, *pair) for n, (id, pair) in enumerate(zip(ids, pairs, strict=True), 1)]
    return articles, UserDocs({a.source: doc for a, (doc, _) in zip(articles, pairs, strict=True)})


def _is_doc(item: Any) -> bool:
    tokens = sys.modules.get("spacy.tokens")  # whoever holds a Doc has imported it
    return tokens is not None and isinstance(item, tokens.Doc)


def _article(number: int, id: str, doc: Any, context: Any) -> Article:
    if not _is_doc(doc):
        raise InputError(
            f"item {number} is of type {type(doc).__name__}; give only spaCy Docs, or only texts"
        )
    if not isinstance(context, Mapping):
        raise InputError(f"item {number}: a Doc's metadata is a dictionary, such as {{'outlet': 'Post'}}")
    meta = {str(key): as_text(value) for key, value in context.items()}
    own_id, title, outlet, date, group = (meta.pop(k, "") for k in ("id", "title", "outlet", "date", "group"))
    text, id = doc.text, id or own_id or f"doc-{number}"
    return Article(id, text, title or headline(text), outlet, date, group, f"Doc {number}", meta)
