"""The tables of tone and of speakers, and the charts."""

from dataclasses import replace
from xml.etree import ElementTree

import pypdfium2
import pytest

from xcoref import ChainType, InputError
from xcoref.cli import main
from xcoref.core.records.manifest import MANIFEST
from xcoref.study.selection import Selection
from xcoref.writing.figures import plan
from xcoref.writing.tabulation import tabulate

STANCES = {"tyrant": ("blame", "negative"), "hero": ("praise", "positive"), "port": ("", "")}


def changed(story, change):
    return replace(
        story, chains=tuple(replace(c, mentions=tuple(map(change, c.mentions))) for c in story.chains)
    )


def judge(mention):
    tone, portrayal = STANCES.get(mention.head, ("", "neutral"))
    return replace(mention, tone=tone, tone_probability=0.9, portrayal=portrayal)


def table(stories, name, **options):
    header, *rows = tabulate(Selection(stories, **options), name)
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.fixture(scope="module")
def plain(marked):
    left = "See [Ada Lund|a], [she|a], [the tyrant|a], [the tyrant|a], [a hero|a>] and [the port|b]."
    articles = [(left, {"group": "left", "date": "2020-01-05"})] * 12
    articles += [("See [Lund|a], [a hero|a].", {"group": "$right$ <b>", "date": "2020-07-05"})] * 3
    articles += [
        ("See nobody.", {"group": "left", "date": "2020-07-05"}),
        ("See [Lund|a].", {"group": "left"}),
    ]
    return marked(*articles, chain_type=ChainType.PERSON_NE)


@pytest.fixture(scope="module")
def story(plain):
    return changed(plain, judge)


def test_tone_and_portrayal_by_any_keys(story):
    frame = story.to_dataframe("tone", by="group,quarter", voice="own", concept="Lund", only="left")
    undated, first, silent = frame.to_dict("records")
    names = (
        "mentions",
        "blame",
        "praise",
        "negative",
        "neutral",
        "positive",
        "balance",
        "blame_labels",
        "note",
    )
    assert [first[name] for name in names] == [36, 24, 0, 24, 12, 0, -0.6667, "tyrant (24)", ""]
    assert first["balance_low"] < -0.6667 < first["balance_high"] < 0
    assert (silent["quarter"], silent["mentions"], silent["negative"], silent["note"]) == (
        "2020-Q3",
        0,
        0,
        "",
    )
    assert undated["neutral"] == 1 and frame["balance_low"].isna().tolist() == [True, False, True]


def test_what_was_not_measured_shows_no_zeros(story, plain):
    (port,) = table([story], "tone", concepts=["port"])
    assert (port["blame"], port["negative"], port["balance"]) == (0, None, None)
    assert port["note"] == "portrayal not measured"
    one_correction = replace(changed(plain, lambda m: judge(m) if m.id == 2 else m), unedited=plain)
    for result in (plain, one_correction):
        with pytest.raises(InputError, match="not measured"):
            result.to_dataframe("tone")


def speaking(marked, topic, group, speakers, named):
    """A sentence for each speaker. It is a paraphrase if the name ends in a question mark."""
    lines = [f"See [{name}|n{n}]." for n, name in enumerate(named)]
    lines += ["See [the ports|p>] and [the ships|s>]."] * len(speakers)
    story = marked(("\n".join(lines), {"group": group}), ("None.", {"group": group}), topic=topic)
    kinds = {f"n{n}": kind for n, kind in enumerate(named.values())}
    story = replace(story, chains=tuple(replace(c, type=kinds.get(c.id, c.type)) for c in story.chains))

    def speak(m):
        if not m.quoted:
            return replace(m, referent_name=m.text)
        speaker = speakers[(m.id - len(named)) // 2]
        return replace(m, speaker=speaker.rstrip("?"), quoted="?" not in speaker, reported="?" in speaker)

    return changed(story, speak)


def test_a_source_is_one_row_across_stories(marked):
    person, body, union = ChainType.PERSON_NE, ChainType.GROUP_NE, "the Northern Dock Workers Union"
    one = ["Ada Lund", "Ada Lund?", union, "officials", ""]
    stories = [
        speaking(marked, "one", "left", one, {"Ada Lund": person, union: body}),
        speaking(marked, "two", "left", ["Lund", "NDWU", "officials"], {"Lund": person, "NDWU": body}),
        speaking(marked, "three", "right", ["Lund?"], {"Lund": person}),
    ]
    names = "speaker", "group", "sentences", "quoted", "reported", "all_sentences", "articles", "all_articles"
    assert [[row[name] for name in names] for row in table(stories, "speakers", by="group")] == [
        ["Ada Lund", "left", 3, 2, 1, 7, 2, 4],
        ["Ada Lund", "right", 1, 0, 1, 1, 1, 2],
        ["Northern Dock Workers Union", "left", 2, 2, 0, 7, 2, 4],
        ["officials", "left", 2, 2, 0, 7, 2, 4],
    ]
    assert [row["sentences"] for row in table(stories, "speakers", by=[], voice="own")] == [2]
    assert [row["named"] for row in table(stories, "speakers", by=[])] == [True, True, False]


def test_a_source_goes_by_its_usual_number_and_a_description_has_no_capital(marked):
    speakers = ["Democrats", "Democrats", "Democrat", "Critics", "critics"]
    story = speaking(
        marked, "one", "left", speakers, {"Democrat": ChainType.GROUP_NE, "Critics": ChainType.MISC}
    )
    story = changed(story, lambda m: replace(m, head="critic") if m.text == "Critics" else m)
    story = replace(story, chains=tuple(replace(c, page="Democrat" * (c.id == "n0")) for c in story.chains))
    names = [row["speaker"] for row in table([story], "speakers", by=[])]
    assert "Democrats" in names and "Democrat" not in names and names[-1] == "critics"


def test_paraphrases_that_were_not_looked_for_are_not_zero(plain):
    (row,) = table([plain], "speakers")
    assert (row["speaker"], row["quoted"], row["reported"]) == ("Bo Falk", 12, None)
    assert row["article_share_low"] < row["article_share"] == round(12 / 17, 4) < row["article_share_high"]


def test_a_chart_shows_the_figures_of_its_table(story):
    options = {"by": "group,quarter", "concepts": ["Lund"]}
    chart = plan(Selection([story], **options), "tone")
    (row,) = (row for row in table([story], "tone", **options) if row["articles"] == 12)
    drawn = chart.measures[2].of(chart.groups["left"]["2020-Q1"])
    assert drawn == pytest.approx([row["balance"], row["balance_low"], row["balance_high"]], abs=1e-4)
    assert chart.periods == ["2020-Q1", "2020-Q2", "2020-Q3"]
    assert "lack of a date: 1 mention" in chart.note and "hollow" in chart.note


@pytest.mark.parametrize(("name", "by"), [("tone", "group,quarter"), ("labels", "group")])
def test_a_chart_has_its_base_counts_and_keeps_names_as_text(story, tmp_path, name, by):
    story.save_chart(tmp_path / "a.svg", name, concept="Lund", by=by)
    texts = ["".join(e.itertext()) for e in ElementTree.parse(tmp_path / "a.svg").findall(".//{*}text")]
    assert {"$right$ <b>", "6 (3)"} <= set(texts) and any("95% intervals" in text for text in texts)


def test_the_command_writes_a_chart_of_170_mm_and_knows_it_again(story, tmp_path, capsys):
    story.save(tmp_path / "out")
    command = ["export", str(tmp_path / "out"), "--format", "labels", "--by", "week", "--out"]
    assert main([*command, str(tmp_path / "a.pdf")]) == 2
    assert "give --concept one such as Ada Lund" in capsys.readouterr().err
    for name, opening in (("a.pdf", b"%PDF"), ("a.PNG", b"\x89PNG"), ("a.svg", b"<?xml")):
        assert main([*command, str(tmp_path / name), "--words", "hero,tyrant"]) == 0
        first = (tmp_path / name).read_bytes()
        (tmp_path / MANIFEST).unlink()
        assert main([*command, str(tmp_path / name), "--words", "hero,tyrant"]) == 0
        assert first.startswith(opening) and (tmp_path / name).read_bytes() == first
    assert pypdfium2.PdfDocument(tmp_path / "a.pdf")[0].get_width() == pytest.approx(170 / 25.4 * 72)


def test_a_chart_says_how_many_outlets_it_omits(marked):
    articles = [("See [guards|a].", {"outlet": f"o{n}", "date": "2020"}) for n in range(7)]
    chart = plan(Selection([marked(*articles)], by="outlet,year"), "labels")
    assert (
        len(chart.groups) == 4
        and "the 4 with the most mentions, and omits 3 more with 3 mentions" in chart.note
    )
