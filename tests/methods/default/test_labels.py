"""Labels that a sentence applies, and contrasts that keep concepts apart."""

import pytest


@pytest.mark.parametrize(
    ("sentence", "label"),
    [
        ("Critics called Rojas a coward.", "a coward"),
        ("The union branded Rojas a traitor.", "a traitor"),
        ("Farmers described Rojas as a hero.", "a hero"),
        ("He attacked Rojas, whom he called a liar.", "a liar"),
        ("Rojas is a puppet, the senator said.", "a puppet"),
        ("Widely seen as a reformer, Rojas won easily.", "a reformer"),
        ("A lifelong gambler, Rojas ran again.", "A lifelong gambler"),
    ],
)
def test_an_applied_label_joins_its_target_and_is_recorded(story, sentence, label):
    s = story(f"Mayor Ana Rojas spoke on Monday. {sentence}")
    assert s.together("Mayor Ana Rojas", label)
    assert s.mention(label).applied and not s.mention("Mayor Ana Rojas").applied


@pytest.mark.parametrize("evidence", ["rules", "learned"])
@pytest.mark.parametrize(
    "sentence",
    [
        "Rojas is not a coward.",
        "Rojas is a fighter, not a coward.",
        "Rojas is a fighter rather than a coward.",
        "Rojas is neither a fool nor a coward.",
        "Nobody here ever said so, and we never called Rojas a coward.",
        "The party denied that Rojas is a coward.",
        "Rojas met a coward.",
    ],
)
def test_a_label_that_is_denied_or_only_near_stays_alone(story, sentence, evidence):
    s = story(f"Ana Rojas spoke on Monday. {sentence}", evidence=evidence)
    assert s.apart("Ana Rojas", "a coward") and s.together("Ana Rojas", "Rojas")


def test_a_label_that_only_could_apply_is_not_applied(story):
    s = story("Ana Rojas spoke on Monday. Rojas could be a coward.")
    assert s.apart("Ana Rojas", "a coward") and s.together("Ana Rojas", "Rojas")


@pytest.mark.parametrize("words", ["not only a coward", "not a fool but a coward"])
def test_a_negation_that_denies_something_else_leaves_the_label(story, words):
    chain = story(f"Ana Rojas spoke on Monday. Rojas is {words}.").chain("Ana Rojas")
    assert [m.head for m in chain.mentions if m.applied] == ["coward"]


def test_a_singular_relative_clause_describes_the_last_of_a_list(story):
    s = story("Ana Rojas and Luc Marchand, who is a retired judge, were at odds.")
    assert s.together("Luc Marchand", "a retired judge") and s.apart("Ana Rojas", "a retired judge")


@pytest.mark.parametrize("evidence", ["rules", "learned"])
@pytest.mark.parametrize(
    ("ours", "theirs", "text"),
    [
        ("Backers of the levy", "Critics of the levy", "{} spoke about the levy. {} spoke about the levy."),
        (
            "Pro-dam campaigners",
            "Pro-river campaigners",
            "{} marched against the levy. {} sued over the levy.",
        ),
        ("Older voters", "Younger residents", "{} back the levy. {} oppose the levy."),
        ("Legal immigrants", "Illegal immigrants", "{} pay the levy. {} fear the levy."),
    ],
)
def test_opposing_camps_never_merge(story, ours, theirs, text, evidence):
    s = story(text.format(ours, theirs), evidence=evidence)
    assert s.apart(ours, theirs) and s.together("the levy#0", "the levy#1")


def test_a_label_draws_no_other_use_of_its_word_and_names_no_chain(story):
    s = story("Students called the tax a disaster. The disaster at the mine killed two men.")
    assert s.together("the tax", "a disaster") and s.apart("the tax", "The disaster")
    assert s.chain("the tax").name == "tax"


def test_opposite_modifiers_keep_groups_apart_and_mere_labels_do_not(story):
    s = story(
        "Illegal immigrants fear the raids. Legal immigrants welcome the law.",
        "Undocumented immigrants fear the raids.",
    )
    assert s.together("Illegal immigrants", "Undocumented immigrants")
    assert s.apart("Illegal immigrants", "Legal immigrants")


def test_two_firms_bids_stay_apart_in_any_words(story):
    s = story(
        "Norvik Corp. and Altreon Inc. want the mill. Norvik's bid is higher than Altreon's bid.",
        "The board prefers Norvik's offer. Altreon's offer expires on Friday.",
    )
    assert s.apart("Norvik's bid", "Altreon's bid") and s.apart("Norvik's offer", "Altreon's bid")
    assert s.together("Norvik Corp.", "Norvik#0", "Norvik#1")
