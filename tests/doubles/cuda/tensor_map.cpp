// TMA descriptors. An encoded map is opaque, so the double's holds the index of a record of its inputs.
#include "state.hpp"

namespace cuda_double {
namespace detail {
namespace {

/// The mark is at both ends, so that a map that was copied only in part is not accepted.
struct encoded_map {
  static constexpr std::uint64_t mark = 0x7061'6D72'6F73'6E74;
  std::uint64_t head = mark;
  std::uint64_t flags = std::uint64_t{1} << 21;
  std::uint64_t record = 0;
  const void* base = nullptr;
  std::uint64_t unused[11] = {};
  std::uint64_t tail = mark;
};
static_assert(sizeof(encoded_map) == sizeof(CUtensorMap));

constexpr int padded_u4 = 14;
constexpr int padded_u6 = 15;

void check_base(const void* base, unsigned alignment) {
  require(base != nullptr && reinterpret_cast<std::uintptr_t>(base) % alignment == 0,
          "the base is null or misaligned");
}

void check_shape(int type, unsigned rank, const void* base, const cuuint64_t* dims, const cuuint64_t* strides,
                 const cuuint32_t* box, const cuuint32_t* element_strides, int swizzle) {
  constexpr std::array<unsigned, 16> element_bits{8, 16, 32, 32, 64, 64, 16, 32, 64, 16, 32, 32, 32, 4, 8, 8};
  constexpr std::array<unsigned, 7> swizzle_span{~0U, 32, 64, 128, 128, 128, 128};
  require(type >= 0 && type < std::ssize(element_bits), "there is no such data type");
  require(swizzle >= 0 && swizzle < std::ssize(swizzle_span), "there is no such swizzle");
  require(rank >= 1 && rank <= 5, "the rank must be 1 to 5");
  require(dims != nullptr && strides != nullptr && box != nullptr && element_strides != nullptr,
          "an array is null");

  const bool padded = type == padded_u4 || type == padded_u6;
  const unsigned alignment = padded ? 32 : 16;
  check_base(base, alignment);
  for (unsigned i = 0; i < rank; ++i) {
    require(dims[i] >= 1 && dims[i] <= (1ULL << 32), "a dimension must be 1 to 2^32");
    require(box[i] >= 1 && box[i] <= 256, "a box dimension must be 1 to 256");
    require(element_strides[i] >= 1 && element_strides[i] <= 8, "an element stride must be 1 to 8");
    if (i + 1 < rank)
      require(strides[i] % alignment == 0 && strides[i] < (1ULL << 40),
              "a stride is misaligned or too large");
  }
  const unsigned row_bytes = box[0] * element_bits.at(static_cast<std::size_t>(type)) / 8;
  require(row_bytes % 16 == 0, "the box's rows must be multiples of 16 bytes");
  require(row_bytes <= swizzle_span.at(static_cast<std::size_t>(swizzle)),
          "the box's rows exceed the swizzle span");
  require(!padded || (dims[0] % 128 == 0 && box[0] == 128), "padded types come in rows of 128");
}

CUresult encode_tiled(CUtensorMap* map, CUtensorMapDataType type, cuuint32_t rank, void* base,
                      const cuuint64_t* dims, const cuuint64_t* strides, const cuuint32_t* box,
                      const cuuint32_t* element_strides, CUtensorMapInterleave interleave,
                      CUtensorMapSwizzle swizzle, CUtensorMapL2promotion l2_promotion,
                      CUtensorMapFloatOOBfill fill) {
  return entry("cuTensorMapEncodeTiled", [&](driver_state& d) {
    fail_unless(device_at(device_of(current_context())).sm >= 90, CUDA_ERROR_NOT_SUPPORTED);
    require(map != nullptr && reinterpret_cast<std::uintptr_t>(map) % 64 == 0,
            "the map must be aligned to 64 bytes");
    check_shape(type, rank, base, dims, strides, box, element_strides, swizzle);
    require(interleave == CU_TENSOR_MAP_INTERLEAVE_NONE, "the double knows no interleaving");
    require(l2_promotion <= CU_TENSOR_MAP_L2_PROMOTION_L2_256B, "there is no such L2 promotion");
    const bool floating =
        type >= CU_TENSOR_MAP_DATA_TYPE_FLOAT16 && type <= CU_TENSOR_MAP_DATA_TYPE_TFLOAT32_FTZ;
    require(static_cast<int>(fill) <= (floating ? 1 : 0), "only floating types can be filled with NaN");

    const encoded_map encoded{.record = d.log.tensor_maps.size(), .base = base};
    std::memcpy(static_cast<void*>(map), &encoded, sizeof encoded);
    if (!d.log.recording) return;
    d.log.tensor_maps.push_back({map,
                                 type,
                                 base,
                                 {dims, dims + rank},
                                 {strides, strides + rank - 1},
                                 {box, box + rank},
                                 {element_strides, element_strides + rank},
                                 interleave,
                                 swizzle,
                                 l2_promotion,
                                 fill});
  });
}

CUresult replace_address(CUtensorMap* map, void* base) {
  return entry("cuTensorMapReplaceAddress", [&](driver_state&) {
    encoded_map encoded;
    std::memcpy(static_cast<void*>(&encoded), &output(map), sizeof encoded);
    require(encoded.head == encoded_map::mark && encoded.tail == encoded_map::mark,
            "the map was not encoded");
    check_base(base, 16);
    encoded.base = base;
    std::memcpy(static_cast<void*>(map), &encoded, sizeof encoded);
  });
}

}  // namespace

EXPORT_SINCE(12000, cuTensorMapEncodeTiled, encode_tiled);
EXPORT_SINCE(12000, cuTensorMapReplaceAddress, replace_address);

}  // namespace detail

tensor_map decode_tensor_map(const std::vector<std::byte>& bytes) {
  detail::encoded_map encoded{.head = 0};
  if (bytes.size() == sizeof encoded) std::memcpy(static_cast<void*>(&encoded), bytes.data(), sizeof encoded);
  if (encoded.head != detail::encoded_map::mark || encoded.tail != detail::encoded_map::mark) {
    throw std::logic_error{"these bytes are not a tensor map"};
  }
  const std::scoped_lock lock{detail::driver().mutex};
  tensor_map map = detail::driver().log.tensor_maps.at(encoded.record);
  map.base = encoded.base;
  map.bit_21 = encoded.flags != 0;
  return map;
}

}  // namespace cuda_double
