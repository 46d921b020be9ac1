"""From a signature and the flags around it to the calls of a kernel that they describe."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from .errors import ExportError
from .kernel import Kernel
from .signature import Argument, Tree, leaves, map_leaves, parse_item, parse_type
from .targets import Target
from .values import Spelled, parse_value, split_items
from .variants import Variant


def _covered(kernel: Kernel, count: int, given_elsewhere: set[str]) -> list[str]:
    """The parameters that a signature of `count` items is about."""
    parameters = kernel.parameters
    forms = [
        [name for name in parameters if name not in left_out]
        for left_out in (set(), kernel.supplied, kernel.supplied | given_elsewhere)
    ]
    for names in forms:
        if len(names) == count:
            return names
    # What a wrapper supplies shows only once it is run.
    open_to_wrappers = {name for name in forms[-1] if kernel.wrappers and parameters[name].is_constexpr}
    rest = forms[-1][count:]
    if rest and all(parameters[name].has_default or name in open_to_wrappers for name in rest):
        return forms[-1][:count]
    raise ExportError(
        f"expected a signature of {len(forms[-1])} items, for {', '.join(forms[-1])}; got {count}"
    )


def _checked(parameter: Any, tree: Tree, text: str) -> Tree:
    if parameter.is_constexpr:
        if isinstance(tree, Argument) and (tree.kind == "supplied" or tree.value == 1):
            return tree if tree.kind == "supplied" else Argument("constant", value=tree.value)
        if any(leaf.kind != "constant" for _, _, leaf in leaves({"": tree})):
            raise ExportError(f"it is a tl.constexpr: expected a value, got {text!r}")
        return Argument("constant", value=map_leaves(lambda _, leaf: leaf.value, "", tree))
    annotated = parse_type(parameter.annotation_type) if parameter.annotation_type else None
    is_typed = isinstance(tree, Argument) and tree.kind in ("scalar", "pointer")
    if annotated and is_typed and (annotated.kind, annotated.dtype) != (tree.kind, tree.dtype):  # type: ignore[union-attr]
        raise ExportError(f"expected {parameter.annotation_type}, as it is annotated, got {text!r}")
    if parameter.is_const:
        return map_leaves(lambda _, leaf: replace(leaf, const=leaf.kind == "pointer"), "", tree)  # type: ignore[no-any-return]
    return tree


def _read(name: str, value: Any, scope: Mapping[str, Any]) -> Any:
    try:
        return parse_value(value, scope) if isinstance(value, Spelled) else value
    except ExportError as error:
        raise ExportError(f"constant {name}: {error}") from error


def calls_of(
    kernel: Kernel,
    target: Target,
    signature: str,
    scope: Mapping[str, Any],
    constants: Mapping[str, Any],
    choices: Mapping[str, Sequence[Any]],
    options: dict[str, Any],
) -> tuple[int, Callable[[], Iterator[Variant]]]:
    """How many there are, and what lists them. `scope` has the names that constants may go by."""
    parameters = kernel.parameters
    for name in (*constants, *choices):
        if name not in parameters:
            raise ExportError(f"constant {name!r}: expected one of the parameters {', '.join(parameters)}")
        if name in constants and name in choices:
            raise ExportError(f"expected {name} as a constant or as a choice for {target.arch}, got both")
    fixed = {name: Argument("constant", value=_read(name, value, scope)) for name, value in constants.items()}
    chosen = [[_read(name, value, scope) for value in values] for name, values in choices.items()]
    items = split_items(signature)
    names = _covered(kernel, len(items), {*constants, *choices})
    alternatives = []
    for name, text in zip(names, items, strict=True):
        try:
            found = parse_item(text, scope, parameters[name].is_constexpr)
            alternatives.append([_checked(parameters[name], tree, text) for tree in found])
        except ExportError as error:
            raise ExportError(f"signature, at {name}: {error}") from error

    def calls() -> Iterator[Variant]:
        for trees in itertools.product(*alternatives):
            arguments: dict[str, Tree] = dict.fromkeys(parameters, Argument("supplied"))
            arguments |= dict(zip(names, trees, strict=True)) | fixed
            defaults = frozenset(
                name
                for name, parameter in parameters.items()
                if arguments[name] == Argument("supplied") and parameter.has_default
                if name not in kernel.supplied and name not in choices
            )
            arguments |= {name: Argument("constant", value=parameters[name].default) for name in defaults}
            unseen = defaults | (parameters.keys() & {*kernel.tuned, *kernel.heuristics})
            for rank, values in enumerate(itertools.product(*chosen)):
                call = Variant(target, arguments, options, rank=(rank,))
                for name, value in zip(choices, values, strict=True):
                    call = call.with_value(name, value)
                yield replace(call, unseen=frozenset(unseen), defaults=defaults)

    return math.prod(map(len, [*alternatives, *chosen])), calls
