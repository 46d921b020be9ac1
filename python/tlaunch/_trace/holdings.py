"""What a function holds: all that its closure, its globals and its objects lead to."""

from __future__ import annotations

import enum
import functools
import inspect
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import CellType, FunctionType, MethodType, ModuleType
from typing import Any

import torch
import triton

from .._export.python_code import code_objects, is_jit, is_library
from .refusals import CHANGES_STATE, UNSUPPORTED, Untraceable

_MOST_OBJECTS = 200_000
_MOST_WATCHED_ITEMS = 256  # A larger container is a table of data, of which only the tensors matter.
_PLAIN = (type(None), bool, int, float, str, bytes, enum.Enum, torch.dtype, torch.device)
_MODULE_MEMBERS = ("_parameters", "_buffers", "_modules")
_MODULE_HOOKS = ("_forward_pre_hooks", "_forward_hooks")
_MODULE_MACHINERY = frozenset(vars(torch.nn.Module())) - {"training", *_MODULE_MEMBERS, *_MODULE_HOOKS}
_ALWAYS_CALLED = ("__call__", "forward", "__getattr__", "__getitem__", "__iter__")
_ABSENT = object()


def read(container: Any, key: Any) -> Any:
    try:
        return container.cell_contents if isinstance(container, CellType) else container[key]
    except (LookupError, ValueError):
        return _ABSENT


def _write(container: Any, key: Any, value: Any) -> None:
    if isinstance(container, CellType):
        container.cell_contents = value
    else:
        container[key] = value


def is_equal(a: Any, b: Any) -> bool:
    if type(a) is tuple and type(b) is tuple:
        return len(a) == len(b) and all(map(is_equal, a, b))
    return a is b or (type(a) is type(b) and isinstance(a, _PLAIN) and repr(a) == repr(b))


def slots_of(value: Any) -> list[str]:
    owners = (owner for owner in type(value).__mro__ if not is_library(owner.__module__))
    return [name for owner in owners for name, own in vars(owner).items() if inspect.ismemberdescriptor(own)]


def _is_frozen(value: Any) -> bool:
    return bool(getattr(getattr(value, "__dataclass_params__", None), "frozen", False))


def can_change_unseen(value: Any) -> bool:
    """As an array or a set can, or an object with slots."""
    is_opaque = type(value).__hash__ is None and not hasattr(value, "__dict__")
    return (is_opaque or bool(slots_of(value))) and not _is_frozen(value) and not isinstance(value, slice)


@dataclass
class _Slots:
    owner: Any

    def __getitem__(self, name: str) -> Any:
        return getattr(self.owner, name, _ABSENT)

    def __setitem__(self, name: str, value: Any) -> None:
        delattr(self.owner, name) if value is _ABSENT else setattr(self.owner, name, value)


def _is_kernel(value: Any) -> bool:
    return issubclass(type(value), triton.KernelInterface) or is_jit(value)


@dataclass
class Held:
    name: str
    label: str
    container: Any
    key: Any

    @property
    def tensor(self) -> Any:
        return read(self.container, self.key)


class Holdings:
    def __init__(self, roots: dict[str, Any], taken: Iterable[str]) -> None:
        """No tensor gets one of the names that are `taken`."""
        self.places: list[tuple[Any, Any, Any]] = []
        self.lengths: list[tuple[Any, int]] = []
        self.tensors: dict[int, Held] = {}  # By the id that each had.
        self._labels: dict[int, str] = {}
        self._containers: dict[int, str] = {}  # Their labels, by id.
        self._slots: list[tuple[str, Any, Any]] = []
        self._seen: dict[Any, Any] = {}
        self._names = set(taken)
        self._pending: deque[tuple[str, Any, tuple[str, ...]]] = deque(
            (label, root, ()) for label, root in roots.items()
        )
        while self._pending:  # Breadth first, so that each tensor gets its shortest label.
            if len(self._seen) > _MOST_OBJECTS:
                raise Untraceable(UNSUPPORTED, f"it holds more than {_MOST_OBJECTS} objects", "")
            self._visit(*self._pending.popleft())
        self._seen.clear()  # It would keep a model alive.

    def _is_new(self, owner: Any, *key: Any) -> bool:
        is_new = (id(owner), *key) not in self._seen
        self._seen.setdefault((id(owner), *key), owner)
        return is_new

    def _hold(self, label: str, container: Any, key: Any, tensor: Any) -> None:
        if (first := self.tensors.get(id(tensor))) is not None:  # It is one parameter only while they agree.
            self.places += [(first.container, first.key, tensor), (container, key, tensor)]
            return
        name = re.sub(r"\W+", "_", label, flags=re.ASCII).strip("_")
        name = name if name.isidentifier() else f"held_{name}"
        while name in self._names:
            name += "_"
        self._names.add(name)
        self.tensors[id(tensor)] = Held(name, label, container, key)

    def _follow(self, label: str, container: Any, key: Any, names: tuple[str, ...] = ()) -> None:
        """`names` are those in the code that led here, which may be attributes of a module or a class."""
        value = read(container, key)
        if value is not _ABSENT and isinstance(value, (ModuleType, type)):
            self._pending.append((label, value, names))
        if value is _ABSENT or not self._is_new(container, key):
            return
        if isinstance(value, torch.Tensor):
            self._hold(label, container, key, value)
            return
        is_code = isinstance(value, (FunctionType, ModuleType, type)) or _is_kernel(value)
        if not is_code or "__builtins__" not in (container if isinstance(container, dict) else ()):
            self.places.append((container, key, value))
            self._labels[len(self.places) - 1] = label
        if not isinstance(value, (*_PLAIN, ModuleType, type)):
            self._pending.append((label, value, names))

    def _watch_length(self, label: str, container: Any) -> None:
        self.lengths.append((container, len(container)))
        self._containers[id(container)] = label

    def _visit_items(self, label: str, container: Any, keys: Iterable[Any], spell: str) -> None:
        self._watch_length(label, container)
        for key in list(keys):
            if len(container) <= _MOST_WATCHED_ITEMS or not isinstance(container[key], (*_PLAIN, tuple)):
                self._follow(spell.format(label, key).removeprefix("."), container, key)

    def _visit_function(self, function: FunctionType) -> None:
        code, is_users = function.__code__, not is_library(str(function.__globals__.get("__name__")))
        names = tuple(dict.fromkeys(name for inner in code_objects(code) for name in inner.co_names))
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            if is_users or callable(read(cell, None)):
                self._follow(name, cell, None, names)
        if is_users:
            for name in filter(str.isidentifier, names):  # pytest adds others, which lead to all its state.
                self._follow(name, function.__globals__, name, names)
            self._pending.append((f"{function.__name__}.default", function.__defaults__ or (), ()))
            self._pending.append((function.__name__, function.__kwdefaults__, ()))

    def _visit_class(self, label: str, kind: type, names: Iterable[str]) -> None:
        """Only the methods that are named, since a class's others may lead to a whole library."""
        for name in (*names, *_ALWAYS_CALLED):
            for owner in kind.__mro__:
                if (
                    name in vars(owner)
                    and not is_library(owner.__module__)
                    and self._is_new(kind, owner, name)
                ):
                    member = vars(owner)[name]
                    member = (
                        member.fget if isinstance(member, property) else getattr(member, "__func__", member)
                    )
                    if isinstance(member, FunctionType):
                        self._visit_class(label, kind, inspect.unwrap(member).__code__.co_names)
                    if not isinstance(member, torch.Tensor):  # Nothing could watch a class's.
                        self._pending.append((f"{label}.{name}", member, ()))

    def _visit_object(self, label: str, value: Any, names: tuple[str, ...]) -> None:
        kind, is_module = type(value), isinstance(value, torch.nn.Module)
        if not is_module and is_library(kind.__module__) and kind.__name__ != "SimpleNamespace":
            self._pending.append((label, getattr(value, "__dict__", {}).get("__wrapped__"), ()))
            return
        for name in slots_of(value):
            if _is_frozen(value):
                self._follow(f"{label}.{name}".removeprefix("."), [getattr(value, name, None)], 0, names)
            else:  # No call could tell that it has changed, so a tensor in it is not held.
                self._slots.append((f"{label}.{name}".removeprefix("."), _Slots(value), name))
        members = getattr(value, "__dict__", {})
        self._visit_items(label, members, (), "")
        for name in list(members):
            if is_module and name in _MODULE_MEMBERS:
                is_listed = all(str(key).isdecimal() for key in members[name])
                self._visit_items(label, members[name], members[name], "{}[{}]" if is_listed else "{}.{}")
            elif not is_module or name not in _MODULE_MACHINERY:
                self._follow(f"{label}.{name}".removeprefix("."), members, name, names)

    def _visit(self, label: str, value: Any, names: tuple[str, ...]) -> None:
        if _is_kernel(value):  # Its state is its tuning and its binaries.
            return
        if isinstance(value, ModuleType):
            for name in names if not is_library(value.__name__) and self._is_new(value, names) else ():
                self._follow(f"{label}.{name}", vars(value), name, names)
            return
        self._visit_class(label, value if isinstance(value, type) else type(value), names)
        if isinstance(value, (*_PLAIN, type, torch.Tensor)) or not self._is_new(value):
            return
        if isinstance(value, FunctionType):
            self._visit_function(value)
        elif isinstance(value, MethodType):
            own = getattr(inspect.unwrap(value.__func__), "__code__", None)
            self._pending += [
                (label, value.__self__, own.co_names if own else ()),
                (label, value.__func__, ()),
            ]
        elif isinstance(value, functools.partial):
            self._pending += [(label, part, ()) for part in (value.func, value.args, value.keywords)]
        elif isinstance(value, tuple):
            for index, item in enumerate(value):
                if not isinstance(item, _PLAIN):
                    self._follow(f"{label}[{index}]", [item], 0)
        elif isinstance(value, (dict, list)):
            keys = value if isinstance(value, dict) else range(len(value))
            self._visit_items(label, value, keys, "{}[{!r}]")
        elif isinstance(value, (set, deque)):
            self._watch_length(label, value)
        else:
            self._visit_object(label, value, names)

    def names(self) -> dict[int, str]:
        return {key: held.name for key, held in self.tensors.items()}

    def in_order(self) -> list[Held]:
        """By their labels, with layers[2] before layers[10]."""
        return sorted(
            self.tensors.values(), key=lambda own: re.sub(r"\d+", lambda found: found[0].zfill(12), own.label)
        )

    def is_current(self) -> bool:
        """Whether all is as it was, but for tensors and for equal values in new objects."""
        now = [(container, key, read(container, key)) for container, key, _ in self.places]
        is_same = (
            all(is_equal(old[2], new[2]) for old, new in zip(self.places, now, strict=True))
            and all(len(container) == length for container, length in self.lengths)
            and all(isinstance(held.tensor, torch.Tensor) for held in self.tensors.values())
        )
        if is_same:
            self.places = now
        return is_same

    def forget(self) -> None:
        """For a function that will not be traced again, so that no change matters."""
        self.places, self.lengths, self.tensors = [], [], {}

    @contextmanager
    def unchanged(self) -> Iterator[list[Any]]:
        """Takes back what a trace changes, which might leave a fake tensor in a real model.

        It refuses all but what looks like a cache being filled. What it gives then has the caches.
        """
        places = [(self._labels.get(at, ""), *place[:2]) for at, place in enumerate(self.places)]
        places += [(held.label, held.container, held.key) for held in self.tensors.values()] + self._slots
        items = [(label, container, key, read(container, key)) for label, container, key in places]
        copies, caches = [(container, container.copy()) for container, _ in self.lengths], list[Any]()
        try:
            yield caches
        finally:
            changes = []  # Each with its label, whether there was nothing before, and what is new.
            for label, container, key, value in items:
                if not is_equal(value, now := read(container, key)):
                    changes.append((label, value is None, [now]))
                    _write(container, key, value)
            for container, copy in (pair for pair in copies if len(pair[0]) != len(pair[1])):
                is_keyed = isinstance(container, (dict, set))
                added = (
                    [container[key] for key in container if key not in copy]
                    if isinstance(container, dict)
                    else []
                )
                changes.append(
                    (self._containers.get(id(container), ""), is_keyed and len(container) > len(copy), added)
                )
                container.clear()
                (container.update if is_keyed else container.extend)(copy)
        for label, is_new, values in changes:
            if not is_new or Holdings({"": values}, ()).tensors:
                raise Untraceable(CHANGES_STATE, f"it changes {label or 'its own object'}", "")
            caches.append(label)
