"""Makes an unchanged Triton program launch through tlaunch."""

from __future__ import annotations

import contextlib
import functools
import threading
import warnings
from dataclasses import dataclass

from .. import _native

_lock = threading.RLock()
_undo: contextlib.ExitStack | None = None


@dataclass(frozen=True)
class Stats:
    """Counts of calls to `kernel[grid](...)` and `kernel.run(...)` while tlaunch was installed."""

    fast: int
    """Launches that stayed in C++."""

    fallbacks: dict[str, int]
    """Calls that went down Triton's own path, by reason."""


def install() -> bool:
    """Launches Triton's HIP and CUDA kernels through tlaunch from now on. It touches no GPU.

    With a Triton that it does not know, it warns once, changes nothing and returns False.
    """
    from . import fast_path

    global _undo
    with _lock:
        if _undo is not None:
            return True
        if problem := fast_path.why_unsupported():
            _warn_once(f"tlaunch is not installed, and Triton launches as usual: {problem}")
            return False
        from . import drivers  # it imports what only a known Triton is sure to have

        with contextlib.ExitStack() as undo:
            drivers.install(undo)
            fast_path.install(undo)
            _undo = undo.pop_all()
        return True


def uninstall() -> None:
    """Undoes `install()`. Kernels stay compiled, and Triton loads again those that tlaunch had loaded."""
    global _undo
    with _lock:
        undo, _undo = _undo, None
        if undo is not None:
            undo.close()


def stats(*, reset: bool = False) -> Stats:
    """The counts so far. With `reset`, counting then starts again from zero."""
    return Stats(*_native.read_counters(reset))


@functools.cache
def _warn_once(message: str) -> None:
    warnings.warn(message, RuntimeWarning, stacklevel=3)
