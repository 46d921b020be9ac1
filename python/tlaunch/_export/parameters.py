"""The one C++ signature that all variants of a kernel share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from .build import Build, Leaf
from .errors import ExportError
from .signature import INTEGERS
from .targets import Target

_CPP_TYPES = {
    "u1": "bool",
    "fp16": "tlaunch::half",
    "bf16": "tlaunch::bfloat16",
    "fp32": "float",
    "fp64": "double",
}


class SignatureConflict(ExportError):
    """The variants cannot be one C++ function."""


def cpp_scalar(dtype: str) -> str:
    if dtype in INTEGERS[1:]:
        return f"std::{'u' * (dtype[0] == 'u')}int{dtype[1:]}_t"
    return _CPP_TYPES.get(dtype, f"tlaunch::{dtype}")


@dataclass(frozen=True)
class Parameter:
    """One leaf of the signature, on one backend."""

    name: str
    kind: str
    dtypes: tuple[str, ...] = ()
    rank: int = 0
    written: bool = False
    zeroed: bool = False
    nullable: bool = False  # Some variant takes None for it.
    literal: str = ""  # For a constant that keeps its place in a tuple.

    @property
    def type(self) -> str:
        """As `exported::leaf` spells it."""
        if self.kind == "descriptor":
            return f"tensordesc<{self.dtypes[0]}, {self.rank}>"
        return (
            "constexpr" if self.kind == "constant" else "*" * (self.kind == "pointer") + "|".join(self.dtypes)
        )

    @property
    def cpp(self) -> str:
        if self.kind == "constant":
            return f"tlaunch::constant<{self.literal}>"
        if self.kind == "scalar":
            return cpp_scalar(self.dtypes[0])
        elements = ["const " * (not self.written) + cpp_scalar(dtype) for dtype in self.dtypes]
        if self.kind == "descriptor":
            return f"tlaunch::tensor_desc<{elements[0]}, {self.rank}>"
        pointer = ", ".join(f"{element}*" for element in elements)
        pointer = pointer if len(elements) == 1 else f"tlaunch::exported::one_of<{pointer}>"
        return f"tlaunch::exported::zeroed<{pointer}>" if self.zeroed else pointer

    def assumptions(self, leaf: Leaf) -> list[dict[str, Any]]:
        """What the variant that has `leaf` here assumes about it."""
        assumed: list[dict[str, Any]] = []
        if self.kind in ("constant", "descriptor"):
            return []
        if leaf.kind == "constant" or leaf.value is not None:
            assumed.append({"what": "folded", "value": leaf.value or 0})
        elif (leaf.dtype,) != self.dtypes:
            assumed.append({"what": "type", "type": leaf.dtype})
        if leaf.multiple != 1:
            assumed.append({"what": "multiple_of", "value": leaf.multiple})
        if leaf.under_2gib:
            assumed.append({"what": "under_2gib"})
        return [{"argument": self.name} | assumption for assumption in assumed]


def _conflict(column: Sequence[Leaf]) -> SignatureConflict:
    spelled = {
        leaf.text if leaf.kind == "constant" else "*" * (leaf.kind == "pointer") + leaf.dtype
        for leaf in column
    }
    return SignatureConflict(
        f"{column[0].name} is {' or '.join(sorted(spelled))} in different variants, which no one C++ "
        "parameter can stand for: export them under different names"
    )


def _scalar_type(column: Sequence[Leaf]) -> str:
    folded = {leaf for leaf in column if leaf.kind == "constant" or leaf.value is not None}
    dtypes = {leaf.dtype for leaf in column if leaf not in folded} or {leaf.dtype for leaf in column} - {""}
    if not dtypes and all(leaf.text in ("True", "False") for leaf in column):
        return "u1"
    dtypes = dtypes or {"i32"}
    if any(leaf.value is None for leaf in folded) or (folded and not dtypes <= set(INTEGERS)):
        raise _conflict(column)
    if dtypes == {"i32", "i64"} or (dtypes == {"i32"} and any(abs(leaf.value or 0) >> 31 for leaf in folded)):
        return "i64"
    if len(dtypes) != 1:
        raise _conflict(column)
    return dtypes.pop()


def parameter_of(by_arch: Sequence[tuple[str, Leaf]], backend: str, is_recording: bool) -> Parameter:
    """From what each variant has in one place of the signature."""
    column = [leaf for _, leaf in by_arch]
    name = column[0].name
    typed = [leaf for leaf in column if leaf.kind != "constant"]
    if not typed:
        # A constant that nothing else tells apart is up to the caller. An export's may differ by target.
        scoped = [("" if is_recording else arch, leaf) for arch, leaf in by_arch]
        values = {(scope, leaf.text) for scope, leaf in scoped if not leaf.chosen}
        if {scope for scope, leaf in scoped if leaf.chosen} & {scope for scope, _ in values}:
            raise SignatureConflict(f"{name} is chosen at launch in some variants, and fixed in others")
        if len(values) == len({scope for scope, _ in values}):
            same = column[0].value is not None and all(leaf.text == column[0].text for leaf in column)
            return Parameter(name, "constant", literal=str(column[0].value) if same else "nullptr")
    if len({(leaf.kind, leaf.rank) for leaf in typed}) > 1:
        raise _conflict(column)
    if not typed or typed[0].kind == "scalar":
        return Parameter(name, "scalar", (_scalar_type(column),))

    kind = typed[0].kind
    own = {leaf.dtype for arch, leaf in by_arch if Target(arch).backend == backend} - {""}
    dtypes = tuple(sorted(own or {typed[0].dtype}))
    constants = {leaf.text for leaf in column if leaf.kind == "constant"}
    if constants - {"None"} or (kind == "descriptor" and (constants or len(dtypes) > 1)):
        raise _conflict(column)
    return Parameter(
        name, kind, dtypes, typed[0].rank, any(leaf.written for leaf in typed), nullable=bool(constants)
    )


def _root(name: str) -> str:
    return name.partition("[")[0]


def parameters_of(builds: Sequence[Build], backend: str, is_recording: bool) -> list[Parameter]:
    """The leaves that a caller passes. A constant stays only where its tuple holds something else too."""
    shapes = {tuple(leaf.name for leaf in build.leaves) for build in builds}
    if len(shapes) > 1:
        differing = min(
            set.union(*map(set, shapes)) - set.intersection(*map(set, shapes)), default="an argument"
        )
        raise SignatureConflict(f"{_root(differing)} has different shapes in different variants")
    zeroed = {name for build in builds for name in build.zeroes}
    columns = ([(build.arch, build.leaves[at]) for build in builds] for at in range(len(builds[0].leaves)))
    found = [parameter_of(column, backend, is_recording) for column in columns]
    found = [replace(parameter, zeroed=parameter.name in zeroed) for parameter in found]
    passed = {_root(parameter.name) for parameter in found if parameter.kind != "constant"}
    return [parameter for parameter in found if _root(parameter.name) in passed]


def cpp_parameters(parameters: Sequence[Parameter]) -> dict[str, str]:
    """The C++ type of each argument, with its leaves gathered into tuples again."""
    trees: dict[str, Any] = {}
    for parameter in parameters:
        *outer, last = parameter.name.split("[")
        node = trees
        for part in outer:
            node = node.setdefault(part, {})
        node[last] = parameter.cpp

    def spell(tree: Any) -> str:
        return tree if isinstance(tree, str) else f"std::tuple<{', '.join(map(spell, tree.values()))}>"

    return {name: spell(tree) for name, tree in trees.items()}
