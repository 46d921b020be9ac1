"""Small kernels, each with something that an export could get wrong."""

import triton
import triton.language as tl


def clear_total(arguments):
    arguments["total"].zero_()


@triton.autotune(
    configs=[
        triton.Config({"BLOCK": 64}, num_warps=1),
        triton.Config({"BLOCK": 256}, num_warps=2, pre_hook=clear_total),
    ],
    key=["n"],
)
@triton.heuristics({"EVEN": lambda arguments: arguments["n"] % arguments["BLOCK"] == 0})
@triton.jit
def accumulate(total, x, n, BLOCK: tl.constexpr, EVEN: tl.constexpr):
    index = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    values = tl.load(x + index) if EVEN else tl.load(x + index, index < n, other=0)
    tl.atomic_add(total + tl.arange(0, BLOCK), values)


@triton.jit
def shift(out, bias, stride, NEGATE: tl.constexpr):
    value = 1.0 if bias is None else tl.load(bias)
    tl.store(out + tl.program_id(0) * stride, -value if NEGATE else value)


@triton.jit
def copy(out, x, BLOCK: tl.constexpr):
    tl.store(out + tl.arange(0, BLOCK), tl.load(x + tl.arange(0, BLOCK)))


@triton.jit
def delete(new, launch, Backend, linux, int, int_, switch: tl.constexpr, TEXT: tl.constexpr):
    tl.store(new, launch + Backend + linux + int + int_ + switch + len(TEXT))


@triton.jit
def sum_pair(pair):
    tl.store(pair[0], tl.load(pair[0]) + pair[1])
