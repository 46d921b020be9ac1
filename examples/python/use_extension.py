"""use_extension.py VECTOR_ADD.HSACO launches the kernel of extension.cpp, on memory from the HIP runtime."""

import array
import ctypes
import os
import sys

import extension  # type: ignore[import-not-found]

hip = ctypes.CDLL(os.environ.get("TRITON_LIBHIP_PATH", "libamdhip64.so"))
TO_DEVICE, TO_HOST = 1, 2


class DeviceArray:
    """Stands for a PyTorch, CuPy or JAX array."""

    def __init__(self, values: list[float]) -> None:
        self.host, self.address = array.array("f", values), ctypes.c_void_p()
        self.size = ctypes.c_size_t(4 * len(values))
        hip.hipMalloc(ctypes.byref(self.address), self.size)
        hip.hipMemcpy(self.address, self.host.tobytes(), self.size, TO_DEVICE)
        self.__cuda_array_interface__ = {
            "data": (self.address.value, False),
            "typestr": "<f4",
            "shape": (len(values),),
        }

    def tolist(self) -> list[float]:
        hip.hipMemcpy(ctypes.c_void_p(self.host.buffer_info()[0]), self.address, self.size, TO_HOST)
        return self.host.tolist()


x, y, out = DeviceArray([1, 2, 3]), DeviceArray([10, 20, 30]), DeviceArray([0, 0, 0])

add = extension.load_vector_add(sys.argv[1])
add((1,), x, y, out, 3)

print(out.tolist())
