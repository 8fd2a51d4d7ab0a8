import pytest

from xcoref.core.errors import InputError

IVO, BRANDT = "[PERSON Ivo Brandt]", "[PERSON Brandt]"


def test_s1_merges_equal_titles_of_comparable_types(story):
    s = story("the [GPE United States]", "the [GPE U.S.]", "[GPE Mexico]", "[PERSON Mexico Jones]").run("S1")
    assert s.merges == [("same-page", "the United States", "the U.S.")]
    assert s.cluster().page == "United States"
    assert story(IVO, "[GPE Norland]", pages=["X", "X"]).run("S1").groups == [[0], [1]]


def test_s1_searches_for_a_misc_chain_only_if_its_head_is_capitalised(story):
    assert story("the Cold War", "Cold War").run("S1").groups == [[0, 1]]
    assert story("the cold war", "cold war").run("S1").groups == [[0], [1]]


def test_s2_shared_one_word_name(story):
    assert story(f"{IVO} | {BRANDT}", f"Mr. {BRANDT}").run("S2").merges == [
        ("same-name", "Brandt", "Mr. Brandt")
    ]


@pytest.mark.parametrize(
    ("pages", "merged"), [(("A", "A"), True), (("A", ""), True), (("A", "B"), False), (("", ""), False)]
)
def test_s2_shared_head_and_titles(story, pages, merged):
    s = story("[ORG Harbour Bank]", "[ORG River Bank]", pages=pages).run("S2")
    assert s.rules == ["same-named-head"] * merged


def test_s2_without_titles_the_fullest_names_stand_in(story):
    assert story("[ORG Harbour Bank]", "the [ORG Bank]").run("S2").rules == ["same-named-head"]


def test_s2_two_shared_names_outweigh_different_titles(story):
    s = story("[ORG Old Harbour Bank]", "[ORG New Harbour Bank]", pages="AB").run("S2")
    assert s.groups == [[0, 1]]


def test_s2_a_head_used_twice_as_a_compound_outweighs_different_titles(story):
    chains = "[ORG Veltrex Group] | [ORG Veltrex Group] | [ORG New Veltrex]", "[ORG Old Veltrex]"
    assert story(*chains, pages="AB").run("S2").groups == [[0, 1]]
    assert story(*chains, pages="AB").run("S2", min_compound_uses=3).groups == [[0], [1]]


def test_s2_nested_names_count_for_persons_and_not_for_groups(story):
    assert story(IVO, BRANDT, pages="AB").run("S2").groups == [[0, 1]]
    assert story("[ORG Harbour Bank]", "[ORG Bank]", pages="AB").run("S2").groups == [[0], [1]]
    assert story(f"{IVO} | {IVO}", "[PERSON Ivo]").run("S2").merges == [("part-of-name", "Ivo Brandt", "Ivo")]
    assert story("[ORG Harbour Bank] | [ORG Harbour Bank]", "[ORG Harbour]").run("S2").merges == []


def test_s2_a_commoner_short_name_takes_one_full_name(story):
    s = story("[PERSON Pak] | [PERSON Pak] | he", "[PERSON Pak Min Su] | he", "[PERSON Pak Ji Ho]").run("S2")
    assert s.merges == [("full-name", "Pak", "Pak Min Su")]
    s = story(f"{BRANDT} | {BRANDT}", IVO, "[PERSON Otto Brandt Jr.]").run("S2")
    assert s.groups == [[0, 1], [2]]


def test_an_absorbing_chain_keeps_its_own_title(story):
    assert story(f"{BRANDT} | he", IVO, pages=["", "Ivo Brandt"]).run("S2").cluster(1).page == ""


def test_s3_a_description_inside_a_named_mention(story):
    s = story(f"President {IVO}", "the president | the president", "the minister").run("S3")
    assert s.merges == [("contained-description", "President Ivo Brandt", "the president")]


def test_s3_shared_words_need_a_head_of_each_chain(story):
    named = f"{IVO}, the harbour minister"
    assert story(named, "the ~young harbour minister").run("S3").rules == ["shared-words"]
    assert story(named, "the ~young finance minister").run("S3").rules == []


def test_s3_ties_go_to_the_larger_chain(story):
    s = story("President [PERSON Ana Ruiz]", f"President {IVO} | he", "the president").run("S3")
    assert s.groups == [[0], [1, 2]]


def test_s3_vectors_join_persons_only(story):
    alike = ["Ivo Brandt leader", "Veltrex committee"]
    s = story(IVO, "the leader", "[ORG Veltrex]", "the committee", alike=alike).run("S3")
    assert s.merges == [("similar-description", "Ivo Brandt", "the leader")]
    assert story(IVO, "the leader", alike=alike, cosine=0.4).run("S3").merges == []


def test_a_misspelt_type_is_refused(story):
    with pytest.raises(InputError, match="did you mean 'person-nn'"):
        story(IVO).run("S3", vector_types=("personnn",))
