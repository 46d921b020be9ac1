#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "../detail/frame/frame.hpp"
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
  if (status swizzle = check_option("tensor_maps swizzle", map.swizzle, 0, 6); !swizzle) {
    return swizzle;
  }
  if (status type = check_option("tensor_maps elem_type", map.elem_type, 0, 15); !type) {
    return type;
  }
  for (const std::int64_t extent : map.block_size) {
    if (status box = check_option("tensor_maps block_size", extent, 1, 256); !box) {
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

inline status plan_tensor_maps(gpu::plan& kernel, const std::vector<tensor_map>& maps) {
  if (kernel.options.rules.tensor_maps && maps.size() != kernel.descriptors.size()) {
    return fail(errc::signature_mismatch,
                {"the signature ", spell(kernel.declared), " has ", kernel.descriptors.size(),
                 " descriptors, but .tensor_maps has ", maps.size()});
  }
  for (std::uint32_t parameter = 0; parameter < kernel.parameters.size(); ++parameter) {
    if (kernel.parameters[parameter].role != parameter_role::tensor_map) {
      continue;
    }
    const std::uint32_t slot_index = kernel.parameters[parameter].slot_index;
    const slot& leaf = kernel.declared.slots[slot_index];
    const tensor_map& map = maps[kernel.tensor_maps.size()];
    if (status fits = check_tensor_map(kernel.declared, slot_index, map); !fits) {
      return fits;
    }
    if (map.fp4_padded) {
      kernel.descriptors[kernel.tensor_maps.size()] =
          descriptor_rule::launchable(kernel.options.rules, kernel.declared, slot_index, 32);
    }
    gpu::tensor_map_plan planned{parameter,
                                 slot_index,
                                 leaf.first_word,
                                 leaf.rank,
                                 size_of(leaf.type),
                                 encoder_element_type(map.elem_type.value_or(0)),
                                 static_cast<int>(map.swizzle.value_or(0)),
                                 map.fp4_padded};
    for (std::uint32_t inner = 0; inner < leaf.rank; ++inner) {
      planned.box[inner] = static_cast<unsigned>(map.block_size[leaf.rank - 1 - inner]);
    }
    kernel.tensor_maps.push_back(planned);
  }
  return {};
}

/// The descriptor has passed its rule. Returns the driver's status.
TLAUNCH_INLINE int encode_descriptor(const api& driver, int driver_version, const gpu::tensor_map_plan& map,
                                     const word* frame, tensor_map_bytes& out) {
  constexpr int type_tf32 = 11;
  constexpr int l2_promotion_128 = 2;
  constexpr word small_tensor = 128 * 1024;
  static constexpr std::array<unsigned, 5> element_strides{1, 1, 1, 1, 1};

  const descriptor_words fields{map.rank};
  const word* words = frame + map.first_word;
  // The encoder counts from the innermost axis, and leaves out that axis's stride.
  std::array<std::uint64_t, 5> shape;
  std::array<std::uint64_t, 4> byte_strides{};
  shape[0] = words[descriptor_words::shape(map.rank - 1)] << (map.fp4_padded ? 1 : 0);
  word last_element = (shape[0] - 1) * map.element_size;
  for (std::uint32_t inner = 1; inner < map.rank; ++inner) {
    const std::uint32_t axis = map.rank - 1 - inner;
    const word stride = words[fields.stride(axis)] * map.element_size;
    shape[inner] = words[descriptor_words::shape(axis)];
    byte_strides[inner - 1] = stride;
    last_element += (shape[inner] - 1) * (stride < small_tensor ? stride : small_tensor);
  }
  const int encoded =
      driver.encode_tensor_map(&out, words[fields.round_to_tf32()] != 0 ? type_tf32 : map.element_type,
                               map.rank, reinterpret_cast<void*>(words[0]), shape.data(), byte_strides.data(),
                               map.box.data(), element_strides.data(), 0, map.swizzle, l2_promotion_128,
                               static_cast<int>(words[fields.nan_padding()]));
  // Drivers up to 13.1 set a bit that is wrong for tensors under 128 KiB. Triton and CUTLASS clear it too.
  if (encoded == 0 && driver_version <= 13010 && last_element + 1 < small_tensor) {
    out.words[1] &= ~(word{1} << 21);
  }
  return encoded;
}

}  // namespace tlaunch::inline v1::detail::cuda
