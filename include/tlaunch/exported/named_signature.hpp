#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "../detail/arguments/signature.hpp"
#include "../detail/support/lean.hpp"
#include "../result.hpp"
#include "description.hpp"
#include "pointers.hpp"

namespace tlaunch::inline v1::detail::exports {

/// The C++ signature with the export's names. Its views point into itself, so it stays where it is made.
class named_signature {
 public:
  TLAUNCH_COLD named_signature(const signature& declared, const std::vector<exported::leaf>& leaves,
                               std::string_view kernel_name, const std::vector<std::string>& constant_names)
      : declared_(declared), kernel_name_(kernel_name) {
    leaves_.append(leaves);
    constant_names_.append(constant_names);
    for (std::size_t index = 0; index < leaves_.size() && index < declared.slots.size(); ++index) {
      const std::string_view name = leaves_[index].name;
      const std::uint32_t position = declared.slots[index].position;
      while (names_.size() <= position) {
        names_.push_back({});
      }
      names_[position] = name.substr(0, name.find('['));
    }
    declared_.names = {names_.begin(), names_.size()};
  }
  named_signature(const named_signature&) = delete;
  named_signature& operator=(const named_signature&) = delete;
  ~named_signature() = default;

  [[nodiscard]] const signature& declared() const { return declared_; }
  [[nodiscard]] std::string_view kernel_name() const { return kernel_name_; }
  [[nodiscard]] std::span<const std::string> constant_names() const {
    return {constant_names_.begin(), constant_names_.size()};
  }

  /// Null if there is no such argument.
  [[nodiscard]] const slot* find(std::string_view name) const {
    for (std::size_t index = 0; index < leaves_.size(); ++index) {
      if (leaves_[index].name == name) {
        return &declared_.slots[index];
      }
    }
    return nullptr;
  }

  [[nodiscard]] std::size_t index_of(const slot& leaf) const {
    return static_cast<std::size_t>(&leaf - declared_.slots.data());
  }

  /// Nothing else may be called unless this succeeds.
  [[nodiscard]] TLAUNCH_COLD status check() const {
    const std::size_t count = declared_.slots.size();
    std::size_t index = 0;
    while (index < count && index < leaves_.size() && matches(declared_.slots[index], leaves_[index].type)) {
      ++index;
    }
    if (index == count && index == leaves_.size()) {
      return {};
    }
    std::string theirs;
    for (const exported::leaf& leaf : leaves_) {
      append_item(theirs, text({leaf.name, ": ", leaf.type}));
    }
    return fail(errc::signature_mismatch,
                {"the signature has ", index < count ? name_argument(declared_, index) : "nothing",
                 " where the export has ", index < leaves_.size() ? leaves_[index].type : "nothing",
                 "\n  declared: ", spell(declared_), "\n  exported: (", theirs, ")"});
  }

 private:
  [[nodiscard]] TLAUNCH_COLD bool matches(const slot& leaf, const std::string& type) const {
    switch (leaf.kind) {
      case argument_kind::scalar:
        return type == name_of(leaf.type);
      case argument_kind::pointer:
        if (leaf.type == dtype::opaque) {
          return leaf.is_wide && type.starts_with('*') && type.find('|') != std::string::npos;
        }
        return type.starts_with('*') &&
               text({"|", type.substr(1), "|"}).find(text({"|", name_of(leaf.type), "|"})) !=
                   std::string::npos;
      case argument_kind::descriptor:
        return type == text({"tensordesc<", name_of(leaf.type), ", ", leaf.rank, ">"});
      case argument_kind::constant:
        return type == "constexpr";
      case argument_kind::blob:
        break;
    }
    return false;
  }

  signature declared_;
  lean_vector<exported::leaf> leaves_;
  std::string kernel_name_;
  lean_vector<std::string> constant_names_;
  lean_vector<std::string_view> names_;
};

}  // namespace tlaunch::inline v1::detail::exports
