"""A model's scores for one small text, stored with its weights and compared on every load.

Weights that meet another encoder, tokenizer or library than they were made with give an error here,
where they would otherwise give poor or empty chains.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from xcoref.core.errors import ResourceError
from xcoref.neural.model import Xcore
from xcoref.neural.published import Piece, PublishedPredictor
from xcoref.neural.tasks import Predictor, Task
from xcoref.neural.windows import tokenize

TEXT = "Maria Lopez opened the new bridge on Monday .\nShe said that her city had waited years for it ."
SENTENCES = [line.split() for line in TEXT.splitlines()]
SPANS = [(0, 1), (3, 5), (9, 9), (12, 12), (18, 18)]  # Maria Lopez, the new bridge, She, her, it
# Texts, each with every mention of one thing as its first and last word: news or fiction, and science.
PROBES = [
    (TEXT, {(0, 1), (9, 9), (12, 12)}),
    ("Police arrested John Smith in Boston .\nJohn Smith was charged on Friday .", {(2, 3), (7, 8)}),
    ("We study machine translation .\nData for machine translation is scarce .", {(2, 3), (7, 8)}),
]
_TOLERANCE = 0.02  # of the scores' size; far above the rounding of one processor or another


@torch.no_grad()
def answer(model: Xcore) -> list[float]:
    """The logits of each word as a start, and of each pair of ``SPANS``."""
    model.encoder.exact = True
    batch = model.eval()([tokenize(model.encoder.tokenizer, SENTENCES)])
    model.encoder.exact = False
    states = model.styled(batch, 0)
    mentions = model.mentions(batch, states, *batch.context.new_tensor(SPANS).T)
    pairs = next(model.antecedents(mentions, 0)).pairs
    rows, columns = torch.tril_indices(len(SPANS), len(SPANS), -1, device=pairs.device)
    return [round(x, 4) for x in (*model.extractor.starts(states).tolist(), *pairs[rows, columns].tolist())]


@torch.no_grad()
def published_answer(predictor: PublishedPredictor) -> list[float]:
    """The logits of each subword as a start, and of the first against each as an antecedent and a cluster."""
    model = predictor.model
    (states,) = predictor.encode([Piece([], predictor.tokenize(SENTENCES).ids.tolist())], [0])
    mentions = torch.cat([states, states], 1)
    clusters = model.cluster_vector(mentions[:, None])
    scores = [
        model.start_token_classifier(states)[:, 0],
        model.antecedent_queries(mentions) @ mentions[0],
        model.antecedent_coref_classifier(clusters) @ clusters[0],
    ]
    return [round(x, 4) for x in torch.cat(scores).tolist()]


def links_a_probe(predictor: Predictor, style: str) -> bool:
    """Whether the model gets one of ``PROBES`` right, as any trained one does.

    One chain must join two of the exact spans and nothing else. Random weights could do that by chance
    among their many spans, so the model may find no more mentions than two for every three words.
    """
    for text, right in PROBES:
        words = predictor.tokenize([line.split() for line in text.splitlines()])
        (found,) = predictor([words], [Task(style)])
        chains = [{(first, last) for _, first, last in chain} for chain in found.chains()]
        if 3 * len(found.mentions) <= 2 * len(words) and any(len(c) > 1 and c <= right for c in chains):
            return True
    return False


def compare(found: Sequence[float], known: Any, where: Path, encoder: str) -> None:
    try:
        expected = torch.tensor(known["scores"], dtype=torch.float32).view(len(found))
    except (KeyError, TypeError, ValueError, RuntimeError):
        raise ResourceError(f"{where}: the checkpoint's known answer is damaged; copy it again") from None
    error = float((torch.tensor(found) - expected).norm() / expected.norm().clamp(min=1e-3))
    if not error <= _TOLERANCE:
        raise ResourceError(
            f"{where}: the model misses its known answer by {error:.0%}; the weights are damaged, "
            f"or the encoder {encoder} is not the one that they were made with"
        )
