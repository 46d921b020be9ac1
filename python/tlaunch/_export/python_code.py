"""Questions about Python's functions and modules, which every reader of a user's code asks."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from types import CodeType
from typing import Any


def is_jit(value: Any) -> bool:
    """A @triton.jit or constexpr function. Triton's releases give them no one base class."""
    return hasattr(type(value), "cache_key") and hasattr(value, "src")


def is_library(module: Any) -> bool:
    """Whether the module of this name changes only with the release of Python, Triton or PyTorch."""
    package = str(module).partition(".")[0]
    if package in sys.stdlib_module_names:  # A user's module may have such a name.
        file = getattr(sys.modules.get(package), "__file__", None)
        return file is None or file.startswith(os.path.dirname(os.__file__))
    return package in ("triton", "torch", "numpy", "tlaunch")


def code_objects(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_objects(constant)


def captured_by(function: Any) -> dict[str, Any]:
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return {name: cell.cell_contents for name, cell in cells if "empty" not in repr(cell)}
