"""The table that says which of the autotuner's configs won for each key. Users write or record it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import reading
from .errors import ExportError
from .kernel import Kernel
from .signature import leaves
from .targets import Target, parse_target
from .variants import Key, Variant, label_of

NO_TABLE = ...  # None is what a user may have written.


@dataclass(frozen=True)
class Recorded:
    """The builds of one target in a recording's folder, as its manifests hold them, by kernel."""

    folder: Path
    builds: dict[str, list[dict[str, Any]]]


def manifests_in(folder: Path) -> list[Path]:
    own = folder / reading.MANIFEST
    return [own] if own.is_file() else sorted(folder.glob(f"*/{reading.MANIFEST}"))


def _recorded_by_target(folder: Path) -> dict[Target, Any]:
    found: dict[Target, Recorded] = {}
    for path in (path for path in manifests_in(folder) if not reading.is_foreign(path)):
        recording = reading.read_json(path).get("recording")
        try:
            for build in recording["builds"] if recording else ():
                own = found.setdefault(Target(build["arch"]), Recorded(folder, {}))
                kept = {key: build[key] for key in ("config", "keys")}
                kept["dtypes"] = [
                    leaf["dtype"] for leaf in build["leaves"] if leaf["kind"] in ("pointer", "descriptor")
                ]
                own.builds.setdefault(recording["kernel"], []).append(kept)
        except (KeyError, TypeError) as error:
            raise reading.damaged(path, error) from error
    if not found:
        raise ExportError(f"table: expected recordings in {folder}, got none")
    return found


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON's own reader would silently keep the last."""
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise ExportError(f"table: {name!r} is given twice")
        found[name] = value
    return found


def rows_by_target(table: Mapping[str, Any] | Path) -> dict[Target, Any]:
    if isinstance(table, Path) and table.is_dir():
        return _recorded_by_target(table)
    given = reading.read_json(table, _without_repeats) if isinstance(table, Path) else table
    if not isinstance(given, Mapping):
        raise ExportError(
            f'table: expected rows for each target, as in {{"gfx942": [...]}}, got {given!r:.60}'
        )
    try:
        named = [(parse_target(str(name)).arch, rows) for name, rows in given.items()]
    except ExportError as error:
        raise ExportError(f"table: {error}") from error
    return {Target(arch): rows for arch, rows in _without_repeats(named).items()}


def _config_index(configs: list[Any], wanted: Any) -> int:
    if type(wanted) is int and 0 <= wanted < len(configs):
        return wanted
    if not isinstance(wanted, Mapping):
        raise ExportError(f"expected a config's index below {len(configs)}, or its settings, got {wanted!r}")
    found = [at for at, config in enumerate(configs) if wanted.items() <= config.all_kwargs().items()]
    if len(found) != 1:
        raise ExportError(
            f"expected settings that match one config, got {wanted!r}, which match {len(found)}"
        )
    return found[0]


def _recorded_winners(kernel: Kernel, recorded: Recorded, call: Variant) -> dict[int, list[Key]]:
    builds = [build for build in recorded.builds.get(kernel.name, ()) if build["config"]]
    if not builds:
        raise ExportError(f"table: {recorded.folder} has no tuning of {kernel.name} for {call.target.arch}")
    # The autotuner tunes for each set of element types. Failing that, others' winners are a fair guess.
    dtypes = [leaf.dtype for _, _, leaf in leaves(call.arguments) if leaf.kind in ("pointer", "descriptor")]
    indices = {label_of(config): index for index, config in reversed(list(enumerate(kernel.configs)))}
    by_key: dict[Any, int] = {}
    for build in [build for build in builds if build["dtypes"] == dtypes] or builds:
        if build["keys"] and build["config"] not in indices:
            raise ExportError(
                f"table: {recorded.folder} has the config {build['config']}, which {kernel.name} lacks"
            )
        by_key |= {tuple(key.items()): indices[build["config"]] for key in build["keys"]}
    winners: dict[int, list[Key]] = {}
    for key, index in by_key.items():
        winners.setdefault(index, []).append(dict(key))
    return winners


def winners_of(kernel: Kernel, rows: Any, call: Variant) -> dict[int, list[Key]]:
    """Reads one target's table: a list of {"key": ..., "config": ...}, or a recording."""
    tuner = kernel.tuner
    if rows is NO_TABLE:
        return {}
    if tuner is None:
        raise ExportError(f"table: {kernel.name} is not autotuned")
    if isinstance(rows, Recorded):
        return _recorded_winners(kernel, rows, call)
    if not isinstance(rows, (list, tuple)):
        raise ExportError(f"table: expected a list of rows for each target, got {rows!r}")
    names = [name for name in getattr(tuner, "keys", ()) if name in kernel.parameters]
    winners: dict[int, list[Key]] = {}
    taken = set()
    for number, row in enumerate(rows):
        try:
            if not isinstance(row, Mapping) or set(row) != {"key", "config"}:
                raise ExportError(f"expected a key and a config, got {row!r}")
            key = row["key"]
            if isinstance(key, (list, tuple)) and len(key) == len(names):
                key = dict(zip(names, key, strict=True))
            is_whole = isinstance(key, Mapping) and set(key) == set(names)
            if not is_whole or not all(
                isinstance(value, int) and abs(value) < 1 << 63 for value in key.values()
            ):
                raise ExportError(f"expected a key of integers for {', '.join(names)}, got {row['key']!r}")
            key = {name: int(key[name]) for name in names}
            if tuple(key.values()) in taken:
                raise ExportError(f"the key {row['key']!r} is given twice")
            taken.add(tuple(key.values()))
            winners.setdefault(_config_index(kernel.configs, row["config"]), []).append(key)
        except ExportError as error:
            raise ExportError(f"table, row {number}: {error}") from error
    return winners
