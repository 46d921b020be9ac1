"""Finds each path through a function within its declared sizes, and checks it against the real Python."""

from __future__ import annotations

import itertools
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import torch

from .._export import formulas
from .._export.errors import ExportError
from .._export.signature import INTEGERS
from .comparison import compare
from .declaration import Declaration, Parameter
from .domain import Domain, Region
from .element_types import torch_dtype
from .holdings import Held, Holdings
from .refusals import Untraceable
from .run import Launch, Run, Sample, value_of
from .state import unchanged
from .symbols import Symbols
from .tracing import Trace
from .trees import map_tree
from .tuning import Choice, ExportedLaunches, Table

MOST_PATHS = 1024
_MOST_CONSTANT_VALUES = 64  # Of a range. Each is a path, and often a binary.
_MOST_PATHS_OF_ANY_SIZE = 8
_FEW_VALUES = 8
_MOST_PAIRS = 28


@dataclass
class Path:
    run: Run
    region: Region


class Explorer:
    def __init__(
        self, function: Any, declaration: Declaration, table: Table, can_run: Callable[[Launch, Sample], bool]
    ) -> None:
        self._function, self._declaration, self._table, self._can_run = function, declaration, table, can_run
        self.holdings = Holdings(
            {"": function}, {*declaration.sizes, *(own.name for own in declaration.parameters)}
        )
        self._random = random.Random(0)
        self._splits = Counter[tuple[str, str]]()

    def _number(self, name: str, symbols: Symbols, is_symbolic: bool) -> Any:
        size = self._declaration.sizes.get(name)
        if not is_symbolic or (size and size.count == 1):
            return symbols.sample[name]
        if size and 0 < len(size.values) <= _FEW_VALUES:
            return symbols.pinned(name)
        is_size = name in self._declaration.dimensions or ".strides[" in name
        return symbols.size(name) if is_size else symbols.scalar(name)

    def _run(
        self, sample: Sample, repeated: list[Choice] | None = None, twins: Mapping[str, str] | None = None
    ) -> tuple[Run, list[Choice]]:
        """It is symbolic unless it repeats a trace. Each of `twins` is the very tensor that it names."""
        is_symbolic, symbols = repeated is None, Symbols(dict(sample), can_pin_floats=False)
        launches = ExportedLaunches(self._table, lambda launch: self._can_run(launch, sample), repeated)
        trace, made = Trace(torch.device("cuda", 0), symbols, launches, is_symbolic), dict[str, Any]()
        sizes = {name: self._number(name, symbols, is_symbolic) for name in self._declaration.sizes}

        def argument(own: Any) -> Any:
            if not isinstance(own, Parameter):
                return own
            if own.shape is None:
                value = (
                    sizes[own.name] if own.dtype in INTEGERS else self._number(own.name, symbols, is_symbolic)
                )
                return bool(value) if own.dtype == "u1" else value
            if twins and own.name in twins:
                return made[twins[own.name]]
            shape = [formulas.evaluate(str(extent), sizes) for extent in own.shape]
            strides = [self._number(name, symbols, is_symbolic) for name in own.stride_names]
            return made.setdefault(
                own.name, trace.tensor(own.name, torch_dtype(own.dtype), shape, strides or None)
            )

        def held(own: Held) -> Any:
            real = own.tensor
            for axis, stride in enumerate(() if real.is_contiguous() else real.stride()):
                symbols.require(f"{own.name}.strides[{axis}] == {stride}")
            made = trace.tensor(own.name, real.dtype, list(real.shape), list(real.stride()))
            return made.requires_grad_(real.requires_grad)

        with torch.no_grad():
            arguments = map_tree(argument, self._declaration.arguments)
            return trace.run(self._function, arguments, self.holdings, held, is_symbolic), launches.choices

    def _with_floats(self, sample: Sample) -> dict[str, Any]:
        floats = [
            own for own in self._declaration.parameters if own.shape is None and own.dtype not in INTEGERS
        ]
        return {**sample, **{own.name: self._random.uniform(0.001, 0.999) for own in floats}}

    def _spell(self, sample: Sample) -> str:
        names = [
            *self._declaration.sizes,
            *(name for own in self._declaration.parameters for name in own.stride_names),
        ]
        return f"with {', '.join(f'{name}={sample[name]}' for name in names)}, " if names else ""

    def _twins(self, sample: Sample) -> Iterator[dict[str, str]]:
        def layout(own: Parameter) -> Any:
            return own.dtype, [value_of(number, sample) for number in (*(own.shape or ()), *own.stride_names)]

        tensors = [own for own in self._declaration.parameters if own.shape is not None]
        pairs = [(a.name, b.name) for a, b in itertools.combinations(tensors, 2) if layout(a) == layout(b)]
        yield from ({second: first} for first, second in pairs[:_MOST_PAIRS])
        if len(pairs) > 1:
            yield {second: first for first, second in reversed(pairs)}

    def _check(self, run: Run, choices: list[Choice], region: Region, repeats: int) -> None:
        """A function that fills a cache must do the same once it is full."""
        guards = [text for text, _ in run.guards]
        for sample in map(self._with_floats, region.examples[: 2 if run.error else None]):
            try:
                with unchanged(self.holdings):
                    for _ in range(repeats):
                        compare(run, self._run(sample, choices)[0], sample, {})
            except Untraceable as error:
                raise ExportError(f"{self._spell(sample)}{error}") from error
        # Python can see that two arguments are one tensor, which a trace of two cannot.
        alike = max(region.examples, key=lambda sample: len(list(self._twins(sample))))
        for twins in self._twins(alike) if run.error is None else ():
            sample = self._with_floats(alike) | {second: alike[first] for second, first in twins.items()}
            if not all(value_of(guard, sample) for guard in guards):
                continue
            try:
                homes = {second: (first, 0) for second, first in twins.items()}
                with unchanged(self.holdings):
                    compare(run, self._run(sample, choices, twins)[0], sample, homes)
            except Untraceable as error:
                guards.append(" or ".join(f"{first} != {second}" for second, first in twins.items()))
                run.guards.append((guards[-1], error.place))

    def _check_splits(self, run: Run) -> None:
        """Says early what makes too many paths."""
        for name, size in self._declaration.sizes.items():
            for text, place in (guard for guard in run.guards if guard[1] and not size.values):
                is_constant = re.fullmatch(rf"{re.escape(name)} == -?\d+", text)
                is_bounded = name not in self._declaration.declared and re.fullmatch(
                    rf"{re.escape(name)} (<=?|==) \d+", text
                )
                if (is_constant or is_bounded) and not self._splits[text, place]:
                    self._splits.update([(text, place), (name, place)])
                    is_declared = name in self._declaration.declared
                    if self._splits[name, place] > (
                        _MOST_CONSTANT_VALUES if is_declared else _MOST_PATHS_OF_ANY_SIZE
                    ):
                        what = "each value" if is_constant else "each range"
                        raise ExportError(
                            f"{what} of {name} takes a path of its own ({place}), and it may be {size}: "
                            f"give its values, as in --size {name}={'64,128' if is_constant else '1..4096'}"
                        )

    def paths(self) -> list[Path]:
        held = list(self.holdings.tensors.values())
        strides = {
            f"{own.name}.strides[{axis}]": stride
            for own in held
            for axis, stride in enumerate(own.tensor.stride())
        }
        domain, found = Domain(self._declaration, [own.name for own in held], strides), list[Path]()
        while (call := domain.uncovered()) is not None:
            sample = self._with_floats(call)
            if len(found) == MOST_PATHS:
                raise ExportError(f"expected at most {MOST_PATHS} paths, got more: give narrower sizes")
            try:
                with unchanged(self.holdings) as caches:
                    run, choices = self._run(sample)
                if failed := [guard for guard in run.guards if not value_of(guard[0], sample)]:
                    raise ExportError(
                        f"{self._spell(sample)}its own guard {failed[0][0]} fails ({failed[0][1]})"
                    )
            except Untraceable as error:
                raise ExportError(f"{self._spell(sample)}{error}") from error
            self._check_splits(run)
            region = domain.cover([text for text, _ in run.guards], sample)
            self._check(run, choices, region, repeats=2 if caches else 1)
            run.guards = domain.without_idle(run.guards)
            found.append(Path(run, region))
        return found
