"""What test_load.py exports."""

import torch
import triton
import triton.language as tl


@triton.autotune([triton.Config({}, num_warps=warps) for warps in (1, 2)], key=[], reset_to_zero=["out"])
@triton.jit
def accumulate(out, pair, scale, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    inside = at < pair[1]
    tl.store(out + at, tl.load(out + at, inside) + scale * tl.load(pair[0] + at, inside), inside)


class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = torch.nn.ModuleList([torch.nn.Linear(8, 8, bias=False)])
        self.layers[0].weight.data = torch.randint(-8, 9, (8, 8)).float()

    def forward(self, pair, scale=0.5, times=2, *, mode="sum"):
        x, y = pair
        out = y.clone()
        for _ in range(times):
            accumulate.fn[(triton.cdiv(x.numel(), 64),)](out, (x, x.numel()), scale, 64, num_warps=1)
        return {"total": getattr(self.layers[0](out), mode)(0), "rest": x[1:], "rows": x.shape[0]}


model = Model().requires_grad_(False)
shifts = {"0": torch.zeros(8)}


def _adder(weight):
    return lambda x: x + weight


class Namesakes:
    """Two of its tensors are called `weight`, and a state_dict would call the other two `shifts.0`."""

    def __init__(self):
        self.shifts, self.adders = [torch.zeros(8)], (_adder(torch.zeros(8)), _adder(torch.zeros(8)))

    def run(self, x):
        return self.adders[1](self.adders[0](x) * self.shifts[0]) - shifts["0"]


namesakes = Namesakes()
