"""Triton's own launcher and tlaunch must hand the runtime the same bytes and geometry.

This guards against a misreading of the convention that tlaunch and the double share.
ctest runs it once for each TRITON_RELEASE, with that Triton on PYTHONPATH.
"""

import os
import sys
from pathlib import Path

import pytest
from probe import probe, run_json

RELEASE = os.environ["TRITON_RELEASE"]
HERE = Path(__file__).parent
FOLDER = HERE.parent / "fixtures" / f"triton-{RELEASE}"
BINARIES = {f"{path.parent.name}/{path.stem}" for path in FOLDER.glob("gfx*/*.hsaco")}
HARDWARE_DESCRIPTOR = "gfx1250/host_descriptor"  # which tlaunch refuses


@pytest.fixture(scope="module")
def by_triton():
    return run_json([sys.executable, HERE / "launch_with_triton.py", RELEASE], os.environ)


def test_triton_launched_every_binary(by_triton):
    assert BINARIES
    assert set(by_triton) == BINARIES - {HARDWARE_DESCRIPTOR}


@pytest.mark.parametrize("binary", sorted(BINARIES - {HARDWARE_DESCRIPTOR}))
def test_same_launch(by_triton, binary):
    target, name = binary.split("/")
    assert probe("record", FOLDER / target, name, HIP_DOUBLE_DEVICES=target) == by_triton[binary]
