"""Every route by which a project takes tlaunch, from a folder outside the checkout.

The wheel is in tests/python/test_wheel.py.
"""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CMAKE, CTEST, CXX = (os.environ[f"TLAUNCH_{name}"] for name in ("CMAKE", "CTEST", "CXX"))
VERSION = re.search(r'^version = "(.+)"', (ROOT / "pyproject.toml").read_text(), re.MULTILINE)[1]


def run(*command, **environment):
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def need(program):
    return shutil.which(program) or pytest.skip(f"{program} was not found")


def configure(source, build, *settings):
    run(CMAKE, "-S", source, "-B", build, "-G", "Ninja", f"-DCMAKE_MAKE_PROGRAM={need('ninja')}", *settings)


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).with_name("project"), tmp_path / "my project"))
    monkeypatch.setenv("CXX", CXX)
    for name in ("CXXFLAGS", "LDFLAGS", "CMAKE_BUILD_TYPE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of the checkout as it stands."""
    ignored = shutil.ignore_patterns(".*", "build", "__pycache__", "fixtures")
    return shutil.copytree(ROOT, tmp_path_factory.mktemp("source") / "tlaunch", ignore=ignored)


@pytest.fixture(scope="module")
def prefix(source, tmp_path_factory):
    """Installed where CMake can find nothing, then moved, with its source and build folders gone."""
    folder = tmp_path_factory.mktemp("install")
    shutil.copytree(source, folder / "source")
    blind = [
        f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("PACKAGE", "INCLUDE", "LIBRARY", "PROGRAM")
    ]
    settings = (
        "-DBUILD_TESTING=OFF",
        f"-DCMAKE_CXX_COMPILER={CXX}",
        f"-DCMAKE_FIND_ROOT_PATH={folder}/nothing",
    )
    configure(folder / "source", folder / "build", *settings, *blind)
    run(CMAKE, "--install", folder / "build", "--prefix", folder / "before")
    shutil.rmtree(folder / "source")
    shutil.rmtree(folder / "build")
    return (folder / "before").rename(folder / "moved here")


def build_with_cmake(*settings):
    configure(".", "build", *settings)
    commands = [line for line in run("ninja", "-C", "build", "-t", "commands").splitlines() if CXX in line]
    assert len(commands) == 2, "the consumer compiles and links its own program, and nothing else"
    words = shlex.split(" ".join(commands))
    harmless = r"-(I.*|isystem|std=gnu\+\+2[0a]|M[DTF]|o|c|pthread|ldl|Wl,--dependency-file=.*)"
    assert [word for word in words if word.startswith("-") and not re.fullmatch(harmless, word)] == []
    assert [word for word in words if re.search(r"\.(so|a)(\.|$)", word)] == []
    assert "Total Tests: 0" in run(CTEST, "--test-dir", "build", "-N")

    run(CMAKE, "--build", "build")
    assert run("build/consumer") == f"42 from {VERSION}"
    run(CMAKE, "--install", "build", "--prefix", "installed")
    assert not Path("installed").exists()


def build_by_hand(*flags):
    run(CXX, "-std=c++20", "main.cpp", *flags, "-o", "consumer")
    assert run("./consumer") == f"42 from {VERSION}"


def test_find_package(prefix):
    build_with_cmake(f"-DCMAKE_PREFIX_PATH={prefix}")


def test_fetch_content(source):
    remote = shutil.copytree(source, Path("../remote").resolve())
    git = need("git"), "-C", remote, "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", ".")
    run(*git, "commit", "--message=tlaunch")
    build_with_cmake(f"-DURL={remote.as_uri()}")


def test_add_subdirectory(source):
    build_with_cmake(f"-DFOLDER={source}")


def test_pkg_config(prefix):
    def ask(*options):
        return run(
            need("pkg-config"), *options, "tlaunch", PKG_CONFIG_PATH=str(prefix / "share" / "pkgconfig")
        )

    assert ask("--modversion") == VERSION
    build_by_hand(*shlex.split(ask("--cflags", "--libs")))


def test_the_single_header():
    shutil.copytree(ROOT / "single_include", "vendor")
    build_by_hand("-Ivendor")


def test_a_copy_of_include():
    shutil.copytree(ROOT / "include", "vendor")
    build_by_hand("-Ivendor")
