"""Sees each launch where all of them pass: at a compiled kernel's launcher. It keeps no tensor."""

from __future__ import annotations

import math
import struct
import sys
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any

from triton.compiler import CompiledKernel

from .._export.compiled import keep_options
from .._export.errors import describe_exception
from .._export.kernel import Kernel
from .._export.signature import leaves
from .._imports import after_import
from .call_sites import strings
from .callers import Call, find_call
from .computed import computed_in, constants_of
from .exporting import Sighting
from .requests import row_of
from .snapshot import export_in_background
from .spool import Spool

_LEADING_ARGUMENTS = 9  # The grid, the stream, the function, two of metadata and two hooks.
_MOST_CALLS = 200_000  # Of one variant, with different numbers. Later ones are not noted, nor accepted.
_FLOAT_FORMATS = {"fp16": ("<e", 0), "bf16": ("<f", 16), "fp32": ("<f", 0), "fp64": ("<d", 0)}
_COMPUTED = "_tlaunch_computed"


class _Watched:
    """A launcher that tells of each launch."""

    def __init__(self, launcher: Any, tell: Callable[[tuple[Any, ...], FrameType], None]) -> None:
        vars(self).update(_launcher=launcher, _tell=tell)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        result = self._launcher(*arguments, **named)
        self._tell(arguments[_LEADING_ARGUMENTS:], sys._getframe(1))
        return result

    def __getattr__(self, name: str) -> Any:
        found = getattr(vars(self).get("_launcher"), name)
        if name == "launch":  # Whoever takes the bare entry point launches unseen.
            self._tell((), sys._getframe(1))
        return found

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._launcher, name, value)


@dataclass
class _Seen:
    label: str
    kept_alive: Any  # Whatever its identity was made of.
    key_names: list[str]
    noted: set[Any] = field(default_factory=set)


def _bits(value: float, form: str, dropped: int) -> int:
    try:
        packed = struct.pack(form, value)
    except OverflowError:
        packed = struct.pack(form, math.copysign(math.inf, value))
    return int.from_bytes(packed, "little", signed=len(packed) == 8) >> dropped


def _integers(compiled: Any, values: dict[str, Any]) -> dict[str, int]:
    """Those that a C++ caller would pass, and the bits of its floats."""
    passed = {own.name: values[own.name] for own in compiled.src.fn.params if not own.is_constexpr}
    types = {name: spelled for name, _, spelled in leaves(compiled.src.signature)}
    found: dict[str, int] = {}
    for name, _, value in leaves(passed):
        spelled = types.get(name, "constexpr")
        if spelled.startswith("tensordesc"):
            for key in ("shape", "strides"):
                found |= {f"{name}.{key}[{axis}]": int(part) for axis, part in enumerate(getattr(value, key))}
        elif spelled in _FLOAT_FORMATS:
            found[f"{name}.bits"] = _bits(float(value), *_FLOAT_FORMATS[spelled])
        elif spelled[0] in "iu" or (spelled == "constexpr" and type(value) is int and value == 1):
            found[name] = int(value)
    return found


class _Watcher:
    def __init__(self, spool: Spool) -> None:
        self._spool = spool
        self._seen: dict[Any, _Seen] = {}
        self._verdicts: dict[Any, tuple[frozenset[str], Any]] = {}  # With what each key was made of.

    def _computed(self, call: Call | None, compiled: Any) -> frozenset[str]:
        site = call and (
            id(call.caller.f_code),
            call.caller.f_lasti,
            id(call.outermost),
            call.positional,
            *call.keywords,
        )
        if (id(compiled), site) not in self._verdicts:
            found = (
                computed_in(call, compiled)
                if call
                else vars(compiled).get(_COMPUTED, frozenset(constants_of(compiled)))
            )
            self._verdicts[id(compiled), site] = (
                found,
                (compiled, call and (call.caller.f_code, call.outermost)),
            )
        return self._verdicts[id(compiled), site][0]

    def compiled(self, compiled: Any, frame: FrameType) -> None:
        """For a later `compiled[grid]`, the call that chose the constants is this one."""
        with suppress(Exception):  # All constants then count as computed.
            call = find_call(frame, compiled.src.fn)
            if call is not None and any(own is compiled.src.fn for own in _jit_functions_running(frame)):
                vars(compiled)[_COMPUTED] = computed_in(call, compiled) | Kernel.of(call.outermost).supplied

    def _note_once(self, seen: _Seen, kind: str, values: dict[str, int]) -> None:
        if (entry := (kind, *values.values())) not in seen.noted and (
            kind == "keys" or len(seen.noted) < _MOST_CALLS
        ):
            seen.noted.add(entry)
            self._spool.note(seen.label, kind, values)

    def _launched(self, compiled: Any, arguments: tuple[Any, ...], frame: FrameType) -> None:
        function = compiled.src.fn
        call = find_call(frame, function)
        if call is not None and call.is_timing:
            return
        # Something other than Triton's JIT may have compiled it, as Inductor does.
        call = call if _COMPUTED in vars(compiled) else None
        computed = self._computed(call, compiled)
        values = dict(zip(function.arg_names, arguments, strict=True))
        integers = _integers(compiled, values)
        identity = id(compiled), call and (id(call.outermost), call.positional, *call.keywords), computed
        if (seen := self._seen.get(identity)) is None:
            kernel = Kernel.of(call.outermost if call else function)
            keys = [name for name in getattr(kernel.tuner, "keys", ()) if name in values]
            seen = _Seen(self._announce(kernel.name), (compiled, kernel), keys)
            self._seen[identity] = seen
            sighting = Sighting(kernel, compiled, call, values, integers, computed)
            export_in_background(self._spool, seen.label, sighting)
        self._note_once(seen, "integers", integers)
        self._note_once(seen, "keys", row_of({name: values[name] for name in seen.key_names}))

    def _announce(self, name: str) -> str:
        label = uuid.uuid4().hex
        self._spool.note(label, "kernel", name)
        return label

    def refuse(self, kernel: Any, reason: str) -> None:
        if (id(kernel), reason) not in self._seen:
            self._seen[id(kernel), reason] = _Seen("", kernel, [])
            with suppress(OSError):  # This process may have outlived the recording.
                self._spool.put_result(self._announce(kernel.name), reason)

    def launched(self, compiled: Any, arguments: tuple[Any, ...], frame: FrameType) -> None:
        """Whatever goes wrong here, the program goes on."""
        if not hasattr(compiled.src, "fn"):
            self.refuse(compiled, "it was compiled from IR, not from a @triton.jit function")
        elif len(arguments) != len(compiled.src.fn.params):
            self.refuse(compiled, "it was launched in a way that does not show its arguments")
        else:
            try:
                self._launched(compiled, arguments, frame)
            except Exception as error:
                self.refuse(compiled, describe_exception(error))


def _jit_functions_running(frame: Any) -> list[Any]:
    found = []
    for _ in range(8):
        if frame is not None:
            if frame.f_globals.get("__name__") == "triton.runtime.jit":
                found.append(frame.f_locals.get("self"))
            frame = frame.f_back
    return found


def watch(folder: str) -> None:
    if not Path(folder).is_dir():
        return  # This process has outlived the recording.
    watcher = _Watcher(Spool(Path(folder)))
    sys.addaudithook(strings.audit)
    keep_options()
    construct, load = CompiledKernel.__init__, CompiledKernel._init_handles
    attribute = "_run" if hasattr(CompiledKernel, "run") else "run"

    def construct_and_note(compiled: Any, *arguments: Any, **named: Any) -> None:
        construct(compiled, *arguments, **named)
        watcher.compiled(compiled, sys._getframe(1))

    def load_and_watch(compiled: Any) -> None:
        load(compiled)
        if not isinstance(launcher := vars(compiled)[attribute], _Watched):
            vars(compiled)[attribute] = _Watched(launcher, partial(watcher.launched, compiled))

    def watch_static_launcher(module: Any) -> None:
        defined = [
            kind for kind in vars(module).values() if getattr(kind, "__module__", "") == module.__name__
        ]
        for kind in (kind for kind in defined if isinstance(kind, type) and "run" in vars(kind)):

            def run(kernel: Any, *arguments: Any, launch: Any = kind.run) -> Any:  # type: ignore[attr-defined]
                watcher.refuse(kernel, "Inductor launched it by itself: leave use_static_cuda_launcher unset")
                return launch(kernel, *arguments)

            kind.run = run  # type: ignore[attr-defined]

    CompiledKernel.__init__, CompiledKernel._init_handles = construct_and_note, load_and_watch
    for name in ("static_cuda_launcher", "static_triton_launcher"):
        after_import(f"torch._inductor.runtime.{name}", watch_static_launcher)
