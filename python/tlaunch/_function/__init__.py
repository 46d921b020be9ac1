"""Runs whole functions in C++: `tlaunch.function` traces one, and `tlaunch.load` reads an export."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar, overload

F = TypeVar("F", bound=Callable[..., Any])


@overload
def function(wrapped: F, /, *, check: bool | None = None) -> F: ...
@overload
def function(*, check: bool | None = None) -> Callable[[F], F]: ...


def function(wrapped: Any = None, /, *, check: bool | None = None) -> Any:
    """A function, method or module that gives the same results, and whose warm calls run no Python.

    What it does must depend only on its arguments and on the tensors that it holds. A call that cannot be
    traced runs in Python, and `stats()` says why. With `check`, or with TLAUNCH_CHECK_FUNCTIONS=1, every call
    runs in Python, and raises if it does not do what its trace does.
    """
    if wrapped is None:
        return lambda later: function(later, check=check)
    if not callable(wrapped):
        raise TypeError(f"tlaunch: function: expected a callable, got {type(wrapped).__name__}")
    if check is None:
        check = os.environ.get("TLAUNCH_CHECK_FUNCTIONS", "0") not in ("", "0")
    from .._runtime import warn_once, why_not_in_this_python

    if problem := why_not_in_this_python():
        warn_once(f"tlaunch.function leaves each function as it is: {problem}")
        return wrapped
    from .modules import wrap_module
    from .wrapper import wrap

    if isinstance(wrapped, getattr(sys.modules.get("torch.nn"), "Module", ())):
        return wrap_module(wrapped, bool(check))
    return wrap(wrapped, bool(check))


def load(folder: str | os.PathLike[str], held: Mapping[str, Any] | None = None) -> Any:
    """The function or kernel that `tlaunch export` wrote to this folder, as a callable. It needs no Triton.

    `held` has the tensors that the function holds, by their names, as in a module's `state_dict()`.
    """
    if not isinstance(folder, (str, os.PathLike)):
        raise TypeError(f"tlaunch: load: expected the path of a folder, got {type(folder).__name__}")
    if held is not None and not isinstance(held, Mapping):
        raise TypeError(f"tlaunch: load: held: expected a mapping of tensors, got {type(held).__name__}")
    from .._export import reading
    from .loaded_function import load_function
    from .loaded_kernel import LoadedKernel

    path = Path(folder)
    manifest, binaries = reading.load(path)
    try:
        if "function" in manifest:
            return load_function(manifest, binaries, {} if held is None else held)
        if not held:
            return LoadedKernel(manifest, binaries)
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise reading.damaged(path, error) from error
    raise TypeError(
        f"tlaunch: load: held: expected nothing for the kernel in {path}, got {len(held)} tensors"
    )
