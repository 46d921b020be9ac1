"""Writes a manifest and its binaries as one C++ header, against tlaunch/exported.hpp and nothing below it."""

from __future__ import annotations

import hashlib
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from . import cpp_text
from .cpp_text import identifiers
from .errors import ExportError
from .packed import pack
from .reading import Manifest, variants_of
from .summary import summary_lines

FORMAT = 2  # The tlaunch::exported::format that a kernel's header needs.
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

  /// The arguments by name, for designated initialisers. Each must be given, and in this order.
  struct {arguments} {{
    template <class Config, int Index>
    static Config left_out_() {{{left_out}
      std::terminate();
    }}

    tlaunch::exported::by_name<base_> by_name_{{std::in_place}};{named_fields}

    template <class Config>
    TLAUNCH_THROWS tlaunch::status apply_(const Config& launch) const {{
      return launch({field_names});
    }}
  }};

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

  template <class Config = config>
  TLAUNCH_THROWS void operator()(
      const Config& launch, [[maybe_unused]] const {arguments}& {named}) const {{
    base_::template operator()<Config>(launch{named_values});
  }}

  template <class Config = config>
  TLAUNCH_THROWS tlaunch::status try_launch(
      const Config& launch, [[maybe_unused]] const {arguments}& {named}) const {{
    return base_::template try_launch<Config>(launch{named_values});
  }}

  [[gnu::cold]] static tlaunch::exported::description<Backend> describe();

 private:
  explicit {name}(const base_& created) : base_(created) {{}}
}};

template <class Backend>
tlaunch::exported::description<Backend> {name}<Backend>::describe() {{
  static_assert({is_exported},
                "tlaunch: this kernel was exported for no target of this backend");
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


def is_backend(name: str) -> str:
    return f"Backend::device == tlaunch::device_type::{name}"


def _pieces(data: bytes) -> Iterator[str]:
    """Items of an array of std::string_view."""
    for start in range(0, len(data), _PIECE_BYTES):
        piece = data[start : start + _PIECE_BYTES]
        yield "      {"
        for at in range(0, len(piece), _LINE_BYTES):
            yield f'"{cpp_text.escape(piece[at : at + _LINE_BYTES])}"'
        yield f"      , {len(piece)}}},"


def description_lines(
    backend: str, binaries: Mapping[str, bytes], packed: Callable[[Mapping[str, range]], bytes], unpack: str
) -> Iterator[str]:
    """Each backend has its own branch, so a program holds only the binaries of those that it uses."""
    yield f"  if constexpr ({is_backend(backend)}) {{"
    yield "    static constexpr std::string_view binary_[] = {"
    if not binaries:
        yield "      {},"
    pieces, count = {}, 0
    for file in binaries:
        first, count = count, count + math.ceil(len(binaries[file]) / _PIECE_BYTES)
        pieces[file] = range(first, count)
        yield f"      // {file}"
        yield from _pieces(binaries[file])
    yield "    };"
    yield "    static constexpr std::string_view out[] = {"
    yield from _pieces(packed(pieces))
    yield "    };"
    yield f"    return tlaunch::exported::{unpack}<Backend>(out, binary_);"
    yield "  } else"


def _description(manifest: Manifest, backend: str, binaries: Mapping[str, bytes]) -> Iterator[str]:
    own = {"backends": {backend: manifest["backends"][backend]}}
    files = [variant["binary"]["file"] for variant in variants_of(own)]
    used = {file: binaries[file] for file in files}
    return description_lines(backend, used, lambda pieces: pack(manifest, backend, pieces), "unpack")


def _named_arguments(fields: Sequence[str], types: Sequence[str], named: str) -> dict[str, str]:
    """A field's default is compiled only where it is needed, and then fails with the field's name.

    nvcc needs `left_out_` to be declared before the fields.
    """
    return {
        "named_fields": "".join(
            f"\n    tlaunch::argument<Backend, {cpp}> {field} = left_out_<decltype({field}), {index}>();"
            for index, (field, cpp) in enumerate(zip(fields, types, strict=True))
        ),
        "left_out": "".join(
            f"\n      static_assert(Index != {index}, \"tlaunch: the argument '{field}' was left out\");"
            for index, field in enumerate(fields)
        ),
        "field_names": ", ".join(fields),
        "named_values": "".join(f", {named}.{field}" for field in fields),
    }


def qualified_name(name: str, namespace: str, members: Iterable[str] = cpp_text.MEMBERS) -> tuple[str, str]:
    """The namespace and the class."""
    parts = namespace.split("::")
    for label, given in (("name", [name]), ("namespace", parts)):
        if not all(part.isidentifier() for part in given):
            raise ExportError(f"expected an identifier as the {label}, got {'::'.join(given)!r}")
    return "::".join(identifiers([part])[0] for part in parts), identifiers([name], members)[0]


def write_header(manifest: Manifest, binaries: Mapping[str, bytes], namespace: str) -> str:
    namespace, name = qualified_name(manifest["name"], namespace)
    backends = manifest["backends"]
    types = []
    for forms in zip(*(backend["cpp"] for backend in backends.values()), strict=True):
        first, last = forms[0]["type"], forms[-1]["type"]
        by_backend = f"std::conditional_t<{is_backend(next(iter(backends)))}, {first}, {last}>"
        types.append(first if first == last else by_backend)
    given = [parameter["name"] for parameter in next(iter(backends.values()))["cpp"]]
    arguments, named = identifiers(["arguments", "named"], [name])
    names = identifiers(given, taken=(name, "backend", "config", "constants", arguments))
    named_fields = identifiers(given, taken=("by_name_", "apply_", "left_out_"))
    fields = identifiers(manifest["constants"], ["constants"])
    set_macros_aside, restore_macros = cpp_text.shielded(
        [*namespace.split("::"), name, *names, *named_fields, *fields, arguments, named]
    )
    return _TEMPLATE.format(
        set_macros_aside=set_macros_aside,
        restore_macros=restore_macros,
        first_line=FIRST_LINE,
        summary="\n".join(map(cpp_text.comment, summary_lines(manifest, f"{namespace}::{name}"))),
        format=FORMAT,
        namespace=namespace,
        digest=hashlib.sha256(json.dumps([FORMAT, manifest["name"], backends]).encode()).hexdigest()[:12],
        name=name,
        types="".join(f", {cpp}" for cpp in types),
        fields="".join(f"\n    std::int64_t {field};" for field in fields),
        has_grid=json.dumps(all(variant["grid"] for variant in variants_of(manifest))),
        parameters="".join(
            f",\n      tlaunch::argument<Backend, {cpp}> {own}" for cpp, own in zip(types, names, strict=True)
        ),
        names="".join(f", {own}" for own in names),
        is_exported=" || ".join(map(is_backend, backends)),
        descriptions="\n".join(
            line for backend in backends for line in _description(manifest, backend, binaries)
        ),
        arguments=arguments,
        named=named,
        **_named_arguments(named_fields, types, named),
    )


def read_header(text: str) -> tuple[list[str], dict[str, bytes]]:
    """The summary that a header opens with, and its binaries."""
    summary = [line[3:] for line in text.partition("\n#pragma once")[0].splitlines()[3:]]
    blocks = re.findall(r"return \{  // (\S+)\n(.*?)\n  \};", text, re.DOTALL)  # format 1
    blocks += re.findall(r"^      // (\S+)\n(.*?)(?=^      //|^    \};)", text, re.DOTALL | re.MULTILINE)
    return summary, {
        file: b"".join(map(cpp_text.unescape, re.findall(r'^"(.*)"$', body, re.MULTILINE)))
        for file, body in blocks
    }
