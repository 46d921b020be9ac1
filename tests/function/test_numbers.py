"""A function does with a size or a scalar that changes what it does with a plain one."""

import math

import pytest
import tlaunch
import torch
import triton
from exported_wrappers import scale
from on_the_double import DEVICE

INTEGERS = [
    lambda n: n if isinstance(n, int) and n < 0 else 4,
    lambda n: 3 if type(n) is int and n > 50 else 4,
    lambda n: 3 if (n > 50) is True else 4,
    lambda n: {"n=-3": 1, "n=64": 2}.get(f"n={n}", 3),
    lambda n: {13: 1, 64: 2}.get(n, 3),
    lambda n: (n // 2) // -3,
    lambda n: math.ceil(n / 4) + n.bit_length() + triton.next_power_of_2(n),
]
FLOATS = [lambda s: s, lambda s: s + 0.0, lambda s: s if s == s else 4.0, lambda s: s - s + s]


@pytest.mark.parametrize(
    ("rule", "values"),
    [(rule, [5, 7, 9, -3, 13, 64, 0, 1]) for rule in INTEGERS]
    + [(rule, [0.5, 0.25, 2.0, -0.0, math.nan, math.inf, 0.0]) for rule in FLOATS],
)
def test_a_scalar(rule, values):
    def fills(x, value):
        return torch.full_like(x, rule(value))

    fast, x = tlaunch.function(fills), torch.ones(1, device=DEVICE)
    tlaunch.stats(reset=True)
    for value in values * 2:
        assert repr(fast(x, value).item()) == repr(fills(x, value).item()), value
    assert tlaunch.stats().fast >= 3


def written(x, at):
    x[at] = 0
    x.view(torch.int32)[:, at - 3] = at
    x[..., -1:, at] = 1.5
    return x[at, None], scale(x.flatten()[at * 12 :])


def with_dropout(x, at):
    return torch.nn.functional.dropout(x[:at], 0.5, training=False)


def with_einops(x, at):
    import einops

    return einops.rearrange(x[: at + 1], "n (h d) -> h n d", h=2).contiguous()


@pytest.mark.parametrize("function", [written, with_dropout, with_einops])
def test_an_index_that_changes_takes_no_path_of_its_own(function):
    fast, start = tlaunch.function(function), torch.arange(144.0, device=DEVICE).view(12, 12)
    for at in (3, 5, 7, 9):
        tlaunch.stats(reset=True)
        outcomes = [(own(x := start.clone(), at), x) for own in (fast, function)]
        torch.testing.assert_close(*outcomes, rtol=0, atol=0, check_stride=True)
    assert not tlaunch.stats().places


def test_an_empty_slice_is_a_null_pointer():
    fast, x = tlaunch.function(lambda x: scale(x[3:])), torch.ones(3, device=DEVICE)
    fast(x)
    tlaunch.stats(reset=True)
    assert fast(x).shape == (0,) and not tlaunch.stats().places


def test_a_view_stays_inside_the_storage_of_each_call():
    fast = tlaunch.function(lambda x: x.as_strided((16,), (1,)).clone())
    whole = torch.arange(32.0, device=DEVICE)
    tlaunch.stats(reset=True)
    for x in (whole[:20], whole[:24], whole[:28], whole[:8], whole[:8]):
        assert torch.equal(fast(x), whole[:16])
    assert tlaunch.stats().fast == 1
    with pytest.raises(RuntimeError, match="out of bounds"):
        fast(whole[:8].clone())


@pytest.mark.parametrize(("inside", "outside"), [((0, 1, 2, 3), 8), ((-1, -2, -3), -9)])
def test_an_index_beyond_a_cache_raises(inside, outside):
    fast, whole = tlaunch.function(lambda cache, at: cache[at].fill_(1)), torch.zeros(24, 4, device=DEVICE)
    for at in inside:
        fast(whole[8:16], at)
    with pytest.raises(IndexError):
        fast(whole[8:16], outside)
    assert whole.sum() == 4 * len(inside)
