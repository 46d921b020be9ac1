"""Answers an autotuner from the recorded table, as if it had tuned before: nothing is timed or reset."""

from __future__ import annotations

import copy
import functools
import inspect
import math
import weakref
from contextlib import ExitStack
from fractions import Fraction
from typing import Any

import triton
from triton.runtime import Autotuner, Heuristics

from ..._export.kernel import layers_of
from ..._export.signature import leaves
from ..._export.variants import label_of
from ..._patching import patch
from ..._record import requests
from .. import tally
from .binaries import on_trial
from .folders import Folders, NotRecorded, Stored, target_of
from .matching import arguments_in


def _distance(row: dict[str, int], key: dict[str, int]) -> tuple[Any, ...]:
    """The rule of an exported table. A row that lacks a part of the key is another tuner's."""
    pairs = [(value, key[name]) for name, value in row.items() if name in key]
    ratio = math.prod(Fraction(max(a, b, 1), max(min(a, b), 1)) for a, b in pairs)
    return len(key.keys() - row.keys()), ratio, any(a != b for a, b in pairs), list(row.values())


def _kind_with(
    tuner: Any, config: Any, stored: list[Stored], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> str | None:
    """Finds the call's binary under this config, and launches nothing. None if a wrapper is in the way."""
    layer, keywords = tuner.fn, kwargs | config.all_kwargs()
    named = dict(zip(tuner.arg_names, args, strict=False))
    if config.pre_hook and any(hasattr(leaf, "block_shape") for _, _, leaf in leaves(named | keywords)):
        config.pre_hook(named | keywords)  # It sets the descriptors' blocks.
    while isinstance(layer, Heuristics):
        for name, rule in layer.values.items():
            keywords[name] = rule(named | keywords)
        layer = layer.fn
    if not isinstance(layer, triton.JITFunction):
        return None
    token = on_trial.set((layer, stored))
    try:
        kernel = inspect.unwrap(triton.JITFunction.run)(layer, *args, **keywords | {"warmup": True})
    finally:
        on_trial.reset(token)
    return requests.kind_of(arguments_in(kernel.src)) if hasattr(kernel, "src") else None


def _nearest(
    folders: Folders, tuner: Any, allowed: list[Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Any:
    """The config of the nearest row that the pruning allows, and that has a binary for this call."""
    target = target_of(triton.runtime.driver.active.get_current_target())
    stored = folders.builds_of(layers_of(tuner)[-1], target)
    builds = [one.build for one in stored]
    defaults = {own.name: own.default for own in layers_of(tuner)[-1].params if own.has_default}
    named = defaults | dict(zip(tuner.arg_names, args, strict=False)) | kwargs
    key = requests.row_of({name: named[name] for name in tuner.keys if name in named})
    configs = {label_of(config): config for config in reversed(allowed)}
    rows = [(_distance(row, key), build) for build in builds for row in build.keys if build.config in configs]
    kinds: dict[str, str | None] = {}
    problems = []
    for _, build in sorted(rows, key=lambda row: row[0]):
        if build.config not in kinds:
            try:
                kinds[build.config] = _kind_with(tuner, configs[build.config], stored, args, kwargs)
            except NotRecorded as why:
                kinds[build.config] = ""
                problems.append(why)
        # A row is for the types and constants that it was tuned with.
        if kinds[build.config] in (build.kind, None):
            return configs[build.config]
    if problems:
        raise problems[0]
    recorded = "; ".join(sorted({build.config for build in builds if build.keys})) or "none"
    raise NotRecorded(
        f"its configs and their pruning allow no recorded winner for {key} (recorded: {recorded})"
    )


def _choose(
    folders: Folders, tuner: Any, allowed: list[Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Any:
    """None if Triton is to tune."""
    if not (layers := layers_of(tuner)) or not isinstance(layers[-1], triton.JITFunction):
        return None  # It is interpreted.
    try:
        return _nearest(folders, tuner, allowed, args, kwargs)
    except NotRecorded as why:
        folders.leave_to_triton(layers[-1], "tuned", why)
        return None


def _serve_tritons_run(undo: ExitStack, folders: Folders) -> None:
    """Before it tunes, `Autotuner.run` asks its disk cache, if that is on. The recording answers first."""
    stock = Autotuner.check_disk_cache

    def check_disk_cache(tuner: Any, key: Any, configs: list[Any], benchmark: Any) -> Any:
        call = inspect.getclosurevars(benchmark).nonlocals
        if (config := _choose(folders, tuner, configs, call["args"], call["kwargs"])) is not None:
            tuner.cache[key], tuner.configs_timings = config, {config: [math.nan] * 3}
            tally.tunings[tuner.base_fn.__name__] += 1
            return True
        if vars(tuner).get("cache_results"):
            return stock(tuner, key, configs, benchmark)
        benchmark()
        return False

    def is_on(tuner: Any) -> Any:
        return type(tuner).check_disk_cache is check_disk_cache or vars(tuner).get("cache_results")

    patch(undo, Autotuner, "check_disk_cache", check_disk_cache)
    patch(
        undo, Autotuner, "cache_results", property(is_on, lambda own, on: vars(own).update(cache_results=on))
    )


def _serve_own_run(undo: ExitStack, folders: Folders, subclass: Any) -> None:
    """A subclass that tunes by itself, as FlagGems' does, runs as a copy that has only the chosen config.

    So the cache of its own, which may be a database that other programs share, learns nothing from us.
    """
    for further in subclass.__subclasses__():
        _serve_own_run(undo, folders, further)
    stock = vars(subclass).get("run")
    if not inspect.isfunction(stock) or not {"prune_configs", "_bench"} & {*stock.__code__.co_names}:
        return
    copies: weakref.WeakKeyDictionary[Any, dict[Any, Any]] = weakref.WeakKeyDictionary()

    @functools.wraps(stock)
    def run(tuner: Any, *args: Any, **kwargs: Any) -> Any:
        if len(tuner.configs) <= 1:
            return stock(tuner, *args, **kwargs)
        positional = dict(zip(tuner.arg_names, args, strict=False))
        named, known = positional | kwargs, copies.setdefault(tuner, {})
        key = (
            *map(named.get, tuner.keys),
            *(str(one.dtype) for one in named.values() if hasattr(one, "dtype")),
        )
        allowed = tuner.configs
        if (
            tuner.early_config_prune
            or tuner.perf_model
            or type(tuner).prune_configs is not Autotuner.prune_configs
        ):
            # The subclass may key on more than `keys`, and so prune again where we would not.
            pruning = copy.copy(tuner)
            pruning.nargs = positional
            allowed = pruning.prune_configs(kwargs)
            key += tuple(map(label_of, allowed))
        if key not in known:
            narrowed = copy.copy(tuner)
            narrowed.configs = [_choose(folders, tuner, allowed, args, kwargs)]
            narrowed.nargs = None
            narrowed._bench = lambda *_, **__: [0.0] * 3  # It may time even a single config.
            if type(tuner.cache) is dict:
                narrowed.cache = {}
            known[key] = narrowed if narrowed.configs[0] is not None else None
        if known[key] is None:
            return stock(tuner, *args, **kwargs)
        tuner.best_config = known[key].configs[0]
        return stock(known[key], *args, **kwargs)

    patch(undo, subclass, "run", run)


def install(undo: ExitStack, folders: Folders) -> None:
    def init_subclass(subclass: Any, /, **keywords: Any) -> None:
        super(Autotuner, subclass).__init_subclass__(**keywords)
        _serve_own_run(undo, folders, subclass)

    _serve_tritons_run(undo, folders)
    patch(undo, Autotuner, "__init_subclass__", classmethod(init_subclass))
    for subclass in Autotuner.__subclasses__():
        _serve_own_run(undo, folders, subclass)
