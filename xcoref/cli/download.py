"""``xcoref download``: fetch models now, so that later runs need no network."""

from __future__ import annotations

import argparse

from xcoref.cli.options import add_settings, chosen_settings
from xcoref.core.config import make_settings

# Settings that have no bearing on which models a run loads.
NO_MODEL = ("sieves", "skip_sieves", "granularity", "linker", "wikipedia_url")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_settings(parser, without=NO_MODEL)
    parser.epilog = "Fetches what 'xcoref run' needs with the same flags. With --offline, it only checks."


def run(args: argparse.Namespace) -> int:
    from xcoref.methods.pipeline.models import Models
    from xcoref.resources import spacy_model

    options = chosen_settings(args, without=NO_MODEL)
    settings = make_settings({**options, "cache": False})
    spacy_model.keep_torch_out()
    models = Models()
    # Loading a model fetches it, and shows that it arrived whole.
    print(f"vectors: {models.embeddings(settings).name}", flush=True)
    if settings.parser == "spacy":
        spacy_model.model_path(offline=settings.offline)
    print(f"parser: {models.parser(settings).name}", flush=True)
    if backbone := models.backbone(settings):
        print(f"backbone: {backbone.name}")
    if settings.uses_learned_evidence:
        print(f"encoder: {models.evidence(settings).encoder.name}")
    return 0
