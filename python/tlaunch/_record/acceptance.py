"""Which calls a recorded kernel accepts: what the run showed, widened by --require and --waive."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

from .._export import formulas, symbolic
from .._export.build import Build, Leaf
from .._export.errors import ExportError, describe_exception

_SCOPED = re.compile(r"\s*(?:(\w+)\s*:)?(.*)", re.DOTALL)


def split_kernel(text: str) -> tuple[str, str]:
    """From "softmax: n <= BLOCK" to its two parts. The first is empty for every kernel."""
    kernel, rest = _SCOPED.fullmatch(text).groups("")  # type: ignore[union-attr]
    return kernel, rest.strip()


def _stand_in(leaf: Leaf) -> Any:
    if leaf.kind == "descriptor":
        axes = {
            key: [symbolic.Symbol(f"{leaf.name}.{key}[{at}]") for at in range(leaf.rank)]
            for key in ("shape", "strides")
        }
        return SimpleNamespace(**axes)
    if leaf.value is None and leaf.kind == "scalar" and leaf.dtype[0] in "iu":
        return symbolic.Symbol(leaf.name, is_bool=leaf.dtype == "u1")
    return leaf.value


def names_of(build: Build) -> dict[str, Any]:
    """What a condition may name. A tuple is a dict by index."""
    names: dict[Any, Any] = {}
    for leaf in build.leaves:
        root, *indices = leaf.name.replace("]", "").split("[")
        *outer, last = root, *map(int, indices)
        node = names
        for part in outer:
            node = node.setdefault(part, {})
        if (value := _stand_in(leaf)) is not None:
            node[last] = value
    return names


def _requirement(text: str, build: Build) -> list[list[str]]:
    names = names_of(build)
    try:
        paths = [path for path, holds in symbolic.explore(lambda: formulas.holds(text, names)) if holds]
    except Exception as error:
        raise ExportError(
            f"--require {text!r}: {error if isinstance(error, ExportError) else describe_exception(error)}"
        ) from error
    test = symbolic.any_of(paths) if paths else symbolic.symbol_of(0)
    return [] if test is None else [[test.text, "a --require" if paths else f"the --require {text}"]]


def _among(name: str, values: Sequence[int]) -> str:
    runs = [
        [value for _, value in run]
        for _, run in itertools.groupby(enumerate(values), lambda pair: pair[1] - pair[0])
    ]
    return " or ".join(
        f"{name} == {run[0]}" if len(run) == 1 else f"{name} >= {run[0]} and {name} <= {run[-1]}"
        for run in runs
    )


def _only_seen(build: Build, names: Sequence[str]) -> Iterator[str]:
    """Arguments that vary are taken together, since a constant may come from several."""
    calls = [dict(zip(build.limited, values, strict=True)) for values in build.seen]
    varying = [name for name in names if len({call[name] for call in calls}) != 1]
    yield from (f"{name} == {calls[0][name]}" for name in names if name not in varying)
    if varying:
        rows = sorted({tuple(call[name] for name in varying) for call in calls})
        cases = []
        for first, group in itertools.groupby(rows, lambda row: row[:-1]):
            last = _among(varying[-1], [row[-1] for row in group])
            tests = [f"{name} == {value}" for name, value in zip(varying, first, strict=False)]
            cases.append(" and ".join([*tests, f"({last})" if tests and " or " in last else last]))
        yield " or ".join(cases) or "0"


def open_limits(build: Build, require: Sequence[str], waived: Sequence[str]) -> list[str]:
    """The names that still hold a build to the values seen."""
    vouched = {*waived, *(name for text in require for name in formulas.names_in(text))}
    return [] if "*" in waived else [name for name in build.limits if name not in vouched]


def with_conditions(build: Build, require: Sequence[str], waived: Sequence[str]) -> Build:
    conditions = [condition for text in require for condition in _requirement(text, build)]
    if limits := open_limits(build, require, waived):
        origin = (
            f"{', '.join(limits)}, known only for the recorded values: widen it with --require or --waive"
        )
        names = sorted({name for limit in limits for name in build.limits[limit]})
        conditions += [[text, origin] for text in _only_seen(build, names)]
    return replace(build, conditions=build.conditions + conditions) if conditions else build
