from __future__ import annotations

import os
from typing import Any, ClassVar

import triton
from triton.backends.compiler import GPUTarget

from .. import _native
from .._runtime.handles import Handle
from .._runtime.signature import parameters_of

_CPP_TYPES = {"i1": "int32_t", "u1": "uint32_t", "fp64": "double"}


class Singleton:
    _instance: ClassVar[Any]

    def __new__(cls) -> Any:
        if "_instance" not in vars(cls):
            cls._instance = super().__new__(cls)
        return cls._instance


def loaded(function: Handle, registers: int | None) -> tuple[Any, ...]:
    """What `load_binary` returns. From 3.4 Triton also expects the most threads: there is no limit."""
    release = tuple(int(part) for part in triton.__version__.split(".")[:2])
    return (function, function, registers, registers, 2**31 - 1)[: 5 if release >= (3, 4) else 4]


def cpu_launcher(convention: str, src: Any, name: str, threads: int) -> _native.Launcher:
    return _native.make_launcher(
        "cpu", {"convention": convention, "name": name, "threads": threads}, parameters_of(src), None
    )


class CpuUtils(Singleton):
    def get_device_properties(self, device: object = None) -> dict[str, int | None]:
        unknown = dict.fromkeys(("sm_clock_rate", "mem_clock_rate", "mem_bus_width"))
        return {"max_shared_mem": 2**20, "multiprocessor_count": len(os.sched_getaffinity(0)), **unknown}

    def load_binary(self, name: str, image: bytes, shared: int, device: object) -> tuple[Any, ...]:
        code = _native.load_cpu(name, self._as_library(image))
        return loaded(Handle(id(code), code), None)

    def unload_module(self, module: object) -> None:
        """It goes with its last handle or launcher."""

    def _as_library(self, image: bytes) -> bytes:
        return image


class Driver:
    """What the three drivers share."""

    def get_benchmarker(self) -> Any:
        from triton.testing import do_bench

        return do_bench

    def clear_cache(self, cache: Any) -> None:
        cache.zero_()

    def assemble_tensormap_to_arg(self, tensormaps_info: object, args: Any) -> Any:
        return args

    def map_python_to_cpp_type(self, ty: str) -> str:
        if ty.startswith("*"):
            return "void*"
        if ty in _CPP_TYPES:
            return _CPP_TYPES[ty]
        return {"i": f"int{ty[1:]}_t", "u": f"uint{ty[1:]}_t", "f": "float", "b": "float"}[ty[0]]


class CpuDriver(Driver):
    @staticmethod
    def is_active() -> bool:
        """Never by itself: pass one to `triton.runtime.driver.set_active`."""
        return False

    def get_current_device(self) -> Any:
        return "cpu"

    def set_current_device(self, device: object) -> None:
        if device != self.get_current_device():
            raise ValueError(f"tlaunch: device: expected {self.get_current_device()!r}, got {device!r}")

    def get_current_stream(self, device: object) -> None:
        return None

    def get_device_capability(self) -> tuple[str, int]:
        return "cpu", 0

    def get_current_target(self) -> Any:
        return GPUTarget("cpu", 0, 0)

    def get_active_torch_device(self) -> Any:
        import torch

        return torch.device("cpu")
