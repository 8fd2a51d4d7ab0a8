"""The encoder, xCoRe and the learned evidence. PyTorch is imported only when a model is loaded."""

from __future__ import annotations

from importlib.util import find_spec

from xcoref.core.errors import ResourceError


def require_extra() -> None:
    """The shipped weights need no extra. Other encoders, and training xCoRe, do."""
    if find_spec("transformers") is None:
        raise ResourceError("this needs transformers: pip install '.[neural]' in xcoref's folder")
