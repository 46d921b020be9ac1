"""Learns one path of `tlaunch.function` from a real call: it runs it, traces it, and compares the two."""

from __future__ import annotations

import inspect
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch
import triton

from .._export.compiler import build_of
from .._export.errors import ExportError, describe_exception, place_of
from .._export.exporter import installed_release
from .._export.reading import Manifest
from .._export.signature import leaves
from .._export.targets import Target, parse_target
from .comparison import compare
from .holdings import Held, Holdings
from .interception import intercepting
from .launches import RealLaunches, RepeatedLaunches
from .layouts import History, Layouts
from .manifest import Function, Kernel, Results
from .places import can_change_unseen
from .recorder import Recorder
from .refusals import CHANGES_STATE, DIFFERS, RANDOM, READS_ADDRESS, READS_DATA, UNSUPPORTED
from .refusals import Untraceable as Untraceable
from .run import Launch, Returned, Run, Sample, Step, View, value_of
from .specialisation import address_of, compiled_variant, stand_ins_of, tests_of
from .state import Snapshot, change_of, unchanged, without_drawing_from
from .symbols import Symbols
from .tracing import Trace
from .trees import containers_of, leaves_of, map_tree

_tracing = threading.RLock()  # PyTorch's symbolic machinery has state of its own.
_BUILD = "_tlaunch_build"


def _is_leaf(value: Any) -> bool:
    return (
        isinstance(value, torch.Tensor)
        or type(value) is float
        or (type(value) is int and -1 << 63 <= value < 1 << 63)
    )


def _named_leaves(arguments: Any) -> dict[str, Any]:
    found = [leaf for leaf in leaves_of(arguments) if _is_leaf(leaf)]
    unique = {id(leaf) if isinstance(leaf, torch.Tensor) else -at: leaf for at, leaf in enumerate(found)}
    return {f"a{index}": leaf for index, leaf in enumerate(unique.values())}


def _holdings_of(function: Any, arguments: Any) -> Holdings:
    objects = [leaf for leaf in leaves_of(arguments) if not _is_leaf(leaf)]
    for own in filter(can_change_unseen, [getattr(function, "__self__", function), *objects]):
        raise Untraceable(UNSUPPORTED, f"a {type(own).__name__}, which may change unseen between calls", "")
    roots = {"": function} | {f"argument {at}": own for at, own in enumerate(objects)}
    return Holdings(roots, _named_leaves(arguments))


def _device() -> Any:
    active = triton.runtime.driver.active
    device = active.get_active_torch_device()
    return device if device.type == "cpu" else torch.device(device.type, active.get_current_device())


@dataclass
class _RealCall:
    """It is noted before it runs, since it may change its arguments."""

    function: Any
    arguments: tuple[Any, dict[str, Any]]
    holdings: Holdings

    def __post_init__(self) -> None:
        self.device, self.launches = _device(), RealLaunches()
        self.leaves, self.before = _named_leaves(self.arguments), map_tree(lambda leaf: leaf, self.arguments)
        self.recorder = Recorder(self.device, Symbols({}, True), self.launches, is_real=True)
        self.values = self.leaves | {own.name: own.tensor for own in self.holdings.tensors.values()}
        self.homes: dict[str, tuple[str, int]] = {}
        for name, value in self.values.items():
            if type(value) in (torch.Tensor, torch.nn.Parameter) and value.layout == torch.strided:
                home = self.recorder.add_parameter(name, value, 0)
                self.homes[name] = home.name, value.storage_offset() * value.element_size()

    def run(self) -> Any:
        active = triton.runtime.driver.active
        stream = active.get_current_stream(device := active.get_current_device())

        def check_stream() -> None:
            if active.get_current_device() != device or active.get_current_stream(device) != stream:
                raise Untraceable(UNSUPPORTED, "a step on another stream or device")

        self.recorder.check_step = check_stream
        self.has_company, before = threading.active_count() > 1, None
        with self.recorder.noting():  # A subclass of dict may raise.
            before = Snapshot(self.holdings) if self.has_company else None
        try:
            with intercepting(), without_drawing_from(self.holdings):
                self.result, self.done = self.recorder.record(
                    lambda: self.function(*self.arguments[0], **self.arguments[1])
                )
        except Untraceable as problem:
            self.recorder.problem = problem
        with self.recorder.noting():
            self.changed = None if before is None else before.changed()
        return self.result

    def compare_with(self, traced: Run, sample: Sample) -> None:
        if self.recorder.problem:
            raise self.recorder.problem
        compare(traced, self.done, sample, self.homes, is_exact=True)

    def raise_versions(self, parameters: Sequence[dict[str, Any]]) -> None:
        """As the calls after it will."""
        written = (self.values[own["name"]] for own in parameters if own["written"])
        torch.autograd.graph.increment_version([tensor for tensor in written if not tensor.is_inference()])


@dataclass
class Learned:
    manifest: Manifest
    binaries: dict[str, bytes]
    held: list[tuple[Any, Any]]
    check: Callable[[Any, dict[str, Any]], Any]


def _build_of(compiled: Any, target: Target, place: str) -> Any:
    if not isinstance(compiled, triton.compiler.CompiledKernel):
        raise Untraceable(UNSUPPORTED, "a launch that compiled nothing", place)
    packed = triton.compiler.make_backend(compiled.metadata.target).pack_metadata(compiled.metadata)
    cooperative = getattr(compiled.metadata, "launch_cooperative_grid", False)
    if tuple(compiled.packed_metadata) != tuple(packed) or cooperative != getattr(
        vars(compiled).get("_run"), "launch_cooperative_grid", cooperative
    ):
        raise Untraceable(UNSUPPORTED, f"{compiled.name} has been changed since it was compiled", place)
    if _BUILD not in vars(compiled):
        variant = replace(compiled_variant(compiled, target), rank=(0,))
        vars(compiled)[_BUILD] = build_of(compiled, variant, installed_release(None))
    if vars(compiled)[_BUILD].options["profile_scratch"]["bytes"]:
        raise Untraceable(UNSUPPORTED, f"{compiled.name} is instrumented", place)
    return vars(compiled)[_BUILD]


def _kernel_of(step: Step, sample: Sample, target: Target, guards: dict[str, str]) -> Any:
    """Its build. It adds the guards under which Triton would pick that very binary."""
    (launch,) = step.launches
    run = inspect.unwrap(type(launch.function).run)  # That of install() would count it as a call.
    compiled = launch.compiled or run(launch.function, **stand_ins_of(launch, sample), grid=(1,), warmup=True)
    build = _build_of(compiled, target, step.place)
    for test in tests_of(launch, target):
        guards.setdefault(test if value_of(test, sample) else f"not ({test})", step.place)
    _check_assumptions(launch, build, sample, step.place)
    return build


def _check_assumptions(launch: Launch, build: Any, sample: Sample, place: str) -> None:
    """A kernel that is launched directly may assume anything."""
    values = {name: value for name, _, value in leaves(launch.values)}
    for leaf in (leaf for leaf in build.leaves if leaf.kind in ("pointer", "scalar")):
        value = values.get(leaf.name)
        number = address_of(value) if isinstance(value, View) else value
        own = value_of(number, sample) if isinstance(number, (int, str)) else 0
        if own % leaf.multiple or leaf.multiple > 16 or leaf.value not in (None, own):
            raise Untraceable(DIFFERS, f"{leaf.name} is not as its binary assumes", place, is_final=False)


def _check_rebuilt(call: _RealCall) -> None:
    """Each call gets new containers, plain tensors, and views that autograd knows as such."""
    known = {id(own) for own in (*containers_of(call.arguments), *(own for own, _ in call.holdings.lengths))}
    if any(id(own) in known for own in containers_of(call.result)):
        raise Untraceable(UNSUPPORTED, "it returns a list or a dict that it was given or holds", "")
    tensors = [own for own in leaves_of(call.result) if isinstance(own, torch.Tensor)]
    returned = [own for own in leaves_of(call.done.result) if isinstance(own, Returned)]
    wholes = _results_of(call.done).whole
    for tensor, own in zip(tensors, returned, strict=True):
        if not own.is_parameter and (type(tensor) is not torch.Tensor or vars(tensor)):
            raise Untraceable(UNSUPPORTED, "it returns a tensor with a class or attributes of its own", "")
        is_tracked = tensor.requires_grad or (torch.is_inference_mode_enabled() and not tensor.is_inference())
        if own.view.buffer.allocated and is_tracked:
            raise Untraceable(UNSUPPORTED, "it returns a new tensor for autograd to track", "")
        source = call.values.get(own.view.buffer.name, tensor)
        is_made_as_view = own not in wholes and not own.is_parameter and not tensor.is_inference()
        is_retyped = tensor.dtype != (own.view.buffer.allocated or source).dtype  # That detaches ours too.
        is_detached = not tensor._is_view() or tensor.requires_grad != source.requires_grad
        if is_made_as_view and is_detached and not is_retyped:
            raise Untraceable(UNSUPPORTED, "it returns a detached view", "")


def _results_of(run: Run) -> Results:
    tensors = list(dict.fromkeys(leaf for leaf in leaves_of(run.result) if isinstance(leaf, Returned)))
    sharers, results = Counter(own.view.buffer for own in tensors), Results()
    for own in tensors:
        whole = own.view.buffer.allocated
        if whole is not None and own.fills_buffer and sharers[whole.buffer] == 1:
            results.add(own.view, own)
        elif whole is not None and all(view.buffer is not whole.buffer for view in results.views):
            bases = (other for other in tensors if other.view.buffer is whole.buffer and other.is_base)
            base = next((other for other in bases if other.fills_buffer or other.view == whole), None)
            results.add(base.view if base else whole, base)
    return results


def _watch_kernels(holdings: Holdings, run: Run, tuners: Sequence[tuple[Any, Any]]) -> None:
    """The globals that each kernel has compiled in, and the config that each tuner has chosen."""
    functions = {step.launches[0].function for step in run.steps if step.launches}
    places = [(scope, name) for own in functions for (name, _), (_, scope) in own.used_global_vals.items()]
    for tuner, config in tuners:
        keys = [key for key, own in tuner.cache.items() if own is config] if type(tuner.cache) is dict else []
        places += [
            (vars(tuner), "cache"),
            (vars(tuner), "configs"),
            *((tuner.cache, key) for key in keys[-1:]),
        ]
    watched = {(id(container), key) for container, key, _ in holdings.places}
    for container, key in places:
        if (id(container), key) not in watched:
            watched.add((id(container), key))
            holdings.watch(container, key)


class Learner:
    def __init__(self, function: Any, args: Any, kwargs: dict[str, Any]) -> None:
        self._function = function
        self._history, self._has_paths = History(), False
        self._failures = defaultdict[str, int](int)
        self.held = _holdings_of(function, (args, kwargs))

    def _trace(self, call: _RealCall, layouts: Layouts) -> Run:
        trace = Trace(call.device, layouts.symbols, RepeatedLaunches(call.launches))
        trace.recorder.real_allocations = () if layouts.changed else call.recorder.allocations
        made = {name: layouts.stand_in(trace, name, value) for name, value in call.leaves.items()}
        tensors = {
            id(value): made[name] for name, value in call.leaves.items() if isinstance(value, torch.Tensor)
        }
        scalars = (made[name] for name, value in call.leaves.items() if not isinstance(value, torch.Tensor))
        arguments = map_tree(
            lambda leaf: (
                leaf if not _is_leaf(leaf) else tensors[id(leaf)] if id(leaf) in tensors else next(scalars)
            ),
            call.before,
        )

        def held(own: Held) -> Any:
            if own.name not in call.homes or own.tensor.device != call.device:
                raise Untraceable(UNSUPPORTED, f"{own.label} is not a plain tensor on {call.device}")
            return layouts.stand_in(trace, own.name, own.tensor, own.label)

        with unchanged(call.holdings, only_stand_ins=call.has_company):
            run = trace.run(self._function, arguments, call.holdings, held)
        call.compare_with(run, layouts.symbols.sample)
        return run

    def _learned(self, call: _RealCall, layouts: Layouts, run: Run) -> Learned:
        target, sample = (
            parse_target(str(triton.runtime.driver.active.get_current_target().arch)),
            layouts.symbols.sample,
        )
        guards, kernels, kernel_of = dict(run.guards), dict[int, Kernel](), {}
        for step in (step for step in run.steps if step.launches):
            build = _kernel_of(step, sample, target, guards)
            if id(build) not in kernels:
                kernels[id(build)] = Kernel(step.launches[0].function.__name__, [build])
            kernel_of[id(step)] = kernels[id(build)]
        if failed := [guard for guard in guards if not value_of(guard, sample)]:
            raise Untraceable(DIFFERS, f"its own guard {failed[0]} fails", guards[failed[0]])
        run.guards = list(guards.items())
        function = Function(layouts.parameters, kernel_of)
        paths = [function.path(run, _results_of(run), sample)]
        name = getattr(self._function, "__name__", type(self._function).__name__)
        manifest, binaries = function.manifest(name, target, paths, layouts.sizes())
        places = {own.name: (own.container, own.key) for own in call.holdings.tensors.values()}
        holdings = call.holdings

        def check(args: Any, kwargs: dict[str, Any]) -> Any:
            again = _RealCall(self._function, (args, kwargs), holdings)
            now, result = layouts.sample_of(again.values), again.run()
            try:
                again.compare_with(run, now)
            except Untraceable as error:
                raise RuntimeError(f"tlaunch: {name} is not pure: {error}") from None
            again.raise_versions(function.parameters)
            return result

        _watch_kernels(holdings, run, call.launches.tuners)
        call.raise_versions(function.parameters)
        return Learned(manifest, binaries, [places[own] for own in run.held], check)

    def _learn(self, call: _RealCall) -> Learned:
        if call.recorder.problem:
            raise call.recorder.problem
        _check_rebuilt(call)
        # A trace's changes could not be told from another thread's, which must stay.
        if call.changed is not None:
            raise change_of(call.changed, is_final=False)
        if not call.holdings.is_current() and not self._has_paths:  # A first call may fill a cache.
            self.held = _holdings_of(self._function, call.before)
            if self.held.names() == call.holdings.names():
                call.holdings = self.held
        if not call.holdings.is_current():
            raise Untraceable(CHANGES_STATE, "it changes something that it holds", "", is_final=False)
        changed = self._history.changes(call.values, call.homes)
        # What a function does with a symbol may differ, as with `isinstance(n, int)`. Plain sizes cannot.
        for symbolic in (changed, set()) if changed else (changed,):
            layouts = Layouts(symbolic)
            try:
                return self._learned(call, layouts, self._trace(call, layouts))
            except Untraceable as error:
                if not symbolic or error.reason in (READS_DATA, RANDOM):
                    raise
        raise AssertionError

    def learn(self, args: Any, kwargs: dict[str, Any]) -> tuple[Any, Learned | Untraceable]:
        call = _RealCall(self._function, (args, kwargs), self.held)
        result = call.run()
        with _tracing:
            try:
                learned = self._learn(call)
                self._has_paths = True
                return result, learned
            except Untraceable as error:
                return result, self._judged(error, call)
            except Exception as error:  # The call has been made, so its result must not be lost.
                detail = str(error) if isinstance(error, ExportError) else describe_exception(error)
                return result, Untraceable(UNSUPPORTED, detail, "")

    def _judged(self, error: Untraceable, call: _RealCall) -> Untraceable:
        """A first call may tune, or fill a cache, and so do more than the later ones."""
        has_changed = not call.holdings.is_current()
        self._failures[error.reason] += not call.launches.timings  # There is one such call for each key.
        may_pass = has_changed or call.launches.timings or error.reason == DIFFERS or not error.is_final
        is_final = (
            not may_pass or self._failures[error.reason] > 2 or error.reason in (READS_DATA, READS_ADDRESS)
        )
        if is_final and not self._has_paths:
            self.held.forget()
        elif has_changed and not self._has_paths:
            self.held = _holdings_of(self._function, call.before)
        return Untraceable(error.reason, error.detail, error.place or _place_of(self._function), is_final)


def _place_of(function: Any) -> str:
    return place_of(inspect.unwrap(getattr(function, "forward", function)))
