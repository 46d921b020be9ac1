"""Our kernels for fills, copies and casts give the bits that PyTorch's do."""

import itertools

import pytest
import tlaunch
import torch
from on_the_double import DEVICE, IS_DOUBLE

FLOATS = [torch.float32, torch.float16, torch.bfloat16, torch.float64]
INTEGERS = [torch.int32, torch.int64, torch.int16, torch.int8, torch.uint8, torch.bool]
# The interpreter behind the double has few conversions.
TYPES = [torch.float32, torch.int32, torch.float16] if IS_DOUBLE else FLOATS + INTEGERS


def in_cpp(function, *calls):
    """The results of the last call, which ran no Python."""
    fast = tlaunch.function(function)
    for arguments in calls:
        fast(*arguments)
    tlaunch.stats(reset=True)
    results = fast(*calls[-1])
    assert tlaunch.stats().fallbacks == {} and tlaunch.stats().fast == 1
    return results


def assert_same_bits(ours, theirs):
    for a, b in zip(ours, theirs, strict=True):
        assert (a.dtype, a.stride()) == (b.dtype, b.stride())
        assert torch.equal(a.contiguous().view(torch.uint8), b.contiguous().view(torch.uint8)), a.dtype


def values_of(dtype):
    """Ties, which a second rounding would move, and values that only some types hold."""
    generator = torch.Generator().manual_seed(0)
    if not dtype.is_floating_point:
        shifts = torch.randint(0, 62, (4096,), generator=generator)
        ties = torch.tensor([(1 << 30) + (1 << 22) + 1, (1 << 24) + 1, 2049, 0, 1, -1])
        return torch.cat(
            [ties, torch.randint(-(1 << 62), 1 << 62, (4096,), generator=generator) >> shifts]
        ).to(dtype)
    ties = [1 + 2**-8 + 2**-40, 1 + 2**-11 + 2**-40, 1 + 2**-8, 0.5, -0.0, 1e-7, 1e-40]
    if not IS_DOUBLE:  # Out of an integer's range, PyTorch on the host differs from PyTorch on a GPU.
        ties += [300.0, -300.0, 7e4, 3e9, -3e9, 1e30, float("inf"), float("nan")]
    drawn = torch.rand(4096, generator=generator, dtype=torch.float64) * 120
    return torch.cat([torch.tensor(ties, dtype=torch.float64), drawn]).to(dtype)


@pytest.mark.parametrize("source", TYPES, ids=str)
def test_casts(source):
    def casts(x):
        return [x.to(target, copy=True) for target in TYPES]

    x = values_of(source).to(DEVICE)
    assert_same_bits(in_cpp(casts, [x]), casts(x))


@pytest.mark.parametrize("value", [0, 1, 100, 2.5, True])
def test_fills_with_a_constant_or_a_number_that_changes(value):
    def fills(x, value):
        return [torch.full((x.shape[0], 3), value, dtype=dtype, device=x.device) for dtype in TYPES]

    def pinned(x):
        return [*fills(x, value), torch.full_like(x, float("nan")), torch.full_like(x, -0.0)]

    x = torch.empty(1100, dtype=torch.bfloat16, device=DEVICE)
    assert_same_bits(in_cpp(pinned, [x]), pinned(x))
    assert_same_bits(in_cpp(fills, [x, type(value)(7)], [x, value]), fills(x, value))


def test_copies_between_any_layouts():
    def copies(x):
        target = torch.zeros(8, 6, 10, device=x.device)
        target[::2, 1:, 3:6].copy_(x)
        return [target, *(x.permute(order).contiguous() for order in itertools.permutations(range(3)))]

    whole = torch.arange(2000.0, device=DEVICE)
    for x in (whole[1:61].view(4, 5, 3), whole.view(20, 10, 10)[1:9:2, ::2, 2:5], whole[:3].expand(4, 5, 3)):
        assert_same_bits(in_cpp(copies, [x]), copies(x))


def test_an_axis_of_size_1_has_the_stride_that_pytorch_gives_it():
    def made(x):
        return [x.view(-1, x.shape[1]), x.view(1, 1, -1), torch.zeros_like(x), x.clone(), x.t() * 2]

    whole = torch.arange(30.0, device=DEVICE).view(1, 30)
    for x in (whole[:, :10], whole.view(30, 1).t()):
        assert [own.stride() for own in in_cpp(made, [x])] == [own.stride() for own in made(x)]
