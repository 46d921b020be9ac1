"""Finds quicker ways to what Triton asks PyTorch, for torch_access.hpp. PyTorch is never imported here."""

from __future__ import annotations

import ctypes
import sys
import types
from dataclasses import dataclass
from typing import Any

from .. import _native

_GETTERS = ("data_ptr", "dtype", "device_type", "device_index", "storage_size")

_plain_types: list[type] = []


@dataclass
class TensorInterface:
    first_type: type
    last_type: type
    offset: int
    """Of the `at::Tensor` in the Python object."""

    gpu_code: int
    is_rocm: bool

    # The addresses of libtorch's functions.
    data_ptr: int
    dtype: int
    device_type: int
    device_index: int
    storage_size: int


def share_getters() -> None:
    """Of the current device and stream."""
    torch = sys.modules.get("torch")
    native: Any = getattr(torch, "_C", None)
    if not torch or not hasattr(native, "_cuda_getDevice") or not torch.cuda.is_initialized():
        return
    getters = torch.cuda.current_device, native._cuda_getCurrentRawStream
    if getters[0].__module__ == "torch.cuda" and isinstance(getters[1], types.BuiltinFunctionType):
        native_getter = native._cuda_getDevice if torch.cuda.device_count() > 1 else None
        stream_getter = getters[1] if torch.version.cuda else None  # DLPack gives the same, on CUDA builds
        _native.use_torch(getters[0], native_getter, stream_getter, torch.Tensor)


def share_tensors_like(tensor: Any) -> bool:
    """Has tensors of this type read through libtorch's stable C interface, if this one shows how."""
    torch, kind = sys.modules["torch"], type(tensor)
    # Another subclass may give `data_ptr()` another meaning.
    if kind in _plain_types or kind not in (torch.Tensor, torch.nn.Parameter):
        return kind in _plain_types
    try:
        library = ctypes.CDLL(torch._C.__file__)  # a symbol is also looked for in what it links
        addresses = [
            ctypes.cast(library[f"aoti_torch_get_{name}"], ctypes.c_void_p).value or 0 for name in _GETTERS
        ]
        # An `at::Tensor` is one pointer, which `_cdata` shows. Its place in the object differs by release.
        size = ctypes.sizeof(ctypes.c_void_p)
        words = (ctypes.c_size_t * (kind.__basicsize__ // size)).from_address(id(tensor))
        offset = size * list(words).index(tensor._cdata)
        gpu_code = library.aoti_torch_device_type_cuda()
    except (AttributeError, OSError, ValueError):
        return False
    _plain_types.append(kind)
    is_rocm = bool(torch.version.hip)
    _native.use_torch_tensors(TensorInterface(_plain_types[0], kind, offset, gpu_code, is_rocm, *addresses))
    return True
