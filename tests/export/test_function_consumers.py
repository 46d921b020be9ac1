"""tlaunch_add_function in a user's project, from an installed tlaunch."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from test_consumers import CMAKE, ROOT, cmake, install_and_move

OPS = """
import torch
from values import STEP

@triton.jit
def add_kernel(out, x, step, n):
    index = tl.program_id(0) * 64 + tl.arange(0, 64)
    tl.store(out + index, tl.load(x + index, index < n) + step, index < n)

class Shift(torch.nn.Module):
    def forward(self, x, mode):
        assert mode == "a[b;$c"
        out = torch.empty_like(x)
        add_kernel[(triton.cdiv(x.numel(), 64),)](out, x, STEP, x.numel())
        return out

model = Shift()
"""

MAIN = """
#include <tlaunch/hip.hpp>
#include "forward.hpp"
void call(const my::forward<tlaunch::hip::backend>& f, const float* x, float* y) {
  f({}, {x, {2, 16}}, {y, {2, 16}});
}
"""


def test_a_method_is_exported_and_again_when_an_import_or_the_tracer_changes(tlaunch):
    install_and_move()
    values = tlaunch.write("STEP = 1.5", "my app/values.py")
    tlaunch.write(OPS, "my app/ops.py")
    Path("my app/main.cpp").write_text(MAIN)
    Path("my app/CMakeLists.txt").write_text("""
        cmake_minimum_required(VERSION 3.25)
        project(app CXX)
        find_package(tlaunch REQUIRED)
        add_library(app OBJECT main.cpp)
        target_compile_options(app PRIVATE -fsyntax-only)
        target_link_libraries(app PRIVATE tlaunch::tlaunch)
        tlaunch_add_function(app ops.py FUNCTION model.forward NAMESPACE my MANIFEST
          SIGNATURE [[fp32[M, N], mode='a[b;$c']] SIZES M=2..8 N=16,32 TARGETS gfx942)
    """)
    settings = f"-DTLAUNCH_PYTHON={sys.executable}", f"-DCMAKE_PREFIX_PATH={Path('prefix').resolve()}"
    cmake("-S", "my app", "-B", "build", "-G", "Ninja", *settings)
    assert "Exporting the Triton function forward" in cmake("--build", "build")
    assert Path("build/app_kernels/forward/manifest.json").exists()

    def would_export():
        return "Exporting" in cmake("--build", "build", "--target", "tlaunch_kernels", "--", "-n")

    for path in (values, *Path("prefix").glob("**/_trace/tracing.py")):
        assert not would_export()
        before = path.stat()
        path.touch()
        assert would_export()
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path != values


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("SIGNATURE i32 TARGETS sm_90", "expected FUNCTION, got none"),
        ("NUM_WARPS 4 FUNCTION f SIGNATURE i32 TARGETS sm_90", "expected keywords with values"),
        ("FUNCTION b.f SIGNATURE i32 TARGETS sm_90", "expected a new name for each function of app, got 'f'"),
    ],
)
def test_a_wrong_call_names_the_command(tmp_path, words, message):
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.25)
        project(app NONE)
        include("{ROOT}/cmake/add_kernel.cmake")
        add_library(app INTERFACE)
        tlaunch_add_function(app ops.py FUNCTION a.f SIGNATURE i32 TARGETS sm_90)
        tlaunch_add_function(app ops.py {words})
    """)
    command = [CMAKE, "-S", tmp_path, "-B", tmp_path / "build"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert f"tlaunch_add_function: {message}" in " ".join(done.stderr.split())
