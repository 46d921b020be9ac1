"""Compiles variants with no GPU, into binaries that are the same wherever they are built."""

from __future__ import annotations

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import triton
from triton.compiler import code_generator

from .._patching import patch
from . import convention
from .build import Build
from .compiled import leaf_of, source_of
from .errors import ExportError
from .fresh_cache import compile_fresh
from .kernel import Kernel
from .options import backend_of, known_options, resolved
from .ptx import portable_ptx
from .signature import leaves
from .values import spell_value
from .variants import Variant
from .writes import written_pointers


class CompileError(ExportError):
    """Triton refused the variant."""


@contextmanager
def _reproducibly(with_assertions: bool, line_info: bool) -> Iterator[None]:
    """Line tables and assertion messages would name the source's folder, which only `line_info` allows."""
    knobs = triton.knobs
    with ExitStack() as stack:
        knobs.compilation.disable_line_info = not line_info
        if getattr(knobs.amd, "lld_path", "") is None and not Path("/opt/rocm/llvm/bin/ld.lld").exists():
            # Triton 3.4 needs a recent linker, and looks only for the default one.
            recent = (shutil.which(f"ld.lld-{version}") for version in range(22, 18, -1))
            knobs.amd.lld_path = next(filter(None, recent), None)
        if with_assertions and not line_info:
            original = code_generator.CodeGenerator.__init__

            def without_folder(*arguments: Any, file_name: str, **others: Any) -> None:
                original(*arguments, file_name=Path(file_name).name, **others)

            patch(stack, code_generator.CodeGenerator, "__init__", without_folder)
        yield


@contextmanager
def _output_into(log: Any) -> Iterator[None]:
    """A failing pass prints all of its IR, from native code."""
    saved = {descriptor: os.dup(descriptor) for descriptor in (1, 2)}

    def redirect(targets: dict[int, int]) -> None:
        sys.stdout.flush()
        sys.stderr.flush()
        for descriptor, target in targets.items():
            os.dup2(target, descriptor)

    redirect(dict.fromkeys(saved, log.fileno()))
    try:
        yield
    finally:
        redirect(saved)
        for copy in saved.values():
            os.close(copy)


def _source(kernel: Kernel, variant: Variant) -> Any:
    source_type = triton.compiler.ASTSource
    if kernel.is_gluon:
        source_type = sys.modules["triton.experimental.gluon._runtime"].GluonASTSource
    return source_of(source_type, kernel.function, variant.arguments)


def _reason(error: BaseException, log: str) -> str:
    """Triton wraps an error once for each call that it passed through; the innermost says the most."""
    place = ""
    while isinstance(error, triton.CompilationError):
        message = error.error_message or ""
        place = "\n" + str(error).removesuffix(message).rstrip()
        if error.__cause__ is None:
            break
        error = error.__cause__
    else:
        message = str(error)
    diagnostic = re.search(r"(?:error|fatal) *: .*", log)
    return f"{message.strip() or type(error).__name__}{f' ({diagnostic[0]})' if diagnostic else ''}{place}"


def _beyond_options(metadata: dict[str, Any], options: dict[str, Any]) -> dict[str, Any]:
    """What the compiler found out or changed. The rest names this machine, or follows from the options."""
    others = {
        name: value for name, value in metadata.items() if name.islower() and name not in ("hash", "target")
    }
    changed = {
        name: value
        for name, value in others.items()
        if (isinstance(value, int) or name == "cluster_dims") and value != options.get(name)
    }
    return {name: value for name, value in others.items() if name not in options} | changed


def compile_variant(
    kernel: Kernel, variant: Variant, release: tuple[int, int], line_info: bool = False, ptx: bool = False
) -> Build:
    target, backend = variant.target, backend_of(variant.target)
    options = {"debug": bool(kernel.function.debug)} | known_options(target, variant.options)
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        try:
            with _reproducibly(bool(options["debug"]), line_info), _output_into(log):
                compiled = compile_fresh(_source(kernel, variant), backend.target, options)
        except Exception as error:
            log.seek(0)
            what = f"{kernel.name} ({variant.label})" if variant.label else kernel.name
            raise CompileError(
                f"{what} does not compile for {target.arch}: {_reason(error, log.read())}"
            ) from error

    metadata = compiled.metadata._asdict()
    if metadata.get("tmem_size", 0) > (576 if target.arch == "sm_107" else 512):
        raise CompileError(f"{kernel.name} ({variant.label}) needs more tensor memory than {target.arch} has")
    return replace(
        build_of(compiled, variant, release),
        ptx=portable_ptx(compiled, target.arch) if ptx and target.backend == "cuda" else b"",
        metadata=_beyond_options(metadata, resolved(target, options)),
    )


def build_of(compiled: Any, variant: Variant, release: tuple[int, int]) -> Build:
    target, backend, metadata = variant.target, backend_of(variant.target), compiled.metadata._asdict()
    named = [(name, leaf) for name, _, leaf in leaves(variant.arguments)]
    launch = convention.launch_options(metadata, target.backend, release)
    convention.check_parameter_count(
        compiled.asm.get("llir", ""), compiled.name, [leaf for _, leaf in named], launch
    )
    pointers = [name for name, leaf in named if leaf.kind in ("pointer", "descriptor")]
    answers = written_pointers(compiled.asm["ttir"], backend) if "ttir" in compiled.asm else []
    written = dict(
        zip(pointers, answers if len(answers) == len(pointers) else [True] * len(pointers), strict=True)
    )
    return Build(
        arch=target.arch,
        triton=triton.__version__,
        leaves=[
            leaf_of(name, leaf, written.get(name, False) or name in variant.zeroes) for name, leaf in named
        ],
        # These two hold paths.
        compiler_options={
            name: "..." if name in ("extern_libs", "ir_override") else spell_value(value)
            for name, value in known_options(target, variant.options).items()
        },
        config=variant.label,
        rank=list(variant.rank),
        conditions=[list(condition) for condition in variant.conditions],
        zeroes=list(variant.zeroes),
        grid=list(variant.grid),
        symbol=compiled.name,
        options=launch,
        keys=list(variant.keys),
        binary=compiled.kernel,
    )
