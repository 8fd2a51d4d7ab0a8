"""A chat server with OpenAI's interface."""

from __future__ import annotations

import json
import logging
import os
import re
import time
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit, urlunsplit

import requests

from xcoref.core.errors import InputError
from xcoref.core.records.wording import printable, shorten
from xcoref.edits.judge import tokens
from xcoref.edits.judge.replies import LONGEST, JudgeFailure
from xcoref.resources import network

log = logging.getLogger(__name__)

KEY = "XCOREF_JUDGE_KEY"
WAITS = (1.0, 2.0, 4.0, 8.0)  # seconds before each retry, unless the server names a time
TIMEOUT = (10.0, 1800.0)  # to connect, and to answer: a local model may think for long
_FAILURES = 3  # outages in a row, after which a run stops asking
_SHORTEST_SECRET = 6  # letters; a dummy key such as "none" must not garble a reply
_SMALLER = "lower --judge-tokens or give the model a longer context"
_LETTERS = re.compile(r"[A-Za-z0-9]+")
_RETRY_DELAY = re.compile(r'"retryDelay"\s*:\s*"(\d+(?:\.\d+)?)s"')  # Gemini sends no Retry-After


class _Outage(JudgeFailure):
    """A failure that has nothing to do with the prompt."""


class _Refusal(NamedTuple):
    """An error that waiting does not mend."""

    statuses: tuple[int, ...]
    words: str  # a pattern for the body
    kind: type[JudgeFailure]
    remedy: str


_REFUSALS = (
    _Refusal((401,), "", _Outage, f"check {KEY}"),
    _Refusal((400, 403), "api.?key", _Outage, f"check {KEY}"),
    _Refusal((404,), "", _Outage, "check the model's name, and that the URL ends in /v1"),
    _Refusal((407,), "", _Outage, "check the proxy's user and password"),
    _Refusal((402, 429), "insufficient.(quota|balance|credit)", _Outage, "the account has no credit left"),
    _Refusal((429,), "request too large", JudgeFailure, "the account allows less; lower --judge-tokens"),
    _Refusal((413,), "", JudgeFailure, _SMALLER),
    _Refusal(
        (400, 422), "content.?(filter|management)", JudgeFailure, "its content filter refused the story"
    ),
    _Refusal((400, 422), "context|too long|too many tokens", JudgeFailure, _SMALLER),
    _Refusal((400, 422), "", JudgeFailure, "check --judge-model and --judge-tokens"),
)


class Server:
    """``address`` is safe to show and to store. The key stays in this process.

    Servers echo secrets in many spellings, and in part. So where a request carries one (a key, a query or a
    proxy's password), ``discreet`` is true, and no text of the server but a usable answer is shown or kept.
    """

    def __init__(self, url: str, model: str, offline: bool = False) -> None:
        self._url, self.address = _endpoint(url)
        self._key = os.environ.get(KEY, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError(f"{KEY} holds characters that a key cannot have")
        self._proxy, query = network.proxy_for(self._url), urlsplit(self._url).query
        self.address += network.named(self._proxy)
        password = self._proxy.rpartition("@")[0].rpartition(":")[2]
        self._secrets = [self._key, password, query, *(value for _, value in parse_qsl(query))]
        self.discreet = any(self._secrets) or "@" in self._proxy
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
            message, finish = data["choices"][0].get("message") or {}, data["choices"][0].get("finish_reason")
            read = (data.get("usage") or {}).get("prompt_tokens")
            if finish == "content_filter" or message.get("refusal"):
                raise JudgeFailure("the model or the server's content filter refused this story")
            reply = (
                message.get("content") or message.get("reasoning_content") or message.get("reasoning") or ""
            )
            if isinstance(reply, list):
                reply = "".join(part["text"] for part in reply if part.get("type") == "text")
            reply = self._without_secrets(reply.encode("utf-8", "replace").decode())
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise JudgeFailure(f"{self.address} did not answer as a chat server{self._quote(body)}") from None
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
            asked = 0.0
            try:
                status, asked, body = self._send(prompt)
            except requests.ReadTimeout:
                raise _Outage(f"{self.address} gave no answer in {TIMEOUT[1]:.0f} seconds") from None
            except requests.exceptions.SSLError as error:
                raise _Outage(f"{self.address}: {network.explain(error)}") from None
            except requests.RequestException:  # its text may hold the whole URL
                cause = f"{self.address} is out of reach"
                waits = waits[:2]
            else:
                if status == 200:
                    return body
                if status in (400, 422) and "temperature" in body.lower() and "temperature" in self._request:
                    del self._request["temperature"]  # reasoning models take only their own
                    continue
                cause = f"{self.address} answered with status {status}{self._quote(body)}"
                for refusal in _REFUSALS:
                    if status in refusal.statuses and re.search(refusal.words, body, re.IGNORECASE):
                        raise refusal.kind(f"{cause}; {refusal.remedy}")
                if status not in (408, 429) and status < 500:
                    raise _Outage(cause)
            if not waits:
                raise _Outage(cause)
            wait = min(max(waits.pop(0), asked), network.LONGEST_WAIT)
            log.info("%s; trying again in %.0f s", cause, wait)
            time.sleep(wait)

    def _send(self, prompt: str) -> tuple[int, float, str]:
        """The status, the seconds to wait, and the body. No redirect may take the articles elsewhere."""
        with requests.post(
            self._url,
            json=self._request | {"messages": [{"role": "user", "content": prompt}]},
            auth=self._sign,
            proxies=network.through(self._proxy),
            timeout=TIMEOUT,
            allow_redirects=False,
            stream=True,
        ) as response:
            content = bytearray()
            for chunk in response.iter_content(1 << 16):
                content += chunk
                if len(content) > LONGEST:
                    raise JudgeFailure(f"{self.address} sent an answer of over {LONGEST:,} bytes")
            body = content.decode("utf-8", "replace")
            delay = _RETRY_DELAY.search(body)
            return response.status_code, float(delay[1]) if delay else network.retry_after(response), body

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        """As ``auth``, this also keeps a password in .netrc from being sent."""
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"
        return request

    def _quote(self, body: str) -> str:
        """The server's own words, where they can hold no secret."""
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            data = json.loads(body)
            error = (data[0] if isinstance(data, list) else data)["error"]
            body = str(error["message"] if isinstance(error, dict) else error)
        return f": {printable(shorten(body, 200))}" if body.strip() and not self.discreet else ""

    def _without_secrets(self, reply: str) -> str:
        """JSON, URLs and HTML each escape a secret's marks in their own way, and leave its letters."""
        for secret in self._secrets:
            if sum(map(len, _LETTERS.findall(secret))) >= _SHORTEST_SECRET:
                reply = re.sub(r"\S{1,36}?".join(_LETTERS.findall(secret)), "[key]", reply)
        return reply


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
