"""Compares what a trace predicts for one call with what the real Python did."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping
from typing import Any

from .._export.errors import describe_exception
from .._export.python_code import is_jit
from .._export.values import spell_value
from .refusals import DIFFERS, Untraceable, place_of_error
from .run import Buffer, Computed, Constant, Descriptor, Launch, Real, Returned, Run, Sample, View, value_of
from .trees import spelled

# For a parameter that shares its memory with another: that one's name, and where in it this one starts.
Homes = Mapping[str, tuple[str, int]]


def spell_constant(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(spell_constant, value))})"
    return f"{spell_value(value)} #{id(value):x}" if is_jit(value) else spell_value(value)


def spell_descriptor(descriptor: Descriptor) -> str:
    """All but what a launch passes."""
    fields = vars(descriptor.source)
    return str({name: fields[name] for name in fields if name not in ("base", "shape", "strides")})


class _Words:
    """A run at one call, as text that does not depend on addresses."""

    def __init__(self, sample: Sample, homes: Homes, is_exact: bool) -> None:
        self.sample, self.homes, self.is_exact = sample, homes, is_exact
        self._allocations: dict[Buffer, str] = {}
        self._returned: dict[int, int] = {}

    def numbers(self, numbers: Any) -> list[int]:
        return [value_of(number, self.sample) for number in numbers]

    def pointer(self, view: View) -> str:
        buffer, (offset, size) = view.buffer, self.numbers([view.offset, view.buffer.bytes])
        if math.prod(self.numbers(view.shape)) == 0:
            return f"no {view.dtype}"
        own = buffer.name or self._allocations.setdefault(buffer, f"new_{len(self._allocations)}[{size}]")
        home, start = self.homes.get(own, (own, 0))
        return f"{view.dtype} at {home} + {start + offset}"

    def tensor(self, view: View, is_exact: bool = False) -> str:
        shape, strides = self.numbers(view.shape), self.numbers(view.strides)
        if not is_exact:  # Nothing is ever reached by these.
            strides = [
                stride * (size > 1 and 0 not in shape) for size, stride in zip(shape, strides, strict=True)
            ]
        return f"{self.pointer(view)}, shape {shape}, strides {strides}"

    def value(self, value: Any, is_pointer: bool = False) -> str:
        if isinstance(value, tuple):
            return f"({', '.join(self.value(part, is_pointer) for part in value)})"
        if isinstance(value, View):
            return self.pointer(value) if is_pointer else self.tensor(value)
        if isinstance(value, Descriptor):
            return f"{self.tensor(value.view, True)}, {spell_descriptor(value)}"
        if isinstance(value, Constant):
            return spell_constant(value.value)
        if isinstance(value, (Real, float)):
            return repr(self.sample[value.name] if isinstance(value, Real) else value)
        return str(value_of(value, self.sample))

    def launch(self, launch: Launch) -> Iterator[str]:
        name = launch.function.__name__
        yield f"a launch of {name} (source {launch.function.cache_key:.12})"
        yield f"{name} with the grid {self.numbers(launch.grid)}"
        yield from (f"{name} with {key} = {self.value(value, True)}" for key, value in launch.values.items())
        if self.is_exact:
            yield f"{name} from the binary {getattr(launch.compiled, 'hash', None)}"
        else:
            yield f"{name} with the options {spell_constant(tuple(sorted(launch.options.items())))}"

    def result(self, value: Any) -> Any:
        if isinstance(value, Returned):
            if not self.is_exact:
                return self.tensor(value.view)
            which = self._returned.setdefault(id(value), len(self._returned))
            return f"tensor {which}{', an argument' * value.is_parameter}: {self.tensor(value.view, True)}"
        if isinstance(value, Computed):
            return {"constant": value_of(value.expression, self.sample)}
        return {"float": self.sample[value.name].hex()} if isinstance(value, Real) else None

    def lines(self, run: Run) -> Iterator[tuple[str, str]]:
        if run.error is not None:
            yield f"the error {type(run.error).__name__}", place_of_error(run.error)
            return
        for step in run.steps:
            if step.what == "launch":
                yield from ((line, step.place) for launch in step.launches for line in self.launch(launch))
                continue
            name = step.operator["about"] if step.operator else f"a {step.what}"
            yield name, step.place
            yield from (
                (f"{name} with {key} = {self.value(own)}", step.place) for key, own in step.operands.items()
            )
        yield f"the result {spelled(run.result, self.result)}", ""


def compare(traced: Run, python: Run, sample: Sample, homes: Homes, is_exact: bool = False) -> None:
    """`is_exact` is for a real call: it has real binaries, and its results' every stride can be seen."""
    ours, theirs = _Words(sample, homes, is_exact).lines(traced), _Words(sample, {}, is_exact).lines(python)
    for (predicted, place), (done, other) in itertools.zip_longest(ours, theirs, fillvalue=("nothing", "")):
        if predicted != done:
            done, predicted = (
                describe_exception(run.error) if run.error else text
                for run, text in ((python, done), (traced, predicted))
            )
            raise Untraceable(DIFFERS, f"Python has {done}, where the trace has {predicted}", other or place)
