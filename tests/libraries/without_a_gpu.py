"""Runs libraries' operators on host tensors and a driver that launches nothing, to be recorded."""

import gc
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import operators
import torch
import triton
from tlaunch._export import device_queries, devices, targets


def pretend(tools):
    device = devices.Device.typical(targets.Target("sm_90"))
    device_queries.answer_as(device)
    device_queries.answer_vendor_tools(device, Path(tools))
    vars(triton.runtime.driver.active).update(
        launcher_cls=lambda *_: lambda *_: None,
        get_benchmarker=lambda: lambda launch, quantiles: launch() or [1, 1, 1],
        utils=SimpleNamespace(
            get_device_properties=lambda _: device.for_triton(), load_binary=lambda *_: (1, 1, 0, 0, 1024)
        ),
    )
    operators.sample = lambda *shape, dtype=torch.bfloat16: torch.randn(shape, dtype=dtype)


def main():
    import inductor_kernel

    calls = [operators.liger_rms_norm(), operators.fla_recurrent(), operators.fla_chunk()]
    for tuner in (found for found in gc.get_objects() if issubclass(type(found), triton.runtime.Autotuner)):
        tuner.configs = tuner.configs[:2]  # Compiling them all takes minutes.
    for call in calls * 2:
        call()
    del inductor_kernel.doubled.configs[1:]
    inductor_kernel.doubled.run(torch.ones(100), torch.ones(100), 100, stream=0)


if __name__ == "__main__":
    sys.path.append(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        pretend(folder)
        main()
