"""On a GPU, public libraries run from a recording with no compiler or cache, and give the recorded bits.

benchmarks/python/first_calls.py shows the same of flash-linear-attention, whose tuning takes a minute.
"""

import os
import subprocess
import sys
from pathlib import Path

import operators
import pytest
import torch

if not torch.cuda.is_available():
    pytestmark = pytest.mark.skip("this needs a GPU")

PRELOADED = """
import sys, tlaunch
tlaunch.install(preload=sys.argv.pop(1), strict=True)
import operators
operators.run_library(*sys.argv[1:])
"""

COPY = """
import sys, tlaunch, torch, triton, triton.language as tl

@triton.jit
def copy(source, out, n, stride, BLOCK: tl.constexpr):
    index = tl.arange(0, BLOCK)
    tl.store(out + index, tl.load(source + index * stride, index < n), index < n)

is_preloaded = tlaunch.install(preload=sys.argv[1], strict=True)
source = torch.arange(4096.0, device="cuda")
for start, n, stride in [(0, 1024, 1)] + [(1, 999, 1), (3, 1, 1), (0, 1024, 3)] * is_preloaded:
    out = torch.zeros(1024, device="cuda")
    copy[(1,)](source[start:], out, n, stride, 1024)
    assert torch.equal(out[:n], source[start::stride][:n]) and not out[n:].any()
assert tlaunch.stats().preloaded == 4 * is_preloaded
"""


def record_and_preload(folder, recorded, preloaded):
    def run(name, *command, **variables):
        variables |= {
            "TRITON_CACHE_DIR": str(folder / f"triton-{name}"),
            "FLAGGEMS_CACHE_DIR": str(folder / f"gems-{name}"),
        }
        here = Path(__file__).parent
        subprocess.run([sys.executable, *command], cwd=here, env=os.environ | variables, check=True)

    run("recorded", "-m", "tlaunch", "record", "-o", folder / "gen", *recorded)
    run("preloaded", *preloaded, CC="false")
    assert not (folder / "triton-preloaded").exists()


@pytest.mark.parametrize("library", ["liger_kernel.ops", "flag_gems"])
def test_operators_give_the_recorded_bits(tmp_path, library):
    record_and_preload(
        tmp_path,
        [operators.__file__, library, "stock", tmp_path / "recorded"],
        ["-c", PRELOADED, tmp_path / "gen", library, "before", tmp_path / "preloaded"],
    )
    recorded, preloaded = (torch.load(tmp_path / name) for name in ("recorded", "preloaded"))
    for name, own in preloaded.items():
        assert all(torch.equal(a, b) for a, b in zip(own["values"], recorded[name]["values"], strict=True))
        assert (own["fast"], own["fallbacks"]) == (recorded[name]["launches"], {})


def test_a_general_twin_computes_the_right_result(tmp_path):
    (tmp_path / "twin.py").write_text(COPY)
    program = [tmp_path / "twin.py", tmp_path / "gen"]
    record_and_preload(tmp_path, ["--general", *program], program)
