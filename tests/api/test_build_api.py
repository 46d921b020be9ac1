"""Pins what a user's build depends on: the CMake functions, and generated headers. See test_api.py."""

import os
import subprocess

from test_api import HERE, check_against

ROOT = HERE.parents[1]


def test_cmake(tmp_path):
    from cmake_surface import surface

    check_against("cmake.txt", surface(os.environ["TLAUNCH_CMAKE"], os.environ["TLAUNCH_CXX"], tmp_path))


def test_generated_headers(tmp_path):
    from generated_surface import surface
    from tlaunch._cli import main

    check_against("generated.txt", surface())
    assert main(["record", "-o", str(tmp_path), "--merge", str(ROOT / "tests/export/stored/recording")]) == 0
    flags = "-std=c++20", "-fsyntax-only", f"-I{ROOT}/include", f"-I{tmp_path}", "-xc++"
    subprocess.check_call([os.environ["TLAUNCH_CXX"], *flags, HERE / "generated_names.hpp"])
