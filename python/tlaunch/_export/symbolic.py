"""Integers whose values are known only at launch, and following Python code through every branch on them.

The text of a symbol is an expression in the language of include/tlaunch/exported/description.hpp.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any, NoReturn, TypeVar

from .errors import ExportError

_T = TypeVar("_T")
_OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _ATOM = range(7)
_PRECEDENCE = {"or": _OR, "and": _AND, "+": _SUM, "-": _SUM, "*": _PRODUCT, "//": _PRODUCT, "%": _PRODUCT}
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_MOST_PATHS = 256
_LONGEST_TEXT = 20_000
_DEEPEST = 63  # What expression_parser.hpp takes.
_ARITHMETIC = "add sub mul truediv floordiv mod divmod pow lshift rshift and or xor matmul"
_OTHER_USES = """
    bool eq ne lt le gt ge hash neg pos abs invert int index float complex round trunc floor ceil
    str repr format reduce_ex
"""

# The tests on one path, by their text, with how each came out.
Decisions = dict[str, tuple["Symbol", bool]]
_path: ContextVar[tuple[list[bool], Decisions]] = ContextVar("path")
_refusals: ContextVar[list[ExportError]] = ContextVar("refusals")


def refuse(reason: str) -> NoReturn:
    """Stops the code being followed. If that catches the error, `explore` raises it again."""
    error = ExportError(reason)
    _refusals.get([]).append(error)
    raise error


def _binary(operator: str, flipped: bool = False) -> Callable[[Symbol, Any], Symbol]:
    return lambda self, other: combine(operator, *((other, self) if flipped else (self, other)))


class StandIn:
    """Refuses every operator that its subclass does not define. A TypeError could be caught and hidden."""

    def _refuse(self, *_: object) -> NoReturn:
        raise NotImplementedError


for _name in _OTHER_USES.split() + [side + name for name in _ARITHMETIC.split() for side in ("", "r")]:
    setattr(StandIn, f"__{_name}__", lambda self, *_: self._refuse())


class Symbol(StandIn):
    def __init__(
        self, text: str, precedence: int = _ATOM, is_bool: bool = False, opposite: str = "", depth: int = 1
    ) -> None:
        if len(text) > _LONGEST_TEXT:
            refuse("its expression grows too long")
        if depth > _DEEPEST:
            refuse(f"its expression is nested more than {_DEEPEST - 1} deep")
        self.text, self.precedence, self.is_bool, self._opposite = text, precedence, is_bool, opposite
        self.depth = depth

    def __getattr__(self, attribute: str) -> NoReturn:
        if hasattr(int, attribute):
            self._refuse()
        raise AttributeError(attribute)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """Code that asks `isinstance(n, int)` must take the branch that it takes for a real one."""
        return bool if self.is_bool else int

    def within(self, precedence: int) -> str:
        return self.text if self.precedence >= precedence else f"({self.text})"

    def depth_within(self, precedence: int) -> int:
        return self.depth + (self.precedence < precedence)

    def negated(self) -> Symbol:
        if self._opposite:
            return Symbol(self._opposite, _COMPARISON, True, self.text, self.depth)
        return Symbol(f"not {self.within(_ATOM)}", _NOT, True, depth=self.depth_within(_ATOM) + 1)

    def __bool__(self) -> bool:
        script, decisions = _path.get()
        test = self if self.is_bool else combine("!=", self, 0)
        if (opposite := decisions.get(test.negated().text)) is not None:
            return not opposite[1]
        if test.text not in decisions:
            if len(decisions) > 64:
                refuse(f"it keeps branching on {self.text[:60]}")
            decisions[test.text] = test, script[len(decisions)] if len(decisions) < len(script) else True
        return decisions[test.text][1]

    def _refuse(self, *_: object) -> NoReturn:
        refuse(f"it needs more than integer arithmetic on {self.text}")

    def __index__(self) -> int:
        return int(bool(self)) if self.is_bool else self._refuse()

    __int__ = __index__

    def __and__(self, other: Any) -> Symbol:
        if self.is_bool and isinstance(other, bool):
            return combine("and", self, other)
        is_mask = type(other) is int and other >= 0 and (other + 1).bit_count() == 1
        return combine("%", self, other + 1) if is_mask else self._refuse()

    def __or__(self, other: Any) -> Symbol:
        return combine("or", self, other) if self.is_bool and isinstance(other, bool) else self._refuse()

    def __lshift__(self, other: int) -> Symbol:
        return combine("*", self, 1 << other)

    def __rshift__(self, other: int) -> Symbol:
        return combine("//", self, 1 << other)

    def __neg__(self) -> Symbol:
        return combine("-", 0, self)

    def __abs__(self) -> Symbol:
        return call("max", self, -self)

    __add__, __radd__ = _binary("+"), _binary("+", True)
    __sub__, __rsub__ = _binary("-"), _binary("-", True)
    __mul__, __rmul__ = _binary("*"), _binary("*", True)
    __floordiv__, __rfloordiv__ = _binary("//"), _binary("//", True)
    __mod__, __rmod__ = _binary("%"), _binary("%", True)
    __lt__, __le__, __gt__, __ge__ = _binary("<"), _binary("<="), _binary(">"), _binary(">=")
    __eq__: Any = _binary("==")
    __ne__: Any = _binary("!=")
    __rand__, __ror__ = __and__, __or__
    __hash__ = _refuse


def is_symbol(value: object) -> bool:
    return type(value) is Symbol


def symbol_of(value: Any) -> Symbol:
    if type(value) is Symbol:
        return value
    if not isinstance(value, int) or abs(value) >= 1 << 63:
        refuse(f"expected a 64-bit integer, got {type(value).__name__} {value!r}")
    is_bool = isinstance(value, bool)
    return Symbol(str(int(value)), _ATOM if value >= 0 else _SUM, is_bool, depth=1 + (value < 0))


def combine(operator: str, left: Any, right: Any) -> Symbol:
    a, b = symbol_of(left), symbol_of(right)
    if operator == "==" and a.is_bool and b.text in ("0", "1"):
        return a if b.text == "1" else a.negated()
    if operator in _OPPOSITE:
        spelled = [f"{a.within(_SUM)} {sign} {b.within(_SUM)}" for sign in (operator, _OPPOSITE[operator])]
        depth = max(a.depth_within(_SUM), b.depth_within(_SUM) + 1)
        return Symbol(spelled[0], _COMPARISON, True, spelled[1], depth)
    own = _PRECEDENCE[operator]
    return Symbol(
        f"{a.within(own)} {operator} {b.within(own + 1)}",
        own,
        own < _NOT and a.is_bool and b.is_bool,
        depth=max(a.depth_within(own), b.depth_within(own + 1) + 1),
    )


def call(name: str, *values: Any) -> Symbol:
    parts = list(map(symbol_of, values))
    depth = 1 + max(part.depth for part in parts)
    return Symbol(f"{name}({', '.join(part.text for part in parts)})", depth=depth)


def cdiv(x: Any, y: Any) -> Any:
    """Triton's. It rounds up, as the cdiv of C++ does, only if `y` is positive."""
    return call("cdiv", x, y) if is_symbol(x) and type(y) is int and y > 0 else (x + y - 1) // y


def next_power_of_2(n: Any) -> Any:
    if is_symbol(n):
        return call("next_power_of_2", n)
    return 1 << (n - 1).bit_length() if n > 0 else 0


def explore(work: Callable[[], _T]) -> list[tuple[Decisions, _T]]:
    """Runs `work` once for each way that its tests on symbols can come out."""
    outcomes: list[tuple[Decisions, _T]] = []
    pending: list[list[bool]] = [[]]
    while pending:
        if len(outcomes) == _MOST_PATHS:
            raise ExportError(f"it has more than {_MOST_PATHS} branches")
        script = pending.pop()
        decisions: Decisions = {}
        refusals: list[ExportError] = []
        token, refusals_token = _path.set((script, decisions)), _refusals.set(refusals)
        try:
            outcomes.append((decisions, work()))
        except Exception:
            if not refusals:
                raise
        finally:
            _path.reset(token)
            _refusals.reset(refusals_token)
        if refusals:
            raise refusals[0]
        taken = [outcome for _, outcome in decisions.values()]
        pending += [[*taken[:index], False] for index in range(len(script), len(taken))]
    return outcomes


def run_once(work: Callable[[], _T]) -> _T:
    """For `work` that meets no symbol. A refusal that it catches is still raised."""
    return explore(work)[0][1]


def join(operator: str, values: Iterable[Any]) -> Symbol:
    first, *rest = map(symbol_of, values)
    for value in rest:
        first = combine(operator, first, value)
    return first


def _without_idle_tests(paths: list[Decisions]) -> list[Decisions]:
    """Merges paths that differ only in how one test came out."""
    for a, b in itertools.combinations(paths, 2):
        if a.keys() == b.keys() and len(differing := [text for text in a if a[text][1] != b[text][1]]) == 1:
            merged = {text: decision for text, decision in a.items() if text != differing[0]}
            return _without_idle_tests([merged if path is a else path for path in paths if path is not b])
    return paths


def any_of(paths: list[Decisions]) -> Symbol | None:
    """What holds on exactly these paths, of which there is at least one; None if that is always."""
    paths = _without_idle_tests(paths)
    if not all(paths):
        return None
    literals = ([test if held else test.negated() for test, held in path.values()] for path in paths)
    return join("or", (join("and", tests) for tests in literals))
