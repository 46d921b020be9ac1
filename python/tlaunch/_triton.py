"""What Python knows of Triton's releases. It is plain data, and importing it imports no Triton.

include/tlaunch/detail/support/triton_releases.hpp says the same for C++, and a test compares the two.
CONTRIBUTING.md has the steps for a new release.
"""

from __future__ import annotations

import re

Release = tuple[int, int]

OLDEST, NEWEST = (3, 4), (3, 9)
SUPPORTED = f"{OLDEST[0]}.{OLDEST[1]} to {NEWEST[0]}.{NEWEST[1]}"

# The first release whose kernels have each field of an `abi`.
_ABI_SINCE = {
    "global_scratch": (3, 3),
    "profile_scratch": (3, 5),
    "padding_flag": (3, 5),
    "tf32_flag": (3, 7),
}

LOAD_BINARY_GIVES_THREADS_SINCE = (3, 4)

# Anything in a kernel's metadata beyond these may change how it is called, and is refused.
SCRATCH_KEYS = ("global_scratch_size", "profile_scratch_size")
INSTRUMENTATION_MODES = ("", "consan")
TENSOR_MAP_KEYS = ("swizzle", "elem_size", "elem_type", "block_size", "fp4_padded", "is_im2col")

# What `launch` takes before the kernel's arguments, from each release on. From 3.7 those come as one tuple.
HOOKS = "packed metadata enter exit"
_LAUNCH_PARAMETERS = {
    "cuda": {
        (3, 4): f"x y z stream function cooperative pdl global {HOOKS}",
        (3, 5): f"x y z stream function cooperative pdl global profile {HOOKS}",
        (3, 7): f"x y z stream function cooperative pdl {HOOKS} global profile annotations signature",
    },
    "hip": {
        (3, 4): f"cooperative x y z stream function {HOOKS}",
        (3, 5): f"cooperative x y z stream function profile {HOOKS}",
        (3, 7): f"cooperative x y z stream function profile {HOOKS} warp_size annotations signature",
        (3, 8): f"cooperative x y z stream function global profile {HOOKS} warp_size annotations signature",
    },
}

# Every global and attribute that a function of Triton's names, in any supported release. `install()` stands
# in for a function only if it names no other: see _runtime/known_triton.py.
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

# The functions that _runtime/specialisation.py lists.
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


def release_of(version: str) -> Release:
    """(3, 6) for "3.6.0+git1234", and (0, 0) for what is no version."""
    numbers = re.match(r"(\d+)\.(\d+)", version)
    return (int(numbers[1]), int(numbers[2])) if numbers else (0, 0)


def installed() -> Release:
    import triton

    return release_of(triton.__version__)


def abi_of(release: Release) -> dict[str, bool]:
    return {field: release >= first for field, first in _ABI_SINCE.items()}


def launch_parameters(backend: str) -> list[str]:
    """Those of the installed release."""
    by_release = _LAUNCH_PARAMETERS[backend]
    return by_release[max(first for first in by_release if first <= installed())].split()
