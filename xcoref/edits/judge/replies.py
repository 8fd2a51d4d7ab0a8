"""A model's reply to the ids that it chose. Nothing else of a reply reaches the chains."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from xcoref.core.errors import XcorefError
from xcoref.edits.judge.prompts import Prompt

LONGEST = 2_000_000  # characters of a reply

_OPENING = re.compile(r'\{\s*"')
_TRIES = 20  # braces that may open the answer
_TRAILING_COMMA = re.compile(r",(?=\s*[\]}])")
_CHAT_MARKS = str.maketrans("“”\u00a0", '"" ')
_CATCH_ALL = 0.6  # of a prompt's mentions, in one concept
_ENOUGH_TO_TELL = 20  # chains


class JudgeFailure(XcorefError):
    """The judge gave no usable answer."""


@dataclass
class Answer:
    prompt: Prompt
    concepts: list[list[str]] = field(default_factory=list)
    out: list[str] = field(default_factory=list)
    unknown: int = 0
    repeated: int = 0


def stated_check(reply: str) -> str:
    found = re.findall(r'check["”]\s*:\s*["“](\w+)', reply)
    return found[-1].lower() if found else ""


def read_answer(reply: str, prompt: Prompt) -> Answer:
    """The last JSON object in a reply, whatever stands around it. An id keeps its first place."""
    data = _last_object(reply)
    check = str(data.get("check", "")).strip().lower()
    if not check:
        raise JudgeFailure("the reply lacks the check code, so the model may not have read the whole prompt")
    if check != prompt.check:
        raise JudgeFailure("the reply has the wrong check code, so it does not answer the present chains")
    answer, seen = Answer(prompt), set()

    def known(values: Any) -> list[str]:
        if not isinstance(values, list):
            raise JudgeFailure("the reply does not give its ids as lists")
        names = []
        for name in dict.fromkeys(str(value).strip().lower() for value in values):
            if name not in prompt.weights:
                answer.unknown += 1
            elif name in seen:
                answer.repeated += 1
            else:
                seen.add(name)
                names.append(name)
        return names

    for concept in data["concepts"]:
        record = concept if isinstance(concept, dict) else {"ids": concept}
        if names := known(record.get("ids")):
            answer.concepts.append(names)
    answer.out = known(data.get("out") or [])
    _check_sense(answer, len(seen))
    return answer


def _last_object(reply: str) -> dict[str, Any]:
    """The object around the last "concepts" key. Any before it is a draft."""
    reply = reply.rpartition("</think>")[2]
    for text in (reply, _TRAILING_COMMA.sub("", reply.translate(_CHAT_MARKS))):
        keys = [match.start() for match in re.finditer(r'"concepts"\s*:', text)]
        openings = [match.start() for match in _OPENING.finditer(text, 0, keys[-1] + 1)] if keys else []
        for start in reversed(openings[-_TRIES:]):
            with suppress(ValueError, RecursionError):
                data, end = json.JSONDecoder(strict=False).raw_decode(text, start)
                if end > keys[-1] and isinstance(data.get("concepts"), list):
                    return dict(data)
    if openings:
        raise JudgeFailure("the reply's JSON is cut short, malformed or without a list of concepts")
    raise JudgeFailure("the reply holds no JSON object with concepts")


def _check_sense(answer: Answer, known: int) -> None:
    if answer.unknown > known:
        raise JudgeFailure(f"{answer.unknown:,} of the reply's {answer.unknown + known:,} ids are unknown")
    chains = {name: weight for name, weight in answer.prompt.weights.items() if name.startswith("c")}
    if len(chains) >= _ENOUGH_TO_TELL:
        for names in answer.concepts:
            sizes = sorted(chains.get(name, 0) for name in names)
            if sum(sizes[:-1]) > _CATCH_ALL * (sum(chains.values()) - sizes[-1]):
                raise JudgeFailure("the reply puts most of the story into one concept")
