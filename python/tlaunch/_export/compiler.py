"""Compiles variants with no GPU, into binaries that are the same wherever they are built."""

from __future__ import annotations

import os
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest import mock

import triton
from triton.backends.compiler import GPUTarget
from triton.compiler import code_generator

from . import convention
from .build import Build, Leaf
from .errors import ExportError
from .kernel import Kernel, as_if_on
from .signature import Argument, leaves, map_leaves, spell_type, spell_value
from .targets import Target
from .variants import Variant
from .writes import written_pointers

Report = Callable[[str], None]


class CompileError(ExportError):
    """Triton refused the variant."""


def backend_of(target: Target) -> Any:
    return triton.compiler.make_backend(GPUTarget(*target.for_triton))


def option_names(target: Target) -> set[str]:
    return set(vars(backend_of(target).parse_options({}))) - {"arch", "backend_name", "warp_size"}


@contextmanager
def _reproducibly(with_assertions: bool) -> Iterator[None]:
    """Line tables and assertion messages would name the source's folder."""
    knobs = triton.knobs
    with ExitStack() as stack:
        stack.enter_context(mock.patch.dict(os.environ))
        for group in (knobs.compilation, knobs.cache, knobs.amd):
            stack.enter_context(group.scope())
        knobs.compilation.disable_line_info = True
        if getattr(knobs.amd, "lld_path", "") is None and not Path("/opt/rocm/llvm/bin/ld.lld").exists():
            # Triton 3.4 needs a recent linker, and looks only for the default one.
            recent = (shutil.which(f"ld.lld-{version}") for version in range(22, 18, -1))
            knobs.amd.lld_path = next(filter(None, recent), None)
        if with_assertions:
            # Triton's cache does not know that the file name was changed.
            knobs.cache.dir = stack.enter_context(tempfile.TemporaryDirectory())
            original = code_generator.CodeGenerator.__init__

            def without_folder(*arguments: Any, file_name: str, **others: Any) -> None:
                original(*arguments, file_name=Path(file_name).name, **others)

            stack.enter_context(mock.patch.object(code_generator.CodeGenerator, "__init__", without_folder))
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
    types = {
        name: map_leaves(lambda _, leaf: spell_type(leaf), name, tree)
        for name, tree in variant.arguments.items()
    }
    constants, attributes = {}, {}
    for _, path, leaf in leaves(variant.arguments):
        if spell_type(leaf) == "constexpr":
            constants[path] = leaf.value
        elif leaf.multiple != 1 or leaf.under_2gib:
            attributes[path] = [["tt.divisibility", leaf.multiple]] * (leaf.multiple != 1)
            attributes[path] += [["tt.pointer_range", 32]] * leaf.under_2gib
    source_type = triton.compiler.ASTSource
    if type(kernel.function).__name__ == "GluonJITFunction":
        source_type = sys.modules[type(kernel.function).__module__].GluonASTSource
    return source_type(kernel.function, types, constants, attributes)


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


def _leaf(name: str, argument: Argument, written: bool) -> Leaf:
    value = getattr(argument.value, "value", argument.value)
    is_constant = argument.kind == "constant"
    return Leaf(
        name,
        argument.kind,
        argument.dtype,
        rank=len(argument.block),
        written=written and not argument.const,
        multiple=argument.multiple,
        under_2gib=argument.under_2gib,
        value=int(value) if isinstance(value, int) and abs(value) < 1 << 63 else None,
        text=spell_value(value) if is_constant else str(list(argument.block) or ""),
        chosen=argument.chosen,
    )


def _compile(kernel: Kernel, variant: Variant, release: tuple[int, int]) -> Build:
    target, backend = variant.target, backend_of(variant.target)
    known = option_names(target)
    given = {name: value for name, value in sorted(variant.options.items()) if name in known}
    options = {"debug": bool(kernel.function.debug)} | given
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        try:
            with as_if_on(target), _reproducibly(bool(options["debug"])), _output_into(log):
                compiled = triton.compile(_source(kernel, variant), target=backend.target, options=options)
        except Exception as error:
            log.seek(0)
            what = f"{kernel.name} ({variant.config})" if variant.config else kernel.name
            raise CompileError(
                f"{what} does not compile for {target.arch}: {_reason(error, log.read())}"
            ) from error

    metadata = compiled.metadata._asdict()
    if metadata.get("tmem_size", 0) > (576 if target.arch == "sm_107" else 512):
        raise CompileError(
            f"{kernel.name} ({variant.config}) needs more tensor memory than {target.arch} has"
        )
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
            _leaf(name, leaf, written.get(name, False) or name in variant.zeroes) for name, leaf in named
        ],
        # These two hold paths.
        compiler_options={
            name: "..." if name in ("extern_libs", "ir_override") else spell_value(value)
            for name, value in given.items()
        },
        config=variant.config,
        rank=list(variant.rank),
        conditions=[list(condition) for condition in variant.conditions],
        zeroes=list(variant.zeroes),
        grid=list(variant.grid),
        symbol=compiled.name,
        options=launch,
        keys=list(variant.keys),
        binary=compiled.kernel,
    )


def compile_all(work: list[tuple[Kernel, Variant]], release: tuple[int, int], report: Report) -> list[Build]:
    """Like the autotuner, it passes over a config that does not compile, unless a table names it."""
    started = time.monotonic()
    builds: list[Build] = []
    skipped: list[tuple[Variant, CompileError]] = []
    for done, (kernel, variant) in enumerate(work):
        if len(work) > 4 or time.monotonic() - started > 2:
            report(
                f"[{done + 1}/{len(work)}] {kernel.name} for {variant.target.arch} {variant.config}".rstrip()
            )
        try:
            builds.append(_compile(kernel, variant, release))
        except CompileError as error:
            if not variant.config or variant.keys:
                raise
            skipped.append((variant, error))
    for variant, failure in skipped:
        if not any(build.arch == variant.target.arch for build in builds):
            raise failure
    for _, failure in skipped:
        report(f"left out: {str(failure).splitlines()[0]}")
    return builds
