import pytest

from xcoref.methods.paper.phrases import NameTag, representatives
from xcoref.methods.paper.preprocessing.chain_types import Scores, chain_type


@pytest.mark.parametrize(
    ("chain", "expected"),
    [
        ("[PERSON Ivo Brandt] | the president | he", "person-ne"),
        ("the [NORP Democrats]", "person-nes"),
        ("the [NORP Mexicans]", "person-nns"),
        ("the minister", "person-nn"),
        ("the migrants | a migrant", "person-nns"),
        ("the migrants | a migrant | the migrant", "person-nn"),
        ("[ORG Veltrex]", "group-ne"),
        ("the committee", "group"),
        ("[GPE Mexico]", "country-ne"),
        ("the border", "country"),
        ("the treaty", "misc"),
        ("they | the treaty", "misc"),
    ],
)
def test_the_nine_types(story, chain, expected):
    assert story(chain).cluster().type == expected


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        (Scores(names=1), "group-ne"),
        (Scores(w_person=1, n_group=2, plural=2), "group-ne"),
        (Scores(w_person=2, n_group=2, plural=1, singular=1), "person-nes"),
        (Scores(w_person=1, w_group=1, w_country=1), "person-nn"),
        (Scores(w_group=1, w_country=1), "group"),
        (Scores(w_group=6, n_group=1), "group-ne"),
        (Scores(w_group=7, n_group=1), "group"),
    ],
)
def test_the_order_of_the_rules_and_their_ties(scores, expected):
    assert chain_type(scores) == expected


def test_a_title_that_is_a_name_types_a_chain_without_scores(story):
    cluster = story("the treaty", "[ORG Veltrex]").cluster()
    cluster.profile.take_title("Veltrex")
    assert cluster.type == "group-ne"


def test_a_given_event_is_misc_whatever_its_noun(story):
    assert story("the committee", kinds=["event"]).cluster().type == "misc"


def test_a_word_takes_its_most_frequent_tag(story):
    assert story("[PERSON Veltrex]", "[ORG Veltrex]", "[ORG Veltrex]").phrase().head.tag is NameTag.GROUP
    assert story("[ORG Harbour]", "[EVENT Harbour]", "[EVENT Harbour]").phrase().head.tag is None


def test_an_honorific_outweighs_a_surname_mistagged_as_a_company(story):
    assert story("[ORG Brandt]", "[ORG Brandt]", "[ORG Brandt]", "Mr. Brandt").cluster().type == "person-ne"


def test_representative_and_core_phrases(story):
    phrase = story("the ~former ~ailing Mr. [PERSON Ivo Brandt]").phrase()
    assert (phrase.representative, phrase.core) == ("ailing Mr. Ivo Brandt", "Ivo Brandt")
    assert story("the minister, [PERSON Ana Ruiz]").phrase().core == "Ana Ruiz"
    assert story("[PERSON Ana Ruiz], the minister").phrase().core == "Ana Ruiz"


def test_representatives_rank_by_length_and_frequency(story):
    cluster = story("a plan | the sea wall | the big wall | the big wall | the ~northern sea wall").cluster()
    assert list(representatives(cluster, 3)) == ["northern sea wall", "big wall", "sea wall"]
