"""The options of Triton's compiler, and their types."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import triton
from triton.backends.compiler import GPUTarget

from .errors import ExportError
from .targets import Target, settings_for, split_scope
from .values import Spelled, parse_value

# Triton adds these to every call by itself.
AMBIENT_OPTIONS = ("debug", "instrumentation_mode", "fpsan_homomorphic_casts")
_SWITCHES = {
    "on": True,
    "yes": True,
    "true": True,
    "1": True,
    "off": False,
    "no": False,
    "false": False,
    "0": False,
}
_EXPECTED = {
    bool: "True or False, or ON or OFF",
    int: "an integer",
    str: "text",
    tuple: "a tuple",
    dict: "a dict",
}


@cache
def backend_of(target: Target) -> Any:
    return triton.compiler.make_backend(GPUTarget(*target.for_triton))


@cache
def _fields(target: Target) -> dict[str, tuple[Any, str]]:
    """Each option's default and annotation."""
    usual = backend_of(target).parse_options({})
    found = {field.name: (field.default, str(field.type).lower()) for field in dataclasses.fields(usual)}
    return {name: field for name, field in found.items() if name not in ("arch", "backend_name", "warp_size")}


def known_options(target: Target, options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in sorted(options.items()) if name in _fields(target)}


def resolved(target: Target, options: Mapping[str, Any]) -> dict[str, Any]:
    return dict(vars(backend_of(target).parse_options(known_options(target, options))))


def _typed(name: str, value: Any, default: Any, annotation: str) -> Any:
    if name == "max_num_imprecise_acc_default":  # NVIDIA's is annotated as a bool.
        annotation = "int"
    kind = next((kind for kind in (tuple, dict, bool, int, str) if kind.__name__ in annotation), None)
    kind = kind if default is None or type(default) not in _EXPECTED else type(default)
    if kind is bool and str(value).lower() in _SWITCHES:
        return _SWITCHES[str(value).lower()]
    if isinstance(value, Spelled):
        try:
            read = parse_value(value)
        except ExportError:
            read = str(value)
        value = str(value) if kind is str and isinstance(read, (int, float)) else read
    if kind in (tuple, dict) and isinstance(value, (list, tuple)):
        return tuple(value)
    if (
        kind is not None
        and type(value) is not kind
        and not (value is None and (default is None or "optional" in annotation or name == "debug"))
    ):
        raise ExportError(f"option {name}: expected {_EXPECTED[kind]}, got {value!r}")
    return value


def options_by_target(options: Mapping[str, Any], targets: Sequence[Target]) -> dict[Target, dict[str, Any]]:
    """One vendor's option need not be scoped, but some target must know it."""
    for scoped in options:
        known = {name for target in targets if settings_for(target, {scoped: 0}) for name in _fields(target)}
        if known and split_scope(scoped)[1].strip() not in known:
            raise ExportError(f"unknown option {scoped!r}: expected one of {', '.join(sorted(known))}")
    return {
        target: {
            name: _typed(name, value, *_fields(target)[name])
            for name, value in known_options(target, settings_for(target, options)).items()
        }
        for target in targets
    }
