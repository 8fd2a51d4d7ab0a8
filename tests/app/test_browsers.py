"""From a CSV file to a corrected, exported chart in Chromium and in Firefox, with one command."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest

from xcoref.app.server import serving
from xcoref.edits.judge.prompts import read_header

from ..waiting import PATIENCE, until
from .tabs import answered


class Chromium:
    def __init__(self, page):
        self.page, self.visit = page, page.goto

    def _first(self, path):
        return self.page.locator(f"xpath={path}").first

    def finds(self, path):
        self._first(path).wait_for(state="attached")

    def click(self, path):
        self._first(path).click()

    def type(self, path, text):
        self._first(path).fill(text)

    def choose(self, path, value):
        self._first(path).select_option(value)

    def upload(self, path, file):
        self._first(path).set_input_files(file)


class Firefox:
    """Like Playwright's locators, each action waits for an enabled element, and begins again if that goes."""

    def __init__(self, client):
        self.client, self.visit = client, client.navigate

    def _act(self, path, action):
        from marionette_driver import errors

        def is_done():
            with suppress(
                errors.StaleElementException,
                errors.NoSuchElementException,
                errors.NoSuchWindowException,
                errors.ElementNotInteractableException,
                errors.ElementClickInterceptedException,
            ):
                action(self.client.find_element("xpath", f"{path}[not(@disabled)]"))
                return True

        until(is_done)

    def finds(self, path):
        self._act(path, lambda element: None)

    def click(self, path):
        self._act(path, lambda element: element.click())

    def type(self, path, text):
        self._act(path, lambda element: (element.clear(), element.send_keys(text)))

    def choose(self, path, value):
        self.click(f"{path}//option[@value='{value}']")

    def upload(self, path, file):
        self._act(path, lambda element: element.send_keys(str(file)))


@pytest.fixture
def downloads(tmp_path):
    (tmp_path / "downloads").mkdir()
    return tmp_path / "downloads"


@pytest.fixture
def chromium(browser, downloads):
    context, faults = browser.new_context(viewport={"width": 1300, "height": 900}), []
    context.set_default_timeout(1000 * PATIENCE)
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("download", lambda download: download.save_as(downloads / download.suggested_filename))
    yield Chromium(page)
    context.close()
    assert not faults


@pytest.fixture
def firefox(tmp_path, downloads):
    """A Firefox that looks up no host."""
    marionette = pytest.importorskip("marionette_driver.marionette")
    if not (program := shutil.which("firefox-esr")):
        pytest.skip("no firefox-esr on PATH")
    (profile := tmp_path / "profile").mkdir()
    preferences = {
        "marionette.port": 0,  # any free one
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "network.connectivity-service.enabled": False,
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
        "browser.download.viewableInternally.enabledTypes": "",
    }
    (profile / "user.js").write_text(
        "".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in preferences.items())
    )
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = profile / "MarionetteActivePort"
            client = marionette.Marionette(port=int(until(lambda: port.exists() and port.read_text())))
            client.start_session(timeout=PATIENCE)
            client.set_window_rect(width=1300, height=1000)
            yield Firefox(client)
            client.delete_session()
        finally:
            process.terminate()


@pytest.fixture
def app(tmp_path):
    command = [sys.executable, "-m", "xcoref", "open", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=tmp_path) as process:
        try:
            yield process
        finally:
            process.terminate()


def control(label):
    return f"//*[self::a or self::button][starts-with(normalize-space(.), '{label}')]"


@pytest.mark.parametrize("name", ["chromium", "firefox"])
def test_from_a_csv_file_to_a_corrected_chart(name, request, examples, downloads, tmp_path):
    user, app = request.getfixturevalue(name), request.getfixturevalue("app")

    def sees(text):
        user.finds(f"//body//*[not(self::script)][text()[contains(., '{text}')]]")

    def saved(label):
        before = {*downloads.glob("*.svg")}

        def whole_chart():
            user.finds("//body")  # Playwright delivers a download only while it is being asked something
            with suppress(FileNotFoundError):  # Firefox replaces an empty file
                charts = (path.read_bytes() for path in {*downloads.glob("*.svg")} - before)
                return next((chart for chart in charts if chart.rstrip().endswith(b"</svg>")), None)

        user.click(control(label))
        return until(whole_chart).decode()

    user.visit(app.stdout.readline().strip())
    user.upload("//label[. = 'Choose files']/input", examples / "news.csv")
    sees("Headline (found)")
    sees("5 articles")
    user.click("//label[starts-with(., 'Quick')]")
    user.type("//input[@aria-label = 'Name of the study']", "ferry")
    user.click(control("Run"))
    user.click(control("Wordings"))
    user.click(control("Rename"))
    user.type("//dialog//input", "Zebra")
    user.click("//dialog" + control("Save"))
    user.finds("//h1[contains(., 'Zebra')]")
    assert "Zebra" in saved("Save chart") and "Zebra" in (tmp_path / "ferry" / "mentions.csv").read_text(
        "utf-8"
    )

    user.click(control("Export"))
    user.choose("//select[@aria-label = 'As']", ".svg")
    user.choose("//select[@aria-label = 'Concept']", "Zebra")
    assert "Zebra" in saved("Save the export")

    app.terminate()
    assert app.wait() == 0
    user.click(control("Undo"))
    sees("This edit was not saved")


def test_a_sheet_is_scored_and_a_judge_s_reply_is_pasted(chromium, story, tmp_path):
    page = chromium.page

    def saved(label):
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        return download.value.path().read_text("utf-8-sig")

    with serving(story.path) as address:
        page.goto(address + "tools")
        page.get_by_label("Sheet", exact=True).select_option(".csv")
        page.get_by_label("Rows").fill("5")
        page.get_by_label("Likely misses").fill("0")
        (tmp_path / "mine.csv").write_text(answered(saved("Save a sheet")), "utf-8")
        page.get_by_label("Score filled sheets").set_input_files(tmp_path / "mine.csv")
        assert "yes for 5 of 5" in page.inner_text("pre")

        page.get_by_role("button", name="Make the prompts").click()
        prompt = saved("Save it as a file")
        chains = re.findall(r"(?m)^c\d+(?=:)", prompt)[4:6]
        page.get_by_label("Reply 1").fill(
            json.dumps({"check": read_header(prompt).check, "concepts": [chains]})
        )
        page.get_by_role("button", name="Use this reply").click()
        page.get_by_role("link", name="Review them").click()
        page.get_by_role("button", name="Accept").click()
        page.wait_for_function("() => DATA.corrections.length === 1")
    assert [c["action"] for c in story.load()[0].settings["corrections"]] == ["keep"]


def test_a_drawing_keeps_an_open_file_dialog_and_the_selected_text(chromium, examples, tmp_path):
    page = chromium.page
    with serving(home=tmp_path) as address:
        page.goto(address)
        with page.expect_file_chooser() as dialog:
            page.get_by_label("Choose files").click()
        page.wait_for_function("() => !display.isPressed")
        page.evaluate("show()")
        assert dialog.value.element.evaluate("(input) => input === document.activeElement")
        dialog.value.set_files(examples / "news.csv")
        name = page.get_by_label("Name of the study")
        name.select_text()
        page.evaluate("show()")
        page.keyboard.type("ferry")
        assert name.input_value() == "ferry"
