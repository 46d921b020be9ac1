"""`tlaunch export`: its flags, its output, and what it says to bad input."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import tlaunch as package
import triton
from conftest import ROOT
from tlaunch._export import convention, cpp_text

FIXTURES = ROOT / "tests/fixtures/kernels.py"
STORE = ("export", FIXTURES, "-n", "store_int", "-t", "gfx942", "--manifest")


def test_line_tables_are_kept_only_on_request(tlaunch):
    source = tlaunch.write("@triton.jit\ndef fill(out, n):\n    tl.store(out, n)", "whereabouts.py")
    for flags in ((), ("--line-info",), ()):
        tlaunch("export", source, "-n", "fill", "-s", "*i32, i32", "-t", "gfx942,sm_90", "--manifest", *flags)
        binaries = [content for path, content in tlaunch.files("fill").items() if path.suffix != ".json"]
        assert [b"whereabouts.py" in content for content in binaries] == [bool(flags)] * 2


def test_ptx_is_that_of_the_newest_target_whose_code_is_not_tied_to_it(tlaunch):
    source = tlaunch.write("""
        @triton.jit
        def square(x, DOT: tl.constexpr):
            at = x + 64 * tl.arange(0, 64)[:, None] + tl.arange(0, 64)
            tile = tl.load(at)
            tl.store(at, tl.dot(tile, tile) if DOT else tile * tile)
    """)
    export = ("export", source, "-n", "square", "--manifest", "--ptx", "-s")
    for dot, number in ((False, 90), (True, 80)):
        tlaunch(*export, f"*fp16, {dot}", "-t", "sm_80,sm_90")
        targets = tlaunch.backend("square", "cuda")["targets"]
        assert [target["arch"] for target in targets] == [f"compute_{number}", "sm_80", "sm_90"]
        (ptx,) = Path("square").glob("*.ptx")
        assert f".target sm_{number}\n" in ptx.read_text() and os.getcwd() not in ptx.read_text()
    tlaunch("inspect", "square.hpp")
    assert "compute_80:" in tlaunch.out
    tlaunch.refuses(*export, "*fp16, True", "-t", "sm_90", saying=["none for sm_90", "add the target sm_80"])
    tlaunch.refuses(*export, "*fp16, False", "-t", "gfx942", saying=["expected an NVIDIA target"])


def test_the_output_is_the_same_from_any_folder_and_names_none(tlaunch, tmp_path):
    source = """
        @triton.jit(debug=True)
        def checked(out, n):
            tl.device_assert(n > 0, "positive")
            tl.store(out, n)

        @triton.jit
        def plain(out, n):
            tl.store(out, n)
    """
    for seed, folder in enumerate(("one", "another folder")):
        script = (
            "import sys, tlaunch\n"
            "for name in 'checked', 'plain':\n"
            "    tlaunch.export(sys.argv[1], kernel_name=name, signature='*i32:16, i32', manifest=True,\n"
            "                   target=['gfx942', 'sm_90'], out_path=sys.argv[2])\n"
            "assert 'torch' not in sys.modules and 'tlaunch._native' not in sys.modules"
        )
        path = tlaunch.write(source, f"{folder}/source.py").resolve()
        environment = os.environ | {
            "TRITON_CACHE_DIR": str(tmp_path / f"cache{seed}"),
            "PYTHONHASHSEED": str(seed),
        }
        subprocess.check_call([sys.executable, "-c", script, path, f"{folder}/gen"], env=environment)
    written = tlaunch.files("one/gen")
    assert len(written) == 8 and written == tlaunch.files("another folder/gen")
    assert any(b"positive" in content for content in written.values())
    for content in written.values():
        assert b"detail" not in content
        assert not any(os.fsencode(folder) in content for folder in (tmp_path, ROOT, sys.prefix, "/tmp/"))


@pytest.mark.parametrize("signature", ["*I32:16,I32:1", "  * i32 : 16 ,\n i32: 1 , ", "*i32:16, i32:1,,"])
def test_spaces_case_and_trailing_commas_change_nothing(tlaunch, signature):
    tlaunch(*STORE, "-s", "*i32:16, i32:1", "-o", "a")
    tlaunch(*STORE, "-s", signature, "-o", "b")
    assert tlaunch.files("a") == tlaunch.files("b")


def test_a_build_line_of_tritons_own_tool_carries_over(tlaunch):
    flags = ("-s", "*fp32:16, *fp32:16, i32:16, 64", "-w", "1", "-ns", "2", "-g", "(n_cols + 15)/16, 1, 1")
    tlaunch(
        "export",
        "-n",
        "softmax",
        *flags,
        "-on",
        "rows",
        "-t",
        "cuda:80:32",
        "-t",
        "hip:gfx942:64",
        "--manifest",
        FIXTURES,
    )
    for backend in ("hip", "cuda"):
        (variant,) = tlaunch.backend("rows", backend)["targets"][0]["variants"]
        assert variant["options"]["num_warps"] == 1
        assert variant["about"] == "block=64, num_stages=2, num_warps=1"
        assert variant["grid"] == ["(n_cols + 15) // 16", "1", "1"]
    assert "class rows " in Path("rows.hpp").read_text()


def test_an_option_reaches_only_its_targets(tlaunch):
    options = ("--option", "waves_per_eu=1", "--option", "gfx90a:waves_per_eu=3", "--option", "kpack=2")
    tlaunch(*STORE, "-s", "*i32, i32", "-t", "gfx90a,sm_90", *options, "--option", "cuda:launch_pdl=true")
    older, newer = (target["variants"][0] for target in tlaunch.backend("store_int")["targets"])
    assert (older["about"], newer["about"]) == ("kpack=2, waves_per_eu=3", "kpack=2, waves_per_eu=1")
    assert tlaunch.backend("store_int", "cuda")["targets"][0]["variants"][0]["options"]["pdl"]


def test_optional_hints_give_every_variant_most_specialised_first_with_progress(tlaunch):
    tlaunch(*STORE, "-s", "*i32:16?, i32:16?:1?")
    variants = tlaunch.backend("store_int")["targets"][0]["variants"]
    needs = [{(item["argument"], item["value"]) for item in variant["assumptions"]} for variant in variants]
    assert len(needs) == 6 and needs[0] == {("out", 16), ("value", 1)}
    assert not any(earlier <= later for at, earlier in enumerate(needs) for later in needs[at + 1 :])
    assert "[1/6] store_int for gfx942" in tlaunch.err and "[6/6]" in tlaunch.err

    tlaunch(*STORE, "-s", "*i32, i32")
    assert len(tlaunch.files("store_int")) == 2 and tlaunch.err == ""


def test_a_pointer_is_const_only_if_nothing_can_write_through_it(tlaunch):
    source = tlaunch.write("""
        @triton.jit(noinline=True)
        def helper(p):
            tl.store(p, 1)

        @triton.jit
        def kernel(read, walked, swapped, picked, cast, numbered, atomic, called, looped, unused, n):
            total = 0
            other = walked
            for _ in range(n):
                total += tl.load(read)
                tl.store(walked, total)
                read += 1
                walked, swapped = swapped + 1, walked
            if n > 3:
                other = picked + tl.load(read)
            tl.store(other, 1)
            tl.store(cast.to(tl.pointer_type(tl.int8)), 1)
            tl.store(numbered.to(tl.int64).to(tl.pointer_type(tl.int8)) + n, 1)
            tl.atomic_add(atomic, 1)
            helper(called)
            while tl.load(looped) != 0:
                tl.store(looped, 0)
                looped += 1
    """)
    tlaunch("export", source, "-n", "kernel", "-s", "*i32, " * 10 + "i32", "-t", "gfx942", "--manifest")
    assert [item["name"] for item in tlaunch.backend("kernel")["cpp"] if "const" in item["type"]] == [
        "read",
        "unused",
    ]


def test_constants_of_every_kind_defaults_and_a_module_that_asks_for_its_target(tlaunch):
    tlaunch.write("IS_AMD = triton.runtime.driver.active.get_current_target().backend == 'hip'", "asking.py")
    source = tlaunch.write("""
        from asking import IS_AMD

        @triton.jit
        def double(x):
            return 2 * x

        @triton.jit
        def kernel(größe, pair, F: tl.constexpr, T: tl.constexpr, S: tl.constexpr,
                   AMD: tl.constexpr = IS_AMD):
            tl.store(größe, F(pair[0] + pair[1] + S[0] + S[1]).to(T))
    """)
    flags = ("-s", "*fp16, (i32, 3), double, tl.float16, (1, -2.5)", "--manifest", "--depfile", "deps")
    tlaunch("export", source, "-n", "kernel", "-t", "gfx942,sm_90", *flags)
    for backend, is_amd in (("hip", True), ("cuda", False)):
        own = tlaunch.backend("kernel", backend)
        assert own["cpp"][1]["type"] == "std::tuple<std::int32_t, tlaunch::constant<3>>"
        assert (
            own["targets"][0]["variants"][0]["about"]
            == f"pair[1]=3, F=double, T=tl.float16, S=(1, -2.5), AMD={is_amd}"
        )
    assert Path("kernel.hpp").read_bytes().isascii()
    assert "asking.py" in Path("deps").read_text() and triton.__file__ in Path("deps").read_text()


@pytest.mark.parametrize(
    ("flags", "saying"),
    [
        (["-n", "nothing"], ["no kernel 'nothing'", "softmax"]),
        (["-n", "tl"], ["expected a @triton.jit kernel"]),
        (["-s", "*i32"], ["2 items", "out, value", "got 1"]),
        (["-s", "*i32, i32, 4"], ["2 items", "got 3"]),
        (["-s", "*fp33, i32"], ["at out", "'*fp33'"]),
        (["-s", "*i32, int32"], ["at value", "'int32'"]),
        (["-s", "*i32, fp32:16"], ["at value", ":16"]),
        (["-s", "*i32:12, i32"], ["at out", ":12"]),
        (["-s", "*i32, fp8e5"], ["no fp8 scalars"]),
        (["-s", "*i32, (i32"], ["not closed"]),
        (["-s", "*i32, 'open"], ["unmatched"]),
        (["-s", "nvTmaDesc, i32"], ["nvTmaDesc"]),
        (["-s", "*i32, constexpr"], ["value has no value"]),
        (["-s", "*i32, fp32"], ["value is fp32 or i32", "different names"]),
        (["-s", "i32, i32"], ["store_int does not compile for gfx942", "tl.store(out, value)"]),
        (["-t", "gfx999"], ["unknown target 'gfx999'"]),
        (["-t", "sm_91"], ["unknown target 'sm_91'"]),
        (["-t", "hip:gfx942:32"], ["expected hip:gfx942:64"]),
        (["-w", "3"], ["power of 2"]),
        (["--option", "wave_per_eu=2"], ["unknown option 'wave_per_eu'", "waves_per_eu"]),
        (["--option", "kpack"], ["NAME=VALUE"]),
        (["--constant", "BLOCK=2"], ["'BLOCK'", "out, value"]),
        (["-g", "n, 1, 1"], ["--grid", "out, value", "'n'"]),
        (["-g", "1, 1, 1, 1"], ["1 to 3 extents"]),
        (["-g", "__import__('os').getpid()"], ["integer arithmetic"]),
        (["--require", "value <"], ["not an expression"]),
        (["--require", "value > 0, value < 9"], ["one condition", "`and`"]),
        (["--require", "out % 16 == 0"], ["out, which is not an integer"]),
        (["--choose", "value="], ["choose", "one or more values"]),
        (["--choose", "value=1,2", "--constant", "hip:value=3"], ["value as a constant or as a choice"]),
        (["--require", "1 > 2"], ["no config, heuristic and requirement"]),
        (["--table", "missing.json"], ["cannot read missing.json"]),
        (["-on", "../up"], ["identifier", "'../up'"]),
        (["--namespace", "a; int b"], ["identifier"]),
        (["-o", "store_int.hpp"], ["cannot write"]),
    ],
)
def test_bad_input_gets_one_message_and_leaves_earlier_output_whole(tlaunch, flags, saying):
    tlaunch(*STORE, "-s", "*i32, i32")
    before = tlaunch.files()
    tlaunch.refuses(*STORE, "-s", "*i32, i32", *flags, saying=saying)
    assert tlaunch.files() == before


def test_a_source_that_is_missing_or_fails_and_a_constexpr_given_a_type(tlaunch):
    flags = ("-n", "softmax", "-s", "*fp32, *fp32, i32, i32", "-t", "sm_90")
    tlaunch.refuses("export", "gone.py", *flags, saying=["no such file: gone.py"])
    tlaunch.refuses("export", tlaunch.write("import no_such_module"), *flags, saying=["no_such_module"])
    tlaunch.refuses("export", FIXTURES, *flags, saying=["at block", "tl.constexpr"])


def test_the_function_takes_a_kernel_and_a_callable_grid_and_leaves_triton_as_it_was(tlaunch, monkeypatch):
    monkeypatch.syspath_prepend(FIXTURES.parent)
    from kernels import vector_add

    before = dict(os.environ), dict(vars(triton.runtime.driver)), triton.cdiv
    path = package.export(
        vector_add,
        signature="*fp32, *fp32, *fp32, i32",
        constants={"block": 64},
        target="gfx942",
        grid=lambda meta: (min(304, triton.cdiv(meta["n"], meta["block"])),),
        manifest=True,
    )
    assert path == Path("vector_add.hpp") and path.is_file()
    assert (dict(os.environ), vars(triton.runtime.driver), triton.cdiv) == before
    extent = tlaunch.backend("vector_add")["targets"][0]["variants"][0]["grid"][0]
    assert [eval(extent, {"n": n, "cdiv": triton.cdiv}) for n in (0, 65, 10**6)] == [0, 2, 304]
    with pytest.raises(package.ExportError, match="unknown target"):
        package.export(vector_add, signature="", target="tpu")
    with pytest.raises(package.ExportError, match="depfile"):
        package.export(vector_add, signature="", target="gfx942", depfile="deps")


@pytest.mark.parametrize(
    "wrong",
    [
        {"signature": {"out": "*i32", "value": "i32"}},
        {"signature": None},
        {"target": 90},
        {"require": lambda _: True},
        {"grid": (1, 1, 1)},
        {"num_warps": "4"},
        {"constants": ["value=1"]},
        {"choose": {"value": "1,2"}},
        {"table": []},
    ],
    ids=lambda wrong: next(iter(wrong)),
)
def test_the_function_names_an_argument_of_the_wrong_type(tlaunch, wrong):
    right = {"kernel_name": "store_int", "signature": "*i32, i32", "target": "gfx942"}
    with pytest.raises(package.ExportError, match=f"^{next(iter(wrong))}: expected .*, got "):
        package.export(FIXTURES, **right | wrong)


@pytest.mark.parametrize("grid", ["value or 7", "value > 2 and value or 9", "value and 5"])
def test_and_and_or_give_an_operand_as_in_python(tlaunch, grid):
    tlaunch(*STORE, "-s", "*i32, i32", "-g", grid)
    extent = tlaunch.backend("store_int")["targets"][0]["variants"][0]["grid"][0]
    for value in range(5):
        assert eval(extent, {"value": value}) == eval(grid, {"value": value})


def test_a_source_may_install_the_launcher_or_import_its_kernel_from_a_package(tlaunch):
    tlaunch.write("", "ops/__init__.py")
    tlaunch.write("STEP = tl.constexpr(1)", "ops/values.py")
    tlaunch.write(
        "from .values import STEP\n@triton.jit\ndef fill(out):\n    tl.store(out, STEP)", "ops/fill.py"
    )
    source = tlaunch.write("import tlaunch\nassert not tlaunch.install()\nfrom ops.fill import fill")
    tlaunch("export", source, "-n", "fill", "-s", "*i32", "-t", "gfx942", "--depfile", "deps")
    assert "ops/values.py" in Path("deps").read_text() and "install" not in vars(package)


def test_an_unknown_convention_is_refused_by_name(tlaunch, monkeypatch):
    flags = (*STORE, "-s", "*i32, i32")
    monkeypatch.setattr(triton, "__version__", "3.10.0")
    tlaunch.refuses(*flags, saying=["3.10.0", "--assume-triton"])
    tlaunch(*flags, "--assume-triton", "3.6")
    # A descriptor has one more parameter from 3.7, which the compiler's own output gives away.
    descriptor = (
        "-n",
        "host_descriptor",
        "-s",
        "i8, tensordesc<fp32[16, 32]>, *fp32, i32, i32",
        "-t",
        "gfx942",
    )
    tlaunch.refuses(
        "export", FIXTURES, *descriptor, "--assume-triton", "3.9", saying=["expected 17 parameters, got 16"]
    )
    for metadata, name in [
        ({"instrumentation_mode": "gsan"}, "gsan"),
        ({"trace_scratch_size": 0}, "trace_scratch"),
        ({"tensordesc_meta": [{"elem_bits": 16}]}, "TDM"),
        ({"tensordesc_meta": [{"is_im2col": True}]}, "im2col"),
        ({"tensordesc_meta": [{"gather": 1}]}, "gather"),
    ]:
        with pytest.raises(package.ExportError, match=name):
            convention.launch_options({"num_ctas": 1, "num_warps": 4, "shared": 0} | metadata, "cuda", (3, 9))


def test_any_bytes_survive_as_a_literal_and_any_text_as_one_comment():
    data = bytes(byte for first in range(256) for second in b'07a"\\' for byte in (first, second))
    assert cpp_text.unescape(cpp_text.escape(data)) == data
    for text in ("a\nb", "a\rb", "ends in \\", "ends in \\ ", "ends in ??/", "\u202e"):
        line = cpp_text.comment(text)
        assert line.isascii() and line.isprintable() and not line.rstrip().endswith(("\\", "??/"))
