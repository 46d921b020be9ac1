"""On a GPU, a library's exported function gives C++ the very bits that its Python gives."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import function_caller
import library_functions
import pytest
import torch
from library_functions import CALLS, EPSILON, FUNCTIONS

if not torch.cuda.is_available():
    pytestmark = pytest.mark.skip("this needs a GPU")


def call_both_ways(name, folder):
    """A recording of the Python calls is the export's table, so that both have the same configs."""
    own, recording = FUNCTIONS[name], folder / "recording"
    record = ["-m", "tlaunch", "record", "-o", recording] * own.is_tuned
    subprocess.run([sys.executable, *record, library_functions.__file__, name, folder], check=True)
    own.export(name, folder, *["--table", recording] * own.is_tuned)
    manifest = json.loads((folder / name / "manifest.json").read_text())
    function_caller.build(folder, manifest, EPSILON)
    inputs = [saved_call(folder, call)["before"] for call in range(CALLS)]
    return folder, manifest, function_caller.run(folder, inputs)


def saved_call(folder, call):
    return torch.load(folder / f"{call}.pt", map_location="cpu")


@pytest.fixture(scope="module")
def called(request, tmp_path_factory):
    """All that were selected start at once, since compiling takes minutes."""
    names = {item.callspec.params["name"] for item in request.session.items if item.module is request.module}
    with ThreadPoolExecutor(len(FUNCTIONS)) as pool:
        yield {name: pool.submit(call_both_ways, name, tmp_path_factory.mktemp(name)) for name in names}


def bits(tensor):
    return tensor.view({2: torch.int16, 4: torch.int32}[tensor.itemsize])


def layout(tensor):
    return [(size, stride * (size > 1)) for size, stride in zip(tensor.shape, tensor.stride(), strict=True)]


@pytest.mark.parametrize("call", range(CALLS))
@pytest.mark.parametrize("name", FUNCTIONS)
def test_cpp_gives_pythons_bits(called, name, call):
    folder, manifest, _ = called[name].result()
    saved, shape = saved_call(folder, call), FUNCTIONS[name].shapes()[call]
    assert len(saved["results"]) == len(manifest["function"]["results"])
    for prefix, tensors in (("in", saved["after"]), ("out", saved["results"])):
        for at, python in enumerate(tensors):
            cpp = function_caller.read(folder, call, f"{prefix}{at}", python.dtype)
            assert layout(cpp) == layout(python), (shape, prefix, at)
            assert python.isfinite().all() and python.any(), (shape, prefix, at)
            assert torch.equal(bits(cpp), bits(python)), (shape, prefix, at)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_process_has_no_python_or_libtorch(called, name):
    mapped = called[name].result()[2]
    assert any(file.startswith("libcuda.so") for file in mapped)
    assert not [file for file in mapped if any(part in file for part in ("python", "torch", "c10"))]
