"""Arguments and results as nests of tuples, lists and dicts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import torch

from .._export.signature import rebuild
from .._export.values import is_named_tuple_type


def map_tree(change: Callable[[Any], Any], tree: Any) -> Any:
    """Any other subclass may mean more than its elements, so it is a leaf."""
    if type(tree) is dict:
        return {key: map_tree(change, value) for key, value in tree.items()}
    if type(tree) is list:
        return [map_tree(change, item) for item in tree]
    if type(tree) is tuple or is_named_tuple_type(type(tree)):
        return rebuild(tree, [map_tree(change, item) for item in tree])
    return change(tree)


def leaves_of(tree: Any) -> list[Any]:
    found: list[Any] = []
    map_tree(found.append, tree)
    return found


def containers_of(tree: Any) -> Iterator[Any]:
    """Its lists and dicts."""
    if type(tree) in (list, dict):
        yield tree
    if type(tree) is dict or isinstance(tree, (tuple, list)):
        for part in tree.values() if type(tree) is dict else tree:
            yield from containers_of(part)


class Size(tuple[Any, ...]):
    """A torch.Size among the results, whose elements need not be integers yet."""


def spelled(tree: Any, leaf: Callable[[Any], Any]) -> Any:
    """As a manifest has it. `leaf` spells what depends on the call, and gives None for the rest."""
    if (own := leaf(tree)) is not None:
        return own
    if type(tree) is dict:
        return {"dict": [[spelled(key, leaf), spelled(value, leaf)] for key, value in tree.items()]}
    kinds = {tuple: "tuple", list: "list", Size: "size", torch.Size: "size"}
    if type(tree) in kinds:
        return {kinds[type(tree)]: [spelled(item, leaf) for item in tree]}
    if is_named_tuple_type(type(tree)):
        return {"make": type(tree), "items": [spelled(item, leaf) for item in tree]}
    if tree is None or type(tree) in (bool, int, str):
        return {"constant": tree}
    if type(tree) is float:
        return {"float": tree.hex()}
    if isinstance(tree, (torch.dtype, torch.layout, torch.memory_format)):
        return {"torch": str(tree).removeprefix("torch.")}
    return {"object": tree}


def is_object(leaf: Any) -> bool:
    """Whether a manifest has no spelling for it."""
    return "object" in spelled(leaf, lambda _: None)
