"""Finds, on the stack, the call of the user's that led to a launch or a compile."""

from __future__ import annotations

import inspect
import itertools
import traceback
from dataclasses import dataclass
from types import FrameType
from typing import Any

import triton

from .._export.kernel import layers_of

_DEEPEST = 48


@dataclass(frozen=True)
class Call:
    outermost: Any  # The kernel, with all that the caller has around it.
    positional: int
    keywords: dict[str, Any]
    caller: FrameType
    is_timing: bool  # An autotuner is trying a config.


def _receiver(frame: FrameType, function: Any) -> Any:
    """The layer of the kernel that this frame works for. Whatever hands a launch on takes `*args`."""
    code = frame.f_code
    if not code.co_flags & inspect.CO_VARARGS or not (code.co_argcount or "self" in code.co_freevars):
        return None
    own = frame.f_locals.get(code.co_varnames[0] if code.co_argcount else "self")
    # An object that merely holds a kernel, as a model may, launches it from `forward` and not from these.
    is_layer = isinstance(own, triton.KernelInterface) or code.co_name == "run" or not code.co_argcount
    return own if is_layer and layers_of(own)[-1:] == [function] else None


def find_call(frame: FrameType, function: Any) -> Call | None:
    found, is_timing, has_timed = None, False, False
    for outer, _ in itertools.islice(traceback.walk_stack(frame), _DEEPEST):
        if (receiver := _receiver(outer, function)) is not None:
            found, is_timing = (outer, receiver), has_timed
            has_timed = has_timed or "bench" in outer.f_code.co_name
    if found is None or found[0].f_back is None:
        return None
    given = inspect.getargvalues(found[0])
    named = given.locals.get(given.keywords or "", {})
    keywords = {name: value for name, value in named.items() if name not in ("grid", "warmup")}
    return Call(found[1], len(given.locals[given.varargs or ""]), keywords, found[0].f_back, is_timing)
