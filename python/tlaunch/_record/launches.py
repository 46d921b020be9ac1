"""Watches a program's launches. It keeps types, constants and the autotuner's keys, and never an argument."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from typing import Any
from unittest import mock

import triton.language as tl
from triton.runtime.autotuner import Autotuner, Heuristics
from triton.runtime.jit import JITFunction

from .._export.errors import ExportError
from .._export.kernel import Kernel
from .._export.signature import Argument, Tree, leaves, map_leaves, parse_type
from .._export.targets import parse_target
from .._export.variants import HostWork, Key, Variant, unfold

# Options that Triton may have taken from the environment.
_AMBIENT_OPTIONS = {"debug": False, "enable_fp_fusion": True, "instrumentation_mode": ""}


@dataclass
class Launched:
    """One compiled kernel, reached through one stack of decorators with one config."""

    decorated: Any
    compiled: Any
    options: dict[str, Any]
    config: Any
    keys: dict[tuple[tuple[str, int], ...], Key] = field(default_factory=dict)

    def _arguments(self, kernel: Kernel) -> dict[str, Tree]:
        source = self.compiled.src
        paths = {name: path for name, path, _ in leaves(source.signature)}

        def argument(name: str, spelled: str) -> Argument:
            if spelled == "constexpr":
                value = source.constants[paths[name]]
                is_constexpr = kernel.parameters[name.partition("[")[0]].is_constexpr
                if type(value) is int and value == 1 and not is_constexpr:
                    return Argument("scalar", "i32", value=1)
                return Argument("constant", value=value.value if isinstance(value, tl.constexpr) else value)
            found, assumed = parse_type(spelled), dict(source.attrs.get(paths[name], ()))
            multiple, bits = assumed.pop("tt.divisibility", 1), assumed.pop("tt.pointer_range", None)
            if found is None or assumed or bits not in (None, 32):
                raise ExportError(f"{name} is {spelled} {assumed or ''}, a form that tlaunch does not know")
            return replace(found, multiple=multiple, under_2gib=bits == 32)

        return {name: map_leaves(argument, name, source.signature[name]) for name in kernel.parameters}

    def variants(self, reset_to_zero: bool) -> tuple[Kernel, list[Variant]]:
        kernel, metadata = Kernel.of(self.decorated), self.compiled.metadata
        for (name, _), (value, scope) in kernel.function.used_global_vals.items():
            if scope.get(name) != value:
                raise ExportError(f"the global {name} has changed since the kernel was launched")
        options = {name: value for name, value in self.options.items() if name not in _AMBIENT_OPTIONS}
        for name, usual in _AMBIENT_OPTIONS.items():
            if (value := getattr(metadata, name, None)) not in (None, usual):
                options[name] = value
        winners = {}
        if kernel.tuner is not None:
            if self.config not in kernel.tuner.configs:
                raise ExportError(f"its autotuner chose a config that is not one of its own: {self.config}")
            winners[kernel.tuner.configs.index(self.config)] = sorted(self.keys.values(), key=repr)
        call = Variant(parse_target(str(metadata.target.arch)), self._arguments(kernel), options)
        variants = unfold(kernel, call, HostWork(winners, reset_to_zero))
        if not variants:
            raise ExportError("its heuristics do not give the constants that it was launched with")
        return kernel, variants


class _Calls(threading.local):
    outermost: Any = None
    tuning = False


class Watcher:
    def __init__(self) -> None:
        self.launched: dict[tuple[int, int, int], Launched] = {}
        self._calls = _Calls()

    def _note(self, function: Any, compiled: Any, arguments: tuple[Any, ...], named: dict[str, Any]) -> None:
        decorated = layer = self._calls.outermost or function
        tuner = None
        while isinstance(layer, (Autotuner, Heuristics)):
            tuner, layer = layer if isinstance(layer, Autotuner) else tuner, layer.fn
        if layer is not function:  # A hook launched it.
            decorated, tuner = function, None
        config = getattr(tuner, "best_config", None)
        identity = id(decorated), id(compiled), id(config)
        if identity not in self.launched:
            passed = {parameter.name for parameter in function.params if not parameter.is_constexpr}
            options = {name: value for name, value in named.items() if name not in passed}
            self.launched[identity] = Launched(decorated, compiled, options, config)
        if tuner is not None:
            values = dict(zip(function.arg_names, arguments, strict=False)) | named
            parts = leaves({name: values[name] for name in tuner.keys if name in values})
            key = {
                name: int(value)
                for name, _, value in parts
                if isinstance(value, int) and abs(value) < 1 << 63
            }
            self.launched[identity].keys[tuple(key.items())] = key

    def _launching(self, run: Callable[..., Any]) -> Callable[..., Any]:
        def watched(function: Any, *arguments: Any, grid: Any, warmup: bool, **named: Any) -> Any:
            compiled = run(function, *arguments, grid=grid, warmup=warmup, **named)
            if compiled is not None and not warmup and not self._calls.tuning:
                self._note(function, compiled, arguments, named)
            return compiled

        return watched

    def _setting(self, name: str, method: Callable[..., Any]) -> Callable[..., Any]:
        """While `method` runs, `name` is its object, unless an outer call has set it."""

        def watched(owner: Any, /, *arguments: Any, **named: Any) -> Any:
            before = getattr(self._calls, name)
            setattr(self._calls, name, before or owner)
            try:
                return method(owner, *arguments, **named)
            finally:
                setattr(self._calls, name, before)

        return watched

    @contextmanager
    def watching(self) -> Iterator[None]:
        with ExitStack() as patches:
            for owner, name, watched in (
                (JITFunction, "run", self._launching(JITFunction.run)),
                (Autotuner, "run", self._setting("outermost", Autotuner.run)),
                (Heuristics, "run", self._setting("outermost", Heuristics.run)),
                (Autotuner, "_bench", self._setting("tuning", Autotuner._bench)),
            ):
                patches.enter_context(mock.patch.object(owner, name, watched))
            yield
