"""Keeps PyTorch from using a GPU during an export. It is for a throwaway process."""

from __future__ import annotations

import ctypes
from pathlib import Path
from typing import Any

import torch
from torch._subclasses import fake_tensor
from torch.overrides import TorchFunctionMode

_GUARDS = "_ZN3c104impl26device_guard_impl_registryE"  # c10::impl::device_guard_impl_registry
_CUDA = 1  # As a c10::DeviceType. ROCm's builds use it too.
_MOST_METHODS = 64


class OnTheHost(TorchFunctionMode):  # type: ignore[misc]
    """While the source runs, a tensor that it puts on the GPU stays on the host. Only its shape matters."""

    def __torch_function__(self, method: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        def moved(value: Any) -> Any:
            is_gpu = isinstance(value, (str, torch.device)) and str(value).partition(":")[0] == "cuda"
            return "cpu" if is_gpu else value

        kwargs = kwargs or {}
        if method is torch.Tensor.cuda:
            return args[0]
        args = map(moved, args) if method is torch.Tensor.to else args
        return method(*args, **kwargs | ({"device": moved(kwargs["device"])} if "device" in kwargs else {}))


def keep_pytorch_off_the_gpu() -> None:
    """Indexing a fake tensor selects its real device, which fails in a fork of a process that has used it.

    PyTorch has a guard that selects nothing, but takes it only when the present one counts no devices. So
    for a moment the present one is an object whose every method returns 0.
    """
    fake_tensor.init_gpu_context = lambda *_: None
    c10 = ctypes.CDLL(str(Path(torch.__file__).parent / "lib" / "libc10.so"))
    guards = (ctypes.c_void_p * (_CUDA + 1)).in_dll(c10, _GUARDS)
    zero = ctypes.CFUNCTYPE(ctypes.c_int)(lambda: 0)
    methods = (type(zero) * _MOST_METHODS)(*[zero] * _MOST_METHODS)
    empty = ctypes.pointer(methods)
    real, guards[_CUDA] = guards[_CUDA], ctypes.addressof(empty)
    torch._C._ensureCUDADeviceGuardSet()
    if guards[_CUDA] == ctypes.addressof(empty):
        guards[_CUDA] = real
