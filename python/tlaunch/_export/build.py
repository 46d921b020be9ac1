"""One compiled variant as plain data. Recordings keep these, so that they merge with no Triton."""

from __future__ import annotations

import hashlib
from dataclasses import asdict, dataclass, field
from typing import Any

from .targets import Target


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


@dataclass
class Build:
    arch: str
    triton: str
    leaves: list[Leaf]
    compiler_options: dict[str, str]
    config: str
    rank: list[int]
    conditions: list[list[str]]
    zeroes: list[str]
    grid: list[str]
    symbol: str
    options: dict[str, Any]
    keys: list[dict[str, int]] = field(compare=False)
    binary: bytes = field(compare=False, repr=False)

    @property
    def backend(self) -> str:
        return Target(self.arch).backend

    @property
    def file(self) -> str:
        extension = "hsaco" if self.backend == "hip" else "cubin"
        return f"{self.arch}-{hashlib.sha256(self.binary).hexdigest()[:16]}.{extension}"

    @property
    def tuned_for(self) -> tuple[Any, ...]:
        """What, beside its key, Triton's autotuner tells launches apart by."""
        return self.arch, [leaf.dtype for leaf in self.leaves if leaf.kind in ("pointer", "descriptor")]

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"binary": self.file}

    @staticmethod
    def from_json(stored: dict[str, Any], binaries: dict[str, bytes]) -> Build:
        leaves = [Leaf(**leaf) for leaf in stored["leaves"]]
        fields: dict[str, Any] = {"leaves": leaves, "binary": binaries[stored["binary"]]}
        return Build(**stored | fields)
