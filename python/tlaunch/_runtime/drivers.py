"""Gives Triton's HIP and CUDA drivers our launcher and utils, and so no need of a C compiler."""

from __future__ import annotations

import functools
import gc
import importlib
import weakref
from contextlib import ExitStack, suppress
from typing import Any

from triton.compiler import CompiledKernel
from triton.runtime.driver import driver as driver_config

from .._patching import patch
from .handles import Handle
from .launcher import Launchers
from .utils import CudaUtils, HipUtils, Utils

LAUNCHER_ATTRIBUTE = "_run" if hasattr(CompiledKernel, "run") else "run"


class Vendor:
    """One of Triton's two backends."""

    def __init__(self, package: str, prefix: str, utils: type[Utils]) -> None:
        self.module = importlib.import_module(f"triton.backends.{package}.driver")
        compiler = importlib.import_module(f"triton.backends.{package}.compiler")
        self.prefix = prefix
        self._make_stock_utils = getattr(self.module, f"{prefix}Utils")
        self._stock_utils: Any = None
        self._drivers: list[weakref.ref[Any]] = []
        self._adopted: weakref.WeakSet[Any] = weakref.WeakSet()
        self.utils = utils(self.stock_utils)
        self.launchers = Launchers(
            utils.backend,
            getattr(self.module, f"{prefix}Launcher"),
            getattr(compiler, f"{prefix.upper()}Backend"),
            self.stock_utils,
        )

    def stock_utils(self) -> Any:
        """This may compile C."""
        if self._stock_utils is None:
            self._stock_utils = self._make_stock_utils()
        return self._stock_utils

    def adopt(self, kernel: Any) -> bool:
        launcher = vars(kernel).get(LAUNCHER_ATTRIBUTE)
        if type(launcher) is not self.launchers.stock or not self._drivers:
            return False
        self._adopted.add(launcher)
        self.launchers.adopt(launcher, kernel.src, kernel.metadata)
        return True

    def install(self, undo: ExitStack, existing: list[Any]) -> list[str]:
        """Returns why it left anything to Triton."""
        if problem := self.launchers.why_changed():
            return [problem]
        driver_class = getattr(self.module, f"{self.prefix}Driver")
        stock_init = driver_class.__init__

        @functools.wraps(stock_init)
        def init(driver: Any, *arguments: Any, **keywords: Any) -> None:
            with ExitStack() as meanwhile:
                if getattr(self.module, f"{self.prefix}Utils") is self._make_stock_utils:
                    patch(meanwhile, self.module, f"{self.prefix}Utils", lambda: self.utils)
                stock_init(driver, *arguments, **keywords)
            self._take_over(driver)

        patch(undo, driver_class, "__init__", init)
        undo.callback(self._hand_back)
        left = []
        for driver in existing:
            if getattr(driver, "launcher_cls", None) is self.launchers.stock:
                if type(driver.utils) is self._make_stock_utils:
                    self._stock_utils, driver.utils = driver.utils, self.utils
                self._take_over(driver)
            elif isinstance(driver, driver_class):
                left.append("something else has replaced the driver's launcher_cls")
        return left

    def _take_over(self, driver: Any) -> None:
        if driver.launcher_cls is self.launchers.stock:
            driver.launcher_cls = self.launchers.ours
        elif driver.utils is self.utils:
            driver.utils = self.stock_utils()  # someone else's launcher may need what they define
        self._drivers.append(weakref.ref(driver))

    def _hand_back(self) -> None:
        while self._adopted:
            self.launchers.hand_back(self._adopted.pop())
        drivers, self._drivers = self._drivers, []
        for driver in (reference() for reference in drivers):
            if driver is not None and driver.launcher_cls is self.launchers.ours:
                driver.launcher_cls = self.launchers.stock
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
    held = (vars(one).get("_obj", one) for one in vars(driver_config).values() if hasattr(one, "__dict__"))
    return list({id(driver): driver for driver in held}.values())  # the default is mostly the active one too


def adopt(kernel: Any) -> bool:
    """Gives our launcher to a kernel that was loaded before `install()`. False if there was nothing to do."""
    return any(vendor.adopt(kernel) for vendor in _vendors())


def _release_kernels() -> None:
    # Triton tells neither a launcher nor its utils which kernel they are for.
    for kernel in gc.get_referrers(CompiledKernel, *CompiledKernel.__subclasses__()):
        if issubclass(type(kernel), CompiledKernel) and isinstance(vars(kernel).get("module"), Handle):
            vars(kernel).update({"module": None, "function": None, LAUNCHER_ATTRIBUTE: None})


def install(undo: ExitStack) -> list[str]:
    """Returns why it left anything to Triton."""
    undo.callback(_release_kernels)
    return [problem for vendor in _vendors() for problem in vendor.install(undo, _existing_drivers())]
