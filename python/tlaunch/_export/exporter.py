"""Exports Triton kernels and functions as typed C++ headers. Only the modules that compile import Triton."""

from __future__ import annotations

import os
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from . import convention, header, link, reading, store
from .build import Build
from .depfile import write_depfile
from .devices import Device
from .errors import ExportError, name_of
from .functions import join_targets
from .inputs import check_types
from .processes import build_all
from .ptx import ptx_builds
from .request import Request
from .sizes import Size, parse_sizes
from .targets import Target, narrowest_for, parse_target, settings_for

MAX_VARIANTS = 4096
_ONLY_FOR_KERNELS = (
    "kernel_name",
    "num_warps",
    "num_stages",
    "grid",
    "constants",
    "choose",
    "options",
    "require",
)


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


def _kernel(given: Mapping[str, Any]) -> tuple[Any, str, None]:
    """The kernel or its file, and its name."""
    from .kernel import Kernel

    kernel, name = given["kernel"], given["kernel_name"]
    if given["sizes"]:
        raise ExportError("expected sizes only with a function, got them with a kernel")
    if not isinstance(kernel, (str, os.PathLike)):
        return kernel, name or given["out_name"] or Kernel.of(kernel).name, None
    if not name:
        raise ExportError(f"expected the name of a kernel in {Path(kernel)}, got none")
    return Path(kernel), name, None


def _function(given: Mapping[str, Any]) -> tuple[Any, str, dict[str, Size]]:
    """The function or its file, its name and its sizes."""
    source, function = given["kernel"], given["function"]
    if misplaced := [key for key in _ONLY_FOR_KERNELS if given[key]] + ["reset_to_zero"] * (
        not given["reset_to_zero"]
    ):
        raise ExportError(f"expected {misplaced[0]} only with a kernel, got it with a function")
    if not (isinstance(source, (str, os.PathLike)) if isinstance(function, str) else source is None):
        raise ExportError(
            "function: expected a path and a name, or the function alone, "
            f"got {source!r:.60} and {function!r:.60}"
        )
    if find_spec("torch") is None:
        raise ExportError(
            f"{sys.executable} cannot import PyTorch, which traces a function: pip install torch, or use "
            "another interpreter, which for CMake is TLAUNCH_PYTHON"
        )
    sizes = parse_sizes(given["sizes"] or {})
    return (
        (Path(source), function, sizes) if isinstance(function, str) else (function, name_of(function), sizes)
    )


def _join_builds(
    name: str, products: Sequence[list[Build]], with_ptx: bool
) -> tuple[reading.Manifest, dict[str, bytes]]:
    builds = [build for own in products for build in own]
    builds = link.merged(builds + ptx_builds(builds) if with_ptx else builds)
    return link.link(name, builds), {build.file: build.binary for build in builds}


def export(
    kernel: Any = None,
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
    function: str | Callable[..., Any] | None = None,
    sizes: Mapping[str, Any] | None = None,
) -> Path:
    """Compiles a kernel or a function with no GPU, writes OUT_PATH/NAME.hpp, and returns that path.

    `kernel` is a @triton.jit function with any decorators, or the path of a file that defines `kernel_name`.
    `function` is a Python function that launches kernels, or its name in the file at that path.
    The other arguments are the flags of `tlaunch export`. A signature, and a key of `constants`, `choose`,
    `options` or `device`, may begin with the target or backend that it is for, as in "gfx942:kpack".
    `progress` is given a line for each step of a long export. Bad input raises ExportError, and writes
    nothing.
    """
    given = dict(locals())
    check_types(given)
    release = installed_release(assume_triton)
    from .options import options_by_target
    from .table import NO_TABLE, manifests_in, rows_by_target

    kernel, kernel_name, ranges = _kernel(given) if function is None else _function(given)
    if isinstance(kernel, Path) and not kernel.is_file():
        raise ExportError(f"no such file: {kernel}")
    if depfile is not None and not isinstance(kernel, Path):
        raise ExportError("depfile: expected the kernel as a path, got one whose files were already read")
    name, folder = (
        out_name or (kernel_name if function is None else kernel_name.rpartition(".")[2]),
        Path(out_path),
    )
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
        if function is not None and len(signatures) > 1:
            raise ExportError(
                f"expected one signature for a function, got {len(signatures)}: export each by itself"
            )
        return Request(
            kernel=kernel,
            kernel_name=kernel_name,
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
            sizes=ranges,
        )

    with tempfile.TemporaryDirectory() as scratch:
        requests = [request_for(one, scratch) for one in targets]
        products, inputs = build_all(requests, jobs or usable_cores(), progress or (lambda _: None))
    linked, binaries = (_join_builds if function is None else join_targets)(name, products, ptx)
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
