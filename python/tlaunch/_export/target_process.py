"""One target's part of an export. It runs in a process of its own, and changes that freely."""

from __future__ import annotations

import multiprocessing
import os
import pickle
import sys
import traceback
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection
from typing import Any, Protocol

from . import source
from .build import Build
from .calls import calls_of
from .comparison import compare
from .compiled import keep_options
from .compiler import CompileError, compile_variant
from .decorators import HostWork, steps_of
from .device_queries import answer_as, answer_vendor_tools, check_answered
from .errors import ExportError
from .fresh_cache import identify_triton_quickly
from .kernel import Kernel
from .rehearsal import Rehearsal, restore_tritons_methods
from .request import Request
from .table import winners_of
from .unfolding import TooManyVariants, last_steps, unfold
from .variants import Variant


class _Job(Protocol):
    """A kernel's or a function's. Making one finds the variants, which other processes may then build."""

    count: int

    def label(self, index: int) -> str: ...

    def build(self, index: int) -> Build | CompileError: ...

    def finish(self, results: Sequence[Build | CompileError]) -> tuple[Any, list[str]]:
        """What the parent gets, and a line for each thing that was left out."""


class _KernelJob:
    def __init__(self, request: Request) -> None:
        self.request, target = request, request.device.target
        if request.is_file:
            kernel, scope = source.load(request.kernel, request.kernel_name)
        else:
            kernel, scope = Kernel.of(request.kernel), {}
            restore_tritons_methods(kernel)
        names = source.names_for_constants(scope, kernel.function.fn.__globals__)
        self.rehearsal = Rehearsal(kernel)
        self.variants: list[tuple[HostWork, Variant]] = []
        for text in request.signatures:
            count, calls = calls_of(
                kernel, target, text, names, request.constants, request.choose, request.options
            )
            work = HostWork(winners_of(kernel, request.table, next(calls())), request.reset_to_zero)
            steps = steps_of(self.rehearsal, work) + last_steps(request.require, request.grid)
            try:
                found = unfold(calls(), count, steps, max(request.max_variants - len(self.variants), 1))
            except TooManyVariants as error:
                raise TooManyVariants(error.about + len(self.variants)) from None
            if not found:
                raise ExportError(
                    f"no config, heuristic and requirement of {kernel.name} agree with {text!r}"
                )
            self.variants += [(work, variant) for variant in found]
        self.count = len(self.variants)

    def label(self, index: int) -> str:
        variant = self.variants[index][1]
        return f"{self.rehearsal.kernel.name} for {variant.target.arch} {variant.label}"

    def build(self, index: int) -> Build | CompileError:
        work, variant = self.variants[index]
        try:
            compare(self.rehearsal, work, variant, self.request.grid)
            asked = self.request
            return compile_variant(self.rehearsal.kernel, variant, asked.release, asked.line_info, asked.ptx)
        except CompileError as error:
            # Like the autotuner, pass over a config that does not compile, unless a table names it.
            if variant.config is None or variant.keys:
                raise
            return error

    def finish(self, results: Sequence[Build | CompileError]) -> tuple[list[Build], list[str]]:
        builds = [result for result in results if isinstance(result, Build)]
        left_out = [result for result in results if isinstance(result, CompileError)]
        if not builds:
            raise left_out[0]
        return builds, [str(error).splitlines()[0] for error in left_out]


def _job_for(request: Request) -> _Job:
    if request.sizes is None:
        return _KernelJob(request)
    from .._trace.exporting import FunctionJob  # which imports PyTorch

    return FunctionJob(request)


_job: _Job  # The compiling processes inherit it.


def _build(index: int) -> tuple[int, Build | CompileError, set[str]]:
    """A compile may read more files, as when a constexpr function imports one."""
    before = source.files_touched()
    try:
        return index, _job.build(index), source.files_touched() - before
    finally:
        check_answered()


def _built(jobs: int, arch: str) -> Iterator[tuple[int, Build | CompileError, set[str]]]:
    indices = range(_job.count)
    if jobs <= 1:
        yield from map(_build, indices)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"))
    try:
        yield from (done.result() for done in as_completed([pool.submit(_build, index) for index in indices]))
    except BrokenProcessPool as error:
        raise ExportError(f"Triton's compiler crashed for {arch}") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _export(request: Request, parent: Connection) -> None:
    global _job
    try:
        _job = _job_for(request)
    except TooManyVariants as error:
        parent.send(("count", error.about))
        return
    finally:
        check_answered()
    sys.stdout.flush()
    parent.send(("count", _job.count))
    results, touched = {}, source.files_touched()
    for index, result, files in _built(min(parent.recv(), _job.count), request.device.target.arch):
        results[index] = result
        touched |= files
        parent.send(("progress", _job.label(index).rstrip()))
    product, left_out = _job.finish([results[index] for index in sorted(results)])
    parent.send(("done", (product, left_out, source.inputs_among(touched))))


def serve(request: Request, parent: Connection) -> None:
    """It sends a "count", a "progress" for each variant and "done", or an "error", each with a value."""
    try:
        identify_triton_quickly()
        keep_options()
        answer_as(request.device)
        answer_vendor_tools(request.device, request.scratch)
        _export(request, parent)
    except ExportError as error:
        sys.stdout.flush()
        parent.send(("error", str(error)))
    except (EOFError, ConnectionError):
        pass  # The parent has gone.


def run_and_exit(request: Request | None, descriptor: int) -> None:
    """With no request, the parent sends one. The user's threads and exit handlers are not waited for."""
    status = 1
    try:
        parent = Connection(descriptor)
        serve(request or pickle.loads(parent.recv_bytes()), parent)
        status = 0
    except Exception:
        traceback.print_exc()
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)
