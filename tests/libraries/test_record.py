"""On a GPU, recording public libraries misses no kernel, and C++ then gives Triton's bits."""

import importlib.util
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import kernels
import pytest
import torch
from replay import replay

if not torch.cuda.is_available():
    pytestmark = pytest.mark.skip("this needs a GPU")

LEAST_KERNELS = {"llama": 7, "fla": 6, "fla_backward": 11, "flag_gems": 6, "compiled": 3, "gluon": 1}
# By their names in the profile. Triton's are plain identifiers.
NOT_TRITON = re.compile(r"[^\w]|^(nvjet|sm\d+_|cudnn|cutlass|Memset|Memcpy|ampere_|fmha_)")


@pytest.fixture(scope="module")
def recordings(tmp_path_factory):
    """All start at once, since tuning takes minutes."""

    def record(workload, folder):
        program = [Path(__file__).with_name("recorded_program.py"), workload, folder]
        command = [
            sys.executable,
            "-m",
            "tlaunch",
            "record",
            "--general",
            "--out-path",
            folder / "gen",
            *program,
        ]
        environment = os.environ | {
            "TRITON_CACHE_AUTOTUNING": "1",
            "FLAGGEMS_CACHE_DIR": str(folder / "gems"),
        }
        return folder, subprocess.run(command, env=environment, capture_output=True, text=True, check=False)

    with ThreadPoolExecutor(len(LEAST_KERNELS)) as pool:
        yield {name: pool.submit(record, name, tmp_path_factory.mktemp(name)) for name in LEAST_KERNELS}


@pytest.fixture(params=["gluon", "compiled", "llama", "flag_gems", "fla", "fla_backward"])
def recorded(request, recordings):
    if request.param == "llama" and not importlib.util.find_spec("transformers"):
        pytest.skip("this needs transformers")
    folder, done = recordings[request.param].result()
    assert done.returncode == 0, done.stderr[-4000:]
    return request.param, folder, json.loads((folder / "launches.json").read_text())


def test_every_triton_kernel_in_the_profile_is_recorded(recorded):
    workload, folder, saved = recorded
    manifests = [json.loads(path.read_text()) for path in folder.glob("gen/*/manifest.json")]
    symbols = {build["symbol"] for manifest in manifests for build in manifest["recording"]["builds"]}
    ran = {name for name in saved["ran"] if not NOT_TRITON.search(name)}
    print(workload, len(ran), "kernels")
    assert ran <= symbols and len(ran) >= LEAST_KERNELS[workload]
    if workload == "fla_backward":
        assert ran <= {path.rpartition(".")[2] for path in kernels.DELTA_RULE}


def test_cpp_gives_tritons_bits(recorded):
    _, folder, saved = recorded
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        replays = {
            name: pool.submit(replay, folder, name, launch) for name, launch in saved["launches"].items()
        }
    results = {name: done.result() for name, done in replays.items()}
    assert [name for name, (_, triton, cpp) in results.items() if triton != cpp] == []
    changed = [name for name, (before, triton, _) in results.items() if before != triton]
    print(len(results), "identical,", len(changed), "of which changed memory")
    assert 2 * len(changed) > len(results)
