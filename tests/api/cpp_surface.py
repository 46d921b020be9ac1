"""Lists the public C++ declarations as they are written, without bodies, comments or parameter names."""

import re
import subprocess
from pathlib import Path

from clang import cindex
from clang.cindex import CursorKind as Kind

SCOPES = {
    Kind.ENUM_DECL,
    Kind.STRUCT_DECL,
    Kind.CLASS_DECL,
    Kind.CLASS_TEMPLATE,
    Kind.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION,
}
FUNCTIONS = {
    Kind.FUNCTION_DECL,
    Kind.FUNCTION_TEMPLATE,
    Kind.CXX_METHOD,
    Kind.CONSTRUCTOR,
    Kind.DESTRUCTOR,
    Kind.CONVERSION_FUNCTION,
}
NOT_MEMBERS = {
    Kind.CXX_ACCESS_SPEC_DECL,
    Kind.STATIC_ASSERT,
    Kind.TEMPLATE_TYPE_PARAMETER,
    Kind.TEMPLATE_NON_TYPE_PARAMETER,
    Kind.TEMPLATE_TEMPLATE_PARAMETER,
}
HINTS = re.compile(r"\b(TLAUNCH_(INLINE|COLD|THROWS)|inline) |\[ \[ .*? \] \] ")
CPU_HEADERS = {"parallel", "tbb", "openmp", "forced_parallel"}
PUBLIC = {cindex.AccessSpecifier.PUBLIC, cindex.AccessSpecifier.INVALID}
cindex.conf.lib.clang_Cursor_isInlineNamespace.argtypes = [cindex.Cursor]

# All that the declarations of torch.hpp need of PyTorch.
TORCH_NAMES = {
    "core/Tensor.h": """namespace at { class Tensor; }
        namespace c10 { enum class ScalarType; enum class DeviceType; struct Half; struct BFloat16;
        struct Float8_e4m3fn; struct Float8_e5m2; struct Float8_e4m3fnuz; struct Float8_e5m2fnuz; }""",
    "detail/CUDAHooksInterface.h": "\n",
}


def tidy(words):
    text = HINTS.sub("", " ".join(words) + " ").strip()
    text = re.sub(r"(?<=[(<{\[~.]) | (?=[)>},\]&*.\[])| ?(::) ?", r"\1", text)
    return re.sub(r"(?<=[\w>]) (?=[(<{])", "", text)


def start_of_line(location):
    return location.offset - location.column + 1


def head(cursor):
    """Up to the body or the member initialisers."""
    children = list(cursor.get_children())
    stops = {":", "{"} if cursor.kind in FUNCTIONS else {"{"} if cursor.kind in SCOPES else set()
    hidden = {child.location.offset for child in children if child.kind == Kind.PARM_DECL and child.spelling}
    # An extent that begins inside a macro has no tokens, so ask for the same span of the file.
    unit, extent = cursor.translation_unit, cursor.extent
    file = cursor.location.file
    start = extent.start.offset if extent.start.file else start_of_line(cursor.location)
    end = extent.end.offset if extent.end.file else max(child.extent.end.offset for child in children)
    ends = (cindex.SourceLocation.from_offset(unit, file, offset) for offset in (start, end))
    words, depth = [], 0
    for token in unit.get_tokens(extent=cindex.SourceRange.from_locations(*ends)):
        word = token.spelling
        in_requirements = "requires requires" in " ".join(words) and "}" not in words
        if depth == 0 and word in stops and not in_requirements:
            break
        depth += (word in ("(", "{")) - (word in (")", "}"))
        if token.kind != cindex.TokenKind.COMMENT and token.location.offset not in hidden:
            words.append(word)
    return tidy(words)


def declarations(cursor, scope):
    fields = 0
    for child in cursor.get_children():
        name = child.spelling
        if child.kind == Kind.NAMESPACE:
            if name != "detail":
                yield from declarations(child, scope if is_inline(child) else f"{scope}::{name}")
        elif child.kind == Kind.ENUM_CONSTANT_DECL:
            yield f"{scope} | {name} = {child.enum_value}"
        elif child.kind == Kind.FRIEND_DECL:
            yield from (f"{scope} | {head(one)}" for one in child.get_children() if is_operator(one))
        elif is_public(child):
            # Initialisers go by position, so a field's place is part of it.
            fields += child.kind == Kind.FIELD_DECL
            yield f"{scope} | {f'field {fields}: ' if child.kind == Kind.FIELD_DECL else ''}{head(child)}"
            if child.kind in SCOPES:
                yield from declarations(child, f"{scope}::{name}")


def is_inline(namespace):
    return bool(cindex.conf.lib.clang_Cursor_isInlineNamespace(namespace))


def is_operator(cursor):
    return cursor.kind in FUNCTIONS and cursor.spelling.startswith("operator")


def is_public(cursor):
    if cursor.kind in SCOPES and not cursor.is_definition() and cursor.get_definition() is not None:
        return False  # listed where it is defined
    return (
        cursor.kind.is_declaration()
        and cursor.kind not in NOT_MEMBERS
        and cursor.access_specifier in PUBLIC
        and not cursor.spelling.endswith("_")
    )


def surface(include: Path, compiler: str, flags: list[str]):
    headers = sorted(path.relative_to(include) for path in include.glob("tlaunch/**/*.hpp"))
    entries = [path for path in headers if "detail" not in path.parts]
    source = "".join(f"#include <{path}>\n" for path in entries)
    resources = subprocess.check_output([compiler, "-print-resource-dir"], text=True).strip()
    unit = cindex.Index.create().parse(
        "all.cpp",
        ["-std=c++20", "-fopenmp", f"-I{include}", f"-resource-dir={resources}", *flags],
        [("all.cpp", source), *((f"{include}/ATen/{name}", text) for name, text in TORCH_NAMES.items())],
        cindex.TranslationUnit.PARSE_SKIP_FUNCTION_BODIES,
    )
    errors = [str(found) for found in unit.diagnostics if found.severity >= cindex.Diagnostic.Error]
    assert not errors, "\n".join(errors)

    lines = {f"header | {path}" for path in entries if len(path.parts) == 2 or path.stem in CPU_HEADERS}
    for child in unit.cursor.get_children():
        if child.kind == Kind.NAMESPACE and child.spelling == "tlaunch":
            lines.update(declarations(child, "tlaunch"))
    version = (include / "tlaunch/version.hpp").read_text()
    return lines | {f"macro | {name}" for name in re.findall(r"#define (\w+)", version)}
