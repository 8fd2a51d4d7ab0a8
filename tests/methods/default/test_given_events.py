import pytest

PURCHASE = (
    "Norvik Systems [bought] the chip maker Altreon for $2 billion.",
    "Norvik Systems has [acquired] the chip maker Altreon for $2 billion.",
)


@pytest.mark.parametrize("kind", ["event", None])
def test_a_noun_joins_the_verb_that_it_comes_from(chains, kind):
    texts = "Inspectors [destroyed] the weapons.", "The [destruction] of the weapons took a week."
    assert chains(*texts, kind=kind) == [["destroyed", "destruction"]]


def test_other_words_join_when_the_participants_agree(chains):
    assert chains(*PURCHASE, kind="event") == [["acquired", "bought"]]
    assert chains(*PURCHASE, kind="event", thresholds={"S5": {"synonyms": False}}) == []


def test_like_words_need_a_like_context(chains):
    assert chains(PURCHASE[0], "Her children [acquired] a taste for olives.", kind="event") == []
    assert chains(*PURCHASE, kind="event") == [["acquired", "bought"]]


def test_a_phrasal_verb_has_its_own_senses(chains):
    texts = "The singer Ana Ortiz [passed away] at her home.", "The singer Ana Ortiz [died] at her home."
    assert chains(*texts, kind="event") == [["died", "passed away"]]


def test_words_that_share_sentences_are_different_events(chains):
    texts = (
        "The quake [killed] villagers and [injured] villagers in the north.",
        "The quake [injured] farmers and [killed] farmers in the north.",
    )
    assert chains(*texts, kind="event") == [["injured", "injured"], ["killed", "killed"]]


@pytest.mark.parametrize(
    "texts",
    [
        ("Mr. Ortiz [resigned] from the board.", "Ms. Lindqvist [resigned] from the board."),
        ("Police [arrested] Ana Ortiz.", "Police [arrested] Peter Lindqvist."),
        ("Mr. Vega [fired] Ana Ortiz.", "Mr. Vega [fired] Peter Lindqvist."),
        ("Mr. Vega [met] with Ana Ortiz.", "Mr. Vega [met] with Peter Lindqvist."),
        ("A bomb [exploded] in Peru.", "A bomb [exploded] in Kenya."),
        ("The dam [collapsed] on Monday.", "The dam [collapsed] on Friday."),
        ("The dam [collapsed] in 1998.", "The dam [collapsed] in 2019."),
        ("She lost the 11th [round].", "She lost the twelfth [round]."),
    ],
)
def test_marks_keep_one_trigger_apart(chains, texts):
    assert chains(*texts, kind="event") == []
    assert len(chains(*texts, kind="event", thresholds={"S5": {"marks": False}})) == 1


def test_a_mark_holds_through_a_mention_that_has_none(chains):
    texts = "The dam [collapsed] on Monday.", "The dam [collapsed].", "The dam [collapses] on Friday."
    assert [len(chain) for chain in chains(*texts, kind="event")] == [2]


def test_participants_may_change_places(chains):
    texts = "Ana Ortiz [met] Peter Lindqvist.", "Peter Lindqvist [met] Ana Ortiz."
    assert chains(*texts, kind="event") == [["met", "met"]]


def test_opposites_stay_apart(chains):
    texts = "The central bank [increased] interest rates.", "The central bank [decreased] interest rates."
    assert chains(*texts, kind="event") == []
    assert chains(texts[0], "The central bank [raised] interest rates.", kind="event") == [
        ["increased", "raised"]
    ]


def test_a_reporting_verb_needs_more_than_its_word(chains):
    farmer = "A farmer [said] the harvest was poor."
    assert chains(farmer, "Bankers [said] rates would rise.", kind="event") == []
    assert chains(farmer, "The harvest was poor, a farmer [said].", kind="event") == [["said", "said"]]


def test_an_article_that_contrasts_two_kinds_means_two(chains):
    assert chains("He ended the trade [war]. Later he ended the price [war].", kind="event") == []
    assert chains("He began the trade [war]. Later he ended the trade [war].", kind="event") == [
        ["war", "war"]
    ]
