"""Public libraries' kernels export unmodified, with no GPU."""

import json
import subprocess
import sys
from pathlib import Path

import kernels
import pytest
import tlaunch

TARGETS = {"sm_90": "cuda", "gfx942": "hip"}


@pytest.fixture(scope="module", autouse=True)
def own_home(tmp_path_factory):
    """FlagGems keeps its timings there, and Inductor its code."""
    with pytest.MonkeyPatch.context() as patch:
        home = tmp_path_factory.mktemp("home")
        patch.setenv("FLAGGEMS_CACHE_DIR", str(home / "gems"))
        patch.setenv("TORCHINDUCTOR_CACHE_DIR", str(home / "inductor"))
        yield


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    root = tmp_path_factory.mktemp("alone")
    running = [subprocess.Popen([sys.executable, kernels.__file__, arch, root / arch]) for arch in TARGETS]
    assert [process.wait() for process in running] == [0, 0]
    return root


def variants_in(folder, arch):
    (target,) = json.loads(Path(folder, "manifest.json").read_text())["backends"][TARGETS[arch]]["targets"]
    return target["variants"]


@pytest.mark.parametrize("arch", TARGETS)
@pytest.mark.parametrize("path", kernels.KERNELS, ids=lambda path: path.rpartition(".")[2])
def test_a_kernel_exports(alone, arch, path):
    assert json.loads((alone / arch / "refused.json").read_text()).get(path) is None
    assert variants_in(alone / arch / path.rpartition(".")[2], arch)


@pytest.mark.parametrize(
    ("path", "key_length"),
    [
        ("fla.ops.common.chunk_delta_h.chunk_gated_delta_rule_fwd_kernel_h_blockdim64", 8),
        ("flag_gems.ops.mm.mm_kernel_general", 5),
    ],
    ids=("fla", "flag_gems"),
)
def test_a_file_gives_for_two_targets_what_each_gives_alone(alone, tmp_path, path, key_length):
    module, _, name = path.rpartition(".")
    source = tmp_path / "source.py"
    source.write_text(f"from {module} import {name}")
    table = {arch: [{"key": [64] * key_length, "config": 0}] for arch in TARGETS}
    settings = {"target": list(TARGETS), "table": table, "manifest": True, "depfile": tmp_path / "deps"}
    tlaunch.export(source, kernel_name=name, signature=kernels.KERNELS[path], out_path=tmp_path, **settings)
    for arch in TARGETS:
        both, own = variants_in(tmp_path / name, arch), variants_in(alone / arch / name, arch)
        assert [(one["binary"], one["about"]) for one in both] == [
            (one["binary"], one["about"]) for one in own
        ]
    listed = (tmp_path / "deps").read_text()
    assert all(part in listed for part in (module.replace(".", "/"), "/triton-3.", "dist-info/RECORD"))


INDUCTOR = """
import torch
import triton
import triton.language as tl
from torch._inductor.runtime import triton_heuristics
from torch._inductor.runtime.hints import DeviceProperties

@triton_heuristics.pointwise(
    size_hints={"x": 1 << 20},
    filename=__file__,
    triton_meta={
        "signature": {"given": "*fp32", "result": "*fp32", "xnumel": "i32", "XBLOCK": "constexpr"},
        "device": DeviceProperties.create(torch.device("cuda", 0)),
        "constants": {},
        "configs": [{(0,): [["tt.divisibility", 16]]}],
    },
    inductor_meta={"grid_type": "Grid1D", "kernel_name": "doubled", "mutated_arg_names": []},
)
@triton.jit
def doubled(given, result, xnumel, XBLOCK: tl.constexpr):
    index = tl.program_id(0) * XBLOCK + tl.arange(0, XBLOCK)
    tl.store(result + index, 2 * tl.load(given + index, index < xnumel), index < xnumel)
"""


def test_inductors_autotuner_gives_its_configs_assumptions_and_grid(tmp_path):
    source = tmp_path / "source.py"
    source.write_text(INDUCTOR)
    settings = {"kernel_name": "doubled", "target": "sm_90", "manifest": True, "out_path": tmp_path}
    tlaunch.export(source, signature="*fp32, *fp32, i32", **settings)
    variants = variants_in(tmp_path / "doubled", "sm_90")
    assert len({variant["constants"][0] for variant in variants}) == len(variants) > 1
    for variant in variants:
        assert variant["assumptions"] == [{"argument": "given", "what": "multiple_of", "value": 16}]
        assert eval(variant["grid"][0], {"xnumel": 3 * variant["constants"][0] + 1}) == 4
        assert "sanitize_overflow=False" in variant["about"]


def test_pytorch_is_told_of_the_target_and_refuses_what_is_not_known(tmp_path):
    source = tmp_path / "source.py"
    asking = """
import torch, triton, triton.language as tl
own = torch.cuda.get_device_properties(torch.cuda.current_device())
FIGURES = (torch.cuda.is_available(), torch.cuda.get_device_capability(), own.multi_processor_count,
           own.warp_size, torch.cuda.get_device_name(), bool(torch.version.hip))
@triton.jit
def kernel(out, F: tl.constexpr = FIGURES):
    tl.store(out, 1)
"""
    source.write_text(asking)
    settings = {"kernel_name": "kernel", "signature": "*i32", "manifest": True, "out_path": tmp_path}
    tlaunch.export(source, target=list(TARGETS), device={"hip:multiprocessors": 228}, **settings)
    assert [variants_in(tmp_path / "kernel", arch)[0]["about"] for arch in TARGETS] == [
        "F=(True, (9, 0), 132, 32, 'NVIDIA H100 80GB HBM3', False)",
        "F=(True, (9, 4), 228, 64, 'AMD Instinct MI300X', True)",
    ]
    (tmp_path / "library.py").write_text(
        "import torch\ntry:\n    torch.cuda.mem_get_info()\nexcept Exception:\n    pass"
    )
    source.write_text(f"import library\n{asking}")
    with pytest.raises(tlaunch.ExportError, match=r"library.py:3 asks for torch.cuda.mem_get_info"):
        tlaunch.export(source, target="sm_90", **settings)


def test_operators_are_recorded_through_their_libraries_wrappers(tmp_path):
    """On a driver that launches nothing. test_record.py does the same on a GPU."""
    (tmp_path / "inductor_kernel.py").write_text(INDUCTOR)
    program = Path(__file__).with_name("without_a_gpu.py")
    subprocess.check_call([sys.executable, "-m", "tlaunch", "record", "-o", tmp_path, program, tmp_path])
    recorded = {path.stem for path in tmp_path.glob("*.hpp")}
    assert {"doubled", "_rms_norm_forward_kernel", "chunk_fwd_kernel_o"} < recorded and len(recorded) == 8
