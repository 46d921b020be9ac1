"""A user's kernel: its Triton function, and the decorators and wrappers around it."""

from __future__ import annotations

import inspect
import os
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import triton
from triton.runtime.autotuner import Autotuner, Heuristics
from triton.runtime.jit import JITFunction

from .errors import ExportError, place_of

_MOST_LAYERS = 16
_TRITON_FOLDER = os.path.dirname(triton.__file__) + os.sep


def layers_of(outermost: Any, depth: int = 0) -> list[Any]:
    """From an object down to the @triton.jit function that it wraps, or nothing if there is none."""
    if isinstance(outermost, JITFunction) or type(outermost).__name__ == "InterpretedFunction":
        return [outermost]
    is_launchable = isinstance(outermost, triton.KernelInterface) or hasattr(type(outermost), "__getitem__")
    held = getattr(outermost, "__dict__", {}) if is_launchable and depth < _MOST_LAYERS else {}
    if "fn" in held and (inner := layers_of(held["fn"], depth + 1)):
        return [outermost, *inner]
    inner = max((layers_of(value, depth + 1) for value in list(held.values())), key=len, default=[])
    return inner and [outermost, *inner]


def _is_tritons(method: Any) -> bool:
    """By where its code is, since a wrapper may copy a name and a module."""
    code = getattr(getattr(method, "__func__", method), "__code__", None)
    return code is not None and code.co_filename.startswith(_TRITON_FOLDER)


def has_own_run(layer: Any) -> bool:
    return not (_is_tritons(getattr(layer, "run", None)) and _is_tritons(type(layer).__getitem__))


def describe_layer(layer: Any) -> str:
    run = getattr(layer, "run", None)
    own = type(layer).__getitem__ if run is None or _is_tritons(run) else run
    return f"{type(layer).__name__}, which has its own run() ({place_of(own)})"


def is_tuner(layer: Any) -> bool:
    configs = vars(layer).get("configs")
    has_configs = isinstance(configs, list) and configs and isinstance(configs[0], triton.Config)
    return isinstance(layer, Autotuner) or bool(has_configs)


def heuristics_of(layer: Any) -> dict[str, Any]:
    return dict(layer.values) if isinstance(layer, Heuristics) else {}


def takes_a_grid(layer: Any) -> bool:
    """Inductor's wrapper works out its own, and is given a stream instead."""
    run = getattr(layer, "run", None)
    stream = inspect.signature(run).parameters.get("stream") if inspect.ismethod(run) else None
    return stream is None or stream.default is not stream.empty


@dataclass(frozen=True, eq=False)
class Kernel:
    function: Any  # The JITFunction.
    layers: tuple[Any, ...]  # Outermost first.

    @staticmethod
    def of(decorated: Any) -> Kernel:
        *layers, function = layers_of(decorated) or [decorated]
        if type(function).__name__ == "InterpretedFunction":
            raise ExportError("cannot export a kernel under TRITON_INTERPRET=1, which compiles nothing")
        if not isinstance(function, JITFunction):
            raise ExportError(f"expected a @triton.jit kernel, got a {type(decorated).__name__}")
        if sum(isinstance(layer, Autotuner) for layer in layers) > 1:
            raise ExportError(f"cannot export {function.__name__}, which is autotuned twice")
        return Kernel(function, tuple(layers))

    @property
    def name(self) -> str:
        return str(self.function.__name__)

    @property
    def stack(self) -> tuple[Any, ...]:
        return *self.layers, self.function

    @property
    def is_gluon(self) -> bool:
        return any(kind.__name__ == "GluonJITFunction" for kind in type(self.function).__mro__)

    @cached_property
    def parameters(self) -> dict[str, Any]:
        return {parameter.name: parameter for parameter in self.function.params}

    @cached_property
    def tuner(self) -> Any:
        """The innermost, since a wrapper may show its tuner's configs as its own."""
        return next(filter(is_tuner, reversed(self.layers)), None)

    @cached_property
    def configs(self) -> list[Any]:
        return list(self.tuner.configs) if self.tuner else []

    @cached_property
    def wrappers(self) -> list[Any]:
        """The layers whose work is not Triton's own, and is found by running them."""
        return list(filter(has_own_run, self.stack))

    @cached_property
    def heuristics(self) -> dict[str, Any]:
        return {name: rule for layer in self.layers for name, rule in heuristics_of(layer).items()}

    @property
    def host_hooks(self) -> dict[str, Any]:
        """The user's functions that Triton's decorators call, or None. Recordings' digests hold the keys."""
        tuner = self.tuner
        return {
            **{f"heuristic {name}": rule for name, rule in self.heuristics.items()},
            "pruning": getattr(tuner, "early_config_prune", None),
            "pre_hook": tuner.pre_hook if getattr(tuner, "user_defined_pre_hook", False) else None,
            **{f"pre-run hook {at}": hook for at, hook in enumerate(self.function.pre_run_hooks)},
        }

    @cached_property
    def tuned(self) -> set[str]:
        return {name for config in self.configs for name in config.all_kwargs()}

    @cached_property
    def supplied(self) -> set[str]:
        """The parameters that a caller leaves to Triton's decorators."""
        return {
            name
            for name, parameter in self.parameters.items()
            if name in self.tuned or (name in self.heuristics and parameter.is_constexpr)
        }
