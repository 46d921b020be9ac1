"""Finds a kernel's recorded builds. A manifest is read when its kernel is first called."""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import triton

from ... import _native
from ..._export import reading
from ..._export.build import Build
from ..._export.errors import ExportError
from ..._export.targets import Target
from ..._record import digests
from ..._record.recordings import check_format
from ..errors import PreloadError
from ..notices import warn_once
from . import used_globals


class NotRecorded(Exception):
    """Says what differs from the recording."""


@dataclass(frozen=True)
class Stored:
    """A build whose binary is still on disk."""

    build: Build
    file: Path
    code: str

    def read(self) -> bytes:
        try:
            binary = self.file.read_bytes()
        except OSError as error:
            raise _damaged(f"cannot read {self.file}: {error.strerror}") from error
        if not self.file.stem.endswith(hashlib.sha256(binary).hexdigest()[:16]):
            raise _damaged(f"{self.file} is damaged: its contents do not have the digest in its name")
        return binary


def _damaged(problem: str) -> NotRecorded:
    warn_once(f"tlaunch cannot preload a kernel: {problem}")
    return NotRecorded(problem)


def manifests_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise PreloadError(f"tlaunch: preload: expected a folder, got {str(folder)!r}, which is none")
    if not (found := sorted(folder.glob(f"*/{reading.MANIFEST}"))):
        raise PreloadError(f"tlaunch: preload: expected what `tlaunch record` writes in {folder}, got none")
    return found


def target_of(target: Any) -> Target:
    return Target(f"sm_{target.arch}" if target.backend == "cuda" else str(target.arch))


def _stored(path: Path, code: str, entry: dict[str, Any]) -> Stored:
    name = entry["binary"]
    build = Build.from_json(entry, {name: b""})
    for field in fields(Build):
        expected = {"str": str, "list": list, "dict": dict}.get(str(field.type).partition("[")[0], object)
        if not isinstance(getattr(build, field.name), expected):
            raise TypeError(f"{field.name} is no {expected.__name__}")
    if Path(name).name != name or not all(type(part) is int for key in build.keys for part in key.values()):
        raise ValueError("a binary's name or a tuning key is not one")
    return Stored(build, path.with_name(name), code)


def _read(path: Path, kernel: str) -> list[Stored]:
    manifest = reading.read_json(path)
    recording = manifest.get("recording") if isinstance(manifest, dict) else None
    try:
        check_format(path, recording)
        if recording is None or recording["kernel"] != kernel:
            return []
        return [_stored(path, recording.get("code", ""), entry) for entry in recording["builds"]]
    except ExportError:
        raise
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        raise reading.damaged(path, error) from error


class Folders:
    def __init__(self) -> None:
        self.is_strict = False
        self._paths: defaultdict[str, dict[Path, None]] = defaultdict(dict)
        self._read: dict[tuple[Path, str], list[Stored]] = {}

    def add(self, manifests: list[Path]) -> None:
        for path in manifests:
            # A kernel's further families are called NAME_2 and so on.
            for kernel in (path.parent.name, re.sub(r"_\d+$", "", path.parent.name)):
                self._paths[kernel][path] = None

    def _named(self, kernel: str) -> list[Stored]:
        found, problem = [], None
        for path in list(self._paths.get(kernel, ())):
            try:
                if (path, kernel) not in self._read:
                    self._read[path, kernel] = _read(path, kernel)
                found += self._read[path, kernel]
            except ExportError as error:
                problem = _damaged(str(error))
        if not found:
            raise problem or NotRecorded("no kernel of this name was recorded")
        return found

    def builds_of(self, function: Any, target: Target) -> list[Stored]:
        """Those of this very source, release and target. There is at least one."""
        found = [one for one in self._named(function.__name__) if one.code and one.build.kind]
        if not found:
            raise NotRecorded("it was recorded by an earlier tlaunch, so record it again")
        for what, field, actual in (
            ("target", "arch", target.arch),
            ("Triton", "triton", triton.__version__),
        ):
            recorded = sorted({getattr(one.build, field) for one in found})
            if not (found := [one for one in found if getattr(one.build, field) == actual]):
                raise NotRecorded(f"{what}: recorded {' and '.join(recorded)}, got {actual}")
        code, read = digests.examine(function)
        if not (found := [one for one in found if one.code == code]):
            raise NotRecorded("its source, or a function or value that it uses, differs from the recording's")
        used_globals.note(function, read)
        return found

    def leave_to_triton(self, function: Any, work: str, why: NotRecorded) -> None:
        if self.is_strict:
            raise PreloadError(f"tlaunch: {function.__name__} would have to be {work}: {why}") from None
        used_globals.keep(function)
        _native.count_fallback(function, "not recorded")
