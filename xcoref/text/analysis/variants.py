"""Forms of one name that is no person's: "the Rovers" and "Leeds Rovers", "Acme" and "Acme Bank"."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from xcoref.core.records.document import Document
from xcoref.text.analysis.names import Name, Parts

_JOINING = ("of", "for", "and", "on", "in", "the")
_COMPARED = 20  # names with the same initials


def full_forms(groups: Mapping[Parts, Sequence[Name]]) -> dict[Parts, Parts]:
    """For each form that respells or shortens exactly one other name of the story, that name."""
    options: dict[Parts, list[Parts]] = defaultdict(list)
    spelt: dict[str, Parts] = {}
    by_initials: dict[str, list[Parts]] = defaultdict(list)
    for parts in sorted(groups, key=lambda parts: (-len(parts), -len("".join(parts)), parts)):
        initials = "".join(part[0] for part in parts if part not in _JOINING)
        same = spelt.setdefault(_letters(parts), parts)
        longer = [full for full in by_initials[initials][:_COMPARED] if _abbreviates(parts, full)]
        if same != parts or longer:
            options[parts] = [same if same != parts else longer[0]]
        by_initials[initials].append(parts)
        for short in _short_forms(parts, initials):
            if short in groups and _introduces(groups[parts], groups[short]):
                options[short].append(parts)
    full: dict[Parts, Parts] = {}
    for parts in sorted(options, key=lambda parts: (-len(parts), -len("".join(parts)))):
        ranked = sorted(
            {full.get(other, other) for other in options[parts]}, key=lambda p: (-len(groups[p]), p)
        )
        if len(ranked) == 1 or (ranked and len(groups[ranked[0]]) > 2 * len(groups[ranked[1]])):
            full[parts] = ranked[0]
    return full


def _letters(parts: Parts) -> str:
    """Without spaces, and with "Centre" and "Organisation" spelt one way."""
    return "".join(re.sub("tre$", "ter", part).replace("isation", "ization") for part in parts)


def _abbreviates(short: Parts, full: Parts) -> bool:
    """Word for word, by its first letters or by its consonants: "Natl Assoc"."""

    def fits(a: str, b: str) -> bool:
        rest = iter(b)
        skeleton = a[-1] == b[-1] and len(a) <= len(b) / 2 + 1 and all(letter in rest for letter in a)
        return a == b or (
            len(a) > 2 and a.isalpha() and len(b) > len(a) + 2 and (b.startswith(a) or skeleton)
        )

    return len(short) == len(full) > 1 and all(map(fits, short, full))


def _short_forms(parts: Parts, initials: str) -> Iterator[Parts]:
    """Its first words, its last words or its initials. "Bank of Ely" gives neither "Bank" nor "Ely"."""
    for cut in range(1, len(parts)):
        if not any(part in _JOINING for part in parts[:cut]) and parts[cut] not in _JOINING:
            yield parts[cut:]
        if parts[cut] not in _JOINING or cut > 2:
            yield parts[:cut]
    if len(initials) > 1:
        yield (initials,)


def _introduces(full: Sequence[Name], short: Sequence[Name]) -> bool:
    """News gives a full name early and shortens it later. So "Acme", named first, is not "Acme Maps"."""
    if any(name.parts[-1].isdigit() for name in full[:1]):
        return False
    firsts: dict[Document, int] = {}
    for name in full:
        firsts.setdefault(name.document, name.first)
    earlier = sum(name.first < firsts.get(name.document, 0) for name in short)
    return earlier <= max(len(firsts), len(short) / 5) and (len(full) > 1 or len(short) < 10)
