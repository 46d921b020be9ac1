"""Writes a function's manifest and binaries as one C++ header, against tlaunch/function.hpp."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from . import cpp_text, header
from .cpp_text import identifiers
from .packed import function_files, function_targets, pack_function
from .parameters import cpp_scalar
from .reading import Manifest

FORMAT = 3  # The tlaunch::exported::format that a function's header needs.
_MEMBERS = cpp_text.MEMBERS | {
    *("held", "operators", "needs", "query", "try_query"),
    *("tensors", "lookup", "callbacks", "find", "given", "adopt_"),
}
_FIELD_NAMES = ("by_name_", "left_out_", "give_", "index_", "out_", "held", "operators")

_TEMPLATE = """\
{first_line}
// clang-format off
//
{summary}
#pragma once

#include <tlaunch/function.hpp>

static_assert(tlaunch::exported::format >= {format}, "tlaunch: this header needs a later tlaunch");

// NOLINTBEGIN
// A name that is a macro here, such as EINVAL, gets an underscore.
{set_macros_aside}

// The inner namespace keeps two exports of one name apart when they are linked together.
namespace {namespace}::inline export_{digest} {{

template <class Backend>
class {name} : public tlaunch::exported::function<Backend{commented_types}
    > {{
  using base_ = tlaunch::exported::function<Backend{types}>;

 public:{structs}{constructors}
  [[gnu::cold]] static tlaunch::exported::function_description<Backend> describe();

 private:
  explicit {name}(const base_& created) : base_(created) {{}}

  static tlaunch::result<{name}> adopt_(const tlaunch::result<base_>& created) {{
    return created ? tlaunch::result<{name}>({name}(*created)) : created.error();
  }}
}};

template <class Backend>
tlaunch::exported::function_description<Backend> {name}<Backend>::describe() {{
  static_assert({is_exported},
                "tlaunch: this function was exported for no target of this backend");
{descriptions}
  {{
    return {{}};
  }}
}}

}}  // namespace {namespace}

{restore_macros}
// NOLINTEND
// clang-format on
"""

# A field's default is compiled only where it is needed, and then fails with the field's name.
_STRUCT = """
  /// The {what}s by name, for designated initialisers. Each must be given, and in this order.
  struct {struct} {{
    template <class Config, int Index>
    static Config left_out_() {{{left_out}
      std::terminate();
    }}

    tlaunch::exported::by_name<base_> by_name_{{std::in_place}};{fields}{members}
  }};
"""

_GIVE = """

    void give_(std::size_t index_, auto& out_) const {{
      switch (index_) {{{cases}
      }}
    }}"""

_CONSTRUCTOR = """
  TLAUNCH_THROWS {explicit}{name}({parameters})
      : base_(describe(){arguments}) {{}}

  TLAUNCH_THROWS static tlaunch::result<{name}> try_create({parameters}) {{
    return adopt_(base_::try_create(describe(){arguments}));
  }}
"""


def _cpp_type(operand: Mapping[str, Any]) -> str:
    """Of a parameter of the function, or of an operator."""
    element = cpp_scalar(operand["type"])
    if not operand["is_tensor"]:
        return element
    rank = len(operand["shape"]) if "shape" in operand else operand["rank"]
    return f"tlaunch::tensor_ref<{'const ' * (not operand['written'])}{element}, {rank}>"


def _about(parameter: Mapping[str, Any]) -> str:
    shape = f"[{', '.join(parameter['shape'])}]" if parameter["is_tensor"] else ""
    return f"{parameter['label']}: {parameter['type']}{shape}"


def _signature(function: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Each argument's C++ type, and a comment on it."""
    return [(_cpp_type(one), _about(one)) for one in function["parameters"] if not one["held"]] + [
        (f"tlaunch::exported::returned<{cpp_scalar(one['type'])}, {one['rank']}>", one["name"])
        for one in function["results"]
    ]


def cpp_function_type(manifest: Manifest, backend: str) -> str:
    """What `tlaunch::triton::load_export` makes from the manifest."""
    types = "".join(f", {cpp}" for cpp, _ in _signature(manifest["function"]))
    return f"tlaunch::exported::function<tlaunch::{backend}::backend{types}>"


def qualified_name(name: str, namespace: str) -> tuple[str, str]:
    """The namespace and the class."""
    return header.qualified_name(name, namespace, _MEMBERS)


def _struct(struct: str, what: str, fields: Mapping[str, tuple[str, str]], members: str = "") -> str:
    """`fields` has each one's type, and a comment on it."""
    return _STRUCT.format(
        struct=struct,
        what=what,
        left_out="".join(
            f"\n      static_assert(Index != {index}, \"tlaunch: the {what} '{field}' was left out\");"
            for index, field in enumerate(fields)
        ),
        fields="".join(
            f"\n    {cpp_text.comment(about)}\n    {cpp} {field} = left_out_<decltype({field}), {index}>();"
            for index, (field, (cpp, about)) in enumerate(fields.items())
        ),
        members=members,
    )


def _names_in(parameters: Sequence[Mapping[str, Any]]) -> str:
    return "".join(f"{one['name']}, " for one in parameters)


def _structs(held: Mapping[str, Any], operators: Mapping[str, Any]) -> Iterator[str]:
    if held:
        cases = "".join(
            f"\n        case {index}: return {field}.give_view(out_, 0);" for index, field in enumerate(held)
        )
        fields = {
            field: (f"tlaunch::exported::operand<Backend, {_cpp_type(one)}>", _about(one))
            for field, one in held.items()
        }
        yield _struct("held", "held tensor", fields, _GIVE.format(cases=cases))
    if operators:
        fields = {
            field: (
                f"tlaunch::exported::callback<{', '.join(['Backend', *map(_cpp_type, one['parameters'])])}>",
                f"{one['about']}. It takes {_names_in(one['parameters'])}the stream.",
            )
            for field, one in operators.items()
        }
        yield _struct("operators", "operator", fields)


def _constructors(name: str, holds: bool, operators: Mapping[str, Any]) -> Iterator[str]:
    lookup = "tlaunch::exported::held_lookup<Backend>"
    ways = [
        (["const held& tensors"], f"{lookup}::of_fields_(tensors)"),
        ([f"const {lookup}& find"], "find"),
    ]
    callbacks = ", ".join(
        f'{{"{cpp_text.escape(one["name"].encode(errors="backslashreplace"))}", given.{field}}}'
        for field, one in operators.items()
    )
    for for_held, argument in ways if holds else [([], "{}")]:
        parameters = for_held + ["const operators& given"] * bool(operators)
        yield _CONSTRUCTOR.format(
            name=name,
            explicit="explicit " * (len(parameters) == 1),
            parameters=", ".join(parameters),
            arguments=f", {argument}, {{{callbacks}}}",
        )


def _by_field(records: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    return dict(zip(identifiers([one["name"] for one in records], _FIELD_NAMES), records, strict=True))


def write_function_header(
    manifest: Manifest, binaries: Mapping[str, bytes], namespace: str, summary: Sequence[str]
) -> str:
    namespace, name = qualified_name(manifest["name"], namespace)
    function = manifest["function"]
    backends = [backend for backend in ("hip", "cuda") if function_targets(manifest, backend)]
    held = _by_field([one for one in function["parameters"] if one["held"]])
    operators = _by_field(function["operators"])
    set_macros_aside, restore_macros = cpp_text.shielded([*namespace.split("::"), name, *held, *operators])
    return _TEMPLATE.format(
        first_line=header.FIRST_LINE,
        summary="\n".join(map(cpp_text.comment, summary)),
        format=FORMAT,
        set_macros_aside=set_macros_aside,
        restore_macros=restore_macros,
        namespace=namespace,
        digest=hashlib.sha256(json.dumps(manifest).encode()).hexdigest()[:12],
        name=name,
        commented_types="".join(
            f"\n    , {cpp}  {cpp_text.comment(about)}" for cpp, about in _signature(function)
        ),
        types="".join(f", {cpp}" for cpp, _ in _signature(function)),
        structs="".join(_structs(held, operators)),
        constructors="".join(_constructors(name, bool(held), operators)),
        is_exported=" || ".join(map(header.is_backend, backends)),
        descriptions="\n".join(
            line
            for backend in backends
            for line in header.description_lines(
                backend,
                {file: binaries[file] for file in function_files(manifest, backend)},
                partial(pack_function, manifest, backend),
                "unpack_function",
            )
        ),
    )
