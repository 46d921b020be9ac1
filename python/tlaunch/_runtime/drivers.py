"""Gives Triton's HIP and CUDA drivers our launcher and utils, and so no need of a C compiler."""

from __future__ import annotations

import functools
import gc
import importlib
import weakref
from contextlib import ExitStack, suppress
from typing import Any

from triton.compiler import CompiledKernel
from triton.runtime import _allocation
from triton.runtime.driver import driver as driver_config

from .. import _native
from .handles import Handle
from .patching import patch
from .signature import metadata_of, parameters_of
from .utils import CudaUtils, HipUtils, Utils

LAUNCHER_ATTRIBUTE = "_run" if hasattr(CompiledKernel, "run") else "run"

# Kernels that Triton loaded itself, with the launcher that each had.
_adopted: weakref.WeakKeyDictionary[Any, Any] = weakref.WeakKeyDictionary()


def _allocate(is_profile: bool, size: int, alignment: int, stream: int | None) -> Any:
    if is_profile and not getattr(_allocation, "has_profile_allocator", lambda: True)():
        return driver_config.active.allocate_default_profile_scratch(size, alignment, stream)
    allocator = _allocation._profile_allocator if is_profile else _allocation._allocator
    is_variable = hasattr(allocator, "get") and hasattr(allocator, "set")  # from 3.5
    return (allocator.get() if is_variable else allocator)(size, alignment, stream)


class Vendor:
    """One of Triton's two backends."""

    def __init__(self, package: str, prefix: str, utils: type[Utils]) -> None:
        self.module = importlib.import_module(f"triton.backends.{package}.driver")
        self.prefix = prefix
        self.stock_launcher = getattr(self.module, f"{prefix}Launcher")
        self._make_stock_utils = getattr(self.module, f"{prefix}Utils")
        self._stock_utils: Any = None
        self._drivers: list[weakref.ref[Any]] = []
        self.utils = utils(self.stock_utils)
        self.launcher = type(f"{prefix}Launcher", (), {"__new__": lambda _, *source: self._launcher(*source)})

    def stock_utils(self) -> Any:
        """This may compile C."""
        if self._stock_utils is None:
            self._stock_utils = self._make_stock_utils()
        return self._stock_utils

    def native_launcher(self, src: Any, metadata: Any) -> _native.Launcher | None:
        try:
            return _native.make_launcher(
                self.utils.backend, metadata_of(metadata), parameters_of(src), _allocate
            )
        except NotImplementedError:
            return None

    def _launcher(self, src: Any, metadata: Any) -> Any:
        if launcher := self.native_launcher(src, metadata):
            return launcher
        self.stock_utils()  # Triton's launcher needs what they define
        return self.stock_launcher(src, metadata)

    def install(self, undo: ExitStack, existing: list[Any]) -> None:
        driver_class = getattr(self.module, f"{self.prefix}Driver")
        stock_init = driver_class.__init__

        @functools.wraps(stock_init)
        def init(driver: Any) -> None:
            with ExitStack() as meanwhile:
                patch(meanwhile, self.module, f"{self.prefix}Utils", lambda: self.utils)
                stock_init(driver)
            self._take_over(driver)

        patch(undo, driver_class, "__init__", init)
        undo.callback(self._hand_back)
        for driver in existing:
            if getattr(driver, "launcher_cls", None) is self.stock_launcher:
                if isinstance(driver.utils, self._make_stock_utils):
                    self._stock_utils, driver.utils = driver.utils, self.utils
                self._take_over(driver)

    def _take_over(self, driver: Any) -> None:
        driver.launcher_cls = self.launcher
        self._drivers.append(weakref.ref(driver))

    def _hand_back(self) -> None:
        drivers, self._drivers = self._drivers, []
        for driver in (reference() for reference in drivers):
            if driver is not None and driver.launcher_cls is self.launcher:
                driver.launcher_cls = self.stock_launcher
            # With no compiler Triton cannot make its own, and will say so at the next launch.
            with suppress(Exception):
                if driver is not None and driver.utils is self.utils:
                    driver.utils = self.stock_utils()


@functools.cache
def _vendors() -> list[Vendor]:
    vendors = []
    for package, prefix, utils in (("amd", "HIP", HipUtils), ("nvidia", "Cuda", CudaUtils)):
        with suppress(ModuleNotFoundError):  # a build of Triton may have only one
            vendors.append(Vendor(package, prefix, utils))
    return vendors


def _existing_drivers() -> list[Any]:
    """Without making one. Triton 3.4 keeps its default behind a proxy."""
    return [
        vars(held).get("_obj", held) for held in vars(driver_config).values() if hasattr(held, "__dict__")
    ]


def adopt(kernel: Any) -> None:
    """Gives our launcher to a kernel that was loaded before `install()`."""
    launcher = vars(kernel).get(LAUNCHER_ATTRIBUTE)
    for vendor in _vendors():
        if type(launcher) is vendor.stock_launcher and (
            ours := vendor.native_launcher(kernel.src, kernel.metadata)
        ):
            _adopted[kernel] = launcher
            setattr(kernel, LAUNCHER_ATTRIBUTE, ours)


def _release_kernels() -> None:
    # Triton tells neither a launcher nor its utils which kernel they are for.
    for kernel in gc.get_referrers(CompiledKernel):
        if type(kernel) is CompiledKernel and isinstance(vars(kernel).get("module"), Handle):
            vars(kernel).update({"module": None, "function": None, LAUNCHER_ATTRIBUTE: None})
    while _adopted:
        kernel, launcher = _adopted.popitem()
        setattr(kernel, LAUNCHER_ATTRIBUTE, launcher if kernel.module is not None else None)


def install(undo: ExitStack) -> None:
    undo.callback(_release_kernels)
    for vendor in _vendors():
        vendor.install(undo, _existing_drivers())
