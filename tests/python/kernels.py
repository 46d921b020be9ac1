"""Small kernels. Their bodies are empty where only the launch matters: unused parameters stay in a binary."""

import triton
import triton.language as tl

SCALE = tl.constexpr(2)
KIND = tl.constexpr(tl.float32)
SHAPE = tl.constexpr((1, 2))
NAMES = tl.constexpr({"a": 2.5})


@triton.jit
def plain(out, n, BLOCK: tl.constexpr = 64):
    pass


@triton.jit
def switched(out, MODE: tl.constexpr, BLOCK: tl.constexpr):
    pass


@triton.jit
def narrow(small: tl.int8, unsigned: tl.uint32, half: tl.float16, brain: tl.bfloat16, single):
    pass


@triton.jit
def flagged(flag: tl.int1):
    pass


@triton.jit
def nested(values):
    pass


@triton.jit
def scaled(out):
    tl.store(out, SCALE)


@triton.jit
def reads_globals(out):
    tl.store(out, tl.cast(SCALE, KIND))
    tl.static_assert(SHAPE is not None)
    tl.static_assert(NAMES is not None)


@triton.jit
def rounds(out, N: tl.constexpr):
    tl.store(out.to(tl.pointer_type(tl.int32)), triton.cdiv(N, 32) + triton.next_power_of_2(N))


@triton.jit
def applies(out, function: tl.constexpr):
    function(out)


@triton.jit(launch_metadata=lambda grid, metadata, arguments: {"n": arguments["n"], "grid": grid})
def announced(n):
    pass


@triton.jit
def transposed(x, SIDE: tl.constexpr):
    index = tl.arange(0, SIDE)[:, None] * SIDE + tl.arange(0, SIDE)[None, :]
    tl.store(x + index, tl.trans(tl.load(x + index)))


@triton.jit
def makes_descriptor(x, rows):
    block = tl.make_tensor_descriptor(x, [rows, 32], [32, 1], [8, 32])
    block.store([0, 0], block.load([8, 0]))


@triton.jit
def copies(block):
    block.store([0, 0], block.load([8, 0]))
