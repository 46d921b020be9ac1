"""Exports a launch in a copy of the process, made at that launch.

The copy has every global as it then was, may run the user's host code without harm, and neither its crash nor
the program's end loses anything else.
"""

from __future__ import annotations

import fcntl
import gc
import os
import signal
import sys
import threading
from contextlib import suppress
from dataclasses import replace

import triton

from .._export.device_queries import answer_as
from .._export.devices import Device
from .._export.errors import ExportError, describe_exception
from .._export.fresh_cache import identify_triton_quickly
from .._export.processes import fork
from .._export.targets import parse_target
from .exporting import Sighting, export_sighting
from .spool import Spool

_MOST_SECONDS = 1800


def _real_device(sighting: Sighting) -> Device:
    """A copy of the process cannot ask the driver."""
    driver, torch = triton.runtime.driver.active, sys.modules.get("torch")
    device = Device.typical(parse_target(str(sighting.compiled.metadata.target.arch)))
    figures = driver.utils.get_device_properties(driver.get_current_device())
    device = replace(
        device, shared_memory=figures["max_shared_mem"], multiprocessors=figures.get("multiprocessor_count")
    )
    with suppress(AttributeError):
        if torch is not None and torch.cuda.is_initialized():
            own = torch.cuda.get_device_properties(torch.cuda.current_device())
            device = replace(device, name=own.name, memory=own.total_memory, l2_cache=own.L2_cache_size)
    return device


def _leave_the_program() -> None:
    os.setsid()
    gc.disable()  # A finaliser could call the driver.
    signal.set_wakeup_fd(-1)
    for number in (signal.SIGALRM, signal.SIGCHLD, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    signal.alarm(_MOST_SECONDS)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nowhere, descriptor)
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__


def _release_locks() -> None:
    """A wrapper may be holding one, in this thread or in another that the copy does not have."""
    kinds = type(threading.Lock()), type(threading.RLock())
    for found in gc.get_objects():
        if type(found) in kinds:
            found._at_fork_reinit()


def _export(spool: Spool, label: str, sighting: Sighting, device: Device) -> None:
    try:
        _leave_the_program()
        if sighting.kernel.wrappers:
            _release_locks()
        identify_triton_quickly()
        answer_as(device)
        spool.put_result(label, export_sighting(sighting, spool.settings))
    except Exception as error:
        spool.put_result(label, str(error) if isinstance(error, ExportError) else describe_exception(error))


def export_in_background(spool: Spool, label: str, sighting: Sighting) -> None:
    device = _real_device(sighting)
    slot = spool.take_slot()
    try:
        # It forks twice, so that the program has no child that it did not start.
        if (child := fork()) == 0:
            try:
                if fork() == 0:
                    _export(spool, label, sighting, device)
                    fcntl.flock(slot, fcntl.LOCK_UN)
            finally:
                os._exit(0)
        with suppress(ChildProcessError):
            os.waitpid(child, 0)
    finally:
        os.close(slot)
