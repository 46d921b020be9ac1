"""Wrappers that the tests export. Their kernels use only what the AMD interpreter runs."""

import math
import random

import torch
import triton
import triton.language as tl
from triton.tools.tensor_descriptor import TensorDescriptor


@triton.jit
def scale_kernel(out, x, n, s, block: tl.constexpr):
    at = tl.program_id(0) * block + tl.arange(0, block)
    tl.store(out + at, tl.load(x + at, at < n) * s, at < n)


@triton.jit
def rows_kernel(out, x, stride, n, block: tl.constexpr):
    row, at = tl.program_id(0), tl.arange(0, block)
    tl.store(out + row * n + at, tl.load(x + row * stride + at, at < n) + 1, at < n)


@triton.jit
def tile_kernel(out, source):
    tl.store(out + tl.arange(0, 16)[:, None] * 16 + tl.arange(0, 16)[None, :], source.load([0, 0]))


def _small_blocks_for_few(configs, named, **_):
    return configs[:1] if named["n"] <= 4 else configs


@triton.autotune(
    [triton.Config({"block": block}) for block in (64, 128, 256)],
    key=["n"],
    prune_configs_by={"early_config_prune": _small_blocks_for_few},
)
@triton.jit(do_not_specialize=["n"])
def tuned_kernel(out, n, block: tl.constexpr):
    at = tl.program_id(0) * block + tl.arange(0, block)
    tl.store(out + at, block, at < n)


def scale(x, s=2.0):
    out = torch.empty_like(x)
    scale_kernel[(triton.cdiv(x.numel(), 64),)](out, x, x.numel(), s, 64)
    return out


def rows(x):
    assert x.shape[1] <= 40, f"{x.shape[1]} columns are too many"
    x = x if x.stride(1) == 1 else x.contiguous()
    out = x.new_empty(x.shape)
    rows_kernel[(x.shape[0],)](out, x, x.stride(0), x.shape[1], triton.next_power_of_2(x.shape[1]))
    return out


def tuned(x):
    out = torch.empty(len(x.shape) * x.shape[0], dtype=torch.int32, device=x.device)
    tuned_kernel[lambda meta: (math.ceil(out.numel() / meta["block"]),)](out, out.numel())
    return out


def tile(x):
    out = x.new_empty(16, 16)
    tile_kernel[(1,)](out, TensorDescriptor.from_tensor(x, [16, 16]))
    return out


def chain(x):
    """No more than two temporaries are live at once."""
    for _ in range(6):
        x = scale(x)
    return x


def transposed(x):
    return scale(x).t()


def nested(pair, *, bias=None, mode="plain"):
    first, (second, s) = pair
    scale_kernel[(1,)](first, second, first.numel(), s if mode == "plain" else 1.0, 64)
    return {"same": first, "view": second[1:], "none": bias, "new": scale(second), "size": first.shape[0] + 1}


def joined(x):
    return torch.cat([torch.nn.functional.pad(x, (1, 2), value=7.0)] * 2), torch.full_like(x, x.shape[0])


def with_operators(x, w):
    return scale(scale(x) @ w).sum(0)


def sees_one_tensor(a, b):
    return scale(a, 1.0 if a is b else 2.0)


class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = torch.nn.ModuleList(torch.nn.Linear(4, 4, bias=False) for _ in range(2))
        self.register_buffer("last", torch.zeros(4))
        self.register_buffer("unused", torch.zeros(4))

    def forward(self, x):
        for layer in self.layers:
            x = scale(layer(x))
        self.last.copy_(x[-1])
        return x


# Each of the rest is refused.


def reads_data(x):
    return scale(x, x.sum().item())


def reads_a_list(x):
    try:
        return scale(x, x.tolist()[0])
    except BaseException:
        return scale(x)


def draws(x):
    return scale(torch.rand_like(x))


def draws_in_python(x):
    return scale(x, random.random())


def passes_an_address(x):
    scale_kernel[(1,)](x, x, x.data_ptr(), 1.0, 64)


def computes_with_a_float(x, s):
    return scale(x, 1 / s)


def sees_symbols(x):
    return scale(x, 3.0 if hasattr(x.shape[0], "to_bytes") and x.shape[0] > 20 else 2.0)


def has_a_constant_size(x):
    scale_kernel[(1,)](x, x, 1, 1.0, x.shape[0])


def returns_an_object(x):
    return x.max(0)


def changes_its_results(x):
    return scale(x) if x.shape[0] > 4 else None


class Counts:
    def __init__(self):
        self.calls = 0

    def __call__(self, x):
        self.calls += 1
        return scale(x)


_warm = {}


def starts_differently(x):
    is_warm = _warm.get("is") or _warm.update({"is": True})
    return scale(x, 2.0 if is_warm else 3.0)
