"""The program that test_preload.py records: `recorded.py FOLDER`, where it writes its kernels' modules."""

import sys
from pathlib import Path
from random import Random

import rig

# isort: split
import generated

SOURCE = """
import collections
import inspect
import triton
import triton.language as tl

SCALE = tl.constexpr(3)
Pair = collections.namedtuple("Pair", "first second")
timed = []

@triton.jit
def scaled(value):
    return value * SCALE

@triton.jit
def negated(value):
    return -value

@triton.jit
def fill(out, n, stride, BLOCK: tl.constexpr):
    index = tl.arange(0, BLOCK)
    tl.store(out + index * stride, scaled(index), index < n)

@triton.jit
def applies(out, pair, function: tl.constexpr):
    tl.store(out, function(pair.first) + SCALE)

def nearest_block_wins(launch, quantiles):
    call = inspect.getclosurevars(launch).nonlocals["full_nargs"]
    timed.append(call["BLOCK"])
    return [abs(call["BLOCK"] - call["n"])] * 3

def within_limit(configs, arguments, **_):
    return [config for config in configs if config.kwargs["BLOCK"] <= arguments["limit"]]

@triton.autotune([triton.Config({"BLOCK": size}) for size in (32, 64, 1024)], ["n"], reset_to_zero=["out"],
                 prune_configs_by={"early_config_prune": within_limit}, do_bench=nearest_block_wins)
@triton.heuristics({"HALF": lambda arguments: arguments["BLOCK"] // 2})
@triton.jit(do_not_specialize=["n", "limit"])
def tuned(out, n, limit, BLOCK: tl.constexpr, HALF: tl.constexpr):
    tl.store(out + tl.arange(0, BLOCK), HALF)

class OwnTuner(triton.runtime.Autotuner):
    def run(self, *args, **kwargs):
        self.nargs = dict(zip(self.arg_names, args))
        config = self.configs[0]
        if len(self.configs) > 1:
            if (key := self.nargs["n"]) not in self.cache:
                times = {one: self._bench(*args, config=one, **kwargs) for one in self.prune_configs(kwargs)}
                self.cache[key] = min(times, key=times.get)
            config = self.cache[key]
        self.best_config = config
        return self.fn.run(*args, **kwargs, **config.all_kwargs())

@triton.jit(do_not_specialize=["n"])
def self_tuned(out, n, BLOCK: tl.constexpr):
    tl.store(out + tl.arange(0, BLOCK), n)

self_tuned = OwnTuner(self_tuned, self_tuned.arg_names, [triton.Config({"BLOCK": size}) for size in (32, 64)],
                      ["n"], None, None, do_bench=nearest_block_wins)
"""


class Zeroed(rig.Tensor):
    resets = 0

    def zero_(self):
        self.resets += 1


def calls(ops):
    """Each makes one launch, and returns its kernel."""
    out = rig.Tensor(rig.MEMORY)
    return [
        lambda: ops.fill[(2,)](out, 64, 1, BLOCK=64),
        lambda: ops.fill[(2, 3)](out, 64, 1, BLOCK=64, num_warps=2),
        lambda: ops.applies[(1,)](out, ops.Pair(5, 7), ops.scaled),
        lambda: ops.tuned[(1,)](Zeroed(rig.MEMORY), 32, 4096),
        lambda: ops.tuned[(1,)](Zeroed(rig.MEMORY), 1024, 4096),
        lambda: ops.self_tuned[(1,)](out, 60),
    ]


def generated_calls(folder):
    """One call of each of three kernels, which share out every kind of parameter."""
    found = []
    kinds = Random(0).sample(generated.KINDS, len(generated.KINDS))
    for part, decorator in enumerate(generated.DECORATORS):
        random = Random(part)
        made = generated.Kernel(random, kinds[part :: len(generated.DECORATORS)], decorator)
        kernel = rig.import_source(folder / f"generated_{part}.py", made.source).kernel
        positional, keywords = made.spell(random, made.draw(random))
        found.append(lambda launch=kernel[(3,)], a=positional, k=keywords: launch(*a, **k))
    return found


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for call in calls(rig.import_source(folder / "ops.py", SOURCE)) + generated_calls(folder):
        call()
    rig.device.wait()
