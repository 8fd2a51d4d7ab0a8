"""Ids and outlet names for drafts. They depend on names and contents, never on the order of files."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

from xcoref.reading.fields import host
from xcoref.reading.records import Draft, composed


def assign_ids(batches: Sequence[Sequence[Draft]]) -> None:
    """A file's one article is known by the file's stem; one of many by its own id, or the stem and a number.

    Articles that would share an id take the folder, then the extension, then a number.
    """
    drafts, choices = [], []
    for batch in batches:
        articles = [draft for draft in batch if draft.status != "ignored"]
        for n, draft in enumerate(articles, 1):
            drafts.append(draft)
            choices.append(_choices(draft, f"-{n}" if len(articles) > 1 else ""))
    # An input without text never takes the plain name from one that has text.
    taken: set[str] = set()
    for with_text in (True, False):
        waiting = [i for i, draft in enumerate(drafts) if bool(draft.text.strip()) == with_text]
        for level in range(3):
            counts = Counter(choices[i][level] for i in waiting)
            free = {i for i in waiting if counts[choices[i][level]] == 1 and choices[i][level] not in taken}
            for i in free:
                drafts[i].id = choices[i][level]
            taken.update(drafts[i].id for i in free)
            waiting = [i for i in waiting if i not in free]
        numbers: Counter[str] = Counter()
        for i in sorted(waiting, key=lambda i: (drafts[i].text, drafts[i].outlet)):
            base = choices[i][0]
            while not numbers[base] or f"{base}-{numbers[base]}" in taken:
                numbers[base] += 1
            drafts[i].id = f"{base}-{numbers[base]}"
            taken.add(drafts[i].id)


def _choices(draft: Draft, number: str) -> tuple[str, str, str]:
    if not draft.file:
        return draft.id, draft.id, draft.id
    path = draft.file.removesuffix(PurePosixPath(draft.file).suffix)
    if draft.id:
        return draft.id, f"{path}-{draft.id}", f"{draft.file}-{draft.id}"
    return draft.stem + number, path + number, draft.file + number


def settle_outlets(drafts: Sequence[Draft]) -> None:
    """Give every article an outlet to be compared by, and every outlet and group one spelling."""
    for draft in drafts:
        draft.outlet = draft.outlet or host(draft.meta.get("url", ""))
    for field in ("outlet", "group"):
        names = [composed(getattr(draft, field)) for draft in drafts]
        counts = Counter(names)
        # The most frequent spelling is written last, and so stays.
        ordered = sorted(counts, key=lambda name: (counts[name], -name.count(" "), name))
        usual = {_folded(name): name for name in ordered}
        for draft, name in zip(drafts, names, strict=True):
            setattr(draft, field, usual[_folded(name)])
    for draft in drafts:
        draft.outlet = draft.outlet or draft.id


def _folded(name: str) -> str:
    """Exports leave stray spaces, even inside a word."""
    return name.casefold().removeprefix("www.").replace(" ", "")
