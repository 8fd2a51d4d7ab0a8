"""A linear layer that can multiply in 8-bit integers, two to three times as fast as in float32."""

from __future__ import annotations

import os

import torch
from torch import Tensor
from torch.nn import functional

from xcoref.core.errors import InputError

_INPUT_STEPS, _ZERO = 127, 128
# Without VNNI a processor adds two products in 16 bits, which larger weights would overflow.
_WEIGHT_STEPS = 64


def int8_wanted() -> bool:
    """Whether this processor has the instructions (AVX2), and XCOREF_PRECISION allows them."""
    asked = os.environ.get("XCOREF_PRECISION") or "auto"
    if asked not in ("auto", "float32"):
        raise InputError(f"XCOREF_PRECISION must be auto or float32, not {asked!r}")
    return asked == "auto" and torch.backends.cpu.get_cpu_capability().startswith("AVX") and _multiplies()


def _multiplies() -> bool:
    """PyTorch promises nothing of oneDNN's operators, so one product with a known result is tried."""
    ones = torch.ones(4, 64)
    layer = Linear(ones, torch.zeros(4))
    try:
        layer.calibrate(torch.stack([-ones[0], 0 * ones[0], ones[0]]))
        return torch.allclose(layer.rounded(ones), layer.exact(ones))
    except (AttributeError, RuntimeError):
        return False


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
        centre = sample.flatten(0, -2).median(0).values
        peaks = _peaks(sample.flatten(0, -2) - centre, 0)
        self._smooth = peaks.clamp(min=peaks.median()).rsqrt()
        weight = self._weight / self._smooth
        scale = _peaks(weight, 1) / _WEIGHT_STEPS
        self._steps = torch.ops.onednn.qlinear_prepack(weight.div_(scale).round_().to(torch.int8), None)
        self._scale, self._zeros = scale.flatten(), torch.zeros(len(scale), dtype=torch.long)
        self._shift, self._at_centre = -centre * self._smooth, self.exact(centre)
        self._half_up = torch.full_like(centre, _ZERO + 0.5)
        return self.exact(sample)

    def rounded(self, inputs: Tensor) -> Tensor:
        rows = torch.addcmul(self._shift, inputs.flatten(0, -2), self._smooth)
        scale = _peaks(rows, 1) / _INPUT_STEPS
        # In place, and by way of 16 bits, for which the conversion is vectorised.
        steps = torch.addcmul(self._half_up, rows, 1 / scale, out=rows).to(torch.int16).to(torch.uint8)
        weights = self._steps, self._scale, self._zeros
        outputs = torch.ops.onednn.qlinear_pointwise(
            steps, 1.0, _ZERO, *weights, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(self._at_centre, outputs, scale, out=outputs).view(*inputs.shape[:-1], -1)


def _peaks(values: Tensor, dim: int) -> Tensor:
    return torch.maximum(values.amax(dim, keepdim=True), -values.amin(dim, keepdim=True)).clamp_(min=1e-8)
