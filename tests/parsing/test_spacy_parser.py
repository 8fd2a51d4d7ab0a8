import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xcoref.core.records.document import Article
from xcoref.resources import spacy_model
from xcoref.text.parsing.paragraphs import paragraphs
from xcoref.text.parsing.passages import passages
from xcoref.text.parsing.spacy_parser import SpacyParser, sentence_case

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
    "\u00ad",
    "\u200e",
    "\u0301",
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


@pytest.mark.parametrize("mark", ["\u00ad", "\u200b", "\u200e", "\u200f", "\u202a", "\u2060", "\u00ad\n"])
def test_an_invisible_character_splits_no_word(parse, mark):
    text = "The refugees left Honduras in May."
    clean, marked = parse(text, text.replace("Hon", f"Hon{mark}").replace(" in", "\u200f \u200ein"))
    assert [t._replace(start=0, end=0) for t in marked.tokens] == [
        t._replace(start=0, end=0) for t in clean.tokens
    ]
    assert [marked.slice(i, i + 1) for i in (3, 4)] == [f"Hon{mark}duras", "in"]


def test_an_accent_stored_apart_belongs_to_its_letter(parse):
    (document,) = parse("They thanked Jose\u0301 today.")
    assert (document.tokens[2].text, document.slice(2, 3)) == ("Jos\u00e9", "Jose\u0301")


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_passages_keep_every_letter_in_order(text):
    shown = passages(text)
    assert all(p.text == " ".join(p.text.split()) and len(p.text) == len(p.starts) for p in shown)
    places = [place for p in shown for place in zip(p.starts, p.ends, strict=True)]
    assert all(one[1] <= other[0] for one, other in zip(places, places[1:], strict=False))
    assert {i for i, letter in enumerate(text) if letter.isalpha()} <= {start for start, _ in places}


@pytest.mark.parametrize("unit", ["the mayor and the council and ", "ships, ports, ", "x"])
def test_text_without_full_stops_is_cut_and_nothing_is_lost(unit):
    text = unit * (9000 // len(unit))
    parts = [passage.text for passage in passages(text)]
    assert max(map(len, parts)) <= 1500
    assert (" " if " " in unit else "").join(parts) == text.strip()


def test_a_long_paragraph_of_sentences_is_not_cut():
    assert len(passages("Mr. Orr opened the bridge. " * 300)) == 1


def test_an_endless_word_is_one_token(parse):
    (document,) = parse(f"It read {'(!' * 300} and ended.")
    assert [len(token.text) for token in document.tokens] == [2, 4, 600, 3, 5, 1]


def assert_same_as_stock(stock, texts):
    ours = SpacyParser(spacy_model.load_spacy())
    for text in texts:
        (document,) = ours.parse([Article("a", text)])
        words = (ours._words(passage.text) for passage in sentence_case(passages(text)))
        docs = list(stock.pipe(type(doc)(stock.vocab).from_bytes(doc.to_bytes()) for doc in words))
        assert [(t.text, t.lemma, t.pos, t.tag, t.dep, t.head - t.i, t.ent) for t in document.tokens] == [
            (t.text, t.lemma_, t.pos_, t.tag_, t.dep_, t.head.i - t.i, t.ent_type_) for d in docs for t in d
        ]
        assert [(e.stop - e.first, e.label) for e in document.entities] == [
            (len(e), e.label_) for doc in docs for e in doc.ents
        ]
        assert list(map(len, document.sentences)) == [len(s) for doc in docs for s in doc.sents]


def test_parses_are_those_of_stock_spacy(stock_spacy):
    sample = sorted((Path(__file__).parents[2] / "examples" / "news").glob("*.txt"))
    # Rules that look at two tokens, and names that end with their sentence or their paragraph.
    odd = "Let's go, y'all. There is nothin' here, ain't it? We're gonna win; I gotta see New York\n\nParis"
    assert_same_as_stock(stock_spacy, [odd, *(path.read_text(encoding="utf-8") for path in sample[:2])])


def test_parses_of_real_news_are_those_of_stock_spacy(stock_spacy, shared):
    stories = (shared / "data" / "stories" / "wide.jsonl").read_text(encoding="utf-8").splitlines()
    assert_same_as_stock(stock_spacy, [min(json.loads(line)["docs"].values()) for line in stories[::5]])


def test_the_tokens_are_those_of_stock_spacy(stock_spacy):
    text = "Dr. O'Neil can't (won't?) pay $3.5m at www.a.org/b, e.g. by 5pm :) in the U.K.'s north-east."
    assert [t.text for t in spacy_model.load_spacy().make_doc(text)] == [t.text for t in stock_spacy(text)]
