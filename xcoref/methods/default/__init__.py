"""The default method: referents first, then concepts."""
