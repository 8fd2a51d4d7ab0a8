"""xCoRe, the neural coreference model. PyTorch is imported only when a model is loaded."""

from __future__ import annotations

from importlib.util import find_spec

from xcoref.errors import ResourceError


def require_extra() -> None:
    if missing := [name for name in ("torch", "transformers", "safetensors") if find_spec(name) is None]:
        raise ResourceError(f"xCoRe needs {', '.join(missing)}: pip install '.[neural]' in xcoref's folder")
