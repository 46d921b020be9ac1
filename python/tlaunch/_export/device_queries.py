"""Answers a source's questions about the GPU for one target. It is for a throwaway process."""

from __future__ import annotations

import os
import shutil
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import ContextDecorator
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import triton
from triton.backends.compiler import GPUTarget

from .._imports import after_import
from .devices import Device
from .errors import ExportError

_VENDOR_TOOLS = {"nvidia-smi": "cuda", "rocm-smi": "hip", "amd-smi": "hip", "rocminfo": "hip"}
_LIVE_QUERIES = """
    mem_get_info memory_usage utilization temperature power_draw clock_rate device_memory_used
    can_device_access_peer current_stream default_stream
"""
_NOT_THE_ASKER = ("torch", "triton", "tlaunch", "subprocess", "functools", "importlib", "threading")

_unanswered: list[ExportError] = []


def _refuse(what: str, can_be_given: bool = False) -> NoReturn:
    """Libraries often catch this and guess, so it is kept for `check_answered` too."""
    askers = (
        f"{frame.f_code.co_filename}:{line}"
        for frame, line in traceback.walk_stack(sys._getframe())
        if str(frame.f_globals.get("__name__")).partition(".")[0] not in _NOT_THE_ASKER
    )
    remedy = "; give it with --device" if can_be_given else ""
    _unanswered.append(
        ExportError(
            f"{next(askers, 'the source')} asks for {what}, which is not known for the target{remedy}"
        )
    )
    raise _unanswered[-1]


def check_answered() -> None:
    if _unanswered:
        raise _unanswered[0]


def _known(what: str, value: Any) -> Any:
    is_setting = any(word in what for word in ("name", "Name", "count", "shared", "total", "L2"))
    return _refuse(what, is_setting) if value is None else value


class _TritonProperties(dict[str, Any]):
    def __getitem__(self, key: str) -> Any:
        return _known(f"the device's {key}", super().__getitem__(key))

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401

    def __iter__(self) -> Iterator[str]:
        """Makes a copy read each value above."""
        return super().__iter__()


class _Answers:
    """An object with these attributes. It refuses the others that `real` has."""

    def __init__(self, label: str, real: Any, answers: dict[str, Any]) -> None:
        self._label, self._real, self._answers = label, real, answers

    def __getattr__(self, name: str) -> Any:
        is_real = not name.startswith("_") and (self._real is None or hasattr(self._real, name))
        if not is_real and name not in vars(self).get("_answers", ()):
            raise AttributeError(name)
        return _known(f"{self._label}{name}", self._answers.get(name))


def _answer_triton(device: Device) -> None:
    def torch_device() -> Any:
        return sys.modules["torch"].device("cuda", 0) if "torch" in sys.modules else "cuda"

    for name, backend in triton.backends.backends.items():
        is_own = name == {"cuda": "nvidia", "hip": "amd"}[device.target.backend]
        backend.driver.is_active = staticmethod(partial(bool, is_own))
        if is_own:
            driver = object.__new__(backend.driver)  # Its constructor would compile C, and open the GPU.
    utils = {"get_device_properties": lambda _=0: _TritonProperties(device.for_triton())}
    vars(driver).update(
        utils=_Answers("the driver's utils.", None, utils),
        get_current_target=lambda: GPUTarget(*device.target.for_triton),
        get_current_device=lambda: 0,
        set_current_device=lambda _: None,
        get_current_stream=lambda _=0: 0,
        get_device_capability=lambda _=0: device.capability,
        get_active_torch_device=torch_device,
        get_benchmarker=lambda: None,
    )
    drivers = triton.runtime.driver
    vars(drivers)["_default" if "_default" in vars(drivers) else "default"] = driver
    drivers.set_active(driver)


class _OnDevice(ContextDecorator):
    def __init__(self, device: object) -> None:
        self.idx = 0

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        pass


def _always(value: Any) -> Callable[..., Any]:
    return lambda *_, **__: value


def _answer_torch(device: Device, torch: Any) -> None:
    if not hasattr(torch, "cuda"):
        return
    is_cuda = device.target.backend == "cuda"
    real = getattr(torch._C, "_CudaDeviceProperties", None)
    properties = _Answers("the device's ", real, device.for_torch())
    start = torch.cuda._lazy_init

    def start_or_refuse() -> None:
        try:
            start()
        except (RuntimeError, AssertionError):
            _refuse("a real GPU")

    vars(torch.cuda).update(
        {name: lambda *_, name=name, **__: _refuse(f"torch.cuda.{name}()") for name in _LIVE_QUERIES.split()},
        _lazy_init=start_or_refuse,
        is_available=_always(True),
        device_count=_always(1),
        current_device=_always(0),
        set_device=_always(None),
        synchronize=_always(None),
        _exchange_device=_always(0),
        _maybe_exchange_device=_always(0),
        is_current_stream_capturing=_always(False),
        device=_OnDevice,
        get_device_properties=_always(properties),
        get_device_capability=_always(device.capability),
        get_device_name=lambda *_, **__: properties.name,
        is_bf16_supported=lambda including_emulation=True: (
            including_emulation or not is_cuda or device.capability >= (8, 0)
        ),
    )
    # Libraries tell the vendors apart by these.
    torch.version.cuda = (torch.version.cuda or "12.8") if is_cuda else None
    torch.version.hip = None if is_cuda else torch.version.hip or "7.0.0"


def answer_vendor_tools(device: Device, folder: Path) -> None:
    """Some libraries find the vendor by which of its tools succeeds. Any real question to one is refused."""
    for tool in (tool for tool, backend in _VENDOR_TOOLS.items() if backend == device.target.backend):
        (folder / tool).write_text("#!/bin/sh\n")
        (folder / tool).chmod(0o755)
    os.environ["PATH"] = f"{folder}{os.pathsep}{os.environ.get('PATH', os.defpath)}"

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "subprocess.Popen":
            words = " ".join(map(os.fsdecode, arguments[1])).removeprefix("/bin/sh -c ").split()
            backend = _VENDOR_TOOLS.get(Path(words[0]).name) if words else None
            if backend not in (None, device.target.backend):
                raise FileNotFoundError(words[0])
            if backend and (len(words) > 1 or words[0] == "rocminfo"):
                _refuse(f"the output of {words[0]}")

    def which(command: Any, *others: Any, find: Any = shutil.which, **named: Any) -> Any:
        is_foreign = _VENDOR_TOOLS.get(str(command), device.target.backend) != device.target.backend
        return None if is_foreign else find(command, *others, **named)

    sys.addaudithook(audit)
    vars(shutil)["which"] = which


def answer_as(device: Device) -> None:
    _answer_triton(device)
    os.environ["TORCHINDUCTOR_USE_STATIC_CUDA_LAUNCHER"] = "0"  # That one opens the driver by itself.
    after_import("torch", partial(_answer_torch, device))
