"""The types of the arguments of `tlaunch.export`, checked before anything is run."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .errors import ExportError


def _is_list(value: Any) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, (str, bytes))


def _is_text(value: Any) -> bool:
    return isinstance(value, str)


def _is_texts(value: Any) -> bool:
    return _is_text(value) or (_is_list(value) and all(map(_is_text, value)))


def _is_path(value: Any) -> bool:
    return isinstance(value, (str, os.PathLike))


def _is_settings(value: Any) -> bool:
    return isinstance(value, Mapping) and all(map(_is_text, value))


def _is_choices(value: Any) -> bool:
    return _is_settings(value) and all(_is_list(values) and values for values in value.values())


_Rule = tuple[Callable[[Any], bool], str]
_POSITIVE: _Rule = (lambda value: type(value) is int and value > 0, "a positive integer")
_REQUIRED: dict[str, _Rule] = {
    "max_variants": _POSITIVE,
    "signature": (_is_texts, "text such as '*fp32, i32, 1024', or a list of such"),
    "target": (_is_texts, "a name such as 'gfx942' or 'sm_90', or a list of them"),
    "require": (_is_texts, "text such as 'n <= BLOCK', or a list of such"),
    "out_path": (_is_path, "a path"),
    "namespace": (_is_text, "text"),
}
_OPTIONAL: dict[str, _Rule] = {
    **dict.fromkeys(("kernel_name", "out_name"), (_is_text, "text")),
    **dict.fromkeys(("num_warps", "num_stages"), (lambda value: type(value) is int, "an integer")),
    "jobs": _POSITIVE,
    **dict.fromkeys(
        ("constants", "options", "device", "sizes"), (_is_settings, "a dict of names and values")
    ),
    "choose": (_is_choices, "one or more values for each name"),
    "grid": (
        lambda value: _is_text(value) or callable(value),
        "text such as 'cdiv(n, BLOCK)', or a callable",
    ),
    "table": (lambda value: _is_path(value) or isinstance(value, Mapping), "a path or a dict"),
    "assume_triton": (_is_text, "text such as '3.9'"),
    "depfile": (_is_path, "a path"),
    "function": (lambda value: _is_text(value) or callable(value), "a name or a callable"),
    "progress": (callable, "a callable"),
}


def check_types(arguments: Mapping[str, Any]) -> None:
    for name, (is_right, expected) in (_REQUIRED | _OPTIONAL).items():
        value = arguments[name]
        if not is_right(value) and (value is not None or name in _REQUIRED):
            raise ExportError(f"{name}: expected {expected}, got {value!r:.100}")
