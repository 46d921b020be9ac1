"""The HIP double as a GPU whose memory is the host's. It needs no Triton."""

import ctypes
import os
import threading

from hip_double import HipDouble
from tlaunch._function import context


class _Current(threading.local):
    stream = 0


current = _Current()


def start():
    """Loaded functions and kernels then take host tensors too."""
    double = HipDouble(os.environ["TRITON_LIBHIP_PATH"])
    double.reset("gfx942")
    double.library.hip_double_share_host_memory(1)
    double.library.hip_double_set_watchdog(ctypes.c_long(10_000_000))
    context.torch_platform = lambda: context.Platform("hip", "cpu", lambda: 0, lambda _: current.stream)
    return double
