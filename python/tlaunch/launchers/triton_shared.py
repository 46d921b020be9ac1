"""For triton-shared, whose binaries are objects or assembly text.

Each is linked once, by `$CXX` or else `c++`, and the library is kept in Triton's cache.
"""

from __future__ import annotations

import functools
import hashlib
import os
import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from triton.runtime.cache import get_cache_manager

from .. import get_include
from . import _common

_FLAGS = ("-std=c++20", "-O2", "-fPIC")


def _run(*command: str | Path) -> bytes:
    try:
        return subprocess.run(command, check=True, capture_output=True).stdout
    except OSError as error:
        raise RuntimeError(
            f"tlaunch: triton-shared's kernels need a C++ compiler to link them: {error}"
        ) from error
    except subprocess.CalledProcessError as error:
        raise RuntimeError(
            f"tlaunch: {command[0]} failed:\n{error.stderr.decode(errors='replace')}"
        ) from None


@functools.cache
def _identity(compiler: tuple[str, ...]) -> bytes:
    """All that a product depends on, apart from the kernel."""
    sources = sorted(path for path in Path(get_include()).rglob("*pp") if path.is_file())
    return b"\0".join(
        (_run(*compiler, "--version"), repr((compiler, _FLAGS)).encode(), *map(Path.read_bytes, sources))
    )


def _build(name: str, key: bytes, *inputs: str | Path) -> Path:
    compiler = tuple(shlex.split(os.environ.get("CXX", "c++")))
    cache = get_cache_manager(hashlib.sha256(_identity(compiler) + name.encode() + key).hexdigest())
    if path := cache.get_file(name):
        return Path(path)
    with tempfile.TemporaryDirectory() as folder:
        _run(*compiler, *_FLAGS, *inputs, "-o", Path(folder, name))
        return Path(cache.put(Path(folder, name).read_bytes(), name, binary=True))


class Launcher:
    def __new__(cls, src: Any, metadata: Any) -> Any:
        return _common.cpu_launcher("triton_shared", src, metadata.name, threads=1)


class Utils(_common.CpuUtils):
    def _as_library(self, image: bytes) -> bytes:
        runtime = _build("runtime.o", b"", "-c", Path(get_include(), "tlaunch", "cpu", "runtime.cpp"))
        with tempfile.NamedTemporaryFile(suffix=".o" if image.startswith(b"\x7fELF") else ".s") as kernel:
            Path(kernel.name).write_bytes(image)
            return _build("kernel.so", image, "-shared", kernel.name, runtime).read_bytes()


class Driver(_common.CpuDriver):
    binary_ext = "obj"

    def __init__(self) -> None:
        self.utils, self.launcher_cls = Utils(), Launcher
