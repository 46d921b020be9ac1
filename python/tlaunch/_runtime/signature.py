"""Restates a compiled kernel's source and metadata as the plain data that the extension reads."""

from __future__ import annotations

import re
from typing import Any

from .._leaf import Leaf

_ALIASES = {"i1": "u1", "f32": "fp32"}
_DESCRIPTOR = re.compile(r"tensordesc<(\w+)\[([^]]*)\]")


def parameters_of(src: Any) -> list[tuple[str, Any]]:
    """Each argument's name, with its `Leaf`. A tuple is a list of its elements'."""
    function = getattr(src, "fn", None)
    names = list(getattr(function, "arg_names", src.signature))
    declared_constexprs = set(getattr(function, "constexprs", ()))

    def path_of(key: Any) -> tuple[int, ...]:
        return key if isinstance(key, tuple) else (names.index(key) if isinstance(key, str) else key,)

    constants = {path_of(key): value for key, value in (getattr(src, "constants", None) or {}).items()}
    attributes = getattr(src, "attrs", None)
    assumptions = attributes if isinstance(attributes, dict) else {}

    def describe(name: str, path: tuple[int, ...], spelling: Any) -> Any:
        if path in constants or spelling == "constexpr":
            value = constants.get(path)
            is_folded = type(value) is int and value == 1 and path[0] not in declared_constexprs
            return Leaf(name, "constant", value=1 if is_folded else None)
        if isinstance(spelling, tuple):
            return [
                describe(f"{name}[{index}]", (*path, index), element)
                for index, element in enumerate(spelling)
            ]
        return _leaf(name, spelling, dict(assumptions.get(path, ())))

    return [
        (str(name), describe(str(name), path_of(name), spelling)) for name, spelling in src.signature.items()
    ]


def _leaf(name: str, spelling: str, assumed: dict[str, int]) -> Leaf:
    divisor = max(assumed.get("tt.divisibility", 1), 1)
    multiple = divisor & -divisor
    if spelling.startswith("*"):
        pointee = spelling[1:].removeprefix("k")
        under_2gib = assumed.get("tt.pointer_range") == 32
        return Leaf(name, "pointer", _ALIASES.get(pointee, pointee), multiple=multiple, under_2gib=under_2gib)
    if descriptor := _DESCRIPTOR.match(spelling):
        rank = descriptor[2].count(",") + 1
        return Leaf(name, "descriptor", _ALIASES.get(descriptor[1], descriptor[1]), rank)
    return Leaf(name, "scalar", _ALIASES.get(spelling, spelling), multiple=multiple)


def metadata_of(metadata: Any) -> dict[str, Any]:
    fields = _as_dict(metadata)
    return fields | {"target": _as_dict(fields["target"])} if "target" in fields else fields


def _as_dict(record: Any) -> dict[str, Any]:
    if isinstance(record, dict):
        return dict(record)
    return dict(record._asdict() if hasattr(record, "_asdict") else vars(record))
