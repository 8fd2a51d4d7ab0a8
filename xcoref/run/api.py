"""The Python interface, through which the command runs too."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from xcoref.core.config import Settings
from xcoref.core.options import OPTIONS, SETTINGS, PathLike, RunOptions, configured, merged
from xcoref.core.records.result import Result
from xcoref.run.results import CorpusResult, corpus_in


class Resolver:
    """Keeps the models loaded between stories.

    ``settings`` are the keys of a configuration file, such as ``method="paper"``. They win over ``config``.
    """

    def __init__(self, *, config: PathLike | None = None, **settings: Any) -> None:
        from xcoref.methods.pipeline.story import Pipeline

        self._configured = configured(config or None)
        self._pipeline = Pipeline(Settings(**merged(self._configured, settings, SETTINGS)))

    def resolve(self, source: Any, *, out: PathLike | None = None, **options: Any) -> Result:
        """Resolve one story: a folder or file, a list of texts, Articles or spaCy Docs, or a DataFrame.

        With ``out`` the result is saved there, and what that folder holds of an earlier run is used again.
        """
        from xcoref.run.corpus_run import run_story

        # The models are loaded here already, so a configuration alone starts no workers for one story.
        from_file = self._configured | {"jobs": None, "scheduler": None}
        run = RunOptions(**merged(from_file, options, OPTIONS, "option"))
        return run_story(self._pipeline, source, out, run)

    def resolve_corpus(
        self, source: Any, out: PathLike, *, topics_from: PathLike | None = None, **options: Any
    ) -> CorpusResult:
        """Resolve many stories into the folder ``out``, resuming from what it holds."""
        from xcoref.run.corpus_run import run_corpus

        run = RunOptions(**merged(self._configured, options, OPTIONS, "option"))
        work = run_corpus(self._pipeline, source, Path(out), topics_from, run)
        return corpus_in(work.out, work.topics, work.resumed)


def _split(keywords: dict[str, Any], *others: str) -> tuple[Resolver, dict[str, Any]]:
    """A resolver with the settings among ``keywords``, and the remaining options."""
    given = merged({}, keywords, ["config", *SETTINGS, *OPTIONS, *others])
    settings = {name: given.pop(name) for name in ("config", *SETTINGS) if name in given}
    return Resolver(**settings), given


def resolve(source: Any, **options: Any) -> Result:
    """Resolve one story. For several, a ``Resolver`` saves loading the models again."""
    resolver, options = _split(options, "out")
    return resolver.resolve(source, **options)


def resolve_corpus(source: Any, out: PathLike, **options: Any) -> CorpusResult:
    """Resolve many stories into the folder ``out``, resuming from what it holds.

    ``source`` is a folder of topic folders, or a pile in any form that ``resolve`` takes. A large corpus
    uses every core, unless ``jobs`` says otherwise.
    """
    resolver, options = _split(options, "topics_from")
    return resolver.resolve_corpus(source, out, **options)


def load(path: PathLike) -> Any:
    """Open a saved story as a ``Result``, or the folder of a corpus as a ``CorpusResult``."""
    from xcoref.writing import open_stories

    stories = open_stories(path)
    return corpus_in(stories.path, stories.names) if stories.is_corpus else next(iter(stories))
