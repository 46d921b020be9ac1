"""From one way to call a kernel to the variants that its decorators and wrappers make of it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from triton.runtime.autotuner import Autotuner

from . import symbolic
from .errors import ExportError, name_of
from .kernel import Kernel, heuristics_of
from .outcomes import apply_outcomes, settled
from .rehearsal import Rehearsal
from .signature import Argument, leaves
from .stand_ins import Arguments, Sample
from .tracing import Unfaithful, trace
from .variants import Key, Variant
from .wrappers import apply_wrapper

Step = Callable[[Variant], Iterable[Variant]]
PRUNING = "early_config_prune"


@dataclass(frozen=True)
class HostWork:
    """What is known about the launches, beyond the kernel's own source."""

    winners: Mapping[int, Sequence[Key]] = field(default_factory=dict)  # By the config's index. Empty: all.
    reset_to_zero: bool = True

    # Of a launch that was recorded.
    config: Any = None
    numbers: Sample | None = None


def _apply_heuristic(work: HostWork, name: str, rule: Callable[..., Any], variant: Variant) -> list[Variant]:
    origin = f"the heuristic {name}"

    def outcome(given: Arguments) -> dict[str, Any] | None:
        return settled(variant, given, {name: rule(dict(given.passed))})

    try:
        outcomes = trace(origin, rule, outcome, variant)
    except ExportError as error:
        if work.numbers is None or isinstance(error, Unfaithful):
            raise
        outcomes = trace(origin, rule, outcome, variant, sample=work.numbers)
        variant = replace(variant, limits=(*variant.limits, name))
    return apply_outcomes(variant.seeing(name), outcomes, origin)


def _apply_hook(
    variant: Variant, origin: str, hook: Any, call: Callable[[dict[str, Any]], Any]
) -> list[Variant]:
    def outcome(given: Arguments) -> dict[str, Any]:
        call(dict(given.passed))
        return {}

    return apply_outcomes(variant, trace(origin, hook, outcome, variant, "hook"), origin)


def reset_as_when_tuning(tuner: Any, values: dict[str, Any]) -> None:
    if tuner.user_defined_pre_hook:
        tuner.pre_hook(values, reset_only=True)
        return
    for name in tuner.reset_to_zero:
        if values.get(name) is not None:
            values[name].zero_()


def resets(kernel: Kernel, work: HostWork) -> bool:
    return work.reset_to_zero and isinstance(kernel.tuner, Autotuner) and len(kernel.configs) > 1


def _only_tuned_keys(variant: Variant, origin: str) -> list[Variant]:
    passed = variant.integers()
    paths = []
    for key in variant.keys:
        tests = [symbolic.Symbol(name) == value for name, value in key.items() if name in passed]
        paths.append({test.text: (test, True) for test in tests})
    return replace(variant, limits=(PRUNING,)).only_if(
        paths, f"{origin}, which is known only for the tuned keys"
    )


def _after_pruning(
    rehearsal: Rehearsal, work: HostWork, variant: Variant
) -> Callable[[Variant, int], list[Variant]]:
    """Pruning often removes configs that would be wrong, so each may run only where it survives."""
    kernel = rehearsal.kernel
    tuner, prune = kernel.tuner, getattr(kernel.tuner, PRUNING, None)
    is_plain = tuner not in kernel.wrappers and type(tuner).prune_configs is Autotuner.prune_configs
    if not isinstance(tuner, Autotuner) or len(kernel.configs) == 1 or (is_plain and prune is None):
        return lambda configured, _: [configured]
    origin = f"{PRUNING} ({name_of(prune)})" if prune else f"the choice of {type(tuner).__name__}"

    def candidates(layer: Any, sample: Sample | None = None) -> Any:
        def outcome(given: Arguments) -> list[int]:
            return rehearsal.candidates(layer, variant, given.passed)

        return trace(origin, prune, outcome, variant, "pruning", sample)

    def only_seen(configured: Variant, _: int) -> list[Variant]:
        return [replace(configured, limits=(*configured.limits, PRUNING))]

    # A subclass may pick a config by itself. If its `run` cannot be followed, its pruning still may be.
    for layer in [None] if is_plain else [tuner, None]:
        try:
            outcomes = candidates(layer)
            break
        except ExportError as error:
            failure = error
    else:
        if work.numbers is not None:
            return only_seen
        if isinstance(failure, Unfaithful):
            raise failure
        if not work.winners:
            raise ExportError(f"{failure}. With --table, it is exported for the table's keys alone")
        return lambda configured, _: _only_tuned_keys(configured, origin)

    def where_it_survives(configured: Variant, index: int) -> list[Variant]:
        if index < 0:  # A subclass made this config.
            return only_seen(configured, index) if prune else [configured]
        return configured.only_if([path for path, (kept, _) in outcomes if index in kept], origin)

    return where_it_survives


def _with_config(variant: Variant, index: int, config: Any, work: HostWork) -> Variant | None:
    """None if the signature gives one of its constants another value."""
    for name, value in config.all_kwargs().items():
        given = variant.arguments.get(name)
        if isinstance(given, Argument) and given.kind == "constant" and given.value != value:
            return None
        if variant.options.get(name, value) != value:
            raise ExportError(f"{name} is set by the autotuner's configs, and cannot be given as well")
        variant = variant.with_value(name, value)
    return replace(
        variant, config=config, rank=(*variant.rank, index), keys=tuple(work.winners.get(index, ()))
    )


def with_nearest_constants(variant: Variant, work: HostWork) -> HostWork:
    """A constexpr in the key is not passed at launch, so its part of the look-up is done here."""
    constants = {name: leaf.value for name, _, leaf in leaves(variant.arguments) if leaf.kind == "constant"}

    def distance(key: Mapping[str, Any]) -> tuple[float, bool, list[int]]:
        pairs = [
            (constants[name], value) for name, value in key.items() if isinstance(constants.get(name), int)
        ]
        ratio = math.prod(max(a, b, 1) / max(min(a, b), 1) for a, b in pairs)
        return ratio, any(a != b for a, b in pairs), [value for _, value in pairs]

    nearest = min((distance(key) for keys in work.winners.values() for key in keys), default=None)
    kept = {index: [key for key in keys if distance(key) == nearest] for index, keys in work.winners.items()}
    return replace(work, winners={index: keys for index, keys in kept.items() if keys})


def _apply_tuner(rehearsal: Rehearsal, work: HostWork, variant: Variant) -> Iterator[Variant]:
    kernel = rehearsal.kernel
    tuner, work = kernel.tuner, with_nearest_constants(variant, work)
    prune = _after_pruning(rehearsal, work, variant)
    if work.config is not None:
        chosen = {kernel.configs.index(work.config) if work.config in kernel.configs else -1: work.config}
    else:
        chosen = {
            index: kernel.configs[index] for index in sorted(work.winners) or range(len(kernel.configs))
        }

    for index, config in chosen.items():
        configured = _with_config(variant, index, config, work)
        found = prune(configured, index) if configured else []
        if resets(kernel, work) and (tuner.user_defined_pre_hook or tuner.reset_to_zero):
            hook = tuner.pre_hook if tuner.user_defined_pre_hook else None
            origin = f"the autotuner's pre_hook ({name_of(hook)})" if hook else "reset_to_zero"
            reset = partial(reset_as_when_tuning, tuner)
            found = [new for old in found for new in _apply_hook(old, origin, hook, reset)]
        if (hook := config.pre_hook) is not None:
            origin = f"the pre_hook of config {index} ({name_of(hook)})"
            found = [new for old in found for new in _apply_hook(old, origin, hook, hook)]
        for one in found:
            is_own = tuner in kernel.wrappers
            wrapped = (
                apply_wrapper(rehearsal, tuner, replace(variant, config=config), one) if is_own else None
            )
            yield from [one] if wrapped is None else wrapped


def _apply_own_run(rehearsal: Rehearsal, layer: Any, usual: list[Step], variant: Variant) -> list[Variant]:
    """What cannot be followed is taken to do as its base class does, and the comparison holds it to that."""
    if (wrapped := apply_wrapper(rehearsal, layer, variant, variant)) is not None:
        return wrapped
    variants = [variant]
    for step in usual:
        variants = [new for old in variants for new in step(old)]
    return variants


def _apply_pre_run_hook(kernel: Kernel, hook: Any, variant: Variant) -> list[Variant]:
    def call(values: dict[str, Any]) -> None:
        positional = [values.pop(name) for name in kernel.parameters if name not in kernel.supplied]
        hook(*positional, **values)

    return _apply_hook(variant, f"the pre-run hook {name_of(hook)}", hook, call)


def _completed(kernel: Kernel, variant: Variant) -> list[Variant]:
    """Fills in the defaults that decorators might have replaced."""
    for name, _, leaf in leaves(variant.arguments):
        if leaf.kind == "supplied":
            parameter = kernel.parameters.get(name)
            if parameter is None or not parameter.has_default:
                raise ExportError(f"{name} has no value: give one in the signature, or with --constant")
            variant = variant.with_value(name, parameter.default)
    return [variant.with_blocks(kernel.is_gluon).seeing(*variant.unseen)]


def steps_of(rehearsal: Rehearsal, work: HostWork) -> list[Step]:
    """What the decorators would do, in their order. Each step makes any number of variants of one."""
    kernel, steps = rehearsal.kernel, list[Step]()
    for layer in kernel.stack:
        usual: list[Step] = [partial(_apply_heuristic, work, *item) for item in heuristics_of(layer).items()]
        if layer is kernel.tuner:
            steps.append(partial(_apply_tuner, rehearsal, work))
        elif layer in kernel.wrappers:
            steps.append(partial(_apply_own_run, rehearsal, layer, usual))
        else:
            steps += usual
    steps.append(partial(_completed, kernel))
    return steps + [partial(_apply_pre_run_hook, kernel, hook) for hook in kernel.function.pre_run_hooks]
