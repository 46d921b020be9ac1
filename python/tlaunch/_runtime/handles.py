from __future__ import annotations


class Handle(int):
    """The driver's own handle of a module or function. The code stays loaded while one of these lives."""

    code: object

    def __new__(cls, value: int, code: object) -> Handle:
        handle = super().__new__(cls, value)
        handle.code = code
        return handle

    def __deepcopy__(self, _: object) -> Handle:
        """A copy of a kernel must keep the code loaded too."""
        return self

    def __reduce__(self) -> tuple[type[int], tuple[int]]:
        return int, (int(self),)
