"""An export does what the user's real Python does, through whatever wraps the kernel, or is refused."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import triton
from test_host_work import CONFIGS, command, exported, fitting


def test_generated_host_code_is_refused_or_picks_what_triton_picks():
    script = Path(__file__).with_name("generated_host_work.py")
    tally = json.loads(subprocess.check_output([sys.executable, script, "1", "120"]))
    assert tally["exported"] > 50 and tally["refused"] > 20 and tally["calls"] > 2000


@pytest.mark.parametrize(
    "rule",
    [
        "isinstance(a['scale'], float) and type(a['n']) is int and 'float32' in str(a['out'].dtype)",
        "a['out'].dtype.itemsize == 4 and a['out'].dtype != tl.float32 and 'BLOCK' not in a",
        "None is not a['out'] and not isinstance(a['n'], type)",
    ],
)
def test_types_are_as_in_python(tlaunch, rule):
    assert fitting(exported(tlaunch, f"@triton.heuristics({{'FLAG': lambda a: {rule}}})"), 5) == [[1, 16]]


def test_cdiv_is_tritons_for_a_negative_divisor(tlaunch):
    rule = "@triton.heuristics({'FLAG': lambda a: triton.cdiv(a['n'], -2) == 0})"
    target = exported(tlaunch, rule, "--grid", "cdiv(7, -2) + cdiv(9, n)")
    for n in (-5, -2, -1, 1, 2, 3, 4, 5):
        assert fitting(target, n) == [[triton.cdiv(n, -2) == 0, 16]]
        assert eval(target["variants"][0]["grid"][0], {"n": n}) == triton.cdiv(7, -2) + triton.cdiv(9, n)


def test_a_default_that_a_heuristic_needs_counts_as_passed(tlaunch):
    target = exported(tlaunch, "@triton.heuristics({'FLAG': lambda a: a['n'] > a['BLOCK']})")
    assert (fitting(target, 16), fitting(target, 17)) == ([[0, 16]], [[1, 16]])


@pytest.mark.parametrize(
    ("decorators", "saying"),
    [
        (
            "@triton.heuristics({'FLAG': lambda a: a['n'] == 777 and a['out'] is a['scale']})",
            ["`is`", "source.py:3"],
        ),
        (
            "def deep(a):\n  n = a['n']\n  for _ in range(70): n = triton.cdiv(n, 2)\n  return n > 0\n"
            "@triton.heuristics({'FLAG': deep})",
            ["nested more than 62 deep"],
        ),
        (
            "import builtins\n@triton.heuristics({'FLAG': lambda a: builtins.type(a['n']) == int})",
            ["with n=64", "Python gives FLAG = True", "the heuristic FLAG (source.py:4)"],
        ),
        (
            "def prune(configs, named, **others):\n  if named['n'] < 16: configs[1].kwargs['BLOCK'] = 16\n"
            "  return configs\n"
            f"@triton.autotune({CONFIGS}, ['n'], prune_configs_by={{'early_config_prune': prune}})",
            ["changes the autotuner's configs", "source.py:3"],
        ),
    ],
)
def test_what_no_export_can_do_is_refused_with_its_line(tlaunch, decorators, saying):
    tlaunch.refuses(*command(tlaunch, decorators), saying=saying)


def wrapped(body):
    lines = "".join(f"\n    {line}" for line in body.splitlines())
    return (
        "import math\nclass Wrapper(triton.KernelInterface):\n"
        "  def __init__(self, inner): self.inner, self.cache = inner, {}\n"
        f"  def run(self, out, n, *rest, **named):{lines}\n@Wrapper"
    )


ONWARDS = "return self.inner.run(out, n, *rest, **named)"
TUNER = f"""
class Tuner(triton.runtime.Autotuner):
  def run(self, *args, **named):
    %s
    return super().run(*args, **named)
@(lambda k: Tuner(k, k.arg_names, {CONFIGS}, ['n'], None, None))
"""
WRAPPED_RUN = f"""
import threading
lock, run = threading.Lock(), triton.runtime.Autotuner.run
def locked(self, *args, **named):
  with lock: return run(self, *args, **named, FLAG=7)
triton.runtime.Autotuner.run = locked
@triton.autotune({CONFIGS}, ['n'])
"""
CACHING = """
if n not in self.cache:
  self.cache[n] = self.inner.run(out, n, *rest, **named)
else:
  self.cache[n][(*named['grid'], 1, 1)](out, n, *rest, 0, 16)
"""


@pytest.mark.parametrize(
    ("decorators", "below", "above"),
    [
        (TUNER % "pass", [[0, 16], [0, 32]], [[0, 16], [0, 32]]),
        (
            TUNER % "self.cache[args[1], str(args[0].dtype)] = self.configs[args[1] > 9999]",
            [[0, 16]],
            [[0, 32]],
        ),
        (WRAPPED_RUN, [[7, 16], [7, 32]], [[7, 16], [7, 32]]),
        (wrapped(ONWARDS), [[0, 16]], [[0, 16]]),
        (wrapped(CACHING), [[0, 16]], [[0, 16]]),
        (wrapped(f"if n > 9999: named['BLOCK'] = 64\n{ONWARDS}"), [[0, 16]], [[0, 64]]),
        (wrapped(f"if n > 9999: return None\n{ONWARDS}"), [[0, 16]], []),
        (wrapped(f"assert n <= 9999\n{ONWARDS}"), [[0, 16]], []),
        (wrapped(f"self.cache[n] = named['FLAG'] = 3\n{ONWARDS}"), [[3, 16]], [[3, 16]]),
    ],
    ids=[
        "subclass",
        "seeding",
        "wrapped run",
        "wrapper",
        "caching",
        "supplying",
        "skipping",
        "asserting",
        "not followed",
    ],
)
def test_a_wrapper_is_exported_with_what_it_does(tlaunch, decorators, below, above):
    target = exported(tlaunch, decorators)
    assert (fitting(target, 9999), fitting(target, 10000)) == (below, above)
    assert [item["name"] for item in tlaunch.backend("kernel")["cpp"]] == ["out", "n", "scale"]


def test_a_wrappers_zeroing_and_options_are_kept(tlaunch):
    (variant,) = exported(tlaunch, wrapped(f"out.zero_()\nnamed['num_warps'] = 2\n{ONWARDS}"))["variants"]
    assert (variant["zeroes"], variant["options"]["num_warps"]) == (["out"], 2)


@pytest.mark.parametrize(
    ("body", "saying"),
    [
        (f"n = n + 1\n{ONWARDS}", "changes the argument n"),
        (f"self.inner.run(out, n, *rest, **named)\n{ONWARDS}", "launches 2 times"),
        (f"named['grid'] = (min(named['grid'][0], 304),)\n{ONWARDS}", "changes the grid"),
        (f"named['FLAG'] = out.is_contiguous()\n{ONWARDS}", "out.is_contiguous"),
        (f"named['FLAG'] = math.sqrt(abs(n)) > 1000\n{ONWARDS}", "Python gives FLAG = True"),
        (f"self.cache[n] = 1\nif n == 31337: out.zero_()\n{ONWARDS}", "n=31337"),
        (f"named['FLAG'] = rest[0] == 0.0 and int(n) == 300\n{ONWARDS}", "n=300, scale=0.0"),
        (f"assert int(n) <= 512\n{ONWARDS}", "A --require"),
        ("self.inner.run(out, n, *rest, **named)\nout.mul_(2)", "out.mul_"),
    ],
)
def test_a_wrapper_that_does_more_is_refused(tlaunch, body, saying):
    tlaunch.refuses(*command(tlaunch, wrapped(body)), saying=["Wrapper", "source.py:6", saying])
