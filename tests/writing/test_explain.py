import pytest

from xcoref import writing
from xcoref.cli import main


@pytest.fixture
def explain(story, tmp_path, capsys):
    writing.save(story, tmp_path)

    def explain(*mentions):
        status = main(["explain", str(tmp_path), *mentions])
        return status, "".join(capsys.readouterr())

    return explain


@pytest.mark.parametrize("first", ["0", "post:0-8", "ADA LUND"])
def test_a_mention_by_id_place_or_wording(explain, first):
    status, out = explain(first, "the mayor")
    assert status == 0 and "2 merges between them" in out
    assert out.index("[Ada Lund]") < out.index("[She]") < out.index("Later [the mayor]")
    assert out.count("S2 name-heads, rule same-head, score 0.50") == out.count("they are alike") == 2


def test_one_mention_is_traced_to_the_main_wording(explain):
    out = explain("illegal aliens")[1]
    assert "1 merge between them" in out and "blamed [the migrants]" in out


def test_one_wording_twice_explains_two_of_its_mentions(explain):
    assert "1 merge between them" in explain("refugees", "refugees")[1]


def test_different_chains(explain):
    status, out = explain("Falk", "Lund")
    assert status == 0 and "different chains" in out and "“Bo Falk” (1 mention)" in out


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ("migrents", "close: “migrants”"),
        ("post:1-8", "overlaps post:0-8"),
        ("999", "'999'; give"),
        ("pots:0-8", "ids such as"),
    ],
)
def test_an_unknown_mention_gets_a_hint(explain, query, hint):
    status, out = explain(query, "Lund")
    assert status == 2 and hint in out
