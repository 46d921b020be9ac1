"""A backend's part of a manifest as the text that tlaunch/exported/packed.hpp describes and reads."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from .reading import Manifest
from .targets import Target

_ASSUMED = ("multiple_of", "folded", "under_2gib", "type")  # tlaunch::exported::assumed


def _packed(value: Any) -> bytes:
    """A tuple stands for a struct."""
    if isinstance(value, tuple):
        return b"".join(map(_packed, value))
    if isinstance(value, list):
        return _packed((len(value), *value))
    if isinstance(value, str):
        data = value.encode(errors="backslashreplace")
        return b"%d %b " % (len(data), data)
    return b"%d " % value


def _fields(record: Mapping[str, Any], names: str) -> tuple[Any, ...]:
    return tuple(record[name] for name in names.split())


def _records(records: Iterable[Mapping[str, Any]], names: str) -> list[tuple[Any, ...]]:
    return [_fields(record, names) for record in records]


def _options(options: Mapping[str, Any]) -> tuple[Any, ...]:
    return (
        _fields(options, "num_warps shared_bytes cooperative pdl"),
        _fields(options["abi"], "profile_scratch padding_flag tf32_flag"),
        _fields(options["global_scratch"], "bytes alignment"),
        _fields(options["profile_scratch"], "bytes alignment"),
        tuple(options["cluster"]),
        _records(options["tensor_maps"], "swizzle elem_size elem_type block_size fp4_padded"),
    )


def _variant(variant: Mapping[str, Any], pieces: Mapping[str, range]) -> tuple[Any, ...]:
    return (
        variant["symbol"],
        list(pieces[variant["binary"]["file"]]),
        _options(variant["options"]),
        [
            (one["argument"], _ASSUMED.index(one["what"]), one.get("value", 0), one.get("type", ""))
            for one in variant["assumptions"]
        ],
        _records(variant["conditions"], "expression origin"),
        _fields(variant, "zeroes grid constants"),
    )


def _kernel(manifest: Manifest, backend: str, pieces: Mapping[str, range]) -> tuple[Any, ...]:
    own = manifest["backends"][backend]
    targets = [
        (
            target["arch"],
            [_variant(variant, pieces) for variant in target["variants"]],
            target["key"],
            _records(target["table"], "key variants"),
        )
        for target in own["targets"]
    ]
    leaves = _records(own["signature"], "name type")
    return (_fields(manifest, "tlaunch_manifest name"), leaves, manifest["constants"], targets)


def pack(manifest: Manifest, backend: str, pieces: Mapping[str, range]) -> bytes:
    """`pieces` says where each binary lies among those of the header."""
    return _packed(_kernel(manifest, backend, pieces))


def _prototype(function: Mapping[str, Any]) -> tuple[Any, ...]:
    return (
        _records(function["parameters"], "name type is_tensor shape free_strides written held label"),
        _records(function["sizes"], "name least most values"),
        [(one["name"], one["type"], True, one["rank"], True) for one in function["results"]],
        [
            (one["name"], _records(one["parameters"], "name type is_tensor rank written"))
            for one in function["operators"]
        ],
    )


def _step(step: Mapping[str, Any]) -> tuple[Any, ...]:
    arguments = _records(step["arguments"], "buffer value shape strides nan_padding round_to_tf32")
    return (step["what"] == "operator", step["index"], arguments, _fields(step, "grids grid_of origin"))


def _path(path: Mapping[str, Any]) -> tuple[Any, ...]:
    if path["refusal"]:
        return (_records(path["guards"], "expression origin"), path["refusal"], [], [], [], "0", [], [])
    return (
        _records(path["guards"], "expression origin"),
        _fields(path, "refusal values"),
        _records(path["results"], "shape strides"),
        _records(path["temporaries"], "offset bytes"),
        path["workspace"],
        [_step(step) for step in path["steps"]],
        path["outputs"],
    )


def function_targets(manifest: Manifest, backend: str) -> list[Mapping[str, Any]]:
    return [target for target in manifest["targets"] if Target(target["arch"]).backend == backend]


def function_files(manifest: Manifest, backend: str) -> list[str]:
    """The binaries of a function's targets on one backend, each once."""
    return list(
        dict.fromkeys(
            variant["binary"]["file"]
            for target in function_targets(manifest, backend)
            for kernel in target["kernels"]
            for variant in kernel["backends"][backend]["targets"][0]["variants"]
        )
    )


def pack_function(manifest: Manifest, backend: str, pieces: Mapping[str, range]) -> bytes:
    """As `pack`, in the order of tlaunch/function/description.hpp."""
    targets = [
        (
            target["arch"],
            [_kernel(kernel, backend, pieces) for kernel in target["kernels"]],
            [_path(path) for path in target["paths"]],
        )
        for target in function_targets(manifest, backend)
    ]
    return _packed((_fields(manifest, "tlaunch_manifest name"), _prototype(manifest["function"]), targets))
