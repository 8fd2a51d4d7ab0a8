"""The closed classes of words around quotations."""

from xcoref.text.analysis.words import LABELLING_AS, SPEECH_VERBS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# With verbs of speech whose commonest sense in WordNet is something else.
SPEECH = SPEECH_VERBS | _words(
    """call describe label brand dub term deem characterize characterise post slam blast dismiss respond
    counter observe maintain stress charge cite refer put quip joke vow pledge liken hail attack defend
    read chant text email suggest contend concede testify"""
)
# Verbs that report the clause which follows them: "Ortiz said that it failed".
REPORTING = SPEECH_VERBS - {"continue"} | _words(
    """allege announce assert charge concede confirm contend counter deny maintain predict promise pledge vow
    report respond state stress suggest testify caution emphasize emphasise estimate boast joke lament
    reiterate observe proclaim swear threaten demand assure inform remark retort quip speculate disclose
    recommend propose advise reveal"""
)
# Verbs that report an infinitive: "urged her to resign".
REQUESTING = _words("ask tell urge warn promise pledge vow threaten claim advise implore beg demand")
# Verbs that report what follows a preposition: "accused her of theft", "called for a vote".
WITH_PREPOSITION = {"accuse": "of", "warn": "of", "complain": "about"} | dict.fromkeys(
    _words("call blame criticize criticise praise fault condemn denounce slam blast chide rebuke"), "for"
)
# Verbs that give a label, without those that give a name or an office: "named her judge".
CALLING = LABELLING_AS - _words("name designate know") | _words("frame tout decry bill disparage mock")
REGARDING = _words("see view regard consider deem")  # those of them that need no words
NARRATING = REPORTING | _words("call describe cite refer accuse")
# A study speaks with these verbs too: "The poll found that...".
FINDING = _words("find show indicate")
STUDIES = _words(
    """study survey poll report analysis research audit review researcher investigation document record data
    article transcript"""
)
# What people say or write, and so what can stand for them: "Ortiz's statement said".
TEXTS = _words(
    """statement letter report memo email tweet post message speech remark comment note release editorial
    filing complaint lawsuit ruling opinion order ad advertisement response reply answer word claim
    description assertion promise warning criticism accusation allegation argument suggestion
    announcement insistence"""
)
SPEAKING_PRONOUNS = _words("he she they his her their him them")
# What comes before a term that is held at a distance.
DISTANCING = _words(
    "so-called supposed alleged purported self-styled self-described term word phrase label expression"
)
# What comes before the title of a work, and after it.
BEFORE_TITLES = _words("book memoir novel film movie show program programme series song album titled on")
AFTER_TITLES = _words("book film movie show series podcast host anchor star author interview episode")
