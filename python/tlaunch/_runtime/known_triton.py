"""Tells whether the code of Triton's that tlaunch stands in for is the code that tlaunch knows.

A fork or a development build has the version number of a release. But a function that names a global or an
attribute which it names in no release does something that ours does not. Each list here has every name that
its functions use in Triton 3.4 to 3.9.
"""

from __future__ import annotations

import dis
import functools
import inspect
import re
import types
from typing import Any

import triton

_RELEASES = range(4, 10)

JIT_RUN = """
    active add_stages_inspection_hook append ASTSource callable compilation compile compute_cache_key
    debug device_caches driver find_paths_if fpsan_homomorphic_casts function get get_current_device
    get_current_stream get_iterable_path hasattr instrumentation_mode isinstance items jit_cache_hook
    jit_post_compile_hook KeyError knobs launch_enter_hook launch_exit_hook launch_metadata len list name
    object packed_metadata params parse_attr parse_options pre_run_hooks result run runtime RuntimeError
    str used_global_vals values zip __dict__ _call_hook _do_compile _pack_args
"""
AUTOTUNER_RUN = """
    all_kwargs append arg_names autotuning base_fn bench_time best_config builtins cache cache_results
    check_disk_cache configs configs_timings dict dtype fn get getattr hasattr isinstance items
    JITFunction keys knobs len listener min nargs pre_hook print prune_configs run str time tuple zip
    __name__ _bench
"""
HEURISTICS_RUN = "arg_names dict fn items run values zip"
ALL_KWARGS = "ir_override kwargs maxnreg num_ctas num_stages num_warps"
SUBSCRIPT = "run"
CONSTEXPR_CALL = "constexpr fn interpret items knobs runtime triton.language.core _unwrap_if_constexpr"

# `[]`, `run`, `launch_metadata` and `__getattribute__`.
COMPILED_KERNEL = """
    active add arg_names ASTSource driver enumerate fn function get_current_device get_current_stream
    isinstance knobs launch_enter_hook launch_exit_hook launch_metadata LazyDict metadata name
    packed_metadata run runtime src super zip __getattribute__ _init_handles _run
"""

# `__init__` and `__call__`, of both backends.
LAUNCHER = """
    active allocate_default_profile_scratch annotate_arguments any arg_annotations arg_names cluster_dims
    compile_module_from_src constants dict driver expand_signature experimental fn functools get
    get_current_device get_device_properties get_device_rank get_global_state_pointer get_launch_state
    getattr global_scratch_align global_scratch_size gsan gsan_enabled GSAN_PER_DEVICE_STATE_STRIDE
    has_profile_allocator hasattr HIPDriver include_dirs index is_enabled is_stream_capturing isinstance
    items kernel_signature launch launch_cooperative_grid launch_pdl libraries library_dirs
    make_kernel_signature make_launcher mul num_ctas operator profile_scratch_align profile_scratch_size
    reduce runtime RuntimeError signature startswith str synchronize_launch_stream triton
    triton.experimental.gsan._allocator triton.experimental.gsan._stream_sync utils values warp_size
    wrap_handle_tensor_descriptor wrap_handle_tensordesc _allocation _allocator _profile_allocator
    _stream_sync
"""
PACK_METADATA = "cluster_dims num_ctas num_warps shared"

# The functions that specialisation.py lists.
SPECIALISATION = """
    amd annotation_type append base BaseBackend block_shape bool cache_key canonicalize_dtype constexpr
    create_specialize_impl data_ptr default do_not_specialize do_not_specialize_on_alignment dtype
    dtype2str empty exec float get get_arg_specialization get_tensor_specialization hasattr HIPBackend
    ImportError inspect int is_const is_constexpr is_namedtuple is_within_2gb isinstance items JITCallable
    JITFunction join keys KEYWORD_ONLY kind knobs language layout len list map native_specialize_impl
    Parameter parameters ptr_range size str Tensor TensorDescriptor torch
    triton.experimental.gluon.nvidia.hopper tuple type TypeError untyped_storage use_buffer_ops
    VAR_POSITIONAL zip __class__ _replace_jit_callables _torch_available
"""


def release() -> int:
    """The 6 of 3.6.0, or 0 for another major version."""
    found = re.match(r"3\.(\d+)\.", triton.__version__)
    return int(found[1]) if found else 0


def why_unsupported() -> str | None:
    """Why nothing can be installed. A fork's `JITFunction.run` may call the launcher in another way."""
    if release() not in _RELEASES:
        return f"expected Triton 3.{_RELEASES[0]} to 3.{_RELEASES[-1]}, got {triton.__version__}"
    return _why_unknown("JITFunction.run", jit_run_code(), JIT_RUN)


def is_tritons(function: Any) -> bool:
    """A wrapper may copy a function's `__module__`, but not its globals."""
    is_function = isinstance(function, types.FunctionType)
    return is_function and function.__globals__.get("__name__", "").startswith("triton.")


def why_changed(label: str, function: Any, known: str) -> str | None:
    """Why ours cannot stand in for the function. `known` is one of the lists above."""
    if not is_tritons(function):
        return f"something else has replaced {label}"
    return _why_unknown(label, function.__code__, known)


def jit_run_code() -> types.CodeType:
    """That of Triton's own `JITFunction.run`, whatever has replaced it."""
    if is_tritons(run := inspect.unwrap(triton.JITFunction.run)):
        return run.__code__  # type: ignore[no-any-return]
    module: Any = inspect.getmodule(triton.KernelInterface)
    code: types.CodeType = module.__spec__.loader.get_code(module.__name__)
    for name in ("JITFunction", "run"):
        code = next(inner for inner in _inside(code) if inner.co_name == name)
    return code


def cdiv_code() -> types.CodeType | None:
    """That of `triton.cdiv`, if it has the instructions of one of the releases."""

    def steps(code: types.CodeType) -> tuple[int, list[tuple[str, Any]]]:
        return code.co_argcount, [(step.opname, step.argval) for step in dis.get_instructions(code)]

    code = getattr(getattr(triton.cdiv, "fn", None), "__code__", None)
    known = (lambda x, y: (x + y - 1) // y, lambda x, y: (x + (y - 1)) // y)
    return code if code and any(steps(code) == steps(one.__code__) for one in known) else None


@functools.cache
def _why_unknown(label: str, code: types.CodeType, known: str) -> str | None:
    if unknown := sorted(_names_in(code) - set(known.split())):
        return f"this build of Triton {triton.__version__} has its own {label}, which uses {unknown}"
    return None


def _inside(code: types.CodeType) -> list[types.CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, types.CodeType)]


def _names_in(code: types.CodeType) -> set[str]:
    return set(code.co_names).union(*map(_names_in, _inside(code)))
