#!/usr/bin/env python3
"""Joins the headers that need only the standard library into single_include/tlaunch/tlaunch.hpp."""

import argparse
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "include" / "tlaunch"
COMMITTED = ROOT / "single_include" / "tlaunch" / "tlaunch.hpp"

# The header of each name, and the folder of that name, need another library.
LEFT_OUT = {"pfr", "python", "torch", "triton"}
EXECUTORS = {"cpu/openmp.hpp": "TLAUNCH_USE_OPENMP", "cpu/tbb.hpp": "TLAUNCH_USE_TBB"}
# These stand only where another header includes them, under its #if.
CONDITIONAL = {*EXECUTORS, *(f"detail/support/platform/{os}.hpp" for os in ("libc", "linux", "windows"))}

INCLUDE = re.compile(r'#include (?:"(?P<ours>.+)"|<(?P<system>.+)>)')


def name_of(header: Path) -> str:
    return header.relative_to(SOURCE).as_posix()


def is_left_out(header: Path) -> bool:
    return name_of(header).split("/")[0].removesuffix(".hpp") in LEFT_OUT


class Joiner:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.seen: set[Path | str] = set()

    def add(self, header: Path, under_if: bool = False) -> None:
        if header in self.seen:
            return
        if is_left_out(header):
            sys.exit(f"{name_of(header)} needs another library, but a header that must not includes it")
        if under_if != (name_of(header) in CONDITIONAL):
            sys.exit(f"{name_of(header)}: expected its first #include under an #if only if it is CONDITIONAL")
        self.seen.add(header)
        depth = int(under_if)
        body: list[str] = [f"// ---- {name_of(header)} ----"]
        for line in header.read_text(encoding="utf-8").splitlines():
            depth += line.startswith("#if") - line.startswith("#endif")
            include = INCLUDE.match(line)
            if include and include["ours"]:
                if depth > under_if:
                    self.lines += body
                    body = []
                self.add((header.parent / include["ours"]).resolve(), depth > 0)
            elif include and depth == 0:
                if not include["system"].isidentifier():
                    sys.exit(f"{name_of(header)}: expected only standard headers, got <{include['system']}>")
                if include["system"] not in self.seen:
                    self.seen.add(include["system"])
                    self.lines.append(line)
            elif line != "#pragma once" and not line.startswith("// clang-format"):
                body.append(line)
        self.lines += [*body, ""]


def join() -> str:
    joiner = Joiner()
    # cpu/parallel.hpp chooses among the executors, so it follows them.
    for header in sorted(SOURCE.rglob("*.hpp"), key=lambda path: (path.stem == "parallel", name_of(path))):
        if not is_left_out(header) and name_of(header) not in CONDITIONAL:
            joiner.add(header)
    licence = (ROOT / "LICENSE").read_text(encoding="utf-8").splitlines()
    lines = [
        "// tlaunch in one header. Generated from include/tlaunch by scripts/single_header.py; do not edit.",
        "// clang-format off",
        *(f"// {line}".rstrip() for line in ["", *licence]),
        "#pragma once",
        "",
        *joiner.lines,
    ]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines))


def write_stand_in(folder: Path, text: str) -> None:
    """Writes a folder like include/, in which each joined header only includes the single one."""
    for header in SOURCE.rglob("*.hpp"):
        stand_in = folder / "tlaunch" / name_of(header)
        stand_in.parent.mkdir(parents=True, exist_ok=True)
        if stand_in.exists():
            continue
        if is_left_out(header):
            stand_in.symlink_to(header)
            continue
        forward = "#include <tlaunch/tlaunch.hpp>\n"
        if name_of(header) in EXECUTORS:
            original = stand_in.with_suffix(".original")
            original.symlink_to(header)
            forward += f'#ifndef {EXECUTORS[name_of(header)]}\n#include "{original.name}"\n#endif\n'
        stand_in.write_text(forward, encoding="utf-8")
    (folder / "tlaunch" / "tlaunch.hpp").write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="write nothing, and fail if the header is stale")
    mode.add_argument(
        "--stand-in", type=Path, metavar="FOLDER", help="write a stand-in for include/, to test"
    )
    arguments = parser.parse_args()
    text = join()
    if arguments.stand_in:
        write_stand_in(arguments.stand_in, text)
    elif not arguments.check:
        COMMITTED.parent.mkdir(parents=True, exist_ok=True)
        COMMITTED.write_text(text, encoding="utf-8")
    elif not COMMITTED.exists() or COMMITTED.read_text(encoding="utf-8") != text:
        sys.exit(f"{COMMITTED.relative_to(ROOT)} is stale: run scripts/single_header.py")


if __name__ == "__main__":
    main()
