"""Which phrases are mentions, and what pronouns refer to."""

import pytest

BODY = "The mayor opened the bridge on Monday."


@pytest.mark.parametrize(
    ("text", "unwanted"),
    [
        (f"By Nora Quill and Sam Adeyemi\n\n{BODY}", "Quill"),
        (f"LISBON (Reuters) - {BODY}", "LISBON"),
        (f"PORTO, Portugal — {BODY}", "Portugal"),
        (f"PORTO \u2015 {BODY}", "PORTO"),
        (f"{BODY}\n\nClick here for our newsletter.", "newsletter"),
        (f"{BODY}\n\nPilots save a stranded whale Read more", "whale"),
        (f"CLOSE Divers inspect a propeller. Tarn TV\n\n{BODY}", "propeller"),
        (f"{BODY}\n\nNora Quill contributed to this report.", "Quill"),
    ],
)
def test_boilerplate_holds_no_mentions(story, text, unwanted):
    texts = story(text).texts
    assert "The mayor" in texts
    assert not any(unwanted in text for text in texts)


def test_a_sentence_that_starts_with_by_is_no_byline(story):
    assert "Nora Quill" in story("By Monday, Nora Quill had resigned.").texts


def test_names_inside_phrases_are_found_but_adjectives_are_not(story):
    texts = story("Chile's ports handle Peruvian copper.").texts
    assert "Chile" in texts and "Chile's ports" in texts and "Peruvian" not in texts


def test_a_counted_group_is_one_mention(story):
    assert story("Hundreds of farmers protested.").texts == ["Hundreds of farmers", "protested"]


@pytest.mark.parametrize("hyphen", ["-", "\u2010", "\u2011"])
@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("They spoke to Ana Rojas, co-director of the charity.", "co-director"),
        ("The mayor hired her son-in-law.", "son-in-law"),
        ("The council must decide whether to re-certify the bridge.", "re-certify"),
        ("She beat the runner-up by a mile.", "runner-up"),
    ],
)
def test_a_hyphenated_word_is_never_cut(story, text, word, hyphen):
    text, word = text.replace("-", hyphen), word.replace("-", hyphen)
    start = text.index(word)
    found = [m for m in story(text).result.mentions if m.start < start + len(word) and start < m.end]
    assert found and all(word in mention.text for mention in found)


def test_a_prefixed_title_does_not_take_in_what_its_holder_owns(story):
    s = story(
        "As senators in 2016 hammered then-President Luc Marchand's nuclear agreement with Peru, it held.",
        "Marchand retired.",
    )
    assert not any("agreement" in mention.text for mention in s.chain("then-President Luc Marchand").mentions)
    assert s.together("then-President Luc Marchand", "Marchand")


def test_names_joined_by_a_hyphen_stay_mentions(story):
    texts = story("Chile and Peru met. The Chile-Peru summit ended.").texts
    assert texts.count("Peru") == 2


def test_the_end_of_a_fixed_term_is_no_mention(story):
    texts = story("They reached the port of entry after the theft of cattle.").texts
    assert "the port of entry" in texts and "entry" not in texts and "cattle" in texts


@pytest.mark.parametrize("dash", "\u2012\u2013\u2014\u2015")
def test_a_dash_is_no_mention(story, dash):
    assert dash not in story(f"The deal {dash} a poor one {dash} was worth keeping.").texts


@pytest.mark.parametrize(
    "text",
    [
        "“He pointed his [fingers] at us,” she said.",
        "“It shows [Marchand's] contempt for the law,” she said.",
        "“I reminded [Marchand] that we had met,” she said.",
    ],
)
def test_a_mention_closes_its_brackets(story, text):
    texts = story(text).texts
    assert any("fingers" in one or "Marchand" in one for one in texts)
    assert all(one.count("[") == one.count("]") for one in texts)


def test_a_headline_in_title_case_is_not_one_long_name(story):
    prose = "Ana Rojas vetoed the budget on Monday, and the council will meet again next week to vote. " * 4
    s = story(f"Rojas Vetoes Budget After Council Vote\n\n{prose}")
    assert s.together("Rojas", "Ana Rojas")


def test_pronouns_agree(story):
    s = story(
        "Ms. Rojas met Mr. Marchand at the bank. He thanked her. The workers said that they were pleased."
    )
    assert s.together("Mr. Marchand", "He")
    assert s.together("Ms. Rojas", "her")
    assert s.together("The workers", "they")
    assert s.chain("He").name == "Marchand"


@pytest.mark.parametrize(
    ("full", "short"), [("French President Ana Rojas", "Rojas"), ("Senator Bo Masters", "Masters")]
)
def test_one_person_is_no_they(story, full, short):
    s = story(f"{full} spoke. {short} met a group of aides. {short} promised to sign what they passed.")
    assert s.together(full, short) and not s.together(full, "they")


def test_i_is_the_person_quoted(story):
    s = story("“I will not resign,” Ana Rojas said. Luc Marchand said: “I disagree.”")
    assert s.together("I#0", "Ana Rojas")
    assert s.together("I#1", "Luc Marchand")


def test_an_empty_it_refers_to_nothing(story):
    assert len(story("The bank closed. It is clear that nobody knew.").chain("It").mentions) == 1
    assert story("The bank closed. It had lost money.").together("The bank", "It")


def test_a_pronoun_never_looks_into_another_article(story):
    assert story("Mr. Marchand resigned.", "He gave no reason.").apart("Mr. Marchand", "He")
    assert story("Mr. Marchand resigned. He gave no reason.").together("Mr. Marchand", "He")
