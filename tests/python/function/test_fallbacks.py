"""Calls that run the function's own Python, and what `stats()` says of them."""

import contextlib
import dataclasses
import inspect
import os

import numpy
import on_the_double as rig
import pytest
import tlaunch
import torch
import triton
from tlaunch._function import teacher
from torch.autograd import forward_ad
from torch.utils._python_dispatch import TorchDispatchMode
from wrappers import Model, assert_same, axpy, counts, sample, warm


class Subclass(torch.Tensor):
    pass


class Dispatching(TorchDispatchMode):
    def __torch_dispatch__(self, operator, types, args=(), kwargs=None):
        return operator(*args, **kwargs or {})


class Overriding(torch.overrides.TorchFunctionMode):
    def __torch_function__(self, function, types, args=(), kwargs=None):
        return function(*args, **kwargs or {})


@contextlib.contextmanager
def launch_hook():
    seen = []
    triton.knobs.runtime.launch_enter_hook.add(seen.append)
    yield
    triton.knobs.runtime.launch_enter_hook.remove(seen.append)
    assert len(seen) == 3


def here(lines_back):
    return f"{__file__}:{inspect.currentframe().f_back.f_lineno - lines_back}"


def only_place():
    (place,) = tlaunch.stats().places
    return place.reason, place.place, place.count


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        (lambda: torch.autocast(rig.DEVICE), "autocast"),
        (Dispatching, "dispatch mode"),
        (Overriding, "function mode"),
        (forward_ad.dual_level, "forward-mode gradient"),
        (launch_hook, "launch hook"),
    ],
)
def test_a_state_that_a_path_cannot_serve(state, reason):
    x, y = sample(8), sample(8)
    fast = warm(axpy, x, y)
    with state():
        results = [fast(x, y) for _ in range(3)]
    assert only_place() == (reason, here(1), 3)
    assert_same([*results, fast(x, y)], [2 * x + y] * 4)
    assert counts(fast) == (1, {reason: 3})


def double(x):
    return x + x


UNUSUAL = {
    "subclass": (lambda x: x.as_subclass(Subclass), "tensor subclass"),
    "gradient": (lambda x: x.requires_grad_(), "needs a gradient"),
    "negative bit": (torch._neg_view, "unusual tensor"),
    "conjugate bit": (lambda x: x.to(torch.complex64).conj(), "unusual tensor"),
    "sparse": (lambda x: x.to_sparse(), "unusual tensor"),
    "meta": (lambda x: x.to("meta"), "another device"),
} | ({} if rig.IS_DOUBLE else {"host": (lambda x: x.cpu(), "host tensor")})


@pytest.mark.parametrize("case", UNUSUAL)
def test_a_tensor_that_a_path_cannot_serve(case):
    change, reason = UNUSUAL[case]
    fast, x = warm(double, sample(8)), change(sample(8))
    for _ in range(2):
        torch.testing.assert_close(got := fast(x), expected := x + x)
        assert (type(got), got.requires_grad) == (type(expected), expected.requires_grad)
    assert counts(fast) == (0, {reason: 2})


@pytest.mark.parametrize("case", ["subclass", "gradient", "negative bit"])
def test_the_same_tensors_when_they_are_held(case):
    held = [sample(8)]

    def add(x):
        return x + held[0]

    x = sample(8)
    fast = warm(add, x)
    held[0] = UNUSUAL[case][0](sample(8))
    for _ in range(2):
        torch.testing.assert_close(got := fast(x), expected := add(x))
        assert (type(got), got.requires_grad) == (type(expected), expected.requires_grad)
    assert counts(fast)[0] == 0


def test_under_a_functorch_transform():
    fast, x = warm(double, sample(8)), sample(3, 8)
    assert_same(torch.vmap(fast)(x), x + x)
    assert counts(fast) == (0, {"functorch transform": 1})


def test_a_module_that_is_being_trained():
    model, x = Model(), sample(32)
    fast = tlaunch.function(model)
    fast(x), fast(x)
    assert only_place() == ("needs a gradient", here(1), 2)
    assert tlaunch.stats().places[0].detail.endswith("bias needs one")
    with torch.no_grad():
        fast(x), fast(x)
    assert counts(fast)[0] == 1


def reads_data(x):
    return axpy(x, x, float(x[0].item()))


def draws(x):
    return axpy(x, torch.rand_like(x))


@pytest.mark.parametrize(
    ("function", "reason"), [(reads_data, "reads tensor data on the host"), (draws, "uses random numbers")]
)
def test_what_cannot_be_traced_is_counted_at_its_line(function, reason):
    fast = tlaunch.function(function)
    for seed in range(3):
        x = sample(8)
        torch.manual_seed(seed)
        got = fast(x)
        torch.manual_seed(seed)
        assert_same(got, function(x))
    assert only_place() == (reason, f"{__file__}:{function.__code__.co_firstlineno + 1}", 3)
    assert reason in repr(tlaunch.stats()) and __file__ in repr(tlaunch.stats())


def test_the_functions_own_errors_come_through():
    fast = warm(axpy, sample(8), sample(8))
    with pytest.raises(AssertionError, match="the shapes differ"):
        fast(sample(8), sample(9))
    with pytest.raises(TypeError, match="missing 1 required"):
        fast(sample(8))


def test_a_list_that_contains_itself():
    fast, endless = tlaunch.function(len), []
    endless += [endless, endless]
    assert fast(endless) == 2 and counts(fast) == (0, {"unusual argument": 1})


@dataclasses.dataclass(slots=True)
class Slotted:
    scale: float


@dataclasses.dataclass
class Open:
    scale: float


@pytest.mark.parametrize(
    ("options", "read", "change"),
    [
        (Open(1.0), lambda one: one.scale, lambda one: setattr(one, "scale", 2.0)),
        (Slotted(1.0), lambda one: one.scale, lambda one: setattr(one, "scale", 2.0)),
        (numpy.ones(1), lambda one: one[0], lambda one: one.fill(2)),
        (bytearray([1]), sum, lambda one: one.__setitem__(0, 2)),
        ({1}, sum, lambda one: one.symmetric_difference_update({1, 2})),
    ],
)
def test_an_argument_that_is_changed_in_place(options, read, change):
    fast, x = tlaunch.function(lambda x, options: axpy(x, x, float(read(options)))), sample(8)
    assert_same([fast(x, options), fast(x, options)], [2 * x] * 2)
    assert counts(fast)[0] == isinstance(options, Open)
    change(options)
    assert_same(fast(x, options), 3 * x)


@pytest.mark.parametrize("dtype", [torch.complex64, torch.bool, torch.float8_e4m3fn, torch.uint16])
@pytest.mark.parametrize("shape", [(), (0, 3), (2, 3)])
def test_any_dtype_and_shape_gives_pythons_result(dtype, shape):
    def views(x, y):
        return x.unsqueeze(0), x.new_empty(0), axpy(y, y)

    fast, x, y = tlaunch.function(views), sample(*shape).abs().to(dtype), sample(*shape)
    assert_same([fast(x, y), fast(x, y)], [views(x, y)] * 2)
    assert dtype.is_complex or counts(fast)[0] == 1


def test_paths_and_kinds_are_bounded(monkeypatch):
    def unrolled(x, count, name=""):
        return [x[index] for index in range(count)]

    monkeypatch.setattr(teacher, "MOST_TRACES", 3)
    monkeypatch.setattr(teacher, "MOST_KINDS", 2)
    fast, x = tlaunch.function(unrolled), sample(8)
    for count in (1, 2, 3, 4, 5) * 2:
        assert_same(fast(x, count), unrolled(x, count))
    assert counts(fast) == (3, {"first call": 3, "too many paths": 4})
    for name in "abc" * 2:
        fast(x, 1, name)
    assert counts(fast) == (1, {"first call": 1, "too many paths": 4})


def test_a_function_whose_holdings_keep_changing_is_not_traced_for_ever():
    model, x = Model().requires_grad_(False), sample(32)
    fast = tlaunch.function(model)
    for step in range(20):
        model.scale = float(step)
        assert_same(fast(x), step * x + model.bias)
    assert counts(fast) == (0, {"first call": 9, "too many paths": 11})


class Three:
    def __float__(self):
        return 3.0


@pytest.mark.parametrize("make", [Three, lambda: numpy.float32(3)])
def test_objects_that_come_only_once_are_not_traced_for_ever(make):
    fast, x = tlaunch.function(lambda x, scale: axpy(x, x, float(scale))), sample(8)
    for _ in range(30):
        assert_same(fast(x, make()), 4 * x)
    assert sum(one.count for one in tlaunch.stats().places if "come twice" in one.detail) >= 20
    lasting = make()
    for _ in range(3):
        fast(x, lasting)
    assert counts(fast)[0] == 1


@pytest.mark.parametrize("by_variable", [False, True])
def test_check_finds_a_function_that_is_not_pure(by_variable, monkeypatch):
    def impure(x):
        return axpy(x, x, float(os.environ["SCALE"]))

    monkeypatch.setenv("SCALE", "2")
    monkeypatch.setenv("TLAUNCH_CHECK_FUNCTIONS", str(int(by_variable)))
    fast, x = tlaunch.function(impure) if by_variable else tlaunch.function(check=True)(impure), sample(8)
    assert_same([fast(x), fast(x)], [3 * x] * 2)
    assert counts(fast) == (0, {"first call": 1, "check": 1})
    monkeypatch.setenv("SCALE", "3")
    with pytest.raises(RuntimeError, match="impure is not pure"):
        fast(x)
