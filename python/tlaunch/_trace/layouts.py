"""Which sizes, strides and scalars of a real call become symbols: those that have changed."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping
from typing import Any

import torch

from .element_types import name_of_dtype
from .manifest import parameter
from .symbols import Symbols, bits_of
from .tracing import Trace

_LARGEST = (1 << 63) - 1


def _numbers_of(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if not isinstance(value, torch.Tensor):
        yield name, value
        return
    for axis, (size, stride) in enumerate(zip(value.shape, value.stride(), strict=True)):
        yield from ((f"{name}.shape[{axis}]", size), (f"{name}.strides[{axis}]", stride))


class History:
    def __init__(self) -> None:
        self._first: dict[str, Any] = {}
        self._changed: set[str] = set()

    def changes(self, values: Mapping[str, Any], plain_tensors: Container[str]) -> set[str]:
        """Notes a call, and gives the names of all that has ever differed."""
        for name, value in values.items():
            if name in plain_tensors or not isinstance(value, torch.Tensor):
                numbers = _numbers_of(name, value)
                self._changed.update(key for key, own in numbers if self._first.setdefault(key, own) != own)
        return set(self._changed)


class Layouts:
    """The parameters of one trace."""

    def __init__(self, changed: Container[str]) -> None:
        self.changed = changed
        self.symbols = Symbols({}, can_pin_floats=True)
        self.parameters: list[dict[str, Any]] = []
        self._sizes: dict[int, str] = {}  # Sizes that are equal now are taken to stay so, with a guard.
        self._sources: dict[str, str] = {}

    def sizes(self) -> list[dict[str, Any]]:
        return [{"name": name, "least": 0, "most": _LARGEST, "values": []} for name in self._sources]

    def sample_of(self, values: Mapping[str, Any]) -> dict[str, Any]:
        sample: dict[str, Any] = {}
        for own in self.parameters:
            sample |= self._sample_of(own["name"], values[own["name"]])
        return sample | {name: sample[source] for name, source in self._sources.items()}

    @staticmethod
    def _sample_of(name: str, value: Any) -> dict[str, Any]:
        found = dict(_numbers_of(name, value))
        if isinstance(value, torch.Tensor):
            return found | {name: value.data_ptr(), f"{name}.extent": value.untyped_storage().nbytes()}
        return found | ({f"{name}.bits": bits_of(value)} if type(value) is float else {})

    def _extent(self, source: str, size: int) -> tuple[Any, str]:
        if source not in self.changed or size < 2:
            return size, str(size)
        name = self._sizes.setdefault(size, f"size_{len(self._sizes)}")
        self._sources.setdefault(name, source)
        self.symbols.sample[name] = size
        return self.symbols.size(name), name

    def _strides(self, name: str, tensor: Any, shape: list[Any]) -> list[Any]:
        """A stride that continues the axis inside it follows that one's size."""
        strides, following, symbolic = [0] * len(shape), 1, 1
        for axis in sorted(
            range(len(shape)), key=lambda axis: (tensor.stride(axis), tensor.shape[axis] != 1)
        ):
            own, stride = f"{name}.strides[{axis}]", tensor.stride(axis)
            if stride == following:
                strides[axis] = symbolic
            else:
                strides[axis] = self.symbols.size(own) if own in self.changed else stride
            if stride != 0 and tensor.shape[axis] > 1:
                following, symbolic = stride * tensor.shape[axis], strides[axis] * shape[axis]
        return strides

    def stand_in(self, trace: Trace, name: str, value: Any, label: str | None = None) -> Any:
        """`label` is that of a held tensor."""
        symbols = self.symbols
        symbols.sample |= self._sample_of(name, value)
        if not isinstance(value, torch.Tensor):
            self.parameters.append(parameter(name, "fp64" if type(value) is float else "i64"))
            return (
                symbols.scalar(name)
                if (name in self.changed or str(value) == "-0.0") and value - value == 0
                else symbols.pinned(name)
            )
        extents = [self._extent(f"{name}.shape[{axis}]", size) for axis, size in enumerate(value.shape)]
        shape = [size for size, _ in extents]
        strides = self._strides(name, value, shape)
        # "Contiguous" says nothing of the stride of an axis of size 1, which a kernel may be given.
        is_free = not value.is_contiguous() or any(size < 2 for size in value.shape)
        for axis, stride in enumerate(strides if is_free else ()):
            if (expected := symbols.number(stride)) != (own := f"{name}.strides[{axis}]"):
                symbols.require(f"{own} == {expected}")
        described = parameter(
            name, name_of_dtype(value.dtype), [text for _, text in extents], free_strides=is_free
        )
        self.parameters.append(described | ({"label": label, "held": True} if label is not None else {}))
        made = trace.tensor(name, value.dtype, shape, strides, f"{name}.extent")
        return made.requires_grad_() if value.requires_grad else made
