"""``xcoref explain``: the merges that put two mentions in one chain."""

from __future__ import annotations

import argparse
from collections import Counter
from difflib import get_close_matches

from xcoref.core.config import unknown
from xcoref.core.errors import InputError
from xcoref.core.records.chains import Chain, Mention
from xcoref.core.records.result import Result
from xcoref.core.records.wording import by_wording, one_line, plural, printable

_CONTEXT = 45  # characters on each side of a mention


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "result", metavar="RESULT", help="the folder of a story or a corpus, or a chains.json"
    )
    parser.add_argument("a", metavar="A", help="a wording, a mention id from mentions.csv, or doc:start-end")
    parser.add_argument("b", metavar="B", nargs="?", help="likewise (default: the main wording of A's chain)")
    parser.add_argument(
        "--topic", metavar="NAME", help="a corpus's story (default: the one with most such mentions)"
    )


def run(args: argparse.Namespace) -> int:
    from xcoref.writing import load, open_stories
    from xcoref.writing.explanation import stories_with

    stories, preface = open_stories(args.result), []
    if args.topic is not None and not stories.is_corpus:
        raise InputError(f"{args.result}: --topic is for the folder of a corpus, and this is one story")
    if args.topic is not None and args.topic not in stories.names:
        raise InputError(unknown("topic", args.topic, get_close_matches(args.topic, stories.names, 10, 0)))
    path = stories.path
    if stories.is_corpus:
        queries = [query for query in (args.a, args.b) if query is not None]
        topic, *others = [args.topic] if args.topic else stories_with(stories, queries)
        more = f" and {len(others) - 3} more" if len(others) > 3 else ""
        also = (
            f" Others that match: {', '.join(others[:3])}{more}; choose one with --topic." if others else ""
        )
        path, preface = path / topic, [f"In the story {topic}.{also}"]
    print("\n".join(map(printable, [*preface, *_explanation(load(path), args)])))
    return 0


def _explanation(result: Result, args: argparse.Namespace) -> list[str]:
    from xcoref.writing.explanation import find_mentions, shortest_path

    chain_of = {m.id: chain for chain in result.chains for m in chain.mentions}
    texts = {article.id: article.text for article in result.articles}
    starts = find_mentions(result, args.a)
    if args.b is None:
        starts, ends = _towards_main_wording(starts, _holders(starts, chain_of)[0][0])
    else:
        ends = find_mentions(result, args.b)
    if path := shortest_path(result, starts, ends):
        first, steps = path
        chain = chain_of[first.id]
        how = f"{plural(len(steps), 'merge')} between them" if steps else "and they are the same mention"
        lines = [f"Both are in chain {chain.id} “{chain.name}” ({len(chain.mentions)} in all), {how}.", ""]
        if (last := steps[-1].to if steps else first).referent != first.referent:
            names = f"“{first.referent_name}” and “{last.referent_name}”"
            lines.insert(1, f"They are two referents of one concept: {names}.")
        lines += _mention_lines(first, texts)
        for merge, mention in steps:
            measure = "probability" if merge.rule == "learned" else "score"
            made_by = f"{merge.sieve}, rule {merge.rule}, {measure} {merge.score:.2f}, {merge.level} level"
            lines += ["    |", f"    | {made_by}"]
            lines += [f"    | {merge.reason}", "    |"] if merge.reason else ["    |"]
            lines += _mention_lines(mention, texts)
    else:
        lines = ["No merges join these mentions: they are in different chains."]
        for query, side in ((args.a, starts), (args.b, ends)):
            places = [f"{c.id} “{c.name}” ({plural(n, 'mention')})" for c, n in _holders(side, chain_of)]
            more = f" and {plural(len(places) - 3, 'more chain')}" if len(places) > 3 else ""
            lines.append(f"  {query}: {', '.join(places[:3])}{more}")
        lines += _parted_by_judge(result, starts, ends)
    return lines


def _parted_by_judge(result: Result, starts: list[Mention], ends: list[Mention]) -> list[str]:
    """What the judge did to mentions that the sieves had in one chain."""
    if not (result.judgement and result.unedited):
        return []
    before = {m.id: chain.id for chain in result.unedited.chains for m in chain.mentions}
    shared = {before[m.id] for m in starts} & {before[m.id] for m in ends}
    parted = {m.id for m in (*starts, *ends) if before[m.id] in shared}
    reasons = [f"  {p.reason}" for p in result.judgement.placements if parted.intersection(p.mentions)]
    return ["The sieves had them in one chain.", *reasons] if reasons else []


def _towards_main_wording(starts: list[Mention], chain: Chain) -> tuple[list[Mention], list[Mention]]:
    """As in the report: to the nearest mention with the main wording, and from those to the first."""
    main = by_wording(chain.mentions)[0][1]
    if set(main).isdisjoint(starts):
        return starts, main
    return [m for m in starts if m != main[0]] or starts, main[:1]


def _holders(mentions: list[Mention], chain_of: dict[int, Chain]) -> list[tuple[Chain, int]]:
    chains = {chain_of[m.id].id: chain_of[m.id] for m in mentions}
    return [(chains[key], n) for key, n in Counter(chain_of[m.id].id for m in mentions).most_common()]


def _mention_lines(m: Mention, texts: dict[str, str]) -> list[str]:
    from xcoref.writing.explanation import address

    text, (first, stop) = texts[m.doc], m.sentence_span
    before, after = text[first : m.start], text[m.end : stop]
    before = "..." + before[-_CONTEXT:].partition(" ")[2] if len(before) > _CONTEXT else before
    after = after[:_CONTEXT].rpartition(" ")[0] + "..." if len(after) > _CONTEXT else after
    return [
        f"  “{one_line(m.text)}”  (mention {m.id}, {address(m)}, confidence {m.confidence:.2f})",
        "    " + one_line(f"{before}[{m.text}]{after}"),
    ]
