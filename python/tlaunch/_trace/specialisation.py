"""Which binary Triton would pick for a launch. Triton's own binder is asked."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from operator import getitem
from types import SimpleNamespace
from typing import Any

import triton

from .._export.compiled import arguments_of
from .._export.options import AMBIENT_OPTIONS, backend_of, resolved
from .._export.signature import INTEGERS, Argument, leaves, map_leaves
from .._export.targets import Target
from .._export.variants import Variant
from .refusals import UNSUPPORTED, Untraceable
from .run import Constant, Descriptor, Launch, Number, Real, Sample, View, formula, value_of

_LARGEST_I32 = (1 << 31) - 1


def address_of(view: View) -> Number:
    """Up to a multiple of any alignment that matters."""
    if not view.buffer.name or view.offset == 0:
        return view.buffer.name or view.offset
    return formula("{} + {}", view.buffer.name, view.offset)


def tests_of(launch: Launch, target: Target) -> Iterator[str]:
    """Two calls for which each of these comes out the same get the same binary."""
    parameters = launch.function.params
    for _, path, value in leaves(launch.values):
        own, tests = parameters[path[0]], list[Number]()
        is_specialised = len(path) > 1 or not own.do_not_specialize
        is_aligned = len(path) > 1 or (is_specialised and not own.do_not_specialize_on_alignment)
        if isinstance(value, View):
            tests += [formula("{} % 16 == 0", address_of(value))] * is_aligned
            tests += [formula(f"{{}} <= {_LARGEST_I32}", value.buffer.bytes)] * (target.backend == "hip")
        elif isinstance(value, str):
            tests += [formula("{} == 1", value)] * is_specialised + [
                formula("{} % 16 == 0", value)
            ] * is_aligned
            tests += [formula(f"{{}} <= {_LARGEST_I32}", value), formula(f"{{}} >= {~_LARGEST_I32}", value)]
        yield from (test for test in tests if isinstance(test, str))


@dataclass
class _Pointer:
    dtype: Any
    address: int
    bytes: int

    def data_ptr(self) -> int:
        return self.address

    def ptr_range(self) -> int:
        return self.bytes


def stand_ins_of(launch: Launch, sample: Sample) -> dict[str, Any]:
    """Arguments that Triton specialises as it would those of this call."""

    def stand_in(_: str, value: Any) -> Any:
        if isinstance(value, View):
            return _Pointer(
                value.dtype, value_of(address_of(value), sample), value_of(value.buffer.bytes, sample)
            )
        if isinstance(value, Descriptor):
            descriptor = copy.copy(value.source)
            descriptor.base = stand_in("", value.view)
            return descriptor
        if isinstance(value, (Real, float)):
            return 0.5
        return value.value if isinstance(value, Constant) else value_of(value, sample)

    return {name: map_leaves(stand_in, name, tree) for name, tree in launch.values.items()}


def _as_chosen(variant: Variant) -> Variant:
    """No caller passes a constant."""
    return variant.with_leaves(lambda _, leaf: replace(leaf, chosen=leaf.kind == "constant"))


def variant_of(launch: Launch, sample: Sample, target: Target) -> Variant:
    function, values = launch.function, stand_ins_of(launch, sample)
    if unknown := launch.options.keys() - {*values, *AMBIENT_OPTIONS, *resolved(target, {})}:
        raise Untraceable(
            UNSUPPORTED, f"{function.__name__} is given {min(unknown)}, which {target.arch} lacks"
        )
    binder = function.device_caches[triton.runtime.driver.active.get_current_device()][-1]
    try:
        types, assumed = zip(*binder(**values)[1], strict=True)
    except TypeError as error:
        raise Untraceable(
            UNSUPPORTED, f"Triton refuses an argument of {function.__name__}: {error}", ""
        ) from error
    source = SimpleNamespace(
        fn=function, signature=dict(zip(values, types, strict=True)), constants={}, attrs={}
    )
    for _, path, spelled in leaves(source.signature):
        if spelled == "constexpr":
            source.constants[path] = reduce(getitem, path, list(values.values()))
        elif isinstance(marks := reduce(getitem, path, assumed), str):
            source.attrs[path] = backend_of(target).parse_attr(marks)
    arguments = arguments_of(SimpleNamespace(src=source))
    return _as_chosen(Variant(target, arguments, launch.options, config=launch.config, keys=launch.keys))


def compiled_variant(compiled: Any, target: Target) -> Variant:
    return _as_chosen(Variant(target, arguments_of(compiled), {}))


def general_twin(variant: Variant, launch: Launch, wide: set[str]) -> Variant:
    """`wide` are the integers that may need 64 bits. Python has seen some addresses, which stay aligned."""
    values = {name: value for name, _, value in leaves(launch.values)}

    def general(name: str, leaf: Argument) -> Argument:
        value = values.get(name)
        if leaf.kind == "pointer":
            is_known = isinstance(value, View) and value.buffer.is_address_read
            return replace(leaf, multiple=leaf.multiple if is_known else 1, under_2gib=False)
        if leaf.kind == "scalar" and leaf.dtype in INTEGERS:
            folded = leaf.value if isinstance(value, int) else None
            return replace(leaf, multiple=1, value=folded, dtype="i64" if name in wide else leaf.dtype)
        return leaf

    return variant.with_leaves(general)
