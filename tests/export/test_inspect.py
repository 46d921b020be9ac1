"""`tlaunch inspect`, which needs no Triton."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT

FIXTURES = ROOT / "tests/fixtures"
STORED = Path(__file__).with_name("stored")


def test_an_hsaco_tells_pointers_from_values_and_a_cubin_says_that_it_cannot(tlaunch):
    tlaunch("inspect", FIXTURES / "triton-3.6/gfx942/softmax.hsaco")
    assert "gfx942 (hip" in tlaunch.out and re.search(r"kernel softmax: \d+ registers", tlaunch.out)
    assert "parameter 2: offset 16, 4 B, value" in tlaunch.out
    assert "tlaunch::hip::kernel<void*, void*, std::int32_t>" in tlaunch.out
    assert ".num_warps = 4, .shared_bytes = 16" in tlaunch.out and "does not record" in tlaunch.out

    tlaunch("inspect", shutil.copy(FIXTURES / "triton-3.6/sm_90/store_int.cubin", "."))
    assert "8 B, pointer or value" in tlaunch.out and ".shared_bytes = SHARED" in tlaunch.out
    tlaunch("inspect", FIXTURES / "triton-3.6/sm_90/host_descriptor.cubin")
    assert (
        "kernel<std::int8_t, tlaunch::tensor_desc<T, 2>, void* /* or a 64-bit value */, std::int32_t"
        in tlaunch.out
    )
    tlaunch("inspect", FIXTURES / "native/compressed.fatbin")
    assert "only a driver can read" in tlaunch.out


def test_the_printed_types_compile_and_pass_the_binaries_checks(tlaunch):
    names = (
        "3.6/gfx942/echo.hsaco",
        "3.4/gfx942/store_int.hsaco",
        "3.9/gfx942/host_descriptor.hsaco",
        "3.6/sm_90/echo.cubin",
        "3.6/sm_90/cluster.cubin",
    )
    blocks = []
    for path in [*(FIXTURES / f"triton-{name}" for name in names), FIXTURES / "native/gfx942_v5.hsaco"]:
        tlaunch("inspect", path)
        for declaration, backend in re.findall(
            r"C\+\+, (?:for|if from hipcc).*\n *(tlaunch::(\w+)::kernel<.*\n.*;)", tlaunch.out
        ):
            code = f'auto code = tlaunch::{backend}::module::from_file("{path}");'
            blocks.append(f"{{ {code} {declaration.replace('THREADS', '64')} }}")
    assert len(blocks) > len(names)
    includes = "#include <tlaunch/hip.hpp>\n#include <tlaunch/cuda.hpp>\n"
    Path("main.cpp").write_text(f"{includes}int main() {{ {' '.join(blocks)} }}")
    subprocess.check_call([os.environ["TLAUNCH_CXX"], "-std=c++20", f"-I{ROOT}/include", "main.cpp", "-ldl"])
    subprocess.check_call(["./a.out"])


@pytest.mark.parametrize(
    "name", ["accumulate.hpp", "format_2/accumulate.hpp", "accumulate", "accumulate/manifest.json"]
)
def test_an_export_shows_its_call_variants_table_and_resources(tlaunch, name):
    tlaunch("inspect", STORED / name)
    for part in (
        "accumulate<tlaunch::hip::backend>(config, tlaunch::exported::zeroed<std::int32_t*> total, const",
        "gfx942:",
        "x % 16 == 0, n % 64 == 0",
        "tuned for n=100000: variants [2, 3]",
    ):
        assert part in tlaunch.out
    assert tlaunch.out.count("layout  0:8 8:8 16:4 24:8 32:8") == tlaunch.out.count(" registers") == 4


@pytest.mark.parametrize("name", ["accumulate.hpp", "format_2/accumulate.hpp", "accumulate/manifest.json"])
def test_crlf_and_a_bom_change_nothing(tlaunch, name):
    path = Path(shutil.copytree(STORED, "copy"), name)
    tlaunch("inspect", path)
    expected = tlaunch.out
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    tlaunch("inspect", path)
    assert tlaunch.out == expected


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ('"tlaunch_manifest": 1', '"tlaunch_manifest": 2', "got version 2"),
        ('"crc32": ', '"crc32": 1', "expected the checksum"),
        ('"file": "', '"file": "../', "beside it"),
        ('"zeroes"', '"ones"', "is damaged"),
        ("{", "[", "is not JSON"),
        ("tlaunch_manifest", "other", "not a tlaunch manifest"),
    ],
)
def test_a_bad_manifest_gets_one_message(tlaunch, old, new, saying):
    path = Path(shutil.copytree(STORED / "accumulate", "copy"), "manifest.json")
    path.write_text(path.read_text().replace(old, new))
    tlaunch.refuses("inspect", "copy", saying=[saying])


def test_a_bad_binary_gets_one_message(tlaunch):
    tlaunch.refuses("inspect", "gone.hsaco", saying=["cannot read gone.hsaco"])
    Path("cut.hsaco").write_bytes((FIXTURES / "triton-3.6/gfx942/softmax.hsaco").read_bytes()[:300])
    tlaunch.refuses("inspect", "cut.hsaco", saying=["cut.hsaco", "truncated"])
    Path("empty").touch()
    tlaunch.refuses("inspect", "empty", saying=["empty", "0 bytes"])


def test_a_kernel_exports_the_same_after_install(tlaunch):
    """It is here since this suite has the extension."""
    script = tlaunch.write("""
        import sys, tlaunch
        @triton.autotune([triton.Config({"B": 16}), triton.Config({"B": 32})], ["n"])
        @triton.heuristics({"E": lambda a: triton.cdiv(a["n"], a["B"]) > 3})
        @triton.jit
        def kernel(out, n, B: tl.constexpr, E: tl.constexpr):
            tl.store(out, n + E)
        tlaunch.export(kernel, signature="*i32, i32", target="gfx942", out_path="before")
        assert tlaunch.install()
        tlaunch.export(kernel, signature="*i32, i32", target="gfx942", out_path="after")
    """)
    subprocess.check_call([sys.executable, script])
    assert tlaunch.files("before") == tlaunch.files("after") != {}
