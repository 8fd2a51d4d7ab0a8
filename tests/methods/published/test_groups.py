from types import SimpleNamespace

import numpy as np

from xcoref.core.config import Settings
from xcoref.core.records.chains import ChainType
from xcoref.methods.paper.method import paper
from xcoref.methods.paper.sieves.groups.growth import attach_borders, cluster_rest, find_cores, grow_bodies
from xcoref.methods.paper.sieves.groups.points import Point, weighted_words
from xcoref.methods.paper.sieves.groups.revision import merge_alike, move_misfits
from xcoref.methods.paper.sieves.groups.space import Space
from xcoref.resources.matrices import TypeMatrix

T = paper(Settings()).sieves[3]
PEOPLE = "migrants refugees immigrants travellers"
MEXICO = "[GPE Mexico] | [GPE Mexico]"


def space(n, similar, families=None, words=None):
    """``n`` points with unrelated heads, whose bags have the given similarities."""
    names = [SimpleNamespace(folded=word) for word in words or map(str, range(n))]
    points = [Point(word, (word,), ChainType.PERSON_NNS, True, mentions=[None]) for word in names]
    made = Space(points, np.eye(n), np.eye(n), np.array(families or [-1] * n), True, T)
    for (a, b), value in similar.items():
        made.s[a, b] = made.s[b, a] = value
    return made


def clique(members, value):
    return {(a, b): value for a in members for b in members if a < b}


def test_cores_are_paths_of_points_that_share_their_neighbours():
    s = space(6, {**clique(range(4), 0.6), (0, 1): 0.7, (1, 2): 0.8, (2, 3): 0.9, (4, 5): 0.9})
    assert find_cores(s, 6, T) == [[0, 1, 2, 3]]
    assert find_cores(s, 5000, T) == []  # a large topic asks for an overlap of 0.7, and theirs is 2/3
    s.eligible[1:] = False
    assert find_cores(s, 6, T) == []


def test_a_body_point_is_similar_to_a_core_point():
    assert grow_bodies(space(4, {(0, 2): 0.5, (0, 3): 0.49}), [[0, 1]], T) == [[0, 1, 2]]


def test_a_core_with_a_name_accepts_no_named_point():
    s = space(4, {(0, 2): 0.9, (0, 3): 0.9}, families=[7, -1, 7, -1])
    assert grow_bodies(s, [[0, 1]], T) == [[0, 1, 3]]


def test_a_contested_point_goes_to_the_core_that_uses_its_words_else_the_earlier():
    similar = {(0, 4): 0.6, (2, 4): 0.9}
    assert grow_bodies(space(5, similar, words="abcdc"), [[0, 1], [2, 3]], T) == [[0, 1], [2, 3, 4]]
    assert grow_bodies(space(5, similar), [[0, 1], [2, 3]], T) == [[0, 1, 4], [2, 3]]


def test_a_border_point_needs_two_matches_and_no_conflict():
    similar = {(0, 3): 0.4, (1, 3): 0.4, (0, 4): 0.9}
    assert attach_borders(space(5, similar), [[0, 1, 2]], T) == [[0, 1, 2, 3]]
    assert attach_borders(space(5, similar, families=[-1, -1, 1, 2, -1]), [[0, 1, 2]], T) == [[0, 1, 2]]


def test_the_rest_forms_connected_components():
    s = space(5, {(0, 1): 0.9, (1, 2): 0.5, (2, 3): 0.5, (3, 4): 0.45})
    assert cluster_rest(s, [[0]], T) == [[0], [1, 2, 3], [4]]


def test_clusters_merge_when_they_are_as_alike_as_each_is_within():
    clusters = [[0, 1], [2, 3], [4, 5]]
    similar = {**clique(range(4), 0.8), (4, 5): 0.8}
    assert merge_alike(space(6, similar), clusters, T) == [[0, 1, 2, 3], [4, 5]]
    assert merge_alike(space(6, similar, families=[1, -1, 2, -1, -1, -1]), clusters, T) == clusters


def test_a_point_moves_to_the_cluster_that_it_fits_better():
    similar = {(0, 1): 0.8, (3, 4): 0.6, (2, 3): 0.7, (2, 4): 0.7}
    assert move_misfits(space(5, similar), [[0, 1, 2], [3, 4]], T) == [[0, 1], [3, 4, 2]]
    tight = {**similar, (3, 4): 0.9}
    assert move_misfits(space(5, tight), [[0, 1, 2], [3, 4]], T) == [[0, 1, 2], [3, 4]]


def test_wordings_of_one_group_merge(story):
    s = story(*PEOPLE.split(), "the doctors", "the treaty", alike=[PEOPLE + " treaty"]).run("S4")
    assert s.groups == [[0, 1, 2, 3], [4], [5]]
    assert "core" in s.rules


def test_chains_are_broken_up_but_pronouns_stay_with_their_antecedent(story):
    s = story("the migrants | they | the doctors").run("S4")
    assert s.merges == [("kept-pronoun", "the migrants", "they")]


def test_equal_bags_are_one_point_and_a_bare_head_joins_the_commonest(story):
    s = story("~tired doctors", "the ~young doctors", "~many ~young doctors", "doctors").run("S4")
    assert s.merges[:2] == [
        ("same-words", "the young doctors", "many young doctors"),
        ("bare-head", "the young doctors", "doctors"),
    ]


def test_a_long_bag_keeps_only_its_head(story):
    assert story("doctors", "~tired ~young ~rural night doctors").run("S4").rules == ["same-words"]


def test_a_pair_in_the_vocabulary_is_fused(story):
    phrase = story("[NORP Mexican] asylum seekers").phrase()
    point = Point(phrase.head, phrase.words, ChainType.PERSON_NNS)
    assert weighted_words(point, {"asylum_seekers"}, 1.7) == (("Mexican", 1.7), ("asylum_seekers", 1.0))


def test_names_of_different_families_conflict(story):
    chains = "[NORP Mexicans]", "[NORP ~Mexican] officials", "[NORP ~Japanese] officials"
    assert story(*chains, alike=["Mexicans Mexican Japanese officials"]).run("S4").groups == [[0, 1], [2]]


def test_similar_chains_of_one_family_merge(story):
    chains = (
        "[NORP Federalists] | [NORP Federalists]",
        "[NORP ~Federalist] voters | [NORP ~Federalist] voters",
    )
    s = story(*chains, alike=["Federalists Federalist voters"]).run("S4", rest_similarity=1.0)
    assert ("same-name-family", "Federalists", "Federalist voters") in s.merges


def test_a_group_takes_in_its_country_except_under_identity(story):
    chains, alike = ("[NORP ~Mexican] officials", MEXICO), ["Mexican Mexico"]
    assert story(*chains, alike=alike).run("S4").merges == [
        ("country-of-group", "Mexican officials", "Mexico")
    ]
    assert story(*chains, alike=alike).run("S4", granularity="identity").merges == []
    assert story(chains[0], "[GPE Mexico]", alike=alike).run("S4").merges == []  # named only once


def test_a_blank_cell_keeps_two_types_apart(story):
    chains, alike = ("the migrants", "the committee"), ["migrants committee"]
    apart = TypeMatrix({(t, t): 1.0 for t in (ChainType.PERSON_NNS, ChainType.GROUP)})
    assert story(*chains, alike=alike).run("S4").groups == [[0, 1]]
    assert story(*chains, alike=alike).run("S4", matrix=apart).groups == [[0], [1]]


def test_many_points_are_clustered_in_blocks(story, monkeypatch):
    monkeypatch.setattr("xcoref.methods.paper.sieves.groups.sieve.MAX_POINTS", 4)
    others = "doctors nurses surgeons dentists"
    s = story(*PEOPLE.split(), *others.split(), alike=[PEOPLE, others]).run("S4")
    assert s.groups == [[0, 1, 2, 3], [4, 5, 6, 7]]
