"""The closed classes of words around quotations."""

from xcoref.text.analysis.words import LABELLING_AS, REPORTING, SPEECH_VERBS, word_set

# With verbs of speech whose commonest sense in WordNet is something else.
SPEECH = SPEECH_VERBS | word_set(
    """call describe label brand dub term deem characterize characterise post slam blast dismiss respond
    counter observe maintain stress charge cite refer put quip joke vow pledge liken hail attack defend
    read chant text email suggest contend concede testify"""
)
# Verbs that report an infinitive: "urged her to resign".
REQUESTING = word_set("ask tell urge warn promise pledge vow threaten claim advise implore beg demand")
# Verbs that report what follows a preposition: "accused her of theft", "called for a vote".
WITH_PREPOSITION = {"accuse": "of", "warn": "of", "complain": "about"} | dict.fromkeys(
    word_set("call blame criticize criticise praise fault condemn denounce slam blast chide rebuke"), "for"
)
# Verbs that give a label, without those that give a name or an office: "named her judge".
CALLING = LABELLING_AS - word_set("name designate know") | word_set("frame tout decry bill disparage mock")
REGARDING = word_set("see view regard consider deem")  # those of them that need no words
NARRATING = REPORTING | word_set("call describe cite refer accuse")
# A study speaks with these verbs too: "The poll found that...".
FINDING = word_set("find show indicate")
STUDIES = word_set(
    """study survey poll report analysis research audit review researcher investigation document record data
    article transcript"""
)
# What people say or write, and so what can stand for them: "Ortiz's statement said".
TEXTS = word_set(
    """statement letter report memo email tweet post message speech remark comment note release editorial
    filing complaint lawsuit ruling opinion order ad advertisement response reply answer word claim
    description assertion promise warning criticism accusation allegation argument suggestion
    announcement insistence"""
)
# These are sources too, but stand for no author: "the treaty says".
CITED = word_set("group law treaty settlement agreement paper draft guidance plan")
SPEAKING_PRONOUNS = word_set("he she they his her their him them")
# What comes before a term that is held at a distance.
DISTANCING = word_set(
    "so-called supposed alleged purported self-styled self-described term word phrase label expression"
)
# What comes before the title of a work, and after it.
BEFORE_TITLES = word_set("book memoir novel film movie show program programme series song album titled on")
AFTER_TITLES = word_set("book film movie show series podcast host anchor star author interview episode")
