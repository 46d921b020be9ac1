"""What tlaunch costs a build: including a backend, the first kernel, and each further signature."""

import argparse
import itertools
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"
BASELINE = ("array", "atomic", "memory", "mutex", "span", "stdexcept", "string", "tuple", "vector")
FURTHER_SIGNATURES = 32


def including(*headers: str) -> str:
    return "".join(f"#include <{header}>\n" for header in headers)


def launching(count: int) -> str:
    """Kernels of three pointers and three numbers, no two alike, each constructed and launched once."""
    source = including("cstdint", "tlaunch/hip.hpp") + "namespace tl = tlaunch;\n"
    numbers = itertools.product(("std::int32_t", "std::int64_t", "std::uint32_t", "float"), repeat=3)
    for index, (a, b, c) in enumerate(itertools.islice(numbers, count)):
        source += f"""
            using kernel_{index} = tl::hip::kernel<const float*, const float*, float*, {a}, {b}, {c}>;
            kernel_{index} load_{index}(const tl::hip::module& code, const tl::hip::options& options) {{
              return {{code, "kernel", options}};
            }}
            void launch_{index}(const kernel_{index}& kernel, int blocks, float* x, {a} a, {b} b, {c} c) {{
              kernel({{.grid = {{blocks}}}}, x, x, x, a, b, c);
            }}
        """
    return source


def processor_seconds(command: list[str], source: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, input=source, text=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def report_includes(compiler: list[str], rounds: int) -> None:
    sources = {"nine standard headers": including(*BASELINE), "A/A control": including(*BASELINE)}
    sources |= {f"{name}.hpp": including(f"tlaunch/{name}.hpp") for name in ("hip", "cuda", "npu", "cpu")}
    command = [*compiler, "-fsyntax-only"]
    times = [[processor_seconds(command, source) for source in sources.values()] for _ in range(rounds)]
    for index, name in enumerate(sources):
        seconds = statistics.median(row[index] for row in times)
        ratio = statistics.median(row[index] / row[0] for row in times)
        print(f"include, {Path(compiler[0]).name} | {name:<24} | {seconds * 1e3:7.0f} ms | {ratio:5.2f}x")


def report_signatures(compiler: list[str], rounds: int) -> None:
    def cost(count: int) -> tuple[float, int]:
        with tempfile.NamedTemporaryFile(suffix=".o") as output:
            command = [*compiler, "-O2", "-c", "-o", output.name]
            seconds = min(processor_seconds(command, launching(count)) for _ in range(rounds))
            text, data = subprocess.check_output(["size", output.name], text=True).splitlines()[1].split()[:2]
        return seconds, int(text) + int(data)

    first, many = cost(1), cost(1 + FURTHER_SIGNATURES)
    further = (many[0] - first[0]) / FURTHER_SIGNATURES, (many[1] - first[1]) // FURTHER_SIGNATURES
    for name, (seconds, size) in (("a file with one kernel", first), ("each further signature", further)):
        print(f"-O2, {Path(compiler[0]).name} | {name:<24} | {seconds * 1e3:7.0f} ms | {size} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compilers", nargs="+", metavar="COMPILER")
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    for name in arguments.compilers:
        compiler = [name, "-std=c++20", f"-I{INCLUDE}", "-x", "c++", "-"]
        report_includes(compiler, arguments.rounds)
        report_signatures(compiler, max(1, arguments.rounds // 3))
        print(flush=True)


if __name__ == "__main__":
    main()
