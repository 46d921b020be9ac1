"""`install(preload=...)` launches what stock Triton would, compiles nothing, and serves nothing stale."""

import collections
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import recorded
import rig
import tlaunch
import triton
from test_launcher import sent

OUT = rig.Tensor(rig.MEMORY)
UNALIGNED = rig.Tensor(rig.MEMORY + 4)


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    """Moved from where it was made, and with only the files that a wheel needs."""
    made, moved = tmp_path_factory.mktemp("made"), tmp_path_factory.mktemp("moved") / "gen"
    command = ["tlaunch", "record", "--general", "--waive=*", "-o", made / "gen", recorded.__file__, made]
    subprocess.run([sys.executable, "-m", *command], check=True, stdout=subprocess.DEVNULL)
    shutil.copytree(made / "gen", moved, ignore=shutil.ignore_patterns("*.hpp"))
    shutil.rmtree(made)
    return moved


@pytest.fixture
def copied(recording, tmp_path):
    return Path(shutil.copytree(recording, tmp_path / "gen"))


@pytest.fixture
def load(tmp_path):
    def new_functions(old="", new=""):
        assert old in recorded.SOURCE
        tlaunch.stats(reset=True)
        rig.device.take_launches()
        return rig.import_source(tmp_path / "ops.py", recorded.SOURCE.replace(old, new))

    yield new_functions
    rig.device.wait()
    assert not rig.device.take_violations()


@pytest.fixture
def strict(recording):
    assert tlaunch.install(preload=recording, strict=True)


def edit_recording(folder, change):
    path = folder / "fill" / "manifest.json"
    manifest = json.loads(path.read_text())
    change(manifest["recording"])
    path.write_text(json.dumps(manifest))


def fill(ops, **options):
    return ops.fill[(2,)](OUT, 64, 1, **{"BLOCK": 64} | options)


def test_bytes_geometry_metadata_and_binary_equal_tritons(recording, load, tmp_path, monkeypatch):
    def observe():
        seen = []
        for call in 2 * (recorded.calls(load()) + recorded.generated_calls(tmp_path)):
            kernel = call()
            metadata = kernel.metadata._asdict() | {"hash": None}
            seen.append((rig.device.take_launches(), kernel.kernel, metadata, set(vars(kernel))))
        rig.device.wait()
        return seen

    monkeypatch.setenv("TRITON_DISABLE_LINE_INFO", "1")  # as in a recording
    expected = observe()
    assert tlaunch.install(preload=recording, strict=True)
    for (*ours, attributes), (*tritons, needed) in zip(observe(), expected, strict=True):
        assert ours == tritons and attributes >= needed
    assert tlaunch.stats() == tlaunch.Stats(9, {"first call": 9}, preloaded=9)


@pytest.mark.usefixtures("strict")
def test_a_general_twin_is_passed_the_1_that_triton_would_fold(load):
    ops = load()
    for _ in range(2):
        for stride in (5, 1):
            twin = ops.fill[(1,)](UNALIGNED, 63, stride, BLOCK=64)
            assert sent("Qii") == (UNALIGNED.address, 63, stride)
    assert tlaunch.stats() == tlaunch.Stats(2, {"first call": 2}, preloaded=2)
    assert fill(ops).kernel != twin.kernel


def test_with_no_twin_a_call_that_breaks_an_assumption_is_not_served(copied, load):
    def drop_twins(stored):
        stored["builds"] = [one for one in stored["builds"] if "multiple" in one["leaves"][0]]

    edit_recording(copied, drop_twins)
    assert tlaunch.install(preload=copied, strict=True)
    with pytest.raises(tlaunch.PreloadError, match=r"n: recorded i32 divisible by 16, got i32. .*--general"):
        load().fill[(1,)](OUT, 63, 1, BLOCK=64)


@pytest.mark.usefixtures("strict")
@pytest.mark.parametrize(
    ("n", "limit", "block"), [(32, 4096, 32), (180, 4096, 32), (182, 4096, 1024), (1024, 64, 32), (0, 64, 32)]
)
def test_a_key_takes_the_nearest_row_that_pruning_allows_and_nothing_is_reset(load, n, limit, block):
    ops, out = load(), recorded.Zeroed(rig.MEMORY)
    for _ in range(2):
        ops.tuned[(1,)](out, n, limit)
    assert ops.tuned.best_config.kwargs == {"BLOCK": block}
    assert (ops.timed, out.resets, len(rig.device.take_launches())) == ([], 0, 2)
    assert tlaunch.stats() == tlaunch.Stats(1, {"first call": 1}, preloaded=1)


@pytest.mark.parametrize("is_defined_first", [False, True])
def test_a_subclass_that_tunes_by_itself_is_served_and_its_cache_left_alone(
    recording, load, is_defined_first
):
    ops = load() if is_defined_first else None
    assert tlaunch.install(preload=recording, strict=True)
    ops = ops or load()
    ops.self_tuned[(1,)](OUT, 7)
    assert (ops.self_tuned.best_config.kwargs, ops.self_tuned.cache, ops.timed) == ({"BLOCK": 64}, {}, [])


@pytest.mark.usefixtures("strict")
@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("index < n", "index <= n", "its source"),
        ("value * SCALE", "value + SCALE", "its source"),
        ("constexpr(3)", "constexpr(4)", "its source"),
        ("jit\ndef fill", "jit(do_not_specialize=['n'])\ndef fill", "its source"),
    ],
)
def test_an_edited_kernel_is_not_served(load, old, new, said):
    with pytest.raises(tlaunch.PreloadError, match=f"fill would have to be compiled: {said}"):
        fill(load(old, new))
    assert not rig.device.take_launches()


@pytest.mark.usefixtures("strict")
def test_an_error_names_what_differed(load, monkeypatch):
    ops = load()
    swapped = collections.namedtuple("Pair", "second first")
    half = recorded.Zeroed(rig.MEMORY, rig.FP16)
    for call, said in (
        (lambda: fill(ops, BLOCK=32), "fill would have to be compiled: BLOCK: recorded 64, got 32$"),
        (lambda: fill(ops, num_warps=8), "num_warps: recorded .*, got 8$"),
        (lambda: fill(ops, debug=True), "debug: recorded the default, got True"),
        (lambda: fill(ops, extern_libs={"own": __file__}), r"extern_libs\[own\]"),
        (lambda: ops.fill[(1,)](OUT, 1 << 32, 1, BLOCK=64), "n: recorded i32.*, got i64"),
        (
            lambda: ops.applies[(1,)](OUT, ops.Pair(5, 7), ops.negated),
            "function: recorded scaled, got negated",
        ),
        (lambda: ops.applies[(1,)](OUT, swapped(5, 7), ops.scaled), "the form of a tuple"),
        (
            lambda: ops.applies[(1,)](OUT, ops.Pair(5, 7), load("value * ", "value + ").scaled),
            "a function or",
        ),
        (lambda: ops.negated[(1,)](3), "negated would have to be compiled: no kernel of this name"),
        (lambda: ops.tuned[(1,)](half, 32, 4096), r"tuned would have to be tuned: out: recorded \*fp32"),
        (lambda: load("32, 64, 1024", "16, 64").tuned[(1,)](OUT, 32, 99), "no recorded winner for {'n': 32}"),
    ):
        with pytest.raises(tlaunch.PreloadError, match=said):
            call()
    for variable, value, said in (
        ("TRITON_DEFAULT_FP_FUSION", "0", "enable_fp_fusion: recorded True, got False"),
        ("TRITON_F32_DEFAULT", "ieee", "TRITON_F32_DEFAULT: recorded the default, got ieee"),
        ("DISABLE_LLVM_OPT", "1", "DISABLE_LLVM_OPT"),
        ("TRITON_KERNEL_OVERRIDE", "1", "TRITON_KERNEL_OVERRIDE"),
    ):
        with monkeypatch.context() as patch, pytest.raises(tlaunch.PreloadError, match=said):
            patch.setenv(variable, value)
            fill(ops)
    assert not rig.device.take_launches()


@pytest.mark.filterwarnings("ignore:tlaunch cannot preload")
@pytest.mark.parametrize(
    ("field", "value", "said"),
    [
        ("triton", "3.1.0", f"Triton: recorded 3.1.0, got {triton.__version__}"),
        ("arch", "gfx90a", "target: recorded gfx90a, got (gfx942|sm_90)"),
        ("kind", "", "an earlier tlaunch"),
        ("binary", "../other", "is damaged"),
        ("settings", 3, "is damaged"),
    ],
)
def test_another_release_or_target_is_not_served(copied, load, field, value, said):
    edit_recording(copied, lambda stored: [build.update({field: value}) for build in stored["builds"]])
    assert tlaunch.install(preload=copied, strict=True)
    with pytest.raises(tlaunch.PreloadError, match=said):
        fill(load())


def test_a_binary_is_read_at_its_first_use_and_checked(copied, load):
    assert tlaunch.install(preload=copied)
    for path in (copied / "fill").glob("*-*"):
        path.write_bytes(path.read_bytes()[:-1])
    ops = load()
    with pytest.warns(RuntimeWarning, match="is damaged"):
        fill(ops)
    assert tlaunch.stats() == tlaunch.Stats(0, {"first call": 1, "not recorded": 1})


def test_what_was_not_recorded_goes_to_triton_and_is_counted(recording, load):
    assert tlaunch.install()
    ops = load()
    ops.fill[(1,)](OUT, 64, 1, BLOCK=32)
    assert tlaunch.install(preload=recording)
    fill(ops)
    ops.tuned[(1,)](recorded.Zeroed(rig.MEMORY, rig.FP16), 32, 4096)
    assert ops.timed == [32, 64, 1024] and len(rig.device.take_launches()) == 3
    assert tlaunch.stats(by_kernel=True).kernels == {
        "fill": tlaunch.Stats(0, {"first call": 2}, preloaded=1),
        "tuned": tlaunch.Stats(0, {"autotuning": 1, "first call": 1, "not recorded": 2}),
    }


@pytest.mark.usefixtures("strict")
def test_a_global_that_changes_later_is_tritons_error(load):
    ops = load()
    call = recorded.calls(ops)[2]
    call()
    ops.SCALE = triton.language.constexpr(4)
    with pytest.raises(RuntimeError, match="SCALE has changed"):
        call()


def test_uninstall_puts_everything_back(recording, load):
    ops = load()
    owners = triton.JITFunction, triton.runtime.Autotuner, ops.OwnTuner
    before = [dict(vars(owner)) for owner in owners]
    assert tlaunch.install(preload=recording, strict=True)
    tlaunch.uninstall()
    assert [dict(vars(owner)) for owner in owners] == before


def test_a_wrong_folder_installs_nothing(tmp_path):
    run = triton.JITFunction.run
    for arguments, error, said in (
        ({"preload": tmp_path / "none"}, tlaunch.PreloadError, "expected a folder"),
        ({"preload": tmp_path}, tlaunch.PreloadError, "expected what `tlaunch record` writes"),
        ({"preload": 3}, TypeError, "expected the path of a folder, got 3"),
        ({"strict": True}, TypeError, "got None"),
    ):
        with pytest.raises(error, match=said):
            tlaunch.install(**arguments)
    assert triton.JITFunction.run is run


WORKER = """
import os, pathlib, site, sys
site.addsitedir(sys.argv[1])
assert "triton" not in sys.modules
import rig, tlaunch
if sys.argv[3] == "True":
    assert tlaunch.install()  # which is then the first to import Triton
import recorded
ops = rig.import_source(pathlib.Path(sys.argv[2]), recorded.SOURCE)

def forbid(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    hashes = event == "open" and "libtriton" in str(arguments[0])
    assert not (writes or hashes or event in ("os.mkdir", "subprocess.Popen")), (event, arguments)

sys.addaudithook(forbid)
for call in recorded.calls(ops):
    call()
print(tlaunch.stats(), flush=True)
ops.negated[(1,)](3)
"""


@pytest.mark.parametrize("installs", [False, True])
def test_variables_preload_a_worker_that_writes_hashes_and_starts_nothing(recording, tmp_path, installs):
    """The audit hook stands for a read-only file system, which would not stop root."""
    here = Path(__file__).parent
    shutil.copy(here.parents[1] / "python" / "tlaunch.pth", tmp_path)
    variables = {"TLAUNCH_PRELOAD": str(recording), "TLAUNCH_PRELOAD_STRICT": "1", "CC": "false"}
    variables["TRITON_CACHE_DIR"] = str(tmp_path / "cache")
    command = [sys.executable, "-B", "-c", WORKER, tmp_path, tmp_path / "ops.py", str(installs)]
    done = subprocess.run(command, cwd=here, env=os.environ | variables, capture_output=True, text=True)
    assert done.stdout == "Stats(fast=0, fallbacks={'first call': 6}, preloaded=6)\n", done.stderr
    assert "PreloadError: tlaunch: negated would have to be compiled" in done.stderr
