"""Time of the first calls of three public operators in a new process, on an NVIDIA GPU.

It records them once, then starts processes in turn: preloaded with an empty Triton cache and no C compiler,
and stock Triton with the cache that the recorded run filled. tests/libraries must be on the path.
"""

from __future__ import annotations

import argparse
import hashlib
import importlib
import importlib.util
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import tlaunch

NEEDS = ("torch", "liger_kernel", "fla")
OPERATORS = ("liger_rms_norm", "fla_recurrent", "fla_chunk")
TARGET_SECONDS = 0.15


def first_calls(report: Path, preload: str | None) -> None:
    torch: Any = importlib.import_module("torch")
    importlib.import_module("triton")
    start = time.perf_counter()
    if preload:
        tlaunch.install(preload=preload, strict=True)
    seconds, bits = {"install": time.perf_counter() - start}, hashlib.sha256()
    torch.manual_seed(0)
    calls = {name: getattr(importlib.import_module("operators"), name)() for name in OPERATORS}
    results = []
    for name, call in calls.items():
        torch.cuda.synchronize()
        start = time.perf_counter()
        results += call()
        torch.cuda.synchronize()
        seconds[name] = time.perf_counter() - start
    for result in results:
        bits.update(result.cpu().contiguous().view(torch.uint8).numpy().tobytes())
    report.write_text(json.dumps({"seconds": seconds, "bits": bits.hexdigest()}))


def compare(folder: Path, rounds: int) -> None:
    def run(cache: str, before: list[Any], after: list[Any], **variables: str) -> Any:
        variables |= {"TRITON_CACHE_DIR": str(folder / cache), "TRITON_CACHE_AUTOTUNING": "1"}
        command = [sys.executable, *before, __file__, "--report", folder / "report", *after]
        subprocess.run(command, env=os.environ | variables, check=True, stdout=subprocess.DEVNULL)
        report = json.loads((folder / "report").read_text())
        print(f"{cache} cache: {total(report):.3f} s", flush=True)
        return report

    def total(report: Any) -> float:
        return float(sum(report["seconds"][name] for name in OPERATORS))

    recorded = run("full", ["-m", "tlaunch", "record", "-o", folder / "gen"], [])
    sides: dict[str, list[Any]] = {"preloaded": [], "Triton, full cache": []}
    for _ in range(rounds):
        sides["preloaded"].append(run("empty", [], ["--preload", folder / "gen"], CC="false"))
        sides["Triton, full cache"].append(run("full", [], []))
    sides["Triton, empty cache, while recording"] = [recorded]
    ours = statistics.median(map(total, sides["preloaded"]))
    for side, reports in sides.items():
        parts = ", ".join(
            f"{name} {statistics.median(report['seconds'][name] for report in reports):.3f}"
            for name in recorded["seconds"]
        )
        times = sorted(map(total, reports))
        middle = statistics.median(times)
        print(f"{side} | {middle:.3f} s ({times[0]:.3f} to {times[-1]:.3f}) | {middle / ours:.1f}x | {parts}")
    print(f"The target of {TARGET_SECONDS} s is {'met' if ours < TARGET_SECONDS else 'MISSED'}.")
    if any(report["bits"] != recorded["bits"] for report in sides["preloaded"]):
        sys.exit("The preloaded results differ from the recorded run's.")
    if (folder / "empty").exists():
        sys.exit("A preloaded run wrote to Triton's cache.")
    print("The preloaded results have the recorded run's bits, and Triton's cache stayed empty.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--report", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--preload", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.report:
        first_calls(given.report, given.preload)
    elif all(map(importlib.util.find_spec, NEEDS)) and importlib.import_module("torch").cuda.is_available():
        with tempfile.TemporaryDirectory() as folder:
            compare(Path(folder), given.rounds)
    else:
        print(f"SKIPPED: first calls need an NVIDIA GPU and {', '.join(NEEDS)}")


if __name__ == "__main__":
    main()
