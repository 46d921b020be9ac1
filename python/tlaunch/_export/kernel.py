"""A user's kernel: its Triton function, the decorators around it, and loading it with no GPU."""

from __future__ import annotations

import hashlib
import re
import runpy
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.runtime.autotuner import Autotuner, Heuristics
from triton.runtime.jit import JITFunction

from .errors import ExportError, describe_exception
from .signature import spell_value
from .targets import Target


@dataclass(frozen=True)
class Kernel:
    function: Any  # The JITFunction.
    layers: tuple[Any, ...]  # Autotuner and Heuristics objects, outermost first.

    @staticmethod
    def of(decorated: Any) -> Kernel:
        layers = []
        while isinstance(decorated, (Autotuner, Heuristics)):
            if type(decorated).run not in (Autotuner.run, Heuristics.run):
                raise ExportError(
                    f"cannot export through {type(decorated).__name__}, which has its own run()"
                )
            layers.append(decorated)
            decorated = decorated.fn
        if type(decorated).__name__ == "InterpretedFunction":
            raise ExportError("cannot export a kernel under TRITON_INTERPRET=1, which compiles nothing")
        if not isinstance(decorated, JITFunction):
            raise ExportError(f"expected a @triton.jit kernel, got a {type(decorated).__name__}")
        if sum(isinstance(layer, Autotuner) for layer in layers) > 1:
            raise ExportError(f"cannot export {decorated.__name__}, which is autotuned twice")
        return Kernel(decorated, tuple(layers))

    @property
    def name(self) -> str:
        return str(self.function.__name__)

    @property
    def parameters(self) -> dict[str, Any]:
        return {parameter.name: parameter for parameter in self.function.params}

    @property
    def tuner(self) -> Any:
        return next((layer for layer in self.layers if isinstance(layer, Autotuner)), None)

    @property
    def supplied(self) -> set[str]:
        """The parameters that a caller leaves to the decorators."""
        names = {name for config in getattr(self.tuner, "configs", ()) for name in config.all_kwargs()}
        computed = {name for layer in self.layers for name in getattr(layer, "values", ())}
        return {
            name
            for name, parameter in self.parameters.items()
            if name in names or (name in computed and parameter.is_constexpr)
        }

    @property
    def origin(self) -> str:
        return f"{Path(self.function.fn.__code__.co_filename).name}:{self.function.fn.__qualname__}"

    @property
    def digest(self) -> str:
        """Of its source and what that names, the same on every machine and in every release of Triton."""
        sources: dict[int, str] = {}
        pending = [self.function]
        while pending:
            function = pending.pop()
            sources[id(function)] = function.src
            for name in sorted(set(re.findall(r"\w+", function.src))):
                value = function.fn.__globals__.get(name)
                if isinstance(value, tl.constexpr):
                    sources[id(function)] += f"\n{name} = {spell_value(value.value)}"
                elif isinstance(value, JITFunction) and id(value) not in sources:
                    pending += [] if value.__module__.startswith("triton.") else [value]
        return hashlib.sha256("\n".join(sorted(sources.values())).encode()).hexdigest()[:16]


def names_for_constants(kernel: Kernel) -> dict[str, Any]:
    """What a constant may be named after: the @triton.jit functions and tl.constexpr values beside it."""
    return {
        name: getattr(value, "value", value)
        for name, value in kernel.function.fn.__globals__.items()
        if isinstance(value, (JITFunction, tl.constexpr))
    }


@contextmanager
def as_if_on(target: Target) -> Iterator[None]:
    """Modules and kernels ask Triton's driver for the target, so this one answers for it."""
    drivers = triton.runtime.driver
    before = dict(vars(drivers))
    drivers.set_active(
        SimpleNamespace(
            get_current_target=lambda: GPUTarget(*target.for_triton),
            get_active_torch_device=lambda: "cuda",
            get_benchmarker=lambda: None,
        )
    )
    try:
        yield
    finally:
        vars(drivers).update(before)


@contextmanager
def _without_install() -> Iterator[None]:
    """A source may call `tlaunch.install()`, but the copy of tlaunch that CMake runs has no launcher."""
    package = vars(sys.modules["tlaunch"])
    package["install"] = lambda: False
    try:
        yield
    finally:
        del package["install"]


def _is_installed(path: Path) -> bool:
    return path.is_relative_to(sysconfig.get_path("stdlib")) or any(
        part in ("site-packages", "dist-packages") for part in path.parts
    )


@contextmanager
def loaded(path: Path, name: str, inputs: set[Path]) -> Iterator[Kernel]:
    """Runs the file, and adds the user's files that it imports to `inputs`.

    The modules beside it are forgotten afterwards, since they may choose their configs by the target.
    """
    if not path.is_file():
        raise ExportError(f"no such file: {path}")
    known, folder = set(sys.modules), path.resolve().parent
    sys.path.insert(0, str(folder))
    try:
        try:
            with _without_install():
                scope = runpy.run_path(str(path), run_name=path.stem)
        except (Exception, SystemExit) as error:
            raise ExportError(f"{path} cannot be run: {describe_exception(error)}") from error
        if name not in scope:
            kernels = [key for key, value in scope.items() if isinstance(value, triton.KernelInterface)]
            raise ExportError(f"{path} has no kernel {name!r}; it has {', '.join(kernels) or 'none'}")
        yield Kernel.of(scope[name])
    finally:
        sys.path.remove(str(folder))
        inputs.add(path.resolve())
        for module in set(sys.modules) - known:
            file = Path(str(vars(sys.modules[module]).get("__file__"))).resolve()
            if (
                file.is_file()
                and not _is_installed(file)
                and module.split(".")[0] not in ("triton", "tlaunch")
            ):
                inputs.add(file)
                if file.suffix == ".py" and file.is_relative_to(folder):
                    del sys.modules[module]
