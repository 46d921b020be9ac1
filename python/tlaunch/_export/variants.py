"""One way to compile a kernel, with the launches that it is for."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from . import symbolic
from .errors import ExportError
from .signature import Argument, Tree, leaves, map_leaves, triton_dtype_name
from .symbolic import Decisions
from .targets import Target
from .values import default_layout, spell_value

Key = dict[str, int]


def label_of(config: Any) -> str:
    return ", ".join(f"{name}={spell_value(value)}" for name, value in config.all_kwargs().items())


@dataclass(frozen=True)
class Variant:
    target: Target
    arguments: dict[str, Tree]  # Every parameter, in order.
    options: dict[str, Any]
    rank: tuple[int, ...] = ()  # A lower one is preferred.
    config: Any = None  # The tuner's.
    keys: tuple[Key, ...] = ()  # Those for which its config is the autotuner's choice.
    conditions: tuple[tuple[str, str], ...] = ()  # Each expression, and where it comes from.
    zeroes: tuple[str, ...] = ()
    grid: tuple[str, ...] = ()

    # What host code sees of the call.
    unseen: frozenset[str] = frozenset()  # Parameters that have a value, but that nobody has passed yet.
    defaults: frozenset[str] = frozenset()  # Those among them whose value is only the default.
    positional: int | None = None  # How many arguments come without a keyword, if that is known.
    dtypes: Mapping[str, Any] = field(default_factory=dict)  # Each tensor's, if they are known.

    call: Variant | None = None  # As it was before the decorators.
    limits: tuple[str, ...] = ()  # In a recording, what is known only for the values that were seen.

    def only_if(self, paths: list[Decisions], origin: str) -> list[Variant]:
        """Itself with the condition for taking one of `paths`, or nothing if there are none."""
        if not paths:
            return []
        test = symbolic.any_of(paths)
        return [self if test is None else replace(self, conditions=(*self.conditions, (test.text, origin)))]

    def with_value(self, name: str, value: Any) -> Variant:
        """As a keyword argument would: a parameter named like an option, such as num_warps, sets that too."""
        constant: dict[str, Tree] = (
            {name: Argument("constant", value=value, chosen=True)} if name in self.arguments else {}
        )
        return replace(
            self.seeing(name), arguments=self.arguments | constant, options=self.options | {name: value}
        )

    def seeing(self, *names: str) -> Variant:
        return replace(self, unseen=self.unseen.difference(names), defaults=self.defaults.difference(names))

    def with_leaves(self, change: Callable[[str, Argument], Argument]) -> Variant:
        return replace(
            self, arguments={key: map_leaves(change, key, tree) for key, tree in self.arguments.items()}
        )

    def with_blocks(self, is_gluon: bool) -> Variant:
        """With the constants that descriptors' blocks name, and Gluon's layout where none is given."""

        def extent(name: str, item: int | str) -> int:
            value = getattr(self.arguments.get(item), "value", None) if isinstance(item, str) else item
            if not isinstance(value, int):
                raise ExportError(
                    f"the block of {name}: expected a number or an integer constant, got {item!r}"
                )
            return value

        def completed(name: str, leaf: Argument) -> Argument:
            if leaf.kind != "descriptor":
                return leaf
            block = tuple(extent(name, item) for item in leaf.block)
            layout = leaf.layout or (default_layout(block, triton_dtype_name(leaf.dtype)) if is_gluon else "")
            return replace(leaf, block=block, layout=layout)

        return self.with_leaves(completed)

    @property
    def label(self) -> str:
        return label_of(self.config) if self.config is not None else ""

    def constants(self) -> dict[str, Any]:
        fixed = {name: tree for name, tree in self.arguments.items() if isinstance(tree, Argument)}
        return self.options | {name: leaf.value for name, leaf in fixed.items() if leaf.kind == "constant"}

    def integers(self) -> dict[str, Argument]:
        """Each integer that a launch is given, by its name in an expression."""
        found = {}
        for name, _, leaf in leaves(self.arguments):
            if leaf.kind == "scalar" and leaf.dtype[0] in "iu":
                found[name] = leaf
            for axis in range(len(leaf.block)):
                found[f"{name}.shape[{axis}]"] = Argument("scalar", "i32")
                found[f"{name}.strides[{axis}]"] = Argument("scalar", "i64")
        return found
