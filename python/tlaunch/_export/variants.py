"""From one way to call a kernel to the variants that its decorators make of it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from . import formulas, symbolic
from .errors import ExportError
from .kernel import Kernel
from .signature import Argument, Tree, leaves, map_leaves, spell_value
from .symbolic import Decisions
from .targets import Target
from .tracing import trace

Key = dict[str, int]
Grid = str | Callable[[dict[str, Any]], Any]


@dataclass(frozen=True)
class Variant:
    target: Target
    arguments: dict[str, Tree]  # Every parameter, in order.
    options: dict[str, Any]
    rank: tuple[int, ...] = ()  # A lower one is preferred.
    config: str = ""
    keys: tuple[Key, ...] = ()  # Those for which its config is the autotuner's choice.
    conditions: tuple[tuple[str, str], ...] = ()  # Each expression, and where it comes from.
    zeroes: tuple[str, ...] = ()
    grid: tuple[str, ...] = ()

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
        return replace(self, arguments=self.arguments | constant, options=self.options | {name: value})

    def with_leaves(self, change: Callable[[str, Argument], Argument]) -> Variant:
        return replace(
            self, arguments={key: map_leaves(change, key, tree) for key, tree in self.arguments.items()}
        )


@dataclass(frozen=True)
class HostWork:
    """What the user says about the launches, beyond the kernel's own source."""

    winners: Mapping[int, Sequence[Key]] = field(default_factory=dict)  # By the config's index. Empty: all.
    reset_to_zero: bool = True
    require: Sequence[str] = ()
    grid: Grid | None = None


def _name(function: Any) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


def _apply_heuristic(variant: Variant, name: str, function: Callable[..., Any]) -> Iterator[Variant]:
    origin = f"the heuristic {name}"
    given = variant.arguments.get(name)
    is_open = name not in variant.options if given is None else getattr(given, "kind", "") == "supplied"
    is_passed = given is not None and not is_open and getattr(given, "kind", "") != "constant"

    def outcome(values: dict[str, Any]) -> tuple[Any, ...]:
        value = function(dict(values))
        if not is_open:
            return (values[name],) if value == values[name] else ()
        if symbolic.is_symbol(value) and not value.is_bool:
            raise ExportError(
                f"{value.text} has too many values; list those to compile, as in --choose {name}=64,128"
            )
        return (bool(value) if symbolic.is_symbol(value) else value,)

    by_value: dict[str, tuple[Any, list[Decisions]]] = {}
    for path, (values, _) in trace(origin, function, outcome, variant.arguments, variant.options):
        for value in values:
            by_value.setdefault("" if is_passed else spell_value(value), (value, []))[1].append(path)
    for value, paths in by_value.values():
        yield from (variant if is_passed else variant.with_value(name, value)).only_if(paths, origin)


def _apply_hook(
    variant: Variant, origin: str, hook: Any, call: Callable[[dict[str, Any]], Any]
) -> list[Variant]:
    variants = []
    outcomes = trace(origin, hook, call, variant.arguments, variant.options, is_hook=True)
    distinct = {repr(effects): effects for _, (_, effects) in outcomes}
    for effects in distinct.values():
        changed = replace(variant, zeroes=tuple(sorted({*variant.zeroes, *effects.zeroes}))).with_leaves(
            lambda name, leaf, blocks=effects.blocks: replace(leaf, block=blocks.get(name, leaf.block))  # type: ignore[misc]
        )
        variants += changed.only_if([path for path, (_, own) in outcomes if own == effects], origin)
    return variants


def _after_pruning(variant: Variant, tuner: Any, work: HostWork) -> Callable[[Variant, int], list[Variant]]:
    """Pruning often removes configs that would be wrong, so each may run only where it survives."""
    prune = tuner.early_config_prune
    if prune is None or len(tuner.configs) == 1:
        return lambda configured, _: [configured]
    origin = f"early_config_prune ({_name(prune)})"

    def survivors(values: dict[str, Any]) -> list[int]:
        kept = list(prune(list(tuner.configs), dict(values), **values))
        if not all(config in tuner.configs for config in kept):
            raise ExportError("it makes configs of its own")
        return [index for index, config in enumerate(tuner.configs) if config in kept]

    def only_tuned_keys(configured: Variant, index: int) -> list[Variant]:
        passed = {name for name, _, leaf in leaves(variant.arguments) if leaf.kind == "scalar"}
        paths = []
        for key in work.winners[index]:
            tests = [symbolic.Symbol(name) == value for name, value in key.items() if name in passed]
            paths.append({test.text: (test, True) for test in tests})
        return configured.only_if(paths, f"{origin}, which is known only for the tuned keys")

    try:
        outcomes = trace(origin, prune, survivors, variant.arguments, variant.options)
    except ExportError as error:
        if not work.winners:
            raise ExportError(f"{error}. With --table, it is exported for the table's keys alone") from error
        return only_tuned_keys
    return lambda configured, index: configured.only_if(
        [path for path, (kept, _) in outcomes if index in kept], origin
    )


def _with_config(variant: Variant, index: int, config: Any, work: HostWork) -> Variant | None:
    """None if the signature gives one of its constants another value."""
    settings = config.all_kwargs()
    for name, value in settings.items():
        given = variant.arguments.get(name)
        if isinstance(given, Argument) and given.kind == "constant" and given.value != value:
            return None
        if variant.options.get(name, value) != value:
            raise ExportError(f"{name} is set by the autotuner's configs, and cannot be given as well")
        variant = variant.with_value(name, value)
    label = ", ".join(f"{name}={spell_value(value)}" for name, value in settings.items())
    return replace(
        variant, config=label, rank=(*variant.rank, index), keys=tuple(work.winners.get(index, ()))
    )


def _with_nearest_constants(variant: Variant, work: HostWork) -> HostWork:
    """A constexpr in the key is not passed at launch, so its part of the look-up is done here."""

    def distance(key: Mapping[str, Any]) -> tuple[float, bool, list[int]]:
        pairs = [
            (given.value, value)
            for name, value in key.items()
            if isinstance(given := variant.arguments.get(name), Argument) and given.kind == "constant"
            if isinstance(given.value, int) and isinstance(value, int)
        ]
        ratio = math.prod(max(a, b, 1) / max(min(a, b), 1) for a, b in pairs)
        return ratio, any(a != b for a, b in pairs), [value for _, value in pairs]

    nearest = min((distance(key) for keys in work.winners.values() for key in keys), default=None)
    kept = {index: [key for key in keys if distance(key) == nearest] for index, keys in work.winners.items()}
    return replace(work, winners={index: keys for index, keys in kept.items() if keys})


def _apply_tuner(variant: Variant, tuner: Any, work: HostWork) -> Iterator[Variant]:
    work = _with_nearest_constants(variant, work)
    prune = _after_pruning(variant, tuner, work)
    hook = tuner.pre_hook if tuner.user_defined_pre_hook else None

    def reset(values: dict[str, Any]) -> None:
        if hook is not None:
            hook(values, reset_only=True)
        for name in tuner.reset_to_zero if hook is None else ():
            if values[name] is not None:
                values[name].zero_()

    for index in sorted(work.winners) or range(len(tuner.configs)):
        config = tuner.configs[index]
        configured = _with_config(variant, index, config, work)
        found = prune(configured, index) if configured else []
        if work.reset_to_zero and len(tuner.configs) > 1:
            origin = f"the autotuner's pre_hook ({_name(hook)})" if hook else "reset_to_zero"
            found = [new for old in found for new in _apply_hook(old, origin, hook, reset)]
        if config.pre_hook is not None:
            origin = f"the pre_hook of config {index} ({_name(config.pre_hook)})"
            found = [
                new for old in found for new in _apply_hook(old, origin, config.pre_hook, config.pre_hook)
            ]
        yield from found


def _apply_pre_run_hook(variant: Variant, kernel: Kernel, hook: Any) -> list[Variant]:
    def call(values: dict[str, Any]) -> None:
        positional = [values.pop(name) for name in kernel.parameters if name not in kernel.supplied]
        hook(*positional, **values)

    return _apply_hook(variant, f"the pre-run hook {_name(hook)}", hook, call)


def _completed(variant: Variant, kernel: Kernel) -> Variant:
    """Fills in defaults, and the constants that descriptors' block shapes name."""
    for name, _, leaf in leaves(variant.arguments):
        if leaf.kind == "supplied":
            parameter = kernel.parameters.get(name)
            if parameter is None or not parameter.has_default:
                raise ExportError(f"{name} has no value: give one in the signature, or with --constant")
            variant = variant.with_value(name, parameter.default)

    def extent(name: str, item: int | str) -> int:
        value = getattr(variant.arguments.get(item), "value", None) if isinstance(item, str) else item
        if not isinstance(value, int):
            raise ExportError(f"the block of {name}: expected a number or an integer constant, got {item!r}")
        return value

    return variant.with_leaves(
        lambda name, leaf: replace(leaf, block=tuple(extent(name, at) for at in leaf.block))
    )


def _apply_requirement(variant: Variant, text: str) -> list[Variant]:
    outcomes = trace(f"--require {text!r}", None, partial(formulas.holds, text), variant.arguments, {})
    return variant.only_if([path for path, (holds, _) in outcomes if holds], "a --require")


def _with_grid(variant: Variant, grid: Grid) -> Variant:
    def extents(values: dict[str, Any]) -> list[symbolic.Symbol]:
        given = formulas.evaluate(grid, values) if isinstance(grid, str) else grid(values)
        axes = list(given) if isinstance(given, (tuple, list)) else [given]
        if not 1 <= len(axes) <= 3:
            raise ExportError(f"expected 1 to 3 extents, got {len(axes)}")
        return [symbolic.symbol_of(axis) for axis in [*axes, 1, 1][:3]]

    what, function = (f"--grid {grid!r}", None) if isinstance(grid, str) else ("the grid", grid)
    outcomes = trace(what, function, extents, variant.arguments, variant.options)
    spelled = []
    for axis in range(3):
        paths: dict[str, tuple[symbolic.Symbol, list[Decisions]]] = {}
        for path, (found, _) in outcomes:
            paths.setdefault(found[axis].text, (found[axis], []))[1].append(path)
        cases = [(symbolic.any_of(where), value) for value, where in paths.values()]
        # Exactly one case holds, and `a and b` is b when a does.
        terms = (value if test is None else symbolic.combine("and", test, value) for test, value in cases)
        spelled.append(symbolic.join("or", terms).text)
    return replace(variant, grid=tuple(spelled))


def _with_twin(variant: Variant) -> list[Variant]:
    """Only AMD's compiler uses the 2 GiB range, and a raw pointer can never be shown to lie within it."""
    general = variant.with_leaves(lambda _, leaf: replace(leaf, under_2gib=False))
    has_range = any(leaf.under_2gib for _, _, leaf in leaves(variant.arguments))
    return [variant, general] if has_range and variant.target.backend == "hip" else [general]


def unfold(kernel: Kernel, call: Variant, work: HostWork) -> list[Variant]:
    """Does what the decorators would, in their order, for every launch that `call` describes."""
    variants = [call]

    def step(expand: Callable[..., Iterable[Variant]], *arguments: Any) -> None:
        variants[:] = [new for old in variants for new in expand(old, *arguments)]

    for layer in kernel.layers:
        if layer is kernel.tuner:
            step(_apply_tuner, layer, work)
        for name, function in getattr(layer, "values", {}).items():
            step(_apply_heuristic, name, function)
    step(lambda variant: [_completed(variant, kernel)])
    for hook in kernel.function.pre_run_hooks:
        step(_apply_pre_run_hook, kernel, hook)
    for text in work.require:
        step(_apply_requirement, text)
    if (grid := work.grid) is not None:
        step(lambda variant: [_with_grid(variant, grid)])
    step(_with_twin)
    return variants
