"""Seeded wrappers `f(x, y, k, s)` of two fp32 matrices, an integer from 0 to 5 and a float.

They make views, slices and copies, branch and loop on sizes, and write through views of their arguments.
Each has one right result on any device, unless an argument's own elements overlap.
"""

import linecache
import random

import torch
import triton
import triton.language as tl

_ANY = ["out_row", "a_row", "a_column", "b_row", "b_column"]


@triton.jit(do_not_specialize=_ANY, do_not_specialize_on_alignment=["a", "b"])
def combine_kernel(out, a, b, s, columns, out_row, a_row, a_column, b_row, b_column, block: tl.constexpr):
    row, column = tl.program_id(0), tl.arange(0, block)
    inside = column < columns
    first = tl.load(a + row * a_row + column * a_column, inside)
    second = tl.load(b + row * b_row + column * b_column, inside)
    tl.store(out + row * out_row + column, first * s + second, inside)


@triton.jit(do_not_specialize=["amount", "row_stride", "column_stride", "columns"])
def bump_kernel(t, amount, row_stride, column_stride, columns):
    column = tl.program_id(1) * 16 + tl.arange(0, 16)
    at = t + tl.program_id(0) * row_stride + column * column_stride
    tl.store(at, tl.load(at, column < columns) + amount, column < columns)


def combine(a, b, s):
    out = torch.empty(a.shape, dtype=a.dtype, device=a.device)
    block = max(triton.next_power_of_2(a.shape[1]), 16)
    combine_kernel[(a.shape[0],)](out, a, b, s, a.shape[1], out.stride(0), *a.stride(), *b.stride(), block)
    return out


def bump(t, amount):
    bump_kernel[(t.shape[0], triton.cdiv(t.shape[1], 16))](t, amount, *t.stride(), t.shape[1])
    return t


# In each, {0} is a matrix with at least one element, and so is the result.
_VIEWS = [
    "{0}.t()",
    "{0}[:, ::2]",
    "{0}[{0}.shape[0] // 2 :]",
    "{0}[:, : k + 1]",
    "{0}[-1:]",
    "{0}.unsqueeze(0).transpose(0, 2).squeeze(2)",
    "{0}.contiguous()",
    "{0}.reshape(1, -1)[:, :24]",
]
_NEW = [
    "{0}.clone()",
    "torch.zeros_like({0})",
    "{0}.new_full(({0}.shape[1], 3), 1.5)",
    "{0}.to(torch.int32).to(torch.float32)",
    "{0}[:1].expand(3, -1).clone()",
    "combine({0}, {0}, s)",
    "combine({0}, {0}[:1].expand_as({0}), 2.0)",
    "combine(torch.ones_like({0}), {0}, s)",
]
_WRITES = [
    "bump({0}, k)",
    "bump({0}, {0}.shape[0])",
    "{0}[:, :1].fill_(k)",
    "{0}[:1].copy_({0}[-1:].clone())",
]
_OPERATORS = ["({0} * s)", "{0}.sum(0, keepdim=True)", "{0}.clone().add_(k)", "torch.cat([{0}, {0}])"]
_CONDITIONS = [
    "{0}.shape[0] > 4",
    "{0}.shape[1] % 3 == 0",
    "k < 2",
    "{0}.is_contiguous()",
    "{0}.shape[0] == 1",
]


def source_of(seed, with_operators=False):
    draw = random.Random(seed)
    names, lines = ["x", "y"], ["def f(x, y, k, s):"]
    makers = _VIEWS + _NEW + _OPERATORS * with_operators

    def one_of(templates):
        return draw.choice(templates).format(draw.choice(names[-3:] + names[:2]))

    for index in range(draw.randint(4, 7)):
        name, kind = f"t{index}", draw.random()
        if kind < 0.2:
            lines.append(f"    {name} = {one_of(makers)} if {one_of(_CONDITIONS)} else {one_of(makers)}")
        elif kind < 0.3:
            lines.append(f"    {name} = {draw.choice(names)}")
            lines.append(f"    for _ in range({one_of(['min(k, 2)', 'min({0}.shape[0] // 4, 2)'])}):")
            lines.append(f"        {name} = combine({name}, {name}, s)")
        else:
            lines.append(f"    {name} = {one_of(makers)}")
        names.append(name)
        if draw.random() < 0.35:
            lines.append(f"    {one_of(_WRITES)}")
    lines.append(f"    return {names[-1]}, {', '.join(draw.choices(names, k=2))}, None, x.shape[0] + k")
    return "\n".join(lines) + "\n"


def wrapper(seed, with_operators=False):
    """`with_operators` adds some of PyTorch's own."""
    source, file = source_of(seed, with_operators), f"wrapper_{seed}.py"
    linecache.cache[file] = len(source), None, source.splitlines(True), file
    scope = {"__name__": f"wrapper_{seed}", "torch": torch, "combine": combine, "bump": bump}
    exec(compile(source, file, "exec"), scope)
    return scope["f"]
