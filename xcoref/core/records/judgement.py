"""What a language model decided about a story's chains, apart from the sieves and the user."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass

JUDGE = "judge"  # as the sieve of a merge


@dataclass(frozen=True)
class Placement:
    """One change: the mentions with the ids ``mentions`` move to the chain of the mention ``anchor``.

    If ``anchor`` is one of them, they leave their chains and form a chain of their own.
    """

    mentions: tuple[int, ...]
    anchor: int
    concept: str = ""  # the name of the concept that they join; empty when they are taken out
    reason: str = ""  # in plain words


@dataclass(frozen=True)
class Exchange:
    """One prompt and its reply. A rerun with the same prompt uses the reply again."""

    prompt: str
    reply: str

    def key(self, model: str) -> str:
        """The first line of a prompt is left out: a story under another name is the same question."""
        question = model + "\n" + self.prompt.partition("\n")[2]
        return hashlib.sha256(question.encode("utf-8", "replace")).hexdigest()


@dataclass(frozen=True)
class Judgement:
    """The judge's changes, to be applied in order, with what is needed to repeat them."""

    model: str
    prompt_version: int
    placements: tuple[Placement, ...] = ()
    exchanges: tuple[Exchange, ...] = ()
    unknown_ids: int = 0
    failure: str = ""  # why the judge did not finish; the sieves' chains then stand
    warnings: tuple[str, ...] = ()
