"""Downloads that go on where they stopped and are tried again when they fail."""

from __future__ import annotations

import hashlib
from pathlib import Path
from typing import BinaryIO

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import HTTPError, ProtocolError
from urllib3.util import Retry

from xcoref._version import __version__
from xcoref.core.errors import ResourceError
from xcoref.resources import network
from xcoref.resources.store import progress_bar

_TIMEOUT = 60  # seconds of silence, not for the whole download
_CHUNK = 1 << 16


class _Retry(Retry):
    def parse_retry_after(self, retry_after: str) -> float:
        try:
            return min(super().parse_retry_after(retry_after), network.LONGEST_WAIT)
        except HTTPError:  # neither seconds nor a date
            return 0


# For failures in a row that bring no new byte. A refused proxy or certificate is not tried again.
_RETRY = _Retry(
    4, other=0, backoff_factor=1, status_forcelist=(429, 500, 502, 503, 504), raise_on_status=False
)


def download(url: str, target: Path, label: str, *, checksum: str = "") -> None:
    """Complete ``target`` from ``url``, for as long as bytes arrive. A failed download keeps its bytes.

    ``checksum`` names its algorithm, as in ``sha256:293e...``. A file that misses it is deleted.
    """
    with requests.Session() as session, target.open("ab") as file:
        for prefix in ("http://", "https://"):  # a shorter one would lose to those that requests mounts
            session.mount(prefix, HTTPAdapter(max_retries=_RETRY))
        session.headers.update({"User-Agent": f"xcoref/{__version__}", "Accept-Encoding": "identity"})
        try:
            _complete(session, url, file, label)
        except (requests.RequestException, HTTPError) as error:
            kept = f" ({file.tell() / 1e6:.0f} MB are kept for the next try)" if file.tell() else ""
            source = url + network.named(network.proxy_for(url))
            raise ResourceError(
                f"cannot download {label} from {source}{kept}: {network.explain(error)}"
            ) from None
    if checksum:
        algorithm, _, expected = checksum.partition(":")
        with target.open("rb") as saved:
            found = hashlib.file_digest(saved, lambda: hashlib.new(algorithm, usedforsecurity=False))
        if found.hexdigest() != expected:
            target.unlink()
            raise ResourceError(
                f"{url} arrived damaged: its {algorithm} checksum is wrong; "
                "if your network has a sign-in page, sign in first"
            )


def _complete(session: requests.Session, url: str, file: BinaryIO, label: str) -> None:
    """urllib3 repeats a request that fails, but leaves a reply that breaks off to its caller."""
    retry, furthest = _RETRY, file.tell()
    with progress_bar(label, None) as bar:
        while True:
            rest = {"Range": f"bytes={file.tell()}-"} if file.tell() else {}
            with session.get(url, headers=rest, stream=True, timeout=_TIMEOUT) as reply:
                if rest and reply.status_code == 416:  # nothing is left
                    return
                reply.raise_for_status()
                if reply.status_code != 206:  # the server starts over
                    file.truncate(file.seek(0))
                length = reply.raw.length_remaining
                bar.n, bar.total = file.tell(), length and file.tell() + length
                try:
                    for chunk in reply.iter_content(_CHUNK):
                        bar.update(file.write(chunk))
                    return
                except requests.RequestException:
                    if file.tell() > furthest:
                        retry, furthest = _RETRY, file.tell()
                    retry = retry.increment("GET", url, error=ProtocolError())
                    retry.sleep()
