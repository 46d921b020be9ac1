"""Every variant of a kernel's calls: through its decorators, the user's conditions and the grid."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from . import formulas, symbolic
from .decorators import Step
from .errors import ExportError
from .signature import leaves
from .stand_ins import Arguments
from .symbolic import Decisions
from .tracing import Unfaithful, trace
from .variants import Variant

Grid = str | Callable[[dict[str, Any]], Any]
_TRIES_FOR_A_VARIANT = 16  # Choices that conditions rule out cost time too.


class TooManyVariants(ExportError):
    def __init__(self, about: int) -> None:
        super().__init__(about)
        self.about = about


def _apply_requirement(text: str, variant: Variant) -> list[Variant]:
    outcomes = trace(
        f"--require {text!r}",
        None,
        lambda given: formulas.holds(text, given.known),
        replace(variant, options={}),
    )
    return variant.only_if([path for path, (holds, _) in outcomes if holds], "a --require")


def _with_grid(grid: Grid, variant: Variant) -> list[Variant]:
    def extents(given: Arguments) -> list[symbolic.Symbol]:
        found = formulas.evaluate(grid, given.known) if isinstance(grid, str) else grid(given.known)
        axes = list(found) if isinstance(found, (tuple, list)) else [found]
        if not 1 <= len(axes) <= 3:
            raise ExportError(f"expected 1 to 3 extents, got {len(axes)}")
        return [symbolic.symbol_of(axis) for axis in [*axes, 1, 1][:3]]

    what, function = (f"--grid {grid!r}", None) if isinstance(grid, str) else ("the grid", grid)
    outcomes = trace(what, function, extents, variant)
    spelled = []
    for axis in range(3):
        paths: dict[str, tuple[symbolic.Symbol, list[Decisions]]] = {}
        for path, (found, _) in outcomes:
            paths.setdefault(found[axis].text, (found[axis], []))[1].append(path)
        cases = [(symbolic.any_of(where), value) for value, where in paths.values()]
        # Exactly one case holds, and `a and b` is b when a does.
        terms = (value if test is None else symbolic.combine("and", test, value) for test, value in cases)
        spelled.append(symbolic.join("or", terms).text)
    return [replace(variant, grid=tuple(spelled))]


def _with_twin(variant: Variant) -> list[Variant]:
    """Only AMD's compiler uses the 2 GiB range, and a raw pointer can never be shown to lie within it."""
    if not any(leaf.under_2gib for _, _, leaf in leaves(variant.arguments)):
        return [variant]
    general = variant.with_leaves(lambda _, leaf: replace(leaf, under_2gib=False))
    return [variant, general] if variant.target.backend == "hip" else [general]


def last_steps(require: Sequence[str] = (), grid: Grid | None = None) -> list[Step]:
    steps: list[Step] = [partial(_apply_requirement, text) for text in require]
    return [*steps, *([partial(_with_grid, grid)] if grid is not None else []), _with_twin]


def unfold(calls: Iterable[Variant], call_count: int, steps: Sequence[Step], limit: int) -> list[Variant]:
    """Past `limit` it stops, and works out how many there would be from how each step has branched so far."""
    taken, made = [0] * len(steps), [0] * len(steps)
    found: list[Variant] = []

    def through(variant: Variant, depth: int) -> Iterator[Variant]:
        if depth == len(steps):
            yield variant
            return
        results = list(steps[depth](variant))
        taken[depth] += 1
        made[depth] += len(results)
        tried = max(call_count, *taken)
        if len(found) > limit or tried > _TRIES_FOR_A_VARIANT * limit:
            about = call_count * math.prod(out / into for into, out in zip(taken, made, strict=True) if into)
            raise TooManyVariants(max(round(about), len(found), tried))
        for result in results:
            yield from through(result, depth + 1)

    for call in calls:
        start = len(found)
        try:
            found.extend(through(replace(call, call=call), 0))
        except ExportError as error:
            # Host code may read a parameter that the signature left out, so its caller must pass that too.
            if not isinstance(error.__cause__, KeyError) or isinstance(error, Unfaithful):
                raise
            shown = call.seeing(*call.unseen & set(error.__cause__.args) | call.defaults)
            if shown == call:
                raise
            del found[start:]
            found += unfold([shown], 1, steps, limit - start)
    return found
