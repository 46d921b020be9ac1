"""Functions of public libraries, unchanged, and arguments for a number of rows or tokens."""

import importlib

import torch
import torch.distributed.tensor  # Liger names it without importing it
import torch.nn.functional as F
from on_the_double import DEVICE

WIDTH = 1000


def sample(*shape, dtype=torch.bfloat16):
    return torch.randn(shape, device=DEVICE, dtype=dtype)


def rows_and_weight(n):
    return sample(n, WIDTH), sample(WIDTH)


def labels(n):
    return torch.randint(WIDTH, (n,), device=DEVICE)


def backward(n):
    rstd = sample(n, dtype=torch.float32)
    return sample(n, WIDTH), *rows_and_weight(n), rstd, 0.0, 0, 1024, 4, True, None


def rope(n):
    q, k = (sample(2, n, heads, 64).transpose(1, 2) for heads in (8, 2))
    return q, k, sample(1, n, 64), sample(1, n, 64)


def attention(n, gate_shape=(), beta=True):
    q, k = (F.normalize(sample(1, n, 2, 64), dim=-1) for _ in range(2))
    gate = F.logsigmoid(sample(1, n, 2, *gate_shape, dtype=torch.float32))
    inputs = {"q": q, "k": k, "v": sample(1, n, 2, 64), "g": gate, "output_final_state": True}
    return inputs | ({"beta": sample(1, n, 2).sigmoid()} if beta else {})


def packed(n):
    return attention(n) | {"cu_seqlens": torch.tensor([0, n // 2, n], device=DEVICE)}


LIGER = {
    "rms_norm.rms_norm_forward": lambda n: (*rows_and_weight(n), 1e-6, 0.0, "llama", None),
    "fused_add_rms_norm.fused_add_rms_norm_forward": lambda n: (
        sample(n, WIDTH),
        *rows_and_weight(n),
        1e-6,
        0.0,
        "llama",
    ),
    "layer_norm.layer_norm_forward": lambda n: (*rows_and_weight(n), sample(WIDTH), 1e-6),
    "swiglu.swiglu_forward": lambda n: (sample(n, WIDTH), sample(n, WIDTH)),
    "geglu.geglu_forward": lambda n: (sample(n, WIDTH), sample(n, WIDTH)),
    "softmax._softmax_forward": lambda n: (sample(n, WIDTH),),
    "relu_squared.relu_squared_forward": lambda n: (sample(n, WIDTH),),
    "poly_norm.poly_norm_forward": lambda n: (sample(n, WIDTH), sample(3), sample(1), 1e-6),
    "rope.rope_forward": rope,
    "group_norm.group_norm_forward": lambda n: (sample(n, 8, 64), 8, 2, sample(8), sample(8), 1e-6),
    "rms_norm.rms_norm_backward": backward,
    "kl_div.kldiv_forward_triton": lambda n: (
        sample(n, WIDTH).log_softmax(-1),
        sample(n, WIDTH).softmax(-1),
        False,
        "batchmean",
        1e-10,
    ),
    "sparsemax._sparsemax_forward": lambda n: (sample(n, WIDTH), -1),
    "fused_linear_cross_entropy.fused_linear_cross_entropy_forward": lambda n: (
        sample(n, 64),
        sample(WIDTH, 64),
        labels(n),
    ),
    "cross_entropy.cross_entropy_forward": lambda n: (
        sample(n, WIDTH),
        labels(n),
        None,
        -100,
        0.0,
        0.0,
        "mean",
        None,
        False,
    ),
}
FLA = {
    "gated_delta_rule.fused_recurrent_gated_delta_rule": attention,
    "gated_delta_rule.chunk_gated_delta_rule": attention,
    "gla.chunk_gla": lambda n: attention(n, (64,), beta=False),
    "kda.chunk_kda": lambda n: attention(n, (64,)),
}


def _case(package, path, make):
    module, name = path.split(".")

    def arguments(n):
        made = make(n)
        return ((), made) if isinstance(made, dict) else (made, {})

    return name, (lambda: getattr(importlib.import_module(f"{package}.ops.{module}"), name), arguments)


CASES = dict(
    [_case("liger_kernel", *item) for item in LIGER.items()] + [_case("fla", *item) for item in FLA.items()]
)
CASES["packed_sequences"] = _case("fla", "gated_delta_rule.chunk_gated_delta_rule", packed)[1]
