"""Writes and builds a C++ program that calls an exported function on tensors from files, and runs it."""

import os
import subprocess

import tlaunch
import torch
from tlaunch._export.parameters import cpp_scalar

# A file has one line with a tensor's shape and strides, and then its buffer.
HELPERS = """
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <tlaunch/cuda.hpp>
#include <tlaunch/function.hpp>

using backend = tlaunch::cuda::backend;

template <class T, std::size_t Rank>
struct tensor {
  tlaunch::tensor_layout<Rank> layout;
  tlaunch::gpu_buffer<backend, std::uint8_t> bytes;

  static tensor load(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    tlaunch::tensor_layout<Rank> layout;
    for (auto& size : layout.shape) file >> size;
    for (auto& stride : layout.strides) file >> stride;
    file.ignore();
    const std::vector<std::uint8_t> host(std::istreambuf_iterator<char>(file), {});
    return {layout, tlaunch::gpu_buffer<backend, std::uint8_t>(host)};
  }

  static tensor of_nans(const tlaunch::tensor_layout<Rank>& layout) {
    const std::vector<std::uint8_t> host(layout.elements * sizeof(T), 0xFF);
    return {layout, tlaunch::gpu_buffer<backend, std::uint8_t>(host)};
  }

  tlaunch::tensor_ref<T, Rank> ref() {
    return {reinterpret_cast<T*>(bytes.data()), layout.shape, layout.strides};
  }

  void save(const std::string& path) const {
    std::ofstream file(path, std::ios::binary);
    for (const auto size : layout.shape) file << size << ' ';
    for (const auto stride : layout.strides) file << stride << ' ';
    const auto host = bytes.to_vector();
    (file << '\\n').write(reinterpret_cast<const char*>(host.data()), host.size());
  }
};
"""

MAIN = """
#include "{name}.hpp"

int main(int, char** arguments) {{
  const tlaunch::gpu_stream<backend> stream{{}};
  const kernels::{name}<backend> function;
  for (int call = 0; call < std::stoi(arguments[1]); ++call) {{
    const std::string at = std::to_string(call) + ".";
    {loads}
    const auto needs = function.query({{}}, {inputs});
    {results}
    function({{.stream = stream}}, {inputs}, {outputs});
    stream.synchronize();
    {saves}
  }}
  std::ofstream("maps") << std::ifstream("/proc/self/maps").rdbuf();
}}
"""


def build(folder, manifest, scalar):
    """Every scalar parameter gets `scalar`."""
    parameters, results = manifest["function"]["parameters"], manifest["function"]["results"]
    tensors = [one for one in parameters if one["is_tensor"]]
    inputs = {f"in{at}": (one["type"], len(one["shape"])) for at, one in enumerate(tensors)}
    outputs = {f"out{at}": (one["type"], one["rank"]) for at, one in enumerate(results)}
    types = {name: f"tensor<{cpp_scalar(kind)}, {rank}>" for name, (kind, rank) in (inputs | outputs).items()}
    main = MAIN.format(
        name=manifest["name"],
        loads="".join(f'auto {name} = {types[name]}::load(at + "{name}");' for name in inputs),
        inputs=", ".join(
            f"in{tensors.index(one)}.ref()" if one["is_tensor"] else repr(scalar) for one in parameters
        ),
        results="".join(
            f"auto {name} = {types[name]}::of_nans(std::get<{at}>(needs.results));"
            for at, name in enumerate(outputs)
        ),
        outputs=", ".join(f"{name}.ref()" for name in outputs),
        saves="".join(f'{name}.save(at + "{name}");' for name in types),
    )
    (folder / "caller.cpp").write_text(HELPERS + main)
    compiler = os.environ.get("TLAUNCH_CXX", "c++")
    flags = ["-std=c++20", "-O1", f"-I{tlaunch.get_include()}"]
    subprocess.run([compiler, *flags, "caller.cpp", "-o", "caller"], cwd=folder, check=True)


def run(folder, calls):
    """`calls` has each one's input tensors. Returns the names of the files that the process had mapped."""
    for call, tensors in enumerate(calls):
        for at, tensor in enumerate(tensors):
            layout = " ".join(map(str, (*tensor.shape, *tensor.stride())))
            data = tensor.view(-1).view(torch.uint8).numpy().tobytes()
            (folder / f"{call}.in{at}").write_bytes(f"{layout}\n".encode() + data)
    subprocess.run([folder / "caller", str(len(calls))], cwd=folder, check=True)
    return {line.rpartition("/")[2] for line in (folder / "maps").read_text().splitlines() if "/" in line}


def read(folder, call, name, dtype):
    """An input ("in0") or a result ("out0"), as the call left it."""
    layout, _, data = (folder / f"{call}.{name}").read_bytes().partition(b"\n")
    numbers = list(map(int, layout.split()))
    rank = len(numbers) // 2
    return torch.frombuffer(bytearray(data), dtype=dtype).as_strided(numbers[:rank], numbers[rank:])
