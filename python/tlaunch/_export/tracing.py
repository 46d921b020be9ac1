"""Runs a kernel's host code (heuristics, hooks, grids) on stand-ins, to learn what it does at any launch."""

from __future__ import annotations

import dis
import enum
import functools
import inspect
import itertools
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from types import CodeType, ModuleType
from typing import Any, NoReturn, TypeVar

import triton
import triton.language as tl
from triton.tools.tensor_descriptor import TensorDescriptor

from . import symbolic
from .errors import ExportError, describe_exception
from .signature import INTEGERS, Argument, Tree, map_leaves
from .symbolic import Decisions, Symbol

_T = TypeVar("_T")
_TORCH_FP8 = {
    "fp8e4nv": "float8_e4m3fn",
    "fp8e5": "float8_e5m2",
    "fp8e4b8": "float8_e4m3fnuz",
    "fp8e5b16": "float8_e5m2fnuz",
}
_PURE_MODULES = ("triton", "torch", "math", "operator", "functools", "itertools", "builtins")
_MACHINE_QUERIES = {"cuda", "version", "get_device_properties", "open", "globals", "eval", "exec"}
_IMMUTABLE = (type(None), int, float, str, bytes, frozenset, enum.Enum, enum.EnumMeta, tl.dtype, tl.constexpr)


class _Unknown:
    """A value that the launch cannot compute with."""

    def __init__(self, name: str) -> None:
        self._name = name

    def _refuse(self, *_: object) -> NoReturn:
        symbolic.refuse(f"it depends on the value of {self._name}, which is not an integer")

    def __getattr__(self, attribute: str) -> NoReturn:
        symbolic.refuse(f"it uses {self._name}.{attribute}, which an exported launch does not have")

    __bool__ = __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = _refuse
    __add__ = __sub__ = __mul__ = __floordiv__ = __mod__ = __and__ = _refuse


class _Tensor(_Unknown):
    def __init__(self, name: str, dtype: str, zeroes: list[str] | None) -> None:
        super().__init__(name)
        self._zeroes, self._element = zeroes, tl.dtype(_triton_name(dtype))
        in_torch = _TORCH_FP8.get(dtype, "bool" if dtype == "u1" else self._element.codegen_name())
        self.dtype = getattr(sys.modules.get("torch"), in_torch, self._element)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return getattr(sys.modules.get("torch"), "Tensor", _Tensor)

    def element_size(self) -> int:
        return max(int(self._element.primitive_bitwidth) // 8, 1)

    def data_ptr(self) -> Symbol:
        return Symbol(self._name) if self._zeroes is not None else self.__getattr__("data_ptr")

    def zero_(self) -> _Tensor:
        if self._zeroes is None:
            self.__getattr__("zero_")
        self._zeroes.append(self._name)
        return self

    def fill_(self, value: object) -> _Tensor:
        return self.zero_() if repr(value) in ("0", "0.0", "False") else self.__getattr__(f"fill_({value})")


def _triton_name(dtype: str) -> str:
    prefix = "int" if dtype[0] == "i" or dtype == "u1" else "uint"
    return prefix + dtype[1:] if dtype in INTEGERS else dtype


@dataclass
class Effects:
    """What host code did to its arguments."""

    zeroes: list[str] = field(default_factory=list)
    blocks: dict[str, tuple[int, ...]] = field(default_factory=dict)


class _Arguments:
    """Stand-ins for one run."""

    def __init__(self, arguments: Mapping[str, Tree], options: Mapping[str, Any]) -> None:
        self._zeroes: list[str] = []
        self._descriptors: dict[str, tuple[Any, dict[str, Any]]] = {}
        self.values = dict(options)
        for name, tree in arguments.items():
            if isinstance(tree, tuple) or tree.kind != "supplied":
                self.values[name] = map_leaves(self._stand_in, name, tree)

    def _stand_in(self, name: str, argument: Argument) -> Any:
        if argument.kind == "constant" or argument.value is not None:
            return argument.value
        if argument.kind == "pointer":
            return _Tensor(name, argument.dtype, self._zeroes)
        if argument.kind == "scalar":
            return (
                Symbol(name, is_bool=argument.dtype == "u1") if argument.dtype in INTEGERS else _Unknown(name)
            )
        fields: dict[str, Any] = {key: _Unknown(f"{name}.{key}") for key in ("padding", "round_f32_to_tf32")}
        fields["base"] = _Tensor(f"{name}.base", argument.dtype, None)
        for key in ("shape", "strides"):
            fields[key] = tuple(Symbol(f"{name}.{key}[{axis}]") for axis in range(len(argument.block)))
        descriptor = TensorDescriptor.__new__(TensorDescriptor)
        fields["block_shape"] = list(argument.block)
        vars(descriptor).update(fields)
        self._descriptors[name] = descriptor, fields | {"block_shape": argument.block}
        return descriptor

    def effects(self) -> Effects:
        effects = Effects(sorted(set(self._zeroes)))
        for name, (descriptor, before) in self._descriptors.items():
            for key, value in vars(descriptor).items():
                if key != "block_shape" and value is not before.get(key):
                    raise ExportError(f"it changes {name}.{key}")
            block = tuple(descriptor.block_shape)
            if any(map(symbolic.is_symbol, block)) or len(block) != len(before["block_shape"]):
                raise ExportError(f"it sets {name}.block_shape to other than a constant of the same rank")
            if block != before["block_shape"]:
                effects.blocks[name] = block
        return effects


def _code_objects(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code_objects(constant)


def _reached_functions(name: str, value: Any, may_read: bool, found: list[Any]) -> None:
    """Collects the user's functions that `value` leads to. Refuses state, which stand-ins cannot watch."""
    module = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    is_library = str(module).split(".")[0].lstrip("_") in _PURE_MODULES
    parts: list[Any] = []
    if isinstance(value, functools.partial):
        parts = [value.func, *value.args, *value.keywords.values()]
    elif isinstance(value, tuple) or (may_read and isinstance(value, (list, set, dict))):
        parts = list(value.values() if isinstance(value, dict) else value)
    elif inspect.isfunction(value) and not is_library:
        if not any(value is seen for seen in found):
            found.append(value)
            _check_function(value, may_read, found)
    elif not isinstance(value, _IMMUTABLE) and type(value).__name__ != "dtype":
        is_method = not isinstance(getattr(value, "__self__", None), (type(None), ModuleType))
        is_code = (
            inspect.isroutine(value) or isinstance(value, (type, ModuleType)) or hasattr(value, "cache_key")
        )
        if not is_library or is_method or not is_code:
            raise ExportError(f"it uses {name}, a {type(value).__name__} that is not an argument")
    for part in parts:
        _reached_functions(name, part, may_read, found)


def _check_function(function: Any, may_read: bool, found: list[Any]) -> None:
    code = function.__code__
    cells = function.__closure__ or ()
    used = {name: cell.cell_contents for name, cell in zip(code.co_freevars, cells, strict=True)}
    used["a default value"] = (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values())
    steps = [step for inner in _code_objects(code) for step in dis.get_instructions(inner)]
    for before, step in itertools.pairwise(steps):
        # A stand-in cannot see `is`, and would never be the one or the other.
        if step.opname == "IS_OP" and before.opname == "LOAD_CONST" and isinstance(before.argval, bool):
            raise ExportError(f"it compares with `is {before.argval}`; use == instead")
    for step in steps:
        if step.opname == "STORE_GLOBAL" or (
            step.opname == "STORE_DEREF" and step.argval in code.co_freevars
        ):
            raise ExportError(f"it changes {step.argval}, which is not an argument")
        if step.opname == "STORE_ATTR" and step.argval != "block_shape":
            raise ExportError(f"it changes .{step.argval}")
        is_foreign = step.opname == "IMPORT_NAME" and step.argval.split(".")[0] not in _PURE_MODULES
        is_name = step.opname in ("LOAD_GLOBAL", "LOAD_ATTR", "LOAD_METHOD")
        if is_foreign or (is_name and step.argval in _MACHINE_QUERIES):
            raise ExportError(f"it uses {step.argval}, and so may depend on this machine")
        if step.opname == "LOAD_GLOBAL" and step.argval in function.__globals__:
            used[step.argval] = function.__globals__[step.argval]
    for name, value in used.items():
        _reached_functions(name, value, may_read, found)


def trace(
    what: str,
    function: Callable[..., Any] | None,
    work: Callable[[dict[str, Any]], _T],
    arguments: Mapping[str, Tree],
    options: Mapping[str, Any],
    is_hook: bool = False,
) -> list[tuple[Decisions, tuple[_T, Effects]]]:
    """Follows `work(values)`, which calls the user's `function`, down every branch. `what` names it."""

    def run() -> tuple[_T, Effects]:
        stand_ins = _Arguments(arguments, options)
        outcome, effects = work(stand_ins.values), stand_ins.effects()
        if not is_hook and effects != Effects():
            raise ExportError("it changes its arguments")
        return outcome, effects

    try:
        reached: list[Any] = []
        _reached_functions("an object", function, not is_hook, reached)
        with ExitStack() as patches:
            # Triton's own versions would trace to long chains of bit operations.
            swaps = [
                (getattr(triton, ours.__name__), ours) for ours in (symbolic.cdiv, symbolic.next_power_of_2)
            ]
            for scope in (vars(triton), *(found.__globals__ for found in reached)):
                for theirs, ours in swaps:
                    for name in [name for name, value in scope.items() if value is theirs]:
                        patches.callback(scope.__setitem__, name, theirs)
                        scope[name] = ours
            return symbolic.explore(run)
    except Exception as error:
        reason = str(error) if isinstance(error, ExportError) else describe_exception(error)
        raise ExportError(f"cannot export {what}: {reason}") from error
