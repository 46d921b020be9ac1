#pragma once

#include <cstddef>
#include <deque>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <tlaunch/function.hpp>
#include <tlaunch/gpu_runtime.hpp>
#include <utility>
#include <vector>

/// Device memory for the tensors that a model holds, read from the files of save_weights.py.
template <class Backend>
class weight_files {
 public:
  explicit weight_files(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// The model checks the size against the tensor's shape.
  tlaunch::gpu_buffer<Backend, float>& load(const tlaunch::held_tensor& tensor) {
    const std::filesystem::path path = folder_ / tensor.name;
    std::vector<float> values(std::filesystem::file_size(path) / sizeof(float));
    const auto bytes = static_cast<std::streamsize>(values.size() * sizeof(float));
    if (!std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(values.data()), bytes)) {
      throw std::runtime_error("cannot read " + path.string());
    }
    return loaded_.emplace_back(values);
  }

 private:
  std::filesystem::path folder_;
  std::deque<tlaunch::gpu_buffer<Backend, float>> loaded_;
};
