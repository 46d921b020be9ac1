"""Makes triton-ascend 3.2.0 run on the NPU double, with no CANN and no PyTorch.

Its front end, its lowering to linalg, its metadata and its generated launcher are its own. The last stage of
the compiler, which comes with CANN, is replaced by one that writes the double's kind of binary.
"""

import ctypes
import itertools
import os
import subprocess
import sys
import sysconfig
from pathlib import Path
from types import ModuleType, SimpleNamespace

import pytest

sys.modules["pybind11"] = ModuleType("pybind11")  # imported only for the path of its headers

LIBRARIES = Path(os.environ["ASCEND_HOME_PATH"], "lib64")
SERIALS = itertools.count()
HEADERS = [
    "runtime/runtime/rt.h",
    "acl/acl.h",
    "ATen/ATen.h",
    "torch_npu/csrc/core/npu/NPUWorkspaceAllocator.h",
]


class Launch(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("block", ctypes.c_void_p),
        ("bytes", ctypes.c_uint32),
        ("blocks", ctypes.c_uint32),
        ("stream", ctypes.c_void_p),
        ("device", ctypes.c_int32),
    )


@pytest.fixture(scope="session")
def double():
    library = ctypes.CDLL(str(LIBRARIES / "libprofapi.so"))
    library.npu_double_take_violations.restype = ctypes.c_char_p
    library.npu_double_launch_at.restype = Launch
    assert library.rtSetDevice(0) == 0
    return library


@pytest.fixture(scope="session")
def their_driver(double, tmp_path_factory):
    from triton.backends.ascend import driver

    include = tmp_path_factory.mktemp("include")
    for header in HEADERS:
        (include / header).parent.mkdir(parents=True)
        (include / header).symlink_to(Path(__file__).with_name("cann.hpp"))

    def build(name, header, source, **_):
        folders = [include, sysconfig.get_path("include"), Path(header or source).parent]
        library = Path(source).with_name(f"{name}.so")
        command = [
            "c++",
            "-std=c++17",
            "-w",
            "-shared",
            "-fPIC",
            *(f"-I{folder}" for folder in folders),
            source,
        ]
        link = [f"-L{LIBRARIES}", f"-Wl,-rpath,{LIBRARIES}", "-lruntime", "-lprofapi", "-o", library]
        subprocess.run(command + link, check=True)
        return library

    driver._build_npu_ext = build
    driver._precompile_npu_hash = lambda header: "00"
    driver._precompile_npu_ext = lambda header: None
    driver._check_cxx11_abi = lambda: 1
    driver.NPUDriver.get_current_device = lambda self: 0
    driver.NPUDriver.get_current_stream = lambda self, device: 0
    return driver.NPUDriver()


@pytest.fixture(scope="session")
def our_driver(double):
    from tlaunch.launchers import triton_ascend

    framework = SimpleNamespace(
        current_device=lambda: 0, current_stream=lambda device: SimpleNamespace(npu_stream=0)
    )
    sys.modules["torch_npu"] = SimpleNamespace(npu=framework)
    driver = triton_ascend.Driver()
    driver.get_current_target()  # tlaunch reads its variables now, before a test sets any
    return driver


@pytest.fixture
def compile_as(monkeypatch):
    """Takes the words of the double's binary, and the metadata that the last stage would have added."""
    import triton

    # Triton loads a backend under a private name, so no import reaches this copy of the module.
    compiler = triton.backends.backends["ascend"].compiler.add_stages.__globals__

    def choose(words, added):
        def stage(parse):
            def run(code, metadata, _options):
                # Both launchers number a name's stubs from 0, and the double wants every stub's name unique.
                compiler[parse](str(code).replace(" @", f" @k{next(SERIALS)}_"), metadata)
                metadata.update(added)
                return f"{metadata['kernel_name']} {metadata['mix_mode']} {words}".encode()

            return run

        monkeypatch.setitem(compiler, "ttir_to_npubin", stage("_parse_ttir_metadata"))
        for chips in ("A2_A3", "910_95"):
            monkeypatch.setitem(
                compiler, f"linalg_to_bin_enable_npu_compile_{chips}", stage("_parse_linalg_metadata")
            )

    return choose
