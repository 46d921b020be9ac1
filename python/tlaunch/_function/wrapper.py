"""Makes the extension's callable pass for the function that it wraps."""

from __future__ import annotations

import copy
import functools
import inspect
import sys
import types
from collections.abc import Callable
from typing import Any

from .. import _native
from .teacher import Teacher


def wrap(wrapped: Callable[..., Any], checks: bool) -> Any:
    name = getattr(wrapped, "__qualname__", None) or type(wrapped).__qualname__
    # A bound method and a callable object stay as they are when they are a class's attribute.
    binds = hasattr(type(wrapped), "__get__") and not isinstance(wrapped, (staticmethod, types.MethodType))
    made = _native.make_function(Teacher(wrapped, str(name), checks), wrapped, str(name), binds)
    # Any other attribute is read from the function itself, so that it is never a stale copy.
    for key in functools.WRAPPER_ASSIGNMENTS:
        if hasattr(wrapped, key):
            vars(made)[key] = getattr(wrapped, key)
    vars(made)["__wrapped__"] = wrapped
    return made


def _is_compiling() -> bool:
    return False


_is_compiling._torchdynamo_inline = lambda: True  # type: ignore[attr-defined]


# Python itself uses the class's slots, which stay native. torch.compile reads these two, and so traces the
# function as if it had not been wrapped.
def _call(self: Any, /, *args: Any, **kwargs: Any) -> Any:
    if _is_compiling() and hasattr(self, "__wrapped__"):
        return self.__wrapped__(*args, **kwargs)
    return _native_call(self, *args, **kwargs)


def _get(self: Any, instance: Any, owner: Any = None) -> Any:
    if _is_compiling() and isinstance(self.__wrapped__, types.FunctionType):
        return self.__wrapped__ if instance is None else functools.partial(self.__wrapped__, instance)
    return _native_get(self, instance, owner)


def _wrapped_by(self: Any) -> tuple[Callable[..., Any], bool]:
    if "__wrapped__" not in vars(self):
        raise TypeError("tlaunch: a loaded function cannot be copied or pickled; load it again")
    return self.__wrapped__, _native.teacher_of(self).checks


def _deepcopy(self: Any, memo: dict[int, Any]) -> Any:
    """A copy of a model must not go on calling the first one's `forward`."""
    if "__wrapped__" not in vars(self):
        return self
    wrapped, checks = _wrapped_by(self)
    copied = copy.deepcopy(wrapped, memo)
    return self if copied is wrapped else wrap(copied, checks)


def _reduce(self: Any) -> Any:
    """A decorated function is pickled by its name, as it would have been."""
    name = vars(self).get("__qualname__", "")
    found = sys.modules.get(vars(self).get("__module__", ""))
    for part in name.split("."):
        found = getattr(found, part, None)
    return name if found is self else (wrap, _wrapped_by(self))


_native_call = inspect.getattr_static(_native.Function, "__call__")
_native_get = inspect.getattr_static(_native.Function, "__get__")
_native.add_function_members(
    {"__call__": _call, "__get__": _get, "__deepcopy__": _deepcopy, "__reduce__": _reduce}
)
