"""An exported kernel as a Python callable."""

from __future__ import annotations

import functools
import re
import types
from collections.abc import Callable, Mapping
from typing import Any

from .. import _native
from .._export import packed
from .._leaf import Leaf
from . import context
from .torch_calls import device_code


def _leaf_of(name: str, spelled: str, is_zeroed: bool) -> Leaf:
    if spelled == "constexpr":
        return Leaf(name, "constant")
    if descriptor := re.fullmatch(r"tensordesc<(\w+), (\d)>", spelled):
        return Leaf(name, "descriptor", descriptor[1], int(descriptor[2]))
    if spelled.startswith("*"):
        return Leaf(name, "wide pointer" if is_zeroed or "|" in spelled else "pointer", spelled[1:])
    return Leaf(name, "scalar", spelled)


def _parameters_of(own: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """As described_signature.hpp reads them: the leaves of a tuple make a list."""
    zeroed = {name for target in own["targets"] for one in target["variants"] for name in one["zeroes"]}
    trees: dict[str, Any] = {}
    for leaf in own["signature"]:
        *outer, last = leaf["name"].split("[")
        node = functools.reduce(lambda tree, part: tree.setdefault(part, {}), outer, trees)
        node[last] = _leaf_of(leaf["name"], leaf["type"], leaf["name"] in zeroed)

    def listed(tree: Any) -> Any:
        return [listed(item) for item in tree.values()] if isinstance(tree, dict) else tree

    return [(name, listed(tree)) for name, tree in trees.items()]


class LoadedKernel:
    """`kernel[grid](...)` launches it, and so does `kernel(...)` if it was exported with a grid."""

    def __init__(self, manifest: dict[str, Any], binaries: Mapping[str, bytes]) -> None:
        self.__name__ = manifest["name"]
        platform = context.platform_for(self.__name__, list(manifest["backends"]))
        parameters = _parameters_of(manifest["backends"][platform.backend])
        described = types.SimpleNamespace(
            name=self.__name__,
            parameters=parameters,
            names=tuple(name for name, _ in parameters),
            constants=tuple(map(str, manifest["constants"])),
            current_device=platform.current_device,
            current_stream=platform.current_stream,
            device_type=device_code(platform.device_type),
        )
        pieces = {name: range(index, index + 1) for index, name in enumerate(binaries)}
        text = packed.pack(manifest, platform.backend, pieces)
        self._launch = _native.make_kernel(platform.backend, text, tuple(binaries.values()), described)

    def __getitem__(self, grid: Any) -> Callable[..., None]:
        if grid is None:
            raise TypeError(f"tlaunch: kernel '{self.__name__}': expected a grid, got None")
        return types.MethodType(self._launch, grid)

    def __call__(self, /, *args: Any, **kwargs: Any) -> None:
        self._launch(None, *args, **kwargs)

    def __repr__(self) -> str:
        return f"<tlaunch kernel {self.__name__}>"
