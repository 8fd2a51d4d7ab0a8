"""A result in pandas and in notebooks."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from xcoref.core.errors import ResourceError
from xcoref.core.records.chains import Chain
from xcoref.core.records.intake import left_out, remark
from xcoref.core.records.result import Result
from xcoref.core.records.wording import TYPE_LABELS, by_wording, plural
from xcoref.study.selection import Selection
from xcoref.writing.tabulation import tabulate

if TYPE_CHECKING:
    import pandas

_CHAINS_SHOWN = 12
_WORDINGS_SHOWN = 8


def to_dataframe(selection: Selection, table: str) -> pandas.DataFrame:
    """The rows and columns of the table's CSV export, with every text exactly as it is."""
    try:
        import pandas
    except ImportError:
        raise ResourceError("to_dataframe needs pandas: pip install pandas") from None
    header, *rows = tabulate(selection, table)
    return pandas.DataFrame(rows, columns=list(header))


def notebook_html(result: Result) -> str:
    """The largest chains with their wordings, as a plain table that takes the notebook's own style."""
    mentions = sum(len(chain.mentions) for chain in result.chains)
    facts = [plural(len(result.articles), "article"), plural(mentions, "mention")]
    facts.append(plural(len(result.chains), "chain"))
    notes = [*(f"Left out {remark(entry)}" for entry in left_out(result.intake)), *result.warnings]
    if len(notes) > 5:
        notes[5:] = [f"and {len(notes) - 5} more in .intake and .warnings"]
    head = _row("th", ["Chain", "Name", "Type", "Mentions", "Articles", "Wordings"])
    body = "".join(_row("td", _cells(chain)) for chain in result.chains[:_CHAINS_SHOWN])
    # The classes keep MathJax from reading the text between two dollar signs as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{escape(result.topic)}</b>: {", ".join(facts)}</p>'
        f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"
        f"{''.join(f'<p>{escape(note)}</p>' for note in notes)}</div>"
    )


def _cells(chain: Chain) -> list[str]:
    wordings = [
        f"{label} ({len(group)})" for label, group in by_wording(chain.mentions) if not group[0].pronoun
    ]
    if len(wordings) > _WORDINGS_SHOWN:
        wordings[_WORDINGS_SHOWN:] = [f"{len(wordings) - _WORDINGS_SHOWN} more"]
    counts = len(chain.mentions), len({mention.doc for mention in chain.mentions})
    return [chain.id, chain.name, TYPE_LABELS[chain.type], *map(str, counts), "; ".join(wordings)]


def _row(tag: str, cells: list[str]) -> str:
    return "<tr>" + "".join(f'<{tag} style="text-align:left">{escape(c)}</{tag}>' for c in cells) + "</tr>"
