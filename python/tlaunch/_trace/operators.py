"""A call of one of PyTorch's operators, as a step that is left to the caller."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any

import torch

from .element_types import name_of_dtype
from .refusals import RANDOM, READS_DATA, UNSUPPORTED, Untraceable
from .run import Real, View
from .trees import is_object, leaves_of, spelled

_NUMBERS = (int, float, torch.SymInt, torch.SymFloat)
_CHANGES_STORAGE = {"resize_", "resize_as_", "set_", "record_stream"}
_DATA_DEPENDENT = (torch.Tag.data_dependent_output, torch.Tag.dynamic_output_shape)


def _may_vary(kind: Any) -> bool:
    """An argument of any other type, such as an axis, is a part of what the operator is."""
    is_own = kind.kind() in ("TensorType", "SymIntType", "NumberType", "FloatType")
    return is_own or any(map(_may_vary, kind.containedTypes()))


def arguments_of(operator: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> list[tuple[Any, Any]]:
    """Each one that was given, after what its schema says of it."""
    declared = operator._schema.arguments
    return [
        *zip(declared, args, strict=False),
        *((own, kwargs[own.name]) for own in declared if own.name in kwargs),
    ]


def is_written(argument: Any) -> bool:
    return argument.alias_info is not None and bool(argument.alias_info.is_write)


def written_by(operator: Any, given: Mapping[str, Any]) -> list[Any]:
    """The tensors whose elements it writes."""
    declared = () if torch.Tag.inplace_view in operator.tags else operator._schema.arguments
    found = leaves_of([given.get(own.name) for own in declared if is_written(own)])
    return [own for own in found if isinstance(own, torch.Tensor)]


def settings_of_operators() -> tuple[Any, ...]:
    """Those that change what an operator computes. A step runs under the caller's."""
    cuda, matmul, cudnn = torch.backends.cuda, torch.backends.cuda.matmul, torch.backends.cudnn
    return (
        torch.are_deterministic_algorithms_enabled(),
        torch.is_autocast_enabled("cuda"),
        getattr(matmul, "fp32_precision", None) or matmul.allow_tf32,
        matmul.allow_bf16_reduced_precision_reduction,
        matmul.allow_fp16_reduced_precision_reduction,
        (cudnn.enabled, cudnn.deterministic),
        cudnn.conv.fp32_precision if hasattr(cudnn, "conv") else cudnn.allow_tf32,
        [getattr(cuda, f"{kind}_sdp_enabled")() for kind in ("flash", "mem_efficient", "math", "cudnn")],
    )


def check_operator(operator: Any, given: Mapping[str, Any], device: Any, parameters: Container[int]) -> None:
    """Before it runs, since fake tensors fail at some of these in their own way."""
    name = operator.overloadpacket.__name__
    indices = leaves_of(given.get("indices", ()))
    has_mask = any(getattr(index, "dtype", None) in (torch.bool, torch.uint8) for index in indices)
    if any(tag in operator.tags for tag in _DATA_DEPENDENT) and (name != "index" or has_mask):
        raise Untraceable(READS_DATA, "item()" if name == "_local_scalar_dense" else str(operator))
    if operator is torch.ops.aten.select.int and given["self"].dim():  # A fake tensor takes any index.
        size = given["self"].shape[given["dim"]]
        if not -size <= given["index"] < size:
            raise IndexError(f"index {given['index']} is out of bounds for an axis of size {size}")
    target = given["self"].device if name == "copy_" else given.get("device")
    if name in ("_to_copy", "copy_") and target is not None and target.type != device.type:
        raise Untraceable(READS_DATA, f"a copy to {target}")
    is_attention = operator is torch.ops.aten.scaled_dot_product_attention.default
    if given.get("dropout_p") if is_attention else torch.Tag.nondeterministic_seeded in operator.tags:
        raise Untraceable(RANDOM, str(operator))
    if name in _CHANGES_STORAGE or (
        torch.Tag.inplace_view in operator.tags and id(given["self"]) in parameters
    ):
        raise Untraceable(UNSUPPORTED, str(operator))


def describe_operator(
    operator: Any,
    args: Sequence[Any],
    kwargs: dict[str, Any],
    outputs: list[Any],
    plain: Callable[[Any], Any],
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Its entry in a manifest, and its operands by name. `plain` makes an operand of a tensor or a number."""
    parameters: list[dict[str, Any]] = []
    operands: dict[str, Any] = {}

    def add(name: str, value: Any, written: bool) -> int:
        while name in operands:
            name += "_"
        own = operands[name] = plain(value)
        is_tensor = isinstance(own, View)
        scalar = "fp64" if isinstance(own, (float, Real)) else "i64"
        parameters.append(
            {
                "name": name,
                "type": name_of_dtype(own.dtype) if is_tensor else scalar,
                "is_tensor": is_tensor,
                "rank": len(own.shape) if is_tensor else 0,
                "written": written and is_tensor,
            }
        )
        return len(parameters) - 1

    def spell(argument: Any, value: Any) -> tuple[Any, str]:
        first, is_list = len(parameters), isinstance(value, (list, tuple))

        def leaf(item: Any) -> Any:
            is_number = isinstance(item, _NUMBERS) and not isinstance(item, bool)
            if isinstance(item, torch.Tensor) or (is_number and _may_vary(argument.real_type)):
                name = f"{argument.name}_{len(parameters) - first}" if is_list else argument.name
                return {"parameter": add(name, item, is_written(argument))}
            if isinstance(item, torch.device):
                return {"device": True}
            if not isinstance(item, (list, tuple)) and is_object(item):
                raise Untraceable(UNSUPPORTED, f"{operator} is given a {type(item).__name__}")
            return None

        tree = spelled(list(value) if is_list else value, leaf)
        is_fixed = len(parameters) == first and "device" not in tree
        return tree, f"{argument.name}={value!r}" if is_fixed else argument.name

    given = [
        (argument.name, *spell(argument, value)) for argument, value in arguments_of(operator, args, kwargs)
    ]
    names = ["out"] if len(outputs) == 1 else [f"out_{index}" for index in range(len(outputs))]
    call = {
        "operator": str(operator),
        "args": [tree for _, tree, _ in given[: len(args)]],
        "kwargs": {name: tree for name, tree, _ in given[len(args) :]},
        "outputs": [add(name, value, True) for name, value in zip(names, leaves_of(outputs), strict=True)],
    }
    about = f"{operator}({', '.join(text for _, _, text in given)})"
    return {
        "name": operator.overloadpacket.__name__,
        "about": about,
        "parameters": parameters,
        "call": call,
    }, operands
