"""Serves Triton's JIT and autotuner from recordings. Nothing here runs on a warm launch."""

from __future__ import annotations

from contextlib import ExitStack

from . import binaries, tuning, used_globals
from .folders import Folders, manifests_in

__all__ = ["install", "manifests_in"]


def install(undo: ExitStack) -> Folders:
    """Returns the folders that it serves from, which are none so far."""
    folders = Folders()
    binaries.install(undo, folders)
    tuning.install(undo, folders)
    used_globals.install(undo)
    return folders
