"""Tells whether the code of Triton's that tlaunch stands in for is the code that tlaunch knows.

A fork or a development build has the version number of a release. But a function that names a global or an
attribute which it names in no release does something that ours does not. _triton.py lists the names.
"""

from __future__ import annotations

import dis
import functools
import inspect
import types
from typing import Any

import triton

from .. import _triton


def why_unsupported() -> str | None:
    """Why nothing can be installed. A fork's `JITFunction.run` may call the launcher in another way."""
    if not _triton.OLDEST <= _triton.installed() <= _triton.NEWEST:
        return f"expected Triton {_triton.SUPPORTED}, got {triton.__version__}"
    return _why_unknown("JITFunction.run", jit_run_code(), _triton.JIT_RUN)


def is_tritons(function: Any) -> bool:
    """A wrapper may copy a function's `__module__`, but not its globals."""
    is_function = isinstance(function, types.FunctionType)
    return is_function and function.__globals__.get("__name__", "").startswith("triton.")


def why_changed(label: str, function: Any, known: str) -> str | None:
    """Why ours cannot stand in for the function. `known` is one of the lists in _triton.py."""
    if not is_tritons(function):
        return f"something else has replaced {label}"
    return _why_unknown(label, function.__code__, known)


def jit_run_code() -> types.CodeType:
    """That of Triton's own `JITFunction.run`, whatever has replaced it."""
    if is_tritons(run := inspect.unwrap(triton.JITFunction.run)):
        return run.__code__  # type: ignore[no-any-return]
    module: Any = inspect.getmodule(triton.KernelInterface)
    code: types.CodeType = module.__spec__.loader.get_code(module.__name__)
    for name in ("JITFunction", "run"):
        code = next(inner for inner in _inside(code) if inner.co_name == name)
    return code


def cdiv_code() -> types.CodeType | None:
    """That of `triton.cdiv`, if it has the instructions of one of the releases."""

    def steps(code: types.CodeType) -> tuple[int, list[tuple[str, Any]]]:
        return code.co_argcount, [(step.opname, step.argval) for step in dis.get_instructions(code)]

    code = getattr(getattr(triton.cdiv, "fn", None), "__code__", None)
    known = (lambda x, y: (x + y - 1) // y, lambda x, y: (x + (y - 1)) // y)
    return code if code and any(steps(code) == steps(one.__code__) for one in known) else None


@functools.cache
def _why_unknown(label: str, code: types.CodeType, known: str) -> str | None:
    if unknown := sorted(_names_in(code) - set(known.split())):
        return f"this build of Triton {triton.__version__} has its own {label}, which uses {unknown}"
    return None


def _inside(code: types.CodeType) -> list[types.CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, types.CodeType)]


def _names_in(code: types.CodeType) -> set[str]:
    return set(code.co_names).union(*map(_names_in, _inside(code)))
