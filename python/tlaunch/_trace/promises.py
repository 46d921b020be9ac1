"""What a path must be sure of, beyond what the function asked."""

from __future__ import annotations

import enum
import itertools
from collections.abc import Iterator
from typing import Any

import torch
import triton

from .refusals import UNSUPPORTED, Untraceable
from .run import Computed, Number, Real, Returned, Run, View, formula
from .specialisation import address_of
from .trees import is_object, leaves_of

_CONSTANT_TYPES = (bytes, enum.Enum, torch.device, type, triton.language.dtype)


def check_result(run: Run, arguments: Any) -> None:
    """Each call gets the same object for what is no tensor, number or container, so it must be a constant."""
    given = {id(leaf) for leaf in leaves_of(arguments)}
    for leaf in leaves_of(run.result):
        is_known = isinstance(leaf, (Returned, Computed, Real, *_CONSTANT_TYPES)) or id(leaf) in given
        if not is_known and is_object(leaf):
            detail = f"it returns a {type(leaf).__name__}, where a tuple, a list or a dict would do"
            raise Untraceable(UNSUPPORTED, detail, "")


def _end_of(view: View) -> Number:
    last: Number = 1
    for size, stride in zip(view.shape, view.strides, strict=True):
        last = last if size == 1 else formula("{} + ({} - 1) * {}", last, size, stride)
    return formula("{} + {} * {}", address_of(view), last, view.dtype.itemsize)


def guards_against_overlap(run: Run) -> Iterator[tuple[str, str]]:
    """PyTorch refuses to write over a part of what it reads, where a step would race."""
    for step in (step for step in run.steps if step.what in ("copy", "operator")):
        declared: Any = (
            step.operator["parameters"] if step.operator else [{"name": "target", "written": True}]
        )
        written = [step.operands[own["name"]] for own in declared if own["written"]]
        views = [own for own in step.operands.values() if isinstance(own, View) and 0 not in own.shape]
        for a, b in itertools.product(written, views):
            if a.buffer.name and b.buffer.name and a.buffer is not b.buffer and 0 not in a.shape:
                yield f"{_end_of(a)} <= {address_of(b)} or {_end_of(b)} <= {address_of(a)}", step.place
