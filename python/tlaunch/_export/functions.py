"""Joins the targets of an exported function into one manifest."""

from __future__ import annotations

import copy
import zlib
from collections.abc import Sequence
from typing import Any

from .build import Build
from .errors import ExportError
from .ptx import ptx_builds
from .reading import Manifest, variants_of

Part = tuple[Manifest, dict[str, bytes], list[Build]]  # One target's, with its binaries and builds.


def _interface(manifest: Manifest) -> dict[str, Any]:
    function = manifest["function"]
    return function | {"parameters": [own | {"written": None} for own in function["parameters"]]}  # type: ignore[no-any-return]


def _ptx_target(parts: Sequence[Part], binaries: dict[str, bytes]) -> dict[str, Any]:
    arch = ptx_builds([build for _, _, builds in parts for build in builds])[0].arch
    manifest, _, builds = next(part for part in parts if part[0]["targets"][0]["arch"] == f"sm_{arch[8:]}")
    portable = {old.file: new for old, new in zip(builds, ptx_builds(builds), strict=True)}
    (target,) = (manifest := copy.deepcopy(manifest))["targets"]
    for variant in variants_of(manifest):
        build = portable[variant["binary"]["file"]]
        variant["binary"], binaries[build.file] = (
            {"file": build.file, "crc32": zlib.crc32(build.binary)},
            build.binary,
        )
    for own in (target, *(kernel["backends"]["cuda"]["targets"][0] for kernel in target["kernels"])):
        own["arch"] = arch
    return target  # type: ignore[no-any-return]


def _set_labels_apart(held: Sequence[dict[str, Any]]) -> None:
    """Two closures may each hold a `weight`. A lookup by label must not give both the same tensor."""
    taken, seen = {own["label"] for own in held}, set[str]()
    for own in held:
        if own["label"] in seen:
            while own["label"] in taken:
                own["label"] += "_"
            taken.add(own["label"])
        seen.add(own["label"])


def join_targets(name: str, parts: Sequence[Part], with_ptx: bool) -> tuple[Manifest, dict[str, bytes]]:
    first, *others = (manifest for manifest, _, _ in parts)
    for other in others:
        if differing := [key for key, own in _interface(other).items() if own != _interface(first)[key]]:
            raise ExportError(
                f"{name} has other {differing[0]} for {other['targets'][0]['arch']} than for "
                f"{first['targets'][0]['arch']}: export them under different names"
            )
        for own, theirs in zip(first["function"]["parameters"], other["function"]["parameters"], strict=True):
            own["written"] |= theirs["written"]
    _set_labels_apart([own for own in first["function"]["parameters"] if own["held"]])
    binaries = {file: data for _, own, _ in parts for file, data in own.items()}
    targets = [manifest["targets"][0] for manifest, _, _ in parts]
    return first | {
        "name": name,
        "targets": targets + ([_ptx_target(parts, binaries)] if with_ptx else []),
    }, binaries
