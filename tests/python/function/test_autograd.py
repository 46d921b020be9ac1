"""The forward and the backward of an autograd.Function."""

import pytest
import tlaunch
import torch
from torch.utils.checkpoint import checkpoint
from wrappers import assert_same, axpy, sample


class Scaled(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, y, scale):
        out, extra = axpy(x, y, scale), axpy(y, y)
        ctx.save_for_backward(x, None, out)
        ctx.scale, ctx.shape, ctx.rows = scale, x.shape, x.shape[0]
        ctx.mark_non_differentiable(extra)
        ctx.set_materialize_grads(False)
        return out, extra

    @staticmethod
    def backward(ctx, gradient, unused):
        x, nothing, out = ctx.saved_tensors
        assert unused is None and nothing is None and ctx.shape[0] == ctx.rows
        return axpy(gradient, x, ctx.scale), axpy(gradient, out) if ctx.needs_input_grad[1] else None, None


class InPlace(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.mark_dirty(x)
        return axpy(x, x, out=x)

    @staticmethod
    def backward(ctx, gradient):
        return axpy(gradient, gradient)


def wrapped(plain):
    methods = {name: staticmethod(tlaunch.function(getattr(plain, name))) for name in ("forward", "backward")}
    return type(plain.__name__, (torch.autograd.Function,), methods)


def fast_calls(plain):
    counted = tlaunch.stats(by_kernel=True)
    return [
        counted.kernels[method.__qualname__].fast for method in (plain.forward, plain.backward)
    ], counted.places


def step(function, inputs, gradient):
    leaves = [
        one.clone().requires_grad_(one.requires_grad) if torch.is_tensor(one) else one for one in inputs
    ]
    results = function(*leaves)
    out = results[0] if isinstance(results, tuple) else results
    needy = [one for one in leaves if torch.is_tensor(one) and one.requires_grad]
    return results, torch.autograd.grad(out, needy, gradient.clone())


@pytest.mark.parametrize("both", [True, False])
def test_a_training_step_gives_the_same_gradients(both):
    fast = wrapped(Scaled)
    for rows in (4, 4, 6, 7, 9, 10):
        inputs = sample(rows, 3).requires_grad_(), sample(rows, 3).requires_grad_(both), 3.0
        gradient = sample(rows, 3)
        assert_same(got := step(fast.apply, inputs, gradient), step(Scaled.apply, inputs, gradient))
        assert not got[0][1].requires_grad
    assert fast_calls(Scaled)[0] == [4, 4], fast_calls(Scaled)[1]


def test_under_checkpointing():
    fast = wrapped(Scaled)
    inputs, gradient = (sample(4, 3).requires_grad_(), sample(4, 3), 3.0), sample(4, 3)
    for _ in range(2):
        got = step(lambda *given: checkpoint(fast.apply, *given, use_reentrant=False), inputs, gradient)
        assert_same(got, step(Scaled.apply, inputs, gradient))
    assert fast_calls(Scaled)[0][1] == 1


@pytest.mark.filterwarnings("error:Dynamo does not know.*tlaunch._native.make")
def test_under_torch_compile():
    fast = wrapped(Scaled)
    compiled = torch.compile(lambda x, y, scale: fast.apply(x + 1, y, scale)[0] * 2, backend="eager")
    inputs, gradient = (sample(4, 3).requires_grad_(), sample(4, 3), 3.0), sample(4, 3)
    for _ in range(2):
        expected = step(lambda x, y, scale: Scaled.apply(x + 1, y, scale)[0] * 2, inputs, gradient)
        assert_same(step(compiled, inputs, gradient), expected)
    assert fast_calls(Scaled)[0] == [1, 1]


def test_autograd_sees_a_write_in_place():
    fast = wrapped(InPlace)
    for _ in range(2):
        x = sample(8).requires_grad_()
        hidden = x.exp()
        assert fast.apply(hidden) is hidden
        with pytest.raises(RuntimeError, match="modified by an inplace operation"):
            hidden.sum().backward()
    assert fast_calls(InPlace)[0][0] == 1


def test_any_other_use_of_ctx_runs_in_python():
    class Curious(InPlace):
        @staticmethod
        def backward(ctx, gradient):
            return axpy(gradient, gradient, float(len(ctx.next_functions)))

    fast, x, gradient = wrapped(Curious), sample(8).requires_grad_(), sample(8)
    for _ in range(2):
        assert_same(step(lambda x: fast.apply(x * 1), [x], gradient)[1], (2 * gradient,))
    calls, places = fast_calls(Curious)
    assert calls[1] == 0 and "ctx.next_functions" in [one.detail for one in places]


def test_ligers_own():
    from liger_kernel.ops.rms_norm import LigerRMSNormFunction
    from liger_kernel.ops.swiglu import LigerSiLUMulFunction

    for plain, second in (
        (LigerRMSNormFunction, lambda rows: (sample(64), 1e-6)),
        (LigerSiLUMulFunction, lambda rows: (sample(rows, 64),)),
    ):
        fast = wrapped(plain)
        for rows in (4, 4, 6, 6):
            inputs, gradient = [sample(rows, 64), *second(rows)], sample(rows, 64)
            inputs[0].requires_grad_(), inputs[1].requires_grad_()
            assert_same(step(fast.apply, inputs, gradient), step(plain.apply, inputs, gradient))
        assert fast_calls(plain)[0] == [2, 2], fast_calls(plain)[1]
