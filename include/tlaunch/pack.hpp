#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <span>
#include <tuple>
#include <type_traits>

#include "detail/frame/descriptor_checks.hpp"
#include "layout.hpp"
#include "result.hpp"

namespace tlaunch::inline v1 {
namespace detail {

struct packer;

/// The parameter type that an argument stands for when none is declared.
template <class T>
struct deduce_parameter {
  static constexpr auto deduce() {
    using plain = std::remove_cv_t<T>;
    if constexpr (has_parameter<T>) {
      return std::type_identity<plain>{};
    } else if constexpr (has_convert<T>) {
      using converted = std::remove_reference_t<decltype(traits_of<T>::convert(std::declval<T&>()))>;
      return std::type_identity<typename deduce_parameter<converted>::type>{};
    } else if constexpr (std::is_null_pointer_v<plain> || std::is_same_v<plain, tensor_view>) {
      return std::type_identity<const void*>{};
    } else if constexpr (pointer_source<T> && !is_constant<plain>) {
      return std::type_identity<decltype(pointer_from(std::declval<T&>()))>{};
    } else {
      return std::type_identity<plain>{};
    }
  }
  using type = typename decltype(deduce())::type;
};

template <class T>
using parameter_for = typename deduce_parameter<std::remove_reference_t<T>>::type;

template <class... T>
struct deduce_parameter<std::tuple<T...>> : std::type_identity<std::tuple<parameter_for<T>...>> {};
template <class... T>
struct deduce_parameter<const std::tuple<T...>> : std::type_identity<std::tuple<parameter_for<const T>...>> {
};

inline status pack_frame(const convention& rules, const signature& declared, const word* frame,
                         std::byte* out) {
  for (std::size_t index = 0; index < declared.slots.size(); ++index) {
    if (declared.slots[index].kind == argument_kind::descriptor) {
      if (status fits = descriptor_rule::representable(rules, declared, index).check(declared, frame);
          !fits) {
        return fits;
      }
    }
  }
  lay_out(rules, declared, [&](const placed_parameter& placed) {
    if (placed.role != parameter_role::hidden) {
      std::memcpy(out + placed.offset, frame + placed.source, placed.size);
    }
  });
  return {};
}

}  // namespace detail

/// A kernel's parameters as bytes. Hidden parameters and padding are zero. Copies are independent.
template <auto Abi, class... P>
class packed {
  static constexpr const auto& places = layout_of<Abi, P...>;

 public:
  packed(const packed& other) noexcept : bytes_(other.bytes_) { point_at_bytes(); }
  packed& operator=(
      const packed& other) noexcept {  // NOLINT(bugprone-unhandled-self-assignment, cert-oop54-cpp)
    bytes_ = other.bytes_;
    return *this;
  }
  ~packed() = default;

  [[nodiscard]] std::span<const std::byte> bytes() const noexcept { return {bytes_.data(), places.bytes}; }

  /// The address of each parameter, as `hipModuleLaunchKernel` and `cuLaunchKernel` take them.
  [[nodiscard]] void** pointers() const noexcept { return pointers_.data(); }

 private:
  friend detail::packer;

  packed() noexcept { point_at_bytes(); }

  void point_at_bytes() noexcept {
    void** next = pointers_.data();
    for (const parameter& place : places) {
      *next++ = bytes_.data() + place.offset;
    }
  }

  // Mutable because the drivers take `void**`, although they only read.
  alignas(16) mutable std::array<std::byte, places.bytes> bytes_{};
  mutable std::array<void*, places.size()> pointers_{};
};

namespace detail {

template <auto Abi, class P>
using argument_under = argument_for<convention_of(Abi).device, P>;

struct packer {
  template <auto Abi, class... P, class... Arguments>
  static result<packed<Abi, P...>> pack(const Arguments&... arguments) {
    using declared = signature_of<Arguments...>;
    constexpr convention rules = convention_of(Abi);
    static_assert(!rules.tensor_maps || declared::counts.descriptor_count == 0,
                  "tlaunch: only the driver can encode a tensor map, so pack cannot");
    std::array<word, declared::counts.word_count + 1> frame{};
    frame_writer writer{frame.data()};
    (arguments.write(writer), ...);
    if (writer.first_fault.what != problem::none) {
      return explain(declared::value, writer.fault_slot, writer.first_fault, rules.device, writer.device);
    }
    packed<Abi, P...> out;
    if (const status written = pack_frame(rules, declared::value, frame.data(), out.bytes_.data());
        !written) {
      return written.error();
    }
    return out;
  }
};

}  // namespace detail

/// Converts the arguments to `First, Rest...` as a launch does.
template <auto Abi, class First, class... Rest>
result<packed<Abi, First, Rest...>> try_pack(detail::argument_under<Abi, First> first,
                                             detail::argument_under<Abi, Rest>... rest) {
  return detail::packer::pack<Abi, First, Rest...>(first, rest...);
}

/// Takes the arguments' types as they are. The `int&...` keeps declared types from landing in `Given`.
template <auto Abi, int&..., class... Given>
result<packed<Abi, detail::parameter_for<Given>...>> try_pack(Given&&... given) {
  return detail::packer::pack<Abi, detail::parameter_for<Given>...>(
      detail::argument_under<Abi, detail::parameter_for<Given>>(given)...);
}

template <auto Abi, class First, class... Rest>
TLAUNCH_THROWS packed<Abi, First, Rest...> pack(detail::argument_under<Abi, First> first,
                                                detail::argument_under<Abi, Rest>... rest) {
  return detail::packer::pack<Abi, First, Rest...>(first, rest...).value();
}

template <auto Abi, int&..., class... Given>
TLAUNCH_THROWS packed<Abi, detail::parameter_for<Given>...> pack(Given&&... given) {
  return try_pack<Abi>(given...).value();
}

template <auto Abi, class First, class... Rest, class... Given>
  requires(sizeof...(Given) != 1 + sizeof...(Rest))
packed<Abi, First, Rest...> pack(Given&&... /*given*/) {
  static_assert(detail::never<Given...>, "tlaunch: the number of arguments is not the number of parameters");
  __builtin_unreachable();
}

}  // namespace tlaunch::inline v1
