"""Reads a manifest and its binaries. It imports little, so that `tlaunch.load` starts quickly."""

from __future__ import annotations

import json
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from .errors import ExportError, describe_exception

MANIFEST = "manifest.json"
FORMAT = 1  # Of a kernel's manifest. A header has its own.
FUNCTION_FORMAT = 3
MOST_JSON_BYTES = 16 << 20  # What C++ takes: include/tlaunch/detail/support/limits.hpp.

Manifest = dict[str, Any]


def kernel_targets(manifest: Manifest) -> Iterator[dict[str, Any]]:
    """Those of a kernel, or of each kernel of a function."""
    is_function = "function" in manifest
    for kernel in (
        (own for target in manifest["targets"] for own in target["kernels"]) if is_function else [manifest]
    ):
        for backend in kernel["backends"].values():
            yield from backend["targets"]


def variants_of(manifest: Manifest) -> Iterator[dict[str, Any]]:
    for target in kernel_targets(manifest):
        yield from target["variants"]


def read_json(path: Path, make_object: Callable[[list[tuple[str, Any]]], Any] | None = None) -> Any:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_JSON_BYTES + 1)
        if len(data) > MOST_JSON_BYTES:
            raise ValueError(f"it has more than {MOST_JSON_BYTES} bytes")
        return json.loads(data, object_pairs_hook=make_object)
    except ExportError:
        raise
    except OSError as error:
        raise ExportError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise ExportError(f"{path} is not JSON: {error}") from error


def is_foreign(path: Path) -> bool:
    """Other tools write a manifest.json too. One that is not JSON may be ours, and damaged."""
    content = read_json(path)
    return not isinstance(content, dict) or "tlaunch_manifest" not in content


def load(path: Path) -> tuple[Manifest, dict[str, bytes]]:
    """Reads a manifest, or the folder of one, and checks its binaries."""
    path = path / MANIFEST if path.is_dir() else path
    manifest = read_json(path)
    version = manifest.get("tlaunch_manifest") if isinstance(manifest, dict) else None
    if type(version) is not int or version < 1:
        raise ExportError(f"{path} is not a tlaunch manifest")
    if version > (newest := FUNCTION_FORMAT if "function" in manifest else FORMAT):
        raise ExportError(
            f"{path}: expected a manifest of version {newest} or earlier, got version {version}, "
            "which needs a later tlaunch"
        )
    binaries = {}
    try:
        for stored in (variant["binary"] for variant in variants_of(manifest)):
            name = stored["file"]
            if Path(name).name != name or not (path.parent / name).is_file():
                raise ExportError(f"{path}: expected a binary {name!r} beside it, got none")
            binaries[name] = (path.parent / name).read_bytes()
            if (found := zlib.crc32(binaries[name])) != stored["crc32"]:
                raise ExportError(
                    f"{path}: binary {name!r}: expected the checksum {stored['crc32']}, got {found}"
                )
    except (KeyError, TypeError, AttributeError) as error:
        raise damaged(path, error) from error
    return manifest, binaries


def damaged(path: Path, error: Exception) -> ExportError:
    reason = str(error) if isinstance(error, ExportError) else describe_exception(error)
    return ExportError(f"{path} is damaged ({reason})")
