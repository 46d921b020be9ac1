"""The kernels of a small transformer that decodes one token at a time. Matrices are row-major."""

# mypy: allow-untyped-decorators
import triton
import triton.language as tl


@triton.jit
def embed(out: tl.tensor, table: tl.tensor, token: tl.tensor, position: int, width: tl.constexpr) -> None:
    """The token's row of the table, plus a sinusoid of its position."""
    column = tl.arange(0, width)
    angle = position * tl.exp(column * (-4.0 / width))
    tl.store(out + column, tl.load(table + tl.load(token) * width + column) + tl.sin(angle))


@triton.jit
def rms_norm(out: tl.tensor, x: tl.tensor, width: tl.constexpr) -> None:
    column = tl.arange(0, width)
    row = tl.load(x + column)
    tl.store(out + column, row * tl.rsqrt(tl.sum(row * row, 0) / width + 1e-6))


@triton.jit
def project(
    out: tl.tensor,
    weights: tl.tensor,
    x: tl.tensor,
    inputs: int,
    rows: tl.constexpr,
    most_inputs: tl.constexpr,
    ending: tl.constexpr,
) -> None:
    """Each program computes some rows of `weights x`, and stores them, their SiLU or their sum with `out`."""
    row = tl.program_id(0) * rows + tl.arange(0, rows)
    column = tl.arange(0, most_inputs)[None, :]
    inside = column < inputs
    tile = tl.load(weights + row[:, None] * inputs + column, inside, other=0.0)
    product = tl.sum(tile * tl.load(x + column, inside, other=0.0), 1)
    if ending == "silu":
        product *= tl.sigmoid(product)
    if ending == "add":
        product += tl.load(out + row)
    tl.store(out + row, product)


@triton.jit
def score(
    out: tl.tensor,
    query: tl.tensor,
    keys: tl.tensor,
    length: int,
    width: tl.constexpr,
    head_width: tl.constexpr,
    block: tl.constexpr,
) -> None:
    """Program (h, b) scores block b of the cached keys against head h of the query."""
    head = tl.program_id(0)
    column = head * head_width + tl.arange(0, head_width)[None, :]
    position = tl.program_id(1) * block + tl.arange(0, block)
    inside = position < length
    tile = tl.load(keys + position[:, None] * width + column, inside[:, None], other=0.0)
    scores = tl.sum(tile * tl.load(query + column), 1) / head_width**0.5
    tl.store(out + head * length + position, scores, inside)


@triton.jit
def attend(
    out: tl.tensor,
    scores: tl.tensor,
    values: tl.tensor,
    length: int,
    width: tl.constexpr,
    head_width: tl.constexpr,
    context: tl.constexpr,
) -> None:
    """Each program averages one head of the cached values, by the softmax of its scores."""
    head = tl.program_id(0)
    column = head * head_width + tl.arange(0, head_width)
    position = tl.arange(0, context)[:, None]
    inside = position < length
    logit = tl.load(scores + head * length + position, inside, other=-float("inf"))
    weight = tl.exp(logit - tl.max(logit))
    tile = tl.load(values + position * width + column[None, :], inside, other=0.0)
    tl.store(out + column, tl.sum(tile * weight, 0) / tl.sum(weight))


@triton.jit
def argmax(token: tl.tensor, logits: tl.tensor, vocabulary: tl.constexpr) -> None:
    tl.store(token, tl.argmax(tl.load(logits + tl.arange(0, vocabulary)), 0))
