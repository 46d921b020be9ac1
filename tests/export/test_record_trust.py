"""A recording holds every kernel that ran, each apart, none stale, and accepts no more than is known."""

import itertools
import json
import runpy
import shutil
from pathlib import Path

import pytest
from test_record import HERE, record, tune, winners
from tlaunch._export import store
from tlaunch._record import digests, recordings

ROW = """
@triton.jit
def row(x, n, BLOCK: tl.constexpr):
    tl.store(x, tl.sum(tl.load(x + tl.arange(0, BLOCK), tl.arange(0, BLOCK) < n)))
"""


@pytest.fixture
def run(tlaunch):
    """Records the statements with the modules of the test's own folder."""
    for name in ("program.py", "kernels.py"):
        shutil.copy(HERE / name, ".")
    return lambda *statements, **others: record("gen", "gfx942", *statements, program="program.py", **others)


def variants(name):
    return json.loads(Path("gen", name, "manifest.json").read_text())["backends"]["hip"]["targets"][0][
        "variants"
    ]


def accepted(name, sizes):
    def fits(variant, n):
        hints = [item for item in variant["assumptions"] if item["argument"] == "n"]
        is_hinted = all(
            n == item["value"] if item["what"] == "folded" else n % item["value"] == 0 for item in hints
        )
        return is_hinted and all(
            eval(condition["expression"], {"n": n}) for condition in variant["conditions"]
        )

    return [n for n in sizes if any(fits(variant, n) for variant in variants(name))]


def places():
    return {name: one.place for name, one in recordings.read_all(Path("gen")).items()}


def test_a_computed_constant_holds_a_kernel_to_the_values_seen_and_a_literal_does_not(tlaunch, run):
    calls = {
        "computed": "K[(1,)](x, n, BLOCK=triton.next_power_of_2(n))",
        "by_variable": "size = 512\n    size = max(size, n)\n    K[(1,)](x, n, size)",
        "by_dict": "K[(1,)](x, n, **{'BLOCK': n})",
        "by_branch": "if n <= 512:\n        K[(1,)](x, n, 512)",
        "by_flag": "small = triton.cdiv(n, 512) == 1\n    if small:\n        K[(1,)](x, n, 512)",
        "by_assert": "assert n <= 512\n    K[(1,)](x, n, 512)",
        "by_kernel": "(K if n < 600 else None)[(1,)](x, n, 512)",
        "checked": "assert x is not None\n    if x.dtype:\n        K[(1,)](x, n, 512)",
        "by_choice": "K[(1,)](x, n, 256 if n < 9 else 512)",
        "compiled": "K.warmup(x, n, n, grid=(1,))[1, 1, 1](x, n, 512)",
        "literal": "K[(1,)](\n        x, n,\n        BLOCK=2 * 256)",
        "named": "K[(1,)](x, n, SIZE)",
        "warmed": "K.warmup(x, n, 512, grid=(1,))[1, 1, 1](x, n, 512)",
    }
    parts = [
        f"{ROW.replace('row', name)}\ndef use_{name}(x, n, K={name}):\n    {call}\n"
        for name, call in calls.items()
    ]
    tlaunch.write("SIZE = 512\n" + "".join(parts), "ops.py")
    said = run("import ops", *(f"ops.use_{name}(Tensor(), 512)" for name in calls))
    wide = ("checked", "literal", "named", "warmed")
    assert {name: accepted(name, (512, 1024)) for name in calls} == {
        name: [512, 1024] if name in wide else [512] for name in calls
    }
    assert "accepts x % 16 == 0, n % 16 == 0, n == 512\n  only the values seen, since BLOCK" in said

    tlaunch("record", "-o", "gen", "--require", "computed: n <= BLOCK", "--waive", "by_dict:BLOCK")
    assert [accepted(name, (16, 1024)) for name in ("computed", "by_dict", "by_branch")] == [
        [16],
        [16, 1024],
        [],
    ]
    run("import ops", "ops.use_computed(Tensor(), 32)", "ops.use_by_branch(Tensor(), 32)")
    assert (accepted("computed", (16, 528)), accepted("by_branch", (16, 32, 512))) == ([16], [32, 512])
    tlaunch.refuses("record", "-o", "gen", "--waive", "BLOK", saying=["--waive 'BLOK'"])


HIDDEN = """
from triton.tools.tensor_descriptor import TensorDescriptor
@triton.jit
def capped(x, n, cap, HAS_CAP: tl.constexpr): pass
@triton.jit
def tupled(x, n, pair): pass
@triton.jit
def defaulted(x, n, BLOCK: tl.constexpr = 512): pass
@triton.jit
def blocked(tiles, n): pass
@triton.jit
def fixed(tiles, n): pass
def make(BLOCK):
    @triton.jit
    def made(x, n):
        tl.store(x, tl.constexpr(BLOCK))
    return made

def use(x, n, cap):
    capped[(1,)](x, n, cap, HAS_CAP=cap > 0)
    tupled[(1,)](x, n, (x, tl.constexpr(n)))
    if n <= 512:
        defaulted[(1,)](x, n)
    make(tl.constexpr(n))[(1,)](x, n)
    blocked[(1,)](TensorDescriptor(x, [8, n], [n, 1], [8, n]), n)
    tiles = TensorDescriptor(x, [8, n], [n, 1], block_shape=[8, 64])
    fixed[(1,)](tiles, n)
"""


def test_a_constant_counts_as_computed_wherever_it_hides(tlaunch, run):
    tlaunch.write(HIDDEN, "ops.py")
    run("import ops; ops.use(Tensor(), 512, 1.5)")
    needs = {name: [one["expression"] for one in variants(name)[0]["conditions"]] for name in places()}
    assert needs.pop("fixed") == [] and len(needs) == 5
    assert all("n == 512" in own for own in needs.values())
    assert f"cap.bits == {0x3FC00000}" in needs["capped"]
    run("import ops; ops.use(Tensor(), 512, 1.5)", flags=["--require", "capped: n < 600"])
    tlaunch.write(
        HIDDEN.replace("HAS_CAP: tl.constexpr): pass", "HAS_CAP: tl.constexpr): tl.store(x, 1)"), "ops.py"
    )
    assert "has changed" in run("import ops; ops.use(Tensor(), 512, 1.5)")
    assert variants("capped")[0]["conditions"][0]["expression"] == "n < 600"


def test_general_twins_take_what_the_run_did_not_show(tlaunch, run):
    launches = [f"shift[(1,)](Tensor(size=64), None, {stride}, False)" for stride in (32, 1)]
    run(*launches)
    assert all(len(variant["assumptions"]) > 1 for variant in variants("shift"))
    run(*launches, flags=["--general"])
    assert variants("shift")[-1]["assumptions"] == [] and len(variants("shift")) == 5


def test_host_code_that_cannot_be_followed_limits_only_what_it_may_read(tlaunch, run):
    configs = "[triton.Config({'BLOCK': 64}), triton.Config({'BLOCK': 128})], ['n']"
    tuned = (
        f"@triton.autotune({configs}, prune_configs_by={{'early_config_prune': lambda c, a, **k: c[:%s]}})"
    )
    tlaunch.write(
        "import math, os\nclass Settings:\n    most = 2\n"
        + tuned % "Settings.most + len(os.getenv('NOTHING', ''))"
        + ROW.replace("row", "constant")
        + tuned % "int(math.log2(a['n']))"
        + ROW.replace("row", "pruned")
        + "@triton.heuristics({'BLOCK': lambda a: 2 ** math.ceil(math.log2(a['n']))})"
        + ROW.replace("row", "ruled"),
        "ops.py",
    )
    names = ("constant", "pruned", "ruled")
    said = run("import ops; timings += [1, 2] * 2", *(f"ops.{name}[(1,)](Tensor(), 48)" for name in names))
    assert [accepted(name, (48, 64)) for name in names] == [[48, 64], [48], [48]]
    assert "since early_config_prune may depend" in said


HELPED = """
import helpers
@triton.heuristics({'EVEN': lambda a: helpers.is_even(a['n'])})
@triton.jit
def op(x, n, EVEN: tl.constexpr, F: tl.constexpr):
    tl.store(x, F(helpers.act(n)) + helpers.scale() + helpers.OFFSET + EVEN + helpers.lazy())
"""
HELPERS = """
OFFSET = tl.constexpr(10)
LIMIT = 2
@triton.jit
def act(n):
    return n + 20
@triton.constexpr_function
def scale():
    return 30
@triton.jit
def passed(n):
    return n + 40
import enum
class Size(enum.Enum):
    SMALL = 50
@triton.constexpr_function
def lazy():
    return Size.SMALL.value
def is_even(n):
    return n % LIMIT == 0
"""


def test_any_edit_replaces_the_earlier_recording_and_nothing_else_does(tlaunch, run):
    tlaunch.write(HELPED, "ops.py")
    text, sizes = HELPERS, [32, 6]
    edits = [
        ("", ""),
        ("LIMIT = 2", "\n\nn = 7\nLIMIT = 2"),
        ("10", "101"),
        ("20", "201"),
        ("30", "301"),
        ("40", "401"),
        ("50", "501"),
        ("= 2\n", "=  3\n"),
        ("== 0", "< 1"),
    ]
    for at, (old, new) in enumerate(edits):
        tlaunch.write(text := text.replace(old, new), "helpers.py")
        shutil.rmtree("__pycache__", ignore_errors=True)
        said = run("import ops, helpers", f"ops.op[(1,)](Tensor(), {sizes[at % 2] * 3}, F=helpers.passed)")
        assert ("its source has changed" in said, len(variants("op"))) == (at > 1, 1 + (at == 1)), old
        assert list(places()) == ["op"]


FACTORY = """
def make(step):
    STEP = tl.constexpr(step)
    @triton.jit
    def op(x):
        tl.store(x, STEP)
    return op
@triton.jit
def apply(x, F: tl.constexpr):
    F(x)
"""


def test_kernels_of_one_name_stay_apart_and_keep_their_names_in_any_order(tlaunch, run):
    tlaunch.write(FACTORY, "ops.py")
    for package in "ab":
        tlaunch.write(f"@triton.jit\ndef op(x):\n    tl.store(x, {ord(package)})", f"{package}/chunk.py")
    kernels = ["ops.make(1)", "ops.make(2)", "a.chunk.op", "b.chunk.op"]
    launches = [f"{one}[(1,)](Tensor())" for one in kernels] + [
        f"ops.apply[(1,)](Tensor(), {one})" for one in kernels[2:]
    ]
    run("import ops, a.chunk, b.chunk", *launches)
    first = tlaunch.files("gen")
    assert places() == {
        "apply": "ops:apply",
        "apply_2": "ops:apply",
        "op": "a.chunk:op",
        "op_2": "b.chunk:op",
        "op_3": "ops:make.<locals>.op(STEP=1)",
        "op_4": "ops:make.<locals>.op(STEP=2)",
    }
    assert len({variants(name)[0]["binary"]["file"] for name in places()}) == 6
    shutil.rmtree("gen")
    run("import ops, a.chunk, b.chunk", *reversed(launches))
    assert tlaunch.files("gen") == first
    run("import ops, b.chunk", launches[1], launches[3])
    assert tlaunch.files("gen") == first


def test_after_an_edit_each_family_keeps_its_name(tlaunch, run):
    source = "@triton.jit\ndef op(x, n, MODE: tl.constexpr):\n    tl.store(x, n + len(MODE) + %d)"
    for number, often in ((1, "sum"), (200, "mean")):
        tlaunch.write(source % number, "ops.py")
        calls = (3, "sum"), (3, "mean"), (16, often)
        run("import ops", *(f"ops.op[(1,)](Tensor(), {n}, {mode!r})" for n, mode in calls))
        assert [variants(name)[0]["about"] for name in ("op", "op_2")] == ["MODE='sum'", "MODE='mean'"]


WORKERS = """
import multiprocessing, os, signal, subprocess, sys
from kernels import shift

def launch(stride):
    from program import Tensor
    shift[(1,)](Tensor(), None, stride, False)
    os.kill(os.getpid(), signal.SIGKILL)

def main():
    os.environ["PYTHONPATH"] = "."
    for method, stride in (("fork", 1), ("spawn", 16)):
        worker = multiprocessing.get_context(method).Process(target=launch, args=(stride,))
        worker.start()
        worker.join()
    command = [sys.executable, "-c", "import workers; workers.launch(3)", "gfx942"]
    subprocess.run(command, env={"PATH": os.environ["PATH"]})

if __name__ == "__main__":
    main()
"""


def test_child_processes_are_recorded_even_if_they_are_killed(tlaunch, run):
    record("gen", "gfx942", program=tlaunch.write(WORKERS, "workers.py"))
    hints = [
        [(item["what"], item["value"]) for item in one["assumptions"] if item["argument"] == "stride"]
        for one in variants("shift")
    ]
    assert hints == [[("folded", 1)], [("multiple_of", 16)], []]


def test_a_wrapper_with_a_lock_and_a_cache_and_a_kernel_compiled_by_hand_are_recorded(tlaunch, run):
    wrapper = """
import threading
LOCK = threading.Lock()
class Cached(triton.KernelInterface):
    def __init__(self, fn):
        self.fn, self.cache = fn, {}
    def run(self, x, n, **named):
        with LOCK:
            x.zero_()
            if n % 16 not in self.cache:
                self.cache[n % 16] = self.fn.run(x, n, **named)
            else:
                self.cache[n % 16][(*named["grid"], 1, 1)](x, n, named["BLOCK"])
@Cached"""
    tlaunch.write(wrapper + ROW, "ops.py")
    source = (
        "triton.compiler.ASTSource(copy, dict(out='*fp32', x='*fp32', BLOCK='constexpr'), dict(BLOCK=64))"
    )
    run(
        "import ops\nfor n in (33, 49): ops.row[(1,)](Tensor(), n, BLOCK=triton.next_power_of_2(n))",
        f"triton.compile({source}, options=dict(num_warps=1))[1, 1, 1](Tensor(), Tensor(), 64)",
    )
    assert (accepted("row", range(64)), variants("row")[0]["zeroes"]) == ([33, 49], ["x"])
    assert variants("copy")[0]["about"] == "BLOCK=64, num_warps=1"


def test_a_kernel_that_cannot_be_exported_is_named_however_it_fails(tlaunch, run):
    crashing = """
PROGRAM = __import__("os").getpid()
@triton.constexpr_function
def crash():
    import os as system
    return 1 if system.getpid() == PROGRAM else system.abort()"""
    tlaunch.write(crashing + ROW.replace("store(x,", "store(x + crash(),"), "ops.py")
    said = run(
        "import ops; ops.row[(1,)](Tensor(), 5, 8)",
        "open('k.ttir', 'w').write(copy.warmup(Tensor(), Tensor(), 8, grid=(1,)).asm['ttir'])",
        "triton.compile('k.ttir')[1, 1, 1](Tensor(), Tensor())",
        "shift[(1,)](Tensor(), None, 1, False)",
        status=1,
    )
    assert "row: its export crashed" in said and "copy: it was compiled from IR" in said
    assert list(places()) == ["shift"]


def test_a_folder_that_cannot_be_written_is_said_before_the_program_runs(tlaunch):
    tlaunch.write("open('ran', 'w')", "main.py")
    tlaunch.refuses("record", "-o", "main.py/gen", "main.py", saying=["cannot write main.py/gen"])
    assert not Path("ran").exists()


def test_many_keys_stay_within_the_limit_or_are_refused_with_nothing_lost(tlaunch, run):
    run(tune(4096, 2, 1))
    (recording,) = recordings.read_all(Path("gen")).values()
    for folder, first in (("one", 1 << 20), ("two", 1 << 60)):
        recording.builds[0].keys = [
            {"n": first + 256 * at} for at in range(130_000 + 60_000 * (folder == "two"))
        ]
        binaries = {build.file: build.binary for build in recording.builds}
        store.save(Path(folder), recording.manifest("accumulate"), binaries, "kernels", as_folder=True)
    tlaunch("record", "-o", "gen", "--merge", "one")
    assert len(tlaunch.backend("gen/accumulate")["targets"][0]["table"]) == 130_001
    before = tlaunch.files("gen")
    tlaunch.refuses("record", "-o", "gen", "--merge", "two", saying=["at most 16777216 bytes"])
    assert tlaunch.files("gen") == before


def test_an_export_takes_its_table_from_a_recording(tlaunch, run):
    run(tune(1000, 1, 2), tune(4096, 2, 1))
    flags = ("export", "kernels.py", "-s", "*i32, *i32, i32", "-t", "gfx942", "--manifest", "--table", "gen")
    tlaunch(*flags, "-n", "accumulate", "--depfile", "deps")
    assert winners(tlaunch.backend("accumulate")["targets"][0]) == {1000: {64}, 4096: {256}}
    assert "gen/accumulate/manifest.json" in Path("deps").read_text()
    tlaunch.write("from kernels import accumulate\naccumulate.configs.pop()", "fewer.py")
    tlaunch.refuses("export", "fewer.py", *flags[2:], "-n", "accumulate", saying=["BLOCK=256", "lacks"])


@pytest.mark.parametrize(
    ("scope", "body"),
    [
        ("SCALE = tl.constexpr(3)", "if FLAG:\n        SCALE = 8\n    tl.store(x, SCALE)"),
        ("SCALE = tl.constexpr(3)", "tl.store(x, len('#') + SCALE)"),
        (
            "class Table:\n    def __getitem__(self, at):\n        return 3\nT = tl.constexpr(Table())",
            "tl.store(x, T[0])",
        ),
        (
            "class Own:\n    _v = 3\nT = tl.constexpr(Own())",
            "'''\n    from ... to\n    '''\n    tl.store(x, T._v)",
        ),
    ],
)
def test_a_digest_changes_with_whatever_the_kernel_reads(tlaunch, scope, body):
    def digest(number):
        text = f"{scope.replace('3', number)}\n@triton.jit\ndef op(x, FLAG: tl.constexpr):\n    {body}"
        return digests.digest_of(runpy.run_path(tlaunch.write(text, f"ops{next(files)}.py"))["op"])

    files = itertools.count()
    assert digest("3") == digest("3") != digest("4")
