"""Real PyTorch and Triton with no GPU: host tensors, and a HIP double that runs gfx942 code on them at once.

Importing this points Triton at the double that TRITON_LIBHIP_PATH names. Without that variable it changes
nothing, and `DEVICE` is the GPU. tlaunch is left installed, which spares compiling Triton's launchers.
"""

import os

import tlaunch
import torch
import triton

IS_DOUBLE = "TRITON_LIBHIP_PATH" in os.environ
DEVICE = "cpu" if IS_DOUBLE else "cuda"


def _start_double():
    import shared_double
    from triton.backends.amd.driver import HIPDriver

    made = shared_double.start()
    driver = HIPDriver()
    vars(driver).update(
        get_current_device=lambda: 0,
        set_current_device=lambda _: None,
        get_current_stream=lambda _=0: shared_double.current.stream,
        get_active_torch_device=lambda: torch.device("cpu"),
        get_benchmarker=lambda: lambda launch, quantiles: [launch(), 1, 1, 1][1:],
    )
    vars(triton.runtime.driver)["_default"] = driver
    triton.runtime.driver.set_active(driver)
    return made


assert tlaunch.install()
double = _start_double() if IS_DOUBLE else None
