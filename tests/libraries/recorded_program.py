"""Workloads to record on a GPU: recorded_program.py WORKLOAD FOLDER.

It runs the workload twice. The second time, PyTorch's profiler lists the kernels that ran, and the first
launch of each Triton kernel is saved with its memory before and after, for replay.py.
"""

import gc
import json
import sys
from pathlib import Path

import operators
import torch
import triton
from triton.compiler import CompiledKernel
from triton.experimental import gluon
from triton.experimental.gluon import language as gl
from triton.experimental.gluon.language.nvidia.hopper import fence_async_shared, mbarrier, tma
from triton.experimental.gluon.nvidia.hopper import TensorDescriptor


def fla_backward():
    from fla.ops.gated_delta_rule import chunk_gated_delta_rule

    for tuner in (found for found in gc.get_objects() if issubclass(type(found), triton.runtime.Autotuner)):
        tuner.configs = tuner.configs[:2]  # Timing them all takes many minutes.
    inputs = {name: value.requires_grad_() for name, value in operators.delta_rule_inputs(512).items()}
    return lambda: chunk_gated_delta_rule(**inputs, use_qk_l2norm_in_kernel=True)[0].sum().backward()


def compiled_module():
    layers = torch.nn.LayerNorm(256), torch.nn.Linear(256, 512), torch.nn.GELU(), torch.nn.Softmax(-1)
    model = torch.compile(torch.nn.Sequential(*layers).cuda(), dynamic=True)
    x = operators.sample(96, 256, dtype=torch.float32)
    return lambda: model(x).square().sum().backward()


@gluon.jit
def scale_tiles(source, target, factor, LAYOUT: gl.constexpr):
    tile = gl.allocate_shared_memory(source.dtype, source.block_type.shape, source.layout)
    arrived = gl.allocate_shared_memory(gl.int64, [1], mbarrier.MBarrierLayout())
    corner = [gl.program_id(0) * source.block_type.shape[0], gl.program_id(1) * source.block_type.shape[1]]
    mbarrier.init(arrived, count=1)
    mbarrier.expect(arrived, source.block_type.nbytes)
    tma.async_copy_global_to_shared(source, corner, arrived, tile)
    mbarrier.wait(arrived, phase=0)
    mbarrier.invalidate(arrived)
    tile.store((tile.load(LAYOUT) * factor).to(source.dtype))
    fence_async_shared()
    tma.async_copy_shared_to_global(target, corner, tile)
    tma.store_wait(0)


def gluon_tiles():
    x = operators.sample(200, 192)
    layout = gl.NVMMASharedLayout.get_default_for([64, 64], gl.bfloat16)
    source, target = (TensorDescriptor.from_tensor(own, [64, 64], layout) for own in (x, torch.zeros_like(x)))

    def call():
        target.base.zero_()
        scale_tiles[4, 3](source, target, 1.5, gl.BlockedLayout([1, 8], [4, 8], [4, 1], [1, 0]))
        assert torch.equal(target.base, x * 1.5)

    return call


WORKLOADS = {
    "llama": (operators.liger_llama, operators.liger_training_step),
    "fla": (operators.fla_recurrent, operators.fla_chunk),
    "fla_backward": (fla_backward,),
    "flag_gems": (operators.flag_gems_six_operators,),
    "compiled": (compiled_module,),
    "gluon": (gluon_tiles,),
}


class Saver:
    def __init__(self, folder):
        self.folder, self.launches, self.is_on = folder, {}, False

    def _describe(self, value, storages):
        if hasattr(value, "block_shape"):
            return self._describe(value.base, storages) | {
                "shape": list(value.shape),
                "strides": list(value.strides),
            }
        if not hasattr(value, "data_ptr"):
            return {"value": value if isinstance(value, (int, float, type(None))) else str(value)}
        tensor = value if isinstance(value, torch.Tensor) else value.unwrap()
        storage = tensor.untyped_storage()
        storages.setdefault(storage.data_ptr(), storage)
        return {
            "buffer": list(storages).index(storage.data_ptr()),
            "offset": value.data_ptr() - storage.data_ptr(),
            "dtype": triton.runtime.jit.mangle_type(tensor).lstrip("*"),
        }

    def _save(self, name, storages, when):
        for index, storage in enumerate(storages.values()):
            whole = torch.empty(0, dtype=torch.uint8, device="cuda").set_(storage)
            (self.folder / f"{name}.{index}.{when}").write_bytes(whole.cpu().numpy().tobytes())

    def launch(self, compiled, launcher, *given):
        name, storages = compiled.src.fn.__name__, {}
        if not self.is_on or name in self.launches:
            return launcher(*given)
        arguments = [self._describe(value, storages) for value in given[9:]]
        self.launches[name] = {
            "symbol": compiled.name,
            "grid": given[:3],
            "arguments": dict(zip(compiled.src.fn.arg_names, arguments, strict=True)),
            "buffers": len(storages),
        }
        self._save(name, storages, "before")
        launcher(*given)
        return self._save(name, storages, "after")


def main(workload, folder):
    saver, launcher_of = Saver(Path(folder)), CompiledKernel.run.fget
    CompiledKernel.run = property(lambda own: lambda *given: saver.launch(own, launcher_of(own), *given))
    torch.manual_seed(0)
    for make in WORKLOADS[workload]:
        make()()
    # With new inputs, or a result's memory would already hold the right values.
    calls, saver.is_on = [make() for make in WORKLOADS[workload]], True
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CUDA]) as profile:
        for call in calls:
            call()
        torch.cuda.synchronize()
    ran = sorted({event.name for event in profile.events() if event.device_type.name == "CUDA"})
    Path(folder, "launches.json").write_text(json.dumps({"launches": saver.launches, "ran": ran}))


if __name__ == "__main__":
    main(*sys.argv[1:])
