"""Runs probe.cpp's program, which ctest names in HIP_PROBE."""

import json
import os
import subprocess


def run_json(command, environment):
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def probe(*arguments, program=None, **environment):
    """The program sees no environment but the one given."""
    command = [program or os.environ["HIP_PROBE"], *arguments]
    return run_json(command, {name: str(value) for name, value in environment.items()})
