"""Tells the extension about the installed Triton, and puts its methods on Triton's classes.

Nothing here runs on a warm launch.
"""

from __future__ import annotations

import enum
import functools
import importlib
import inspect
import sys
import types
import weakref
from contextlib import ExitStack
from typing import Any

import triton

from .. import _native, _triton
from .._patching import patch
from . import drivers, known_triton, launcher, specialisation, torch_access
from .notices import warn_once

_MEMO = "_tlaunch_keys"  # the attribute of a binder, as in function_view.hpp

_jit: Any = importlib.import_module("triton.runtime.jit")  # the attribute of that name is the decorator
_binders: weakref.WeakSet[Any] = weakref.WeakSet()


class _Class(enum.IntEnum):
    """As in value_class.hpp."""

    OTHER = 0
    TORCH_TENSOR = 1
    DESCRIPTOR = 2
    DESCRIPTOR_WITH_LAYOUT = 3
    CONSTANT = 4
    FUNCTION = 5
    FLOATING = 6


def _describe(function: Any, caches: tuple[Any, ...]) -> tuple[str | None, bool, tuple[Any, ...], Any]:
    """Why the fast path cannot serve it, whether its backend keys on 2 GiB, its parameters and its rules."""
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
        (sys.intern(ours.name), ours.default is not ours.empty, ours.default, specialisation.recorded(theirs))
        for ours, theirs in zip(declared, function.params, strict=True)
    )
    rules = specialisation.rules_of(backend, binder)
    reason = None if is_supported else "unusual signature"
    if is_supported and (problem := specialisation.why_unknown(backend, rules, is_amd)):
        warn_once(f"tlaunch leaves the choice of a binary to Triton: {problem}")
        reason = "left to Triton"
    return reason, is_amd, parameters, rules


def _classify(value: Any) -> _Class:
    """The answer holds for every value of its type."""
    kind = type(value)
    if issubclass(kind, getattr(sys.modules.get("torch"), "Tensor", ())):
        torch_access.share_tensors_like(value)
        return _Class.TORCH_TENSOR
    if issubclass(kind, float):
        return _Class.FLOATING
    if issubclass(kind, triton.language.constexpr):
        return _Class.CONSTANT
    if issubclass(kind, getattr(_jit, "JITCallable", _jit.JITFunction)):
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
    if not isinstance(launched, triton.compiler.CompiledKernel):
        return None
    drivers.adopt(launched)
    keys = [key for key, kernel in list(kernels.items()) if kernel is launched]
    if len(keys) != 1:
        return None
    options = knobs | {"debug": debug or knobs["debug"]}
    agrees = all(f"{name!r}: {value!r}" in keys[0] for name, value in options.items())
    return keys[0] if agrees else None


def _prepare(compiled: Any) -> None:
    """For `compiled[grid]`, which loads the kernel. It runs every time for a kernel that stays slow."""
    is_new = getattr(compiled, "module", None) is None
    compiled._init_handles()
    if drivers.adopt(compiled) or is_new:
        torch_access.share_getters()


def _knob(group: str, name: str) -> tuple[str, str, str | None]:
    declared = inspect.getattr_static(type(getattr(triton.knobs, group)), name)
    return sys.intern(group), sys.intern(name), getattr(declared, "key", None)


@functools.cache
def _option_knobs() -> list[tuple[str, str, str | None]]:
    used = known_triton.jit_run_code().co_names
    return [
        _knob("compilation", name)
        for name in ("instrumentation_mode", "fpsan_homomorphic_casts")
        if name in used
    ]


def _kernel_members(left: list[str]) -> list[tuple[str, Any]]:
    """What a launch reads of `CompiledKernel` itself. Nothing matches a member that is not Triton's."""
    members: list[tuple[str, Any]] = [(name, None) for name in ("module", "function", "packed_metadata")]
    for name in ("run", "launch_metadata", "__getattribute__", "_init_handles"):
        member = inspect.getattr_static(triton.compiler.CompiledKernel, name, None)
        function = member.fget if isinstance(member, property) else member
        # On a loaded kernel, Triton's `_init_handles` does nothing.
        is_plain = member in (None, object.__getattribute__) or (
            name == "_init_handles" and known_triton.is_tritons(member)
        )
        label = f"CompiledKernel.{name}"
        if not is_plain and (problem := known_triton.why_changed(label, function, _triton.COMPILED_KERNEL)):
            left.append(problem)
            member = object()
        members.append((name, member))
    return [(sys.intern(name), member) for name, member in members]


def settings_facts() -> types.SimpleNamespace:
    """For settings.hpp."""
    return types.SimpleNamespace(
        hook_chain_type=getattr(triton.knobs, "HookChain", None),
        lazy_proxy_type=getattr(importlib.import_module("triton.runtime.driver"), "LazyProxy", None),
        driver_config=triton.runtime.driver,
        knob_groups=vars(triton.knobs),
        option_knobs=_option_knobs(),
        debug=_knob("runtime", "debug"),
        buffer_ops=_knob("amd", "use_buffer_ops"),
        keys_by_stages_hook="add_stages_inspection_hook" in known_triton.jit_run_code().co_names,
    )


def _share_facts() -> list[str]:
    left: list[str] = []
    used, all_kwargs = known_triton.jit_run_code().co_names, triton.Config.all_kwargs
    is_changed = known_triton.why_changed("Config.all_kwargs", all_kwargs, _triton.ALL_KWARGS)
    facts = types.SimpleNamespace(
        constexpr_type=triton.language.constexpr,
        dtype_type=triton.language.dtype,
        interface_type=triton.KernelInterface,
        interface_subscript=triton.KernelInterface.__getitem__,
        compiled_subscript=inspect.getattr_static(triton.compiler.CompiledKernel, "__getitem__"),
        kernel_members=_kernel_members(left),
        launcher_call=launcher.CALL,
        jit_globals=vars(_jit),
        all_kwargs=None if is_changed else all_kwargs,
        config_options=[
            sys.intern(name) for name in triton.Config({}, maxnreg=1, ir_override="").all_kwargs()
        ],
        launcher_name=drivers.LAUNCHER_ATTRIBUTE,
        keys_by_repr="compute_cache_key" not in used,
        describe=_describe,
        rules_of=specialisation.rules_of,
        prepare=_prepare,
        classify=_classify,
        learn=_learn,
        **vars(settings_facts()),
    )
    _native.use_triton(facts)
    return left


def _forget_keys() -> None:
    while _binders:
        vars(_binders.pop()).pop(_MEMO, None)


def _is_ours(function: Any) -> bool:
    return isinstance(function, _native.Method)


def install(undo: ExitStack) -> list[str]:
    """Returns why it left anything to Triton."""
    left = _share_facts()

    def is_known(owner: Any, name: str, known: str) -> bool:
        problem = known_triton.why_changed(f"{owner.__name__}.{name}", getattr(owner, name), known)
        left.extend([problem] if problem else [])
        return not problem

    undo.callback(_forget_keys)
    _native.set_installed(True)
    undo.callback(_native.set_installed, False)
    is_subscript_known = is_known(triton.KernelInterface, "__getitem__", _triton.SUBSCRIPT)
    for owner, known in (
        (triton.JITFunction, _triton.JIT_RUN),
        (triton.runtime.Autotuner, _triton.AUTOTUNER_RUN),
        (triton.runtime.Heuristics, _triton.HEURISTICS_RUN),
    ):
        # A wrapper from the time of an earlier `install()` still calls ours.
        if not _is_ours(inspect.unwrap(owner.run, stop=_is_ours)) and is_known(owner, "run", known):
            patch(undo, owner, "run", _native.make_method(owner.__name__, owner.run))
        if is_subscript_known and owner.__getitem__ is triton.KernelInterface.__getitem__:
            patch(undo, owner, "__getitem__", _native.make_getitem(owner, False))
    compiled = triton.compiler.CompiledKernel
    if is_known(compiled, "__getitem__", _triton.COMPILED_KERNEL):
        patch(undo, compiled, "__getitem__", _native.make_getitem(compiled, True))
    function = getattr(_jit, "ConstexprFunction", None)  # from 3.5
    if function and is_known(function, "__call__", _triton.CONSTEXPR_CALL):
        _native.shorten_calls(function, known_triton.cdiv_code())
        undo.callback(_native.restore_calls, function)
    return left
