"""xCoRe, the neural coreference model. PyTorch is imported only when a model is loaded."""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING

from xcoref.errors import ResourceError

if TYPE_CHECKING:
    from xcoref.neural.backbone import XcoreBackbone


def require_extra() -> None:
    if missing := [name for name in ("torch", "transformers", "safetensors") if find_spec(name) is None]:
        raise ResourceError(f"xCoRe needs {', '.join(missing)}; run: pip install 'xcoref[neural]'")


def load_backbone(checkpoint: str = "", *, device: str = "auto", offline: bool = False) -> XcoreBackbone:
    """The model in a folder or under a hub name. An empty ``checkpoint`` means the shipped weights."""
    require_extra()
    from xcoref.neural.loading import load

    return load(checkpoint, device=device, offline=offline)
