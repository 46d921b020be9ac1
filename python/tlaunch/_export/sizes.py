"""The values that a function's named sizes may take."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .errors import ExportError

_NUMBER = r"\s*([-+]?\d+(?:_\d+)*)\s*"
_LARGEST = (1 << 63) - 1
_MOST_VALUES = 4096


@dataclass(frozen=True)
class Size:
    least: int
    most: int
    values: tuple[int, ...] = ()  # If it is one of these.

    @property
    def count(self) -> int:
        return len(self.values) or self.most - self.least + 1

    def __str__(self) -> str:
        return ", ".join(map(str, self.values)) or f"{self.least} to {self.most}"


def _size(given: Any) -> Size | None:
    if isinstance(given, str) and (ends := re.fullmatch(rf"{_NUMBER}\.\.{_NUMBER}", given)):
        return Size(int(ends[1]), int(ends[2]))
    if isinstance(given, range) and given.step == 1:
        return Size(given.start, given.stop - 1)
    if isinstance(given, str):
        items = [re.fullmatch(_NUMBER, item) for item in given.strip().rstrip(",").split(",")]
        given = [item and int(item[1]) for item in items]
    given = [given] if type(given) is int else given
    # A tuple would read as the two ends of a range to some, and as two values to others.
    if not isinstance(given, (list, set, range)) or not 0 < len(given) <= _MOST_VALUES:
        return None
    if any(type(value) is not int for value in given):
        return None
    return Size(min(given), max(given), tuple(sorted(set(given))))


def parse_sizes(given: Mapping[str, Any]) -> dict[str, Size]:
    sizes = {}
    for name, values in given.items():
        size = _size(values)
        if size is None or not -_LARGEST <= size.least <= size.most <= _LARGEST:
            raise ExportError(
                f"size {name}: expected a range such as 1..4096, or up to {_MOST_VALUES} values such as "
                f"64,128 (in Python also a range or a list), got {values!r:.100}"
            )
        sizes[name] = size
    return sizes
