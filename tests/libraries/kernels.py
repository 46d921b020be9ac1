"""Kernels of public libraries, with signatures for them.

    python kernels.py TARGET FOLDER

exports them all, and writes what each refusal said to FOLDER/refused.json. Importing the libraries takes far
longer than an export, so this does it once, answering for the target as an export of a file does.
"""

import importlib
import json
import sys
import tempfile
from pathlib import Path

import tlaunch
from tlaunch._export import device_queries, devices, targets


def spelled(short):
    """H and F are pointers to bf16 and fp32, L to i64, and N is None. `3H` is three of them."""
    words = {"H": "*bf16:16", "F": "*fp32:16", "L": "*i64:16", "N": "None", "i": "i32", "f": "fp32"}
    items = []
    for item in short.split():
        count, letter = item[:-1] or "1", item[-1]
        items += [words[letter]] * int(count) if letter in words and count.isdecimal() else [item]
    return ", ".join(items)


LIGER = {
    "rms_norm._rms_norm_forward_kernel": "H i H i H i F i i f f 0 True 128",
    "rms_norm._rms_norm_backward_kernel": "H i H i H i tl.bfloat16 H i F i F i i i f i 0 True 128",
    "rms_norm._block_rms_norm_forward_kernel": "H i H i H i F i i i f f 0 True 64 4",
    "layer_norm._layer_norm_forward_kernel": "H i H i H i H i F i F i i f 128",
    "swiglu._swiglu_forward_kernel": "3H i f 128 128",
    "swiglu._swiglu_backward_kernel": "3H i f 128 128",
    "geglu._geglu_tanh_forward_kernel": "3H i 128 128",
    "geglu._geglu_tanh_backward_kernel": "3H i 128 128",
    "softmax._softmax_single_block_forward_kernel": "F i F i i 128",
    "softmax._softmax_single_block_backward_kernel": "F i F i F i i 128",
    "kl_div._kldiv_kernel_forward": "F i F i F i i f 128 _REDUCTION_MODE_SUM",
    "kl_div._kldiv_kernel_backward": "F i F i i 128",
    "fused_add_rms_norm._fused_add_rms_norm_forward_kernel": "H i H i H i H i H i F i i f f 0 128",
    "poly_norm._poly_norm_forward_kernel": "H i H i H H F i i f 128",
    "relu_squared._relu_squared_forward_kernel": "H i H i 128 128",
    "relu_squared._relu_squared_backward_kernel": "H i H i H i 128 128",
    "sparsemax._sparsemax_backward_kernel": "3F i i 128 4",
}
# Every kernel that `chunk_gated_delta_rule` launches, forwards and backwards, with its default chunks.
DELTA_RULE = {
    "ops.utils.cumsum.chunk_local_cumsum_scalar_kernel": "F F N N N i 1 4 64 False",
    "ops.common.gate.chunk_gate_cumsum_fwd_scalar_kernel": "F N N F f N N N i 1 4 64 False",
    "ops.gated_delta_rule.chunk_fwd_intra.chunk_gated_delta_rule_fwd_kernel_intra_sub_chunk": (
        "H F H H F N N i i 4 4 64 64 16"
    ),
    "ops.gated_delta_rule.chunk_fwd_intra.chunk_gated_delta_rule_fwd_kernel_inter_solve": (
        "H H F H H F H H N N i i 4 4 64 64 64"
    ),
    "ops.common.chunk_delta_h.chunk_gated_delta_rule_fwd_kernel_h_blockdim64": (
        "4H F N H N F N N i 4 4 64 64 64 False"
    ),
    "ops.common.chunk_o.chunk_fwd_kernel_o": "4H F N H N N f i 4 4 64 64 64 False",
    "ops.gated_delta_rule.chunk_fwd_wy.chunk_gated_delta_rule_fwd_kernel_wy": "6H F N N i 4 4 64 64 64 64 64",
    "ops.common.chunk_o.chunk_bwd_kernel_dv_local": "H H F N N H H N N f i 4 4 64 64 64 64 64",
    "ops.common.chunk_delta_h.chunk_gated_delta_rule_bwd_kernel_dhu_blockdim64": (
        "3H F N N N 4H N N f i 4 4 64 64 64 False"
    ),
    "ops.gated_delta_rule.chunk_bwd_wy.chunk_gated_delta_rule_bwd_kernel_wy_dqkg": (
        "4H F 10H F N N f i 4 4 64 64 64 False"
    ),
    "ops.common.gate.chunk_gate_cumsum_bwd_scalar_kernel": "F F N N F N N N N N N i 1 4 64 True",
    "ops.common.gate.fused_beta_sigmoid_fwd_kernel": "H F f i 128",
    "ops.common.gate.fused_beta_sigmoid_bwd_kernel": "H F H f i 128",
    "modules.norm.l2norm.l2norm_fwd_kernel": "H H F f i 64 64",
    "modules.norm.l2norm.l2norm_bwd_kernel": "H F H H f i 64 64",
}
OTHER_FLA = {
    "ops.gated_delta_rule.fused_recurrent.fused_recurrent_gated_delta_rule_fwd_kernel": (
        "3H F N N H N N H N F N f i 4 4 64 64 64 8 False True False False False"
    ),
    "ops.gated_delta_rule.gate.gdn_gate_fwd_kernel": "H F N F i 4",
}
FLAG_GEMS = {
    "softmax.softmax_kernel_inner": "F F i i",
    "softmax.softmax_backward_kernel_inner": "3F i i",
    "mm.mm_kernel_general": "3H 9i 8",
    "mv.mv_kernel": "3F 6i",
    "layernorm.layer_norm_persistent_kernel": "4H F F i i f 128",
    "rms_norm.rms_norm_kernel": "H F H H 5i f 128",
    "argmax.argmax_kernel_1": "F F L i 128",
    "sum.sum_kernel_1": "F F i 128",
    "sum.sum_dim_kernel": "F F i i",
    "embedding.embedding_kernel": "H L H 128 128",
    "triu.triu_kernel": "F F 3i",
    "log_softmax.log_softmax_kernel": "F F 3i",
    "dropout.dropout_backward_kernel": "F F *u1:16 i f",
}
CHOICES = {"softmax_kernel_inner": {"TILE_N": [128]}}
KERNELS = {
    f"{package}.{path}": spelled(signature)
    for package, kernels in (
        ("liger_kernel.ops", LIGER),
        ("fla", DELTA_RULE | OTHER_FLA),
        ("flag_gems.ops", FLAG_GEMS),
    )
    for path, signature in kernels.items()
}


def table_for(kernel, arch):
    """One config is enough, since all would take an hour. The first is the smallest, and least pruned."""
    while not hasattr(kernel, "configs") and hasattr(kernel, "fn"):
        kernel = kernel.fn
    keys = [name for name in getattr(kernel, "keys", ()) if name in kernel.arg_names]
    return {arch: [{"key": [64] * len(keys), "config": 0}]} if hasattr(kernel, "configs") else None


def export_all(arch, folder):
    device = devices.Device.typical(targets.parse_target(arch))
    refused = {}
    with tempfile.TemporaryDirectory() as tools:
        device_queries.answer_as(device)
        device_queries.answer_vendor_tools(device, Path(tools))
        for path, signature in KERNELS.items():
            module, _, name = path.rpartition(".")
            kernel = getattr(importlib.import_module(module), name)
            device_queries.check_answered()
            settings = {"table": table_for(kernel, arch), "choose": CHOICES.get(name), "manifest": True}
            try:
                tlaunch.export(kernel, signature=signature, target=arch, out_path=folder, jobs=1, **settings)
            except tlaunch.ExportError as error:
                refused[path] = str(error)
    Path(folder, "refused.json").write_text(json.dumps(refused))


if __name__ == "__main__":
    export_all(*sys.argv[1:])
