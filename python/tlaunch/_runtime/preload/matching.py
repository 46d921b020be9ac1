"""Picks the build that serves what Triton was about to compile, or says how the nearest one differs."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import zip_longest
from types import SimpleNamespace
from typing import Any

from ..._export.build import Build, Leaf
from ..._export.compiled import arguments_of, leaf_of
from ..._export.errors import ExportError
from ..._export.signature import Tree, leaves
from ..._record import requests
from .folders import NotRecorded, Stored

_MOST_SHOWN = 6


def arguments_in(source: Any) -> dict[str, Tree]:
    try:
        return arguments_of(SimpleNamespace(src=source))
    except ExportError as error:
        raise NotRecorded(str(error)) from error


def _assumptions(of: list[Leaf]) -> list[tuple[int, bool, bool]]:
    return [(leaf.multiple, leaf.under_2gib, leaf.kind == "scalar" and leaf.value == 1) for leaf in of]


def _is_general_twin(build: Build, call: list[Leaf]) -> bool:
    """One that compiled only with its folded 1s needs them in the call."""
    pairs = zip(_assumptions(build.leaves), _assumptions(call), strict=True)
    return all(own == (1, False, False) or own == given == (1, False, True) for own, given in pairs)


def _describe(leaf: Leaf | None) -> str:
    if leaf is None or leaf.kind == "constant":
        return leaf.text if leaf else "nothing"
    parts = [
        f"{'*' * (leaf.kind == 'pointer')}{leaf.dtype}",
        leaf.text,
        "equal to 1" * (leaf.value == 1),
        f"divisible by {leaf.multiple}" * (leaf.multiple != 1),
        "under 2 GiB" * leaf.under_2gib,
    ]
    return " ".join(filter(None, parts))


def _differences(build: Build, call: list[Leaf], settings: Mapping[str, str]) -> list[str]:
    triples = [
        ((own or given).name, _describe(own), _describe(given))
        for own, given in zip_longest(build.leaves, call)
    ]
    triples += [
        (name, build.settings.get(name, "the default"), settings.get(name, "the default"))
        for name in sorted({*build.settings, *settings})
    ]
    return [f"{name}: recorded {own}, got {given}" for name, own, given in triples if own != given]


def match(builds: list[Stored], arguments: dict[str, Tree], settings: Mapping[str, str]) -> Stored:
    kind = requests.kind_of(arguments)
    call = [leaf_of(name, argument, False) for name, _, argument in leaves(arguments)]
    alike = [
        one
        for one in builds
        if one.build.kind == kind and one.build.settings == settings and len(one.build.leaves) == len(call)
    ]
    exact = [one for one in alike if _assumptions(one.build.leaves) == _assumptions(call)]
    if found := exact or [one for one in alike if _is_general_twin(one.build, call)]:
        return found[0]
    nearest = min((_differences(one.build, call, settings) for one in alike or builds), key=len)
    if not nearest:
        raise NotRecorded("a function or object among its constants, or the form of a tuple, differs")
    hint = ". `tlaunch record --general` would serve this call" if alike else ""
    raise NotRecorded("; ".join(nearest[:_MOST_SHOWN] + ["..."] * (len(nearest) > _MOST_SHOWN)) + hint)
