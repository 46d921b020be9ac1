"""A place is where Python keeps a value: a container and a key."""

from __future__ import annotations

import enum
import gc
import inspect
from dataclasses import dataclass
from types import CellType
from typing import Any

import torch

from .._export.python_code import is_library

ABSENT = object()
PLAIN = (type(None), bool, int, float, str, bytes, enum.Enum, torch.dtype, torch.device)


@dataclass
class Attributes:
    """Those of a class or of an object with slots, as a container."""

    owner: Any

    def __getitem__(self, name: str) -> Any:
        is_class = isinstance(self.owner, type)
        return vars(self.owner)[name] if is_class else getattr(self.owner, name, ABSENT)

    def __setitem__(self, name: str, value: Any) -> None:
        setattr(self.owner, name, value)

    def __delitem__(self, name: str) -> None:
        delattr(self.owner, name)


def dictionary_of(kind: type) -> dict[str, Any]:
    """The very dict behind `vars(kind)`. It is only for reading."""
    (dictionary,) = gc.get_referents(vars(kind))
    return dictionary  # type: ignore[no-any-return]


def read(container: Any, key: Any) -> Any:
    try:
        if isinstance(container, dict):  # A subclass may make up what it lacks.
            return dict.get(container, key, ABSENT)
        return container.cell_contents if isinstance(container, CellType) else container[key]
    except (LookupError, ValueError):
        return ABSENT


def write(container: Any, key: Any, value: Any) -> None:
    if isinstance(container, CellType):
        container.cell_contents = None if value is ABSENT else value
    elif value is ABSENT:
        del container[key]
    elif not isinstance(container, list) or key < len(container):
        container[key] = value


def is_equal(a: Any, b: Any) -> bool:
    if type(a) is tuple and type(b) is tuple:
        return len(a) == len(b) and all(map(is_equal, a, b))
    return a is b or (type(a) is type(b) and isinstance(a, PLAIN) and repr(a) == repr(b))


def slots_of(value: Any) -> list[str]:
    owners = (owner for owner in type(value).__mro__ if not is_library(owner.__module__))
    return [name for owner in owners for name, own in vars(owner).items() if inspect.ismemberdescriptor(own)]


def is_frozen(value: Any) -> bool:
    return bool(getattr(getattr(value, "__dataclass_params__", None), "frozen", False))


def can_change_unseen(value: Any) -> bool:
    """As an array or a set can, or an object with slots."""
    is_opaque = type(value).__hash__ is None and not hasattr(value, "__dict__")
    return (is_opaque or bool(slots_of(value))) and not is_frozen(value) and not isinstance(value, slice)
