"""From runs and their compiled kernels to a function's manifest."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .._export import link, reading
from .._export.build import Build
from .._export.signature import FLOATS, leaves
from .._export.targets import Target
from .element_types import name_of_dtype, size_of, torch_dtype
from .refusals import UNSUPPORTED, Untraceable
from .run import (
    NOWHERE,
    Buffer,
    Computed,
    Constant,
    Descriptor,
    Number,
    Real,
    Returned,
    Run,
    Sample,
    Step,
    View,
    formula,
)
from .specialisation import address_of
from .symbols import bits_of
from .trees import spelled
from .workspace import Workspace


def short(place: str) -> str:
    """An export is the same wherever it is made."""
    return os.path.basename(place)


def parameter(name: str, dtype: str, shape: Sequence[Number] | None = None, **others: Any) -> dict[str, Any]:
    usual = {"name": name, "label": name, "type": dtype, "is_tensor": shape is not None}
    usual |= {"shape": list(map(str, shape or ())), "free_strides": False, "written": False, "held": False}
    return usual | others


@dataclass
class Results:
    """Which allocations the caller owns, each as it sees them."""

    views: list[View] = field(default_factory=list)
    whole: dict[Returned, int] = field(default_factory=dict)  # The tensors that are one of those.
    copies: list[Step] = field(default_factory=list)  # They come after the function's own steps.

    def add(self, view: View, tensor: Returned | None = None) -> None:
        if tensor is not None:
            self.whole.setdefault(tensor, len(self.views))
        self.views.append(view)


@dataclass(eq=False)
class Kernel:
    """The variants of one launch, in the order of preference. A variant's rank is its config's place."""

    name: str
    builds: list[Build]

    def __post_init__(self) -> None:
        self.builds = link.merged(self.builds)
        self.manifest = link.link(self.name, self.builds)
        (self.signature,) = (backend["signature"] for backend in self.manifest["backends"].values())


class _Path:
    def __init__(self, function: Function, run: Run, results: Results, sample: Sample) -> None:
        self.function, self.results, self.steps = function, results, run.steps + results.copies
        self.guards = dict(run.guards)
        self.outputs: dict[str, int] = {}
        self.views: dict[Returned, dict[str, Any]] = {}
        overlaps = [
            bool(step.launches) and any(build.options["pdl"] for build in function.kernel_of[id(step)].builds)
            for step in self.steps
        ]
        owned = [view.buffer for view in results.views]
        self.workspace = Workspace(self.steps, owned, overlaps, sample)
        self.indices = {NOWHERE: -1} | {
            buffer: index
            for index, buffer in enumerate([*owned, *self.workspace.offsets], len(function.parameters))
        }

    def _index_of(self, buffer: Buffer) -> int:
        return self.function.indices[buffer.name] if buffer.name else self.indices[buffer]

    def _argument(self, value: Any, is_written: bool, has_shape: bool) -> dict[str, Any]:
        made = {
            "buffer": -1,
            "value": "0",
            "shape": [],
            "strides": [],
            "nan_padding": False,
            "round_to_tf32": False,
        }
        if isinstance(value, Descriptor):
            made["nan_padding"] = getattr(value.source, "padding", "") == "nan"
            made["round_to_tf32"] = bool(getattr(value.source, "round_f32_to_tf32", False))
            value, has_shape = value.view, True
        if isinstance(value, View):
            index = self._index_of(value.buffer)
            if value.buffer.name:
                own = self.function.parameters[index]
                own["written"] |= is_written
                if (size := size_of(value.dtype)) > torch_dtype(own["type"]).itemsize:
                    self.guards.setdefault(str(formula(f"{{}} % {size} == 0", address_of(value))), "")
            layout = {"shape": list(map(str, value.shape)), "strides": list(map(str, value.strides))}
            return made | {"buffer": index, "value": str(value.offset)} | (layout if has_shape else {})
        if isinstance(value, (Real, float)):
            return made | {
                "value": value.name if isinstance(value, Real) else f"0x{bits_of(value) % (1 << 64):016x}"
            }
        number = int(value.value is True) if isinstance(value, Constant) else value or 0
        if isinstance(number, int) and abs(number) >> 63:
            raise Untraceable(UNSUPPORTED, f"the integer {number}", "")
        return made | {"value": str(number)}

    def _launch(self, step: Step) -> dict[str, Any]:
        kernel = self.function.kernel_of[id(step)]
        written = {leaf.name for build in kernel.builds for leaf in build.leaves if leaf.written}
        if narrow := [leaf["name"] for leaf in kernel.signature if leaf["type"] in FLOATS[:2]]:
            raise Untraceable(
                UNSUPPORTED,
                f"{narrow[0]} is a 16-bit float, which Triton's releases round differently",
                step.place,
            )
        lists = []
        for launch in step.launches:
            values = {name: value for name, _, value in leaves(launch.values)}
            lists.append(
                [
                    self._argument(values.get(leaf["name"]), leaf["name"] in written, False)
                    for leaf in kernel.signature
                ]
            )
        if any(other != lists[0] for other in lists):
            raise Untraceable(
                UNSUPPORTED, f"the configs of {kernel.name} give it different arguments", step.place
            )
        grids = list(dict.fromkeys(launch.grid for launch in step.launches))
        grid_of = [grids.index(step.launches[build.rank[0]].grid) for build in kernel.builds]
        return {
            "index": self.function.kernels.setdefault(kernel, len(self.function.kernels)),
            "arguments": lists[0],
            "grids": [list(map(str, grid)) for grid in grids],
            "grid_of": grid_of if len(grids) > 1 else [],
        }

    def _step(self, step: Step) -> dict[str, Any]:
        common = {"what": step.what, "origin": short(step.place), "about": ""}
        if step.operator is None:
            return common | self._launch(step)
        operands = zip(step.operands.values(), step.operator["parameters"], strict=True)
        arguments = [self._argument(value, own["written"], True) for value, own in operands]
        index = self.function.index_of_operator(step.operator)
        return common | {"index": index, "arguments": arguments, "grids": [], "grid_of": []}

    def _output(self, number: Number) -> int:
        return self.outputs.setdefault(str(number), len(self.outputs))

    def _returned(self, value: Any) -> Any:
        if isinstance(value, Computed):
            return {"output": self._output(value.expression)}
        if isinstance(value, Real):
            return {"parameter": self.function.indices[value.name]}
        if not isinstance(value, Returned):
            return None
        if value in self.results.whole:
            return {"result": self.results.whole[value]}
        view = value.view
        if value.is_parameter:
            return {"parameter": self._index_of(view.buffer)}
        self.views[value] = {
            "buffer": self._index_of(view.buffer),
            "type": name_of_dtype(view.dtype),
            "offset": self._output(view.offset),
            "shape": list(map(self._output, view.shape)),
            "strides": list(map(self._output, view.strides)),
        }
        return {"view": list(self.views).index(value)}

    def to_json(self, result: Any, refusal: str) -> dict[str, Any]:
        steps, returns = list(map(self._step, self.steps)), spelled(result, self._returned)
        return {
            "guards": [{"expression": text, "origin": short(place)} for text, place in self.guards.items()],
            "refusal": refusal,
            "values": list(self.workspace.values),
            "results": [
                {"shape": list(map(str, view.shape)), "strides": list(map(str, view.strides))}
                for view in self.results.views
            ],
            "temporaries": [
                {"offset": str(offset), "bytes": str(buffer.bytes)}
                for buffer, offset in self.workspace.offsets.items()
            ],
            "workspace": str(self.workspace.bytes),
            "steps": steps,
            "outputs": list(self.outputs),
            "views": list(self.views.values()),
            "returns": returns,
        }


class Function:
    """One target's paths. `kernel_of` has the kernel of each step that launches, by the step's id."""

    def __init__(self, parameters: list[dict[str, Any]], kernel_of: Mapping[int, Kernel]) -> None:
        self.parameters, self.kernel_of = parameters, kernel_of
        self.indices = {own["name"]: index for index, own in enumerate(parameters)}
        self.kernels: dict[Kernel, int] = {}
        self._operators: list[dict[str, Any]] = []
        self._results: list[dict[str, Any]] = []

    def index_of_operator(self, operator: dict[str, Any]) -> int:
        if operator not in self._operators:
            self._operators.append(operator)
        return self._operators.index(operator)

    def path(self, run: Run, results: Results, sample: Sample, refusal: str = "") -> dict[str, Any]:
        """The workspace is packed for the sizes of `sample`."""
        self._results = self._results or [
            {"name": f"result_{index}", "type": name_of_dtype(view.dtype), "rank": len(view.shape)}
            for index, view in enumerate(results.views)
        ]
        return _Path(self, run, results, sample).to_json(run.result, refusal)

    def _named_operators(self) -> list[dict[str, Any]]:
        """One for each set of types and constants, so several may have one name in PyTorch."""
        theirs, named = {operator["name"] for operator in self._operators}, dict[str, dict[str, Any]]()
        for operator in self._operators:
            name, count = operator["name"], 1
            while name in named or (count > 1 and name in theirs):
                count += 1
                name = f"{operator['name']}_{count}"
            named[name] = operator | {"name": name}
        return list(named.values())

    def manifest(
        self,
        name: str,
        target: Target,
        paths: list[dict[str, Any]],
        sizes: Iterable[Any],
        call: Iterable[Any] = (),
    ) -> tuple[reading.Manifest, dict[str, bytes]]:
        function = {"parameters": self.parameters, "sizes": list(sizes), "results": self._results}
        function |= {"operators": self._named_operators(), "call": list(call)}
        own = {"arch": target.arch, "kernels": [kernel.manifest for kernel in self.kernels], "paths": paths}
        manifest = {
            "tlaunch_manifest": reading.FUNCTION_FORMAT,
            "name": name,
            "function": function,
            "targets": [own],
        }
        return manifest, {build.file: build.binary for kernel in self.kernels for build in kernel.builds}
