"""Public libraries' functions, with what `tlaunch export --function` needs to know of each.

    python library_functions.py NAME FOLDER

calls one on the GPU at each of its seeded shapes, and saves what went in and what came out.
"""

import gc
import importlib
import random
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import operators
import torch
import triton

CALLS = 20
EPSILON = 1e-6


@dataclass(frozen=True)
class Function:
    path: str
    signature: str
    sizes: dict[str, range | tuple[int, ...]]
    arguments: Callable[..., dict]  # From the sizes, in the signature's order.
    is_tuned: bool = False

    def export(self, name, folder, *flags, sizes=None):
        module, _, attribute = self.path.rpartition(".")
        source = folder / f"{name}_source.py"
        source.write_text(f"from {module} import {attribute} as {name}")
        for size, usual in self.sizes.items():
            own = (sizes or {}).get(size, usual)
            spelled = f"1..{own[-1]}" if isinstance(own, range) else ",".join(map(str, own))
            flags += (f"--size={size}={spelled}",)
        command = ["export", source, "--function", name, "-s", self.signature, "--manifest", "-o", folder]
        subprocess.run([sys.executable, "-m", "tlaunch", *command, *flags], check=True)

    def shapes(self):
        """The smallest and the largest call. In the others each size is 1, odd, a multiple of 16, or any."""
        draw = random.Random(self.path)

        def size(values, kind):
            if (most := values[-1]) < 16 or not isinstance(values, range):
                return draw.choice(values)
            value = round(most ** draw.random() ** 0.5)
            return min(most, (1, value | 1, 16 * triton.cdiv(value, 16), value)[kind])

        found = [{name: values[end] for name, values in self.sizes.items()} for end in (0, -1)]
        while len(found) < CALLS:
            shape = {name: size(values, draw.randrange(4)) for name, values in self.sizes.items()}
            found += [shape] * (shape not in found)
        return found


def up_to(most):
    return range(1, most + 1)


def _tensors(**shapes):
    return {name: operators.sample(*shape) for name, shape in shapes.items()}


def _delta_rule(name):
    return Function(
        f"fla.ops.gated_delta_rule.{name}",
        "bf16[B, T, 4, 128], bf16[B, T, 4, 128], bf16[B, T, 4, 128], g=fp32[B, T, 4], beta=bf16[B, T, 4], "
        "output_final_state=True",
        {"B": up_to(3), "T": up_to(8192)},
        lambda B, T: operators.delta_rule_inputs(T, B) | {"output_final_state": True},
        is_tuned=name.startswith("chunk"),
    )


_LIGER = "liger_kernel.transformers.functional.liger_"
FUNCTIONS = {
    "rms_norm": Function(
        f"{_LIGER}rms_norm",
        "bf16[M, N], bf16[N], fp32",
        {"M": up_to(1024), "N": up_to(8192)},
        lambda M, N: _tensors(X=(M, N), W=(N,)) | {"eps": EPSILON},
    ),
    "swiglu": Function(
        f"{_LIGER}swiglu",
        "bf16[M, N], bf16[M, N]",
        {"M": up_to(1024), "N": (1, 7, 16, 255, 1000, 4096, 11008)},  # Its kernel takes N as a constant.
        lambda M, N: _tensors(a=(M, N), b=(M, N)),
    ),
    "rope": Function(
        f"{_LIGER}rope",
        "bf16[B, 8, T, 64], bf16[B, 2, T, 64], bf16[1, T, 64], bf16[1, T, 64]",
        {"B": up_to(3), "T": up_to(2048)},
        lambda B, T: _tensors(q=(B, 8, T, 64), k=(B, 2, T, 64), cos=(1, T, 64), sin=(1, T, 64)),
    ),
    "layer_norm": Function(
        f"{_LIGER}layer_norm",
        "bf16[M, N], bf16[N], bf16[N], fp32",
        {"M": up_to(1024), "N": up_to(8192)},
        lambda M, N: _tensors(X=(M, N), W=(N,), B=(N,)) | {"eps": EPSILON},
    ),
    "chunk": _delta_rule("chunk_gated_delta_rule"),
    "recurrent": _delta_rule("fused_recurrent_gated_delta_rule"),
}


def call_at_each_shape(name, folder):
    own = FUNCTIONS[name]
    module, _, attribute = own.path.rpartition(".")
    function = getattr(importlib.import_module(module), attribute)
    for tuner in (found for found in gc.get_objects() if issubclass(type(found), triton.runtime.Autotuner)):
        # Tuning them all takes minutes. An export that ignored its table would take neither of these.
        tuner.configs = tuner.configs[1:3] or tuner.configs
    torch.manual_seed(0)
    for index, shape in enumerate(own.shapes()):
        arguments = own.arguments(**shape)
        tensors = [value for value in arguments.values() if isinstance(value, torch.Tensor)]
        before = [tensor.to("cpu", copy=True) for tensor in tensors]
        returned = function(**arguments)
        results = [returned] if isinstance(returned, torch.Tensor) else returned
        saved = {"before": before, "after": tensors, "results": results}
        torch.save(saved, Path(folder, f"{index}.pt"))


if __name__ == "__main__":
    call_at_each_shape(*sys.argv[1:])
