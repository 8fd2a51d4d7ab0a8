"""Groups, the user's other columns, and tables that were put together by hand."""

import io
import json

import pytest
from openpyxl import Workbook

from xcoref.core.errors import InputError
from xcoref.reading import read_topic

TABLE = (
    "outlet,Country,leaning,Page type,text\nPost,UK,left,front,The dam held.\nMail,US,right,,The wall fell.\n"
)
LONG = "The engineers said that the dam would hold through the winter and that nobody need leave. " * 2


def test_other_columns_and_keys_become_metadata(read):
    assert [a.meta for a in read("a.csv", TABLE).articles] == [
        {"Country": "UK", "Page type": "front"},
        {"Country": "US"},
    ]
    record = {"text": "It held.", "wave": 2, "tags": ["dam", "flood"], "html": "x" * 2000, "note": None}
    assert read("a.json", json.dumps(record)).articles[0].meta == {"wave": "2", "tags": "dam, flood"}


def test_the_chosen_group_column_wins_over_the_table_of_outlets(write):
    folder = write({"a.csv": TABLE, "outlets.csv": "outlet,group\nPost,x\nMail,y\n"})
    articles = read_topic(folder, columns={"group": "country"}).articles
    assert [(a.group, a.meta["leaning"]) for a in articles] == [("UK", "left"), ("US", "right")]


def test_the_group_column_may_lie_in_the_table_of_outlets(write):
    outlets = "outlet,leaning,owner\nPost,left,trust\nMail,right,family\n"
    folder = write({"a.csv": "outlet,text\nPost,It held.\nMail,It fell.\n", "outlets.csv": outlets})
    assert [(a.group, a.meta) for a in read_topic(folder, columns={"group": "Owner"}).articles] == [
        ("trust", {"leaning": "left"}),
        ("family", {"leaning": "right"}),
    ]


@pytest.mark.parametrize(("name", "content"), [("a.csv", TABLE), ("a.txt", "It held.")])
def test_a_group_column_that_is_nowhere_is_an_error(read, name, content):
    with pytest.raises(InputError, match="'camp'.*--group-column"):
        read(name, content, columns={"group": "camp"})


def test_the_original_is_preferred_to_tokenised_text(read):
    record = {"bias": 2, "bias_text": "right", "content": "It ca n't hold , he said ."}
    record["content_original"] = "It can't hold, he said."
    table = ",".join(record) + "\n" + ",".join(f'"{value}"' for value in record.values())
    for topic in (read("a.json", json.dumps(record)), read("a.csv", table)):
        assert [(a.text, a.group) for a in topic.articles] == [("It can't hold, he said.", "right")]


def test_an_api_reply_for_one_article_with_a_body_in_html(read):
    item = {"webTitle": "Dam holds", "fields": {"body": "<p>It <b>held</b>.</p><p>Q &amp; A.</p>"}}
    topic = read("a.json", json.dumps({"response": {"status": "ok", "content": item}}))
    assert topic.articles[0].text == "Dam holds\n\nIt held.\n\nQ & A."


@pytest.mark.parametrize("value", [1600000000000, "2020-09-13T12:00:00Z", {"$numberLong": "1600000000000"}])
def test_mongo_dates(read, value):
    assert (
        read("a.json", json.dumps({"text": "It held.", "date": {"$date": value}})).articles[0].date
        == "2020-09-13"
    )


def test_a_date_in_an_unknown_object_gets_a_remark(read):
    assert "not understood" in read("a.json", '{"text": "It held.", "date": {"y": 2020}}').intake[0].detail


def test_a_data_row_is_not_taken_for_the_header(read):
    with pytest.raises(InputError, match=r"columns are 'doc\.kind'.*--text-column 'doc\.para'"):
        read("a.csv", f"doc.kind,doc.para,doc.desk\narticle,It held.,News\narticle,{LONG},News\n")


def test_joined_tables_each_keep_their_own_header(read):
    topic = read("a.csv", "outlet,text\nPost,It held.\ntext,title,outlet\nIt fell.,Wall,Mail\n")
    assert [(a.outlet, a.text) for a in topic.articles] == [
        ("Post", "It held."),
        ("Mail", "Wall\n\nIt fell."),
    ]


@pytest.mark.parametrize(
    "table",
    [
        "id,text,outlet\n1,It held.\nAnd then it rained,Post\n2,It fell.,Mail\n",
        "id,outlet,text\n1,Post,It held.\nAnd then it rained\n2,Mail,It fell.\n",
    ],
)
def test_a_line_break_outside_quotes_is_named(read, table):
    topic = read("a.csv", table)
    assert [a.text for a in topic.articles] == ["It held.", "It fell."]
    assert "cut short" in topic.intake[0].detail
    assert (topic.intake[1].source, topic.intake[1].status) == ("a.csv, row 3", "failed")


def test_a_merged_cell_belongs_to_all_its_rows(read):
    book, saved = Workbook(), io.BytesIO()
    for row in [("text", "outlet"), ("It held.", "Post"), ("It fell.",), ("It stood.", "Mail")]:
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save(saved)
    assert [a.outlet for a in read("a.xlsx", saved.getvalue()).articles] == ["Post", "Post", "Mail"]
