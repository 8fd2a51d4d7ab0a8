"""Which names in different stories are one concept."""

import pytest

from xcoref.study.named import Use, follow_concepts


@pytest.mark.parametrize(
    ("names", "sizes"),
    [
        (["Ada Okafor", "Ada B. Okafor III", "Okafor"], [3]),
        (["Chuck Lund", "Charles E. Lund", "Charles Edward Lund"], [3]),
        (["Bo W. Falk", "Bo W. Falk", "Bo Falk", "Bo H.W. Falk"], [3, 1]),
        (["Ada Okafor", "Ada Okafor", "Okafor Ada"], [3]),
        (["Kim Lee", "Lee Kim"], [1, 1]),
        (["Ada Okafor", "Ben Okafor", "Okafor"], [1, 1, 1]),
        (["Ada Okafor", "Ada Okafor", "Okafor/organisation", "Okafor Mills/organisation"], [3, 1]),
        (["Ada Okafor", "Okafor/organisation", "Okafor/organisation"], [2, 1]),
        (["Ada Okafor", "President Okafor", "Sen. Ada Okafor", "Trade Union president Ada Okafor"], [4]),
        (["Health Minister Ada Okafor", "Dr Ada Okafor"], [2]),
        (["Ada Okafor", "Activist Ada Okafor/event or thing", "Adá Okafor"], [3]),
        (["Ada Okafor", "Dean Okafor", "Mrs. Okafor", "Prince Okafor"], [1, 1, 1, 1]),
        (["the Ministry of the Interior/organisation", "Interior Ministry/organisation"], [2]),
        (["University of Lund/organisation", "Lund University/organisation"], [1, 1]),
        (["OPR/organisation", "U.S. Office for Port Repairs/organisation"], [2]),
        (
            ["OPR/organisation", "Old Port Radio/organisation", "Office for Port Repairs/organisation"],
            [1] * 3,
        ),
    ],
)
def test_one_person_is_one_concept(names, sizes):
    uses = []
    for n, given in enumerate(names):
        name, _, kind = given.partition("/")
        uses.append(Use(name, kind or "person", f"story {n}", "", "c1", name, "", "", 5, ""))
    assert [len(concept.topics) for concept in follow_concepts(uses)] == sizes
