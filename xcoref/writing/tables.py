"""A result as flat tables, and tables as CSV that both scripts and Excel read."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from xcoref.records.document import Article
from xcoref.records.result import Result
from xcoref.records.wording import NO_OUTLET, by_wording, count_words, one_line, wording

Row = Sequence[Any]

# Apostrophes before the sign count too, so that taking one off again is always right.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_SUSPECT = frozenset("'=+-@\t\r")  # a quick test first: a result has a great many cells

# The id comes first: a reader that keeps the byte-order mark spoils only that column's name.
MENTION_COLUMNS = (
    *("mention", "doc", "start", "end", "text", "chain", "chain_name", "chain_type", "chain_size"),
    *("outlet", "group", "date", "wording", "head", "modifiers", "kind", "pronoun", "confidence"),
    *("corrected", "sentence", "sentence_start"),
)


def unguarded(cell: str) -> str:
    """A cell's text without the apostrophe that ``csv_bytes`` may have put before it."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def csv_reader(text: str) -> csv.DictReader[str]:
    """The rows of one of our tables, with whichever separator a spreadsheet has saved it."""
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    return csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter, restval="")


def csv_bytes(rows: Iterable[Row], *, semicolons: bool = False) -> bytes:
    """UTF-8 with a byte-order mark. Text that a spreadsheet would run gets a leading apostrophe."""
    out = io.StringIO()
    if semicolons:
        rows = ([str(c).replace(".", ",") if type(c) is float else c for c in row] for row in rows)
    csv.writer(out, delimiter=";" if semicolons else ",").writerows(
        ["'" + c if type(c) is str and c[:1] in _SUSPECT and _FORMULA.match(c) else c for c in row]
        for row in rows
    )
    return out.getvalue().encode("utf-8-sig", "replace")


def xml_safe(text: str) -> str:
    """Each character that XML cannot hold becomes U+FFFD, so that lengths stay."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)


def mention_table(result: Result) -> Iterator[Row]:
    """A header, then one row a mention, by article and position."""
    yield MENTION_COLUMNS
    articles = {article.id: article for article in result.articles}
    for m, chain in sorted(((m, c) for c in result.chains for m in c.mentions), key=lambda p: p[0].id):
        article, (first, stop) = articles[m.doc], m.sentence_span
        yield (
            *(m.id, m.doc, m.start, m.end, m.text, chain.id, chain.name, chain.type.value),
            *(len(chain.mentions), article.outlet, article.group, article.date, wording(m.text), m.head),
            *("|".join(m.modifiers), m.kind, m.pronoun, float(m.confidence), chain.corrected),
            *(article.text[first:stop], first),
        )


def columns_of(articles: Sequence[Article], by: str) -> dict[str, str]:
    """The column that each article counts in. Where no article names an outlet, each is its own."""
    if by == "group":
        return {article.id: article.group or "(no group)" for article in articles}
    named = by == "outlet" and any(article.outlet for article in articles)
    return {article.id: (article.outlet or NO_OUTLET) if named else article.id for article in articles}


def wording_table(result: Result, by: str = "outlet") -> Iterator[Row]:
    """One row for each wording of each chain: its count in each column, then its rate per 1,000 words."""
    column_of = columns_of(result.articles, by)
    words: Counter[str] = Counter()
    for article in result.articles:
        words[column_of[article.id]] += count_words(article.text)
    columns = sorted(words)
    yield (
        *("chain", "chain_name", "chain_type", "wording", "pronoun", "total"),
        *(f"{column} (count)" for column in columns),
        *(f"{column} (per 1000 words)" for column in columns),
    )
    for chain in result.chains:
        for label, mentions in by_wording(chain.mentions):
            counts = Counter(column_of[m.doc] for m in mentions)
            yield (
                *(chain.id, chain.name, chain.type.value, label, mentions[0].pronoun, len(mentions)),
                *(counts[column] for column in columns),
                *(round(1000 * counts[column] / max(words[column], 1), 3) for column in columns),
            )


def chain_table(result: Result) -> Iterator[Row]:
    yield ("chain", "chain_name", "chain_type", "mentions", "pronouns", "articles", "page", "corrected")
    for c in result.chains:
        pronouns, articles = sum(m.pronoun for m in c.mentions), len({m.doc for m in c.mentions})
        yield (c.id, c.name, c.type.value, len(c.mentions), pronouns, articles, c.page, c.corrected)


def article_table(result: Result) -> Iterator[Row]:
    yield ("doc", "title", "outlet", "group", "date", "words", "source")
    for a in result.articles:
        yield (a.id, one_line(a.title), a.outlet, a.group, a.date, count_words(a.text), a.source)


def intake_table(result: Result) -> Iterator[Row]:
    yield ("source", "status", "used", "doc", "detail")
    for entry in result.intake:
        yield (entry.source, entry.status, entry.used, entry.doc, entry.detail)
