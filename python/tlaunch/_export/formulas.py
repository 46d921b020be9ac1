"""The expressions of --grid and --require. They are read, never run."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Mapping
from functools import cache, reduce
from typing import Any

from . import symbolic
from .errors import ExportError

# Triton's own tool pastes a grid into C, where "/" divides integers.
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def _extreme(pick: Callable[..., Any]) -> Callable[..., Any]:
    def of_two(a: Any, b: Any) -> Any:
        is_known = not symbolic.is_symbol(a) and not symbolic.is_symbol(b)
        return pick(a, b) if is_known else symbolic.call(pick.__name__, a, b)

    return lambda *values: reduce(of_two, values)


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "cdiv": symbolic.cdiv,
    "next_power_of_2": symbolic.next_power_of_2,
    "min": _extreme(min),
    "max": _extreme(max),
}


def _value(node: ast.expr, names: Mapping[str, Any]) -> Any:
    match node:
        case ast.Constant(value=int(number)):
            return number
        case ast.Name(id=name) if name in names:
            return names[name]
        case ast.Name(id=name):
            raise ExportError(f"expected one of {', '.join(names)}, got {name!r}")
        case ast.Attribute(value=owner, attr=field):
            whole = _value(owner, names)
            if field in (getattr(whole, "_fields", ()) if isinstance(whole, tuple) else ("shape", "strides")):
                return getattr(whole, field)
        case ast.Subscript(value=owner, slice=index):
            return _value(owner, names)[_value(index, names)]
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_value(operand, names)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return not _value(operand, names)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_value(left, names), _value(right, names))
        case ast.BoolOp(op=op, values=values):
            for operand in values[:-1]:
                if bool(value := _value(operand, names)) == isinstance(op, ast.Or):
                    return value
            return _value(values[-1], names)
        case ast.Compare(left=left, ops=ops, comparators=rest) if all(type(op) in _OPERATORS for op in ops):
            sides = [_value(side, names) for side in (left, *rest)]
            return all(_OPERATORS[type(op)](sides[at], sides[at + 1]) for at, op in enumerate(ops))
        case ast.IfExp(test=test, body=body, orelse=otherwise):
            return _value(body if _value(test, names) else otherwise, names)
        case ast.Tuple(elts=elements):
            return tuple(_value(element, names) for element in elements)
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), keywords=[]) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*(_value(argument, names) for argument in node.args))
    raise ExportError(f"expected integer arithmetic or {', '.join(_FUNCTIONS)}, got {ast.unparse(node)!r}")


@cache
def parse(text: str) -> ast.expr:
    try:
        return ast.parse(text.strip(), mode="eval").body
    except SyntaxError as error:
        raise ExportError(f"it is not an expression: {error.msg}") from error


def names_in(text: str) -> set[str]:
    nodes = list(ast.walk(parse(text)))
    called = {id(part) for node in nodes if isinstance(node, ast.Call) for part in ast.walk(node.func)}
    return {node.id for node in nodes if isinstance(node, ast.Name) and id(node) not in called}


def evaluate(text: str, names: Mapping[str, Any]) -> Any:
    """Like a heuristic, it may branch on symbols."""
    return _value(parse(text), names)


def holds(text: str, names: Mapping[str, Any]) -> bool:
    value = evaluate(text, names)
    if isinstance(value, tuple):  # Python would take it for true.
        raise ExportError("expected one condition, got several with commas: join them with `and`")
    return bool(value)
