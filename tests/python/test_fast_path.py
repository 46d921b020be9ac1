"""What `JITFunction.run`, `Autotuner.run` and `Heuristics.run` do besides launching."""

import copy
import ctypes
import functools
import gc
import inspect
import os
import pickle
import subprocess
import sys
import threading
import warnings
import weakref
from pathlib import Path

import pytest
import rig
import tlaunch
import triton
from triton import knobs

X = rig.Tensor(rig.MEMORY)


def warm(launch):
    launch()
    rig.device.take_launches()
    tlaunch.stats(reset=True)
    return launch()


def all_fast(count):
    return tlaunch.stats(reset=True) == tlaunch.Stats(count, {})


def test_keywords_defaults_and_run_itself_are_fast(kernels):
    binary = warm(lambda: kernels.plain[(2,)](X, 5))
    assert kernels.plain[2, 3](n=5, out=X, BLOCK=64) is binary
    assert kernels.plain[[2, 3, 4]](X, **{"".join("BLOCK"): 64, "n": 7}) is binary
    assert kernels.plain.run(X, 5, grid=(9,), warmup=False) is binary
    assert [launch.grid for launch in rig.device.take_launches()] == [
        (2, 1, 1),
        (2, 3, 1),
        (2, 3, 4),
        (9, 1, 1),
    ]
    assert all_fast(4)


def test_a_grid_function_sees_every_argument_and_may_replace_one(kernels):
    seen = []

    def grid(meta):
        seen.append(dict(meta))
        meta["n"] = 9
        return (3,)

    warm(lambda: kernels.plain[grid](X, n=5))
    assert [list(meta.items()) for meta in seen] == 2 * [[("out", X), ("n", 5), ("BLOCK", 64)]]
    kernels.plain[(3,)](X, 9)
    first, second = rig.device.take_launches()
    assert first == second and all_fast(2)


def test_each_fallback_is_counted_with_its_reason(kernels):
    kernels.plain.warmup(X, 5, grid=(1,))
    kernels.plain[(1,)](X, 5)
    for arguments in ((X,), (X, object())):
        with pytest.raises(TypeError):
            kernels.plain[(1,)](*arguments)
    with pytest.raises(TypeError, match="multiple values"):
        kernels.plain[(1,)](X, 5, grid=(2,))
    hooked = []
    kernels.plain.add_pre_run_hook(lambda *args, **kwargs: hooked.append(args))
    kernels.plain[(1,)](X, 5)
    assert hooked == [(X, 5)]
    reasons = ("warmup", "first call", "invalid call", "unusual argument", "pre-run hook")
    assert tlaunch.stats() == tlaunch.Stats(0, dict.fromkeys(reasons, 1))


def test_every_launch_is_counted_once_and_by_kernel(kernels):
    binary = kernels.plain.warmup(X, 5, grid=(1,))
    for _ in range(2):
        kernels.announced[(1,)](5)
        binary[1, 1, 1](X, 5, 64)
        binary.run(1, 1, 1, 0, binary.function, binary.packed_metadata, None, None, None, X, 5, 64)
    triton.JITFunction.run.__wrapped__(kernels.plain, X, 5, grid=(1,), warmup=False)
    binary.run.launch_cooperative_grid = True
    kernels.plain[(1,)](X, 5)
    binary[1, 1, 1](X, 5, 64)
    binary.run(1, 1, 1, 0, binary.function, binary.packed_metadata, None, None, None, X, 5, 64)
    tlaunch._native.count_fallback(kernels.announced, "a reason")
    assert len(rig.device.take_launches()) == 10
    assert tlaunch.stats().fast == 5 and tlaunch.stats().kernels == {}
    assert tlaunch.stats(by_kernel=True, reset=True).kernels == {
        "plain": tlaunch.Stats(4, {"warmup": 1, "left to Triton": 1, "first call": 1, "other launcher": 2}),
        "announced": tlaunch.Stats(1, {"first call": 1, "a reason": 1}),
    }
    assert tlaunch.stats(by_kernel=True) == tlaunch.Stats(0, {})


def test_a_warm_launch_runs_no_python_of_tritons(kernels):
    called = []

    def launch():
        binary = kernels.reads_globals[lambda meta: (triton.cdiv(triton.next_power_of_2(5), 4),)](X)
        binary[1, 1, 1](X)

    warm(launch)
    sys.setprofile(lambda frame, event, _: event == "call" and called.append(frame.f_code))
    try:
        launch()
    finally:
        sys.setprofile(None)
    of_triton = [code.co_name for code in called if code.co_filename.startswith(triton.__path__[0])]
    assert of_triton == ["next_power_of_2", *(["cdiv"] if rig.release() < 5 else [])] and all_fast(4)


def test_tritons_cache_stays_the_only_one(kernels):
    first = warm(lambda: kernels.plain[(1,)](X, 5))
    kernels.plain.device_caches[0][0].clear()
    second = warm(lambda: kernels.plain[(1,)](X, 5))
    kernels.plain.device_caches.clear()
    assert len({first, second, warm(lambda: kernels.plain[(1,)](X, 5))}) == 3
    dropped = weakref.ref(first)
    del first
    assert dropped() is None


def test_debug_and_the_device_choose_the_binary(kernels, monkeypatch):
    usual = warm(lambda: kernels.plain[(1,)](X, 5))
    with knobs.runtime.scope():
        knobs.runtime.debug = True
        assert kernels.plain[(1,)](X, 5).metadata.debug
    assert kernels.plain[(1,)](X, 5) is usual
    monkeypatch.setattr(kernels.plain, "debug", True)
    assert kernels.plain[(1,)](X, 5).metadata.debug
    monkeypatch.setattr(rig.current, "device", 1)
    monkeypatch.setattr(kernels.plain, "debug", None)
    assert warm(lambda: kernels.plain[(1,)](rig.Tensor(0), 5)) is not usual
    assert [launch.device for launch in rig.device.take_launches()] == [1]


def test_a_changed_global_is_still_an_error(kernels):
    warm(lambda: kernels.scaled[(1,)](X))
    kernels.SCALE = triton.language.constexpr(2)
    kernels.scaled[(1,)](X)
    assert all_fast(2)
    kernels.SCALE = triton.language.constexpr(3)
    with pytest.raises(RuntimeError, match="Global variable SCALE has changed"):
        kernels.scaled[(1,)](X)


def test_a_jit_function_is_an_argument(kernels):
    first = warm(lambda: kernels.applies[(1,)](X, kernels.scaled))
    assert all_fast(1)
    assert kernels.applies[(1,)](X, kernels.nested) is not first


def test_launch_hooks_run_in_order_and_a_failing_one_cancels(kernels, monkeypatch):
    warm(lambda: kernels.announced[(2,)](5))
    rig.device.take_launches()
    events = []
    for name in ("enter", "exit"):

        def hook(metadata, name=name):
            events.append(
                (name, metadata.get()["n"], metadata.get()["grid"], len(rig.device.take_launches()))
            )

        if rig.release() >= 5:
            monkeypatch.setattr(getattr(knobs.runtime, f"launch_{name}_hook"), "calls", [hook])
        else:
            monkeypatch.setattr(knobs.runtime, f"launch_{name}_hook", hook)
    kernels.announced[(2,)](7)
    kernels.announced[(0,)](7)
    assert events == [
        ("enter", 7, (2,), 0),
        ("exit", 7, (2,), 1),
        ("enter", 7, (0,), 0),
        ("exit", 7, (0,), 0),
    ]
    assert all_fast(3)
    monkeypatch.setattr(knobs.runtime, "launch_enter_hook", lambda metadata: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        kernels.announced[(2,)](7)
    assert rig.device.take_launches() == []


def test_an_autotuner_keeps_its_cache_hooks_and_best_config(kernels):
    prepared, timed = [], []
    configs = [triton.Config({"BLOCK": block}, pre_hook=prepared.append) for block in (16, 32)]

    def bench(call, quantiles):
        timed.append(call())
        return [-len(timed)] * 3

    inner = triton.heuristics({"num_stages": lambda args: args["BLOCK"] // 16})(kernels.plain)
    tuned = triton.autotune(configs, key=["n"], do_bench=bench)(inner)
    binary = warm(lambda: tuned[(1,)](X, n=5))
    assert (binary.src.constants[2,], binary.metadata.num_stages) == (32, 2)
    assert list(prepared[-1].items()) == list(prepared[-2].items())  # ours, and Triton's
    assert len(timed) == 2 and all_fast(1)

    (key,) = tuned.cache
    tuned.cache[key] = configs[0]
    assert tuned[(1,)](X, 5).src.constants[2,] == 16
    assert tuned.best_config is configs[0] and all_fast(1)
    tuned[(1,)](X, 7)
    tuned[(1,)](rig.Tensor(rig.MEMORY, rig.FP16), 5)
    assert len(tuned.cache) == 3 and tlaunch.stats().fallbacks["autotuning"] == 2
    with pytest.raises(TypeError, match="multiple values for keyword argument 'BLOCK'"):
        tuned[(1,)](X, 5, BLOCK=16)


def test_an_autotuner_passes_over_what_is_out_of_resources(kernels):
    with pytest.raises(triton.OutOfResources, match="threads"):
        kernels.plain[(1,)](X, 5, num_warps=32)
    configs = [triton.Config({}, num_warps=warps, num_stages=1) for warps in (32, 2)]
    tuned = triton.autotune(configs, key=[], do_bench=lambda call, quantiles: [call() or 1.0] * 3)(
        kernels.plain
    )
    assert tuned[(1,)](X, 5).metadata.num_warps == 2


def test_an_overriding_run_is_called(kernels):
    warm(lambda: kernels.plain[(1,)](X, 5))
    kernels.plain.run = lambda *args, **kwargs: (args, kwargs)
    assert kernels.plain[(1,)](X, n=5) == ((X,), {"grid": (1,), "warmup": False, "n": 5})


def test_a_subscript_that_was_wrapped_earlier_is_called(kernels, monkeypatch):
    tlaunch.uninstall()
    stock, seen = triton.KernelInterface.__getitem__, []
    traced = functools.wraps(stock)(lambda kernel, grid: seen.append(grid) or stock(kernel, grid))
    monkeypatch.setattr(triton.KernelInterface, "__getitem__", traced)
    with pytest.warns(RuntimeWarning, match="replaced KernelInterface.__getitem__"):
        assert tlaunch.install()
    warm(lambda: kernels.plain[(3,)](X, 5))
    assert seen == 2 * [(3,)] and all_fast(1)


def test_methods_and_handles_look_like_tritons(kernels):
    assert list(inspect.signature(kernels.plain.run).parameters) == ["args", "grid", "warmup", "kwargs"]
    assert kernels.plain.run.__name__ == "run" and type(kernels.plain) is triton.JITFunction
    function = warm(lambda: kernels.plain[(1,)](X, 5)).function
    registers = ctypes.c_int()
    rig.device.call("hipFuncGetAttribute", ctypes.byref(registers), 4, ctypes.c_void_p(function))
    assert type(pickle.loads(pickle.dumps(function))) is int and copy.deepcopy(function) is function


def test_uninstall_restores_everything(kernels):
    tlaunch.uninstall()
    stock_driver = triton.runtime.driver.active
    kernels.announced[(1,)](5)
    module = sys.modules["triton.backends.amd.driver"]
    owners = (triton.JITFunction, triton.runtime.Autotuner, triton.runtime.Heuristics, module.HIPDriver)
    owners += (triton.compiler.CompiledKernel,)

    def state():
        (binary,) = kernels.announced.device_caches[0][0].values()
        members = [dict(vars(owner)) for owner in (*owners, kernels.announced.device_caches[0][-1])]
        return members, stock_driver.launcher_cls, stock_driver.utils, module.HIPUtils, type(binary.run)

    before = state()
    assert tlaunch.install() and tlaunch.install()
    warm(lambda: kernels.announced[(1,)](5))
    ours = kernels.plain[(1,)](X, 5)
    assert state() != before
    tlaunch.uninstall()
    assert state() == before
    rig.device.take_launches()
    tlaunch.stats(reset=True)
    assert kernels.plain[(1,)](X, 5) is ours and type(ours.run) is module.HIPLauncher
    assert len(rig.device.take_launches()) == 1 and all_fast(0)
    rig.device.wait()


@pytest.mark.parametrize("change", ["version", "fork"])
def test_an_unknown_triton_gets_one_warning_and_stays_as_it_is(monkeypatch, change):
    run = triton.JITFunction.run
    if change == "version":
        monkeypatch.setattr(triton, "__version__", "3.99.0")
    else:
        monkeypatch.setattr(
            run, "__code__", run.__code__.replace(co_names=(*run.__code__.co_names, "novelty"))
        )
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert not tlaunch.install() and not tlaunch.install()
    assert ["3.99.0" in str(one.message) or "novelty" in str(one.message) for one in caught] == [True]
    assert triton.JITFunction.run is run


def test_threads_launch_on_their_own_streams(kernels):
    warm(lambda: kernels.plain[(1,)](X, 5))
    rig.device.take_launches()
    streams = {}

    def work(index):
        stream = ctypes.c_void_p()
        rig.device.call("hipStreamCreateWithFlags", ctypes.byref(stream), 0)
        streams[index] = rig.current.stream = stream.value
        for _ in range(300):
            kernels.plain[lambda meta: (index,)](X, index)

    threads = [threading.Thread(target=work, args=(index,)) for index in range(2, 6)]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)
    seen = sorted((one.grid[0], one.kernarg[8], one.stream) for one in rig.device.take_launches())
    assert seen == [(index, index, streams[index]) for index in range(2, 6) for _ in range(300)]
    assert all_fast(1201)


def test_a_captured_graph_outlives_its_kernel(kernels, monkeypatch):
    stream, graph, executable = (ctypes.c_void_p() for _ in range(3))
    rig.device.call("hipStreamCreateWithFlags", ctypes.byref(stream), 0)
    monkeypatch.setattr(rig.current, "stream", stream.value)
    rig.device.call("hipStreamBeginCapture", stream, 0)
    for _ in ("cold", "warm"):
        kernels.plain[(1,)](X, 5)
    kernels.plain.device_caches.clear()
    gc.collect()
    rig.device.call("hipStreamEndCapture", stream, ctypes.byref(graph))
    rig.device.take_launches()
    rig.device.call("hipGraphInstantiateWithFlags", ctypes.byref(executable), graph, ctypes.c_uint64(0))
    rig.device.call("hipGraphLaunch", executable, stream)
    rig.device.call("hipStreamSynchronize", stream)
    assert [launch.kernel for launch in rig.device.take_launches()] == ["plain", "plain"]


def run_alone(program, **environment):
    command = [sys.executable, "-c", f"import tlaunch\nassert tlaunch.install()\n{program}"]
    subprocess.run(command, env=os.environ | environment, cwd=Path(__file__).parent, check=True, timeout=100)


def test_no_compiler_forks_and_an_exit_during_launches(tmp_path):
    program = """
import os, sys, threading
def is_child():
    child = os.fork()
    assert child == 0 or os.waitpid(child, 0)[1] == 0
    return child == 0
if not is_child():  # the double, like a real runtime, works in a child only if the parent has not used it
    sys.exit()
import rig, kernels
def launch():
    kernels.plain[lambda meta: (1,)](rig.Tensor(rig.MEMORY), 5)
launch()
if is_child():  # a worker that drops the kernels which it inherited
    kernels.plain.device_caches.clear()
    sys.exit(len(rig.device.take_violations()))
launch()
assert len(rig.device.take_launches()) == 2
rig.device.set_recording(False)
threading.Thread(target=lambda: any(launch() for _ in iter(int, 1)), daemon=True).start()
while tlaunch.stats().fast < 100:
    pass
"""
    run_alone(program, CC="false", TRITON_CACHE_DIR=str(tmp_path))
    assert list(tmp_path.rglob("*.hsaco")) and not list(tmp_path.rglob("*.so"))


def test_a_grid_function_that_launches_without_end_raises():
    program = """
import pytest, rig, kernels
def launch(levels):
    def grid(meta):
        if levels > 1:
            launch(levels - 1)
        return (1,)
    kernels.plain[grid](rig.Tensor(rig.MEMORY), 5)
launch(1)
with pytest.raises(RecursionError, match="at most 200 launches"):
    launch(float("inf"))
assert len(rig.device.take_launches()) == 1
launch(200)
assert len(rig.device.take_launches()) == 200
"""
    run_alone(program)


def test_the_interpreter_is_left_alone():
    program = """
import rig, kernels, triton
seen = []
triton.heuristics({"BLOCK": lambda args: 8})(kernels.plain)[lambda meta: seen.append(meta) or (1,)](3, 5)
assert [meta["BLOCK"] for meta in seen] == [8]
assert rig.device.take_launches() == [] and tlaunch.stats() == tlaunch.Stats(0, {})
"""
    run_alone(program, TRITON_INTERPRET="1")
