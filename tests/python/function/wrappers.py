"""Small kernels, their wrappers, and ways to watch calls. The double's interpreter can run them all."""

import collections
import contextlib
import sys

import on_the_double as rig
import tlaunch
import torch
import triton
import triton.language as tl

BLOCK = 64
Pair = collections.namedtuple("Pair", "first second")


@triton.jit(do_not_specialize=["n"])
def axpy_kernel(x, y, out, scale, n, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out + at, scale * tl.load(x + at, at < n) + tl.load(y + at, at < n), at < n)


def axpy(x, y, scale=2.0, *, out=None):
    """scale * x + y"""
    assert x.shape == y.shape, "the shapes differ"
    x, y = x.contiguous(), y.contiguous()
    out = torch.empty_like(x) if out is None else out
    axpy_kernel[(triton.cdiv(x.numel(), BLOCK),)](x, y, out, scale, x.numel(), BLOCK, num_warps=1)
    return out


def chain(x, y):
    """Long enough to run as a graph, with temporaries."""
    for scale in (1.0, 2.0, 3.0, 4.0, 5.0, 6.0):
        x = axpy(x, y, scale)
    return x


class Model(torch.nn.Module):
    def __init__(self, size=32):
        super().__init__()
        self.bias, self.scale = torch.nn.Parameter(sample(size)), 3.0

    def forward(self, x):
        return axpy(x, self.bias, self.scale)


def sample(*shape, dtype=torch.float32):
    """Small integers, so that any order of arithmetic gives the same bits."""
    return torch.randint(-8, 9, shape, device=rig.DEVICE).to(dtype)


def counts(function):
    """Its fast calls, and its fallbacks, since this was last asked."""
    name = getattr(function, "__qualname__", type(function).__qualname__)
    counted = tlaunch.stats(reset=True, by_kernel=True).kernels.get(name, tlaunch.Stats(0, {}))
    return counted.fast, counted.fallbacks


@contextlib.contextmanager
def no_python():
    called = []
    sys.setprofile(lambda frame, event, _: called.append(frame.f_code) if event == "call" else None)
    try:
        yield
    finally:
        sys.setprofile(None)
    # The double's driver is written in Python.
    allowed = ("wrappers.py", "contextlib.py", "_double.py")
    assert not [code for code in called if not code.co_filename.endswith(allowed) or code.co_name == "axpy"]


def assert_same(got, expected):
    """The same structure, bits and strides."""
    assert type(got) is type(expected)
    if isinstance(expected, torch.Tensor):
        assert (got.dtype, got.shape, got.device) == (expected.dtype, expected.shape, expected.device)
        assert (
            all(a == b or n == 1 for a, b, n in zip(got.stride(), expected.stride(), got.shape, strict=True))
            or not got.numel()
        )
        bits = (one.detach().contiguous().view(-1).view(torch.uint8) for one in (got, expected))
        assert torch.equal(*bits)
    elif isinstance(expected, dict):
        assert_same(list(got.items()), list(expected.items()))
    elif isinstance(expected, (tuple, list)):
        for one, other in zip(got, expected, strict=True):
            assert_same(one, other)
    else:
        assert got == expected


def warm(function, *args, **kwargs):
    """Wraps it, and makes sure that a second call gives the same from C++."""
    fast = tlaunch.function(function)
    expected = fast(*args, **kwargs)
    first = tlaunch.stats().places
    counts(fast)
    assert_same(fast(*args, **kwargs), expected)
    assert counts(fast) == (1, {}), first
    return fast
