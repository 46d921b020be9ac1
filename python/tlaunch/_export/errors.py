"""The one kind of failure that the commands report without a traceback."""


class ExportError(ValueError):
    """Bad input, or a kernel that cannot be exported faithfully."""


def describe_exception(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")
