"""Compiles through Triton's cache, on a key that no edit can miss.

Triton's own key hashes a kernel's source and some of what that names. It misses `cfg.SCALE`, for one. The IR
that its front end makes holds all of it, and takes a small part of the time of a compile.
"""

from __future__ import annotations

import hashlib
import os
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

import triton


class _FrontEndDone(BaseException):
    """Carries the IR."""


@cache
def identify_triton_quickly() -> None:
    """Triton reads all of its files to hash them, in each process. A write changes a file's ctime too."""
    files = (Path(folder, name) for folder, _, names in os.walk(triton.__path__[0]) for name in names)
    found = ((file, file.stat()) for file in files if file.suffix in (".py", ".so"))
    facts = sorted(
        f"{file} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}" for file, status in found
    )
    key = hashlib.sha256("\n".join(facts).encode(errors="backslashreplace")).hexdigest()
    for name in ("triton.runtime.cache", "triton.compiler.compiler"):
        if hasattr(sys.modules[name], "triton_key"):
            vars(sys.modules[name])["triton_key"] = lambda: key


def compile_fresh(source: Any, target: Any, options: Mapping[str, Any]) -> Any:
    identify_triton_quickly()
    knobs, make_ir = triton.knobs, source.make_ir

    def stop_after(*arguments: Any, **named: Any) -> NoReturn:
        raise _FrontEndDone(str(make_ir(*arguments, **named)))

    source.hash, source.make_ir = lambda: "tlaunch: only the front end", stop_after
    try:
        triton.compile(source, target=target, options=dict(options))
    except _FrontEndDone as done:
        key = hashlib.sha256(f"{type(source).__name__} {done.args[0]}".encode()).hexdigest()
    source.hash, source.make_ir = lambda: key, make_ir
    # Each of these changes a later stage, with files or code that no key covers.
    hook = getattr(knobs.runtime, "add_stages_inspection_hook", None)
    with knobs.compilation.scope():
        knobs.compilation.always_compile |= bool(
            options.get("ir_override") or knobs.compilation.override or hook
        )
        return triton.compile(source, target=target, options=dict(options))
