"""Sends a recorded function's calls of Triton to its recorder. Other threads' calls go on as usual."""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import torch
from triton.compiler import CompiledKernel
from triton.runtime.autotuner import Autotuner
from triton.runtime.jit import JITFunction

from .._patching import patch
from .disguise import disguise_symbols
from .launches import note_direct_launch
from .recorder import Recorder
from .refusals import UNSUPPORTED, Untraceable

_lock = threading.Lock()
_undo = ExitStack()
_users = 0


def _recording() -> Recorder | None:
    recorder = Recorder.active()
    return recorder if recorder is not None and not recorder.is_paused else None


def _redirect(owner: type, name: str, handler: str) -> None:
    stock = vars(owner)[name]

    @functools.wraps(stock)
    def method(*args: Any, **kwargs: Any) -> Any:
        if (recorder := _recording()) is None:
            return stock(*args, **kwargs)
        return getattr(recorder.launches, handler)(recorder, stock, *args, **kwargs)

    patch(_undo, owner, name, method)


def _with_subclasses(kind: Any) -> list[type]:
    return [kind, *(inner for subclass in kind.__subclasses__() for inner in _with_subclasses(subclass))]


def _redirect_compiled_kernels() -> None:
    subscript, run = CompiledKernel.__getitem__, vars(CompiledKernel).get("run")

    def runner_for(compiled: Any, grid: Any) -> Callable[..., None]:
        def runner(*args: Any, stream: Any = None) -> None:
            recorder = _recording()
            if recorder is None or recorder.is_real:
                subscript(compiled, grid)(*args, stream=stream)
            if recorder is not None:
                with recorder.noting():
                    if stream is not None:
                        raise Untraceable(UNSUPPORTED, "a launch that names its stream")
                note_direct_launch(getattr(compiled.src, "fn", None), {}, compiled, grid, args)

        return runner if _recording() else subscript(compiled, grid)

    def launcher_of(compiled: Any) -> Any:
        if (recorder := _recording()) is not None and not recorder.is_real:
            raise Untraceable(UNSUPPORTED, "a call of a compiled kernel's launcher")
        return run.__get__(compiled)

    patch(_undo, CompiledKernel, "__getitem__", runner_for)
    if isinstance(run, property):
        patch(_undo, CompiledKernel, "run", run.getter(launcher_of))


def _redirect_attention() -> None:
    """It is one step. The operators that it is made of differ by GPU, and give more than tensors."""
    functional, operator = torch.nn.functional, torch.ops.aten.scaled_dot_product_attention.default
    stock = functional.scaled_dot_product_attention

    @functools.wraps(stock)
    def attention(*args: Any, **kwargs: Any) -> Any:
        if (recorder := _recording()) is None:
            return stock(*args, **kwargs)
        with recorder.pausing(), torch._C.DisableTorchFunction():
            return recorder.as_one_step(operator, stock, args, kwargs)

    patch(_undo, functional, "scaled_dot_product_attention", attention)


@contextmanager
def intercepting() -> Iterator[None]:
    global _users
    with _lock:
        if _users == 0:
            _redirect(JITFunction, "run", "run")
            for kind in dict.fromkeys(_with_subclasses(Autotuner)):
                for name, handler in (("run", "tune"), ("_bench", "time")):
                    if name in vars(kind):
                        _redirect(kind, name, handler)
            _redirect_compiled_kernels()
            disguise_symbols(_undo)
            _redirect_attention()
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if _users == 0:
                _undo.close()
