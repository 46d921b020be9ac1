"""A recording: the builds of one kernel, as they are kept beside its manifest."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import Any

from .._export import link, reading
from .._export.build import Build
from .._export.errors import ExportError
from .._export.reading import variants_of
from .._export.summary import needs_of
from .acceptance import open_limits, with_conditions

FORMAT = 2  # Of the manifest's key "recording", which C++ does not read.
_MOST_SHOWN = 4


@dataclass
class Recording:
    """Variants of one kernel that share a C++ signature."""

    kernel: str
    origin: str  # With `digest`, all that format 1 knew a kernel by.
    digest: str
    builds: list[Build]
    place: str = ""  # Its module, its name and what it captured.
    code: str = ""  # A digest of all that it is compiled from.
    require: list[str] = field(default_factory=list)
    waived: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        return self.place or self.origin

    def manifest(self, name: str) -> reading.Manifest:
        stored = {"format": FORMAT} | vars(self) | {"builds": [build.to_json() for build in self.builds]}
        accepting = [with_conditions(build, self.require, self.waived) for build in self.builds]
        return link.link(name, accepting, is_recording=True) | {"recording": stored}

    def summary(self, manifest: reading.Manifest) -> Iterator[str]:
        """The constants that are compiled in, and what it will accept."""
        given = (
            {f"{leaf.name}={leaf.text}": 0 for leaf in build.leaves if leaf.text and not leaf.chosen}
            for build in self.builds
        )
        if fixed := reduce(lambda a, b: {text: 0 for text in a if text in b}, given):
            yield f"  has {', '.join(fixed)}"
        needs = list(
            dict.fromkeys(", ".join(dict.fromkeys(needs_of(variant))) for variant in variants_of(manifest))
        )
        for at, text in enumerate([""] if "" in needs else needs[:_MOST_SHOWN]):
            yield f"  {'or' if at else 'accepts'} {text[:400] + '...' * (len(text) > 400) or 'any arguments'}"
        if len(needs) > _MOST_SHOWN and "" not in needs:
            yield f"  or {len(needs) - _MOST_SHOWN} more cases, which `tlaunch inspect` lists"
        if limits := sorted(
            {name for build in self.builds for name in open_limits(build, self.require, self.waived)}
        ):
            listed = ", ".join(limits)
            yield f"  only the values seen, since {listed} may depend on them: see --require and --waive"


def _from_json(stored: dict[str, Any], binaries: dict[str, bytes]) -> Recording:
    builds = [Build.from_json(build, binaries) for build in stored["builds"]]
    if not stored["kernel"].isidentifier() or not builds:
        raise ValueError("it names no kernel")
    fields: dict[str, Any] = stored | {"builds": builds}
    fields.pop("format", None)
    return Recording(**fields)


def check_format(path: Path, stored: Any) -> None:
    if isinstance(stored, dict) and stored.get("format", 1) not in range(1, FORMAT + 1):
        raise ExportError(
            f"{path}: expected a recording in format {FORMAT} or earlier, got {stored['format']!r}, "
            "which needs a later tlaunch"
        )


def read_all(folder: Path) -> dict[str, Recording | None]:
    """By name. None stands for a name that is taken by something else."""
    found: dict[str, Recording | None] = dict.fromkeys(path.stem for path in folder.glob("*.hpp"))
    for path in sorted(folder.glob(f"*/{reading.MANIFEST}")):
        found[path.parent.name] = None
        if reading.is_foreign(path):
            continue
        manifest, binaries = reading.load(path)
        check_format(path, stored := manifest.get("recording"))
        try:
            if stored is not None:
                found[path.parent.name] = recording = _from_json(stored, binaries)
                recording.manifest(path.parent.name)
        except (KeyError, IndexError, TypeError, AttributeError, ValueError) as error:
            raise reading.damaged(path, error) from error
    return found
