"""A source sees one target, nothing stale is reused, and a folder is written by one export at a time."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import tlaunch as package
import triton
from tlaunch._export import reading, store

STORING = "\n@triton.jit\ndef kernel(out, VALUE: tl.constexpr{}):\n    tl.store(out, 1)"
EXPORT = ("export", "source.py", "-n", "kernel", "--manifest")


def abouts(tlaunch, backend="hip"):
    return [
        one["about"] for target in tlaunch.backend("kernel", backend)["targets"] for one in target["variants"]
    ]


def test_each_target_gets_its_own_figures_from_a_package_elsewhere(tlaunch, monkeypatch):
    asking = """driver = triton.runtime.driver.active
own = driver.utils.get_device_properties(driver.get_current_device())
FIGURES = driver.get_current_target().warp_size, own["max_shared_mem"], own["multiprocessor_count"]"""
    tlaunch.write(asking + STORING.format(" = FIGURES"), "elsewhere/ops.py")
    tlaunch.write("from ops import kernel", "app/source.py")
    monkeypatch.syspath_prepend("elsewhere")
    flags = (
        "-s",
        "*i32",
        "-t",
        "gfx942:sramecc+:xnack-",
        "-t",
        "gfx1100,sm_90",
        "--device",
        "cuda:multiprocessors=114",
    )
    tlaunch("export", "app/source.py", *EXPORT[2:], *flags)
    assert abouts(tlaunch) == ["VALUE=(32, 65536, 48)", "VALUE=(64, 65536, 304)"]
    assert abouts(tlaunch, "cuda") == ["VALUE=(32, 232448, 114)"]
    assert "ops" not in sys.modules


@pytest.mark.parametrize(
    ("question", "target", "saying"),
    [
        ("utils.get_device_properties(0)['mem_clock_rate']", "sm_90", "mem_clock_rate"),
        ("utils.cuOccupancyMaxActiveClusters(0, 0, 2)", "sm_90", "cuOccupancyMaxActiveClusters"),
        ("utils.get_device_properties(0)['multiprocessor_count']", "gfx1012", "give it with --device"),
    ],
)
def test_a_question_with_no_answer_is_refused_even_if_the_library_guesses(tlaunch, question, target, saying):
    tlaunch.write(
        f"try:\n    triton.runtime.driver.active.{question}\nexcept Exception:\n    pass", "library.py"
    )
    tlaunch.write("import library" + STORING.format(""))
    tlaunch.refuses(*EXPORT, "-s", "*i32, 1", "-t", target, saying=["library.py:4", saying])


def test_an_edit_that_tritons_cache_misses_gives_the_binary_of_an_empty_cache(tlaunch, monkeypatch):
    tlaunch.write("import cfg\n@triton.jit\ndef kernel(out):\n    tl.store(out, cfg.SCALE)")
    results = []
    for scale, cache in ((2, "used"), (30, "used"), (30, "empty")):
        monkeypatch.setenv("TRITON_CACHE_DIR", os.path.abspath(cache))
        tlaunch.write(f"SCALE = tl.constexpr({scale})", "cfg.py")
        tlaunch(*EXPORT, "-s", "*i32", "-t", "gfx942")
        results.append(tlaunch.files("kernel"))
    assert results[0] != results[1] == results[2]


def test_an_option_has_its_type(tlaunch):
    tlaunch.write(STORING.format(""))
    flags = (*EXPORT, "-s", "*i32, 1", "-t", "sm_90", "--option")
    tlaunch(*flags, "launch_pdl=OFF", "--option", "debug=off", "--option", "enable_fp_fusion=0")
    assert abouts(tlaunch, "cuda") == ["VALUE=1, debug=False, enable_fp_fusion=False, launch_pdl=False"]
    for wrong in ("launch_pdl=nope", "debug=2", "num_stages=two", "num_warps=4.0", "maxnreg=True"):
        tlaunch.refuses(*flags, wrong, saying=[f"option {wrong.partition('=')[0]}: expected"])


def test_a_name_in_the_source_is_never_taken_for_a_word_of_the_signature(tlaunch):
    tlaunch.write("NONE, BF16, TRUE = tl.constexpr(0), tl.constexpr(2), 5" + STORING.format(""))
    tlaunch(*EXPORT, "-s", "*i32, (NONE, BF16, TRUE, None)", "-t", "gfx942")
    assert abouts(tlaunch) == ["VALUE=(0, 2, 5, None)"]
    tlaunch(*EXPORT, "-s", "*i32", "--constant", "VALUE=NONE", "-t", "gfx942")
    assert abouts(tlaunch) == ["VALUE=0"]
    tlaunch.refuses(
        *EXPORT, "-s", "BF16, 1", "-t", "gfx942", saying=["both a type and a constant", "write bf16"]
    )


@pytest.mark.parametrize(
    ("target", "meant"), [("gfx1250-strict", "gfx1250"), ("9.0", "sm_90"), ("sm_100f", "sm_100")]
)
def test_another_spelling_of_a_target_is_told_what_to_write(tlaunch, target, meant):
    tlaunch.write(STORING.format(""))
    tlaunch.refuses(*EXPORT, "-s", "*i32, 1", "-t", target, saying=[f"write {meant}"])


def test_too_many_variants_are_refused_with_their_count_before_any_compile(tlaunch, monkeypatch):
    monkeypatch.setenv("TRITON_CACHE_DIR", os.path.abspath("cache"))

    def source(decorator, count, constants):
        names = ", ".join([f"n{at}" for at in range(count)] + [f"{name}: tl.constexpr" for name in constants])
        tlaunch.write(f"{decorator}\n@triton.jit\ndef kernel({names}):\n    pass")

    source("@triton.autotune([triton.Config({'B': b}) for b in range(24)], [])", 12, "B")
    tlaunch.refuses(*EXPORT, "-s", "i32:16?, " * 12, "-t", "gfx942", saying=["at most 4096", "got 98304"])
    rules = "{f'H{at}': lambda a, name=f'n{at}': a[name] > 0 for at in range(22)}"
    source(f"@triton.heuristics({rules})", 22, [f"H{at}" for at in range(22)])
    tlaunch.refuses(*EXPORT, "-s", "i32, " * 22, "-t", "gfx942", saying=["got 4194304"])
    source("", 2, [])
    flags = ("-s", "i32:16?, i32", "-s", "i64, i32", "-t", "gfx942,sm_90", "--max-variants", "5")
    tlaunch.refuses(*EXPORT, *flags, saying=["at most 5", "got 6"])
    assert not tlaunch.files("cache")


def test_of_four_exports_at_once_one_wins_whole(tlaunch):
    tlaunch.write("@triton.jit\ndef kernel(out, VALUE: tl.constexpr):\n    tl.store(out, VALUE)")
    command = [sys.executable, "-m", "tlaunch", *EXPORT, "-t", "gfx942", "-s"]
    with store.locked(Path()):
        running = [subprocess.Popen([*command, f"*i32, {value}"]) for value in range(4)]
        with pytest.raises(subprocess.TimeoutExpired):
            running[0].wait(5)
    assert [process.wait() for process in running] == [0] * 4
    (binary,) = reading.load(Path("kernel"))[1]
    assert len(tlaunch.files("kernel")) == 2 and binary in Path("kernel.hpp").read_text()


@pytest.mark.parametrize("file", ["kernel.hpp", "kernel/manifest.json"])
def test_a_file_that_tlaunch_did_not_write_is_left_alone(tlaunch, file):
    tlaunch.write(STORING.format(""))
    tlaunch.write("# mine", file)
    before = tlaunch.files()
    tlaunch.refuses(*EXPORT, "-s", "*i32, 1", "-t", "gfx942", saying=[file, "not written by tlaunch"])
    assert tlaunch.files() == before


def test_a_source_that_ends_its_process_is_one_message(tlaunch):
    tlaunch.write("import os\nos.abort()")
    tlaunch.refuses(*EXPORT, "-s", "*i32", "-t", "gfx942", saying=["for gfx942 was ended by SIGABRT"])


def test_named_tuples_keep_their_fields(tlaunch):
    tlaunch.write("""
        from typing import NamedTuple
        class Rows(NamedTuple):
            data: object
            stride: int
        @triton.jit
        def kernel(rows, other, TILE: tl.constexpr):
            tl.store(rows.data + rows.stride * other.count, TILE.width)
    """)
    signature = "Rows(stride=i32:16, data=*i32), (count=i64, unused=fp32), (width=4, height=2)"
    tlaunch(*EXPORT, "-s", signature, "--require", "rows.stride > other.count", "-t", "gfx942")
    own = tlaunch.backend("kernel")
    assert [item["type"] for item in own["cpp"]] == [
        "std::tuple<std::int32_t*, std::int32_t>",
        "std::tuple<std::int64_t, float>",
    ]
    assert own["targets"][0]["variants"][0]["conditions"][0]["expression"] == "rows[1] > other[0]"
    tlaunch.refuses(*EXPORT, "-s", "Rows(*i32), i32, 1", "-t", "gfx942", saying=["fields data, stride"])


def test_gluon_takes_layouts_by_name_by_their_spelling_or_by_default(tlaunch):
    tlaunch.write("""
        from triton.experimental import gluon
        from triton.experimental.gluon import language as gl
        from triton.experimental.gluon.language.nvidia.hopper import tma
        NARROW = gl.NVMMASharedLayout(swizzle_byte_width=32, element_bitwidth=16, rank=2)
        @gluon.jit
        def kernel(target, LAYOUT: gl.constexpr):
            ones = gl.full(target.block_type.shape, 1, target.dtype, LAYOUT)
            tile = gl.allocate_shared_memory(target.dtype, target.block_type.shape, target.layout, ones)
            tma.async_copy_shared_to_global(target, [0, 0], tile)
    """)
    blocked = "gl.BlockedLayout([1, 8], [4, 8], [4, 1], order=[1, 0])"
    for layout, swizzle in ((", NARROW", 1), (", NVMMASharedLayout(64, 16, 2)", 2), ("", 3)):
        tlaunch(*EXPORT, "-s", f"tensordesc<fp16[64, 64]{layout}>, {blocked}", "-t", "sm_90")
        (variant,) = tlaunch.backend("kernel", "cuda")["targets"][0]["variants"]
        assert variant["options"]["tensor_maps"][0]["swizzle"] == swizzle


def test_a_file_is_given_a_callable_grid_and_a_function_as_a_constant(tlaunch):
    tlaunch.write("@triton.jit\ndef kernel(out, n, F: tl.constexpr):\n    tl.store(out, F(n.to(tl.float32)))")
    width = 32
    settings = {"kernel_name": "kernel", "signature": "*fp32, i32", "target": "gfx942", "manifest": True}
    constants = {"F": triton.language.sigmoid}
    package.export(
        "source.py", grid=lambda meta: (triton.cdiv(meta["n"], width),), constants=constants, **settings
    )
    assert tlaunch.backend("kernel")["targets"][0]["variants"][0]["grid"][0] == "cdiv(n, 32)"
