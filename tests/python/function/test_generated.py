"""Seeded wrappers, with changing shapes, strides, alignment, dtypes and aliasing, beside plain calls."""

import ctypes
import random

import generated_wrappers
import on_the_double as rig
import pytest
import tlaunch
import torch
from wrappers import assert_same, counts

SEEDS = range(6 if rig.IS_DOUBLE else 16)
LAYOUTS = ("contiguous", "transposed", "padded", "misaligned")
ALIASING = ("distinct", "distinct", "same", "overlapping")
OURS = ("combine_kernel", "bump_kernel")


def matrix(storage, layout, rows, columns):
    strides = {"transposed": (1, rows), "padded": (columns + 3, 1)}.get(layout, (columns, 1))
    return storage.as_strided((rows, columns), strides, int(layout == "misaligned"))


def arguments_of(style, seed):
    """The same each time, in new memory. A style is what stays the same over several calls."""
    layouts, aliasing, dtype = style
    draw, generator = random.Random(seed), torch.Generator().manual_seed(seed)
    storages = [torch.randint(-8, 9, (400,), generator=generator).to(rig.DEVICE, dtype) for _ in range(2)]
    shapes = [(draw.choice((1, 5, 6, 7, 7)), draw.choice((7, 10, 11, 13))) for _ in range(2)]
    x = matrix(storages[0], layouts[0], *shapes[0])
    y = x if aliasing == "same" else matrix(storages[aliasing != "overlapping"], layouts[1], *shapes[1])
    return (x, y, draw.choice((2, 3)), draw.choice((0.5, 2.0, -1.0))), storages


def aliasing_of(results, arguments, storages):
    """For each tensor: the first that is the same object, the first with its storage, and where it starts."""
    tensors = [one for one in (*storages, *arguments, *results) if torch.is_tensor(one)]
    objects, memory = list(map(id, tensors)), [one.untyped_storage().data_ptr() for one in tensors]
    firsts = [memory.index(address) for address in memory]
    starts = [one.data_ptr() - tensors[first].data_ptr() for one, first in zip(tensors, firsts, strict=True)]
    return [objects.index(one) for one in objects], firsts, starts


def launches_since(first, storages):
    """The wrapper's own, with each address as an offset into an argument, or else as its alignment."""
    found = []
    for launch in rig.double.launches(first):
        if launch.kernel in OURS:
            count = 3 if launch.kernel == OURS[0] else 1
            addresses = (ctypes.c_uint64 * count).from_buffer_copy(launch.kernarg)
            places = [
                [address - one.data_ptr() for one in storages if 0 <= address - one.data_ptr() < one.nbytes]
                or address % 16
                for address in addresses
            ]
            found.append((launch.kernel, launch.grid, launch.block, places, launch.kernarg[8 * count :]))
    return found


def observe(function, style, seed):
    arguments, storages = arguments_of(style, seed)
    first = rig.double.library.hip_double_launch_count() if rig.double else 0
    results = function(*arguments)
    launches = launches_since(first, storages) if rig.double else None
    return (results, storages), aliasing_of(results, arguments, storages), launches


@pytest.mark.parametrize("seed", SEEDS)
def test_launches_and_results_equal_the_plain_calls(seed):
    plain = generated_wrappers.wrapper(seed, with_operators=seed % 2 == 1)
    fast, draw, calls = tlaunch.function(plain), random.Random(seed), 0
    for dtype in (torch.float32, torch.float32, torch.int32):
        style = draw.choices(LAYOUTS, k=2), draw.choice(ALIASING), dtype
        for call in [draw.getrandbits(32) for _ in range(8)] * 2:
            got, expected = (observe(function, style, call) for function in (fast, plain))
            assert_same(got[0], expected[0])
            assert got[1:] == expected[1:], generated_wrappers.source_of(seed, seed % 2 == 1)
            calls += 1
    places = tlaunch.stats().places
    in_cpp, fallbacks = counts(fast)
    # PyTorch's fake tensors do not always give an axis of size 1 the stride that its real ones do.
    assert fallbacks.keys() <= {"first call", "differs from its trace"}, places
    assert in_cpp >= calls // (2 if len(fallbacks) == 1 else 4), places
