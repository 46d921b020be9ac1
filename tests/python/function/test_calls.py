"""Calls that stay in C++."""

import copy
import ctypes
import gc
import inspect
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor

import on_the_double as rig
import pytest
import tlaunch
import torch
import triton
from wrappers import Model, Pair, assert_same, axpy, axpy_kernel, chain, counts, no_python, sample, warm


@tlaunch.function
def decorated(x):
    return axpy(x, x)


def test_a_warm_call_runs_no_python_and_never_reuses_a_result():
    fast = warm(axpy, sample(100), sample(100))
    x, y, z = sample(100), sample(100), sample(100)
    with no_python():
        first, second = fast(x, y), fast(y, z)
    assert_same((first, second), (2 * x + y, 2 * y + z))
    assert first._base is None and first.resize_(1000).numel() == 1000  # from the allocator itself


def test_sizes_and_numbers_that_change_stop_needing_new_paths():
    fast = tlaunch.function(axpy)
    for size in range(3, 60):
        x, y = sample(size, 3), sample(size, 3)
        assert_same(fast(x, y, scale=size / 2), size / 2 * x + y)
    assert counts(fast)[1]["first call"] <= 3


def test_results_keep_their_structure_and_aliasing():
    def nested(pair, options):
        x, y = pair
        out = axpy(x, y, options["scale"])
        views = [x[1:].t(), out[:, 2], out.view(torch.int32)]
        return {
            "same": (x, out, out),
            "views": views,
            "pair": Pair(out.shape, x.shape[0] * 2),
            3: (None, x.dtype),
        }

    fast = warm(nested, Pair(sample(4, 6), sample(4, 6)), {"scale": 3.0})
    x, y = sample(5, 6)[1:], sample(4, 6)
    fast(Pair(x, y), {"scale": 3.0})
    counts(fast)
    got = fast(Pair(x, y), {"scale": 3.0})
    assert counts(fast) == (1, {})
    assert_same(got, nested(Pair(x, y), {"scale": 3.0}))
    out = got["same"][1]
    assert got["same"][0] is x and got["same"][2] is out
    assert [one.data_ptr() for one in got["views"]] == [x[1].data_ptr(), out.data_ptr() + 8, out.data_ptr()]
    versions = x._version, out._version
    for view in got["views"]:
        view.zero_()
    assert (x._version, out._version) == (versions[0] + 1, versions[1] + 2)


def test_the_kind_of_a_call_has_all_that_the_function_can_tell():
    def tell(x, y, mode, **more):
        state = torch.is_grad_enabled(), torch.is_inference_mode_enabled(), torch.get_default_dtype()
        returned = list(mode) if type(mode) is list else mode  # The very list would run in Python.
        return axpy(x, y), x is y, x.requires_grad, returned, repr(mode), list(more), state

    fast, x, y = tlaunch.function(tell), sample(8), sample(8)
    needy = sample(8).requires_grad_()

    def compare(*args, **kwargs):
        for _ in range(2):
            assert_same(fast(*args, **kwargs), tell(*args, **kwargs))
        assert counts(fast) == (1, {"first call": 1})

    for mode in ("a", "b", b"a", True, 1, None, torch.int8, [1], (1,), torch.Size([1])):
        compare(x, y, mode)
    compare(x, x, "a")
    compare(x, y, "a", p=None, q=None)
    compare(x, y, "a", q=None, p=None)
    with torch.no_grad():
        compare(x, y, "a")
        compare(needy, y, "a")
    with torch.inference_mode():
        compare(x, y, "a")
    torch.set_default_dtype(torch.float64)
    try:
        compare(x, y, "a")
    finally:
        torch.set_default_dtype(torch.float32)
    fast(x, y, "".join(["a"] * 1 + [""])), fast(x, y, torch.Size([1]))  # equal, but other objects
    assert counts(fast) == (2, {})


def test_a_default_device_is_no_obstacle():
    def make(x):
        return axpy(x, torch.zeros(x.shape))

    with torch.device(rig.DEVICE):
        warm(make, sample(8))


def test_written_inputs_have_their_versions_raised():
    x, y, out = sample(8), sample(8), sample(8)
    fast = warm(axpy, x, y, out=out)
    before = [one._version for one in (x, y, out)]
    assert fast(x, y, out=out) is out
    assert [one._version for one in (x, y, out)] == [before[0], before[1], before[2] + 1]
    with torch.inference_mode():
        warm(axpy, x, y, out=sample(8))


def test_a_module_stays_usable_and_what_it_holds_is_read_at_each_call():
    model, x = Model(), sample(32)
    with torch.no_grad():
        fast = warm(model, x)
        assert fast.state_dict().keys() == {"bias"} and fast.bias is model.bias
        model.bias.add_(1)
        assert_same(fast(x), model(x))
        model.bias.data = sample(32)
        assert_same(fast(x), model(x))
        fast.bias = torch.nn.Parameter(sample(32))
        model.scale = float("3")
        assert_same(fast(x), model(x))
        assert counts(fast) == (3, {})
        model.scale = 5.0
        assert_same([fast(x), fast(x)], [5 * x + model.bias] * 2)
        hook = model.register_forward_hook(lambda module, inputs, out: axpy(out, out))
        assert_same(fast(x), model(x))
        hook.remove()
        assert_same(fast(x), model(x))


def test_a_wrapped_module_is_a_part_of_its_parent():
    plain, x = torch.nn.Sequential(Model(), Model()), sample(32)
    fast = tlaunch.function(plain)
    parent = torch.nn.Sequential(fast).requires_grad_(False)
    assert list(parent.state_dict()) == ["0.0.bias", "0.1.bias"] and len(fast) == 2 and fast[1] is plain[1]
    assert fast.to(rig.DEVICE).eval() is fast and not plain.training and repr(fast) == repr(plain)
    assert_same(parent(x), expected := plain(x))
    with no_python():
        got = fast(x)
    assert_same(got, expected)
    for copied in (copy.deepcopy(parent), pickle.loads(pickle.dumps(parent))):
        copied[0][1].bias.add_(1)
        counts(fast)
        assert_same([copied(x), copied(x), parent(x)], [expected + 1, expected + 1, expected])
        assert counts(fast) == (2, {"first call": 1})
    compiled = torch.compile(
        torch.nn.Sequential(tlaunch.function(torch.nn.ReLU())), backend="eager", fullgraph=True
    )
    assert_same(compiled(x), x.relu())
    weights = weakref.ref(plain[0].bias)
    del plain, fast, parent
    gc.collect(), gc.collect()
    assert weights() is None


def test_the_precision_of_matrix_products_is_a_part_of_the_kind():
    matmul, x = torch.backends.cuda.matmul, sample(8)
    fast = tlaunch.function(lambda x: axpy(x, x, 2.0 if matmul.fp32_precision == "tf32" else 1.0))
    try:
        for name, values in (("allow_tf32", (True, False)), ("fp32_precision", ("tf32", "ieee"))):
            for value, factor in [*zip(values, (3, 2), strict=True)] * 2:
                setattr(matmul, name, value)
                assert_same(fast(x), factor * x)
    finally:
        matmul.allow_tf32 = False
    assert counts(fast)[0] == 4


def test_a_method_binds_and_does_not_keep_its_object_alive():
    class Decorated(Model):
        @tlaunch.function
        def forward(self, x):
            return axpy(x, self.bias, self.scale)

    models, x = [Decorated() for _ in range(2)], sample(32)
    with torch.no_grad():
        for model in models * 2:
            assert_same(model(x), 3 * x + model.bias)
    assert counts(Decorated.forward) == (2, {"first call": 2})
    weights = weakref.ref(model.bias)
    del model, models
    gc.collect(), gc.collect()
    assert weights() is None


def test_a_cycle_through_a_function_is_collected():
    model = Model().requires_grad_(False)
    model.forward = warm(model.forward, sample(32))
    model(sample(32))
    alive = weakref.ref(model)
    del model
    gc.collect()
    assert alive() is None


def test_it_passes_for_the_function():
    fast = tlaunch.function(axpy)
    assert (fast.__name__, fast.__doc__, fast.__module__) == ("axpy", axpy.__doc__, "wrappers")
    assert fast.__wrapped__ is axpy and inspect.signature(fast) == inspect.signature(axpy)
    assert pickle.loads(pickle.dumps(decorated)) is decorated and copy.deepcopy(fast) is fast
    model, x = Model().requires_grad_(False), sample(32)
    assert_same(pickle.loads(pickle.dumps(tlaunch.function(model)))(x), model(x))
    model.forward = tlaunch.function(model.forward)
    other = copy.deepcopy(model)
    other.bias.zero_()
    assert_same(other(x), 3 * x)
    with pytest.raises(TypeError, match="expected a callable, got int"):
        tlaunch.function(3)


def test_a_new_tuning_key_runs_the_autotuner_once():
    configs = [triton.Config({"BLOCK": block}, num_warps=1) for block in (64, 128)]
    tuned = triton.autotune(configs, key=["n"])(axpy_kernel)

    def wrapper(x):
        out = torch.empty_like(x)
        tuned[lambda meta: (triton.cdiv(x.numel(), meta["BLOCK"]),)](x, x, out, 2.0, x.numel())
        return out

    fast = tlaunch.function(wrapper)
    for size in (100, 200) * 3:
        x = sample(size)
        assert_same(fast(x), 3 * x)
    assert len(tuned.cache) == 2 and counts(fast) == (4, {"first call": 2})


def test_an_inner_function_becomes_part_of_the_outer():
    inner = warm(axpy, sample(8), sample(8))

    def outer(x, y):
        return inner(inner(x, y), y)

    fast, x, y = tlaunch.function(outer), sample(8), sample(8)
    assert_same([fast(x, y), fast(x, y)], [4 * x + 3 * y] * 2)
    counted = tlaunch.stats(by_kernel=True).kernels
    assert "axpy" not in counted and counted[outer.__qualname__].fast == 1


def test_threads_call_at_once():
    fast = tlaunch.function(chain)

    def work(seed):
        for step in range(40):
            x, y = sample(10 + (seed + step) % 7), sample(10 + (seed + step) % 7)
            assert_same(fast(x, y), 720 * x + 1237 * y)

    work(0)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(work, range(4)))
        assert counts(fast)[0] >= 190
        fast = tlaunch.function(chain)  # and while it is being learnt
        list(threads.map(work, range(4)))


def test_it_needs_no_install():
    tlaunch.uninstall()
    try:
        warm(axpy, sample(8), sample(8))
    finally:
        tlaunch.install()


@pytest.mark.parametrize("fullgraph", [False, True])
def test_under_torch_compile(fullgraph):
    def plain(x):
        return x * 2 if fullgraph else torch.compiler.disable(axpy)(x, x)

    class Holder(torch.nn.Module):
        @tlaunch.function
        def forward(self, x):
            return plain(x)

    fast, holder, x = tlaunch.function(plain), Holder(), sample(8)
    compiled = torch.compile(lambda x: holder(fast(x + 1)) - 1, backend="eager", fullgraph=fullgraph)
    for _ in range(3):
        assert_same(compiled(x), plain(plain(x + 1)) - 1)
    assert counts(fast)[0] == (0 if fullgraph else 2)  # What it can trace, it compiles itself.
    assert_same(torch.compile(fast, backend="eager", fullgraph=fullgraph)(x), plain(x))


if rig.IS_DOUBLE:
    import shared_double

    def graph_launches():
        return rig.double.library.hip_double_calls(b"hipGraphLaunch")

    @pytest.fixture
    def stream():
        made = ctypes.c_void_p()
        rig.double.call("hipStreamCreateWithFlags", ctypes.byref(made), 1)
        yield made
        shared_double.current.stream = 0

    def test_a_long_function_runs_as_a_graph_on_the_current_stream(stream):
        fast, before = warm(chain, sample(8), sample(8)), graph_launches()
        shared_double.current.stream = stream.value
        for _ in range(5):
            x, y = sample(8), sample(8)
            assert_same(fast(x, y), 720 * x + 1237 * y)
        assert graph_launches() - before == 4
        assert {launch.stream for launch in rig.double.launches()[-30:]} == {stream.value}

    def test_inside_a_capture_its_launches_join_the_users_graph(stream):
        x, y = sample(8), sample(8)
        fast, graph = warm(chain, x, y), ctypes.c_void_p()
        shared_double.current.stream = stream.value
        fast(x, y), fast(x, y)
        before = graph_launches()
        rig.double.call("hipStreamBeginCapture", stream, 0)
        fast(x, y)
        rig.double.call("hipStreamEndCapture", stream, ctypes.byref(graph))
        assert graph_launches() == before and counts(fast) == (3, {})
        rig.double.call("hipGraphDestroy", graph)

    def test_a_failed_launch_raises_and_the_next_call_works():
        x, y = sample(8), sample(8)
        fast = warm(axpy, x, y)
        rig.double.library.hip_double_fail(b"hipModuleLaunchKernel", ctypes.c_long(0), 719)
        with pytest.raises(RuntimeError, match=r"function 'axpy'.*wrappers.py:\d+"):
            fast(x, y)
        assert_same(fast(x, y), 2 * x + y)

else:

    @pytest.mark.parametrize("is_warm", [True, False])
    def test_inside_the_users_graph_capture(is_warm):
        x, y, graph = sample(1000), sample(1000), torch.cuda.CUDAGraph()
        fast = warm(chain, x, y) if is_warm else tlaunch.function(chain)
        chain(x, y)
        with torch.cuda.graph(graph):
            out = fast(fast(x, y), y)
        assert counts(fast)[0] == 1 + is_warm
        del fast
        gc.collect()
        x.copy_(sample(1000))
        graph.replay()
        assert_same(out, chain(chain(x, y), y))

    def test_it_runs_on_the_current_stream():
        x, y, side = sample(1000), sample(1000), torch.cuda.Stream()
        fast = warm(chain, x, y)
        torch.cuda.synchronize()
        with torch.cuda.stream(side):
            for _ in range(4):
                torch.cuda._sleep(10_000_000)
                x.add_(1)
                assert_same(fast(x, y), 720 * x + 1237 * y)
        assert counts(fast) == (4, {})

    def test_a_lack_of_memory_is_pytorchs_own_error():
        def grow(x, size):
            return axpy(x, x, out=x.new_empty(size))

        fast, x = tlaunch.function(grow), sample(8)
        for size in (100, 200, 300):
            fast(x, size)
        with pytest.raises(torch.OutOfMemoryError):
            fast(x, 1 << 40)
