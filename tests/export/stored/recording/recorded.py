"""The source of the recording beside it, which holds a digest of each kernel. Never change them."""

import triton
import triton.language as tl

STEP = tl.constexpr(2)


@triton.jit
def stepped(x):
    return x * STEP


@triton.autotune(
    [triton.Config({"BLOCK": 64}), triton.Config({"BLOCK": 256})], ["n"], reset_to_zero=["total"]
)
@triton.heuristics({"EVEN": lambda arguments: arguments["n"] % arguments["BLOCK"] == 0})
@triton.jit
def count(total, n, BLOCK: tl.constexpr, EVEN: tl.constexpr):
    tl.atomic_add(total, stepped(BLOCK if EVEN else n))


@triton.jit
def delete(new, bias, pair, NEGATE: tl.constexpr, switch: tl.constexpr):
    value = pair[0] + pair[1] + switch + (0.0 if bias is None else tl.load(bias))
    tl.store(new, -value if NEGATE else value)
