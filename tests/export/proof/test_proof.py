"""C++ against Triton itself, on an sm_90 GPU or on the HIP double, as $PROOF_BACKEND says."""

import json
import os
import struct
import subprocess
import sys
from pathlib import Path

import pytest

BACKEND = os.environ["PROOF_BACKEND"]
PROGRAM = os.environ["PROOF_PROGRAM"]
SCRIPT = Path(__file__).with_name("with_triton.py")
RUNS = ("softmax", "layer_norm", "small_matmul", "large_matmul", "tma_matmul", "attention", "count_positive")


@pytest.fixture(scope="module", autouse=True)
def needs_its_device():
    if BACKEND == "cuda":
        found = subprocess.check_output([PROGRAM], text=True).strip()
        if found != "sm_90":
            pytest.skip(f"needs an sm_90 GPU, found {found}")
        pytest.importorskip("torch")


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    # Without line tables, Triton's own binaries can be compared with the exported ones.
    environment = os.environ | {"TRITON_DISABLE_LINE_INFO": "1"}
    subprocess.check_call([sys.executable, SCRIPT, BACKEND, folder], env=environment)
    subprocess.check_call([PROGRAM, BACKEND, folder])
    return folder


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recorded")
    # A GPU really tunes, and Triton compiles as it does by default. The double saves that time.
    on_gpu = BACKEND == "cuda"
    command = ["-m", "tlaunch", "record", "--out-path", folder / "gen", SCRIPT, BACKEND, folder]
    environment = os.environ | {"TRITON_DISABLE_LINE_INFO": "0" if on_gpu else "1"}
    subprocess.check_call([sys.executable, *command, *["--tune"] * on_gpu], env=environment)
    subprocess.check_call([PROGRAM, BACKEND, folder, folder / "gen"])
    return folder


@pytest.mark.parametrize("route", ["exported", "recorded"])
@pytest.mark.parametrize("name", RUNS)
def test_cpp_does_what_triton_does(request, route, name):
    folder = request.getfixturevalue(route)
    theirs = (folder / f"{name}.triton").read_bytes()
    assert (folder / f"{name}.cpp").read_bytes() == theirs
    if BACKEND == "cuda":
        assert len(set(struct.unpack("<64I", theirs[:256]))) > 16, "the kernel computed nothing"


if BACKEND == "cuda":

    @pytest.mark.parametrize(("flag", "name"), [("ptx", "count_positive"), ("line_info", "softmax")])
    def test_ptx_for_an_earlier_gpu_and_line_tables_change_no_result(exported, flag, name):
        assert (exported / f"{flag}.cpp").read_bytes() == (exported / f"{name}.triton").read_bytes()


@pytest.mark.parametrize("name", RUNS)
def test_the_export_holds_the_very_binary_that_triton_ran(exported, name):
    kernel = name.removeprefix("small_").removeprefix("large_")
    manifest = json.loads(Path(os.environ["PROOF_EXPORTS"], kernel, "manifest.json").read_text())
    (target,) = manifest["backends"][BACKEND]["targets"]
    ran = json.loads((exported / "checksums.json").read_text())[name]
    assert ran in [variant["binary"]["crc32"] for variant in target["variants"]]
