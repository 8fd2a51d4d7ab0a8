import json
import os
import subprocess
import sys

import pytest

from xcoref.core.errors import InputError
from xcoref.core.records.intake import left_out
from xcoref.core.records.manifest import Manifest
from xcoref.reading import is_article_file, limits, read_topic
from xcoref.run.corpus import read_corpus

GOOD = {"a.txt": "The dam held.", "b.json": json.dumps({"text": "The wall fell."})}
CLUTTER = {
    ".DS_Store": b"\0\1",
    "._a.txt": b"\0\5",
    "~$draft.docx": b"\0",
    "Thumbs.db": b"\0",
    "__MACOSX/a.txt": b"\0",
    ".git/HEAD.txt": "ref",
    "README.md": "About these files",
    "photo.jpg": b"\xff\xd8",
    "codes.csv": "code,meaning\n1,left\n",
    "metadata.csv": "file,title,url\na.txt,Dam holds,https://example.com/a\n",
    "corrections (1).json": '{"text": "the dam"}',
    "settings.json": '{"jobs": 2}',
    "mentions.jsonl": '{"doc": "a", "start": 0, "end": 3, "text": "The"}',
    "out/chains.json": '{"format_version": 1, "topic": "dam"}',
    "out/brat/.xcoref.json": Manifest({"a.txt": ""}).to_bytes(),
    "out/brat/a.txt": "The dam held.",
    "chains.json": '{"format_version": 1, "topic": "dam"}',
    "export/brat/a.txt": "The dam held.",
    "report.html": '<!doctype html><meta name="generator" content="xcoref"><p>The dam held.</p>',
}


def ids(topic):
    return [article.id for article in topic.articles]


def test_clutter_is_neither_read_nor_missed(write):
    topic = read_topic(write(GOOD | CLUTTER))
    assert (topic.name, ids(topic), left_out(topic.intake)) == ("topic", ["a", "b"], [])
    assert {"README.md", "photo.jpg", "out/"} <= {e.source for e in topic.intake if e.status == "ignored"}


def test_a_zip_reads_as_its_folder(write, read, zipped):
    folder = read_topic(write(GOOD | CLUTTER))
    packed = read("t.zip", zipped({f"news/{name}": content for name, content in (GOOD | CLUTTER).items()}))
    assert (packed.articles, packed.intake) == (folder.articles, folder.intake)


def test_articles_beside_earlier_results_are_read(write):
    files = {
        "left/chains.json": '{"format_version": 1, "topic": "dam"}',
        "left/a.txt": "It held.",
        "left/report.html": f"<h1>Dam report</h1><p>{'The report says that the dam held. ' * 9}</p>",
        "left/export/b.txt": "It fell.",
        "right/.xcoref.json": Manifest({"paper.txt": ""}, kept=["paper.kept.txt"]).to_bytes(),
        "right/paper.txt": "We used xcoref.",
        "right/paper.kept.txt": "We used it well.",
        "right/c.txt": "It stood.",
    }
    assert ids(read_topic(write(files))) == ["a", "b", "report", "c"]


def test_a_topic_folder_with_results_and_articles_stays_a_topic(write):
    result = '{"format_version": 1, "topic": "dam"}'
    files = {"dam/chains.json": result, "dam/left/a.txt": "It held.", "old/chains.json": result}
    files |= {"wall/topics.csv": "doc,topic", "wall/index.html": "", "wall/b.txt": "It fell."}
    assert list(read_corpus(write(files)).topics.outlines) == ["dam", "wall"]


def test_a_headline_that_starts_like_a_readme(write):
    files = {name: f"This is {name}." for name in ("Read me a story, pupils ask.txt", "Read me first.txt")}
    assert ids(read_topic(write(files | {"README_data.txt": "About"}))) == ["Read me a story, pupils ask"]


def test_zips_inside_a_folder(write, zipped):
    topic = read_topic(
        write({"x.zip": zipped({"../a.txt": "It held.", "y.zip": zipped({"c.txt": "It fell."})})})
    )
    assert [(a.id, a.source) for a in topic.articles] == [("a", "x.zip/a.txt"), ("c", "x.zip/y.zip/c.txt")]


def test_the_frames_of_a_saved_page_are_no_articles(write):
    topic = read_topic(
        write(GOOD | {"p.html": "", "p_files/ad.html": "<p>Buy now.</p>", "case_files/c.txt": "It fell."})
    )
    assert ids(topic) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("c.txt", b"\0\1\2\x81", "binary"),
        ("c.json", '{"text": "cut', "not valid JSON"),
        ("c.txt", "", "no text"),
        ("c.epub", "PK", "save its text"),
        ("c.zip", "no zip", "damaged"),
        ("example.com", "The dam held. " * 20, "add .txt"),
        ("c.txt", "the dam " * 40_000, "limit of 300,000"),
    ],
    ids=range(7),
)
def test_one_bad_file_is_named_and_the_rest_is_read(write, name, content, cause):
    topic = read_topic(write(GOOD | {name: content}))
    (lost,) = left_out(topic.intake)
    assert (ids(topic), lost.source) == (["a", "b"], name)
    assert cause in lost.detail


@pytest.mark.skipif(os.name == "nt", reason="needs links and pipes")
def test_links_and_pipes(write):
    folder = write(GOOD)
    (folder / "loop").symlink_to(folder)
    (folder / "gone.txt").symlink_to(folder / "nowhere")
    os.mkfifo(folder / "pipe.txt")
    topic = read_topic(folder)
    assert (ids(topic), [e.source for e in left_out(topic.intake)]) == (["a", "b"], ["gone.txt"])


def test_a_topic_with_nothing_to_read(tmp_path, write):
    with pytest.raises(InputError, match="holds no articles"):
        read_topic(tmp_path)
    with pytest.raises(InputError, match="no such file or folder"):
        read_topic(tmp_path / "nowhere")
    with pytest.raises(InputError, match=r"no readable article\. b\.pdf"):
        read_topic(write({"a.png": "", "b.pdf": ""}))


def test_files_with_one_stem_all_survive(write):
    names = ["a.txt", "a.md", "left/b.txt", "right/b.txt", "right/c.txt", "d.txt", "no-extension"]
    topic = read_topic(write({name: f"The text of {name}. " * 10 for name in names} | {"d.pdf": "%PDF"}))
    assert ids(topic) == ["a.md", "a.txt", "d", "left/b", "no-extension", "right/b", "c"]
    assert len({article.outlet for article in topic.articles}) == len(names)


def test_rows_with_one_id_get_theirs_whatever_their_order(read):
    rows = ["x,It held.", "x,It fell.", "x-1,It stood."]
    found = [
        {a.id: a.text for a in read("a.csv", "\n".join(["id,text", *r])).articles} for r in (rows, rows[::-1])
    ]
    assert found[0] == found[1] == {"x-1": "It stood.", "x-2": "It fell.", "x-3": "It held."}


def test_limits(read, zipped, docx, monkeypatch):
    for name in ("DOCUMENT_BYTES", "UNPACKED_BYTES", "UNPACKED_DOCUMENT_BYTES"):
        monkeypatch.setattr(limits, name, limits.MB)
    big, nested = "a" * 2 * limits.MB, zipped({"a.txt": "It held."})
    for _ in range(limits.ZIP_DEPTH):
        nested = zipped({"a.zip": nested})
    for name, content, cause in [
        ("a.txt", big, "is 2 MB, over the limit of 1 MB"),
        ("a.zip", zipped({"a.txt": big}), "unpacks to 2 MB"),
        ("a.xlsx", zipped({"sheet.xml": big}), "unpacks to 2 MB"),
        ("a.docx", docx(big), "unpacks to 2 MB"),
        ("a.md", big[: limits.MB], "limit of 300,000"),
        ("a.html", "<p>" + big[:900_000], "limit of 300,000"),
        ("a.zip", nested, "inside 3 other zips"),
    ]:
        with pytest.raises(InputError, match=cause):
            read(name, content)


def test_article_files_by_name():
    names = ["a.TXT", "a.pdf", "README.md", "outlets.csv", ".a.txt", "a.png"]
    assert list(filter(is_article_file, names)) == ["a.TXT", "a.pdf"]


def test_text_and_json_load_no_library_of_other_formats(write):
    folder = write(GOOD | {"outlets.csv": "file,group\na,left\n"})
    code = "import sys, xcoref.reading as r; r.read_topic(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code, folder], capture_output=True, text=True, check=True)
    assert not {"lxml", "markdown_it", "dateparser", "pypdfium2", "openpyxl", "pandas", "trafilatura"} & set(
        loaded.stdout.split()
    )
