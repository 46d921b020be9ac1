"""A function's signature: its tensors with their named sizes, its scalars and its constants."""

from __future__ import annotations

import inspect
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import torch

from .._export import formulas, symbolic
from .._export.errors import ExportError
from .._export.signature import FLOATS, FP8, INTEGERS, parse_type
from .._export.sizes import Size
from .._export.values import parse_value, split_arguments, split_items, split_tuple
from .element_types import torch_dtype
from .run import Number
from .trees import leaves_of, spelled

_TENSOR = re.compile(r"(\w+)\s*\[(.*)\]\s*(?::\s*(.*))?", re.DOTALL)
_MOST_DIMENSIONS = 16
_ANY_SIZE = Size(1, (1 << 31) - 1)


@dataclass(eq=False)
class Parameter:
    label: str
    dtype: str
    shape: list[Number] | None = None  # Of a tensor.
    has_free_strides: bool = False
    name: str = ""  # In expressions, where a size may have taken the label.

    @property
    def stride_names(self) -> list[str]:
        return [
            f"{self.name}.strides[{axis}]" for axis in range(len(self.shape or ())) if self.has_free_strides
        ]


def _extent(text: str) -> Number:
    try:
        names = {name: symbolic.Symbol(name) for name in formulas.names_in(text)}
        outcomes = symbolic.explore(lambda: symbolic.symbol_of(formulas.evaluate(text, names)))
    except (TypeError, ZeroDivisionError) as error:
        raise ExportError(f"expected a size such as 64, N or 2 * N, got {text!r}") from error
    found = outcomes[0][1]
    if len(outcomes) > 1 or found.is_bool or (not names and not found.text.isdecimal()):
        raise ExportError(f"expected a size such as 64, N or 2 * N, got {text!r}")
    return found.text if names else int(found.text)


def _item(text: str, label: str, scope: Mapping[str, Any]) -> Any:
    if found := split_tuple(text, scope):
        return found[0]([_item(item, f"{label}[{at}]", scope) for at, item in enumerate(found[1])])
    if text.startswith("[") and text.endswith("]"):
        return [_item(item, f"{label}[{at}]", scope) for at, item in enumerate(split_items(text[1:-1]))]
    if text.startswith("*"):
        raise ExportError(
            f"expected a tensor with its sizes, such as {text[1:].partition(':')[0]}[M, N], got {text!r}"
        )
    if tensor := _TENSOR.fullmatch(text):
        is_known = tensor[1].lower() in (*INTEGERS, *FLOATS, *FP8, "bool", "i1")
        if (element := parse_type(f"*{tensor[1]}") if is_known else None) is None:
            raise ExportError(
                f"unknown type {tensor[1]!r}: expected one of {', '.join(INTEGERS + FLOATS + FP8)}"
            )
        extents = split_items(tensor[2])
        if not isinstance(torch_dtype(element.dtype), torch.dtype):
            raise ExportError(f"expected a type that PyTorch has, got {element.dtype}")
        if tensor[3] is not None and tensor[3].strip().lower() != "strided":
            raise ExportError(f"expected :strided or nothing after a tensor, got :{tensor[3]}")
        if len(extents) > _MOST_DIMENSIONS:
            raise ExportError(f"expected at most {_MOST_DIMENSIONS} dimensions, got {len(extents)}")
        return Parameter(label, element.dtype, list(map(_extent, extents)), tensor[3] is not None)
    if text.startswith("torch.") and isinstance(getattr(torch, text[6:], None), torch.dtype):
        return getattr(torch, text[6:])
    scalar = None if text in scope and not text.islower() else parse_type(text)
    return Parameter(label, scalar.dtype) if scalar else parse_value(text, scope)


def _labels(function: Any, count: int, keywords: Mapping[str, Any]) -> tuple[list[str], Mapping[str, Any]]:
    """Those of the positional arguments, and the function's parameters."""
    signature = inspect.signature(function.forward if isinstance(function, torch.nn.Module) else function)
    try:
        bound = signature.bind(*range(count), **keywords)
    except TypeError as error:
        raise ExportError(
            f"signature: expected items for ({', '.join(signature.parameters)}), but {error}"
        ) from error
    labels = [
        [f"{name}[{at}]" for at in range(len(value))] if isinstance(value, tuple) else [name]
        for name, value in bound.arguments.items()
    ]
    return [label for own in labels for label in own][:count], signature.parameters


def _range_of(dtype: str) -> Size:
    bits = int(dtype[1:]) - (dtype[0] == "i")
    most = (1 << min(bits, 63)) - 1
    return Size(0, 1, (0, 1)) if dtype == "u1" else Size(max(~most, 1 - (1 << 63)) * (dtype[0] == "i"), most)


class Declaration:
    def __init__(self, function: Any, text: str, sizes: Mapping[str, Size], scope: Mapping[str, Any]) -> None:
        positional, keywords = split_arguments(text)
        labels, self._pythons = _labels(function, len(positional), keywords)
        self._items = {}
        for label, item in [*zip(labels, positional, strict=True), *keywords.items()]:
            try:
                self._items[label] = _item(item, label, scope)
            except ExportError as error:
                raise ExportError(f"signature, at {label}: {error}") from error
        self.arguments = (
            tuple(self._items[label] for label in labels),
            {key: self._items[key] for key in keywords},
        )
        self.parameters = [leaf for leaf in leaves_of(self.arguments) if isinstance(leaf, Parameter)]
        self.declared = set(sizes)
        self.sizes = self._sizes(sizes)
        taken = {*self.sizes, *(own.label for own in self.parameters)}
        for own in self.parameters:
            own.name = own.label
            while (
                own.label in self.sizes
                and own.name in taken
                and (own.shape is not None or own.dtype not in INTEGERS)
            ):
                own.name += "_"

    def _sizes(self, given: Mapping[str, Size]) -> dict[str, Size]:
        extents = [extent for own in self.parameters for extent in own.shape or () if isinstance(extent, str)]
        integers = {
            own.label: own.dtype for own in self.parameters if own.shape is None and own.dtype in INTEGERS
        }
        named = dict.fromkeys(extent for extent in extents if extent.isidentifier())
        for extent in extents:
            if unknown := formulas.names_in(extent) - {*named, *integers}:
                raise ExportError(
                    f"signature: expected {min(unknown)} alone as some size, got it only in {extent}"
                )
        if unknown := given.keys() - {*named, *integers}:
            raise ExportError(
                f"size {min(unknown)}: expected one of {', '.join([*named, *integers]) or 'no names'}"
            )
        sizes = {name: given.get(name, _ANY_SIZE) for name in named}
        for name, dtype in integers.items():
            whole = _range_of(dtype)
            own = sizes.setdefault(name, given.get(name, whole))
            if own.least < whole.least or own.most > whole.most:
                raise ExportError(f"size {name}: expected values that {dtype} holds, got {own}")
        if negative := [name for name in named if sizes[name].least < 0]:
            raise ExportError(f"size {negative[0]}: expected no negative value, got {sizes[negative[0]]}")
        self.dimensions = set(named)
        return sizes

    def call(self) -> list[dict[str, Any]]:
        """For `tlaunch.load`, which takes the arguments that the function did."""

        def leaf(value: Any) -> Any:
            if isinstance(value, Parameter):
                return {"parameter": self.parameters.index(value)}
            return None

        def default_of(name: str) -> Any:
            default = getattr(self._pythons.get(name), "default", inspect.Parameter.empty)
            return (
                spelled(default, leaf)
                if default is None or type(default) in (bool, int, float, str)
                else None
            )

        return [
            {
                "name": name,
                "is_keyword": name in self.arguments[1],
                "default": default_of(name),
                "value": spelled(item, leaf),
            }
            for name, item in self._items.items()
        ]
