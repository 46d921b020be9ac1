"""The operators of PyTorch that only move data, as fills and copies. No caller has to supply those."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import torch

from . import movers
from .refusals import place_of_caller
from .run import Step, View
from .strides import bytes_reached, is_compact
from .symbols import Symbols
from .trees import leaves_of

_FILLS = {
    **dict.fromkeys(("zeros", "zeros_like", "new_zeros", "zero_"), 0),
    **dict.fromkeys(("ones", "ones_like", "new_ones"), 1),
    **dict.fromkeys(("full", "full_like", "new_full"), "fill_value"),
    "fill_": "value",
    "scalar_tensor": "s",
}
_MOST_JOINED = 8  # Each is a launch, where PyTorch has one for all.


@dataclass
class OwnSteps:
    symbols: Symbols
    view_of: Callable[[Any], View]

    def fill(self, target: Any, value: Any) -> Step:
        view, value = self.view_of(target), movers.fill_value(target.dtype, value)
        operands = {"target": view, "value": self.symbols.plain(value)}
        return Step("fill", place_of_caller(), [movers.fill(self.symbols, target, view, value)], operands)

    def copy(self, target: Any, source: Any) -> Step:
        source = source.expand(target.shape)
        views = {"target": self.view_of(target), "source": self.view_of(source)}
        return Step("copy", place_of_caller(), [movers.copy(self.symbols, [target, source], **views)], views)

    def _overlap_in_part(self, target: Any, source: Any) -> bool:
        """PyTorch refuses that for real tensors with no gaps, and not for fake ones."""
        if self.view_of(target).buffer is not self.view_of(source).buffer:
            return False
        (a, a_end), (b, b_end) = bytes_reached(target), bytes_reached(source)
        is_shared = is_compact(target) and is_compact(source) and a < b_end and b < a_end
        return bool(is_shared and (a, a_end, target.stride()) != (b, b_end, source.stride()))

    def check_overlap(self, name: str, written: list[Any], given: Mapping[str, Any]) -> None:
        """A copy would race, and the views that a step gives an operator share no storage to tell it by."""
        tensors = [own for own in leaves_of(dict(given)) if isinstance(own, torch.Tensor)]
        if any(a is not b and self._overlap_in_part(a, b) for a in written for b in tensors):
            raise RuntimeError(f"the source and the target of {name} share a part of their memory")

    def _joined(self, parts: list[Any], axis: int, result: Any) -> list[Step]:
        steps, start = [], 0
        for part in parts:
            steps.append(self.copy(result.narrow(axis, start, part.shape[axis]), part))
            start += part.shape[axis]
        return steps

    def _padded(self, source: Any, pads: list[Any], value: Any, result: Any) -> list[Step]:
        inside = result
        for back, before in enumerate(pads[::2], 1):
            inside = inside.narrow(-back, before, source.shape[-back])
        return [self.fill(result, value), self.copy(inside, source)]

    def of(self, name: str, given: Mapping[str, Any], result: Any) -> list[Step]:
        """None, if the operator is not one of these."""
        if name in _FILLS:
            value = given[how] if isinstance(how := _FILLS[name], str) else how
            return [] if isinstance(value, (torch.Tensor, complex)) else [self.fill(result, value)]
        if name in ("clone", "_to_copy", "copy_"):
            source = given.get("src", given["self"])
            is_ours = isinstance(source, torch.Tensor) and movers.can_convert(source.dtype, result.dtype)
            return [self.copy(result, source)] if is_ours else []
        if name == "cat" and "out" not in given and len(parts := given["tensors"]) <= _MOST_JOINED:
            is_ours = all(part.dtype == result.dtype and part.dim() == result.dim() for part in parts)
            return self._joined(parts, given.get("dim", 0), result) if is_ours else []
        if name == "constant_pad_nd" and all(pad >= 0 for pad in given["pad"]):
            return self._padded(given["self"], given["pad"], given.get("value", 0), result)
        return []
