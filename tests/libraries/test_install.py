"""On a GPU, public libraries give the same bits after `install()`, and each warm launch is a fast one."""

import concurrent.futures
import importlib.util
import os
import subprocess
import sys

import operators
import pytest
import torch

if not torch.cuda.is_available():
    pytestmark = pytest.mark.skip("this needs a GPU")

ORDERS = ("before", "after")
CASES = [(library, operator.__name__) for library, found in operators.LIBRARIES.items() for operator in found]


def is_available(library):
    return library != "liger_kernel.transformers" or importlib.util.find_spec("transformers")


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """For each library, a future of its results and messages, by order."""
    folder = tmp_path_factory.mktemp("install")
    # Another config may give other bits, so only Triton's run tunes. The others find its choices cached.
    caches = {"TRITON_CACHE_DIR": str(folder / "triton"), "FLAGGEMS_CACHE_DIR": str(folder / "gems")}
    environment = caches | os.environ | {"TRITON_CACHE_AUTOTUNING": "1"}

    def run(library, order):
        path = folder / f"{library}-{order}"
        command = [sys.executable, operators.__file__, library, order, path]
        compiler = {} if order == "stock" else {"CC": "false"}
        ran = subprocess.run(command, env=environment | compiler, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stderr
        return torch.load(path), ran.stderr

    def run_orders(library):
        stock = run(library, "stock")
        return {"stock": stock, **dict(zip(ORDERS, pool.map(run, 2 * [library], ORDERS), strict=True))}

    with concurrent.futures.ThreadPoolExecutor(3 * len(operators.LIBRARIES)) as pool:
        yield {
            library: pool.submit(run_orders, library) for library in filter(is_available, operators.LIBRARIES)
        }


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(("library", "name"), CASES)
def test_bits_are_equal_and_every_warm_launch_is_fast(runs, library, name, order):
    if library not in runs:
        pytest.skip("this needs transformers")
    stock, ours = (runs[library].result()[side][0][name] for side in ("stock", order))
    for theirs, mine in zip(stock["values"], ours["values"], strict=True):
        assert theirs.isfinite().all() and theirs.any()
        assert torch.equal(*(value.reshape(-1).contiguous().view(torch.uint8) for value in (theirs, mine)))
    assert stock["launches"] > 0 and stock["fast"] == 0
    assert (ours["fast"], ours["fallbacks"]) == (stock["launches"], {})


@pytest.mark.parametrize("order", ORDERS)
def test_only_the_run_that_fla_wrapped_first_is_left_to_triton(runs, order):
    for library, results in runs.items():
        notices = [line for line in results.result()[order][1].splitlines() if "Warning: tlaunch" in line]
        is_wrapped = library.startswith("fla.") and order == "after"
        assert [
            line.endswith(": something else has replaced Autotuner.run") for line in notices
        ] == is_wrapped * [True]
