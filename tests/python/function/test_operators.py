"""PyTorch's own operators, as steps between launches."""

import on_the_double as rig
import pytest
import tlaunch
import torch
import torch.nn.functional as F
from wrappers import assert_same, axpy, chain, counts, sample, warm


@torch.library.custom_op("tlaunch_tests::split", mutates_args=())
def split(x: torch.Tensor, scale: float) -> list[torch.Tensor]:
    return [x * scale, x.sum(1)]


split.register_fake(lambda x, scale: [torch.empty_like(x), x.new_empty(x.shape[0])])

USES = {
    "matrices": lambda x, at: (x @ x.t(), F.linear(x, x, x[:, 0]), torch.bmm(x[None], x.t()[None]), x @ x[0]),
    "arithmetic": lambda x, at: (x + 1, 2 - x, x / 3, x**2, 2**x, x // 2, x.add(x, alpha=2), x * at[:, None]),
    "choices": lambda x, at: (x > 0, x.clamp(0, 1), torch.where(x > 0, x, 1.0), x.masked_fill(x < 0, -1e9)),
    "sums": lambda x, at: (x.sum(), x.sum(0), x.mean(1), x.var(1), x.norm(), at.int().sum(), (x > 0).sum(1)),
    "extremes": lambda x, at: (tuple(x.max(1)), x.argmax(), x.amax(0), tuple(x.topk(2)), x.cumsum(0)),
    "layers": lambda x, at: (x.softmax(1), x.log_softmax(0), F.gelu(x), F.silu(x), F.layer_norm(x, [16])),
    "indices": lambda x, at: (x[at], x[:, at], F.embedding(at, x), x.gather(1, at[:, None]), x.tril()),
    "in place": lambda x, at: (x.clone().index_fill_(1, at, 2.0), x.clone().relu_().sub_(x)),
    "factories": lambda x, at: (torch.arange(x.shape[0], device=x.device), torch.eye(3, device=x.device)),
    "a library's": lambda x, at: split(x, 2.0),
}


@pytest.mark.parametrize("dtype", [torch.float32] + [torch.bfloat16] * (not rig.IS_DOUBLE))
@pytest.mark.parametrize("name", USES)
def test_the_same_bits(name, dtype):
    fast = tlaunch.function(USES[name])
    for rows in (5, 6, 7, 7):
        x, at = torch.randn(rows, 16, device=rig.DEVICE, dtype=dtype), torch.randperm(rows, device=rig.DEVICE)
        assert_same(fast(x, at), USES[name](x, at))
    places = tlaunch.stats().places
    assert counts(fast)[0] >= 1, places


@pytest.mark.parametrize("launch", [axpy, chain])
def test_an_error_comes_through_and_the_next_call_works(launch):
    def solve(x):
        return launch(torch.linalg.cholesky(launch(x, x)), x)

    good = torch.eye(3, device=rig.DEVICE)
    fast = warm(solve, good)
    for _ in range(3):
        with pytest.raises(torch.linalg.LinAlgError):
            fast(-good)
        assert_same(fast(good), solve(good))


def test_they_run_in_order_between_launches():
    def mixed(x, weight, scale):
        product = axpy(x, x) @ weight.t()
        ordered, order = axpy(product, product, scale).sort(dim=1, stable=True)
        x.mul_(scale)
        return axpy(ordered, ordered).sum(0) / scale, order, torch.cat([x, x]).flip(0).cumsum(1)

    fast, weight = tlaunch.function(mixed), sample(5, 8)
    for rows in (3, 4, 6, 7) * 2:
        x = sample(rows, 8)
        given, version = x.clone(), x._version
        assert_same((fast(x, weight, 2.0), x), (mixed(given, weight, 2.0), given))
        assert x._version > version
    assert counts(fast)[0] >= 5
