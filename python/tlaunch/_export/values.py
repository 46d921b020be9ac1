"""Constants as users write them, in signatures and flags. They are read, never run."""

from __future__ import annotations

import ast
import importlib
import re
from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .errors import ExportError, describe_exception
from .python_code import is_jit

_KEYWORD = re.compile(r"([^\W\d]\w*)\s*=(.*)", re.DOTALL)
_CALL = re.compile(r"([\w.]*)\s*\((.*)\)", re.DOTALL)
_WORDS = {"none": None, "true": True, "false": False}
_LAYOUT_MODULES = ("language", "language.amd")


class Spelled(str):
    """A value from the command line. It may name something in the source, so it is read once that has run."""


def split_items(text: str) -> list[str]:
    """Splits at the commas outside quotes and brackets. Trailing commas count for nothing."""
    items, depth = [""], 0
    for token in re.findall(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|.""", text, re.DOTALL):
        depth += (token in ("(", "[", "<")) - (token in (")", "]", ">"))
        if token in ("'", '"') or depth < 0 or depth > 8:
            raise ExportError(f"{text!r} has an unmatched {token}, or too many")
        if token == "," and depth == 0:
            items.append("")
        else:
            items[-1] += token
    if depth != 0:
        raise ExportError(f"{text!r} has a bracket that is not closed")
    items = [item.strip() for item in items]
    while items and not items[-1]:
        items.pop()
    return items


def split_arguments(text: str) -> tuple[list[str], dict[str, str]]:
    positional: list[str] = []
    named: dict[str, str] = {}
    for item in split_items(text):
        keyword = _KEYWORD.fullmatch(item)
        if (keyword[1] in named) if keyword else named:
            raise ExportError(f"expected each field once, and those without a name first, got {item!r}")
        if keyword:
            named[keyword[1]] = keyword[2].strip()
        else:
            positional.append(item)
    return positional, named


def is_named_tuple_type(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, tuple) and hasattr(value, "_fields")


def split_tuple(
    text: str, scope: Mapping[str, Any]
) -> tuple[Callable[[Sequence[Any]], tuple[Any, ...]], list[str]] | None:
    """What makes the tuple, and its items: of "(a, b)", "(x=a, y=b)", or a class's "Pair(a, b)"."""
    call = _CALL.fullmatch(text)
    if call is None or (call[1] and not is_named_tuple_type(scope.get(call[1]))):
        return None
    positional, named = split_arguments(call[2])
    if not call[1] and not named:
        return tuple, positional
    try:
        kind: Any = scope[call[1]] if call[1] else namedtuple("Fields", named)
        given = dict(zip(kind._fields, positional, strict=False)) | named
        if len(positional) + len(named) != len(kind._fields) or set(given) != set(kind._fields):
            raise ValueError(f"expected the fields {', '.join(kind._fields)}")
    except ValueError as error:
        raise ExportError(f"{error}, got {text!r}") from error
    return kind._make, [given[field] for field in kind._fields]


def _layout(name: str, arguments: str, scope: Mapping[str, Any]) -> Any:
    modules = (importlib.import_module(f"triton.experimental.gluon.{part}") for part in _LAYOUT_MODULES)
    positional, named = split_arguments(arguments)
    values = [parse_value(item, scope) for item in positional]
    keywords = {key: parse_value(item, scope) for key, item in named.items()}
    try:
        return next(getattr(module, name) for module in modules if hasattr(module, name))(*values, **keywords)
    except (StopIteration, ImportError) as error:
        raise ExportError(f"expected one of Gluon's layouts, got {name}") from error
    except (TypeError, ValueError, AssertionError) as error:
        raise ExportError(f"{name}({arguments}): {describe_exception(error)}") from error


def default_layout(block: Sequence[int], dtype: str) -> str:
    gluon = importlib.import_module("triton.experimental.gluon.language")
    if not hasattr(gluon.NVMMASharedLayout, "get_default_for"):
        raise ExportError("this Triton has no default layout: write tensordesc<fp16[64, 64], LAYOUT>")
    return repr(
        gluon.NVMMASharedLayout.get_default_for(
            list(block), importlib.import_module("triton.language").dtype(dtype)
        )
    )


def parse_value(text: str, scope: Mapping[str, Any] | None = None) -> Any:
    """A name in `scope`, a Python literal, a type such as tl.float16, or one of Gluon's layouts."""
    text, scope = text.strip(), scope or {}
    if text in scope:
        return scope[text]
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if found := split_tuple(text, scope):
        return found[0]([parse_value(item, scope) for item in found[1]])
    if text.startswith("[") and text.endswith("]"):
        return [parse_value(item, scope) for item in split_items(text[1:-1])]
    if (call := _CALL.fullmatch(text)) and call[1].endswith("Layout"):
        return _layout(call[1].rpartition(".")[2], call[2], scope)
    if text.lower().startswith(("tl.", "gl.")):
        import triton.language as tl

        if isinstance(dtype := getattr(tl, text[3:].lower(), None), tl.dtype):
            return dtype
    for read in (int, ast.literal_eval, float):
        try:
            if isinstance(value := read(text), (int, float, str)):
                return value
        except (ValueError, SyntaxError, TypeError):
            continue
    raise ExportError(f"expected a type such as *fp32, or a value such as 64, None or 'text', got {text!r}")


def spell_value(value: Any) -> str:
    """A constant as text that is the same in every run."""
    if isinstance(value, tuple):
        labels = [f"{field}=" for field in getattr(value, "_fields", ())] or [""] * len(value)
        return f"({', '.join(label + spell_value(part) for label, part in zip(labels, value, strict=True))})"
    if is_jit(value):
        return str(value.__name__)
    if hasattr(value, "primitive_bitwidth"):
        return f"tl.{value.codegen_name()}"
    return repr(value) if isinstance(value, str) else re.sub(r" at 0x\w+", "", repr(value))
