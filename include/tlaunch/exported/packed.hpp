#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "../detail/support/macros.hpp"
#include "../gpu_types.hpp"
#include "description.hpp"

// A description as a generated header holds it from format 2: as text, which costs a compiler next to nothing
// however many variants and rows there are.
//
// A number is decimal, and ends with a space. A string is its length, its bytes and a space. A list is its
// length and its items, and a struct is its fields in the order in which they are read here.
namespace tlaunch::inline v1::detail::exports {

class unpacker {
 public:
  unpacker(std::span<const std::string_view> text, std::span<const std::string_view> binaries)
      : binaries_(binaries) {
    for (const std::string_view piece : text) {
      text_ += piece;
    }
  }

  /// Whether all of the text was read, and was as it should be.
  [[nodiscard]] bool is_whole() const { return !is_damaged_ && at_ == text_.size(); }

  template <class Backend>
  TLAUNCH_COLD void read(exported::description<Backend>& out) {
    out.format = static_cast<int>(number());
    read_all(out.name, out.signature, out.constants, out.targets);
  }

  TLAUNCH_INLINE void read_all(auto&... fields) { (read(fields), ...); }

 private:
  TLAUNCH_COLD std::int64_t number() noexcept {
    const bool is_negative = text_[at_] == '-';
    at_ += is_negative ? 1 : 0;
    std::uint64_t value = 0;
    for (; text_[at_] >= '0' && text_[at_] <= '9'; ++at_) {
      value = 10 * value + static_cast<std::uint64_t>(text_[at_] - '0');
    }
    end_item();
    return static_cast<std::int64_t>(is_negative ? 0 - value : value);
  }

  void end_item() noexcept {
    is_damaged_ = is_damaged_ || text_[at_] != ' ';
    at_ = is_damaged_ ? text_.size() : at_ + 1;
  }

  TLAUNCH_COLD std::size_t number_up_to(std::size_t most) noexcept {
    const auto value = static_cast<std::size_t>(number());
    is_damaged_ = is_damaged_ || value > most;
    return is_damaged_ ? 0 : value;
  }

  TLAUNCH_COLD std::size_t length() noexcept {
    const auto value = static_cast<std::size_t>(number());
    is_damaged_ = is_damaged_ || value > text_.size() - at_;
    return is_damaged_ ? 0 : value;
  }

  /// A struct may list its own fields.
  template <class T>
    requires requires(T& out, unpacker& in) { out.read_from(in); }
  void read(T& out) {
    out.read_from(*this);
  }

  void read(std::int64_t& out) { out = number(); }
  void read(integer& out) { out = number(); }
  void read(std::uint32_t& out) { out = static_cast<std::uint32_t>(number_up_to(0xFFFF'FFFF)); }
  void read(bool& out) { out = number_up_to(1) != 0; }
  void read(exported::assumed& out) { out = static_cast<exported::assumed>(number_up_to(0xFF)); }

  TLAUNCH_COLD void read(std::string& out) {
    const std::size_t size = length();
    out.assign(text_.data() + at_, size);
    at_ += size;
    end_item();
  }

  /// A piece of a binary is its index.
  void read(std::string_view& out) {
    const auto index = static_cast<std::size_t>(number());
    is_damaged_ = is_damaged_ || index >= binaries_.size();
    out = is_damaged_ ? std::string_view() : binaries_[index];
  }

  template <class T>
  TLAUNCH_COLD void read(std::vector<T>& out) {
    std::vector<T>(length()).swap(out);
    for (T& item : out) {
      read(item);
    }
  }

  void read(exported::leaf& out) { read_all(out.name, out.type); }
  void read(exported::assumption& out) { read_all(out.argument, out.what, out.value, out.type); }
  void read(exported::condition& out) { read_all(out.expression, out.origin); }
  void read(exported::tuning& out) { read_all(out.key, out.variants); }
  void read(scratch_size& out) { read_all(out.bytes, out.alignment); }
  void read(tensor_map& out) {
    read_all(out.swizzle, out.elem_size, out.elem_type, out.block_size, out.fp4_padded);
  }

  template <class Abi>
  void read(gpu_options<Abi>& out) {
    read_all(out.num_warps, out.shared_bytes, out.cooperative, out.pdl, out.abi.profile_scratch,
             out.abi.padding_flag, out.abi.tf32_flag, out.global_scratch, out.profile_scratch, out.cluster.x,
             out.cluster.y, out.cluster.z, out.tensor_maps);
  }

  template <class Options>
  void read(exported::variant<Options>& out) {
    read_all(out.symbol, out.binary, out.options, out.assumptions, out.conditions, out.zeroes, out.grid,
             out.constants);
  }

  template <class Options>
  void read(exported::target<Options>& out) {
    read_all(out.arch, out.variants, out.key, out.table);
  }

  std::string text_;  ///< Its closing NUL stops every read.
  std::span<const std::string_view> binaries_;
  std::size_t at_ = 0;
  bool is_damaged_ = false;
};

}  // namespace tlaunch::inline v1::detail::exports
