"""Saving and storage in Debian's Firefox, which keeps a separate storage for each local file."""

import json
import shutil
import subprocess

import pytest

from xcoref import writing
from xcoref.corrections import apply_corrections, read_corrections

marionette = pytest.importorskip("marionette_driver")


def until(condition):
    return marionette.Wait(None, timeout=90).until(lambda _: condition())


@pytest.fixture
def firefox(tmp_path):
    """A Firefox that reaches no host, and downloads into ``tmp_path``."""
    program = shutil.which("firefox-esr")
    if not program:
        pytest.skip("no firefox-esr on PATH")
    profile = tmp_path / "profile"
    profile.mkdir()
    preferences = {
        "marionette.port": 0,  # any free one
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "network.connectivity-service.enabled": False,
        "browser.download.folderList": 2,
        "browser.download.dir": str(tmp_path),
        "browser.download.alwaysOpenPanel": False,
    }
    (profile / "user.js").write_text(
        "".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in preferences.items())
    )
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = profile / "MarionetteActivePort"
            client = marionette.marionette.Marionette(
                port=int(until(lambda: port.exists() and port.read_text()))
            )
            client.start_session()
            yield client
            client.delete_session()
        finally:
            process.terminate()


def test_work_outlasts_a_second_tab_a_rerun_and_an_older_file(firefox, story, tmp_path):
    def click(label):
        firefox.find_element("xpath", f"//*[self::a or self::button][starts-with(., '{label}')]").click()

    def text(selector):
        return firefox.execute_script(
            "return document.querySelector(arguments[0])?.textContent ?? ''", [selector]
        )

    def judge(count):
        click("Review")
        until(lambda: text("li.next"))
        for _ in range(count):
            firefox.execute_script("document.querySelector('li.next .verdict button').click()")

    def save(name):
        click("Corrections")
        until(lambda: text(".history"))
        click("Save corrections.json")
        until(lambda: (tmp_path / name).exists() and (tmp_path / name).stat().st_size)
        return read_corrections(tmp_path / name)

    def rerun(corrections):
        writing.save(apply_corrections(story, corrections), tmp_path / "out")
        firefox.refresh()
        return text("#tabs .count")

    writing.save(story, tmp_path / "out")
    address, first = f"{(tmp_path / 'out' / 'report.html').as_uri()}#concept", firefox.current_window_handle
    firefox.navigate(address)
    second = firefox.open(type="tab")["handle"]
    firefox.switch_to_window(second)
    firefox.navigate(address)
    firefox.switch_to_window(first)
    judge(4)
    firefox.switch_to_window(second)
    click("Rename")
    firefox.find_element("css selector", "dialog input").send_keys("Councillor", marionette.keys.Keys.ENTER)
    until(lambda: text("#tabs .count") == "5 unsaved")
    firefox.switch_to_window(first)
    firefox.refresh()
    assert text("#tabs .count") == "5 unsaved"
    five = save("corrections.json")
    firefox.refresh()
    assert len(five) == 5 and text("#tabs .count") == ""
    judge(6)
    assert rerun(five) == "6 unsaved"
    eleven = save("corrections(1).json")
    assert len(eleven) == 11 and rerun(eleven) == ""
    assert rerun(five) == "6 unsaved" and "lacks 6 corrections" in text(".notice")
