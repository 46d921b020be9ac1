"""Launches one release's AMD fixtures with the launcher of the Triton on the path, into the HIP double.

launch_with_triton.py RELEASE prints what the double saw, as JSON. probe.cpp does the same with
tlaunch, and passes the same values.
"""

import json
import os
import struct
import sys
from dataclasses import asdict
from pathlib import Path
from types import SimpleNamespace

import catalog
import triton
from hip_double import HipDouble, Mode
from triton.backends.amd import compiler, driver

A, B, C, D = (0x7001_0000_0000 * factor for factor in range(1, 5))
GRID = (2, 3, 1)


def descriptor(base, shape, strides, padding="zero"):
    if triton.__version__.startswith("3.3."):  # It has no descriptors, and no fixture that takes one.
        return None
    from triton.tools.tensor_descriptor import TensorDescriptor

    # The constructor wants a tensor for a base.
    made = TensorDescriptor.__new__(TensorDescriptor)
    vars(made).update(base=base, shape=shape, strides=strides, padding=padding, round_f32_to_tf32=False)
    return made


def arguments(name, release):
    # Triton's launcher refuses a negative i8 and truncates to bf16, so neither is asked of it.
    signed = (113, -12345, -123456789, -1234567890123)
    unsigned = (200, 54321, 4000000000, 2**64 - 2)
    padding = "zero" if release == "3.4" else "nan"
    return {
        "vector_add": (A, B, C, 5000, 1024),
        "vector_add_small": (A, B, C, 4992, 1024),
        "softmax": (A, B, 781, 1024),
        "layer_norm": (A, B, C, D, 781, 1e-5, 1024),
        "echo": (A, True, *signed, None, *unsigned, 1, 0.1, -42.5, 0.1, 0.1, (7, (-8, -9))),
        "store_int": (A, -7),
        "grid_ids": (A,),
        "host_descriptor": (5, descriptor(A, [20, 40], [48, 1], padding), B, 8, 16),
        "tuple_descriptor": (A, (3, descriptor(B, [21, 41], [56, 1]), 8)),
        "three_descriptors": tuple(
            descriptor(base, [8 + index, 32], [32 + 8 * index, 1]) for index, base in enumerate((A, B, C))
        ),
        "device_descriptor": (A, B, 20, 24),
        "matmul": (A, B, C, 256, 384, 128),
        "grid_barrier": (A, B, C),
        "cluster": (A, 1024, 11),
    }[name]


def around_defects(name, release, signature, values):
    """Restates a call that this release's launcher gets wrong as one with the same parameters."""
    if name == "tuple_descriptor" and release == "3.6":  # It expands no descriptor inside a tuple.
        return dict(enumerate((signature["out"], *signature["source"]))), (values[0], *values[1])
    if name == "echo" and release == "3.3":  # It passes fp16 and bf16 as fp32.
        named = dict(zip(signature, values, strict=True))
        named["f16"] = int.from_bytes(struct.pack("<e", named["f16"]), "little")
        named["b16"] = int.from_bytes(struct.pack("<f", named["b16"])[2:], "little")
        return signature | {"f16": "u16", "b16": "u16"}, tuple(named.values())
    return signature, values


def activate_driver():
    # HIPDriver's own constructor imports PyTorch.
    active = driver.HIPDriver.__new__(driver.HIPDriver)
    active.utils = driver.HIPUtils()
    active.get_current_device = lambda: 0
    triton.runtime.driver.set_active(active)
    return active


def launch(active, release, target, name):
    stem = Path(catalog.__file__).parent / f"triton-{release}" / target / name
    metadata = SimpleNamespace(**json.loads(stem.with_suffix(".json").read_text()))
    image = stem.with_suffix(".hsaco").read_bytes()
    function = active.utils.load_binary(metadata.name, image, metadata.shared, 0)[1]
    signature = dict(catalog.FIXTURES[name].signature)
    signature, values = around_defects(name, release, signature, arguments(name, release))
    launcher = driver.HIPLauncher(SimpleNamespace(signature=signature), metadata)
    packed = compiler.HIPBackend.pack_metadata(None, metadata)
    launcher(*GRID, 0, function, packed, None, None, None, *values)


def main(release):
    assert triton.__version__.startswith(f"{release}."), triton.__version__
    double = HipDouble(os.environ["TRITON_LIBHIP_PATH"])
    active = activate_driver()
    seen = {}
    for target, name in catalog.binaries(release):
        # The descriptor of gfx1250 is a hardware one, which tlaunch refuses.
        if target.startswith("gfx") and (target, name) != ("gfx1250", "host_descriptor"):
            double.reset(target, Mode.RECORD)
            launch(active, release, target, name)
            assert double.take_violations() == []
            (record,) = double.launches()
            seen[f"{target}/{name}"] = asdict(record) | {"kernarg": list(record.kernarg)}
    print(json.dumps(seen))


if __name__ == "__main__":
    main(sys.argv[1])
