"""A sample goes out as a sheet, and comes back as precision, recall and agreement."""

import csv
import json
import random
from dataclasses import replace
from math import comb

import pytest
from openpyxl import load_workbook

from xcoref.cli import main
from xcoref.core.errors import InputError
from xcoref.core.records.chains import Chain, ChainType, Mention
from xcoref.core.records.document import Article
from xcoref.core.records.result import Result
from xcoref.study.codebook import Codebook
from xcoref.study.coding import apply_codebook
from xcoref.study.sample import draw_sample
from xcoref.study.sample_scores import Pool, agreement, recall, share
from xcoref.writing import save

# Each chain's words, and how often each occurs. The truth is that only the tourists are no refugees.
CHAINS = {
    "refugees": {"refugees": 30, "tourists": 10},
    "others": {"refugees": 6, "exiles": 4},
    "=bridge": {"bridges": 20},
}


def story(topic="t"):
    text, chains = "", []
    for name, words in CHAINS.items():
        mentions = []
        for word in (word for word, n in words.items() for _ in range(n)):
            span = len(text), len(text) + len(word)
            number = sum(len(chain.mentions) for chain in chains) + len(mentions)
            quoted = word == "tourists"
            mentions.append(Mention(number, "a", *span, word, word[:-1], span, span, quoted=quoted))
            text += f"{word} came. "
        chains.append(Chain(f"c{len(chains) + 1}", name, ChainType.PERSON_NNS, tuple(mentions)))
    return Result(topic, (Article("a", text),), tuple(chains))


@pytest.fixture
def sheet(tmp_path):
    save(story(), tmp_path / "out")
    assert main(["sample", str(tmp_path / "out"), "refugees", "--out", str(tmp_path / "sheet.csv")]) == 0
    return tmp_path / "sheet.csv"


def fill(sheet, name, answer=lambda row: "no" if row["mention"] == "tourists" else "Yes", change=list):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = change([row | {"answer": answer(row)} for row in csv.DictReader(file)])
    with sheet.with_name(name).open("w", encoding="cp1252", newline="") as file:  # as European Excel saves
        writer = csv.DictWriter(file, list(rows[0]), delimiter=";")
        writer.writeheader()
        writer.writerows(rows)
    return str(sheet.with_name(name))


def checked(capsys, *paths):
    capsys.readouterr()
    assert main(["check", *paths, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_checking_everything_gives_the_true_figures(sheet, capsys):
    (coder,) = checked(capsys, fill(sheet, "a.csv", change=lambda rows: rows[::-1]))["coders"]
    assert coder["precision"] == coder["recall"] == {"value": 0.75, "low": 0.75, "high": 0.75}
    assert [pool["size"] for pool in coder["pools"].values()] == [40, 6, 4]


def test_two_people_agree_as_far_as_their_answers_do(sheet, capsys):
    paths = (
        fill(sheet, "a.csv"),
        fill(sheet, "b.csv", lambda row: "y" if row["mention"] == "refugees" else "n"),
    )
    (pair,) = checked(capsys, *paths)["agreement"]
    assert (pair["rows"], len(pair["disputed"]), pair["observed"]["value"]) == (50, 4, 0.92)
    assert pair["kappa"]["value"] == pytest.approx((0.92 - 0.632) / (1 - 0.632), abs=1e-4)
    assert pair["alpha"]["value"] == pytest.approx(1 - 99 * 4 / (76 * 24), abs=1e-4)
    assert main(["check", *paths]) == 0 and "Cohen's kappa         0.78" in capsys.readouterr().out


def test_a_workbook_takes_two_columns_of_answers(tmp_path, capsys):
    save(story(), tmp_path / "out")
    path = tmp_path / "sheet.xlsx"
    assert main(["sample", str(tmp_path / "out"), "c3", "--out", str(path), "--size", "5"]) == 0
    book = load_workbook(path)
    assert book.active["B2"].data_type == "s"  # "=bridge" stays text
    book.active["K1"] = "answer 2"
    for n in range(2, book.active.max_row + 1):
        book.active[f"E{n}"], book.active[f"K{n}"] = 1, True
    book.save(path)
    scores = checked(capsys, str(path))
    assert scores["coders"][1]["precision"]["value"] == 1 > scores["coders"][1]["precision"]["low"]
    assert scores["agreement"][0]["kappa"] is None


def test_the_seed_alone_decides_the_draw():
    stories = [story("x"), story("y")]
    small = draw_sample(stories, "Refugees", 10, 4)
    assert (
        small == draw_sample(stories[::-1], "refugees", 10, 4) != draw_sample(stories, "refugees", 10, 4, 2)
    )
    assert set(small.items) < set(draw_sample(stories, "refugees", 20, 8).items)
    assert (small.sizes, len(small.items)) == ((80, 12, 8), 14)
    assert draw_sample(stories, "x/c1", voice="own").sizes[0] == 30


def test_a_concept_of_the_codebook_comes_before_a_chain():
    sample = draw_sample([apply_codebook(story(), Codebook({"Refugees": "exile"}))], "refugees")
    assert sample.concept == "Refugees" and {i.text for i in sample.items if i.listed} == {"exiles"}
    with pytest.raises(InputError, match="no concept or chain is named 'whales'"):
        draw_sample([story()], "whales")


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"answer": lambda row: "maybe"}, "line 2 has the answer 'maybe'"),
        ({"answer": lambda row: ""}, "has no answers"),
        ({"change": lambda rows: rows[1:]}, "lacks 1 row"),
        ({"change": lambda rows: [*rows, rows[0]]}, "repeats another"),
        ({"change": lambda rows: [rows[0] | {"key": rows[0]["key"][:-1]}]}, "missing or changed"),
    ],
)
def test_a_spoilt_sheet_is_refused(sheet, capsys, how, message):
    assert main(["check", fill(sheet, "a.csv", **how)]) == 2
    error = capsys.readouterr().err
    assert "a.csv" in error and message in error


def test_a_sheet_is_never_replaced(sheet, capsys):
    before = sheet.read_bytes()
    assert main(["sample", str(sheet.parent / "out"), "c2", "--out", str(sheet)]) == 2
    assert sheet.read_bytes() == before


def test_intervals_hold_the_truth_about_as_often_as_they_claim():
    rng, held = random.Random(0), [0, 0]
    pools = [[n < right for n in range(size)] for right, size in ((850, 1000), (150, 500), (120, 3000))]
    for _ in range(150):
        tallies = [Pool(sum(rng.sample(p, n)), n, len(p)) for p, n in zip(pools, (100, 50, 50), strict=True)]
        precision, found = share(*tallies[0]), recall(tallies[0], tallies[1:])
        held[0] += precision.low <= 0.85 <= precision.high
        held[1] += found.low <= 850 / 1120 <= found.high
    assert min(held) >= 0.9 * 150


def test_figures_that_the_answers_cannot_give_are_unknown():
    assert recall(Pool(9, 10, 100), [Pool(0, 0, 50)]) is None
    assert agreement([[5, 0], [0, 0]]) == agreement([[0, 0], [0, 0]]) == (None, None)
    assert agreement([[3, 0], [0, 3]])[0].low < 0.9


def test_six_right_of_seven_may_be_all_that_are_right():
    assert share(6, 6, 7) == (1, pytest.approx(6 / 7), 1)
    assert share(6, 6)[1] == pytest.approx(0.025 ** (1 / 6))


@pytest.mark.parametrize(("size", "drawn"), [(7, 6), (30, 10), (60, 5)])
def test_the_interval_of_a_share_holds_every_truth_at_least_as_often_as_it_claims(size, drawn):
    intervals = [share(yes, drawn, size) for yes in range(drawn + 1)]
    for right in range(size + 1):
        holding = (
            n for n, (_, low, high) in enumerate(intervals) if low - 1e-9 <= right / size <= high + 1e-9
        )
        assert sum(comb(right, n) * comb(size - right, drawn - n) for n in holding) >= 0.95 * comb(
            size, drawn
        )


@pytest.fixture
def judged(tmp_path):
    """xcoref blames the tourists and the exiles, and finds all else neutral."""

    def judge(m):
        hostile = m.text in ("tourists", "exiles")
        portrayal = "negative" if hostile else "neutral"
        return replace(m, tone="blame" * hostile, tone_probability=0.9, portrayal=portrayal)

    plain = story()
    chains = tuple(replace(c, mentions=tuple(map(judge, c.mentions))) for c in plain.chains)
    save(replace(plain, chains=chains), tmp_path / "out")
    return str(tmp_path / "out")


def fill_values(sheet, name, answers):
    book = load_workbook(sheet)
    for row in book.active.iter_rows(min_row=2):
        row[4].value = answers.get(row[2].value, answers[None])
    book.save(sheet.with_name(name))
    return str(sheet.with_name(name))


@pytest.mark.parametrize(
    ("field", "bad", "plain"), [("tone", "blame", "neither"), ("portrayal", "negative", "neutral")]
)
def test_tone_and_portrayal_are_checked_value_by_value(judged, tmp_path, capsys, field, bad, plain):
    sheet = tmp_path / "sheet.xlsx"
    assert main(["sample", judged, "--field", field, "--size", "28", "--out", str(sheet)]) == 0
    first = fill_values(sheet, "a.xlsx", {"tourists": bad.title(), None: plain})
    second = fill_values(sheet, "b.xlsx", {"tourists": bad, "exiles": bad, None: plain})
    scores = checked(capsys, first, second)
    coder = scores["coders"][0]
    assert coder["pools"][bad] == {"yes": 10, "answered": 14, "size": 14}
    assert coder["pools"][plain] == {"yes": 14, "answered": 14, "size": 56}
    assert coder["accuracy"]["value"] == pytest.approx(66 / 70, abs=1e-4)  # not the sample's 24 of 28
    assert coder["values"][bad]["precision"]["low"] == pytest.approx(10 / 14, abs=1e-4)
    assert coder["values"][plain]["recall"]["value"] == pytest.approx(56 / 60, abs=1e-4)
    assert scores["agreement"][0]["kappa"]["value"] == pytest.approx(5 / 7, abs=1e-4)
    assert main(["check", first]) == 0 and f"precision, {bad}" in capsys.readouterr().out
    assert main(["check", fill_values(sheet, "c.xlsx", {None: "yes"})]) == 2
    assert f"write {bad} or" in capsys.readouterr().err


def test_a_field_that_was_not_measured_has_no_sheet(sheet, capsys):
    out, path = str(sheet.parent / "out"), str(sheet.with_name("tone.csv"))
    assert main(["sample", out, "refugees", "--field", "tone", "--out", path]) == 2
    assert "not measured" in capsys.readouterr().err


def test_the_methods_paragraph_reports_the_sheets_of_its_own_result(sheet, capsys):
    out, sheets = sheet.parent / "out", [fill(sheet, "a.csv"), fill(sheet, "b.csv", lambda row: "yes")]
    assert main(["export", str(out), "--format", "methods", "--sheets", *sheets]) == 0
    text = (out / "export" / "methods.txt").read_text("utf-8")
    assert "Coder 1 judged 40 of its 40 mentions and 10 likely misses: precision was 75.0% (75.0% to" in text
    assert "Coders 1 and 2 agreed on 40 of 50 rows" in text
    save(story("another"), out)
    assert main(["export", str(out), "--format", "methods", "--sheets", sheets[0]]) == 2
    assert "a.csv: this result lacks 50 rows" in capsys.readouterr().err
