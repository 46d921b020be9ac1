"""What one target's process is asked to export."""

from __future__ import annotations

import importlib
import inspect
import io
import marshal
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import CellType, FunctionType, ModuleType
from typing import Any

from .devices import Device
from .errors import ExportError, describe_exception
from .python_code import code_objects, is_jit, is_library
from .sizes import Size


@dataclass(frozen=True)
class Request:
    kernel: Any  # A path, or the kernel itself.
    kernel_name: str
    device: Device
    release: tuple[int, int]
    signatures: list[str]
    constants: dict[str, Any]
    choose: dict[str, Any]
    options: dict[str, Any]
    require: list[str]
    grid: str | Callable[[dict[str, Any]], Any] | None
    table: Any  # Its rows, a `Recorded`, or NO_TABLE.
    reset_to_zero: bool
    line_info: bool
    ptx: bool
    max_variants: int
    scratch: Path  # An empty folder, which the parent removes.
    sizes: dict[str, Size] | None = None  # Only a function has them. It then stands where the kernel does.

    @property
    def is_file(self) -> bool:
        return isinstance(self.kernel, Path)

    def to_bytes(self) -> bytes:
        data = io.BytesIO()
        try:
            _Pickler(data).dump(self)
        except (pickle.PicklingError, TypeError, AttributeError, ValueError, RecursionError) as error:
            raise ExportError(
                "a file is exported in a process of its own, which cannot be given this grid or constant "
                f"({describe_exception(error)}): write it as text, or pass the kernel itself"
            ) from error
        return data.getvalue()


def _function(code: bytes, scope: dict[str, Any], defaults: Any, named: Any, cells: list[Any]) -> Any:
    made = FunctionType(marshal.loads(code), scope, None, defaults[0], tuple(map(CellType, cells)))
    made.__kwdefaults__, made.__annotations__ = named, defaults[1]
    return made


class _Pickler(pickle.Pickler):
    """Sends lambdas and the script's own functions by value, since another process cannot import them."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            return importlib.import_module, (value.__name__,)
        if is_jit(value):
            if value.__module__.startswith("triton."):
                return getattr, (importlib.import_module(value.__module__), value.__name__)
            return type(value), (value.fn,)
        if not inspect.isfunction(value) or is_library(value.__module__):
            return NotImplemented
        names = {"__name__", *(name for code in code_objects(value.__code__) for name in code.co_names)}
        scope = {name: value.__globals__[name] for name in names & value.__globals__.keys()}
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        defaults = value.__defaults__, value.__annotations__
        return _function, (marshal.dumps(value.__code__), scope, defaults, value.__kwdefaults__, cells)
