"""The fast path remembers what it has read of Triton's objects. Each test changes one, once all is warm."""

import collections
import copy
import ctypes
import dataclasses
import gc
import sys
import weakref

import pytest
import rig
import tlaunch
import triton
from triton import knobs
from triton.tools.tensor_descriptor import TensorDescriptor

X = rig.Parameter(rig.MEMORY)


def settle(launch):
    """Often enough for every memo to fill, and for Python to specialise the code."""
    for _ in range(12):
        result = launch()
    rig.device.take_launches()
    tlaunch.stats(reset=True)
    assert launch() is result and tlaunch.stats(reset=True) == tlaunch.Stats(1, {})
    rig.device.take_launches()
    return result


def block_of(binary):
    return binary.src.constants[2,]


def tuner(kernel, blocks=(16, 32), key=("n",)):
    configs = [triton.Config({"BLOCK": block}) for block in blocks]
    return triton.autotune(configs, key=list(key), do_bench=lambda call, quantiles: [1.0] * 3)(kernel)


def set_attribute(function, value):
    function.debug = value


def set_item(function, value):
    vars(function)["debug"] = value


def replace_dictionary(function, value):
    function.__dict__ = vars(function) | {"debug": value}


def replace_class(function, value):
    function.__class__ = type("Other", (triton.JITFunction,), {"debug": property(lambda _: value)})


@pytest.mark.parametrize("change", [set_attribute, set_item, replace_dictionary, replace_class])
def test_an_attribute_changes(kernels, change):
    for value in 10 * (None, True):  # Python stores differently once it has specialised `change`
        change(kernels.plain, value)
        assert bool(kernels.plain[(1,)](X, 5).metadata.debug) == bool(value)
        settle(lambda: kernels.plain[(1,)](X, 5))


def test_a_class_changes_and_a_property_is_asked_every_time(kernels):
    kernels.plain.__class__ = kind = type("Other", (triton.JITFunction,), {})
    settle(lambda: kernels.plain[(1,)](X, 5))
    wanted = [True]
    kind.debug = property(lambda _: wanted[0])
    assert kernels.plain[(1,)](X, 5).metadata.debug
    settle(lambda: kernels.plain[(1,)](X, 5))
    wanted[0] = False
    assert not kernels.plain[(1,)](X, 5).metadata.debug


def test_a_hook_is_added(kernels, monkeypatch):
    seen = []
    settle(lambda: kernels.plain[(1,)](X, 5))
    kernels.plain.add_pre_run_hook(lambda *args, **kwargs: seen.append("pre-run"))
    kernels.plain[(1,)](X, 5)
    kernels.plain.pre_run_hooks.clear()

    def grid(meta):
        if rig.release() >= 5:
            knobs.runtime.launch_exit_hook.calls.append(lambda metadata: seen.append("exit"))
        else:
            monkeypatch.setattr(knobs.runtime, "launch_exit_hook", lambda metadata: seen.append("exit"))
        return (1,)

    if rig.release() >= 5:
        monkeypatch.setattr(knobs.runtime.launch_exit_hook, "calls", [])
    settle(lambda: kernels.plain[(1,)](X, 5))
    kernels.plain[grid](X, 5)
    assert seen == ["pre-run", "exit"]


@pytest.mark.parametrize("name", ["debug", "instrumentation_mode"])
def test_another_thread_sets_a_knob_during_a_first_call(kernels, monkeypatch, name):
    group, value = (knobs.runtime, True) if name == "debug" else (knobs.compilation, "other")
    if not hasattr(group, name):
        pytest.skip("this Triton has no such knob")

    def switch_threads(frame, event, _):
        if frame.f_code is triton.JITFunction.run.__wrapped__.__code__:
            if event == "call":
                monkeypatch.setitem(vars(group), name, value)
            elif event == "return":
                monkeypatch.undo()

    sys.setprofile(switch_threads)
    try:
        disturbed = kernels.plain[(1,)](X, 5)
    finally:
        sys.setprofile(None)
    assert settle(lambda: kernels.plain[(1,)](X, 5)) is not disturbed


def test_the_driver_changes(kernels):
    settle(lambda: kernels.plain[(1,)](X, 5))
    streams = [ctypes.c_void_p() for _ in range(2)]
    for stream in streams:
        rig.device.call("hipStreamCreateWithFlags", ctypes.byref(stream), 0)
    usual = triton.runtime.driver.active
    other = copy.copy(vars(usual).get("_obj", usual))
    triton.runtime.driver.set_active(other)
    try:
        for stream in streams:
            other.get_current_stream = lambda device, stream=stream: stream.value
            kernels.plain[(1,)](X, 5)
            assert [launch.stream for launch in rig.device.take_launches()] == [stream.value]
            settle(lambda: kernels.plain[(1,)](X, 5))
    finally:
        triton.runtime.driver.set_active(usual)


def test_a_compiled_kernel_is_replaced_or_given_another_launcher(kernels):
    other = settle(lambda: kernels.plain[(1,)](X, 5, BLOCK=8))
    binary = settle(lambda: kernels.plain[(1,)](X, 5))
    cache = kernels.plain.device_caches[0][0]
    cache.update(dict.fromkeys(cache, other))
    assert kernels.plain[(1,)](X, 5) is other is not binary
    settle(lambda: kernels.plain[(1,)](X, 5))
    seen = []
    setattr(other, "_run" if rig.release() >= 5 else "run", lambda *values: seen.append(values[:3]))
    kernels.plain[(7,)](X, 5)
    assert seen == [(7, 1, 1)] and rig.device.take_launches() == []


def test_nothing_is_kept_alive_and_a_new_function_may_take_an_old_address(kernels):
    def launch_new(block):
        tuned = tuner(triton.jit(kernels.plain.fn), [block])
        assert block_of(tuned[(1,)](X, 5)) == block
        return [weakref.ref(one) for one in (tuned, tuned.fn, settle(lambda: tuned[(1,)](X, 5)))]

    for block in 3 * (16, 32):
        references = launch_new(block)
        triton.jit(kernels.plain.fn)  # Triton 3.9 keeps the last function of each name
        gc.collect()
        assert [reference() for reference in references] == [None] * 3


def test_a_constexpr_changes_in_place(kernels):
    @dataclasses.dataclass
    class Mode:
        value: int

        def __hash__(self):
            return self.value << 48  # all in one slot of a dictionary, as any two may be

    mode = Mode(1)
    first = settle(lambda: kernels.switched[(1,)](X, mode, 8))
    mode.value = 2
    assert kernels.switched[(1,)](X, mode, 8) is not first
    settle(lambda: kernels.switched[(1,)](X, mode, 8))


def test_classes_made_for_one_call_do_not_pile_up(kernels):
    classes = weakref.WeakSet()
    for _ in range(1200):
        classes.add(pair := collections.namedtuple("Pair", "a b"))
        kernels.nested[(0,)](pair(5, 7))
    gc.collect()
    assert len(classes) < 600
    settle(lambda: kernels.nested[(0,)](pair(5, 7)))


def test_an_autotuner_takes_turns_between_keys(kernels):
    tuned = tuner(kernels.plain)
    calls = [(X, 5), (X, 7), (rig.Parameter(rig.MEMORY, rig.FP16), 5), (rig.Tensor(rig.MEMORY, rig.U8), 5)]
    for arguments in calls:
        tuned[(1,)](*arguments)
    for chosen in ((0, 1, 1, 0), (1, 0, 1, 1), (0, 0, 0, 1)):
        configs = [tuned.configs[index] for index in chosen]
        tuned.cache.update(zip(list(tuned.cache), configs, strict=True))
        for arguments, config in 5 * list(zip(calls, configs, strict=True)):
            assert block_of(tuned[(1,)](*arguments)) == config.kwargs["BLOCK"]
            assert tuned.best_config is config


@pytest.mark.parametrize("values", [(5, 2**70, 2**71), (0.5, 1.5), (None, True, False), ("a", "b", "c " * 2)])
def test_each_value_of_a_key_is_tuned_apart(kernels, values):
    tuned = tuner(kernels.switched, key=["MODE"])
    for count, value in enumerate(values, 1):
        settle(lambda value=value: tuned[(1,)](X, MODE=value))
        assert len(tuned.cache) == count


def test_an_autotuner_or_its_config_changes(kernels):
    tuned = tuner(kernels.plain)

    def launch():
        return tuned[(1,)](X, 5)

    settle(launch)
    config = tuned.best_config
    config.kwargs["BLOCK"] = 8
    assert block_of(launch()) == 8
    settle(launch)
    config.num_warps = 2
    assert launch().metadata.num_warps == 2
    settle(launch)
    config.pre_hook = lambda arguments: config.kwargs.update(BLOCK=arguments["BLOCK"] ^ 24)
    assert [block_of(launch()) for _ in range(6)] == 3 * [16, 8]
    config.pre_hook = None
    settle(launch)
    tuned.best_config = None
    assert launch() and tuned.best_config is config
    settle(launch)
    tuned.keys[0] = "absent"
    assert launch() and len(tuned.cache) == 2
    settle(launch)
    del tuned.configs[0]
    assert block_of(launch()) == 32
    settle(launch)
    tuned.configs[0] = config
    assert block_of(launch()) == 8
    settle(launch)
    tuned.fn = triton.heuristics({"num_ctas": lambda _: 1 / 0})(kernels.plain)
    with pytest.raises(ZeroDivisionError):
        launch()


@pytest.mark.parametrize("on_class", [False, True])
def test_all_kwargs_is_replaced(kernels, monkeypatch, on_class):
    tuned = tuner(kernels.plain)
    settle(lambda: tuned[(1,)](X, 5))
    wanted = {"BLOCK": 8}
    monkeypatch.setattr(triton.Config if on_class else tuned.best_config, "all_kwargs", lambda *_: wanted)
    assert block_of(settle(lambda: tuned[(1,)](X, 5))) == 8
    wanted["BLOCK"] = 32
    assert block_of(tuned[(1,)](X, 5)) == 32


def test_a_plain_tensor_is_read_through_libtorch(kernels, monkeypatch):
    settle(lambda: kernels.plain[(1,)](X, 5))
    moved = rig.Parameter(rig.MEMORY)
    monkeypatch.setattr(rig.Tensor, "data_ptr", None)

    def grid(meta):
        moved.__init__(rig.MEMORY + 32)
        return (1,)

    kernels.plain[(1,)](moved, 5)
    kernels.plain[grid](moved, 5)
    addresses = [int.from_bytes(launch.kernarg[:8], "little") for launch in rig.device.take_launches()]
    assert addresses == [rig.MEMORY, rig.MEMORY + 32]
    monkeypatch.undo()

    host = ctypes.create_string_buffer(64)
    with pytest.raises(ValueError, match="cpu tensor"):
        kernels.plain[(1,)](rig.Parameter(ctypes.addressof(host) + 15 & -16, device=(1, 0)), 5)
    moved.fields = b""  # libtorch gives no address
    moved.data_ptr = lambda: 1 / 0
    with pytest.raises(ZeroDivisionError):
        kernels.plain[(1,)](moved, 5)


def test_a_descriptor_of_any_make_gives_the_same_bytes(kernels):
    def made(kind=TensorDescriptor):
        return kind(X, [16, 32], [32, 1], [8, 32])

    reordered, extended = made(), made()
    vars(reordered)["shape"] = vars(reordered).pop("shape")
    extended.note = 1
    computed = made(kind := type("Computed", (TensorDescriptor,), {}))
    settle(lambda: kernels.copies[(1,)](computed))
    computed.shape = [1, 1]
    kind.shape = property(lambda _: (16, 32))
    for descriptor in (computed, made(), reordered, extended):
        kernels.copies[(1,)](descriptor)
    first, *others = rig.device.take_launches()
    assert others == 3 * [first] and tlaunch.stats() == tlaunch.Stats(4, {})
