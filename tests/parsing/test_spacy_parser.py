from hypothesis import given
from hypothesis import strategies as st

from xcoref.parsing.paragraphs import paragraphs

PIECES = [
    "Ana",
    "won",
    "’s",
    "“",
    "🙂",
    "👩‍👩‍👧",
    " ",
    "  ",
    "\n",
    "\r\n",
    "\n\n",
    "\u00a0",
    "\u200b",
    "-",
    ".",
    "İ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_tokens_are_ordered_stretches_of_the_text(parse, text):
    (document,) = parse(text)
    ends = [0, *(token.end for token in document.tokens)]
    for token, previous in zip(document.tokens, ends, strict=False):
        assert previous <= token.start < token.end <= len(text)
        assert document.tokens[token.head].sentence == token.sentence


def test_a_headline_is_a_sentence_of_its_own(parse):
    (document,) = parse("Mayor opens bridge\nTraffic flowed at noon.")
    assert [document.slice(s.start, s.stop) for s in document.sentences][0] == "Mayor opens bridge"


def test_a_line_broken_in_mid_sentence_continues():
    text = "The mayor opened the\nbridge at noon.\n\nNobody came."
    assert [text[a:b] for a, b in paragraphs(text)] == [
        "The mayor opened the\nbridge at noon.",
        "Nobody came.",
    ]


def test_a_huge_paragraph_is_cut_between_sentences_and_nothing_is_lost():
    text = "The mayor opened the bridge. " * 2000
    parts = [text[a:b] for a, b in paragraphs(text)]
    assert "".join(parts) == text and len(parts) > 1 and all(part.rstrip().endswith(".") for part in parts)
