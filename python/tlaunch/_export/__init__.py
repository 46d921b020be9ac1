"""Exports Triton kernels as typed C++ headers. Only the modules that compile import Triton."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from . import convention, header, link, store
from .errors import ExportError
from .inputs import check_types
from .targets import Target, narrowest_for, parse_target, settings_for, split_scope

__all__ = ["ExportError", "export"]


def installed_release(assume_triton: str | None) -> tuple[int, int]:
    try:
        import triton
    except ImportError as error:
        raise ExportError(
            f"{sys.executable} cannot import Triton ({error}): pip install triton, or use another "
            "interpreter, which for CMake is TLAUNCH_PYTHON"
        ) from error
    return convention.release_of(triton.__version__, assume_triton)


def _listed(given: str | Sequence[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _targets(given: str | Sequence[str]) -> list[Target]:
    names = [name for item in _listed(given) for name in item.split(",") if name.strip()]
    if not names:
        import triton

        try:
            names = [str(triton.runtime.driver.active.get_current_target().arch)]
        except Exception as error:
            raise ExportError("no GPU was found, so name a target, such as gfx942 or sm_90") from error
    return sorted(set(map(parse_target, names)))


def _check_options(options: Mapping[str, Any], targets: Sequence[Target]) -> None:
    """One vendor's option need not be scoped, but some target must know it."""
    from .compiler import option_names

    for scoped in options:
        known = {
            name for target in targets if settings_for(target, {scoped: 0}) for name in option_names(target)
        }
        if known and split_scope(scoped)[1].strip() not in known:
            raise ExportError(f"unknown option {scoped!r}: expected one of {', '.join(sorted(known))}")


def _write_depfile(path: Path, output: Path, inputs: set[Path]) -> None:
    def escaped(file: Path) -> str:
        return os.path.abspath(file).replace("$", "$$").replace("#", "\\#").replace(" ", "\\ ")

    store.replace_files({path: os.fsencode(f"{escaped(output)}: {' '.join(map(escaped, sorted(inputs)))}\n")})


def export(
    kernel: Any,
    *,
    signature: str | Sequence[str],
    target: str | Sequence[str] = (),
    kernel_name: str | None = None,
    out_path: str | os.PathLike[str] = ".",
    out_name: str | None = None,
    num_warps: int | None = None,
    num_stages: int | None = None,
    grid: str | Callable[[dict[str, Any]], Any] | None = None,
    constants: Mapping[str, Any] | None = None,
    choose: Mapping[str, Sequence[Any]] | None = None,
    options: Mapping[str, Any] | None = None,
    require: str | Sequence[str] = (),
    table: Mapping[str, Any] | str | os.PathLike[str] | None = None,
    reset_to_zero: bool = True,
    manifest: bool = False,
    namespace: str = "kernels",
    assume_triton: str | None = None,
    depfile: str | os.PathLike[str] | None = None,
    progress: Callable[[str], None] | None = None,
) -> Path:
    """Compiles a kernel with no GPU, writes OUT_PATH/NAME.hpp, and returns that path.

    `kernel` is a @triton.jit function with any decorators, or the path of a file that defines `kernel_name`.
    The other arguments are the flags of `tlaunch export`. A signature, and a key of `constants`, `choose` or
    `options`, may begin with the target or backend that it is for, as in "gfx942:kpack". `progress` is
    given a line for each step of a long export. Bad input raises ExportError, and writes nothing.
    """
    check_types(locals())
    release = installed_release(assume_triton)
    from . import calls, compiler, variants
    from .kernel import Kernel, as_if_on, loaded
    from .table import rows_by_target, winners_of

    is_file = isinstance(kernel, (str, os.PathLike))
    if is_file and not kernel_name:
        raise ExportError(f"expected the name of a kernel in {kernel}, got none")
    if depfile is not None and not is_file:
        raise ExportError("depfile: expected the kernel as a path, got one whose files were already read")
    name = out_name or kernel_name or Kernel.of(kernel).name
    header.qualified_name(name, namespace)
    targets = _targets(target)
    shorthands = {"num_warps": num_warps, "num_stages": num_stages}
    options = {key: value for key, value in shorthands.items() if value is not None} | dict(options or {})
    _check_options(options, targets)
    inputs: set[Path] = set()
    if isinstance(table, (str, os.PathLike)):
        table = Path(table)
        inputs.add(table.resolve())
    tables = rows_by_target(table or {})

    work = []
    for one in targets:
        source = loaded(Path(kernel), str(kernel_name), inputs) if is_file else nullcontext(Kernel.of(kernel))
        with as_if_on(one), source as found:
            winners = winners_of(found, tables[one]) if one in tables else {}
            host = variants.HostWork(winners, reset_to_zero, _listed(require), grid)
            settings: list[dict[str, Any]] = [
                settings_for(one, given or {}) for given in (constants, choose, options)
            ]
            signatures = narrowest_for(one, _listed(signature))
            if not signatures:
                raise ExportError(f"expected a signature for {one.arch}, got none")
            for text in signatures:
                ways = calls.calls_of(found, one, text, *settings)
                unfolded = [variant for call in ways for variant in variants.unfold(found, call, host)]
                if not unfolded:
                    raise ExportError(f"no config, heuristic and requirement of {name} agree with {text!r}")
                work += [(found, variant) for variant in unfolded]

    builds = link.merged(compiler.compile_all(work, release, progress or (lambda _: None)))
    binaries = {build.file: build.binary for build in builds}
    written = store.save(Path(out_path), link.link(name, builds), binaries, namespace, manifest)
    if depfile is not None:
        _write_depfile(Path(depfile), written, inputs)
    return written
