"""The tables of gensim-data, found through its catalogue.

gensim's own downloader is not used: it runs a downloaded Python loader, writes to the user's home
folder and waits for a silent server without end.
"""

from __future__ import annotations

import json
import logging
import os
from pathlib import Path

from xcoref.core.errors import InputError, ResourceError
from xcoref.resources import store
from xcoref.resources.downloads import download
from xcoref.resources.vector_files import convert, open_table
from xcoref.resources.vector_formats import gensim_models
from xcoref.resources.vector_lookup import WordVectors
from xcoref.resources.vector_table import table_folder

log = logging.getLogger(__name__)

CATALOGUE_URL = "https://raw.githubusercontent.com/RaRe-Technologies/gensim-data/master/list.json"
TABLES_URL = "https://github.com/RaRe-Technologies/gensim-data/releases/download"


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
    gensim_models()  # before a download of gigabytes
    log.info("fetching %s into %s (once)", name, store.cache_dir())
    partial, archive = store.partial_file(table_folder(name)), draft / f"{name}.gz"
    url = f"{TABLES_URL}/{name}/{archive.name}"
    download(url, partial, name, checksum=f"md5:{_checksum(name, draft / 'list.json')}")
    partial.rename(archive)
    try:
        convert(archive, draft)
    except InputError as error:
        raise ResourceError(str(error).replace(str(archive), url)) from None
    archive.unlink()


def _checksum(name: str, catalogue: Path) -> str:
    try:
        download(CATALOGUE_URL, catalogue, "the catalogue of gensim-data")
        return json.loads(catalogue.read_bytes())["models"][name]["checksum"]
    except (ResourceError, ValueError, KeyError, TypeError) as error:
        cause = error if isinstance(error, ResourceError) else f"{CATALOGUE_URL} does not list it"
        raise ResourceError(f"cannot look up {name}: {cause}. --embeddings also takes a file") from None
    finally:
        catalogue.unlink(missing_ok=True)
