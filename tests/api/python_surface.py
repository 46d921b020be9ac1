"""Lists the Python package's public names with their signatures, and the command's flags."""

import argparse
import dataclasses
import importlib
import inspect
import pkgutil

import tlaunch
from tlaunch import _cli, launchers


def call_of(function):
    """Annotations are left out: changing one breaks no caller."""
    signature = inspect.signature(function)
    parameters = [one.replace(annotation=one.empty) for one in signature.parameters.values()]
    return str(signature.replace(parameters=parameters, return_annotation=signature.empty))


def is_ours(value):
    return getattr(value, "__module__", "").partition(".")[0] == "tlaunch"


def describe(name, value):
    if not inspect.isclass(value):
        yield f"{name}{call_of(value) if inspect.isfunction(value) else ''}"
        return
    outside = next(base for base in value.__mro__ if not is_ours(base))
    yield f"{name}: a class of {outside.__name__}"
    fields = [one.name for one in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
    for place, field in enumerate(getattr(value, "_fields", fields), 1):
        yield f"{name} | field {place}: {field}"
    members = {member for base in filter(is_ours, value.__mro__) for member in vars(base)}
    for member in members:
        if member in ("__new__", "__init__", "__call__") or not member.startswith("_"):
            yield from describe(f"{name}.{member}", getattr(value, member))


def names(module, lazy=()):
    own = [
        name for name, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__
    ]
    for name in (*lazy, *(name for name in own if not name.startswith("_"))):
        yield from describe(f"{module.__name__}.{name}", getattr(module, name))


def flags(parser, command):
    yield command
    place = 0
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, inner in action.choices.items():
                yield from flags(inner, f"{command} {name}")
            continue
        place += not action.option_strings
        traits = f"{type(action).__name__.strip('_')}, nargs={action.nargs}"
        traits += ", required" if action.option_strings and action.required else ""
        default = "none" if action.default == argparse.SUPPRESS else action.default
        for spelling in action.option_strings or [f"argument {place}"]:
            yield f"{command} | {spelling}: {traits}, default={default}"


def surface():
    lines = {*names(tlaunch, ["__version__", *tlaunch._LAZY]), *flags(_cli._parser(), "$ tlaunch")}
    for found in pkgutil.iter_modules(launchers.__path__):
        if not found.name.startswith("_"):
            lines.update(names(importlib.import_module(f"tlaunch.launchers.{found.name}")))
    return lines
