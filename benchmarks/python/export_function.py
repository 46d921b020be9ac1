"""How long FLA's chunk_gated_delta_rule takes to export for 1 to 8,192 tokens, with a tuning table.

It needs no GPU. It runs on two cores, with an empty Triton cache.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

SOURCE = "from fla.ops.gated_delta_rule import chunk_gated_delta_rule"
SIGNATURE = (
    "bf16[1, T, 4, 128], bf16[1, T, 4, 128], bf16[1, T, 4, 128], g=fp32[1, T, 4], beta=bf16[1, T, 4], "
    "output_final_state=True"
)
AIM_SECONDS = 180

HEADS = {"H": 4, "HV": 4, "K": 128, "BT": 64}
# Each kernel's key, and the config that a recording on an H200 chose of the two that it was given.
WINNERS: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
    "chunk_local_cumsum_scalar_kernel": (
        {"B": 1, "H": 4, "BT": 64, "IS_VARLEN": 0, "REVERSE": 0},
        {"num_warps": 4},
    ),
    "chunk_gated_delta_rule_fwd_kernel_intra_sub_chunk": (
        HEADS | {"USE_G": 1},
        {"BK": 64, "num_warps": 1, "num_stages": 2},
    ),
    "chunk_gated_delta_rule_fwd_kernel_inter_solve": (
        HEADS | {"V": 128, "USE_G": 1},
        {"BK": 64, "BV": 64, "num_warps": 2, "num_stages": 3},
    ),
    "chunk_gated_delta_rule_fwd_kernel_h_blockdim64": (
        HEADS | {"V": 128, "USE_G": 1, "USE_GK": 0, "STATE_V_FIRST": 0},
        {"BV": 64, "num_warps": 2, "num_stages": 2},
    ),
    "chunk_fwd_kernel_o": (HEADS | {"V": 128, "STATE_V_FIRST": 0}, {"BK": 32, "BV": 32, "num_warps": 2}),
}


def main() -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    rows = {name: [{"key": key, "config": config}] for name, (key, config) in WINNERS.items()}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "source.py").write_text(SOURCE)
        Path(folder, "table.json").write_text(json.dumps({"sm_90": rows}))
        command = [sys.executable, "-m", "tlaunch", "export", "source.py", "--signature", SIGNATURE]
        command += ["--function=chunk_gated_delta_rule", "--size=T=1..8192", "--table=table.json"]
        environment = os.environ | {"TRITON_CACHE_DIR": f"{folder}/cache"}
        before = os.times()
        subprocess.run([*command, "--target=sm_90"], cwd=folder, env=environment, check=True)
        after = os.times()
    seconds = after.elapsed - before.elapsed
    processor = sum(after[2:4]) - sum(before[2:4])
    print(
        f"export of chunk_gated_delta_rule | {seconds:.0f} s | {processor:.0f} s of processor time | "
        f"{seconds / AIM_SECONDS:.2f}x the aim of {AIM_SECONDS} s"
    )


if __name__ == "__main__":
    main()
