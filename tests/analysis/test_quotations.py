"""Who says it: quotations, their speakers, and the "I" in them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xcoref.core.records.document import Span
from xcoref.text.parsing.paragraphs import paragraphs
from xcoref.text.quotations.marks import pairs

MET = "Mayor Ana Ortiz met Senator Paul Brandt on Monday.\n\n"


def marked(text):
    return [text[pair.start : pair.end] for pair in pairs(text, list(paragraphs(text))) if not pair.depth]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('He said "no" and “never”.', ['"no"', "“never”"]),
        ("'The parents' rights don't count,' she said.", ["'The parents' rights don't count,'"]),
        ("The workers' union of the '90s told 'em so.", []),
        ("He called them 'invaders' on Monday.", ["'invaders'"]),
        ('He is 6\'2" and said "so".', ['"so"']),
        ("“It is ‘fine’ now,” he said.", ["“It is ‘fine’ now,”"]),
        ("“It is “fine” now,” he said.", ["“It is “fine” now,”"]),
        ("“One.\n\n“Two.”\n\nThree.", ["“One.\n\n“Two.”"]),
        ("“One.\n\nTwo.”\n\nThree.", ["“One.\n\nTwo.”"]),
        ('"Never closed.\n\nProse. He said "yes" too.', ['"Never closed.', '"yes"']),
        ("&quot;No,&quot; he said.", ["&quot;No,&quot;"]),
        ("``Fine,'' he said, «bien».", ["``Fine,''", "«bien»"]),
        ("“ Fine , ” he said , and did n't go .", ["“ Fine , ”"]),
    ],
)
def test_marks_pair_up(text, expected):
    assert marked(text) == expected


@given(st.text("ab s\n.,\"'“”‘’", max_size=60))
def test_outer_pairs_never_overlap(text):
    outer = [pair for pair in pairs(text, list(paragraphs(text))) if not pair.depth]
    assert all(0 <= pair.start < pair.end <= len(text) for pair in outer)
    assert all(a.end <= b.start for a, b in zip(outer, outer[1:], strict=False))


@pytest.mark.parametrize(
    "text",
    [
        '"The levy is unfair," Ortiz said.',
        "'The levy is unfair,' sighed Ortiz.",
        '"The levy is unfair," the mayor told Brandt.',
        'Ortiz was angry. "The levy is unfair," she said.',
        'Ortiz told Brandt: "The levy is unfair."',
        'Ortiz dismissed the plan as "a levy on the poor."',
        'According to Ortiz, "the levy is unfair."',
        '"We are tired," Ortiz said. "The levy is unfair."',
        '"We are tired," said Ortiz, who met Brandt, "and the levy is unfair."',
        "“We are tired,” Ortiz said. “We need help.\n\n“Brandt knows it.\n\n“The levy is unfair.”",
        '"The levy is unfair." — Ana Ortiz, mayor of Lima',
        '"The levy is unfair."\n\n- Ana Ortiz',
        "The levy is unfair! — Ana Ortiz (@ortiz) May 3, 2021",
        'Asked by Brandt about it, Ortiz shrugged: "The levy is unfair."',
        "Ortiz wrote in a letter:\n\nThe levy is unfair.",
        'Ortiz\'s statement said that "the levy is unfair."',
        '"The levy is unfair," the Post quoted Ortiz as saying.',
        '"The levy is unfair," Brandt was told by Ortiz.',
        'Brandt attacked Ortiz for calling the plan "a levy on the poor."',
        'Brandt accused Ortiz of calling the plan "a cruel levy."',
        '"The levy is unfair," Brandt adviser Ana Ortiz said.',
        '"The levy is unfair, Ortiz said. Nobody clapped.\n\n"It is fair," Brandt said.',
        'Ortiz said: "The levy is unfair.\n\n"It is fair," Brandt said.',
        '"The levy is unfair.\n\n"We will not pay it," Ortiz said.',
        '"When I asked, Brandt said nothing. The levy is unfair.\n\n"We will not pay it," Ortiz said.',
        "Ortiz wrote:\n\n“It is “fair” and “small”, they say, but the levy is neither.”",
        "&quot;The levy isn&#39;t fair,&quot;&nbsp;Ortiz said.",
        "Ortiz said the plan “hurts us all.\n\nThe levy is unfair.”",
        'Ortiz praised Brandt for putting forward a "serious levy."',
        "Ortiz posted a message.\n\n> The levy is unfair.",
        "BRANDT: Good evening.\n\nORTIZ: Thank you.\n\nThe levy is unfair.\n\nBRANDT: No.",
    ],
)
def test_the_speaker_is_found(read, text):
    mention = read(MET + text)
    assert (mention("levy").quoted, mention("levy").speaker) == (True, "Ana Ortiz")
    assert not mention("levy").scare_quoted and not mention("met").quoted


@pytest.mark.parametrize(
    "text",
    [
        "Ortiz: The levy must go\n\nThe council voted.",
        "Ana Ortiz: The mayor backs the levy.\n\nPaul Brandt: The senator does not.",
        '"We are tired, Ortiz said. The levy passed.\n\n"Never," Brandt said.',
        '"Why pay? asked Ortiz. The levy passed, a "disgrace" to some.',
        'Ortiz called it a "disgrace and left. The levy passed.',
        "> We are tired.\n\nThe levy passed.",
        "Ortiz said that two things are needed:\n\nA levy and a bridge.",
        "UPDATE: The levy passed.\n\nWATCH: The council votes.",
        '"We are tired," Ortiz said of the levy. "We need help."',
    ],
)
def test_the_outlets_own_voice_is_not_quoted(read, text):
    levy = read(MET + text)("levy")
    assert (levy.quoted, levy.scare_quoted, levy.speaker) == (False, False, "")


@pytest.mark.parametrize(
    "text",
    [
        'The "levy" failed.',
        'Ortiz called the plan fair, but the "levy" has failed.',
        'Ortiz criticised the so-called "levy" again.',
        'The "voluntary" levy failed.',
    ],
)
def test_scare_quotes_have_no_speaker(read, text):
    levy = read(MET + text)("levy")
    assert (levy.quoted, levy.scare_quoted, levy.speaker) == (True, True, "")


@pytest.mark.parametrize(
    ("tag", "speaker"),
    [
        ("Ortiz's lawyer said", "lawyer"),
        ("said Ortiz's lawyer", "lawyer"),
        ("an Ortiz spokesman said", "spokesman"),
        ("Ortiz was told by a shopkeeper", "shopkeeper"),
    ],
)
def test_a_name_in_the_tag_need_not_be_the_speaker(read, tag, speaker):
    assert speaker in read(MET + f'"The levy is unfair," {tag}.')("levy").speaker


def test_one_who_is_told_does_not_speak(read):
    levy = read(MET + '"The levy is unfair," Brandt was told.')("levy")
    assert (levy.quoted, levy.speaker) == (True, "")


@pytest.mark.parametrize(
    ("ending", "speaker"), [("", "Otto Brask"), (" He left.", "Otto Brask"), (" She left.", "Lena Brask")]
)
def test_a_shared_surname_goes_by_the_pronoun_else_to_the_first_named(read, ending, speaker):
    text = 'Otto Brask opened his shop.\n\nLena Brask shut her stall.\n\n"The levy is unfair," Brask said.'
    assert read(text + ending)("levy").speaker == speaker


def test_i_joins_its_speaker_and_not_the_one_who_quotes_them(read):
    mention = read(MET + "\"Brandt told me, 'I will resign,' and left,\" Ortiz said.")
    assert mention("me").referent_name == "Ana Ortiz"
    assert (mention("I").referent_name, mention("I").speaker) == ("Paul Brandt", "Ana Ortiz")


@pytest.mark.parametrize("method", ["paper", "tca", "lemma"])
def test_every_method_marks_quotations(read, method):
    levy = read(MET + '"The levy is unfair," Ana Ortiz said.', method=method)("levy")
    assert levy.quoted and "Ortiz" in levy.speaker


def test_a_speaker_is_named_though_not_among_the_given_mentions(read):
    text = MET + '"The levy is unfair," Ortiz said.'
    start = text.index("levy")
    assert read(text, [Span("a", start, start + 4)])("levy").speaker == "Ana Ortiz"


def test_the_last_speaker_goes_on_past_those_they_talk_about(read):
    text = MET + 'Brandt said Ortiz should resign. "Ortiz has failed," he said. "The levy proves it."'
    assert read(text)("levy").speaker == "Paul Brandt"


def test_a_speaker_given_by_age_is_the_last_subject(read):
    text = 'Paul Brandt, a teacher, was sacked on Monday. "I blame the levy," the 52-year-old added.'
    assert read(text)("levy").speaker == read(text)("I").referent_name == "Paul Brandt"


@pytest.mark.parametrize(
    "text",
    [
        'Lena Brask held a sign that read, "Stop the levy now."',
        'Lena Brask wore a coat. It read, "Stop the levy now."',
        'Some plans would pick cheap workers to "pay the levy that others will not."',
        'Ortiz visited the port. The old fee is now "a levy in all but its name."',
        'Under the plan, 700,000 young adults, often referred to as "the levy", were protected.',
        '"Fishermen are going hungry," they wrote. "The levy is unfair," they added.',
    ],
)
def test_a_thing_or_a_bystander_is_no_speaker(read, text):
    levy = read(MET + text)("levy")
    assert (levy.quoted, levy.speaker) == (True, "")


@pytest.mark.parametrize(
    ("text", "speaker"),
    [
        ('"The levy is unfair," said Staff Sgt. Otto Brask.', "Otto Brask"),
        ('The top Democrat, Otto Brask, said: "The levy is unfair."', "Otto Brask"),
        (
            'Ortiz highlighted "the many victims of this levy," hosting people who came to tell of it.',
            "Ana Ortiz",
        ),
        ("Some members of Congress said that the levy had failed.", "some members of Congress"),
        ('"It is a horrible law," Ortiz said. The law says: "The levy must rise."', "law"),
        ("The levy has failed, according to a timeline.", "timeline"),
        ("Protesters marched on Friday. They said that the levy had failed.", "Protesters"),
    ],
)
def test_a_speaker_is_named_as_the_text_names_them(read, text, speaker):
    assert read(MET + text)("levy").speaker == speaker


def test_a_body_speaks_under_its_own_name_whatever_shares_its_referent(read):
    text = "The White House waited. The White House left. The Pentagon said that the levy had failed."
    assert (
        "White House" not in (speaker := read(text, method="paper")("levy").speaker) and speaker == "Pentagon"
    )
