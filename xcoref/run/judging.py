"""The judge's place in a run. It is asked from the user's own process, so no worker ever holds the key."""

from __future__ import annotations

import json
import logging
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from xcoref.core.errors import InputError
from xcoref.core.options import RunOptions
from xcoref.core.records.judgement import Exchange, Judgement
from xcoref.core.records.result import Result
from xcoref.core.records.wording import one_line, plural, printable
from xcoref.edits.judge.consult import UNNAMED, Judge, JudgeSession
from xcoref.edits.judge.files import prompt_files, read_replies
from xcoref.edits.judge.prompts import check_limit
from xcoref.run.pasted import codes_in
from xcoref.run.progress import report
from xcoref.run.tasks import Task
from xcoref.study.codebook import Codebook
from xcoref.study.coding import codebook_of
from xcoref.writing.chains_json import read_result
from xcoref.writing.folder import OutputFolder

if TYPE_CHECKING:
    from xcoref.edits.judge.server import Server

log = logging.getLogger(__name__)

# Replies cost time and money. Each is saved as it arrives, and outlasts a kill or a run without the judge.
JOURNAL = "judge-replies.json"
_FORMAT_VERSION = 1


class Judging:
    def __init__(self, judge: Judge, server: Server | None = None) -> None:
        self.judge, self.server = judge, server

    @classmethod
    def chosen(cls, run: RunOptions, offline: bool) -> Judging | None:
        """The judge that the options ask for. A mistake in them is raised before any work."""
        for name in ("judge", "judge_model", "judge_replies"):
            value, kinds = getattr(run, name), (str, os.PathLike) if name == "judge_replies" else str
            if value is not None and not (isinstance(value, kinds) and str(value).strip()):
                raise InputError(f"--{name.replace('_', '-')} cannot be {value!r}")
        if run.judge and run.judge_replies:
            raise InputError("give either --judge or --judge-replies, not both")
        model = one_line(printable(run.judge_model or UNNAMED))
        if run.judge_replies:
            replies = read_replies(run.judge_replies)
            exported = next((reply.tokens for reply in replies if reply.tokens), None)
            return cls(Judge(model, check_limit(run.judge_tokens or exported), replies))
        if not run.judge:
            if run.judge_model or run.judge_tokens is not None:
                raise InputError("--judge-model and --judge-tokens need --judge URL or --judge-replies DIR")
            return None
        if not run.judge_model:
            raise InputError("--judge needs --judge-model NAME, the model's name on that server")
        from xcoref.edits.judge.server import Server

        return cls(Judge(model, check_limit(run.judge_tokens)), Server(run.judge, model, offline))

    def of_topic(self, name: str) -> Judge:
        """The judge with one topic's replies only, so that a new reply disturbs no other topic."""
        if self.server:
            return self.judge
        return replace(self.judge, replies=tuple(r for r in self.judge.replies if r.story in (name, None)))

    def announce(self, topics: int, characters: int) -> None:
        """Before a corpus's chains exist, only its length can tell what it will cost."""
        if self.server and topics and not self.server.offline:
            tokens = characters * (0.75 + 4500 / self.judge.tokens)  # each part repeats the instructions
            size = f"{plural(topics, 'topic')}, roughly {tokens:,.0f} tokens"
            log.warning("the judge at %s will be sent the articles of up to %s", self.server.address, size)

    def judged(self, sieved: Result, task: Task, folder: OutputFolder | None) -> Judgement:
        """For a story that is run alone, a bad reply file is bad input, and an earlier result stays."""
        report("judging")
        judgement = self._consult(sieved, task.edits.judge or self.judge, task.edits.codebook, folder)
        if judgement.failure and not (self.server or task.in_corpus):
            raise InputError(judgement.failure)
        for warning in judgement.warnings:
            log.warning("%s: %s", sieved.topic, warning)
        return judgement

    def _consult(
        self, sieved: Result, judge: Judge, codebook: Codebook | None, folder: OutputFolder | None
    ) -> Judgement:
        session = JudgeSession(sieved, judge, codes_in(sieved, codebook))
        if not self.server:
            return session.from_files()
        journal = _read_journal(folder) if folder else {}

        def keep(exchange: Exchange) -> None:
            journal[exchange.key(judge.model)] = exchange.reply
            if folder:
                content = {"format_version": _FORMAT_VERSION, "replies": journal}
                folder.write({JOURNAL: json.dumps(content, indent=1, sort_keys=True).encode()})

        if folder:
            folder.check([JOURNAL])
        return session.from_server(self.server, (_in_result(folder) if folder else {}) | journal, keep)


def exported_prompts(results: Iterable[Result], tokens: int | None) -> dict[str, bytes]:
    """The prompts that a server would get, numbered through all the stories. They show the sieves' chains."""
    judge, prompts = Judge(tokens=check_limit(tokens)), []
    for result in results:
        sieved = result.unedited or result
        if sieved.settings.get("corrections"):
            raise InputError(
                f"{result.topic}: the chains before its corrections are not stored; run it again"
            )
        prompts += JudgeSession(sieved, judge, codes_in(sieved, codebook_of(result))).prompts
    if not prompts:
        raise InputError("the result has no mentions to judge")
    return prompt_files(prompts)


def _read_journal(folder: OutputFolder) -> dict[str, str]:
    path = folder.path / JOURNAL
    if not path.exists():
        return {}
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        data = json.loads(path.read_bytes())
        replies = dict(data["replies"])
        if data["format_version"] == _FORMAT_VERSION and all(type(r) is str for r in replies.values()):
            return replies
    raise InputError(f"{path}: cannot read the judge's stored replies; delete the file to ask again")


def _in_result(folder: OutputFolder) -> dict[str, str]:
    """The replies in chains.json, which is all that a copied or saved result has."""
    with suppress(InputError):
        judgement = read_result(folder.path / "chains.json").judgement
        if judgement and not judgement.failure:
            return {exchange.key(judgement.model): exchange.reply for exchange in judgement.exchanges}
    return {}
