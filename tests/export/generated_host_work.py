"""Generates heuristics, pruning functions and hooks, and compares their variants with Triton's picks.

    python generated_host_work.py SEED COUNT

It prints how many were exported and how many refused. Nothing is compiled. The exporter changes the
process that it runs in, which is why this is a script.
"""

import json
import random
import sys
import tempfile
from pathlib import Path
from types import ModuleType, SimpleNamespace

import triton
from tlaunch import ExportError
from tlaunch._export import (
    calls,
    comparison,
    decorators,
    device_queries,
    devices,
    rehearsal,
    source,
    targets,
    unfolding,
)


class Dtype(SimpleNamespace):
    __hash__, __eq__ = object.__hash__, object.__eq__

    def __repr__(self):
        return f"torch.{self.name}"


class Tensor:
    def __init__(self, dtype, address):
        self.dtype, self.address, self.is_zeroed = dtype, address, False

    def data_ptr(self):
        return self.address

    def element_size(self):
        return self.dtype.itemsize

    def zero_(self):
        self.is_zeroed = True


sys.modules["torch"] = torch = ModuleType("torch")
torch.Tensor = Tensor
torch.float32, torch.float16 = Dtype(name="float32", itemsize=4), Dtype(name="float16", itemsize=2)

SOURCE = """
import torch, triton, triton.language as tl
SEEN = []

def prune(configs, named, **others):
    a = {{**named, **others}}
    {pruning}

def hook(a):
    {hook}

def body(x, out, h, n, m, alpha, flag, MODE: tl.constexpr, B: tl.constexpr, H: tl.constexpr):
    pass

def make():
    configs = [triton.Config({{"B": 4}}), triton.Config({{"B": 16}}, pre_hook=hook),
               triton.Config({{"B": 64}})]
    ruled = triton.heuristics({{"H": lambda a: {heuristic}}})(triton.jit(body))
    return triton.autotune(configs, ["n", "m"], prune_configs_by={{"early_config_prune": prune}})(ruled)

kernel = make()
"""
ODD_TESTS = """
    isinstance(a['alpha'], float); isinstance(a['n'], int); isinstance(a['flag'], bool)
    isinstance(a['n'], bool)
    isinstance(a['x'], torch.Tensor); type(a['n']) is int; type(a['alpha']) == float; type(a['flag']) is int
    type(a['x']) is torch.Tensor; a['x'] is a['out']; a['x'] is not a['out']; id(a['x']) == id(a['out'])
    a['n'] is a['m']; a['flag'] is True; a['x'] is None; a['x'].data_ptr() == a['out'].data_ptr()
    a['x'].data_ptr() % 32 == 0; 'float32' in str(a['x'].dtype); a['h'].dtype == torch.float16
    a['x'].dtype is a['h'].dtype; a['x'].dtype == tl.float32; a['h'].element_size() == 2
    a['flag']; a['alpha'] > 0
    a['n'] in (1, 8); a['n'] in {1, 8}; a['MODE'] == 'sum'; 'H' in a; a.get('B', 0) > 8
    hasattr(a['n'], 'bit_length')
    hasattr(a['alpha'], 'dtype'); SEEN.append(1) or len(SEEN) > 3; str(a['n']) == '7'; a.pop('m', 0) > 3
"""


class Grammar:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = lambda *options: self.random.choice(options)

    def number(self, depth):
        if depth == 0:
            return self.pick("a['n']", "a['n']", "a['m']", *map(str, self.random.sample(range(-9, 40), 2)))
        a, b, small = (
            self.number(depth - 1),
            self.number(self.pick(0, depth - 1)),
            self.pick(-4, -3, -2, 2, 3, 16),
        )
        return self.pick(
            *(f"({a} {sign} {b})" for sign in "+-*"),
            f"({a} // {small})",
            f"({a} % {small})",
            f"triton.cdiv({a}, {self.pick(small, small, b)})",
            f"triton.next_power_of_2({a})",
            f"{self.pick('min', 'max')}({a}, {b})",
            f"{self.pick('abs', '-')}({a})",
            f"({a} {self.pick('>> 1', '<< 2', '& 7', '+ a[' + repr('flag') + ']')})",
        )

    def test(self, depth=1):
        if depth and self.random.random() < 0.5:
            a, b = self.test(depth - 1), self.test(depth - 1)
            return self.pick(f"({a} and {b})", f"({a} or {b})", f"(not {a})")
        if self.random.random() < 0.3:
            return f"({self.pick(*ODD_TESTS.strip().replace(chr(10), ';').split(';')).strip()})"
        sign = self.pick("<", "<=", "==", "!=", ">")
        return f"({self.number(self.pick(0, 1, 2))} {sign} {self.number(self.pick(0, 1))})"

    def source(self):
        keeps = f"c.kwargs['B'] == 16 or {self.test()} or c.kwargs['B'] < {self.number(1)}"
        kept = f"return [c for c in configs if {keeps}]"
        changes = self.pick("configs[0].kwargs['B'] = 8", "configs[2].num_warps = 2", "configs.pop()")
        return SOURCE.format(
            heuristic=self.pick(
                f"bool({self.test()})", f"1 if {self.test()} else 2 if {self.test()} else -3"
            ),
            pruning=self.pick(
                "return configs", kept, kept, kept, f"if {self.test()}: {changes}\n    return configs"
            ),
            hook=self.pick(
                "pass",
                f"if {self.test()}: a['out'].zero_()",
                f"a['x' if {self.test()} else 'h'].zero_()",
                "a['n'] = 5",
            ),
        )

    def call(self):
        n = self.pick(
            self.random.randint(-12, 45), self.random.randint(-12, 45), self.random.randint(-3000, 3000)
        )
        x, h = Tensor(torch.float32, self.pick(4096, 4112)), Tensor(torch.float16, 16384)
        out = self.pick(x, Tensor(torch.float32, x.address), Tensor(torch.float32, 8192))
        return [
            x,
            out,
            h,
            n,
            self.pick(n, self.random.randint(-12, 45)),
            self.pick(0.0, 1.5),
            self.pick(True, False),
        ]


def exported(kernel, target):
    own, work = rehearsal.Rehearsal(kernel), decorators.HostWork()
    count, listed = calls.calls_of(
        kernel, target, "*fp32, *fp32, *fp16, i32, i32, fp32, bool, 'sum'", {}, {}, {}, {}
    )
    variants = unfolding.unfold(listed(), count, decorators.steps_of(own, work), 4096)
    for variant in variants:
        comparison.compare(own, work, variant)
    return variants


def predicted(variants, arguments):
    x, out, h, n, m, _, flag = arguments
    scope = {"x": x.address, "out": out.address, "h": h.address, "n": n, "m": m, "flag": flag}
    scope |= {"cdiv": lambda a, b: -(-a // b), "next_power_of_2": triton.next_power_of_2}
    fitting = [one for one in variants if all(eval(text, dict(scope)) for text, _ in one.conditions)]
    return [
        (one.arguments["B"].value, one.arguments["H"].value, {scope[name] for name in one.zeroes})
        for one in fitting
    ]


def tritons(kernel, arguments):
    """What each config that the real autotuner times is launched with."""
    timed, tensors = [], arguments[:3]

    def launch(*_, B, H, **__):
        timed.append((B, H, {tensor.address for tensor in tensors if tensor.is_zeroed}))
        for tensor in tensors:
            tensor.is_zeroed = False

    kernel.fn.fn.run, kernel._do_bench = launch, lambda call, quantiles: call() or [0, 0, 0]
    kernel[(1,)](*arguments, MODE="sum")
    return timed[:-1]


def main(seed, count):
    target, tally = targets.Target("gfx942"), {"exported": 0, "refused": 0, "calls": 0}
    device_queries.answer_as(devices.Device(target))
    for case in range(int(seed), int(seed) + int(count)):
        grammar = Grammar(case)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"case_{case}.py")
            path.write_text(text := grammar.source())
            kernel, scope = source.load(path, "kernel")
            try:
                variants = exported(kernel, target)
            except ExportError:
                tally["refused"] += 1
                continue
            tally["exported"] += 1
            for arguments in (grammar.call() for _ in range(40)):
                try:
                    theirs, ours = tritons(scope["make"](), arguments), predicted(variants, arguments)
                except ZeroDivisionError:
                    continue
                assert ours == theirs, f"case {case}, {arguments[3:]}: {ours} for Triton's {theirs}\n{text}"
                tally["calls"] += 1
    print(json.dumps(tally))


if __name__ == "__main__":
    main(*sys.argv[1:])
