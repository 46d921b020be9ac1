"""What a binary depends on beside its source. A recording keeps these, and preloading compares them."""

from __future__ import annotations

import hashlib
import os
import re
import struct
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import triton
from triton._C.libtriton import get_cache_invalidating_env_vars

from .._export.options import resolved
from .._export.signature import Argument, Tree, leaves, map_leaves, spell_type
from .._export.targets import Target
from .._export.values import spell_value
from .digests import digest_of

_TRITON_FOLDER = os.path.dirname(triton.__file__) + os.sep
# These only print, or show in the options.
_IGNORED_VARIABLES = re.compile("DUMP|TIMING|DIAGNOSTICS|LLVM_DEBUG|LINE_INFO|FP_FUSION|OVERRIDE_ARCH")
# Triton's own list of variables lacks some, and a program may set a knob without its variable.
_KNOBS = {
    "hip": re.compile(r"language\.fp32_default|compilation\.enable_asan|amd\.(use_|scalarize|buffer_|swap_)"),
    "cuda": re.compile(r"language\.fp32_default|nvidia\.(disable_ptxas_opt|ptxas_options|mock_ptx_version)"),
}


def kind_of(arguments: Mapping[str, Tree]) -> str:
    """A digest of a call's types, constants and tuples. A variant and its general twin share it."""

    def essence(_: str, leaf: Argument) -> Any:
        if leaf.kind != "constant":
            return spell_type(replace(leaf, value=None))
        value = leaf.value.value if isinstance(leaf.value, triton.language.constexpr) else leaf.value
        return [spell_value(value), value]

    return digest_of([map_leaves(essence, name, tree) for name, tree in arguments.items()])


def row_of(key: Mapping[str, Any]) -> dict[str, int]:
    """A tuning key's integers, and the bits of its floats."""
    found = {}
    for name, _, part in leaves(key):
        if isinstance(part, float):
            found[f"{name}.bits"] = struct.unpack("<q", struct.pack("<d", part))[0]
        elif isinstance(part, int) and abs(part) < 1 << 63:
            found[name] = int(part)
    return found


def _hashed(data: bytes) -> str:
    return f"sha256 {hashlib.sha256(data).hexdigest()[:16]}"


def _file(path: str) -> str:
    return _hashed(Path(path).read_bytes()) if os.path.isfile(path) else "no file"


def settings_of(target: Target, options: Mapping[str, Any]) -> dict[str, str]:
    """The unusual ones among parsed options, knobs and environment variables. No value is a path."""
    usual = resolved(target, {"debug": False, "enable_fp_fusion": True})
    found = {
        name: spell_value(tuple(value) if isinstance(value, list) else value)
        for name, value in options.items()
        if name in ("arch", "enable_fp_fusion")  # What is usual for these depends on the environment.
        or (value != usual.get(name) and name not in ("extern_libs", "ir_override"))
    }
    for name, path in dict(options.get("extern_libs") or ()).items():
        if not path.startswith(_TRITON_FOLDER):
            found[f"extern_libs[{name}]"] = _file(path)
    if options.get("ir_override"):
        found["ir_override"] = _file(options["ir_override"])
    outside = {
        name: value
        for name, value in get_cache_invalidating_env_vars().items()
        if not _IGNORED_VARIABLES.search(name)
    }
    for group in ("language", "compilation", "amd", "nvidia"):
        knobs = getattr(triton.knobs, group)
        for name in vars(type(knobs)):
            if (
                _KNOBS[target.backend].match(f"{group}.{name}")
                and (value := getattr(knobs, name)) is not None
            ):
                outside[f"knobs.{group}.{name}"] = str(value)
    return found | {
        name: _hashed(os.fsencode(text)) if "/" in text else text for name, text in outside.items()
    }
