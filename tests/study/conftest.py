"""Stories with their chains written by hand, so that no test here depends on the sieves."""

import re

import pytest

from xcoref.core.records.chains import Chain, ChainType, Mention
from xcoref.core.records.document import Article
from xcoref.core.records.result import Result

_MARK = re.compile(r"\[(?P<text>[^|]*)\|(?P<chain>\w+)(?:\.(?P<referent>\w+))?(?P<flags>[!>~]*)\]")
_LEMMAS = {"children": "child", "families": "family", "women": "woman", "men": "man", "separated": "separate"}
_PRONOUNS = {"he", "she", "they", "them", "it"}


def _mention(number, doc, start, match):
    before, head, after = match["text"].split("^") if "^" in match["text"] else match["text"].rpartition(" ")
    if head == " " or not head:
        before, head, after = before + head, after, ""
    text, flags = before + head + after, match["flags"]
    lemma = head if head[0].isupper() else _LEMMAS.get(head, re.sub("(?<!s)s$", "", head))
    return {
        "id": number,
        "doc": doc,
        "start": start,
        "end": start + len(text),
        "text": text,
        "head": lemma,
        "head_span": (start + len(before), start + len(before + head)),
        "kind": "event" if "~" in flags else "entity",
        "pronoun": text.lower() in _PRONOUNS,
        "referent": f"{match['chain']}.{match['referent']}",
        "applied": "!" in flags,
        "quoted": ">" in flags,
        "speaker": "Bo Falk" if ">" in flags else "",
    }


def _story(*articles, topic="story", chain_type=ChainType.PERSON_NNS):
    """Each article is a text, or a text and its fields. Each line of a text is a sentence.

    A mention is [its text|chain] or [its text|chain.referent]. Its head is its last word, or stands between
    two carets. After the chain, "!" marks an applied label, ">" a quoted mention and "~" a verb.
    """
    made, members, number = [], {}, 0
    for n, article in enumerate(articles):
        marked, fields = (article, {}) if isinstance(article, str) else article
        doc, text = fields.get("id", f"a{n:02}"), ""
        for line in marked.split("\n"):
            first, at, found = len(text), 0, []
            for match in _MARK.finditer(line):
                text += line[at : match.start()]
                found.append((match["chain"], _mention(number, doc, len(text), match)))
                text, at, number = text + found[-1][1]["text"], match.end(), number + 1
            text += line[at:] + "\n"
            for chain, values in found:
                members.setdefault(chain, []).append(Mention(**values, sentence_span=(first, len(text) - 1)))
        made.append(Article(**{"id": doc, "text": text} | fields))
    chains = (Chain(name, found[0].text, chain_type, tuple(found)) for name, found in members.items())
    return Result(topic, tuple(made), tuple(chains), settings={"evidence": "learned"})


@pytest.fixture(scope="session")
def marked():
    return _story
