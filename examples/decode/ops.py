"""Triton kernels, and the wrappers that call them. Nothing here knows about tlaunch."""

# mypy: allow-untyped-decorators
import torch
import triton
import triton.language as tl


# Token ids lie anywhere in the text, so one binary serves every alignment.
@triton.jit(do_not_specialize_on_alignment=["tokens"])
def embed_kernel(
    out: tl.tensor, tokens: tl.tensor, table: tl.tensor, places: tl.tensor, width: tl.constexpr
) -> None:
    row = tl.program_id(0)
    column = tl.arange(0, width)
    meaning = tl.load(table + tl.load(tokens + row) * width + column)
    tl.store(out + row * width + column, meaning + tl.load(places + row * width + column))


def embed(tokens: torch.Tensor, table: torch.Tensor, places: torch.Tensor) -> torch.Tensor:
    """Each token's row of the table, plus the row of its place."""
    out = torch.empty_like(places)
    embed_kernel[(tokens.shape[0],)](out, tokens, table, places, table.shape[1])
    return out


@triton.jit
def rms_norm_kernel(out: tl.tensor, x: tl.tensor, gain: tl.tensor, eps: float, width: tl.constexpr) -> None:
    column = tl.arange(0, width)
    element = tl.program_id(0) * width + column
    row = tl.load(x + element)
    tl.store(out + element, row * tl.rsqrt(tl.sum(row * row, 0) / width + eps) * tl.load(gain + column))


def rms_norm(x: torch.Tensor, gain: torch.Tensor, eps: float = 1e-6) -> torch.Tensor:
    out = torch.empty_like(x)
    rows, width = x.shape
    rms_norm_kernel[(rows,)](out, x, gain, eps, width)
    return out


@triton.jit
def linear_kernel(
    out: tl.tensor,
    x: tl.tensor,
    weights: tl.tensor,
    residual: tl.tensor,
    out_stride: int,
    inputs: tl.constexpr,
    block: tl.constexpr,
    silu: tl.constexpr,
) -> None:
    """Program (b, t) computes block b of the outputs of token t."""
    output = tl.program_id(0) * block + tl.arange(0, block)
    column = tl.arange(0, inputs)[None, :]
    tile = tl.load(weights + output[:, None] * inputs + column)
    product = tl.sum(tile * tl.load(x + tl.program_id(1) * inputs + column), 1)
    element = tl.program_id(1) * out_stride + output
    if silu:
        product *= tl.sigmoid(product)
    if residual is not None:
        product += tl.load(residual + element)
    tl.store(out + element, product)


def linear(
    x: torch.Tensor,
    weights: torch.Tensor,
    residual: torch.Tensor | None = None,
    silu: bool = False,
    out: torch.Tensor | None = None,
) -> torch.Tensor:
    outputs, inputs = weights.shape
    if out is None:
        out = x.new_empty(x.shape[0], outputs)
    block = 8
    linear_kernel[(outputs // block, x.shape[0])](
        out, x, weights, residual, out.stride(0), inputs, block, silu
    )
    return out


@triton.jit(do_not_specialize=["position"])
def attention_kernel(
    out: tl.tensor,
    queries: tl.tensor,
    keys: tl.tensor,
    values: tl.tensor,
    position: int,
    width: tl.constexpr,
    head_width: tl.constexpr,
    block: tl.constexpr,
) -> None:
    """Program (h, t) averages head h of the values up to token t's own, by the softmax of their scores."""
    column = tl.program_id(0) * head_width + tl.arange(0, head_width)
    element = tl.program_id(1) * width + column
    length = position + tl.program_id(1) + 1
    query = tl.load(queries + element) / head_width**0.5

    highest = -float("inf")
    total = 0.0
    mixture = tl.zeros([head_width], tl.float32)
    for first in range(0, length, block):
        past = first + tl.arange(0, block)
        cached = past[:, None] * width + column[None, :]
        key = tl.load(keys + cached, past[:, None] < length, other=0.0)
        value = tl.load(values + cached, past[:, None] < length, other=0.0)
        score = tl.where(past < length, tl.sum(key * query[None, :], 1), -float("inf"))
        new_highest = tl.maximum(highest, tl.max(score, 0))
        decay = tl.exp(highest - new_highest)
        weight = tl.exp(score - new_highest)
        mixture = mixture * decay + tl.sum(value * weight[:, None], 0)
        total = total * decay + tl.sum(weight, 0)
        highest = new_highest
    tl.store(out + element, mixture / total)


def attention(
    queries: torch.Tensor, keys: torch.Tensor, values: torch.Tensor, position: int, heads: int
) -> torch.Tensor:
    """Causal attention, for queries that start at `position` of the cache."""
    out = torch.empty_like(queries)
    count, width = queries.shape
    attention_kernel[(heads, count)](out, queries, keys, values, position, width, width // heads, block=64)
    return out


@triton.jit(do_not_specialize_on_alignment=["out"])
def argmax_kernel(out: tl.tensor, x: tl.tensor, width: tl.constexpr) -> None:
    row = tl.program_id(0)
    tl.store(out + row, tl.argmax(tl.load(x + row * width + tl.arange(0, width)), 0))


def argmax(x: torch.Tensor) -> torch.Tensor:
    rows, width = x.shape
    out = x.new_empty(rows, dtype=torch.int32)
    argmax_kernel[(rows,)](out, x, width)
    return out
