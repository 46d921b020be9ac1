"""Typed, fast launchers for compiled Triton kernels. Importing this package imports nothing else."""

from __future__ import annotations

import importlib
import os
from typing import Any

__version__ = "0.1.0"

# Each name is imported from its module when it is first used.
_LAZY = {
    "export": "_export.exporter",
    "ExportError": "_export.errors",
    "function": "_function",
    "load": "_function",
    "install": "_runtime",
    "uninstall": "_runtime",
    "stats": "_runtime",
    "Stats": "_runtime",
    "Fallback": "_runtime",
    "PreloadError": "_runtime",
}


def get_include() -> str:
    """The folder to put on a C++ compiler's include path."""
    here = os.path.dirname(os.path.abspath(__file__))
    shipped = os.path.join(here, "include")
    return shipped if os.path.isdir(shipped) else os.path.normpath(os.path.join(here, "..", "..", "include"))


def get_cmake_dir() -> str:
    """The `tlaunch_DIR` for CMake's `find_package(tlaunch)`, in an installed package."""
    return os.path.join(os.path.dirname(os.path.abspath(__file__)), "share", "cmake", "tlaunch")


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'tlaunch' has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_LAZY[name]}"), name)
