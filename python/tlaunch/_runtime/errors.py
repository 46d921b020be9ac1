class PreloadError(RuntimeError):
    """A folder holds no recording, or `strict=True` and a call needs something that was not recorded."""
