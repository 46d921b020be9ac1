"""From Triton's metadata to the options of a C++ kernel. Whatever is not understood is refused."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from .. import _triton
from .errors import ExportError
from .signature import Argument, spell_type


def release_of(version: str, assumed: str | None = None) -> tuple[int, int]:
    """The release whose calling convention the binaries of Triton `version` have."""
    release = _triton.release_of(assumed or version)
    if not _triton.OLDEST <= release <= _triton.NEWEST:
        newest = ".".join(map(str, _triton.NEWEST))
        remedy = f"; if it is that of {newest}, say so with --assume-triton {newest}" if not assumed else ""
        raise ExportError(
            f"expected Triton {_triton.SUPPORTED}, got {assumed or version}, "
            f"whose calling convention tlaunch does not know{remedy if release > _triton.NEWEST else ''}"
        )
    return release


def _tensor_map(entry: Mapping[str, Any]) -> dict[str, Any]:
    if "elem_bits" in entry:
        raise ExportError("AMD's TDM descriptors are not supported")
    if entry.get("is_im2col"):
        raise ExportError("im2col descriptors are not supported")
    if unknown := sorted(set(entry) - set(_triton.TENSOR_MAP_KEYS)):
        raise ExportError(f"{unknown[0]!r} belongs to a descriptor convention that tlaunch does not know")
    return {key: entry[key] for key in _triton.TENSOR_MAP_KEYS if key != "is_im2col"}


def launch_options(metadata: Mapping[str, Any], backend: str, release: tuple[int, int]) -> dict[str, Any]:
    """The fields of `tl::gpu_options`."""
    modes = set((metadata.get("instrumentation_mode") or "").split(","))
    if unknown := sorted(modes - set(_triton.INSTRUMENTATION_MODES)):
        raise ExportError(f"instrumentation_mode {unknown[0]!r} has a convention that tlaunch does not know")
    scratch = {key for key in metadata if key.endswith("_scratch_size")}
    if unknown := sorted(key.removesuffix("_size") for key in scratch - set(_triton.SCRATCH_KEYS)):
        raise ExportError(f"{unknown[0]!r} belongs to a calling convention that tlaunch does not know")
    if "cluster_dims" in metadata:  # Until 3.5 clusters span all axes, and AMD's launcher ignores them.
        cluster = list(metadata["cluster_dims"]) if backend == "cuda" else [1, 1, 1]
    else:
        cluster = [metadata["num_ctas"], 1, 1]
    has_profile, rounds = "profile_scratch_size" in scratch, _triton.abi_of(release)["tf32_flag"]
    return {
        "num_warps": metadata["num_warps"],
        "shared_bytes": metadata["shared"],
        "cooperative": bool(metadata.get("launch_cooperative_grid")),
        "abi": {"profile_scratch": has_profile, "padding_flag": has_profile, "tf32_flag": rounds},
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
