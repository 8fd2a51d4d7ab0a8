"""chains.json: the whole result, written the same way every time and checked when read."""

from __future__ import annotations

import json
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import MISSING, asdict, fields, replace
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from xcoref.core.errors import InputError
from xcoref.core.records.chains import Chain, ChainType, Mention, Merge, Suggestion
from xcoref.core.records.document import Article, Intake
from xcoref.core.records.judgement import Exchange, Judgement, Placement
from xcoref.core.records.result import Result
from xcoref.core.records.wording import plural

log = logging.getLogger(__name__)

FORMAT_VERSION = 3

Record = TypeVar("Record")

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
# A mention's fields from format 3 on are written only where they differ from these defaults.
_FIELDS = [field.name for field in fields(Mention)]
_UNSAID = {field.name: field.default for field in fields(Mention)[_FIELDS.index("tone") :]}
_JSON_TYPES: dict[str, tuple[type, ...]] = {
    "str": (str,),
    "int": (int,),
    "float": (float, int),
    "float | None": (float, int, type(None)),
    "bool": (bool,),
    "tuple": (list,),
    "Mapping": (dict,),
    "ChainType": (str,),
}


def dump_result(result: Result) -> bytes:
    """One record a line, so that two results can be compared with diff."""
    parts = {
        "format_version": str(FORMAT_VERSION),
        "topic": _encode(result.topic),
        "settings": json.dumps(dict(result.settings), ensure_ascii=False, sort_keys=True),
        "models": _encode(dict(sorted(result.models.items()))),
        "warnings": _encode(result.warnings),
        "intake": _lines([vars(entry) for entry in result.intake]),
        "documents": _lines([vars(a) | {"meta": dict(sorted(a.meta.items()))} for a in result.articles]),
        "chains": _chain_lines(result.chains),
        "merges": _lines([vars(m) | {"score": float(m.score)} for m in result.merges]),
        "suggestions": _lines([vars(suggestion) for suggestion in result.suggestions]),
    }
    if result.judgement:
        parts["judgement"] = _encode(asdict(result.judgement))
    if result.unedited:
        parts["unedited"] = _encode(_differences(result.unedited, result))
    text = "{\n" + ",\n".join(f'"{key}": {value}' for key, value in parts.items()) + "\n}\n"
    return text.encode("utf-8", "backslashreplace")  # a lone surrogate becomes its JSON escape


def _differences(unedited: Result, result: Result) -> dict[str, Any]:
    """The sieves' result. A chain, mention or merge that ``result`` also has is given by its id or place."""
    chains = {chain.id: chain for chain in result.chains}
    mentions = {m.id: m for chain in result.chains for m in chain.mentions}

    def chain(c: Chain) -> str | dict[str, Any]:
        return c.id if c == chains.get(c.id) else vars(c) | {"mentions": list(map(mention, c.mentions))}

    def mention(m: Mention) -> int | dict[str, Any]:
        now = vars(mentions[m.id])
        return m.id if vars(m) == now else {"id": m.id} | {k: v for k, v in vars(m).items() if v != now[k]}

    stored = {
        "settings": json.loads(json.dumps(dict(unedited.settings), sort_keys=True)),
        "models": dict(sorted(unedited.models.items())),
        "warnings": unedited.warnings,
        "chains": list(map(chain, unedited.chains)),
    }
    if unedited.merges != result.merges:
        places = {merge: n for n, merge in enumerate(result.merges)}
        stored["merges"] = [places.get(merge, vars(merge)) for merge in unedited.merges]
    return stored


def _lines(records: list[dict[str, Any]]) -> str:
    if not records:
        return "[]"
    opening = f'{{"{next(iter(records[0]))}":'  # never inside a string, where quotes are escaped
    return _encode(records).replace(f",{opening}", f",\n {opening}").replace("[", "[\n ", 1)


def _chain_lines(chains: Sequence[Chain]) -> str:
    """Each chain opens a line, and so does each of its mentions. Only a chain's id is text."""
    text = _encode(list(map(_chain, chains)))
    return text.replace('{"id":', '\n  {"id":').replace('\n  {"id":"', '\n {"id":"')


def _chain(chain: Chain) -> dict[str, Any]:
    head = {key: value for key, value in vars(chain).items() if key != "mentions"}
    return head | {"mentions": list(map(_stated, chain.mentions))}


def _stated(mention: Mention) -> dict[str, Any]:
    values = vars(mention) | {"confidence": float(mention.confidence)}
    for name, default in _UNSAID.items():
        if values[name] == default:
            del values[name]
    return values


def warn_of_lost_corrections(folder: Path, given: Sequence[Mapping[str, Any]]) -> None:
    """Call this before a result replaces the one in ``folder``: the newest file is easily forgotten."""
    from xcoref.edits.corrections.history import lacking

    try:
        with (folder / "chains.json").open("rb") as file:
            line = next(line for line in islice(file, 4) if line.startswith(b'"settings": '))
        lost = lacking(json.loads(b"{" + line.rstrip(b",\r\n") + b"}")["settings"]["corrections"], given)
    except (OSError, StopIteration, ValueError, LookupError, TypeError, AttributeError):
        return  # no earlier result, or one without corrections
    count = plural(len(lost), "correction")
    if lost and given:
        log.warning(
            "%s held %s that this run lacks; if you did not delete any, use a newer file", folder, count
        )
    elif lost:
        log.warning("%s held %s, but this run has none; to keep them, add --corrections FILE", folder, count)


def read_result(path: Path) -> Result:
    """The result in a chains.json of any format version."""
    try:
        data = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: cannot read the result: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not a whole chains.json ({error}); name a result's folder") from None
    if not isinstance(data, dict) or "format_version" not in data or "chains" not in data:
        raise InputError(f"{path}: not an xcoref result; name a result's folder or its chains.json")
    version = data["format_version"]
    if type(version) is not int or not 1 <= version <= FORMAT_VERSION:
        raise InputError(f"{path}: format_version {version!r} is unknown to this release; upgrade xcoref")
    try:
        result = _result(data)
        _check(result)
        if version == 1:
            result = _with_referents(result)
        if "judgement" in data:
            result = replace(result, judgement=_judgement(data["judgement"], result))
        if "unedited" in data:
            result = replace(result, unedited=_unedited(data, result))
    except ValueError as error:
        raise InputError(f"{path}: damaged result: {error}; run the topic again") from None
    return result


def _result(data: dict[str, Any]) -> Result:
    top = _record(Result, data | {"articles": data.get("documents"), "judgement": None, "unedited": None})
    _strings(top.warnings, "warnings")
    return replace(
        top,
        articles=tuple(map(_article, top.articles)),
        chains=tuple(_read_chain(chain, _mention) for chain in top.chains),
        merges=_records(Merge, top.merges),
        intake=_records(Intake, top.intake),
        suggestions=_records(Suggestion, top.suggestions),
    )


def _with_referents(result: Result) -> Result:
    """Format 1 has one level, so each of its chains is one referent."""
    chains = (
        replace(c, mentions=tuple(replace(m, referent=f"r{n}", referent_name=c.name) for m in c.mentions))
        for n, c in enumerate(result.chains, 1)
    )
    return replace(result, chains=tuple(chains))


def _judgement(record: Any, result: Result) -> Judgement:
    top = _record(Judgement, record)
    placements = _records(Placement, top.placements)
    _strings(top.warnings, "the judge's warnings")
    known = {m.id for chain in result.chains for m in chain.mentions}
    if not all(type(n) is int and n in known for p in placements for n in (p.anchor, *p.mentions)):
        raise ValueError("the judge places a mention that the result lacks")
    return replace(top, placements=placements, exchanges=_records(Exchange, top.exchanges))


def _unedited(data: dict[str, Any], result: Result) -> Result:
    """The reverse of ``_differences``. The two results share the records that they have in common."""
    chains = {chain.id: chain for chain in result.chains}
    mentions = {m.id: m for chain in result.chains for m in chain.mentions}
    written = {m["id"]: m for chain in data["chains"] for m in chain["mentions"]}

    def mention(m: Any) -> Mention:
        return mentions[m] if type(m) is int else _mention(written[m["id"]] | m)

    try:
        stored = data["unedited"]
        top = _record(Result, {"topic": "", "articles": []} | stored)
        merges = stored.get("merges", range(len(result.merges)))
        unedited = replace(
            result,
            chains=tuple(chains[c] if type(c) is str else _read_chain(c, mention) for c in stored["chains"]),
            merges=tuple(result.merges[m] if type(m) is int else _record(Merge, m) for m in merges),
            settings=top.settings,
            models=top.models,
            warnings=_strings(top.warnings, "warnings"),
            judgement=None,
        )
    except (LookupError, TypeError):
        raise ValueError("its unedited chains do not fit it") from None
    _check(unedited)
    return unedited


def _article(record: Any) -> Article:
    article = _record(Article, record)
    _strings(article.meta.values(), f"the metadata of {article.id!r}")
    return article


def _read_chain(record: Any, read_mention: Callable[[Any], Mention]) -> Chain:
    c = _record(Chain, record)
    return Chain(c.id, c.name, ChainType(c.type), tuple(map(read_mention, c.mentions)), c.page, c.corrected)


def _mention(record: Any) -> Mention:
    m = _record(Mention, record)
    if len(m.head_span) != 2 or list(map(type, m.head_span + m.sentence_span)) != [int, int, int, int]:
        raise ValueError(f"the head or the sentence of mention {m.id} is not a pair of offsets")
    if m.modifiers:
        _strings(m.modifiers, "modifiers")
    return m


def _strings(values: Iterable[Any], what: str) -> tuple[str, ...]:
    if not all(type(value) is str for value in values):
        raise ValueError(f"{what} must be text")
    return tuple(values)


def _records(kind: type[Record], records: Iterable[Any]) -> tuple[Record, ...]:
    return tuple([_record(kind, record) for record in records])


def _record(kind: type[Record], values: Any) -> Record:
    """A record whose fields have the types of its annotations. Keys added by later releases are ignored."""
    if type(values) is not dict:
        raise ValueError(f"a {kind.__name__} record is not an object")
    shape: Any = kind, tuple(values), tuple(map(type, values.values()))
    defaults, lists, unknown = _layout(shape)
    # A frozen dataclass's constructor sets one field at a time, which takes longer than parsing the JSON.
    record = object.__new__(kind)
    own = vars(record)
    own |= defaults | values
    for name in lists:
        own[name] = tuple(own[name])
    for name in unknown:
        del own[name]
    return record


@lru_cache(maxsize=1024)
def _layout(
    shape: tuple[Any, tuple[str, ...], tuple[type, ...]],
) -> tuple[dict[str, Any], list[str], set[str]]:
    """Checks the keys of a kind of record, and the types of their values. A file has few such shapes.

    Returns the default of every field, the fields that hold lists, and the keys that are no field.
    """
    kind, keys, types = shape
    given = dict(zip(keys, types, strict=True))
    defaults: dict[str, Any] = {
        f.name: f.default if f.default_factory is MISSING else {} for f in fields(kind)
    }
    for f in fields(kind):
        allowed = _JSON_TYPES.get(str(f.type).partition("[")[0], (type(None),))
        if (f.name in given or defaults[f.name] is MISSING) and given.get(f.name) not in allowed:
            raise ValueError(f"a {kind.__name__} record lacks a valid {f.name!r}")
    return defaults, [name for name in given if given[name] is list], given.keys() - defaults.keys()


def _check(result: Result) -> None:
    from xcoref.edits.corrections.file import find_fault

    texts = {article.id: article.text for article in result.articles}
    if len(texts) < len(result.articles) or len({c.id for c in result.chains}) < len(result.chains):
        raise ValueError("two documents or two chains share an id")
    corrections = result.settings.get("corrections", [])
    for fault in filter(None, map(find_fault, corrections if type(corrections) is list else [None])):
        raise ValueError(f"a stored correction: {fault}")
    chain_of: dict[int, str] = {}
    for chain in result.chains:
        if not chain.mentions:
            raise ValueError(f"chain {chain.id!r} is empty")
        for m in chain.mentions:
            if m.id in chain_of:
                raise ValueError(f"mention {m.id} is listed twice")
            if m.doc not in texts:
                raise ValueError(f"mention {m.id} lies in the unknown document {m.doc!r}")
            text = texts[m.doc]
            if not 0 <= m.start < m.end <= len(text) or text[m.start : m.end] != m.text:
                raise ValueError(f"mention {m.id} differs from the text of {m.doc!r} at {m.start}-{m.end}")
            if not 0 <= m.sentence_span[0] <= m.start < m.end <= m.sentence_span[1] <= len(text):
                raise ValueError(f"mention {m.id} lies outside its sentence")
            chain_of[m.id] = chain.id
    for merge in result.merges:
        if merge.left not in chain_of or chain_of[merge.left] != chain_of.get(merge.right):
            raise ValueError(f"the merge of mentions {merge.left} and {merge.right} is not inside one chain")
    if not all(s.left in chain_of and s.right in chain_of for s in result.suggestions):
        raise ValueError("a suggestion names a mention that the result lacks")
