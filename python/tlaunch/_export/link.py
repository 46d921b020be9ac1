"""Joins compiled variants into a manifest, which is also what the header is written from."""

from __future__ import annotations

import json
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .build import Build, Leaf
from .parameters import Parameter, cpp_parameters, parameters_of

FORMAT = 1  # tlaunch::exported::format

Manifest = dict[str, Any]


def merged(builds: Sequence[Build]) -> list[Build]:
    """Without repeats, in the order of preference. Where two disagree about a key, the later one wins."""
    kept: list[Build] = []
    for build in builds:
        for other in kept:
            if other.tuned_for == build.tuned_for and other.config != build.config:
                other.keys = [key for key in other.keys if key not in build.keys]
        earlier = kept.pop(kept.index(build)).keys if build in kept else []
        keys = earlier + [key for key in build.keys if key not in earlier]
        kept.append(replace(build, keys=sorted(keys, key=lambda key: sorted(key.items()))))

    def weight(leaf: Leaf) -> int:
        if leaf.kind == "constant" or leaf.value is not None:
            return 64
        return leaf.multiple.bit_length() + leaf.under_2gib + (leaf.dtype == "i32")

    return sorted(
        kept,
        key=lambda build: (
            build.arch,
            build.rank,
            -sum(map(weight, build.leaves)),
            json.dumps(build.to_json()),
        ),
    )


def _about(build: Build, parameters: Sequence[Parameter]) -> str:
    passed = {parameter.name for parameter in parameters if parameter.kind not in ("constant", "descriptor")}
    settings = [f"{leaf.name}={leaf.text}" for leaf in build.leaves if leaf.text and leaf.name not in passed]
    return ", ".join(settings + [f"{name}={value}" for name, value in build.compiler_options.items()])


def _variant(build: Build, parameters: Sequence[Parameter], constants: Sequence[str]) -> dict[str, Any]:
    by_name = {leaf.name: leaf for leaf in build.leaves}
    conditions = build.conditions + [
        [f"{parameter.name} != 0", "a binary that does not take None there"]
        for parameter in parameters
        if parameter.nullable and by_name[parameter.name].kind == "pointer"
    ]
    return {
        "about": _about(build, parameters),
        "triton": build.triton,
        "symbol": build.symbol,
        "binary": {"file": build.file, "crc32": zlib.crc32(build.binary)},
        "options": build.options,
        "assumptions": [
            item for parameter in parameters for item in parameter.assumptions(by_name[parameter.name])
        ],
        "conditions": [{"expression": expression, "origin": origin} for expression, origin in conditions],
        "zeroes": build.zeroes,
        "grid": build.grid,
        "constants": [by_name[name].value for name in constants],
    }


def _target(
    builds: Sequence[Build], parameters: Sequence[Parameter], constants: Sequence[str]
) -> dict[str, Any]:
    keys = [key for build in builds for key in build.keys]
    names = [
        parameter.name
        for parameter in parameters
        if keys and parameter.kind == "scalar" and all(parameter.name in key for key in keys)
    ]
    rows = set()
    for build in builds:
        alike = tuple(
            index
            for index, other in enumerate(builds)
            if (other.config, other.tuned_for) == (build.config, build.tuned_for)
        )
        rows |= {(tuple(key[name] for name in names), alike) for key in build.keys}
    return {
        "arch": builds[0].arch,
        "variants": [_variant(build, parameters, constants) for build in builds],
        "key": names,
        "table": [{"key": list(key), "variants": list(alike)} for key, alike in sorted(rows)],
    }


def link(name: str, builds: Sequence[Build], is_recording: bool = False) -> Manifest:
    """`builds` have been through `merged`."""
    backends = sorted({build.backend for build in builds}, reverse=True)
    signatures = {backend: parameters_of(builds, backend, is_recording) for backend in backends}
    constants = [
        column[0].name
        for column in zip(*(build.leaves for build in builds), strict=True)
        if "[" not in column[0].name
        and all(leaf.kind == "constant" and leaf.value is not None for leaf in column)
    ]
    described = {}
    for backend, parameters in signatures.items():
        archs = dict.fromkeys(build.arch for build in builds if build.backend == backend)
        described[backend] = {
            "cpp": [{"name": key, "type": cpp} for key, cpp in cpp_parameters(parameters).items()],
            "signature": [{"name": parameter.name, "type": parameter.type} for parameter in parameters],
            "targets": [
                _target([build for build in builds if build.arch == arch], parameters, constants)
                for arch in archs
            ],
        }
    return {"tlaunch_manifest": FORMAT, "name": name, "constants": constants, "backends": described}
