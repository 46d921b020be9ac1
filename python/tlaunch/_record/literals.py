"""Reads a call's source, to tell the constants that it spells out from those that it may have computed."""

from __future__ import annotations

import ast
import itertools
import linecache
import sys
from collections.abc import Iterator, Mapping
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from .._export.purity import code_objects
from .callers import Call

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.Module)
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
    """The calls that end on each line, and each node's parent."""
    parents = {child: node for node in ast.walk(ast.parse(source)) for child in ast.iter_child_nodes(node)}
    calls: dict[int, list[ast.Call]] = {}
    for node in (node for node in parents if isinstance(node, ast.Call)):
        for line in range(node.lineno, (node.end_lineno or 0) + 1):
            calls.setdefault(line, []).append(node)
    return calls, parents


def _bindings(scope: ast.AST, name: str) -> list[ast.AST]:
    def inside(node: ast.AST) -> Iterator[ast.AST]:
        for child in ast.iter_child_nodes(node):
            yield child
            yield from () if isinstance(child, _SCOPES) else inside(child)

    def binds(node: ast.AST) -> bool:
        if isinstance(node, ast.Name):
            return node.id == name and not isinstance(node.ctx, ast.Load)
        return name in (
            getattr(node, "arg", None) if isinstance(node, ast.arg) else None,
            getattr(node, "asname", None) or getattr(node, "name", None),
        )

    shared = [
        node
        for node in ast.walk(scope)
        if isinstance(node, (ast.Global, ast.Nonlocal)) and name in node.names
    ]
    return [*filter(binds, inside(scope)), *shared]


class _Site:
    def __init__(self, node: ast.Call, parents: Mapping[ast.AST, ast.AST]) -> None:
        self.node, self.parents = node, parents

    def _ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def is_literal(self, node: ast.AST, is_data: bool, depth: int = 0) -> bool:
        """`is_data` is false for a function, a type or a layout, whose mere name is as good as a literal."""

        def all_are(parts: Any) -> bool:
            return depth < 16 and all(self.is_literal(part, is_data, depth + 1) for part in parts)

        match node:
            case ast.Constant():
                return True
            case ast.UnaryOp(operand=operand):
                return all_are([operand])
            case ast.BinOp(left=left, right=right):
                return all_are([left, right])
            case ast.Tuple(elts=parts) | ast.List(elts=parts):
                return all_are(parts)
            case ast.Call() if ast.unparse(node.func).endswith(("constexpr", "Layout")):
                return all_are([*node.args, *(keyword.value for keyword in node.keywords)])
            case ast.Attribute(value=owner):
                return not is_data and all_are([owner])
            case ast.Name(id=name):
                scopes = (scope for scope in self._ancestors(node) if isinstance(scope, _SCOPES))
                bindings = next(filter(None, (_bindings(scope, name) for scope in scopes)), [])
                if all(isinstance(one, (ast.alias, ast.FunctionDef, ast.ClassDef)) for one in bindings):
                    return not is_data and len(bindings) <= 1
                match self.parents[bindings[0]]:
                    case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value):
                        return len(bindings) == 1 and all_are([value])
        return False

    def _deciding_tests(self) -> Iterator[ast.AST]:
        """Of the branches that lead here, and of those before it that call something else and leave."""
        for node in self._ancestors(self.node):
            if isinstance(node, (ast.If, ast.IfExp, ast.While)):
                yield node.test
            elif isinstance(node, ast.Match):
                yield ast.Compare(node.subject, [ast.Eq()], [])
            for other in ast.iter_child_nodes(node):
                if isinstance(other, ast.If) and (other.end_lineno or 0) < self.node.lineno:
                    steps = (part for line in other.body for part in ast.walk(line))
                    is_leaving = isinstance(other.body[-1], (ast.Return, ast.Continue))
                    if is_leaving and any(isinstance(part, ast.Call) for part in steps):
                        yield other.test
            if isinstance(node, _SCOPES):
                return

    def is_chosen_by_an_argument(self) -> bool:
        """As in `if n <= 512: kernel[grid](x, n, BLOCK=512)`."""

        def names(node: ast.AST) -> set[str]:
            if isinstance(node, ast.Attribute) and node.attr in ("dtype", "device", "ndim"):
                return set()
            if isinstance(node, (ast.Name, ast.Attribute)) and ast.unparse(node).startswith("self."):
                return {".".join(ast.unparse(node).split(".")[:2])}
            return (
                {node.id}
                if isinstance(node, ast.Name)
                else set().union(*map(names, ast.iter_child_nodes(node)))
            )

        given = [*self.node.args, *(keyword.value for keyword in self.node.keywords)]
        passed = set().union(
            *(names(part) for part in given if isinstance(part, (ast.Name, ast.Attribute, ast.Subscript)))
        )
        return any(
            names(part) & passed
            for test in self._deciding_tests()
            for part in ast.walk(test)
            if isinstance(part, ast.BinOp)
            or (isinstance(part, ast.Compare) and not isinstance(part.ops[0], (ast.Is, ast.IsNot)))
        )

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


def _sites(frame: FrameType) -> list[_Site]:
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
    return [_Site(node, parents) for node in nodes]


def literal_parameters(call: Call, parameters: list[str], constants: Mapping[str, Any]) -> set[str]:
    """Those of `constants` that the caller wrote out, and so did not work out from its other arguments."""
    verdicts = []
    for site in _sites(call.caller):
        if (expressions := site.expressions(call, parameters)) is not None:
            verdicts.append(
                {
                    name
                    for name, value in constants.items()
                    if name in expressions and not site.is_chosen_by_an_argument()
                    if site.is_literal(
                        expressions[name], isinstance(value, (int, float, str, tuple, type(None)))
                    )
                }
            )
    return set.intersection(*verdicts) if verdicts else set()
