"""A program to record, on a driver that launches nothing: program.py TARGET STATEMENT..."""

import sys
from types import ModuleType, SimpleNamespace

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget


class Tensor:
    def __init__(self, dtype=tl.float32, address=0x7EE7_5EC0_0000, size=1 << 40):
        self.dtype, self.address, self.size = dtype, address, size

    def data_ptr(self):
        return self.address

    def ptr_range(self):
        return self.size

    def zero_(self):
        pass


timings = []  # The autotuner's benchmark gives these out in turn.


def benchmark(launch, quantiles):
    launch()
    return [timings.pop(0)] * 3


target = GPUTarget("cuda", 90, 32) if sys.argv[1] == "sm_90" else GPUTarget("hip", sys.argv[1], 64)
sys.modules["torch"] = torch = ModuleType("torch")  # Triton imports it to look at a tensor.
torch.Tensor = type("Tensor", (), {})
triton.runtime.driver.set_active(
    SimpleNamespace(
        get_current_target=lambda: target,
        get_current_device=lambda: 0,
        get_current_stream=lambda _: 0,
        get_benchmarker=lambda: benchmark,
        launcher_cls=lambda *_: lambda *_: None,
        utils=SimpleNamespace(
            get_device_properties=lambda _: {"max_shared_mem": 1 << 16},
            load_binary=lambda *_: (1, 1, 0, 0, 1024),
            unload_module=lambda _: None,
        ),
    )
)

from kernels import accumulate, copy, shift  # noqa: E402, F401 (Triton 3.4's autotuner needs the driver)

for statement in sys.argv[2:]:
    exec(statement)
