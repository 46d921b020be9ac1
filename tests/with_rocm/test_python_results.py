"""Kernels that Python compiles and launches compute the same with tlaunch as with stock Triton."""

from pathlib import Path

import numpy as np
import pytest
import rig
import tlaunch
from hip_double import Mode
from triton.tools.tensor_descriptor import TensorDescriptor

SOURCE = Path(__file__).parents[1] / "export/proof/kernels.py"


def tensor(values):
    dtype = {np.float16: rig.FP16, np.float32: rig.FP32}[values.dtype.type]
    return rig.Tensor(rig.device.double.to_device(values.tobytes()), dtype, values.nbytes)


def random(*shape, seed=0):
    return np.random.default_rng(seed).uniform(-1, 1, shape).astype(np.float16)


def softmax_of(scores):
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)


def softmax(kernels):
    x = random(3, 200).astype(np.float32)
    return lambda out: kernels.softmax[(3,)](out, tensor(x), 200, 256), softmax_of(x)


def matmul_with_descriptors(kernels):
    a, b = random(40, 64), random(64, 32, seed=1)

    def described(memory, rows, columns):
        return TensorDescriptor(memory, [rows, columns], [columns, 1], [32, 32])

    def launch(out):
        operands = described(out, 40, 32), described(tensor(a), 40, 64), described(tensor(b), 64, 32)
        kernels.tma_matmul.fn[(2, 1)](*operands, 32, 32, 32)

    return launch, a.astype(np.float32) @ b


def attention(kernels):
    q, k, v = (random(2, 64, 32, seed=seed) for seed in range(3))
    scores = np.where(np.tri(64), 0.3 * q.astype(np.float32) @ k.swapaxes(1, 2), -np.inf)

    def launch(out):
        kernels.attention[(2, 2)](out, tensor(q), tensor(k), tensor(v), 64, 0.3, 32, 32)

    return launch, softmax_of(scores) @ v


@pytest.mark.parametrize("workload", [softmax, matmul_with_descriptors, attention])
def test_the_result_is_tritons_and_numpys(tmp_path, workload):
    rig.device.library.hip_double_set_mode(int(Mode.EXECUTE))
    launch, expected = workload(rig.import_source(tmp_path / "proof_kernels.py", SOURCE.read_text()))

    def result():
        out = tensor(np.full(expected.shape, np.nan, np.float32))
        launch(out)
        assert rig.device.take_violations() == []
        return np.frombuffer(rig.device.double.read(out.address, out.storage), np.float32)

    by_triton = result()
    np.testing.assert_allclose(by_triton, expected.ravel(), atol=1e-3, rtol=1e-3)
    assert tlaunch.install()
    try:
        assert np.array_equal(result(), by_triton)
        tlaunch.stats(reset=True)
        assert np.array_equal(result(), by_triton)
        assert tlaunch.stats() == tlaunch.Stats(1, {})
    finally:
        tlaunch.uninstall()
