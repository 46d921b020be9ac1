"""Changes another module's attribute or global for a while."""

from __future__ import annotations

import operator
from contextlib import ExitStack
from typing import Any

_ABSENT = object()


def patch(undo: ExitStack, owner: Any, name: str, value: Any) -> None:
    """Sets an attribute, or a dictionary's item, until `undo` closes.

    What someone else has put there since is then left alone.
    """
    is_dictionary = isinstance(owner, dict)
    own = owner if is_dictionary else vars(owner)
    put: Any = operator.setitem if is_dictionary else setattr
    remove: Any = operator.delitem if is_dictionary else delattr
    before = own.get(name, _ABSENT)

    def restore() -> None:
        if own.get(name) is not value:
            return
        if before is _ABSENT:
            remove(owner, name)
        else:
            put(owner, name, before)

    put(owner, name, value)
    undo.callback(restore)
