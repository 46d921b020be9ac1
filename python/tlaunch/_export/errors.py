"""The one kind of failure that the commands report without a traceback."""

import dis


class ExportError(ValueError):
    """Bad input, or a kernel that cannot be exported faithfully."""


def describe_exception(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def is_deliberate(error: BaseException) -> bool:
    """Whether a `raise` or an `assert` in Python made it, rather than an operation that failed."""
    last = error.__traceback__
    while last is not None and last.tb_next is not None:
        last = last.tb_next
    is_raise = last is not None and last.tb_frame.f_code.co_code[last.tb_lasti] == dis.opmap["RAISE_VARARGS"]
    return is_raise and not isinstance(error, ExportError)


def place_of(function: object) -> str:
    """Where a function is defined, for a message."""
    code = getattr(getattr(function, "func", function), "__code__", None)
    return f"{code.co_filename}:{code.co_firstlineno}" if code else type(function).__name__


def name_of(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__))
