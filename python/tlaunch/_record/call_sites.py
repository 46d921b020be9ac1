"""Finds the source of the call that a frame is making."""

from __future__ import annotations

import ast
import itertools
import linecache
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from .._export.python_code import code_objects
from .callers import Call

SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.Module)
_MOST_STRINGS = 1024


class _Strings:
    """The source of code that was run by `exec`, which no file has."""

    def __init__(self) -> None:
        self.of_code: dict[CodeType, Any] = {}
        self._last: tuple[Any, int] = (None, 0)

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "compile" and arguments[1] == "<string>":
            self._last = arguments[0], id(sys._getframe(1))
        elif event == "exec" and self._last[0] is not None:
            (source, frame), self._last = self._last, (None, 0)
            if frame == id(sys._getframe(1)) and getattr(arguments[0], "co_filename", "") == "<string>":
                self.of_code.update(dict.fromkeys(code_objects(arguments[0]), source))
                while len(self.of_code) > _MOST_STRINGS:
                    del self.of_code[next(iter(self.of_code))]


strings = _Strings()


@lru_cache(maxsize=64)
def _parsed(source: str | bytes) -> tuple[dict[int, list[ast.Call]], dict[ast.AST, ast.AST]]:
    """The calls that span each line, and each node's parent."""
    parents = {child: node for node in ast.walk(ast.parse(source)) for child in ast.iter_child_nodes(node)}
    calls: dict[int, list[ast.Call]] = {}
    for node in (node for node in parents if isinstance(node, ast.Call)):
        for line in range(node.lineno, (node.end_lineno or 0) + 1):
            calls.setdefault(line, []).append(node)
    return calls, parents


@lru_cache(maxsize=64)
def _bindings_in(scope: ast.AST) -> dict[str, list[ast.AST]]:
    def inside(node: ast.AST) -> Iterator[ast.AST]:
        for child in ast.iter_child_nodes(node):
            yield child
            yield from () if isinstance(child, SCOPES) else inside(child)

    found: dict[str, list[ast.AST]] = {}
    shared = [node for node in ast.walk(scope) if isinstance(node, (ast.Global, ast.Nonlocal))]
    for node in (*inside(scope), *shared):
        match node:
            case ast.Name(id=name, ctx=ast.Store() | ast.Del()) | ast.arg(arg=name):
                names = [name]
            case ast.Global(names=names) | ast.Nonlocal(names=names):
                pass
            case _:
                bound = getattr(node, "asname", None) or getattr(node, "name", None)
                names = [bound.partition(".")[0]] if isinstance(bound, str) else []
        for name in names:
            found.setdefault(name, []).append(node)
    return found


@dataclass(frozen=True)
class Site:
    node: ast.Call
    parents: Mapping[ast.AST, ast.AST]

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def bindings(self, name: ast.Name) -> list[ast.AST]:
        scopes = (scope for scope in self.ancestors(name) if isinstance(scope, SCOPES))
        return next(filter(None, (_bindings_in(scope).get(name.id) for scope in scopes)), [])

    def only_value(self, name: ast.Name) -> ast.AST | None:
        """What the name stands for, if one plain assignment is all that binds it."""
        match [self.parents[binding] for binding in self.bindings(name)]:
            case [ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value)]:
                return value
        return None

    def expressions(self, call: Call, parameters: list[str]) -> dict[str, ast.AST] | None:
        """By parameter. None if this is not the call that was made."""
        node = self.node
        named: dict[str, ast.AST] = {
            word.arg: word.value for word in node.keywords if word.arg and word.arg not in ("grid", "warmup")
        }
        is_open = any(word.arg is None for word in node.keywords)
        has_star = any(isinstance(part, ast.Starred) for part in node.args)
        agrees = named.keys() <= call.keywords.keys() if is_open else named.keys() == call.keywords.keys()
        if not agrees or not (has_star or len(node.args) == call.positional):
            return None
        return named if has_star else dict(zip(parameters, node.args, strict=False)) | named


def sites_of(frame: FrameType) -> list[Site]:
    code = frame.f_code
    source = strings.of_code.get(code) or "".join(linecache.getlines(code.co_filename, frame.f_globals))
    try:
        calls, parents = _parsed(source)
    except (SyntaxError, ValueError, TypeError, RecursionError):  # The file may have been edited since.
        return []
    nodes = calls.get(frame.f_lineno, [])
    if hasattr(code, "co_positions"):  # Before Python 3.11, every call on the line must agree.
        _, line, _, column = next(itertools.islice(code.co_positions(), frame.f_lasti // 2, None))
        nodes = [
            node
            for node in nodes
            if column is None or (node.end_lineno, node.end_col_offset) == (line, column)
        ]
    return [Site(node, parents) for node in nodes]
