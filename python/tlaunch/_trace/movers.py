"""Fills, strided copies and casts, as launches of two kernels of our own. They give PyTorch's bits."""

# mypy: allow-untyped-decorators
from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch
import triton
import triton.language as tl
from torch.utils._python_dispatch import _disable_current_modes

from .run import Constant, Launch, View
from .symbols import Symbols, hint_of, holds

_BLOCK = 1024
_BITS = {1: torch.int8, 2: torch.int16, 4: torch.int32, 8: torch.int64}
_CONVERTIBLE = {
    *_BITS.values(),
    torch.uint8,
    torch.bool,
    torch.half,
    torch.bfloat16,
    torch.float,
    torch.double,
}


@triton.jit
def _offsets(index: tl.tensor, sizes: tl.tuple, strides: tl.tuple) -> tl.tensor:
    """`sizes` lacks the outermost axis."""
    offsets = tl.zeros(index.shape, tl.int64)
    for axis in tl.static_range(len(sizes)):
        offsets += (index % sizes[axis]).to(tl.int64) * strides[axis]
        index = index // sizes[axis]
    return offsets + index.to(tl.int64) * strides[len(sizes)]


@triton.jit
def _converted(value: tl.tensor, dtype: tl.constexpr, to_bool: tl.constexpr) -> tl.tensor:
    """PyTorch goes through fp32 to and from a 16-bit float, and through i64 from a float to u8."""
    if to_bool:
        value = value != 0
    elif value.dtype != dtype:
        if (dtype.is_fp16() or dtype.is_bf16()) or (value.dtype.is_fp16() or value.dtype.is_bf16()):
            # The compiler would otherwise join an integer's two roundings into one.
            value = value.to(tl.float32) + 0.0 if value.dtype.is_int() else value.to(tl.float32)
        if value.dtype.is_floating() and dtype.is_uint8():
            value = value.to(tl.int64)
        elif value.dtype.is_floating() and (dtype.is_int8() or dtype.is_int16()):
            value = value.to(tl.int32)
    return value.to(dtype)


@triton.jit(do_not_specialize=["value"])
def tlaunch_fill(
    target: tl.tensor,
    value: tl.tensor,
    count: tl.tensor,
    sizes: tl.tuple,
    target_strides: tl.tuple,
    block: tl.constexpr,
) -> None:
    index = (tl.program_id(0) + count * 0) * block + tl.arange(0, block)  # as wide as `count`
    element = _converted(value, target.dtype.element_ty, False)
    tl.store(target + _offsets(index, sizes, target_strides), element, index < count)


@triton.jit
def tlaunch_copy(
    target: tl.tensor,
    source: tl.tensor,
    count: tl.tensor,
    sizes: tl.tuple,
    target_strides: tl.tuple,
    source_strides: tl.tuple,
    to_bool: tl.constexpr,
    block: tl.constexpr,
) -> None:
    index = (tl.program_id(0) + count * 0) * block + tl.arange(0, block)
    elements = tl.load(source + _offsets(index, sizes, source_strides), index < count)
    elements = _converted(elements, target.dtype.element_ty, to_bool)
    tl.store(target + _offsets(index, sizes, target_strides), elements, index < count)


def can_convert(source: Any, target: Any) -> bool:
    return source == target or {source, target} <= _CONVERTIBLE


def fill_value(dtype: Any, value: Any) -> Any:
    """A symbol stays one only where the kernel converts it as PyTorch would."""
    if isinstance(value, torch.SymFloat):
        return value if dtype in (torch.half, torch.bfloat16, torch.float) else float(value)
    if isinstance(value, torch.SymInt) and dtype in _CONVERTIBLE - {torch.bool}:
        limits = (torch.finfo if dtype.is_floating_point else torch.iinfo)(dtype)
        if limits.max >= 1 << 62 or (holds(value >= int(limits.min)) and holds(value <= int(limits.max))):
            return value
    return int(value) if isinstance(value, (torch.SymInt, torch.SymBool)) else value


def _geometry(symbols: Symbols, tensors: Sequence[Any]) -> tuple[dict[str, Any], Any]:
    """The axes go innermost first in the target, and two that follow each other in all tensors become one."""
    target, axes = tensors[0], list[list[Any]]()
    for axis in sorted(range(target.dim()), key=lambda axis: (hint_of(target.stride(axis)), -axis)):
        size, strides = target.shape[axis], [tensor.stride(axis) for tensor in tensors]
        if type(size) is int and size == 1:
            continue
        if axes and all(holds(a == b * axes[-1][0]) for a, b in zip(strides, axes[-1][1:], strict=True)):
            axes[-1][0] *= size
        else:
            axes.append([size, *strides])
    count = math.prod(axis[0] for axis in axes)
    columns = zip(*(axes or [[1] * (1 + len(tensors))]), strict=True)
    sizes, *strides = (tuple(map(symbols.number, column)) for column in columns)
    values = {"count": symbols.number(count), "sizes": sizes[:-1]}
    values |= dict(zip(("target_strides", "source_strides"), strides, strict=False))
    return values, (symbols.number((count + _BLOCK - 1) // _BLOCK), 1, 1)


def _launch(kernel: Any, symbols: Symbols, tensors: Sequence[Any], **given: Any) -> Launch:
    geometry, grid = _geometry(symbols, tensors)
    values = given | geometry | {"block": Constant(_BLOCK)}
    return Launch(kernel, {name: values[name] for name in kernel.arg_names}, {}, grid)


def _as_bits(view: View) -> View:
    return replace(view, dtype=_BITS[view.dtype.itemsize])


def _as_number(view: View) -> View:
    return replace(view, dtype=torch.uint8) if view.dtype == torch.bool else view


def fill(symbols: Symbols, tensor: Any, view: View, value: Any) -> Launch:
    if isinstance(value, (torch.SymInt, torch.SymFloat)):
        return _launch(tlaunch_fill, symbols, [tensor], target=view, value=symbols.plain(value))
    with _disable_current_modes():
        bits = torch.full((), value, dtype=view.dtype, device="cpu").view(_as_bits(view).dtype).item()
    return _launch(tlaunch_fill, symbols, [tensor], target=_as_bits(view), value=bits)


def copy(symbols: Symbols, tensors: Sequence[Any], target: View, source: View) -> Launch:
    """`tensors` are the target and the source, of one shape."""
    retyped = _as_bits if target.dtype == source.dtype else _as_number
    to_bool = Constant(target.dtype == torch.bool != source.dtype)
    return _launch(
        tlaunch_copy, symbols, tensors, to_bool=to_bool, target=retyped(target), source=retyped(source)
    )
