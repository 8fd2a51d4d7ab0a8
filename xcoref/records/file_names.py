"""Names that every system accepts for a file or a folder."""

from __future__ import annotations

import re

_DEVICE = re.compile(r"(?i)^(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³])(?= *(?:\.|$))")
_MOST_BYTES = 200  # leaves room for a suffix within the usual 255


def safe_name(name: str) -> str:
    """Windows takes "con" and "con.txt" for a device, so they become "con-story" and "con-story.txt"."""
    name = (
        re.sub(r"[\x00-\x1f\\]", "-", name).encode("utf-8", "replace")[:_MOST_BYTES].decode(errors="ignore")
    )
    return _DEVICE.sub(r"\1-story", name.rstrip(". ")) or "story"
