"""On a GPU, functions of Liger and FLA give the same bits under `tlaunch.function` as in plain Python."""

import gc
import importlib

import pytest
import tlaunch
import torch
import triton
from public_functions import CASES, WIDTH, rope, sample
from test_autograd import fast_calls, step, wrapped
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


TRAINED = {
    "rms_norm.LigerRMSNormFunction": lambda n: (sample(n, WIDTH), sample(WIDTH), 1e-6),
    "layer_norm.LigerLayerNormFunction": lambda n: (sample(n, WIDTH), sample(WIDTH), sample(WIDTH), 1e-6),
    "swiglu.LigerSiLUMulFunction": lambda n: (sample(n, WIDTH), sample(n, WIDTH)),
    "geglu.LigerGELUMulFunction": lambda n: (sample(n, WIDTH), sample(n, WIDTH)),
    "softmax.LigerSoftmaxFunction": lambda n: (sample(n, WIDTH),),
    "rope.LigerRopeFunction": rope,
}


@pytest.mark.parametrize("path", TRAINED)
def test_the_same_gradients(path):
    module, name = path.split(".")
    plain = getattr(importlib.import_module(f"liger_kernel.ops.{module}"), name)
    fast = wrapped(plain)
    for sizes in ((100, 130, 200), (100, 130, 200)):
        tlaunch.stats(reset=True)
        for size in sizes:
            inputs = TRAINED[path](size)
            for one in filter(torch.is_tensor, inputs[:2]):
                one.requires_grad_()
            gradient = torch.randn_like(inputs[0])
            assert_same(step(fast.apply, inputs, gradient), step(plain.apply, inputs, gradient))
    assert fast_calls(plain)[0] == [3, 3], fast_calls(plain)[1]
