"""Outages and limits of a chat server, which a real one will not show on demand."""

import json
import logging
from urllib.parse import quote

import pytest

from xcoref.core.errors import InputError
from xcoref.edits.judge.consult import Judge, JudgeSession
from xcoref.edits.judge.server import KEY, Server
from xcoref.resources import network


@pytest.fixture
def ask(chat, story, reply):
    chat.answer = lambda prompt: reply(prompt, ["*the order", "*the crackdown"])

    def ask(server=None):
        return JudgeSession(story, Judge("big")).from_server(
            server or Server(chat.url, "big"), {}, lambda _: None
        )

    return ask


def test_busy_and_broken_servers_are_tried_again_after_the_time_that_they_name(chat, ask, waits):
    chat.script = [{"status": 429, "headers": {"Retry-After": 7}}, {"status": 503}]
    assert ask().placements and waits == [7, 0]
    assert [request["path"] for request in chat.requests] == ["/v1/chat/completions"] * 3


def test_a_reasoning_model_is_asked_without_a_temperature(chat, ask):
    chat.script = [{"status": 400, "body": '{"error": {"message": "Unsupported value: \'temperature\'"}}'}]
    assert ask().placements
    assert ["temperature" in request for request in chat.requests] == [True, False]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ([{"read": 512}], "cut the prompt: it read 512"),
        ([{"finish": "length"}], "cut the reply"),
        ([{"status": 500, "body": "oops"}] * 5, "status 500: oops"),
        ([{"finish": "content_filter"}], "content filter refused"),
        ([{"body": '{"choices": [{"message": {"content": null, "refusal": "No."}}]}'}], "refused this story"),
        ([{"status": 429, "body": "Request too large for big"}], "lower --judge-tokens"),
        ([{"status": 429, "body": '{"error": {"code": "insufficient_quota"}}'}], "no credit left"),
        ([{"status": 400, "body": '[{"error": {"message": "API key not valid"}}]'}], f"valid; check {KEY}"),
        ([{"status": 404}], "ends in /v1"),
        ([{"status": 307, "headers": {"Location": "/elsewhere"}}], "status 307"),
        ([{"body": "<html>"}], "did not answer as a chat server"),
        ([{"body": " " * 2_100_000}], "over 2,000,000 bytes"),
    ],
)
def test_a_failure_is_named_and_moves_nothing(chat, ask, script, cause):
    chat.script = list(script)
    judgement = ask()
    assert cause in judgement.failure and not judgement.placements and len(chat.requests) == len(script)


def test_a_server_that_has_gone_is_reported(chat, ask):
    chat.shutdown()
    chat.server_close()
    assert ask().failure == f"{chat.url} is out of reach"


def test_a_server_that_keeps_failing_is_left_alone(chat, ask):
    chat.script, server = [{"status": 401}] * 9, Server(chat.url, "big")
    failures = [ask(server).failure for _ in range(5)]
    assert len(chat.requests) == 3 and "not asked again" in failures[-1]


SECRET = "sk-Lantern/Quay+Heron=="
ECHOES = [SECRET, SECRET.replace("/", "\\/"), quote(SECRET, safe=""), SECRET.replace("/", "&#x2F;")]


@pytest.fixture(params=["key", "query"])
def with_secret(request, chat, monkeypatch):
    if request.param == "key":
        monkeypatch.setenv(KEY, SECRET)
    return Server(chat.url + f"?key={ECHOES[2]}" * (request.param == "query"), "big")


@pytest.mark.parametrize("echo", [*ECHOES, "sk-Lantern***"])
@pytest.mark.parametrize("status", [200, 400, 401, 404, 503])
def test_a_server_s_error_is_neither_kept_nor_logged_beside_a_secret(
    chat, ask, with_secret, caplog, status, echo
):
    caplog.set_level(logging.DEBUG, "xcoref")
    chat.script = [{"status": status, "body": echo, "content": echo}, {"content": f"Your key is {echo}."}]
    judgement = ask(with_secret)
    assert judgement.failure and "Lantern" not in repr(judgement) + caplog.text


@pytest.mark.parametrize("echo", ECHOES)
def test_a_usable_reply_is_kept_without_the_secret(chat, ask, with_secret, echo):
    answer = chat.answer
    chat.answer = lambda prompt: f"For {echo} only: {answer(prompt)}"
    judgement = ask(with_secret)
    assert judgement.placements and judgement.exchanges[0].reply.startswith("For [key]")
    assert "Heron" not in repr(judgement)


def test_the_key_is_sent(chat, ask, monkeypatch):
    monkeypatch.setenv(KEY, SECRET)
    assert ask().placements and chat.requests[0]["key"] == f"Bearer {SECRET}"


@pytest.mark.parametrize("local", [True, False])
def test_a_proxy_is_named_and_never_leads_to_this_machine(chat, ask, monkeypatch, caplog, local):
    """The chat server is its own proxy, and knows a proxied request by the whole URL in its path."""
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    for name in ("http_proxy", "all_proxy"):
        monkeypatch.setenv(name, f"http://me:hushhush@127.0.0.1:{chat.server_port}")
    if not local:
        monkeypatch.setattr(network, "is_loopback", lambda url: False)
    assert ask().placements
    assert chat.requests[0]["path"] == ("/v1" if local else chat.url) + "/chat/completions"
    assert (f"through the proxy 127.0.0.1:{chat.server_port}" in caplog.text) != local
    assert "hushhush" not in caplog.text


def test_this_machine_is_known_by_each_of_its_names():
    here = [
        "localhost",
        "LOCALHOST.",
        "judge.localhost",
        "127.0.0.2",
        "127.1",
        "0.0.0.0",
        "[::1]",
        "[::ffff:7f00:1]",
    ]
    hosts = [*here, "localhost.example", "127.0.0.1.example", "192.0.2.1"]
    assert [host for host in hosts if network.is_loopback(f"http://{host}:1/v1")] == here


def test_gemini_s_delay_is_read_from_the_body_and_capped(chat, ask, waits):
    bodies = [json.dumps([{"error": {"details": [{"retryDelay": delay}]}}]) for delay in ("45s", "9000s")]
    chat.script = [{"status": 429, "body": body} for body in bodies]
    assert ask().placements and waits == [45, 120]


@pytest.mark.parametrize("field", ["reasoning_content", "reasoning"])
def test_an_answer_among_the_reasoning_is_read(chat, ask, story, field):
    answer = chat.answer(JudgeSession(story, Judge("big")).prompts[0].text)
    chat.script = [{"body": json.dumps({"choices": [{"message": {"content": None, field: answer}}]})}]
    assert ask().placements


@pytest.mark.parametrize("url", ["localhost:8080", "file:///v1", "http://", "http://a:secret@localhost/v1"])
def test_a_bad_address_is_refused_without_being_repeated(url):
    with pytest.raises(InputError, match="--judge") as error:
        Server(url, "big")
    assert "secret" not in str(error.value)
