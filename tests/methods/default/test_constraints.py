import pytest

from xcoref.methods.default.constraints import WEAK, Constraints


def chain(kind, value, unmarked=0):
    marks = Constraints([(kind, value)])
    for _ in range(unmarked):
        marks.absorb(Constraints())
    return marks


def test_only_marks_of_one_kind_can_clash():
    assert chain("year", "2016").conflicts(chain("year", "2020"))
    assert not chain("year", "2016").conflicts(chain("year", "2016"))
    assert not chain("year", "2016").conflicts(chain("month", "may"))


def test_a_firm_mark_holds_however_long_the_chains():
    assert chain("year", "2016", 20).conflicts(chain("year", "2020", 20))


@pytest.mark.parametrize(("ours", "theirs", "clash"), [(0, 0, True), (2, 9, True), (3, 9, False)])
def test_a_weak_mark_counts_if_a_third_of_either_chain_bears_it(ours, theirs, clash):
    assert chain(f"{WEAK}kind", "trade", ours).conflicts(chain(f"{WEAK}kind", "civil", theirs)) is clash
