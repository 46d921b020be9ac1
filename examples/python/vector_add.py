"""An ordinary Triton program, apart from `tlaunch.install()`. It needs PyTorch and a GPU."""

# mypy: disable-error-code="no-untyped-def, untyped-decorator"
import tlaunch
import torch
import triton
import triton.language as tl

tlaunch.install()


@triton.jit
def add(x, y, out, n, BLOCK: tl.constexpr):
    index = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out + index, tl.load(x + index, index < n) + tl.load(y + index, index < n), index < n)


x = torch.rand(4096, device="cuda")
out = torch.empty_like(x)
for _ in range(1000):
    add[(4,)](x, x, out, 4096, BLOCK=1024)

assert torch.equal(out, x + x)
print(tlaunch.stats())  # Stats(fast=999, fallbacks={'first call': 1})
