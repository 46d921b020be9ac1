"""C++ and Python each say in one file what they know of Triton's releases. The two must agree."""

import os
import runpy
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PYTHON = runpy.run_path(ROOT / "python/tlaunch/_triton.py")


def claims():
    """What Python says, as C++."""
    oldest, newest = PYTHON["OLDEST"], PYTHON["NEWEST"]
    yield f"newest_minor == {newest[1]}"
    yield f"oldest_minor <= {oldest[1]}"  # C++ also reads what an older Triton has compiled
    for minor in range(2, newest[1] + 1):
        fields = PYTHON["abi_of"]((3, minor))
        for backend in ("hip", "cuda"):
            abi = f"tlaunch::{backend}::abi"
            spelled = ", ".join(f".{name} = {str(value).lower()}" for name, value in fields.items())
            yield f"{abi}::triton(3, {minor}) == {abi}{{{spelled}}}"
    for name in ("scratch_keys", "instrumentation_modes", "tensor_map_keys"):
        known = PYTHON[name.upper()]
        yield f"{name}.size() == {len(known)}"
        yield from (f'{name}[{index}] == "{key}"' for index, key in enumerate(known))


def test_cpp_agrees_with_python():
    lines = ["#include <tlaunch/cuda/abi.hpp>", "#include <tlaunch/hip/abi.hpp>"]
    lines += ["using namespace tlaunch::detail::triton;", *(f"static_assert({one});" for one in claims())]
    command = [os.environ.get("CXX", "c++"), "-std=c++20", f"-I{ROOT}/include", "-fsyntax-only", "-xc++", "-"]
    done = subprocess.run(command, input="\n".join(lines), text=True, capture_output=True)
    numbered = "\n".join(f"{number}: {line}" for number, line in enumerate(lines, 1))
    assert done.returncode == 0, f"{done.stderr}\n{numbered}"


def test_the_package_asks_for_the_same_releases():
    (major, oldest), (_, newest) = PYTHON["OLDEST"], PYTHON["NEWEST"]
    assert f'"triton>={major}.{oldest},<{major}.{newest + 1}"' in (ROOT / "pyproject.toml").read_text()
