"""python workspace.py MANIFEST compares the decode example's workspace with the least that it could be.

That is the peak of the temporaries that are live at once, each from the first step that names it to the last.
"""

import json
import sys
from pathlib import Path
from typing import Any

from tlaunch._export.formulas import evaluate


def measure(function: dict[str, Any], path: dict[str, Any], tokens: int) -> tuple[int, int, int] | None:
    """The workspace, the peak and the sum of all temporaries, if the path takes that many tokens."""
    names = {"T": tokens, "position": 0}

    def value(text: str) -> int:
        return int(evaluate(text.replace("$", "value_"), names))

    if path["refusal"] or not all(value(guard["expression"]) for guard in path["guards"]):
        return None
    for index, text in enumerate(path["values"]):
        names[f"value_{index}"] = value(text)
    named = [{argument["buffer"] for argument in step["arguments"]} for step in path["steps"]]
    first = len(function["parameters"]) + len(function["results"])
    sizes = {first + index: value(each["bytes"]) for index, each in enumerate(path["temporaries"])}
    live = (set().union(*named[: now + 1]) & set().union(*named[now:]) for now in range(len(named)))
    peak = max(sum(sizes.get(buffer, 0) for buffer in buffers) for buffers in live)
    return value(path["workspace"]), peak, sum(sizes.values())


def main() -> None:
    manifest = json.loads(Path(sys.argv[1]).read_text())
    for target in manifest["targets"]:
        figures = {
            tokens: next(
                filter(None, (measure(manifest["function"], path, tokens) for path in target["paths"]))
            )
            for tokens in range(1, 257)
        }
        for tokens in (1, 256):
            workspace, peak, total = figures[tokens]
            print(f"{target['arch']}, T = {tokens} | workspace {workspace} B | peak {peak} B | sum {total} B")
        worst = max(workspace / peak for workspace, peak, _ in figures.values())
        print(f"{target['arch']}, every T | at most {worst:.3f}x the peak\n")


if __name__ == "__main__":
    main()
