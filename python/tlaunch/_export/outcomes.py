"""From the paths of a trace to variants: one for each set of values that host code can hand on."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from . import symbolic
from .errors import ExportError
from .signature import Argument, leaves
from .stand_ins import Arguments, Effects
from .symbolic import Decisions, StandIn
from .tracing import Outcomes
from .values import spell_value
from .variants import Variant


def _constant(name: str, value: Any) -> Any:
    if symbolic.is_symbol(value) and value.is_bool:
        return bool(value)
    for _, _, part in leaves({name: value}):
        if symbolic.is_symbol(part):
            raise ExportError(
                f"{part.text} has too many values; list those to compile, as in --choose {name}=64,128"
            )
        if issubclass(type(part), StandIn):
            part._refuse()
    return value


def settled(variant: Variant, given: Arguments, values: Mapping[str, Any]) -> dict[str, Any] | None:
    """The constants among `values`, on this path. None if the variant has another value for one."""
    constants = {}
    for name, value in values.items():
        if name not in given.known or name in variant.defaults:
            constants[name] = _constant(name, value)
        elif not (value == given.known[name]):  # noqa: SIM201 (the condition should read ==)
            return None
        elif getattr(variant.arguments.get(name), "kind", "") == "constant" or name not in variant.arguments:
            # Python takes 1, 1.0 and True for equal, and a kernel may not.
            constants[name] = given.known[name] if symbolic.is_symbol(value) else value
    return constants


def _with_effects(variant: Variant, effects: Effects) -> Variant:
    def changed(name: str, leaf: Argument) -> Argument:
        return replace(
            leaf, block=effects.blocks.get(name, leaf.block), layout=effects.layouts.get(name, leaf.layout)
        )

    if effects == Effects():
        return variant
    return replace(variant, zeroes=tuple(sorted({*variant.zeroes, *effects.zeroes}))).with_leaves(changed)


def apply_outcomes(variant: Variant, outcomes: Outcomes[dict[str, Any] | None], origin: str) -> list[Variant]:
    distinct: dict[str, tuple[Variant, list[Decisions]]] = {}
    for path, (constants, effects) in outcomes:
        if constants is None:
            continue
        # Two functions may share a name.
        spelled = [
            (name, spell_value(value), callable(value) and id(value)) for name, value in constants.items()
        ]
        if (label := repr((spelled, effects))) not in distinct:
            changed = _with_effects(variant, effects)
            for name, value in constants.items():
                changed = changed.with_value(name, value)
            distinct[label] = changed, []
        distinct[label][1].append(path)
    return [found for changed, paths in distinct.values() for found in changed.only_if(paths, origin)]
