"""An exported function as a Python callable. Only the first call of each kind runs any of this."""

from __future__ import annotations

import inspect
import numbers
import re
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

import torch

from .. import _native
from .._export import packed
from . import context, paths, wrapper  # noqa: F401 (it completes the class)
from .teacher import MOST_KINDS, Refusal
from .torch_calls import DTYPES

_SEQUENCES = ("tuple", "list", "size")


def load_function(manifest: dict[str, Any], binaries: Mapping[str, bytes], held: Mapping[str, Any]) -> Any:
    binder = _Binder(manifest, binaries, held)
    made = _native.make_function(binder, None, binder.name, False)
    vars(made).update(__name__=binder.name, __qualname__=binder.name, __signature__=binder.signature)
    return made


def _value_of(tree: Mapping[str, Any]) -> Any:
    """Of a tree that names no parameter."""
    ((what, content),) = tree.items()
    if what in _SEQUENCES:
        return {"tuple": tuple, "list": list, "size": torch.Size}[what](map(_value_of, content))
    if what == "dict":
        return {_value_of(key): _value_of(value) for key, value in content}
    return paths.constant_of(tree)


def _has_parameters(tree: Any) -> bool:
    if isinstance(tree, dict):
        return "parameter" in tree or any(map(_has_parameters, tree.values()))
    return isinstance(tree, list) and any(map(_has_parameters, tree))


def _signature_of(call: Sequence[Mapping[str, Any]]) -> inspect.Signature:
    """A constant may be left out."""
    parameters, may_have_default = [], True
    for one in reversed(call):
        default: Any = inspect.Parameter.empty
        if not _has_parameters(one["value"]):
            default = _value_of(one["value"])
        elif one["default"] is not None:
            default = _value_of(one["default"])
        if one["is_keyword"]:
            parameters.append(inspect.Parameter(one["name"], inspect.Parameter.KEYWORD_ONLY, default=default))
            continue
        may_have_default = may_have_default and default is not inspect.Parameter.empty
        default = default if may_have_default else inspect.Parameter.empty
        parameters.append(
            inspect.Parameter(one["name"], inspect.Parameter.POSITIONAL_OR_KEYWORD, default=default)
        )
    return inspect.Signature(parameters[::-1])


class _Mark:
    """Stands for the leaf of a call that has this index."""

    def __init__(self, index: int, value: Any) -> None:
        self.index, self.value = index, value


def _marked(value: Any, found: list[_Mark]) -> Any:
    """With a mark for each leaf, in the order of call_key.hpp."""
    if type(value) is dict:
        return {key: _marked(item, found) for key, item in value.items()}
    if type(value) in (tuple, list) or (isinstance(value, tuple) and hasattr(value, "_fields")):
        return [_marked(item, found) for item in value]
    if isinstance(value, (tuple, list, dict)) and type(value) is not torch.Size:
        # It is known by its identity alone, so a later call would get the items that it has now.
        raise TypeError(f"a {type(value).__name__} is not a plain tuple, list or dict")
    if isinstance(value, torch.Tensor):
        if seen := [mark for mark in found if mark.value is value]:
            return seen[0]
    elif type(value) is not float and (type(value) is not int or not -(1 << 63) <= value < 1 << 63):
        return value
    found.append(_Mark(len(found), value))
    return found[-1]


class _Binder:
    """A loaded function's teacher: it matches a kind of call with the parameters, or says what is wrong."""

    def __init__(
        self, manifest: dict[str, Any], binaries: Mapping[str, bytes], held: Mapping[str, Any]
    ) -> None:
        self.name, self._manifest, self._function = str(manifest["name"]), manifest, manifest["function"]
        self.kinds: list[Any] = []
        self._kept: dict[Any, Any] = {}
        backends = [name for name in ("hip", "cuda") if packed.function_targets(manifest, name)]
        self._platform = context.platform_for(self.name, backends)
        self._context = context.make_context(self._platform, None)
        self.signature = _signature_of(self._function["call"])
        self._program = paths.make_program(manifest, binaries, self._platform.backend)
        self._described: dict[Any, Any] = {}
        self._describe(torch.device(self._platform.device_type))  # Damage shows now.
        self._held = held if isinstance(held, dict) else dict(held)
        self._keys = [(one, self._key_of(one)) for one in self._function["parameters"] if one["held"]]
        labels: dict[str, str] = {}
        for one, key in self._keys:
            if key in labels:  # A state_dict spells some labels alike.
                self._raise(
                    ValueError,
                    f"held: expected a tensor each for '{labels[key]}' and '{one['label']}', got one",
                )
            labels[key] = one["label"]

    def context(self) -> Any:
        return self._context

    def miss(self, kind: Any, is_stale: bool, leaves: Any, objects: Any, args: Any, kwargs: Any) -> None:
        path = self._bind(args, kwargs)
        _native.teach(kind, (), (), (path,), None)
        if kind not in self._kept:
            if len(self.kinds) >= MOST_KINDS:
                del self._kept[self.kinds.pop(0)]
            self._kept[kind] = objects
            self.kinds.append(kind)

    def refuse(self, refusal: Refusal, args: Any, kwargs: Any) -> NoReturn:
        self._bind(args, kwargs)
        self._raise(TypeError, f"expected a call that it can take apart, got one with an {refusal[0]}")

    def _raise(self, error: type[Exception], message: str) -> NoReturn:
        raise error(f"tlaunch: function '{self.name}': {message}") from None

    def _key_of(self, parameter: Mapping[str, Any]) -> str:
        label = parameter["label"]
        dotted = re.sub(r"\[(['\"]?)(.*?)\1\]", r".\2", label).removeprefix(".")  # as a state_dict spells it
        spellings = (label, dotted, dotted.removeprefix("self."), parameter["name"])
        if (key := next((one for one in spellings if one in self._held), None)) is None:
            given = ", ".join(map(repr, list(self._held)[:8])) + ", ..." * (len(self._held) > 8)
            self._raise(ValueError, f"held: expected a tensor named '{dotted}', got {given or 'none'}")
        self._check_type(f"held tensor '{key}'", parameter, self._held[key])
        return str(key)

    def _describe(self, device: Any) -> Any:
        if device not in self._described:
            self._described[device] = paths.describe_program(self._manifest, self._platform.backend, device)
        return self._described[device]

    def _check_type(self, label: str, parameter: Mapping[str, Any], value: Any) -> None:
        if not isinstance(value, torch.Tensor):
            self._raise(TypeError, f"{label}: expected a tensor, got {type(value).__name__}")
        if value.dtype != DTYPES.get(parameter["type"]):
            wanted = DTYPES.get(parameter["type"], parameter["type"])
            self._raise(TypeError, f"{label}: expected a tensor of {wanted}, got one of {value.dtype}")

    def _match(
        self, label: str, tree: Mapping[str, Any], given: Any, found: dict[int, Any], pinned: Any
    ) -> None:
        """Notes what was given for each parameter, and the leaves that must equal a constant."""
        ((what, content),) = tree.items()
        value = given.value if isinstance(given, _Mark) else given
        if what == "parameter":
            found[content] = given
        elif what in _SEQUENCES:
            if not isinstance(given, (tuple, list)) or len(given) != len(content):
                got = f"one of {len(given)}" if isinstance(given, (tuple, list)) else type(value).__name__
                self._raise(TypeError, f"{label}: expected a sequence of {len(content)}, got {got}")
            for index, item in enumerate(content):
                self._match(f"{label}[{index}]", item, given[index], found, pinned)
        elif what == "dict":
            items = {_value_of(key): item for key, item in content}
            if not isinstance(given, dict) or given.keys() != items.keys():
                got = f"one of {list(given)}" if isinstance(given, dict) else type(value).__name__
                self._raise(TypeError, f"{label}: expected a dict of {list(items)}, got {got}")
            for key, item in items.items():
                self._match(f"{label}[{key!r}]", item, given[key], found, pinned)
        elif type(value) is not type(constant := paths.constant_of(tree)) or repr(value) != repr(constant):
            got = "a tensor" if isinstance(value, torch.Tensor) else repr(value)[:60]
            self._raise(ValueError, f"{label}: expected {constant!r}, as it was exported, got {got}")
        elif isinstance(given, _Mark):
            pinned.append((given.index, constant))

    def _number(self, label: str, parameter: Mapping[str, Any], value: Any) -> int | float:
        is_integer = not DTYPES[parameter["type"]].is_floating_point
        if not issubclass(type(value), numbers.Integral if is_integer else numbers.Real):
            wanted = "an integer" if is_integer else "a number"
            self._raise(TypeError, f"{label}: expected {wanted}, got {type(value).__name__}")
        if is_integer and not -(1 << 63) <= value < 1 << 63:
            self._raise(OverflowError, f"{label}: expected an integer of 64 bits, got a larger one")
        return int(value) if is_integer else float(value)

    def _device_of(self, tensors: Mapping[str, Any]) -> Any:
        """That of the first tensor, on which all must be."""
        index = None if self._platform.device_type == "cpu" else self._platform.current_device()
        own = (one.device for one in tensors.values() if one.device.type == self._platform.device_type)
        device = next(own, torch.device(self._platform.device_type, index))
        for label, tensor in tensors.items():
            if (problem := context.why_not_this_tensor(tensor, device)) is None:
                continue
            if problem[0] == context.GRADIENT:
                self._raise(
                    RuntimeError, f"{label} needs a gradient, which it cannot give: use torch.no_grad()"
                )
            error = TypeError if problem[0] == context.SUBCLASS else ValueError
            self._raise(error, f"{label}: expected a plain tensor on {device}, got {problem[1]}")
        if self._function["operators"] and torch._C._is_any_autocast_enabled():
            self._raise(RuntimeError, "expected autocast to be off, since it would change the operators")
        return device

    def _bind(self, args: Any, kwargs: Any) -> Any:
        try:
            marked, named = _marked([args, kwargs], [])
            bound = self.signature.bind(*marked, **named)
        except (TypeError, RecursionError) as error:
            self._raise(TypeError, f"expected the arguments {self.signature}: {error}")
        bound.apply_defaults()
        found: dict[int, Any] = {}
        pinned: list[tuple[int, Any]] = []
        for one in self._function["call"]:
            self._match(
                f"argument '{one['name']}'", one["value"], bound.arguments[one["name"]], found, pinned
            )

        sources, fixed, tensors = [], [], {}
        for index, parameter in enumerate(self._function["parameters"][: len(found)]):
            given, label = found[index], f"argument '{parameter['label']}'"
            value = given.value if isinstance(given, _Mark) else given
            if parameter["is_tensor"]:
                self._check_type(label, parameter, value)
                tensors[label] = value
            else:
                value = self._number(label, parameter, value)
            if not isinstance(given, _Mark):
                fixed.append(value)
            sources.append(given.index if isinstance(given, _Mark) else ~(len(fixed) - 1))
        for parameter, key in self._keys:
            tensors[f"held tensor '{key}'"] = self._held.get(key)
            self._check_type(f"held tensor '{key}'", parameter, self._held.get(key))
        held = [(self._held, key) for _, key in self._keys]
        described = self._describe(self._device_of(tensors))
        return paths.make_path(
            self._program, described, sources=sources, held=held, fixed=fixed, pinned=pinned, raises=True
        )
