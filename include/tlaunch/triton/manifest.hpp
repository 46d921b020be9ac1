#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "../detail/support/byte_view.hpp"
#include "../detail/support/read_file.hpp"
#include "../exported.hpp"
#include "gpu_metadata.hpp"
#include "json_fields.hpp"

// From the manifest that `tlaunch export --manifest` writes to a description.
namespace tlaunch::inline v1::detail::triton {

/// Of a kernel. Format 2 is only for generated headers, and format 3 for functions.
inline constexpr int manifest_format = 1;

/// As zlib's.
inline std::uint32_t crc32(std::string_view bytes) {
  static constexpr auto table = [] {
    std::array<std::uint32_t, 256> remainders{};
    for (std::uint32_t index = 0; index < remainders.size(); ++index) {
      std::uint32_t value = index;
      for (int bit = 0; bit < 8; ++bit) {
        value = (value >> 1) ^ ((value & 1) != 0 ? 0xEDB8'8320 : 0);
      }
      remainders[index] = value;
    }
    return remainders;
  }();
  std::uint32_t sum = 0xFFFF'FFFF;
  for (const char byte : bytes) {
    sum = table[(sum ^ static_cast<unsigned char>(byte)) & 0xFF] ^ (sum >> 8);
  }
  return ~sum;
}

/// Owns the binaries that its description points into.
template <class Backend>
class manifest_reader {
  using options = typename Backend::options;

 public:
  /// `path` is the manifest, or its folder.
  explicit manifest_reader(const std::string& path)
      : path_(path.ends_with(".json") ? path : path + "/manifest.json"),
        folder_(path_.substr(0, path_.rfind('/') + 1)) {}

  [[nodiscard]] const std::string& path() const { return path_; }

  result<exported::description<Backend>> read() {
    const auto object = open(max_json_bytes, false);
    if (!object) {
      return object.error();
    }
    fields manifest(*object, outcome_);
    return finish(read_kernel(manifest));
  }

 protected:
  /// The manifest, if it is of the expected kind, and in a format that can be read.
  result<json> open(std::size_t most_bytes, bool wants_function) {
    const auto bytes = read_file(path_, most_bytes);
    auto object = bytes ? parse_object(byte_view(*bytes).chars(), most_bytes) : bytes.error();
    if (!object) {
      return object;
    }
    fields manifest(*object, outcome_);
    const std::int64_t format = manifest.number("tlaunch_manifest");
    if (format > exported::format) {
      manifest.refuse({"expected a manifest of version ", exported::format, " or earlier, got version ",
                       format, ", which needs a later tlaunch"});
    } else if (manifest.has("function") != wants_function) {
      manifest.refuse(
          {wants_function
               ? "expected a function's manifest, got a kernel's: load it as an exported::kernel"
               : "expected a kernel's manifest, got a function's: load it as an exported::function"});
    }
    return finish(std::move(*object));
  }

  template <class T>
  result<T> finish(T out) const {
    return outcome_ ? result<T>(std::move(out)) : outcome_.error();
  }

  exported::description<Backend> read_kernel(fields& manifest) {
    const std::int64_t format = manifest.number("tlaunch_manifest");
    if (format != manifest_format) {
      manifest.refuse(
          {"expected a kernel's manifest of version ", manifest_format, ", got version ", format});
    }
    exported::description<Backend> out{static_cast<int>(format), manifest.string("name")};
    out.constants = strings(manifest, "constants");
    const std::string backend(name_of(Backend::device));
    if (fields backends = manifest.object("backends"); backends.has(backend.c_str())) {
      fields own = backends.object(backend.c_str());
      for (fields& leaf : list(own, "signature")) {
        out.signature.push_back({leaf.string("name"), leaf.string("type")});
      }
      for (fields& target : list(own, "targets")) {
        out.targets.push_back(read_target(target));
      }
    }
    return out;
  }

  /// Every list is required, so that a damaged key cannot drop a check.
  static bool has_list(fields& object, const char* key) {
    const bool found = object.has(key) && object.raw()[key].is_array();
    if (!found) {
      object.refuse(
          {"key '", key, "': expected a list, got ", object.has(key) ? "something else" : "nothing"});
    }
    return found;
  }

  static std::vector<fields> list(fields& object, const char* key) {
    return has_list(object, key) ? object.objects(key) : std::vector<fields>();
  }

  template <class T, class Accept>
  static std::vector<T> values(fields& object, const char* key, const char* expected, Accept accept) {
    if (has_list(object, key) && !std::ranges::all_of(object.raw()[key], accept)) {
      object.refuse({"key '", key, "': expected a list of ", expected, ", got one with other values"});
    } else if (has_list(object, key)) {
      return object.raw()[key].get<std::vector<T>>();
    }
    return {};
  }

  static bool is_int64(const json& value) {
    return value.is_number_unsigned() ? value.get<std::uint64_t>() <= uint64_max / 2
                                      : value.is_number_integer();
  }

  static std::vector<std::string> strings(fields& object, const char* key) {
    return values<std::string>(object, key, "strings", [](const json& value) { return value.is_string(); });
  }

  static std::vector<std::int64_t> integers(fields& object, const char* key) {
    return values<std::int64_t>(object, key, "integers", is_int64);
  }

  static bool flag(fields& object, const char* key) {
    if (!object.has(key)) {
      object.refuse({"key '", key, "': expected true or false, got nothing"});
    }
    return object.flag(key);
  }

  static std::int64_t signed_number(fields& object, const char* key) {
    const bool is_integer = object.has(key) && is_int64(object.raw()[key]);
    return is_integer ? object.raw()[key].get<std::int64_t>() : object.number(key);
  }

  static std::vector<std::uint32_t> indices(fields& object, const char* key) {
    return values<std::uint32_t>(object, key, "indices", [](const json& value) {
      return value.is_number_unsigned() && value.get<std::uint64_t>() < exports::no_variant;
    });
  }

  status outcome_;

 private:
  exported::target<options> read_target(fields& target) {
    exported::target<options> out{target.string("arch"), {}, strings(target, "key")};
    for (fields& variant : list(target, "variants")) {
      out.variants.push_back(read_variant(variant));
    }
    for (fields& row : list(target, "table")) {
      out.table.push_back({integers(row, "key"), indices(row, "variants")});
    }
    return out;
  }

  exported::variant<options> read_variant(fields& variant) {
    exported::variant<options> out{variant.string("symbol"),
                                   {read_binary(variant.object("binary"))},
                                   read_launch(variant.object("options"))};
    for (fields& assumed : list(variant, "assumptions")) {
      out.assumptions.push_back(read_assumption(assumed));
    }
    for (fields& needed : list(variant, "conditions")) {
      out.conditions.push_back({needed.string("expression"), needed.string("origin")});
    }
    out.zeroes = strings(variant, "zeroes");
    out.grid = strings(variant, "grid");
    out.constants = integers(variant, "constants");
    return out;
  }

  static exported::assumption read_assumption(fields& assumed) {
    constexpr std::array<std::string_view, 4> kinds{"multiple_of", "folded", "under_2gib", "type"};
    const std::string what = assumed.string("what");
    const auto* const kind = std::ranges::find(kinds, what);
    if (kind == kinds.end()) {
      assumed.refuse({"key 'what': expected multiple_of, folded, under_2gib or type, got '", what, "'"});
      return {};
    }
    exported::assumption out{assumed.string("argument"),
                             static_cast<exported::assumed>(kind - kinds.begin())};
    if (out.what == exported::assumed::type) {
      out.type = assumed.string("type");
    } else if (out.what != exported::assumed::under_2gib) {
      out.value = signed_number(assumed, "value");
    }
    return out;
  }

  static options read_launch(fields launch) {
    const auto scratch = [&](const char* key) {
      fields need = launch.object(key);
      return scratch_size{need.number("bytes"), need.number("alignment")};
    };
    fields abi = launch.object("abi");
    options out{.num_warps = launch.number("num_warps"),
                .shared_bytes = launch.number("shared_bytes"),
                .cooperative = flag(launch, "cooperative"),
                .abi = {.profile_scratch = flag(abi, "profile_scratch"),
                        .padding_flag = flag(abi, "padding_flag"),
                        .tf32_flag = flag(abi, "tf32_flag")},
                .global_scratch = scratch("global_scratch"),
                .profile_scratch = scratch("profile_scratch"),
                .pdl = flag(launch, "pdl")};
    if (const std::vector<std::int64_t> cluster = launch.numbers("cluster"); cluster.size() == 3) {
      out.cluster = {cluster[0], cluster[1], cluster[2]};
    } else {
      launch.refuse({"key 'cluster': expected 3 numbers, got ", cluster.size()});
    }
    for (fields& map : list(launch, "tensor_maps")) {
      out.tensor_maps.push_back(read_tensor_map(map));
    }
    return out;
  }

  std::string_view read_binary(fields binary) {
    const std::string name = binary.string("file");
    const auto expected = static_cast<std::uint64_t>(binary.number("crc32"));
    if (name.find_first_of(std::string_view("/\0", 2)) != std::string::npos) {
      binary.refuse({"key 'file': expected a file beside the manifest, got '", name, "'"});
    }
    if (!outcome_) {
      return {};
    }
    auto found = binaries_.find(name);
    if (found == binaries_.end()) {
      auto bytes = read_file(folder_ + name);
      if (!bytes) {
        outcome_ = about("binary", name, bytes.error());
        return {};
      }
      const std::uint32_t checksum = crc32(byte_view(*bytes).chars());
      found = binaries_.emplace(name, stored{std::move(*bytes), checksum}).first;
    }
    const stored& file = found->second;
    if (file.checksum != expected) {
      binary.refuse({"binary '", name, "': expected the checksum ", expected, ", got ", file.checksum});
    }
    // Each variant will keep a copy of its own.
    bytes_named_ += file.bytes.size();
    if (bytes_named_ > limits::file_bytes) {
      binary.refuse({"expected at most ", limits::file_bytes, " bytes of binaries in all, got more"});
    }
    return byte_view(file.bytes).chars();
  }

  struct stored {
    std::vector<std::byte> bytes;
    std::uint32_t checksum;
  };

  std::string path_;
  std::string folder_;
  std::map<std::string, stored> binaries_;
  std::uint64_t bytes_named_ = 0;
};

}  // namespace tlaunch::inline v1::detail::triton
