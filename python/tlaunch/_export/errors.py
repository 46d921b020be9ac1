"""The one kind of failure that the commands report without a traceback."""


class ExportError(ValueError):
    """Bad input, or a kernel that cannot be exported faithfully."""


def describe_exception(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def place_of(function: object) -> str:
    """Where a function is defined, for a message."""
    code = getattr(getattr(function, "func", function), "__code__", None)
    return f"{code.co_filename}:{code.co_firstlineno}" if code else type(function).__name__


def name_of(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__))
