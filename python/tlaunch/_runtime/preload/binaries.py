"""Stands in for the `compile` that a jit function calls when its own cache has no kernel for a call."""

from __future__ import annotations

import collections
import contextvars
import functools
import hashlib
import json
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

import triton
from triton._C.libtriton import get_cache_invalidating_env_vars
from triton.compiler.compiler import AsmDict, CompiledKernel, make_backend

from ..._export.compiled import source_of
from ..._export.signature import Argument, Tree, map_leaves
from ..._patching import patch
from ..._record import requests
from .. import tally
from .folders import Folders, NotRecorded, Stored, target_of
from .matching import arguments_in, match

on_trial = contextvars.ContextVar[tuple[Any, list[Stored]]]("on_trial")
"""A function that a tuner is trying, with its builds. What they do not serve raises NotRecorded."""


@functools.cache
def _metadata_type(names: tuple[str, ...]) -> Any:
    return collections.namedtuple("KernelMetadata", names)


def _as_compiled(source: Any, arguments: dict[str, Tree], stored: Stored) -> Any:
    """A general twin assumes less than the call allows, and is passed the 1s that Triton would fold."""
    recorded = {leaf.name: leaf for leaf in stored.build.leaves}

    def as_recorded(name: str, argument: Argument) -> Argument:
        own = recorded[name]
        value = own.value if argument.kind == "scalar" else argument.value
        return replace(argument, multiple=own.multiple, under_2gib=own.under_2gib, value=value)

    own = {name: map_leaves(as_recorded, name, tree) for name, tree in arguments.items()}
    return source if own == arguments else source_of(type(source), source.fn, own)


def _kernel(source: Any, target: Any, options: dict[str, Any], stored: Stored) -> Any:
    """What `CompiledKernel` would make of files in Triton's cache. Triton loads it at its first launch."""
    binary, backend = stored.read(), make_backend(target)
    digest = hashlib.sha256(binary).hexdigest()
    fields = json.loads(json.dumps(options | stored.build.metadata, default=vars))
    fields |= get_cache_invalidating_env_vars() | {"hash": digest, "target": target}
    if "cluster_dims" in fields:
        fields["cluster_dims"] = tuple(fields["cluster_dims"])
    metadata = _metadata_type(tuple(sorted(fields)))(**fields)
    kernel = object.__new__(CompiledKernel)
    vars(kernel).update(module=None, function=None, _run=None, _module_pid=None)
    vars(kernel).update(
        src=source,
        hash=digest,
        name=metadata.name,
        metadata=metadata,
        packed_metadata=backend.pack_metadata(metadata),
        metadata_group={stored.file.name: str(stored.file)},
        asm=AsmDict({backend.binary_ext: binary}),
        kernel=binary,
    )
    return kernel


def _serve(builds: list[Stored], source: Any, target: Any, options: dict[str, Any]) -> Any:
    if triton.knobs.compilation.override or getattr(triton.knobs.runtime, "add_stages_inspection_hook", None):
        raise NotRecorded("TRITON_KERNEL_OVERRIDE or a hook on the compiler's stages may change its binary")
    arguments = arguments_in(source)
    stored = match(builds, arguments, requests.settings_of(target_of(target), options))
    kernel = _kernel(_as_compiled(source, arguments, stored), target, options, stored)
    tally.binaries[source.fn.__name__] += 1
    return kernel


def _compile(
    folders: Folders, stock: Any, source: Any, target: Any = None, options: Any = None, **more: Any
) -> Any:
    if target is not None and options is not None and hasattr(source, "fn"):  # as the JIT calls it
        tried, builds = on_trial.get((None, []))
        if tried is source.fn:
            return _serve(builds, source, target, options)
        try:
            return _serve(folders.builds_of(source.fn, target_of(target)), source, target, options)
        except NotRecorded as why:
            folders.leave_to_triton(source.fn, "compiled", why)
    return stock(source, target=target, options=options, **more)


def install(undo: ExitStack, folders: Folders) -> None:
    """Each function keeps its own `compile`. A property also reaches those that have been called before."""

    def read(function: Any) -> Any:
        if "compile" not in vars(function):
            raise AttributeError("compile")
        return functools.partial(_compile, folders, vars(function)["compile"])

    def write(function: Any, value: Any) -> None:
        vars(function)["compile"] = value

    patch(undo, triton.JITFunction, "compile", property(read, write))
