"""Concrete calls that a variant accepts: at each of its conditions' boundaries, and seeded random ones."""

from __future__ import annotations

import ast
import itertools
import random
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from . import symbolic
from .signature import Argument, leaves
from .stand_ins import Sample
from .variants import Variant

_FIRST_ADDRESS, _APART = 0x7F00_0000_0000, 1 << 32
_ROUND = [0, 1, 2, 3, 7, -1, -2, -17, 100, 1000] + [
    (1 << bits) + off for bits in range(3, 41, 2) for off in (-1, 0, 1)
]
_FLOATS = (0.0, 1.0, -1.0, 0.5, 1e-6, 1e6)
_RANDOM_CALLS = 8
_MOST_OF_A_KIND = 256
_COMBINATIONS = 512
_ARGUMENT = re.compile(r"(?<![\w.])(?!(?:and|or|not)\b)[^\W\d][\w.\[\]]*(?![\w.\[\]]*\()")
_FUNCTIONS = {"cdiv": lambda a, b: -(-a // b), "next_power_of_2": symbolic.next_power_of_2}

_Formula = Callable[[Sample], Any]


@cache
def _formula(text: str) -> _Formula:
    """`text` is a symbol's, never a user's. Where C++ finds it undefined, it gives None."""
    function = eval(
        f"lambda values: {_ARGUMENT.sub(lambda name: f'values[{name[0]!r}]', text)}", dict(_FUNCTIONS)
    )

    def value(sample: Sample) -> Any:
        try:
            return function(sample)
        except ZeroDivisionError:
            return None

    return value


def evaluate(text: str, sample: Sample) -> Any:
    return _formula(text)(sample)


@cache
def differences(text: str) -> list[str]:
    """Of the two sides of each comparison in a condition. A boundary is where one changes its sign."""
    comparisons = (node for node in ast.walk(ast.parse(text, mode="eval")) if isinstance(node, ast.Compare))
    return [f"({ast.unparse(node.left)}) - ({ast.unparse(node.comparators[0])})" for node in comparisons]


def _fitted(leaf: Argument, value: int) -> int:
    """A near value that the argument's type and hints allow."""
    if leaf.value is not None:
        return int(leaf.value)
    bits = 47 if leaf.kind == "pointer" else int(leaf.dtype[1:]) - (leaf.dtype[0] == "i")
    low = leaf.multiple if leaf.kind == "pointer" else -(1 << bits) * (leaf.dtype[0] == "i")
    value = min(max(value, low), (1 << min(bits, 62)) - 1) // leaf.multiple * leaf.multiple
    return bool(value) if (leaf.kind, leaf.dtype) == ("scalar", "u1") else value


def plain_sample(variant: Variant) -> dict[str, Any]:
    sample: dict[str, Any] = {name: _fitted(leaf, 64) for name, leaf in variant.integers().items()}
    for index, (name, _, leaf) in enumerate(leaves(variant.arguments)):
        if leaf.kind in ("pointer", "descriptor"):
            sample[name if leaf.kind == "pointer" else f"{name}.base"] = _FIRST_ADDRESS + index * _APART
        elif leaf.kind == "scalar" and name not in sample:
            sample[name] = 0.5
    return sample


class _Search:
    def __init__(self, variant: Variant, numbers: Iterable[float]) -> None:
        self.random = random.Random(repr(variant.conditions))
        self.conditions = [text for text, _ in variant.conditions]
        self.integers = variant.integers()
        self.pointers = {name: leaf for name, _, leaf in leaves(variant.arguments) if leaf.kind == "pointer"}
        self.leaves = self.integers | self.pointers
        self.plain = plain_sample(variant)
        self.floats = [name for name, value in self.plain.items() if isinstance(value, float)]
        self.numbers = sorted(set(numbers))

    def holds(self, sample: Sample) -> bool:
        return all(evaluate(text, sample) for text in self.conditions)

    def with_value(self, sample: Sample, names: Iterable[str], value: float) -> dict[str, Any]:
        changes = {
            name: _fitted(self.leaves[name], int(value)) if name in self.leaves else float(value)
            for name in names
        }
        return {**sample, **changes}

    def _boundaries(self, text: str, name: str, sample: Sample) -> Iterator[int]:
        leaf = self.leaves[name]
        literals = map(int, re.findall(r"(?<![\w\[])\d+", text))
        near = [*_ROUND, *literals, *(value for value in sample.values() if isinstance(value, int))]
        points = sorted({_fitted(leaf, value + off) for value in near for off in (0, leaf.multiple)})

        def sign(value: int) -> Any:
            difference = evaluate(text, {**sample, name: value})
            return difference and (difference > 0) - (difference < 0)

        changes = [
            (a, b)
            for (a, first), (b, second) in itertools.pairwise(zip(points, map(sign, points), strict=True))
            if first != second
        ]
        for low, high in changes if len(changes) <= 4 else self.random.sample(changes, 4):
            while high - low > leaf.multiple:
                middle = low + (high - low) // leaf.multiple // 2 * leaf.multiple
                low, high = (middle, high) if sign(middle) == sign(low) else (low, middle)
            yield from (low, high, high + leaf.multiple)

    def near_boundaries(self, condition: str, sample: Sample) -> Iterator[dict[str, Any]]:
        for text in differences(condition)[:16]:
            for name in dict.fromkeys(_ARGUMENT.findall(text)):
                yield from (
                    self.with_value(sample, [name], value) for value in self._boundaries(text, name, sample)
                )
        for name in dict.fromkeys(_ARGUMENT.findall(condition)):
            yield from (self.with_value(sample, [name], value) for value in (0, 1))

    def mended(self, sample: dict[str, Any]) -> dict[str, Any]:
        """Moves one argument at a time towards the conditions."""
        for _ in range(len(self.conditions) + 1):
            failing = [text for text in self.conditions if not evaluate(text, sample)]
            if not failing:
                break
            moves = [sample, *self.near_boundaries(self.random.choice(failing), sample)]
            self.random.shuffle(moves)
            sample = max(moves, key=lambda move: sum(bool(evaluate(text, move)) for text in self.conditions))
        return sample

    def drawn(self) -> dict[str, Any]:
        sample = dict(self.plain)
        for name in self.integers:
            size = self.random.getrandbits(self.random.choice((1, 4, 8, 12, 20, 31, 40)))
            sample = self.with_value(sample, [name], -size if self.random.random() < 0.1 else size)
        for name in self.pointers:
            sample = self.with_value(sample, [name], sample[name] + self.random.choice((0, 0, 8, 16)))
        return sample | {name: self.random.choice(_FLOATS) for name in self.floats}

    def at_numbers(self, sample: Sample, values: Iterable[float]) -> Iterator[dict[str, Any]]:
        """Each argument alone at each value, and all of them together."""
        names = [*self.integers, *self.floats]
        groups = [names, *([name] for name in names if len(names) > 1)]
        moves = list(itertools.product(groups, values))
        for group, value in self.random.sample(moves, min(len(moves), _MOST_OF_A_KIND)):
            yield self.with_value(sample, group, value)

    def combined(self, sample: Sample, values: Sequence[float]) -> Iterator[dict[str, Any]]:
        """Each argument at a value of its own, for a case that takes several together."""
        for _ in range(_COMBINATIONS):
            moved = dict(sample)
            for name in (*self.integers, *self.floats):
                moved = self.with_value(moved, [name], self.random.choice(values))
            yield moved

    def aliased(self, sample: Sample) -> Iterator[dict[str, Any]]:
        pairs = [
            pair
            for pair in itertools.combinations(self.pointers, 2)
            if len({self.pointers[name].dtype for name in pair}) == 1
        ]
        for group in [list(self.pointers), *pairs[:_MOST_OF_A_KIND]]:
            yield {**sample, **dict.fromkeys(group, _FIRST_ADDRESS)}


def samples_of(
    variant: Variant, numbers: Iterable[float], seen: Sample | None, is_thorough: bool
) -> Iterator[Sample]:
    """`numbers` are those that the host code mentions. `is_thorough` is for code that was not followed."""
    search = _Search(variant, numbers)
    starts = [
        search.plain | dict(seen or {}),
        *(search.drawn() for _ in range(_RANDOM_CALLS * (1 + 3 * is_thorough))),
    ]
    found = list(filter(search.holds, map(search.mended, starts)))
    others: list[dict[str, Any]] = []
    for sample in found[:1]:
        steps = {1, *(leaf.multiple for leaf in search.integers.values())}
        values = {number + side * step for number in search.numbers for step in steps for side in (-1, 0, 1)}
        others += [*search.aliased(sample), *search.at_numbers(sample, sorted(values))]
        if is_thorough:
            others += [*search.at_numbers(sample, _ROUND), *search.combined(sample, [0, 1, *search.numbers])]
    for sample in found[:2]:
        others += (near for text in search.conditions for near in search.near_boundaries(text, sample))
    yield from {tuple(sample.values()): sample for sample in found + others if search.holds(sample)}.values()
