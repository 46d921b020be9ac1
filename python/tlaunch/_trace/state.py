"""Keeps a trace from changing Python's state, which might leave a fake tensor in a real model."""

from __future__ import annotations

import itertools
import pickle
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .holdings import Holdings
from .places import ABSENT, is_equal, read, write
from .refusals import CHANGES_STATE, RANDOM, Untraceable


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


@contextmanager
def unchanged(holdings: Holdings) -> Iterator[list[str]]:
    """Takes every change back, and refuses all but a cache being filled. What it gives then names those."""
    places = [(label, container, key, read(container, key)) for label, container, key in holdings.writable]
    copies = [
        (label, container, dict(container) if isinstance(container, dict) else container.copy())
        for label, container in holdings.resizable
    ]
    caches: list[str] = []
    try:
        with _without_random_numbers(), without_drawing_from(holdings):
            yield caches
    finally:
        changes = []  # Each with its label, whether there was nothing before, and what is new.
        for label, container, key, value in places:
            if not is_equal(value, now := read(container, key)):
                changes.append((label, value is None or value is ABSENT, [now]))
                write(container, key, value)
        changes += [
            (label, *_undo_change(own, copy)) for label, own, copy in copies if not _is_same(own, copy)
        ]
    for label, is_new, values in changes:
        if not is_new or Holdings({"": values}, ()).tensors:
            raise Untraceable(CHANGES_STATE, f"it changes {label or 'its own object'}", "")
        caches.append(label)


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
