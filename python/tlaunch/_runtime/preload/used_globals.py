"""Triton refuses a launch once a global that the kernel reads has changed, and so it must for ours.

It finds them while it works out a function's `cache_key`, which would take a third of a first call.
"""

from __future__ import annotations

import copy
from contextlib import ExitStack
from typing import Any

import triton
import triton.language as tl

from ..._export.python_code import code_objects
from ..._patching import patch

_NOTED = "_tlaunch_noted_globals"


def install(undo: ExitStack) -> None:
    """Whoever first asks for a `cache_key`, as `hash` does, makes Triton note the globals afresh."""
    stock = triton.JITFunction.cache_key

    def cache_key(function: Any) -> Any:
        key = stock.fget(function)
        if _NOTED in vars(function) and not key.startswith("recursion:"):
            function.used_global_vals = function.used_global_vals | vars(function).pop(_NOTED)
        return key

    patch(undo, triton.JITFunction, "cache_key", property(cache_key))


def keep(function: Any) -> None:
    """Lets Triton find them all. Those that were noted keep the values that they then had."""
    noted = function.used_global_vals
    _ = function.cache_key
    function.used_global_vals = function.used_global_vals | noted


def note(function: Any, read: list[tuple[str, Any]]) -> None:
    """`read` comes from the text, so it may have a word of a docstring."""
    found = {}
    for name, reader in read:
        if name in reader.__globals__ and any(
            name in code.co_names for code in code_objects(reader.__code__)
        ):
            value = reader.__globals__[name]
            if not isinstance(value, (tl.constexpr, tl.dtype)) or value != value:
                return keep(function)
            found[name, id(reader.__globals__)] = copy.deepcopy(value), reader.__globals__
    function.used_global_vals = found | function.used_global_vals
    if function.hash is None:
        vars(function)[_NOTED] = function.used_global_vals
    return None
