"""The shipped weights with their real encoder, which is fetched once."""

import pytest

from xcoref.backbones.xcore import load_backbone
from xcoref.config import Settings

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
