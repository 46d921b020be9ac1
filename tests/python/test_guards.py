"""`install()` beside whatever else has changed Triton, and in a Python that it cannot serve."""

import functools
import importlib
import inspect
import re
import subprocess
import sys
import textwrap
import warnings

import pytest
import rig
import tlaunch
import triton
from tlaunch._runtime import notices
from triton.compiler import CompiledKernel
from triton.runtime import Autotuner, Heuristics

X = rig.Tensor(rig.MEMORY)
HIP = importlib.import_module("triton.backends.amd.driver")
BACKEND = importlib.import_module("triton.backends.amd.compiler").HIPBackend
TENSOR_RULE = (
    "get_tensor_specialization" if hasattr(BACKEND, "get_tensor_specialization") else "get_arg_specialization"
)


@pytest.fixture
def kernels(kernels):
    """As in conftest.py, but not installed, and with no warning yet given."""
    tlaunch.uninstall()
    notices.warn_once.cache_clear()
    yield kernels
    rig.device.wait()


def wrap(monkeypatch, owner, name, is_transparent=True):
    stock, calls = getattr(owner, name), []

    def wrapper(*arguments, **keywords):
        calls.append(name)
        return stock(*arguments, **keywords)

    monkeypatch.setattr(owner, name, functools.wraps(stock)(wrapper) if is_transparent else wrapper)
    return calls


def add_a_name(monkeypatch, function):
    monkeypatch.setattr(
        function, "__code__", function.__code__.replace(co_names=(*function.__code__.co_names, "novelty"))
    )


def stack(kernels):
    configs = [triton.Config({"BLOCK": block}) for block in (16, 32)]
    inner = triton.heuristics({"num_stages": lambda args: 1})(kernels.plain)
    return triton.autotune(configs, key=["n"], do_bench=lambda call, quantiles: [1.0] * 3)(inner)


def counts_of_a_warm_launch(launch):
    launch()
    tlaunch.stats(reset=True)
    rig.device.take_launches()
    launch()
    assert len(rig.device.take_launches()) == 1
    return tlaunch.stats()


FAST, LEFT = tlaunch.Stats(1, {}), tlaunch.Stats(0, {"left to Triton": 1})


def test_a_release_is_installed_whole(kernels):
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "tlaunch")
        assert tlaunch.install()
        assert counts_of_a_warm_launch(lambda: kernels.plain[(1,)](X, 5)) == FAST


@pytest.mark.parametrize("is_transparent", [True, False])
@pytest.mark.parametrize("owner", [triton.JITFunction, Autotuner, Heuristics])
def test_a_run_that_was_wrapped_earlier_is_left_and_named(kernels, monkeypatch, owner, is_transparent):
    calls = wrap(monkeypatch, owner, "run", is_transparent)
    with pytest.warns(
        RuntimeWarning, match=f"installed, but .*: something else has replaced {owner.__name__}.run$"
    ):
        assert tlaunch.install()
    tuned = stack(kernels)
    assert counts_of_a_warm_launch(lambda: tuned[(1,)](X, 5)) == (
        LEFT if owner is triton.JITFunction else FAST
    )
    assert len(calls) == 2


@pytest.mark.parametrize("owner", [triton.JITFunction, Autotuner, Heuristics])
def test_a_run_that_is_wrapped_later_follows_install_and_uninstall(kernels, monkeypatch, owner):
    stock, tuned = owner.run, stack(kernels)
    monkeypatch.setattr(owner, "run", stock)  # so that this is what the test leaves
    assert tlaunch.install()
    calls = wrap(monkeypatch, owner, "run")
    assert counts_of_a_warm_launch(lambda: tuned[(1,)](X, 5)) == FAST
    tlaunch.uninstall()
    assert counts_of_a_warm_launch(lambda: tuned[(1,)](X, 5)) == tlaunch.Stats(0, {})
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "tlaunch")
        assert tlaunch.install()
    assert counts_of_a_warm_launch(lambda: tuned[(1,)](X, 7)) == FAST
    assert len(calls) == 6


@pytest.mark.parametrize(
    ("owner", "name"), [(Autotuner, "run"), (Heuristics, "run"), (CompiledKernel, "__getitem__")]
)
def test_a_forks_method_is_left_and_named(kernels, monkeypatch, owner, name):
    add_a_name(monkeypatch, theirs := getattr(owner, name))
    with pytest.warns(RuntimeWarning, match=rf"its own {owner.__name__}.{name}, which uses \['novelty'\]"):
        assert tlaunch.install()
    assert getattr(owner, name) is theirs
    tuned = stack(kernels)
    assert counts_of_a_warm_launch(lambda: tuned[(1,)](X, 5)) == FAST


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        (HIP.HIPLauncher, "__init__"),
        (HIP.HIPLauncher, "__call__"),
        (BACKEND, "pack_metadata"),
        (CompiledKernel, "launch_metadata"),
    ],
)
def test_a_launcher_that_was_changed_earlier_is_left_and_named(kernels, monkeypatch, owner, name):
    calls = wrap(monkeypatch, owner, name)
    with pytest.warns(RuntimeWarning, match=f"something else has replaced .*{name}"):
        assert tlaunch.install()
    assert counts_of_a_warm_launch(lambda: kernels.plain[(1,)](X, 5)).fast == 0
    assert calls


def test_a_launcher_that_is_changed_later_is_used(kernels, monkeypatch):
    assert tlaunch.install()
    calls = wrap(monkeypatch, HIP.HIPLauncher, "__init__")
    counted = counts_of_a_warm_launch(lambda: kernels.plain[(1,)](X, 5))
    assert (counted, calls) == (tlaunch.Stats(0, {"other launcher": 1}), ["__init__"])


def binaries_for_offsets(kernel):
    return [kernel[(0,)](rig.Tensor(rig.MEMORY + offset), 5) for offset in (0, 16, 0, 16)]


def finer_rule(argument, *kind, **options):
    return "D" if kind != ("int",) and argument.data_ptr() % 32 == 0 else ""


@pytest.mark.parametrize("is_warm", [False, True][: 2 if rig.release() >= 6 else 1])
def test_a_replaced_rule_of_specialisation_is_obeyed(kernels, monkeypatch, is_warm):
    """Up to Triton 3.5 a binder keeps the rule that it was made with."""
    assert tlaunch.install()
    if is_warm:
        assert len(set(binaries_for_offsets(kernels.plain))) == 1
    monkeypatch.setattr(BACKEND, TENSOR_RULE, staticmethod(finer_rule))
    with pytest.warns(RuntimeWarning, match="leaves the choice of a binary to Triton: something else"):
        assert len(set(binaries_for_offsets(kernels.plain))) == 2
    assert counts_of_a_warm_launch(lambda: kernels.plain[(1,)](X, 5)) == LEFT


def test_a_fork_that_only_changes_a_number_in_a_rule_is_obeyed(kernels, monkeypatch):
    base = BACKEND.__mro__[1]
    source = textwrap.dedent(inspect.getsource(getattr(base, TENSOR_RULE)))
    exec(source.replace("% 16", "% 32"), vars(inspect.getmodule(base)), forked := {})
    monkeypatch.setattr(base, TENSOR_RULE, forked[TENSOR_RULE])
    assert tlaunch.install()
    with pytest.warns(RuntimeWarning, match="this build of Triton specialises"):
        assert len(set(binaries_for_offsets(kernels.plain))) == 2


def test_python_with_the_gil_off_is_refused(kernels, monkeypatch):
    monkeypatch.setattr(sys, "_is_gil_enabled", lambda: False, raising=False)
    with pytest.warns(RuntimeWarning, match="the GIL off"):
        assert not tlaunch.install()
    assert inspect.isfunction(triton.JITFunction.run)


@pytest.mark.parametrize("is_first", [True, False])
def test_a_sub_interpreter_is_refused_and_harms_nothing(is_first):
    pytest.importorskip("_testcapi")
    inside = "import tlaunch; assert not tlaunch.install() and not tlaunch.stats().fast; tlaunch.uninstall()"
    steps = [f"assert _testcapi.run_in_subinterp({inside!r}) == 0", "assert tlaunch.install()"]
    program = "\n".join(
        [
            "import _testcapi, rig, kernels, tlaunch",
            *(steps if is_first else reversed(steps)),
            "for _ in range(3): kernels.plain[(1,)](rig.Tensor(rig.MEMORY), 5)",
            "assert tlaunch.stats().fast == 2",
        ]
    )
    ran = subprocess.run(
        [sys.executable, "-c", program], cwd=rig.FOLDER, capture_output=True, text=True, timeout=100
    )
    assert ran.returncode == 0 and re.search("not installed.*sub-?interpreter", ran.stderr), ran.stderr
