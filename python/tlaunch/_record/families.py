"""Sorts a kernel's builds into families, each of which is one C++ function."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from .._export.build import Build, Leaf
from .._export.parameters import SignatureConflict, parameter_of


def _is_fixed(leaf: Leaf) -> bool:
    """A constant that a C++ caller cannot pass, and that no launch picks."""
    return leaf.kind == "constant" and leaf.value is None and leaf.text != "None" and not leaf.chosen


def kind_of(build: Build) -> tuple[Any, ...]:
    """Builds of different kinds never share a family."""
    return tuple(
        (leaf.name, leaf.text, leaf.digest) if _is_fixed(leaf) else leaf.name for leaf in build.leaves
    )


def _essence(leaf: Leaf) -> Leaf:
    """Without what cannot decide whether variants share a parameter."""
    is_number = leaf.kind == "constant" and leaf.value is not None and leaf.text not in ("True", "False")
    number = {"value": 1 << 31 if abs(leaf.value or 0) >> 31 else 2, "text": "2"} if is_number else {}
    return replace(leaf, multiple=1, under_2gib=False, written=False, digest="", **number)  # type: ignore[arg-type]


def _unseen_by_callers(build: Build) -> dict[Any, Any]:
    """What must be the same wherever its key is, since nothing in a launch could choose."""
    passed = tuple((leaf.dtype, leaf.text * (leaf.kind == "constant")) for leaf in build.leaves)
    blocks = [leaf.text for leaf in build.leaves if leaf.kind == "descriptor"]
    found: dict[Any, Any] = {
        place: digest for place, digest in build.sources.items() if place.endswith(f" on {build.arch}")
    }
    found |= {build.identity: build.file} if build.sources else {}
    return found | ({(build.arch, build.config, repr(build.conditions), passed): blocks} if blocks else {})


class Family:
    def __init__(self, builds: Iterable[Build] = ()) -> None:
        self.builds: list[Build] = []
        self._columns: defaultdict[int, set[tuple[str, Leaf]]] = defaultdict(set)
        self._unseen: dict[Any, Any] = {}
        for build in builds:
            self.add(build)

    def add(self, build: Build) -> None:
        self.builds.append(build)
        self._unseen |= _unseen_by_callers(build)
        for index, leaf in enumerate(build.leaves):
            self._columns[index].add((build.arch, _essence(leaf)))

    def can_take(self, build: Build) -> bool:
        """It is of this family's kind. The cost does not grow with the family."""
        if any(self._unseen.get(key, value) != value for key, value in _unseen_by_callers(build).items()):
            return False
        try:
            for index, leaf in enumerate(build.leaves):
                if (entry := (build.arch, _essence(leaf))) not in self._columns[index]:
                    column = [*self._columns[index], entry]
                    for backend in ("hip", "cuda"):
                        parameter_of(column, backend, is_recording=True)
        except SignatureConflict:
            return False
        return True
