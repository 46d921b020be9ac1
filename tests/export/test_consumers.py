"""tlaunch_add_kernel in a user's project, and what a user's compiler says to a wrong call."""

import os
import shutil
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


def install_and_move():
    parts = ("BUILD_TESTING", "TLAUNCH_BUILD_EXAMPLES")
    cmake("-S", ROOT, "-B", "library", *(f"-D{part}=OFF" for part in parts))
    cmake("--install", "library", "--prefix", "before moving")
    Path("before moving").rename("prefix")


@pytest.mark.parametrize(("route", "generator"), [("installed", "Ninja"), ("embedded", "Unix Makefiles")])
def test_a_kernel_is_exported_again_when_its_source_or_an_import_changes(tlaunch, route, generator):
    if route == "installed":
        install_and_move()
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


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_text_stays_text_and_an_upgrade_exports_again(tlaunch, generator):
    texts = ["$(HOME)", "a[b", "c]d", "e;f $<g> ${h} `i` & #j"]
    constants = " ".join(f"[==[T{at}='{text}']==]" for at, text in enumerate(texts))
    parameters = "".join(f", T{at}: tl.constexpr" for at in range(len(texts)))

    def install(version):
        """With old dates, as from a cache of wheels."""
        shutil.rmtree("site", ignore_errors=True)
        Path("site").mkdir()
        kernel = tlaunch.write(
            f"@triton.jit\ndef fill(out{parameters}):\n    tl.store(out, {version})", "site/ops.py"
        )
        record = tlaunch.write("\nops.py,,", f"site/ops-{version}.dist-info/RECORD")
        for path in (kernel, record):
            os.utime(path, (1e9, 1e9))

    app = Path("it's $5 & up")
    tlaunch.write(
        f"import sys\nsys.path.append({os.path.abspath('site')!r})\nimport near\nfrom ops import fill",
        app / "fill.py",
    )
    near = tlaunch.write("", app / "near.py")
    (app / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.25)
        project(app CXX)
        add_subdirectory("{ROOT}" tlaunch)
        add_library(kernels INTERFACE)
        tlaunch_add_kernel(kernels fill.py KERNEL_NAME fill SIGNATURE *i32 TARGETS gfx942 MANIFEST
          CONSTANTS {constants})
    """)
    cmake("-S", app, "-B", "build", "-G", generator, f"-DTLAUNCH_PYTHON={sys.executable}")
    binaries = []
    for change in (lambda: install(1), lambda: install(2), near.touch):
        change()
        assert "Exporting" in cmake("--build", "build", "--target", "tlaunch_kernels")
        assert "Exporting" not in cmake("--build", "build", "--target", "tlaunch_kernels")
        (variant,) = tlaunch.backend("build/kernels_kernels/fill")["targets"][0]["variants"]
        binaries.append(variant["binary"])
        assert variant["about"] == ", ".join(f"T{at}={text!r}" for at, text in enumerate(texts))
    assert binaries[0] != binaries[1] == binaries[2]


def test_a_name_that_is_a_macro_gets_an_underscore_and_the_macro_lives_on(tlaunch):
    source = tlaunch.write("""
        @triton.jit
        def minor(SIGINT, defined, BIG_ENDIAN: tl.constexpr, EINVAL: tl.constexpr, __LINE__: tl.constexpr):
            tl.store(SIGINT, defined)
    """)
    tlaunch("export", source, "-n", "minor", "-s", "*i32, i32, 1, 2, 3", "-t", "gfx942")
    Path("main.cpp").write_text(
        "#include <sys/sysmacros.h>\n#include <cerrno>\n#include <csignal>\n"
        '#include "minor.hpp"\nstatic_assert(EINVAL == 22 && SIGINT == 2);\n'
        "template <class B> long f(typename kernels::minor_<B>::constants c) { return c.EINVAL_; }\n"
    )
    subprocess.check_call(
        [os.environ["TLAUNCH_CXX"], "-std=c++20", "-fsyntax-only", f"-I{ROOT}/include", "main.cpp"]
    )


def test_named_arguments_clash_with_no_name_of_the_kernels_own(tlaunch):
    source = tlaunch.write("""
        @triton.jit
        def arguments(arguments, named, config, apply_):
            tl.store(arguments, named + config + apply_)

        @triton.jit
        def named(named):
            tl.store(named[1], named[0][0])

        @triton.jit
        def idle(BLOCK: tl.constexpr):
            pass
    """)
    for name, signature in {
        "arguments": "*i32, i32, i32, i32",
        "named": "((i32,), *i32)",
        "idle": "1",
    }.items():
        tlaunch("export", source, "-n", name, "-s", signature, "-g", "1", "-t", "gfx942")
    Path("main.cpp").write_text("""
        #include <tlaunch/hip.hpp>
        #include "arguments.hpp"
        #include "idle.hpp"
        #include "named.hpp"
        using backend = tlaunch::hip::backend;
        void f(kernels::arguments<backend> a, kernels::named<backend> b, kernels::idle<backend> c, int* out) {
          a({}, {.arguments = out, .named = 1, .config = 2, .apply__ = 3});
          b({}, {.named = {{1}, out}});
          b({}, {{1}, out});
          c({});
          c({}, {});
        }
    """)
    flags = ["-std=c++20", "-fsyntax-only", "-Wall", "-Wextra", "-Werror", f"-I{ROOT}/include"]
    subprocess.check_call([os.environ["TLAUNCH_CXX"], *flags, "main.cpp"])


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
        "k({.grid = {1}}, {.total = total, .n = 1})": "the argument 'x' was left out",
        "tlaunch::hip::sequence().add(k, {.grid = {1}}, {.total = total, .x = x})": "the argument 'n'",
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
