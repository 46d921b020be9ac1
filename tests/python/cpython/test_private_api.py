"""Builds for the CPython that TLAUNCH_TEST_INTERPRETER names, and runs checks.py in it."""

import os
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
INTERPRETER = os.environ["TLAUNCH_TEST_INTERPRETER"]


def compile_for_it(*arguments):
    where = "import sysconfig; print(sysconfig.get_path('include'))"
    headers = subprocess.check_output([INTERPRETER, "-c", where], text=True).strip()
    flags = ["-std=c++20", "-Wall", "-Werror", f"-I{ROOT}/include", "-isystem", headers]
    subprocess.run([os.environ["CXX"], *flags, *arguments], check=True)


def test_the_private_api_does_what_tlaunch_relies_on(tmp_path):
    compile_for_it("-shared", "-fPIC", HERE / "private_api.cpp", "-o", tmp_path / "private_api.so")
    subprocess.run([INTERPRETER, "-Xdev", HERE / "checks.py"], env={"PYTHONPATH": str(tmp_path)}, check=True)


def test_the_whole_extension_compiles():
    compile_for_it("-fsyntax-only", ROOT / "python/src/module.cpp", ROOT / "python/src/function/module.cpp")


def test_the_package_is_valid_python():
    check = "import sys; [compile(open(path, 'rb').read(), path, 'exec') for path in sys.argv[1:]]"
    subprocess.run([INTERPRETER, "-c", check, *(ROOT / "python/tlaunch").rglob("*.py")], check=True)
