"""Which pointers a kernel only reads, so that C++ may pass them as const. In doubt, a pointer is written."""

from __future__ import annotations

import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from triton._C.libtriton import ir

_READS = {"tt.load", "tt.descriptor_load", "tt.descriptor_gather"}
_DERIVES = {"arith.select"} | {
    f"tt.{name}"
    for name in (
        *("addptr", "splat", "broadcast", "expand_dims", "reshape", "trans", "bitcast"),
        *("make_tensor_ptr", "advance", "make_tensor_descriptor"),
    )
}


def _ids(get: Any, count: int) -> list[int]:
    return [get(index).id() for index in range(count)]


def written_pointers(ttir: str, backend: Any) -> list[bool]:
    """One answer for each pointer and descriptor among the kernel's parameters, in order."""
    context = ir.context()
    ir.load_dialects(context)
    backend.load_dialects(context)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "kernel.ttir"
        path.write_text(ttir, encoding="utf-8")
        module = ir.parse_mlir_module(str(path), context)
    module.context = context

    sources: defaultdict[int, list[int]] = defaultdict(list)  # What each value may derive from.
    escaped: list[int] = []
    yields: dict[int, tuple[list[int], list[int]]] = {}  # By region: what it yields, and its own arguments.

    def carry(targets: list[int], origins: list[int]) -> None:
        """Loops' lists start with bounds and the counter, so they line up at their ends."""
        for target, origin in zip(reversed(targets), reversed(origins), strict=False):
            sources[target].append(origin)

    def visit(op: Any) -> None:  # An operation comes after those inside it.
        name, operands = op.get_name(), _ids(op.get_operand, op.get_num_operands())
        results = _ids(op.get_result, op.get_num_results())
        regions = [yields.pop(region, ([], [])) for region in _ids(op.get_region, op.get_num_regions())]
        if name == "scf.yield":
            block = op.get_block()
            yields[block.get_parent().id()] = operands, _ids(block.get_argument, block.get_num_arguments())
        elif name in ("scf.for", "scf.if"):
            for yielded, arguments in regions:
                for origins in (yielded, operands):
                    carry(results, origins)
                    carry(arguments, origins)
        elif name in _DERIVES:
            sources[results[0]] += operands
        elif name not in _READS:
            escaped.extend(operands + [value for yielded, _ in regions for value in yielded])

    module.walk(visit)
    written: set[int] = set()
    while escaped:
        if (value := escaped.pop()) not in written:
            written.add(value)
            escaped += sources[value]
    function = module.get_function(module.get_entry_func_name())
    parameters = (function.args(index) for index in range(function.get_num_args()))
    return [value.id() in written for value in parameters if str(value.get_type()).startswith("!tt.")]
