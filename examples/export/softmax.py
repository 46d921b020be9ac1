# mypy: ignore-errors
import triton
import triton.language as tl


@triton.jit
def softmax(out, x, n_cols, BLOCK: tl.constexpr):
    column = tl.arange(0, BLOCK)
    inside = column < n_cols
    index = tl.program_id(0) * n_cols + column
    row = tl.load(x + index, inside, other=-float("inf"))
    weight = tl.exp(row - tl.max(row, 0))
    tl.store(out + index, weight / tl.sum(weight, 0), inside)
