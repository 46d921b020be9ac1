"""The `tlaunch` command."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from . import __version__
from ._export.errors import ExportError
from ._export.exporter import MAX_VARIANTS, export
from ._export.values import Spelled, split_items

# tlaunch_add_kernel writes a value this way if CMake, Make or a shell might take a part of it for their own.
_ENCODED = re.compile(r"tlaunch-hex-((?:[0-9a-f]{2})+)$")


def _report(line: str) -> None:
    print(f"tlaunch: {line}", file=sys.stderr, flush=True)


def _settings(flag: str, items: Sequence[str], read: Callable[[str], Any]) -> dict[str, Any]:
    settings = {}
    for item in items:
        name, equals, value = (part.strip() for part in item.partition("="))
        try:
            if not equals or name in settings:
                raise ExportError("expected NAME=VALUE, once for each name")
            settings[name] = read(value)
        except ExportError as error:
            raise ExportError(f"{flag} {item!r}: {error}") from error
    return settings


def _device_figure(text: str) -> int | str:
    return int(text) if text.isdecimal() else text.strip("'\"")


def _export(given: argparse.Namespace) -> None:
    export(
        given.path,
        kernel_name=given.kernel_name,
        signature=given.signature,
        target=given.target,
        out_path=given.out_path,
        out_name=given.out_name,
        num_warps=given.num_warps,
        num_stages=given.num_stages,
        grid=given.grid,
        constants=_settings("--constant", given.constant, Spelled),
        choose=_settings("--choose", given.choose, lambda text: list(map(Spelled, split_items(text)))),
        options=_settings("--option", given.option, Spelled),
        require=given.require,
        table=given.table,
        reset_to_zero=given.reset_to_zero,
        manifest=given.manifest,
        namespace=given.namespace,
        assume_triton=given.assume_triton,
        depfile=given.depfile,
        progress=_report,
        device=_settings("--device", given.device, _device_figure),
        jobs=given.jobs,
        max_variants=given.max_variants,
        line_info=given.line_info,
        ptx=given.ptx,
        function=given.function,
        sizes=_settings("--size", given.size, str),
    )


def _record(given: argparse.Namespace) -> None:
    from ._record import record

    program = given.program[1:] if given.program[:1] == ["--"] else given.program
    given.script, given.arguments = (Path(program[0]), program[1:]) if program else (None, [])
    record(given, _report)


def _inspect(given: argparse.Namespace) -> None:
    from ._inspect import inspect

    print("\n".join(inspect(given.path)).rstrip().encode(errors="backslashreplace").decode())


def _add_output_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--out-path", "-o", type=Path, default=Path(), metavar="FOLDER", help="where to write (default: here)"
    )
    add("--namespace", default="kernels", help="the C++ namespace (default: kernels)")
    add(
        "--no-reset-to-zero",
        dest="reset_to_zero",
        action="store_false",
        help="leave the buffers that the autotuner resets as the caller passes them",
    )
    add(
        "--jobs",
        "-j",
        type=int,
        metavar="N",
        help="how many compiles run at once (default: one for each core)",
    )
    add("--line-info", action="store_true", help="keep line tables, which name this machine's source files")
    add("--assume-triton", metavar="3.N", help="vouch that a newer Triton has this release's convention")


def _add_export_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument

    def repeated(*flags: str, **others: Any) -> None:
        add(*flags, action="append", default=[], **others)

    add("path", type=Path, help="the Python file that defines it, which is run once for each target")
    add(
        "--ptx", action="store_true", help="also embed PTX, which later NVIDIA GPUs compile when they load it"
    )
    subject = parser.add_mutually_exclusive_group(required=True).add_argument
    subject("--kernel-name", "-n", metavar="NAME")
    subject(
        "--function", metavar="NAME", help="a whole Python function, method or module that launches kernels"
    )
    repeated(
        "--size",
        metavar="NAME=VALUES",
        help="of a function: a range or a list, such as M=1..4096 or N=64,128",
    )
    repeated(
        "--signature",
        "-s",
        required=True,
        help="a kernel's, such as '*fp32:16, i32, 1024', repeated for more variants; "
        "or a function's, such as 'bf16[M, N], fp32'",
    )
    repeated(
        "--target", "-t", help="such as gfx942 or sm_90; repeat it for more (default: this machine's GPU)"
    )
    add(
        "--out-name",
        "-on",
        metavar="NAME",
        help="the name of the header and the class (default: the kernel's)",
    )
    add("--num-warps", "-w", type=int, metavar="N")
    add("--num-stages", "-ns", type=int, metavar="N")
    add(
        "--grid", "-g", metavar="X,Y,Z", help="the grid of a launch that gives none, such as 'cdiv(n, BLOCK)'"
    )
    repeated("--constant", metavar="NAME=VALUE", help="a constant, instead of the signature's")
    repeated(
        "--choose",
        metavar="NAME=A,B",
        help="values of a constant, of which a launch takes the first that fits",
    )
    repeated("--option", metavar="NAME=VALUE", help="a compiler option, such as waves_per_eu=2")
    repeated("--require", metavar="CONDITION", help="checked at each launch, such as 'n_cols <= BLOCK'")
    repeated(
        "--device",
        metavar="NAME=VALUE",
        help="what the source is told of the GPU: name, multiprocessors, shared_memory, memory or l2_cache",
    )
    add(
        "--table",
        type=Path,
        metavar="PATH",
        help="the config for each key: a JSON file, or a recording's folder",
    )
    add("--max-variants", type=int, default=MAX_VARIANTS, metavar="N", help="in all (default: %(default)s)")
    add("--manifest", action="store_true", help="also write a folder to load at run time")
    add("--depfile", type=Path, metavar="FILE", help="list the files that were read, for Make or Ninja")


def _parser() -> argparse.ArgumentParser:
    # An abbreviation would break when a flag is added, and would claim the flags of a recorded program.
    parser = argparse.ArgumentParser(
        prog="tlaunch", description="From Triton kernels to typed C++ calls.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"tlaunch {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Callable[[argparse.Namespace], None], text: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=text, description=text, allow_abbrev=False)
        added.set_defaults(run=run)
        return added

    exporting = command("export", _export, "compile a kernel or a function into a C++ header, with no GPU")
    exporting.epilog = (
        "A signature, --constant, --choose, --option or --device may begin with the target or backend that "
        "it is for, as in --option gfx942:kpack=2."
    )
    _add_export_flags(exporting)
    _add_output_flags(exporting)

    recording = command("record", _record, "run a program, and export each variant that it launched")
    _add_output_flags(recording)
    recording.add_argument(
        "--merge", type=Path, action="append", default=[], metavar="FOLDER", help="add another recording"
    )
    recording.add_argument(
        "--general",
        action="store_true",
        help="add a twin of each variant that assumes nothing of its arguments",
    )
    recording.add_argument(
        "--require",
        action="append",
        default=[],
        metavar="[KERNEL:]CONDITION",
        help="where the constants that it names are right, instead of only for the values seen",
    )
    recording.add_argument(
        "--waive",
        action="append",
        default=[],
        metavar="[KERNEL:]NAME",
        help="a constant that is right for any arguments; * stands for all",
    )
    # One argument, since argparse drops a `--` that follows a positional one.
    recording.add_argument(
        "program",
        nargs=argparse.REMAINDER,
        metavar="script ...",
        help="the program and its own arguments; without one, it only merges",
    )

    inspecting = command("inspect", _inspect, "describe a binary or an export")
    inspecting.add_argument(
        "path", type=Path, help="an hsaco, cubin, bundle or fatbin, a header, or a manifest"
    )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if words[:1] == ["export"]:
        words = [_ENCODED.sub(lambda found: os.fsdecode(bytes.fromhex(found[1])), word) for word in words]
    given = _parser().parse_args(words)
    try:
        given.run(given)
    except ExportError as error:
        _report(f"error: {error}")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
