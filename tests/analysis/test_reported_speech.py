"""Words that are attributed to someone without quotation marks."""

import pytest

MET = "Mayor Ana Ortiz met Senator Paul Brandt on Monday.\n\n"


@pytest.mark.parametrize(
    "text",
    [
        "Ortiz called the levy a disgrace.",
        "Ortiz called it a disgrace.",
        "Ortiz called Brandt a liar and a disgrace.",
        "Ortiz described the levy as a disgrace.",
        "Ortiz referred to the levy as a national disgrace.",
        "The council passed the levy, which Ortiz has called a disgrace.",
        "Ortiz spoke against what she called a disgrace.",
        "Ortiz voted against the levy, calling it a disgrace.",
        "Ortiz blocked a plan that included new fees, describing the levy as a disgrace.",
        "The levy was branded a disgrace by Ortiz.",
        "Brandt said that Ortiz called the levy a disgrace.",
        "Brandt criticised Ortiz for calling the levy a disgrace.",
    ],
)
def test_an_attributed_label_is_its_speakers(read, text):
    label = read(MET + text)("disgrace")
    assert (label.reported, label.quoted, label.speaker, label.voice) == (True, False, "Ana Ortiz", "quoted")
    assert 0.5 < label.reported_probability < 1


def test_what_is_labelled_and_when_stay_the_outlets_words(read):
    mention = read(MET + "Ortiz called the council a nest of thieves during a rally.")
    assert [mention(word).voice for word in ("council", "nest", "thieves", "rally")] == [
        *("own", "quoted", "quoted", "own")
    ]
    assert not mention("council").reported


def test_a_label_from_nobody_in_particular_is_not_the_outlets(read):
    label = read(MET + "Brandt has been called a traitor.")("traitor")
    assert (label.voice, label.speaker) == ("quoted", "")


@pytest.mark.parametrize(
    "text",
    [
        "Ortiz said that the levy was unfair.",
        "Ortiz told Brandt the levy would fail.",
        "Ortiz wrote in a long letter that the levy would fail.",
        "The levy is unfair, Ortiz said.",
        "The levy is unfair, said Ortiz.",
        "The levy, Ortiz argued, would fail.",
        "According to Ortiz, the levy has failed.",
        "The levy has failed, according to Ortiz.",
        "Ortiz accused Brandt of hiding the levy.",
        "Ortiz vowed to abolish the levy.",
        "Ortiz called for a levy.",
        "Ortiz called on Brandt to abolish the levy.",
        "Brandt rejected Ortiz's claim that the levy had failed.",
        "Brandt said it was fair, but Ortiz said the levy had failed.",
        "LIMA, Peru — Mayor Ana Ortiz on Tuesday said the levy had failed.",
    ],
)
def test_a_paraphrase_is_reported_in_the_outlets_voice(read, text):
    levy = read(MET + text)("levy")
    assert (levy.reported, levy.quoted, levy.speaker, levy.voice) == (True, False, "Ana Ortiz", "own")


@pytest.mark.parametrize(
    "text",
    [
        "The levy is a burden.",
        "I call the levy a burden.",
        "We say that the burden is unfair.",
        "Ortiz did not call the levy a burden.",
        "Ortiz declined to say whether the burden would grow.",
        "Ortiz called Brandt about the burden.",
        "The fee is called a burden.",
        "The levy is widely seen as a burden.",
        "The silence suggests that the burden has grown.",
        "After the burden grew, Ortiz said that she would resign.",
        "Asked whether the burden had grown, Ortiz shrugged.",
    ],
)
def test_what_nobody_is_said_to_say_is_not_reported(read, text):
    burden = read(MET + text)("burden")
    assert (burden.reported, burden.speaker, burden.voice) == (False, "", "own")
    assert burden.reported_probability > 0.5


def test_a_body_is_a_source(read):
    assert "administration" in read("The administration argued that the levy had failed.")("levy").speaker


def test_the_source_is_not_part_of_its_own_report(read):
    assert not read("The levy has failed, the treasurer said.")("treasurer").reported


def test_a_quotation_inside_a_paraphrase_is_quoted_and_not_reported(read):
    mention = read(MET + 'Ortiz said the levy was "a disgrace".')
    assert [(mention(w).reported, mention(w).quoted) for w in ("levy", "disgrace")] == [
        (True, False),
        (False, True),
    ]


@pytest.mark.parametrize(
    ("text", "speaker"),
    [
        ('"The levy is a disgrace," said one of the authors, Edith Baker.', "Edith Baker"),
        ("One of them, Edith Baker, said the levy was a disgrace.", "Edith Baker"),
        ("The levy is a disgrace, according to one of the people at the meeting.", ""),
    ],
)
def test_a_numeral_is_no_speakers_name(read, text, speaker):
    mention = read(MET + text)("disgrace")
    assert (mention.speaker, mention.quoted or mention.reported) == (speaker, True)


def test_a_dateline_is_no_speaker(read):
    text = (
        "LISBON (Reuters) - Unions said on Tuesday they had withdrawn an offer, as talks on workers known as "
    )
    assert read(text + "“drifters” resumed in the Senate.")("drifters").speaker in ("", "Unions")
