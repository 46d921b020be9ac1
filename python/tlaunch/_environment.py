"""Does what environment variables ask of a process, once it imports Triton. It runs as Python starts."""

from __future__ import annotations

import functools
import importlib
import os
import sys
import warnings
from typing import Any

from ._imports import after_import, disable_install

SPOOL = "TLAUNCH_RECORD_SPOOL"
PRELOAD, STRICT = "TLAUNCH_PRELOAD", "TLAUNCH_PRELOAD_STRICT"
_STARTUP = os.path.join(os.path.dirname(os.path.abspath(__file__)), "_startup")


def for_recording(spool: str, environment: Any) -> dict[str, str]:
    """The variables that make a Python process, and its children, record into `spool`."""
    others = [
        path for path in environment.get("PYTHONPATH", "").split(os.pathsep) if path not in ("", _STARTUP)
    ]
    return {
        SPOOL: spool,
        "PYTHONPATH": os.pathsep.join([_STARTUP, *others]),
        # Inductor then compiles in the process that launches, and launches through Triton.
        "TORCHINDUCTOR_COMPILE_THREADS": "1",
        "TORCHINDUCTOR_USE_STATIC_CUDA_LAUNCHER": "0",
    }


def _pass_on(spool: str, event: str, arguments: tuple[Any, ...]) -> None:
    """A program may give its children an environment of their own."""
    if event in ("subprocess.Popen", "os.exec", "os.posix_spawn"):
        environment = os.environ if arguments[-1] is None else arguments[-1]
        if hasattr(environment, "update") and environment is not os.environb:
            environment.update(for_recording(spool, environment))


def _pass_on_when_spawning(spool: str, utilities: Any) -> None:
    """Multiprocessing starts its children with no event."""
    spawn = utilities.spawnv_passfds

    def spawn_recorded(*arguments: Any) -> Any:
        os.environ.update(for_recording(spool, os.environ))
        return spawn(*arguments)

    utilities.spawnv_passfds = spawn_recorded


def _preload(folders: list[str], is_strict: bool, _: object) -> None:
    if {"tlaunch._export.exporter", "tlaunch._export.target_process"} & sys.modules.keys():
        return  # This process exports kernels, and so has to compile them.
    runtime = importlib.import_module("tlaunch._runtime")
    for folder in folders:
        try:
            runtime.install(preload=folder, strict=is_strict)
        except runtime.PreloadError as error:
            if is_strict:
                raise
            warnings.warn(f"{error} (from {PRELOAD})", RuntimeWarning, stacklevel=1)


@functools.cache
def start() -> None:
    if spool := os.environ.get(SPOOL):
        sys.addaudithook(functools.partial(_pass_on, spool))
        after_import("multiprocessing.util", functools.partial(_pass_on_when_spawning, spool))
        disable_install()  # Launches that stayed in C++ would not be seen.
        after_import("triton", lambda _: importlib.import_module("tlaunch._record.watcher").watch(spool))
    elif listed := os.environ.get(PRELOAD):
        folders = [os.path.abspath(folder) for folder in listed.split(os.pathsep) if folder]
        is_strict = os.environ.get(STRICT, "").lower() not in ("", "0", "false", "off", "no")
        after_import("triton", functools.partial(_preload, folders, is_strict))
