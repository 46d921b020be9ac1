"""Questions about strides, and the ones that fake tensors get wrong.

The stride of an axis of size 1 reaches no element. But wrappers pass it on, and Triton specialises on it.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import torch

from .run import View
from .symbols import hint_of, holds


def span_of(tensor: Any) -> Any:
    """The bytes from its first element to the end of its last."""
    last = sum((size - 1) * stride for size, stride in zip(tensor.shape, tensor.stride(), strict=True))
    return (last + 1) * tensor.element_size()


def bytes_reached(tensor: Any) -> tuple[Any, Any]:
    """Where it starts and ends in its storage."""
    start = tensor.storage_offset() * tensor.element_size()
    return start, start if tensor.numel() == 0 else start + span_of(tensor)


def is_dense(tensor: Any, axes: Sequence[int]) -> bool:
    """Whether it has no gaps, with these axes from the innermost out."""
    elements = 1
    for axis in axes:
        if not holds(tensor.stride(axis) == elements) and not holds(tensor.shape[axis] == 1):
            return False
        elements *= tensor.shape[axis]
    return True


def is_compact(tensor: Any) -> bool:
    return is_dense(tensor, sorted(range(tensor.dim()), key=lambda axis: hint_of(tensor.stride(axis))))


def mend_strides(name: str, given: Mapping[str, Any], result: Any) -> None:
    """Gives the axes of size 1 in what a fake operator returned the strides that the real one would."""
    source = given.get("self")
    if not isinstance(result, torch.Tensor) or not isinstance(source, torch.Tensor):
        return
    ones = [axis for axis, size in enumerate(result.shape) if type(size) is int and size == 1]
    keeps_layout = given.get("memory_format") in (None, torch.preserve_format)
    if ones and name in ("view", "_unsafe_view") and "size" in given and source.dim() and result.numel() != 0:
        strides = list(result.stride())
        for axis in reversed(ones):
            is_last = axis == result.dim() - 1
            strides[axis] = source.stride(-1) if is_last else strides[axis + 1] * result.shape[axis + 1]
        result.as_strided_(result.shape, strides, result.storage_offset())
    elif (
        ones
        and keeps_layout
        and (name.endswith("_like") or name in ("clone", "_to_copy"))
        and is_compact(source)
    ):
        result.as_strided_(result.shape, source.stride())


def take_real_strides(tensor: Any, real: View) -> None:
    """For any other operator, where the real call is at hand."""
    axes = zip(real.shape, real.strides, tensor.stride(), strict=False)
    if real.shape == tensor.shape and all(a == b or size == 1 for size, a, b in axes):
        tensor.as_strided_(real.shape, real.strides)
