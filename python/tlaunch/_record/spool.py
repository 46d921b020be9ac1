"""The folder through which the processes of a recorded program report. Each may be killed at any moment."""

from __future__ import annotations

import fcntl
import json
import os
import pickle
import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Settings:
    jobs: int
    general: bool
    reset_to_zero: bool
    assume_triton: str | None
    line_info: bool = False


@dataclass
class Launched:
    """One compiled kernel, called in one way by one process."""

    kernel: str
    result: Any = None  # What its export gave, or why there is none.
    keys: list[dict[str, int]] = field(default_factory=list)
    integers: list[dict[str, int]] = field(default_factory=list)


class Spool:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.settings = Settings(**json.loads((folder / "settings").read_text()))

    @staticmethod
    def create(folder: Path, settings: Settings) -> Spool:
        (folder / "settings").write_text(json.dumps(asdict(settings)))
        (folder / "log").touch()
        return Spool(folder)

    def note(self, label: str, kind: str, value: Any) -> None:
        """One write to a file that is open for appending stays in one piece."""
        descriptor = os.open(self.folder / "log", os.O_WRONLY | os.O_APPEND)
        try:
            os.write(descriptor, f"{json.dumps([label, kind, value])}\n".encode())
        finally:
            os.close(descriptor)

    def put_result(self, label: str, result: Any) -> None:
        draft = self.folder / f"{label}.draft"
        draft.write_bytes(pickle.dumps(result))
        draft.replace(self.folder / label)

    def _open_slot(self, index: int) -> int:
        return os.open(self.folder / f"slot {index}", os.O_RDWR | os.O_CREAT)

    def take_slot(self) -> int:
        """A locked file, of which there is one for each export that may run at a time."""
        for index in range(self.settings.jobs):
            slot = self._open_slot(index)
            with suppress(BlockingIOError):
                fcntl.flock(slot, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return slot
            os.close(slot)
        slot = self._open_slot(random.SystemRandom().randrange(self.settings.jobs))
        fcntl.flock(slot, fcntl.LOCK_EX)
        return slot

    def wait_for_exports(self) -> None:
        for index in range(self.settings.jobs):
            slot = self._open_slot(index)
            fcntl.flock(slot, fcntl.LOCK_EX)
            os.close(slot)

    def launched(self) -> Iterator[Launched]:
        found: dict[str, Launched] = {}
        with (self.folder / "log").open() as log:
            for label, kind, value in (json.loads(line) for line in log if line.endswith("\n")):
                if kind == "kernel":
                    found[label] = Launched(value)
                else:
                    getattr(found[label], kind).append(value)
        for label, one in found.items():
            file = self.folder / label
            one.result = (
                pickle.loads(file.read_bytes()) if file.exists() else "its export crashed or did not end"
            )
            yield one
