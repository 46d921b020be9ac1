"""The GPUs to compile for, and settings that apply to only some of them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from .errors import ExportError

_T = TypeVar("_T")

# LLVM ends the process on a processor that it has never heard of, so names are checked first.
_AMD = re.compile(r"gfx(90[68a]|94[012]|950|101[0-3]|103[0-6]|110[0-3]|115[0-3]|117[0-2]|120[01]|125[01])")
_CAPABILITIES = (70, 72, 75, 80, 86, 87, 88, 89, 90, 100, 101, 103, 107, 110, 120, 121)
# Triton compiles for any setting of ROCm's features, so they name no other target.
_FEATURE = r":(?:xnack|sramecc)[+-]"
_SCOPE = re.compile(rf"\s*(hip|cuda|gfx\w+(?:{_FEATURE})*|sm_?\d+a?)\s*:(.*)", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True, order=True)
class Target:
    arch: str  # "gfx942", "sm_90"

    @property
    def backend(self) -> str:
        return "cuda" if self.arch.startswith(("sm_", "compute_")) else "hip"

    @property
    def for_triton(self) -> tuple[str, str | int, int]:
        """The arguments of Triton's GPUTarget."""
        if self.backend == "cuda":
            return "cuda", int(self.arch[3:]), 32
        return "hip", self.arch, 64 if self.arch.startswith("gfx9") else 32


def _meant(text: str) -> str | None:
    """The target behind a spelling such as "gfx1250-strict", "sm_100f" or "9.0"."""
    if amd := re.match(rf"(?:hip:)?({_AMD.pattern})\W", text):
        return amd[1]
    number = re.fullmatch(r"(?:sm_?|compute_?)?(\d+)[af]?(?:[-+]\w+)?", text.replace(".", ""))
    return f"sm_{number[1]}" if number and int(number[1]) in _CAPABILITIES else None


def parse_target(text: str) -> Target:
    """Takes "gfx942" or "sm_90", Triton's "hip:gfx942:64" or "cuda:90:32", and ROCm's "gfx90a:xnack-"."""
    plain = "".join(text.lower().split()).removeprefix("amdgcn-amd-amdhsa--")
    plain = re.sub(_FEATURE, "", plain) if "gfx" in plain else plain
    parts = re.fullmatch(r"(?:(hip|cuda):)?(\w+)(?::(\d+))?", plain)
    backend, arch, warp_size = parts.groups() if parts else (None, "", None)
    capability = re.fullmatch(r"(?:sm_?)?(\d+)a?", arch)
    if capability and int(capability[1]) in _CAPABILITIES:
        target = Target(f"sm_{int(capability[1])}")
    elif _AMD.fullmatch(arch):
        target = Target(arch)
    elif meant := _meant(plain):
        raise ExportError(f"target {text!r}: Triton compiles for the plain processor, so write {meant}")
    else:
        raise ExportError(
            f"unknown target {text!r}: expected an AMD GPU such as gfx90a, gfx942, gfx950 or gfx1100, "
            "or an NVIDIA one such as sm_80, sm_90 or sm_100"
        )
    if backend not in (None, target.backend) or warp_size not in (None, str(target.for_triton[2])):
        raise ExportError(f"target {text!r}: expected {':'.join(map(str, target.for_triton))}")
    return target


def split_scope(text: str) -> tuple[str, str]:
    """From "gfx942: rest" to its two parts. The scope is a target, a backend, or empty for all."""
    scoped = _SCOPE.fullmatch(text)
    if scoped is None:
        return "", text
    scope = scoped[1].lower()
    return scope if scope in ("hip", "cuda") else parse_target(scope).arch, scoped[2]


def scopes_of(target: Target) -> tuple[str, ...]:
    """From the widest to the narrowest."""
    return "", target.backend, target.arch


def settings_for(target: Target, settings: Mapping[str, _T]) -> dict[str, _T]:
    """Resolves names such as "gfx942:kpack". A narrower scope wins."""
    split = [(*split_scope(name), value) for name, value in settings.items()]
    return {name.strip(): value for own in scopes_of(target) for scope, name, value in split if scope == own}


def narrowest_for(target: Target, texts: Iterable[str]) -> list[str]:
    split = [split_scope(text) for text in texts]
    matching = ([rest for scope, rest in split if scope == own] for own in reversed(scopes_of(target)))
    return next(filter(None, matching), [])
