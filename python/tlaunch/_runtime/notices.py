from __future__ import annotations

import functools
import warnings


@functools.cache
def warn_once(message: str) -> None:
    """Points at the caller of the function that calls this."""
    warnings.warn(message, RuntimeWarning, stacklevel=3)
