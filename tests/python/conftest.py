import pytest
import tlaunch


@pytest.fixture(autouse=True)
def _uninstall_afterwards():
    yield
    tlaunch.uninstall()
