"""Parsed documents in, linked spans out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from xcoref.core.config import unknown
from xcoref.core.errors import InputError
from xcoref.core.records.document import Document, Kind, Span
from xcoref.methods.cascade.backbone import FirstPass, SpanLink
from xcoref.neural.config import EVENTS
from xcoref.neural.phrase_states import sentences_of
from xcoref.neural.tasks import MERGINGS, Mention, Prediction, Predictor, Task


@dataclass
class XcoreBackbone:
    name: str
    predictor: Predictor
    styles: tuple[str, ...]
    style: str
    merging: str = "clusters"
    splits: int = 1

    def variant(self, style: str | None = None, merging: str = "clusters", splits: int = 1) -> XcoreBackbone:
        """The same weights with another style of mention, or as one of the paper's baselines."""
        if style is not None and style not in self.styles:
            raise InputError(unknown("style", style, self.styles))
        if merging not in MERGINGS:
            raise InputError(unknown("merging", merging, MERGINGS))
        if splits < 1:
            raise InputError(f"the number of splits must be 1 or more, not {splits}")
        return replace(self, style=style or self.styles[0], merging=merging, splits=splits)

    def resolve(self, documents: Sequence[Document], mentions: Sequence[Span] | None) -> FirstPass:
        """Link ``mentions`` if they are given, else the mentions that the model finds."""
        if mentions is not None:
            return self._link_given(documents, mentions, None)
        documents = _ordered(documents)
        (found,) = self._predict(documents, [Task(self.style, merging=self.merging)])
        kind: Kind | None = "event" if self.style.endswith(EVENTS) else None
        spans = [
            Span(documents[d].id, documents[d].tokens[first].start, documents[d].tokens[last].end, kind)
            for d, first, last in found.mentions
        ]
        return FirstPass(spans, _links(found, spans))

    def merge_given(self, documents: Sequence[Document], clusters: Sequence[Sequence[Span]]) -> FirstPass:
        """The gold-cluster oracle: ``clusters`` hold within each context, and the model merges across."""
        chains = {span: n for n, cluster in enumerate(clusters) for span in cluster}
        return self._link_given(documents, list(chains), chains)

    def _link_given(
        self, documents: Sequence[Document], mentions: Sequence[Span], chains: Mapping[Span, int] | None
    ) -> FirstPass:
        documents = _ordered(documents)
        number = {document.id: n for n, document in enumerate(documents)}
        kinds: dict[Kind | None, dict[Span, Mention]] = {}
        for span in sorted(set(mentions), key=lambda span: (span.start, span.end, span.kind or "", span.doc)):
            if span.doc not in number:
                raise InputError(f"a mention names the document {span.doc!r}, which is not among those given")
            # A span of white space holds no word: it stays a mention, with no link.
            if words := documents[number[span.doc]].token_range(span.start, span.end):
                kinds.setdefault(span.kind, {})[span] = Mention(number[span.doc], words[0], words[-1])
        tasks = [
            Task(
                self._style_of(kind),
                list(own.values()),
                [chains[s] for s in own] if chains else None,
                self.merging,
            )
            for kind, own in kinds.items()
        ]
        found = self._predict(documents, tasks) if tasks else []
        links = [
            link for one, own in zip(found, kinds.values(), strict=True) for link in _links(one, list(own))
        ]
        return FirstPass(list(dict.fromkeys(mentions)), links)

    def _style_of(self, kind: Kind | None) -> str:
        """The chosen style, or the nearest one that is made for this kind of mention."""
        if kind is None:
            return self.style
        own = self.style.removesuffix(EVENTS) + EVENTS * (kind == "event")
        fitting = [style for style in self.styles if style.endswith(EVENTS) == (kind == "event")]
        return own if own in fitting else next(iter(fitting), self.style)

    def _predict(self, documents: Sequence[Document], tasks: Sequence[Task]) -> list[Prediction]:
        return self.predictor(
            [self.predictor.tokenize(sentences_of(d)) for d in documents], tasks, self.splits
        )


def _ordered(documents: Sequence[Document]) -> list[Document]:
    return sorted(documents, key=lambda document: (document.text, document.id))


def _links(found: Prediction, spans: Sequence[Span]) -> list[SpanLink]:
    rules = (
        (
            found.within,
            "xcore-antecedent",
            "the model chose the earlier mention as the later one's antecedent",
        ),
        (found.across, "xcore-merge", "the model joined their clusters from separate texts or windows"),
    )
    return [
        SpanLink(spans[left], spans[right], rule, round(probability, 3), reason)
        for links, rule, reason in rules
        for left, right, probability in links
    ]
