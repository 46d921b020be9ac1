#pragma once

#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "../detail/support/text.hpp"
#include "../gpu_types.hpp"
#include "../tensor_view.hpp"
#include "scratch_keys.hpp"

// From the metadata of Triton's HIP and CUDA backends to a kernel's options. The metadata is a `fields` of
// json_fields.hpp, or the Python extension's reader with the same members.
namespace tlaunch::inline v1::detail::triton {

/// Zero unless the version is 3.x.
inline int minor_of(std::string_view version) {
  int minor = 0;
  if (version.starts_with("3.")) {
    std::from_chars(version.data() + 2, version.data() + version.size(), minor);
  }
  return minor;
}

/// 3.6 and 3.7 have the same keys but different descriptors, so the keys alone cannot tell them apart.
int read_minor_version(auto& metadata, std::string_view assumed) {
  const std::string version = assumed.empty() ? metadata.string("triton_version") : std::string(assumed);
  const int minor = minor_of(version);
  if (minor < oldest_minor || minor > newest_minor) {
    const bool may_vouch = assumed.empty() && (minor == 0 || minor > newest_minor);
    metadata.refuse({assumed.empty() ? "key 'triton_version'" : ".assume_triton", ": expected Triton 3.",
                     oldest_minor, " to 3.", newest_minor, ", got '", version.substr(0, 80),
                     "', whose calling convention tlaunch does not know",
                     may_vouch
                         ? text({"; if it is that of 3.", newest_minor,
                                 ", call an _assuming form with .assume_triton = \"3.", newest_minor, "\""})
                         : ""});
  }
  return minor;
}

tensor_map read_tensor_map(auto& entry) {
  if (entry.has("elem_bits")) {
    entry.refuse({"key 'tensordesc_meta': AMD's TDM descriptors (elem_bits) are not supported"});
  }
  if (entry.flag("is_im2col")) {
    entry.refuse({"key 'tensordesc_meta': im2col descriptors (is_im2col) are not supported"});
  }
  for (const std::string& key : entry.keys()) {
    if (!is_among(tensor_map_keys, key)) {
      entry.refuse({"key 'tensordesc_meta': '", key,
                    "' belongs to a descriptor convention that tlaunch does not know"});
    }
  }
  return {entry.number("swizzle"), entry.number("elem_size"), entry.number("elem_type"),
          entry.numbers("block_size"), entry.flag("fp4_padded")};
}

grid read_cluster(auto& metadata, device_type backend) {
  if (!metadata.has("cluster_dims")) {
    return {metadata.number("num_ctas", 1)};
  }
  // Up to 3.5, clusters span all axes on CUDA, and AMD's launcher ignores them.
  const std::vector<std::int64_t> extents = metadata.numbers("cluster_dims");
  if (extents.size() != 3) {
    metadata.refuse({"key 'cluster_dims': expected 3 numbers, got ", extents.size()});
  }
  return extents.size() == 3 && backend == device_type::cuda ? grid{extents[0], extents[1], extents[2]}
                                                             : grid{1};
}

/// For a kernel that has left its process: most instrumentation relies on what Triton sets up around a
/// launch.
void refuse_unknown_modes(auto& metadata) {
  const std::string modes =
      metadata.has("instrumentation_mode") ? metadata.string("instrumentation_mode") + "," : "";
  for (std::size_t start = 0, end = 0; (end = modes.find(',', start)) != std::string::npos; start = end + 1) {
    if (const std::string mode = modes.substr(start, end - start); !is_among(instrumentation_modes, mode)) {
      metadata.refuse({"key 'instrumentation_mode': '", mode.substr(0, 80),
                       "' has a convention that tlaunch does not know"});
    }
  }
}

/// Returns the kernel's symbol. `assumed_release`, if given, stands in for the metadata's own version.
template <class Abi>
std::string read_options(auto& metadata, device_type backend, gpu_options<Abi>& options,
                         std::string_view assumed_release = {}) {
  if (const std::string target = metadata.object("target").string("backend"); target != name_of(backend)) {
    metadata.refuse({"key 'target': expected the backend '", name_of(backend), "', got '", target, "'"});
  }
  if (metadata.has("instrumentation_mode") &&
      metadata.string("instrumentation_mode").find("gsan") != std::string::npos) {
    metadata.refuse(
        {"key 'instrumentation_mode': gsan kernels need Triton's own allocator, and are not supported"});
  }
  refuse_unknown_scratch(metadata);
  const bool has_profile_scratch = metadata.has_even_if_null("profile_scratch_size");
  options.abi = {.profile_scratch = has_profile_scratch,
                 .padding_flag = has_profile_scratch,
                 .tf32_flag = read_minor_version(metadata, assumed_release) >= since::tf32_flag};
  options.num_warps = metadata.number("num_warps");
  options.shared_bytes = metadata.number("shared");
  options.cooperative = metadata.flag("launch_cooperative_grid");
  options.global_scratch = {metadata.number("global_scratch_size", 0),
                            metadata.number("global_scratch_align", 1)};
  options.profile_scratch = {metadata.number("profile_scratch_size", 0),
                             metadata.number("profile_scratch_align", 1)};
  options.cluster = read_cluster(metadata, backend);
  options.pdl = metadata.flag("launch_pdl");
  for (auto& entry : metadata.objects("tensordesc_meta")) {
    options.tensor_maps.push_back(read_tensor_map(entry));
  }
  return metadata.string("name");
}

}  // namespace tlaunch::inline v1::detail::triton
