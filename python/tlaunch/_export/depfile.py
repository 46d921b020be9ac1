"""Tells Make or Ninja which files an export was made from."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from . import store
from .errors import ExportError

# Make, Ninja and CMake do not agree on how to escape the other characters, or have no way.
_PORTABLE = re.compile(r"[\w ./+,@~()-]*")


def _escaped(file: Path) -> str:
    return os.path.abspath(file).replace("$", "$$").replace("#", "\\#").replace(" ", "\\ ")


def _portable(file: Path, links: Path) -> Path:
    """The file, or a link to it with a plain name. Build tools read the date through a link."""
    if _PORTABLE.fullmatch(str(file)) or not _PORTABLE.fullmatch(os.path.relpath(links)):
        return file
    link = (
        links
        / f"{hashlib.sha256(os.fsencode(file)).hexdigest()[:16]}-{re.sub(r'[^A-Za-z0-9_.]', '_', file.name)}"
    )
    if not link.is_symlink():
        links.mkdir(parents=True, exist_ok=True)
        link.symlink_to(file)
    return link


def write_depfile(path: Path, output: Path, inputs: Iterable[Path]) -> None:
    links = path.with_name(f"{path.name}.links")
    try:
        listed = " \\\n ".join(_escaped(_portable(file, links)) for file in sorted(inputs))
    except OSError as error:
        raise ExportError(f"cannot write {links}: {error.strerror}") from error
    store.replace_files({path: os.fsencode(f"{_escaped(output)}: {listed}\n")})
