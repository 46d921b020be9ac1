"""python.hpp, through the typed kernels of probe.cpp."""

import ctypes
import struct
import sys
import types

import numpy
import probe
import pytest
import rig

typed = types.SimpleNamespace(**probe.typed_kernels())
X = rig.Tensor(rig.MEMORY)
ECHOED = (
    rig.MEMORY,
    True,
    -113,
    -2,
    -3,
    -(2**63),
    None,
    255,
    6,
    7,
    2**64 - 1,
    1,
    42.0,
    0.1,
    0.125,
    3,
    (1, [2, 3]),
)


class Exported:
    """A tensor that speaks only DLPack, as it was before version 1."""

    NAME = b"dltensor"

    def __init__(self, *shape, device=(10, 0), bits=32):
        self.shape = (ctypes.c_int64 * len(shape))(*shape)
        self.tensor = rig.DLTensor(rig.MEMORY, *device, len(shape), 2, bits, 1, self.shape, None, 32)

    def __dlpack__(self, stream=None):
        self.stream = stream
        return rig.capsule(ctypes.addressof(self.tensor), self.NAME)


def interface(**fields):
    described = {"data": (rig.MEMORY, False), "typestr": "<f4", "shape": (4,), "strides": None} | fields
    return types.SimpleNamespace(__cuda_array_interface__=described)


def sent(layout):
    (launch,) = rig.device.take_launches()
    return struct.unpack_from(layout, launch.kernarg)


def test_scalars_and_tuples_are_converted_and_constants_skipped():
    typed.echo((2, 3), *ECHOED)
    integers = (rig.MEMORY, 1, -113, -2, -3, -(2**63), 255, 6, 7, 2**64 - 1)
    assert sent("QBbhiqBHIQHHfdbqh") == (*integers, 0x5140, 0x3DCD, 0.125, 3.0, 1, 2, 3)


@pytest.mark.parametrize(
    ("position", "value", "kind", "words"),
    [
        (1, 2, OverflowError, "expected 0 to 1, got 2"),
        (4, 1.0, TypeError, "expected an integer, got float"),
        (6, 0, ValueError, "expected None, which the binary has folded in, got 0"),
        (10, 2**64, OverflowError, "got 18446744073709551616"),
        (11, 5, ValueError, "expected 1, which"),
        (14, 1e300, OverflowError, "that fp32 can hold"),
        (16, (1, (2,)), TypeError, "a tuple of 2 values, got one of 1"),
    ],
)
def test_a_wrong_value_is_named(position, value, kind, words):
    with pytest.raises(kind, match=f"kernel 'echo': argument {position}.*{words}"):
        typed.echo(1, *ECHOED[:position], value, *ECHOED[position + 1 :])
    assert rig.device.take_launches() == []


def test_every_protocol_gives_a_pointer():
    stream = ctypes.c_void_p()
    rig.device.call("hipStreamCreateWithFlags", ctypes.byref(stream), 0)
    for source, address in (
        (X, 0),
        (rig.Buffer(rig.MEMORY, storage=64), 0),
        (interface(), 0),
        (last := Exported(4), 32),
    ):
        typed.add(1, None, rig.MEMORY, source, 16, stream=stream.value, device=0)
        assert sent("QQQi") == (0, rig.MEMORY, rig.MEMORY + address, 16)
    assert last.stream == stream.value


@pytest.mark.parametrize(
    ("out", "kind", "words"),
    [
        (rig.Tensor(rig.MEMORY, rig.FP16), TypeError, "a tensor of fp32, got one of fp16"),
        (interface(typestr="<i4"), TypeError, "got one of i32"),
        (numpy.zeros(4, "f4"), ValueError, "on a hip device, got one on cpu"),
        (Exported(4, device=(10, 1)), ValueError, "on device 0, got one on device 1"),
        (interface(data=(rig.MEMORY, True)), ValueError, "got a read-only one"),
        (Exported(2**15, 2**14), ValueError, "under 2 GiB.*got 2147483648 bytes"),
        (interface(shape=(3,), strides=(2**30,)), ValueError, "got 2147483652 bytes"),
        (rig.MEMORY, ValueError, "of unknown size"),
        (rig.Tensor(rig.MEMORY + 4), ValueError, "a multiple of 16"),
    ],
)
def test_a_tensor_is_checked(out, kind, words):
    with pytest.raises(kind, match=f"argument 2 .*{words}"):
        typed.add(1, X, X, out, 16)
    assert rig.device.take_launches() == []


def test_a_descriptor_is_an_object_with_its_fields_or_a_tensor():
    typed.descriptor(
        1, 5, types.SimpleNamespace(base=X, shape=[3, 4], strides=(8, 1), padding="nan"), X, 0, 0
    )
    assert sent("bQqqqq?") == (5, rig.MEMORY, 3, 4, 8, 1, True)
    typed.descriptor(1, 5, Exported(3, 16), X, 0, 0)
    assert sent("bQqqqq?") == (5, rig.MEMORY + 32, 3, 16, 16, 1, False)
    with pytest.raises(ValueError, match="a tensor of 2 dimensions, got one of 1"):
        typed.descriptor(1, 5, Exported(16), X, 0, 0)


def test_a_struct_is_its_bytes():
    affine = struct.pack("cdi4x", b"a", 2.0, 3)
    typed.by_value(1, 7, affine, None)
    assert probe.take_cuda_launches()[0]["arguments"][1] == affine
    with pytest.raises(ValueError, match="expected 24 bytes, got 2"):
        typed.by_value(1, 7, b"ab", None)


def test_a_cpu_kernel_writes_a_numpy_array_and_lets_go_of_it():
    array = numpy.zeros(4, "f4")
    references = sys.getrefcount(array)
    typed.fill(3, array, 1.5)
    references_after = sys.getrefcount(array)
    assert array.tolist() == [1.5, 1.5, 1.5, 0] and references_after == references
    assert probe.negate(array) is None and array[0] == -1.5
    array.flags.writeable = False
    with pytest.raises(ValueError, match="read-only"):
        typed.fill(3, array, 2.5)


def test_the_grid_and_the_keywords_are_checked():
    for grid in (-1, (), (1, 1, 1, 1)):
        with pytest.raises(ValueError, match="grid"):
            typed.echo(grid, *ECHOED)
    with pytest.raises(TypeError, match="'stream' or 'device', got 'steam'"):
        typed.echo(1, *ECHOED, steam=0)
    with pytest.raises(TypeError, match="expected a grid"):
        typed.echo()
