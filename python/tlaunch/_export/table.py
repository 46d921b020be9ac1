"""The table that says which of the autotuner's configs won for each key. Users write it by hand."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import store
from .errors import ExportError
from .kernel import Kernel
from .targets import Target, parse_target
from .variants import Key


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON's own reader would silently keep the last."""
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise ExportError(f"table: {name!r} is given twice")
        found[name] = value
    return found


def rows_by_target(table: Mapping[str, Any] | Path) -> dict[Target, Any]:
    given = store.read_json(table, _without_repeats) if isinstance(table, Path) else table
    if not isinstance(given, Mapping):
        raise ExportError(
            f'table: expected rows for each target, as in {{"gfx942": [...]}}, got {given!r:.60}'
        )
    try:
        named = [(parse_target(str(name)).arch, rows) for name, rows in given.items()]
    except ExportError as error:
        raise ExportError(f"table: {error}") from error
    return {Target(arch): rows for arch, rows in _without_repeats(named).items()}


def _config_index(tuner: Any, wanted: Any) -> int:
    configs = tuner.configs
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


def winners_of(kernel: Kernel, rows: Any) -> dict[int, list[Key]]:
    """Reads one target's table: a list of {"key": ..., "config": ...}."""
    tuner = kernel.tuner
    if tuner is None:
        raise ExportError(f"table: {kernel.name} is not autotuned")
    if not isinstance(rows, (list, tuple)):
        raise ExportError(f"table: expected a list of rows for each target, got {rows!r}")
    names = [name for name in tuner.keys if name in kernel.parameters]
    winners: dict[int, list[Key]] = {}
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
            if any(key in keys for keys in winners.values()):
                raise ExportError(f"the key {row['key']!r} is given twice")
            winners.setdefault(_config_index(tuner, row["config"]), []).append(key)
        except ExportError as error:
            raise ExportError(f"table, row {number}: {error}") from error
    return winners
