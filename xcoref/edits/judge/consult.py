"""One story put to the judge, by either route. All its parts must be answered, or nothing changes."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from xcoref.core.records.chains import ChainType
from xcoref.core.records.judgement import Exchange, Judgement, Placement
from xcoref.core.records.result import Result
from xcoref.core.records.wording import plural
from xcoref.edits.judge.files import Reply
from xcoref.edits.judge.instructions import VERSION
from xcoref.edits.judge.inventory import Inventory
from xcoref.edits.judge.placing import place
from xcoref.edits.judge.prompts import DEFAULT_TOKENS, Codes, Prompt, make_prompts
from xcoref.edits.judge.replies import Answer, JudgeFailure, read_answer
from xcoref.edits.judge.tokens import estimate

if TYPE_CHECKING:
    from xcoref.edits.judge.server import Server

log = logging.getLogger(__name__)

UNNAMED = "an unnamed model"
_MAIN = 5  # mentions


@dataclass(frozen=True)
class Judge:
    """All that decides a judgement. A server's address does not, so a server may move between runs."""

    model: str = UNNAMED
    tokens: int = DEFAULT_TOKENS
    replies: tuple[Reply, ...] = ()  # none where a server is asked


class JudgeSession:
    def __init__(self, sieved: Result, judge: Judge, codes: Codes | None = None) -> None:
        self._inventory, self._judge = Inventory(sieved), judge
        self._exchanges: list[Exchange] = []
        self.prompts = make_prompts(self._inventory, judge.tokens, codes)

    def from_files(self) -> Judgement:
        """The judgement in the user's reply files."""
        replies, answers = self._judge.replies, []
        by_check = {reply.check: reply for reply in sorted(replies, key=lambda r: r.text is not None)}
        for prompt in self.prompts:
            if not (reply := by_check.get(prompt.check)):
                wanted = {prompt.check for prompt in self.prompts}
                if stale := [reply for reply in replies if reply.check not in wanted]:
                    cause = f"{stale[0].file}: this is for other chains than the present ones"
                else:
                    cause = "the replies' folder lacks a prompt of this story"
                return self._failed(f"{cause}; run without the judge, and export the prompts again")
            if reply.text is None:
                return self._failed(f"{reply.file}: this reply is missing")
            try:
                answers.append(self._read(reply.text, replace(prompt, text=reply.prompt() or prompt.text)))
            except JudgeFailure as failure:
                return self._failed(f"{reply.file}: {failure}")
        return self._judgement(answers)

    def from_server(
        self, server: Server, stored: Mapping[str, str], keep: Callable[[Exchange], None]
    ) -> Judgement:
        """``stored`` has earlier replies by ``Exchange.key``. ``keep`` is given each new usable one."""
        keys = [Exchange(prompt.text, "").key(self._judge.model) for prompt in self.prompts]
        new = [prompt for prompt, key in zip(self.prompts, keys, strict=True) if key not in stored]
        answers = []
        try:
            if new:
                server.check_open()
                log.warning(
                    "sending the articles of %s to %s (%s): %s, about %s tokens",
                    *(self._inventory.result.topic, server.address, self._judge.model),
                    *(plural(len(new), "prompt"), f"{sum(estimate(p.text) for p in new):,}"),
                )
            for prompt, key in zip(self.prompts, keys, strict=True):
                answers.append(self._read(stored[key] if key in stored else server.ask(prompt.text), prompt))
                if key not in stored:
                    keep(self._exchanges[-1])
        except JudgeFailure as failure:
            if server.discreet:  # a gateway may send its error, key and all, as the model's reply
                del self._exchanges[len(answers) :]
            part = f"part {len(answers) + 1} of {len(keys)}: " if len(keys) > 1 else ""
            return self._failed(f"{part}{failure}")
        return self._judgement(answers)

    def _read(self, reply: str, prompt: Prompt) -> Answer:
        self._exchanges.append(Exchange(prompt.text, reply))
        return read_answer(reply, prompt)

    def _failed(self, cause: str) -> Judgement:
        warning = f"the judge failed, so the chains are the sieves' own: {cause}"
        return Judgement(self._judge.model, VERSION, (), tuple(self._exchanges), 0, cause, (warning,))

    def _judgement(self, answers: Sequence[Answer]) -> Judgement:
        model, warnings = self._judge.model, []
        unknown, repeated = sum(a.unknown for a in answers), sum(a.repeated for a in answers)
        if unknown:
            warnings.append(f"the judge gave {plural(unknown, 'unknown id')}, which changed nothing")
        if repeated:
            warnings.append(f"the judge gave {plural(repeated, 'id')} a second place; the first was used")
        if answers and not any(answer.concepts for answer in answers):
            warnings.append("the judge named no concept")
        placements = place(self._inventory, answers, model)
        warnings += _fused_people(self._inventory.result, placements)
        return Judgement(model, VERSION, placements, tuple(self._exchanges), unknown, "", tuple(warnings))


def _fused_people(sieved: Result, placements: Sequence[Placement]) -> Iterator[str]:
    """Two main people with no name in common are rarely one, and a weak model's worst mistake."""
    chain_of = {m.id: chain for chain in sieved.chains for m in chain.mentions}
    for placement in placements:
        a, b = chain_of[placement.mentions[0]], chain_of[placement.anchor]
        strangers = set(a.name.split()).isdisjoint(b.name.split())
        if a.type == b.type == ChainType.PERSON_NE and strangers and len(placement.mentions) >= _MAIN:
            yield f"the judge put “{a.name}” with “{b.name}”; check that they are one person"
