import argparse
import json

import pytest

from xcoref.cli.input_options import add_input_options, chosen_columns
from xcoref.core.errors import InputError
from xcoref.core.options import RunOptions
from xcoref.reading import read_topic

FILES = {
    "post_1.txt": "The dam held.",
    "wire/b.json": json.dumps({"text": "The wall fell.", "url": "https://edition.times.example/b"}),
}


def seen(topic):
    return [(article.outlet, article.group) for article in topic.articles]


@pytest.mark.parametrize(
    "table",
    [
        "file,outlet,group\npost_1.txt,Post,left\nwire/b.json,Times,right\n",
        "Our outlets\n\nDoc;Outlet;Leaning\nPOST_1;Post;left\nb;Times;right\n",
        "file,outlet,camp\npost_*,Post,left\nwire,Times,right\n",
        "domain,name,bias,notes\npost_1,Post,left,\nwww.times.example,Times,right,daily\n",
    ],
)
def test_a_sidecar_in_the_folder_names_outlets_and_groups(write, table):
    topic = read_topic(write(FILES | {"Outlets.csv": table}))
    assert seen(topic) == [("Post", "left"), ("Times", "right")]
    assert [entry.detail for entry in topic.intake] == ["", ""]


def test_outlets_that_a_table_names_are_grouped_and_a_missing_one_is_said(write):
    folder = write(
        {
            "a.csv": "outlet,text\nThe Post,It held.\nthe post,It fell.\nTimes,It stood.\nMail,It shook.\n",
            "camps.csv": "outlet,group\nPost,Left\nTimes,left\n",
        }
    )
    topic = read_topic(folder, outlets=folder / "camps.csv")
    assert seen(topic) == [("Post", "Left"), ("Post", "Left"), ("Times", "Left"), ("Mail", "")]
    assert [entry.detail[:13] for entry in topic.intake] == ["", "", "", "'Mail' is not"]


def test_a_dictionary_wins_over_the_folders_table(write):
    folder = write(FILES | {"outlets.csv": "file,group\npost_1,centre\n"})
    topic = read_topic(folder, outlets={"post_1": "left", "b": {"outlet": "Times", "group": "right"}})
    assert seen(topic) == [("post_1", "left"), ("Times", "right")]


def test_without_a_sidecar_the_site_or_the_id_stands_in(write):
    assert seen(read_topic(write(FILES))) == [("post_1", ""), ("edition.times.example", "")]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("a,b,c\n1,2,3\n", "not a table of outlets"),
        ("", "no rows"),
        ("outlet,group\nPost,left\nPost,right\n", "row 3: 'Post' is listed twice"),
    ],
)
def test_a_bad_sidecar_is_refused(write, table, cause):
    with pytest.raises(InputError, match=rf"outlets\.csv.*{cause}"):
        read_topic(write(FILES | {"outlets.csv": table}))


def test_a_missing_sidecar_is_refused(write):
    with pytest.raises(InputError, match=r"nowhere\.csv: cannot be opened"):
        read_topic(write(FILES), outlets="nowhere.csv")


def test_the_flags_reach_the_reader(read):
    parser = argparse.ArgumentParser()
    parser.add_argument("--mentions")
    add_input_options(parser)
    flags = ["--text-column", "w", "--date-column", "d", "--date-order", "dmy", "--mentions", "m.jsonl"]
    args = parser.parse_args(flags)
    options = RunOptions(mentions="m.jsonl", columns=chosen_columns(args), date_order=args.date_order).reading
    topic = read("a.csv", "outlet,d,w\nPost,03/04/2024,It held.\nPost,,It held.\n", **options)
    assert [(a.text, a.date) for a in topic.articles] == [("It held.", "2024-04-03"), ("It held.", "")]
