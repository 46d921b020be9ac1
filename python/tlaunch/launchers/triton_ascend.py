"""For triton-lang/triton-ascend. The driver asks torch_npu for the device and the stream."""

from __future__ import annotations

import importlib
import os
import subprocess
from typing import Any

from triton.backends.compiler import GPUTarget

from .. import _native
from .._runtime.handles import Handle
from .._runtime.signature import metadata_of, parameters_of
from . import _common


class Launcher:
    def __new__(cls, src: Any, metadata: Any) -> Any:
        launcher = _native.make_launcher("npu", metadata_of(metadata), parameters_of(src), None)
        if os.environ.get("TRITON_REGISTER_TENSOR_MSPROF", "").lower() not in ("true", "1"):
            return launcher

        def register(*values: Any) -> None:
            launcher(*values)  # in this mode it only checks and loads
            packed_metadata, arguments = values[5], values[9:]
            packed_metadata["tensor_params_shape"] = [
                list(value.shape) for value in arguments if hasattr(value, "shape")
            ]

        return register


class Utils(_common.Singleton):
    def load_binary(
        self, name: str, image: bytes, shared: int, device: int, mix_mode: str | None = None
    ) -> tuple[Any, ...]:
        """Earlier releases append the mix mode to the name."""
        symbol, _, appended = name.partition(" ")
        if (mode := mix_mode or appended) not in ("aiv", "aic", "mix"):
            raise ValueError(
                f"tlaunch: kernel {symbol!r}: expected the mix mode aiv, aic or mix, got {mode!r}"
            )
        code, stub = _native.load_npu(symbol, image, mode == "aiv", device)
        return _common.loaded(Handle(stub, code), 0)

    def get_device_properties(self, device: int | None) -> dict[str, int]:
        found = _native.device_properties("npu", device)
        return {
            "max_shared_mem": 1,
            "num_aicore": found["num_aicore"],
            "num_vectorcore": found["num_vectorcore"],
        }

    def get_arch(self) -> str:
        return str(_native.device_properties("npu", None)["arch"])

    def get_aicore_num(self) -> int:
        return self.get_device_properties(None)["num_aicore"]

    def get_aivector_core_num(self) -> int:
        return self.get_device_properties(None)["num_vectorcore"]

    def set_device_limit(self, device: int, name: str, value: int) -> None:
        _native.set_npu_limit(device, name, value)


class Driver(_common.Driver):
    def __init__(self) -> None:
        self.utils, self.launcher_cls = Utils(), Launcher

    @staticmethod
    def is_active() -> bool:
        try:
            return b"hiipu64" in subprocess.run(["bisheng", "-print-targets"], capture_output=True).stdout
        except OSError:
            return False

    def get_current_target(self) -> Any:
        return GPUTarget("npu", os.environ.get("TRITON_ASCEND_ARCH") or self.utils.get_arch(), 0)

    def get_device_interface(self) -> Any:
        return importlib.import_module("torch_npu").npu

    def get_current_device(self) -> int:
        return int(self.get_device_interface().current_device())

    def set_current_device(self, device: int) -> None:
        self.get_device_interface().set_device(device)

    def get_current_stream(self, device: int | None = None) -> int:
        return int(self.get_device_interface().current_stream(device).npu_stream)

    def get_active_torch_device(self) -> Any:
        import torch

        return torch.device("npu", self.get_current_device())

    def get_empty_cache_for_benchmark(self) -> Any:
        import torch

        return torch.empty((192 << 20) // 4, dtype=torch.int32, device="npu")
