"""Turns the forward or the backward of an autograd.Function into a function of its arguments alone.

What its `ctx` has goes in as arguments, and what it does to its `ctx` comes back among the results.
"""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable
from typing import Any, NamedTuple

import torch

from .wrapper import wrap

_TAKE_TENSORS = ("save_for_backward", "save_for_forward", "mark_dirty", "mark_non_differentiable")

_real = threading.local()


class _Shape(NamedTuple):
    """A torch.Size whose sizes may change, as those of a tuple may, with no new kind of call."""

    sizes: tuple[int, ...]


class _StandIn:
    __slots__ = ("__dict__", "_effects", "needs_input_grad", "saved_tensors")
    _effects: list[tuple[str, tuple[Any, ...]]]

    def __init__(self, attributes: dict[str, Any], needs_input_grad: Any, saved_tensors: Any) -> None:
        for name, value in attributes.items():
            vars(self)[name] = torch.Size(value.sizes) if type(value) is _Shape else value
        object.__setattr__(self, "_effects", [])
        object.__setattr__(self, "needs_input_grad", needs_input_grad)
        object.__setattr__(self, "saved_tensors", saved_tensors)

    def __setattr__(self, name: str, value: Any) -> None:
        vars(self)[name] = value
        self._effects.append(("__setattr__", (name, value)))

    def __delattr__(self, name: str) -> None:
        object.__delattr__(self, name)
        self._effects.append(("__delattr__", (name,)))

    def __getattr__(self, name: str) -> Any:
        if name in _TAKE_TENSORS:
            return lambda *tensors: self._effects.append((name, tensors))
        if name == "set_materialize_grads":
            return lambda value: self._effects.append((name, (value,)))
        if not hasattr(type(_real.context), name):
            raise AttributeError(f"{type(_real.context).__name__!r} object has no attribute {name!r}")
        if torch._C._get_dispatch_mode(torch._C._TorchDispatchModeKey.FAKE) is not None:
            from .._trace.refusals import UNSUPPORTED, Untraceable

            raise Untraceable(UNSUPPORTED, f"ctx.{name}")
        return getattr(_real.context, name)


def adapt(method: Callable[..., Any], name: str, checks: bool) -> Callable[..., Any]:
    @functools.wraps(method, updated=())
    def pure(state: tuple[Any, ...], /, *args: Any, **kwargs: Any) -> Any:
        stand_in = _StandIn(*state)
        return method(stand_in, *args, **kwargs), stand_in._effects

    pure.__qualname__ = name
    fast = wrap(pure, checks)

    def with_context(context: Any, /, *args: Any, **kwargs: Any) -> Any:
        outer, _real.context = getattr(_real, "context", None), context
        try:
            attributes = {
                name: _Shape(tuple(value)) if type(value) is torch.Size else value
                for name, value in vars(context).items()
            }
            # Under checkpointing, the saved tensors can be read only once.
            state = attributes, context.needs_input_grad, context.saved_tensors
            result, effects = fast(state, *args, **kwargs)
        finally:
            _real.context = outer
        for effect, arguments in effects:
            getattr(context, effect)(*arguments)
        return result

    return with_context
