"""The closed classes of words around quotations."""

from xcoref.analysis.words import SPEECH_VERBS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# With verbs of speech whose commonest sense in WordNet is something else.
SPEECH = SPEECH_VERBS | _words(
    """call describe label brand dub term deem characterize characterise post slam blast dismiss respond
    counter observe maintain stress charge cite refer put quip joke vow pledge liken hail attack defend
    read chant text email suggest contend concede testify"""
)
# What people say or write, and so what can stand for them: "Ortiz's statement said".
TEXTS = _words(
    """statement letter report memo email tweet post message speech remark comment note release editorial
    filing complaint lawsuit ruling opinion order ad advertisement response reply answer word claim
    description assertion promise warning criticism"""
)
SPEAKING_PRONOUNS = _words("he she they his her their him them")
# What comes before a term that is held at a distance.
DISTANCING = _words(
    "so-called supposed alleged purported self-styled self-described term word phrase label expression"
)
# What comes before the title of a work, and after it.
BEFORE_TITLES = _words("book memoir novel film movie show program programme series song album titled on")
AFTER_TITLES = _words("book film movie show series podcast host anchor star author interview episode")
