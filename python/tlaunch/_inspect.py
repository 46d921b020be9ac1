"""`tlaunch inspect`: what a binary or an export says about itself."""

from __future__ import annotations

import importlib
import importlib.util
import math
import re
import struct
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ._export import function_header, header, reading
from ._export.errors import ExportError
from ._export.function_summary import function_lines
from ._export.summary import summary_lines
from ._export.targets import Target

_MOST_BYTES = 1 << 30
_UNKNOWABLE = """\
A binary does not record:
  - what its pointers point to, or a value's type beyond its size (i32 or fp32, fp16 or bf16);
  - which arguments were folded away, or what was assumed about alignment and buffer sizes;
  - its dynamic shared memory, scratch or cooperative launch, which are in Triton's JSON beside it;
  - how many of the last pointers are Triton's hidden ones: two from Triton 3.5, one before, none from hipcc
    or nvcc.
`tlaunch export` records and checks all of these."""


def _read_binary(data: bytes) -> Any:
    try:
        native = importlib.import_module("tlaunch._native")
    except ImportError as error:
        raise ExportError(
            "reading binaries needs tlaunch's compiled extension: pip install the package"
        ) from error
    try:
        return native.read_binary(data)
    except ValueError as error:
        raise ExportError(str(error).removeprefix("tlaunch: ")) from error


def _resources(kernel: Mapping[str, Any]) -> str:
    labels = {
        "registers": "registers",
        "spilled_registers": "spilled",
        "static_shared_bytes": "B of static shared memory",
    }
    known = [
        f"{kernel[key]} {label}"
        for key, label in labels.items()
        if kernel[key] is not None and kernel[key] >= 0
    ]
    if kernel["required_block"] and all(kernel["required_block"]):
        known.append(f"a block of {tuple(kernel['required_block'])}")
    elif kernel["max_threads"]:
        known.append(f"at most {kernel['max_threads']} threads")
    if kernel["required_cluster"] and all(kernel["required_cluster"]):
        known.append(f"clusters of {tuple(kernel['required_cluster'])}")
    return ", ".join([*known, f"warps of {kernel['warp_size']}"])


def _cpp_type(parameter: Mapping[str, Any]) -> str:
    size = parameter["size"]
    if parameter["kind"] == "pointer":
        return "void*"
    if size not in (1, 2, 4, 8):
        unit = math.gcd(size, parameter["offset"], 8)  # A struct's alignment divides both.
        return f"tlaunch::by_value<std::array<std::uint{8 * unit}_t, {size // unit}>>"
    return (
        "void* /* or a 64-bit value */"
        if size == 8 and parameter["kind"] != "value"
        else f"std::int{8 * size}_t"
    )


def _declarations(backend: str, kernel: Mapping[str, Any], metadata: Mapping[str, Any]) -> Iterator[str]:
    """Without Triton's JSON, a kernel that ends in two pointers may be of either origin."""
    types = list(map(_cpp_type, kernel["parameters"]))

    def declaration(origin: str, listed: str, options: str) -> Iterator[str]:
        yield f"    C++, {origin}:"
        yield f"      tlaunch::{backend}::kernel<{listed}>"
        yield f'          kernel{{code, "{kernel["name"]}", {{{options}}}}};'

    hidden = 2 if not metadata or "profile_scratch_size" in metadata else 1
    if len(types) >= hidden and all(cpp.startswith("void*") for cpp in types[-hidden:]):
        threads = (kernel["required_block"] or [kernel["max_threads"] or 0])[0]
        warps = metadata.get("num_warps", threads // kernel["warp_size"] or "WARPS")
        options = f".num_warps = {warps}, .shared_bytes = {metadata.get('shared', 'SHARED')}"
        options += f", .abi = tlaunch::{backend}::abi::triton(3, 4)" * (hidden == 1)
        if kernel["required_cluster"]:
            options += f", .cluster = {{{', '.join(map(str, kernel['required_cluster']))}}}"
        listed, maps = ", ".join(types[:-hidden]), 0
        for rank in range(1, 6):  # A TMA map, its shape and its strides.
            fields = r"tlaunch::by_value<[^>]*, 16>>" + ", std::int32_t" * rank + r", void\*[^,]*" * rank
            listed, found = re.subn(fields, f"tlaunch::tensor_desc<T, {rank}>", listed)
            maps += found
        origin = "for Triton" if metadata else "if from Triton 3.5 or later"
        yield from declaration(origin, listed, options + ", .tensor_maps = MAPS" * bool(maps))
    if not metadata:
        yield from declaration("if from hipcc or nvcc", ", ".join(types), ".block = {THREADS}")


def _describe_binary(path: Path, data: bytes) -> Iterator[str]:
    binary = _read_binary(data)
    beside = reading.read_json(path.with_suffix(".json")) if path.with_suffix(".json").is_file() else None
    metadata = beside if isinstance(beside, dict) and "triton_version" in beside else {}
    for target in binary["targets"]:
        yield f"{target['arch']} ({binary['backend']}, {target['size']} bytes)"
        for kernel in target["kernels"]:
            yield f"  kernel {kernel['name']}: {_resources(kernel)}"
            for index, parameter in enumerate(kernel["parameters"]):
                kind = parameter["kind"] if parameter["kind"] in ("pointer", "value") else "pointer or value"
                kind = kind if parameter["size"] == 8 else "value"
                yield f"    parameter {index}: offset {parameter['offset']}, {parameter['size']} B, {kind}"
            yield from _declarations(binary["backend"], kernel, metadata)
    if binary["unreadable"]:
        yield f"The file holds {binary['unreadable']}, whose parameters only a driver can read."
    if metadata:
        yield f"tlaunch::triton::load<Kernel>(path) takes every option from {path.with_suffix('.json').name}."
    yield ""
    yield _UNKNOWABLE


def _describe_export(summary: list[str], binaries: Mapping[str, bytes]) -> Iterator[str]:
    has_reader = importlib.util.find_spec("tlaunch._native") is not None
    for line in summary:
        yield line
        words = line.replace(",", " ").split()
        if has_reader and words[:1] == ["binary"] and words[1] in binaries and not words[1].endswith(".ptx"):
            for kernel in _read_binary(binaries[words[1]])["targets"][0]["kernels"]:
                table = " ".join(
                    f"{parameter['offset']}:{parameter['size']}" for parameter in kernel["parameters"]
                )
                yield f"    kernel  {kernel['name']}: {_resources(kernel)}"
                yield f"    layout  {table} (offset:bytes)"
    if not has_reader:
        yield "Registers and layouts are not shown, since tlaunch's compiled extension is not installed."


def _function_lines(manifest: dict[str, Any]) -> Iterator[str]:
    yield from function_lines(
        manifest, "::".join(function_header.qualified_name(manifest["name"], "kernels"))
    )
    function = manifest["function"]
    needs_more = function["operators"] or any(own["held"] for own in function["parameters"])
    load = "load_export_with<{}>(path, tensors, operators)" if needs_more else "load_export<{}>(path)"
    for backend in sorted({Target(target["arch"]).backend for target in manifest["targets"]}, reverse=True):
        yield f"tlaunch::triton::{load.format(function_header.cpp_function_type(manifest, backend))}"


def _kernel_lines(manifest: dict[str, Any]) -> Iterator[str]:
    yield from summary_lines(manifest, "::".join(header.qualified_name(manifest["name"], "kernels")))
    for backend, own in sorted(manifest["backends"].items(), reverse=True):
        types = "".join(f", {parameter['type']}" for parameter in own["cpp"])
        kernel = f"tlaunch::exported::kernel<tlaunch::{backend}::backend{types}>"
        yield f"tlaunch::triton::load_export<{kernel}>(path)"


def inspect(path: Path) -> list[str]:
    if path.is_dir() or path.suffix == ".json":
        manifest, binaries = reading.load(path)
        try:
            summary = list((_function_lines if "function" in manifest else _kernel_lines)(manifest))
        except (LookupError, TypeError, AttributeError, ValueError, struct.error) as error:
            raise reading.damaged(path, error) from error
        return list(_describe_export(summary, binaries))
    try:
        with path.open("rb") as file:
            data = file.read(min(path.stat().st_size or _MOST_BYTES, _MOST_BYTES) + 1)
    except OSError as error:
        raise ExportError(f"cannot read {path}: {error.strerror}") from error
    try:
        if data.removeprefix(b"\xef\xbb\xbf").startswith(header.FIRST_LINE.encode()):
            text = data.decode("utf-8-sig", "replace").replace("\r\n", "\n")
            return list(_describe_export(*header.read_header(text)))
        return list(_describe_binary(path, data))
    except ExportError as error:
        raise ExportError(f"{path}: {error}") from error
