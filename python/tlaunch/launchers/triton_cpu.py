"""For triton-lang/triton-cpu, whose binaries are shared libraries."""

from __future__ import annotations

import platform
from typing import Any

from triton.backends.compiler import GPUTarget

from . import _common


class Launcher:
    def __new__(cls, src: Any, metadata: Any) -> Any:
        threads = getattr(metadata, "num_cpu_threads", getattr(metadata, "num_threads", 0))
        return _common.cpu_launcher("triton_cpu", src, metadata.name, threads)


class Utils(_common.CpuUtils):
    pass


class Driver(_common.CpuDriver):
    def __init__(self) -> None:
        self.utils, self.launcher_cls = Utils(), Launcher

    def get_current_device(self) -> Any:
        return 0

    def get_current_target(self) -> Any:
        return GPUTarget("cpu", platform.machine(), 0)
