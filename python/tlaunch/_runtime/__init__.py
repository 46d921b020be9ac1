"""Makes an unchanged Triton program launch through tlaunch."""

from __future__ import annotations

import collections
import contextlib
import importlib
import os
import sys
import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import tally
from .errors import PreloadError
from .notices import warn_once as warn_once

_lock = threading.RLock()
_undo: contextlib.ExitStack | None = None
_folders: Any = None


@dataclass(frozen=True)
class Fallback:
    """Calls of one `tlaunch.function` that ran in Python, for one reason."""

    function: str
    reason: str
    place: str
    """The file and line of what could not be traced, or else of the call."""

    detail: str
    count: int


@dataclass(frozen=True)
class Stats:
    """Counts of the calls that reached tlaunch: of a kernel, a compiled kernel or a whole function."""

    fast: int
    """Launches, and calls of functions, that stayed in C++."""

    fallbacks: dict[str, int]
    """Calls that went down Triton's own path, or ran a function's own Python, by reason."""

    kernels: dict[str, Stats] = field(default_factory=dict, kw_only=True)
    """The same counts for the name of each kernel and function, if they were asked for."""

    preloaded: int = field(default=0, kw_only=True)
    """Binaries that came from a recording."""

    places: list[Fallback] = field(default_factory=list, kw_only=True)
    """Where functions fell back."""

    def __repr__(self) -> str:
        preloaded = f", preloaded={self.preloaded}" if self.preloaded else ""
        kernels = f", kernels={self.kernels}" if self.kernels else ""
        places = f", places={self.places}" if self.places else ""
        return f"Stats(fast={self.fast}, fallbacks={self.fallbacks}{preloaded}{places}{kernels})"


def install(*, preload: str | os.PathLike[str] | None = None, strict: bool = False) -> bool:
    """Launches Triton's HIP and CUDA kernels through tlaunch from now on. It touches no GPU.

    A part of Triton that something else has changed is left as it is, and one warning names those. With a
    Triton or a Python that it cannot serve, it warns once, changes nothing and returns False.

    `preload` is a folder that `tlaunch record` wrote, whose binaries and tuning then replace compiling and
    tuning. Each call may add one. After `strict`, what they cannot serve raises PreloadError.
    """
    global _undo, _folders
    if not isinstance(preload, (str, os.PathLike)) and (preload is not None or strict):
        raise TypeError(f"tlaunch: preload: expected the path of a folder, got {preload!r}")
    with _lock:
        if problem := why_not_in_this_python() or _why_not_with_this_triton():
            if strict:
                raise PreloadError(f"tlaunch: cannot preload {preload}: {problem}")
            warn_once(f"tlaunch is not installed, and Triton launches as usual: {problem}")
            return False
        from . import drivers, fast_path  # they import what only a known Triton is sure to have

        if preload is not None:
            from .preload import install as install_preloading
            from .preload import manifests_in

            manifests = manifests_in(Path(preload).absolute())
        if _undo is None:
            with contextlib.ExitStack() as undo:
                left = fast_path.install(undo) + drivers.install(undo)
                _undo = undo.pop_all()
            if left:
                warn_once(f"tlaunch is installed, but leaves these parts to Triton: {'; '.join(left)}")
        if preload is not None:
            _folders = _folders or install_preloading(_undo)
            _folders.add(manifests)
            _folders.is_strict |= bool(strict)
        return True


def uninstall() -> None:
    """Undoes `install()`. Kernels stay compiled, and Triton loads again those that tlaunch had loaded."""
    global _undo, _folders
    with _lock:
        undo, _undo, _folders = _undo, None, None
        if undo is not None:
            undo.close()


def stats(*, reset: bool = False, by_kernel: bool = False) -> Stats:
    """The counts so far. With `reset`, counting then starts again from zero."""
    native: Any = sys.modules.get("tlaunch._native")  # until it is imported, nothing has been counted
    kernels = {}
    for name, (fast, reasons, seen) in (native.read_counters(reset) if native else {}).items():
        untuned = collections.Counter(reasons) - collections.Counter(autotuning=tally.tunings[name])
        places = [Fallback(name, *fields) for fields in seen]
        kernels[name] = Stats(fast, dict(untuned), preloaded=tally.binaries[name], places=places)
    preloaded = tally.binaries.total()
    if reset:
        tally.binaries.clear()
        tally.tunings.clear()
    fallbacks: collections.Counter[str] = collections.Counter()
    for counted in kernels.values():
        fallbacks.update(counted.fallbacks)
    fast = sum(counted.fast for counted in kernels.values())
    places = [place for counted in kernels.values() for place in counted.places]
    return Stats(
        fast, dict(fallbacks), kernels=kernels if by_kernel else {}, preloaded=preloaded, places=places
    )


def why_not_in_this_python() -> str | None:
    try:
        from .. import _native
    except ImportError as error:
        if "sub-interpreter" not in str(error) and "subinterpreter" not in str(error):
            raise
        return str(error).removeprefix("tlaunch: ")
    if not _native.is_main_interpreter():  # the extension was imported there first
        return "expected the main interpreter, got a sub-interpreter"
    # Importing the extension turns the GIL on, unless the user has forbidden that.
    if not getattr(sys, "_is_gil_enabled", lambda: True)():
        return "expected Python with the GIL, got it with the GIL off"
    return None


def _why_not_with_this_triton() -> str | None:
    importlib.import_module("triton")  # first, since under TLAUNCH_PRELOAD this calls install()
    from . import known_triton

    return None if _undo else known_triton.why_unsupported()
