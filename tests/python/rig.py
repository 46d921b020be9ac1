"""Runs stock Triton with no GPU: on a driver double, with just enough of a `torch` for Triton's drivers.

TLAUNCH_TEST_BACKEND is hip or cuda. Import this before Triton.
"""

import ctypes
import importlib.util
import os
import struct
import sys
import threading
import types
from dataclasses import dataclass

BACKEND = os.environ.get("TLAUNCH_TEST_BACKEND", "hip")
FOLDER = os.path.dirname(__file__)


@dataclass(frozen=True)
class Dtype:
    name: str
    code: int
    itemsize: int

    @property
    def is_floating_point(self):
        return self.code in (2, 4)

    def __str__(self):
        return f"torch.{self.name}"


FP16, FP32, BF16 = Dtype("float16", 2, 2), Dtype("float32", 2, 4), Dtype("bfloat16", 4, 2)
I32, U8 = Dtype("int32", 0, 4), Dtype("uint8", 1, 1)


class DLTensor(ctypes.Structure):
    _fields_ = (
        ("data", ctypes.c_void_p),
        ("device_type", ctypes.c_int32),
        ("device_id", ctypes.c_int32),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("byte_offset", ctypes.c_uint64),
    )


def capsule(address, name):
    """`name` must outlive the capsule."""
    make = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)
    return make(("PyCapsule_New", ctypes.pythonapi))(address, name, None)


@ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object, ctypes.POINTER(DLTensor))
def _view(tensor, out):
    kind = tensor.dtype
    out[0] = DLTensor(tensor.address, *tensor.device, 1, kind.code, 8 * kind.itemsize, 1, tensor.extents)
    return 0


_EXCHANGE = (ctypes.c_void_p * 7)(1, None, None, None, None, ctypes.cast(_view, ctypes.c_void_p), None)
_EXCHANGE_NAME = b"dlpack_exchange_api"


class Storage(int):
    size = nbytes = int.__int__


class Tensor:
    """Stands for `torch.Tensor`, with the DLPack exchange table that it has had since 2.10."""

    __dlpack_c_exchange_api__ = capsule(ctypes.addressof(_EXCHANGE), _EXCHANGE_NAME)
    extents = (ctypes.c_int64 * 1)(16)

    def __init__(self, address, dtype=FP32, storage=4096, device=(10 if BACKEND == "hip" else 2, 0)):
        self.address, self.dtype, self.storage, self.device = address, dtype, storage, device

    def data_ptr(self):
        return self.address

    def untyped_storage(self):
        return Storage(self.storage)


class SubTensor(Tensor):
    """A subclass is read through `data_ptr()`."""


class Parameter(Tensor):
    """Read through libtorch's C interface, for which torch_double.cpp stands."""

    __slots__ = ("fields",)

    def __init__(self, *arguments, **keywords):
        super().__init__(*arguments, **keywords)
        kind, index = self.device
        dtype = (U8, I32, FP16, FP32, BF16).index(self.dtype)
        self.fields = struct.pack("Pqiii4x", self.address, self.storage, dtype, kind != 1, index)

    @property
    def _cdata(self):
        return id(self.fields)


class Buffer:
    """No tensor of PyTorch's."""

    def __init__(self, address, dtype=FP32, storage=None):
        self.address, self.dtype = address, dtype
        if storage is not None:
            self.ptr_range = lambda: storage

    def data_ptr(self):
        return self.address


class _Current(threading.local):
    device = 0
    stream = 0


current = _Current()


def _host_bytes(size, **_):
    """Where Triton 3.4 encodes a tensor map."""
    memory = ctypes.create_string_buffer(size + 127)
    return types.SimpleNamespace(data_ptr=lambda: ctypes.addressof(memory) + 127 & -128)


def _define_torch():
    torch, native = types.ModuleType("torch"), types.ModuleType("torch._C")
    native._cuda_getCurrentRawStream = lambda device: current.stream
    native.__file__ = importlib.util.find_spec("torch_double").origin
    torch._C, torch.Tensor, torch.nn = native, Tensor, types.SimpleNamespace(Parameter=Parameter)
    torch.empty, torch.uint8 = _host_bytes, U8
    torch.version = types.SimpleNamespace(cuda=None, hip="7.0" if BACKEND == "hip" else None)
    torch.cuda = types.SimpleNamespace(
        is_available=lambda: True,
        current_device=lambda: current.device,
        set_device=None,
        _lazy_init=None,
        get_device_capability=lambda device: (9, 0),
    )
    sys.modules.update({"torch": torch, "torch._C": native})


class Hip:
    def __init__(self):
        from hip_double import HipDouble, Mode

        self.double = HipDouble(os.environ["TRITON_LIBHIP_PATH"])
        self.double.reset(os.environ.get("HIP_DOUBLE_DEVICES", "gfx942,gfx942"), Mode.RECORD)
        self.library, self.call = self.double.library, self.double.call
        self.take_violations = self.double.take_violations
        self._taken = 0

    def allocate(self, size):
        pointer = ctypes.c_void_p()
        self.call("hipMalloc", ctypes.byref(pointer), ctypes.c_size_t(size))
        return pointer.value

    def make_stream(self):
        stream = ctypes.c_void_p()
        self.call("hipStreamCreateWithFlags", ctypes.byref(stream), 0)
        return stream.value

    def wait(self):
        """Due after a launch of what Triton loaded itself: from 3.8 it unloads without waiting."""
        self.call("hipDeviceSynchronize")

    def set_recording(self, on):
        self.library.hip_double_set_mode(1 if on else 2)

    def take_launches(self):
        launches = self.double.launches()[self._taken :]
        self._taken += len(launches)
        return launches


class Cuda:
    def __init__(self):
        import probe

        sys.setdlopenflags(os.RTLD_LAZY)  # Triton's utils import more than the double has
        self.library = ctypes.CDLL("libcuda.so.1")
        self.take_violations, self.set_recording = probe.cuda_violations, probe.cuda_set_recording
        self._take = probe.take_cuda_launches
        context = ctypes.c_void_p()
        self.call("cuInit", 0)
        self.call("cuDevicePrimaryCtxRetain", ctypes.byref(context), 0)
        self.call("cuCtxSetCurrent", context)

    def call(self, entry, *arguments):
        assert getattr(self.library, entry)(*arguments) == 0, entry

    def allocate(self, size):
        pointer = ctypes.c_void_p()
        self.call("cuMemAlloc_v2", ctypes.byref(pointer), ctypes.c_size_t(size))
        return pointer.value

    def make_stream(self):
        stream = ctypes.c_void_p()
        self.call("cuStreamCreate", ctypes.byref(stream), 0)
        return stream.value

    def wait(self):
        self.call("cuCtxSynchronize")

    def take_launches(self):
        return [types.SimpleNamespace(**launch) for launch in self._take()]


def import_source(path, source):
    path.write_text(source)
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def release():
    import triton

    return int(triton.__version__.split(".")[1])


_define_torch()
device = Hip() if BACKEND == "hip" else Cuda()
MEMORY = device.allocate(1 << 20)
