from __future__ import annotations

from contextlib import ExitStack
from typing import Any

_ABSENT = object()


def patch(undo: ExitStack, owner: Any, name: str, value: Any) -> None:
    """Sets an attribute until `undo` closes. What someone else has put there since is then left alone."""
    before = vars(owner).get(name, _ABSENT)

    def restore() -> None:
        if vars(owner).get(name) is not value:
            return
        if before is _ABSENT:
            delattr(owner, name)
        else:
            setattr(owner, name, before)

    setattr(owner, name, value)
    undo.callback(restore)
