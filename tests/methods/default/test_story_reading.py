"""What the whole story says of its names, its setting and its boilerplate."""

import pytest

from xcoref.core.errors import InputError

DISCLAIMER = "Opinions belong to contributors and never reflect the publisher's editorial stance."
NEWS = (
    "The ferry sank near the harbour. Divers searched the wreck. The captain survived.",
    "Rescuers lifted twelve sailors from a raft. A storm had closed the port. The owner apologised.",
    "An inquiry will open in March. The minister promised new rules. Families want answers.",
)


def test_a_sentence_that_different_articles_repeat_yields_no_mentions_and_is_reported(story):
    s = story(*(f"{text}\n\n{DISCLAIMER}" for text in NEWS))
    assert not any("contributors" in text for text in s.texts)
    assert any("3 repeated sentences" in warning and "Opinions" in warning for warning in s.result.warnings)


def test_a_repeated_quotation_is_news(story):
    s = story(*(f"{text}\n\n“Our hearts go out to the widows,” Ana Rojas said." for text in NEWS))
    assert s.texts.count("the widows") == 3 and not s.result.warnings


@pytest.mark.parametrize(
    "wire",
    [
        "Nine hundred pilgrims crossed the desert last year.",
        "Nine hundred pilgrims cross the desert each year.",
    ],
)
def test_a_sentence_of_wire_copy_counts_for_each_outlet(story, wire):
    s = story(*(f"{text}\n\n{wire}" for text in NEWS))
    assert s.texts.count("Nine hundred pilgrims") == 3 and not s.result.warnings


@pytest.mark.parametrize("label", ["WATCH", "Source", "Photos", "More", "Updated"])
def test_a_label_opens_a_headline_at_the_top_and_a_link_further_down(story, label):
    texts = story(f"{label}: Divers reach the wreck\n\n{NEWS[2]}\n\n{label}: Pilots save a whale").texts
    assert "the wreck" in texts and "a whale" not in texts and label not in texts


def test_a_source_line_at_the_top_is_no_headline(story):
    assert not any("Tarn" in text for text in story(f"Source: The Tarn Post\n\n{NEWS[0]}").texts)


@pytest.mark.parametrize(
    ("paragraph", "count"),
    [
        ("Divers inspect the propeller near the harbour wall.", 0),
        ("Divers found the propeller near the harbour wall on Monday.", 1),
    ],
    ids=["caption", "lead"],
)
def test_a_paragraph_printed_twice_never_counts_twice(story, paragraph, count):
    s = story(f"Ferry sinks\n\n{paragraph}\n\n{paragraph}\n\n{NEWS[2]}")
    assert s.texts.count("the propeller") == count and "Divers" in s.result.warnings[0]


def test_a_pull_quote_counts_once_where_its_speaker_is_named(story):
    words = "The propeller had been broken for years."
    s = story(f"{NEWS[0]}\n\n{words}\n\n{NEWS[2]}\n\nAna Rojas said: “We knew. {words}”")
    assert [m.speaker for m in s.result.mentions if m.text == "The propeller"] == ["Ana Rojas"]


@pytest.mark.parametrize(
    "caption",
    ["47 Photos", "Image caption Divers inspect a propeller", "Divers inspect a propeller. (AP Photo/Jo Li)"],
)
def test_a_caption_yields_no_mentions(story, caption):
    s = story(f"The ferry sank on Monday.\n\n{caption}\n\nThe captain survived.")
    assert not any(word in text for text in s.texts for word in ("Photos", "propeller"))
    assert "caption" in s.result.warnings[0]


POP_UP = "Ana Maria RojasPilots save a whale Lima's 'tram fares rise 5 percent MORE"


@pytest.mark.parametrize("gap", [" ", ""])
def test_a_sentence_is_read_around_a_pop_up(story, gap):
    s = story(f"Mayor Ana Rojas{gap}{POP_UP} on Monday said that the ferry had sunk. 'It was old,' she said.")
    assert not any(word in text for text in s.texts for word in ("Maria", "whale", "Lima", "fares", "MORE"))
    assert s.mention("the ferry").speaker == s.mention("It").speaker == s.chain("Mayor Ana Rojas").name
    assert s.mention("It").speaker == "Ana Rojas" and not s.mention("the ferry").quoted
    assert "1 pop-up, such as “Ana Maria RojasPilots" in s.result.warnings[0]


def test_no_mention_reaches_across_a_pop_up_but_a_given_one_may_lie_in_it(story):
    text = f"Divers ignored Ana Rojas {POP_UP}'s order."
    assert story(text).texts == ["Divers", "ignored Ana Rojas", "Ana Rojas", "order"]
    assert story(text, given=[("a whale", None), ("Lima", None)]).texts == ["a whale", "Lima"]


def test_glued_capitals_or_a_link_word_alone_make_no_pop_up(story):
    s = story("Jo Li met Li YouTube fans. Ana Rojas told Rojas Marine that the divers want MORE boats.")
    assert "the divers" in s.texts and not s.result.warnings


@pytest.mark.parametrize("title", ["Mayor", "Former deputy trade minister"])
def test_a_title_of_any_length_is_one_mention_with_its_name(story, title):
    assert story(f"{title} Ana Rojas resigned.").texts == [f"{title} Ana Rojas", "resigned"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Tarek el-Masri", "Tarek al-Masri"),
        ("Lucia Paredes Montoya", "Paredes"),
        ("Gregorio Almeida", "Gregorrio Almeida"),
        ("Fouad Karroum", "Fuad Karum"),
    ],
)
def test_one_person_in_two_spellings(story, first, second):
    s = story(f"Minister {first} announced the subsidy.", f"Minister {second} defended the subsidy.")
    assert s.together(f"Minister {first}", f"Minister {second}")


def test_a_bare_surname_is_not_the_relative(story):
    s = story("Lena Brask was arrested on Monday. Her father, Otto Brask, wept. Brask was charged on Friday.")
    assert s.together("Lena Brask", "Brask") and s.apart("Lena Brask", "Otto Brask")


def test_a_name_with_its_kind_is_one_mention(story):
    s = story("Tarnco bought a mine. Investors sued the Tarnco group on Friday.")
    assert s.together("Tarnco", "the Tarnco group") and s.texts.count("Tarnco") == 1


def test_a_stated_country_settles_a_bare_institution(story):
    s = story("Ghana's Supreme Court met. The Supreme Court ruled that Ghana must pay. The U.S. objected.")
    assert s.together("The Supreme Court", "Ghana") and s.apart("The Supreme Court", "The U.S.")


def test_an_unclear_setting_leaves_the_government_alone_unless_the_user_names_it(story):
    text = "Peru and Chile met on Monday. The government raised taxes."
    assert story(text).apart("Peru", "Chile", "The government")
    assert story(text, country="chile").together("Chile", "The government")
    with pytest.raises(InputError, match="no country is called 'Atlantis'"):
        story(text, country="Atlantis")


def test_the_story_outweighs_a_first_name(story):
    text = "Andrea Conti said he was tired. Andrea Conti said he would rest. Mary Quist met Conti. He smiled."
    assert story(text).together("Conti", "He")
    assert story("Peter Hale thanked Susan Quist. She smiled.").together("Susan Quist", "She")


def test_a_firm_that_is_once_called_a_rival_is_no_person(story):
    s = story("Banco Estrela raised its offer for the exchange. " * 9 + "Rival bidder Banco Estrela agreed.")
    assert s.chain("Banco Estrela").type == "group-ne"


def test_the_credit_of_a_post_names_a_person(story):
    s = story(
        "Rojas wrote twice on Monday.\n\nBuild the dam! — Ana M. Rojas (@anarojas) May 3, 2021",
        "Mr. Lindqvist mocked Rojas.\n\nThe dam will stand! — Ana M. Rojas (@anarojas) May 4, 2021",
    )
    assert s.chain("Ana M. Rojas").type == "person-ne" and s.apart("Ana M. Rojas", "the dam")
    assert s.together("Ana M. Rojas#0", "Ana M. Rojas#1", "Rojas")
