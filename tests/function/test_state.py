"""A trace leaves the program's state as it was, and no path outlives a change that it could not see."""

import dataclasses
import random

import numpy
import pytest
import tlaunch
import torch
from exported_wrappers import scale
from on_the_double import DEVICE


@dataclasses.dataclass(slots=True)
class Slotted:
    value: object = 2.0


@pytest.mark.parametrize(
    ("given", "read", "change"),
    [
        (Slotted(), lambda own: own.value, lambda own: setattr(own, "value", 3.0)),
        (numpy.array([2.0]), lambda own: float(own[0]), lambda own: own.fill(3.0)),
        ({2.0}, max, lambda own: (own.pop(), own.add(3.0))),
    ],
)
def test_an_argument_that_changes_in_place(given, read, change):
    fast, x = tlaunch.function(lambda x, own: scale(x, read(own))), torch.ones(4, device=DEVICE)
    assert [fast(x, given)[0].item() for _ in range(3)] == [2.0] * 3
    change(given)
    assert fast(x, given)[0].item() == 3.0


@pytest.mark.parametrize("make", [Slotted, type("Plain", (), {"value": None})])
def test_what_a_function_keeps_is_real_and_current(make):
    kept = make()

    @tlaunch.function
    def keeps(x):
        kept.value = scale(x)

    for value in range(5):
        keeps(torch.full((4,), float(value), device=DEVICE))
        assert type(kept.value) is torch.Tensor and kept.value[0].item() == 2 * value


@pytest.mark.parametrize("source", [random, numpy.random])
def test_a_trace_uses_up_no_random_numbers(source):
    def draws(x):
        return scale(x, source.random())

    x, found = torch.ones(4, device=DEVICE), []
    for function in (draws, tlaunch.function(draws)):
        source.seed(0)
        found.append([function(x)[0].item() for _ in range(4)])
    assert found[0] == found[1]
