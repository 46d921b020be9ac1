"""From one launch that was seen to the builds that stand for it."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from .._export.build import Build, Leaf
from .._export.comparison import compare
from .._export.compiled import all_options_of, arguments_of, options_of
from .._export.compiler import compile_variant
from .._export.decorators import PRUNING, HostWork, steps_of
from .._export.device_queries import check_answered
from .._export.errors import ExportError
from .._export.exporter import MAX_VARIANTS, installed_release
from .._export.kernel import Kernel
from .._export.options import AMBIENT_OPTIONS, resolved
from .._export.python_code import is_jit
from .._export.rehearsal import Rehearsal
from .._export.samples import evaluate
from .._export.signature import Argument, leaves
from .._export.targets import parse_target
from .._export.unfolding import last_steps, unfold
from .._export.variants import Variant
from . import digests, requests
from .callers import Call
from .recordings import Recording
from .spool import Settings


@dataclass(frozen=True)
class Sighting:
    kernel: Kernel
    compiled: Any
    call: Call | None  # None if the compiled kernel was launched directly, and no decorator ran.
    values: dict[str, Any]
    integers: dict[str, int]
    computed: frozenset[str]


def _call_of(sighting: Sighting) -> Variant:
    kernel, compiled, call = sighting.kernel, sighting.compiled, sighting.call
    variant = Variant(
        parse_target(str(compiled.metadata.target.arch)), arguments_of(compiled), options_of(compiled)
    )
    if call is None:
        return variant
    parameters = kernel.parameters
    options = {name: value for name, value in variant.options.items() if name in AMBIENT_OPTIONS}
    options |= {
        name: value
        for name, value in call.keywords.items()
        if name not in parameters or parameters[name].is_constexpr
    }
    unseen = frozenset(list(parameters)[call.positional :]) - call.keywords.keys()
    defaults = {
        name
        for name in unseen - kernel.supplied
        if parameters[name].has_default and sighting.values[name] == parameters[name].default
    }
    tensors = {
        name: getattr(value, "base", value) if hasattr(value, "block_shape") else value
        for name, _, value in leaves(sighting.values)
    }
    dtypes = {name: tensor.dtype for name, tensor in tensors.items() if hasattr(tensor, "data_ptr")}
    return replace(
        variant,
        options=options,
        unseen=unseen,
        defaults=frozenset(defaults),
        positional=call.positional,
        dtypes=dtypes,
    )


def _config_of(sighting: Sighting) -> Any:
    """A wrapper with a cache of its own does not tell the tuner which config it is using again."""
    tuner, used = sighting.kernel.tuner, all_options_of(sighting.compiled) | sighting.values
    if tuner is None:
        return None
    for config in (getattr(tuner, "best_config", None), *sighting.kernel.configs):
        if config is not None and all(
            name in sighting.kernel.heuristics or used.get(name, value) == value
            for name, value in config.all_kwargs().items()
        ):
            return config
    raise ExportError("none of its autotuner's configs has the constants that it was launched with")


def _numbers_of(sighting: Sighting) -> dict[str, Any]:
    floats = {
        name: value for name, _, value in leaves(sighting.values) if f"{name}.bits" in sighting.integers
    }
    return {name: value for name, value in sighting.integers.items() if not name.endswith(".bits")} | floats


def _without_assumptions(keeps_ones: bool, _: str, leaf: Argument) -> Argument:
    value = leaf.value if leaf.kind == "constant" or keeps_ones else None
    return replace(leaf, multiple=1, under_2gib=False, value=value)


class _Export:
    def __init__(self, sighting: Sighting, settings: Settings) -> None:
        self.sighting, self.kernel = sighting, sighting.kernel
        self.release = installed_release(settings.assume_triton)
        self.line_info = settings.line_info
        self.call = _call_of(sighting)
        self.work = HostWork(
            reset_to_zero=settings.reset_to_zero, config=_config_of(sighting), numbers=_numbers_of(sighting)
        )
        function = self.kernel.function
        self.place, self.digest = digests.place_of(function), digests.digest_of(function)
        self.sources = {self.place: self.digest} | digests.host_digests(self.kernel, self.call.target.arch)
        if sighting.call is None:
            function.pre_run_hooks = []
        self.rehearsal = Rehearsal(self.kernel)

    def variants_of(self, call: Variant) -> list[Variant]:
        """Those that have the options of the launch. Heuristics may set others for other arguments."""
        actual = all_options_of(self.sighting.compiled)
        found = unfold([call], 1, steps_of(self.rehearsal, self.work) + last_steps(), MAX_VARIANTS)
        # Triton lets a call turn off the `debug` of its decorator.
        off = {"debug": False} if self.kernel.function.debug and not actual["debug"] else {}
        usual = {"debug": actual["debug"]}

        def agrees(variant: Variant) -> bool:
            own = resolved(variant.target, variant.options | usual)
            return all(
                value == actual[name] or name in AMBIENT_OPTIONS
                for name, value in own.items()
                if name != "arch"
            )

        return [replace(variant, options=variant.options | off) for variant in found if agrees(variant)]

    def accepts_the_launch(self, variant: Variant) -> bool:
        pointers = {
            name: value.data_ptr()
            for name, _, value in leaves(self.sighting.values)
            if name in self.call.dtypes and hasattr(value, "data_ptr")
        }
        return all(evaluate(text, pointers | self.sighting.integers) for text, _ in variant.conditions)

    def build(self, variant: Variant) -> Build:
        compare(self.rehearsal, self.work, variant)
        build = compile_variant(self.kernel, variant, self.release, self.line_info)
        check_answered()
        passed, sources = list(self.sighting.integers), dict(self.sources)
        limits = dict.fromkeys(
            sorted({*(self.sighting.computed - self.kernel.heuristics.keys()), *variant.limits}), passed
        )
        if PRUNING in limits:
            limits[PRUNING] = [
                name for name in passed if re.split(r"[.[]", name)[0] in self.kernel.tuner.keys
            ]

        def told_apart(leaf: Leaf, argument: Argument) -> Leaf:
            parts = [part for _, _, part in leaves({"": argument.value})]
            functions = list(filter(is_jit, parts))
            sources.update((digests.place_of(part), digests.digest_of(part)) for part in functions)
            return (
                replace(leaf, digest=digests.digest_of(argument.value))
                if functions or " object>" in leaf.text
                else leaf
            )

        arguments = (argument for _, _, argument in leaves(variant.arguments))
        own = list(map(told_apart, build.leaves, arguments))
        options = resolved(variant.target, {"debug": bool(self.kernel.function.debug)} | variant.options)
        return replace(
            build,
            leaves=own,
            sources=sources,
            limits={name: on for name, on in limits.items() if on},
            kind=requests.kind_of(variant.arguments),
            settings=requests.settings_of(variant.target, options),
        )

    def general_twins(self, notes: list[str]) -> list[Build]:
        """Some kernels compile only while a stride is the constant 1."""
        for keeps_ones in (False, True):
            call = self.call.with_leaves(partial(_without_assumptions, keeps_ones))
            try:
                return [] if call == self.call else list(map(self.build, self.variants_of(call)))
            except ExportError as error:
                what = "has no general twin" if keeps_ones else "keeps its folded 1s in its general twin"
                notes[:] = [f"{self.kernel.name} {what}: {str(error).splitlines()[0]}"]
        return []


def export_sighting(sighting: Sighting, settings: Settings) -> tuple[Recording, list[str]]:
    """Also returns notes for the user. It compiles again, since Triton's binary names the source's folder."""
    export, notes = _Export(sighting, settings), list[str]()
    variants = export.variants_of(export.call)
    if not any(map(export.accepts_the_launch, variants)):
        raise ExportError("its decorators do not give the constants and options that it was launched with")
    builds = list(map(export.build, variants))
    builds += export.general_twins(notes) if settings.general else []
    origin, digest = digests.format_1_identity(sighting.kernel.function)
    return Recording(sighting.kernel.name, origin, digest, builds, export.place, export.digest), notes
