"""A study before its first run: the chosen files, how they are read, and the run itself."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import IO, Any

from xcoref.app.job import Job
from xcoref.app.uploads import relative_path, without_folder
from xcoref.core.errors import InputError
from xcoref.core.records.document import Article
from xcoref.core.records.intake import flagged, left_out, remark, set_aside
from xcoref.core.records.wording import count_words, shorten
from xcoref.reading import limits, read_topic
from xcoref.reading.formats import most_bytes
from xcoref.study.codebook import Codebook

ROLES = ("articles", "codebook", "outlets")
INPUTS = "_input"  # the folder in a new study that keeps copies of its files

_ROWS_SHOWN, _REMARKS_SHOWN = 6, 20
_STORY_ARTICLES, _STORY_DAYS = 30, 10  # beyond either, the articles are probably of several stories


class NewStudy:
    def __init__(self, home: Path) -> None:
        self.home = home  # where its folder is made
        self.job: Job | None = None
        self._staging = tempfile.TemporaryDirectory(prefix="xcoref-")
        self._root = Path(self._staging.name)
        self._sizes: dict[Path, int] = {}
        self._made: set[Path] = set()  # a cancelled run may be repeated in these

    def close(self) -> None:
        if self.job:
            self.job.cancel()
        self._staging.cleanup()

    def chosen(self, role: str) -> list[str]:
        folder = self._root / role
        return sorted(path.relative_to(folder).as_posix() for path in self._sizes if folder in path.parents)

    def limit_for(self, name: str) -> int:
        """The most bytes that a further file may have."""
        return min(most_bytes(Path(name).suffix.lower()), limits.UNPACKED_BYTES - sum(self._sizes.values()))

    def add(self, role: str, name: str, content: IO[bytes]) -> None:
        if role != "articles":
            self.clear(role)
        path = self._root / role / relative_path(name)
        if path in self._sizes:
            raise InputError(f"{name}: a file of this name is chosen already; rename one, or start again")
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("wb") as file:
                shutil.copyfileobj(content, file)
        except BaseException:
            path.unlink(missing_ok=True)
            raise
        self._sizes[path] = path.stat().st_size

    def clear(self, role: str) -> None:
        shutil.rmtree(self._root / role, ignore_errors=True)
        self._sizes = {path: size for path, size in self._sizes.items() if path.exists()}

    def reading(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """What a run would make of the files, or why it could not."""
        found: dict[str, Any] = {"header": [], "columns": {}}

        def note_table(header: Sequence[str], columns: Mapping[str, str]) -> None:
            names = dict.fromkeys([*found["header"], *filter(str.strip, header)])
            found.update(header=list(names), columns={**columns, **found["columns"]})

        try:
            if path := self._single(self._root, "codebook"):
                codebook = Codebook.read(path)
                found["codebook"] = {"concepts": list(codebook.include), "unread": codebook.unread}
            outlets = self._single(self._root, "outlets")
            topic = read_topic(self._root / "articles", outlets=outlets, on_table=note_table, **options)
        except InputError as error:
            return found | {"error": self._plain(str(error))}
        noted = [*left_out(topic.intake), *set_aside(topic.intake), *flagged(topic.intake)]
        return (
            found
            | _summary(topic.articles)
            | {
                "leftOut": len(left_out(topic.intake)),
                "remarks": [self._plain(remark(entry)) for entry in noted[:_REMARKS_SHOWN]],
                "moreRemarks": max(0, len(noted) - _REMARKS_SHOWN),
            }
        )

    def free_name(self) -> str:
        files = self.chosen("articles")
        stem = Path(files[0]).stem if len(files) == 1 else "study"
        names = (stem + f"-{n}" * (n > 1) for n in range(1, 10_000))
        return next(name for name in names if self._is_free(self.home / name))

    def run(
        self, name: str, is_corpus: bool, options: Mapping[str, Any], then: Callable[[Path], None]
    ) -> None:
        """Copy the files into a new folder of that name, and run into it."""
        if not self.chosen("articles"):
            raise InputError("choose the articles first")
        if not name.strip(". ") or relative_path(name).name != name or name.startswith("."):
            raise InputError(f"“{name}” cannot name a folder; use letters, digits, spaces and hyphens")
        if not self._is_free(out := self.home / name):
            raise InputError(f"{out} exists already; choose another name")
        if out not in self._made:
            out.mkdir()
            self._made.add(out)
        shutil.rmtree(inputs := out / INPUTS, ignore_errors=True)
        for role in filter(self.chosen, ROLES):  # a result takes the name of its articles' folder
            shutil.copytree(self._root / role, inputs / role / (name if role == "articles" else ""))
        files = {role: self._single(inputs, role) for role in ROLES[1:]} | {
            "source": inputs / "articles" / name,
            "out": out,
        }
        order = {key: os.fspath(path) for key, path in files.items() if path}
        self.job = Job({**order, **options, "is_corpus": is_corpus}, lambda: then(out))

    def _is_free(self, path: Path) -> bool:
        return path in self._made or not os.path.lexists(path)

    def _single(self, root: Path, role: str) -> Path | None:
        return next((root / role / name for name in self.chosen(role)), None)

    def _plain(self, text: str) -> str:
        for role in ROLES:
            text = without_folder(text, self._root / role)
        return text.removeprefix(": ")


def _summary(articles: Sequence[Article]) -> dict[str, Any]:
    days = sorted({a.date[:10] for a in articles if len(a.date) >= 10})
    span = (date.fromisoformat(days[-1]) - date.fromisoformat(days[0])).days if days else 0
    return {
        "articles": len(articles),
        "outlets": len({a.outlet for a in articles} - {""}),
        "groups": Counter(a.group for a in articles if a.group).most_common(),
        "dates": days[:1] + days[-1:],
        "undated": sum(not a.date for a in articles),
        "isCorpus": len(articles) > _STORY_ARTICLES or span > _STORY_DAYS,
        "rows": [
            [a.id, a.outlet, a.group, a.date, shorten(a.title, 80), _opening(a), count_words(a.text)]
            for a in articles[:_ROWS_SHOWN]
        ],
    }


def _opening(article: Article) -> str:
    return shorten(article.text.removeprefix(article.title)[:1000], 120)
