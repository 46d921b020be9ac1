"""What a driver's `launcher_cls` makes: one of Triton's own launchers, with no C compiled for it.

It has the attributes that Triton's has. While they are as they were made, a call stays in C++
(compiled_view.hpp). Once a program changes one, Triton's own `__call__` reads them and calls our `launch`.
"""

from __future__ import annotations

import dis
import functools
import math
import operator
import sys
import types
from collections.abc import Callable
from typing import Any

from triton.runtime import _allocation
from triton.runtime.driver import driver as driver_config

from .. import _native, _triton
from . import known_triton
from .signature import metadata_of, parameters_of

_RAW_PARAMETERS = f"cooperative pdl global profile x y z stream function {_triton.HOOKS}"

# Triton's launcher is made with these functions of its module, where it has them.
_HELPERS = ("make_launcher", "make_tensordesc_arg", "wrap_handle_tensordesc", "wrap_handle_tensor_descriptor")
_ADDED = ("_native", "_as_made", "_counted_as")

OVERSIZED_SHARED_ARCH = 107
"""Triton gives this GPU more shared memory than the driver's usual limit, by a way that tlaunch lacks."""


def _allocate(is_profile: bool, size: int, alignment: int, stream: int | None) -> Any:
    if is_profile and not getattr(_allocation, "has_profile_allocator", lambda: True)():
        return driver_config.active.allocate_default_profile_scratch(size, alignment, stream)
    allocator = _allocation._profile_allocator if is_profile else _allocation._allocator
    is_variable = hasattr(allocator, "get") and hasattr(allocator, "set")  # from 3.5
    return (allocator.get() if is_variable else allocator)(size, alignment, stream)


def _call_in_python(launcher: Any, *values: Any, **keywords: Any) -> Any:
    return launcher._stock_class.__call__(launcher, *values, **keywords)


CALL = _native.make_method("Launcher", _call_in_python)


def _make_launch(backend: str, native: _native.Launcher) -> Callable[..., None]:
    names = _triton.launch_parameters(backend)
    count, takes_tuple = len(names), "signature" in names
    reorder = operator.itemgetter(*(names.index(n) if n in names else -1 for n in _RAW_PARAMETERS.split()))

    def launch(*values: Any) -> None:
        if len(values) < count or (takes_tuple and len(values) != count + 1):
            raise TypeError(f"tlaunch: launch: expected {names} and the arguments, got {len(values)} values")
        arguments = values[count] if takes_tuple else values[count:]
        _native.launch_raw(native, *reorder((*values[:count], None)), *arguments)

    return launch


@functools.cache
def _attributes_set_by(init: Any) -> frozenset[str]:
    return frozenset(step.argval for step in dis.get_instructions(init) if step.opname == "STORE_ATTR")


def _name_of(src: Any, fields: dict[str, Any]) -> str:
    return str(getattr(getattr(src, "fn", None), "__name__", fields.get("name")))


class Launchers:
    """Makes the launchers of one backend."""

    def __init__(self, backend: str, stock: Any, backend_class: Any, stock_utils: Callable[[], Any]) -> None:
        self._backend, self._backend_class = backend, backend_class
        self._stock_utils = stock_utils
        self.stock = stock

    @functools.cached_property
    def ours(self) -> type:
        stock, stock_utils = self.stock, self._stock_utils

        def init(launcher: Any, src: Any, metadata: Any) -> None:
            launcher._made_from = lambda: (src, metadata)
            if not self._equip(launcher, src, metadata):
                stock_utils()  # Triton's launcher needs what they define
                stock.__init__(launcher, src, metadata)

        def from_stock(name: str) -> Any:
            def compile_and_read(launcher: Any) -> Any:
                stock_utils()
                return getattr(stock(*launcher._made_from()), name)

            return functools.cached_property(compile_and_read)

        members = {"__init__": init, "__call__": CALL, "_stock_class": stock, "_counted_as": stock.__name__}
        # They are objects of Triton's C module, which only its own `launch` can read.
        takes_signature = "signature" in _triton.launch_parameters(self._backend)
        lazy = {"arg_annotations", "kernel_signature"} if takes_signature else set()
        return type(stock.__name__, (stock,), members | {name: from_stock(name) for name in lazy})

    def why_changed(self) -> str | None:
        name, module = self.stock.__name__, vars(sys.modules[self.stock.__module__])
        problems = (
            known_triton.why_changed(f"{name}.__init__", self.stock.__init__, _triton.LAUNCHER),
            known_triton.why_changed(f"{name}.__call__", self.stock.__call__, _triton.LAUNCHER),
            known_triton.why_changed(
                "pack_metadata", self._backend_class.pack_metadata, _triton.PACK_METADATA
            ),
            *(
                f"something else has replaced {helper}"
                for helper in _HELPERS
                if helper in module and not known_triton.is_tritons(module[helper])
            ),
        )
        return next(filter(None, problems), None)

    def adopt(self, launcher: Any, src: Any, metadata: Any) -> None:
        """Makes one of Triton's launchers ours. It stays the same object, since a program may hold it."""
        launch = launcher.launch
        if isinstance(launch, types.BuiltinFunctionType) or known_triton.is_tritons(launch):
            self._equip(launcher, src, metadata)
        launcher._counted_as = _name_of(src, metadata_of(metadata))
        launcher.__class__ = self.ours

    def hand_back(self, launcher: Any) -> None:
        launcher.__class__ = self.stock
        for name in _ADDED:
            vars(launcher).pop(name, None)

    def _equip(self, launcher: Any, src: Any, metadata: Any) -> bool:
        """Adds the attributes that it lacks. False if tlaunch cannot launch the kernel."""
        fields = metadata_of(metadata)
        launcher._counted_as = fields["counted_as"] = _name_of(src, fields)
        if self.why_changed() or fields.get("target", {}).get("arch") == OVERSIZED_SHARED_ARCH:
            return False
        try:
            native = _native.make_launcher(self._backend, fields, parameters_of(src), _allocate)
        except NotImplementedError:
            return False
        fields["gsan_enabled"] = False
        fields["launch"] = vars(launcher).get("launch") or _make_launch(self._backend, native)
        if "cluster_dims" in fields:
            fields["num_ctas"] = math.prod(fields["cluster_dims"])
        attributes = {name: fields[name] for name in _attributes_set_by(self.stock.__init__) & fields.keys()}
        for name, value in attributes.items():
            vars(launcher).setdefault(name, value)
        launcher._as_made = self.stock, self.stock.__call__, tuple(attributes.items())
        launcher._native = native
        return True
