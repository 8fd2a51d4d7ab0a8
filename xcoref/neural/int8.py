"""Linear layers in float32, and in 8-bit integers, which are faster."""

from __future__ import annotations

import os

import torch
from torch import Tensor
from torch.nn import functional

from xcoref.core.errors import InputError

_STEPS = 255
# Without VNNI a processor adds two products in 16 bits, which larger weights would overflow.
_WEIGHT_STEPS = 64
_FLOOR = 1.5  # no dimension's range counts as less than this many times the median one
_GELU_STEP, _GELU_ZERO = 0.024, 7  # from GELU's least value, -0.17, to 6


def int8_wanted() -> bool:
    """Whether this processor has the instructions (AVX2), and XCOREF_PRECISION allows them."""
    asked = os.environ.get("XCOREF_PRECISION") or "auto"
    if asked not in ("auto", "float32"):
        raise InputError(f"XCOREF_PRECISION must be auto or float32, not {asked!r}")
    return asked == "auto" and torch.backends.cpu.get_cpu_capability().startswith("AVX") and _multiplies()


def _multiplies() -> bool:
    """PyTorch promises nothing of oneDNN's operators, so one product with a known result is tried."""
    ones = torch.ones(64, 64)
    exact = Linear(ones / 64, ones[0] / 4)
    try:
        first, second = Rounded(exact, torch.stack([-ones[0], ones[0], 0 * ones[0]])), Rounded(exact)
        return torch.allclose(second(first.gelu(ones)), exact(exact.gelu(ones)), atol=_GELU_STEP)
    except (AttributeError, RuntimeError):
        return False


class Linear:
    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        self.weight, self.bias = weight, bias

    def __call__(self, inputs: Tensor) -> Tensor:
        return functional.linear(inputs, self.weight, self.bias)

    def gelu(self, inputs: Tensor) -> Tensor:
        return functional.gelu(self(inputs))


class Rounded:
    """Each dimension of the input is rounded within a fixed range, so no word depends on its batch.

    ``usual`` holds each dimension's least, greatest and mean value. A few of RoBERTa's are huge, so the
    weights take over the scales (after SmoothQuant: Xiao et al., 2023). Without ``usual``, the layer
    reads what another's ``gelu`` gave, which stays in 8 bits.
    """

    def __init__(self, exact: Linear, usual: Tensor | None = None) -> None:
        if usual is None:
            mean = torch.zeros(exact.weight.shape[1])
            step, zero = mean + _GELU_STEP, mean + _GELU_ZERO
        else:
            low, high, mean = usual.float()
            step = (high - low).clamp(min=_FLOOR * (high - low).median()) / _STEPS
            zero = (_STEPS - (low + high) / step) / 2
        self._per_step, self._zero = 1 / step, zero + 0.5  # the conversion rounds down
        weight = exact.weight * step
        self._scale = torch.maximum(weight.amax(1), -weight.amin(1)).clamp_(min=1e-12) / _WEIGHT_STEPS
        weight.div_(self._scale[:, None]).round_()
        # The mean input gets its exact output, so the rounding of the weights adds no bias.
        self._bias = exact(mean) - weight @ (mean / step + zero) * self._scale
        self._weight = torch.ops.onednn.qlinear_prepack(weight.to(torch.int16).to(torch.int8), None)
        self._zeros = torch.zeros(len(weight), dtype=torch.long)

    def __call__(self, inputs: Tensor) -> Tensor:
        return self._product(inputs, 1.0, 0, torch.float32, "none", [], "")

    def gelu(self, inputs: Tensor) -> Tensor:
        return self._product(inputs, _GELU_STEP, _GELU_ZERO, None, "gelu", [], "none")

    def _product(self, inputs: Tensor, *output: object) -> Tensor:
        if inputs.dtype != torch.uint8:  # by way of 16 bits, for which the conversion is vectorised
            steps = torch.addcmul(self._zero, inputs, self._per_step).clamp_(0, _STEPS)
            inputs = steps.to(torch.int16).to(torch.uint8)
        weights = self._weight, self._scale, self._zeros, self._bias
        return torch.ops.onednn.qlinear_pointwise(inputs, 1.0, 0, *weights, *output)
