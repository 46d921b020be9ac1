"""tlaunch_add_kernel in a user's project, and what a user's compiler says to a wrong call."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT

CMAKE = os.environ["TLAUNCH_CMAKE"]


def cmake(*arguments):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run([CMAKE, *arguments], capture_output=True, text=True, env=environment, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(("route", "generator"), [("installed", "Ninja"), ("embedded", "Unix Makefiles")])
def test_a_kernel_is_exported_again_when_its_source_or_an_import_changes(tlaunch, route, generator):
    if route == "installed":
        parts = ("BUILD_TESTING", "TLAUNCH_BUILD_EXAMPLES")
        cmake("-S", ROOT, "-B", "library", *(f"-D{part}=OFF" for part in parts))
        cmake("--install", "library", "--prefix", "before moving")
        Path("before moving").rename("prefix")
    finding = (
        "find_package(tlaunch REQUIRED)" if route == "installed" else f'add_subdirectory("{ROOT}" tlaunch)'
    )
    values = tlaunch.write("STEP = tl.constexpr(1)", "my app/values.py")
    kernel = "from values import STEP\n@triton.jit\ndef fill(out, n):\n    tl.store(out, n + STEP)\n"
    source = tlaunch.write(kernel, "my app/fill.py")
    Path("my app/main.cpp").write_text('#if !__has_include("fill.hpp")\n#error\n#endif\nint main() {}\n')
    Path("my app/CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.16)
        project(app CXX)
        {finding}
        add_library(kernels INTERFACE)
        tlaunch_add_kernel(kernels fill.py KERNEL_NAME fill SIGNATURE "*i32, i32" TARGETS gfx942)
        add_executable(app main.cpp)
        target_link_libraries(app PRIVATE kernels tlaunch::tlaunch)
    """)
    settings = f"-DTLAUNCH_PYTHON={sys.executable}", f"-DCMAKE_PREFIX_PATH={Path('prefix').resolve()}"
    cmake("-S", "my app", "-B", "my build", "-G", generator, *settings)

    headers = set()
    for path, old, new in ((source, "", ""), (source, "n + ", "n - "), (values, "(1)", "(20)")):
        path.write_text(path.read_text().replace(old, new))
        assert "Exporting" in cmake("--build", "my build")
        assert "Exporting" not in cmake("--build", "my build")
        headers.add(Path("my build/kernels_kernels/fill.hpp").read_text())
    assert len(headers) == 3


def test_a_wrong_call_is_one_sentence_from_the_compiler(tlaunch):
    kernels = Path(__file__).with_name("kernels.py")
    tlaunch(
        "export",
        kernels,
        "-n",
        "accumulate",
        "-s",
        "*i32, *i32, i32",
        "-s",
        "*i32, *i16, i32",
        "-t",
        "gfx942",
    )
    calls = {
        "k({}, total, x, 1)": "a launch needs a grid",
        "k({.grid = {1}}, total, x, 1, 64)": "the number of arguments is not the number of parameters",
        "k({.grid = {1}}, total.data(), x, 1)": "this buffer is zeroed before each launch",
        "k({.grid = {1}}, total, static_cast<float*>(nullptr), 1)": "the pointer's element type is none of",
        "k({.grid = [s = std::string()](auto) { return 1; }}, total, x, 1)": "a grid callable that is large",
        "kernels::accumulate<tlaunch::cuda::backend>()": "this kernel was exported for no target",
    }
    Path("main.cpp").write_text(
        '#include <tlaunch/cuda.hpp>\n#include <tlaunch/hip.hpp>\n#include "accumulate.hpp"\n'
        "void f(kernels::accumulate<tlaunch::hip::backend> k, std::span<int> total, const int* x) {\n"
        + "".join(f"{call};\n" for call in calls)
        + "}\n"
    )
    command = [os.environ["TLAUNCH_CXX"], "-std=c++20", "-fsyntax-only", f"-I{ROOT}/include", "main.cpp"]
    output = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    errors = [line for line in output.splitlines() if "error: " in line]
    assert len(errors) == len(calls), output
    for sentence in calls.values():
        assert any(f"tlaunch: {sentence}" in line for line in errors), output
