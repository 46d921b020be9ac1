"""Notes Triton's launches for the recorder. Only in a real run do they happen."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NoReturn

import torch
import triton.language as tl

from .._export.signature import map_leaves
from .disguise import settled
from .recorder import Recorder
from .refusals import DIFFERS, UNSUPPORTED, Untraceable, place_of_caller
from .run import NOWHERE, Constant, Descriptor, Launch, Step, View, formula
from .symbols import holds


def _constant(value: Any) -> Any:
    """A constant has one value in a binary, so a symbol in it takes a guard."""
    value = value.value if isinstance(value, tl.constexpr) else value
    if isinstance(value, tuple):
        return map_leaves(lambda _, leaf: _constant(leaf), "", value)
    return settled(value)


def _descriptor(recorder: Recorder, given: Any) -> Descriptor:
    shape, strides = (tuple(map(recorder.symbols.number, own)) for own in (given.shape, given.strides))
    source = copy.copy(given)
    vars(source).update(
        base=None, shape=shape, strides=strides, block_shape=list(map(int, given.block_shape))
    )
    return Descriptor(replace(_argument(recorder, given.base), shape=shape, strides=strides), source)


def _wrapped(recorder: Recorder, wrapper: Any) -> View:
    """Such as `triton.reinterpret` makes: a tensor under another type, or from another address."""
    tensors = [own for own in getattr(wrapper, "__dict__", {}).values() if isinstance(own, torch.Tensor)]
    if len(tensors) != 1:
        raise Untraceable(UNSUPPORTED, f"a kernel is given a {type(wrapper).__name__} for a pointer")
    view, distance = (
        recorder.view_of(tensors[0]),
        recorder.symbols.number(wrapper.data_ptr() - tensors[0].data_ptr()),
    )
    return replace(
        view,
        dtype=wrapper.dtype,
        offset=formula("{} + {}", view.offset, distance) if distance else view.offset,
    )


def _argument(recorder: Recorder, value: Any) -> Any:
    if isinstance(value, torch.Tensor) and holds(value.numel() == 0):
        return replace(recorder.view_of(value), buffer=NOWHERE, offset=0)
    if hasattr(value, "block_shape"):
        return _descriptor(recorder, value)
    if (
        isinstance(value, (torch.Tensor, torch.SymInt, torch.SymFloat, int, float))
        and type(value) is not bool
    ):
        return recorder.plain(value)
    if hasattr(value, "data_ptr"):
        return _wrapped(recorder, value)
    return Constant(value if isinstance(value, tl.constexpr) else _constant(value))


def note_launch(
    recorder: Recorder,
    function: Any,
    bound: dict[str, Any],
    options: dict[str, Any],
    grid: Any,
    compiled: Any,
) -> None:
    values = {
        parameter.name: Constant(_constant(bound[parameter.name]))
        if parameter.is_constexpr
        else map_leaves(lambda _, leaf: _argument(recorder, leaf), "", bound[parameter.name])
        for parameter in function.params
    }
    extents = (*(grid(bound) if callable(grid) else grid), 1, 1)[:3]
    launch = Launch(function, values, options, tuple(map(recorder.symbols.number, extents)), compiled)
    recorder.add(Step("launch", place_of_caller(), [launch]))


def _bound(
    function: Any, args: Sequence[Any], kwargs: dict[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The arguments by name, and the options. A constant that is named like an option sets that too."""
    constants = {parameter.name: parameter.is_constexpr for parameter in function.params}
    bound = function.signature.bind(*args, **{name: kwargs[name] for name in kwargs if name in constants})
    bound.apply_defaults()
    return dict(bound.arguments), {
        name: _constant(kwargs[name]) for name in kwargs if constants.get(name, True)
    }


class Launches:
    """What is done when the function calls Triton. `stock` is the method that it meant to call."""

    def run(self, recorder: Recorder, stock: Any, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        grid, warmup = kwargs.pop("grid", None), kwargs.pop("warmup", False)
        if recorder.is_real:
            compiled = stock(function, *args, grid=grid, warmup=warmup, **kwargs)
        with recorder.noting():
            bound, options = _bound(function, args, kwargs)
            for hook in () if recorder.is_real else function.pre_run_hooks:
                hook(*args, **kwargs)
            compiled = self.compiled_for(function, options, compiled if recorder.is_real else None)
            if not warmup and not recorder.problem:
                note_launch(recorder, function, bound, options, grid, compiled)
        return compiled

    def compiled_for(self, function: Any, options: dict[str, Any], real: Any) -> Any:
        raise NotImplementedError

    def tune(self, recorder: Recorder, stock: Any, tuner: Any, /, *args: Any, **kwargs: Any) -> Any:
        return stock(tuner, *args, **kwargs)

    def time(self, recorder: Recorder, stock: Any, /, *args: Any, **kwargs: Any) -> Any:
        raise Untraceable(DIFFERS, "the trace has a tuning key that the real call did not")


class RealLaunches(Launches):
    def __init__(self) -> None:
        self.compiled: list[tuple[Any, Any]] = []  # Each function that was run, with what that returned.
        self.tuners: list[tuple[Any, Any]] = []  # Each that had a choice, with the config that it took.
        self.timings = 0

    def compiled_for(self, function: Any, options: dict[str, Any], real: Any) -> Any:
        self.compiled.append((function, real))
        return real

    def tune(self, recorder: Recorder, stock: Any, tuner: Any, /, *args: Any, **kwargs: Any) -> Any:
        first, timings = len(recorder.steps), self.timings
        result = stock(tuner, *args, **kwargs)
        self.tuners += [(tuner, tuner.best_config)] * (len(tuner.configs) > 1)
        if self.timings != timings:  # Only after tuning does it clear the buffers of reset_to_zero.
            del recorder.steps[first:-1]
        return result

    def time(self, recorder: Recorder, stock: Any, /, *args: Any, **kwargs: Any) -> Any:
        self.timings += 1
        with recorder.pausing():
            return stock(*args, **kwargs)


class RepeatedLaunches(Launches):
    """For the trace of a call that has just run: each launch gets the binary that it got then."""

    def __init__(self, real: RealLaunches) -> None:
        self._left = real.compiled[::-1]

    def compiled_for(self, function: Any, options: dict[str, Any], real: Any) -> Any:
        while self._left and self._left[-1][0] is not function:
            self._left.pop()  # A wrapper has cached it since, and now launches it directly.
        if not self._left:
            raise Untraceable(DIFFERS, f"the real call did not launch {function.__name__} here")
        return self._left.pop()[1]


class Uncompiled:
    """What a function that is being exported gets in place of a compiled kernel."""

    def __init__(self, function: Any, options: dict[str, Any]) -> None:
        self._function, self._options = function, options

    def __getitem__(self, grid: Any) -> Callable[..., None]:
        return lambda *args, stream=None: note_direct_launch(self._function, self._options, None, grid, args)

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__"):
            raise AttributeError(name)
        raise Untraceable(UNSUPPORTED, f"it reads {name} of a compiled kernel")


def note_direct_launch(function: Any, options: dict[str, Any], compiled: Any, grid: Any, args: Any) -> None:
    recorder = Recorder.active()
    assert recorder is not None
    with recorder.noting():
        if len(args) != len(getattr(function, "params", ())) or not args:
            raise Untraceable(UNSUPPORTED, "a compiled kernel that does not come from a @triton.jit function")
        if not recorder.problem:
            note_launch(
                recorder, function, dict(zip(function.arg_names, args, strict=True)), options, grid, compiled
            )
