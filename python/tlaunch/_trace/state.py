"""Keeps a trace from changing Python's state, which might leave a fake tensor in a real model."""

from __future__ import annotations

import itertools
import pickle
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch._subclasses.fake_tensor import FakeTensor

from .holdings import Holdings
from .places import ABSENT, is_equal, read, write
from .refusals import CHANGES_STATE, RANDOM, Untraceable
from .trees import leaves_of


def _is_same(container: Any, copy: Any) -> bool:
    if isinstance(container, dict):
        return is_equal(tuple(container.items()), tuple(copy.items()))
    return bool(container == copy) if isinstance(container, set) else is_equal(tuple(container), tuple(copy))


def _undo_change(container: Any, copy: Any) -> tuple[bool, list[Any]]:
    """Whether it had only gained keys, and their values."""
    is_keyed = isinstance(container, (dict, set))
    if isinstance(container, dict):
        has_grown = all(is_equal(read(container, key), value) for key, value in copy.items())
    else:
        has_grown = is_keyed and copy <= container
    added = [container[key] for key in container if key not in copy] if isinstance(container, dict) else []
    container.clear()
    (container.update if is_keyed else container.extend)(copy)
    return has_grown, added


def _has_stand_ins(values: list[Any]) -> bool:
    symbols = (torch.SymInt, torch.SymFloat, torch.SymBool)
    leaves = leaves_of(values)
    return any(isinstance(own, symbols) for own in leaves) or any(
        isinstance(own.tensor, FakeTensor) for own in Holdings({"": leaves}, ()).tensors.values()
    )


def _items_of(container: Any) -> list[Any]:
    return [*container, *(container.values() if isinstance(container, dict) else ())]


def _new_items(container: Any, copy: Any) -> list[Any]:
    old = set(map(id, _items_of(copy)))
    return [own for own in _items_of(container) if id(own) not in old]


class Snapshot:
    """All that a function might change, as it is now."""

    def __init__(self, holdings: Holdings) -> None:
        self._places = [(label, own, key, read(own, key)) for label, own, key in holdings.writable]
        self._copies = [
            (label, own, dict(own) if isinstance(own, dict) else own.copy())
            for label, own in holdings.resizable
        ]

    def changed(self) -> str | None:
        """The label of something that differs."""
        places = (label for label, own, key, value in self._places if not is_equal(value, read(own, key)))
        containers = (label for label, own, copy in self._copies if not _is_same(own, copy))
        return next(itertools.chain(places, containers), None)

    def restore(self, only_stand_ins: bool) -> list[tuple[str, bool, list[Any]]]:
        """Each change that it took back: its label, whether there was nothing before, and what is new."""
        changes = []
        for label, container, key, value in self._places:
            now = read(container, key)
            if not is_equal(value, now) and (not only_stand_ins or _has_stand_ins([now])):
                changes.append((label, value is None or value is ABSENT, [now]))
                write(container, key, value)
        for label, own, copy in self._copies:
            if not _is_same(own, copy) and (not only_stand_ins or _has_stand_ins(_new_items(own, copy))):
                changes.append((label, *_undo_change(own, copy)))
        return changes


def change_of(label: str, is_final: bool = True) -> Untraceable:
    return Untraceable(CHANGES_STATE, f"it changes {label or 'its own object'}", "", is_final)


@contextmanager
def unchanged(holdings: Holdings, only_stand_ins: bool = False) -> Iterator[list[str]]:
    """Takes every change back, and refuses all but a cache being filled. What it gives then names those.

    With `only_stand_ins`, a change that has no fake tensor and no symbol is taken for another thread's.
    """
    before, caches = Snapshot(holdings), list[str]()
    try:
        with _without_random_numbers(), without_drawing_from(holdings):
            yield caches
    finally:
        changes = before.restore(only_stand_ins)
    for label, is_new, values in changes:
        if not is_new or Holdings({"": values}, ()).tensors:
            raise change_of(label)
        caches.append(label)
    if only_stand_ins and (other := before.changed()) is not None:
        raise change_of(other, is_final=False)


def _position_of(stream: Any) -> Any:
    """One that cannot be read never equals another."""
    try:
        return repr(stream) if isinstance(stream, itertools.count) else pickle.dumps(stream)
    except (TypeError, AttributeError, NotImplementedError, pickle.PicklingError):
        return object()


@contextmanager
def without_drawing_from(holdings: Holdings) -> Iterator[None]:
    """Nothing can put back what an iterator has given, so a real call is watched too, and then not traced."""
    before = [_position_of(stream) for _, stream in holdings.streams]
    yield
    for (label, stream), position in zip(holdings.streams, before, strict=True):
        if _position_of(stream) != position:
            reason = CHANGES_STATE if isinstance(stream, Iterator) else RANDOM
            raise Untraceable(reason, f"it draws from {label}", "")


@contextmanager
def _without_random_numbers() -> Iterator[None]:
    """What a trace draws is put back, so that the program gets the numbers that it would have got."""
    sources = {"Python's": (random.getstate, random.setstate)}
    if numpy := sys.modules.get("numpy.random"):
        sources["NumPy's"] = numpy.get_state, numpy.set_state
    before = {name: get() for name, (get, _) in sources.items()}
    try:
        yield
    finally:
        for name, (get, put) in sources.items():
            if pickle.dumps(get()) != pickle.dumps(before[name]):
                put(before[name])
                raise Untraceable(RANDOM, f"{name} generator", "")
