"""Draws the headline figures from the output of scripts/benchmark. Needs Matplotlib.

python benchmarks/chart.py figures.txt docs/performance.svg
"""

import argparse
import importlib
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

NANOSECONDS = {"ns": 1.0, "us": 1000.0}
OURS, THEIRS, INK = "#1f6fb5", "#b4b9c0", "#30343a"


@dataclass(frozen=True)
class Row:
    label: str
    title: str
    """A regular expression for the benchmark's title."""

    ours: str
    theirs: str
    their_label: str


GPU = r"NVIDIA .*"
FUNCTIONS = tuple(
    Row(label, GPU, f"{name}: function", f"{name}: Triton", "Triton")
    for label, name in (
        ("FLA chunk, 512 tokens", "chunk"),
        ("FLA chunk, changing length", "chunk, changing length"),
        ("FLA recurrent, one token", "recurrent"),
        ("Liger RMSNorm", "rms_norm"),
        ("Decoding a token", "decode"),
    )
)
LAUNCHES = (
    Row("C++ launch", "6 parameters", "tlaunch", "by hand", "cuLaunchKernelEx"),
    Row(
        "Sequence, 10% changed",
        "100 kernels, 10% changed, to completion",
        "sequence",
        "cuLaunchKernel",
        "cuLaunchKernel",
    ),
    Row(
        "Sequence, all changed",
        "100 kernels, 100% changed, to completion",
        "sequence",
        "cuLaunchKernel",
        "cuLaunchKernel",
    ),
    Row("Python, vector add", GPU, "vector add: tlaunch", "vector add: Triton", "Triton"),
    Row("Python, autotuned", GPU, "autotuned: tlaunch", "autotuned: Triton", "Triton"),
    Row("Python, 28 arguments", GPU, "28 arguments: tlaunch", "28 arguments: Triton", "Triton"),
    Row(
        "CPU vector add, a program",
        "CPU vector add, per program",
        "tlaunch, serial on 1",
        "triton-shared's way",
        "triton-shared's way",
    ),
)


def read_times(output: str) -> dict[tuple[str, str], float]:
    """Nanoseconds by title and contender. A line may also give its baseline's time, in brackets."""
    times: dict[tuple[str, str], float] = {}
    for line in output.splitlines():
        match = re.match(r"(.+?) \| (.+?) *\| +([\d.]+) (ns|us) \|(?: [\d.]+x (.+) \(([\d.]+) us\))?", line)
        if match:
            title, name, time, unit, baseline, baseline_time = match.groups()
            times.setdefault((title, name), float(time) * NANOSECONDS[unit])
            if baseline:
                times.setdefault((title, baseline), float(baseline_time) * NANOSECONDS["us"])
    return times


def microseconds(times: dict[tuple[str, str], float], title: str, name: str) -> float:
    for (found_title, found_name), time in times.items():
        if re.fullmatch(title, found_title) and found_name == name:
            return time / 1000
    sys.exit(f"expected a figure for '{name}' under '{title}', got none; the chart needs a run on a GPU")


def draw_rows(axes: Any, title: str, rows: Sequence[Row], times: dict[tuple[str, str], float]) -> None:
    for place, row in enumerate(rows):
        for offset, name, label, colour in (
            (-0.2, row.ours, "tlaunch", OURS),
            (0.2, row.theirs, row.their_label, THEIRS),
        ):
            time = microseconds(times, row.title, name)
            bar = axes.barh(place + offset, time, height=0.36, color=colour)
            axes.bar_label(bar, [f"{float(f'{time:.3g}'):g}  {label}"], padding=4, fontsize=8.5)
    axes.set_title(title, loc="left", fontsize=11)
    axes.set_yticks(range(len(rows)), [row.label for row in rows])
    axes.invert_yaxis()
    axes.margins(x=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(left=False)


def draw(times: dict[tuple[str, str], float], path: Path) -> None:
    matplotlib = importlib.import_module("matplotlib")
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "tlaunch", "text.color": INK})
    figure = importlib.import_module("matplotlib.figure").Figure(figsize=(8, 8), layout="constrained")
    top, bottom = figure.subplots(2, height_ratios=[len(FUNCTIONS), len(LAUNCHES)])
    draw_rows(top, "Whole functions from Python, with tlaunch.function", FUNCTIONS, times)
    draw_rows(bottom, "Single launches", LAUNCHES, times)
    bottom.set_xlabel("Microseconds each; shorter is better")
    figure.savefig(path, metadata={"Date": None, "Creator": None} if path.suffix == ".svg" else None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", type=Path, help="the output of scripts/benchmark")
    parser.add_argument("chart", type=Path, help="the file to write")
    arguments = parser.parse_args()
    draw(read_times(arguments.figures.read_text()), arguments.chart)


if __name__ == "__main__":
    main()
