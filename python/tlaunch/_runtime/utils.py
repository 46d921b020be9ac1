"""A driver's `utils`, without the C that Triton compiles for its own."""

from __future__ import annotations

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
        if size < 0:
            raise ValueError(f"tlaunch: size: expected 0 or more, got {size}")
        _native.set_cuda_printf_bytes(size)

    def cuOccupancyMaxActiveClusters(self, function: int, shared: int, *cluster: int) -> int:
        """For blocks of 128 threads. Up to Triton 3.5 a cluster has three extents."""
        return _native.count_cuda_clusters(function, shared, cluster)

    # From 3.8, Triton's driver asks these where PyTorch has not been imported.

    def get_current_device(self) -> int:
        return _native.get_cuda_device()

    def set_current_device(self, device: int) -> None:
        _native.set_cuda_device(device)

    def get_default_stream(self, device: int) -> int:
        return 0

    def get_device_capability(self, device: int) -> tuple[int, int]:
        return _native.get_cuda_capability(device)
