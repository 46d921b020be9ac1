"""Runs one process for each target, so that what a source works out for one never reaches another."""

from __future__ import annotations

import math
import os
import signal
import subprocess
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import Pipe, wait
from pathlib import Path
from typing import Any

from .errors import ExportError
from .request import Request

_START = """
import sys
sys.path[:] = sys.argv[2:]
from tlaunch._export.target_process import run_and_exit
run_and_exit(None, int(sys.argv[1]))
"""


def fork() -> int:
    """Python warns of forking beside threads. Ours run no thread's work, and hold none of its locks."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        return os.fork()


class _Process:
    def __init__(self, request: Request, cleanup: ExitStack) -> None:
        self.request = request
        self.connection, theirs = Pipe()
        with theirs:
            if request.is_file:
                data = request.to_bytes()
                flags = ["-B"] * sys.dont_write_bytecode
                paths = [*map(os.path.abspath, sys.path), str(Path(__file__).parents[2])]
                command = [sys.executable, *flags, "-c", _START, str(theirs.fileno()), *paths]
                self._child: Any = subprocess.Popen(
                    command, pass_fds=[theirs.fileno()], start_new_session=True
                )
                self._id = self._child.pid
            else:  # A kernel object exists only here, so the process is a copy of this one.
                from .target_process import run_and_exit

                sys.stdout.flush()
                self._child, self._id = None, fork()
                if self._id == 0:
                    os.setsid()
                    self.connection.close()
                    run_and_exit(request, theirs.fileno())
        self._status: int | None = None
        cleanup.callback(self._end)
        if request.is_file:
            self.connection.send_bytes(data)

    def _end(self) -> int:
        if self._status is None:
            self.connection.close()
            with suppress(ProcessLookupError):
                os.killpg(self._id, signal.SIGKILL)
            waited = (
                self._child.wait() if self._child else os.waitstatus_to_exitcode(os.waitpid(self._id, 0)[1])
            )
            self._status = waited
        return self._status

    def receive(self) -> tuple[str, Any]:
        try:
            kind, value = self.connection.recv()
        except (EOFError, ConnectionError):
            status = self._end()
            how = f"was ended by {signal.Signals(-status).name}" if status < 0 else f"exited with {status}"
            raise ExportError(
                f"the process that exports for {self.request.device.target.arch} {how}"
            ) from None
        if kind == "error":
            raise ExportError(value)
        return kind, value


def _messages(processes: Sequence[_Process]) -> Iterator[tuple[_Process, str, Any]]:
    running: dict[Any, _Process] = {process.connection: process for process in processes}
    while running:
        for ready in wait(list(running)):
            kind, value = running[ready].receive()
            yield running.pop(ready) if kind == "done" else running[ready], kind, value


def build_all(
    requests: Sequence[Request], jobs: int, report: Callable[[str], None]
) -> tuple[list[Any], set[Path]]:
    """Each target's product, and the files that were read. Each counts its variants before any is built."""
    with ExitStack() as cleanup:
        processes = [_Process(request, cleanup) for request in requests]
        counts = [process.receive()[1] for process in processes]
        total, limit = sum(counts), requests[0].max_variants
        if total > limit:
            remedy = (
                ": each '?' doubles them, and so can a heuristic. Give a --table, fewer hints or more "
                "constants"
                if requests[0].sizes is None
                else " or more. Give narrower sizes"
            )
            raise ExportError(
                f"expected at most {limit} variants in all, got {total}{remedy}, or raise --max-variants"
            )
        started, done = time.monotonic(), 0
        results = {}
        for first in range(0, len(processes), jobs):
            batch = dict(zip(processes[first : first + jobs], counts[first:], strict=False))
            for process, count in batch.items():
                process.connection.send(math.ceil(jobs * count / max(sum(batch.values()), 1)))
            for process, kind, value in _messages(list(batch)):
                if kind == "done":
                    results[process] = value
                elif (done := done + 1) and (total > 4 or time.monotonic() - started > 10):
                    report(f"[{done}/{total}] {value}")
    products, inputs = [], set()
    for own, left_out, files in (results[process] for process in processes):
        products.append(own)
        inputs |= files
        for line in left_out:
            report(f"left out: {line}")
    return products, inputs
