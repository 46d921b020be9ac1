"""An export in words: the comment that opens its header, and what `tlaunch inspect` prints."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .reading import Manifest

_ASSUMED = {
    "multiple_of": "{argument} % {value} == 0",
    "folded": "{argument} == {value}",
    "under_2gib": "{argument} under 2 GiB",
    "type": "{argument} is {type}",
}


def needs_of(variant: dict[str, Any]) -> list[str]:
    needs = [_ASSUMED[assumption["what"]].format_map(assumption) for assumption in variant["assumptions"]]
    return needs + [condition["expression"] for condition in variant["conditions"]]


def _variant_lines(index: int, variant: dict[str, Any]) -> Iterator[str]:
    options, needs = variant["options"], needs_of(variant)
    launch = [f"{options['num_warps']} warps", f"{options['shared_bytes']} B of shared memory"]
    if scratch := options["global_scratch"]["bytes"] + options["profile_scratch"]["bytes"]:
        launch.append(f"{scratch} B of scratch a block")
    if options["cluster"] != [1, 1, 1]:
        launch.append(f"clusters of {tuple(options['cluster'])}")
    launch += [word for word in ("cooperative", "pdl") if options[word]] + ["TMA"] * bool(
        options["tensor_maps"]
    )
    yield f"  variant {index}: {variant['about'] or 'no constants'}"
    yield f"    needs   {', '.join(needs) or 'nothing'}"
    if variant["zeroes"]:
        yield f"    zeroes  {', '.join(variant['zeroes'])} before each launch"
    if variant["grid"]:
        yield f"    grid    ({', '.join(variant['grid'])})"
    yield f"    takes   {', '.join(launch)}"
    yield f"    binary  {variant['binary']['file']}, from Triton {variant['triton']}"


def target_lines(target: dict[str, Any]) -> Iterator[str]:
    for index, variant in enumerate(target["variants"]):
        yield from _variant_lines(index, variant)
    for row in target["table"]:
        key = ", ".join(f"{name}={value}" for name, value in zip(target["key"], row["key"], strict=True))
        yield f"  tuned for {key or 'any key'}: variants {row['variants']}"


def summary_lines(manifest: Manifest, cpp_name: str) -> Iterator[str]:
    for name, backend in sorted(manifest["backends"].items(), reverse=True):
        parameters = "".join(f", {parameter['type']} {parameter['name']}" for parameter in backend["cpp"])
        yield f"{cpp_name}<tlaunch::{name}::backend>(config{parameters})"
        for target in backend["targets"]:
            yield ""
            yield f"{target['arch']}:"
            yield from target_lines(target)
        yield ""
