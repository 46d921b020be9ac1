"""Where a call runs, and which states of PyTorch and which tensors a path cannot serve."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import torch
from torch.utils._device import DeviceContext

from .. import _native
from .torch_calls import PLAIN_TYPES, why_unknown

SUBCLASS = "tensor subclass"
GRADIENT = "needs a gradient"

_KEY = torch._C.DispatchKey


@dataclass(frozen=True)
class Platform:
    backend: str
    device_type: str
    """PyTorch's name for the device of the tensors."""

    current_device: Callable[[], int]
    current_stream: Callable[[int], int]


def torch_platform() -> Platform:
    if not torch.cuda.is_available():
        raise RuntimeError("tlaunch: expected a GPU that PyTorch can use, got none")
    backend = "hip" if torch.version.hip else "cuda"
    return Platform(backend, "cuda", torch.cuda.current_device, torch._C._cuda_getCurrentRawStream)


def platform_for(name: str, backends: list[str]) -> Platform:
    """For an export that has code for these."""
    if problem := why_unknown():
        raise RuntimeError(f"tlaunch: cannot load '{name}': {problem}")
    platform = torch_platform()
    if platform.backend not in backends:
        raise ValueError(f"tlaunch: '{name}': expected code for {platform.backend}, got code for {backends}")
    return platform


def _default_device() -> Any:
    """`torch.set_default_device` is a function mode too. None if there is any other."""
    modes = torch.overrides._get_current_function_mode_stack()
    return modes[-1].device if all(type(mode) is DeviceContext for mode in modes) else None


def make_context(platform: Platform | None, triton_facts: Any) -> Any:
    """For call_context.hpp. A traced function takes its device and its stream from Triton's driver."""
    getter = platform.current_device if platform else torch.cuda.current_device
    native_getter: Any = getter
    if getter is torch.cuda.current_device and getter.__module__ == "torch.cuda":
        native_getter = (
            None if torch.cuda.device_count() == 1 else getattr(torch._C, "_cuda_getDevice", getter)
        )
    older = torch._C._get_cublas_allow_tf32
    newer = getattr(torch._C, "_get_fp32_precision_getter", None)  # from 2.9
    return _native.make_context(
        SimpleNamespace(
            triton_facts=triton_facts,
            state_getters=(torch.get_default_dtype, torch._C._get_deterministic_algorithms),
            precision_getters=(older, functools.partial(newer, "cuda", "matmul") if newer else older),
            has_function_mode=torch._C._is_torch_function_mode_enabled,
            default_device=_default_device,
            forward_ad_globals=vars(torch.autograd.forward_ad),
            device_getter=getter,
            native_device_getter=native_getter,
            stream_getter=platform and platform.current_stream,
        )
    )


def _has_only(keys: Any, allowed: Iterable[Any]) -> bool:
    return bool(keys.raw_repr() & ~_bits_of(tuple(allowed)) == 0)


@functools.cache
def _bits_of(keys: tuple[Any, ...]) -> int:
    bits: list[int] = [torch._C.DispatchKeySet(key).raw_repr() for key in keys]
    return functools.reduce(int.__or__, bits)


def why_not_on_this_thread() -> str | None:
    """The answer holds for as long as the thread has the same dispatch keys."""
    if torch._C._are_functorch_transforms_active():
        return "functorch transform"
    if not _has_only(torch._C._dispatch_tls_local_include_set(), (_KEY.BackendSelect, _KEY.ADInplaceOrView)):
        return "dispatch mode"
    return "autocast" if torch._C._is_any_autocast_enabled() else None


def why_not_this_tensor(tensor: Any, device: Any) -> tuple[str, str] | None:
    """The reason, and what the tensor is. `device` is the one that it should be on."""
    if type(tensor) not in PLAIN_TYPES:
        return SUBCLASS, f"a {type(tensor).__name__}"
    if tensor.device != device:
        return "host tensor" if tensor.is_cpu else "another device", f"a tensor on {tensor.device}"
    if tensor.layout != torch.strided or tensor.is_nested:
        return "unusual tensor", f"a {'nested' if tensor.is_nested else tensor.layout} tensor"
    own = device.type.upper()
    usual = (getattr(_KEY, name) for name in (own, f"Autograd{own}", f"Autocast{own}", "ADInplaceOrView"))
    if not _has_only(keys := torch._C._dispatch_keys(tensor), usual):  # conj, neg, functorch's and more
        return "unusual tensor", f"a tensor with {keys}"
    if "data_ptr" in vars(tensor):
        return "unusual tensor", "a tensor with a data_ptr of its own"
    if tensor.requires_grad and torch.is_grad_enabled():
        return GRADIENT, "a tensor that needs a gradient"
    return None
