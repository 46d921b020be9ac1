"""What an exported kernel costs a build: a file that makes and launches one, and larger headers.

The headers are written from a stored manifest, so this needs no Triton.
"""

import argparse
import copy
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "python"))

from tlaunch._export import header, reading  # noqa: E402

INCLUDING = "#include <tlaunch/hip.hpp>\n"
SHARING = "extern template class tlaunch::exported::machinery<tlaunch::hip::backend>;\n"
LAUNCHING = """
    void launch(std::span<std::int32_t> total, const std::int32_t* x, int n) {
      static const kernels::accumulate<tlaunch::hip::backend> accumulate;
      accumulate({}, total, x, n);
    }
"""


def generated(variants: int, rows: int) -> str:
    """Each variant has a binary of its own, of a few bytes, so that what is measured is all the rest."""
    manifest, _ = reading.load(ROOT / "tests/export/stored/accumulate")
    (target,) = manifest["backends"]["hip"]["targets"]

    def variant(index: int) -> dict[str, Any]:
        own: dict[str, Any] = copy.deepcopy(target["variants"][-1])
        own["binary"]["file"] = f"{index}.hsaco"
        own["conditions"][0]["expression"] = f"n % {index + 1} == 0"
        return own

    target["variants"] = list(map(variant, range(variants)))
    target["table"] = [{"key": [row], "variants": [row % variants]} for row in range(rows)]
    binaries = {f"{index}.hsaco": b"%16d" % index for index in range(variants)}
    return header.write_header(manifest, binaries, "kernels").replace("#pragma once", "")


def cost(compiler: str, source: str) -> tuple[float, float]:
    """Processor seconds, and peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.cpp").write_text(source)
        command = [compiler, "-std=c++20", "-O2", f"-I{ROOT / 'include'}", "-c", "main.cpp"]
        with subprocess.Popen(command, cwd=folder) as process:
            _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{compiler} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def report(compiler: str, rounds: int) -> None:
    # The larger headers share the machinery too, since that leaves the least beside their own cost.
    alone, shared = "hip.hpp alone", "one variant, extern machinery"
    cases = {
        alone: (INCLUDING, alone),
        "one variant": (INCLUDING + generated(1, 0) + LAUNCHING, alone),
        shared: (INCLUDING + generated(1, 0) + SHARING + LAUNCHING, alone),
        "500 variants, extern machinery": (INCLUDING + generated(500, 0) + SHARING + LAUNCHING, shared),
        "10,000 rows, extern machinery": (INCLUDING + generated(1, 10_000) + SHARING + LAUNCHING, shared),
    }
    runs = [{name: cost(compiler, source) for name, (source, _) in cases.items()} for _ in range(rounds)]
    best = {name: min(run[name] for run in runs) for name in cases}
    for name, (_, baseline) in cases.items():
        (seconds, megabytes), (base_seconds, base_megabytes) = best[name], best[baseline]
        print(
            f"export, {Path(compiler).name} | {name:<30} | {seconds * 1e3:6.0f} ms | {megabytes:4.0f} MB | "
            f"{seconds / base_seconds:5.2f}x the time and {megabytes / base_megabytes:4.2f}x the memory "
            f"of {baseline}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compilers", nargs="+", metavar="COMPILER")
    parser.add_argument("--rounds", type=int, default=2)
    arguments = parser.parse_args()
    for compiler in arguments.compilers:
        report(compiler, arguments.rounds)


if __name__ == "__main__":
    main()
