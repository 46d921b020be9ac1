import gc
import importlib
import sys

import pytest


@pytest.fixture(autouse=True)
def _uninstall_afterwards():
    yield
    if "tlaunch" in sys.modules:  # the test of the wheel does not import it
        sys.modules["tlaunch"].uninstall()


@pytest.fixture
def kernels():
    """New jit functions, with tlaunch installed and nothing yet launched or counted."""
    import kernels
    import rig
    import tlaunch

    assert tlaunch.install()
    tlaunch.stats(reset=True)
    rig.device.take_launches()
    yield importlib.reload(kernels)
    gc.collect()
    assert not rig.device.take_violations()
