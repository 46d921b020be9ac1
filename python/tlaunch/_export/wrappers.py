"""Finds what a subclass's `run`, a wrapped one or a wrapper class does, by running it."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from . import symbolic
from .compiled import arguments_of, options_of
from .errors import ExportError, is_deliberate
from .kernel import describe_layer, takes_a_grid
from .options import AMBIENT_OPTIONS
from .outcomes import apply_outcomes, settled
from .rehearsal import GRID, Launch, Rehearsal, one_launch
from .samples import plain_sample
from .signature import Argument, leaves, spell_type
from .stand_ins import Arguments
from .tracing import Unfaithful, trace
from .variants import Variant


def is_unchanged(before: Any, after: Any) -> bool:
    """Whether an argument came through as it was. It asks nothing of a stand-in."""
    if isinstance(before, tuple) and isinstance(after, tuple):
        return len(before) == len(after) and all(map(is_unchanged, before, after))
    is_plain = type(before) is type(after) and not issubclass(type(before), symbolic.StandIn)
    return before is after or (is_plain and not hasattr(before, "block_shape") and bool(before == after))


def check_grid(layer: Any, launch: Launch) -> None:
    if takes_a_grid(layer) and not is_unchanged(GRID, tuple(launch.grid)):
        raise Unfaithful("it changes the grid")


def _as_compiled(variant: Variant, launch: Launch) -> Variant:
    """A wrapper that compiles by itself has decided the types, and what the binary may assume."""
    theirs = {name: leaf for name, _, leaf in leaves(arguments_of(launch.compiled))}

    def agreed(name: str, leaf: Argument) -> Argument:
        own = theirs[name]
        if leaf.kind != "constant" and (own.kind, own.dtype) != (leaf.kind, leaf.dtype):
            raise Unfaithful(
                f"it compiles {name} as {spell_type(own)}, but the signature has {spell_type(leaf)}"
            )
        if leaf.kind in ("constant", "descriptor"):
            return leaf
        return replace(leaf, multiple=max(leaf.multiple, own.multiple), value=own.value or leaf.value)

    return replace(variant, options=options_of(launch.compiled)).with_leaves(agreed)


def apply_wrapper(rehearsal: Rehearsal, layer: Any, before: Variant, after: Variant) -> list[Variant] | None:
    """`layer` is called with `before`. What it hands on joins `after`. None if it cannot be followed."""
    origin, launches = describe_layer(layer), list[Launch]()
    overwritten = set(getattr(layer, "values", ()))

    def outcome(given: Arguments) -> dict[str, Any] | None:
        rehearsal.start(before.config)
        try:
            with rehearsal.only(layer):
                launch = one_launch(rehearsal.call(layer, before, given.passed))
        except Exception as error:
            if not is_deliberate(error):
                raise
            launch = None  # A call that Python refuses, the export refuses.
        if launch is None:
            return None
        check_grid(layer, launch)
        launches.append(launch)
        added = {}
        for name, value in launch.values.items():
            if name in given.passed and is_unchanged(given.passed[name], value):
                continue
            if name in given.passed and name in before.arguments and name not in overwritten:
                raise Unfaithful(f"it changes the argument {name}")
            if name in before.defaults and is_unchanged(given.known[name], value):
                continue
            if value or name not in AMBIENT_OPTIONS:
                added[name] = value
        given.known = {name: value for name, value in given.known.items() if name in before.arguments}
        given.known |= after.constants() if after is not before else {}
        return settled(after, given, added)

    # With real numbers it shows one path. The comparison then looks for others.
    failures = []
    for sample in (None, plain_sample(before)):
        try:
            launches.clear()
            outcomes = trace(origin, None, outcome, before, "wrapper", sample)
            break
        except Unfaithful:
            raise
        except ExportError as error:
            failures.append(error)
    else:
        return None
    if not launches:
        return None
    if any("--choose" in str(failure) for failure in failures):
        raise failures[0]

    handed_on = {name for launch in launches for name in launch.values}
    is_compiled = bool(launches) and launches[0].compiled is not None and rehearsal.kernel.tuner is layer
    # Where only some paths supply a constant, the others leave the default.
    supplied = {name: after.constants()[name] for name in handed_on & after.unseen & after.constants().keys()}

    def completed(found: dict[str, Any] | None) -> dict[str, Any] | None:
        if found is None or supplied.keys() - found.keys() - after.defaults:
            return None
        own = {
            name: value
            for name, value in supplied.items()
            if any(name in (other or ()) for _, (other, _) in outcomes)
        } | found
        return {name: value for name, value in own.items() if name in after.arguments or not is_compiled}

    outcomes = [(path, (completed(found), effects)) for path, (found, effects) in outcomes]
    after = after.seeing(*handed_on - after.defaults)
    if is_compiled:
        after = _as_compiled(after, launches[0])
    if not takes_a_grid(layer) and sample is None:
        grids = {tuple(symbolic.symbol_of(extent).text for extent in launch.grid) for launch in launches}
        after = replace(after, grid=grids.pop() if len(grids) == 1 else ())
    return apply_outcomes(after, outcomes, type(layer).__name__)
