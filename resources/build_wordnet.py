"""Build the bundled WordNet tables.

    apt-get install wordnet-base wordnet-sense-index
    pip install nltk
    python resources/build_wordnet.py [FOLDER]

FOLDER holds the WordNet 3.0 database files. `xcoref/resources/wordnet.py` describes the tables.
"""

from __future__ import annotations

import argparse
import io
import re
import shutil
import tempfile
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from xcoref.resources.wordnet import FORMAT, INSTANCE, LEXNAMES, PARTS, SOCIAL, TABLES

DEBIAN = Path("/usr/share/wordnet")
_SOCIAL_GLOSS = re.compile("people|person|social|institution")
_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


@contextmanager
def open_wordnet(folder: Path) -> Iterator[Any]:
    """NLTK's reader, on a copy with the `lexnames` file that it needs and Debian omits."""
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class English(WordNetCorpusReader):
        def map_wn(self, version: str = "wordnet") -> None:
            """Skip the mapping that serves other languages: it would read all of WordNet twice."""

    if not (folder / "index.sense").is_file():
        raise SystemExit(f"{folder} has no index.sense: install wordnet-base and wordnet-sense-index")
    with tempfile.TemporaryDirectory() as root, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        copy = Path(shutil.copytree(folder, Path(root, "corpora", "wordnet")))
        numbers = {name: n for n, name in enumerate(_FILES.values(), 1)}
        rows = (f"{i:02}\t{name}\t{numbers[name.split('.')[0]]}\n" for i, name in enumerate(LEXNAMES))
        (copy / "lexnames").write_text("".join(rows))
        nltk.data.path.append(root)
        yield English(str(copy), None)


def spelling(lemma: Any) -> str:
    return str(lemma.name()).replace("_", " ")


def build(reader: Any) -> dict[str, np.ndarray]:
    synsets = [synset for pos in PARTS for synset in reader.all_synsets(pos)]
    number = {_address(synset): i for i, synset in enumerate(synsets)}
    spellings = {spelling(lemma) for synset in synsets for lemma in synset.lemmas()}
    words = sorted({word.lower() for word in spellings})
    cased = sorted(spellings - set(words))
    position = {word: i for i, word in enumerate(words + cased)}
    with reader.open("cntlist.rev") as lines:
        tagged = {key: int(count) for key, _, count in map(str.split, lines)}

    senses: list[list[int]] = []
    lemmas: list[list[Any]] = []  # of each sense; several where spellings differ in case
    for word in words:
        offsets = reader._lemma_pos_offset_map[word.replace(" ", "_")]
        senses.append([number[pos, offset] for pos in PARTS for offset in offsets.get(pos, ())])
        lemmas += [[m for m in synsets[i].lemmas() if spelling(m).lower() == word] for i in senses[-1]]

    def targets(sense: list[Any], *relations: str) -> list[int]:
        found = [other for lemma in sense for relation in relations for other in getattr(lemma, relation)()]
        parts = (PARTS.index(_address(other.synset())[0]) for other in found)
        return sorted({4 * position[spelling(m).lower()] + p for m, p in zip(found, parts, strict=True)})

    parents = [sorted(number[_address(p)] for p in s.hypernyms() + s.instance_hypernyms()) for s in synsets]
    return {
        "format": np.array([FORMAT], np.uint8),
        "words": _text(words),
        "cased": _text(cased),
        "exceptions": _text(_exceptions(reader)),
        "lexname": np.array([LEXNAMES.index(synset.lexname()) for synset in synsets], np.uint8),
        "flags": np.array([_flags(synset) for synset in synsets], np.uint8),
        "count": np.array([sum(tagged.get(m.key(), 0) for m in sense) for sense in lemmas], "<u2"),
        **_rows("senses", senses),
        **_rows("lemmas", [[position[spelling(m)] for m in synset.lemmas()] for synset in synsets]),
        **_rows("hypernyms", parents),
        **_rows("derivations", [targets(s, "derivationally_related_forms", "pertainyms") for s in lemmas]),
        **_rows("antonyms", [targets(sense, "antonyms") for sense in lemmas]),
    }


def _address(synset: Any) -> tuple[str, int]:
    return synset.pos().replace("s", "a"), synset.offset()


def _flags(synset: Any) -> int:
    social = synset.lexname() == "noun.group" and _SOCIAL_GLOSS.search(synset.definition())
    return INSTANCE * bool(synset.instance_hypernyms()) | SOCIAL * bool(social)


def _exceptions(reader: Any) -> list[str]:
    rows = ((pos, form, *bases) for pos in PARTS for form, bases in reader._exception_map[pos].items())
    return sorted("\t".join(row).replace("_", " ") for row in rows)


def _text(lines: Iterable[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def _rows(name: str, rows: Sequence[Sequence[int]]) -> dict[str, np.ndarray]:
    values = np.array([value for row in rows for value in row], "<u4")
    # Byte by byte, the slowly changing high bytes lie together and deflate well.
    planes = np.ascontiguousarray(values.view(np.uint8).reshape(-1, 4).T[:3])
    return {name: planes, f"{name}_lengths": np.array([len(row) for row in rows], np.uint8)}


def write(tables: dict[str, np.ndarray], path: Path) -> None:
    """An .npz file without time stamps, so that a rebuild changes nothing."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, table in tables.items():
            data = io.BytesIO()
            np.save(data, table, allow_pickle=False)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), data.getvalue(), zipfile.ZIP_DEFLATED, 9)


def licence(folder: Path) -> str:
    """The notice that heads each database file."""
    with open(folder / "data.adv", encoding="ascii") as lines:
        return "".join(line[2:].partition(" ")[2].rstrip() + "\n" for line in lines if line.startswith("  "))


def source_folder(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=DEBIAN)
    return Path(parser.parse_args().folder)


def main() -> None:
    folder = source_folder(__doc__)
    with open_wordnet(folder) as reader:
        write(build(reader), TABLES)
    TABLES.with_name("LICENSE").write_text(licence(folder))
    print(f"{TABLES}: {TABLES.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
