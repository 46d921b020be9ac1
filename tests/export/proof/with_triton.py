"""Launches the kernels as any Triton program would: with_triton.py cuda|hip FOLDER [--tune].

It writes the inputs, and each result as NAME.triton; with_cpp.cpp makes the same calls. "hip" is the double,
where a result is a description of the launch. Without --tune, the autotuner's choices are matmul.json's.
"""

import json
import os
import random
import struct
import sys
import zlib
from pathlib import Path
from types import ModuleType

import kernels
import triton
import triton.language as tl
from triton.tools.tensor_descriptor import TensorDescriptor

ELEMENTS = 1 << 16


class Gpu:
    arch = "sm_90"

    def __init__(self):
        import torch

        self.torch = torch

    def tensor(self, data, dtype):
        return self.torch.frombuffer(bytearray(data), dtype=getattr(self.torch, dtype)).cuda()

    def result(self, out):
        return bytes(out.cpu().view(self.torch.uint8).tolist())


class Double:
    arch = "gfx942"

    class Tensor:
        def __init__(self, address, dtype):
            self.address, self.dtype = address, getattr(tl, dtype)

        def data_ptr(self):
            return self.address

        def zero_(self):
            pass

    def __init__(self):
        from hip_double import HipDouble, Mode
        from triton.backends.amd import driver

        self.double = HipDouble(os.environ["TRITON_LIBHIP_PATH"])
        self.double.reset(self.arch, Mode.RECORD)
        # Triton's driver asks PyTorch for the device and the stream, and whether a tensor is one of its own.
        sys.modules["torch"] = torch = ModuleType("torch")
        torch.Tensor = type("Tensor", (), {})
        active = driver.HIPDriver.__new__(driver.HIPDriver)
        active.utils, active.launcher_cls = driver.HIPUtils(), driver.HIPLauncher
        active.get_current_device, active.get_current_stream = lambda: 0, lambda _: 0
        triton.runtime.driver.set_active(active)

    def tensor(self, data, dtype):
        return self.Tensor(self.double.to_device(data), dtype)

    def result(self, _):
        assert self.double.take_violations() == []
        launch = self.double.launches()[-1]
        geometry = " ".join(map(str, (*launch.grid, *launch.block, launch.shared_bytes)))
        return f"{launch.kernel} {geometry} ".encode() + launch.kernarg


def main(backend, folder, tune):
    device = Gpu() if backend == "cuda" else Double()
    generator = random.Random(5)
    numbers = [generator.uniform(-1, 1) for _ in range(3 * ELEMENTS)]

    def given(name, code, dtype, part):
        data = struct.pack(f"<{ELEMENTS}{code}", *numbers[part * ELEMENTS : (part + 1) * ELEMENTS])
        (folder / name).write_bytes(data)
        return device.tensor(data, dtype)

    x, w = given("x", "f", "float32", 0), given("w", "f", "float32", 1)
    a, b, v = (given(name, "e", "float16", part) for part, name in enumerate("abv"))
    checksums = {}

    def run(name, launch, dtype="float32"):
        out = device.tensor(b"\x11" * 4 * ELEMENTS, dtype)
        checksums[name] = zlib.crc32(launch(out).kernel)
        (folder / f"{name}.triton").write_bytes(device.result(out))

    def matmul(m, n, k):
        def grid(meta):
            return triton.cdiv(m, meta["BM"]), triton.cdiv(n, meta["BN"])

        return lambda out: kernels.matmul[grid](out, a, b, m, n, k, 1)

    def described(tensor, rows, columns):
        return TensorDescriptor(tensor, [rows, columns], [columns, 1], [1, 16])

    if not tune:
        for row in json.loads(Path(__file__).with_name("matmul.json").read_text())[device.arch]:
            key = (*row["key"], str(x.dtype), str(a.dtype), str(b.dtype))
            kernels.matmul.cache[key] = kernels.matmul.configs[row["config"]]
    run("softmax", lambda out: kernels.softmax[(80,)](out, x, 781, 1024))
    run("layer_norm", lambda out: kernels.layer_norm[(80,)](out, x, w, None, 781, 1e-5))
    run("small_matmul", matmul(48, 64, 64))
    run("large_matmul", matmul(256, 128, 256))
    operands = described(a, 200, 256), described(b, 256, 128)
    run("tma_matmul", lambda out: kernels.tma_matmul[(4, 4)](described(out, 200, 128), *operands))
    run("attention", lambda out: kernels.attention[(8, 4)](out, a, b, v, 256, 0.3, 32, 32))
    run("count_positive", lambda out: kernels.count_positive[(1024,)](out, x), "int32")
    (folder / "checksums.json").write_text(json.dumps(checksums))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), "--tune" in sys.argv)
