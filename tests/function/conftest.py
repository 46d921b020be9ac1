import on_the_double as rig
import pytest
import torch


@pytest.fixture(autouse=True)
def _on_a_device():
    if not rig.IS_DOUBLE and not torch.cuda.is_available():
        pytest.skip("this needs a GPU")
    yield
    assert not (rig.double and rig.double.take_violations())
