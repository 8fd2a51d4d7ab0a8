"""Throttling and outages, which a real wiki cannot be made to show."""

import json
import threading
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from xcoref.core.errors import InputError, ResourceError
from xcoref.resources import mediawiki
from xcoref.resources.mediawiki import MediaWiki
from xcoref.resources.wikipedia import Wikipedia
from xcoref.resources.wikipedia_cache import AnswerCache

ANSWER = {"query": {"pages": [{"ns": 0, "pageid": 1, "title": "A"}]}}
OK = (200, {}, ANSWER)
HANG_UP = (0, {}, "")


@pytest.fixture
def scripted():
    """``scripted(*replies)`` gives a client and the waits that it makes. The last reply repeats."""
    script = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = script.pop(0) if len(script) > 1 else script[0]
            if status:
                self.send_response_only(status)
                for header in headers.items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def start(*replies):
        script[:], waits = replies, []
        return MediaWiki(f"http://127.0.0.1:{server.server_port}/api.php", waits.append), waits

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield start
        server.shutdown()


def test_throttling_is_waited_out(scripted):
    lag = (200, {"Retry-After": "5"}, {"error": {"code": "maxlag", "info": "lagged"}})
    wiki, waits = scripted((429, {"Retry-After": "7"}, "slow down"), lag, (503, {"Retry-After": "?"}, ""), OK)
    assert wiki.query() == ANSWER
    assert waits == [7, 5, 4]


def test_retry_after_may_be_a_date(scripted):
    wiki, waits = scripted((429, {"Retry-After": formatdate(time.time() + 100, usegmt=True)}, ""), OK)
    assert wiki.query() == ANSWER and 40 < waits[0] <= 100


@pytest.mark.parametrize(("reply", "cause"), [((502, {}, "<html>"), "502"), (HANG_UP, "no connection")])
def test_an_outage_ends_in_one_line_with_the_remedy(scripted, reply, cause):
    wiki, waits = scripted(reply)
    with pytest.raises(ResourceError, match=f"^[^\n]*{cause}.*--linker gazetteer$"):
        wiki.query()
    assert waits == [1, 2, 4, 8]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((429, {"Retry-After": "3600"}, ""), "wait 3600 s"),
        ((403, {}, ""), "XCOREF_CONTACT"),
        ((200, {}, {"error": {"code": "readapidenied", "info": "Log in."}}), "readapidenied: Log in"),
        ((200, {}, "<html>Down for maintenance"), "not that of a MediaWiki"),
    ],
)
def test_a_refusal_is_not_retried(scripted, reply, cause):
    wiki, waits = scripted(reply, OK)
    with pytest.raises(ResourceError, match=cause):
        wiki.query()
    assert waits == []


def test_an_outage_keeps_earlier_batches_and_stores_no_false_answer(scripted, tmp_path):
    wiki, _ = scripted(OK, (503, {}, ""))
    cache = AnswerCache(tmp_path / "links.sqlite", wiki.url)
    names = ["A", *(f"B{i:02}" for i in range(60))]
    with pytest.raises(ResourceError):
        Wikipedia(wiki, cache).lookup(names)
    assert list(cache.get("title", names)) == names[:50]


@pytest.mark.parametrize(
    "url", ["", "localhost/api.php", "ftp://localhost/", "http://[", "http://a:b@localhost/"]
)
def test_a_bad_address_is_refused_on_loading(url):
    with pytest.raises(InputError, match="--wikipedia-url"):
        MediaWiki(url)


@pytest.mark.parametrize(("contact", "seconds", "warnings"), [("", 6, 1), ("me@example.org", 0.3, 0)])
def test_wikimedias_pace_is_kept_and_said_once(scripted, monkeypatch, caplog, contact, seconds, warnings):
    monkeypatch.setenv("XCOREF_CONTACT", contact)
    monkeypatch.setattr(mediawiki.network, "is_loopback", lambda url: False)
    monkeypatch.setattr(mediawiki, "_WIKIMEDIA", (".127.0.0.1",))
    monkeypatch.setattr(mediawiki.time, "monotonic", lambda: 100.0)
    wiki, waits = scripted(OK)
    assert caplog.text == ""  # a run on cached answers has nothing to be told
    for _ in range(3):
        wiki.query()
    assert waits == pytest.approx([seconds] * 2)
    assert caplog.text.count("XCOREF_CONTACT") == warnings
