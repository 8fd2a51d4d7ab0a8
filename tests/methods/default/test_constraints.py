import pytest
from xcoref.methods.default.identity.marks import WEAK, ChainMarks, gathered


def chain(kind, value, unmarked=0):
    marks = ChainMarks(gathered([(kind, value)]))
    for _ in range(unmarked):
        marks.absorb(ChainMarks({}))
    return marks


def test_only_marks_of_one_kind_can_clash():
    assert chain("year", "2016").clashes(chain("year", "2020"))
    assert not chain("year", "2016").clashes(chain("year", "2016"))
    assert not chain("year", "2016").clashes(chain("month", "may"))


def test_a_firm_mark_holds_however_long_the_chains():
    assert chain("year", "2016", 20).clashes(chain("year", "2020", 20))


@pytest.mark.parametrize(("ours", "theirs", "clash"), [(0, 0, True), (2, 9, True), (3, 9, False)])
def test_a_weak_mark_counts_if_a_third_of_either_chain_bears_it(ours, theirs, clash):
    assert chain(f"{WEAK}kind", "trade", ours).clashes(chain(f"{WEAK}kind", "civil", theirs)) is clash
