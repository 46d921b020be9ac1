"""Checks a variant against the user's real Python, run on concrete calls that the variant would accept."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from triton.runtime.autotuner import Autotuner

from . import symbolic
from .decorators import PRUNING, HostWork, reset_as_when_tuning, resets
from .errors import ExportError, describe_exception, is_deliberate, place_of
from .kernel import Kernel, describe_layer, takes_a_grid
from .options import AMBIENT_OPTIONS, resolved
from .purity import reach_of
from .python_code import code_objects, is_library
from .rehearsal import Launch, Rehearsal, one_launch
from .samples import evaluate, plain_sample, samples_of
from .signature import leaves
from .stand_ins import Arguments, Sample
from .tracing import Unfaithful
from .values import spell_value
from .variants import Variant
from .wrappers import check_grid, is_unchanged


def _host_functions(kernel: Kernel, variant: Variant) -> dict[str, Any]:
    labels = {f"heuristic {name}": f"the heuristic {name}" for name in kernel.heuristics}
    labels |= {"pruning": PRUNING, "pre_hook": "the autotuner's pre_hook"}
    found = {labels.get(role, role): hook for role, hook in kernel.host_hooks.items()}
    found["the config's pre_hook"] = getattr(variant.config, "pre_hook", None)
    return {label: function for label, function in found.items() if function is not None}


def _numbers_in(values: Any, depth: int = 0) -> Iterator[float]:
    for value in list(values.values() if isinstance(values, dict) else values)[:256]:
        if type(value) in (int, float) and abs(value) < 1 << 62:
            yield value
        elif type(value) in (tuple, list, set, frozenset, dict) and depth < 3:
            yield from _numbers_in([*value, *value.values()] if isinstance(value, dict) else value, depth + 1)


def _numbers_met(run: Callable[[], object]) -> set[float]:
    """The constants of whatever code `run` passes through, outside Triton and Python's own library."""
    numbers: set[float] = set()

    def note(frame: Any, event: str, _: object) -> None:
        if event == "call" and not is_library(frame.f_globals.get("__name__")):
            code, own = frame.f_code, frame.f_locals
            for inner in code_objects(code):
                numbers.update(
                    _numbers_in([inner.co_consts, [frame.f_globals.get(name) for name in inner.co_names]])
                )
            state = vars(own["self"]) if "self" in own and type(own["self"]).__dictoffset__ else {}
            numbers.update(_numbers_in([state, [own.get(name) for name in code.co_freevars]]))

    sys.setprofile(note)
    try:
        with suppress(Exception):
            run()
    finally:
        sys.setprofile(None)
    return numbers


class _Comparison:
    def __init__(self, rehearsal: Rehearsal, work: HostWork, variant: Variant, grid: Any) -> None:
        assert variant.call is not None
        self.rehearsal, self.kernel, self.work = rehearsal, rehearsal.kernel, work
        self.variant, self.call, self.grid = variant, variant.call, grid
        self.functions = _host_functions(self.kernel, variant)

    def _differs(self, what: str, python: Any, traced: Any) -> Unfaithful:
        return Unfaithful(
            f"Python gives {what} = {spell_value(python)}, where the export would have {spell_value(traced)}"
        )

    def _check_options(self, launch: Launch) -> None:
        variant = self.variant
        if launch.compiled is not None:
            return  # They were read from this very kernel.
        given = {name: value for name, value in launch.values.items() if name not in AMBIENT_OPTIONS}
        usual = {name: value for name, value in variant.options.items() if name in AMBIENT_OPTIONS}
        if any(
            name not in variant.arguments and variant.options.get(name) != value
            for name, value in given.items()
        ):
            python, traced = (
                resolved(variant.target, usual | given),
                resolved(variant.target, variant.options),
            )
            for name in python:
                if python[name] != traced[name]:
                    raise self._differs(name, python[name], traced[name])

    def _check_launch(self, launch: Launch, given: Arguments, sample: Sample) -> None:
        variant, outermost = self.variant, self.kernel.stack[0]
        check_grid(outermost, launch)
        for name, tree in variant.arguments.items():
            value = launch.values[name]
            if getattr(tree, "kind", "") == "constant":
                python, traced = (getattr(own, "value", own) for own in (value, tree.value))  # type: ignore[union-attr]
                if python != traced and not (python != python and traced != traced):  # NaN
                    raise self._differs(name, python, traced)
            elif name in (variant.call or variant).defaults and value is self.kernel.parameters[name].default:
                continue  # The call left it out, so it has no sample.
            elif not is_unchanged(given.known[name], value) and (
                name not in self.kernel.heuristics or given.known[name] != value
            ):
                raise Unfaithful(f"Python changes the argument {name}")
        self._check_options(launch)
        if variant.grid and (callable(self.grid) or not takes_a_grid(outermost)):
            extents = (
                self.grid(launch.values)
                if callable(self.grid)
                else launch.grid
                if self.grid is None
                else None
            )
            traced = tuple(evaluate(text, sample) for text in variant.grid)
            if extents is not None and None not in traced:
                python = (*(extents if isinstance(extents, (tuple, list)) else [extents]), 1, 1)[:3]
                if python != traced:
                    raise self._differs("the grid", python, traced)

    def _check_effects(self, given: Arguments) -> None:
        effects = given.effects()
        zeroed, expected = set(effects.zeroes), set(self.variant.zeroes)
        if given.first_names(expected) != zeroed:
            raise self._differs("the zeroed buffers", tuple(sorted(zeroed)), self.variant.zeroes)
        called = {name: leaf.block for name, _, leaf in leaves(self.call.arguments)}
        for name, _, leaf in leaves(self.variant.arguments):
            block = effects.blocks.get(name, called.get(name, ()))
            if any(isinstance(a, int) and a != b for a, b in zip(block, leaf.block, strict=False)):
                raise self._differs(f"{name}.block_shape", block, leaf.block)

    def _check_candidates(self, sample: Sample) -> None:
        kernel, config = self.kernel, self.variant.config
        is_tuned = isinstance(kernel.tuner, Autotuner) and len(kernel.configs) > 1
        if (
            not is_tuned
            or config not in kernel.configs
            or (PRUNING in self.variant.limits and self.work.numbers)
        ):
            return
        try:
            kept = symbolic.run_once(
                lambda: self.rehearsal.candidates(
                    kernel.stack[0], self.call, Arguments(self.call, sample).passed
                )
            )
        except ExportError as error:
            if isinstance(error, Unfaithful) or PRUNING not in self.variant.limits:
                raise
            return
        if not any(kernel.configs[index] == config for index in kept):
            raise Unfaithful(f"Python rules out the config {config}, which the export would allow")

    def run(self, sample: Sample) -> None:
        self._check_candidates(sample)
        self.rehearsal.start(self.variant.config)
        for _ in range(1 + bool(self.kernel.wrappers)):  # A wrapper may take another way once it has a cache.
            given = Arguments(self.call, sample)

            def launched(given: Arguments = given) -> Launch | None:
                launch = one_launch(self.rehearsal.call(self.kernel.stack[0], self.call, given.passed))
                if launch is not None and resets(self.kernel, self.work):
                    reset_as_when_tuning(self.kernel.tuner, launch.values)
                return launch

            if (launch := symbolic.run_once(launched)) is None:
                raise Unfaithful("Python launches nothing")
            self._check_launch(launch, given, sample)
            self._check_effects(given)

    def samples(self) -> Iterator[Sample]:
        plain = plain_sample(self.variant) | dict(self.work.numbers or {})
        if self.work.numbers is not None and set(self.variant.limits) - {PRUNING}:
            return iter([plain])
        numbers = _numbers_met(lambda: self.run(plain)) if self.kernel.wrappers else set()
        for function in [*self.functions.values(), *[self.grid] * callable(self.grid)]:
            reach = reach_of(function)
            constants = [inner.co_consts for own in reach.functions for inner in code_objects(own.__code__)]
            numbers.update(_numbers_in([*constants, reach.values]))
        return samples_of(self.variant, numbers, self.work.numbers, is_thorough=bool(self.kernel.wrappers))

    def refusal(self, sample: Sample, reason: str) -> ExportError:
        addresses = [value for value in sample.values() if isinstance(value, int) and value >> 46 == 1]
        shown = [
            f"{name}={value:#x}" if value in addresses else f"{name}={value}"
            for name, value in sample.items()
            if addresses.count(value) != 1
        ]
        named = [label for label in self.functions if f"gives {label.rpartition(' ')[2]} =" in reason]
        suspects = [f"{label} ({place_of(self.functions[label])})" for label in named or self.functions]
        suspects += [f"the grid ({place_of(self.grid)})"] if callable(self.grid) else []
        suspects += map(describe_layer, self.kernel.wrappers)
        return ExportError(
            f"cannot export {self.kernel.name}: with {', '.join(shown) or 'any arguments'}, {reason}. "
            f"See {', '.join(suspects)}"
        )


def compare(rehearsal: Rehearsal, work: HostWork, variant: Variant, grid: Any = None) -> None:
    """Where an operation fails, Python launches nothing to differ from. But it must get through some call."""
    comparison = _Comparison(rehearsal, work, variant, grid)
    if not comparison.functions and not comparison.kernel.wrappers and not callable(grid):
        return
    failure, has_run = None, False
    for sample in comparison.samples():
        try:
            comparison.run(sample)
            has_run = True
        except ExportError as error:
            raise comparison.refusal(sample, str(error)) from error
        except Exception as error:
            failure = comparison.refusal(sample, f"Python raises {describe_exception(error)}")
            if is_deliberate(error) and comparison.kernel.wrappers:
                raise ExportError(f"{failure}. A --require can rule such calls out") from error
    if failure is not None and not has_run and comparison.kernel.wrappers:
        raise failure
