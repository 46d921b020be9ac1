"""Which of an autotuner's configs an exported launch gets: the table's, or else the first that can run."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

import torch

from .._export.decorators import HostWork, with_nearest_constants
from .._export.errors import ExportError
from .._export.kernel import Kernel
from .._export.rehearsal import TuningCache
from .._export.signature import Argument
from .._export.table import NO_TABLE, Recorded, winners_of
from .._export.targets import Target
from .._export.variants import Key, Variant, label_of
from .._patching import patch
from .element_types import name_of_dtype
from .launches import Launches, Uncompiled
from .recorder import Recorder
from .refusals import DIFFERS, UNSUPPORTED, Untraceable
from .run import Launch, Step

Choice = list[tuple[Any, tuple[Key, ...]]]  # Each config, with the keys that it wins.


class Table:
    """One target's: a recording, or the rows of each kernel by its name."""

    def __init__(self, rows: Any, target: Target) -> None:
        if rows is not NO_TABLE and not isinstance(rows, (Recorded, Mapping)):
            raise ExportError(
                f'table: expected rows for each kernel, as in {{"{target.arch}": {{"matmul": [...]}}}}, '
                f"got {rows!r:.60}"
            )
        self._rows, self._target = rows, target
        self.tuned: dict[str, bool] = {}  # Whether the table has each kernel that was met.

    def _rows_of(self, name: str) -> Any:
        if isinstance(self._rows, Recorded):
            return (
                self._rows if any(build["config"] for build in self._rows.builds.get(name, ())) else NO_TABLE
            )
        return NO_TABLE if self._rows is NO_TABLE else self._rows.get(name, NO_TABLE)

    def winners(self, kernel: Kernel, values: Mapping[str, Any]) -> Mapping[int, Sequence[Key]]:
        """Of a key, the part that is the same in every call of this path is looked up now."""

        def argument(value: Any) -> Argument:
            tensor = getattr(value, "base", value) if not isinstance(value, torch.Tensor) else value
            if isinstance(tensor, torch.Tensor):
                return Argument("pointer", name_of_dtype(tensor.dtype))
            return Argument("constant", value=value) if isinstance(value, int) else Argument("scalar")

        rows = self._rows_of(kernel.name)
        self.tuned[kernel.name] = rows is not NO_TABLE
        call = Variant(self._target, {name: argument(values.get(name)) for name in kernel.parameters}, {})
        return with_nearest_constants(call, HostWork(winners_of(kernel, rows, call))).winners

    def notes(self) -> Iterator[str]:
        if isinstance(self._rows, Mapping) and (unknown := self._rows.keys() - self.tuned.keys()):
            raise ExportError(
                f"table: expected one of the tuned kernels ({', '.join(self.tuned)}), got {min(unknown)!r}"
            )
        for name in (name for name, has_rows in self.tuned.items() if not has_rows):
            yield f"the tuning of {name}, which no table has: it takes its first config that can run"


class ExportedLaunches(Launches):
    """Runs a tuned kernel's decorators once for each config. A concrete run repeats its trace's choices."""

    def __init__(
        self, table: Table, can_run: Callable[[Launch], bool], repeated: list[Choice] | None = None
    ) -> None:
        self._table, self._can_run = table, can_run
        self._repeated = None if repeated is None else repeated[::-1]
        self._inside: set[int] = set()
        self.choices: list[Choice] = []

    def compiled_for(self, function: Any, options: dict[str, Any], real: Any) -> Any:
        return Uncompiled(function, options)

    def _with(
        self, config: Any, recorder: Recorder, tuner: Any, run: Callable[[], Any]
    ) -> tuple[Any, list[Step]]:
        first = len(recorder.steps)
        with ExitStack() as undo:
            patch(undo, tuner, "cache", TuningCache(config))
            self._inside.add(id(tuner))
            undo.callback(self._inside.remove, id(tuner))
            result = run()
        steps, recorder.steps[first:] = recorder.steps[first:], []
        if [step.what for step in steps].count("launch") != 1 or steps[-1].what != "launch":
            raise Untraceable(UNSUPPORTED, "an autotuner that does not end with its one launch")
        return result, steps

    def _choice(
        self, tuner: Any, args: Any, kwargs: dict[str, Any], launch_of: Callable[[Any], Launch]
    ) -> Choice:
        with ExitStack() as undo:
            patch(undo, tuner, "nargs", dict(zip(tuner.arg_names, args, strict=False)))
            patch(undo, tuner, "perf_model", None)
            values, kept = tuner.nargs | kwargs, list(tuner.prune_configs(kwargs))
        if self._repeated is not None:
            labels, choice = set(map(label_of, kept)), self._repeated.pop() if self._repeated else []
            if not choice or any(label_of(config) not in labels for config, _ in choice):
                raise Untraceable(DIFFERS, "Python's pruning rules out a config of the trace")
            return choice
        winners = self._table.winners(Kernel.of(tuner), values)
        choice = [
            (tuner.configs[at], tuple(winners[at])) for at in sorted(winners) if tuner.configs[at] in kept
        ]
        return choice or [(next((own for own in kept[:-1] if self._can_run(launch_of(own))), kept[-1]), ())]

    def tune(self, recorder: Recorder, stock: Any, tuner: Any, /, *args: Any, **kwargs: Any) -> Any:
        if id(tuner) in self._inside or len(tuner.configs) == 1:
            return stock(tuner, *args, **kwargs)
        if kwargs.get("warmup"):
            raise Untraceable(UNSUPPORTED, "a warm-up of an autotuned kernel")

        def run_with(config: Any) -> tuple[Any, list[Step]]:
            return self._with(config, recorder, tuner, lambda: stock(tuner, *args, **kwargs))

        choice = self._choice(tuner, args, kwargs, lambda config: run_with(config)[1][-1].launches[0])
        self.choices.append(choice)
        runs = [run_with(config) for config, _ in choice]
        result, (*before, step) = runs[0]
        if any([own.operands for own in steps[:-1]] != [own.operands for own in before] for _, steps in runs):
            raise Untraceable(UNSUPPORTED, "configs whose pre_hooks do different things")
        launches = [
            replace(steps[-1].launches[0], config=config, keys=keys)
            for (_, steps), (config, keys) in zip(runs, choice, strict=True)
        ]
        recorder.steps += [*before, replace(step, launches=launches)]
        return result
