"""The linker against a real MediaWiki on loopback: `apt-get install mediawiki php-cli php-sqlite3`."""

import os
import re
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from xcoref.core.errors import ResourceError
from xcoref.resources.protocols import Page
from xcoref.resources.wikipedia import CACHE_FILE, load_wikipedia

from ..waiting import PATIENCE

MEDIAWIKI = Path(os.environ.get("XCOREF_MEDIAWIKI", "/usr/share/mediawiki"))
MANY = [f"Ward {i}" for i in range(55)]
PAGES = {
    "Mara Voss": "'''Mara Voss''' is the premier of Norland. She was born in 1970.",
    "Premier Voss": "#REDIRECT [[Mara Voss]]",
    "Madam Premier": "#REDIRECT [[Premier Voss]]",
    "Voss": "Voss may be Voss the premier or Voss the family. __DISAMBIG__",
    "Norland": "A country.",
    "Norland navy": "The Norland navy guards Norland, the coast of Norland and its lighthouses.",
    "Hale family": "A family.\n== Ida ==\nA daughter.",
    "Ida Hale": "#REDIRECT [[Hale family#Ida]]",
    "Loop A": "#REDIRECT [[Loop B]]",
    "Loop B": "#REDIRECT [[Loop A]]",
    "Broken": "#REDIRECT [[Nowhere]]",
    "C": "A letter.",
    "Zoë O'Neil": "A writer.",
    "Q&A": "A show.",
    "Talk:Norland": "A discussion.",
    **{title: f"{title} is a ward." for title in MANY[::2]},
}
# Debian lacks the Disambiguator extension; like it, this sets the page property through a magic word.
SETTINGS = """
wfLoadExtension('TextExtracts');
$wgPingback = false;
$wgJobRunRate = 0;
$wgExtensionMessagesFiles['Disambiguation'] = __DIR__ . '/magic.php';
$wgHooks['GetDoubleUnderscoreIDs'][] = static function (&$ids) { $ids[] = 'disambiguation'; };
if (PHP_SAPI === 'cli-server') {
    file_put_contents(__DIR__ . '/requests', $_SERVER['HTTP_USER_AGENT'] . "\\n", FILE_APPEND);
}
"""


def install(folder):
    def php(script, *arguments):
        command = ["php", MEDIAWIKI / "maintenance" / script, *arguments]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr

    environment = {**os.environ, "MW_CONFIG_FILE": str(folder / "LocalSettings.php")}
    paths = f"--dbpath={folder}", f"--confpath={folder}", "--server=http://127.0.0.1", "--scriptpath="
    php("install.php", "--dbtype=sqlite", *paths, "--pass=only-for-this-test", "Test", "Admin")
    (folder / "magic.php").write_text(
        "<?php $magicWords = ['en' => ['disambiguation' => [0, '__DISAMBIG__']]];"
    )
    with (folder / "LocalSettings.php").open("a") as file:
        file.write(f"{SETTINGS}$wgCacheDirectory = '{folder}/cache';\n")
    pages = "".join(
        f"<page><title>{escape(title)}</title><revision><text>{escape(text)}</text></revision></page>"
        for title, text in PAGES.items()
    )
    (folder / "dump.xml").write_text(f"<mediawiki>{pages}</mediawiki>", "utf-8")
    php("importDump.php", folder / "dump.xml")
    return environment


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    """The address of api.php, and a file with each request's User-Agent."""
    if not (shutil.which("php") and (MEDIAWIKI / "api.php").is_file()):
        pytest.skip("needs Debian's mediawiki, php-cli and php-sqlite3")
    folder = tmp_path_factory.mktemp("wiki")
    environment = install(folder)
    (folder / "requests").touch()
    command = ["php", "-d", "opcache.enable_cli=1", "-S", "127.0.0.1:0", "-t", MEDIAWIKI]
    with (folder / "log").open("w") as log, subprocess.Popen(command, env=environment, stderr=log) as server:
        try:
            deadline = time.monotonic() + PATIENCE
            while not (started := re.search(r"\((http://\S+)\) started", (folder / "log").read_text())):
                assert server.poll() is None and time.monotonic() < deadline, (folder / "log").read_text()
                time.sleep(0.02)
            yield f"{started[1]}/api.php", folder / "requests"
        finally:
            server.terminate()


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XCOREF_CACHE", str(tmp_path))
    return tmp_path / CACHE_FILE


@pytest.fixture
def linker(wiki):
    wiki[1].write_text("")
    return load_wikipedia(wiki[0], offline=False)


@pytest.fixture
def sent(wiki):
    return lambda: wiki[1].read_text().splitlines()


def titles(pages):
    return {name: page.title for name, page in pages.items()}


def test_spellings_and_redirects_reach_the_page_in_one_request(linker, sent):
    names = ["Mara Voss", "mara_Voss", " Mara\nVoss", "Premier Voss", "Madam Premier"]
    assert linker.lookup(names) == dict.fromkeys(
        names, Page("Mara Voss", False, "Mara Voss is the premier of Norland.")
    )
    assert len(sent()) == 1


def test_accents_quotes_and_ampersands(linker):
    expected = {"Zoe\u0308 O’Neil": "Zoë O'Neil", "Q&A": "Q&A", "Q&amp;A": "Q&A"}
    assert titles(linker.lookup(expected)) == expected


def test_names_without_an_article_are_left_out(linker):
    names = [
        "Nobody",
        "Loop A",
        "Broken",
        "Talk:Norland",
        "Special:Random",
        "wikipedia:Norland",
        "C#",
        "#Norland",
    ]
    names += [
        "C|Norland",
        "A[b]",
        "%41",
        "~~~",
        "../C",
        "x" * 300,
        "",
        "\ud800",
        "\x1fC\x00",
        "'; DROP TABLE--",
    ]
    assert titles(linker.lookup([*names, "Norland"])) == {"Norland": "Norland"}


def test_a_section_is_not_its_page(linker):
    assert titles(linker.lookup(["Ida Hale", "Hale family"])) == {
        "Ida Hale": "Hale family#Ida",
        "Hale family": "Hale family",
    }


def test_batches_and_continuations(linker, sent):
    pages = linker.lookup(MANY)
    assert pages == {title: Page(title, False, f"{title} is a ward.") for title in MANY[::2]}
    assert len(sent()) == 3  # 50 titles, the extracts beyond 20, the other 5 titles


def test_long_titles_do_not_overflow_the_url(linker, sent):
    assert linker.lookup(f"{'Ж' * 120} {i}" for i in range(12)) == {}
    assert len(sent()) == 2


def test_an_exact_title_beats_a_suggestion(linker, sent):
    assert linker.search("Norland").title == "Norland"
    assert len(sent()) == 1


def test_search_passes_over_disambiguation_pages(linker):
    assert linker.lookup(["Voss"])["Voss"].ambiguous
    assert linker.search("Voss").title == "Mara Voss"


def test_search_treats_operators_as_text(linker):
    assert linker.search('"Norland -Navy').title == "Norland navy"
    assert [linker.search(name) for name in ("Nobody", "", "***")] == [None] * 3


def test_the_cache_answers_later_runs_and_offline_ones(wiki, linker, sent):
    def ask(linker):
        return linker.lookup(["Premier Voss", "Nobody"]), linker.search("Voss"), linker.search("Nobody")

    answers, requests = ask(linker), len(sent())
    for offline in (False, True):
        later = load_wikipedia(wiki[0], offline=offline)
        assert ask(later) == answers and later.take_warnings() == []
    assert len(sent()) == requests


def test_offline_says_what_it_could_not_answer(wiki, linker, sent, caplog):
    linker.lookup(["Voss"])
    offline = load_wikipedia(wiki[0], offline=True)
    with caplog.at_level("INFO"):
        assert offline.lookup(["Norland"]) == {} and offline.search("Voss") is None
    (warning,) = offline.take_warnings()
    assert "2: Norland; Voss" in warning and "Norland" in caplog.text
    assert offline.take_warnings() == [] and len(sent()) == 1
    assert linker.search("Norland")  # the gap was not stored as an answer


def test_wikis_do_not_share_answers(wiki, linker):
    linker.lookup(["Norland"])
    assert load_wikipedia(wiki[0] + "?other", offline=True).lookup(["Norland"]) == {}


def test_the_user_agent_names_the_tool_and_the_contact(wiki, sent, monkeypatch):
    monkeypatch.setenv("XCOREF_CONTACT", "zoë@example.org")
    load_wikipedia(wiki[0], offline=False).lookup(["C"])
    assert re.fullmatch(r"xcoref/\S+ \(zo%C3%AB@example.org\) requests/\S+", sent()[-1])


@pytest.mark.parametrize(("script", "cause"), [("absent.txt", "404"), ("composer.json", "not that of a")])
def test_an_address_that_is_not_the_api(wiki, script, cause):
    with pytest.raises(ResourceError, match=f"{cause}.*--wikipedia-url"):
        load_wikipedia(wiki[0].replace("api.php", script), offline=False).lookup(["C"])


def test_a_damaged_or_newer_cache_is_reported_on_loading(cache):
    with closing(sqlite3.connect(cache)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(ResourceError, match="newer xcoref"):
        load_wikipedia("http://127.0.0.1/api.php", offline=True)
    cache.write_text("not a database, but long enough to be read as one " * 9)
    with pytest.raises(ResourceError, match="delete it"):
        load_wikipedia("http://127.0.0.1/api.php", offline=True)
