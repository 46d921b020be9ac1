"""The calls that a function is exported for, and the search for one that no path has yet.

Up to about a million calls, each is tried. Past that it tries a seeded sample, and each size in turn along a
line through each path. A call that it misses meets no path's guards, and is refused.
"""

from __future__ import annotations

import ast
import itertools
import math
import operator
import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, reduce
from typing import Any

import torch

from .._export import formulas
from .._export.samples import differences, evaluate
from .._export.sizes import Size
from .declaration import Declaration, Parameter
from .run import Number, Sample

_MOST_TRIED = 1 << 20
_DRAWN = 1 << 15
_SWEPT = 1 << 12
_MOST_ELEMENTS = 2.0**42  # No device has such a tensor, and products of a few sizes stay within 64 bits.
_ANY_STRIDE = Size(0, 1 << 40)
_FIRST_ADDRESS, _APART = 1 << 46, 1 << 45
_MOST_EXAMPLES = 12
_SLOPES = (*range(65), *range(-1, -65, -1))

Columns = dict[str, Any]  # A tensor of the values of each name, with an element for each call.


def _divisor(b: Any) -> Any:
    """An earlier guard has ruled out a call that divides by zero."""
    return b + (b == 0)


_OPERATIONS: dict[Any, Any] = {
    **{ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.USub: operator.neg},
    **{ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le},
    **{ast.Gt: operator.gt, ast.GtE: operator.ge, "min": torch.minimum, "max": torch.maximum},
    **{ast.And: torch.logical_and, ast.Or: torch.logical_or, ast.Not: torch.logical_not},
    ast.FloorDiv: lambda a, b: a // _divisor(b),
    ast.Mod: lambda a, b: a % _divisor(b),
    "cdiv": lambda a, b: -(-a // _divisor(b)),
    "next_power_of_2": lambda n: (n > 0) << n.clamp(min=1).double().log2().ceil().long(),
}


def _everywhere(node: Any, columns: Columns) -> Any:
    if isinstance(node, ast.Constant):
        return torch.tensor(node.value)
    if isinstance(node, (ast.Name, ast.Subscript, ast.Attribute)):
        return columns[ast.unparse(node)]
    parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    if isinstance(node, ast.Call):
        operation, parts = _OPERATIONS[ast.unparse(node.func)], parts[1:]
    else:
        operation = _OPERATIONS[type(node.ops[0] if isinstance(node, ast.Compare) else node.op)]
    values = [_everywhere(part, columns).long() for part in parts]
    return operation(*values) if len(values) == 1 else reduce(operation, values)


class Calls:
    """Some calls, with each condition worked out for all of them at once."""

    def __init__(self, columns: Columns, count: int) -> None:
        self.columns, self.count = columns, count
        self._truths: dict[str, Any] = {}

    def values(self, number: Number) -> Any:
        return _everywhere(formulas.parse(str(number)), self.columns).expand(self.count)

    def truth(self, condition: str) -> Any:
        if condition not in self._truths:
            self._truths[condition] = self.values(condition) != 0
        return self._truths[condition]

    def meeting(self, conditions: Sequence[str]) -> Any:
        return reduce(
            torch.logical_and, map(self.truth, conditions), torch.ones(self.count, dtype=torch.bool)
        )

    def only(self, kept: Any) -> Calls:
        indices = torch.arange(self.count)[kept]
        return Calls(
            {name: own[indices] if own.dim() else own for name, own in self.columns.items()}, len(indices)
        )

    def sample(self, index: Any) -> dict[str, Any]:
        return {name: int(own[index] if own.dim() else own) for name, own in self.columns.items()}


def _notable(size: Size, others: Sequence[int] = ()) -> list[int]:
    near = [0, 3, 100, 1000, *others, *(sign << bits for bits in range(63) for sign in (1, -1))]
    found = {value + off for value in (*near, size.least, size.most) for off in (-16, -1, 0, 1, 16)}
    return list(size.values) or sorted(value for value in found if size.least <= value <= size.most)


def _mentions(text: str, name: str) -> bool:
    return re.search(rf"(?<![\w.]){re.escape(name)}(?![\w.])", text) is not None


def _crossings(text: str, values: Sequence[int], sample_at: Callable[[int], Sample]) -> Iterator[int]:
    """Where an expression changes its sign between two of the values."""

    @cache
    def sign(value: int) -> Any:
        difference = evaluate(text, sample_at(value))
        return difference and (difference > 0) - (difference < 0)

    for low, high in [pair for pair in itertools.pairwise(values) if sign(pair[0]) != sign(pair[1])][:4]:
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if sign(middle) == sign(low) else (low, middle)
        yield high


class Domain:
    def __init__(self, declaration: Declaration, held: Sequence[str], fixed: Mapping[str, int]) -> None:
        """`held` names the held tensors, and `fixed` has their strides."""
        self._sizes, self._random = declaration.sizes, random.Random(0)
        self._tensors = [own for own in declaration.parameters if own.shape is not None]
        self._strides = {name: _ANY_STRIDE for own in self._tensors for name in own.stride_names}
        names = [*(own.name for own in self._tensors), *held]
        self._fixed = {name: torch.tensor(_FIRST_ADDRESS + at * _APART) for at, name in enumerate(names)}
        self._fixed |= {name: torch.tensor(value) for name, value in fixed.items()}
        self._is_whole = (
            not self._strides and math.prod(own.count for own in self._sizes.values()) <= _MOST_TRIED
        )
        calls = self._all() if self._is_whole else self._drawn()
        self._usual = self._in_order(self._possible(calls))
        self._is_complete = self._is_whole and self._usual.count == calls.count
        self._open = [(self._usual, torch.ones(self._usual.count, dtype=torch.bool))]
        self._paths: list[Sequence[str]] = []

    def _all(self) -> Calls:
        axes = [
            torch.tensor(own.values) if own.values else torch.arange(own.count) + own.least
            for own in self._sizes.values()
        ]
        columns = [own.flatten() for own in torch.meshgrid(axes, indexing="ij")] if axes else []
        return Calls(dict(zip(self._sizes, columns, strict=True)) | self._fixed, math.prod(map(len, axes)))

    def _drawn(self) -> Calls:
        columns = dict(self._fixed)
        for name, size in self._sizes.items():
            others = [
                self._random.getrandbits(self._random.randint(1, size.most.bit_length() or 1))
                for _ in range(64)
            ]
            values = _notable(size, others)
            weights = [1 / (1 + abs(value).bit_length()) for value in values]
            columns[name] = torch.tensor(self._random.choices(values, weights, k=_DRAWN))
        calls = Calls(columns, _DRAWN)
        for own in self._tensors:
            self._lay_out(own, calls)
        return calls

    def _lay_out(self, tensor: Parameter, calls: Calls) -> None:
        """Free strides are mostly those of a contiguous tensor, and else of a slice of wider rows."""
        stride = torch.ones(calls.count, dtype=torch.long)
        gap = torch.tensor(self._random.choices((0, 0, 16), k=calls.count))
        for name, extent in reversed(list(zip(tensor.stride_names, tensor.shape or (), strict=False))):
            calls.columns[name] = stride
            stride, gap = stride * (calls.values(extent).clamp(min=1) + gap), gap * 0

    def _possible(self, calls: Calls) -> Calls:
        kept = torch.ones(calls.count, dtype=torch.bool)
        for own in self._tensors:
            extents = [calls.values(extent).double() for extent in own.shape or ()]
            spans = [
                calls.columns[name] * extent for name, extent in zip(own.stride_names, extents, strict=False)
            ]
            for elements in (math.prod(extents), *spans):
                kept &= elements < _MOST_ELEMENTS
            for extent in extents:
                kept &= extent >= 0
        return calls.only(kept)

    def _in_order(self, calls: Calls) -> Calls:
        """Small calls trace quickly, and sizes that differ show the most general path."""
        columns = [calls.values(name) for name in self._sizes]
        equal = sum((a == b).long() for a, b in itertools.combinations(columns, 2))
        cost = (
            sum((own.abs().double().log1p() for own in columns), torch.zeros(calls.count).double())
            + 64 * equal
        )
        return calls.only(cost.argsort(stable=True))

    def uncovered(self) -> dict[str, Any] | None:
        while self._open and not self._open[0][1].any():
            self._open.pop(0)
        return self._open[0][0].sample(self._open[0][1].byte().argmax()) if self._open else None

    def _line(self, slopes: Mapping[str, int], guards: Sequence[str], sample: Sample) -> Calls:
        """The calls that moving the first size reaches, while each other one follows at its slope."""
        ranges, name = self._sizes | self._strides, next(iter(slopes))

        def moved(value: Any) -> dict[str, Any]:
            return {own: sample[own] + slope * (value - sample[name]) for own, slope in slopes.items()}

        about = [guard for guard in guards if any(_mentions(guard, own) for own in slopes)]
        literals = (int(own) for text in about for own in re.findall(r"\b\d+", text))
        values = _notable(size := ranges[name], [*sample.values(), *literals])
        if not size.values:
            texts = dict.fromkeys(text for guard in about for text in differences(guard))
            crossings = [
                own for text in texts for own in _crossings(text, values, lambda at: {**sample, **moved(at)})
            ]
            swept = range(max(size.least, sample[name] - _SWEPT), min(size.most, sample[name] + _SWEPT) + 1)
            values = sorted({*values, *_notable(size, crossings), *swept})
        columns = {key: torch.tensor(value) for key, value in sample.items()} | moved(torch.tensor(values))
        kept = torch.ones(len(values), dtype=torch.bool)
        for own in slopes:
            kept &= (columns[own] >= ranges[own].least) & (columns[own] <= ranges[own].most)
            if ranges[own].values:
                kept &= torch.isin(columns[own], torch.tensor(ranges[own].values))
        return self._possible(Calls(columns, len(values)).only(kept))

    def _directions(self, guards: Sequence[str], sample: Sample) -> Iterator[dict[str, int]]:
        """Each size alone, and two together where a guard such as `M == 2 * N` ties them."""
        names = list(self._sizes | self._strides)
        yield from ({name: 1} for name in names)
        for guard in (guard for guard in guards if " == " in guard):
            for a, b in itertools.permutations([name for name in names if _mentions(guard, name)], 2):
                keeps = (
                    slope
                    for slope in _SLOPES
                    if all(
                        evaluate(guard, {**sample, a: sample[a] + by, b: sample[b] + by * slope})
                        for by in (1, 2)
                    )
                )
                if slope := next(keeps, 0):
                    yield {a: 1, b: slope}

    def cover(self, guards: Sequence[str], sample: Sample) -> Region:
        """Notes the path that `sample` took."""
        self._paths.append(guards)
        sample = {name: value for name, value in sample.items() if type(value) is int}
        for calls, is_open in self._open:
            is_open &= ~calls.meeting(guards)
        lines = [self._line(slopes, guards, sample) for slopes in self._directions(guards, sample)]
        for line in lines if not self._is_whole else ():
            is_open = ~reduce(torch.logical_or, map(line.meeting, self._paths))
            if is_open.any():
                self._open.append((new := self._in_order(line.only(is_open)), new.meeting([])))
        return Region(
            guards, sample, [self._usual, *(lines if not self._strides else ())], lines, self._random
        )

    def without_idle(self, guards: list[tuple[str, str]]) -> list[tuple[str, str]]:
        """Leaves out those that the others imply, where trying every call can show that."""
        kept = dict(guards)
        for text in reversed(list(kept)):
            if self._is_complete and formulas.names_in(text) <= self._sizes.keys():
                others = [own for own in kept if own != text and formulas.names_in(own) <= self._sizes.keys()]
                if not (self._usual.meeting(others) & ~self._usual.truth(text)).any():
                    del kept[text]
        return list(kept.items())


class Region:
    """The calls of one path."""

    def __init__(
        self,
        guards: Sequence[str],
        sample: Sample,
        usual: list[Calls],
        lines: list[Calls],
        draws: random.Random,
    ) -> None:
        self._sample, self._usual = dict(sample), [calls.only(calls.meeting(guards)) for calls in usual]
        self._usual = [calls for calls in self._usual if calls.count]
        # The first are in the order of their sizes.
        self.largest = self._usual[0].sample(self._largest(self._usual[0])) if self._usual else self._sample
        edges = []
        for line in lines:
            inside = torch.nn.functional.pad(line.meeting(guards), (1, 1))
            indices = (inside[1:-1] & ~(inside[:-2] & inside[2:])).nonzero().flatten().tolist()
            edges += [line.sample(index) for index in indices[:2] + indices[-1:]]
        drawn = [calls.sample(draws.randrange(calls.count)) for calls in self._usual[:1] * 3]
        examples = [self._sample, self.largest, *drawn, *draws.sample(edges, len(edges))]
        unique = {tuple(own[name] for name in self.largest): own for own in examples}
        self.examples = list(unique.values())[:_MOST_EXAMPLES]

    @staticmethod
    def _largest(calls: Calls) -> Any:
        columns = (own.abs().double().log1p() for own in calls.columns.values() if own.dim())
        return sum(columns, torch.zeros(calls.count).double()).argmax()

    def one_of_each(self, tests: Sequence[str]) -> list[Mapping[str, Any]]:
        """A call for each way that the tests come out together."""
        found = [self._sample]
        for calls in self._usual if tests else ():
            kinds = torch.zeros(calls.count, dtype=torch.long)
            for test in tests:
                if (truth := calls.truth(test)).any() and not truth.all():
                    kinds = (kinds * 2 + truth).unique(return_inverse=True)[1]
            found += [calls.sample((kinds == kind).byte().argmax()) for kind in range(int(kinds.max()) + 1)]
        return list({tuple(bool(evaluate(test, own)) for test in tests): own for own in found}.values())
