# mypy: ignore-errors
import torch
import triton
import triton.language as tl


@triton.jit
def add_bias(x, bias, out, columns, scale, BLOCK: tl.constexpr):
    column = tl.arange(0, BLOCK)
    index = tl.program_id(0) * columns + column
    total = tl.load(x + index, column < columns) + tl.load(bias + column, column < columns)
    tl.store(out + index, total * scale, column < columns)


def biased(x, bias, scale):
    """(x + bias) * scale, for each row of x."""
    out = torch.empty_like(x)
    rows, columns = x.shape
    add_bias[(rows,)](x, bias, out, columns, scale, BLOCK=64 if columns <= 64 else 256)
    return out


class Layer(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.empty(8, 4))
        self.bias = torch.nn.Parameter(torch.empty(4))

    def forward(self, counts, scale):
        """Gives the projected rows, padded with zeros to at least four, as columns."""
        rows = counts.shape[0]
        projected = biased(torch.mm(counts.to(torch.float32), self.weight), self.bias, scale)
        if rows >= 4:
            return projected.t().contiguous()
        padded = projected.new_zeros(4, 4)
        padded[:, :rows] = projected.t()
        return padded


layer = Layer()
