"""A trace leaves the program's state as it was, and no path outlives a change that it could not see."""

import argparse
import collections
import concurrent.futures
import dataclasses
import itertools
import operator
import random
import types

import numpy
import pytest
import tlaunch
import torch
import triton
from exported_wrappers import scale, scale_kernel, tuned, tuned_kernel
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


def test_a_trace_leaves_nothing_behind_in_a_global_a_class_or_a_function():
    class Counted:
        calls = 0

    def sets_a_global(x):
        global _last
        _last = scale(x)

    def sets_its_own(x):
        sets_its_own.last = scale(x)

    def counts(x):
        Counted.calls += 1

    functions = list(map(tlaunch.function, (sets_a_global, sets_its_own, counts)))
    for value in range(4):
        for function in functions:
            function(torch.full((4,), float(value), device=DEVICE))
        assert (_last[0].item(), sets_its_own.last[0].item(), Counted.calls) == (
            2 * value,
            2 * value,
            value + 1,
        )


@pytest.mark.parametrize("make", [argparse.Namespace, collections.UserDict, lambda: type("Config", (), {})])
def test_a_changed_setting_is_seen(make):
    settings = make()
    settings.factor = 2.0
    fast, x = tlaunch.function(lambda x: scale(x, settings.factor)), torch.ones(4, device=DEVICE)
    assert [fast(x)[0].item() for _ in range(3)] == [2.0] * 3
    settings.factor = 3.0
    assert fast(x)[0].item() == 3.0


@pytest.mark.parametrize("stream", [itertools.count(), iter(range(9)), (at for at in range(9))])
def test_a_trace_takes_nothing_from_an_iterator(stream):
    fast, x = tlaunch.function(lambda x: scale(x, float(next(stream) // 3))), torch.ones(4, device=DEVICE)
    assert [fast(x)[0].item() for _ in range(6)] == [0, 0, 0, 1, 1, 1]


def test_a_changed_tuning_is_seen():
    fast, x = tlaunch.function(tuned), torch.ones(99, device=DEVICE)
    for config in tuned_kernel.configs * 2:
        tuned_kernel.cache[99, "torch.int32"] = config
        assert [fast(x)[0].item() for _ in range(2)] == [config.kwargs["block"]] * 2


def test_arguments_that_overlap_are_refused_as_pytorch_refuses_them():
    fast, whole = tlaunch.function(lambda a, b: a.copy_(b)), torch.ones(20, device=DEVICE)
    for _ in range(2):
        fast(whole[:8], whole[8:16])
    with pytest.raises(RuntimeError, match="single memory location"):
        fast(whole[:8], whole[4:12])


def test_a_detached_result_stays_detached():
    fast, weight = tlaunch.function(lambda x: x.detach()), torch.ones(4, device=DEVICE, requires_grad=True)
    with torch.no_grad():
        assert not any(fast(weight).requires_grad for _ in range(3))


def test_an_output_that_an_operator_resizes():
    def grows(x):
        return torch.add(x, 1, out=x.new_empty(0)) + scale(x, 5.0)

    fast, x = tlaunch.function(grows), torch.ones(4, device=DEVICE)
    assert [fast(x).tolist() for _ in range(3)] == [[7.0] * 4] * 3


def test_views_that_overlap_at_some_sizes_are_refused_as_pytorch_refuses_them():
    fast = tlaunch.function(lambda x: x[:3].add_(x[-3:]))
    for size in (6, 7, 8):
        fast(torch.ones(size, device=DEVICE))
    with pytest.raises(RuntimeError, match="single memory location"):
        fast(torch.ones(5, device=DEVICE))


def test_an_operator_keeps_the_precision_that_the_function_gives_it():
    def exact(x):
        with torch.backends.cudnn.flags(enabled=True, allow_tf32=False):
            return torch.nn.functional.conv1d(x, x)

    fast, x = tlaunch.function(exact), torch.ones(1, 1, 4, device=DEVICE)
    tlaunch.stats(reset=True)
    fast(x)
    assert any("settings" in one.detail for one in tlaunch.stats().places)


def _with_a_scale(x):
    out = scale(x)
    out.scale = 2.0
    return out


@pytest.mark.parametrize(
    ("function", "mode", "read"),
    [
        (_with_a_scale, torch.no_grad, lambda out: out.scale == 2.0),
        (torch.enable_grad()(lambda x: x * 2), torch.no_grad, lambda out: out.grad_fn),
        (torch.enable_grad()(lambda x: x[1:]), torch.no_grad, lambda out: out.grad_fn),
        (lambda x: torch.zeros_like(x, requires_grad=True), torch.no_grad, lambda out: out.requires_grad),
        (torch.inference_mode(False)(scale), torch.inference_mode, lambda out: not out.is_inference()),
    ],
)
def test_a_result_keeps_what_python_gave_it(function, mode, read):
    fast, x = tlaunch.function(function), torch.ones(4, device=DEVICE, requires_grad=True)
    with mode():
        results = [fast(x) for _ in range(3)]
    assert all(map(read, results))


def test_a_leaf_is_told_from_a_computed_tensor():
    fast, leaf = tlaunch.function(lambda x: x.is_leaf), torch.ones(4, device=DEVICE, requires_grad=True)
    tensors = [leaf, leaf, leaf * 2]
    with torch.no_grad():
        assert list(map(fast, tensors)) == [True, True, False]


def test_a_replaced_weight_brings_its_own_attributes():
    held = {}
    fast = tlaunch.function(lambda: scale(held["weight"], held["weight"].scale))
    for factor in (2.0, 3.0):
        held["weight"] = torch.ones(4, device=DEVICE)
        held["weight"].scale = factor
        assert [fast()[0].item() for _ in range(3)] == [factor] * 3


def test_a_trace_leaves_nothing_behind_on_a_weight():
    weight = torch.ones(4, device=DEVICE)
    tlaunch.function(lambda: setattr(weight, "scaled", scale(weight)))()
    assert type(weight.scaled) is torch.Tensor


def test_code_that_is_reached_through_an_object_is_watched():
    factor, outputs = 2.0, []

    class Child(torch.nn.Module):
        extra = 1.0

        def compute(self, x):
            return scale(x, factor)

        def keep(self, x):
            outputs.append(scale(x))

    class Derived(Child):
        pass

    child, x = Derived(), torch.ones(4, device=DEVICE)
    fast = tlaunch.function(lambda x, child: scale(child.compute(x), child.extra))
    assert [fast(x, child)[0].item() for _ in range(3)] == [2.0] * 3
    factor = 3.0
    assert fast(x, child)[0].item() == 3.0
    Child.extra = 2.0
    assert fast(x, child)[0].item() == 6.0
    Derived.extra = 3.0
    assert fast(x, child)[0].item() == 9.0
    tlaunch.function(lambda x, child: child.keep(x))(x, child)
    assert list(map(type, outputs)) == [torch.Tensor]


def test_a_python_module_that_an_object_holds_is_watched():
    first, second, settings = types.ModuleType("first"), types.ModuleType("second"), argparse.Namespace()
    fast = tlaunch.function(lambda x, settings: scale(x, settings.backend.factor))
    x, second.factor = torch.ones(4, device=DEVICE), 4.0
    for backend, factor in ((first, 2.0), (first, 3.0), (second, 3.0)):
        settings.backend, first.factor = backend, factor
        assert [fast(x, settings)[0].item() for _ in range(2)] == [settings.backend.factor] * 2


def test_what_a_heuristic_holds_is_watched():
    settings = {}
    kernel = triton.heuristics({"s": lambda _: settings["factor"]})(scale_kernel)

    @tlaunch.function
    def scaled(x):
        out = torch.empty_like(x)
        kernel[(1,)](out, x, 4, block=64)
        return out

    for settings["factor"] in (2.0, 3.0):
        assert [scaled(torch.ones(4, device=DEVICE))[0].item() for _ in range(2)] == [settings["factor"]] * 2


@pytest.mark.parametrize("first", [0, 1])
def test_a_trace_takes_back_nothing_that_another_thread_wrote(first):
    state, calls = {"factor": 2.0, "served": 0}, []
    with concurrent.futures.ThreadPoolExecutor(1) as pool:

        def serve():
            calls.append(None)
            state["served"] += len(calls) > first

        submit = operator.methodcaller("submit", serve)  # This hides `calls` from the tracer.
        pool.submit(int).result()
        tlaunch.function(lambda x: submit(pool).result() or scale(x, state["factor"]))(
            torch.ones(4, device=DEVICE)
        )
    assert state["served"] == len(calls) - first


def test_a_config_with_a_hook_stays_fast_at_each_new_tuning_key():
    configs = [
        triton.Config({"block": block}, pre_hook=lambda named: named["out"].zero_()) for block in (64, 128)
    ]
    kernel = triton.autotune(configs, key=["n"])(scale_kernel)

    @tlaunch.function
    def scaled(x):
        out = torch.empty_like(x)
        kernel[(1,)](out, x, x.numel(), 2.0)
        return out

    for size in range(4, 8):
        for _ in range(3):
            tlaunch.stats(reset=True)
            assert scaled(torch.ones(size, device=DEVICE)).tolist() == [2.0] * size
        assert not tlaunch.stats(by_kernel=True).kernels[scaled.__qualname__].fallbacks
