"""Places a path's temporaries in one workspace. Those that are never live at once share memory."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from .run import Buffer, Number, Sample, Step, formula, value_of

ALIGNMENT = 256


@dataclass(eq=False)
class _Temporary:
    buffer: Buffer
    first: int
    last: int
    size: int = 0  # This and the next are for the call that the order is worked out for.
    start: int = 0
    below: list[_Temporary] = field(default_factory=list)

    def meets(self, other: _Temporary) -> bool:
        return self.first <= other.last and other.first <= self.last


def _lifetimes(
    steps: Sequence[Step], results: Container[Buffer], overlaps: Sequence[bool]
) -> list[_Temporary]:
    found: dict[Buffer, _Temporary] = {}
    earliest = 0
    for index, step in enumerate(steps):
        earliest = earliest if overlaps[index] else index
        for buffer in (view.buffer for view in step.views()):
            if buffer.allocated and buffer not in results:
                found.setdefault(buffer, _Temporary(buffer, earliest, index)).last = index
    return list(found.values())


def _pack(temporaries: list[_Temporary]) -> None:
    """The largest go first, each into the lowest gap that holds it."""
    placed: list[_Temporary] = []
    for own in sorted(temporaries, key=lambda own: -own.size):
        neighbours = sorted(filter(own.meets, placed), key=lambda other: other.start)
        for other in neighbours:
            if other.start < own.start + own.size:
                own.start = max(own.start, other.start + other.size)
        for other in neighbours:
            (own.below if other.start < own.start else other.below).append(
                other if other.start < own.start else own
            )
        placed.append(own)


class Workspace:
    """Each temporary starts where those below it end, so no size can make two of them overlap.

    `overlaps` says of each step whether it may start before the one in front of it has ended.
    """

    def __init__(
        self, steps: Sequence[Step], results: Container[Buffer], overlaps: Sequence[bool], sample: Sample
    ) -> None:
        self.values: dict[str, str] = {}  # Each expression, with its name.
        self.offsets: dict[Buffer, Number] = {}
        temporaries = _lifetimes(steps, results, overlaps)
        for own in temporaries:
            own.size = max(-(-value_of(own.buffer.bytes, sample) // ALIGNMENT), 1) * ALIGNMENT
        _pack(temporaries)
        self._ends: dict[_Temporary, Number] = {}
        for own in sorted(temporaries, key=lambda own: own.start):
            offset = self.offsets[own.buffer] = self._end_of(own.below)
            size = self._named(formula(f"cdiv({{}}, {ALIGNMENT}) * {ALIGNMENT}", own.buffer.bytes))
            self._ends[own] = size if offset == 0 else self._named(formula("{} + {}", offset, size))
        self.bytes = self._end_of(temporaries)

    def _named(self, number: Number) -> Number:
        return number if isinstance(number, int) else self.values.setdefault(number, f"${len(self.values)}")

    def _end_of(self, temporaries: Sequence[_Temporary]) -> Number:
        covered = {lower for own in temporaries for lower in own.below}
        ends = {self._ends[own] for own in temporaries if own not in covered}
        end: Number = max((end for end in ends if isinstance(end, int)), default=0)
        for other in sorted(end for end in ends if isinstance(end, str)):
            end = other if end == 0 else self._named(f"max({end}, {other})")
        return end
