"""Who may talk to the app: only a page that it served itself, at the address that it printed."""

from __future__ import annotations

import hmac
from collections.abc import Callable, Iterable
from typing import Any

from werkzeug.wrappers import Response

WSGI = Callable[[Any, Any], Iterable[bytes]]

_HEADERS = [
    ("Cache-Control", "no-store"),
    ("Content-Security-Policy", "frame-ancestors 'none'"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Referrer-Policy", "same-origin"),  # the address holds the token
    ("X-Content-Type-Options", "nosniff"),
]


def guarded(application: WSGI, host: str, token: str) -> WSGI:
    """``application`` below ``/token/``. Unlike a cookie, a path is not sent to other local servers."""

    def answer(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], *failure: Any) -> Any:
            return start_response(status, [*headers, *_HEADERS], *failure)

        given, slash, rest = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        if environ.get("HTTP_HOST") != host:  # DNS rebinding
            refusal = f"xcoref answers only at {host}."
        elif environ.get("HTTP_ORIGIN", f"http://{host}") != f"http://{host}":
            refusal = "xcoref answers only its own pages."
        elif not hmac.compare_digest(given.encode("utf-8", "replace"), token.encode()):
            refusal = "This address lacks the token. Use the whole address that “xcoref open” printed last."
        else:
            return application(environ | {"SCRIPT_NAME": f"/{token}", "PATH_INFO": slash + rest}, start)
        return Response(refusal, 403, mimetype="text/plain")(environ, start)

    return answer
