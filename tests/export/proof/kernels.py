"""Kernels of the kinds that people ship."""

import triton
import triton.language as tl


@triton.jit
def softmax(out, x, n_cols, BLOCK: tl.constexpr):
    column = tl.arange(0, BLOCK)
    index = tl.program_id(0) * n_cols + column
    row = tl.load(x + index, column < n_cols, other=-float("inf"))
    weight = tl.exp(row - tl.max(row, 0))
    tl.store(out + index, weight / tl.sum(weight, 0), column < n_cols)


@triton.heuristics({"BLOCK": lambda arguments: triton.next_power_of_2(arguments["n_cols"])})
@triton.jit
def layer_norm(out, x, weight, bias, n_cols, eps, BLOCK: tl.constexpr):
    column = tl.arange(0, BLOCK)
    inside = column < n_cols
    index = tl.program_id(0) * n_cols + column
    row = tl.load(x + index, inside, other=0.0)
    centred = tl.where(inside, row - tl.sum(row, 0) / n_cols, 0.0)
    scaled = centred / tl.sqrt(tl.sum(centred * centred, 0) / n_cols + eps) * tl.load(weight + column, inside)
    tl.store(out + index, scaled if bias is None else scaled + tl.load(bias + column, inside), inside)


@triton.autotune(
    configs=[
        triton.Config({"BM": 32, "BN": 32, "BK": 32}, num_warps=2, num_stages=2),
        triton.Config({"BM": 64, "BN": 32, "BK": 16}, num_warps=4, num_stages=2),
    ],
    key=["m", "n", "k"],
)
@triton.jit
def matmul(c, a, b, m, n, k, b_step, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr):
    row = tl.program_id(0) * BM + tl.arange(0, BM)[:, None]
    column = tl.program_id(1) * BN + tl.arange(0, BN)[None, :]
    left = a + row * k + tl.arange(0, BK)[None, :]
    right = b + tl.arange(0, BK)[:, None] * n + column * b_step
    total = tl.zeros((BM, BN), tl.float32)
    for _ in range(0, k, BK):
        total = tl.dot(tl.load(left, row < m), tl.load(right, column < n), total)
        left += BK
        right += BK * n
    tl.store(c + row * n + column, total, (row < m) & (column < n))


def set_blocks(arguments):
    arguments["a"].block_shape = [arguments["BM"], arguments["BK"]]
    arguments["b"].block_shape = [arguments["BK"], arguments["BN"]]
    arguments["c"].block_shape = [arguments["BM"], arguments["BN"]]


@triton.autotune([triton.Config({"BM": 64, "BN": 32, "BK": 32}, num_stages=2, pre_hook=set_blocks)], key=[])
@triton.jit
def tma_matmul(c, a, b, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr):
    row, column = tl.program_id(0) * BM, tl.program_id(1) * BN
    total = tl.zeros((BM, BN), tl.float32)
    for start in range(0, a.shape[1], BK):
        total = tl.dot(a.load([row, start]), b.load([start, column]), total)
    c.store([row, column], total)


@triton.jit
def attention(out, q, k, v, length, scale, BLOCK: tl.constexpr, DEPTH: tl.constexpr):
    """Causal flash attention: one block of queries of one head, with a running softmax."""
    head = tl.program_id(1) * length * DEPTH + tl.arange(0, DEPTH)[None, :]
    rows = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    queries = tl.load(q + head + rows[:, None] * DEPTH)
    peak = tl.full((BLOCK,), -float("inf"), tl.float32)
    mass = tl.zeros((BLOCK,), tl.float32)
    total = tl.zeros((BLOCK, DEPTH), tl.float32)
    for start in range(0, (tl.program_id(0) + 1) * BLOCK, BLOCK):
        columns = start + tl.arange(0, BLOCK)
        scores = tl.dot(queries, tl.trans(tl.load(k + head + columns[:, None] * DEPTH))) * scale
        scores = tl.where(rows[:, None] >= columns[None, :], scores, -float("inf"))
        higher = tl.maximum(peak, tl.max(scores, 1))
        weights, fading = tl.exp(scores - higher[:, None]), tl.exp(peak - higher)
        values = tl.load(v + head + columns[:, None] * DEPTH)
        total = tl.dot(weights.to(tl.float16), values, total * fading[:, None])
        peak, mass = higher, mass * fading + tl.sum(weights, 1)
    tl.store(out + head + rows[:, None] * DEPTH, total / mass[:, None])


@triton.autotune(
    [triton.Config({"BLOCK": 64}, pre_hook=lambda arguments: arguments["counts"].zero_())], key=[]
)
@triton.jit
def count_positive(counts, x, BLOCK: tl.constexpr):
    is_positive = tl.load(x + tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)) > 0
    tl.atomic_add(counts + tl.arange(0, BLOCK), is_positive.to(tl.int32))
