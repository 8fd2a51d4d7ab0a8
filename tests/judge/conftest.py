"""A hand-made story, replies by wording, and a chat server on loopback that follows a script."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from xcoref.core.records.chains import Chain, ChainType, Mention, Merge
from xcoref.core.records.document import Article
from xcoref.core.records.result import Result
from xcoref.edits.judge.prompts import read_header

STORY = {
    "post": "[Ada Lund|lund] signed [the order|order]. [She|lund] said [the order|order] and [its|order] "
    "terms are fair.\n\n[The dockers|dock] met [the mayor|lund], and [the mayor|lund] left.",
    "star": "[Lund|lund] defended [the crackdown|crack]. [The chairman|lund] said [he|lund] hates "
    "[a gamble|gamble]. [Bo Falk|falk] leads [the dockers|dock]. [Falk|falk] wants [an order of fish|order].",
}
ARTICLES = {
    "post": "Mayor Ada Lund closed the harbour on Monday. The decree angered fishermen. Lund defended it.",
    "star": "Fishermen protested against the gamble. Ada Lund said that the crackdown would stay.",
}


def _build(texts, **fields):
    """From text with [mention|chain] brackets. A chain is one referent, and each mention joins the last."""
    articles, members, count = [], {}, 0
    for doc, marked in texts.items():
        text, end = "", 0
        for match in re.finditer(r"\[([^]|]+)\|(\w+)\]", marked):
            text += marked[end : match.start()] + match[1]
            end, span = match.end(), (len(text) - len(match[1]), len(text))
            group = members.setdefault(match[2], [])
            more = {"referent": f"r-{match[2]}", "referent_name": group[0].text if group else match[1]}
            pronoun = match[1].lower() in ("he", "she", "its")
            group.append(Mention(count, doc, *span, match[1], match[1], span, span, pronoun=pronoun, **more))
            count += 1
        articles.append(Article(doc, text + marked[end:]))
    groups = sorted(members.values(), key=len, reverse=True)
    chains = [Chain(f"c{n}", g[0].text, ChainType.MISC, tuple(g)) for n, g in enumerate(groups, 1)]
    pairs = [pair for g in groups for pair in zip(g, g[1:], strict=False)]
    merges = [Merge("S1", "alike", 0.9, a.id, b.id, "alike", "referent") for a, b in pairs]
    return Result("harbour", tuple(articles), tuple(chains), tuple(merges), **fields)


def _reply(prompt, *concepts, out=(), **more):
    """A phrase stands for its wording's id, and after "*" for its chain's. Others pass as they are."""

    def name(phrase):
        text = re.escape(phrase.lstrip("*"))
        item = rf'([cw]\d+) "(?:{text}|[^"]*\[{text}\][^"]*)"'
        match = re.search(rf"(?im)^(?=(c\d+))(?:.*? )?{item}", prompt)
        return match[1 if phrase.startswith("*") else 2] if match else phrase

    answer = {
        "check": read_header(prompt).check,
        "concepts": [{"name": "INVENTED", "ids": list(map(name, c)), **more} for c in concepts],
        "out": list(map(name, out)),
    }
    return json.dumps(answer)


@pytest.fixture(scope="session")
def build():
    return _build


@pytest.fixture(scope="session")
def reply():
    return _reply


@pytest.fixture(scope="session")
def story():
    return _build(STORY)


@pytest.fixture(scope="session")
def story_texts():
    return STORY


@pytest.fixture
def news(tmp_path):
    (folder := tmp_path / "news").mkdir()
    for name, text in ARTICLES.items():
        (folder / f"{name}.txt").write_text(text)
    return folder


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request | {"path": self.path, "key": self.headers["Authorization"]})
        step = self.server.script.pop(0) if self.server.script else {}
        prompt = request["messages"][0]["content"]
        content = step.get("content") or self.server.answer(prompt)
        choice = {"message": {"content": content}, "finish_reason": step.get("finish", "stop")}
        usage = {"prompt_tokens": step.get("read", len(prompt) // 4)}
        body = step.get("body", json.dumps({"choices": [choice], "usage": usage})).encode()
        self.send_response(step.get("status", 200))
        for name, value in {"Content-Length": len(body), **step.get("headers", {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def chat(monkeypatch):
    """Each request takes the next step of ``script``, and then gets ``answer(prompt)``."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.url, server.requests, server.script = f"http://127.0.0.1:{server.server_port}/v1", [], []
    server.answer = lambda prompt: _reply(prompt, ["*the decree", "*the gamble", "*the crackdown"])
    monkeypatch.setattr("xcoref.edits.judge.server.WAITS", (0.0,) * 4)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()
