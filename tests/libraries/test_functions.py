"""Public libraries' functions export unmodified, with no GPU."""

import json

import pytest
from library_functions import FUNCTIONS

# A row's length chooses the block, so a range of them is many compiles. test_function_bits.py has ranges.
FEW = {"N": (1000, 4096), "B": (2,)}
KERNELS = {
    "rms_norm": {"_rms_norm_forward_kernel"},
    "swiglu": {"_swiglu_forward_kernel"},
    "rope": {"_triton_rope", "tlaunch_copy"},
    "layer_norm": {"_layer_norm_forward_kernel"},
    "chunk": {
        "chunk_local_cumsum_scalar_kernel",
        "chunk_gated_delta_rule_fwd_kernel_intra_sub_chunk",
        "chunk_gated_delta_rule_fwd_kernel_inter_solve",
        "chunk_gated_delta_rule_fwd_kernel_h_blockdim64",
        "chunk_fwd_kernel_o",
        "tlaunch_fill",
    },
    "recurrent": {"fused_recurrent_gated_delta_rule_fwd_kernel"},
}
OUTPUT_AND_STATE = [("bf16", 4), ("fp32", 4)]
RESULTS = {"rope": [("bf16", 4)] * 2, "chunk": OUTPUT_AND_STATE, "recurrent": OUTPUT_AND_STATE}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_exports_with_its_kernels_and_results(tmp_path, name):
    FUNCTIONS[name].export(name, tmp_path, "--target=sm_90", sizes=FEW)
    manifest = json.loads((tmp_path / name / "manifest.json").read_text())
    (target,) = manifest["targets"]
    assert {kernel["name"] for kernel in target["kernels"]} == KERNELS[name]
    results = [(one["type"], one["rank"]) for one in manifest["function"]["results"]]
    assert results == RESULTS.get(name, [("bf16", 2)])
    assert not manifest["function"]["operators"]
    assert all(path["steps"] and not path["refusal"] for path in target["paths"])
    assert f"class {name} " in (tmp_path / f"{name}.hpp").read_text()
