"""What host code is given in place of real arguments. They refuse what a C++ launch cannot know."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NoReturn

import triton.language as tl

from . import symbolic
from .errors import ExportError
from .signature import INTEGERS, Argument, leaves, map_leaves, triton_dtype_name
from .symbolic import StandIn, Symbol
from .values import parse_value
from .variants import Variant

# A value for each integer, float and address, by its name in an expression. Those left out stay unknown.
Sample = Mapping[str, Any]

_TORCH_NAMES = {
    "u1": "bool",
    "fp8e4nv": "float8_e4m3fn",
    "fp8e5": "float8_e5m2",
    "fp8e4b8": "float8_e4m3fnuz",
    "fp8e5b16": "float8_e5m2fnuz",
}


class _Unknown(StandIn):
    """A value that the launch cannot compute with."""

    def __init__(self, name: str, kind: type = float) -> None:
        self._name, self._kind = name, kind

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return self._kind

    def _refuse(self, *_: object) -> NoReturn:
        symbolic.refuse(f"it depends on the value of {self._name}, which is not an integer")

    def _lacks(self, attribute: str) -> NoReturn:
        symbolic.refuse(f"it uses {self._name}.{attribute}, which an exported launch does not have")

    def __getattr__(self, attribute: str) -> NoReturn:
        if hasattr(self._kind, attribute) or (self._kind is Tensor and not attribute.startswith("_")):
            self._lacks(attribute)
        raise AttributeError(attribute)


@dataclass(frozen=True, repr=False)
class _Dtype:
    """Behaves as PyTorch's, for a source that has not imported PyTorch."""

    _name: str
    itemsize: int
    is_floating_point: bool
    is_signed: bool
    is_complex: bool = False

    def __repr__(self) -> str:
        return f"torch.{self._name}"


_dtypes: dict[str, _Dtype] = {}


def torch_dtype(dtype: str) -> Any:
    element = tl.dtype(triton_dtype_name(dtype))
    name = _TORCH_NAMES.get(dtype, element.codegen_name())
    own = _Dtype(name, max(element.primitive_bitwidth // 8, 1), dtype not in INTEGERS, dtype[0] != "u")
    return getattr(sys.modules.get("torch"), name, _dtypes.setdefault(dtype, own))


class Tensor(_Unknown):
    def __init__(self, name: str, dtype: Any, size: int, address: Any, zeroes: list[str] | None) -> None:
        super().__init__(name, getattr(sys.modules.get("torch"), "Tensor", Tensor))
        self.dtype, self._size, self._address, self._zeroes = dtype, size, address, zeroes

    def __getattr__(self, attribute: str) -> NoReturn:
        if attribute.startswith("_"):
            super().__getattr__(attribute)
        self._lacks(attribute)

    def _index(self, *_: object) -> NoReturn:
        symbolic.refuse(f"it indexes {self._name}, which for an exported launch is a TypeError")

    __len__ = __iter__ = __getitem__ = __setitem__ = __contains__ = _index

    def element_size(self) -> int:
        return self._size

    def data_ptr(self) -> Any:
        return self._address if self._zeroes is not None else self._lacks("data_ptr")

    def zero_(self) -> Tensor:
        if self._zeroes is None:
            self._lacks("zero_")
        self._zeroes.append(self._name)
        return self

    def fill_(self, value: object) -> Tensor:
        return self.zero_() if repr(value) in ("0", "0.0", "False") else self._lacks(f"fill_({value})")


@dataclass
class Effects:
    """What host code did to its arguments."""

    zeroes: list[str] = field(default_factory=list)
    blocks: dict[str, tuple[int, ...]] = field(default_factory=dict)
    layouts: dict[str, str] = field(default_factory=dict)


class Arguments:
    """Stand-ins for one run. With a sample, numbers are real, and tensors at one address are one object."""

    def __init__(self, variant: Variant, sample: Sample | None = None) -> None:
        self._variant, self._sample = variant, sample or {}
        self._zeroes: list[str] = []
        self._tensors: dict[Any, Tensor] = {}
        self._descriptors: dict[str, tuple[Any, dict[str, Any]]] = {}
        self.known = dict(variant.options)
        for name, tree in variant.arguments.items():
            if isinstance(tree, tuple) or tree.kind != "supplied":
                self.known[name] = map_leaves(self._stand_in, name, tree)
        self.passed = {name: value for name, value in self.known.items() if name not in variant.unseen}

    def _number(self, name: str, is_bool: bool = False) -> Any:
        return self._sample[name] if name in self._sample else Symbol(name, is_bool=is_bool)

    def _tensor(self, name: str, argument: Argument, zeroes: list[str] | None) -> Tensor:
        real = self._variant.dtypes.get(name.removesuffix(".base"))
        usual = torch_dtype(argument.dtype)
        made = Tensor(name, usual if real is None else real, usual.itemsize, self._number(name), zeroes)
        return self._tensors.setdefault((self._sample.get(name, name), argument.dtype), made)

    def _stand_in(self, name: str, argument: Argument) -> Any:
        if argument.kind == "constant" or argument.value is not None:
            return argument.value
        if argument.kind == "pointer":
            return self._tensor(name, argument, self._zeroes)
        if argument.kind == "descriptor":
            return self._descriptor(name, argument)
        if argument.dtype in INTEGERS:
            return self._number(name, argument.dtype == "u1")
        return self._sample.get(name, _Unknown(name))

    def _descriptor(self, name: str, argument: Argument) -> Any:
        fields: dict[str, Any] = {
            "base": self._tensor(f"{name}.base", argument, None),
            "padding": _Unknown(f"{name}.padding", str),
            "round_f32_to_tf32": _Unknown(f"{name}.round_f32_to_tf32", bool),
        }
        for key in ("shape", "strides"):
            fields[key] = tuple(self._number(f"{name}.{key}[{axis}]") for axis in range(len(argument.block)))
        module = "experimental.gluon.nvidia.hopper" if argument.layout else "tools.tensor_descriptor"
        descriptor = object.__new__(importlib.import_module(f"triton.{module}").TensorDescriptor)
        vars(descriptor).update(fields, block_shape=list(argument.block))
        if argument.layout:
            descriptor.layout = parse_value(argument.layout)
        self._descriptors[name] = (
            descriptor,
            fields | {"block_shape": argument.block, "layout": argument.layout},
        )
        return descriptor

    def first_names(self, names: set[str]) -> set[str]:
        """Arguments that are one tensor go by the name of the first."""
        return {tensor._name for name, _, tensor in leaves(self.known) if name in names}

    def effects(self) -> Effects:
        effects = Effects(sorted(set(self._zeroes)))
        for name, (descriptor, before) in self._descriptors.items():
            for key, value in vars(descriptor).items():
                if key not in ("block_shape", "layout") and value is not before.get(key):
                    raise ExportError(f"it changes {name}.{key}")
            block = tuple(descriptor.block_shape)
            if any(map(symbolic.is_symbol, block)) or len(block) != len(before["block_shape"]):
                raise ExportError(f"it sets {name}.block_shape to other than a constant of the same rank")
            if block != before["block_shape"]:
                effects.blocks[name] = block
            if hasattr(descriptor, "layout") and repr(descriptor.layout) != before["layout"]:
                effects.layouts[name] = repr(descriptor.layout)
        return effects
