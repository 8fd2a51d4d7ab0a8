"""Outages and limits of a chat server, which a real one will not show on demand."""

import logging

import pytest

from xcoref.errors import InputError
from xcoref.judge.consult import Hearing, Judge
from xcoref.judge.server import KEY, Server


@pytest.fixture
def ask(chat, story, reply):
    chat.answer = lambda prompt: reply(prompt, ["*the order", "*the crackdown"])

    def ask(server=None):
        return Hearing(story, Judge("big")).from_server(server or Server(chat.url, "big"), {}, lambda _: None)

    return ask


def test_busy_and_broken_servers_are_tried_again_after_the_time_that_they_name(chat, ask, monkeypatch):
    waits = []
    monkeypatch.setattr("xcoref.judge.server.time.sleep", waits.append)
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


def test_an_echoed_key_is_neither_kept_nor_logged(chat, ask, monkeypatch, caplog):
    monkeypatch.setenv(KEY, key := "sk-invented-12345")
    caplog.set_level(logging.DEBUG)
    chat.script = [{"status": 503, "body": key}, {"content": f"Your key is {key}."}]
    judgement = ask()
    assert chat.requests[0]["key"] == f"Bearer {key}" and "Your key is" in judgement.exchanges[0].reply
    assert key not in repr(judgement) + caplog.text


@pytest.mark.parametrize("url", ["localhost:8080", "file:///v1", "http://", "http://a:secret@localhost/v1"])
def test_a_bad_address_is_refused_without_being_repeated(url):
    with pytest.raises(InputError, match="--judge") as error:
        Server(url, "big")
    assert "secret" not in str(error.value)
