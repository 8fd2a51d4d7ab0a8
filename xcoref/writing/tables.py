"""A result as flat tables, and tables as CSV that both scripts and Excel read."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from xcoref.core.records.chains import Mention
from xcoref.core.records.document import Article
from xcoref.core.records.result import Result
from xcoref.core.records.wording import NO_OUTLET, count_words, one_line, wording
from xcoref.study.counts import Row, commonest
from xcoref.study.labels import label

# Apostrophes before the sign count too, so that taking one off again is always right.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_SUSPECT = frozenset("'=+-@\t\r")  # a quick test first: a result has a great many cells

# The id comes first: a reader that keeps the byte-order mark spoils only that column's name.
MENTION_COLUMNS = (
    *("mention", "doc", "start", "end", "text", "chain", "chain_name", "chain_type", "chain_size"),
    *("outlet", "group", "date", "wording", "head", "modifiers", "kind", "pronoun", "confidence"),
    *("corrected", "sentence", "sentence_start", "label", "referent", "referent_name", "applied"),
    *("quoted", "scare_quoted", "speaker", "code", "coded_by"),
    *("tone", "tone_probability", "portrayal", "portrayal_probability", "reported", "reported_probability"),
    *("reported_label", "voice"),
)
_ARTICLE_COLUMNS = ("doc", "title", "outlet", "group", "date", "words", "source")
# What is repeated on every row is cut short, so that the table grows in step with the text.
_LONGEST_SENTENCE, _AROUND, _LONGEST_VALUE = 1000, 200, 300


def unguarded(cell: str) -> str:
    """A cell's text without the apostrophe that ``csv_bytes`` may have put before it."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def csv_reader(text: str) -> csv.DictReader[str]:
    """The rows of one of our tables, with whichever separator a spreadsheet has saved it."""
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    return csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter, restval="")


def csv_bytes(rows: Iterable[Row], *, semicolons: bool = False) -> bytes:
    """UTF-8 with a byte-order mark. Text that a spreadsheet would run gets a leading apostrophe."""
    encoded = io.BytesIO()  # as one string, a large table would take several times its size
    out = io.TextIOWrapper(encoded, "utf-8", "replace", newline="")
    out.write("\ufeff")
    if semicolons:
        rows = ([str(c).replace(".", ",") if type(c) is float else c for c in row] for row in rows)
    csv.writer(out, delimiter=";" if semicolons else ",").writerows(
        ["'" + c if type(c) is str and c[:1] in _SUSPECT and _FORMULA.match(c) else c for c in row]
        for row in rows
    )
    out.flush()
    return encoded.getvalue()


def xml_safe(text: str) -> str:
    """Each character that XML cannot hold becomes U+FFFD, so that lengths stay."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)


def mention_table(result: Result) -> Iterator[Row]:
    """A header, then one row a mention, by article and position. The user's own columns come last."""
    own = _own_columns(result.articles, MENTION_COLUMNS)
    yield (*MENTION_COLUMNS, *own.values())
    articles = {article.id: article for article in result.articles}
    meta = {a.id: [_cut(a.meta.get(key, "")) for key in own] for a in result.articles}
    for m, chain in sorted(((m, c) for c in result.chains for m in c.mentions), key=lambda p: p[0].id):
        article = articles[m.doc]
        first, stop = _sentence(m, article.text)
        yield (
            *(m.id, m.doc, m.start, m.end, m.text, chain.id, chain.name, chain.type.value),
            *(len(chain.mentions), article.outlet, article.group, article.date, wording(m.text), m.head),
            *("|".join(m.modifiers), m.kind, m.pronoun, float(m.confidence), chain.corrected),
            *(article.text[first:stop], first, label(m), m.referent, m.referent_name, m.applied),
            *(m.quoted, m.scare_quoted, m.speaker, m.code, m.coded_by, m.tone, m.tone_probability),
            *(m.portrayal, m.portrayal_probability, m.reported, m.reported_probability),
            *(m.reported_label, m.voice, *meta[m.doc]),
        )


def _sentence(mention: Mention, text: str) -> tuple[int, int]:
    """The mention's sentence, or of a very long one the whole words around the mention."""
    first, stop = mention.sentence_span
    if stop - first > _LONGEST_SENTENCE:
        if (edge := mention.start - _AROUND) > first:
            first = max(edge, text.find(" ", edge, mention.start) + 1)
        if (edge := mention.end + _AROUND) < stop:
            stop = space if (space := text.rfind(" ", mention.end, edge)) >= 0 else edge
    return first, stop


def _cut(value: str) -> str:
    return value if len(value) <= _LONGEST_VALUE else value[: _LONGEST_VALUE - 3] + "..."


def _own_columns(articles: Iterable[Article], ours: Iterable[str]) -> dict[str, str]:
    """The heading of each of the user's columns. One that bears a name of ours gets "meta_" in front."""
    taken, headings = {*ours, "topic"}, {}
    for key in sorted({key for article in articles for key in article.meta}):
        heading = key
        while heading in taken:
            heading = f"meta_{heading}"
        taken.add(heading)
        headings[key] = heading
    return headings


def values_of(mentions: Iterable[Mention], field: str) -> str:
    """The commonest values of a field of some mentions, joined by a vertical bar."""
    return commonest(getattr(mention, field) for mention in mentions)


def columns_of(articles: Sequence[Article], by: str) -> dict[str, str]:
    """The column that each article counts in. Where no article names an outlet, each is its own."""
    if by == "group":
        return {article.id: article.group or "(no group)" for article in articles}
    named = by == "outlet" and any(article.outlet for article in articles)
    return {article.id: (article.outlet or NO_OUTLET) if named else article.id for article in articles}


def chain_table(result: Result) -> Iterator[Row]:
    yield (
        *("chain", "chain_name", "chain_type", "mentions", "pronouns", "articles", "page", "corrected"),
        *("referents", "referent_name", "quoted", "code"),
    )
    for c in result.chains:
        *counts, quoted, code = _summary(c.mentions)
        referents = len(c.referents), values_of(c.mentions, "referent_name")
        yield (c.id, c.name, c.type.value, *counts, c.page, c.corrected, *referents, quoted, code)


def referent_table(result: Result) -> Iterator[Row]:
    yield (
        *("referent", "referent_name", "chain", "chain_name", "chain_type"),
        *("mentions", "pronouns", "articles", "quoted", "code"),
    )
    for c in result.chains:
        for referent in c.referents:
            yield (referent.id, referent.name, c.id, c.name, c.type.value, *_summary(referent.mentions))


def _summary(mentions: Sequence[Mention]) -> Row:
    pronouns, articles = sum(m.pronoun for m in mentions), len({m.doc for m in mentions})
    quoted = sum(m.voice == "quoted" for m in mentions)
    return len(mentions), pronouns, articles, quoted, values_of(mentions, "code")


def article_table(result: Result) -> Iterator[Row]:
    own = _own_columns(result.articles, _ARTICLE_COLUMNS)
    yield (*_ARTICLE_COLUMNS, *own.values())
    for a in result.articles:
        described = a.id, one_line(a.title), a.outlet, a.group, a.date, count_words(a.text), a.source
        yield (*described, *(a.meta.get(key, "") for key in own))


def intake_table(result: Result) -> Iterator[Row]:
    yield ("source", "status", "used", "doc", "detail")
    for entry in result.intake:
        yield (entry.source, entry.status, entry.used, entry.doc, entry.detail)
