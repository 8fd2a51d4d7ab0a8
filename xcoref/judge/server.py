"""A chat server with OpenAI's interface."""

from __future__ import annotations

import json
import logging
import os
import time
from typing import Any
from urllib.parse import urlsplit, urlunsplit

import requests

from xcoref.errors import InputError
from xcoref.judge import tokens
from xcoref.judge.replies import LONGEST, JudgeFailure
from xcoref.records.wording import printable, shorten

log = logging.getLogger(__name__)

KEY = "XCOREF_JUDGE_KEY"
WAITS = (1.0, 2.0, 4.0, 8.0)  # seconds before each retry, unless the server names a time
LONGEST_WAIT = 120.0
TIMEOUT = (10.0, 1800.0)  # to connect, and to answer: a local model may think for long
_FAILURES = 3  # outages in a row, after which a run stops asking
_SMALLER = "lower --judge-tokens or give the model a longer context"


class _Outage(JudgeFailure):
    """A failure that has nothing to do with the prompt."""


class Server:
    """``address`` is safe to show and to store. The key stays in this process."""

    def __init__(self, url: str, model: str, offline: bool = False) -> None:
        self._url, self.address = _endpoint(url)
        self._key = os.environ.get(KEY, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError(f"{KEY} holds characters that a key cannot have")
        self._request: dict[str, Any] = {"model": model, "temperature": 0}
        self.offline, self._outages = offline, 0

    def check_open(self) -> None:
        if self.offline:
            raise JudgeFailure("no reply to this prompt is stored, and --offline sends nothing")
        if self._outages >= _FAILURES:
            raise JudgeFailure(f"{self.address} failed {_FAILURES} times in a row, and was not asked again")

    def ask(self, prompt: str) -> str:
        self.check_open()
        try:
            body = self._post(prompt)
        except _Outage:
            self._outages += 1
            raise
        self._outages = 0
        try:
            data = json.loads(body)
            choice = data["choices"][0]
            reply, finish = choice["message"].get("content") or "", choice.get("finish_reason")
            read = (data.get("usage") or {}).get("prompt_tokens")
            if isinstance(reply, list):
                reply = "".join(part["text"] for part in reply if part.get("type") == "text")
            reply = self._without_key(reply.encode("utf-8", "replace").decode())
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise JudgeFailure(
                f"{self.address} did not answer as a chat server: {self._quote(body)}"
            ) from None
        if isinstance(read, int) and 0 < read < tokens.fewest(prompt):
            raise JudgeFailure(
                f"the server cut the prompt: it read {read:,} of about {tokens.estimate(prompt):,} tokens; "
                + _SMALLER
            )
        if finish == "length":
            raise JudgeFailure(f"the server cut the reply at its length limit; {_SMALLER}")
        return reply

    def _post(self, prompt: str) -> str:
        waits = list(WAITS)
        while True:
            named = ""
            try:
                status, named, body = self._send(prompt)
            except requests.ReadTimeout:
                raise _Outage(f"{self.address} gave no answer in {TIMEOUT[1]:.0f} seconds") from None
            except requests.exceptions.SSLError:
                raise _Outage(f"no trusted TLS connection to {self.address} could be made") from None
            except requests.RequestException:  # its text may hold the whole URL
                cause = f"{self.address} is out of reach"
                waits = waits[:2]
            else:
                if status == 200:
                    return body
                cause = f"{self.address} answered with status {status}: {self._quote(body)}"
                if status in (400, 422) and "temperature" in body.lower() and "temperature" in self._request:
                    del self._request["temperature"]  # reasoning models take only their own
                    continue
                if status in (400, 413, 422):
                    too_long = status == 413 or "context" in body.lower()
                    raise JudgeFailure(cause + (f"; {_SMALLER}" if too_long else ""))
                if status != 429 and status < 500:
                    hints = {
                        401: f"; check {KEY}",
                        404: "; check the model's name, and that the URL ends in /v1",
                    }
                    raise _Outage(cause + hints.get(status, ""))
            if not waits:
                raise _Outage(cause)
            wait = waits.pop(0)
            wait = min(float(named), LONGEST_WAIT) if named.isdecimal() else wait
            log.info("%s; trying again in %.0f s", cause, wait)
            time.sleep(wait)

    def _send(self, prompt: str) -> tuple[int, str, str]:
        """The status, Retry-After and body. No redirect may take the articles elsewhere."""
        request = self._request | {"messages": [{"role": "user", "content": prompt}]}
        with requests.post(
            self._url, json=request, auth=self._sign, timeout=TIMEOUT, allow_redirects=False, stream=True
        ) as response:
            body = bytearray()
            for chunk in response.iter_content(1 << 16):
                body += chunk
                if len(body) > LONGEST:
                    raise JudgeFailure(f"{self.address} sent an answer of over {LONGEST:,} bytes")
            return (
                response.status_code,
                response.headers.get("Retry-After", ""),
                body.decode("utf-8", "replace"),
            )

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        """As ``auth``, this also keeps a password in .netrc from being sent."""
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"
        return request

    def _quote(self, body: str) -> str:
        try:
            error = json.loads(body)["error"]
            body = str(error["message"] if isinstance(error, dict) else error)
        except (ValueError, LookupError, TypeError, RecursionError):
            pass
        return printable(shorten(self._without_key(body, 1), 200)) or "(nothing)"

    def _without_key(self, text: str, shortest: int = 8) -> str:
        """Servers echo a key that they refuse. A dummy such as "x" or "none" must not garble a reply."""
        return text.replace(self._key, "[key]") if len(self._key) >= shortest else text


def _endpoint(url: str) -> tuple[str, str]:
    """Where to post, and the address without its query, which may hold a secret."""
    try:
        parts = urlsplit(url.strip())
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise InputError("--judge needs the server's http or https address, such as http://localhost:8080/v1")
    if "@" in parts.netloc:
        raise InputError(f"--judge must not hold a name or password; put the key in {KEY}")
    base = parts.path.rstrip("/").removesuffix("/chat/completions")
    return (
        urlunsplit((parts.scheme, parts.netloc, f"{base}/chat/completions", parts.query, "")),
        urlunsplit((parts.scheme, parts.netloc, base, "", "")),
    )
