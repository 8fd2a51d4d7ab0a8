"""Labels, their table and its intervals."""

import random

import pytest

from xcoref import Codebook, InputError
from xcoref.study.coding import apply_codebook
from xcoref.study.intervals import Resampler
from xcoref.study.labels import label
from xcoref.study.table import label_table


def table(stories, *args, **options):
    header, *rows = label_table(stories, *args, **options)
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("The 11 million illegal ^immigrants^ in the country", "illegal immigrant"),
        ("up to 7,000 “illegal” immigrants", "illegal immigrant"),
        ("^hundreds^ of thousands of illegal immigrants in the camp", "illegal immigrant"),
        ("a ^group^ of young women", "young woman"),
        ("Peru’s so-called asylum-^seekers^", "asylum seeker"),
        ("a 37-year-old migrant", "migrant"),
        ("many homeless people", "homeless people"),
        ("the Hondurans", "honduran"),
        ("Migrant Families", "migrant family"),
        ("Honduras", "honduras"),
        ("the United States", "united states"),
        ("the ^Department^ of Justice", "department of justice"),
        ("Secretary of State Ada ^Lund^’s", "secretary of state ada lund"),
        ("they", ""),
    ],
)
def test_a_label_is_the_head_with_the_words_that_describe_it(marked, phrase, expected):
    assert label(marked(f"See [{phrase}|a].").mentions[0]) == expected


@pytest.fixture(scope="module")
def stories(marked):
    left = {"group": "left", "date": "2018-12-31", "meta": {"Owner": "trust"}}
    first = marked(("See [two refugees|a], [they|a], [a refugee|a>] and [the exiles|a].", left), topic="one")
    second = marked(("See [illegal aliens|a] and [the port|b].", {"group": "right"}), topic="two")
    return [apply_codebook(story, Codebook({"People": "refugee|alien"})) for story in (first, second)]


def test_a_row_for_each_label_and_key(stories):
    rows = table(stories, "group, week,quarter,owner")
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
        ({"voice": "mine"}, "unknown voice"),
    ],
)
def test_a_question_that_the_stories_cannot_answer_is_refused(marked, options, cause):
    with pytest.raises(InputError, match=cause):
        label_table([marked("See [the guards|a].")], **options)


def test_too_few_articles_and_unanimous_ones_give_no_interval():
    assert Resampler([50] * 9).interval({0: 10}) is None
    assert Resampler([2] * 20).interval(dict.fromkeys(range(20), 1)) is None


def test_intervals_cover_the_true_share_when_each_article_keeps_to_one_label():
    chance, covered = random.Random(1), 0
    for _ in range(200):
        totals = [chance.randint(1, 20) for _ in range(60)]
        counts = {n: total for n, total in enumerate(totals) if chance.random() < 0.3}
        low, high = Resampler(totals).interval(counts)
        covered += low <= 0.3 <= high
    assert 0.9 <= covered / 200 <= 0.99
