"""One argument of a compiled kernel, or one element of a tuple. Exports and launchers both read it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Leaf:
    name: str  # "out", "shape[1]"
    kind: str  # "scalar", "pointer", "descriptor" or "constant"
    dtype: str = ""
    rank: int = 0
    written: bool = False
    multiple: int = 1
    under_2gib: bool = False
    value: int | None = None  # Of an integer or bool constant, or of a folded integer.
    text: str = ""  # A constant as Python spells it, or a descriptor's block.
    chosen: bool = False
    digest: str = ""  # In a recording, of a constant that its text does not tell apart, such as a function.

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value != getattr(Leaf, key, ...)}
