"""PyTorch's symbolic integers, by our names, and its expressions and guards in our language."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from functools import reduce
from typing import Any

import torch
from torch._dynamo.source import ConstantSource
from torch.fx.experimental.symbolic_shapes import DimDynamic, ShapeEnv

from .._export import symbolic
from .._export.errors import ExportError
from .refusals import READS_ADDRESS, UNSUPPORTED, Untraceable, place_of_caller
from .run import Number, Real, value_of

# By the names of SymPy's and PyTorch's classes.
_OPERATORS = {
    **{
        "Mul": "*",
        "FloorDiv": "//",
        "CleanDiv": "//",
        "Mod": "%",
        "PythonMod": "%",
        "And": "and",
        "Or": "or",
    },
    **{"Equality": "==", "Unequality": "!=", "LessThan": "<=", "GreaterThan": ">="},
    **{"StrictLessThan": "<", "StrictGreaterThan": ">"},
}
_UNKNOWN_ADDRESS = "address of an allocation"
_ASSUMED_ALIGNMENT = 16


def hint_of(number: Any) -> Any:
    """Its value in the call that is being traced. Asking adds no guard."""
    return number.node.hint if isinstance(number, (torch.SymInt, torch.SymFloat, torch.SymBool)) else number


def holds(condition: Any) -> bool:
    """For a short cut: if it is not taken, the trace does not depend on why."""
    return bool(hint_of(condition)) and bool(condition)


def bits_of(real: float) -> int:
    return int(struct.unpack("<q", struct.pack("<d", real))[0])


def _equals_its_value(name: str, value: Any) -> str:
    if type(value) is not float:
        return f"{name} == {int(value)}"
    if bits_of(value) == -1 << 63:  # To an expression, these bits mean an overflow.
        raise Untraceable(UNSUPPORTED, "a test of -0.0", "", is_final=False)
    return f"{name}.bits == {bits_of(value)}"


class _Environment(ShapeEnv):  # type: ignore[misc]
    """Notes the line of each guard, and lets no address be read as a number."""

    def __init__(self) -> None:
        super().__init__(duck_shape=False)
        self.places: list[str] = []
        self.addresses: set[Any] = set()

    def evaluate_expr(self, orig_expr: Any, *others: Any, **named: Any) -> Any:
        if not orig_expr.is_Relational and not orig_expr.is_Boolean and self.has_address(orig_expr):
            raise Untraceable(READS_ADDRESS, "data_ptr() is used as a number")
        value = super().evaluate_expr(orig_expr, *others, **named)
        if added := len(self.guards) - len(self.places):
            self.places += [place_of_caller()] * added
        return value

    def has_address(self, expression: Any) -> bool:
        if type(expression).__name__.endswith("Mod") and expression.args[1].is_Integer:
            return False
        return expression in self.addresses or any(map(self.has_address, expression.args))


class Symbols:
    """Those of one trace. `sample` has the value of each name in the call that is traced."""

    def __init__(self, sample: dict[str, Any], can_pin_floats: bool) -> None:
        self.environment, self.sample, self._can_pin_floats = _Environment(), sample, can_pin_floats
        self._names: dict[Any, str] = {}
        self._made: dict[str, Any] = {}
        self._guards: list[tuple[str, str]] = []
        self.printed: list[Any] = []  # The symbols that the function has made text of.

    def _make(self, name: str, value: Any, is_size: bool = False) -> Any:
        environment, source = self.environment, ConstantSource(f"value_{len(self._names)}")
        create = environment.create_symbol if is_size else environment.create_unspecified_symbol
        symbol = create(value, source, DimDynamic.DYNAMIC)
        self._names[symbol] = name
        wrap = environment.create_symfloatnode if type(value) is float else environment.create_symintnode
        return wrap(symbol, hint=value, source=source)

    def require(self, condition: str) -> None:
        self._guards.append((condition, ""))

    def pinned(self, name: str) -> Any:
        """Its plain value, which every call of this path must then have."""
        self.require(_equals_its_value(name, self.sample[name]))
        return self.sample[name]

    def size(self, name: str) -> Any:
        """PyTorch's symbols stand for sizes of 2 or more, so 0 and 1 have paths of their own."""
        if name not in self._made and self.sample[name] < 2:
            self._made[name] = self.pinned(name)
        elif name not in self._made:
            self.require(f"{name} >= 2")
            self._made[name] = self._make(name, self.sample[name], is_size=True)
        return self._made[name]

    def scalar(self, name: str) -> Any:
        if name not in self._made:
            self._made[name] = self._make(name, self.sample[name])
        return self._made[name]

    def address(self, name: str) -> Any:
        """Of a parameter. With no name it is a new allocation's, of which only the alignment is known."""
        if name in self._made:
            return self._made[name]
        made = self._make(name or _UNKNOWN_ADDRESS, self.sample[name] if name else len(self._names) + 1 << 40)
        self.environment.addresses.add(made.node.expr)
        return self._made.setdefault(name, made) if name else made * _ASSUMED_ALIGNMENT

    def renamed(self, message: str) -> str:
        """With our names for PyTorch's symbols, and for the values that were printed."""
        names = {str(symbol): name for symbol, name in self._names.items()}
        names |= {
            str(hint_of(own)): str(self.number(own)) for own in self.printed if type(own) is torch.SymInt
        }
        return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), message)

    def is_float_parameter(self, value: Any) -> bool:
        return type(value) is torch.SymFloat and value.node.expr in self._names

    def _spell(self, expression: Any) -> Any:
        """Raises ExportError for what the language lacks."""
        kind, operands = type(expression).__name__, expression.args
        if expression.is_Integer or kind in ("BooleanTrue", "BooleanFalse"):
            return int(expression if expression.is_Integer else bool(expression))
        if expression in self._names and expression.is_integer:
            return symbolic.Symbol(self._names[expression])
        if kind == "Add":
            terms = [(term.could_extract_minus_sign(), term) for term in expression.as_ordered_terms()]
            (_, first), *rest = sorted(terms, key=lambda term: term[0])
            total = self._spell(first)
            for is_negative, term in rest:
                total = total - self._spell(-term) if is_negative else total + self._spell(term)
            return total
        if kind in _OPERATORS:
            return symbolic.join(_OPERATORS[kind], map(self._spell, operands))
        if kind in ("Max", "Min"):
            return reduce(lambda a, b: symbolic.call(kind.lower(), a, b), map(self._spell, operands))
        if kind == "Pow" and operands[1].is_Integer and 0 < operands[1] < 16:
            return symbolic.join("*", [self._spell(operands[0])] * int(operands[1]))
        if kind in ("Not", "Abs", "Identity"):
            inner = symbolic.symbol_of(self._spell(operands[0]))
            return inner.negated() if kind == "Not" else abs(inner) if kind == "Abs" else inner
        if kind in ("CeilToInt", "FloorToInt") and type(operands[0]).__name__ == "IntTrueDiv":
            a, b = map(self._spell, operands[0].args)
            return symbolic.call("cdiv", a, b) if kind == "CeilToInt" else symbolic.combine("//", a, b)
        raise ExportError(kind)

    def _text(self, expression: Any) -> Number:
        found = self._spell(expression)
        return found.text if symbolic.is_symbol(found) else int(found)

    def number(self, value: Any) -> Number:
        """What cannot be written becomes a constant, with a guard."""
        if not isinstance(value, torch.SymInt):
            return int(value)
        if value.node.expr.free_symbols & self.environment.addresses:
            raise Untraceable(READS_ADDRESS, "data_ptr() is passed on as a number")
        try:
            return self._text(value.node.expr)
        except ExportError:
            return int(value)

    def real(self, value: Any) -> float | Real:
        return Real(self._names[value.node.expr]) if self.is_float_parameter(value) else float(value)

    def plain(self, value: Any) -> Number | float | Real:
        return self.real(value) if isinstance(value, (float, torch.SymFloat)) else self.number(value)

    def _conditions(self, guard: Any, place: str) -> Iterator[str]:
        symbols = sorted(guard.free_symbols, key=self._names.__getitem__)
        addresses = [self._names[symbol] for symbol in symbols if symbol in self.environment.addresses]
        try:
            text = str(self._text(guard))
        except ExportError:
            text = ""
        if addresses:
            # Alignment and distances are the same wherever the tensors lie.
            moved = self.sample | {name: self.sample.get(name, 0) + (1 << 50) for name in addresses}
            if not text or _UNKNOWN_ADDRESS in addresses or not value_of(text, moved):
                raise Untraceable(READS_ADDRESS, "a branch depends on data_ptr()", place)
        if text:
            yield text
            return
        for name in map(self._names.__getitem__, symbols):
            if type(self.sample[name]) is float and not self._can_pin_floats:
                detail = f"{name} is computed with or tested, so give its value in the signature"
                raise Untraceable(UNSUPPORTED, detail, place)
            yield _equals_its_value(name, self.sample[name])

    def guards(self) -> list[tuple[str, str]]:
        """All that the trace has assumed so far."""
        environment = self.environment
        theirs = [guard.expr for guard in environment.guards]
        theirs += [check.expr for checks in environment.deferred_runtime_asserts.values() for check in checks]
        found = dict(self._guards)
        for guard, place in zip(theirs, environment.places + [""] * len(theirs), strict=False):
            for text in self._conditions(guard, place):
                found.setdefault(text, place)
        return list(found.items())
