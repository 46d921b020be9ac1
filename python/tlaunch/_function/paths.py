"""From a function's manifest to what path.hpp runs."""

from __future__ import annotations

import enum
import functools
from collections.abc import Callable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any

import torch

from .. import _native
from .._export import packed
from .torch_calls import DTYPES, allocator_of, device_code

# In a function with fewer launches, patching a graph costs more than it saves.
LEAST_LAUNCHES_IN_A_GRAPH = 3


class _Node(enum.IntEnum):
    """As in tree.hpp."""

    OBJECT = 0
    TUPLE = 1
    LIST = 2
    DICT = 3
    CALL = 4
    PARAMETER = 5
    RESULT = 6
    VIEW = 7
    OUTPUT = 8


def constant_of(tree: Mapping[str, Any], device: Any = None) -> Any:
    """The value of a tree that has no parts."""
    ((what, content),) = tree.items()
    if what == "torch":
        value = vars(torch).get(content)
        if not isinstance(value, (torch.dtype, torch.layout, torch.memory_format)):
            raise TypeError(f"expected the name of a dtype, a layout or a memory format, got {content!r}")
        return value
    if what == "float":
        return float.fromhex(content)
    return {"constant": content, "object": content, "device": device}[what]


def _node_of(tree: Mapping[str, Any], device: Any, outputs: range = range(0)) -> tuple[int, Any]:
    def branch(what: _Node, items: Sequence[Any]) -> tuple[int, Any]:
        return what.value, tuple(_node_of(item, device, outputs) for item in items)

    if "make" in tree:
        return branch(_Node.CALL, [{"object": tree["make"]}, *tree["items"]])
    ((what, content),) = tree.items()
    if what in ("tuple", "list"):
        return branch(_Node[what.upper()], content)
    if what == "dict":
        return branch(_Node.DICT, [part for pair in content for part in pair])
    if what == "size":
        return branch(_Node.CALL, [{"object": torch.Size}, {"tuple": content}])
    if what == "output" and content not in outputs:
        raise IndexError(f"expected one of {len(outputs)} outputs, got number {content}")
    if what in ("parameter", "result", "view", "output"):
        return _Node[what.upper()].value, int(content)
    return _Node.OBJECT.value, constant_of(tree, device)


def _out_overload(operator: Any, count: int) -> tuple[Any, list[str]] | None:
    """The overload that takes the same arguments and where to put the results, and the names of those."""

    def inputs_of(overload: Any) -> list[tuple[str, str, Any]]:
        arguments = overload._schema.arguments
        return [(one.name, str(one.real_type), one.default_value) for one in arguments if not one.is_out]

    # A library's own might compute in another way.
    packet = operator.overloadpacket if operator.namespace == "aten" and count else None
    for name in packet.overloads() if packet else ():
        other = getattr(packet, name)
        outputs = [one for one in other._schema.arguments if one.is_out]
        is_plain = len(outputs) == count and all(str(one.type) == "Tensor" for one in outputs)
        if is_plain and len(operator._schema.returns) == count and inputs_of(other) == inputs_of(operator):
            return other, [one.name for one in outputs]
    return None


def _operator_of(described: Mapping[str, Any], device: Any) -> tuple[Any, ...]:
    """What to call, its arguments, and the parameters that its results are then copied to."""
    call = described["call"]
    operator: Any = functools.reduce(getattr, call["operator"].split("."), torch.ops)
    keywords, outputs = dict(call["kwargs"]), tuple(map(int, call["outputs"]))
    if found := _out_overload(operator, len(outputs)):
        operator, names = found
        keywords |= {name: {"parameter": index} for name, index in zip(names, outputs, strict=True)}
        outputs = ()
    arguments = _node_of({"tuple": [*call["args"], *keywords.values()]}, device)
    return operator._op, arguments, tuple(keywords) or None, outputs


def _ending_of(path: Mapping[str, Any], function: Mapping[str, Any], device: Any) -> tuple[Any, ...]:
    """What it returns, its views, and whether it runs as a graph. The extension trusts these indices."""
    if path["refusal"]:
        return ()
    is_tensor = [one["is_tensor"] for one in function["parameters"]] + [True] * len(function["results"])
    outputs, views = range(len(path["outputs"])), []
    for view in path["views"]:
        numbers = (view["offset"], *view["shape"], *view["strides"])
        is_sound = len(view["shape"]) == len(view["strides"]) and all(one in outputs for one in numbers)
        if not (is_sound and view["buffer"] >= 0 and is_tensor[view["buffer"]] and view["type"] in DTYPES):
            raise IndexError(f"expected a view of a tensor, got {view}")
        views.append((view["buffer"], view["type"], numbers))
    operators = sum(step["what"] == "operator" for step in path["steps"])
    is_long = len(path["steps"]) - operators >= LEAST_LAUNCHES_IN_A_GRAPH * (operators + 1)
    return _node_of(path["returns"], device, outputs), tuple(views), is_long


def make_program(manifest: dict[str, Any], binaries: Mapping[str, bytes], backend: str) -> Any:
    files = packed.function_files(manifest, backend)
    text = packed.pack_function(manifest, backend, {name: range(at, at + 1) for at, name in enumerate(files)})
    return _native.make_program(backend, text, tuple(binaries[name] for name in files))


def describe_program(manifest: dict[str, Any], backend: str, device: Any) -> dict[str, Any]:
    """What all kinds of call on one device share."""
    function = manifest["function"]
    return {
        "operators": tuple(_operator_of(one, device) for one in function["operators"]),
        "endings": tuple(
            tuple(_ending_of(path, function, device) for path in target["paths"])
            for target in packed.function_targets(manifest, backend)
        ),
        "device_type": device_code(device.type),
        "device_index": -1 if device.index is None else device.index,
        "allocate": allocator_of(device.type),
        "launch_device": device.index or 0,
    }


def make_path(
    program: Any,
    described: Mapping[str, Any],
    *,
    sources: Sequence[int],
    held: Sequence[tuple[Any, Any]],
    fixed: Sequence[Any] = (),
    pinned: Sequence[tuple[int, Any]] = (),
    check: Callable[..., Any] | None = None,
    raises: bool = False,
) -> Any:
    """`sources` has for each input its index among the leaves, or else ~index among `fixed`.

    `held` says where each held tensor is read, and `pinned` has the leaves that must equal a value. With
    `raises`, a call that the program refuses is an error.
    """
    parts = {"sources": sources, "held": map(tuple, held), "fixed": fixed, "pinned": pinned}
    frozen = {name: tuple(items) for name, items in parts.items()}
    return _native.make_path(
        SimpleNamespace(program=program, check=check, raises=raises, **frozen, **described)
    )
