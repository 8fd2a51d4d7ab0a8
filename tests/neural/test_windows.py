import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xcoref.neural.windows import Text, contexts, segments, tokenize
from xcoref.neural.wording import head_of, pronoun_class, wording

# Sentences, as the number of subwords in each word.
shapes = st.lists(st.lists(st.integers(1, 9), min_size=1, max_size=12), max_size=12)


def text_of(shape):
    sizes = [size for sentence in shape for size in sentence]
    sentence = np.repeat(np.arange(len(shape)), [len(one) for one in shape])
    return Text(["w"] * len(sizes), sentence, np.arange(sum(sizes)), np.cumsum([0, *sizes]))


@given(shapes, st.integers(1, 40))
def test_segments_hold_every_subword_once_and_fit(shape, limit):
    text = text_of(shape)
    pieces = segments(text, limit)
    assert [i for piece in pieces for i in piece] == list(text.ids)
    assert all(0 < len(piece) <= limit for piece in pieces)


@given(shapes, st.integers(1, 120), st.integers(1, 5))
def test_contexts_hold_every_word_once_and_end_with_sentences_that_fit(shape, limit, least):
    text = text_of(shape)
    parts = contexts(text, limit, least=least)
    assert [i for part in parts for i in part] == list(range(len(text)))
    assert all(parts)
    if all(sum(sentence) <= limit for sentence in shape):
        assert all(len(text[part].ids) <= limit for part in parts)
        assert all(text.sentence[part.start] != text.sentence[part.start - 1] for part in parts[1:])


@given(shapes.filter(bool), st.integers(1, 30), st.data())
def test_no_context_cuts_a_given_mention(shape, limit, data):
    text = text_of(shape)
    spans = data.draw(st.lists(st.tuples(*[st.integers(0, len(text) - 1)] * 2).map(sorted), max_size=3))
    parts = contexts(text, limit, spans)
    assert [i for part in parts for i in part] == list(range(len(text)))
    assert all(any(first in part and last in part for part in parts) for first, last in spans)


def test_splits_are_of_like_size():
    assert contexts(text_of([[1] * 5] * 8), 4000, least=4) == [range(i, i + 10) for i in (0, 10, 20, 30)]


def test_every_word_gets_a_subword_and_text_never_becomes_a_special_token(encoder):
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(encoder)
    text = tokenize(tokenizer, [["Anna", "\u200b", "[SEP]"], ["“", "\ud83d"]])
    assert (np.diff(text.offsets) > 0).all()
    assert tokenizer.sep_token_id not in text.ids
    assert text.words[3] == '"'
    assert list(text.sentence) == [0, 0, 0, 1, 1]


@pytest.mark.parametrize(
    ("phrase", "head"),
    [
        ("the mayor of Leeds", "mayor"),
        ("Anna 's", "Anna"),
        ("a man who left", "man"),
        ("that bridge", "bridge"),
    ],
)
def test_the_head_comes_before_any_post_modifier(phrase, head):
    assert phrase.split()[head_of(phrase.split())] == head


def test_the_country_is_not_the_pronoun():
    assert pronoun_class(["us"]) == pronoun_class(["We"]) != 0
    assert pronoun_class(["US"]) == 0
    assert wording(["the", "United", "States"]).initials == wording(["US"]).names == wording(["U.S."]).names
