"""Controls the HIP double from Python. include/hip_double.hpp documents the functions."""

import ctypes
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

_COPY_EITHER_WAY = 4


class Mode(IntEnum):
    EXECUTE = 0
    RECORD = 1
    DISCARD = 2


@dataclass(frozen=True)
class Launch:
    kernel: str
    kernarg: bytes
    grid: tuple[int, ...]
    block: tuple[int, ...]
    cluster: tuple[int, ...]
    shared_bytes: int
    device: int
    cooperative: bool
    stream: int


class _LaunchRecord(ctypes.Structure):
    _fields_ = (
        ("kernel", ctypes.c_char_p),
        ("kernarg", ctypes.c_void_p),
        ("kernarg_size", ctypes.c_size_t),
        ("grid", ctypes.c_uint32 * 3),
        ("block", ctypes.c_uint32 * 3),
        ("cluster", ctypes.c_uint32 * 3),
        ("shared_bytes", ctypes.c_uint32),
        ("device", ctypes.c_int),
        ("cooperative", ctypes.c_int),
        ("source", ctypes.c_int),
        ("stream", ctypes.c_void_p),
        ("function", ctypes.c_void_p),
    )


class HipDouble:
    """The double at `path`. Whatever has no method here can be called on `library`."""

    def __init__(self, path: Path | str) -> None:
        self.library = ctypes.CDLL(str(path))
        self.library.hip_double_launch.restype = ctypes.POINTER(_LaunchRecord)
        self.library.hip_double_launch_count.restype = ctypes.c_size_t
        self.library.hip_double_take_violations.restype = ctypes.c_char_p

    def reset(self, devices: str | None = None, mode: Mode = Mode.EXECUTE) -> None:
        self.library.hip_double_reset(None if devices is None else devices.encode())
        self.library.hip_double_set_mode(int(mode))

    def call(self, entry: str, *arguments: object) -> None:
        if code := getattr(self.library, entry)(*arguments):
            raise RuntimeError(f"{entry} returned {code}")

    def to_device(self, data: bytes) -> int:
        """The address of a new allocation that holds `data`."""
        pointer, size = ctypes.c_void_p(), ctypes.c_size_t(len(data))
        self.call("hipMalloc", ctypes.byref(pointer), size)
        self.call("hipMemcpy", pointer, data, size, _COPY_EITHER_WAY)
        return pointer.value or 0

    def read(self, address: int, size: int) -> bytes:
        """Waits for the current device first."""
        data = ctypes.create_string_buffer(size)
        self.call("hipDeviceSynchronize")
        self.call("hipMemcpy", data, ctypes.c_void_p(address), ctypes.c_size_t(size), _COPY_EITHER_WAY)
        return data.raw

    def launches(self, first: int = 0) -> list[Launch]:
        indices = range(first, self.library.hip_double_launch_count())
        records = (self.library.hip_double_launch(ctypes.c_size_t(index)).contents for index in indices)
        return [
            Launch(
                kernel=record.kernel.decode(),
                kernarg=ctypes.string_at(record.kernarg, record.kernarg_size),
                grid=tuple(record.grid),
                block=tuple(record.block),
                cluster=tuple(record.cluster),
                shared_bytes=record.shared_bytes,
                device=record.device,
                cooperative=bool(record.cooperative),
                stream=record.stream or 0,
            )
            for record in records
        ]

    def take_violations(self) -> list[str]:
        text: bytes = self.library.hip_double_take_violations()
        return text.decode().splitlines()
