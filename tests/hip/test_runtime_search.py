"""Where tlaunch looks for libamdhip64, tried with copies of the double in a process of its own."""

import os
import shutil
from pathlib import Path

import pytest
from probe import probe

DOUBLES = Path(os.environ["HIP_DOUBLES"])
NAMES = ["libamdhip64.so", "libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so.5"]
PLACES = ["first", "second", "hip/lib", "tools/lib", "rocm/lib", "loader"]  # in the order of the search


class Machine:
    """A folder for each place, and a copy of the probe whose run path is loader/."""

    def __init__(self, root):
        self.root = root
        self.program = shutil.copy(os.environ["HIP_PROBE"], root)
        for place in [*PLACES, "tools/bin", "links"]:
            (root / place).mkdir(parents=True)

        # The loader gives up at a file that is no library, and so never reaches a runtime of the system.
        for name in NAMES:
            (root / "loader" / name).write_text("not a library")

        hipconfig = root / "tools/bin/hipconfig"
        hipconfig.write_text(f"#!/bin/sh\n: > '{root}/hipconfig-ran'\n")
        hipconfig.chmod(0o755)
        (root / "links/hipconfig").symlink_to(hipconfig)
        self.environment = {
            "LD_LIBRARY_PATH": f"{root}/first:{root}/second",
            "HIP_PATH": root / "hip",
            "PATH": f"{root}/absent:{root}/links",
            "ROCM_PATH": root / "rocm",
        }

    def install(self, place, name=NAMES[0], release="7.0"):
        (self.root / place).mkdir(exist_ok=True)
        return str(shutil.copy(DOUBLES / release / NAMES[0], self.root / place / name))

    def start(self, *already_loaded, **environment):
        report = probe("start", *already_loaded, program=self.program, **self.environment | environment)
        assert not (self.root / "hipconfig-ran").exists()
        return report

    def only_runtime(self, *already_loaded, **environment):
        report = self.start(*already_loaded, **environment)
        assert report["error"] is None
        ((path, calls),) = report["calls"].items()
        assert calls > 0
        return path

    def failure(self, *already_loaded, **environment):
        error = self.start(*already_loaded, **environment)["error"]
        assert error["runtime_not_found"]
        return error["message"]


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path.resolve())


@pytest.mark.parametrize("first", range(len(PLACES)), ids=PLACES)
def test_the_first_place_that_has_a_runtime_wins(machine, first):
    installed = [machine.install(place) for place in PLACES[first:]]
    assert machine.only_runtime() == installed[0]


@pytest.mark.parametrize("place", ["rocm/lib", "loader"])
@pytest.mark.parametrize("first", range(len(NAMES)), ids=NAMES)
def test_versioned_names_are_found_newest_first(machine, place, first):
    installed = [machine.install(place, name) for name in NAMES[first:]]
    assert machine.only_runtime() == installed[0]


@pytest.mark.parametrize("package", ["_rocm_sdk_core", "torch"])
@pytest.mark.parametrize("variable", ["VIRTUAL_ENV", "CONDA_PREFIX", "HOME", "PATH"])
def test_a_runtime_that_pip_installed_comes_last(machine, package, variable):
    if any(Path("/opt/rocm/lib").glob("libamdhip64.so*")):
        pytest.skip("this machine has ROCm in /opt/rocm, which comes first")
    prefix = machine.root / "home/.local"
    place = prefix / "lib/python3.12/site-packages" / package / "lib"
    place.mkdir(parents=True)
    (prefix / "bin").mkdir()
    (prefix / "bin/python3").touch()
    environment = {variable: {"HOME": prefix.parent, "PATH": prefix / "bin"}.get(variable, prefix)}
    installed = machine.install(place, "libamdhip64.so.7")
    assert machine.only_runtime(**environment) == installed
    earlier = machine.install("rocm/lib")
    assert machine.only_runtime(**environment) == earlier


def test_a_place_counts_for_more_than_a_name(machine):
    machine.install("rocm/lib")
    older = machine.install("hip/lib", NAMES[-1], "5.2")
    assert machine.only_runtime() == older


def test_a_file_that_cannot_be_opened_is_passed_over(machine):
    (machine.root / "hip/lib" / NAMES[0]).write_text("not a library")
    installed = machine.install("rocm/lib")
    assert machine.only_runtime() == installed


@pytest.mark.parametrize("name", [NAMES[0], "libamdhip64.so.6.3.42134"])
def test_triton_libhip_path_comes_before_every_place(machine, name):
    machine.install(PLACES[0])
    chosen = machine.install("chosen", name)
    assert machine.only_runtime(TRITON_LIBHIP_PATH=chosen) == chosen


def test_a_wrong_triton_libhip_path_is_an_error_with_no_fallback(machine):
    machine.install(PLACES[0])
    absent = machine.root / "absent" / NAMES[0]
    misnamed = machine.install("chosen", "libother.so")
    broken = machine.root / "loader" / NAMES[0]
    for path in map(str, (absent, misnamed, broken)):
        message = machine.failure(TRITON_LIBHIP_PATH=path)
        assert "TRITON_LIBHIP_PATH" in message
        assert path in message


@pytest.mark.parametrize("name", [NAMES[0], "libamdhip64.so.6.3.42134-9a63ab0"])
def test_a_copy_already_loaded_from_an_odd_folder_is_the_only_one(machine, name):
    machine.install(PLACES[0])
    chosen = machine.install("chosen")
    loaded = machine.install("an odd folder", name)
    assert machine.only_runtime(loaded) == loaded
    assert machine.only_runtime(loaded, TRITON_LIBHIP_PATH=chosen) == loaded


def test_of_two_loaded_copies_the_chosen_one_is_used(machine):
    first, second = machine.install("one"), machine.install("two")
    calls = machine.start(first, second, TRITON_LIBHIP_PATH=second)["calls"]
    assert calls[first] == 0
    assert calls[second] > 0


def test_a_missing_symbol_is_named(machine):
    installed = machine.install("hip/lib", release="incomplete")
    assert f"{installed} lacks hipModuleLaunchKernel;" in machine.failure()


def test_a_failure_lists_each_place_in_order(machine):
    if any(Path("/opt/rocm/lib").glob("libamdhip64.so*")):
        pytest.skip("this machine has ROCm in /opt/rocm, so the search cannot fail")
    message = machine.failure()
    tried = ["TRITON_LIBHIP_PATH", "already loaded"]
    tried += [f"{machine.root}/{place}" for place in PLACES] + ["/opt/rocm/lib"]
    positions = [message.index(place) for place in tried]
    assert positions == sorted(positions)
