"""The device, its precision, and batches that shrink when memory runs out."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import torch
from torch import Tensor

from xcoref.core.errors import InputError, ResourceError

log = logging.getLogger(__name__)

T = TypeVar("T")
R = TypeVar("R")


def choose_device(name: str) -> torch.device:
    if name not in ("auto", "cpu", "cuda"):
        raise InputError(f"unknown device {name!r}; choose from auto, cpu, cuda")
    if name == "cpu" or (name == "auto" and not torch.cuda.is_available()):
        return torch.device("cpu")
    if not torch.cuda.is_available():
        raise ResourceError("PyTorch sees no CUDA device; install its CUDA build, or use --device cpu")
    try:  # a card is "available" even if this build has no kernels for it
        _try_cuda()
    except RuntimeError as error:
        cause = f"PyTorch cannot use the GPU ({str(error).strip().splitlines()[0]})"
        if name == "cuda":
            raise ResourceError(f"{cause}; install a build for this card, or use --device cpu") from None
        log.warning("%s, so the processor is used; install a build for this card", cause)
        return torch.device("cpu")
    return torch.device("cuda")


def _try_cuda() -> None:
    torch.ones(2, device="cuda").sum().item()


def out_of_memory(error: RuntimeError) -> bool:
    """On a processor, PyTorch raises a plain RuntimeError."""
    return isinstance(error, torch.OutOfMemoryError) or "DefaultCPUAllocator" in str(error)


def encoder_precision(device: torch.device, exact: bool = False) -> torch.autocast:
    """bfloat16 on a GPU that has it. The heads stay in float32, since their scores meet thresholds."""
    native = device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.autocast(device.type, dtype=torch.bfloat16, enabled=native and not exact)


@contextmanager
def one_thread() -> Iterator[None]:
    """Sums of floats depend on how threads share them, and chains must not depend on the workers."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def padded(rows: Sequence[list[int]], padding: int, device: torch.device) -> tuple[Tensor, Tensor]:
    """An encoder's input ids and attention mask."""
    longest = max(map(len, rows))
    ids = torch.tensor([row + [padding] * (longest - len(row)) for row in rows], device=device)
    lengths = ids.new_tensor([len(row) for row in rows])
    return ids, (torch.arange(longest, device=device) < lengths[:, None]).long()


class Batcher:
    """Runs items in batches of like length. Its budget halves whenever memory runs out."""

    def __init__(self, cpu: int, cuda: int) -> None:
        self.budgets = {"cpu": cpu, "cuda": cuda}  # subwords in a batch, padding included

    def map(
        self,
        work: Callable[[list[T]], Sequence[R]],
        items: Sequence[T],
        lengths: Sequence[int],
        device: torch.device,
    ) -> list[R]:
        """The result of ``work`` for each item, in the items' order."""
        order = sorted(range(len(items)), key=lambda i: -lengths[i])
        results: dict[int, R] = {}
        while len(results) < len(items):
            longest = max(lengths[order[len(results)]], 1)
            batch = order[len(results) :][: max(self.budgets[device.type] // longest, 1)]
            try:
                results.update(zip(batch, work([items[i] for i in batch]), strict=True))
                continue
            except RuntimeError as error:
                if not out_of_memory(error):
                    raise
                if len(batch) == 1:
                    raise ResourceError(
                        f"out of {device.type} memory on one stretch of {longest} subwords; "
                        "free some memory, or use a smaller window or --device cpu"
                    ) from None
            torch.cuda.empty_cache()  # outside the handler, whose traceback holds the batch's tensors
            self.budgets[device.type] = longest * (len(batch) // 2)
            log.warning("out of memory: going on with batches of %d subwords", self.budgets[device.type])
        return [results[i] for i in range(len(items))]
