"""Rebuilds sm_90/ from kernels.py with Triton 3.6. Needs no GPU."""

import importlib
import json
import os
import sys
from pathlib import Path

_HERE = Path(__file__).resolve().parent
_VECTOR = "*fp32"

# model.hpp has the same sizes.
_WIDTH = {"width": 128}
_HEAD = _WIDTH | {"head_width": 32}
_TILE = {"rows": 8, "most_inputs": 256}
_PROJECT = {"out": _VECTOR, "weights": _VECTOR, "x": _VECTOR, "inputs": "i32"}

# For each binary: the function, its parameters and its constexprs.
_BINARIES: dict[str, tuple[str, dict[str, str], dict[str, object]]] = {
    "embed": ("embed", {"out": _VECTOR, "table": _VECTOR, "token": "*i32", "position": "i32"}, {**_WIDTH}),
    "rms_norm": ("rms_norm", {"out": _VECTOR, "x": _VECTOR}, {**_WIDTH}),
    "project": ("project", _PROJECT, {**_TILE, "ending": "store"}),
    "project_silu": ("project", _PROJECT, {**_TILE, "ending": "silu"}),
    "project_add": ("project", _PROJECT, {**_TILE, "ending": "add"}),
    "score": (
        "score",
        {"out": _VECTOR, "query": _VECTOR, "keys": _VECTOR, "length": "i32"},
        {**_HEAD, "block": 32},
    ),
    "attend": (
        "attend",
        {"out": _VECTOR, "scores": _VECTOR, "values": _VECTOR, "length": "i32"},
        {**_HEAD, "context": 256},
    ),
    "argmax": ("argmax", {"token": "*i32", "logits": _VECTOR}, {"vocabulary": 256}),
}


def main() -> None:
    os.environ["TRITON_DISABLE_LINE_INFO"] = "1"  # which would name this folder
    # The tests' builder compiles from the first kernels.py on the path, which is the one here.
    sys.path.append(str(_HERE.parents[1] / "tests" / "fixtures"))
    fixture = importlib.import_module("catalog").Fixture
    folder = _HERE / "sm_90"
    folder.mkdir(exist_ok=True)
    for name, (function, parameters, constexprs) in _BINARIES.items():
        kernel = fixture(function, parameters | dict.fromkeys(constexprs, "constexpr"), constexprs)
        compiled = kernel.compile("sm_90")
        metadata = json.loads(Path(compiled.metadata_group[f"{function}.json"]).read_text())
        del metadata["extern_libs"], metadata["hash"]  # both depend on where Triton is installed
        (folder / f"{name}.cubin").write_bytes(compiled.kernel)
        (folder / f"{name}.json").write_text(json.dumps(metadata) + "\n")


if __name__ == "__main__":
    main()
