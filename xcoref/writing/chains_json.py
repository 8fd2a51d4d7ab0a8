"""chains.json: the whole result, written the same way every time and checked when read."""

from __future__ import annotations

import json
import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, asdict, fields, replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from xcoref.core.errors import InputError
from xcoref.core.records.chains import Chain, ChainType, Mention, Merge, Suggestion
from xcoref.core.records.document import Article, Intake
from xcoref.core.records.judgement import Exchange, Judgement, Placement
from xcoref.core.records.result import Result
from xcoref.core.records.wording import plural

log = logging.getLogger(__name__)

FORMAT_VERSION = 3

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
        "chains": "[" + ",".join(map(_chain, result.chains)) + "]",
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
    """The sieves' result, with each mention and merge that ``result`` also has as a number."""
    mentions = {m.id: vars(m) for chain in result.chains for m in chain.mentions}
    places = {merge: n for n, merge in enumerate(result.merges)}

    def mention(m: Mention) -> int | dict[str, Any]:
        changed = {key: value for key, value in vars(m).items() if value != mentions[m.id][key]}
        return {"id": m.id, **changed} if changed else m.id

    return {
        "settings": json.loads(json.dumps(dict(unedited.settings), sort_keys=True)),
        "models": dict(sorted(unedited.models.items())),
        "warnings": unedited.warnings,
        "chains": [vars(c) | {"mentions": [mention(m) for m in c.mentions]} for c in unedited.chains],
        "merges": [places.get(merge, vars(merge)) for merge in unedited.merges],
    }


def _lines(records: list[dict[str, Any]], indent: str = " ") -> str:
    if not records:
        return "[]"
    opening = f'{{"{next(iter(records[0]))}":'  # never inside a string, where quotes are escaped
    return _encode(records).replace(f",{opening}", f",\n{indent}{opening}").replace("[", f"[\n{indent}", 1)


def _chain(chain: Chain) -> str:
    head = _encode({key: value for key, value in vars(chain).items() if key != "mentions"})
    return f'\n {head[:-1]},"mentions":{_lines(list(map(_stated, chain.mentions)), "  ")}}}'


def _stated(mention: Mention) -> dict[str, Any]:
    values = vars(mention) | {"confidence": float(mention.confidence)}
    return {name: value for name, value in values.items() if value != _UNSAID.get(name, MISSING)}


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
            result = replace(result, unedited=_unedited(data))
    except ValueError as error:
        raise InputError(f"{path}: damaged result: {error}; run the topic again") from None
    return result


def _result(data: dict[str, Any]) -> Result:
    top = _values(Result, data | {"articles": data.get("documents")})
    return Result(
        topic=top["topic"],
        articles=tuple(_article(record) for record in top["articles"]),
        chains=tuple(_read_chain(record) for record in top["chains"]),
        merges=tuple(Merge(**_values(Merge, record)) for record in top.get("merges", ())),
        settings=top.get("settings", {}),
        models=top.get("models", {}),
        intake=tuple(Intake(**_values(Intake, record)) for record in top.get("intake", ())),
        warnings=_strings(top.get("warnings", ()), "warnings"),
        suggestions=tuple(Suggestion(**_values(Suggestion, record)) for record in top.get("suggestions", ())),
    )


def _with_referents(result: Result) -> Result:
    """Format 1 has one level, so each of its chains is one referent."""
    chains = (
        replace(c, mentions=tuple(replace(m, referent=f"r{n}", referent_name=c.name) for m in c.mentions))
        for n, c in enumerate(result.chains, 1)
    )
    return replace(result, chains=tuple(chains))


def _judgement(record: Any, result: Result) -> Judgement:
    values = _values(Judgement, record)
    values["placements"] = tuple(Placement(**_values(Placement, p)) for p in values.get("placements", ()))
    values["exchanges"] = tuple(Exchange(**_values(Exchange, e)) for e in values.get("exchanges", ()))
    _strings(values.get("warnings", ()), "the judge's warnings")
    known = {m.id for chain in result.chains for m in chain.mentions}
    if not all(type(n) is int and n in known for p in values["placements"] for n in (p.anchor, *p.mentions)):
        raise ValueError("the judge places a mention that the result lacks")
    return Judgement(**values)


def _unedited(data: dict[str, Any]) -> Result:
    """The reverse of ``_differences``."""
    mentions = {m["id"]: m for chain in data["chains"] for m in chain["mentions"]}
    try:
        stored = data["unedited"]
        chains = [
            c
            | {"mentions": [mentions[m] if type(m) is int else mentions[m["id"]] | m for m in c["mentions"]]}
            for c in stored["chains"]
        ]
        merges = [data["merges"][m] if type(m) is int else m for m in stored["merges"]]
    except (LookupError, TypeError):
        raise ValueError("its unedited chains do not fit it") from None
    result = _result(data | stored | {"chains": chains, "merges": merges})
    _check(result)
    return result


def _article(record: Any) -> Article:
    article = Article(**_values(Article, record))
    _strings(article.meta.values(), f"the metadata of {article.id!r}")
    return article


def _read_chain(record: Any) -> Chain:
    values = _values(Chain, record)
    values.update(type=ChainType(values["type"]), mentions=tuple(map(_mention, values["mentions"])))
    return Chain(**values)


def _mention(record: Any) -> Mention:
    values = _values(Mention, record)
    for name in ("head_span", "sentence_span"):
        if [type(offset) for offset in values[name]] != [int, int]:
            raise ValueError(f"the {name} of mention {values['id']} is not a pair of offsets")
    _strings(values.get("modifiers", ()), "modifiers")
    return Mention(**values)


def _strings(values: Iterable[Any], what: str) -> tuple[str, ...]:
    if not all(type(value) is str for value in values):
        raise ValueError(f"{what} must be text")
    return tuple(values)


@cache
def _schema(record_type: Any) -> list[tuple[str, tuple[type, ...], bool]]:
    """Each field's name, its JSON types, and whether it is required."""
    return [
        (f.name, _JSON_TYPES[str(f.type).partition("[")[0]], f.default is f.default_factory is MISSING)
        for f in fields(record_type)
        if f.name not in ("judgement", "unedited")
    ]


def _values(record_type: type, record: Any) -> dict[str, Any]:
    """The fields of a record, checked against its annotations. Keys added by later releases are ignored."""
    if not isinstance(record, Mapping):
        raise ValueError(f"a {record_type.__name__} record is not an object")
    values = {}
    for name, types, required in _schema(record_type):
        if name in record or required:
            value: Any = record.get(name)
            if type(value) not in types:
                raise ValueError(f"a {record_type.__name__} record lacks a valid {name!r}")
            values[name] = tuple(value) if type(value) is list else value
    return values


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
