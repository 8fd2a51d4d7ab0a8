"""The app answers its own pages only, and serves only its results."""

import http.client
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from xcoref.app.server import serving
from xcoref.cli import main

from ..waiting import PATIENCE
from .tabs import Tab, rename


def ask(address, path, method="GET", **headers):
    """The path goes out as it is written, which a browser or requests would tidy."""
    connection = http.client.HTTPConnection("127.0.0.1", urlsplit(address).port, timeout=PATIENCE)
    connection.request(
        method, path, headers={name.replace("_", "-"): value for name, value in headers.items()}
    )
    status = connection.getresponse().status
    connection.close()
    return status


def test_the_token_the_host_and_the_origin_must_all_be_right(story):
    with serving(story.path) as address:
        _, host, root, *_ = urlsplit(address)
        assert host.startswith("127.0.0.1:") and len(root) > 30
        assert ask(address, root + "report.html", Origin=f"http://{host}") == 200
        for path in ("/", "/report.html", "/api/revision", root[:-2] + "/report.html", "/%C3%A9/"):
            assert ask(address, path) == 403
        assert ask(address, root + "report.html", Host="other.invalid") == 403
        for origin in ("http://other.invalid", "null", "http://127.0.0.1:1"):
            assert ask(address, root + "api/undo", "POST", Origin=origin) == 403


def test_nothing_but_the_results_is_served(study, tmp_path):
    for path in (tmp_path / "mentions.csv", study.path / "notes.csv"):
        path.write_text("private")
    (study.path / "topics.csv").unlink()
    (study.path / "topics.csv").symlink_to(tmp_path / "mentions.csv")
    with serving(study.path) as address:
        root = urlsplit(address).path
        assert ask(address, root + "mentions.csv") == 200
        for path in (
            "../mentions.csv",
            "%2e%2e/mentions.csv",
            "..%2fmentions.csv",
            "notes.csv",
            "topics.csv",
        ):
            assert ask(address, root + path) == 404, path


def test_an_upload_over_the_limit_is_refused_unread(story):
    with serving(story.path) as address:
        form = {"Content_Length": str(10**9), "Content_Type": "multipart/form-data; boundary=x"}
        assert ask(address, urlsplit(address).path + "api/codebook", "POST", **form) == 413


def test_the_command_prints_its_address_first_and_a_kill_loses_nothing(story):
    command = [sys.executable, "-m", "xcoref", "open", story.path, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            Tab(process.stdout.readline().strip()).edit(rename(story.load()[0].chains[0], "Zebra"))
        finally:
            process.kill()
    with serving(story.path) as address:
        assert "Zebra" in Tab(address).app["undo"] and story.load()[0].chains[0].name == "Zebra"


@pytest.mark.parametrize("name", ["missing", "empty", "articles.csv"])
def test_what_is_no_result_is_named(tmp_path, capsys, name):
    (tmp_path / "empty").mkdir()
    (tmp_path / "articles.csv").write_text("text\nOne.")
    assert main(["open", str(tmp_path / name), "--no-browser"]) == 2
    assert name in capsys.readouterr().err and not list((tmp_path / "empty").iterdir())
