"""The table of labels: its keys, its zeros, its families and its contrasts."""

from dataclasses import replace

import pytest

from xcoref import ChainType, Codebook, InputError
from xcoref.study.coding import apply_codebook
from xcoref.study.dimensions import Division, all_periods
from xcoref.study.selection import Selection
from xcoref.writing.tabulation import tabulate


def table(stories, by="outlet", name="labels", **options):
    header, *rows = tabulate(Selection(stories, by=by, **options), name)
    return [dict(zip(header, row, strict=True)) for row in rows]


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


@pytest.fixture(scope="module")
def stories(marked):
    left = {"group": "left", "date": "2018-12-31", "meta": {"Owner": "trust"}}
    first = marked(("See [two refugees|a], [they|a], [a refugee|a>] and [the exiles|a].", left), topic="one")
    second = marked(("See [illegal aliens|a] and [the port|b].", {"group": "right"}), topic="two")
    return [apply_codebook(story, Codebook({"People": "refugee|alien"})) for story in (first, second)]


def test_a_row_for_each_label_and_key(stories):
    rows = [row for row in table(stories, "group, week,quarter,owner") if row["mentions"]]
    assert [
        [row[c] for c in ("label", "group", "week", "quarter", "owner", "mentions", "quoted")] for row in rows
    ] == [
        ["refugee", "left", "2019-W01", "2018-Q4", "trust", 2, 1],
        ["exile", "left", "2019-W01", "2018-Q4", "trust", 1, 0],
        ["illegal alien", "right", "(no date)", "(no date)", "(no owner)", 1, 0],
    ]
    figures = [rows[0][c] for c in ("concept", "articles", "share", "share_low", "words", "per_1000_words")]
    assert figures == ["People", 1, 0.6667, None, 9, 222.222]


def test_a_voice_and_the_listed_mentions_alone(stories):
    def counts(**options):
        return {row["label"]: row["mentions"] for row in table(stories, [], **options)}

    assert counts(voice="quoted") == {"refugee": 1}
    assert counts(voice="own", listed=True) == {"refugee": 1, "illegal alien": 1}


def test_articles_with_one_id_in_two_stories_stay_apart(marked):
    two = [marked("See [the guards|a].", topic=topic) for topic in ("one", "two")]
    assert [(row["concept"], row["articles"]) for row in table(two, [])] == [("the guards", 2)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"by": "mnth"}, "did you mean 'month'"),
        ({"by": "month"}, "no article has a date"),
        ({"by": "group"}, "no article has a group"),
        ({"listed": True}, "--codebook"),
        ({"by": "topic"}, "unknown key 'topic'.*story"),
        ({"concepts": ["whales"]}, "no concept or chain is named 'whales'"),
        ({"only": "Post"}, "unknown outlet 'Post'"),
        ({"words": "guard|"}, "lacks a word"),
        ({"voice": "mine"}, "unknown voice"),
    ],
)
def test_a_question_that_the_stories_cannot_answer_is_refused(marked, options, cause):
    with pytest.raises(InputError, match=cause):
        table([marked("See [the guards|a].")], **options)


@pytest.fixture(scope="module")
def months(marked):
    return marked(
        ("See [the guards|a] and [the wardens|a].", {"date": "2020-01-05"}),
        ("See [the guards|a].", {"date": "2020-02-05"}),
        ("See nobody.", {"date": "2020-04-05"}),
        "See [the guards|a].",
    )


def test_a_period_with_articles_has_a_row_for_every_label(months):
    assert columns(table([months], "month"), "month", "label", "mentions", "share", "all_articles") == [
        ("(no date)", "guard", 1, 1, 1),
        ("2020-01", "guard", 1, 0.5, 1),
        ("2020-01", "warden", 1, 0.5, 1),
        ("2020-02", "guard", 1, 1, 1),
        ("2020-02", "warden", 0, 0, 1),
        ("2020-04", "guard", 0, None, 1),  # no share of nothing
        ("2020-04", "warden", 0, None, 1),
    ]


def test_past_the_limit_small_concepts_lose_their_zeros_aloud(marked, monkeypatch, caplog):
    monkeypatch.setattr("xcoref.study.table.MOST_ZEROS", 2)
    story = marked(("See [guards|a], [guards|a], [ports|b].", {"date": "2020"}), ("None.", {"date": "2021"}))
    assert columns(table([story], "year"), "label", "mentions") == [("guard", 2), ("guard", 0), ("port", 1)]
    assert "'ports' and the smaller concepts have none" in caplog.text
    assert len(table([story], "year", concepts=["ports"])) == 2


def test_a_line_of_periods_has_no_gaps():
    assert all_periods(["2021-01-04T10:00", "2020-12-21", ""], "week") == ["2020-W52", "2020-W53", "2021-W01"]
    assert all_periods(["2020-11", "2021-04", "2019"], "quarter") == ["2020-Q4", "2021-Q1", "2021-Q2"]


@pytest.mark.parametrize(
    ("key", "column"),
    [("topic", "topic"), ("meta_topic", "topic"), ("story", "Story"), ("month", "month"), ("label", "label")],
)
def test_a_column_of_the_users_wins(marked, key, column):
    articles = [("See [guards|a].", {"meta": {column: v}, "date": "2020-01-01"}) for v in ("x", "x", "y", "")]
    heading = "by_label" if key == "label" else key
    found = columns(table([marked(*articles)], key), heading, "mentions")
    assert found == [(f"(no {key})", 1), ("x", 2), ("y", 1)]


def test_a_key_of_ours_can_be_reached_behind_a_column(marked):
    story = marked(("See [guards|a].", {"meta": {"month": "May"}, "date": "2020-05-01"}))
    assert columns(table([story], "month,xcoref_month"), "month", "xcoref_month") == [("May", "2020-05")]


@pytest.mark.parametrize("months", [["9", "10", "11"], ["March", "April", "May"]])
def test_the_users_own_periods_keep_their_order(marked, months):
    story = marked(
        *(("None.", {"meta": {"month": m}, "date": f"2020-0{n}"}) for n, m in enumerate(months, 1))
    )
    assert Division("month", story.articles).timeline(story.articles[::-1]) == months


def test_a_family_counts_every_label_with_its_word_once(marked, caplog):
    story = marked(
        ("See [pro-life groups|a], [pro-life voters|a], [young children|a], [a ^child^|a].", {"group": "x"}),
        ("See [pro-choice voters|a], [child voters|a] and [the port|b].", {"group": "y"}),
    )
    rows = table([story], "group", words='pro-life, children|voter, "child", whale')
    counts = {(row["label"], row["group"]): row["mentions"] for row in rows}
    assert counts == {
        **{("pro-life", "x"): 2, ("children|voter", "x"): 3, ('"child"', "x"): 1, ("whale", "x"): 0},
        **{("pro-life", "y"): 0, ("children|voter", "y"): 2, ('"child"', "y"): 0, ("whale", "y"): 0},
    }
    assert (rows[0]["share"], rows[0]["concept_mentions"]) == (0.75, 4)
    assert "young child (1)" in rows[0]["labels"] and "no label holds whale" in caplog.text


def test_a_surname_finds_its_usual_bearer_beside_a_codebook(marked):
    text = "See [Ada Lund|a], [Lund|a], [Lund|a], [the mayor|a], [Bo Lund|b], [Ann Falk|c] and [Jo Falk|d]."
    story = apply_codebook(marked(text, chain_type=ChainType.PERSON_NE), Codebook({"Ports": "port"}))
    assert {row["concept"] for row in table([story], concepts=["lund"])} == {"Ada Lund"}
    assert columns(table([story], name="mentions", concepts=["Bo Lund"]), "text") == [("Bo Lund",)]
    with pytest.raises(InputError, match="may be any of Ann Falk, Jo Falk"):
        table([story], concepts=["Falk"])


def test_a_result_without_voices_refuses_one_and_shows_no_zeros(months):
    old = replace(months, models={"xcoref": "1.0.0"})
    assert {row["quoted"] for row in table([old], "month")} == {None}
    for name, voice in (("labels", "own"), ("mentions", "quoted"), ("speakers", "both")):
        with pytest.raises(InputError, match="not measured"):
            table([old], name=name, voice=voice)
    assert table([months], voice="quoted") == []  # it has voices, and quotes nobody


def test_contrasts_compare_two_groups_or_each_with_the_rest(marked):
    words = {"left": "exiles", "right": "aliens", "centre": "exiles"}
    story = marked(
        *((f"See [{w}|a] and [people|a].", {"group": g}) for g, w in words.items() for _ in range(12))
    )
    rows = table([story], "group", "contrasts", only="left,right")
    assert columns(rows, "label", "first", "second", "difference", "distinctive") == [
        ("alien", "left", "right", -0.5, True),
        ("exile", "left", "right", 0.5, True),
        ("people", "left", "right", 0, False),
    ]
    assert {row["second"] for row in table([story], "group", "contrasts")} == {"all others"}
