"""What a typical GPU of each target says about itself."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from .errors import ExportError
from .targets import Target

# Name, multiprocessors, KiB of shared memory for a block, GiB of memory, MiB of L2 cache.
_TYPICAL = {
    "sm_70": ("Tesla V100-SXM2-32GB", 80, 96, 32, 6),
    "sm_75": ("Tesla T4", 40, 64, 16, 4),
    "sm_80": ("NVIDIA A100-SXM4-80GB", 108, 163, 80, 40),
    "sm_86": ("NVIDIA GeForce RTX 3090", 82, 99, 24, 6),
    "sm_87": ("Orin", 16, 163, 64, 4),
    "sm_89": ("NVIDIA GeForce RTX 4090", 128, 99, 24, 72),
    "sm_90": ("NVIDIA H100 80GB HBM3", 132, 227, 80, 50),
    "sm_100": ("NVIDIA B200", 148, 227, 180, 126),
    "sm_103": ("NVIDIA B300", 148, 227, 270, 126),
    "sm_120": ("NVIDIA GeForce RTX 5090", 170, 99, 32, 96),
    "sm_121": ("NVIDIA GB10", 48, 99, 128, 24),
    "gfx906": ("AMD Instinct MI50", 60, 64, 32, 4),
    "gfx908": ("AMD Instinct MI100", 120, 64, 32, 8),
    "gfx90a": ("AMD Instinct MI210", 104, 64, 64, 8),
    "gfx942": ("AMD Instinct MI300X", 304, 64, 192, 4),
    "gfx950": ("AMD Instinct MI355X", 256, 160, 288, 4),
    # HIP counts the workgroup processors of these, each of two compute units.
    "gfx1030": ("AMD Radeon RX 6900 XT", 40, 64, 16, 4),
    "gfx1100": ("AMD Radeon RX 7900 XTX", 48, 64, 24, 6),
    "gfx1101": ("AMD Radeon RX 7800 XT", 30, 64, 16, 4),
    "gfx1151": ("AMD Radeon 8060S", 20, 64, 96, 2),
    "gfx1201": ("AMD Radeon RX 9070 XT", 32, 64, 16, 8),
}
_THREADS_OF_A_MULTIPROCESSOR = {"sm_75": 1024} | {f"sm_{number}": 1536 for number in (86, 87, 89, 120, 121)}
_SETTINGS = {"name": str, "multiprocessors": int, "shared_memory": int, "memory": int, "l2_cache": int}


@dataclass(frozen=True)
class Device:
    """None is a figure that is not known. Sizes are in bytes."""

    target: Target
    name: str | None = None
    multiprocessors: int | None = None
    shared_memory: int | None = None
    memory: int | None = None
    l2_cache: int | None = None

    @staticmethod
    def typical(target: Target) -> Device:
        if target.arch not in _TYPICAL:
            return Device(target)
        name, multiprocessors, shared, memory, cache = _TYPICAL[target.arch]
        return Device(target, name, multiprocessors, shared << 10, memory << 30, cache << 20)

    def with_settings(self, settings: Mapping[str, Any]) -> Device:
        for name, value in settings.items():
            if name not in _SETTINGS:
                raise ExportError(f"device: expected one of {', '.join(_SETTINGS)}, got {name!r}")
            if type(value) is not _SETTINGS[name] or (isinstance(value, int) and value < 1):
                expected = "text" if name == "name" else "a positive integer"
                raise ExportError(f"device {name}: expected {expected}, got {value!r}")
        return replace(self, **settings)

    @property
    def capability(self) -> tuple[int, int]:
        """As PyTorch gives it: (9, 0) for sm_90, and (9, 4) for gfx942."""
        arch = self.target.arch
        digits = arch[3:] if self.target.backend == "cuda" else arch[3:-1]
        return int(digits[:-1]), int(digits[-1])

    def for_triton(self) -> dict[str, Any]:
        """The answer of `driver.active.utils.get_device_properties`."""
        is_cuda, warp_size = self.target.backend == "cuda", self.target.for_triton[2]
        return {
            "max_shared_mem": self.shared_memory,
            "max_num_regs": 65536 if is_cuda else None,
            "multiprocessor_count": self.multiprocessors,
            "warpSize": warp_size,
            **dict.fromkeys(("sm_clock_rate", "mem_clock_rate", "mem_bus_width")),
            **({} if is_cuda else {"arch": self.target.arch, "max_threads_per_sm": 2048}),
        }

    def for_torch(self) -> dict[str, Any]:
        """The attributes of what `torch.cuda.get_device_properties` gives."""
        is_cuda, shared = self.target.backend == "cuda", self.shared_memory
        reserved = 1024 * (is_cuda and self.capability >= (8, 0))
        return {
            "name": self.name,
            "gcnArchName": self.name if is_cuda else self.target.arch,
            "major": self.capability[0],
            "minor": self.capability[1],
            "multi_processor_count": self.multiprocessors,
            "warp_size": self.target.for_triton[2],
            "shared_memory_per_block": 48 << 10 if is_cuda else shared,
            "shared_memory_per_block_optin": shared,
            "shared_memory_per_multiprocessor": shared and shared + reserved,
            "regs_per_multiprocessor": 65536 if is_cuda else None,
            "max_threads_per_block": 1024,
            "max_threads_per_multi_processor": _THREADS_OF_A_MULTIPROCESSOR.get(self.target.arch, 2048),
            "total_memory": self.memory,
            "L2_cache_size": self.l2_cache,
        }
