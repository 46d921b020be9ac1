"""Tells the extension about the installed Triton, and puts its methods on Triton's classes.

Nothing here runs on a warm launch.
"""

from __future__ import annotations

import enum
import functools
import importlib
import inspect
import re
import sys
import types
import weakref
from contextlib import ExitStack
from typing import Any

import triton

from .. import _native
from . import torch_access
from .patching import patch

_RELEASES = range(4, 10)
_MEMO = "_tlaunch_keys"  # the attribute of a binder, as in function_view.hpp

# Every global and attribute that `JITFunction.run` names in those releases. A fork or a development build
# has the version number of a release, but a `run` that names anything else does something that ours does not.
_KNOWN_NAMES = """
    active add_stages_inspection_hook append ASTSource callable compilation compile compute_cache_key debug
    device_caches driver find_paths_if fpsan_homomorphic_casts function get get_current_device
    get_current_stream hasattr instrumentation_mode items jit_cache_hook jit_post_compile_hook KeyError
    knobs launch_enter_hook launch_exit_hook launch_metadata len object packed_metadata params
    parse_options pre_run_hooks result run runtime RuntimeError str used_global_vals values zip _call_hook
    _do_compile _pack_args __dict__
"""

_binders: weakref.WeakSet[Any] = weakref.WeakSet()


class _Records(enum.IntFlag):
    """What Triton's key records of a parameter: `records` in fingerprint.hpp."""

    VALUE = 1
    TYPE = 2
    ONE_AND_RANGE = 4
    ALIGNMENT = 8


class _Class(enum.IntEnum):
    """As in value_class.hpp."""

    OTHER = 0
    TORCH_TENSOR = 1
    DESCRIPTOR = 2
    DESCRIPTOR_WITH_LAYOUT = 3
    CONSTANT = 4
    FUNCTION = 5
    FLOATING = 6


def why_unsupported() -> str | None:
    release = re.match(r"3\.(\d+)\.", triton.__version__)
    if not release or int(release[1]) not in _RELEASES:
        return f"expected Triton 3.{_RELEASES[0]} to 3.{_RELEASES[-1]}, got {triton.__version__}"
    for owner in _kernel_classes():
        if not _is_original(owner, "run"):
            return f"something else has replaced {owner.__name__}.run"
    if unknown := set(triton.JITFunction.run.__code__.co_names) - set(_KNOWN_NAMES.split()):
        return (
            f"this build of Triton {triton.__version__} has a `run` of its own, which uses {sorted(unknown)}"
        )
    return None


def _is_original(owner: Any, name: str) -> bool:
    """Whether the method is the one that the class was defined with. A wrapper may copy its `__module__`."""
    method = getattr(owner, name)
    return isinstance(method, types.FunctionType) and method.__globals__.get("__name__") == owner.__module__


def _kernel_classes() -> tuple[Any, Any, Any]:
    return triton.JITFunction, triton.runtime.Autotuner, triton.runtime.Heuristics


def _recorded(parameter: Any) -> _Records:
    if parameter.is_constexpr:
        return _Records.VALUE
    annotation = parameter.annotation_type
    recorded = _Records(0) if annotation else _Records.TYPE
    if parameter.do_not_specialize or annotation == "u1" or annotation.startswith(("fp", "bf")):
        return recorded
    recorded |= _Records.ONE_AND_RANGE
    return recorded if parameter.do_not_specialize_on_alignment else recorded | _Records.ALIGNMENT


def _describe(function: Any, caches: tuple[Any, ...]) -> tuple[bool, bool, tuple[Any, ...]]:
    """Whether the fast path can serve the function, whether its backend keys on 2 GiB, and its parameters."""
    *_, backend, binder = caches
    _binders.add(binder)
    torch_access.share_getters()
    # Triton overwrites a parameter that has the name of an option which it sets itself.
    reserved = {"debug", *(name for _, name, _ in _option_knobs())}
    declared = function.signature.parameters.values()
    backend_class = f"{type(backend).__module__}.{type(backend).__name__}"
    is_amd = backend_class == "triton.backends.amd.compiler.HIPBackend"
    is_supported = (is_amd or backend_class == "triton.backends.nvidia.compiler.CUDABackend") and all(
        parameter.kind is parameter.POSITIONAL_OR_KEYWORD and parameter.name not in reserved
        for parameter in declared
    )
    parameters = tuple(
        (sys.intern(ours.name), ours.default is not ours.empty, ours.default, _recorded(theirs))
        for ours, theirs in zip(declared, function.params, strict=True)
    )
    return is_supported, is_amd, parameters


def _classify(value: Any) -> _Class:
    """The answer holds for every value of its type."""
    kind = type(value)
    jit = importlib.import_module("triton.runtime.jit")
    if issubclass(kind, getattr(sys.modules.get("torch"), "Tensor", ())):
        torch_access.share_tensors_like(value)
        return _Class.TORCH_TENSOR
    if issubclass(kind, float):
        return _Class.FLOATING
    if issubclass(kind, triton.language.constexpr):
        return _Class.CONSTANT
    if issubclass(kind, getattr(jit, "JITCallable", jit.JITFunction)):
        return _Class.FUNCTION
    for base in kind.__mro__:
        if base.__name__.startswith("TensorDescriptor") and base.__module__.startswith("triton."):
            return _Class.DESCRIPTOR_WITH_LAYOUT if ".gluon." in base.__module__ else _Class.DESCRIPTOR
    return _Class.OTHER


def _learn(kernels: dict[str, Any], launched: Any, knobs: dict[str, Any], debug: Any) -> str | None:
    """The key under which Triton found or put the kernel that it has just launched.

    `knobs` and `debug` are as the fingerprint has them. If another thread changed one before Triton read it,
    the key belongs to another fingerprint, and there is none to learn.
    """
    from .drivers import adopt

    if type(launched) is not triton.compiler.CompiledKernel:
        return None
    if not isinstance(triton.JITFunction.run, types.FunctionType):  # a bound method may outlast uninstall()
        adopt(launched)
    keys = [key for key, kernel in list(kernels.items()) if kernel is launched]
    if len(keys) != 1:
        return None
    options = knobs | {"debug": debug or knobs["debug"]}
    agrees = all(f"{name!r}: {value!r}" in keys[0] for name, value in options.items())
    return keys[0] if agrees else None


def _knob(group: str, name: str) -> tuple[str, str, str | None]:
    declared = inspect.getattr_static(type(getattr(triton.knobs, group)), name)
    return sys.intern(group), sys.intern(name), getattr(declared, "key", None)


@functools.cache
def _option_knobs() -> list[tuple[str, str, str | None]]:
    used = inspect.unwrap(triton.JITFunction.run).__code__.co_names
    return [
        _knob("compilation", name)
        for name in ("instrumentation_mode", "fpsan_homomorphic_casts")
        if name in used
    ]


@functools.lru_cache(maxsize=1)
def _methods(jit_run: Any, autotuner_run: Any, heuristics_run: Any) -> tuple[Any, Any, Any]:
    from .drivers import LAUNCHER_ATTRIBUTE

    facts = types.SimpleNamespace(
        jit_run=jit_run,
        autotuner_run=autotuner_run,
        heuristics_run=heuristics_run,
        compiled_kernel_type=triton.compiler.CompiledKernel,
        all_kwargs=triton.Config.all_kwargs if _is_original(triton.Config, "all_kwargs") else None,
        config_options=[
            sys.intern(name) for name in triton.Config({}, maxnreg=1, ir_override="").all_kwargs()
        ],
        hook_chain_type=getattr(triton.knobs, "HookChain", None),
        lazy_proxy_type=getattr(importlib.import_module("triton.runtime.driver"), "LazyProxy", None),
        driver_config=triton.runtime.driver,
        launcher_name=LAUNCHER_ATTRIBUTE,
        knob_groups=vars(triton.knobs),
        option_knobs=_option_knobs(),
        debug=_knob("runtime", "debug"),
        buffer_ops=_knob("amd", "use_buffer_ops"),
        keys_by_repr="compute_cache_key" not in jit_run.__code__.co_names,
        keys_by_stages_hook="add_stages_inspection_hook" in jit_run.__code__.co_names,
        describe=_describe,
        classify=_classify,
        learn=_learn,
    )
    return _native.make_methods(facts)


def _forget_keys() -> None:
    while _binders:
        vars(_binders.pop()).pop(_MEMO, None)


def install(undo: ExitStack) -> None:
    classes = _kernel_classes()
    runs = _methods(*(owner.run for owner in classes))
    undo.callback(_forget_keys)
    for owner, run in zip(classes, runs, strict=True):
        patch(undo, owner, "run", run)
        is_inherited = owner.__getitem__ is triton.KernelInterface.__getitem__
        if is_inherited and _is_original(triton.KernelInterface, "__getitem__"):
            patch(undo, owner, "__getitem__", _native.make_getitem(owner))
