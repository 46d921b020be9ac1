"""What a kernel is compiled for: from Triton's form to ours, and back."""

from __future__ import annotations

import sys
from dataclasses import replace
from functools import cache
from typing import Any

import triton
import triton.language as tl
from triton.compiler import CompiledKernel

from .build import Leaf
from .errors import ExportError
from .signature import Argument, Tree, leaves, map_leaves, parse_type, spell_type
from .values import spell_value

_OPTIONS = "_tlaunch_options"


@cache
def keep_options() -> None:
    """From now on. In a kernel's metadata the compiler has written over some, such as num_warps."""
    construct = CompiledKernel.__init__

    def construct_and_keep(compiled: Any, *arguments: Any, **named: Any) -> None:
        construct(compiled, *arguments, **named)
        frame: Any = sys._getframe(1)
        while frame is not None and frame.f_globals.get("__name__") != CompiledKernel.__module__:
            frame = frame.f_back
        if frame is not None and "options" in frame.f_locals:
            vars(compiled)[_OPTIONS] = vars(frame.f_locals["options"])

    CompiledKernel.__init__ = construct_and_keep


def all_options_of(compiled: Any) -> dict[str, Any]:
    if _OPTIONS not in vars(compiled):
        raise ExportError("it was compiled in a way that does not show its options")
    return dict(vars(compiled)[_OPTIONS])


def options_of(compiled: Any) -> dict[str, Any]:
    """Those that differ from the defaults."""
    usual = vars(triton.compiler.make_backend(compiled.metadata.target).parse_options({}))
    return {name: value for name, value in all_options_of(compiled).items() if value != usual.get(name)}


def arguments_of(compiled: Any) -> dict[str, Tree]:
    source = compiled.src
    parameters = {parameter.name: parameter for parameter in source.fn.params}
    signature = {name: source.signature.get(name, "constexpr") for name in parameters}
    paths = {name: path for name, path, _ in leaves(signature)}

    def argument(name: str, spelled: str) -> Argument:
        if spelled == "constexpr" or paths[name] in source.constants:
            value = source.constants[paths[name]]
            if type(value) is int and value == 1 and not parameters[name.partition("[")[0]].is_constexpr:
                return Argument("scalar", "i32", value=1)
            return Argument("constant", value=value.value if isinstance(value, tl.constexpr) else value)
        found, assumed = parse_type(spelled), dict(source.attrs.get(paths[name], ()))
        multiple, bits = assumed.pop("tt.divisibility", 1), assumed.pop("tt.pointer_range", None)
        if found is None or assumed or bits not in (None, 32):
            raise ExportError(f"{name} is {spelled} {assumed or ''}, a form that tlaunch does not know")
        return replace(found, multiple=multiple, under_2gib=bits == 32)

    return {name: map_leaves(argument, name, spelled) for name, spelled in signature.items()}


def source_of(source_type: Any, function: Any, arguments: dict[str, Tree]) -> Any:
    types = {
        name: map_leaves(lambda _, leaf: spell_type(leaf), name, tree) for name, tree in arguments.items()
    }
    constants, attributes = {}, {}
    for _, path, leaf in leaves(arguments):
        if spell_type(leaf) == "constexpr":
            constants[path] = leaf.value
        elif leaf.multiple != 1 or leaf.under_2gib:
            attributes[path] = [["tt.divisibility", leaf.multiple]] * (leaf.multiple != 1)
            attributes[path] += [["tt.pointer_range", 32]] * leaf.under_2gib
    return source_type(function, types, constants, attributes)


def leaf_of(name: str, argument: Argument, written: bool) -> Leaf:
    value = getattr(argument.value, "value", argument.value)
    is_constant = argument.kind == "constant"
    return Leaf(
        name,
        argument.kind,
        argument.dtype,
        rank=len(argument.block),
        written=written and not argument.const,
        multiple=argument.multiple,
        under_2gib=argument.under_2gib,
        value=int(value) if isinstance(value, int) and abs(value) < 1 << 63 else None,
        text=spell_value(value) if is_constant else f"{list(argument.block) or ''} {argument.layout}".strip(),
        chosen=argument.chosen,
    )
