"""Our launcher and utils, on either double: what they send, what they refuse, and what they keep."""

import contextlib
import ctypes
import gc
import re
import struct
import sys
from random import Random

import pytest
import rig
import tlaunch
import triton
from triton.tools.tensor_descriptor import TensorDescriptor

X = rig.Tensor(rig.MEMORY)
HOST = ctypes.create_string_buffer(64)
ON_HOST = rig.Tensor(ctypes.addressof(HOST) + 15 & -16, device=(1, 0))


class Broken(rig.Buffer):
    def data_ptr(self):
        raise LookupError("no storage")


def only_on(backend):
    """The case belongs to that backend's run of this file, and is no part of the other's."""
    return lambda case: case if backend == rig.BACKEND else None


def sent(layout):
    """The leading parameters of the only launch."""
    (launch,) = rig.device.take_launches()
    if rig.BACKEND == "hip":
        return struct.unpack_from(layout, launch.kernarg)
    return tuple(struct.unpack(code, value)[0] for code, value in zip(layout, launch.arguments, strict=False))


def test_scalars_have_tritons_bits_and_a_negative_i8_launches(kernels):
    for _ in ("cold", "warm"):
        kernels.narrow[(1,)](-113, 2**32 - 1, 42.0, 1.01171875, 0.125)
        assert sent("BIHHI") == (0x8F, 2**32 - 1, 0x5140, 0x3F81, 0x3E000000)


@pytest.mark.parametrize(
    ("arguments", "kind", "words"),
    [
        ((128, 0, 0.0, 0.0, 0.0), OverflowError, r"argument 0 'small' \(i8\): expected -128 to 127, got 128"),
        ((0, -16, 0.0, 0.0, 0.0), OverflowError, "'unsigned' .*expected 0 to 4294967295, got -16"),
        ((0, 0, 70000.0, 0.0, 0.0), OverflowError, "'half' .*got 70000"),
        ((0, 0, "1", 0.0, 0.0), TypeError, "'half' .*expected a number, got str"),
    ],
)
def test_a_bad_scalar_is_refused_before_anything_happens(kernels, monkeypatch, arguments, kind, words):
    monkeypatch.setattr(triton.knobs.runtime, "launch_enter_hook", pytest.fail)
    with pytest.raises(kind, match=f"kernel 'narrow': .*{words}"):
        kernels.narrow[(1,)](*arguments)
    assert rig.device.take_launches() == []


def test_bad_pointers_and_grids_are_refused(kernels):
    binary = kernels.plain[(1,)](X, 1)
    rig.device.take_launches()
    for launch, kind, words in (
        (
            lambda: kernels.plain[(1,)](ON_HOST, 1),
            ValueError,
            r"\(at 0\) cannot be accessed from Triton \(cpu tensor\?\)",
        ),
        (lambda: kernels.plain[(1,)](Broken(0), 1), LookupError, "no storage"),
        (lambda: kernels.plain[-1, -1](X, 1), ValueError, "grid axis x: expected 0 to"),
        (lambda: kernels.plain[(2**70,)](X, 1), ValueError, "grid axis x"),
        (lambda: kernels.plain[(1.5,)](X, 1), TypeError, "float"),
        (lambda: kernels.plain[()](X, 1), IndexError, "out of range"),
        (lambda: binary[1, 1, 1](object(), 1, 64), TypeError, r"'out' .*data_ptr\(\).*got object"),
        (lambda: binary[1, 1, 1](X, 1), TypeError, "expected 3 arguments, got 2"),
        (
            lambda: binary[1, 1, 1](X, 5, 64),
            ValueError,
            "'n' .*expected 1, which the binary has folded in, got 5",
        ),
        (lambda: binary[1, 1, 1](rig.Tensor(rig.MEMORY + 4), 1, 64), ValueError, "'out' .*a multiple of 16"),
    ):
        with pytest.raises(kind, match=words):
            launch()
    assert rig.device.take_launches() == []
    for address, argument in ((0, None), (rig.MEMORY, rig.MEMORY)):
        binary[1, 1, 1](argument, 1, 64)
        assert sent("Q") == (address,)


def test_a_bool_takes_only_0_and_1(kernels):
    with pytest.raises(OverflowError, match=r"'flag' .*expected 0 to 1, got 3"):
        kernels.flagged[(1,)](3)
    assert rig.device.take_launches() == []


@only_on("hip")
def test_an_empty_descriptor_excuses_no_other(kernels):
    empty, broken = (TensorDescriptor(X, [8, 32], [32, 1], [8, 32]) for _ in range(2))
    empty.shape = [0, 32]
    for broken.shape, broken.strides in (([8, 32], [32, 2]), ([0, 2**31], [32, 1])):
        with pytest.raises(ValueError, match=r"argument 0\[1\]"):
            kernels.nested[(1,)]((empty, broken))
    assert rig.device.take_launches() == []


@only_on("cuda")
@pytest.mark.parametrize("missing", [1, 2])
def test_an_overriding_binary_may_lack_unused_scratch_pointers(kernels, missing):
    """The hidden pointers are the last parameters of the PTX."""

    def override(kernel, *arguments):
        binary = kernel.warmup(*arguments, grid=(1,))
        last = len(binary.src.signature) - len(binary.src.constants) + 1
        ptx = binary.asm["ptx"]
        for index in range(last, last - missing, -1):
            ptx = re.sub(rf",\s*\.param [^,)]*_param_{index}\b", "", ptx, count=1)
            ptx = re.sub(rf"ld\.param\.\w+\s+(\S+), \[\w+_param_{index}\]", r"mov.b64 \1, 0", ptx)
        backend = triton.compiler.make_backend(binary.metadata.target)
        binary.kernel = backend.make_cubin(ptx, {}, backend.parse_options({}), 90)

    override(kernels.plain, X, 5)
    for _ in ("cold", "warm"):
        kernels.plain[(1,)](X, 5)
        assert [len(launch.arguments) for launch in rig.device.take_launches()] == [4 - missing]
    if missing == 2:
        override(kernels.makes_descriptor, X, 16)
        with pytest.raises(RuntimeError, match="a hidden scratch pointer"):
            kernels.makes_descriptor[(1,)](X, 16)


def test_a_grid_whose_product_overflows_32_bits_is_launched(kernels):
    kernels.plain[16384, 16384, 16](X, 1)
    assert [launch.grid for launch in rig.device.take_launches()] == [(16384, 16384, 16)]


def test_a_descriptor_in_a_tuple_launches_and_a_short_tuple_does_not(kernels):
    descriptor = TensorDescriptor(X, [8, 32], [32, 1], [8, 32])
    binary = kernels.nested[(1,)]((3, descriptor))
    assert sent("i") == (3,)
    with pytest.raises(TypeError, match="argument 0: expected a tuple of 2 values, got one of 1"):
        binary[1, 1, 1]((3,))
    descriptor.strides = [32]
    with pytest.raises(ValueError, match=r"argument 0\[1\] 'values' .*strides of 2 dimensions, got 1"):
        binary[1, 1, 1]((3, descriptor))


def test_more_arguments_than_fit_on_the_stack(kernels):
    for _ in ("cold", "warm"):
        kernels.nested[(1,)](tuple((X, index + 2) for index in range(70)))
        assert sent("Qi" * 70)[-2:] == (rig.MEMORY, 71)


def test_scratch_comes_from_tritons_allocator(kernels):
    if rig.BACKEND == "hip":
        binary = kernels.plain.warmup(X, 5, grid=(1,))
        key = "profile_scratch" if rig.release() >= 5 else "global_scratch"
        metadata = binary.metadata._asdict() | {f"{key}_size": 128, f"{key}_align": 128}
        binary._init_handles()
        launcher = triton.runtime.driver.active.launcher_cls(binary.src, metadata)
        set_allocator = getattr(triton.runtime._allocation, "set_profile_allocator", triton.set_allocator)
        layout = "QiQQ" if rig.release() >= 5 else "QiQ"

        def launch():
            launcher(4, 1, 1, 0, binary.function, None, None, None, None, X, 5, 64)
    else:
        set_allocator, layout = triton.set_allocator, "QiQ"

        def launch():
            kernels.makes_descriptor[(4,)](X, 16)

    requests = []
    set_allocator(lambda *request: requests.append(request) or rig.Buffer(rig.MEMORY + 1024 * len(requests)))
    for count in (1, 2):
        launch()
        assert sent(layout)[-1] == rig.MEMORY + 1024 * count
    assert requests == 2 * [(512, 128, 0)]
    set_allocator(lambda *request: rig.Buffer(rig.MEMORY + 8))
    with pytest.raises(ValueError, match="aligned to 128"):
        launch()
    assert rig.device.take_launches() == []


def test_the_utils_answer_as_tritons_do(kernels):
    def answers():
        binary = kernels.transposed[(1,)](X, 64)
        utils = triton.runtime.driver.active.utils
        properties = utils.get_device_properties(0)
        properties.pop("cooperativeLaunch", None)  # from 3.7
        clusters = rig.BACKEND == "cuda" and utils.cuOccupancyMaxActiveClusters(
            binary.function, 0, *(2, 1, 1)[: 1 if rig.release() >= 6 else 3]
        )
        return (
            properties,
            binary.n_regs,
            binary.n_spills,
            binary.n_max_threads,
            clusters,
            rig.device.take_launches(),
        )

    ours = answers()
    tlaunch.uninstall()
    assert ours == answers()
    rig.device.wait()


def test_a_kernel_that_we_cannot_launch_gets_tritons_launcher(kernels):
    binary = kernels.plain.warmup(X, 5, grid=(1,))
    binary.metadata = binary.metadata._replace(triton_version="4.0.0")
    for _ in range(2):
        kernels.plain[(1,)](X, 5)
        assert sent("Qi") == (rig.MEMORY, 5)
    assert tlaunch.stats().fallbacks["other launcher"] == 1


@only_on("cuda")
def test_padded_fp4_doubles_what_triton_doubles(kernels):
    def launch():
        binary = kernels.copies.warmup(TensorDescriptor(X, [8, 32], [128, 1], [8, 32]), grid=(1,))
        binary.metadata.tensordesc_meta[0]["fp4_padded"] = True
        binary[1, 1, 1](TensorDescriptor(X, [8, 32], [128, 1], [8, 32]))
        return rig.device.take_launches()

    ours = launch()
    tlaunch.uninstall()
    assert ours == launch() and "| 64 8 |" in ours[0].arguments[0]


@only_on("cuda")
def test_a_remembered_tensor_map_is_that_of_the_same_descriptor(kernels):
    random = Random(1)
    descriptors = [
        TensorDescriptor(
            rig.Parameter(rig.MEMORY + 16 * random.randrange(40)),
            [random.choice((8, 9)), random.choice((31, 32))],
            [random.choice((32, 64)), 1],
            [8, 32],
            random.choice(("zero", "nan")),
        )
        for _ in range(400)
    ]

    def launch():
        for descriptor in descriptors:
            for programs in (0, 1, 1):  # an empty grid encodes nothing
                kernels.copies[(programs,)](descriptor)
        rig.device.wait()
        return rig.device.take_launches()

    ours = launch()
    descriptors[-1].strides[0] = 33
    with pytest.raises(ValueError, match="stride"):
        kernels.copies[(1,)](descriptors[-1])
    descriptors.pop()
    tlaunch.uninstall()
    assert len(ours) == 800 and ours[:-2] == launch()


@only_on("cuda")
def test_the_utils_can_stand_in_for_pytorch(kernels):
    utils = triton.runtime.driver.active.utils
    for device, capability in ((2, (8, 0)), (0, (9, 0))):
        utils.set_current_device(device)
        assert (utils.get_current_device(), utils.get_device_capability(device)) == (device, capability)
    with pytest.raises(RuntimeError, match="cuDevicePrimaryCtxRetain failed"):
        utils.set_current_device(99)


@only_on("cuda")
def test_the_utils_set_the_size_of_printfs_buffer(kernels):
    triton.runtime.driver.active.utils.set_printf_fifo_size(3 << 20)
    size, printf_fifo = ctypes.c_size_t(), 1
    assert ctypes.CDLL("libcuda.so.1").cuCtxGetLimit(ctypes.byref(size), printf_fifo) == 0
    assert size.value == 3 << 20


def resident_bytes():
    with open("/proc/self/statm") as report:
        return 4096 * int(report.read().split()[1])


@only_on("hip")
def test_references_and_memory_stay_flat_over_a_million_launches(kernels):
    tensor, large, grid = rig.Buffer(rig.MEMORY), 2**40 + 1, (1,)
    descriptor = TensorDescriptor(X, [8, 32], [32, 1], [8, 32])
    plain = rig.Parameter(rig.MEMORY)
    configs = [triton.Config({"BLOCK": block}, pre_hook=len) for block in (16, 32)]
    inner = triton.heuristics({"num_stages": lambda args: 1})(kernels.plain)
    tuned = triton.autotune(configs, key=["n"], do_bench=lambda call, quantiles: [1.0] * 3)(inner)
    others = (
        lambda: tuned[lambda meta: grid](X, n=large),
        lambda: tuned[grid](plain, 5),
        lambda: kernels.copies[grid](TensorDescriptor(plain, descriptor.shape, [32, 1], [8, 32])),
        lambda: setattr(kernels.plain, "note", object()),  # so that all is read anew
        lambda: kernels.nested[grid]((large, descriptor)),
        lambda: kernels.plain[grid](ON_HOST, large),
        lambda: kernels.plain[grid](plain, large)[1, 1, 1](plain, large, 64, stream=None),
        lambda: kernels.reads_globals[lambda meta: (triton.cdiv(large, large),)](plain),
        lambda: kernels.plain[grid](Broken(0), large),
        lambda: kernels.plain[grid](tensor),
        lambda: kernels.plain[(-1,)](tensor, large),
        lambda: kernels.plain[lambda meta: meta["absent"]](tensor, large),
        lambda: kernels.narrow[grid](0, large, 0.0, 0.0, 0.0),
        lambda: tuned[grid](X, large, BLOCK=16),
    )

    def launch(rounds):
        for _ in range(rounds):
            for _ in range(500):
                binary = kernels.plain[grid](tensor, n=large)
            for other in others:
                with contextlib.suppress(ValueError, LookupError, TypeError, OverflowError):
                    other()
        gc.collect()
        watched = (
            tensor,
            plain,
            large,
            grid,
            descriptor,
            descriptor.shape,
            X,
            X.dtype,
            ON_HOST,
            binary,
            binary.function,
        )
        return (
            [sys.getrefcount(one) for one in (*watched, kernels.plain, tuned, *configs)],
            sys.getallocatedblocks(),
            resident_bytes(),
        )

    rig.device.set_recording(False)
    try:
        references, blocks, resident = launch(100)
        references_after, blocks_after, resident_after = launch(2000)
    finally:
        rig.device.set_recording(True)
    assert tlaunch.stats().fast > 1_000_000
    assert references_after == references
    assert blocks_after - blocks < 500 and resident_after - resident < 1 << 20
