"""One target's export of a function: its paths, the variants that they need, and its manifest."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

import torch
import triton

from .._export import kernel as kernels
from .._export import source
from .._export.build import Build
from .._export.compiler import CompileError, compile_variant
from .._export.errors import ExportError, describe_exception
from .._export.request import Request
from .._export.signature import leaves
from .._export.variants import Variant
from .comparison import spell_constant, spell_descriptor
from .declaration import Declaration
from .element_types import name_of_dtype
from .exploring import Explorer, Path
from .manifest import Function, Kernel, Results, parameter, short
from .no_gpu import OnTheHost, keep_pytorch_off_the_gpu
from .refusals import Untraceable, place_of_error
from .run import Computed, Constant, Descriptor, Launch, Real, Returned, Sample, Step, View
from .specialisation import general_twin, tests_of, variant_of
from .trees import is_object, leaves_of
from .tuning import Table

_MOST_MERGED_TEXT = 4000


def _kind_of(launch: Launch) -> str:
    """Launches of one kind can share their variants."""

    def kind(value: Any) -> str:
        if isinstance(value, (View, Descriptor)):
            return (
                str(value.dtype)
                if isinstance(value, View)
                else f"{value.view.dtype} {spell_descriptor(value)}"
            )
        if isinstance(value, Constant):
            return spell_constant(value.value)
        return "a float" if isinstance(value, (Real, float)) else "an integer"

    def is_watched(value: Any) -> bool:
        return isinstance(value, View) and value.buffer.is_address_read

    values = [(name, kind(value), is_watched(value)) for name, _, value in leaves(launch.values)]
    return repr(
        [id(launch.function), values, spell_constant(tuple(sorted(launch.options.items()))), launch.keys]
    )


def _tensors_of(path: Path) -> list[Returned | None]:
    return [leaf if isinstance(leaf, Returned) else None for leaf in leaves_of(path.run.result)]


def _passed(paths: Sequence[Path]) -> list[int]:
    """The places of the results that the caller passes: those that are new memory on some path."""

    def shape_of(path: Path) -> list[str]:
        tensors = (own and own.view for own in _tensors_of(path))
        return [
            f"{name_of_dtype(own.dtype)} of rank {len(own.shape)}" if own else "no tensor" for own in tensors
        ]

    for path in paths:
        if shape_of(path) != shape_of(paths[0]):
            raise ExportError(
                f"expected the same kind of result on every path, got ({', '.join(shape_of(paths[0]))}) and "
                f"({', '.join(shape_of(path))}): export these sizes apart"
            )
    columns = zip(*map(_tensors_of, paths), strict=True)
    return [
        at for at, column in enumerate(columns) if any(own and not own.view.buffer.name for own in column)
    ]


def _results_of(path: Path, passed: Sequence[int]) -> Iterator[Results]:
    """In Python's layout where that needs no copy, and then contiguous if that differs."""
    tensors = [own for at, own in enumerate(_tensors_of(path)) if own and at in passed]
    has_other_layout = any(own.fills_buffer and not own.is_contiguous for own in tensors)
    for keeps_layout in (True, False)[: 1 + has_other_layout]:
        results = Results()
        for own in tensors:
            is_taken = any(own.view.buffer is view.buffer for view in results.views)
            if own.fills_buffer and not is_taken and (keeps_layout or own.is_contiguous):
                results.add(own.view, own)
            else:
                assert own.copy is not None
                copy = own.copy if own.copy not in results.copies else own.copy.into_new_buffer()
                results.copies.append(copy)
                results.add(copy.operands["target"], own)
        yield results


def _merged(paths: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Paths that do the same become one."""
    alike = defaultdict(list)
    for path in paths:
        alike[json.dumps(path | {"guards": None})].append(path)
    merged = []
    for same in alike.values():
        texts = [[guard["expression"] for guard in path["guards"]] for path in same]
        common = [guard for guard in same[0]["guards"] if all(guard["expression"] in own for own in texts)]
        shared = {guard["expression"] for guard in common}
        cases = [
            [f"({text})" if " or " in text else text for text in own if text not in shared] for own in texts
        ]
        either = " or ".join(" and ".join(case) for case in cases)
        if len(either) > _MOST_MERGED_TEXT:
            merged += same
        else:
            merged.append(same[0] | {"guards": common + [{"expression": either, "origin": ""}] * all(cases)})
    return merged


def _storable(value: Any) -> Any:
    """A named tuple is stored as a plain one, and what only Python could rebuild as None."""
    if isinstance(value, dict) and "make" in value:
        return {"tuple": _storable(value["items"])}
    if isinstance(value, dict):
        return (
            {"constant": None} if "object" in value else {key: _storable(own) for key, own in value.items()}
        )
    return list(map(_storable, value)) if isinstance(value, list) else value


class FunctionJob:
    def __init__(self, request: Request) -> None:
        self._request, self._target = request, request.device.target
        torch.set_num_threads(1)  # It forks to compile.
        function, scope = request.kernel, dict[str, Any]()
        if request.is_file:
            with OnTheHost():
                function, scope = source.load_function(request.kernel, request.kernel_name)
        keep_pytorch_off_the_gpu()
        is_kernel = isinstance(function, triton.KernelInterface)
        if not callable(function) or isinstance(function, type) or is_kernel:
            what = "a kernel: use --kernel-name" if is_kernel else f"a {type(function).__name__}"
            raise ExportError(
                f"expected {request.kernel_name} to be a function, a method or a module, got {what}"
            )
        assert request.sizes is not None
        names = source.names_for_constants(getattr(function, "__globals__", {}), scope)
        self._declaration = Declaration(function, request.signatures[0], request.sizes, names)
        self._table = Table(request.table, self._target)
        self._wanted: dict[
            str, tuple[Any, Variant, bool]
        ] = {}  # With its function, and whether it must compile.
        self._built: dict[str, Build | CompileError] = {}
        self._variants: defaultdict[Any, dict[tuple[str, int], Variant]] = defaultdict(dict)  # By kind.
        self._kinds: dict[int, Any] = {}
        try:
            self._explore(function)
        except (ExportError, Untraceable) as error:
            raise ExportError(f"cannot export {request.kernel_name}: {error}") from error
        self._keys = list(self._wanted)
        self.count = len(self._keys)

    def _explore(self, function: Any) -> None:
        explorer = Explorer(function, self._declaration, self._table, self._can_run)
        self._paths, self._holdings = explorer.paths(), explorer.holdings
        working = [path for path in self._paths if path.run.error is None]
        if not working:
            error = next((path.run.error for path in self._paths if path.run.error), None)
            raise ExportError(
                f"it raises {describe_exception(error)} ({place_of_error(error)})"
                if error
                else "no tensor can have its sizes"
            )
        for own in (own for path in working for own in leaves_of(path.run.result)):
            if not isinstance(own, (Returned, Computed, Real)) and is_object(own):
                raise ExportError(f"it returns a {type(own).__name__}, which an export cannot hold")
        self._notes, passed = list(self._table.notes()), _passed(working)
        self._results = {id(path): list(_results_of(path, passed)) for path in working}
        for path in working:
            copies = [copy for results in self._results[id(path)] for copy in results.copies]
            for step in (step for step in path.run.steps + copies if step.launches):
                self._want(step, path)
            if len(self._wanted) > self._request.max_variants:
                return

    @staticmethod
    def _key_of(launch: Launch, variant: Variant) -> str:
        typed = [
            (name, replace(leaf, value=spell_constant(leaf.value)))
            for name, _, leaf in leaves(variant.arguments)
        ]
        return repr([id(launch.function), typed, spell_constant(tuple(sorted(launch.options.items())))])

    def _want(self, step: Step, path: Path) -> None:
        kind = self._kinds[id(step)] = step.launches[0].function.__name__, *map(_kind_of, step.launches)
        for rank, launch in enumerate(step.launches):
            samples = path.region.one_of_each(list(dict.fromkeys(tests_of(launch, self._target))))
            found = [variant_of(launch, sample, self._target) for sample in samples]
            wide = {name for own in found for name, _, leaf in leaves(own.arguments) if leaf.dtype == "i64"}
            if step.what != "launch":  # Any variant of ours gives the same bits, so one fast one will do.
                found = [
                    max(
                        found,
                        key=lambda own: sum(
                            leaf.multiple - (leaf.dtype == "i64") for _, _, leaf in leaves(own.arguments)
                        ),
                    )
                ]
            for variant in (*found, twin := general_twin(found[0], launch, wide)):
                key = self._key_of(launch, variant)
                if variant is not twin or key not in self._wanted:
                    self._wanted[key] = launch.function, variant, variant is not twin
                self._variants[kind][key, rank] = variant

    def _compiled(self, key: str, function: Any, variant: Variant) -> Build | CompileError:
        asked = self._request
        if key not in self._built:
            try:
                kernel = kernels.Kernel(function, ())
                self._built[key] = compile_variant(kernel, variant, asked.release, asked.line_info, asked.ptx)
            except CompileError as error:
                self._built[key] = error
        return self._built[key]

    def _can_run(self, launch: Launch, sample: Sample) -> bool:
        variant = variant_of(launch, sample, self._target)
        build = self._compiled(self._key_of(launch, variant), launch.function, variant)
        most = self._request.device.shared_memory
        return isinstance(build, Build) and (most is None or build.options["shared_bytes"] <= most)

    def label(self, index: int) -> str:
        function, variant, _ = self._wanted[self._keys[index]]
        return f"{function.__name__} for {self._target.arch} {variant.label}"

    def build(self, index: int) -> Build | CompileError:
        """Some kernels compile only with what Triton assumes, and so have no general twin."""
        function, variant, is_needed = self._wanted[self._keys[index]]
        build = self._compiled(self._keys[index], function, variant)
        if isinstance(build, CompileError) and is_needed:
            raise build
        return build

    def _parameters(self) -> list[dict[str, Any]]:
        used = {name for path in self._paths for name in path.run.held}
        return [
            parameter(own.name, own.dtype, own.shape, label=own.label, free_strides=own.has_free_strides)
            for own in self._declaration.parameters
        ] + [
            parameter(
                own.name,
                name_of_dtype(own.tensor.dtype),
                list(own.tensor.shape),
                label=own.label,
                held=True,
                free_strides=not own.tensor.is_contiguous(),
            )
            for own in self._holdings.in_order()
            if own.name in used
        ]

    def _written(self, function: Function) -> Iterator[dict[str, Any]]:
        """Python's own layouts come before the copies that stand in for them."""
        working = [path for path in self._paths if path.run.error is None]
        for layout in range(2):
            yield from _merged(
                [
                    _storable(function.path(path.run, results, path.region.largest))
                    for path in working
                    for results in self._results[id(path)][layout : layout + 1]
                ]
            )
        refusals = []
        for path in self._paths:
            if (error := path.run.error) is not None:
                what = f"{path.run.raises.splitlines()[0]:.300} ({short(place_of_error(error))})"
                refusals.append(function.path(path.run, Results(), {}, f"Python raises {what}"))
        yield from _merged(refusals)

    def finish(self, results: Sequence[Build | CompileError]) -> tuple[Any, list[str]]:
        """The manifest, its binaries and every build, and then what was left out."""
        built = {key: own for key, own in zip(self._keys, results, strict=True) if isinstance(own, Build)}
        families = {
            kind: Kernel(
                kind[0],
                [
                    replace(built[key], config=variant.label, rank=[rank], keys=list(variant.keys))
                    for (key, rank), variant in variants.items()
                    if key in built
                ],
            )
            for kind, variants in self._variants.items()
        }
        try:
            function = Function(
                self._parameters(), {step: families[kind] for step, kind in self._kinds.items()}
            )
            paths = list(self._written(function))
        except Untraceable as error:
            raise ExportError(f"cannot export {self._request.kernel_name}: {error}") from error
        sizes = [
            {"name": name, **asdict(size), "values": list(size.values)}
            for name, size in self._declaration.sizes.items()
        ]
        made = function.manifest("", self._target, paths, sizes, _storable(self._declaration.call()))
        twins = [
            f"a general twin: {str(own).splitlines()[0]}" for own in results if isinstance(own, CompileError)
        ]
        return (*made, list(built.values())), self._notes + twins
