"""The app as a whole: its routes behind the guard, served on the loopback address."""

from __future__ import annotations

import logging
import os
import secrets
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from cheroot import wsgi
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, NotFound, RequestEntityTooLarge

from xcoref.app import pages, start, tools
from xcoref.app.guard import guarded
from xcoref.app.session import Session
from xcoref.core.errors import InputError, XcorefError
from xcoref.reading import limits
from xcoref.writing.folder import FolderBusy

log = logging.getLogger(__name__)

_LOOPBACK = "127.0.0.1"


@contextmanager
def serving(
    result: str | os.PathLike[str] | None = None, *, home: str | os.PathLike[str] = ".", port: int = 0
) -> Iterator[str]:
    """Serve a result, or else the start page, which makes its studies in ``home``. Yields the address."""
    with ExitStack() as stack:
        session = stack.enter_context(closing(Session(Path(home).resolve())))
        if result is not None:
            session.open(Path(result))
        server = wsgi.Server((_LOOPBACK, port), None, request_queue_size=64, shutdown_timeout=1)
        try:
            server.prepare()
        except OSError:
            raise InputError(
                f"cannot listen on port {port}; choose another --port, or leave it out"
            ) from None
        host, token = f"{_LOOPBACK}:{server.bind_addr[1]}", secrets.token_urlsafe(24)
        server.wsgi_app = guarded(_application(session), host, token)
        stack.callback(server.stop)
        threading.Thread(target=server.serve, daemon=True).start()
        yield f"http://{host}/{token}/"


def _application(session: Session) -> Flask:
    application = Flask(__name__, static_folder=None)
    application.config["MAX_CONTENT_LENGTH"] = limits.DOCUMENT_BYTES
    application.json.sort_keys = False  # type: ignore[attr-defined]
    application.extensions["session"] = session
    for module in (pages, start, tools):
        application.register_blueprint(module.routes)
    application.register_error_handler(Exception, _explain)
    return application


def _explain(error: Exception) -> Any:
    """Every failure as one sentence: in JSON for a page's script, and as text for the browser itself."""
    status, text = 500, str(error)
    if isinstance(error, RequestEntityTooLarge):
        status, text = 413, f"this is over the limit of {(request.max_content_length or 0) // limits.MB:,} MB"
    elif isinstance(error, NotFound):
        status, text = 404, "there is no such page in this result"
    elif isinstance(error, HTTPException):
        status, text = error.code or 400, error.description or error.name
    elif isinstance(error, FolderBusy):
        status, text = 423, "a run is writing to this folder; try again when it has finished"
    elif isinstance(error, XcorefError | OSError):
        status = 400 if isinstance(error, InputError) else 507
    else:
        log.error("the app failed on %s", request.path, exc_info=error)
        text = f"xcoref failed ({type(error).__name__}); its terminal has the details"
    if request.path.startswith("/api/"):
        return {"error": text}, status
    return Response(f"{text[:1].upper()}{text[1:]}.".encode(errors="replace"), status, mimetype="text/plain")
