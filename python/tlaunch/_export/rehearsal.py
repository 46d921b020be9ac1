"""Runs a kernel's real decorators and wrappers, and notes what they would launch. Nothing is timed."""

from __future__ import annotations

import copy
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from types import WrapperDescriptorType
from typing import Any, NoReturn

from triton.compiler import CompiledKernel
from triton.runtime.autotuner import Autotuner

from .kernel import Kernel, takes_a_grid
from .symbolic import StandIn
from .tracing import Unfaithful
from .variants import Variant

GRID = (2_000_003, 60_001, 60_013)  # So large that a wrapper which caps or rounds a grid changes it.
_LOCKS = ("lock", "Lock", "RLock")
_EXTRA_ARGUMENTS = 6  # Those that Triton's launcher takes between the grid and the kernel's own.


@dataclass
class Launch:
    values: dict[str, Any]  # Arguments and options, by name.
    grid: tuple[Any, ...]
    compiled: Any = None  # If a wrapper compiled it by itself.


_launches: list[Launch] = []


def _note(function: Any, options: Mapping[str, Any], compiled: Any, *given: Any) -> None:
    arguments = dict(zip(function.arg_names, given[3 + _EXTRA_ARGUMENTS :], strict=True))
    _launches.append(Launch({**options, **arguments}, given[:3], compiled))


def _padded(grid: Any, values: dict[str, Any]) -> tuple[Any, ...]:
    return (*(grid(values) if callable(grid) else grid), 1, 1)[:3]


class _Compiled:
    """What a wrapper gets back in place of a compiled kernel."""

    function = packed_metadata = None

    def __init__(self, function: Any, options: Mapping[str, Any]) -> None:
        self.run = partial(_note, function, options, None)

    def launch_metadata(self, *_: object) -> None:
        pass

    def __getitem__(self, grid: Any) -> Callable[..., None]:
        return lambda *arguments, stream=None: self.run(*grid[:3], *[None] * _EXTRA_ARGUMENTS, *arguments)


@cache
def _disarm_compiled_kernels() -> None:
    def load(compiled: Any) -> None:
        vars(compiled).update(module=1, function=1, n_regs=None, n_spills=0, n_max_threads=1024)

    CompiledKernel._init_handles, CompiledKernel.__getitem__ = load, _Compiled.__getitem__
    CompiledKernel.run = property(lambda self: partial(_note, self.src.fn, {}, self), lambda *_: None)


class _JitCache(dict[Any, Any]):
    """Takes the place of a function's binder and its cache of compiled kernels, and always hits."""

    def __init__(self, function: Any) -> None:
        self._function, self._options = function, dict[str, Any]()

    def bind(self, *arguments: Any, **named: Any) -> tuple[dict[str, Any], list[Any], dict[str, Any]]:
        names = self._function.arg_names
        self._options = {name: value for name, value in named.items() if name not in names}
        bound = self._function.signature.bind(
            *arguments, **{name: named[name] for name in names if name in named}
        )
        bound.apply_defaults()
        return dict(bound.arguments), [], {}

    def get(self, *_: object) -> _Compiled:
        return _Compiled(self._function, self._options)


class TuningCache(dict[Any, Any]):
    """Holds one config for every key, or else what was last put in. A key of stand-ins has no hash."""

    def __init__(self, config: Any = None) -> None:
        self._config, self._is_fixed = config, config is not None

    def __contains__(self, _: object) -> bool:
        return self._config is not None

    def __getitem__(self, _: object) -> Any:
        return self._config

    def __setitem__(self, _: object, config: Any) -> None:
        self._config = self._config if self._is_fixed else config

    def get(self, _: object, default: Any = None) -> Any:
        return self._config or default

    def setdefault(self, key: object, config: Any = None) -> Any:
        self[key] = self._config or config
        return self._config

    def pop(self, _: object, default: Any = None) -> Any:
        self[None] = None
        return default


class _Candidates(BaseException):
    """Stops a tuner that is about to time these configs."""


def _holds_compiled(value: Any) -> bool:
    return isinstance(value, CompiledKernel) or (
        isinstance(value, (tuple, list)) and any(map(_holds_compiled, value))
    )


def _renewed(value: Any) -> Any:
    """A copy of a wrapper's state, less the kernels that it has cached and the locks that it shares."""
    if type(value).__name__ in _LOCKS:
        return threading.RLock()
    if isinstance(value, dict):
        own = copy.copy(value)
        own.clear()
        own.update((key, _renewed(part)) for key, part in value.items() if not _holds_compiled(part))
        return own
    return type(value)(map(_renewed, value)) if type(value) in (list, tuple, set) else value


def _copy_of(config: Any) -> Any:
    own = copy.copy(config)
    own.kwargs = dict(config.kwargs)
    return own


def _is_same_config(a: Any, b: Any) -> bool:
    ours, theirs = a.all_kwargs(), b.all_kwargs()
    is_plain = not any(issubclass(type(value), StandIn) for value in ours.values())
    return is_plain and ours == theirs and a.pre_hook is b.pre_hook


class Rehearsal:
    """It changes the kernel for good, so it is for a throwaway process."""

    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        _disarm_compiled_kernels()
        function, jit_cache = kernel.function, _JitCache(kernel.function)
        self._real_caches = function.device_caches  # Dropping a loaded kernel would call the driver.
        between = function.create_binder()[1:-1]
        function.device_caches = defaultdict(lambda: (jit_cache, *between, jit_cache.bind))
        self._states = [(layer, dict(vars(layer))) for layer in kernel.layers]

    def start(self, config: Any = None) -> None:
        """Puts the layers back as they were. The tuner will take `config`, or else has tuned nothing yet."""
        for layer, state in self._states:
            vars(layer).clear()
            vars(layer).update(_renewed(state))
        if isinstance(tuner := self.kernel.tuner, Autotuner):
            # Neither Triton's files of timings nor a subclass's own must get made-up ones.
            vars(tuner).update(
                cache=TuningCache(config), cache_results=False, perf_model=None, _bench=self._stop
            )
        elif tuner is not None:
            tuner.configs = [config]

    def _stop(self, *_: object, **__: object) -> NoReturn:
        raise _Candidates(self.kernel.tuner.configs)

    def _split(self, variant: Variant, values: Mapping[str, Any]) -> tuple[list[Any], dict[str, Any]]:
        """Unless it is known how the caller passes them, constants go by keyword."""
        named, positional = dict(values), list[Any]()
        for at, (name, parameter) in enumerate(self.kernel.parameters.items()):
            if variant.positional is not None:
                has_keyword = at >= variant.positional
            else:
                has_keyword = parameter.is_constexpr or name in self.kernel.heuristics
            if has_keyword or name not in named:
                break
            positional.append(named.pop(name))
        return positional, named

    def call(self, layer: Any, variant: Variant, values: Mapping[str, Any]) -> list[Launch]:
        positional, named = self._split(variant, values)
        _launches.clear()
        if takes_a_grid(layer):
            layer[GRID](*positional, **named)
        else:
            layer.run(*positional, **named, stream=0)
        return list(_launches)

    @contextmanager
    def only(self, layer: Any) -> Iterator[None]:
        """What `layer` passes to the one inside it counts as launched."""
        function, stack = self.kernel.function, self.kernel.stack

        def run(*arguments: Any, grid: Any = None, warmup: bool = False, **named: Any) -> _Compiled:
            values = dict(zip(function.arg_names, arguments, strict=False)) | named
            if not warmup:
                _launches.append(Launch(values, _padded(grid, values)))
            return _Compiled(function, named)

        inner = next((stack[at + 1] for at, own in enumerate(stack[:-1]) if own is layer), None)
        spies: dict[str, Any] = {"pre_run_hooks": []} if inner is None else {"run": run}
        state = vars(function if inner is None else inner)
        before = {name: state[name] for name in spies if name in state}
        state.update(spies)
        try:
            yield
        finally:
            for name in spies:
                state.pop(name)
            state.update(before)

    def candidates(self, layer: Any, variant: Variant, values: Mapping[str, Any]) -> list[int]:
        """The configs among which the tuner chooses for a new key. With no `layer`, only pruning is run."""
        tuner, originals = self.kernel.tuner, self.kernel.configs
        self.start()
        tuner.configs = offered = list(map(_copy_of, originals))
        indices = {id(config): index for index, config in enumerate(offered)}
        kept_alive, early = list(offered), tuner.early_config_prune

        def early_config_prune(configs: Any, by_position: Any, /, **named: Any) -> Any:
            if variant.positional is None:  # The caller may pass each argument either way.
                by_position, named = {**by_position, **named}, {**by_position, **named}
            before = dict(by_position)
            kept = list(early(configs, by_position, **named))
            if before.keys() != by_position.keys() or any(
                by_position[key] is not before[key] for key in before
            ):
                raise Unfaithful("it changes its arguments")
            if not kept:
                raise _Candidates([])
            return kept

        def prune_configs(named: dict[str, Any]) -> NoReturn:
            raise _Candidates(type(tuner).prune_configs(tuner, named))

        vars(tuner).update(prune_configs=prune_configs, early_config_prune=early and early_config_prune)
        try:
            if layer is None:
                positional, named = self._split(variant, values)
                tuner.nargs = dict(zip(tuner.arg_names, positional, strict=False))
                prune_configs(named | {"grid": GRID, "warmup": False})
            with self.only(tuner):
                picked = [tuner.best_config] if self.call(layer, variant, values) else []
        except _Candidates as stop:
            picked = stop.args[0]
        finally:
            is_whole = sorted(map(id, offered)) == sorted(indices)
            if not is_whole or not all(map(_is_same_config, kept_alive, originals)):
                raise Unfaithful("it changes the autotuner's configs")
        return [indices[id(config)] if id(config) in indices else self._index_of(config) for config in picked]

    def _index_of(self, config: Any) -> int:
        for index, original in enumerate(self.kernel.configs):
            if _is_same_config(config, original):
                return index
        raise Unfaithful("it makes configs of its own")


def one_launch(launches: list[Launch]) -> Launch | None:
    if len(launches) > 1:
        raise Unfaithful(f"it launches {len(launches)} times for one call")
    return launches[0] if launches else None


def restore_tritons_methods(kernel: Kernel) -> None:
    """Takes out the methods of `tlaunch.install()`. Unlike `uninstall()`, it touches no driver."""
    kinds: set[Any] = {kind for layer in kernel.stack for kind in type(layer).__mro__}
    for kind in kinds:
        run: Any = vars(kind).get("run")
        if type(run).__module__.startswith("tlaunch"):
            kind.run = run.__wrapped__
        is_compiled = isinstance(vars(kind).get("__getitem__"), WrapperDescriptorType)
        if is_compiled and kind.__module__.startswith("triton."):
            del kind.__getitem__
