"""What a page asks for, turned into corrections and a codebook. Pages name things by their ids."""

from __future__ import annotations

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from xcoref.app.codebook_changes import ACTIONS, changed_codebook
from xcoref.app.fields import get
from xcoref.app.workspace import Workspace
from xcoref.core.errors import InputError
from xcoref.core.records.chains import Chain, Mention
from xcoref.core.records.result import Result
from xcoref.core.records.wording import one_line, plural
from xcoref.edits.corrections import unplaced
from xcoref.edits.corrections.drafts import Draft
from xcoref.edits.corrections.file import REFERENCES, checked, describe
from xcoref.edits.corrections.history import Correction, by_identity, combine
from xcoref.edits.corrections.naming import CorrectionWriter
from xcoref.run.saved import now
from xcoref.run.tasks import Edits

Edit = Mapping[str, Any]


class Change:
    """One step in the making. ``edits`` is the state after it, and ``summaries`` says what it does."""

    def __init__(self, workspace: Workspace, story: str) -> None:
        self._workspace, self._story = workspace, story
        self.edits = workspace.edits
        self.summaries: list[str] = []
        self.ids: list[str] = []  # of the corrections that it made
        self._writers: dict[str, CorrectionWriter] = {}
        self._made: list[Draft | None] = []  # for each edit, the chain that it split off

    def add(self, edit: Edit) -> None:
        action = get(edit, "action", str)
        self._made.append(None)
        if action in ACTIONS:
            self._change_codebook(edit)
        elif action in ("switch", "delete"):
            self._change_correction(edit)
        elif action == "import":
            imported = checked(get(edit, "corrections", list))
            self._replace_corrections(combine(self.edits.corrections, imported))
            lost = len(unplaced(imported, self._workspace.shares(Edits(imported))))
            remark = f", of which {lost:,} match no story" if lost else ""
            self.summaries.append(f"import {plural(len(imported), 'correction')}{remark}")
        else:
            self._correct(edit)

    def _change_codebook(self, edit: Edit) -> None:
        codebook, summary = changed_codebook(self.edits.codebook, edit)
        self.edits = replace(self.edits, codebook=codebook)
        self.summaries.append(summary)
        if edit["action"] == "rename-concept":  # "not this concept" follows the concept
            renamed = {"concept": one_line(edit["name"]), "changed": now()}
            own = self.edits.corrections
            self._replace_corrections(
                [{**c, **renamed} if c.get("concept") == edit["concept"] else c for c in own]
            )

    def _change_correction(self, edit: Edit) -> None:
        known, name = by_identity(self.edits.corrections), get(edit, "id", str)
        if name not in known:
            raise InputError("that correction is no longer in the list")
        verb, correction = edit["action"], known[name]
        if verb == "delete":
            del known[name]
        else:
            is_off = get(edit, "off", bool)
            known[name] = {**correction, "off": is_off, "changed": now()}
            verb = "switch off" if is_off else "switch on"
        self.summaries.append(f"{verb}: {describe(correction)}")
        self._replace_corrections(list(known.values()))

    def _replace_corrections(self, corrections: Sequence[Correction]) -> None:
        self.edits = replace(self.edits, corrections=corrections)
        self._writers.clear()

    def _correct(self, edit: Edit) -> None:
        name = self._workspace.name_of(get(edit, "story", str, self._story))
        result, number = self._workspace.stories[name], secrets.token_hex(5)
        if name not in self._writers:
            self._writers[name] = CorrectionWriter(result, self._workspace.shares(self.edits)[name])
        writer = self._writers[name]
        given = _Request(result, writer, self._made).correction(edit)
        correction = writer.add(given | {"id": number, "story": result.topic, "made": now()})
        self.edits = replace(self.edits, corrections=[*self.edits.corrections, correction])
        self._made[-1] = writer.replay.references.made.get(number)
        self.ids.append(number)
        if edit["action"] == "accept":
            self.summaries.append(f"accept the judge’s change to “{correction['mention'][2]}”")
        else:
            self.summaries.append(describe(correction))


class _Request:
    """Reads the ids in an edit of one story."""

    def __init__(self, result: Result, writer: CorrectionWriter, made: Sequence[Draft | None]) -> None:
        self._result, self._chain_of, self._made = result, writer.replay.drafts.of, made
        self._placed = writer.replay.decisions.placed
        self._mentions = {m.id: m for m in result.mentions}

    def correction(self, edit: Edit) -> dict[str, Any]:
        given = {key: value for key, value in edit.items() if value is not None and key != "placement"}
        given |= {key: self._chain(given[key]) for key in REFERENCES if key in given}
        if "mention" in given:
            given["mentions"] = [given.pop("mention")]
        if "mentions" in given:
            given["mentions"] = [self._mention(number) for number in get(given, "mentions", list)]
            if not given["mentions"]:
                raise InputError("choose at least one mention")
        if "referent" in given:
            wanted = get(given["referent"], "id", str)
            referents = (r for chain in self._result.chains for r in chain.referents if r.id == wanted)
            given["referent"] = _found(next(referents, None), "referent")
        if given["action"] in ("accept", "reject"):
            return self._verdict(given, get(edit, "placement", int))
        return given

    def _verdict(self, given: dict[str, Any], number: int) -> dict[str, Any]:
        """An accepted change becomes the user's own, so that it outlasts a run without the judge."""
        placements = self._result.judgement.placements if self._result.judgement else ()
        placement = _found(dict(enumerate(placements)).get(number), "change of the judge")
        moved = [self._mentions[n] for n in placement.mentions]
        mentions = given.get("mentions") or [m for m in moved if m.id not in self._placed] or moved
        given = given | {"mentions": mentions}
        if given["action"] == "reject":
            return given
        home = self._chain_of(
            mentions[0] if placement.anchor in placement.mentions else self._mentions[placement.anchor]
        )
        sieved = self._result.unedited or self._result
        former = next(c for c in sieved.chains if any(m.id == mentions[0].id for m in c.mentions))
        stayed = [m for m in former.mentions if self._chain_of(m) is not home]
        if stayed and {m.id for m in home.mentions} <= {m.id for m in mentions}:
            return given | {"action": "split", "from": replace(former, mentions=tuple(stayed))}
        return given | {"action": "keep", "chain": home}

    def _mention(self, number: Any) -> Mention:
        return _found(self._mentions.get(number) if type(number) is int else None, "mention")

    def _chain(self, value: Any) -> Chain | Draft:
        if isinstance(value, Mapping) and "mention" in value:
            return self._chain_of(self._mention(value["mention"]))
        if isinstance(value, Mapping) and "made" in value:
            return _found(dict(enumerate(self._made)).get(get(value, "made", int)), "new chain")
        wanted = get(value, "id", str)
        return _found(next((chain for chain in self._result.chains if chain.id == wanted), None), "chain")


def _found(value: Any, what: str) -> Any:
    if value is None:
        raise InputError(f"this story has no such {what}")
    return value
