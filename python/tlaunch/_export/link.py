"""Joins compiled variants into a manifest, which is also what the header is written from."""

from __future__ import annotations

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .build import Build, Leaf
from .parameters import Parameter, cpp_parameters, parameters_of
from .reading import FORMAT, Manifest

_MOST_IN_A_ROW = 64


def _key_of(key: dict[str, int]) -> tuple[tuple[str, int], ...]:
    return tuple(sorted(key.items()))


def _limits_of(alike: Sequence[Build]) -> dict[str, Any]:
    """Whatever one of these builds accepts, their union does."""
    if not all(build.limits for build in alike):
        return {"limits": {}, "seen": []}
    widest = max(alike, key=lambda build: build.limited)
    same = [build for build in alike if build.limited == widest.limited]
    return {
        "limits": dict(sorted(limit for build in same for limit in build.limits.items())),
        "seen": sorted(map(list, {tuple(values) for build in same for values in build.seen})),
    }


def _weight(leaf: Leaf) -> int:
    if leaf.kind == "constant" or leaf.value is not None:
        return 64
    return leaf.multiple.bit_length() + leaf.under_2gib + (leaf.dtype == "i32")


def merged(builds: Sequence[Build]) -> list[Build]:
    """Without repeats, in the order of preference. Where two disagree about a key, the later one wins."""
    winners: defaultdict[tuple[str, ...], dict[Any, str]] = defaultdict(dict)
    repeats: defaultdict[str, list[Build]] = defaultdict(list)
    for build in builds:
        winners[build.tuned_for].update((_key_of(key), build.config) for key in build.keys)
        repeats[build.identity].append(build)

    def joined(alike: list[Build]) -> Build:
        last, won = alike[-1], winners[alike[-1].tuned_for]
        keys = {_key_of(key): key for build in alike for key in build.keys}
        return replace(
            last, keys=[keys[key] for key in sorted(keys) if won[key] == last.config], **_limits_of(alike)
        )

    def preference(alike: list[Build]) -> tuple[Any, ...]:
        build = alike[0]
        spelled = [(leaf.under_2gib, leaf.value is None, str(leaf.value), leaf.text) for leaf in build.leaves]
        return build.arch, build.rank, -sum(map(_weight, build.leaves)), spelled, build.identity

    return [joined(alike) for alike in sorted(repeats.values(), key=preference)]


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
    by_config: defaultdict[Any, list[int]] = defaultdict(list)
    for index, build in enumerate(builds):
        by_config[build.config, build.tuned_for].append(index)
    rows = []
    for alike in by_config.values():
        holders: defaultdict[tuple[int, ...], set[int]] = defaultdict(set)
        for index in alike:
            for key in builds[index].keys:
                holders[tuple(key[name] for name in names)].add(index)
        # With very many variants of a config, a row has only those that ran, or the table would be quadratic.
        rows += [
            (key, alike if len(alike) <= _MOST_IN_A_ROW else sorted(own)) for key, own in holders.items()
        ]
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
