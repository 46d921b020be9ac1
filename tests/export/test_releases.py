"""Each release of Triton in .cache/triton: its exports run on the doubles, and it can be recorded."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT

CACHE = ROOT / ".cache/triton"
RELEASES = sorted({"3.4.0", "3.9.0"} | {path.name for path in CACHE.glob("3.*") if path.name >= "3.4"})
EXPORT = """
import sys, triton, tlaunch
assert sys.argv[2] in ("installed", triton.__version__)
tlaunch.export(sys.argv[1], kernel_name="host_descriptor", target=["gfx942", "sm_80", "sm_90"], manifest=True,
               signature="i8, tensordesc<fp32[16, 32]>, *fp32, i32, i32")
tlaunch.export(sys.argv[1], kernel_name="cluster", target="sm_90", signature="*i32, i32, i32", manifest=True,
               options={"num_ctas": 4})
"""


@pytest.fixture(params=["installed", *RELEASES])
def release(request, monkeypatch):
    if request.param != "installed":
        if not (CACHE / request.param / "triton").is_dir():
            pytest.skip(f"Triton {request.param} is not in .cache/triton")
        monkeypatch.setenv("PYTHONPATH", str(CACHE / request.param), prepend=os.pathsep)
    return request.param


def test_cpp_launches_its_exports_by_their_own_convention(tlaunch, release):
    subprocess.check_call([sys.executable, "-c", EXPORT, ROOT / "tests/fixtures/kernels.py", release])
    types = [item["type"] for item in tlaunch.backend("host_descriptor")["cpp"]]
    assert types[1:3] == ["tlaunch::tensor_desc<const float, 2>", "float*"]
    command = [os.environ["TEST_EXPORT"], "exports in $RELEASE_EXPORTS"]
    status = subprocess.call(command, env=os.environ | {"RELEASE_EXPORTS": os.getcwd()})
    if status == 77:
        pytest.skip("the HIP double cannot run kernels")
    assert status == 0


def test_its_autotuner_is_recorded(tlaunch, release):
    launch = "timings += [2, 1]; accumulate[(1,)](Tensor(tl.int32), Tensor(tl.int32, 4), 1)"
    program = Path(__file__).with_name("program.py")
    subprocess.check_call([sys.executable, "-m", "tlaunch", "record", program, "sm_90", launch])
    (target,) = tlaunch.backend("accumulate", "cuda")["targets"]
    (variant,) = target["variants"]
    assert (variant["constants"], variant["zeroes"]) == ([256, 0], ["total"])
    assert [(item["argument"], item["value"]) for item in variant["assumptions"]] == [("total", 16), ("n", 1)]
    assert target["table"] == [{"key": [1], "variants": [0]}]
