"""On a real GPU, programs give the same results with stock Triton, and with tlaunch and no C compiler."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import torch

if not torch.cuda.is_available() or torch.cuda.get_device_capability() < (9, 0) or torch.version.hip:
    pytestmark = pytest.mark.skip("this needs an NVIDIA GPU of sm_90 or later")

import gpu_workloads

NO_FAST_LAUNCH = ("printf_fifo", "host_memory_is_refused", "sparse_memory_is_refused")


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gpu")
    running = {}
    for side, settings in {"stock": {}, "tlaunch": {"CC": "false"}}.items():
        caches = {
            name: str(folder / f"{side}-cache") for name in ("TRITON_CACHE_DIR", "TORCHINDUCTOR_CACHE_DIR")
        }
        # With its static launcher, Inductor would not use ours.
        inductor = {"TORCHINDUCTOR_COMPILE_THREADS": "1", "TORCHINDUCTOR_USE_STATIC_CUDA_LAUNCHER": "0"}
        command = [sys.executable, Path(__file__).with_name("gpu_workloads.py"), side, folder / side]
        running[side] = subprocess.Popen(command, env=os.environ | caches | inductor | settings)
    assert [process.wait() for process in running.values()] == [0, 0]
    compiled_c = [any((folder / f"{side}-cache").rglob("cuda_utils*.so")) for side in running]
    assert compiled_c == [True, False]
    return {side: torch.load(folder / side) for side in running}


@pytest.mark.parametrize("name", [workload.__name__ for workload in gpu_workloads.WORKLOADS])
def test_results_are_identical_and_warm_calls_are_fast(results, name):
    stock, ours = results["stock"][name], results["tlaunch"][name]
    assert "error" not in stock, stock["error"]
    assert "error" not in ours, ours["error"]
    torch.testing.assert_close(ours["values"], stock["values"], rtol=0, atol=0)
    assert stock["fast"] == 0
    if name not in NO_FAST_LAUNCH:
        assert ours["fast"] > 0
        assert ours["fallbacks"] == {}


def test_plain_tensors_are_read_through_libtorch():
    import tlaunch
    from tlaunch._runtime import torch_access

    assert tlaunch.install()
    x = torch.nn.Parameter(gpu_workloads.sample(992))
    assert torch.equal(gpu_workloads.added(x, x), x + x)
    assert set(torch_access._plain_types) == {torch.Tensor, torch.nn.Parameter}


def test_the_example_prints_what_it_says():
    example = Path(__file__).parents[2] / "examples" / "python" / "vector_add.py"
    printed = subprocess.run([sys.executable, example], capture_output=True, text=True, check=True).stdout
    assert example.read_text().endswith(f"# {printed}")
