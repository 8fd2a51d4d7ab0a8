"""The shipped weights with their real encoder, which is fetched once."""

import pytest

from xcoref.core.config import Settings
from xcoref.core.errors import InputError
from xcoref.methods.backbones.xcore_loading import load_backbone

FIRST = (
    "Governor Elena Marsh signed the water bill on Tuesday . She said that it would protect farmers . "
    "Senator Tom Reyes disagreed , and he promised a lawsuit ."
)
SECOND = "Tom Reyes attacked Elena Marsh on Wednesday . He has opposed her for years ."


@pytest.fixture(scope="module")
def shipped(torch):
    return load_backbone("", device="cpu", offline=Settings().offline)


def test_two_articles_with_a_known_answer(shipped, documents, chains):
    texts = documents(FIRST, SECOND)
    assert chains(shipped.resolve(texts, None), texts) == [
        ["d0:Governor Elena Marsh", "d0:She", "d1:Elena Marsh", "d1:her"],
        ["d0:Senator Tom Reyes", "d0:he", "d1:Tom Reyes", "d1:He"],
        ["d0:the water bill", "d0:it"],
    ]


def test_the_weights_are_small_and_know_four_styles(shipped):
    from xcoref.neural.checkpoint import SHIPPED

    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) < 20e6
    assert shipped.styles == ("gum", "litbank", "ecb", "ecb-events")


@pytest.fixture(scope="module")
def roberta(shipped):
    return shipped.predictor.model.encoder


def states_of(encoder, torch, *texts):
    from xcoref.neural.windows import tokenize

    with torch.no_grad():
        return encoder([tokenize(encoder.tokenizer, [text.split()]) for text in texts])


def test_the_encoder_gives_the_states_that_transformers_gives(shipped, roberta, torch, monkeypatch):
    from xcoref.neural.pretrained import load_encoder

    reference = load_encoder(shipped.predictor.model.config, offline=False).eval()
    monkeypatch.setattr(roberta, "exact", True)
    text = f"{FIRST} <s> <mask> Zoë 東京 🙂 \u200b"
    assert roberta.limit == reference.limit
    found, expected = (states_of(encoder, torch, text) for encoder in (roberta, reference))
    torch.testing.assert_close(found, expected, atol=1e-3, rtol=0)


def test_int8_stays_near_float32_whatever_else_is_read(roberta, torch, monkeypatch):
    if not roberta.int8:
        pytest.skip("this processor has no int8 instructions")
    rounded = states_of(roberta, torch, SECOND)
    assert torch.equal(states_of(roberta, torch, SECOND, FIRST)[: len(rounded)], rounded)
    monkeypatch.setattr(roberta, "exact", True)
    assert 0.99 < torch.cosine_similarity(rounded, states_of(roberta, torch, SECOND)).min() < 0.99999


def test_the_precision_is_named_and_can_be_chosen(shipped, roberta, monkeypatch):
    assert ("int8" in shipped.name) == roberta.int8
    monkeypatch.setenv("XCOREF_PRECISION", "float32")
    assert "int8" not in load_backbone("", device="cpu", offline=True).name
    monkeypatch.setenv("XCOREF_PRECISION", "half")
    with pytest.raises(InputError, match="XCOREF_PRECISION must be auto or float32"):
        load_backbone("", device="cpu", offline=True)
