"""On a GPU, functions of Liger and FLA give the same bits under `tlaunch.function` as in plain Python."""

import gc

import pytest
import tlaunch
import torch
import triton
from public_functions import CASES
from wrappers import assert_same

READS_DATA = "reads tensor data on the host"
IN_PYTHON = dict.fromkeys(
    ("cross_entropy_forward", "fused_linear_cross_entropy_forward", "packed_sequences"), READS_DATA
)


@pytest.mark.parametrize("name", CASES)
def test_the_same_bits(name):
    find, make_arguments = CASES[name]
    plain = find()
    for tuner in (one for one in gc.get_objects() if issubclass(type(one), triton.runtime.Autotuner)):
        tuner.configs = tuner.configs[:2]  # Compiling them all takes minutes.
    fast, first = tlaunch.function(plain), []
    for sizes in ((100, 100, 130, 200), (100, 130, 200)):
        first += tlaunch.stats(reset=True).places
        for size in sizes:
            outcomes = []
            for function in (fast, plain):
                torch.manual_seed(size + len(sizes))
                args, kwargs = make_arguments(size)
                outcomes.append((function(*args, **kwargs), args, kwargs))  # It may write to its arguments.
            assert_same(*outcomes)
    counted = tlaunch.stats(by_kernel=True).kernels[plain.__qualname__]
    expected = (0, {IN_PYTHON[name]: 3}) if name in IN_PYTHON else (3, {})
    assert (counted.fast, counted.fallbacks) == expected, first + counted.places
