"""Triton's signature syntax, and what tlaunch adds to it."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from .errors import ExportError
from .values import parse_value, split_tuple

INTEGERS = ("u1", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64")
FLOATS = ("fp16", "bf16", "fp32", "fp64")
FP8 = ("fp8e4nv", "fp8e5", "fp8e4b8", "fp8e5b16", "fp8e4b15")
_SYNONYMS = {"i1": "u1", "bool": "u1"}
_MOST_IN_A_TUPLE = 1 << 16

Kind = Literal["scalar", "pointer", "descriptor", "constant", "supplied"]


@dataclass(frozen=True)
class Argument:
    """One leaf of a signature. A "supplied" one waits for a config or a heuristic to give its value."""

    kind: Kind
    dtype: str = ""
    block: tuple[int | str, ...] = ()  # A name stands for that constant's value.
    const: bool = False
    multiple: int = 1
    under_2gib: bool = False
    value: Any = None  # Of a constant, or 1 for a folded integer.
    chosen: bool = False  # The launch picks this constant; its caller does not.
    layout: str = ""  # Of a Gluon descriptor, as Triton spells it.


Tree = Argument | tuple["Tree", ...]
Path = tuple[int, ...]


def rebuild(like: tuple[Any, ...], elements: list[Any]) -> tuple[Any, ...]:
    """A tuple of the same type as `like`, which may be a named one."""
    return type(like)(*elements) if hasattr(like, "_fields") else tuple(elements)


def map_leaves(change: Callable[[str, Any], Any], name: str, tree: Any) -> Any:
    if isinstance(tree, tuple):
        return rebuild(tree, [map_leaves(change, f"{name}[{at}]", part) for at, part in enumerate(tree)])
    return change(name, tree)


def leaves(arguments: Mapping[str, Any]) -> Iterator[tuple[str, Path, Any]]:
    """Each leaf's name, its path as Triton writes it, and itself."""

    def walk(name: str, path: Path, tree: Any) -> Iterator[tuple[str, Path, Any]]:
        if isinstance(tree, tuple):
            for at, part in enumerate(tree):
                yield from walk(f"{name}[{at}]", (*path, at), part)
        else:
            yield name, path, tree

    for index, (name, tree) in enumerate(arguments.items()):
        yield from walk(name, (index,), tree)


def parse_type(text: str, scope: Mapping[str, Any] | None = None) -> Argument | None:
    """Returns None if the text is not meant as a type."""
    text = "".join(text.split())
    descriptor = re.fullmatch(r"tensordesc<(\w+)\[([\w,]+?),?\](?:,(.+))?>", text, re.IGNORECASE)
    word = (descriptor[1] if descriptor else text.removeprefix("*")).lower()
    is_const = not text[:1].isalpha() and word.startswith("k")
    dtype = word.removeprefix("k") if is_const else word
    dtype = _SYNONYMS.get(dtype, dtype)
    if text.lower().startswith(("tensordesc", "nvtmadesc")) and not descriptor:
        raise ExportError(
            f"expected a descriptor such as tensordesc<fp16[64, 64]>, got {text!r}; "
            "im2col ones and nvTmaDesc are not supported"
        )
    if not descriptor and not text.startswith("*"):
        if dtype in FP8:
            raise ExportError(f"{text!r} is only a pointer's element type: Triton has no fp8 scalars")
        return Argument("scalar", dtype) if dtype in INTEGERS + FLOATS else None
    if dtype not in INTEGERS + FLOATS + FP8:
        raise ExportError(f"unknown type {text!r}: expected one of {', '.join(INTEGERS + FLOATS + FP8)}")
    if not descriptor:
        return Argument("pointer", dtype, const=is_const)
    block = tuple(int(extent) if extent.isdecimal() else extent for extent in descriptor[2].split(","))
    if len(block) > 5:
        raise ExportError(f"expected a descriptor of 1 to 5 dimensions, got {text!r}")
    layout = parse_value(descriptor[3], scope) if descriptor[3] else ""
    if descriptor[3] and type(layout).__name__ != "NVMMASharedLayout":
        raise ExportError(f"expected an NVMMASharedLayout as the layout of a descriptor, got {layout!r}")
    return Argument("descriptor", dtype, block, layout=layout and repr(layout))


def triton_dtype_name(dtype: str) -> str:
    """As `tl.dtype` takes it."""
    prefix = "int" if dtype[0] == "i" or dtype == "u1" else "uint"
    return prefix + dtype[1:] if dtype in INTEGERS else dtype


def _with_hint(argument: Argument, hint: str) -> Argument:
    is_integer = argument.kind == "scalar" and argument.dtype in INTEGERS[1:]
    is_pointer = argument.kind == "pointer"
    if hint == "1" and is_integer:
        return replace(argument, value=1, multiple=1)
    if hint == "2gib" and is_pointer:
        return replace(argument, under_2gib=True)
    if (
        hint.isdecimal()
        and 1 < int(hint) <= 1 << 30
        and int(hint).bit_count() == 1
        and (is_integer or is_pointer)
    ):
        return replace(argument, multiple=int(hint), value=None)
    raise ExportError(
        f"unknown hint ':{hint}': an integer takes :1 or a power of two such as :16, "
        "and a pointer a power of two or :2gib"
    )


def parse_item(text: str, scope: Mapping[str, Any], is_constexpr: bool = False) -> list[Tree]:
    """What one item of a signature may be: a hint that ends in "?" gives one more alternative."""
    if found_tuple := split_tuple(text, scope):
        make, items = found_tuple
        parts = [parse_item(item, scope, is_constexpr) for item in items]
        if (count := math.prod(map(len, parts))) > _MOST_IN_A_TUPLE:
            raise ExportError(f"expected fewer variants, got {count}: each '?' doubles them")
        return [make(elements) for elements in itertools.product(*parts)]
    name, *hints = text.split(":")
    plain = None if text[:1] in "'\"" else parse_type(name, scope)
    # Types may be written in any case, so a constant of the source may look like one.
    if text in scope and (is_constexpr or not text.islower()):
        if plain is not None and not is_constexpr:
            raise ExportError(f"{text} is both a type and a constant of the source: write {text.lower()}")
        plain = None
    elif text.lower() == "constexpr":
        return [Argument("supplied")]
    if plain is None:
        return [Argument("constant", value=parse_value(text, scope))]
    found = [plain]
    for hint in ("".join(hint.lower().split()) for hint in hints):
        hinted = [_with_hint(argument, hint.removesuffix("?")) for argument in found]
        found = hinted + found if hint.endswith("?") else hinted
    return list(dict.fromkeys(found))


def spell_type(argument: Argument) -> str:
    """As Triton's compiler takes it."""
    if argument.kind == "pointer":
        return f"*{'k' if argument.const else ''}{argument.dtype}"
    if argument.kind == "descriptor":
        return f"tensordesc<{argument.dtype}{list(argument.block)}{argument.layout and ','}{argument.layout}>"
    return argument.dtype if argument.kind == "scalar" and argument.value is None else "constexpr"
