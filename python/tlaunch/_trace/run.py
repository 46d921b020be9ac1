"""What one run of a function did, as plain data."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from .._export.samples import evaluate
from .._export.signature import leaves

Number = int | str  # Text is an expression, in the language of include/tlaunch/exported/description.hpp.
Sample = Mapping[str, Any]  # A value for each name that an expression may have.


def value_of(number: Number, sample: Sample) -> int:
    return number if isinstance(number, int) else int(evaluate(number, sample))


def formula(template: str, *numbers: Number) -> Number:
    """Fills in each {}. With no symbol among them, it gives the value."""
    texts = [str(number) for number in numbers]
    is_whole = [text.lstrip("$").isalnum() or text.isidentifier() for text in texts]
    text = template.format(
        *(own if whole else f"({own})" for own, whole in zip(texts, is_whole, strict=True))
    )
    return value_of(text, {}) if all(isinstance(number, int) for number in numbers) else text


@dataclass(eq=False)
class Buffer:
    """The memory of a parameter, which has its name, or of an allocation, which has none."""

    name: str = ""
    bytes: Number = 0
    allocated: View | None = None
    is_address_read: bool = False


NOWHERE = Buffer()  # A kernel gets a null pointer for a tensor with no elements.


@dataclass(frozen=True)
class View:
    buffer: Buffer
    dtype: Any
    offset: Number  # In bytes.
    shape: tuple[Number, ...]
    strides: tuple[Number, ...]


@dataclass(frozen=True, eq=False)
class Descriptor:
    view: View
    source: Any  # A copy of Triton's object, with no tensor.


@dataclass(frozen=True)
class Real:
    """A floating parameter, passed on as it came."""

    name: str


@dataclass(frozen=True, eq=False)
class Constant:
    value: Any


@dataclass
class Launch:
    function: Any  # The JITFunction.
    values: dict[str, Any]  # Tuples of View, Descriptor, Number, float, Real and Constant.
    options: dict[str, Any]
    grid: tuple[Number, ...]
    compiled: Any = None  # If it is known.
    config: Any = None
    keys: tuple[dict[str, int], ...] = ()  # The table's, for which `config` wins.


@dataclass(eq=False)
class Step:
    what: str  # "launch", "fill", "copy" or "operator"
    place: str
    launches: list[Launch] = field(default_factory=list)  # One for each config that a call may get.
    operands: dict[str, Any] = field(default_factory=dict)  # Of the other kinds.
    operator: dict[str, Any] | None = None  # As a manifest has it.

    def views(self) -> Iterator[View]:
        for _, _, value in leaves(self.launches[0].values if self.launches else self.operands):
            if isinstance(value, (View, Descriptor)):
                yield value if isinstance(value, View) else value.view

    def into_new_buffer(self) -> Step:
        """The same copy once more, for a tensor that is returned twice."""
        (launch,), buffer = self.launches, replace(self.operands["target"].buffer)
        values, operands = (
            {**own, "target": replace(own["target"], buffer=buffer)} for own in (launch.values, self.operands)
        )
        return replace(self, launches=[replace(launch, values=values)], operands=operands)


@dataclass(eq=False)
class Returned:
    """A tensor among the results."""

    view: View
    is_parameter: bool = False  # The very object.
    is_base: bool = False  # Autograd does not know it as a view.
    fills_buffer: bool = False  # It has each element of its allocation once.
    is_contiguous: bool = False
    copy: Step | None = None  # For an export: into a contiguous tensor of its own.


@dataclass(frozen=True)
class Computed:
    """An integer among the results that depends on the call."""

    expression: str


@dataclass
class Run:
    steps: list[Step]
    result: Any  # As the function gave it, with Returned, Computed and Real for what depends on the call.
    guards: list[tuple[str, str]] = field(default_factory=list)  # Each with its place.
    held: list[str] = field(default_factory=list)  # The names of the held tensors that it used.
    error: Exception | None = None  # What the function raised instead.
    raises: str = ""  # That in words.
