"""The slow path of `tlaunch.function`: decides what becomes of a call that no path serves.

Nothing here runs on a warm call. PyTorch and Triton are imported at the first one.
"""

from __future__ import annotations

import functools
import inspect
import threading
import weakref
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from .. import _native

MOST_KINDS = 256
MOST_TRACES = 64  # of one kind
MOST_RESTARTS = 8  # of one kind, since what it holds has changed
MOST_WASTED_KINDS = 8
USES_THAT_REPAY = 100  # the traces of one kind

FIRST_CALL = "first call"
TOO_MANY = "too many paths"

Refusal = tuple[str, str, str]
"""The reason, the file and line, and a detail. With no file and line, those of the call are counted."""


@dataclass
class _Kind:
    native: Any
    kept: list[Any] = field(default_factory=list)
    """The objects whose addresses are in the kind, or weak references that drop it when they die."""

    learner: Any = None
    paths: list[Any] = field(default_factory=list)
    refusal: Refusal | None = None
    traces: int = 0
    restarts: int = 0
    uses: int = 0

    def count_uses(self) -> int:
        self.uses += _native.take_uses(self.native)
        return self.uses

    def is_wasted(self) -> bool:
        return self.traces > self.count_uses()

    def publish(self) -> None:
        held = self.learner and self.learner.held
        places, lengths = (tuple(held.places), tuple(held.lengths)) if held else ((), ())
        _native.teach(self.native, places, lengths, tuple(self.paths), self.refusal)

    def give_up(self, refusal: Refusal) -> None:
        self.learner, self.paths, self.refusal = None, [], refusal
        self.publish()


@functools.cache
def _shared_context() -> Any:
    import triton

    from .._runtime import known_triton
    from . import context, torch_calls

    if problem := torch_calls.why_unknown():
        return "unknown PyTorch", "", problem
    if problem := known_triton.why_unsupported():
        return "unknown Triton", "", problem
    if triton.knobs.runtime.interpret:
        return "no GPU", "", "Triton's interpreter is on"
    from .._runtime import fast_path

    return context.make_context(None, fast_path.settings_facts())


class Teacher:
    """The extension reads `kinds` and calls the public methods."""

    def __init__(self, wrapped: Callable[..., Any], name: str, checks: bool) -> None:
        self.name, self.checks = name, checks
        self.kinds: list[Any] = []
        self._wrapped = wrapped
        self._known: dict[Any, _Kind] = {}
        self._lock = threading.Lock()
        self._wasted = 0

    def context(self) -> Any:
        """What reads the state of PyTorch and Triton, or else a refusal."""
        try:
            import triton

            made = _shared_context()
            triton.runtime.driver.active.get_current_device()
        except ImportError as error:
            return "unknown PyTorch" if error.name == "torch" else "unknown Triton", "", str(error)
        except RuntimeError as error:
            return "no GPU", "", str(error)
        return made

    @functools.cached_property
    def with_context(self) -> Callable[..., Any]:
        """For the forward or the backward of an autograd.Function."""
        from .autograd import adapt

        return adapt(self._wrapped, self.name, self.checks)

    def miss(self, native: Any, is_stale: bool, leaves: Any, objects: Any, args: Any, kwargs: Any) -> Any:
        """Gives a refusal, or None to try the paths again, or a list of what the real function returned."""
        # Waiting could deadlock, since the function that is being learnt may be waiting for this thread.
        if not self._lock.acquire(blocking=False):
            return FIRST_CALL, "", "another thread is tracing"
        try:
            kind = self._known.get(native)
            if kind is None:
                if (kind := self._admit(native, objects)) is None:
                    return TOO_MANY, "", f"more than {MOST_KINDS} kinds of call"
                if refusal := _why_not_this_kind(leaves):
                    kind.give_up(refusal)
                    return refusal
                if objects and self._has_seen_objects_only_once():
                    return FIRST_CALL, "", "its objects must come twice"
            return self._serve(kind, is_stale, len(leaves), args, kwargs)
        finally:
            self._lock.release()

    def _has_seen_objects_only_once(self) -> bool:
        """As when each call brings a new one. The death of one that has no weak references is never seen."""
        kinds = list(self._known.values())
        lasting = (one for one in kinds if not all(type(kept) is weakref.ref for kept in one.kept))
        return self._wasted + sum(one.is_wasted() for one in lasting) >= MOST_WASTED_KINDS

    def _admit(self, native: Any, objects: tuple[Any, ...]) -> _Kind | None:
        if len(self._known) >= MOST_KINDS:
            idle = next((one for one in list(self._known.values()) if not one.traces), None)
            if idle is None:
                return None
            self._drop(idle.native)
        kind = self._known[native] = _Kind(native)
        teacher = weakref.ref(self)

        def drop(_: object) -> None:
            if (alive := teacher()) is not None:
                alive._drop(native)

        for one in objects:
            try:
                kind.kept.append(weakref.ref(one, drop))
            except TypeError:
                kind.kept.append(one)
        self.kinds.append(native)
        return kind

    def _drop(self, native: Any) -> None:
        """It may run at any moment, as an object dies."""
        if (kind := self._known.pop(native, None)) is not None:
            self.kinds.remove(native)
            self._wasted += kind.is_wasted()

    def _serve(self, kind: _Kind, is_stale: bool, leaf_count: int, args: Any, kwargs: Any) -> Any:
        from .._trace.learning import Learner, Untraceable

        if is_stale and kind.learner is not None and kind.learner.held.is_current():
            kind.publish()
            return None
        if kind.learner is not None and not kind.learner.held.is_current():
            self._restart(kind)
        if kind.refusal is None and kind.traces >= MOST_TRACES:
            kind.refusal = TOO_MANY, self._place(), f"more than {MOST_TRACES} for one kind of call"
            kind.publish()
        if kind.refusal is not None:
            return kind.refusal
        try:
            kind.learner = kind.learner or Learner(self._wrapped, args, kwargs)
        except Untraceable as refusal:
            kind.give_up((refusal.reason, refusal.place or self._place(), refusal.detail))
            return kind.refusal
        return _why_a_gradient(kind.learner.held) or self._learn(kind, leaf_count, args, kwargs)

    def _restart(self, kind: _Kind) -> None:
        if kind.count_uses() >= USES_THAT_REPAY:
            kind.traces = kind.restarts = kind.uses = 0
        kind.restarts += kind.traces > 0
        kind.learner, kind.paths, kind.refusal = None, [], None
        if kind.restarts > MOST_RESTARTS:
            kind.refusal = TOO_MANY, self._place(), "what it holds keeps changing"
        kind.publish()

    def _learn(self, kind: _Kind, leaf_count: int, args: Any, kwargs: Any) -> list[Any]:
        from .._trace.learning import Untraceable

        result, outcome = kind.learner.learn(args, kwargs)
        kind.traces += 1
        counted = FIRST_CALL, "", ""
        if isinstance(outcome, Untraceable):
            counted = outcome.reason, outcome.place or self._place(), outcome.detail
            kind.refusal = counted if outcome.is_final else None
        elif refusal := _why_not_these_holdings(outcome):
            counted = kind.refusal = refusal
        else:
            try:
                kind.paths.append(_path_of(outcome, leaf_count, self.checks))
            except Exception as error:  # The call has run, and its result must not be lost.
                counted = kind.refusal = "cannot be loaded", self._place(), f"{type(error).__name__}: {error}"
        kind.publish()
        _native.count_call(self.name, counted)
        return [result]

    def _place(self) -> str:
        """Where the function is defined."""
        function = inspect.unwrap(self._wrapped)
        code = getattr(inspect.unwrap(getattr(function, "forward", function)), "__code__", None)
        return f"{code.co_filename}:{code.co_firstlineno}" if code else ""


def _active_device() -> Any:
    import triton

    return triton.runtime.driver.active.get_active_torch_device()


def _why_not_this_kind(leaves: tuple[Any, ...]) -> Refusal | None:
    import triton

    from . import context

    if reason := context.why_not_on_this_thread():
        return reason, "", ""
    if (backend := triton.runtime.driver.active.get_current_target().backend) not in ("hip", "cuda"):
        return "no GPU", "", f"Triton's backend is {backend}"
    device = _active_device()
    for leaf in leaves:
        if not isinstance(leaf, (int, float)) and (found := context.why_not_this_tensor(leaf, device)):
            return found[0], "", f"it is given {found[1]}"
    return None


def _why_a_gradient(holdings: Any) -> Refusal | None:
    import torch

    from . import context

    for held in holdings.tensors.values() if torch.is_grad_enabled() else ():
        if held.tensor.requires_grad:
            return context.GRADIENT, "", f"{held.label} needs one"
    return None


def _why_not_these_holdings(learned: Any) -> Refusal | None:
    from .._trace.places import read
    from . import context

    labels = [one["label"] for one in learned.manifest["function"]["parameters"] if one["held"]]
    for label, place in zip(labels, learned.held, strict=True):
        if found := context.why_not_this_tensor(read(*place), _active_device()):
            return found[0], "", f"{label} is {found[1]}"
    return None


def _path_of(learned: Any, leaf_count: int, checks: bool) -> Any:
    import triton

    from . import paths

    manifest = learned.manifest
    inputs = sum(not one["held"] for one in manifest["function"]["parameters"])
    if inputs != leaf_count:
        raise ValueError(f"expected a trace of {leaf_count} tensors and numbers, got one of {inputs}")
    backend = triton.runtime.driver.active.get_current_target().backend
    program = paths.make_program(manifest, learned.binaries, backend)
    device = _active_device()
    _native.load_program(program, device.index or 0)
    described = paths.describe_program(manifest, backend, device)
    check = learned.check if checks else None
    return paths.make_path(program, described, sources=range(inputs), held=learned.held, check=check)
