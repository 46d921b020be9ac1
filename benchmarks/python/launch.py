"""Host time of a launch from Python, with stock Triton and with tlaunch, on an NVIDIA GPU.

The contenders take turns in short rounds, with tlaunch installed only for its own. Each ratio is the
median of its rounds' ratios. `--null` launches into a do-nothing driver, with tensors in host memory.
"""

from __future__ import annotations

import argparse
import contextlib
import ctypes
import functools
import gc
import importlib.util
import os
import random
import statistics
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import tlaunch

CALLS = 200
BURSTS = 7
GRID_FUNCTION = "lambda meta: (triton.cdiv(n, meta['BLOCK']),)"
STATEMENTS = {
    "vector add": "add[grid](x, y, out, n, BLOCK=1024)",
    "vector add, grid function": f"add[{GRID_FUNCTION}](x, y, out, n, BLOCK=1024)",
    "autotuned": "tuned_add[grid](x, y, out, n)",
    "autotuned, grid function": f"tuned_add[{GRID_FUNCTION}](x, y, out, n)",
    "28 arguments": f"wide[grid]({'x, y, ' * 4}{'n, 3, 64, 1000, ' * 4}0.5, 2.0, FLAG=True, BLOCK=32)",
    "three TMA descriptors": "described[grid](dx, dy, dout)",
    "three constexpr globals": "add_with_globals[grid](x, y, out, n, BLOCK=1024)",
    "compiled[grid]": "compiled[1, 1, 1](x, y, out, n, 1024)",
}
# The most that each may take, as a multiple of tlaunch's plain vector add on the GPU.
TARGETS = {"three constexpr globals": 1.15, "compiled[grid]": 1.15, "vector add, grid function": 1.25}


@dataclass
class Contender:
    burst: Callable[[int], float]
    """Makes that many calls, and returns the seconds."""

    is_ours: bool = False


class PlainTensor:
    """For the do-nothing driver, where there is no PyTorch."""

    def __init__(self) -> None:
        import triton.language as tl

        self.dtype, self.data_ptr = tl.float32, (1 << 20).__int__
        self.shape, self.stride = (32, 32), lambda: (32, 1)


@contextlib.contextmanager
def installed(wanted: bool = True) -> Iterator[None]:
    if wanted and not tlaunch.install():
        sys.exit("tlaunch does not support this Triton")
    yield
    tlaunch.uninstall()


def use_null_driver(path: str) -> None:
    ctypes.CDLL(path)  # from here on it is what libcuda.so.1 means
    sys.setdlopenflags(os.RTLD_LAZY)  # Triton's utils import more than it has
    import triton
    from triton.backends.nvidia import driver

    active = driver.CudaDriver.__new__(driver.CudaDriver)
    active.utils, active.launcher_cls = driver.CudaUtils(), driver.CudaLauncher
    # Functions in C that give 0, as cheap as can be for both sides.
    active.get_current_device, active.get_current_stream = int, abs
    active.get_device_capability = lambda device: (9, 0)
    triton.runtime.driver.set_active(active)


def raw_contender(library: str, names: dict[str, Any]) -> Contender:
    binary = eval(STATEMENTS["vector add"], names)
    values = [
        ctypes.c_int64(value)
        for value in (*(names[name].data_ptr() for name in ("x", "y", "out")), names["n"], 0, 0)
    ]
    parameters = (ctypes.c_void_p * len(values))(*map(ctypes.addressof, values))
    loop, launch = ctypes.CDLL(library).raw_launches, ctypes.CDLL("libcuda.so.1").cuLaunchKernelEx

    def burst(calls: int, _keep_alive: object = values) -> float:
        start = time.perf_counter()
        if status := loop(
            launch, ctypes.c_void_p(binary.function), 32 * binary.metadata.num_warps, parameters, calls
        ):
            sys.exit(f"cuLaunchKernelEx failed ({status})")
        return time.perf_counter() - start

    return Contender(burst)


def time_rounds(
    contenders: dict[str, Contender], rounds: int, rest: Callable[[], None]
) -> dict[str, list[float]]:
    """Microseconds a call, for each round."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    shuffler = random.Random(1)
    for _ in range(rounds):
        for is_ours in shuffler.sample((False, True), 2):
            names = [name for name, contender in contenders.items() if contender.is_ours == is_ours]
            with installed(is_ours):
                for name in names:
                    contenders[name].burst(3)
                tlaunch.stats(reset=True)
                bursts: dict[str, list[float]] = {name: [] for name in names}
                for _ in range(BURSTS):
                    for name in shuffler.sample(names, len(names)):
                        rest()
                        bursts[name].append(contenders[name].burst(CALLS) * 1e6 / CALLS)
                if tlaunch.stats().fallbacks:
                    sys.exit(f"a warm call fell back: {tlaunch.stats()}")
            for name in names:
                times[name].append(statistics.median(bursts[name]))
    return times


def time_first_launches(kernel: Any, out: Any, rest: Callable[[], None]) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {"first launch: Triton": [], "first launch: tlaunch": []}
    for length in range(1, 11):
        is_ours, values = length % 2 == 0, (2,) * length
        with installed(is_ours):
            kernel.warmup(out, values, grid=(1,))
            rest()
            seconds = timeit.timeit(functools.partial(kernel[(1,)], out, values), number=1)
        times["first launch: tlaunch" if is_ours else "first launch: Triton"].append(seconds * 1e6)
    return times


def report(title: str, times: dict[str, list[float]]) -> None:
    def line(name: str, baseline: str, note: str = "") -> None:
        ratio = statistics.median(a / b for a, b in zip(times[name], times[baseline], strict=True))
        first, second = (statistics.median(times[side]) for side in (name, baseline))
        print(f"{title} | {name} | {first:.2f} us | {ratio:.2f}x {baseline} ({second:.2f} us){note}")

    for case in (*STATEMENTS, "first launch"):
        line(f"{case}: Triton", f"{case}: tlaunch")
    line("A/A control", "vector add: tlaunch")
    for case, most in TARGETS.items():
        line(f"{case}: tlaunch", "vector add: tlaunch", f" | target on a GPU: at most {most}x")
    if "torch.add" in times:
        line("torch.add", "vector add: tlaunch")
        line("vector add: tlaunch", "cuLaunchKernelEx")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("raw_library", help="raw_launch.cpp, built")
    parser.add_argument("--null", metavar="LIBCUDA", help="the do-nothing driver")
    parser.add_argument("--rounds", type=int, default=15)
    options = parser.parse_args()
    if options.null:
        use_null_driver(options.null)
    torch: Any = importlib.import_module("torch") if importlib.util.find_spec("torch") else None
    if not options.null and not (torch and torch.cuda.is_available() and torch.version.cuda):
        print("SKIPPED: the GPU part needs PyTorch and an NVIDIA GPU")
        return

    import workloads
    from triton.tools.tensor_descriptor import TensorDescriptor

    tensors = [
        torch.ones(32, 32, device="cpu" if options.null else "cuda") if torch else PlainTensor()
        for _ in range(3)
    ]
    names = vars(workloads) | {"torch": torch, "grid": (1,), "n": 1024}
    for name, tensor in zip(("x", "y", "out"), tensors, strict=True):
        names |= {name: tensor, f"d{name}": TensorDescriptor.from_tensor(tensor, [32, 32])}
    names["compiled"] = eval(STATEMENTS["vector add"], names)
    rest = (lambda: None) if options.null else torch.cuda.synchronize

    def statement(text: str, is_ours: bool) -> Contender:
        return Contender(timeit.Timer(text, globals=names).timeit, is_ours)

    contenders = {"A/A control": statement(STATEMENTS["vector add"], True)}
    for case, text in STATEMENTS.items():
        eval(text, names)
        contenders |= {f"{case}: Triton": statement(text, False), f"{case}: tlaunch": statement(text, True)}
    if not options.null:
        # Neither depends on tlaunch. They run in its turn, so that they alternate with it more finely.
        contenders["torch.add"] = statement("torch.add(x, y, out=out)", True)
        contenders["cuLaunchKernelEx"] = Contender(raw_contender(options.raw_library, names).burst, True)

    gc.freeze()  # uninstall() looks through every other object
    times = time_rounds(contenders, options.rounds, rest) | time_first_launches(
        workloads.fresh, tensors[0], rest
    )
    report("do-nothing driver" if options.null else torch.cuda.get_device_name(), times)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        os.environ["TRITON_CACHE_DIR"] = cache  # or Triton would find its launchers from the last run
        main()
