"""What every HTTP client here needs: proxies, waits, and failures in words that name the remedy."""

from __future__ import annotations

import socket
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from ipaddress import ip_address
from urllib.parse import urlsplit

import requests
from requests.exceptions import InvalidProxyURL, ProxyError, SSLError
from requests.utils import get_environ_proxies, select_proxy
from urllib3.exceptions import HTTPError

LONGEST_WAIT = 120.0  # seconds, whatever a server asks for


def is_loopback(url: str) -> bool:
    """Whether the address is of this machine, in any of the ways to write that. No name is looked up."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    with suppress(OSError, ValueError):
        address = ip_address(host if ":" in host else socket.inet_aton(host))
        address = getattr(address, "ipv4_mapped", None) or address
        return address.is_loopback or address.is_unspecified
    return f".{host}".endswith(".localhost")


def proxy_for(url: str) -> str:
    """The proxy that the environment sets for ``url``, if any. This machine is reached directly."""
    return "" if is_loopback(url) else select_proxy(url, get_environ_proxies(url)) or ""


def through(proxy: str) -> dict[str, str]:
    """requests' ``proxies``. Empty ones keep it from reading the environment's."""
    return dict.fromkeys(("http", "https", "all"), proxy)


def named(proxy: str) -> str:
    """Words that follow an address, such as " through the proxy 10.0.0.1:3128". They hold no password."""
    return f" through the proxy {proxy.rpartition('@')[2].rpartition('://')[2].rstrip('/')}" if proxy else ""


def retry_after(response: requests.Response) -> float:
    """The seconds that a server asks to wait, which it may give as a date."""
    value = response.headers.get("Retry-After", "")
    try:
        return float(value) if value.isdecimal() else parsedate_to_datetime(value).timestamp() - time.time()
    except ValueError:
        return 0.0


def explain(error: Exception) -> str:
    """A network failure's cause, then its remedy. The error's own text is left out: it may hold a secret."""
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status == 407 or isinstance(error, ProxyError | InvalidProxyURL):
        return (
            "the proxy refused or could not be reached; check the address, user and password in HTTPS_PROXY"
        )
    if isinstance(error, SSLError):
        return (
            "no secure connection, or a certificate that is not trusted; if your network inspects "
            "traffic, set REQUESTS_CA_BUNDLE to your institution's certificate file"
        )
    if status:
        return f"HTTP status {status}"
    if isinstance(error, HTTPError):
        return "the connection broke again and again; check the network"
    return "no connection; check the network, and set HTTPS_PROXY if it needs a proxy"
