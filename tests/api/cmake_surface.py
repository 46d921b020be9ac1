"""Lists what a project that embeds tlaunch can use, from a trace of CMake configuring cmake_user/."""

import json
import subprocess
from pathlib import Path

USER = Path(__file__).resolve().with_name("cmake_user")
ROOT = USER.parents[2]
EXPORTERS = ("tlaunch_add_kernel", "tlaunch_add_function")
KEYWORD_KINDS = ("no value", "one value", "several values")


def describe(calls):
    for call in calls:
        command, arguments, file = call["cmd"], call["args"], Path(call["file"]).resolve()
        if file.parent != ROOT / "cmake":
            continue
        if command in ("function", "macro") and not arguments[0].startswith("_"):
            yield f"{arguments[0]}: {len(arguments) - 1} leading arguments"
        elif command == "cmake_parse_arguments":
            for kind, keywords in zip(KEYWORD_KINDS, arguments[3:], strict=True):
                yield from (f"{call['caller']} | {word}: {kind}" for word in keywords.split(";") if word)
        elif command == "add_custom_command" and call["caller"] in EXPORTERS:
            words = ";".join(arguments).split(";")
            header = Path(words[words.index("OUTPUT") + 1])
            yield f"{call['caller']} writes {header}"
            for word in words[words.index("export") + 1 : words.index("DEPENDS")]:
                yield f"{call['caller']}, for {header.name}, passes {word}"
            if "given-python" in words:
                yield "variable TLAUNCH_PYTHON: runs the exporter"


def with_callers(calls):
    caller = ""
    for call in calls:
        if Path(call["file"]).resolve().parent == USER:
            caller = call["cmd"]
        yield call | {"caller": caller}


def surface(cmake, compiler, build):
    trace = build / "trace.json"
    tracing = "--trace-expand", "--trace-format=json-v1", f"--trace-redirect={trace}"
    settings = f"-DCMAKE_CXX_COMPILER={compiler}", "-DTLAUNCH_PYTHON:STRING=given-python"
    done = subprocess.run(
        [cmake, "-S", USER, "-B", build, *tracing, *settings], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    calls = [json.loads(line) for line in trace.read_text().splitlines()[1:]]
    lines = [*describe(with_callers(calls)), *(build / "facts.txt").read_text().splitlines()]
    return {line.replace(str(build), "BUILD").replace(str(USER), "SOURCE") for line in lines}
