"""Writes a manifest and its binaries as one C++ header, against tlaunch/exported.hpp and nothing below it."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from . import cpp_text
from .cpp_text import identifiers, string
from .errors import ExportError
from .link import FORMAT, Manifest
from .summary import summary_lines, variants_of

FIRST_LINE = "// Written by tlaunch. Do not edit it: export the kernel again."
_PIECE_BYTES = 60_000  # Compilers need take no literal of more than 65,536.
_LINE_BYTES = 48

_TEMPLATE = """\
{first_line}
// clang-format off
//
{summary}
#pragma once

#include <tlaunch/exported.hpp>

static_assert(tlaunch::exported::format >= {format}, "tlaunch: this header needs a later tlaunch");

// NOLINTBEGIN
// A name that is a macro here, such as EINVAL, gets an underscore.
{set_macros_aside}

// The inner namespace keeps two exports of one name apart when they are linked together.
namespace {namespace}::inline export_{digest} {{

template <class Backend>
class {name} : public tlaunch::exported::generated<{name}<Backend>, Backend{types}> {{
  using base_ = tlaunch::exported::generated<{name}<Backend>, Backend{types}>;

 public:
  /// What a callable grid receives.
  struct constants {{{fields}
  }};
  using config = tlaunch::exported::config<Backend, constants, {has_grid}>;

  TLAUNCH_THROWS {name}() : base_(describe()) {{}}

  static tlaunch::result<{name}> try_create() {{
    const auto created = base_::try_create(describe());
    return created ? tlaunch::result<{name}>({name}(*created)) : created.error();
  }}

  using base_::operator();
  using base_::try_launch;

  template <class Config = config>
  TLAUNCH_THROWS void operator()(
      const Config& launch{parameters}) const {{
    base_::template operator()<Config>(launch{names});
  }}

  template <class Config = config>
  TLAUNCH_THROWS tlaunch::status try_launch(
      const Config& launch{parameters}) const {{
    return base_::template try_launch<Config>(launch{names});
  }}

  [[gnu::cold]] static tlaunch::exported::description<Backend> describe();

 private:
  explicit {name}(const base_& created) : base_(created) {{}}

  template <int Index>
  static std::vector<std::string_view> binary_();
}};

template <class Backend>
tlaunch::exported::description<Backend> {name}<Backend>::describe() {{
  static_assert({is_exported},
                "tlaunch: this kernel was exported for no target of this backend");
  tlaunch::exported::description<Backend> out{{
      .format = {format}, .name = {quoted_name}, .constants = {constants}}};
{descriptions}
  return out;
}}

template <class Backend>
template <int Index>
std::vector<std::string_view> {name}<Backend>::binary_() {{
{binaries}
}}

}}  // namespace {namespace}

{restore_macros}
// NOLINTEND
// clang-format on
"""


def _literal(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'.{key} = {_literal(item)}' for key, item in value.items())}}}"
    if isinstance(value, list):
        return f"{{{', '.join(map(_literal, value))}}}"
    return string(value) if isinstance(value, str) else json.dumps(value)


def _assumption(assumed: dict[str, Any]) -> str:
    rest = ["0", string(assumed["type"])] if "type" in assumed else [str(assumed.get("value", 0))]
    return (
        f"{{{string(assumed['argument'])}, tlaunch::exported::assumed::{assumed['what']}, {', '.join(rest)}}}"
    )


def _variant(variant: dict[str, Any], files: Mapping[str, int]) -> str:
    usual: tuple[Any, ...] = (False, [], [1, 1, 1], {"bytes": 0, "alignment": 1})
    options = {
        key: value for key, value in variant["options"].items() if key == "shared_bytes" or value not in usual
    }
    fields = {
        "symbol": string(variant["symbol"]),
        "binary": f"binary_<{files[variant['binary']['file']]}>()",
        "options": _literal(options),
        "assumptions": "{" + (",\n" + " " * 24).join(map(_assumption, variant["assumptions"])) + "}",
        **{key: _literal(variant[key]) for key in ("conditions", "zeroes", "grid", "constants")},
    }
    lines = "".join(f"\n        .{key} = {text}," for key, text in fields.items() if text != "{}")
    return f"    out.targets.back().variants.push_back({{{lines}\n    }});"


def _is_backend(name: str) -> str:
    return f"Backend::device == tlaunch::device_type::{name}"


def _descriptions(manifest: Manifest, files: Mapping[str, int]) -> Iterator[str]:
    for name, backend in manifest["backends"].items():
        yield f"  if constexpr ({_is_backend(name)}) {{"
        for leaf in backend["signature"]:
            yield f"    out.signature.push_back({_literal(leaf)});"
        for target in backend["targets"]:
            empty = {"arch": target["arch"], "variants": [], "key": target["key"]}
            yield f"    out.targets.push_back({_literal(empty)});"
            yield from (_variant(variant, files) for variant in target["variants"])
            for row in target["table"]:
                yield f"    out.targets.back().table.push_back({_literal(row)});"
        yield "  }"


def _binary(index: int, file: str, data: bytes) -> Iterator[str]:
    yield f"  if constexpr (Index == {index}) return {{  // {file}"
    for start in range(0, len(data), _PIECE_BYTES):
        piece = data[start : start + _PIECE_BYTES]
        yield "    std::string_view("
        for at in range(0, len(piece), _LINE_BYTES):
            yield f'"{cpp_text.escape(piece[at : at + _LINE_BYTES])}"'
        yield f"    , {len(piece)}),"
    yield "  };"


def qualified_name(name: str, namespace: str) -> tuple[str, str]:
    """The namespace and the class."""
    parts = namespace.split("::")
    for label, given in (("name", [name]), ("namespace", parts)):
        if not all(part.isidentifier() for part in given):
            raise ExportError(f"expected an identifier as the {label}, got {'::'.join(given)!r}")
    return "::".join(identifiers([part])[0] for part in parts), identifiers([name], cpp_text.MEMBERS)[0]


def write_header(manifest: Manifest, binaries: Mapping[str, bytes], namespace: str) -> str:
    namespace, name = qualified_name(manifest["name"], namespace)
    backends = manifest["backends"]
    types = []
    for forms in zip(*(backend["cpp"] for backend in backends.values()), strict=True):
        first, last = forms[0]["type"], forms[-1]["type"]
        by_backend = f"std::conditional_t<{_is_backend(next(iter(backends)))}, {first}, {last}>"
        types.append(first if first == last else by_backend)
    given = [parameter["name"] for parameter in next(iter(backends.values()))["cpp"]]
    names = identifiers(given, taken=(name, "backend", "config", "constants"))
    used = dict.fromkeys(variant["binary"]["file"] for variant in variants_of(manifest))
    files = {file: index for index, file in enumerate(used)}
    fields = identifiers(manifest["constants"], ["constants"])
    set_macros_aside, restore_macros = cpp_text.shielded([*namespace.split("::"), name, *names, *fields])
    return _TEMPLATE.format(
        set_macros_aside=set_macros_aside,
        restore_macros=restore_macros,
        first_line=FIRST_LINE,
        summary="\n".join(map(cpp_text.comment, summary_lines(manifest, f"{namespace}::{name}"))),
        format=FORMAT,
        namespace=namespace,
        digest=hashlib.sha256(json.dumps([manifest["name"], backends]).encode()).hexdigest()[:12],
        name=name,
        types="".join(f", {cpp}" for cpp in types),
        fields="".join(f"\n    std::int64_t {field};" for field in fields),
        has_grid=_literal(all(variant["grid"] for variant in variants_of(manifest))),
        parameters="".join(
            f",\n      tlaunch::argument<Backend, {cpp}> {own}" for cpp, own in zip(types, names, strict=True)
        ),
        names="".join(f", {own}" for own in names),
        is_exported=" || ".join(map(_is_backend, backends)),
        quoted_name=string(manifest["name"]),
        constants=_literal(manifest["constants"]),
        descriptions="\n".join(_descriptions(manifest, files)),
        binaries="\n".join(
            line for index, file in enumerate(files) for line in _binary(index, file, binaries[file])
        ),
    )


def read_header(text: str) -> tuple[list[str], dict[str, bytes]]:
    """The summary that a header opens with, and its binaries."""
    summary = [line[3:] for line in text.partition("\n#pragma once")[0].splitlines()[3:]]
    blocks = re.findall(r"return \{  // (\S+)\n(.*?)\n  \};", text, re.DOTALL)
    return summary, {
        file: b"".join(map(cpp_text.unescape, re.findall(r'^"(.*)"$', body, re.MULTILINE)))
        for file, body in blocks
    }
