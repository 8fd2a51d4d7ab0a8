"""Words that a sentence attributes to someone without quotation marks."""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import NamedTuple

from xcoref.core.records.document import Document, Token
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.topic import Analysis
from xcoref.text.analysis.verb_labels import label_heads, label_start, label_words
from xcoref.text.analysis.words import REPORTING
from xcoref.text.quotations import lexicon
from xcoref.text.quotations.cues import Cues

_CUES = frozenset({"accord", "according", *lexicon.WITH_PREPOSITION}).union(
    REPORTING, lexicon.REQUESTING, lexicon.FINDING, lexicon.CALLING, lexicon.TEXTS
)
_BREAKS = (",", "—", "–", "--")
_REACH = 14  # tokens from a verb to its "that"
# How often each decision is right, as evaluation/reported.py prints it. The last two say "not reported".
PROBABILITIES = {
    "label": 0.92,
    "clause": 0.85,
    "tag": 0.93,
    "according": 0.97,
    "demand": 0.73,
    "noun": 0.83,
    "beside a cue": 0.95,
    "no cue": 0.93,
}


class Report(NamedTuple):
    speaker: Token | None
    rule: str  # label, clause, tag, according, demand or noun


Found = tuple[list[int], Report]  # with the tokens that it holds


class ReportedSpeech:
    """The reports of one document, outside the tokens in ``quoted``."""

    def __init__(self, analysis: Analysis, document: Document, quoted: Container[int]) -> None:
        reader = _ReportReader(Cues(analysis, document, quoted), document, quoted)
        cues = [t for t in document.tokens if t.lemma.lower() in _CUES and t.i not in quoted]
        found = [pair for cue in cues for pair in reader.reports(cue)]
        found.sort(key=lambda pair: (pair[1].rule == "label", pair[1].speaker is not None, -len(pair[0])))
        self._at = {i: report for positions, report in found for i in positions}
        self._with_cue = {cue.sentence for cue in cues}

    def at(self, token: Token) -> Report | None:
        """The report that holds a token. Of nested ones it is a label, else the innermost with a speaker."""
        return self._at.get(token.i)

    def rule_at(self, token: Token) -> str:
        """What decided a token: a key of ``PROBABILITIES``."""
        if report := self.at(token):
            return report.rule
        return "beside a cue" if token.sentence in self._with_cue else "no cue"


class _ReportReader:
    def __init__(self, cues: Cues, document: Document, quoted: Container[int]) -> None:
        self._cues = cues
        self._document = document
        self._tokens = document.tokens
        self._children = document.children
        self._subtree = document.subtree
        self._quoted = quoted

    def reports(self, word: Token) -> Iterator[Found]:
        lemma = word.lemma.lower()
        if plain(word) == "according":
            if cue := self._cues.at(word):
                yield self._vouched_for(word), Report(cue.speaker, "according")
        elif word.pos == "NOUN" and lemma in lexicon.TEXTS:  # "her claim that it failed"
            for clause in filter(self._opens_with_that, self._children(word.i, "acl", "ccomp")):
                yield self._subtree(clause.i), Report(self._cues.author(word), "noun")
        elif word.pos == "VERB" and word.dep != "amod" and self._is_asserted(word):
            source = self._cues.source(word)
            if source is None or self._is_a_source(source):
                yield from self._of_verb(word, lemma, source)
            elif lemma == "say" and source.pos != "PRON":  # "the sign said", or a subject that was misread
                yield from self._of_verb(word, lemma, None)

    def _is_a_source(self, subject: Token) -> bool:
        """Someone or a text, but not the author's "I", nor the "silence" that "suggests" something."""
        return plain(subject) in ("it", "who", "one") or self._cues.is_source(subject)

    def _of_verb(self, verb: Token, lemma: str, source: Token | None) -> Iterator[Found]:
        # "Is seen as a hero" gives nobody's words, unlike "was called a hero".
        if lemma in lexicon.CALLING and (source or lemma not in lexicon.REGARDING):
            for label in label_heads(self._document, verb):
                first = label_start(self._document, label)
                yield [i for i in self._subtree(label.i) if i >= first], Report(source, "clause")
                yield label_words(self._document, label), Report(source, "label")
        is_finding = lemma in lexicon.FINDING and source and source.lemma.lower() in lexicon.STUDIES
        if lemma in REPORTING or is_finding:
            if clauses := self._clauses(verb):
                yield from ((self._up_to_the_narrator(c), Report(source, "clause")) for c in clauses)
            else:
                yield self._around_tag(verb), Report(source, "tag")
        yield from ((self._up_to_the_narrator(t), Report(source, "demand")) for t in self._demands(verb))

    def _is_asserted(self, verb: Token) -> bool:
        """Whether the words were said: not in "did not say", "would call it" or "declined to say"."""
        for child in self._children(verb.i):
            if child.dep == "neg" or child.tag == "MD" or plain(child) in ("if", "whether", "nobody"):
                return False
            if child.tag == "TO" and child.i < verb.i:
                return verb.dep != "ROOT" and self._tokens[verb.head].lemma in ("go", "continue", "take")
        if verb.lemma == "ask" and verb.dep == "advcl" and verb.tag != "VBG":  # "Asked why, Ortiz shrugged"
            return bool(self._children(verb.i, "nsubj"))
        return verb.tag != "VB" or bool(self._children(verb.i, "nsubj"))

    def _opens_with_that(self, clause: Token) -> bool:
        return any(plain(t) == "that" for t in self._children(clause.i, "mark"))

    def _clauses(self, verb: Token) -> list[Token]:
        """The clauses that follow a verb of speech. Parsers also hang them from a noun or another clause."""
        found = [t for t in self._children(verb.i, "ccomp") if t.i > verb.i and not self._tag_start(t)]
        stop = min(verb.i + _REACH, self._document.sentences[verb.sentence].stop)
        for token in () if found else self._tokens[verb.i + 1 : stop]:
            if token.dep == "mark" and plain(token) == "that":
                found.append(self._tokens[token.head])
            if found or token.pos == "VERB" or token.i in self._quoted:
                break
        return found + [t for t in self._children(verb.i, "conj") if found and self._opens_with_that(t)]

    def _tag_start(self, verb: Token) -> int:
        """Where a tag such as ", Ortiz said" begins, or 0 if the verb is in none."""
        if verb.lemma not in REPORTING or verb.tag == "VBG":
            return 0
        reported = ("ccomp", "xcomp", "mark", *(("dobj",) if verb.lemma != "tell" else ()))
        children = self._children(verb.i)
        if any(t.dep in reported and (t.i > verb.i or t.dep == "mark") and not t.ent for t in children):
            return 0
        subjects = [t for t in children if t.dep == "nsubj" and t.tag not in ("WP", "WDT")]
        first = min(self._subtree(subjects[-1].i)[0], verb.i) if subjects else 0
        return first if first and self._tokens[first - 1].text in _BREAKS else 0

    def _around_tag(self, verb: Token) -> list[int]:
        """The sentence that a tag ends or interrupts."""
        if verb.dep == "parataxis":
            return self._without(self._tokens[verb.head], verb)
        clauses = [t for t in self._children(verb.i, "ccomp") if t.i < verb.i and self._has_subject(t)]
        found = [i for clause in clauses for i in self._subtree(clause.i)]
        before = range(self._document.sentences[verb.sentence].start, self._tag_start(verb))
        main = (self._tokens[i] for i in before if self._tokens[i].dep in ("ROOT", "ccomp"))
        return [*found, *before] if any(map(self._has_subject, main)) else found

    def _has_subject(self, verb: Token) -> bool:
        return bool(self._children(verb.i, "nsubj", "nsubjpass", "expl", "csubj"))

    def _up_to_the_narrator(self, top: Token) -> list[int]:
        """The narrator goes on in "said it failed, adding that..." and "said so, according to Brandt"."""
        positions = self._subtree(top.i)
        for token in (self._tokens[i] for i in positions if i > top.i):
            speaks = token.dep in ("advcl", "conj") and token.lemma in lexicon.NARRATING
            if speaks or plain(token) == "according":
                first = self._subtree(token.i)[0]
                if any(t.text == "," for t in self._tokens[max(first - 2, 0) : first]):
                    return [i for i in positions if i < first]
        return positions

    def _vouched_for(self, according: Token) -> list[int]:
        verb = self._tokens[according.head]
        # At the end of a sentence the phrase is for all of it, wherever the parser hangs it.
        if self._subtree(according.i)[-1] >= self._document.sentences[according.sentence].stop - 2:
            while verb.head != verb.i:
                verb = self._tokens[verb.head]
        return self._without(verb, according)

    def _demands(self, verb: Token) -> Iterator[Token]:
        """What is promised, urged or charged: "vowed to resign", "accused her of theft"."""
        if verb.lemma in lexicon.REQUESTING:
            yield from (t for t in self._children(verb.i, "xcomp") if t.i > verb.i and t.tag == "VB")
        if verb.lemma == "call" and any(
            plain(t) in ("on", "for") for t in self._tokens[verb.i + 1 : verb.i + 2]
        ):
            yield from (t for t in self._children(verb.i, "xcomp", "advcl") if t.i > verb.i and t.tag == "VB")
        if preposition := lexicon.WITH_PREPOSITION.get(verb.lemma):
            found = [t for t in self._children(verb.i, "prep") if plain(t) == preposition and t.i > verb.i]
            for target in () if found or verb.lemma == "call" else self._children(verb.i, "dobj"):
                found = [t for t in self._children(target.i, "prep") if plain(t) == preposition][-1:]
            yield from found

    def _without(self, top: Token, part: Token) -> list[int]:
        return sorted(set(self._subtree(top.i)) - set(self._subtree(part.i)))
