"""A linear layer that can multiply in 8-bit integers, three times as fast as in float32."""

from __future__ import annotations

import os

import torch
from torch import Tensor
from torch.nn import functional

from xcoref.errors import InputError


def int8_wanted() -> bool:
    """Whether this processor has the instructions (AVX-512 VNNI), and XCOREF_PRECISION allows them."""
    asked = os.environ.get("XCOREF_PRECISION") or "auto"
    if asked not in ("auto", "float32"):
        raise InputError(f"XCOREF_PRECISION must be auto or float32, not {asked!r}")
    return asked == "auto" and torch.backends.mkldnn.is_available() and torch.cpu._is_vnni_supported()


class Linear:
    """Each row of the input is rounded on a scale of its own, so no word depends on its batch.

    A few of RoBERTa's dimensions are huge, and would leave no steps for the others. So each dimension
    is first centred and divided by the root of its peak on a sample, and the weights make up for that
    (after SmoothQuant: Xiao et al., 2023).
    """

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        self._weight, self._bias = weight, bias

    def exact(self, inputs: Tensor) -> Tensor:
        return functional.linear(inputs, self._weight, self._bias)

    def calibrate(self, sample: Tensor) -> Tensor:
        """Round the weights to suit inputs like ``sample``, and give its exact outputs."""
        centre = sample.median(0).values
        peaks = _peaks(sample - centre, 0)
        self._smooth = peaks.clamp(min=peaks.median()).rsqrt()
        self._steps, scale = _rounded(self._weight / self._smooth)
        self._scale, self._shift, self._at_centre = scale.T, -centre * self._smooth, self.exact(centre)
        return self.exact(sample)

    def rounded(self, inputs: Tensor) -> Tensor:
        steps, scale = _rounded(torch.addcmul(self._shift, inputs, self._smooth))
        outputs = torch._int_mm(steps, self._steps.T).float().mul_(scale)
        return torch.addcmul(self._at_centre, outputs, self._scale, out=outputs)


def _peaks(values: Tensor, dim: int) -> Tensor:
    return torch.maximum(values.amax(dim, keepdim=True), -values.amin(dim, keepdim=True)).clamp_(min=1e-8)


def _rounded(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Whole steps from -127 to 127, and each row's step. ``rows`` is overwritten."""
    scale = _peaks(rows, 1) / 127
    return rows.mul_(1 / scale).round_().to(torch.int8), scale
