"""RTF, PDF and Parquet, and saved pages that mislead."""

import datetime
import io
import json
import subprocess
import sys

import pytest

from xcoref.core.errors import InputError

PARAGRAPHS = [
    f"On day {n} the engineers walked along the dam and found that all of it was sound." for n in range(9)
]


def test_rtf(read):
    link = r'{\field{\*\fldinst{HYPERLINK "https://example.com/a"}}{\fldrslt{the dam}}}'
    source = r"{\rtf1\ansi{\header Page 1}Caf\'e9 shuts\par By Ann Lee\par It\rquote s near " + link
    (article,) = read("a.rtf", source + r" \u-10179?\u-8638?.\par}").articles
    assert (article.text, article.meta) == ("Café shuts\n\nIt’s near the dam 🙂.", {"byline": "Ann Lee"})
    assert "cut off" in read("a.rtf", source + " and").intake[0].detail


@pytest.mark.parametrize(
    "middle",
    [
        rb"the {\pict\pngblip\bin260 " + bytes(range(256)) + rb"}}{\}dam",
        rb'{\field{\*\fldinst{HYPERLINK "../dam.html"}}{\fldrslt{\ul the dam}}}',
        rb"the {\deleted\revauth1 old \'e9{\b wall}}dam",
        rb"\b\v hidden \{ \v0 the \v note\plain dam",
    ],
    ids=["picture", "link", "deletion", "hidden"],
)
def test_rtf_gives_only_the_text_that_is_shown(read, middle):
    (article,) = read("a.rtf", rb"{\rtf1\ansi They saw " + middle + rb" hold.\par}").articles
    assert article.text == "They saw the dam hold."


def test_a_byte_that_rtf_s_code_page_lacks_costs_one_character(read):
    assert read("a.rtf", r"{\rtf1\ansi The dam\'9d held.}").articles[0].text == "The dam\ufffd held."


@pytest.mark.parametrize(
    ("matrix", "box", "rotate"),
    [
        ("0 1 -1 0 792 0", "792 612", 90),
        ("-1 0 0 -1 612 792", "612 792", 180),
        ("0 -1 1 0 0 612", "792 612", 270),
        ("1 0 0 1 0 0", "612 792", 90),
    ],
)
def test_a_rotated_page_reads_as_an_upright_one(read, pdf, matrix, box, rotate):
    page = [(72, 690 - 12 * n - 14 * (n // 2), text) for n, text in enumerate(PARAGRAPHS[:6])]
    (upright,) = read("a.pdf", pdf(page)).articles
    assert upright.text.count("\n\n") == 2
    assert read("a.pdf", pdf(page, matrix=matrix, box=box, rotate=rotate)).articles[0].text == upright.text


def test_a_pdf_gives_paragraphs_without_running_heads(read, pdf):
    first = [
        (72, 690, "Dam holds"),
        (72, 660, "The government said on Tuesday that the dam had held, and the gov-"),
        (72, 648, "ernment thanked the engineers who had worked on it all night with"),
        (72, 636, "Ann Lee."),
        (72, 624, "Nobody in the town was hurt, although the water came as far as the"),
    ]
    pages = [first, [(72, 690, "steps of the hall.")]]
    heads = [[(72, 760, "Tarn Post archive"), (300, 30, f"Page {n} of 2")] for n in (1, 2)]
    (article,) = read("a.pdf", pdf(*(h + page for h, page in zip(heads, pages, strict=True)))).articles
    assert article.text.split("\n\n") == [
        "Dam holds",
        "The government said on Tuesday that the dam had held, and the government thanked the engineers "
        "who had worked on it all night with Ann Lee.",
        "Nobody in the town was hurt, although the water came as far as the steps of the hall.",
    ]


def test_a_scan_is_refused_and_a_scanned_page_is_named(read, pdf):
    with pytest.raises(InputError, match=r"a\.pdf: is a scan.*OCR"):
        read("a.pdf", pdf(["picture", (72, 400, "Tarn Library")]))
    assert "page 2" in read("a.pdf", pdf([(72, 600, PARAGRAPHS[0])], ["picture"])).intake[0].detail


@pytest.mark.parametrize("name", ["a.pdf", "a.rtf", "a.parquet"])
@pytest.mark.parametrize("content", ["", "The dam held."])
def test_a_file_that_is_not_what_its_name_says(read, name, content):
    with pytest.raises(InputError, match=rf"{name}: .*(is empty|is not a)"):
        read(name, content)


def test_parquet_s_nanoseconds_need_no_pandas(tmp_path):
    import pyarrow.parquet

    dates = pyarrow.array([1_620_032_400_000_000_001], pyarrow.timestamp("ns"))
    pyarrow.parquet.write_table(pyarrow.table({"text": ["It held."], "date": dates}), tmp_path / "a.parquet")
    (tmp_path / "pandas.py").write_text("raise ImportError")
    code = "from xcoref.reading import read_topic; print(read_topic('a.parquet').articles[0].date)"
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "2021-05-03\n", done.stderr


def test_parquet(read, monkeypatch):
    import pyarrow.parquet

    columns = {"text": ["It held.", None], "outlet": ["Post", "Mail"], "tags": [["a", "b"], []]}
    columns["date"] = [datetime.datetime(2021, 5, 3, 9), None]
    pyarrow.parquet.write_table(pyarrow.table(columns), saved := io.BytesIO())
    topic = read("a.parquet", saved.getvalue())
    assert [(a.text, a.outlet, a.date, a.meta) for a in topic.articles] == [
        ("It held.", "Post", "2021-05-03", {"tags": "a, b"})
    ]
    assert topic.intake[1].status == "empty"
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(InputError, match=r"xcoref\[parquet\]"):
        read("a.parquet", saved.getvalue())


def body(paragraphs):
    return "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)


def test_a_body_in_chunks_is_read_whole(read):
    chunks = [
        f'<div><div class="article__body">{body(p)}</div></div>' for p in (PARAGRAPHS[:6], PARAGRAPHS[6:])
    ]
    page = f"<html><body><main><h1>Dam holds</h1><div>{'<hr>'.join(chunks)}</div></main></body></html>"
    assert read("a.html", page).articles[0].text.split("\n\n") == ["Dam holds", *PARAGRAPHS]


@pytest.mark.parametrize(
    ("site_name", "publisher", "outlet"),
    [
        ("Tarn Post", "Rill Wire", "Tarn Post"),
        ("", "Rill Wire", "tarnpost.example"),
        ("", "Tarn Post", "Tarn Post"),
    ],
)
def test_the_outlet_is_the_site_wherever_its_tags_stand(read, site_name, publisher, outlet):
    data = {"@context": "https://schema.org", "@type": "NewsArticle", "publisher": {"name": publisher}}
    page = (
        f'<html><head></head><body><img src="x.gif"><meta property="og:site_name" content="{site_name}">'
        '<link rel="canonical" href="https://tarnpost.example/dam">'
        f'<script type="application/ld+json">{json.dumps(data)}</script>'
        f"<article><h1>Dam holds</h1>{body(PARAGRAPHS)}</article></body></html>"
    )
    (article,) = read("a.html", page).articles
    assert (article.outlet, article.meta["url"]) == (outlet, "https://tarnpost.example/dam")


@pytest.mark.parametrize("control", ["\x07", "&#7;", "&#x1B;"])
def test_a_control_character_in_a_page(read, control):
    page = f"<html><body><article>{body([f'It{control}held.', *PARAGRAPHS])}</article></body></html>"
    assert read("a.html", page).articles[0].text.startswith("It held.")
