"""A real libamdhip64, named by HIP_RUNTIME, on a machine with no AMD GPU.

This proves the symbols' names and the reporting of errors, and nothing about launches.
"""

import ctypes
import os
import signal
import subprocess
from pathlib import Path

import pytest
from probe import probe

RUNTIME = os.environ["HIP_RUNTIME"]
NO_DEVICE = 100

# conda-forge's build needs the newer C++ library that comes with it.
LIBSTDCXX = Path(RUNTIME).with_name("libstdc++.so.6")
PRELOAD = {"LD_PRELOAD": LIBSTDCXX} if LIBSTDCXX.exists() else {}

# The first release, as major * 100 + minor, from which each optional symbol is sure to exist.
SINCE = {
    "hipModuleLaunchCooperativeKernel": 505,
    "hipUserObjectCreate": 505,
    "hipUserObjectRelease": 505,
    "hipGraphRetainUserObject": 505,
    "hipGetDevicePropertiesR0600": 600,
    "hipDrvLaunchKernelEx": 700,
}


@pytest.fixture(scope="module")
def library():
    return ctypes.CDLL(RUNTIME)


@pytest.fixture(scope="module")
def release(library):
    version = ctypes.c_int()
    assert library.hipRuntimeGetVersion(ctypes.byref(version)) == 0
    return version.value // 100_000


def test_every_symbol_that_this_release_should_have_resolves(release):
    symbols = probe("symbols", RUNTIME, **PRELOAD)
    assert "hipModuleLaunchKernel" in symbols["found"]
    assert symbols["required"] == []
    assert [name for name in symbols["optional"] if SINCE.get(name, 0) <= release] == []


@pytest.mark.parametrize("how", ["chosen", "already loaded", "searched for"])
def test_having_no_device_is_reported_with_the_runtimes_code_and_text(library, how):
    if Path("/dev/kfd").exists():
        pytest.skip("this machine has an AMD GPU")
    if how == "chosen":
        report = probe("start", TRITON_LIBHIP_PATH=RUNTIME, **PRELOAD)
    elif how == "already loaded":
        report = probe("start", RUNTIME, **PRELOAD)
    else:
        report = probe("start", LD_LIBRARY_PATH=Path(RUNTIME).parent, **PRELOAD)

    assert [Path(path).resolve() for path in report["calls"]] == [Path(RUNTIME).resolve()]
    assert report["devices"] == 0
    error = report["error"]
    assert error["driver_error"]
    assert error["driver_code"] == NO_DEVICE
    library.hipGetErrorString.restype = ctypes.c_char_p
    assert library.hipGetErrorString(NO_DEVICE).decode() in error["message"]
    assert "hipErrorNoDevice" in error["message"]


def test_starting_the_runtime_on_the_main_thread_avoids_its_crash_at_exit(release):
    """docs/hip.md describes the crash."""

    def status(first):
        command = [os.environ["HIP_PROBE"], "threads", first]
        environment = {"TRITON_LIBHIP_PATH": RUNTIME, **PRELOAD}
        return subprocess.run(command, env=environment, capture_output=True, check=False).returncode

    assert status("main") == 0
    if release == 603:
        assert status("worker") == -signal.SIGSEGV
