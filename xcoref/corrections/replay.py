"""What each action does. Every mention that a correction lists ends where it says, or a remark tells why not.

The report's assets/replay.js does the same in the browser; a test holds the two together.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from xcoref.corrections.anchors import Anchors, count_keys
from xcoref.corrections.drafts import Draft, Drafts
from xcoref.corrections.file import title
from xcoref.corrections.history import Correction
from xcoref.corrections.references import NoMatch, References
from xcoref.records.chains import ChainType, Mention
from xcoref.records.result import Result
from xcoref.records.wording import plural


class Replay:
    def __init__(self, result: Result) -> None:
        self.drafts, self.anchors = Drafts(result), Anchors(result)
        self.references = References(self.anchors, self.drafts)
        self.remarks: dict[int, list[str]] = {}  # by the correction's number
        self.makers: dict[Draft, str] = {}  # the id of the split or removal that made a chain
        self.placed: set[int] = set()  # mentions that the user has seen and decided on
        self._barred: dict[Mention, tuple[Draft, int]] = {}  # removed, and the resolver has them elsewhere
        self._landmarks: set[int] = set()  # mentions by which a target was found
        self._named: dict[Draft, int] = {}
        self._checks: list[tuple[int, Draft, list[Mention]]] = []
        self._id, self._number = "", 0

    def take_as_done(self, correction: Correction, number: int) -> None:
        """Note a correction that the result holds already, and cannot shed."""
        if correction.get("off"):
            self._remark("stays on until the story is run again", number)
        if correction["action"] == "rename":
            self.drafts.user_names.add(title(correction["name"]))

    def apply(self, correction: Correction, name: str, number: int) -> None:
        self._id, self._number = name, number
        try:
            getattr(self, f"_{correction['action']}")(correction)
            self.references.applied.add(name)
        except NoMatch as reason:
            self.remarks[number] = [f"no longer matches and was not applied: {reason}"]
            self.placed.update(m.id for m in self.anchors.listed(correction.get("mentions", ())))

    def audit(self) -> None:
        """Settle what later corrections may have undone, and tell what changed in each checked concept."""
        for mention, (source, number) in self._barred.items():
            if self.drafts.of(mention) is source.survivor:
                self.drafts.scatter([mention], f"u{number}_m{mention.id}")
        latest = {draft.survivor: (number, seen) for number, draft, seen in self._checks}
        known = self.placed | {m.id for _, _, seen in self._checks for m in seen}
        for draft, (number, seen) in latest.items():
            new = sum(m.id not in known for m in draft.mentions)
            left = sum(self.drafts.of(m) is not draft and m.id not in self.placed for m in seen)
            if new or left:
                self._remark(f"is out of date: {plural(new, 'mention')} joined and {left:,} left", number)

    def _merge(self, correction: Correction) -> None:
        reference = correction["chain"]
        source, target = self.references.chain(reference), self._target(correction["into"])
        if "mentions" in correction:
            brought = self.anchors.listed(correction.get("brought", ()))
            listed = self._listed(correction) + [m for m in brought if m.id in self.placed]
            holders = [source] if "made_by" in reference else []
            holders += [draft for draft, _ in Counter(map(self.drafts.of, listed)).most_common()]
            whole = [d for d in dict.fromkeys(holders) if self._is_whole(reference, d, listed)]
        elif self.references.swallowed(reference, source):
            seen = {m for text in reference["wordings"] for m in self.anchors.worded(text)}
            seen.update(self.anchors.quoted(reference.get("examples", ())))
            listed, whole = [m for m in source.mentions if m in seen], []
        else:
            listed, whole = list(source.mentions), [source]
        if source is not target and source not in whole:
            # Merging the whole of what swallowed it would join two concepts that the user never compared.
            inside = f"that chain is now inside “{source.chain.name}”, so only its listed mentions were moved"
            self._remark(f"matches in part: {inside}")
        self._decided(listed)
        self.references.guests.update(m.id for m in listed)
        for draft in whole:
            if draft is not target:
                self._lose_name(draft, reference)
                self.references.guests.update(m.id for m in draft.mentions)
                self.drafts.merge(draft, target)
        self.drafts.move([m for m in listed if self.drafts.of(m) is not target], target)

    def _is_whole(self, reference: Any, draft: Draft, listed: Sequence[Mention]) -> bool:
        """Whether ``draft`` is the chain that the user merged, or a piece of it, and no other concept."""
        if (
            self.references.made.get("" if isinstance(reference, str) else reference.get("made_by", ""))
            is draft
        ):
            return True
        seen, docs = set(listed), {m.doc for m in listed}
        strangers = [m for m in self.references.own(draft) if m not in seen]
        if not strangers:
            return True
        known = sum(m in seen for m in draft.mentions)
        return known >= sum(m.doc in docs for m in strangers) and not self.references.swallowed(
            reference, draft
        )

    def _move(self, correction: Correction) -> None:
        target = self._target(correction["to"])
        source = self._source(correction)
        mentions = self._selected(correction, source, target)
        if source is target:
            self._remark("matches in part: its two chains are now one")
        self._bring(mentions, target)

    def _keep(self, correction: Correction) -> None:
        target = self._target(correction["chain"])
        self._bring(self._selected(correction, None), target)

    def _split(self, correction: Correction) -> None:
        source = self._source(correction)
        mentions = self._selected(correction, source)
        if "mentions" not in correction:  # if the resolver now puts them elsewhere, it agrees with the user
            mentions = [m for m in mentions if self.drafts.of(m) is source]
        if not mentions:
            return
        name = title(correction.get("name", ""))
        made, count = Counter(map(self.drafts.of, mentions)).most_common(1)[0]
        if made is not source and 2 * count > len(made.mentions) and made not in self.makers:
            self.drafts.move(mentions, made)  # the resolver has given them a chain already
            if name:
                made.change(name=name)
        else:
            made = self.drafts.split(mentions, f"u{self._number}", name)
        self.references.guests.difference_update(m.id for m in mentions)
        self.references.made[self._id], self.makers[made] = made, self._id

    def _remove(self, correction: Correction) -> None:
        source = self.references.chain(correction["from"], by_wordings=True)
        self._admit_guess(correction["from"])
        mentions = self._selected(correction, source)
        if "mentions" in correction:
            self._barred |= {m: (source, self._number) for m in mentions if self.drafts.of(m) is not source}
        if mentions := [m for m in mentions if self.drafts.of(m) is source]:
            self.drafts.scatter(mentions, f"u{self._number}")
            self.references.guests.difference_update(m.id for m in mentions)
            self.makers |= {self.drafts.of(m): self._id for m in mentions}

    def _rename(self, correction: Correction) -> None:
        reference, name = correction["chain"], title(correction["name"])
        draft = self.references.chain(reference, by_wordings=True)
        if self.references.swallowed(reference, draft):
            raise NoMatch(f"that chain is now a small part of “{draft.chain.name}”")
        self._lose_name(draft, reference)
        self._named[draft] = self._number
        self.drafts.user_names.add(name)
        draft.change(name=name, type=ChainType(correction.get("type", draft.chain.type)))

    def _refuse(self, correction: Correction) -> None:
        target = self.references.chain(correction["into"])
        inside = [m for m in self.anchors.listed(correction["mentions"]) if self.drafts.of(m) is target]
        if inside := [m for m in inside if m.id not in self.placed]:
            self.drafts.split(inside, f"u{self._number}")
            self._decided(inside)

    def _check(self, correction: Correction) -> None:
        draft = self.references.chain(correction["chain"], by_wordings=True)
        self._checks.append((self._number, draft, self.anchors.listed(correction["mentions"])))

    def _source(self, correction: Correction) -> Draft | None:
        """The chain that mentions leave. Listed mentions are found without it."""
        if "mentions" not in correction:
            return self.references.chain(correction["from"]) if "from" in correction else None
        with suppress(NoMatch):
            return self.references.chain(correction["from"]) if "from" in correction else None
        return None

    def _target(self, reference: Any) -> Draft:
        draft = self.references.chain(reference, by_wordings=True)
        if not self._admit_guess(reference) and self.references.swallowed(reference, draft):
            self._remark(f"matches in part: “{title(reference)}” is now a small part of “{draft.chain.name}”")
        if not isinstance(reference, str):
            for mention in self.anchors.listed(reference.get("mentions", ())):
                self._barred.pop(mention, None)
                self._landmarks.add(mention.id)
        return draft

    def _admit_guess(self, reference: Any) -> bool:
        if guessed := self.references.is_guessed(reference):
            self._remark(f"matches in part: “{title(reference)}” was found only by its wordings")
        return guessed

    def _selected(
        self, correction: Correction, source: Draft | None, target: Draft | None = None
    ) -> list[Mention]:
        """The mentions that the user chose, and new uses of their wording or referent beside them."""
        if "wording" in correction:
            alike, what = self.anchors.worded(correction["wording"]), "that wording is"
        elif "referent" in correction:
            alike, what = self.anchors.named_referent(correction["referent"]), "that referent is"
        else:
            alike = [] if "mentions" in correction else self.anchors.quoted([correction["mention"]])
            what = "the quoted mention is"
        if "mentions" in correction:
            listed = self._listed(correction)
            holders = {source, *map(self.drafts.of, listed)}
            spared = self.placed | self._landmarks
            spared |= {m.id for m in self.anchors.listed(correction.get("elsewhere", ()))}
            new = [m for m in alike if self.drafts.of(m) in holders and m.id not in spared]
            if not listed and not new:
                raise NoMatch(f"{what} not found")
            self._decided(listed)
            return sorted({*listed, *new}, key=lambda m: m.id)
        if not alike:
            raise NoMatch(f"{what} not found")
        if source and target and "mention" not in correction:
            # The mentions that the user saw follow the correction, wherever the resolver puts them now.
            holders = {source, *map(self.drafts.of, self.anchors.quoted(correction.get("examples", ())))}
            if not any(self.drafts.of(m) in (*holders, target) for m in alike):
                raise NoMatch(f"“{source.chain.name}” does not have that wording")
            alike = [m for m in alike if self.drafts.of(m) in holders]
        self._decided([m for m in alike if target or not source or self.drafts.of(m) is source])
        return sorted(alike, key=lambda m: m.id)

    def _listed(self, correction: Correction) -> list[Mention]:
        found, total = self.anchors.listed(correction["mentions"]), count_keys(correction["mentions"])
        if len(found) < total:
            self._remark(
                f"matches in part: {total - len(found):,} of its {plural(total, 'mention')} not found"
            )
        return found

    def _bring(self, mentions: Sequence[Mention], target: Draft) -> None:
        self.references.guests.update(m.id for m in mentions if self.drafts.of(m) is not target)
        self.drafts.move(mentions, target)

    def _decided(self, mentions: Sequence[Mention]) -> None:
        for mention in mentions:
            self.placed.add(mention.id)
            self._barred.pop(mention, None)

    def _lose_name(self, draft: Draft, reference: Any) -> None:
        """Say so if ``draft`` is about to lose a name that the user gave to what was then another chain."""
        number = self._named.pop(draft, 0)
        if number and not isinstance(reference, str) and title(reference) != draft.chain.name:
            self._remark(f"was overruled by correction {self._number}, which names the same chain", number)

    def _remark(self, text: str, number: int = 0) -> None:
        self.remarks.setdefault(number or self._number, []).append(text)
