"""The route for a chat window: prompts as numbered files, and the user's replies beside them."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from xcoref.core.errors import InputError
from xcoref.edits.judge.prompts import Prompt, read_header
from xcoref.edits.judge.replies import LONGEST, stated_check


@dataclass(frozen=True)
class Reply:
    """One numbered pair of files."""

    file: str
    text: str | None  # None while the prompt is unanswered
    check: str
    story: str | None = None  # these two are known only from the prompt's file
    tokens: int | None = None

    def prompt(self) -> str:
        """As it was exported, which may have been with another codebook. Empty if the file is gone."""
        path = Path(self.file)
        path = path.with_name(path.name.replace("reply", "prompt"))
        return "" if self.story is None else _read(path, whole=True)


def prompt_files(prompts: Iterable[Prompt]) -> dict[str, bytes]:
    return {f"prompt-{n}.txt": prompt.text.encode() for n, prompt in enumerate(prompts, 1)}


def read_replies(path: str | os.PathLike[str]) -> tuple[Reply, ...]:
    folder = Path(path)
    try:
        names = os.listdir(folder)
    except OSError as error:
        raise InputError(f"{folder}: cannot read the judge's replies: {error.strerror}") from None
    found = (re.fullmatch(r"(?:prompt|reply)-([1-9][0-9]{0,8})\.txt", name) for name in names)
    replies = []
    for number in sorted({int(match[1]) for match in found if match}):
        prompt, reply = folder / f"prompt-{number}.txt", folder / f"reply-{number}.txt"
        text = _read(reply, whole=True) if reply.exists() else None
        if prompt.exists() and (header := read_header(_read(prompt, whole=False))):
            replies.append(Reply(str(reply), text, header.check, header.story, header.tokens))
        elif text is not None:
            replies.append(Reply(str(reply), text, stated_check(text)))
    if all(reply.text is None for reply in replies):
        raise InputError(
            f"{folder}: no replies here; save the answer to prompt-1.txt as reply-1.txt, and so on"
        )
    return tuple(replies)


def _read(path: Path, whole: bool) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LONGEST + 1 if whole else 4096)
    except OSError as error:
        raise InputError(f"{path}: cannot read: {error.strerror}") from None
    if len(data) > LONGEST:
        raise InputError(f"{path}: too long: over {LONGEST:,} bytes")
    # Ids are ASCII, so an editor's encoding can harm only the chatter.
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if wide else "utf-8-sig", "replace")
