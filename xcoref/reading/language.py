"""Whether a text is in another language than English. Doubt counts for English."""

from __future__ import annotations

from functools import cache
from typing import Any

from xcoref.errors import ResourceError

_SAMPLE = 1500  # characters from the middle, since a page's opening can be in the site's language
# A headline or a list of names fits no language well, but it leaves English a chance.
_RULED_OUT, _LIKELY = 1e-4, 0.3
_ENGLISH = frozenset(
    [
        "the",
        "and",
        "of",
        "to",
        "that",
        "with",
        "said",
        "which",
        "has",
        "was",
        "were",
        "from",
        "this",
        "they",
        "their",
        "been",
        "would",
        "its",
        "his",
        "she",
        "who",
        "it",
    ]
)


def other_language(text: str) -> str | None:
    """The ISO 639 code of what the text seems to be in, such as "de", or None if it may be English."""
    start = max(0, (len(text) - _SAMPLE) // 2)
    sample = text[start : start + _SAMPLE]
    if _is_plainly_english(sample.lower().split()):
        return None
    chances = dict(_identifier().rank(sample))
    best: str = max(chances, key=chances.__getitem__)
    return best if chances["en"] < _RULED_OUT and chances[best] > _LIKELY else None


def _is_plainly_english(words: list[str]) -> bool:
    """Most prose is, which spares a run the model: it takes as long to load as five articles to parse."""
    found = [word for word in words if word in _ENGLISH]
    return len(set(found)) >= 4 and 10 * len(found) >= len(words)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    try:
        return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    except OSError as error:  # the library unpacks its model into a temporary file
        raise ResourceError(
            f"cannot load the language detector ({error.strerror}); set TMPDIR to a folder with room"
        ) from None
