"""Recordings on disk, and merging them."""

from __future__ import annotations

import fcntl
import itertools
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .._export import link, store
from .._export.build import Build
from .._export.errors import ExportError
from .._export.parameters import SignatureConflict


@dataclass
class Recording:
    """Variants of one kernel that share a C++ signature."""

    kernel: str
    origin: str  # Its file's name and its own.
    digest: str  # Of its source.
    builds: list[Build]

    def manifest(self, name: str) -> link.Manifest:
        about = {"kernel": self.kernel, "origin": self.origin, "digest": self.digest}
        builds = [build.to_json() for build in self.builds]
        return link.link(name, self.builds, is_recording=True) | {"recording": about | {"builds": builds}}


def read_all(folder: Path) -> dict[str, Recording | None]:
    """By name. None stands for a folder that is taken by something else."""
    found: dict[str, Recording | None] = {}
    for path in sorted(folder.glob(f"*/{store.MANIFEST}")):
        found[path.parent.name] = None
        if store.is_foreign(path):
            continue
        manifest, binaries = store.load(path)
        try:
            if (stored := manifest.get("recording")) is not None:
                builds = [Build.from_json(build, binaries) for build in stored["builds"]]
                if not stored["kernel"].isidentifier() or not builds:
                    raise ValueError("it names no kernel")
                found[path.parent.name] = recording = Recording(**stored | {"builds": builds})
                recording.manifest(path.parent.name)
        except (KeyError, IndexError, TypeError, AttributeError, ValueError) as error:
            raise store.damaged(path, error) from error
    return found


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The ranks of one job may all record into the same folder."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise ExportError(f"cannot write {folder}: {error.strerror}") from error
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _add(shelf: dict[str, Recording | None], new: Recording, build: Build) -> str:
    """A variant that cannot share the C++ signature of NAME goes to NAME_2, and so on."""
    for number in itertools.count(1):
        name = new.kernel if number == 1 else f"{new.kernel}_{number}"
        old = shelf.setdefault(name, Recording(new.kernel, new.origin, new.digest, []))
        if old is None or old.origin != new.origin:
            continue
        together = Recording(new.kernel, new.origin, new.digest, link.merged([*old.builds, build]))
        try:
            together.manifest(name)
        except SignatureConflict:
            continue
        shelf[name] = together
        return name
    raise AssertionError


def merge_into(
    folder: Path, recordings: list[Recording], namespace: str, report: Callable[[str], None]
) -> None:
    digests = {recording.origin: recording.digest for recording in recordings}
    for recording in recordings:
        if digests[recording.origin] != recording.digest:
            raise ExportError(f"{recording.origin} was recorded from two versions of its source")
    with locked(folder):
        shelf = read_all(folder)
        shelf |= {path.stem: None for path in folder.glob("*.hpp") if path.stem not in shelf}
        changed = set()
        for name, old in shelf.items():
            if old is not None and digests.get(old.origin, old.digest) != old.digest:
                report(f"{name}: its source has changed, so the earlier recording is replaced")
                shelf[name] = Recording(old.kernel, old.origin, digests[old.origin], [])
                changed.add(name)
        changed |= {_add(shelf, recording, build) for recording in recordings for build in recording.builds}
        for name in sorted(changed):
            kept = shelf[name]
            if kept is None or not kept.builds:
                store.remove(folder, name)
                continue
            binaries = {build.file: build.binary for build in kept.builds}
            written = store.save(folder, kept.manifest(name), binaries, namespace, as_folder=True)
            report(f"{written}: {len(kept.builds)} variant{'s' * (len(kept.builds) != 1)} of {kept.origin}")
