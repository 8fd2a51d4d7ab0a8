"""A figure of an ablation."""

from __future__ import annotations

import io
from collections.abc import Sequence

from matplotlib.figure import Figure

from xcoref.evaluation.ablation import Ablation

_BLUE, _GREY = "#2a6fb0", "#555555"


def plot_ablations(ablations: Sequence[Ablation]) -> bytes:
    """A PNG image: for each ablation, the score after each sieve and the loss when each is left out."""
    figure = Figure(figsize=(10, 3.6 * len(ablations)), layout="constrained")
    rows = figure.subplots(len(ablations), 2, squeeze=False, sharey="row")
    for (left, right), ablation in zip(rows, ablations, strict=True):
        protocol, stages = ablation.after.protocol, list(ablation.after.outcomes)
        scores = [100 * ablation.after.total(stage).headline(protocol) for stage in stages]
        left.bar_label(left.barh(range(len(stages)), scores, color=_BLUE, height=0.6), fmt="%.1f", padding=3)
        left.set_yticks(range(len(stages)), stages, parse_math=False)
        left.set(xlim=(0, 100), xlabel=f"{protocol.headline} after the sieve")
        left.set_title(f"{ablation.system.label}: {protocol.title}", loc="left", parse_math=False)
        left.invert_yaxis()
        for row in ablation.sieves().rows:
            y = stages.index(str(row["Sieve"]))
            right.barh(y, row["Change"], color=_BLUE, height=0.6)
            if "95% from" in row:
                right.plot([row["95% from"], row["95% to"]], [y, y], color="black", marker="|", linewidth=1)
        right.axvline(0, color=_GREY, linewidth=0.8)
        interval = ", with 95% interval" if ablation.without.can_resample else ""
        right.set_xlabel(f"Points lost without the sieve{interval}")
        for axes in (left, right):
            axes.spines[["top", "right"]].set_visible(False)
    out = io.BytesIO()
    figure.savefig(out, format="png", dpi=150)
    return out.getvalue()
