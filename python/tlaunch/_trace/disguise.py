"""Makes PyTorch's symbolic numbers act as Python's own do, in the function's code.

Otherwise `isinstance(n, int)`, `(n > 4) is True` and `f"{n}"` would go their own way with no guard, and a
comparison with the real call would show that only at some sizes. PyTorch's code sees them as they are.
"""

from __future__ import annotations

import functools
import operator
import sys
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import torch
import triton

from .._patching import patch
from .recorder import Recorder
from .symbols import hint_of

_PLAIN_TYPES = {torch.SymInt: int, torch.SymFloat: float, torch.SymBool: bool}
# einops has a way of its own for sizes that have no hash.
_SEES_SYMBOLS = (
    "torch",
    "sympy",
    "einops",
    "tlaunch",
    "functools",
    "copy",
    "logging",
    "dataclasses",
    "inspect",
)
_COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
_ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")


def _users_recorder() -> Recorder | None:
    """The recorder, if the function's own code has called the method that asks."""
    frame: Any = sys._getframe(2)
    while frame.f_globals.get("__name__") == "abc":
        frame = frame.f_back
    is_users = str(frame.f_globals.get("__name__")).partition(".")[0] not in _SEES_SYMBOLS
    return Recorder.active() if is_users else None


def settled(value: Any) -> Any:
    """Its plain value, with a guard."""
    return _PLAIN_TYPES[type(value)](value) if type(value) in _PLAIN_TYPES else value


class _AsType(type):
    def __call__(cls, *given: Any, **named: Any) -> Any:
        kind = type(*given, **named)
        is_fake = kind.__name__ == "FakeTensor"
        return torch.Tensor if is_fake and Recorder.active() else _PLAIN_TYPES.get(kind, kind)

    def __instancecheck__(cls, value: Any) -> bool:
        return isinstance(value, type)

    def __getattr__(cls, name: str) -> Any:
        return getattr(type, name)


plain_type = _AsType("type", (), {})  # It takes the place of `type` in the function's globals.


def _next_power_of_2(number: Any) -> int:
    """Of a positive symbol, with the guards of a range."""
    power = 1 << (int(hint_of(number)) - 1).bit_length()
    bool(number > power // 2), bool(number <= power)
    return power


def _bit_length(_: Recorder, stock: Any, number: Any) -> int:
    return _next_power_of_2(number + 1).bit_length() - 1 if number >= 0 else int(stock(number))


def _as_text(recorder: Recorder, spell: Callable[..., str], number: Any, *options: str) -> str:
    """The message of an assertion is no reason for a path of its own, so the guard comes at the end."""
    recorder.symbols.printed.append(number)
    return spell(hint_of(number), *options)


def _operation(name: str, is_flipped: bool, recorder: Recorder, stock: Any, *operands: Any) -> Any:
    """SymPy simplifies by the rules of real numbers, and takes a divisor to be positive."""
    ordered = operands[::-1] if is_flipped else operands
    if len(operands) == 2 and all(type(own) in _PLAIN_TYPES or type(own) in (int, float) for own in operands):
        is_division = name in ("floordiv", "mod", "truediv")
        if any(map(recorder.symbols.is_float_parameter, operands)) or (is_division and not ordered[1] > 0):
            return getattr(operator, name)(*map(settled, ordered))
    result = stock(*operands)
    return bool(result) if type(result) is torch.SymBool else result


def _replace(undo: ExitStack, kind: type, name: str, instead: Callable[..., Any]) -> None:
    if (stock := getattr(kind, name, None)) is None:
        return

    def method(*arguments: Any) -> Any:
        recorder = _users_recorder()
        return stock(*arguments) if recorder is None else instead(recorder, stock, *arguments)

    patch(undo, kind, name, method)


def _attribute(number: Any, name: str) -> Any:
    if name == "__class__" and _users_recorder() is not None:
        return _PLAIN_TYPES.get(type(number), type(number))
    return object.__getattribute__(number, name)


def disguise_symbols(undo: ExitStack) -> None:
    for kind in _PLAIN_TYPES:
        patch(undo, kind, "__getattribute__", _attribute)
        _replace(undo, kind, "__hash__", lambda _, __, number: hash(settled(number)))
        for name, spell in (("__repr__", repr), ("__str__", str), ("__format__", format)):
            _replace(
                undo, kind, name, lambda recorder, _, *given, spell=spell: _as_text(recorder, spell, *given)
            )
        for name in _COMPARISONS + _ARITHMETIC:
            for side in ("", "r")[: 1 + (name in _ARITHMETIC)]:
                _replace(undo, kind, f"__{side}{name}__", functools.partial(_operation, name, bool(side)))
    _replace(undo, torch.SymInt, "bit_length", _bit_length)

    # Triton's would trace to a long chain of shifts.
    is_wrapped = hasattr(triton.next_power_of_2, "fn")
    owner, name = (triton.next_power_of_2, "fn") if is_wrapped else (triton, "next_power_of_2")
    plain = getattr(owner, name)

    @functools.wraps(plain)
    def next_power_of_2(n: Any) -> Any:
        return _next_power_of_2(n) if type(n) is torch.SymInt and n > 0 else plain(settled(n))

    patch(undo, owner, name, next_power_of_2)
