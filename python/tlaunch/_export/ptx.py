"""PTX for GPUs that came after an export's targets. Their driver compiles it when it is loaded."""

from __future__ import annotations

import re
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from .build import Build
from .errors import ExportError


def portable_ptx(compiled: Any, arch: str) -> bytes:
    """Empty if later GPUs could not run it, or might compute something else."""
    from triton import knobs

    metadata = compiled.metadata._asdict()
    # A driver is given none of the options that ptxas was, and a tensor map's place differs between GPUs.
    if metadata.get("ptx_options") or not metadata["enable_fp_fusion"] or metadata.get("tensordesc_meta"):
        return b""
    # Triton names the target that only this GPU has, such as sm_90a, whether or not the kernel needs it.
    source, is_specific = re.subn(r"(?m)^(\.target sm_\d+)a\b", r"\1", compiled.asm["ptx"])
    if not is_specific:
        return source.encode()
    tool = "ptxas_blackwell" if int(arch[3:]) >= 100 and hasattr(knobs.nvidia, "ptxas_blackwell") else "ptxas"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kernel.ptx").write_bytes(source.encode())
        command = [getattr(knobs.nvidia, tool).path, "-O0", f"--gpu-name={arch}", "kernel.ptx"]
        checked = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    return source.encode() if checked.returncode == 0 else b""


def ptx_builds(builds: Sequence[Build]) -> list[Build]:
    """The variants of the newest target that has PTX for all of them, as the target "compute_N"."""
    archs = {build.arch for build in builds if build.backend == "cuda"}
    if not archs:
        raise ExportError("--ptx: expected an NVIDIA target, such as sm_80, got none")
    portable = archs - {build.arch for build in builds if not build.ptx}
    if not portable:
        raise ExportError(
            f"--ptx: expected code that later GPUs can run, got none for {', '.join(sorted(archs))}. "
            "TMA and a GPU's own instructions, such as wgmma, tie code to it: add the target sm_80. "
            "The options ptx_options and enable_fp_fusion=False cannot be kept in PTX."
        )
    newest = max(portable, key=lambda arch: int(arch[3:]))
    return [
        replace(build, arch=f"compute_{newest[3:]}", binary=build.ptx)
        for build in builds
        if build.arch == newest
    ]
