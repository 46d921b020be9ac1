"""Python imports this as it starts, in every process that has this folder on its PYTHONPATH."""

import importlib.machinery
import importlib.util
import os
import sys

_HERE = os.path.dirname(os.path.abspath(__file__))


def _run(spec: "importlib.machinery.ModuleSpec | None") -> None:
    if spec is not None and spec.loader is not None:
        sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)


def _start() -> None:
    # A child may be another interpreter, which has Triton but not tlaunch.
    if "tlaunch" not in sys.modules:
        _run(
            importlib.util.spec_from_file_location(
                "tlaunch", os.path.join(os.path.dirname(_HERE), "__init__.py")
            )
        )
    importlib.import_module("tlaunch._environment").start()


_run(importlib.machinery.PathFinder.find_spec("sitecustomize", [path for path in sys.path if path != _HERE]))
if sys.version_info >= (3, 10):  # noqa: UP036 (a child may be any Python)
    _start()
