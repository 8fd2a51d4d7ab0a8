"""A judge's replies that the user pasted into the app. They hold while a story's chains stay the same."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from xcoref.core.records.judgement import Judgement
from xcoref.core.records.result import Result
from xcoref.edits.judge.consult import Judge, JudgeSession
from xcoref.edits.judge.files import Reply
from xcoref.edits.judge.prompts import Codes, Prompt
from xcoref.study.codebook import Codebook
from xcoref.study.coding import apply_codebook

Replies = Mapping[str, Mapping[str, str]]  # by the prompt's check code: the story, the model and the text


def pasted_judgement(sieved: Result, replies: Replies, codebook: Codebook | None) -> Judgement | None:
    """The judgement in the replies, once every part of the story has one."""
    if not replies:
        return None
    checks = [prompt.check for prompt in prompts_for(sieved, None)]
    if not checks or not replies.keys() >= {*checks}:
        return None
    own = tuple(Reply("a pasted reply", replies[check]["text"], check) for check in checks)
    judge = Judge(replies[checks[-1]]["model"], replies=own)
    return JudgeSession(sieved, judge, codes_in(sieved, codebook)).from_files()


def prompts_for(sieved: Result, codebook: Codebook | None) -> list[Prompt]:
    return list(JudgeSession(sieved, Judge(), codes_in(sieved, codebook)).prompts)


def codes_in(sieved: Result, codebook: Codebook | None) -> Codes:
    """The codebook's concepts that this story has, commonest first."""
    if not codebook:
        return {}
    counts = Counter(m.code for m in apply_codebook(sieved, codebook).mentions if m.code)
    return {concept: codebook.include[concept] for concept, _ in counts.most_common()}
