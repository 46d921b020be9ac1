"""Runs the program that is being recorded."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from .._environment import for_recording
from .._export.errors import ExportError
from .spool import Spool

# As `python script` would, but it keeps the text of a `sys.exit("text")` for our own message.
_RUN = """
def run():
    import os, sys
    said, script = sys.argv.pop(1), os.path.abspath(sys.argv[1])
    del sys.argv[0], globals()["run"]
    sys.path[0] = os.path.dirname(os.path.realpath(script))
    globals().update(__file__=script, __cached__=None)
    first = os.getpid()
    try:
        with open(script, "rb") as file:
            code = compile(file.read(), script, "exec")
        exec(code, globals())
    except SystemExit as stop:
        if isinstance(stop.code, (int, type(None))) or os.getpid() != first:
            raise
        with open(said, "w") as file:
            file.write(ascii(stop.code))
        sys.exit(1)
run()
"""


def run(script: Path, arguments: Sequence[str], spool: Spool) -> None:
    said = spool.folder / "exit"
    command = [sys.executable, "-c", _RUN, str(said), str(script), *arguments]
    environment = os.environ | for_recording(str(spool.folder), os.environ)
    with subprocess.Popen(command, env=environment, close_fds=False) as program, ExitStack() as handlers:
        # A server is stopped by a signal, and may then end well. A terminal sends Ctrl-C to it directly.
        for number, handler in (
            (signal.SIGINT, lambda *_: None),
            (signal.SIGTERM, lambda *_: program.terminate()),
        ):
            handlers.callback(signal.signal, number, signal.signal(number, handler))
        status = program.wait()
    spool.wait_for_exports()
    if status == -signal.SIGINT:
        raise KeyboardInterrupt
    if status != 0:
        how = f"was ended by signal {-status}" if status < 0 else f"exited with {status}"
        raise ExportError(
            f"{script} {f'exited with {said.read_text()}' if said.exists() else how}, so nothing was recorded"
        )
