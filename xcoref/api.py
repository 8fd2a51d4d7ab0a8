"""The Python interface: what ``xcoref run --topic`` does, as functions."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any

from xcoref.config import make_settings, read_config
from xcoref.pipeline.story import Pipeline
from xcoref.records.result import Result

PathLike = str | os.PathLike[str]


class Resolver:
    """Keeps the models loaded between topics.

    ``settings`` are the keys of a configuration file, such as ``method="paper"``. They win over ``config``.
    """

    def __init__(self, *, config: PathLike | None = None, **settings: Any) -> None:
        from_file, self._run_options = read_config(config) if config else ({}, {})
        self._pipeline = Pipeline(make_settings(from_file | settings))

    def resolve(
        self,
        source: Any,
        *,
        mentions: PathLike | Iterable[Mapping[str, Any]] | None = None,
        corrections: PathLike | None = None,
        outlets: PathLike | None = None,
        columns: Mapping[str, str] | None = None,
        date_order: str | None = None,
        encoding: str | None = None,
    ) -> Result:
        """Resolve one story: a folder or file, a list of texts or Articles, or a pandas DataFrame."""
        from xcoref.corrections import apply_corrections, read_corrections
        from xcoref.reading import read_mentions, read_topic

        mentions = self._run_options.get("mentions") if mentions is None else mentions
        corrections = corrections or self._run_options.get("corrections")
        topic = read_topic(
            source,
            outlets=outlets or self._run_options.get("outlets"),
            columns=columns,
            date_order=date_order,
            encoding=encoding,
            keep="usable" if mentions is None else "all",
        )
        spans = None if mentions is None else read_mentions(mentions, topic)
        edits = read_corrections(corrections) if corrections else None
        result = self._pipeline.run(topic, spans)
        return apply_corrections(result, edits) if edits is not None else result


def resolve(
    source: Any,
    *,
    mentions: PathLike | Iterable[Mapping[str, Any]] | None = None,
    corrections: PathLike | None = None,
    outlets: PathLike | None = None,
    columns: Mapping[str, str] | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    config: PathLike | None = None,
    **settings: Any,
) -> Result:
    """Resolve one story. For several, a ``Resolver`` saves loading the models again."""
    return Resolver(config=config, **settings).resolve(
        source,
        mentions=mentions,
        corrections=corrections,
        outlets=outlets,
        columns=columns,
        date_order=date_order,
        encoding=encoding,
    )


def load(path: PathLike) -> Result:
    """Open a saved result: its folder, or its chains.json."""
    from xcoref import writing

    return writing.load(path)
