"""What a function holds: all that its closure, its globals and its objects lead to."""

from __future__ import annotations

import dis
import functools
import inspect
import io
import random
import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import torch
import triton
from triton.runtime.autotuner import Autotuner, Heuristics

from .._export.python_code import code_objects, is_jit, is_library
from .places import ABSENT, PLAIN, Attributes, dictionary_of, is_equal, is_frozen, read, slots_of
from .refusals import UNSUPPORTED, Untraceable

_MOST_OBJECTS = 200_000
_MOST_WATCHED_ITEMS = 256  # A larger container is a table of data, of which only the tensors matter.
_MODULE_MEMBERS = ("_parameters", "_buffers", "_modules")
_MODULE_HOOKS = ("_forward_pre_hooks", "_forward_hooks")
_MODULE_MACHINERY = frozenset(vars(torch.nn.Module())) - {"training", *_MODULE_MEMBERS, *_MODULE_HOOKS}
_ALWAYS_CALLED = ("__call__", "forward", "__getattr__", "__getitem__", "__iter__")
_HOLD_USERS_VALUES = ("argparse", "collections", "optparse", "types")  # Of Python's own library.


def _is_kernel(value: Any) -> bool:
    return issubclass(type(value), triton.KernelInterface) or is_jit(value)


def _is_stream(value: Any) -> bool:
    is_random = isinstance(value, random.Random) or type(value).__module__.startswith("numpy.random")
    return is_random or (issubclass(type(value), Iterator) and not isinstance(value, io.IOBase))


def _is_installed(code: Any) -> bool:
    """Of a function or a module."""
    is_function = isinstance(code, FunctionType)
    file = code.__code__.co_filename if is_function else getattr(code, "__dict__", {}).get("__file__")
    return "-packages" in str(file)


def _is_users(owner: type | ModuleType) -> bool:
    name = owner.__module__ if isinstance(owner, type) else owner.__name__
    module = sys.modules.get(name) if isinstance(owner, type) else owner
    return not is_library(name) and not _is_installed(module)


def _hooks_of(kernel: Any) -> Iterator[FunctionType]:
    """The user's own functions that its decorators call at each launch."""
    while isinstance(kernel, (Autotuner, Heuristics)):
        is_tuner = isinstance(kernel, Autotuner)
        hooks = [config.pre_hook for config in kernel.configs] if is_tuner else kernel.values.values()
        yield from (own for own in hooks if isinstance(own, FunctionType) and not _is_installed(own))
        kernel = kernel.fn


@functools.lru_cache(4096)
def _globals_of(code: CodeType) -> dict[str, bool]:
    """Those that it names, and whether it sets each. pytest adds some that are no identifiers."""
    found: dict[str, bool] = {}
    for step in (step for inner in code_objects(code) for step in dis.get_instructions(inner)):
        if step.opname.endswith("_GLOBAL") and step.argval.isidentifier():
            found[step.argval] = found.get(step.argval, False) or step.opname != "LOAD_GLOBAL"
    return found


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
        self.tensors: dict[int, Held] = {}  # By the id that each had.
        # A path is right for as long as each place has this object, and each container this length.
        self.places: list[tuple[Any, Any, Any]] = []
        self.lengths: list[tuple[Any, int]] = []
        # What a trace might change, each with a label.
        self.writable: list[tuple[str, Any, Any]] = []
        self.resizable: list[tuple[str, Any]] = []
        self.streams: list[tuple[str, Any]] = []
        self.calling_type: list[dict[str, Any]] = []  # The globals of the functions that call type().

        self._seen: dict[Any, Any] = {}
        self._names = set(taken)
        self._spoken: dict[str, None] = {}  # Every name in the code so far.
        self._owners: dict[Any, str] = {}  # The user's own classes and modules, each with a label.
        self._pending: deque[tuple[str, Any, tuple[str, ...]]] = deque((*root, ()) for root in roots.items())
        while self._pending:  # Breadth first, so that each tensor gets its shortest label.
            if len(self._seen) > _MOST_OBJECTS:
                raise Untraceable(UNSUPPORTED, f"it holds more than {_MOST_OBJECTS} objects", "")
            self._visit(*self._pending.popleft())
            if not self._pending:
                self._visit_owners()
        self._seen.clear()  # It would keep a model alive.
        self._owners.clear()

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

    def watch(self, container: Any, key: Any) -> None:
        if (value := read(container, key)) is not ABSENT:
            self.places.append((container, key, value))

    def _follow(
        self, label: str, container: Any, key: Any, names: tuple[str, ...] = (), has_fixed_code: bool = False
    ) -> None:
        """`names` are those in the code that led here, which may be attributes of a module or a class."""
        label, value = label.removeprefix("."), read(container, key)
        if isinstance(value, (ModuleType, type)):
            self._pending.append((label, value, names))
        if value is ABSENT or not self._is_new(container, key):
            return
        self.writable.append((label, self._seen.get((id(container), Attributes), container), key))
        if isinstance(value, torch.Tensor):
            self._hold(label, container, key, value)
            if vars(value):  # Some libraries keep scales there, and another tensor would have its own.
                self.watch(container, key)
                self._pending.append((label, vars(value), ()))
            else:
                self.resizable.append((label, vars(value)))
            return
        if isinstance(value, ModuleType):
            is_import = isinstance(container, dict) and "__name__" in container and not _is_users(value)
            is_fixed = has_fixed_code or is_import
        else:
            is_fixed = has_fixed_code and (callable(value) or _is_kernel(value))
        if not is_fixed:
            self.watch(container, key)
        if not isinstance(value, (*PLAIN, ModuleType, type)):
            self._pending.append((label, value, names))

    def _visit_items(self, label: str, container: Any, keys: Iterable[Any] = (), spell: str = "") -> None:
        self.lengths.append((container, len(container)))
        self.resizable.append((label, container))
        for key in list(keys):
            if len(container) <= _MOST_WATCHED_ITEMS or not isinstance(read(container, key), (*PLAIN, tuple)):
                self._follow(spell.format(label, key), container, key)

    def _visit_function(self, function: FunctionType) -> None:
        code, scope, is_users = (
            function.__code__,
            function.__globals__,
            not is_library(function.__globals__.get("__name__")),
        )
        names = tuple(dict.fromkeys(name for inner in code_objects(code) for name in inner.co_names))
        is_fixed = _is_installed(function)  # Watching all of a library's code would slow each call.
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            if is_users or callable(read(cell, None)):
                self._follow(name, cell, None, names, is_fixed)
        if not is_users:
            return
        self._spoken |= dict.fromkeys(names)
        for name, is_set in _globals_of(code).items():
            self._follow(name, scope, name, names, is_fixed)
            self.writable += [(name, scope, name)] * (is_set and name not in scope)
        self.calling_type += [scope] * ("type" in _globals_of(code) and "type" not in scope)
        self.resizable.append((function.__name__, vars(function)))
        for name in (name for name in vars(function) if not name.startswith("__")):
            self._follow(f"{function.__name__}.{name}", vars(function), name, names, is_fixed)
        self._pending.append((f"{function.__name__}.default", function.__defaults__ or (), ()))
        self._pending.append((function.__name__, function.__kwdefaults__, ()))

    def _visit_class(self, label: str, kind: type, names: Iterable[str]) -> None:
        """Only the members that are named, since a class's others may lead to a whole library."""
        owners = [owner for owner in kind.__mro__ if not is_library(owner.__module__)]
        for owner in filter(_is_users, owners):
            if self._is_new(owner, "length"):  # A new member would hide an inherited one.
                self.lengths += [(dictionary_of(owner), len(vars(owner)))] * (owner is not owners[-1])
                self._owners[owner] = label
        for name in (
            name for name in (*names, *_ALWAYS_CALLED) if owners and self._is_new(kind, "member", name)
        ):
            if name not in vars(kind):
                self.writable.append((f"{kind.__name__}.{name}", Attributes(kind), name))
            for owner in (owner for owner in owners if name in vars(owner)):
                members = dictionary_of(owner)
                self._seen[id(members), Attributes] = Attributes(owner)
                self._follow(f"{owner.__name__}.{name}", members, name)
                member = members[name]
                member = member.fget if isinstance(member, property) else getattr(member, "__func__", member)
                if isinstance(member, FunctionType):
                    self._visit_class(
                        label, kind, getattr(inspect.unwrap(member), "__code__", member.__code__).co_names
                    )
                    self._pending.append((label, member, ()))

    def _visit_owners(self) -> None:
        """Any code may have been handed an object, as an argument or as an attribute of another."""
        for owner, label in list(self._owners.items()):
            names = (name for name in self._spoken if name in vars(owner) and not name.startswith("__"))
            if new := tuple(name for name in names if self._is_new(owner, "spoken", name)):
                self._pending.append((label, owner, new))

    def _visit_object(self, label: str, value: Any, names: tuple[str, ...]) -> None:
        module, is_network = type(value).__module__, isinstance(value, torch.nn.Module)
        members = getattr(value, "__dict__", None)
        if not is_network and is_library(module) and module not in _HOLD_USERS_VALUES:
            self._pending.append((label, (members or {}).get("__wrapped__"), ()))
            return
        for name in slots_of(value):
            if is_frozen(value):
                self._follow(f"{label}.{name}", [getattr(value, name, None)], 0, names)
            else:  # No call could tell that it has changed, so a tensor in it is not held.
                self.writable.append((f"{label}.{name}".removeprefix("."), Attributes(value), name))
        if not isinstance(members, dict) or type(value).__name__ == "OrderedDict":
            return
        self._visit_items(label, members)
        for name in list(members):
            if is_network and name in _MODULE_MEMBERS:
                is_listed = all(str(key).isdecimal() for key in members[name])
                self._visit_items(label, members[name], members[name], "{}[{}]" if is_listed else "{}.{}")
            elif is_network and name in _MODULE_HOOKS:
                self._pending += [
                    (f"{label}.{name}", members[name], ()),
                    (name, getattr(torch.nn.modules.module, f"_global{name}"), ()),
                ]
            elif not is_network or name not in _MODULE_MACHINERY:
                self._follow(f"{label}.{name}", members, name, names)

    def _visit(self, label: str, value: Any, names: tuple[str, ...]) -> None:
        if _is_kernel(value):  # Its state is its tuning and its binaries.
            self._pending += [(label, hook, ()) for hook in _hooks_of(value)]
            return
        if isinstance(value, ModuleType):
            if _is_users(value):
                self._owners.setdefault(value, label)
            is_installed = _is_installed(value)
            for name in names if not is_library(value.__name__) and self._is_new(value, names) else ():
                self._follow(f"{label}.{name}", vars(value), name, names, is_installed)
                self.writable += [(f"{label}.{name}", vars(value), name)] * (
                    name not in vars(value) and not is_installed
                )
            return
        self._visit_class(label, value if isinstance(value, type) else type(value), names)
        if isinstance(value, (*PLAIN, type, torch.Tensor)) or not self._is_new(value):
            return
        if isinstance(value, FunctionType):
            self._visit_function(value)
        elif isinstance(value, MethodType):
            code = getattr(inspect.unwrap(value.__func__), "__code__", None)
            self._pending += [
                (label, value.__self__, code.co_names if code else ()),
                (label, value.__func__, ()),
            ]
        elif isinstance(value, functools.partial):
            self._pending += [(label, part, ()) for part in (value.func, value.args, value.keywords)]
        elif _is_stream(value):
            self.streams.append((label, value))
        else:
            if isinstance(value, tuple):
                for index in (index for index, item in enumerate(value) if not isinstance(item, PLAIN)):
                    self._follow(f"{label}[{index}]", [value[index]], 0)
            elif isinstance(value, (dict, list, set, deque)):
                keys = value if isinstance(value, dict) else range(len(value) * isinstance(value, list))
                self._visit_items(label, value, keys, "{}[{!r}]")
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
