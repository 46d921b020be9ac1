"""`tlaunch.function` of an nn.Module, which must stay one: its parent has to find its parameters."""

from __future__ import annotations

import copyreg
import functools
from typing import Any

from .. import _native
from .wrapper import wrap


def wrap_module(module: Any, checks: bool) -> Any:
    """A second object with the very same attributes, of a subclass that only changes how it is called."""
    alias = _blank(type(module), checks)
    object.__setattr__(alias, "__dict__", vars(module))
    return alias


def _blank(plain: Any, checks: bool) -> Any:
    def reduce(self: Any, protocol: int) -> Any:
        """No module has the subclass under its name, so a copy makes it again."""
        reduced = plain.__reduce_ex__(self, max(protocol, 2))
        is_usual = reduced[0] is vars(copyreg)["__newobj__"]
        return (_blank, (plain, checks), *reduced[2:]) if is_usual else reduced

    call = functools.partial(plain.__call__)
    names = {"__module__": plain.__module__, "__qualname__": plain.__qualname__, "__doc__": plain.__doc__}
    vars(call).update(names, __name__=plain.__name__, forward=plain.forward)
    members = {"_tlaunch_function": wrap(call, checks), "__reduce_ex__": reduce}
    subclass = type(plain)(plain.__name__, (plain,), names | members)
    _native.call_through_function(subclass)
    return object.__new__(subclass)
