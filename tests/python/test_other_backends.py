"""The classes for triton-shared, triton-cpu and triton-ascend, called as those projects call their own."""

import ctypes
import os
import platform
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import numpy
import pytest
import triton
from tlaunch.launchers import triton_ascend, triton_cpu, triton_shared

LOWERED = Path(__file__).parents[1] / "cpu" / "fixtures" / platform.machine()
ADD = SimpleNamespace(
    fn=SimpleNamespace(arg_names=["x", "y", "out", "n", "BLOCK"], constexprs=[4]),
    signature={"x": "*fp32", "y": "*fp32", "out": "*fp32", "n": "i32", "BLOCK": "constexpr"},
    constants={(4,): 1024},
)
# Before Triton 3.3, constexprs were not in the signature, and a folded argument kept its type.
OLD_ADD = SimpleNamespace(
    fn=SimpleNamespace(arg_names=["x", "y", "out", "stride", "n", "BLOCK"]),
    signature={0: "*fp32", 1: "*fp32", 2: "*fp32", 3: "i32", 4: "i32"},
    constants={"stride": 1, 5: 1024},
)
NPU_IMAGE = b"add ffts args=p,p,p,i32 run=vector_add\nnarrow ffts args=i8,bf16"


def load(driver, src, metadata, image, device):
    launcher = driver.launcher_cls(src, metadata)
    _, function, *_ = driver.utils.load_binary(metadata.name, image, 0, device)

    def launch(grid, *arguments, stream=None, packed=None, hooks=(None, None)):
        launcher(grid, 1, 1, stream, function, packed, "metadata", *hooks, *arguments)

    return launch


def host(array):
    return SimpleNamespace(data_ptr=lambda: array.ctypes.data)


@pytest.mark.parametrize(("src", "rest"), [(ADD, (1500, 1024)), (OLD_ADD, (1, 1500))])
@pytest.mark.parametrize("project", [triton_shared, triton_cpu])
def test_a_cpu_kernel_runs_between_its_hooks(project, src, rest):
    path = LOWERED / "vector_add.o" if project is triton_shared else Path(os.environ["TRITON_CPU_KERNELS"])
    driver = project.Driver()
    launch = load(
        driver, src, SimpleNamespace(name="vector_add"), path.read_bytes(), driver.get_current_device()
    )
    x, out, events = numpy.arange(2048, dtype="f4"), numpy.zeros(2048, "f4"), []
    with pytest.raises(TypeError, match="argument 1"):
        launch(2, host(x), object(), host(out), *rest, hooks=(pytest.fail, pytest.fail))
    launch(
        2, host(x), x.ctypes.data, host(out), *rest, hooks=2 * [lambda given: events.append((given, out[1]))]
    )
    assert out.tolist() == [*range(0, 3000, 2), *548 * [0]]
    assert events == [("metadata", 0), ("metadata", 2)]
    with pytest.raises(RuntimeError, match="kernel 'absent'"):
        driver.utils.load_binary("absent", path.read_bytes(), 0, 0)


def test_assembly_is_linked_once(monkeypatch):
    image, src = (LOWERED / "grid.s").read_bytes(), SimpleNamespace(signature={})
    load(triton_shared.Driver(), src, SimpleNamespace(name="no_parameters"), image, "cpu")(3)
    with pytest.raises(RuntimeError, match="failed"):
        triton_shared.Utils().load_binary("k", b"no such instruction", 0, "cpu")
    monkeypatch.setattr(subprocess, "run", pytest.fail)
    load(triton_shared.Driver(), src, SimpleNamespace(name="no_parameters"), image, "cpu")(3)


def test_the_cpu_driver_describes_the_host():
    driver = triton_shared.Driver()
    assert driver.utils is triton_shared.Utils() and not driver.is_active()
    assert (driver.get_current_target().backend, driver.get_current_stream("cpu")) == ("cpu", None)
    assert driver.utils.get_device_properties("cpu")["multiprocessor_count"] == len(os.sched_getaffinity(0))
    assert [*map(driver.map_python_to_cpp_type, ("*fp16", "u8", "i1", "fp32"))] == [
        "void*",
        "uint8_t",
        "int32_t",
        "float",
    ]
    with pytest.raises(ValueError, match="expected 'cpu', got 0"):
        driver.set_current_device(0)


@pytest.mark.parametrize("project", [triton_shared, triton_cpu])
def test_tritons_autotuner_picks_the_faster_config_on_a_cpu_driver(project, monkeypatch):
    monkeypatch.setattr(triton.runtime.driver, "_active", project.Driver())

    def run(*, seconds, **_):
        time.sleep(seconds)

    def do_bench(call, quantiles):
        return triton.runtime.driver.active.get_benchmarker()(call, warmup=0, rep=1, quantiles=quantiles)

    configs = [triton.Config({"seconds": seconds}) for seconds in (0.2, 0)]
    tuner = triton.autotune(configs, key=[], do_bench=do_bench)(
        SimpleNamespace(fn=run, run=run, arg_names=[])
    )
    tuner.run()
    assert tuner.best_config is configs[1]
    assert min(tuner.configs_timings[configs[0]]) >= 200


DESCRIPTOR = SimpleNamespace(signature={"tile": "tensordesc<fp32[8]>"})


def descriptor_of(array):
    return SimpleNamespace(base=host(array), shape=[8], strides=[1], padding="nan", round_f32_to_tf32=True)


def test_triton_cpu_takes_no_descriptor():
    image = Path(os.environ["TRITON_CPU_KERNELS"]).read_bytes()
    launch = load(triton_cpu.Driver(), DESCRIPTOR, SimpleNamespace(name="vector_add"), image, 0)
    with pytest.raises((TypeError, RuntimeError), match="triton-cpu passes no descriptor"):
        launch(1, descriptor_of(numpy.zeros(8, "f4")))


@pytest.mark.parametrize(("release", "flags"), [("3.6.0", "bool nan"), ("3.7.0", "bool nan, bool tf32")])
def test_a_triton_shared_descriptor_has_the_flags_of_its_release(release, flags, monkeypatch):
    source = f"""extern "C" void k(long, int** base, long, long, {flags}, int shape, long, int programs) {{
                   base[1][0] = 100 * shape + programs;
                 }}"""
    command = ["c++", "-S", "-x", "c++", "-", "-o", "-"]
    assembly = subprocess.run(command, input=source.encode(), capture_output=True, check=True).stdout
    monkeypatch.setattr(triton, "__version__", release)
    out = numpy.zeros(8, "i4")
    descriptor = descriptor_of(out)
    descriptor.round_f32_to_tf32 = "tf32" in flags
    load(triton_shared.Driver(), DESCRIPTOR, SimpleNamespace(name="k"), assembly, "cpu")(3, descriptor)
    assert out[0] == 803


class NpuLaunch(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("block", ctypes.c_void_p),
        ("bytes", ctypes.c_uint32),
        ("blocks", ctypes.c_uint32),
        ("stream", ctypes.c_void_p),
        ("device", ctypes.c_int32),
    )


@pytest.fixture
def npu():
    double = ctypes.CDLL(f"{os.environ['ASCEND_HOME_PATH']}/lib64/libprofapi.so")
    double.npu_double_take_violations.restype = double.npu_double_take_profile.restype = ctypes.c_char_p
    double.npu_double_launch_at.restype = NpuLaunch
    assert double.rtSetDevice(0) == 0
    yield double
    assert double.npu_double_take_violations() == b""


def load_npu(name, src):
    target = SimpleNamespace(backend="npu", arch="Ascend910B4")
    metadata = SimpleNamespace(name=f"{name} aiv", mix_mode="aiv", target=target, workspace_size=-1)
    return load(triton_ascend.Driver(), src, metadata, NPU_IMAGE, 0)


def test_an_npu_kernel_runs_and_its_shapes_reach_the_profiler(npu):
    array, address, size = numpy.arange(1500, dtype="f4"), ctypes.c_void_p(), ctypes.c_uint64(6000)
    on_host = ctypes.c_void_p(array.ctypes.data)
    assert (
        npu.rtMalloc(ctypes.byref(address), size, 2, 0) == npu.rtMemcpy(address, size, on_host, size, 1) == 0
    )
    x = SimpleNamespace(data_ptr=lambda: address.value, shape=(30, 50))
    launch = load_npu("add", ADD)
    npu.npu_double_profile(1, ctypes.c_uint64(0x2))
    launch(2, x, x, x, 1500, 1024)
    npu.npu_double_profile(2, ctypes.c_uint64(0x2))
    assert npu.rtDeviceSynchronize() == npu.rtMemcpy(on_host, size, address, size, 2) == 0
    assert array.tolist() == [*range(0, 3000, 2)]
    assert npu.npu_double_take_profile().count(b"30x50") == 3


@pytest.mark.parametrize(("name", "mode"), [("add_aiv aiv", ()), ("add_aiv_aiv", ()), ("add_aiv", ("aiv",))])
def test_each_release_of_triton_ascend_names_its_kernel(npu, name, mode):
    target = SimpleNamespace(backend="npu", arch="Ascend910B4")
    metadata = SimpleNamespace(name=name, kernel_name="add_aiv", mix_mode="aiv", target=target)
    launcher = triton_ascend.Launcher(SimpleNamespace(signature={}), metadata)
    module, function, *_ = triton_ascend.Utils().load_binary(name, b"add_aiv ffts", 0, 0, *mode)
    launcher(2, 1, 1, None, function, None, None, None, None)
    assert npu.npu_double_launch_at(npu.npu_double_launch_count() - 1).name.startswith(b"add_aiv_")
    triton_ascend.Utils().unload_module(module)


def test_the_installed_triton_ascend_says_whether_blocks_are_mapped(npu, monkeypatch):
    def launch(image):
        target = SimpleNamespace(backend="npu", arch="Ascend910B4")
        metadata = SimpleNamespace(name="k aiv", mix_mode="aiv", target=target)
        load(triton_ascend.Driver(), SimpleNamespace(signature={}), metadata, image, 0)(100)
        return npu.npu_double_launch_at(npu.npu_double_launch_count() - 1).blocks

    with pytest.raises(ValueError, match="TRITON_ALL_BLOCKS_PARALLEL"):
        launch(b"k ffts")
    utils = SimpleNamespace(
        _is_auto_map_parallel_blocks_enabled=lambda: True, _DEPRECATED_ASCEND_ENV_VARS={"TRITON_ASCEND_ARCH"}
    )
    monkeypatch.setitem(sys.modules, "triton.backends.ascend.utils", utils)
    assert launch(b"k ffts auto_map") == 40
    monkeypatch.setenv("TRITON_ASCEND_ARCH", "Ascend310B4")
    assert triton_ascend.Driver().get_current_target().arch == "Ascend910B4"


def test_npu_scalars_are_rounded_and_signed(npu):
    load_npu("narrow", SimpleNamespace(signature={"small": "i8", "brain": "bf16"}))(1, -113, 0.1)
    block = ctypes.string_at(npu.npu_double_launch_at(npu.npu_double_launch_count() - 1).block, 30)
    assert (block[24], block[28:]) == (0x8F, b"\xcd\x3d")


def test_register_only_mode_keeps_the_shapes(npu, monkeypatch):
    monkeypatch.setenv("TRITON_REGISTER_TENSOR_MSPROF", "1")
    packed, x = {}, SimpleNamespace(data_ptr=lambda: 0, shape=(3, 4))
    load_npu("add", ADD)(0, x, None, x, 5, 1024, packed=packed)
    assert packed == {"tensor_params_shape": [[3, 4], [3, 4]]}


def test_the_npu_driver_describes_the_chip_and_asks_the_framework(npu, monkeypatch):
    framework = SimpleNamespace(
        current_device=lambda: 1, current_stream=lambda device: SimpleNamespace(npu_stream=device)
    )
    monkeypatch.setitem(sys.modules, "torch_npu", SimpleNamespace(npu=framework))
    driver = triton_ascend.Driver()
    assert (driver.get_current_device(), driver.get_current_stream(7)) == (1, 7)
    assert driver.get_current_target().arch == "Ascend910B4"
    assert driver.utils.get_device_properties(0) == {
        "max_shared_mem": 1,
        "num_aicore": 20,
        "num_vectorcore": 40,
    }
    assert (driver.utils.get_aicore_num(), driver.utils.get_aivector_core_num()) == (20, 40)
    for value in (5, 6, 5):
        driver.utils.set_device_limit(0, "STACK_SIZE", value)
        assert npu.npu_double_limit(0, 3) == value
    with pytest.raises(ValueError, match="expected one of"):
        driver.utils.set_device_limit(0, "HEAP", 1)
    with pytest.raises(ValueError, match="mix mode"):
        driver.utils.load_binary("add", NPU_IMAGE, 0, 0)
