"""An exported function in words: its parameters, and each path as steps."""

from __future__ import annotations

import struct
from collections.abc import Iterator, Sequence
from typing import Any

from .reading import Manifest
from .sizes import Size
from .summary import target_lines


def _typed(own: dict[str, Any]) -> str:
    if not own["is_tensor"]:
        return str(own["type"])
    notes = ", any strides" * own["free_strides"] + ", written" * own["written"]
    return f"{own['type']}[{', '.join(own['shape'])}]{notes}"


def _argument(argument: dict[str, Any], buffers: Sequence[str], is_real: bool) -> str:
    value: str = argument["value"]
    if argument["buffer"] < 0:
        return (
            repr(struct.unpack(">d", bytes.fromhex(value[2:]))[0]) if is_real and value[:2] == "0x" else value
        )
    start = buffers[argument["buffer"]] + ("" if value == "0" else f" + {value} B")
    return str(start) + (f" [{', '.join(argument['shape'])}]" if argument["shape"] else "")


def _step_lines(
    step: dict[str, Any], function: Any, kernels: Sequence[Any], buffers: Sequence[str]
) -> Iterator[str]:
    if step["what"] == "operator":
        operator = function["operators"][step["index"]]
        leaves, head = operator["parameters"], f"call {operator['name']}"
    else:
        kernel = kernels[step["index"]]
        (leaves,) = (backend["signature"] for backend in kernel["backends"].values())
        grids = " or ".join(f"({', '.join(grid)})" for grid in step["grids"])
        what = f"launch {kernel['name']}" if step["what"] == "launch" else step["what"]
        head = f"{what}, as kernel {step['index']}, over {grids}"
    yield f"    {head}{step['origin'] and '  # '}{step['origin']}"
    given = (
        f"{leaf['name']}={_argument(argument, buffers, leaf['type'].startswith('fp'))}"
        for leaf, argument in zip(leaves, step["arguments"], strict=True)
        if leaf["type"] != "constexpr"
    )
    yield f"      {', '.join(given)}"


def _path_lines(index: int, path: dict[str, Any], function: Any, kernels: Sequence[Any]) -> Iterator[str]:
    guards = [guard["expression"] for guard in path["guards"]]
    conditions = (f"({text})" if " or " in text and len(guards) > 1 else text for text in guards)
    yield f"  path {index}, where {' and '.join(conditions)}" if guards else f"  path {index}, for any call"
    if path["refusal"]:
        yield f"    refuse: {path['refusal']}"
        return
    buffers = [own["name"] for own in (*function["parameters"], *function["results"])]
    for result, own in zip(function["results"], path["results"], strict=True):
        shape, strides = ", ".join(own["shape"]), ", ".join(own["strides"])
        yield f"    {result['name']} is [{shape}], with the strides [{strides}]"
    yield from (f"    ${at} = {value}" for at, value in enumerate(path["values"]))
    for at, own in enumerate(path["temporaries"]):
        buffers.append(f"temporary_{at}")
        yield f"    {buffers[-1]} is {own['bytes']} B at {own['offset']}"
    if path["temporaries"]:
        yield f"    the workspace is {path['workspace']} B"
    for step in path["steps"]:
        yield from _step_lines(step, function, kernels, buffers)


def function_lines(manifest: Manifest, cpp_name: str) -> Iterator[str]:
    function = manifest["function"]
    passed = [own["name"] for own in (*function["parameters"], *function["results"]) if not own.get("held")]
    yield f"{cpp_name}<Backend>({', '.join(['config', *passed])})"
    for own in function["parameters"]:
        yield f"  {'holds' if own['held'] else 'takes'}  {own['name']}: {_typed(own)}"
    yield from (f"  gives  {own['name']}: {own['type']} of rank {own['rank']}" for own in function["results"])
    yield from (f"  calls  {own['name']}: {own['about']}" for own in function["operators"])
    for own in function["sizes"]:
        yield f"  where  {own['name']} is {Size(own['least'], own['most'], tuple(own['values']))}"
    for target in manifest["targets"]:
        yield ""
        yield f"{target['arch']}:"
        for index, path in enumerate(target["paths"]):
            yield from _path_lines(index, path, function, target["kernels"])
        for index, kernel in enumerate(target["kernels"]):
            yield f"  kernel {index}, {kernel['name']}"
            for backend in kernel["backends"].values():
                yield from (f"  {line}" for line in target_lines(backend["targets"][0]))
    yield ""
