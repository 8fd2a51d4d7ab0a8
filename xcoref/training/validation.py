"""CoNLL F1 on held-out documents, which decides when training stops."""

from __future__ import annotations

from collections.abc import Sequence

from xcoref.evaluation.metrics import Scores, chains_of, score
from xcoref.neural.model import Xcore
from xcoref.neural.prediction import XcorePredictor
from xcoref.neural.tasks import Mention, Task
from xcoref.training.examples import Dataset


def validate(model: Xcore, datasets: Sequence[Dataset]) -> dict[str, float]:
    """By style: found mentions in validated sentences, without singletons, in percent."""
    predict = XcorePredictor(model)
    totals: dict[str, Scores] = {}
    for dataset in datasets:
        styles = [style for style in dataset.styles if style in model.config.styles]
        for unit in dataset.units if styles else ():
            predictions = predict([passage.text for passage in unit], [Task(style) for style in styles])
            for style, prediction in zip(styles, predictions, strict=True):
                key = chains_of(
                    (Mention(d, first, last), chain)
                    for d, passage in enumerate(unit)
                    for first, last, chain in passage.labels[style]
                )
                response = [
                    [m for m in chain if unit[m.document].validated[m.first]] for chain in prediction.chains()
                ]
                totals[style] = totals.get(style, Scores()) + score(key, response, singletons=False)
    return {style: round(100 * total.conll, 2) for style, total in totals.items()}
