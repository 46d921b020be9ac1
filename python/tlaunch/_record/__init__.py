"""`tlaunch record`: runs a program, and exports the variants that it launched."""

from __future__ import annotations

import argparse
import itertools
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from .._export import formulas, header, store
from .._export.errors import ExportError
from .._export.exporter import installed_release, usable_cores
from . import program
from .acceptance import split_kernel
from .currency import Versions, is_outdated
from .recordings import Recording, read_all
from .shelf import Shelf
from .spool import Launched, Settings, Spool

Report = Callable[[str], None]


def _with_what_was_seen(recording: Recording, launched: Launched) -> Recording:
    calls = [call for call in launched.integers if all(abs(value) < 1 << 63 for value in call.values())]
    builds = [
        replace(
            build,
            keys=launched.keys if build.config else [],
            seen=[[call[name] for name in build.limited] for call in calls] if build.limits else [],
        )
        for build in recording.builds
    ]
    return replace(recording, builds=builds)


def _record_script(given: argparse.Namespace, report: Report) -> tuple[list[Recording], list[str]]:
    """Also returns why any kernel was refused. One such kernel does not cost the run its others."""
    if not given.script.is_file():
        raise ExportError(f"no such file: {given.script}")
    installed_release(given.assume_triton)
    settings = Settings(
        given.jobs or usable_cores(), given.general, given.reset_to_zero, given.assume_triton, given.line_info
    )
    recorded, refused, notes = [], [], []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        spool = Spool.create(Path(folder), settings)
        program.run(given.script, given.arguments, spool)
        for launched in spool.launched():
            if isinstance(launched.result, str):
                refused.append(f"{launched.kernel}: {launched.result}")
            else:
                recorded.append(_with_what_was_seen(launched.result[0], launched))
                notes += launched.result[1]
    if not recorded and not refused:
        raise ExportError(f"{given.script} launched no Triton kernel")
    for note in dict.fromkeys(notes):
        report(note)
    return recorded, list(dict.fromkeys(refused))


def _without_conflicts(
    merged: list[list[Recording]], run: list[Recording]
) -> tuple[list[Recording], list[str]]:
    """Where two folders have different versions of a kernel, nothing says which is the later. A run is."""
    versions = [Versions(batch) for batch in (*merged, run)]
    conflicting = set()
    for first, second in itertools.permutations(range(len(versions)), 2):
        changes = versions[second].changes_since(versions[first])
        for one in (*merged, run)[first]:
            if any(is_outdated(one, build, changes) for build in one.builds):
                conflicting.add(one.origin)
    kept = [one for batch in merged for one in batch if one.origin not in conflicting]
    return kept + run, [
        f"{origin} was recorded from two versions of its source" for origin in sorted(conflicting)
    ]


def record(given: argparse.Namespace, report: Report) -> None:
    if given.script is None and not (given.merge or given.require or given.waive):
        raise ExportError("expected a script to run, or recordings to --merge, got neither")
    if given.script is None and given.general:
        raise ExportError("--general: expected a script to run, since twins are compiled from its source")
    # Whatever is wrong with the other inputs should show before a long run.
    header.qualified_name("kernel", given.namespace)
    if given.jobs is not None and given.jobs < 1:
        raise ExportError(f"--jobs: expected a positive integer, got {given.jobs}")
    for text in given.require:
        try:
            formulas.parse(split_kernel(text)[1])
        except ExportError as error:
            raise ExportError(f"--require {text!r}: {error}") from error
    merged = []
    for folder in given.merge:
        merged.append([recording for recording in read_all(folder).values() if recording is not None])
        if not merged[-1]:
            raise ExportError(f"expected recordings in {folder}, got none")
    recorded, problems = list[Recording](), list[str]()
    if given.script is not None:
        with store.locked(given.out_path):
            read_all(given.out_path)
        recorded, problems = _record_script(given, report)

    recordings, conflicts = _without_conflicts(merged, recorded)
    with store.locked(given.out_path):
        shelf = Shelf(given.out_path, report)
        shelf.add(recordings)
        problems += conflicts + shelf.widen(given.require, given.waive) + shelf.save(given.namespace)
    if problems:
        raise ExportError("\n".join(problems))
