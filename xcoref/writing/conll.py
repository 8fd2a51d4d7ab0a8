"""The bracket formats: CoNLL-2012 for the reference scorer, and CorefUD's CoNLL-U."""

from __future__ import annotations

import re
from collections.abc import Iterator
from urllib.parse import quote

from xcoref.core.records.chains import Chain, Mention
from xcoref.core.records.result import Result
from xcoref.core.records.wording import one_line
from xcoref.writing.tokens import Bracket, Word, bracketed_sentences, details

_FIELDS = "eid-etype-head-other"
_ENTITY_TYPES = {"person": "person", "group": "organization", "country": "place"}


def conll(result: Result) -> bytes:
    """The topic is one CoNLL document, since the scorer's chain numbers hold only inside a document."""
    numbers = {chain.id: n for n, chain in enumerate(result.chains, 1)}
    lines = [f"#begin document ({_name(result.topic) or 'topic'}); part 000"]
    for article, sentences in bracketed_sentences(result):
        doc = _name(article.id)
        for sentence in sentences:
            for n, word in enumerate(sentence):
                marks = [f"({numbers[b.chain.id]}{')' * (b.length == 1)}" for b in word.opens]
                marks += [f"{numbers[b.chain.id]})" for b in word.closes]
                lines.append(
                    f"{doc}\t0\t{n}\t{word.text}\t{word.start}\t{word.end}\t{'|'.join(marks) or '-'}"
                )
            lines.append("")
    return "\n".join([*lines, "#end document", ""]).encode("utf-8", "replace")


def conllu(result: Result, prefix: str = "") -> bytes:
    """The topic is one ``newdoc``, since CorefUD's entity ids hold only inside one.

    Comments mark its articles. ``prefix`` keeps ids apart in a file of several topics. The trees are flat:
    they make the file valid and carry no syntax.
    """
    types = {chain.id: _entity_type(chain) for chain in result.chains}
    lines: list[str] = []
    for article, sentences in bracketed_sentences(result):
        doc, text, end = prefix + _name(article.id).replace("/", "%2F"), article.text, 0
        if sentences and not lines:
            lines += [f"# newdoc id = {one_line(result.topic) or 'topic'}", f"# global.Entity = {_FIELDS}"]
        for number, sentence in enumerate(sentences, 1):
            if number == 1 or "\n" in text[end : sentence[0].start]:
                lines.append("# newpar")
            if number == 1:
                lines.append(f"# article_id = {one_line(article.id)}")
            end = sentence[-1].end
            lines += [f"# sent_id = {doc}-{number}", f"# text = {one_line(text[sentence[0].start : end])}"]
            for n, word in enumerate(sentence, 1):
                misc = "|".join(_misc(word, text, types, prefix))
                tree = "0\troot" if n == 1 else "1\tdep"
                lines.append(f"{n}\t{word.text}\t_\tX\t_\t_\t{tree}\t_\t{misc}")
            lines.append("")
    return "".join(line + "\n" for line in lines).encode("utf-8", "replace")


def _misc(word: Word, text: str, types: dict[str, str], prefix: str) -> Iterator[str]:
    def eid(bracket: Bracket) -> str:
        return prefix + re.sub(r"\W", "_", bracket.chain.id)

    opens = "".join(
        f"({eid(b)}-{types[b.chain.id]}-{b.head}{_other(b.mention)}{')' * (b.length == 1)}"
        for b in word.opens
    )
    closes = "".join(f"{eid(b)})" for b in word.closes)
    if opens or closes:
        # CorefUD's order: a closing bracket comes before an opening one, but after a one-word mention.
        yield "Entity=" + (closes + opens if word.opens and word.opens[0].length > 1 else opens + closes)
    if text[word.end : word.end + 1].strip():
        yield "SpaceAfter=No"
    yield f"TokenRange={word.start}:{word.end}"


def _other(mention: Mention) -> str:
    """CorefUD's free field, with percent-encoded values: "-referent:r1,referent_name:Ada%20Lund"."""
    pairs = [f"{name}:{quote(value, safe='', errors='replace')}" for name, value in details(mention).items()]
    return "-" + ",".join(pairs).replace("-", "%2D") if pairs else ""


def _entity_type(chain: Chain) -> str:
    events = sum(mention.kind == "event" for mention in chain.mentions)
    other = "event" if 2 * events > len(chain.mentions) else "abstract"
    return _ENTITY_TYPES.get(chain.type.partition("-")[0], other)


def _name(text: str) -> str:
    """An id that fits in one column, with anything that would break the line percent-encoded."""
    return re.sub(r"[\s#%();]", lambda match: quote(match[0]), text)
