"""Digests of all that goes into a kernel. They depend on neither the machine nor Triton's release."""

from __future__ import annotations

import ast
import enum
import functools
import hashlib
import importlib
import inspect
import linecache
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import triton.language as tl
from triton.runtime.jit import JITFunction

from .._export.kernel import Kernel
from .._export.python_code import captured_by, code_objects, is_jit, is_library
from .._export.values import spell_value
from .._export.variants import label_of

_STRING_OR_COMMENT = re.compile(r"""(("{3}|'{3}|"|')(?:\\.|[^\\])*?\2)|#[^\n]*""", re.DOTALL)
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*(?:\s*\.\s*\w+)*")
_IMPORTED = re.compile(r"^\s*(?:from|import) +([\w.]+)", re.MULTILINE)
_DEEPEST = 64


def _hashed(parts: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="backslashreplace")).hexdigest()[:16]


def _is_users_method(value: Any) -> bool:
    """Not one that `dataclass` or `Enum` wrote."""
    function = value.fget if isinstance(value, property) else value
    return is_jit(value) or (
        inspect.isfunction(function)
        and not function.__code__.co_filename.startswith("<")
        and not is_library(function.__globals__.get("__name__"))
    )


@functools.lru_cache(maxsize=64)
def _definitions(source: str) -> dict[int, str]:
    """The functions that start on each line, without comments or layout."""
    found: dict[int, str] = {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, (ast.Lambda, ast.FunctionDef)):
            line = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
            found[line] = f"{found.get(line, '')}{ast.unparse(node)}\n"
    return found


def _text_of(function: Any) -> str:
    code = function.__code__
    if text := _definitions("".join(linecache.getlines(code.co_filename))).get(code.co_firstlineno):
        return text
    parts = [
        (
            own.co_code.hex(),
            [part for part in own.co_consts if not inspect.iscode(part)],
            own.co_names,
            own.co_freevars,
        )
        for own in code_objects(code)
    ]
    return repr(parts)


class _Contents:
    """Collects the source of all that a value leads to, and apart from it the values that it names."""

    def __init__(self, *roots: Any) -> None:
        self.texts: list[str] = []
        self.values: list[str] = []
        self.globals: list[tuple[str, Any]] = []  # The names that may be values, each with its function.
        self._numbers: dict[int, tuple[int, Any]] = {}
        for root in roots:
            self._add("", root, 0)

    @property
    def digest(self) -> str:
        return _hashed(self.texts + self.values)

    def _function(self, function: Any, text: str, depth: int) -> None:
        self.texts.append(text)
        captured, local = (
            captured_by(function),
            {*function.__code__.co_varnames, *function.__code__.co_cellvars},
        )
        self._add("defaults", (function.__defaults__, function.__kwdefaults__), depth)
        for module in _IMPORTED.findall(_STRING_OR_COMMENT.sub("", text)):
            with suppress(ImportError):
                self._add(
                    module, importlib.import_module(module, function.__globals__.get("__package__")), depth
                )
        parameters = function.__code__.co_varnames[: function.__code__.co_argcount]
        paths = _NAME.findall(_STRING_OR_COMMENT.sub(r"\1", text))
        for path in sorted({"".join(path.split()) for path in paths}):
            name, *attributes = path.split(".")
            scope = captured if name in captured else function.__globals__
            if (
                name in parameters
                or name not in scope
                or (name == function.__name__ and name not in captured)
            ):
                continue
            value = scope[name]
            # Unlike Python, Triton reads the global until a local of that name has been assigned.
            if name in local and not (isinstance(value, (tl.constexpr, tl.dtype)) or is_jit(value)):
                continue
            if not (isinstance(value, ModuleType) or is_jit(value) or inspect.isfunction(value)):
                self.globals.append((name, function))
            while attributes and isinstance(value, ModuleType) and not is_library(value.__name__):
                value = getattr(value, attributes.pop(0), None)
            self._add(path, value, depth)

    def _parts(self, value: Any) -> Iterable[tuple[Any, Any]]:
        if isinstance(value, functools.partial):
            return enumerate((value.func, value.args, value.keywords))
        if isinstance(value, (tuple, list)):
            return zip(getattr(value, "_fields", range(len(value))), value, strict=True)
        if isinstance(value, dict):
            return [(spell_value(key), part) for key, part in value.items()]
        if isinstance(value, ModuleType):
            kinds = (int, float, str, tuple, type, FunctionType, tl.constexpr, tl.dtype)
            own = {} if is_library(value.__name__) else vars(value)
            return sorted(
                (key, part)
                for key, part in own.items()
                if not key.startswith("__") and (isinstance(part, kinds) or is_jit(part))
            )
        if hasattr(type(value), "__func__") or (
            callable(value) and "__wrapped__" in getattr(value, "__dict__", ())
        ):
            return [("wrapped", getattr(value, "__func__", None) or value.__wrapped__)]
        if isinstance(value, property):
            return [("getter", value.fget)]
        if isinstance(value, (enum.Enum, enum.EnumMeta)):
            members: Any = value if isinstance(value, enum.EnumMeta) else [value]
            methods = vars(value if isinstance(value, enum.EnumMeta) else type(value)).items()
            return [(member.name, member.value) for member in members] + [
                (key, part) for key, part in methods if _is_users_method(part)
            ]
        kind = value if isinstance(value, type) else type(value)
        if is_library(kind.__module__) and kind.__name__ != "SimpleNamespace":
            return []
        own = {
            key: part
            for key, part in getattr(value, "__dict__", {}).items()
            if not key.startswith(("__", "_abc")) or key == "__init__" or _is_users_method(part)
        }
        own |= {key: getattr(value, key, None) for key in getattr(kind, "__slots__", ()) if kind is not value}
        return [*own.items(), ("class", kind.__bases__ if kind is value else kind)]

    def _add(self, name: str, value: Any, depth: int) -> None:
        value = value.value if isinstance(value, tl.constexpr) else value
        if isinstance(value, (type(None), int, float, str, bytes, tl.dtype)):
            self.values.append(f"{name} = {spell_value(value)}")
        elif isinstance(value, (set, frozenset)):
            self.values.append(f"{name} = {sorted(map(spell_value, value))}")
        elif not isinstance(value, tuple) and (id(value) in self._numbers or depth > _DEEPEST):
            self.values.append(f"{name} is {self._numbers.get(id(value), (-1,))[0]}")
        else:
            if not isinstance(value, tuple):
                self._numbers[id(value)] = len(self._numbers), value
            self._add_object(name, value, depth + 1)

    def _add_object(self, name: str, value: Any, depth: int) -> None:
        function = value.fn if is_jit(value) else value
        is_users = inspect.isfunction(function) and not is_library(function.__globals__.get("__name__"))
        if is_jit(value) and not value.__module__.startswith("triton."):
            hints = [
                (own.do_not_specialize, own.do_not_specialize_on_alignment)
                for own in getattr(value, "params", ())
            ]
            flags = [bool(getattr(value, flag, False)) for flag in ("noinline", "debug")]
            self.values.append(f"{name} has {flags} {hints}")
            self._function(function, value.src, depth)
        elif is_users:
            self._function(function, _text_of(function), depth)
        elif parts := list(self._parts(value)):
            for key, part in parts:
                self._add(f"{name}.{key}", part, depth)
        else:
            self.values.append(f"{name} = {getattr(value, '__name__', None) or spell_value(value)}")


def _module_of(function: Any) -> str:
    """A script and its spawned children give their main module different names."""
    module = str(function.__globals__.get("__name__"))
    return module if "." in module else Path(function.__code__.co_filename).stem


def place_of(value: Any, depth: int = 0) -> str:
    """Where a function comes from. The ones that one factory makes differ in what they captured."""
    function = value.fn if is_jit(value) else value
    if isinstance(value, ModuleType):
        return value.__name__
    if not inspect.isfunction(function):
        return spell_value(value.value if isinstance(value, tl.constexpr) else value)
    captured = captured_by(function).items() if depth < 4 else ()
    listed = ", ".join(f"{name}={place_of(part, depth + 1)}" for name, part in captured)
    return f"{_module_of(function)}:{function.__qualname__}{f'({listed})' if listed else ''}"


def digest_of(value: Any) -> str:
    """Of a @triton.jit function with all that it reaches, or of any other constant."""
    return _Contents(value).digest


def examine(function: Any) -> tuple[str, list[tuple[str, Any]]]:
    """Its digest, and each name of a value that it or a helper reads, with that Python function."""
    contents = _Contents(function)
    return contents.digest, contents.globals


def host_digests(kernel: Kernel, arch: str) -> dict[str, str]:
    """The host code's text is one for all targets. Its configs and the values that it reads may not be."""
    tuner, place, hooks = kernel.tuner, place_of(kernel.function), kernel.host_hooks
    found = {
        f"{place}, {role} from {_module_of(hook)}": _hashed(_Contents(hook).texts[:1])
        for role, hook in hooks.items()
        if inspect.isfunction(hook)
    }
    own_runs = [
        vars(layer).get("run") or type(layer).run for layer in kernel.wrappers if hasattr(layer, "run")
    ]
    # Only a library's wrapper of Triton's own class comes and goes with what else the program imports.
    texts = [_text_of(run) for run in own_runs if inspect.isfunction(run) and not is_library(run.__module__)]
    configs = [(label_of(config), config.pre_hook) for config in kernel.configs]
    settings = [list(getattr(tuner, name, ())) for name in ("keys", "reset_to_zero")]
    return found | {f"{place} on {arch}": digest_of([hooks, configs, settings, texts])}


def format_1_identity(function: Any) -> tuple[str, str]:
    """The origin and digest by which recordings in format 1 know a kernel. They miss some edits."""
    sources: dict[int, str] = {}
    pending = [function]
    while pending:
        own = pending.pop()
        sources[id(own)] = own.src
        for name in sorted(set(re.findall(r"\w+", own.src))):
            value = own.fn.__globals__.get(name)
            if isinstance(value, tl.constexpr):
                sources[id(own)] += f"\n{name} = {spell_value(value.value)}"
            elif isinstance(value, JITFunction) and id(value) not in sources:
                pending += [] if value.__module__.startswith("triton.") else [value]
    return f"{Path(function.fn.__code__.co_filename).name}:{function.fn.__qualname__}", _hashed(
        sorted(sources.values())
    )
