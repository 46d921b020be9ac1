"""What preloading adds to the extension's counts, by the name of the kernel."""

from __future__ import annotations

from collections import Counter

binaries: Counter[str] = Counter()
"""Taken from a recording."""

tunings: Counter[str] = Counter()
"""Answered by a recording, after the extension had counted the call as autotuning."""
