"""`tlaunch record`: runs a program, and exports the variants that it launched."""

from __future__ import annotations

import argparse
import runpy
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from .._export import ExportError, header, installed_release
from . import recordings
from .recordings import Recording


def _run(script: Path, arguments: Sequence[str]) -> None:
    """As `python script arguments` would."""
    if not script.is_file():
        raise ExportError(f"no such file: {script}")
    sys.argv = [str(script), *arguments]
    sys.path.insert(0, str(script.resolve().parent))
    try:
        runpy.run_path(str(script.absolute()), run_name="__main__")
    except SystemExit as stop:
        if stop.code not in (None, 0):
            raise ExportError(f"{script} exited with {stop.code!r}, so nothing was recorded") from stop
    except Exception as error:
        traceback.print_exc()
        raise ExportError(f"{script} failed, so nothing was recorded") from error


def _record_script(
    given: argparse.Namespace, report: Callable[[str], None]
) -> tuple[list[Recording], list[str]]:
    """Also returns why any kernel was refused. One such kernel does not cost the run its others."""
    release = installed_release(given.assume_triton)
    from .._export.compiler import compile_all
    from .launches import Launched, Watcher

    watcher = Watcher()
    with watcher.watching():
        _run(given.script, given.arguments)
    if not watcher.launched:
        raise ExportError(f"{given.script} launched no Triton kernel in its own process")
    by_function: dict[int, list[Launched]] = {}
    for launched in watcher.launched.values():
        by_function.setdefault(id(launched.compiled.src.fn), []).append(launched)

    recorded, refused = [], []
    for launches in by_function.values():
        try:
            work: list[Any] = []
            for launched in launches:
                kernel, variants = launched.variants(given.reset_to_zero)
                work += [(kernel, variant) for variant in variants]
            # Triton's own binaries name the source's folder, so each is compiled again.
            recorded.append(
                Recording(kernel.name, kernel.origin, kernel.digest, compile_all(work, release, report))
            )
        except ExportError as error:
            refused.append(f"{launches[0].compiled.src.fn.__name__}: {error}")
    return recorded, refused


def record(given: argparse.Namespace, report: Callable[[str], None]) -> None:
    if given.script is None and not given.merge:
        raise ExportError("expected a script to run, or recordings to --merge, got neither")
    # Whatever is wrong with the other inputs should show before a long run, which may also change folder.
    header.qualified_name("kernel", given.namespace)
    out_path = given.out_path.absolute()
    recordings.read_all(out_path)
    others: list[Recording] = []
    for folder in given.merge:
        found = [recording for recording in recordings.read_all(folder).values() if recording is not None]
        if not found:
            raise ExportError(f"expected recordings in {folder}, got none")
        others += found

    recorded, refused = _record_script(given, report) if given.script is not None else ([], [])
    recordings.merge_into(out_path, others + recorded, given.namespace, report)
    if refused:
        raise ExportError("\n".join(refused))
