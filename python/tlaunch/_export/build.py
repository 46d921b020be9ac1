"""One compiled variant as plain data. Recordings keep these, so that they merge with no Triton."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .._leaf import Leaf as Leaf
from .targets import Target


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
    keys: list[dict[str, int]]
    binary: bytes = field(repr=False)
    ptx: bytes = field(default=b"", repr=False, kw_only=True)  # If it was asked for, and is portable.

    # The rest is for recordings.
    sources: dict[str, str] = field(default_factory=dict)  # A digest of each part that went into it.
    limits: dict[str, list[str]] = field(default_factory=dict)  # What may depend on which arguments.
    seen: list[list[int]] = field(default_factory=list)  # The values of `limited` in each launch.
    metadata: dict[str, Any] = field(default_factory=dict)  # What Triton's compiler added to its options.
    kind: str = ""  # With the next, as _record/requests.py gives them.
    settings: dict[str, str] = field(default_factory=dict)

    @property
    def backend(self) -> str:
        return Target(self.arch).backend

    @cached_property
    def file(self) -> str:
        extension = "hsaco" if self.backend == "hip" else "cubin" if self.arch.startswith("sm_") else "ptx"
        return f"{self.arch}-{hashlib.sha256(self.binary).hexdigest()[:16]}.{extension}"

    @cached_property
    def identity(self) -> str:
        """Two builds that share this were compiled from the same request, and run in the same cases."""
        return json.dumps([self.arch, self.triton, [leaf.to_json() for leaf in self.leaves], *self._request])

    @property
    def _request(self) -> tuple[Any, ...]:
        return self.compiler_options, self.config, self.rank, self.conditions, self.zeroes, self.grid

    @property
    def tuned_for(self) -> tuple[str, ...]:
        """What, beside its key, Triton's autotuner tells launches apart by."""
        return self.arch, *(leaf.dtype for leaf in self.leaves if leaf.kind in ("pointer", "descriptor"))

    @property
    def limited(self) -> list[str]:
        return sorted({name for names in self.limits.values() for name in names})

    def to_json(self) -> dict[str, Any]:
        stored = {name: getattr(self, name) for name in self.__dataclass_fields__ if name != "ptx"}
        return stored | {"leaves": [leaf.to_json() for leaf in self.leaves], "binary": self.file}

    @staticmethod
    def from_json(stored: dict[str, Any], binaries: dict[str, bytes]) -> Build:
        leaves = [Leaf(**leaf) for leaf in stored["leaves"]]
        fields: dict[str, Any] = {"leaves": leaves, "binary": binaries[stored["binary"]]}
        return Build(**stored | fields)
