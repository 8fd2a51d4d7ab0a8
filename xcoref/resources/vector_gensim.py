"""The tables of gensim-data, found through gensim's catalogue.

``gensim.downloader.load`` is not used: it also fetches a Python loader for each table and runs it.
"""

from __future__ import annotations

import hashlib
import logging
import os
from pathlib import Path

from xcoref.errors import InputError, ResourceError
from xcoref.resources import store
from xcoref.resources.vector_files import convert, open_table
from xcoref.resources.vector_lookup import WordVectors
from xcoref.resources.vector_table import table_folder

log = logging.getLogger(__name__)


def load_gensim_data(name: str, *, offline: bool) -> WordVectors:
    """The table of that name: from our cache, else from gensim's folder, else downloaded."""
    folder = table_folder(name)
    local = Path(os.environ.get("GENSIM_DATA_DIR", "~/gensim-data"), name, f"{name}.gz").expanduser()
    if offline and not (folder.is_dir() or local.is_file()):
        raise ResourceError(
            f"the vectors {name} are not in {store.cache_dir()} and xcoref is offline; "
            f"run 'xcoref download --embeddings {name}' with a network first"
        )
    store.ensure_folder(
        folder, lambda draft: convert(local, draft) if local.is_file() else _fetch(name, draft)
    )
    return open_table(folder, name)


def _fetch(name: str, draft: Path) -> None:
    try:
        from gensim import downloader
    except ImportError:
        raise ResourceError(
            f"fetching {name} needs gensim: run 'pip install gensim' (xcoref's extra 'vectors')"
        ) from None
    try:
        entry = downloader.info(name)
    except (ValueError, OSError, KeyError):
        raise ResourceError(
            f"cannot look up {name} in gensim-data; check the network, or give --embeddings a file"
        ) from None
    log.info("fetching %s into %s (once)", name, store.cache_dir())
    archive = draft / f"{name}.gz"
    url = f"{downloader.DOWNLOAD_BASE_URL}/{name}/{archive.name}"
    store.download(url, archive, name)
    with archive.open("rb") as file:
        digest = hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False))
    if digest.hexdigest() != entry.get("checksum"):
        raise ResourceError(f"{url} arrived damaged: its checksum is wrong; try again")
    try:
        convert(archive, draft)
    except InputError as error:
        raise ResourceError(str(error).replace(str(archive), url)) from None
    archive.unlink()
