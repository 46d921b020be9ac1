"""`tlaunch record`, on Triton's real JIT and autotuner with a driver that does nothing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
INTEGERS = "Tensor(tl.int32), Tensor(tl.int32)"


def record(folder, target, *statements, status=0, program=HERE / "program.py", flags=()):
    command = [sys.executable, "-m", "tlaunch", "record", "--out-path", folder, *flags, program, target]
    done = subprocess.run([*command, *statements], capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done.stderr


def tune(n, *timings):
    return f"timings += {timings}; accumulate[(1,)]({INTEGERS}, {n})"


def winners(target):
    return {
        row["key"][0]: {target["variants"][at]["constants"][0] for at in row["variants"]}
        for row in target["table"]
    }


@pytest.fixture(scope="module")
def machines(tmp_path_factory):
    root = tmp_path_factory.mktemp("machines")
    record(
        root / "amd",
        "gfx942",
        tune(1000, 2, 1),
        tune(4096, 2, 1),
        tune(4096),
        "copy.warmup(Tensor(), Tensor(), 64, grid=(1,))",
    )
    record(root / "nvidia", "sm_90", tune(1000, 1, 2))
    return root


def test_only_what_was_launched_is_kept_with_its_host_work(tlaunch, machines):
    assert sorted(path.name for path in (machines / "amd").iterdir()) == ["accumulate", "accumulate.hpp"]
    (target,) = tlaunch.backend(machines / "amd/accumulate")["targets"]
    assert winners(target) == {1000: {256}, 4096: {256}}
    found = [
        (one["constants"], one["conditions"][0]["expression"], one["zeroes"]) for one in target["variants"]
    ]
    assert found == [([256, 1], "n % 256 == 0", ["total"]), ([256, 0], "n % 256 != 0", ["total"])]


def test_a_recording_keeps_line_tables_on_request(tlaunch, machines):
    record("gen", "gfx942", "copy[(1,)](Tensor(), Tensor(), 64)", flags=["--line-info"])
    for folder, has_lines in ((Path("gen"), True), (machines / "amd", False)):
        assert {b"kernels.py" in binary.read_bytes() for binary in folder.glob("*/*.hsaco")} == {has_lines}


def test_recordings_merge_in_any_order_and_a_later_winner_replaces_an_earlier(tlaunch, machines):
    amd, nvidia = ("--merge", machines / "amd"), ("--merge", machines / "nvidia")
    tlaunch("record", "-o", "one", *amd, *nvidia)
    shutil.copytree(machines / "nvidia", "two")
    tlaunch("record", "-o", "two", *amd, *amd)
    assert tlaunch.files("one") == tlaunch.files("two")
    assert winners(tlaunch.backend("one/accumulate", "cuda")["targets"][0]) == {1000: {64}}

    record("one", "gfx942", tune(1000, 1, 2))
    assert winners(tlaunch.backend("one/accumulate")["targets"][0]) == {1000: {64}, 4096: {256}}


def test_specialisations_become_variants_of_one_signature_and_no_data_is_kept(tlaunch):
    record(
        "gen",
        "gfx942",
        "shift[(1,)](Tensor(size=64), None, 1, False)",
        "shift[(1,)](Tensor(tl.float16, 0x7EE7_5EC0_0002), Tensor(), 987654321987, NEGATE=True, num_warps=2)",
        "shift[(1,)](Tensor(), (Tensor(),)[0], 48, False); import gc, weakref",
        "t = Tensor(); seen = weakref.ref(t); shift[(1,)](t, None, 1, False)",
        "del t; gc.collect(); assert not seen()",
        "shift[(1,)](Tensor(), None, 1, None)",
    )
    own = tlaunch.backend("gen/shift")
    assert [item["type"] for item in own["signature"]] == ["*fp16|fp32", "*fp32", "i64", "u1"]
    variants = own["targets"][0]["variants"]
    ranges = [any(item["what"] == "under_2gib" for item in variant["assumptions"]) for variant in variants]
    assert ranges == [True, False, False, False]  # The second is both the twin, and launched.
    assert {"argument": "stride", "what": "type", "type": "i32"} in variants[2]["assumptions"]
    assert variants[3]["options"]["num_warps"] == 2
    assert "NEGATE=None" in Path("gen/shift_2.hpp").read_text()
    for content in tlaunch.files("gen").values():
        for secret in ("987654321987", "7ee75ec0", str(0x7EE7_5EC0_0000), str(HERE)):
            assert secret.encode() not in content


def test_a_changed_source_replaces_its_recording_and_does_not_merge(tlaunch, machines):
    shutil.copy(HERE / "program.py", ".")
    Path("kernels.py").write_text((HERE / "kernels.py").read_text().replace("other=0", "other=1"))
    shutil.copytree(machines / "amd", "gen")
    assert "its source has changed" in record("gen", "sm_90", tune(1000, 1, 2), program="program.py")
    assert [path.suffix for path in sorted(tlaunch.files("gen/accumulate"))] == [".json", ".cubin"]
    tlaunch.refuses(
        "record", "-o", "new", "--merge", "gen", "--merge", machines / "amd", saying=["two versions"]
    )


def test_a_refused_kernel_is_named_and_the_others_are_still_written(tlaunch):
    hooked = "triton.heuristics({'BLOCK': lambda a: a['x'].size and 64})(copy)[(1,)](Tensor(), Tensor())"
    message = record(
        "gen", "gfx942", hooked, "shift[(1,)](Tensor(), None, 1, False)", "sys.exit(0)", status=1
    )
    assert "copy: cannot export the heuristic BLOCK: it uses x.size" in message
    assert sorted(path.name for path in Path("gen").glob("*.hpp")) == ["shift.hpp"]


@pytest.mark.parametrize(
    ("ending", "saying"), [("1 / 0", "ZeroDivisionError"), ("sys.exit(3)", "exited with 3")]
)
def test_a_program_that_fails_records_nothing(tlaunch, ending, saying):
    assert saying in record("gen", "gfx942", "shift[(1,)](Tensor(), None, 1, False)", ending, status=1)
    assert tlaunch.files() == {}


def test_bad_input_is_refused_before_the_program_runs(tlaunch, machines):
    tlaunch.refuses("record", saying=["a script", "--merge"])
    tlaunch.refuses("record", "gone.py", saying=["no such file"])
    tlaunch.refuses("record", "--merge", "nowhere", "gone.py", saying=["recordings in nowhere"])
    shutil.copytree(machines / "amd", "gen")
    manifest = Path("gen/accumulate/manifest.json")
    manifest.write_text(manifest.read_text().replace('"leaves"', '"leafs"'))
    tlaunch.refuses("record", "-o", "gen", "gone.py", saying=["is damaged", "leaves"])


def test_a_program_keeps_its_flags_and_its_folder_may_hold_other_manifests(tlaunch, monkeypatch):
    for name in ("argv", "path"):
        monkeypatch.setattr(sys, name, list(getattr(sys, name)))
    Path("site").mkdir()
    Path("site/manifest.json").write_text('{"name": "another tool\'s"}')
    Path("main.py").write_text(
        "import os, sys\nos.chdir('site')\nassert os.path.exists(__file__)\nsys.exit(' '.join(sys.argv[1:]))"
    )
    home = Path.cwd()
    for command, passed in (
        ("main.py --n 3 -o x", "--n 3 -o x"),
        ("main.py -- -x", "-- -x"),
        ("-- main.py a --", "a --"),
    ):
        monkeypatch.chdir(home)
        tlaunch.refuses("record", *command.split(), saying=[f"exited with '{passed}'"])


def test_a_recording_in_format_1_still_takes_more_launches_of_its_source(tlaunch, monkeypatch):
    shutil.copytree(HERE / "stored/recording", "gen")
    monkeypatch.setenv("PYTHONPATH", "gen", prepend=os.pathsep)
    launch = "from recorded import count; timings += [2, 1]; count[(1,)](Tensor(tl.int32), 7)"
    assert "has changed" not in record("gen", "gfx942", launch)
    assert winners(tlaunch.backend("gen/count")["targets"][0]) == {7: {256}, 100: {64}, 4096: {256}}


def test_a_recording_in_format_2_keeps_its_limits_and_takes_more_launches(tlaunch, monkeypatch):
    shutil.copytree(HERE / "stored/recording_2", "gen")
    monkeypatch.setenv("PYTHONPATH", str(HERE / "stored/recording"), prepend=os.pathsep)
    launches = (
        "from recorded import count, delete; timings += [2, 1]; count[(1,)](Tensor(tl.int32), 7)",
        "delete[(1,)](Tensor(), None, (5, 4), False, len('abc'))",
    )
    assert "has changed" not in record("gen", "gfx942", *launches)
    assert winners(tlaunch.backend("gen/count")["targets"][0]) == {7: {256}, 100: {64}}
    (variant,) = tlaunch.backend("gen/delete")["targets"][0]["variants"]
    assert [condition["expression"] for condition in variant["conditions"]] == [
        "pair[0] < 9",
        "pair[1] == 4",
        "pair[0] == 3 or pair[0] == 5",
    ]
    manifest = Path("gen/count/manifest.json")
    manifest.write_text(manifest.read_text().replace('"format": 2', '"format": 3'))
    tlaunch.refuses("record", "--merge", "gen", saying=["format 2 or earlier, got 3", "a later tlaunch"])
