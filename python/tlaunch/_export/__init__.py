"""Exports Triton kernels as typed C++ headers. Only the modules that compile import Triton."""

from __future__ import annotations

import os
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from . import convention, header, link, store
from .depfile import write_depfile
from .devices import Device
from .errors import ExportError
from .inputs import check_types
from .processes import build_all
from .ptx import ptx_builds
from .request import Request
from .targets import Target, narrowest_for, parse_target, settings_for

__all__ = ["ExportError", "export"]
MAX_VARIANTS = 4096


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


def usable_cores() -> int:
    return len(os.sched_getaffinity(0))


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
    device: Mapping[str, Any] | None = None,
    jobs: int | None = None,
    max_variants: int = MAX_VARIANTS,
    line_info: bool = False,
    ptx: bool = False,
) -> Path:
    """Compiles a kernel with no GPU, writes OUT_PATH/NAME.hpp, and returns that path.

    `kernel` is a @triton.jit function with any decorators, or the path of a file that defines `kernel_name`.
    The other arguments are the flags of `tlaunch export`. A signature, and a key of `constants`, `choose`,
    `options` or `device`, may begin with the target or backend that it is for, as in "gfx942:kpack".
    `progress` is given a line for each step of a long export. Bad input raises ExportError, and writes
    nothing.
    """
    check_types(locals())
    release = installed_release(assume_triton)
    from .kernel import Kernel
    from .options import options_by_target
    from .table import NO_TABLE, manifests_in, rows_by_target

    if isinstance(kernel, (str, os.PathLike)):
        kernel = Path(kernel)
        if not kernel_name:
            raise ExportError(f"expected the name of a kernel in {kernel}, got none")
        if not kernel.is_file():
            raise ExportError(f"no such file: {kernel}")
    elif depfile is not None:
        raise ExportError("depfile: expected the kernel as a path, got one whose files were already read")
    name, folder = out_name or kernel_name or Kernel.of(kernel).name, Path(out_path)
    header.qualified_name(name, namespace)
    store.check_replaceable(folder, name, manifest)
    targets = _targets(target)
    shorthands = {"num_warps": num_warps, "num_stages": num_stages}
    options = {key: value for key, value in shorthands.items() if value is not None} | dict(options or {})
    typed_options = options_by_target(options, targets)
    table = Path(table) if isinstance(table, (str, os.PathLike)) else table
    tables = rows_by_target(table or {})

    def request_for(one: Target, scratch: str) -> Request:
        signatures = narrowest_for(one, _listed(signature))
        if not signatures:
            raise ExportError(f"expected a signature for {one.arch}, got none")
        return Request(
            kernel=kernel,
            kernel_name=kernel_name or name,
            device=Device.typical(one).with_settings(settings_for(one, device or {})),
            release=release,
            signatures=signatures,
            constants=settings_for(one, constants or {}),
            choose=settings_for(one, choose or {}),
            options=typed_options[one],
            require=_listed(require),
            grid=grid,
            table=tables.get(one, NO_TABLE),
            reset_to_zero=reset_to_zero,
            line_info=line_info,
            ptx=ptx,
            max_variants=max_variants,
            scratch=Path(tempfile.mkdtemp(dir=scratch)),
        )

    with tempfile.TemporaryDirectory() as scratch:
        requests = [request_for(one, scratch) for one in targets]
        builds, inputs = build_all(requests, jobs or usable_cores(), progress or (lambda _: None))
    builds = link.merged(builds + ptx_builds(builds) if ptx else builds)
    linked, binaries = link.link(name, builds), {build.file: build.binary for build in builds}
    with store.locked(folder):
        written = store.save(folder, linked, binaries, namespace, manifest)
        if depfile is not None:
            tables_read = (
                (manifests_in(table) if table.is_dir() else [table]) if isinstance(table, Path) else []
            )
            write_depfile(
                Path(depfile), written, inputs | {path.absolute() for path in (kernel, *tables_read)}
            )
    return written
