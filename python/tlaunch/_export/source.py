"""Runs the file that defines a kernel, and notes every file that went into it."""

from __future__ import annotations

import os
import runpy
import sys
import sysconfig
import traceback
from collections.abc import Iterable, Mapping
from functools import reduce
from pathlib import Path
from typing import Any

import triton
import triton.language as tl

from .._imports import disable_install
from .device_queries import check_answered
from .errors import ExportError, describe_exception
from .kernel import Kernel, layers_of
from .python_code import is_jit
from .values import is_named_tuple_type

_opened: set[str] = set()
_written: set[str] = set()


def _note_opened(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and isinstance(arguments[0], (str, bytes, os.PathLike)):
        is_read = arguments[2] & (os.O_WRONLY | os.O_RDWR) == 0
        (_opened if is_read else _written).add(os.path.abspath(os.fsdecode(arguments[0])))


def _undecorated(function: Any = None, **_: object) -> Any:
    return _undecorated if function is None else function


def _run(path: Path) -> dict[str, Any]:
    sys.path.insert(0, str(path.resolve().parent))
    sys.argv = [str(path)]
    sys.addaudithook(_note_opened)
    disable_install()  # The copy of tlaunch that CMake runs has no launcher.
    vars(sys.modules["tlaunch"])["function"] = _undecorated
    try:
        scope = runpy.run_path(str(path), run_name=path.stem)
    except (Exception, SystemExit) as error:
        check_answered()
        last = traceback.extract_tb(error.__traceback__)[-1]
        place = "" if isinstance(error, SyntaxError) else f" ({last.filename}:{last.lineno})"
        raise ExportError(f"{path} cannot be run: {describe_exception(error)}{place}") from error
    check_answered()
    return scope


def load_function(path: Path, name: str) -> tuple[Any, dict[str, Any]]:
    """The function, and the file's globals. A name with dots leads to a method, or into a module."""
    scope = _run(path)
    first, *rest = name.split(".")
    if first not in scope:
        names = [key for key, value in scope.items() if getattr(value, "__module__", None) == path.stem]
        raise ExportError(f"{path} has no function {first!r}; it has {', '.join(names) or 'none'}")
    try:
        return reduce(getattr, rest, scope[first]), scope
    except AttributeError as error:
        raise ExportError(f"{path} has no function {name!r}: {error}") from error


def load(path: Path, name: str) -> tuple[Kernel, dict[str, Any]]:
    """The kernel, and the file's globals."""
    scope = _run(path)
    if name not in scope:
        kernels = [key for key, value in scope.items() if not isinstance(value, type) and layers_of(value)]
        raise ExportError(f"{path} has no kernel {name!r}; it has {', '.join(kernels) or 'none'}")
    return Kernel.of(scope[name]), scope


def names_for_constants(*scopes: Mapping[str, Any]) -> dict[str, Any]:
    """What a signature may name: plain values, @triton.jit functions, layouts and classes of named tuples."""
    kinds = (type(None), int, float, str, tuple, tl.dtype, tl.constexpr, triton.JITFunction)
    return {
        name: value.value if isinstance(value, tl.constexpr) else value
        for scope in scopes
        for name, value in scope.items()
        if isinstance(value, kinds)
        or is_named_tuple_type(value)
        or (type(value).__module__.startswith("triton.") and is_jit(value))
        or type(value).__name__.endswith("Layout")
    }


def _install_records(files: Iterable[Path]) -> Iterable[Path]:
    """An upgrade removes these, even if the installer gives the new files old dates."""
    packages: dict[Path, set[str]] = {}
    for file in files:
        for folder in file.parents:
            if folder.name in ("site-packages", "dist-packages") or str(folder) in sys.path:
                packages.setdefault(folder, set()).add(file.relative_to(folder).parts[0])
                break
    for folder, names in packages.items():
        for record in folder.glob("*.dist-info/RECORD"):
            listed = {
                line.partition("/")[0].partition(",")[0] for line in record.read_text("utf-8").splitlines()
            }
            if listed & names:
                yield record


def files_touched() -> set[str]:
    """Modules, and the files that were read but not written."""
    modules = (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
    passing = ("/proc/", "/sys/", "/dev/", "/etc/", "/run/", triton.knobs.cache.dir + os.sep)
    data = (file for file in _opened - _written if not file.startswith(passing) and not file.endswith(".pyc"))
    return {file for file in (*modules, *data) if isinstance(file, str)}


def inputs_among(touched: Iterable[str]) -> set[Path]:
    """Without Python's own files and ours, and with a file for each installed package."""
    library, ours = sysconfig.get_path("stdlib"), str(Path(__file__).parents[1])
    files = {
        Path(os.path.abspath(file))
        for file in touched
        if os.path.isfile(file) and not file.startswith(ours)
        if not file.startswith(library) or "-packages/" in file
    }
    return files | set(_install_records(files))
