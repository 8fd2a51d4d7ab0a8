"""What each action does. A listed mention ends where its correction says, or a remark tells why not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from xcoref.core.records.chains import ChainType, Mention
from xcoref.edits.corrections.drafts import Draft
from xcoref.edits.corrections.file import MARKS, title
from xcoref.edits.corrections.history import Correction
from xcoref.edits.corrections.references import NoMatch
from xcoref.edits.corrections.replay import Replay
from xcoref.edits.corrections.selection import admit_guess, exactly, listed, selected, source_of, target_of


def act(replay: Replay, correction: Correction, name: str, number: int) -> None:
    """Apply the correction with the id ``name``, which is the ``number``th."""
    replay.id, replay.number = name, number
    if correction.get("off"):
        return _pass_over(replay, correction)
    try:
        _ACTIONS[correction["action"]](replay, correction)
        replay.references.applied.add(name)
    except NoMatch as reason:
        replay.remarks[number] = [f"no longer matches and was not applied: {reason}"]
        replay.decisions.placed.update(m.id for m in replay.anchors.listed(correction.get("mentions", ())))


def _pass_over(replay: Replay, correction: Correction) -> None:
    """Later corrections describe a chain without what this one took out, and must still recognise it."""
    if correction["action"] in ("split", "move", "remove"):
        replay.references.unseen.update(m.id for m in replay.anchors.listed(correction.get("mentions", ())))


def _merge(replay: Replay, correction: Correction) -> None:
    drafts, references, reference = replay.drafts, replay.references, correction["chain"]
    source, target = references.chain(reference), target_of(replay, correction["into"])
    if "mentions" in correction:
        brought = replay.anchors.listed(correction.get("brought", ()))
        mentions = listed(replay, correction) + [m for m in brought if m.id in replay.decisions.placed]
        holders = [source] if "made_by" in reference else []
        holders += [draft for draft, _ in Counter(map(drafts.of, mentions)).most_common()]
        whole = [d for d in dict.fromkeys(holders) if references.is_whole(reference, d, mentions)]
    elif references.swallowed(reference, source):
        seen = {m for text in reference["wordings"] for m in replay.anchors.worded(text)}
        seen.update(replay.anchors.quoted(reference.get("examples", ())))
        mentions, whole = [m for m in source.mentions if m in seen], []
    else:
        mentions, whole = list(source.mentions), [source]
    if source is not target and source not in whole:
        # Merging the whole of what swallowed it would join two concepts that the user never compared.
        inside = f"that chain is now inside “{source.chain.name}”, so only its listed mentions were moved"
        replay.remark(f"matches in part: {inside}")
    replay.decisions.place(mentions)
    references.moved_in.update(m.id for m in mentions)
    for draft in whole:
        if draft is not target:
            _lose_name(replay, draft, reference)
            replay.checks.note_new(draft.mentions, target, "New in a chain that you merged")
            references.moved_in.update(m.id for m in draft.mentions)
            drafts.merge(draft, target)
    drafts.move([m for m in mentions if drafts.of(m) is not target], target)


def _move(replay: Replay, correction: Correction) -> None:
    target = target_of(replay, correction["to"])
    source = source_of(replay, correction)
    mentions = selected(replay, correction, source, target)
    if source is target:
        replay.remark("matches in part: its two chains are now one")
    _bring(replay, mentions, target)
    _note_uses(replay, correction, mentions, target)


def _keep(replay: Replay, correction: Correction) -> None:
    target = target_of(replay, correction["chain"])
    _bring(replay, selected(replay, correction, None), target)


def _split(replay: Replay, correction: Correction) -> None:
    drafts, source = replay.drafts, source_of(replay, correction)
    mentions = selected(replay, correction, source)
    if "mentions" not in correction:  # if the resolver now puts them elsewhere, it agrees with the user
        mentions = [m for m in mentions if drafts.of(m) is source]
    if not mentions:
        return
    name = title(correction.get("name", ""))
    made, count = Counter(map(drafts.of, mentions)).most_common(1)[0]
    if made is not source and 2 * count > len(made.mentions) and made not in replay.references.makers:
        drafts.move(mentions, made)  # the resolver has given them a chain already
        if name:
            made.change(name=name)
    else:
        made = drafts.split(mentions, f"u{replay.number}", name)
    replay.references.moved_in.difference_update(m.id for m in mentions)
    replay.references.made[replay.id], replay.references.makers[made] = made, replay.id
    _note_uses(replay, correction, mentions, made)


def _remove(replay: Replay, correction: Correction) -> None:
    drafts, source = replay.drafts, replay.references.chain(correction["from"], by_wordings=True)
    admit_guess(replay, correction["from"])
    mentions = selected(replay, correction, source)
    inside = [m for m in mentions if drafts.of(m) is source]
    named = mentions if "mentions" in correction or "mention" in correction else inside
    replay.decisions.removed |= dict.fromkeys(named, (source, replay.number))
    if inside:
        replay.checks.note_new(inside, source, "A new use of a wording that you removed")
        drafts.scatter(inside, f"u{replay.number}")
        replay.references.moved_in.difference_update(m.id for m in inside)
        replay.references.makers |= {drafts.of(m): replay.id for m in inside}


def _rename(replay: Replay, correction: Correction) -> None:
    reference, name = correction["chain"], title(correction["name"])
    draft = replay.references.chain(reference, by_wordings=True)
    if replay.references.lost_in(reference, draft):
        raise NoMatch(f"that chain is now a small part of “{draft.chain.name}”")
    _lose_name(replay, draft, reference)
    replay.decisions.named[draft] = replay.number
    replay.drafts.user_names.add(name)
    draft.change(name=name, type=ChainType(correction.get("type", draft.chain.type)))


def _refuse(replay: Replay, correction: Correction) -> None:
    target = replay.references.chain(correction["into"])
    mentions = replay.anchors.listed(correction["mentions"])
    if inside := [
        m for m in mentions if replay.drafts.of(m) is target and m.id not in replay.decisions.placed
    ]:
        replay.drafts.split(inside, f"u{replay.number}")
        replay.decisions.place(inside)
    replay.decisions.refusals.append((target, mentions))


def _check(replay: Replay, correction: Correction) -> None:
    draft = replay.references.chain(correction["chain"], by_wordings=True)
    replay.checks.made.append((replay.number, draft, replay.anchors.listed(correction["mentions"])))


def _reject(replay: Replay, correction: Correction) -> None:
    """Undo a judge's change. Where no judge has moved the mentions, there is nothing to undo."""
    mentions, base = exactly(replay, correction), replay.base
    replay.decisions.place(mentions)
    if not (base.judgement and base.unedited):
        return
    judged = {n for placement in base.judgement.placements for n in placement.mentions}
    for former in base.unedited.chains:
        members = judged.intersection(m.id for m in former.mentions)
        if returning := [m for m in mentions if m.id in members]:
            replay.drafts.restore(returning, former)
            replay.references.moved_in.difference_update(m.id for m in returning)
            replay.references.unseen.update(m.id for m in returning)


def _mark(replay: Replay, correction: Correction) -> None:
    values = {field: correction[field] for field in MARKS if field in correction}
    certain = {f"{field}_probability": 1.0 for field in values if field != "speaker"}
    for mention in exactly(replay, correction):
        unsourced = values.get("reported") is False and not mention.quoted
        replay.drafts.set_fields(mention, ({"speaker": ""} if unsourced else {}) | values | certain)


def _uncode(replay: Replay, correction: Correction) -> None:
    for mention in exactly(replay, correction):
        replay.decisions.uncoded.setdefault(mention.id, set()).add(correction["concept"])


def _bring(replay: Replay, mentions: Sequence[Mention], target: Draft) -> None:
    replay.references.moved_in.update(m.id for m in mentions if replay.drafts.of(m) is not target)
    replay.drafts.move(mentions, target)


def _lose_name(replay: Replay, draft: Draft, reference: Any) -> None:
    """Say so if ``draft`` is about to lose a name that the user gave to what was then another chain."""
    number = replay.decisions.named.pop(draft, 0)
    if number and not isinstance(reference, str) and title(reference) != draft.chain.name:
        replay.remark(f"was overruled by correction {replay.number}, which names the same chain", number)


def _note_uses(replay: Replay, correction: Correction, mentions: Sequence[Mention], target: Draft) -> None:
    """New uses of a placed wording: those that followed it, and those that lie in other chains."""
    others = []
    if "wording" in correction and "elsewhere" in correction:
        known = {m.id for m in replay.anchors.listed(correction["elsewhere"])}
        others = [
            m for m in replay.anchors.worded(correction["wording"]) if not m.pronoun and m.id not in known
        ]
    what = "referent" if "referent" in correction else "wording"
    replay.checks.note_new([*mentions, *others], target, f"A new use of a {what} that you placed")


_ACTIONS: dict[str, Callable[[Replay, Correction], None]] = {
    "merge": _merge,
    "move": _move,
    "keep": _keep,
    "split": _split,
    "remove": _remove,
    "rename": _rename,
    "refuse": _refuse,
    "check": _check,
    "reject": _reject,
    "mark": _mark,
    "uncode": _uncode,
}
