"""From Triton's metadata to the options of a C++ kernel. Whatever is not understood is refused."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from .errors import ExportError
from .signature import Argument, spell_type

OLDEST, NEWEST = (3, 4), (3, 9)
_MAP_KEYS = ("swizzle", "elem_size", "elem_type", "block_size", "fp4_padded")
_KNOWN_MODES = {"", "consan"}


def release_of(version: str, assumed: str | None = None) -> tuple[int, int]:
    """The release whose calling convention the binaries of Triton `version` have."""
    numbers = re.match(r"(\d+)\.(\d+)", assumed or version)
    release = (int(numbers[1]), int(numbers[2])) if numbers else (0, 0)
    if not OLDEST <= release <= NEWEST:
        newest = ".".join(map(str, NEWEST))
        remedy = f"; if it is that of {newest}, say so with --assume-triton {newest}" if not assumed else ""
        raise ExportError(
            f"expected Triton {'.'.join(map(str, OLDEST))} to {newest}, got {assumed or version}, "
            f"whose calling convention tlaunch does not know{remedy if release > NEWEST else ''}"
        )
    return release


def _tensor_map(entry: Mapping[str, Any]) -> dict[str, Any]:
    if "elem_bits" in entry:
        raise ExportError("AMD's TDM descriptors are not supported")
    if entry.get("is_im2col"):
        raise ExportError("im2col descriptors are not supported")
    if unknown := sorted(set(entry) - {*_MAP_KEYS, "is_im2col"}):
        raise ExportError(f"{unknown[0]!r} belongs to a descriptor convention that tlaunch does not know")
    return {key: entry[key] for key in _MAP_KEYS}


def launch_options(metadata: Mapping[str, Any], backend: str, release: tuple[int, int]) -> dict[str, Any]:
    """The fields of `tl::gpu_options`."""
    if unknown := sorted(set((metadata.get("instrumentation_mode") or "").split(",")) - _KNOWN_MODES):
        raise ExportError(f"instrumentation_mode {unknown[0]!r} has a convention that tlaunch does not know")
    scratch = {key.removesuffix("_size") for key in metadata if key.endswith("_scratch_size")}
    if unknown := sorted(scratch - {"global_scratch", "profile_scratch"}):
        raise ExportError(f"{unknown[0]!r} belongs to a calling convention that tlaunch does not know")
    if "cluster_dims" in metadata:  # Until 3.5 clusters span all axes, and AMD's launcher ignores them.
        cluster = list(metadata["cluster_dims"]) if backend == "cuda" else [1, 1, 1]
    else:
        cluster = [metadata["num_ctas"], 1, 1]
    has_profile = "profile_scratch" in scratch
    return {
        "num_warps": metadata["num_warps"],
        "shared_bytes": metadata["shared"],
        "cooperative": bool(metadata.get("launch_cooperative_grid")),
        "abi": {"profile_scratch": has_profile, "padding_flag": has_profile, "tf32_flag": release >= (3, 7)},
        **{
            kind: {
                "bytes": metadata.get(f"{kind}_size") or 0,
                "alignment": metadata.get(f"{kind}_align") or 1,
            }
            for kind in ("global_scratch", "profile_scratch")
        },
        "cluster": cluster,
        "pdl": bool(metadata.get("launch_pdl")),
        "tensor_maps": [_tensor_map(entry) for entry in metadata.get("tensordesc_meta") or ()],
    }


def check_parameter_count(llvm_ir: str, symbol: str, arguments: Sequence[Argument], options: Any) -> None:
    """A build from between two releases may have the later convention under the earlier number."""
    definition = re.search(rf'^define .*?@"?{re.escape(symbol)}"?\((.*)', llvm_ir, re.MULTILINE)
    if definition is None:
        return  # C++ checks the binary's own table in any case.
    abi = options["abi"]
    expected = 1 + abi["profile_scratch"]
    for argument in arguments:
        rank = len(argument.block)
        if argument.kind == "descriptor" and not options["tensor_maps"]:
            expected += 2 * rank + abi["padding_flag"] + abi["tf32_flag"]
        expected += 2 * rank + (spell_type(argument) != "constexpr")
    if (found := definition[1].count("%")) != expected:
        raise ExportError(
            f"this Triton has a calling convention that tlaunch does not know: "
            f"expected {expected} parameters, got {found}"
        )
