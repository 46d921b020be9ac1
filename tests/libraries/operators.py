"""Operators of public libraries, called as their users call them, on an NVIDIA GPU.

Each function here makes its inputs and returns the call. test_install.py and benchmarks/python use them.

    python operators.py LIBRARY stock|before|after FILE

runs one library's, with `install()` before or after its import, and saves the results and the counts.
"""

import importlib
import sys

import torch


def sample(*shape, dtype=torch.bfloat16):
    return torch.randn(shape, device="cuda", dtype=dtype)


def liger_rms_norm(rows=8):
    from liger_kernel.ops.rms_norm import rms_norm_forward

    x, weight = sample(rows, 4096), sample(4096)
    return lambda: rms_norm_forward(x, weight, 1e-6, 0.0, "llama", None)[:1]


def liger_training_step():
    """Autograd launches the backward kernels from a thread of its own."""
    import torch.distributed.tensor  # Liger names it without importing it
    from liger_kernel.ops.cross_entropy import LigerCrossEntropyFunction
    from liger_kernel.ops.layer_norm import LigerLayerNormFunction
    from liger_kernel.ops.swiglu import LigerSiLUMulFunction

    inputs = [sample(*shape).requires_grad_() for shape in ((33, 1000), (1000,), (1000,))]
    gate, labels = sample(33, 1000), torch.randint(1000, (33,), device="cuda")

    def step():
        hidden = LigerSiLUMulFunction.apply(gate.clone(), LigerLayerNormFunction.apply(*inputs, 1e-6))
        loss = LigerCrossEntropyFunction.apply(hidden, labels, None)[0]
        return [loss, *torch.autograd.grad(loss, inputs)]

    return step


def liger_llama():
    """A forward pass of 16 tokens through four layers."""
    from liger_kernel.transformers import apply_liger_kernel_to_llama
    from transformers import LlamaConfig, LlamaModel

    apply_liger_kernel_to_llama()
    sizes = {"hidden_size": 512, "intermediate_size": 1536, "num_hidden_layers": 4, "num_attention_heads": 8}
    model = (
        LlamaModel(LlamaConfig(vocab_size=1024, use_cache=False, **sizes)).to("cuda", torch.bfloat16).eval()
    )
    tokens = torch.randint(1024, (1, 16), device="cuda")
    return torch.no_grad()(lambda: [model(tokens).last_hidden_state])


def delta_rule_inputs(tokens, batch=1):
    heads = (batch, tokens, 4)
    q, k = (torch.nn.functional.normalize(sample(*heads, 128), dim=-1) for _ in range(2))
    gate = torch.nn.functional.logsigmoid(sample(*heads, dtype=torch.float32))
    return {"q": q, "k": k, "v": sample(*heads, 128), "g": gate, "beta": sample(*heads).sigmoid()}


def fla_recurrent():
    from fla.ops.gated_delta_rule import fused_recurrent_gated_delta_rule

    inputs = delta_rule_inputs(1)
    return lambda: fused_recurrent_gated_delta_rule(**inputs, output_final_state=True)


def fla_chunk():
    from fla.ops.gated_delta_rule import chunk_gated_delta_rule

    inputs = delta_rule_inputs(512)
    return lambda: chunk_gated_delta_rule(**inputs, output_final_state=True)


def flag_gems_six_operators():
    import flag_gems as gems

    x, y, weight = sample(64, 1024), sample(64, 1024), sample(1024)
    return lambda: [
        gems.add(x, y),
        gems.gelu(x),
        gems.softmax(x, -1),
        gems.layer_norm(x, [1024], weight, weight)[0],
        gems.rms_norm(x, [1024], weight),
        gems.sum(x),
    ]


# By the module to import.
LIBRARIES = {
    "liger_kernel.ops": (liger_rms_norm, liger_training_step),
    "liger_kernel.transformers": (liger_llama,),
    "fla.ops.gated_delta_rule": (fla_recurrent, fla_chunk),
    "flag_gems": (flag_gems_six_operators,),
}


def run_library(library, order, path):
    import tlaunch
    import triton

    assert order != "before" or tlaunch.install()
    importlib.import_module(library)
    assert order != "after" or tlaunch.install()
    results = {}
    for operator in LIBRARIES[library]:
        torch.manual_seed(0)
        call = operator()
        call()
        # A hook would keep tlaunch from its usual path, so only Triton's run counts launches this way.
        launches = []
        if order == "stock":
            triton.knobs.runtime.launch_enter_hook.add(launches.append)
        tlaunch.stats(reset=True)
        values = [value.detach().cpu() for value in call()]
        results[operator.__name__] = {"values": values, "launches": len(launches), **vars(tlaunch.stats())}
        triton.knobs.runtime.launch_enter_hook.remove(launches.append)
    torch.save(results, path)


if __name__ == "__main__":
    run_library(*sys.argv[1:])
