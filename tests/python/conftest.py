import pytest
import tlaunch


@pytest.fixture(autouse=True)
def _uninstall_afterwards():
    yield
    tlaunch.uninstall()


@pytest.fixture
def kernels():
    """New jit functions, with tlaunch installed and nothing yet launched or counted."""
    import importlib

    import kernels
    import rig

    assert tlaunch.install()
    tlaunch.stats(reset=True)
    rig.device.take_launches()
    yield importlib.reload(kernels)
    assert not rig.device.take_violations()
