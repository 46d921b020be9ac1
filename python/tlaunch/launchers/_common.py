from __future__ import annotations

import ctypes
import os
import time
from typing import Any, ClassVar

from triton.backends.compiler import GPUTarget

from .. import _native, _triton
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
    """What `load_binary` returns. Where Triton also expects the most threads, there is no limit."""
    threads = (2**31 - 1,) if _triton.installed() >= _triton.LOAD_BINARY_GIVES_THREADS_SINCE else ()
    return (function, function, registers, registers, *threads)


def cpu_launcher(convention: str, src: Any, name: str, threads: int) -> _native.Launcher:
    fields = {"convention": convention, "name": name, "threads": threads}
    return _native.make_launcher(
        "cpu", fields | _triton.abi_of(_triton.installed()), parameters_of(src), None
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


class _HostEvent:
    def __init__(self, enable_timing: bool = True) -> None:
        self._seconds = 0.0

    def record(self) -> None:
        self._seconds = time.perf_counter()

    def elapsed_time(self, end: _HostEvent) -> float:
        return 1000 * (end._seconds - self._seconds)


class _HostInterface:
    """What `do_bench` asks of `torch.cuda`. A launch returns once it has finished, so a clock times it."""

    Event = _HostEvent

    def synchronize(self) -> None:
        """Nothing is ever in flight."""

    def enable_hook_timing(self) -> None:
        """triton-cpu may ask for this to leave out Python's share of a launch, which here is counted."""


class _CacheFiller:
    """Writing it pushes a kernel's data out of the processor's caches."""

    def __init__(self) -> None:
        self._memory = ctypes.create_string_buffer(256 << 20)

    def zero_(self) -> None:
        ctypes.memset(self._memory, 0, len(self._memory))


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

    def get_device_interface(self) -> Any:
        return _HostInterface()

    def get_empty_cache_for_benchmark(self) -> Any:
        return _CacheFiller()
