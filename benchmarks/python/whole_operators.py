"""Time of whole operators and a whole model, with stock Triton and with tlaunch, on an NVIDIA GPU.

The operators are those of tests/libraries/operators.py, which must be on the path. Each burst runs to
completion. As in launch.py, the two sides take turns in short rounds of one process.
"""

from __future__ import annotations

import argparse
import gc
import importlib
import importlib.util
import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import tlaunch
from launch import installed

CALLS = 20
BURSTS = 5
NEEDS = ("torch", "liger_kernel", "fla", "flag_gems")


def make_calls(torch: Any) -> dict[str, Callable[[], Any]]:
    operators = importlib.import_module("operators")
    calls = {
        "Liger rms_norm, 8 rows": operators.liger_rms_norm(),
        "Liger training step": operators.liger_training_step(),
        "FLA recurrent": operators.fla_recurrent(),
        "FLA chunk": operators.fla_chunk(),
        "FlagGems, six operators": operators.flag_gems_six_operators(),
        "Liger rms_norm, 32768 rows": operators.liger_rms_norm(32768),
    }
    if importlib.util.find_spec("transformers"):
        calls["Liger Llama"] = operators.liger_llama()
    x = operators.sample(8, 4096)
    compiled = torch.compile(lambda x: torch.nn.functional.rms_norm(x, [4096]).sin())
    calls["torch.compile"] = lambda: compiled(x)
    return calls


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    rounds = parser.parse_args().rounds
    torch: Any = importlib.import_module("torch") if all(map(importlib.util.find_spec, NEEDS)) else None
    if not torch or not torch.cuda.is_available():
        print(f"SKIPPED: whole operators need an NVIDIA GPU and {', '.join(NEEDS)}")
        return
    with installed():  # before FLA is imported, as a program should
        calls = make_calls(torch)
    for call in calls.values():
        call()
    gc.freeze()  # uninstall() looks through every other object

    def burst(call: Callable[[], Any]) -> float:
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(CALLS):
            call()
        torch.cuda.synchronize()
        return (time.perf_counter() - start) * 1e6 / CALLS

    sides, shuffler = ("Triton", "tlaunch", "A/A control"), random.Random(1)
    for name, call in calls.items():
        times: dict[str, list[float]] = {side: [] for side in sides}
        for _ in range(rounds):
            for side in shuffler.sample(sides, len(sides)):
                with installed(side == "tlaunch"):
                    burst(call)
                    times[side].append(statistics.median(burst(call) for _ in range(BURSTS)))
        for side, baseline in (("Triton", "tlaunch"), ("A/A control", "Triton")):
            ratio = statistics.median(a / b for a, b in zip(times[side], times[baseline], strict=True))
            first, second = (statistics.median(times[one]) for one in (side, baseline))
            print(
                f"{torch.cuda.get_device_name()} | {name}: {side} | {first:.2f} us"
                f" | {ratio:.2f}x {name}: {baseline} ({second:.2f} us)"
            )
        with installed():
            call()
            tlaunch.stats(reset=True)
            call()
            print(f"{name}: one call gives {tlaunch.stats()}", flush=True)


if __name__ == "__main__":
    main()
