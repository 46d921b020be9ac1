"""Time of whole functions under `tlaunch.function`, beside stock Triton and a frozen graph, on an NVIDIA GPU.

Each burst runs to completion, and each of its calls has inputs of its own. The graph replays one call, with
its shapes and addresses frozen. The sides take turns in short, shuffled rounds of one process.
"""

from __future__ import annotations

import argparse
import functools
import gc
import importlib
import importlib.util
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import tlaunch

CALLS = 20
BURSTS = 5
NEEDS = ("torch", "liger_kernel", "fla")
DECODE = Path(__file__).resolve().parents[2] / "examples" / "decode"
STOCK, OURS, GRAPH, CONTROL, CPP = "Triton", "function", "frozen graph", "A/A control", "C++ sequence"

Burst = Callable[[], float]
"""Gives the microseconds for each call."""

LOAD = """
import sys, time, torch
x, weight = (torch.ones(shape, device="cuda", dtype=torch.bfloat16) for shape in ((8, 4096), (4096,)))
torch.cuda.synchronize()
start = time.perf_counter()
import tlaunch
tlaunch.load(sys.argv[1])(x, weight, 1e-6)
torch.cuda.synchronize()
print(time.perf_counter() - start)
assert "triton" not in sys.modules
"""


def timed(run: Callable[[], Any], calls: int) -> Burst:
    synchronize = importlib.import_module("torch").cuda.synchronize

    def burst() -> float:
        synchronize()
        start = time.perf_counter()
        run()
        synchronize()
        return (time.perf_counter() - start) * 1e6 / calls

    return burst


def calling(function: Callable[..., Any], inputs: Sequence[tuple[Any, ...]], **options: Any) -> Burst:
    def run() -> None:
        for arguments in inputs:
            function(*arguments, **options)

    return timed(run, len(inputs))


def frozen(function: Callable[..., Any], arguments: tuple[Any, ...], **options: Any) -> Burst:
    cuda = importlib.import_module("torch").cuda
    function(*arguments, **options)
    with cuda.graph(graph := cuda.CUDAGraph()):
        function(*arguments, **options)
    return calling(graph.replay, [()] * CALLS)


def sides_of(function: Any, inputs: Sequence[tuple[Any, ...]], **options: Any) -> dict[str, Burst]:
    sides = {STOCK: function, OURS: tlaunch.function(function), CONTROL: tlaunch.function(function)}
    return {side: calling(one, inputs, **options) for side, one in sides.items()}


def operator_sides(function: Any, make: Callable[[], tuple[Any, ...]], **options: Any) -> dict[str, Burst]:
    inputs = [make() for _ in range(CALLS)]
    return sides_of(function, inputs, **options) | {GRAPH: frozen(function, inputs[0], **options)}


def training_sides(plain: Any, inputs: Sequence[tuple[Any, ...]]) -> dict[str, Burst]:
    """A call is the forward and the backward of an autograd.Function."""
    torch = importlib.import_module("torch")
    importlib.import_module("torch.distributed.tensor")  # Liger names it without importing it

    def wrapped() -> Any:
        methods = {
            name: staticmethod(tlaunch.function(getattr(plain, name))) for name in ("forward", "backward")
        }
        return type(plain.__name__, (torch.autograd.Function,), methods)

    def stepping(function: Any) -> Burst:
        def step(x: Any, weight: Any, gradient: Any) -> None:
            torch.autograd.grad(function.apply(x, weight, 1e-6), (x, weight), gradient)

        return calling(step, inputs)

    return {STOCK: stepping(plain), OURS: stepping(wrapped()), CONTROL: stepping(wrapped())}


def decode_sides(executable: Path | None) -> dict[str, Burst]:
    """A burst is a whole text, in which each token is the last one's result."""
    sys.path.insert(0, str(DECODE))
    torch, example = importlib.import_module("torch"), importlib.import_module("model")
    model, first = example.model.cuda(), torch.ones(1, dtype=torch.int32, device="cuda")

    def decoding(forward: Callable[..., Any]) -> Burst:
        def run() -> None:
            token = first
            for position in range(example.CONTEXT):
                token, _ = forward(token, position)

        return timed(run, example.CONTEXT)

    @functools.cache  # It has rounds of its own.
    def in_cpp() -> float:
        printed = subprocess.run([str(executable)], capture_output=True, text=True, check=True).stdout
        return (
            float(re.findall(r"last token \| sequence, lent workspace *\| +([\d.]+) ns", printed)[0]) / 1000
        )

    forwards = {STOCK: model, OURS: tlaunch.function(model), CONTROL: tlaunch.function(model)}
    return {side: decoding(one) for side, one in forwards.items()} | ({CPP: in_cpp} if executable else {})


def compare(name: str, sides: dict[str, Burst], rounds: int, bursts: int = BURSTS) -> None:
    for burst in [one for side, one in sides.items() if side != CPP] * 3:
        burst()
    learning = tlaunch.stats(reset=True).fallbacks
    gc.collect()
    times: dict[str, list[float]] = {side: [] for side in sides}
    shuffler = random.Random(1)
    for _ in range(rounds):
        for side in shuffler.sample(list(sides), len(sides)):
            times[side].append(statistics.median(sides[side]() for _ in range(bursts)))
    device = importlib.import_module("torch").cuda.get_device_name()
    for side in (side for side in sides if side != OURS and rounds):
        pair = (OURS, side) if side in (GRAPH, CPP) else (side, OURS)
        ratio = statistics.median(a / b for a, b in zip(*(times[one] for one in pair), strict=True))
        first, second = (statistics.median(times[one]) for one in pair)
        title = f"{device} | {name}: {pair[0]}"
        print(f"{title} | {first:.2f} us | {ratio:.2f}x {name}: {pair[1]} ({second:.2f} us)")
    print(f"{name}: {learning} while learning, then {tlaunch.stats(reset=True)}", flush=True)


def time_loading(norm: Callable[..., Any]) -> None:
    capability = importlib.import_module("torch").cuda.get_device_capability()
    with tempfile.TemporaryDirectory() as folder:
        tlaunch.export(
            function=norm,
            signature='bf16[M, 4096], bf16[4096], fp32, 0.0, "llama", None',
            sizes={"M": "1..65536"},
            target="sm_{}{}".format(*capability),
            out_path=folder,
            out_name="norm",
            manifest=True,
        )
        command = [sys.executable, "-c", LOAD, f"{folder}/norm"]
        seconds = sorted(float(subprocess.check_output(command)) for _ in range(3))
    print(
        f"tlaunch.load and its first call, in three new processes: {', '.join(f'{s:.3f}' for s in seconds)} s"
    )


def workloads() -> dict[str, Callable[[], dict[str, Burst]]]:
    operators = importlib.import_module("operators")
    liger = importlib.import_module("liger_kernel.ops.rms_norm")
    rule = importlib.import_module("fla.ops.gated_delta_rule")

    def norm_inputs() -> tuple[Any, ...]:
        return operators.sample(8, 4096), operators.sample(4096), 1e-6, 0.0, "llama", None

    def rule_inputs(tokens: int) -> tuple[Any, ...]:
        return tuple(operators.delta_rule_inputs(tokens).values())

    def recurrent(q: Any, k: Any, v: Any, g: Any, beta: Any) -> Any:
        return rule.fused_recurrent_gated_delta_rule(q, k, v, g=g, beta=beta, output_final_state=True)

    def training_inputs() -> tuple[Any, ...]:
        x, weight = (one.requires_grad_() for one in norm_inputs()[:2])
        return x, weight, operators.sample(8, 4096)

    chunk, final = rule.chunk_gated_delta_rule, {"output_final_state": True}
    lengths = random.Random(2).sample(range(256, 769), 5 * CALLS)
    return {
        "rms_norm": lambda: operator_sides(liger.rms_norm_forward, norm_inputs),
        "recurrent": lambda: operator_sides(recurrent, lambda: rule_inputs(1)),
        "chunk": lambda: operator_sides(chunk, lambda: rule_inputs(512), **final),
        "chunk, changing length": lambda: sides_of(chunk, list(map(rule_inputs, lengths)), **final),
        "training": lambda: training_sides(
            liger.LigerRMSNormFunction, [training_inputs() for _ in range(CALLS)]
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--decode", type=Path, help="bench_decode, which times the same model in C++")
    given = parser.parse_args()
    torch: Any = importlib.import_module("torch") if all(map(importlib.util.find_spec, NEEDS)) else None
    if not torch or not torch.cuda.is_available():
        print(f"SKIPPED: whole functions need an NVIDIA GPU and {', '.join(NEEDS)}")
        return
    for name, make_sides in workloads().items():
        compare(name, make_sides(), given.rounds)
    compare("decode", decode_sides(given.decode), min(given.rounds, 5), bursts=1)
    time_loading(importlib.import_module("liger_kernel.ops.rms_norm").rms_norm_forward)


if __name__ == "__main__":
    main()
