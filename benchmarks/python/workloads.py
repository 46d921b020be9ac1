"""The kernels that launch.py times. Each does next to nothing, so that the GPU keeps up with the host."""

# mypy: disable-error-code="no-untyped-def, untyped-decorator"
import triton
import triton.language as tl

LEFT, RIGHT, IS_SUM = tl.constexpr(1), tl.constexpr(1.0), tl.constexpr(True)


@triton.jit
def add(x, y, out, n, BLOCK: tl.constexpr):
    index = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out + index, tl.load(x + index, index < n) + tl.load(y + index, index < n), index < n)


@triton.jit
def add_with_globals(x, y, out, n, BLOCK: tl.constexpr):
    index = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    if IS_SUM:
        total = LEFT * tl.load(x + index, index < n) + RIGHT * tl.load(y + index, index < n)
        tl.store(out + index, total, index < n)


tuned_add = triton.autotune(
    [triton.Config({"BLOCK": block}) for block in (1024, 2048)],
    key=["n"],
    do_bench=lambda call, quantiles: [0.0] * 3,
)(add)


# fmt: off
@triton.jit
def wide(p0, p1, p2, p3, p4, p5, p6, p7, n0, n1, n2, n3, n4, n5, n6, n7, n8, n9, n10, n11, n12, n13, n14, n15,
         f0, f1, FLAG: tl.constexpr, BLOCK: tl.constexpr):
    tl.store(p0 + tl.arange(0, BLOCK), f0 + n0)
# fmt: on


@triton.jit
def described(x, y, out):
    out.store([0, 0], x.load([0, 0]) + y.load([0, 0]))


@triton.jit
def fresh(out, values):
    """Each length of `values` is a new signature."""
    tl.store(out, values[0])
