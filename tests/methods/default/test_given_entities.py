import re

import pytest

GUARDS = (
    "The inmate handcuffed the [guards] inside the prison van.",
    "The inmate handcuffed the [officers] inside the prison van.",
)


def test_other_words_join_when_the_articles_say_the_same_of_both(chains):
    assert chains(*GUARDS, kind="entity") == [["guards", "officers"]]
    assert chains(GUARDS[0], "Two banks promoted their loan [officers].", kind="entity") == []


def test_a_description_joins_a_name_by_context(resolve):
    result = resolve(
        "[Peter Lindqvist] escaped from a prison van near the border with a stolen pistol.",
        "The [inmate] escaped from a prison van near the border with a stolen pistol.",
    )
    assert [merge.rule for merge in result.merges] == ["like-head"]


def test_speaking_is_not_enough_to_join_a_name(chains):
    text = "Prices will rise, [Peter Lindqvist] said. The road is shut, [an official] said."
    assert chains(text, "Voters trust [Lindqvist].") == [["Lindqvist", "Peter Lindqvist"]]


def test_a_short_form_joins_the_one_name_that_it_fits(chains):
    full, short = "The [Tarnby Rovers] won the cup.", "Fans cheered the [Rovers] all night."
    assert chains(f"{full} {short}") == [["Rovers", "Tarnby Rovers"]]
    assert chains(f"{full} {short}", "The [Elmsford Rovers] sold their ground.") == []


def test_a_span_is_read_past_its_preposition(chains):
    texts = "He died [in a hospital].", "She works [at the hospital]. He lives [in Peru]."
    assert chains(*texts, kind="entity") == [["at the hospital", "in a hospital"]]


def test_a_relative_pronoun_joins_the_phrase_that_it_describes(chains):
    assert chains("[The mayor] thanked [the nurse], [who] had saved a child.") == [["the nurse", "who"]]


def test_a_time_goes_by_its_weekday(chains):
    texts = "It rained [on Monday]. It snowed [on Friday night].", "It rained [Monday night]."
    assert chains(*texts, kind="entity") == [["Monday night", "on Monday"]]


@pytest.mark.parametrize(
    "texts",
    [
        ("The army freed [three hostages].", "The army freed [12 hostages]."),
        ("The flood hit [fourteen villages].", "The flood hit [at least 1,100 villages]."),
        ("The flood hit [about 200 people].", "The flood hit [two million people]."),
        ("The storm sank [the ship].", "The storm sank [two ships]."),
        ("[Peru's navy] rescued the crew.", "[Chile's navy] rescued the crew."),
        ("[The trade minister] resigned.", "[The health minister] resigned."),
        ("[The witness] left the court.", "[The witnesses] left the court."),
        ("[A spokesman] denied the report.", "[A spokeswoman] denied the report."),
        ("[The ship] sank in the storm.", "[Another ship] sank in the storm."),
        ("Rescuers reached [the first village].", "Rescuers reached [the second village]."),
        ("[The White House] rejected the offer.", "[The U.S.] rejected the offer."),
        ("[Peru] rejected the offer.", "[Chile] rejected the offer."),
        ("[Ana Ortiz] rejected the offer.", "[Peter Lindqvist] rejected the offer."),
        ("Police held [a driver] and [a driver] from the capital.",),
    ],
)
def test_different_things_stay_apart_and_the_same_thing_joins(chains, texts):
    assert chains(*texts, kind="entity") == []
    first = re.search(r"\[(.*?)]", texts[0])[1]
    assert [first, first] in chains(texts[0], f"It was late. {texts[0]}", kind="entity")


@pytest.mark.parametrize("count", ["3", "at least two"])
def test_a_respelt_or_rough_count_is_no_conflict(chains, count):
    assert len(chains("The army freed [three hostages].", f"The army freed [{count} hostages].")) == 1


def test_given_spans_overrule_a_name_that_runs_across_them(chains):
    text = "Fans of the [Tarnby] [Rovers] Supporters Club met in town."
    assert chains(text, "[Ana Ortiz] spoke. [Ortiz] left.", kind="entity") == [["Ana Ortiz", "Ortiz"]]


def test_a_long_chain_with_scattered_contexts_takes_in_no_stranger(chains):
    acts = ("opened a school", "visited a farm", "signed a law", "closed a mine", "praised a nurse")
    ours = " ".join(f"[Peter Lindqvist] {act}." for act in acts * 2)
    theirs = " ".join(f"[The baker] {act}." for act in ("sold bread", "bought flour", "opened early") * 3)
    assert [len(set(chain)) for chain in chains(ours, theirs)] == [1, 1]


@pytest.mark.parametrize("other", ["Molly 'Red' Lindqvist", 'Molly "Red" Lindqvist'])
def test_a_nickname_makes_no_second_person(chains, other):
    assert len(chains("The jury heard [Molly Lindqvist].", f"The jury heard [{other}].")) == 1
