"""Downloads that go on where they stopped, and network failures in words that name the remedy."""

from __future__ import annotations

import hashlib
from pathlib import Path
from typing import BinaryIO

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import HTTPError, ProtocolError
from urllib3.util import Retry

from xcoref._version import __version__
from xcoref.errors import ResourceError
from xcoref.resources.store import progress_bar

_TIMEOUT = 60  # seconds of silence, not for the whole download
_CHUNK = 1 << 16
# For failures in a row that bring no new byte. A refused proxy or certificate is not tried again.
_RETRY = Retry(
    4, other=0, backoff_factor=1, status_forcelist=(429, 500, 502, 503, 504), raise_on_status=False
)
_PROXY = "check the address, user and password in HTTPS_PROXY"


def download(url: str, target: Path, label: str, *, checksum: str = "") -> None:
    """Complete ``target`` from ``url``, for as long as bytes arrive. A failed download keeps its bytes.

    ``checksum`` names its algorithm, as in ``sha256:293e...``. A file that misses it is deleted.
    """
    with requests.Session() as session, target.open("ab") as file:
        session.mount(url.partition(":")[0], HTTPAdapter(max_retries=_RETRY))
        session.headers.update({"User-Agent": f"xcoref/{__version__}", "Accept-Encoding": "identity"})
        try:
            _complete(session, url, file, label)
        except (requests.RequestException, HTTPError) as error:
            kept = f" ({file.tell() / 1e6:.0f} MB are kept for the next try)" if file.tell() else ""
            raise ResourceError(f"cannot download {label} from {url}{kept}: {explain(error)}") from None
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


def explain(error: Exception) -> str:
    """A network failure's cause, then its remedy. A proxy's address is left out: it may hold a password."""
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status == 407 or isinstance(
        error, requests.exceptions.ProxyError | requests.exceptions.InvalidProxyURL
    ):
        return f"the proxy refused or could not be reached; {_PROXY}"
    if isinstance(error, requests.exceptions.SSLError):
        return (
            "no secure connection, or a certificate that is not trusted; if your network inspects "
            "traffic, set REQUESTS_CA_BUNDLE to your institution's certificate file"
        )
    if status:
        return f"HTTP status {status}"
    if isinstance(error, HTTPError):
        return "the connection broke again and again; check the network"
    return "no connection; check the network, and set HTTPS_PROXY if it needs a proxy"
