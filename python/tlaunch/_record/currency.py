"""Which recorded builds come from source that has since been edited."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from .._export.build import Build
from .recordings import Recording


def _in_format_1(recording: Recording) -> dict[str, str]:
    return {f"format 1: {recording.origin}": recording.digest}


class Versions:
    """The digests that some recordings have for each place in the source. One run may have several."""

    def __init__(self, recordings: Iterable[Recording]) -> None:
        self._digests: defaultdict[str, set[str]] = defaultdict(set)
        for recording in recordings:
            for sources in (_in_format_1(recording), *(build.sources for build in recording.builds)):
                for place, digest in sources.items():
                    self._digests[place].add(digest)

    def changes_since(self, earlier: Versions) -> dict[str, set[str]]:
        """The places with a digest that is new to them. A run that only shows fewer changes nothing."""
        return {place: own for place, own in self._digests.items() if own - earlier._digests.get(place, own)}


def is_outdated(recording: Recording, build: Build, changes: dict[str, set[str]]) -> bool:
    sources = build.sources or _in_format_1(recording)
    return any(place in changes and digest not in changes[place] for place, digest in sources.items())
