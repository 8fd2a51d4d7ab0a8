import csv
import datetime
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xcoref.core.errors import InputError
from xcoref.core.records.intake import left_out
from xcoref.reading import read_topic
from xcoref.reading.records import Options
from xcoref.reading.tables import read_csv

HEADER = ["title", "outlet", "date", "text"]
ROWS = [
    ["Café shuts", "Post", "2024-03-14", '"No," she said; then she left.\nIt shut, for good.'],
    ["Dam holds", "Times", "2024-04-02", "The dam held."],
]
EXPECTED = [
    (f"a-{n}", f"{title}\n\n{text}", outlet, date) for n, (title, outlet, date, text) in enumerate(ROWS, 1)
]


def as_csv(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows(rows)
    return buffer.getvalue()


def as_xlsx(**sheets):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def seen(topic):
    assert not left_out(topic.intake)
    return [(a.id, a.text, a.outlet, a.date) for a in topic.articles]


LAYOUTS = {
    "clean": [HEADER, *ROWS],
    "other names": [["HEADLINE ", "Publication", "Date Published", "Full_Text"], *ROWS],
    "title above": [["Articles"], ["Source", "Our archive"], [], HEADER, *ROWS],
    "empty rows": [HEADER, ROWS[0], [], ["", "", "", ""], ROWS[1], [" "]],
    "accents apart": [HEADER, ["Cafe\u0301 shuts", *ROWS[0][1:]], ROWS[1]],
    "reversed": [row[::-1] for row in [HEADER, *ROWS]],
    "header twice": [HEADER, ROWS[0], HEADER, ROWS[1]],
    "other columns": [["", "Article", *HEADER, ""], *(["7", "12", *row, ""] for row in ROWS)],
}


@pytest.mark.parametrize("rows", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("separator", ",;\t|")
def test_csv_layouts(read, rows, separator):
    assert seen(read("a.csv", as_csv(rows, delimiter=separator).encode("utf-8-sig"))) == EXPECTED


@pytest.mark.parametrize("rows", LAYOUTS.values(), ids=LAYOUTS)
def test_xlsx_layouts(read, rows):
    assert seen(read("a.xlsx", as_xlsx(notes=[["Collected in May"]], data=rows))) == EXPECTED


def test_what_excel_and_r_write(read):
    table = [HEADER, *ROWS]
    assert seen(read("a.csv", "sep=;\r\n" + as_csv(table, delimiter=";"))) == EXPECTED
    assert seen(read("a.txt", as_csv(table, delimiter="\t").encode("utf-16"))) == EXPECTED
    assert seen(read("a.csv", as_csv([HEADER, ["1", *ROWS[0]], ["2", *ROWS[1]]]))) == EXPECTED


@given(st.lists(st.text('ab ,;\t|"\n', min_size=1).map("x{}x".format), min_size=1), st.sampled_from(",;\t"))
def test_any_cell_comes_back(texts, separator):
    for rows in ([["text"], *([text] for text in texts)], [["outlet", "text"], *(["P", t] for t in texts)]):
        table = as_csv(rows, delimiter=separator, lineterminator="\n")
        assert [draft.text for draft in read_csv(table, Options())] == texts


def test_xlsx_cells(read):
    rows = [
        ["id", "date", "text"],
        [7.0, datetime.datetime(2024, 3, 14, 23), "One._x000D_\nTwo."],
        [8, 45366, "a b" * 11000],
    ]
    topic = read("a.xlsx", as_xlsx(data=rows))
    assert [(a.id, a.date) for a in topic.articles] == [("7", "2024-03-14"), ("8", "2024-03-15")]
    assert topic.articles[0].text == "One.\nTwo."
    assert "cut off" in topic.intake[1].detail


def test_every_sheet_of_articles_is_read_or_named(read):
    other = [["words"], ["The dam held. " * 10]]
    topic = read("a.xlsx", as_xlsx(one=[HEADER, ROWS[0]], two=[HEADER, ROWS[1]], three=other))
    assert [a.source for a in topic.articles] == ["a.xlsx, sheet 'one', row 2", "a.xlsx, sheet 'two', row 2"]
    assert [entry.source for entry in left_out(topic.intake)] == ["a.xlsx, sheet 'three'"]


def test_a_long_article_fits_a_cell(read):
    assert len(read("a.csv", "text\n" + "the dam " * 20_000).articles[0].text) == 159_999


def test_tsv_without_quoting(read):
    topic = read("a.tsv", 'outlet\ttext\nPost\t"No," she said.\nTimes\tIt is 5" wide.\n')
    assert [a.text for a in topic.articles] == ['"No," she said.', 'It is 5" wide.']


def test_trafilatura_rows_have_no_header(read):
    row = [
        "https://example.com/a",
        "null",
        "f0",
        "example.com",
        "Dam holds",
        "null",
        "2024-03-14",
        "It held.",
        "",
        "null",
        "article",
    ]
    assert seen(read("a.csv", as_csv([row], delimiter="\t"))) == [
        ("a", "Dam holds\n\nIt held.", "example.com", "2024-03-14")
    ]


def test_columns_by_flag_win_over_names(read):
    assert read("a.csv", "w,kind\nIt held.,Media\n", columns={"text": "w"}).articles[0].text == "It held."
    table = as_csv([["text", "Inhalt DE", "Blatt"], ["a note", "The dam held.", "Post"]])
    (article,) = read("a.csv", table, columns={"text": "inhalt de", "outlet": "Blatt"}).articles
    assert (article.text, article.outlet) == ("The dam held.", "Post")
    with pytest.raises(InputError, match="no column 'Paper' for --outlet-column; its columns are 'text'"):
        read("a.csv", table, columns={"outlet": "Paper"})


def test_each_row_is_accounted_for(read):
    topic = read("a.csv", "title,text\nA,It held.\nB,NA\nC,It held, she said.\nD,https://example.com/d\n")
    assert [(e.source[7:], e.status) for e in topic.intake] == [
        ("row 2", "read"),
        ("row 3", "empty"),
        ("row 4", "failed"),
        ("row 5", "failed"),
    ]


def test_a_headline_that_opens_the_body_counts_once(read):
    assert (
        read("a.csv", 'title,text\nDam holds,"DAM HOLDS\nIt held."').articles[0].text
        == "Dam holds\n\nIt held."
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,media_name,title,url\n1,Post,Dam holds,https://example.com/a\n", "URLs without"),
        ("url,text\nhttps://example.com/a,\n", "URLs without"),
        ("https://example.com/a\nhttps://example.com/b\n", "URLs without"),
        ("title,words\nA," + "the dam " * 20, "--text-column 'words'"),
        ("A," + "the dam " * 20, "no header row"),
        ("title,text\n", "no rows"),
        ('title,text\nA,It held.\nB,"It broke.\nC,It stood.\n', "quotation mark in row 3"),
    ],
    ids=range(7),
)
def test_refusals(read, content, cause):
    with pytest.raises(InputError, match=rf"a\.csv: .*{cause}"):
        read("a.csv", content)


def test_a_damaged_workbook(read, zipped):
    for content in (b"title,text", zipped({"a": "b"})):
        with pytest.raises(InputError, match=r"a\.xlsx: .*damaged"):
            read("a.xlsx", content)


def test_a_data_frame():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame([*ROWS, [None, "Mail", None, None]], columns=HEADER)
    topic = read_topic(frame.assign(date=pandas.to_datetime(frame["date"])))
    assert [(a.text, a.outlet, a.date) for a in topic.articles] == [row[1:] for row in EXPECTED]
    assert [(e.source, e.status) for e in left_out(topic.intake)] == [("row 3", "empty")]
    with pytest.raises(InputError, match="DataFrame has no column of article text"):
        read_topic(frame[["title", "outlet"]])
