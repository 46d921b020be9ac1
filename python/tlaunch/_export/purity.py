"""Reads host code for what stand-ins cannot see: state outside the arguments, and tests of identity."""

from __future__ import annotations

import builtins
import dis
import enum
import functools
import importlib
import inspect
import itertools
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

import triton.language as tl

from .errors import ExportError
from .python_code import code_objects, is_jit

_PURE_MODULES = ("triton", "torch", "math", "operator", "functools", "itertools", "builtins", "numbers")
_MACHINE_QUERIES = {"open", "globals", "eval", "exec", "input", "__import__"}
_IDENTITY_FUNCTIONS = {"id", "is_", "is_not"}
_IMMUTABLE = (
    type(None),
    int,
    float,
    str,
    bytes,
    range,
    frozenset,
    enum.Enum,
    enum.EnumMeta,
    tl.dtype,
    tl.constexpr,
)
_NAMING = ("LOAD_GLOBAL", "LOAD_ATTR", "LOAD_METHOD")


@dataclass
class Reach:
    """What a function leads to. Each problem is a reason to refuse it."""

    functions: list[Any] = field(default_factory=list)
    values: list[Any] = field(default_factory=list)  # Constants and containers.
    state: str = ""
    tensor_identity: str = ""
    number_identity: str = ""


def _package_of(value: Any) -> str:
    module = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    return str(module).split(".")[0].lstrip("_")


class _Reader:
    def __init__(self, may_read: bool) -> None:
        self.found, self._may_read, self._visited = Reach(), may_read, set[tuple[int, int]]()

    def _has_state(self, problem: str) -> None:
        self.found.state = self.found.state or problem

    def value(self, name: str, value: Any, attributes: frozenset[str] = frozenset()) -> None:
        """`attributes` are the names that the code which uses `value` mentions."""
        visit = id(value), hash(attributes) * isinstance(value, ModuleType)
        if visit in self._visited:
            return
        self._visited.add(visit)
        package, parts = _package_of(value), list[Any]()
        is_pure = package in _PURE_MODULES
        if isinstance(value, functools.partial):
            parts = [value.func, *value.args, *value.keywords.values()]
        elif type(value).__name__ == "_lru_cache_wrapper":
            parts = [value.__wrapped__]
        elif isinstance(value, (tuple, list, set, dict)):
            self.found.values.append(value)
            parts = list(value.values() if isinstance(value, dict) else value)
            if not self._may_read and not isinstance(value, tuple):
                self._has_state(f"it uses {name}, a {type(value).__name__} that is not an argument")
        elif inspect.isfunction(value) and not is_pure and package != "tlaunch":
            self._function(value)
        elif isinstance(value, ModuleType) and not is_pure and package not in sys.stdlib_module_names:
            for key in sorted(attributes & vars(value).keys()):
                self.value(f"{name}.{key}", vars(value)[key], attributes)
        elif isinstance(value, _IMMUTABLE) or type(value).__name__.endswith(("dtype", "Layout")):
            self.found.values.append(value)
        else:
            is_method = not isinstance(getattr(value, "__self__", None), (type(None), ModuleType))
            is_code = inspect.isroutine(value) or isinstance(value, (type, ModuleType))
            is_ours = package == "tlaunch"  # Such as the cdiv of `install()`.
            if not is_jit(value) and not is_ours and (not is_pure or is_method or not is_code):
                self._has_state(f"it uses {name}, a {type(value).__name__} that is not an argument")
        for part in parts:
            self.value(name, part, attributes)

    def _identity_test(self, before: Sequence[dis.Instruction], scope: dict[str, Any]) -> None:
        """A stand-in cannot see `is`. That is harmless only beside something that no argument can be."""
        effects = (dis.stack_effect(step.opcode, step.arg, jump=False) for step in reversed(before))
        length = next((at for at, depth in enumerate(itertools.accumulate(effects), 1) if depth == 1), 0)
        for last in (before[-1], *before[-length - 1 : -length]):  # The last step of each operand.
            is_named = last.opname in ("LOAD_GLOBAL", "LOAD_DEREF") and last.argval in scope
            if is_named or last.opname in ("LOAD_CONST", "LOAD_SMALL_INT"):
                if isinstance(value := scope[last.argval] if is_named else last.argval, (int, float)):
                    self.found.number_identity = f"it compares with `is {value}`; use == instead"
                return
            if last.opname == "LOAD_ATTR" and last.argval != "base":
                return
        self.found.tensor_identity = "it compares arguments with `is`, which C++ cannot; compare data_ptr()"

    def _function(self, function: Any) -> None:
        self.found.functions.append(function)
        code = function.__code__
        used = {
            name: cell.cell_contents
            for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True)
        }
        used["a default value"] = (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values())
        steps = [step for inner in code_objects(code) for step in dis.get_instructions(inner)]
        for at, step in enumerate(steps):
            if step.opname == "IS_OP":
                self._identity_test(steps[:at], vars(builtins) | function.__globals__ | used)
        for step in steps:
            operation, name = step.opname, step.argval
            if operation == "STORE_GLOBAL" or (operation == "STORE_DEREF" and name in code.co_freevars):
                self._has_state(f"it changes {name}, which is not an argument")
            elif operation == "STORE_ATTR" and name not in ("block_shape", "layout"):
                self._has_state(f"it changes .{name}")
            elif operation == "IMPORT_NAME" and name.split(".")[0] in _PURE_MODULES:
                importlib.import_module(name)  # So that a tensor's dtype is PyTorch's own from the start.
            elif operation == "IMPORT_NAME" or (operation in _NAMING and name in _MACHINE_QUERIES):
                self._has_state(f"it uses {name}, and so may depend on this machine")
            elif operation in _NAMING and name in _IDENTITY_FUNCTIONS:
                self.found.tensor_identity = f"it uses {name}(), and C++ has no identity of arguments"
            elif operation == "LOAD_GLOBAL" and name in function.__globals__:
                used[name] = function.__globals__[name]
        attributes = frozenset(step.argval for step in steps if step.opname in _NAMING)
        for name, value in used.items():
            self.value(name, value, attributes)


_reaches: dict[tuple[int, bool], tuple[Any, Reach]] = {}


def reach_of(function: Any, may_read: bool = True) -> Reach:
    """Without `may_read`, even a list or dict counts as state, since the function is run for its effects."""
    if (id(function), may_read) not in _reaches:
        reader = _Reader(may_read)
        try:
            reader.value("an object", function)
        except (ImportError, ValueError) as error:
            raise ExportError(f"it cannot be read: {error}") from error
        _reaches[id(function), may_read] = function, reader.found
    return _reaches[id(function), may_read][1]
