"""A million calls leave memory and reference counts flat."""

import contextlib
import ctypes
import gc
import sys
from pathlib import Path

import on_the_double as rig
import pytest
import tlaunch
import torch
from wrappers import Model, axpy, chain, counts, sample


class _HeapUse(ctypes.Structure):
    _fields_ = [(name, ctypes.c_size_t) for name in "arena a b c mapped d e in_use f g".split()]  # noqa: SIM905


def bytes_in_use():
    """On the C heap, where the extension's and PyTorch's objects are, and on the GPU."""
    read = ctypes.CDLL(None).mallinfo2
    read.restype = _HeapUse
    return read().in_use + read().mapped + torch.cuda.memory_allocated()


@pytest.fixture
def no_records():
    """The double then keeps nothing of a launch, and runs none."""
    yield lambda: rig.double and rig.double.library.hip_double_set_mode(2)
    if rig.double:
        rig.double.library.hip_double_set_mode(0)


def test_a_million_calls(no_records):
    model, x, y, out = Model().requires_grad_(False), sample(32), sample(32), sample(32)
    name, needy, short, number = Path(__file__).name, sample(32).requires_grad_(), sample(8), float("2.5")

    def varied(pair, scale, name):
        return {name: [axpy(*pair, scale, out=out), pair[0][1:], pair[0].shape], "model": model(pair[0])}

    def positive(x):
        assert x.shape[0] > 16
        return x

    plain, long, rich, picky = map(tlaunch.function, (axpy, chain, varied, positive))
    with_operator = tlaunch.function(lambda x: torch.linalg.cholesky(x))
    good, bad = torch.eye(2, device=rig.DEVICE), -torch.eye(2, device=rig.DEVICE)

    def failed_launch():
        if rig.double:
            rig.double.library.hip_double_fail(b"hipModuleLaunchKernel", ctypes.c_long(0), 719)
            plain(x, y, number)

    mix = [
        (800, lambda: plain(x, y, number), ()),
        (100, lambda: rich((x, y), number, name), ()),
        (50, lambda: long(x, y), ()),
        (33, lambda: picky(needy), ()),
        (5, lambda: with_operator(good), ()),
        (1, lambda: with_operator(bad), torch.linalg.LinAlgError),
        (1, lambda: picky(short), AssertionError),
        (10, failed_launch, RuntimeError),
    ]

    def run(thousands):
        for count, call, error in mix:
            for _ in range(count * thousands):
                with contextlib.suppress(error):
                    call()

    def measure():
        gc.collect()
        sys._clear_type_cache()  # It keeps up to 4,096 names that were looked up.
        watched = (x, y, out, name, needy, short, number, model.bias, good, bad, plain, axpy, positive)
        return [sys.getrefcount(one) for one in watched], sys.getallocatedblocks(), bytes_in_use()

    run(1)
    no_records()
    run(10)
    references, blocks, heap = measure()
    counts(plain)
    run(1000)
    assert tlaunch.stats().fast >= 955_000
    after = measure()
    assert after[0] == references
    assert after[1] - blocks < 200 and after[2] - heap < 16_000  # Neither has room for a leak in each error.
