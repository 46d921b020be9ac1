"""Whatever cpp.txt and python.txt list must stay as it is. Adding to the API breaks nothing, and passes.

To pin additions, or to accept a change of spelling that breaks no caller:

    TLAUNCH_PIN_API=1 ctest --test-dir build/dev -R '^api:'
"""

import os
import sysconfig
from pathlib import Path

import pytest

HERE = Path(__file__).parent


def check_against(name, current):
    pinned = HERE / name
    if os.environ.get("TLAUNCH_PIN_API"):
        pinned.write_text("".join(f"{line}\n" for line in sorted(current)))
    expected = set(pinned.read_text().splitlines())
    assert expected, f"{name} is empty"
    if gone := expected - current:
        changes = sorted([*((line, "-") for line in gone), *((line, "+") for line in current - expected)])
        listed = "\n".join(f"{mark} {line}" for line, mark in changes)
        pytest.fail(f"the API no longer has all of {name}:\n{listed}", pytrace=False)


def test_cpp():
    from cpp_surface import surface

    flags = [f"-I{sysconfig.get_path('include')}"]
    check_against("cpp.txt", surface(HERE.parents[1] / "include", os.environ["TLAUNCH_CLANG"], flags))


def test_python():
    from python_surface import surface

    check_against("python.txt", surface())
