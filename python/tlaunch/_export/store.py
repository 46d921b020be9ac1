"""Exports on disk. Each file is replaced whole, and only once everything has been compiled."""

from __future__ import annotations

import fcntl
import json
import os
import re
import tempfile
from collections.abc import Container, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from . import function_header
from .errors import ExportError
from .function_summary import function_lines
from .header import FIRST_LINE, write_header
from .reading import MANIFEST, MOST_JSON_BYTES, Manifest, kernel_targets

_BINARY = re.compile(r"\w+-[0-9a-f]{16}\.(hsaco|cubin|ptx)")
# What C++ takes: include/tlaunch/detail/support/limits.hpp.
_MOST_TABLE_TESTS = 1 << 22
_LONGEST_KEY = 32


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes the folder, shows that it can be written, and keeps other writers out of it."""
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        except OSError as error:
            raise ExportError(f"cannot write {folder}: {error.strerror}") from error
        yield


def check_replaceable(out_path: Path, name: str, as_folder: bool) -> None:
    """Only what tlaunch wrote is ever written over."""
    header, manifest = out_path / f"{name}.hpp", out_path / name / MANIFEST
    foreign = (
        manifest if as_folder and manifest.is_file() and not _mentions(manifest, "tlaunch_manifest") else None
    )
    if foreign := header if header.is_file() and not _mentions(header, FIRST_LINE) else foreign:
        raise ExportError(
            f"{foreign} was not written by tlaunch, so move it, or choose another folder or name"
        )


def _mentions(path: Path, mark: str) -> bool:
    with path.open("rb") as file:
        start = file.read(1 << 16)
    return not start or mark.encode() in start


def _encoded(manifest: Manifest) -> bytes:
    text = json.dumps(manifest, separators=(",", ":"))
    if len(text) >= MOST_JSON_BYTES:
        raise ExportError(f"expected a manifest of at most {MOST_JSON_BYTES} bytes, got {len(text) + 1}")
    return f"{json.dumps(manifest, indent=1) if len(text) < 1 << 20 else text}\n".encode()


def _check_tables(manifest: Manifest) -> None:
    for target in kernel_targets(manifest):
        needs = [len(variant["assumptions"]) + len(variant["conditions"]) for variant in target["variants"]]
        tests = sum(needs[index] for row in target["table"] for index in row["variants"])
        if tests > _MOST_TABLE_TESTS or len(target["key"]) > _LONGEST_KEY:
            raise ExportError(
                f"expected a tuning table of at most {_MOST_TABLE_TESTS} tests and keys of {_LONGEST_KEY} "
                f"values, got {tests} and {len(target['key'])}"
            )


def replace_files(contents: Mapping[Path, bytes]) -> None:
    """Writes them all aside first, so that a full disk leaves the old ones as they were."""
    drafts = {path: path.with_name(f".{path.name}.{os.getpid()}.tmp") for path in contents}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(contents[path])
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise ExportError(f"cannot write {path}: {error.strerror}") from error
    finally:
        for draft in filter(os.path.exists, drafts.values()):
            draft.unlink()


def _header_of(manifest: Manifest, binaries: Mapping[str, bytes], namespace: str) -> str:
    if "function" not in manifest:
        return write_header(manifest, binaries, namespace)
    summary = function_lines(manifest, "::".join(function_header.qualified_name(manifest["name"], namespace)))
    return function_header.write_function_header(manifest, binaries, namespace, list(summary))


def save(
    out_path: Path, manifest: Manifest, binaries: Mapping[str, bytes], namespace: str, as_folder: bool
) -> Path:
    """The caller has locked `out_path`."""
    header, folder = out_path / f"{manifest['name']}.hpp", out_path / manifest["name"]
    check_replaceable(out_path, manifest["name"], as_folder)
    _check_tables(manifest)
    contents = {}
    if as_folder:
        # Binaries are named by their contents and come first, so the manifest is whole at every moment.
        contents = {folder / name: data for name, data in binaries.items()}
        contents[folder / MANIFEST] = _encoded(manifest)
    replace_files(contents | {header: _header_of(manifest, binaries, namespace).encode()})
    if as_folder:
        _remove_binaries(folder, keep=binaries)
    return header


def _remove_binaries(folder: Path, keep: Container[str]) -> None:
    for file in folder.iterdir():
        if _BINARY.fullmatch(file.name) and file.name not in keep:
            file.unlink()


def remove(out_path: Path, name: str) -> None:
    """Removes only what `save` wrote."""
    for file in (out_path / f"{name}.hpp", out_path / name / MANIFEST):
        file.unlink(missing_ok=True)
    _remove_binaries(out_path / name, keep=())
