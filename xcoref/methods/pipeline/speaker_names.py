"""The name under which a speaker is counted. Where coreference is least sure, the text's own words stand."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.chains import Mention
from xcoref.core.records.document import Document, Token
from xcoref.core.records.wording import one_line, spelling, wording
from xcoref.methods.pipeline.naming import name_chain
from xcoref.text.analysis import words
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.topic import Analysis
from xcoref.text.quotations.speakers import Speakers, quotations

_LOOSE_PRONOUNS = words.NEUTER_PRONOUNS | words.THEY_PRONOUNS


class SpeakerNames:
    """A mention's id indexes ``candidates``."""

    def __init__(
        self, mentions: Sequence[Mention], candidates: Sequence[Candidate], analysis: Analysis
    ) -> None:
        self._analysis, self.speakers = analysis, Speakers(analysis, candidates)
        self._mention = {candidates[mention.id]: mention for mention in mentions}
        self._nouns: dict[str, list[Candidate]] = defaultdict(list)  # by referent, in the order of the text
        for candidate in candidates:
            if not candidate.is_pronoun:
                self._nouns[self._mention[candidate].referent].append(candidate)
        self._names: dict[tuple[Document, int], str] = {}

    def of(self, document: Document, word: Token | None) -> str:
        if word is None:
            return ""
        if (document, word.i) not in self._names:
            self._names[document, word.i] = self._find(document, word)
        return self._names[document, word.i]

    def _find(self, document: Document, speaker: Token) -> str:
        if not (word := self.speakers.nameable(document, speaker)):
            return ""
        if not (mention := self.speakers.mention(document, word)):
            return self.speakers.as_written(document, word)
        record, traits = self._mention[mention], self._analysis.traits
        nouns = self._nouns[record.referent]
        is_person = any(traits(m).name and traits(m).category == "person" for m in nouns)
        if is_person and (traits(mention).name or not traits(mention).plural):
            return record.referent_name
        quoted = quotations(self._analysis, document)  # whom a quotation describes does not speak next
        earlier = [
            m for m in nouns if m.document is document and m.head.i < word.i and m.head.i not in quoted
        ]
        if not mention.is_pronoun:
            return self._of_noun(mention, nouns, earlier)
        # "They" and "it" fit almost any noun, so only a subject is trusted to go on speaking.
        if plain(word) in _LOOSE_PRONOUNS:
            earlier = [m for m in earlier[-2:] if m.head.dep.startswith("nsubj")]
        sources = [m for m in earlier if self.speakers.nameable(document, m.head)]
        return self._of_noun(sources[-1], nouns, earlier) if sources else ""

    def _of_noun(self, mention: Candidate, nouns: Sequence[Candidate], earlier: Sequence[Candidate]) -> str:
        """A body keeps its own name beside another in its referent, and "the agency" takes the body's."""
        traits, whole = self._analysis.traits, self._mention[mention].referent_name
        own = traits(mention)
        if own.name and (mention.head.i >= own.name.first or own.plural == mention.is_plural):
            return name_chain([m for m in nouns if traits(m).entity is own.entity], self._analysis, ())[0]
        if not mention.is_plural and any(
            traits(m).name and traits(m).category == own.category for m in nouns
        ):
            return whole
        # A description takes its referent's name only as far as the article itself has given those words.
        is_short = all(word.pos == "PRON" for word in mention.modifiers)
        wanted = set(wording(whole).split())
        for m in (mention, *(earlier if is_short else ())):
            if not own.name and traits(m).lemma == own.lemma and wanted <= set(wording(m.text).split()):
                return whole
        return self._worded(mention)

    def _worded(self, mention: Candidate) -> str:
        """Without the capital that only opens a sentence."""
        text, first = spelling(mention.text) or one_line(mention.text), mention.tokens[0]
        is_name = first.pos == "PROPN" or (mention.document, first.i) in self._analysis.name_at
        opens = text.startswith(first.text) and first.text[1:].islower()
        return text[0].lower() + text[1:] if opens and not is_name else text
