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


def _from_backend(name: str, absent: Any) -> Any:
    """One of the installed triton-ascend's settings."""
    try:
        return getattr(importlib.import_module("triton.backends.ascend.utils"), name, absent)
    except ImportError:
        return absent


def _variable(name: str) -> str:
    """Empty if it is unset, or if this triton-ascend no longer obeys it."""
    return "" if name in _from_backend("_DEPRECATED_ASCEND_ENV_VARS", ()) else os.environ.get(name, "")


class Launcher:
    def __new__(cls, src: Any, metadata: Any) -> Any:
        # The compiler and its own launcher both ask this function, whose default differs among releases.
        maps_blocks = _from_backend("_is_auto_map_parallel_blocks_enabled", lambda: None)()
        fields = metadata_of(metadata) | {"all_blocks_parallel": maps_blocks}
        launcher = _native.make_launcher("npu", fields, parameters_of(src), None)
        registers_only = os.environ.get("TRITON_REGISTER_TENSOR_MSPROF", "").lower() in ("true", "1")
        if not registers_only or "is_pure_simt" in fields:  # releases with that key dropped the variable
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
        """3.2.0 appends the mix mode to the name after a space, and 3.2.1 after an underscore."""
        symbol, _, appended = name.partition(" ")
        if not mix_mode and not appended and name.endswith(("_aiv", "_aic", "_mix")):
            symbol, _, appended = name.rpartition("_")
        if (mode := mix_mode or appended) not in ("aiv", "aic", "mix"):
            raise ValueError(
                f"tlaunch: kernel {symbol!r}: expected the mix mode aiv, aic or mix, got {mode!r}"
            )
        code, stub = _native.load_npu(symbol, image, mode == "aiv", device)
        return _common.loaded(Handle(stub, code), 0)

    def unload_module(self, module: object) -> None:
        """It goes with its last handle or launcher."""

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
        return GPUTarget("npu", _variable("TRITON_ASCEND_ARCH") or self.utils.get_arch(), 0)

    def get_device_interface(self) -> Any:
        return importlib.import_module("torch_npu").npu

    def get_current_device(self) -> int:
        return int(self.get_device_interface().current_device())

    def set_current_device(self, device: int) -> None:
        self.get_device_interface().set_device(device)

    def get_current_stream(self, device: int | None = None) -> int:
        """Reading `npu_stream` drains torch_npu's own queue, which a launch would otherwise overtake."""
        return int(self.get_device_interface().current_stream(device).npu_stream)

    def get_active_torch_device(self) -> Any:
        import torch

        return torch.device("npu", self.get_current_device())

    def get_empty_cache_for_benchmark(self) -> Any:
        import torch

        return torch.empty((192 << 20) // 4, dtype=torch.int32, device="npu")
