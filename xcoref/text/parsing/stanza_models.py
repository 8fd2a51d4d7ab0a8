"""Builds Stanza's English pipelines."""

from __future__ import annotations

import logging
from pickle import UnpicklingError
from typing import Any

from xcoref.core.errors import InputError, ResourceError

log = logging.getLogger(__name__)

_INSTALL = 'pip install "stanza[transformers]"'


def load_pipeline(processors: str, *, device: str, offline: bool, **options: Any) -> tuple[Any, str]:
    """The pipeline and its version. Stanza fetches the models that its own cache lacks."""
    try:
        import stanza
        import torch
    except ImportError as error:
        raise ResourceError(f"Stanza is not installed ({error}): {_INSTALL}") from None
    if device == "cuda" and not torch.cuda.is_available():
        raise InputError("--device cuda: PyTorch finds no GPU; use --device cpu")
    log.info("loading Stanza's %s", processors)
    try:
        pipeline = stanza.Pipeline(
            "en",
            processors=processors,
            download_method=None if offline else "reuse_resources",
            device=None if device == "auto" else device,
            logging_level="WARN",
            **options,
        )
    except ImportError as error:
        raise ResourceError(f"Stanza's coreference needs transformers and peft: {_INSTALL}") from error
    except (OSError, ValueError, RuntimeError, EOFError, UnpicklingError) as error:
        cause = " ".join(str(error).split())[:200]
        remedy = "run once without --offline" if offline else "check the connection"
        raise ResourceError(
            f"cannot load Stanza's English models ({cause}): {remedy}, or set STANZA_RESOURCES_DIR"
        ) from error
    return pipeline, f"stanza {stanza.__version__} en {stanza.__resources_version__}"
