"""A polite client of the MediaWiki Action API: serial requests, retries and continuation."""

from __future__ import annotations

import logging
import os
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any
from urllib.parse import quote, urlsplit

import requests

from xcoref._version import __version__
from xcoref.core.errors import InputError, ResourceError
from xcoref.resources import network

log = logging.getLogger(__name__)

_ATTEMPTS = 5
_TIMEOUT = 30
# Seconds between requests to another machine. Wikimedia allows 200 a minute with a contact, else 10.
_INTERVAL, _ANONYMOUS_INTERVAL = 0.3, 6.0
_WIKIMEDIA = (".wikipedia.org", ".wikimedia.org", ".wikidata.org")
_BUSY_STATUSES = (408, 429, 500, 502, 503, 504)
_BUSY_CODES = ("maxlag", "ratelimited", "readonly", "internal_api_error", "cirrussearch-too-busy")
_REMEDY = "check --wikipedia-url, or use --offline (cached answers only) or --linker gazetteer"


class _Busy(Exception):
    """A failure that may pass."""

    def __init__(self, cause: str, wait: float = 0.0) -> None:
        super().__init__(cause)
        self.wait = wait


class MediaWiki:
    """One wiki's ``api.php``."""

    def __init__(self, url: str, sleep: Callable[[float], None] = time.sleep) -> None:
        self.url = url
        self._interval = interval(url)
        self._slow_pace_unsaid = self._interval == _ANONYMOUS_INTERVAL
        self._sleep = sleep
        self._next_request = 0.0
        self._proxy = network.proxy_for(url)
        self._session = requests.Session()
        self._session.headers["User-Agent"] = _user_agent()

    def query(self, **parameters: str) -> dict[str, Any]:
        """The reply to one ``action=query`` request."""
        parameters |= {"action": "query", "format": "json", "formatversion": "2", "maxlag": "5"}
        attempt = 0
        while True:
            try:
                return self._request(parameters)
            except _Busy as busy:
                wait = max(busy.wait, 2**attempt)
                attempt += 1
                if attempt == _ATTEMPTS or wait > network.LONGEST_WAIT:
                    asked = f", and it asks to wait {wait:.0f} s" if wait > network.LONGEST_WAIT else ""
                    raise self.failure(f"{busy}{asked}") from None
                log.warning("%s: %s; trying again in %.0f s", self.url, busy, wait)
                self._sleep(wait)

    def replies(self, **parameters: str) -> Iterator[dict[str, Any]]:
        """The replies to a query and to each of its continuations."""
        seen: list[dict[str, Any]] = [{}]
        while True:
            reply = self.query(**parameters | seen[-1])
            yield reply
            if "continue" not in reply:
                return
            if reply["continue"] in seen:
                raise self.failure("it repeats the same reply")
            seen.append(reply["continue"])

    def failure(self, cause: str) -> ResourceError:
        return ResourceError(
            f"cannot link names with {self.url}{network.named(self._proxy)}: {cause}; {_REMEDY}"
        )

    def _request(self, parameters: Mapping[str, str]) -> dict[str, Any]:
        if self._slow_pace_unsaid:
            self._slow_pace_unsaid = False
            log.warning(
                "Wikipedia answers 10 requests a minute without a contact address, so linking will take "
                "minutes for each story; set XCOREF_CONTACT to your e-mail address for 200 a minute"
            )
        if (early := self._next_request - time.monotonic()) > 0:
            self._sleep(early)
        self._next_request = time.monotonic() + self._interval
        try:
            response = self._session.get(
                self.url, params=parameters, timeout=_TIMEOUT, proxies=network.through(self._proxy)
            )
        except (requests.exceptions.SSLError, requests.exceptions.ProxyError) as error:
            raise self.failure(network.explain(error)) from None
        except requests.RequestException as error:
            raise _Busy(
                "no reply in time" if isinstance(error, requests.Timeout) else "no connection"
            ) from None
        if response.status_code in _BUSY_STATUSES:
            raise _Busy(f"HTTP status {response.status_code}", network.retry_after(response))
        if not response.ok:
            hint = " (Wikimedia wants your e-mail address in XCOREF_CONTACT)" * (response.status_code == 403)
            raise self.failure(f"HTTP status {response.status_code}{hint}")
        try:
            reply = response.json()
        except ValueError:
            reply = None
        if isinstance(reply, dict) and isinstance(reply.get("error"), dict):
            code = str(reply["error"].get("code"))
            if code.startswith(_BUSY_CODES):
                raise _Busy(f"the wiki is busy ({code})", network.retry_after(response))
            raise self.failure(" ".join(f"{code}: {reply['error'].get('info')}".split()))
        if not isinstance(reply, dict) or not isinstance(reply.get("query"), dict):
            raise self.failure("the reply is not that of a MediaWiki api.php")
        return reply


def interval(url: str) -> float:
    """The seconds to leave between two requests to a wiki."""
    host = _host(url)
    if network.is_loopback(url):
        return 0.0
    return _ANONYMOUS_INTERVAL if f".{host}".endswith(_WIKIMEDIA) and not _contact() else _INTERVAL


def _contact() -> str:
    return os.environ.get("XCOREF_CONTACT", "").strip()


def _host(url: str) -> str:
    try:
        parts = urlsplit(url)
        requests.Request("GET", url).prepare()
    except ValueError:
        parts = urlsplit("")
    if parts.username is not None:
        raise InputError("--wikipedia-url holds a login, which would be saved in results: put it in ~/.netrc")
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise InputError(f"--wikipedia-url must be the http(s) address of a wiki's api.php, not {url!r}")
    return parts.hostname


def _user_agent() -> str:
    contact = _contact() or "coreference research tool"
    return f"xcoref/{__version__} ({quote(contact, ' @:/+?=&#')}) requests/{requests.__version__}"
