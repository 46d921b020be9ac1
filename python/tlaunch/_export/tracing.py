"""Runs a kernel's host code (heuristics, hooks, grids) on stand-ins, to learn what it does at any launch."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Literal, TypeVar

import triton

from .._patching import patch
from . import symbolic
from .errors import ExportError, describe_exception, place_of
from .purity import Reach, reach_of
from .python_code import code_objects
from .stand_ins import Arguments, Effects, Sample
from .symbolic import Decisions, StandIn
from .variants import Variant

_T = TypeVar("_T")
Outcomes = list[tuple[Decisions, tuple[_T, Effects]]]

# A rule only computes, and a hook acts on its arguments. Triton calls a pruning function just once for each
# key, so the state that it reads is frozen there too. A wrapper may do anything: the comparison checks it.
Role = Literal["rule", "hook", "pruning", "wrapper"]


class Unfaithful(ExportError):
    """The code was followed, and does what no export can. Knowing less about it would not help."""


class _AsType(type):
    def __call__(cls, value: Any) -> Any:
        return value.__class__ if issubclass(type(value), StandIn) else type(value)

    def __instancecheck__(cls, value: Any) -> bool:
        return isinstance(value, type)


_type_of = _AsType("type", (), {})


@contextmanager
def _with_symbolic_builtins(functions: Iterable[Any]) -> Iterator[None]:
    """Triton's own two would trace to long chains of bit operations, and `type` would unmask a stand-in."""
    swaps = {id(triton.cdiv): symbolic.cdiv, id(triton.next_power_of_2): symbolic.next_power_of_2}
    scopes: list[tuple[Any, Any]] = [(vars(triton), ("cdiv", "next_power_of_2"))]
    scopes += [(own.__globals__, code.co_names) for own in functions for code in code_objects(own.__code__)]
    with ExitStack() as undo:
        for scope, names in scopes:
            for name in names:
                if id(value := scope.get(name)) in swaps or value is type:
                    patch(undo, scope, name, swaps.get(id(value), _type_of))
            if scope is not vars(triton) and "type" not in scope:
                patch(undo, scope, "type", _type_of)
        yield


def _vetted(function: Any, role: Role, has_numbers: bool) -> Reach:
    if role == "wrapper":
        return Reach()
    reach = reach_of(function, may_read=role != "hook")
    problem = (
        (role != "pruning" and reach.state)
        or reach.tensor_identity
        or (not has_numbers and reach.number_identity)
    )
    if problem:
        raise ExportError(problem)
    return reach


def trace(
    what: str,
    function: Callable[..., Any] | None,
    work: Callable[[Arguments], _T],
    variant: Variant,
    role: Role = "rule",
    sample: Sample | None = None,
) -> Outcomes[_T]:
    """Follows `work`, which calls the user's `function`, down every branch. `what` names it."""

    def run() -> tuple[_T, Effects]:
        stand_ins = Arguments(variant, sample)
        outcome, effects = work(stand_ins), stand_ins.effects()
        if role in ("rule", "pruning") and effects != Effects():
            raise Unfaithful("it changes its arguments")
        return outcome, effects

    try:
        reach = _vetted(function, role, sample is not None)
        containers = [value for value in reach.values if isinstance(value, (list, set, dict))]
        before = list(map(copy.copy, containers))
        with _with_symbolic_builtins(reach.functions):
            outcomes = symbolic.explore(run)
        if role == "rule" and containers != before:
            raise Unfaithful("it changes a list, set or dict that is not an argument")
        return outcomes
    except Exception as error:
        reason = str(error) if isinstance(error, ExportError) else describe_exception(error)
        place = f" ({place_of(function)})" if function is not None else ""
        kind = Unfaithful if isinstance(error, Unfaithful) else ExportError
        raise kind(f"cannot export {what}: {reason}{place}") from error
