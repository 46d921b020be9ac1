"""PyTorch's element types by Triton's names."""

from __future__ import annotations

from typing import Any

from .._export.signature import FLOATS, FP8, INTEGERS, triton_dtype_name
from .._export.stand_ins import torch_dtype as torch_dtype
from .refusals import UNSUPPORTED, Untraceable

_NAMES = {
    key: name for name in INTEGERS + FLOATS + FP8 for key in (str(torch_dtype(name)), triton_dtype_name(name))
}


def name_of_dtype(dtype: Any) -> str:
    """It takes Triton's too, as `triton.reinterpret` gives them."""
    if str(dtype) not in _NAMES:
        raise Untraceable(UNSUPPORTED, f"a tensor of {dtype}")
    return _NAMES[str(dtype)]


def size_of(dtype: Any) -> int:
    return int(torch_dtype(name_of_dtype(dtype)).itemsize)
