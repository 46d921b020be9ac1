"""What Triton's cache key records of an argument, and whether the installed Triton agrees.

The fast path never works out a key. It sorts calls into classes (fingerprint.hpp), and trusts that Triton
gives all calls of a class one key. If a Triton told more calls apart, some would get the wrong binary.
"""

from __future__ import annotations

import enum
import importlib
import inspect
import itertools
import types
from dataclasses import dataclass
from typing import Any

import triton.language as tl

from .. import _triton
from . import known_triton

_jit: Any = importlib.import_module("triton.runtime.jit")  # the attribute of that name is the decorator

_OF_BACKEND = (
    "get_arg_specialization",
    "get_int_specialization",
    "get_tensor_specialization",
    "is_within_2gb",
)
_OF_MODULE = ("create_function_from_signature", "compute_cache_key")

_verdicts: dict[tuple[Any, ...], str | None] = {}


class Records(enum.IntFlag):
    """`records` in fingerprint.hpp."""

    VALUE = 1
    TYPE = 2
    ONE_AND_RANGE = 4
    ALIGNMENT = 8


def recorded(parameter: Any) -> Records:
    if parameter.is_constexpr:
        return Records.VALUE
    annotation = parameter.annotation_type
    records = Records(0) if annotation else Records.TYPE
    if parameter.do_not_specialize or annotation == "u1" or annotation.startswith(("fp", "bf")):
        return records
    records |= Records.ONE_AND_RANGE
    return records if parameter.do_not_specialize_on_alignment else records | Records.ALIGNMENT


def rules_of(backend: Any, binder: Any) -> tuple[tuple[str, Any], ...]:
    """The functions that decide a call's key, by name."""
    owners = [vars(owner) for owner in (backend, *type(backend).__mro__[:-1])]
    found = [(name, owner[name]) for owner in owners for name in _OF_BACKEND if name in owner]
    found += [(name, vars(_jit)[name]) for name in _OF_MODULE if name in vars(_jit)]
    specialise = getattr(binder, "__globals__", {}).get("specialize_impl")
    found.append(("specialize_impl", specialise))
    # Up to 3.5 it keeps the backend's function as that was when the binder was made.
    for cell in getattr(specialise, "__closure__", None) or ():
        if isinstance(cell.cell_contents, types.FunctionType):
            found.append(("specialize_impl", cell.cell_contents))
    return tuple(found)


def why_unknown(backend: Any, rules: tuple[tuple[str, Any], ...], has_pointer_ranges: bool) -> str | None:
    """Rules in Python are read. Since some are in C++, all are also tried."""
    for name, rule in rules:
        function = rule.__func__ if isinstance(rule, staticmethod) else rule
        if not isinstance(function, types.BuiltinFunctionType) and (
            problem := known_triton.why_changed(name, function, _triton.SPECIALISATION)
        ):
            return problem
    # Each binder may have its own `specialize_impl`, made from the same code.
    key = (type(backend), *(getattr(rule, "__code__", rule) for _, rule in rules))
    if key not in _verdicts:
        _verdicts[key] = _try_rules(backend, has_pointer_ranges)
    return _verdicts[key]


@dataclass
class _Buffer:
    address: int
    size: int
    dtype = tl.float32

    def data_ptr(self) -> int:
        return self.address

    def ptr_range(self) -> int:
        return self.size


def _samples() -> list[Any]:
    powers = [2**exponent for exponent in (5, 6, 7, 8, 10, 12, 15, 16, 24, 31, 32, 62)]
    integers = [
        *range(-2, 18),
        24,
        48,
        *powers,
        *(-power for power in powers),
        *(power - 1 for power in powers),
    ]
    buffers = [_Buffer(2**20 + offset, 4096) for offset in (0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 1024)]
    buffers += [_Buffer(address, size) for address in (0, 2**40) for size in (0, 2**31 - 1, 2**31, 2**33)]
    return [*integers, 2**63, 2**64 - 1, *buffers, 0.0, 1.0, -0.5, 16.0, 1e300, False, True]


def _class_of(value: Any, records: Records, has_pointer_ranges: bool) -> tuple[Any, ...]:
    """As fingerprint.hpp sorts it."""
    if isinstance(value, _Buffer):
        number, width, is_special = value.address, 0, has_pointer_ranges and value.size < 2**31
    elif type(value) is int:
        number, width, is_special = (
            value,
            0 if -(2**31) <= value < 2**31 else 1 + (value >= 2**63),
            value == 1,
        )
    else:
        return (type(value),)
    facts = {Records.TYPE: width, Records.ONE_AND_RANGE: is_special, Records.ALIGNMENT: number % 16 == 0}
    return type(value), *(fact for record, fact in facts.items() if record in records)


def _try_rules(backend: Any, has_pointer_ranges: bool) -> str | None:
    """Gives Triton's binder each sample, for each kind of parameter."""
    annotations = (inspect.Parameter.empty, tl.int64, tl.float32, tl.int1)
    opt_outs = ((False, False), (True, False), (False, True))
    declared, parameters = [], []
    for index, (annotation, flags) in enumerate(itertools.product(annotations, opt_outs)):
        declared.append(
            inspect.Parameter(f"p{index}", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=annotation)
        )
        parameters.append(_jit.KernelParam(index, declared[-1], *flags))
    binder = _jit.create_function_from_signature(inspect.Signature(declared), parameters, backend)
    kinds = [recorded(parameter) for parameter in parameters]
    first_of_class: dict[tuple[Any, ...], tuple[Any, Any]] = {}
    for value in _samples():
        classes = {kind: _class_of(value, kind, has_pointer_ranges) for kind in set(kinds)}
        for index, key in enumerate(binder(*[value] * len(parameters))[1]):
            first, first_key = first_of_class.setdefault((index, classes[kinds[index]]), (value, key))
            if key != first_key:
                return f"this build of Triton specialises {first} as {first_key}, but {value} as {key}"
    return None
