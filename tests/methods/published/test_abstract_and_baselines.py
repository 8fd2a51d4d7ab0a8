from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from xcoref.methods.baselines.tca.frequent import maximal_sets, wordsets

TREATY = ["treaty accord"]


def test_s5_clusters_misc_chains_below_the_distance(story):
    chains = "the treaty", "a accord", "the flood", "the minister"
    s = story(*chains, alike=["treaty accord minister"], cosine=0.61).run("S5")
    assert s.merges == [("similar-meaning", "the treaty", "a accord")]
    assert story(*chains, alike=TREATY, cosine=0.59).run("S5").merges == []


def test_s5_weights_the_head_and_ignores_articles_and_number(story):
    chains = "the peace accord", "a trade accord"  # the cosine is 4/5, and 1/2 unweighted
    assert story(*chains).run("S5").groups == [[0, 1]]
    assert story(*chains).run("S5", head_weight=1.0).groups == [[0], [1]]
    assert story("the accords", "a accord").run("S5").rules == ["same-words"]


def test_s5_names_the_mentions_that_matched(story):
    s = story("the flood | the treaty", "the accord", alike=TREATY, cosine=0.99).run("S5")
    assert s.merges == [("similar-meaning", "the treaty", "the accord")]


def test_kinds_are_clustered_apart(story):
    for number, method in (("S5", "paper"), ("L1", "lemma"), ("T2", "tca")):
        s = story(*["the flood"] * 4, kinds=["event", "entity"] * 2)
        assert s.run(number, method).groups == [[0, 2], [1, 3]]


def test_lemma_ignores_case_number_and_type(story):
    s = story("the ~new Bank", "[ORG Harbour Bank]", "river banks", "the bank loan").run("L1", "lemma")
    assert s.groups == [[0, 1, 2], [3]]


def test_interm_s4_clusters_whole_chains_and_countries(story):
    chains, alike = ("migrants | they", "refugees", "[GPE Mexico]"), ["migrants refugees Mexico"]
    assert story(*chains, alike=alike).run("S4", "paper-interm").groups == [[0, 1, 2]]
    assert story(*chains, alike=alike).run("S4", "paper-interm", "identity").groups == [[0, 1], [2]]
    assert story(*chains, alike=alike, cosine=0.69).run("S4", "paper-interm").merges == []


def test_interm_s5_compares_heads_only(story):
    s = story("the ~long ~secret treaty", "the accord", alike=TREATY, cosine=0.41).run("S5", "paper-interm")
    assert s.rules == ["similar-heads"]


def test_t1_compares_whole_heads(story):
    s = story("[PERSON Ivo Brandt]", "[PERSON Brandt]", "[PERSON Berg]", "the flood", "the flood").run(
        "T1", "tca"
    )
    assert s.groups == [[0, 1], [2], [3], [4]]


def test_t2_uses_the_cell_of_the_two_types(story):
    chains, alike = ("the treaty", "the accord", "the minister"), ["treaty accord minister"]
    assert story(*chains, alike=alike, cosine=0.5).run("T2", "tca").groups == [[0, 1], [2]]
    assert story(*chains, alike=alike, cosine=0.6).run("T2", "tca").groups == [[0, 1, 2]]


def test_t3_follows_matching_labels_transitively(story):
    s = story("~tired doctors", "~tired nurses", "~young nurses", "~rich farmers").run("T3", "tca")
    assert s.groups == [[0, 1, 2], [3]]


def test_t3_needs_several_comparisons_across_types(story):
    chains = "~tired doctors", "the ~tired committee"
    assert story(*chains).run("T3", "tca").merges == []
    assert story(*chains).run("T3", "tca", min_comparisons_across_types=1).rules == ["similar-labels"]


def test_t3_keeps_one_label_of_each_cluster(story):
    larger = "~weary doctors | ~tired doctors | ~drained doctors | ~rich farmers | ~wealthy farmers"
    s = story(larger, "~tired nurses", alike=["tired weary drained", "rich wealthy"]).run("T3", "tca")
    assert s.merges == [("similar-labels", "tired doctors", "tired nurses")]


def test_t4_two_shared_words_or_one_in_a_wordset(story):
    larger = "~rural doctors | ~young nurses | surgeons"
    assert story(larger, "rural young farmers").run("T4", "tca").rules == ["shared-compound"]
    assert story(larger, "rural farmers").run("T4", "tca").rules == []
    assert story("~rural doctors | ~rural nurses", "rural farmers").run("T4", "tca").rules == [
        "shared-compound"
    ]


def test_t4_compounds_that_share_a_name(story):
    s = story("[ORG Veltrex] pilots", "[ORG Veltrex] sailors", "harbour pilots").run("T4", "tca")
    assert s.merges == [("similar-compounds", "Veltrex pilots", "Veltrex sailors")]


def test_wordsets_are_maximal_with_the_commonest_word_added(story):
    cluster = story(" | ".join(["the ~rural doctors"] * 4 + ["~young doctors"] * 3)).cluster()
    assert [item.words for item in wordsets(cluster)] == [("rural", "doctors"), ("doctors",)]


@given(st.dictionaries(st.sampled_from("abcdef"), st.integers(1, 255)), st.integers(1, 4))
def test_maximal_sets_equal_a_search_of_all_subsets(rows, support):
    subsets = [set(words) for n in range(1, 7) for words in combinations(rows, n)]
    frequent = [s for s in subsets if sum(all(rows[w] >> i & 1 for w in s) for i in range(8)) >= support]
    expected = [sorted(s) for s in frequent if not any(s < other for other in frequent)]
    assert sorted(map(sorted, maximal_sets(rows, support))) == sorted(expected)


def test_t5_compares_wordsets(story):
    chains = "~rural doctors | ~rural doctors", "~rural nurses", "~rural farmers"
    assert story(*chains, alike=["doctors nurses"]).run("T5", "tca").groups == [[0, 1], [2]]


def test_t6_needs_a_line_of_two_similar_spellings(story):
    larger = "harbour workers | harbour welders"
    assert story(larger, "harbor workers").run("T6", "tca").merges == [
        ("similar-spelling", "harbour workers", "harbor workers")
    ]
    assert story("harbour workers", "harbor workers").run("T6", "tca").merges == []
    assert story("harbour workers | doctors", "harbor workers").run("T6", "tca").merges == []
