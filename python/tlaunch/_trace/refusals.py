"""Why a function cannot be traced, and where."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Iterable
from types import FrameType

from .._export.python_code import is_library

READS_DATA = "reads tensor data on the host"
READS_ADDRESS = "uses a tensor's address"
RANDOM = "uses random numbers"
OTHER_DEVICE = "uses a tensor on another device"
CHANGES_STATE = "changes Python state"
DIFFERS = "differs from its trace"
UNSUPPORTED = "does what a trace cannot hold"


class Untraceable(BaseException):
    """It is no Exception, so that the function's own handlers let it through."""

    def __init__(self, reason: str, detail: str, place: str | None = None, is_final: bool = True) -> None:
        super().__init__(reason, detail)
        self.reason, self.detail, self.is_final = reason, detail, is_final
        self.place = place_of_caller() if place is None else place

    def __str__(self) -> str:
        return f"it {self.reason}: {self.detail}{f' ({self.place})' if self.place else ''}"


def _first_of_users(frames: Iterable[tuple[FrameType, int]]) -> str:
    for frame, line in frames:
        module = str(frame.f_globals.get("__name__"))
        if module == f"{__package__}.recorder" and frame.f_code.co_name == "record":
            break
        is_generated = frame.f_code.co_filename == "<string>" and module != "__main__"
        if not is_library(module) and not module.startswith("sympy") and not is_generated:
            return f"{frame.f_code.co_filename}:{line}"
    return ""


def place_of_caller() -> str:
    """The line of the traced function that is running."""
    return _first_of_users(traceback.walk_stack(sys._getframe()))


def place_of_error(error: BaseException) -> str:
    return _first_of_users(reversed(list(traceback.walk_tb(error.__traceback__))))
