# mypy: ignore-errors
import triton
import triton.language as tl


@triton.jit
def add(x, y, out, n):
    index = tl.program_id(0) * 128 + tl.arange(0, 128)
    tl.store(out + index, tl.load(x + index, index < n) + tl.load(y + index, index < n), index < n)
