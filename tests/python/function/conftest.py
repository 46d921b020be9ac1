import on_the_double as rig
import pytest
import tlaunch
import torch


def pytest_runtest_setup():
    if not rig.IS_DOUBLE and not torch.cuda.is_available():
        pytest.skip("this needs a GPU")


@pytest.fixture(autouse=True)
def _uninstall_afterwards():
    """Takes the place of the folder above's: here tlaunch stays installed."""
    torch.manual_seed(0)
    tlaunch.stats(reset=True)
    yield
    assert not (rig.double and rig.double.take_violations())
