#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "../detail/arguments/signature.hpp"
#include "../tensor_view.hpp"

// From a caller's tensor to its registers, with all that can be checked of one tensor alone.
namespace tlaunch::inline v1::detail::functions {

/// A tensor's registers: these three, its shape, and its strides, which are read only if they are free.
inline constexpr std::uint32_t address_word = 0;
inline constexpr std::uint32_t end_word = 1;     ///< The address after its last element.
inline constexpr std::uint32_t extent_word = 2;  ///< The bytes of its storage, or else of its elements.
inline constexpr std::uint32_t shape_word = 3;

/// What a parameter or a result must be, and where it goes. A scalar has one register.
struct operand_rule {
  std::uint32_t first = 0;
  std::uint32_t rank = 0;
  std::uint32_t element_bytes = 0;
  dtype type = dtype::opaque;
  bool is_tensor = false;
  bool free_strides = false;
  bool written = false;
};

/// Why an argument is refused. Finding one builds no message.
struct flaw {
  enum class kind : std::uint8_t {
    none,
    device_type,
    other_device,
    element_type,
    rank,
    stride_count,
    read_only,
    negative_size,
    negative_stride,
    not_contiguous,
    too_large,
    too_small,
    null,
    misaligned,
    above_int64,
  };

  kind what = kind::none;
  std::uint32_t axis = 0;
  word given = 0;
  word expected = 0;
};

/// No device has more elements or such an address, and no sum of the two overflows.
inline constexpr word most_elements = word{1} << 58;
inline constexpr word beyond_any_device = word{1} << 63;

/// The bytes that the tensor spans, from its shape and strides alone.
TLAUNCH_INLINE flaw take_layout(const operand_rule& rule, const tensor_view& tensor, word* out, word& bytes) {
  using kind = flaw::kind;
  const std::size_t rank = tensor.shape.size();
  const bool has_strides = !tensor.strides.empty();
  if (rank != rule.rank || (has_strides && tensor.strides.size() != rank)) [[unlikely]] {
    return rank != rule.rank ? flaw{kind::rank, 0, rank} : flaw{kind::stride_count, 0, tensor.strides.size()};
  }
  std::int64_t count = 1;  // of elements, in the axes so far
  std::int64_t last = 0;   // the offset of the last of them
  bool overflows = false;
  flaw gap;
  for (auto axis = static_cast<std::uint32_t>(rank); axis-- != 0;) {
    const std::int64_t size = tensor.shape[axis];
    const std::int64_t stride = has_strides ? tensor.strides[axis] : count;
    if (size < 0) [[unlikely]] {
      return {kind::negative_size, axis, static_cast<word>(size)};
    }
    out[shape_word + axis] = static_cast<word>(size);
    if (rule.free_strides) {
      out[shape_word + rank + axis] = static_cast<word>(stride);
      if (stride < 0 && has_strides) [[unlikely]] {
        return {kind::negative_stride, axis, static_cast<word>(stride)};
      }
      std::int64_t reach = 0;
      overflows |= __builtin_mul_overflow(size - 1, stride, &reach);
      overflows |= __builtin_add_overflow(last, reach, &last);
    } else if (stride != count && size != 1 && gap.what == kind::none) [[unlikely]] {
      gap = {kind::not_contiguous, axis, static_cast<word>(stride), static_cast<word>(count)};
    }
    overflows |= __builtin_mul_overflow(count, size, &count);
  }
  const word spanned =
      rule.free_strides && count != 0 ? static_cast<word>(last) + 1 : static_cast<word>(count);
  if (overflows || spanned > most_elements) [[unlikely]] {
    return {kind::too_large};
  }
  bytes = spanned * rule.element_bytes;
  return count != 0 ? gap : flaw{};
}

TLAUNCH_INLINE flaw take_tensor(const operand_rule& rule, const tensor_view& tensor, device_type device,
                                word* registers) {
  using kind = flaw::kind;
  if (tensor.device != device) [[unlikely]] {
    return {kind::device_type, 0, static_cast<word>(tensor.device), static_cast<word>(device)};
  }
  if (tensor.type != rule.type) [[unlikely]] {
    return {kind::element_type, 0, static_cast<word>(tensor.type)};
  }
  if (tensor.read_only && rule.written) [[unlikely]] {
    return {kind::read_only};
  }
  word* const out = registers + rule.first;
  word bytes = 0;
  if (const flaw found = take_layout(rule, tensor, out, bytes); found.what != kind::none) [[unlikely]] {
    return found;
  }
  const auto address = reinterpret_cast<word>(tensor.data);
  if ((address & (beyond_any_device | (rule.element_bytes - 1))) != 0) [[unlikely]] {
    return {kind::misaligned, 0, address};
  }
  if (address == 0 && bytes != 0) [[unlikely]] {
    return {kind::null};
  }
  if (bytes > tensor.extent) [[unlikely]] {
    return {kind::too_small, 0, tensor.extent, bytes};
  }
  out[address_word] = address;
  out[end_word] = address + bytes;
  out[extent_word] = tensor.extent < beyond_any_device ? tensor.extent : bytes;
  return {};
}

/// A short cut through `take_tensor`, for a row-major tensor of the right type that is not empty. If it says
/// no, the long way decides. Empty `strides` are row-major.
template <word ElementBytes, std::size_t Rank, std::size_t... Step>
TLAUNCH_INLINE bool take_plain(const operand_rule& rule, word address, word extent,
                               const std::array<std::int64_t, Rank>& shape,
                               [[maybe_unused]] std::span<const std::int64_t> strides, word* registers,
                               std::index_sequence<Step...> /*axes*/) {
  word* const out = registers + rule.first;
  word count = 1;
  // A negative size is too large as a word, and every tensor has registers for its strides.
  [[maybe_unused]] const auto take_axis = [&](std::size_t axis) __attribute__((always_inline)) {
    const auto size = static_cast<word>(shape[axis]);
    out[shape_word + axis] = size;
    out[shape_word + Rank + axis] = count;
    return (strides.empty() || static_cast<word>(strides[axis]) == count) &&
           !__builtin_mul_overflow(count, size, &count);
  };
  if (!(take_axis(Rank - 1 - Step) && ...) || count - 1 >= most_elements || count * ElementBytes > extent ||
      static_cast<std::int64_t>(address) <= 0 || address % ElementBytes != 0) [[unlikely]] {
    return false;
  }
  out[address_word] = address;
  out[end_word] = address + count * ElementBytes;
  out[extent_word] = extent < beyond_any_device ? extent : count * ElementBytes;
  return true;
}

/// Whether two ranges of addresses, each given as its first two registers, share a byte.
TLAUNCH_INLINE bool overlap(const word* a, const word* b) {
  return a[address_word] < b[end_word] && b[address_word] < a[end_word] && a[address_word] != a[end_word] &&
         b[address_word] != b[end_word];
}

/// "expected this, got that".
TLAUNCH_COLD inline std::string spell(const flaw& found, const operand_rule& rule) {
  using kind = flaw::kind;
  const auto given = static_cast<std::int64_t>(found.given);
  switch (found.what) {
    case kind::device_type:
      return text({"expected a tensor on a ", name_of(static_cast<device_type>(found.expected)),
                   " device, got one on ", name_of(static_cast<device_type>(found.given))});
    case kind::other_device:
      return text({"expected a tensor on device ", found.expected, ", got one on device ", given});
    case kind::element_type:
      return text({"expected a tensor of ", name_of(rule.type), ", got one of ",
                   name_of(static_cast<dtype>(found.given))});
    case kind::rank:
      return text({"expected a tensor of ", rule.rank, " dimensions, got one of ", given});
    case kind::stride_count:
      return text({"expected ", rule.rank, " strides, got ", given});
    case kind::read_only:
      return "expected a tensor that may be written, got a read-only one";
    case kind::negative_size:
      return text({"expected shape[", found.axis, "] to be 0 or more, got ", given});
    case kind::negative_stride:
      return text({"expected strides[", found.axis, "] to be 0 or more, got ", given});
    case kind::not_contiguous:
      return text({"expected a contiguous tensor, whose strides[", found.axis, "] is ", found.expected,
                   ", got ", given});
    case kind::too_large:
      return "expected a tensor that spans at most 2^58 elements, got a larger one";
    case kind::too_small:
      return text({"expected a buffer of at least ", found.expected, " bytes for its shape, got one of ",
                   found.given});
    case kind::null:
      return "expected the address of its elements, got nullptr";
    case kind::misaligned:
      return text({"expected a device's address that is a multiple of ", rule.element_bytes, ", got ",
                   hex(found.given)});
    case kind::above_int64:
    case kind::none:
      break;
  }
  return text({"expected an integer below 2^63, got ", found.given});
}

/// "(4, 4096)".
TLAUNCH_COLD inline std::string spell_numbers(std::span<const word> numbers) {
  std::string list;
  for (const word number : numbers) {
    append_item(list, text({static_cast<std::int64_t>(number)}));
  }
  return text({"(", list, ")"});
}

}  // namespace tlaunch::inline v1::detail::functions
