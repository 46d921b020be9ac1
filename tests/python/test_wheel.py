"""Builds the wheel, and uses it from an environment outside the checkout."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_wheel_has_the_extension_the_command_the_headers_and_the_cmake_package(tmp_path):
    def run(*command):
        done = subprocess.run(
            command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        assert done.returncode == 0, done.stdout
        return done.stdout.strip()

    # Unoptimised, it builds in a third of the time.
    unoptimised = "--config-settings=cmake.define.CMAKE_CXX_FLAGS_RELEASE=-O0"
    pip = (sys.executable, "-m", "pip", "--disable-pip-version-check")
    run(*pip, "wheel", "--no-build-isolation", "--no-deps", unoptimised, ROOT)
    venv.create(tmp_path / "env", symlinks=True)
    python = tmp_path / "env" / "bin" / "python"
    run(*pip, "--python", python, "install", "--no-index", "--no-deps", *tmp_path.glob("tlaunch-*.whl"))

    def ask(expression):
        return run(python, "-I", "-c", f"import importlib.metadata, tlaunch; print({expression})")

    assert ask("tlaunch.stats()") == "Stats(fast=0, fallbacks={})"
    assert ask("tlaunch.__version__") == ask("importlib.metadata.version('tlaunch')")
    is_waiting = "import sys; print('tlaunch._environment' in sys.modules)"
    assert run(python, "-I", "-c", is_waiting) == "False"
    assert run("env", "TLAUNCH_PRELOAD=gen", python, "-I", "-c", is_waiting) == "True"
    binary = ROOT / "tests" / "fixtures" / "triton-3.6" / "gfx942" / "store_int.hsaco"
    assert "gfx942" in run(python.with_name("tlaunch"), "inspect", binary)

    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*pp")}

    include = Path(ask("tlaunch.get_include()"))
    assert include.is_relative_to(tmp_path) and files(include) == files(ROOT / "include")
    shutil.copytree(ROOT / "tests" / "consumers" / "project", tmp_path / "project")
    run("cmake", "-S", "project", "-B", "build", f"-Dtlaunch_DIR={ask('tlaunch.get_cmake_dir()')}")
    run("cmake", "--build", "build")
    assert run(tmp_path / "build" / "consumer") == f"42 from {ask('tlaunch.__version__')}"
