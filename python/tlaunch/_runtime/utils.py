"""A driver's `utils`, without the C that Triton compiles for its own."""

from __future__ import annotations

import ctypes
import functools
import struct
from collections.abc import Callable
from typing import Any

from triton.runtime.errors import OutOfResources

from .. import _native
from .handles import Handle
from .launcher import OVERSIZED_SHARED_ARCH


class Utils:
    """Whatever is not here serves Triton's own launcher, and comes from Triton's own utils."""

    backend: str

    def __init__(self, stock: Callable[[], Any]) -> None:
        self._stock = stock
        self._properties: dict[int, dict[str, Any]] = {}

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._stock(), name)

    def get_device_properties(self, device: int) -> dict[str, Any]:
        if device not in self._properties:
            self._properties[device] = _native.device_properties(self.backend, device)
        return dict(self._properties[device])

    def load_binary(
        self, name: str, image: bytes, shared: int, device: int
    ) -> tuple[int, int, int, int, int]:
        code, module, function, registers, spills, max_threads, static_shared = _native.load_binary(
            self.backend, name, image, shared, device
        )
        if shared + static_shared > (limit := self.get_device_properties(device)["max_shared_mem"]):
            raise OutOfResources(shared + static_shared, limit, "shared memory")
        return Handle(module, code), Handle(function, code), registers, spills, max_threads

    def unload_module(self, module: int) -> None:
        """Ours go with their last handle, launcher or graph."""
        if not isinstance(module, Handle):
            self._stock().unload_module(module)


class HipUtils(Utils):
    backend = "hip"


@functools.cache
def _libcuda() -> ctypes.CDLL:
    library = ctypes.CDLL("libcuda.so.1")
    library.cuInit(0)  # if it fails, so does the next call
    return library


def _cuda(entry: str, *arguments: object) -> None:
    if status := getattr(_libcuda(), entry)(*arguments):
        words = ctypes.c_char_p(b"an unknown error")
        _libcuda().cuGetErrorString(status, ctypes.byref(words))
        raise RuntimeError(f"tlaunch: {entry} failed: {(words.value or b'').decode()} ({status})")


def _cuda_integer(entry: str, *arguments: object) -> int:
    out = ctypes.c_int64()
    _cuda(entry, ctypes.byref(out), *arguments)
    return out.value


@functools.cache
def _primary_context(device: int) -> ctypes.c_void_p:
    return ctypes.c_void_p(_cuda_integer("cuDevicePrimaryCtxRetain", device))


class CudaUtils(Utils):
    backend = "cuda"

    def get_device_properties(self, device: int) -> dict[str, Any]:
        if device not in self._properties and self._is_left_to_triton(device):
            self._properties[device] = self._stock().get_device_properties(device)
        return super().get_device_properties(device)

    def load_binary(
        self, name: str, image: bytes, shared: int, device: int
    ) -> tuple[int, int, int, int, int]:
        load = self._stock().load_binary if self._is_left_to_triton(device) else super().load_binary
        return load(name, image, shared, device)

    def _is_left_to_triton(self, device: int) -> bool:
        return self.get_device_capability(device) == divmod(OVERSIZED_SHARED_ARCH, 10)

    def set_printf_fifo_size(self, size: int) -> None:
        printf_fifo = 1
        if size < 0:
            raise ValueError(f"tlaunch: size: expected 0 or more, got {size}")
        self.get_current_device()
        # The driver refuses any change once a kernel has printed.
        if _cuda_integer("cuCtxGetLimit", printf_fifo) != size:
            _cuda("cuCtxSetLimit", printf_fifo, ctypes.c_size_t(size))

    def cuOccupancyMaxActiveClusters(self, function: int, shared: int, *cluster: int) -> int:
        """For blocks of 128 threads. Up to Triton 3.5 a cluster has three extents."""
        max_dynamic_shared, non_portable_cluster, cluster_dimension = 8, 14, 4
        handle, extents = ctypes.c_void_p(function), (*cluster, 1, 1)[:3]
        _cuda("cuFuncSetAttribute", handle, max_dynamic_shared, shared)
        _cuda("cuFuncSetAttribute", handle, non_portable_cluster, 1)
        attribute = ctypes.create_string_buffer(struct.pack("q3I", cluster_dimension, *extents), 72)
        config = struct.pack("7IPPQ", *extents, 128, 1, 1, shared, 0, ctypes.addressof(attribute), 1)
        return _cuda_integer("cuOccupancyMaxActiveClusters", handle, config)

    # From 3.8, Triton's driver asks these where PyTorch has not been imported.

    def get_current_device(self) -> int:
        if not _cuda_integer("cuCtxGetCurrent"):
            self.set_current_device(0)
        return _cuda_integer("cuCtxGetDevice")

    def set_current_device(self, device: int) -> None:
        _cuda("cuCtxSetCurrent", _primary_context(device))

    def get_default_stream(self, device: int) -> int:
        return 0

    def get_device_capability(self, device: int) -> tuple[int, int]:
        major, minor = 75, 76
        return _cuda_integer("cuDeviceGetAttribute", major, device), _cuda_integer(
            "cuDeviceGetAttribute", minor, device
        )
