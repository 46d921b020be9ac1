#pragma once

#include <string>
#include <string_view>

#include "detail/support/byte_view.hpp"
#include "detail/support/read_file.hpp"
#include "result.hpp"
#include "triton/function_manifest.hpp"
#include "triton/gpu_metadata.hpp"
#include "triton/json_fields.hpp"
#include "triton/manifest.hpp"
#include "triton/npu_metadata.hpp"

namespace tlaunch::inline v1::triton {

/// What the caller vouches for when metadata is read. The functions that take it are no overloads, so that
/// the others can still be passed by name.
struct assumptions {
  /// A release, such as "3.9", whose calling convention a later Triton's kernel still has. For HIP and CUDA.
  std::string assume_triton{};
};

/// What the JSON beside a compiled Triton kernel says about launching it.
template <class Backend>
struct metadata {
  std::string name;  ///< The kernel's symbol.
  typename Backend::options options;

  TLAUNCH_THROWS static metadata from_json(std::string_view json) { return try_from_json(json).value(); }
  TLAUNCH_THROWS static metadata from_file(const std::string& path) { return try_from_file(path).value(); }
  static result<metadata> try_from_json(std::string_view json) { return try_from_json_assuming(json, {}); }
  static result<metadata> try_from_file(const std::string& path) { return try_from_file_assuming(path, {}); }

  TLAUNCH_THROWS static metadata from_json_assuming(std::string_view json, const assumptions& vouched) {
    return try_from_json_assuming(json, vouched).value();
  }
  TLAUNCH_THROWS static metadata from_file_assuming(const std::string& path, const assumptions& vouched) {
    return try_from_file_assuming(path, vouched).value();
  }

  static result<metadata> try_from_json_assuming(std::string_view json, const assumptions& vouched) {
    const auto object = detail::triton::parse_object(json);
    if (!object) {
      return object.error();
    }
    status outcome;
    detail::triton::fields fields(*object, outcome);
    metadata out{};
    out.name = detail::triton::read_options(fields, Backend::device, out.options, vouched.assume_triton);
    detail::triton::refuse_unknown_modes(fields);
    return outcome ? result<metadata>(std::move(out)) : outcome.error();
  }

  static result<metadata> try_from_file_assuming(const std::string& path, const assumptions& vouched) {
    const auto bytes = detail::read_file(path, detail::triton::max_json_bytes);
    auto out = bytes ? try_from_json_assuming(detail::byte_view(*bytes).chars(), vouched) : bytes.error();
    if (!out) {
      return detail::about("file", path, out.error());
    }
    return out;
  }
};

/// A kernel from Triton's two files. If `metadata_path` is empty, it is the binary's with the extension
/// ".json".
template <class Kernel>
result<Kernel> try_load_assuming(const std::string& binary_path, const std::string& metadata_path,
                                 const assumptions& vouched) {
  const auto code = Kernel::module::try_from_file(binary_path);
  if (!code) {
    return code.error();
  }
  const std::size_t last = binary_path.find_last_of("./");
  const bool has_extension = last != std::string::npos && binary_path[last] == '.';
  const auto about = metadata<typename Kernel::backend>::try_from_file_assuming(
      metadata_path.empty() ? binary_path.substr(0, has_extension ? last : std::string::npos) + ".json"
                            : metadata_path,
      vouched);
  if (!about) {
    return about.error();
  }
  return Kernel::try_create(*code, about->name, about->options);
}

template <class Kernel>
result<Kernel> try_load(const std::string& binary_path, const std::string& metadata_path = "") {
  return try_load_assuming<Kernel>(binary_path, metadata_path, {});
}

template <class Kernel>
TLAUNCH_THROWS Kernel load_assuming(const std::string& binary_path, const std::string& metadata_path,
                                    const assumptions& vouched) {
  return try_load_assuming<Kernel>(binary_path, metadata_path, vouched).value();
}

template <class Kernel>
TLAUNCH_THROWS Kernel load(const std::string& binary_path, const std::string& metadata_path = "") {
  return try_load<Kernel>(binary_path, metadata_path).value();
}

/// An `exported::function` that holds tensors or has operators, which are given as to its constructor.
template <class Function>
TLAUNCH_THROWS result<Function> try_load_export_with(const std::string& path,
                                                     const typename Function::lookup& held,
                                                     typename Function::callbacks operators = {}) {
  detail::triton::function_manifest_reader<typename Function::backend> reader(path);
  const auto described = reader.read();
  auto out = described ? Function::try_create(*described, held, operators) : described.error();
  if (!out) {
    return detail::about("file", reader.path(), out.error());
  }
  return out;
}

template <class Function>
TLAUNCH_THROWS Function load_export_with(const std::string& path, const typename Function::lookup& held,
                                         typename Function::callbacks operators = {}) {
  return try_load_export_with<Function>(path, held, operators).value();
}

/// An `exported::kernel` or an `exported::function`, from the folder that `tlaunch export --manifest` writes,
/// or from its manifest.json.
template <class Kernel>
result<Kernel> try_load_export(const std::string& path) {
  if constexpr (requires { typename Kernel::lookup; }) {
    return try_load_export_with<Kernel>(path, {});
  } else {
    detail::triton::manifest_reader<typename Kernel::backend> reader(path);
    const auto described = reader.read();
    auto out = described ? Kernel::try_create(*described) : described.error();
    if (!out) {
      return detail::about("file", reader.path(), out.error());
    }
    return out;
  }
}

template <class Kernel>
TLAUNCH_THROWS Kernel load_export(const std::string& path) {
  return try_load_export<Kernel>(path).value();
}

}  // namespace tlaunch::inline v1::triton
