"""A real llama-server with a model far too small to help: its replies must do no silent harm.

XCOREF_LLAMA names a folder with bin/llama-server and chat.gguf. .ci/run makes one in .venv/llama.
"""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
import requests

from xcoref.edits.judge.consult import Judge, JudgeSession
from xcoref.edits.judge.server import KEY, Server
from xcoref.edits.judge.tokens import estimate, fewest
from xcoref.run.tasks import Edits, edit

FOLDER = Path(os.environ.get("XCOREF_LLAMA") or Path(__file__).parents[2] / ".venv" / "llama")
PROGRAM, MODEL, SECRET = FOLDER / "bin" / "llama-server", FOLDER / "chat.gguf", "invented-key-123"

pytestmark = pytest.mark.skipif(
    not (PROGRAM.exists() and MODEL.exists()), reason=f"no llama-server in {FOLDER}"
)


@contextmanager
def serving(*flags):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [PROGRAM, "-m", MODEL, "--host", "127.0.0.1", "--port", port, "--api-key", SECRET, *flags]
    command += ["--ctx-size", 2048, "--parallel", 1, "--threads", 1, "--offline"]
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as run:
        try:
            for _ in range(600):
                assert run.poll() is None, "llama-server ended"
                with suppress(requests.ConnectionError):
                    if requests.get(f"http://127.0.0.1:{port}/health", timeout=30).ok:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            run.kill()


@pytest.fixture(scope="module")
def llama():
    with serving("--n-predict", 40) as url:
        yield url


@pytest.fixture(autouse=True)
def _key(monkeypatch):
    monkeypatch.setenv(KEY, SECRET)


def judged(story, url):
    judgement = JudgeSession(story, Judge("small")).from_server(
        Server(f"{url}/v1", "small"), {}, lambda _: None
    )
    return edit(story, Edits(), judgement)


def test_a_rambling_reply_leaves_the_sieves_chains_and_says_so(llama, story):
    result = judged(story, llama)
    assert "reply" in result.judgement.failure and "the judge failed" in result.warnings[0]
    assert result.chains == story.chains


def test_a_prompt_past_the_context_is_reported_with_the_remedy(llama, build):
    story = build({"a": " ".join(f"[Boat {n}|b{n}] sank." for n in range(200))})
    failure = judged(story, llama).judgement.failure
    assert "status 400" in failure and "lower --judge-tokens" in failure


def test_a_wrong_key_is_reported(llama, story, monkeypatch):
    monkeypatch.setenv(KEY, "another-key")
    assert f"check {KEY}" in judged(story, llama).judgement.failure


def test_the_estimate_is_near_a_real_tokenizers_count(llama, sample_result):
    prompt = JudgeSession(sample_result, Judge()).prompts[0].text
    headers = {"Authorization": f"Bearer {SECRET}"}
    tokens = requests.post(f"{llama}/tokenize", json={"content": prompt}, headers=headers, timeout=30).json()
    assert fewest(prompt) < 0.8 * estimate(prompt) < len(tokens["tokens"]) < 1.1 * estimate(prompt)


def test_a_well_formed_poor_reply_is_applied_in_the_open(story):
    """A grammar forces the form, and leaves the model to pick one of each pair of chains."""
    opening = f'{{"check":"{JudgeSession(story, Judge()).prompts[0].check}","concepts":[["c'
    grammar = f'root ::= {json.dumps(opening)} [12] "\\",\\"c" [34] "\\",\\"c9\\"]]}}"'
    with serving("--grammar", grammar) as url:
        result = judged(story, url)
    assert len(result.chains) == len(story.chains) - 1 and result.unedited == story
    assert [merge.sieve for merge in result.merges if merge not in story.merges] == ["judge"]
    assert len(result.judgement.placements) == 1 and "1 unknown id" in result.warnings[0]
