#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "../detail/frame.hpp"
#include "../detail/gpu/plan.hpp"
#include "api.hpp"

// Descriptors that Triton lowered to TMA.
namespace tlaunch::inline v1::detail::cuda {

/// The `elem_type` that Triton's metadata gives a descriptor of `type`.
constexpr std::int64_t triton_element_type(dtype type) {
  switch (type) {
    case dtype::i16:
    case dtype::u16:
      return 1;
    case dtype::u32:
      return 2;
    case dtype::i32:
      return 3;
    case dtype::u64:
      return 4;
    case dtype::i64:
      return 5;
    case dtype::fp16:
      return 6;
    case dtype::fp32:
      return 7;
    case dtype::fp64:
      return 9;
    case dtype::bf16:
      return 10;
    default:
      return 0;
  }
}

/// Triton numbers the types as the device does; the encoder has three of them in another order.
constexpr int encoder_element_type(std::int64_t triton_type) {
  return static_cast<int>(triton_type == 8 ? 10 : triton_type == 9 ? 8 : triton_type == 10 ? 9 : triton_type);
}

inline status check_tensor_map(const signature& declared, std::size_t slot_index, const tensor_map& map) {
  const slot& leaf = declared.slots[slot_index];
  if (status swizzle = gpu::check_option("tensor_maps swizzle", map.swizzle, 0, 6); !swizzle) {
    return swizzle;
  }
  if (status type = gpu::check_option("tensor_maps elem_type", map.elem_type, 0, 15); !type) {
    return type;
  }
  for (const std::int64_t extent : map.block_size) {
    if (status box = gpu::check_option("tensor_maps block_size", extent, 1, 256); !box) {
      return box;
    }
  }
  // Triton's frontend does not always keep an integer's sign, and packed types are declared as bytes.
  const std::int64_t type = map.elem_type.value_or(0);
  const bool names_a_float = type == 6 || type == 7 || type == 9 || type == 10;
  const bool is_wide_float = is_floating(leaf.type) && size_of(leaf.type) > 1;
  const bool is_fp32_variant = leaf.type == dtype::fp32 && (type == 8 || type == 11 || type == 12);
  const bool same_type =
      is_fp32_variant || type == triton_element_type(leaf.type) || (!names_a_float && !is_wide_float);
  if (map.block_size.size() != leaf.rank || map.elem_size != size_of(leaf.type) || !same_type) {
    return fail(
        errc::signature_mismatch,
        {name_argument(declared, slot_index), " has elements of ", size_of(leaf.type),
         " bytes and elem_type ", triton_element_type(leaf.type), ", but its tensor map has rank ",
         map.block_size.size(), ", elements of ", map.elem_size.value_or(0), " bytes and elem_type ", type});
  }
  return {};
}

inline status check_tensor_maps(const gpu::plan& kernel) {
  if (kernel.tensor_maps.size() != kernel.tensor_map_parameters.size()) {
    return fail(errc::signature_mismatch,
                {"the signature ", spell(kernel.declared), " has ", kernel.tensor_map_parameters.size(),
                 " descriptors, but .tensor_maps has ", kernel.tensor_maps.size()});
  }
  for (std::size_t index = 0; index < kernel.tensor_maps.size(); ++index) {
    const std::uint32_t slot_index = kernel.parameters[kernel.tensor_map_parameters[index]].slot_index;
    if (status fits = check_tensor_map(kernel.declared, slot_index, kernel.tensor_maps[index]); !fits) {
      return fits;
    }
  }
  return {};
}

/// `Driver` is `cuda::driver`. The descriptor has passed `check_descriptors`.
template <class Driver>
status encode_tensor_map(const Driver& driver, const signature& declared, std::size_t slot_index,
                         const tensor_map& map, const word* frame, tensor_map_bytes& out) {
  constexpr word max_byte_stride = (word{1} << 40) - 1;
  constexpr int type_tf32 = 11;
  constexpr int l2_promotion_128 = 2;
  static constexpr std::array<unsigned, 5> element_strides{1, 1, 1, 1, 1};

  const slot& leaf = declared.slots[slot_index];
  const descriptor_words fields{leaf.rank};
  const word* words = frame + leaf.first_word;
  const word element_size = size_of(leaf.type);
  // The encoder counts from the innermost axis, and leaves out that axis's stride.
  std::array<std::uint64_t, 5> shape{};
  std::array<std::uint64_t, 5> byte_strides{};
  std::array<unsigned, 5> box{};
  word last_byte = 0;
  for (std::uint32_t inner = 0; inner < leaf.rank; ++inner) {
    const std::uint32_t axis = leaf.rank - 1 - inner;
    const word stride = words[fields.stride(axis)];
    byte_strides[inner] = saturating_product(stride, element_size);
    if (byte_strides[inner] > max_byte_stride) {
      return bad_argument(declared, slot_index, {"strides[", axis, "] to span 0 to 2^40 - 1 bytes"},
                          {static_cast<std::int64_t>(stride), " elements of ", element_size, " bytes"});
    }
    shape[inner] = words[descriptor_words::shape(axis)] << (inner == 0 && map.fp4_padded ? 1 : 0);
    box[inner] = static_cast<unsigned>(map.block_size[axis]);
    const word reach = saturating_product(shape[inner] - 1, byte_strides[inner]);
    last_byte += reach < max_byte_stride ? reach : max_byte_stride;
  }
  const int type =
      words[fields.round_to_tf32()] != 0 ? type_tf32 : encoder_element_type(map.elem_type.value_or(0));
  if (const int encoded = driver.encode_tensor_map(
          &out, type, leaf.rank, reinterpret_cast<void*>(words[0]), shape.data(), byte_strides.data() + 1,
          box.data(), element_strides.data(), 0, static_cast<int>(map.swizzle.value_or(0)), l2_promotion_128,
          static_cast<int>(words[fields.nan_padding()]))) {
    return driver.failure(encoded, text({"encoding ", name_argument(declared, slot_index)}),
                          encoded == gpu::code::invalid_value ? errc::bad_argument : errc::driver_error);
  }
  // Drivers up to 13.1 set a bit that is wrong for tensors under 128 KiB. Triton and CUTLASS clear it too.
  if (driver.version <= 13010 && last_byte + 1 < 128 * 1024) {
    out.words[1] &= ~(word{1} << 21);
  }
  return {};
}

}  // namespace tlaunch::inline v1::detail::cuda
