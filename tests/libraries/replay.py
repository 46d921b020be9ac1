"""Writes, builds and runs a C++ program that repeats one saved launch through its recorded header."""

import json
import os
import subprocess

import tlaunch
from tlaunch._export.parameters import cpp_scalar

PROGRAM = """
#include <cstddef>
#include <fstream>
#include <iterator>
#include <tlaunch/cuda.hpp>
#include <vector>
#include "{family}.hpp"

using backend = tlaunch::cuda::backend;

int main() {{
  const tlaunch::gpu_stream<backend> stream{{}};
  std::vector<tlaunch::gpu_buffer<backend, std::uint8_t>> buffers;
  for (int index = 0; index < {buffers}; ++index) {{
    std::ifstream file("{name}." + std::to_string(index) + ".before", std::ios::binary);
    buffers.emplace_back(std::vector<std::uint8_t>(std::istreambuf_iterator<char>(file), {{}}));
  }}
  const kernels::{family}<backend> kernel;
  kernel({{.grid = {{{grid}}}, .stream = stream}}, {arguments});
  for (int index = 0; index < {buffers}; ++index) {{
    const auto bytes = buffers[index].to_vector(stream);
    std::ofstream("{name}." + std::to_string(index) + ".cpp", std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  }}
}}
"""


def spelled(argument):
    if "buffer" not in argument:
        return json.dumps(argument["value"]).replace("null", "nullptr")
    address = f"buffers[{argument['buffer']}].data() + {argument['offset']}"
    pointer = f"reinterpret_cast<{cpp_scalar(argument['dtype'])}*>({address})"
    if "shape" not in argument:
        return pointer
    return f"{{{pointer}, {{{str(argument['shape'])[1:-1]}}}, {{{str(argument['strides'])[1:-1]}}}}}"


def family_of(folder, name, launch):
    """A kernel whose launches cannot share a C++ signature has several, told apart by their constants."""
    numbers = {key: own["value"] for key, own in launch["arguments"].items() if "value" in own}
    numbers = {key: repr(value) for key, value in numbers.items() if not isinstance(value, str)}
    for path in sorted(folder.glob(f"gen/{name}*/manifest.json")):
        manifest = json.loads(path.read_text())
        for build in manifest["recording"]["builds"] * (manifest["recording"]["kernel"] == name):
            constants = {leaf["name"]: leaf["text"] for leaf in build["leaves"] if leaf["kind"] == "constant"}
            if all(numbers.get(key, text) == text for key, text in constants.items()):
                return manifest
    raise AssertionError(f"no recording has the constants of {name}")


def replay(folder, name, launch):
    """The contents of each buffer: before the launch, after Triton's, and after the one from C++."""
    manifest = family_of(folder, name, launch)
    passed = [
        spelled(launch["arguments"][parameter["name"]]) for parameter in manifest["backends"]["cuda"]["cpp"]
    ]
    source = folder / f"{name}.cpp"
    fields = {"grid": str(launch["grid"])[1:-1], "arguments": ", ".join(passed), "buffers": launch["buffers"]}
    source.write_text(PROGRAM.format(name=name, family=manifest["name"], **fields))
    compiler = os.environ.get("TLAUNCH_CXX", "c++")
    subprocess.check_call(
        [compiler, "-std=c++20", f"-I{tlaunch.get_include()}", "-Igen", source, "-o", name], cwd=folder
    )
    subprocess.check_call([folder / name], cwd=folder)
    return [
        [(folder / f"{name}.{index}.{when}").read_bytes() for index in range(launch["buffers"])]
        for when in ("before", "after", "cpp")
    ]
