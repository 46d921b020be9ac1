"""Tells the constants that a call spells out from those that it may have worked out from its arguments."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Any

from .._export.compiled import arguments_of
from .._export.kernel import Kernel
from .._export.python_code import captured_by
from .._export.signature import Argument, leaves
from .call_sites import SCOPES, Site, sites_of
from .callers import Call

_DEEPEST = 16
_DEFINITIONS = (ast.alias, ast.FunctionDef, ast.ClassDef)
_DATA = (int, float, str, tuple, type(None))


def _is_literal(site: Site, node: ast.AST | None, is_data: bool, depth: int = 0) -> bool:
    """`is_data` is false for a function, a type or a layout, whose mere name is as good as a literal."""

    def all_are(parts: Any) -> bool:
        return depth < _DEEPEST and all(_is_literal(site, part, is_data, depth + 1) for part in parts)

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
        case ast.Name() if all(isinstance(one, _DEFINITIONS) for one in site.bindings(node)):
            return not is_data and len(site.bindings(node)) <= 1
        case ast.Name():
            return all_are([site.only_value(node)])
    return False


def _part_for(site: Site, node: ast.AST | None, name: str, leaf: Argument) -> ast.AST | None:
    """Of an argument's expression, what gives this element of a tuple, or this descriptor's block."""
    for index in name.replace("]", "").split("[")[1:]:
        node = site.only_value(node) if isinstance(node, ast.Name) else node
        is_plain = isinstance(node, ast.Tuple) and not any(isinstance(own, ast.Starred) for own in node.elts)
        node = node.elts[int(index)] if isinstance(node, ast.Tuple) and is_plain else None
    if leaf.kind != "descriptor":
        return node
    node = site.only_value(node) if isinstance(node, ast.Name) else node
    if not isinstance(node, ast.Call):
        return None
    place = {"TensorDescriptor": 3, "from_tensor": 1}.get(ast.unparse(node.func).rpartition(".")[2])
    named = [word.value for word in node.keywords if word.arg == "block_shape"]
    return next(iter([*named, *node.args[place:]]), None) if place else None


def _variables(site: Site, roots: list[ast.AST]) -> set[str]:
    """Those that these expressions come from. What a variant already pins, such as a dtype, leads to none."""
    found: set[str] = set()
    while roots:
        match node := roots.pop():
            case (
                ast.Attribute(attr="dtype" | "device" | "is_cuda") | ast.Compare(ops=[ast.Is() | ast.IsNot()])
            ):
                pass
            case ast.Attribute(value=ast.Name(id="self"), attr=attribute):
                found.add(f"self.{attribute}")
            case ast.Name(id=name):
                variables = [one for one in site.bindings(node) if not isinstance(one, _DEFINITIONS)]
                if variables and name not in found:
                    found.add(name)
                    statements = (
                        next(own for own in site.ancestors(one) if isinstance(own, (ast.stmt, *SCOPES)))
                        for one in variables
                    )
                    roots += [own.value for own in statements if isinstance(own, (ast.Assign, ast.AugAssign))]
            case _:
                roots += ast.iter_child_nodes(node)
    return found


def _bounds_something(test: ast.AST) -> bool:
    return any(isinstance(part, (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Mod)) for part in ast.walk(test))


def _deciding(site: Site) -> Iterator[ast.AST]:
    """What picks the kernel, the tests of the branches that lead here, and earlier ones that would leave."""
    callee = site.node.func
    yield callee.value if isinstance(callee, (ast.Subscript, ast.Attribute)) else ast.Constant(None)
    for node in site.ancestors(site.node):
        if isinstance(node, (ast.If, ast.IfExp, ast.While)):
            yield node.test
        elif isinstance(node, ast.Match):
            yield node.subject
        for other in ast.iter_child_nodes(node):
            match other:
                case ast.stmt(end_lineno=int(line)) if line >= site.node.lineno:
                    pass
                case ast.Assert(test=test) | ast.If(test=test, body=[*_, ast.Raise()]):
                    yield from [test] * _bounds_something(test)
                case ast.If(test=test, body=[*_, ast.Return() | ast.Continue()] as body):
                    yield from [test] * any(
                        isinstance(own, ast.Call) for line in body for own in ast.walk(line)
                    )
        if isinstance(node, SCOPES):
            return


def _is_chosen_by_an_argument(site: Site) -> bool:
    """As in `if n <= 512: kernel[grid](x, n, BLOCK=512)`."""
    passed: list[ast.AST] = [
        *site.node.args,
        *(word.value for word in site.node.keywords if word.arg != "grid"),
    ]
    return bool(_variables(site, list(_deciding(site))) & _variables(site, passed))


def constants_of(compiled: Any) -> dict[str, Argument]:
    """All that is compiled in and that a C++ launch cannot check, descriptors' blocks included."""
    parameters = {own.name: own for own in compiled.src.fn.params}
    return {
        name: leaf
        for name, _, leaf in leaves(arguments_of(compiled))
        if leaf.kind == "descriptor"
        or (
            leaf.kind == "constant"
            and (leaf.value is not None or parameters[name.partition("[")[0]].is_constexpr)
        )
    }


def computed_in(call: Call, compiled: Any) -> frozenset[str]:
    function, kernel = compiled.src.fn, Kernel.of(call.outermost)
    passed = {*function.arg_names[: call.positional], *call.keywords}
    has_hook = any(config.pre_hook for config in kernel.configs)  # Such a hook sets descriptors' blocks.
    constants = {
        name: leaf
        for name, leaf in constants_of(compiled).items()
        if name.partition("[")[0] not in kernel.supplied and not (has_hook and leaf.kind == "descriptor")
    }
    given = {name: leaf for name, leaf in constants.items() if name.partition("[")[0] in passed}
    found = [(site, site.expressions(call, function.arg_names)) for site in sites_of(call.caller)]
    sites = [(site, expressions) for site, expressions in found if expressions is not None]
    if any(_is_chosen_by_an_argument(site) for site, _ in sites):
        captured = (
            name
            for name, value in captured_by(function.fn).items()
            if isinstance(getattr(value, "value", value), _DATA)
        )
        return frozenset([*constants, *captured])

    def is_literal(name: str, leaf: Argument) -> bool:
        parts = ((site, _part_for(site, own.get(name.partition("[")[0]), name, leaf)) for site, own in sites)
        return bool(sites) and all(
            _is_literal(site, part, isinstance(leaf.value, _DATA)) for site, part in parts
        )

    return frozenset(name for name, leaf in given.items() if not is_literal(name, leaf))
