"""The CPU time of recording and of merging, at two sizes ten times apart. It needs no GPU.

    python linear.py [VARIANTS]

One kernel is recorded for many values of a constant, on a driver that launches nothing. Since compiling
thousands would take long, the folders to merge repeat one real build with other constants and binaries.
"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from tlaunch._export import store
from tlaunch._record.recordings import Recording, read_all

PROGRAM = Path(__file__).resolve().parents[2] / "tests/export/program.py"
LAUNCHES = (
    "from kernels import delete\nfor at in range({}): delete[(1,)](Tensor(tl.int32), *[3] * 5, at, 'a')"
)


def cpu_seconds(*arguments: object) -> float:
    before = os.times()
    subprocess.run(
        [sys.executable, "-m", "tlaunch", "record", *map(str, arguments)], check=True, capture_output=True
    )
    return sum(os.times()[2:4]) - sum(before[2:4])


def write_folder(folder: Path, sample: Recording, values: range) -> None:
    first = sample.builds[0]
    builds = [
        replace(
            first,
            leaves=[
                replace(leaf, value=at, text=str(at)) if leaf.name == "switch" else leaf
                for leaf in first.leaves
            ],
            binary=first.binary + at.to_bytes(4, "little"),
        )
        for at in values
    ]
    binaries = {build.file: build.binary for build in builds}
    store.save(
        folder, replace(sample, builds=builds).manifest(sample.kernel), binaries, "kernels", as_folder=True
    )


def main(most: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        for count in (most // 100, most // 10):
            # The exports run detached, so their time shows only on the clock.
            start = os.times().elapsed
            cpu_seconds("-o", root / f"run{count}", PROGRAM, "gfx942", LAUNCHES.format(count))
            elapsed = os.times().elapsed - start
            print(f"record {count:5} variants: {elapsed:6.1f} s, {1000 * elapsed / count:5.1f} ms each")
        (sample,) = (one for one in read_all(root / f"run{most // 100}").values() if one is not None)
        for count in (most // 10, most):
            for half in range(2):
                write_folder(root / f"{count}-{half}", sample, range(half, count, 2))
            seconds = cpu_seconds(
                "-o", root / f"all{count}", *(f"--merge={root}/{count}-{half}" for half in range(2))
            )
            (merged,) = read_all(root / f"all{count}").values()
            assert merged is not None and len(merged.builds) == count
            print(
                f"merge  {count:5} variants: {seconds:6.1f} s of CPU, {1000 * seconds / count:5.1f} ms each"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5000)
