// Tensor descriptors, lowered to TMA maps or to plain fields.
#include <memory>

#include "rig.hpp"

namespace {

using float_desc = tl::tensor_desc<const float, 2>;

gpu::tensor_map sent_map(std::size_t parameter) {
  return gpu::decode_tensor_map(last_launch().arguments.at(parameter));
}

/// Launches from a frame that is `Shift` bytes deeper in the stack.
template <std::size_t Shift>
[[gnu::noinline]] void launch_shifted(const tile_kernel& tile, const float_desc& desc) {
  volatile char padding[Shift] = {};
  tile({.grid = {1}}, padding[0], desc, nullptr, 0, 0);
}

}  // namespace

TEST_CASE_METHOD(cuda_rig,
                 "a TMA descriptor is encoded innermost first, and followed by its shape and strides") {
  const int minor = GENERATE(4, 5, 6, 7, 8, 9);
  CAPTURE(minor);
  const auto tile = triton_kernel<std::int8_t, float_desc, float*, int, int>(
      "host_descriptor", "triton-3." + std::to_string(minor) + "/sm_90/");
  tile({.grid = {1}}, -5, {fake<float>(), {100, 70}, {72, 1}, tl::padding::nan}, fake<float>(0x20), 16, 32);

  const gpu::tensor_map map = sent_map(1);
  CHECK(map.base == fake<float>());
  CHECK(map.data_type == CU_TENSOR_MAP_DATA_TYPE_FLOAT32);
  CHECK(map.dims == numbers{70, 100});
  CHECK(map.strides == numbers{288});
  CHECK(map.box == std::vector<std::uint32_t>{32, 16});
  CHECK(map.element_strides == std::vector<std::uint32_t>{1, 1});
  CHECK(map.swizzle == CU_TENSOR_MAP_SWIZZLE_128B);
  CHECK(map.l2_promotion == CU_TENSOR_MAP_L2_PROMOTION_L2_128B);
  CHECK(map.fill == CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA);
  CHECK(last_launch().argument<std::int8_t>(0) == -5);
  numbers rest{100, 70, 72, 1, 0x20, 16, 32};
  rest.resize(minor >= 5 ? 9 : 8);
  CHECK(last_arguments(2) == rest);
}

TEST_CASE_METHOD(cuda_rig, "a tensor map after an i8 is at a multiple of 128 on the host") {
  const auto tile = takes_descriptor();
  const float_desc on_stack{fake<float>(), {16, 32}, {32, 1}};
  launch_shifted<1>(tile, on_stack);
  launch_shifted<24>(tile, on_stack);
  launch_shifted<72>(tile, on_stack);
  launch_shifted<40>(*std::make_unique<tile_kernel>(tile), *std::make_unique<float_desc>(on_stack));
  REQUIRE(gpu::launch_count() == 4);
  for (const gpu::launch& launch : gpu::launches()) {
    CHECK(reinterpret_cast<std::uintptr_t>(launch.argument_addresses[1]) % 128 == 0);
    CHECK(gpu::decode_tensor_map(launch.arguments[1]).host_address == launch.argument_addresses[1]);
  }
}

TEST_CASE_METHOD(cuda_rig,
                 "each of several descriptors gets its own map and the driver's number for its type") {
  triton_kernel<tl::tensor_desc<tl::half, 2>, tl::tensor_desc<tl::bfloat16, 2>, tl::tensor_desc<float, 2>>(
      "three_descriptors")({.grid = {1}}, {fake<tl::half>(0x100), {8, 32}, {32, 1}},
                           {fake<tl::bfloat16>(0x200), {9, 32}, {40, 1}},
                           {fake<float>(0x300), {10, 32}, {48, 1}});
  const gpu::tensor_map maps[] = {sent_map(0), sent_map(5), sent_map(10)};
  CHECK((maps[0].data_type == CU_TENSOR_MAP_DATA_TYPE_FLOAT16 && maps[0].base == fake<void>(0x100) &&
         maps[0].strides[0] == 64));
  CHECK((maps[1].data_type == CU_TENSOR_MAP_DATA_TYPE_BFLOAT16 && maps[1].base == fake<void>(0x200) &&
         maps[1].strides[0] == 80));
  CHECK((maps[2].data_type == CU_TENSOR_MAP_DATA_TYPE_FLOAT32 && maps[2].base == fake<void>(0x300) &&
         maps[2].strides[0] == 192));
  CHECK((maps[0].swizzle == CU_TENSOR_MAP_SWIZZLE_64B && maps[0].fill == CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE));
}

TEST_CASE_METHOD(cuda_rig, "a descriptor in a tuple expands in place") {
  triton_kernel<tl::half*, std::tuple<int, tl::tensor_desc<tl::half, 2>, int>>("tuple_descriptor")(
      {.grid = {1}}, nullptr, {3, {fake<tl::half>(), {16, 64}, {64, 1}}, 8});
  CHECK(last_launch().argument<int>(1) == 3);
  CHECK(sent_map(2).dims == numbers{64, 16});
  CHECK(last_arguments(3) == numbers{16, 64, 64, 1, 8, 0, 0});
}

TEST_CASE_METHOD(cuda_rig, "one descriptor type serves sm_80's plain fields and sm_100's maps") {
  const float_desc desc{fake<float>(0x100), {100, 70}, {72, 1}, tl::padding::nan};
  triton_kernel<std::int8_t, float_desc, float*, int, int>("host_descriptor", "triton-3.6/sm_80/")(
      {.grid = {1}, .device = 2}, 1, desc, nullptr, 2, 3);
  CHECK(last_arguments() == numbers{1, 0x100, 100, 70, 72, 1, 1, 100, 70, 72, 1, 0, 2, 3, 0, 0});
  CHECK(gpu::call_count("cuTensorMapEncodeTiled") == 0);

  triton_kernel<std::int8_t, float_desc, float*, int, int>("host_descriptor", "triton-3.6/sm_100/")(
      {.grid = {1}, .device = 3}, 1, desc, nullptr, 2, 3);
  CHECK(sent_map(1).dims == numbers{70, 100});
}

TEST_CASE_METHOD(cuda_rig, "a tensor map is checked at load when the image is PTX") {
  gpu::declare_kernel("host_descriptor", {{{0, 1},
                                           {48, 128},
                                           {176, 4},
                                           {180, 4},
                                           {184, 8},
                                           {192, 8},
                                           {200, 8},
                                           {208, 4},
                                           {212, 4},
                                           {216, 8},
                                           {224, 8}}});
  const tile_kernel tile{module_of(main_set + "host_descriptor.ptx"), "host_descriptor",
                         options_of("host_descriptor")};
  tile({.grid = {1}}, 1, {fake<float>(), {16, 32}, {32, 1}}, nullptr, 0, 0);
  CHECK(sent_map(1).dims == numbers{32, 16});
}

TEST_CASE_METHOD(cuda_rig, "descriptors and tensor maps must agree when the kernel is constructed") {
  constexpr tl::errc mismatch = tl::errc::signature_mismatch;
  CHECK_ERROR((triton_kernel<std::int8_t, tl::tensor_desc<int, 2>, float*, int, int>("host_descriptor")),
              mismatch, "argument 1", "elem_type 7");
  CHECK_ERROR((triton_kernel<std::int8_t, tl::tensor_desc<float, 3>, float*, int, int>("host_descriptor")),
              mismatch, "rank 2");
  using fp16_desc = tl::tensor_desc<tl::half, 2>;
  CHECK_ERROR((triton_kernel<fp16_desc, fp16_desc, float_desc>("three_descriptors")), mismatch, "argument 1",
              "elem_type 10");
  CHECK_ERROR((triton_kernel<fp16_desc>("three_descriptors")), mismatch, "1 descriptors", "has 3");
  CHECK_ERROR(takes_descriptor({.num_warps = 4, .shared_bytes = 2056}), mismatch, "parameter 1", "128 bytes");

  tl::cuda::options options = options_of("host_descriptor");
  options.tensor_maps[0].block_size[0] = 257;
  CHECK_ERROR(takes_descriptor(options), tl::errc::bad_argument, "block_size", "257");
}

TEST_CASE_METHOD(cuda_rig, "a descriptor that TMA cannot express is refused before the driver sees it") {
  const auto tile = takes_descriptor();
  const auto refused = [&](const float_desc& desc, std::string_view why) {
    CHECK_ERROR(tile({.grid = {1}}, 1, desc, nullptr, 0, 0), tl::errc::bad_argument, "'host_descriptor'",
                "argument 1", why);
  };
  refused({fake<float>() + 1, {16, 32}, {32, 1}}, "multiple of 16");
  refused({fake<float>(), {16, 32}, {33, 1}}, "strides[0]");
  refused({fake<float>(), {16, 32}, {1, 16}}, "strides[0]");
  refused({fake<float>(), {16, 32}, {-32, 1}}, "-32");
  refused({fake<float>(), {16, 32}, {1LL << 38, 1}}, "2^40");
  refused({fake<float>(), {16, 32}, {1LL << 62, 1}}, "2^40");
  refused({fake<float>(), {16, 0}, {32, 1}}, "shape[1]");
  refused({fake<float>(), {1LL << 31, 32}, {32, 1}}, "shape[0]");
  CHECK(gpu::call_count("cuTensorMapEncodeTiled") == 0);
  CHECK(gpu::launch_count() == 0);
}

TEST_CASE_METHOD(cuda_rig, "tf32 rounding and padded fp4 change only the map") {
  takes_descriptor()({.grid = {1}}, 1, {fake<float>(), {16, 32}, {32, 1}, tl::padding::zero, true}, nullptr,
                     0, 0);
  CHECK(sent_map(1).data_type == CU_TENSOR_MAP_DATA_TYPE_TFLOAT32);

  tl::cuda::options options = options_of("host_descriptor");
  options.tensor_maps = {
      {.swizzle = 3, .elem_size = 1, .elem_type = 14, .block_size = {16, 128}, .fp4_padded = true}};
  const tl::cuda::kernel<std::int8_t, tl::tensor_desc<std::uint8_t, 2>, float*, int, int> fp4{
      module_of(main_set + "host_descriptor.cubin"), "host_descriptor", options};
  fp4({.grid = {1}}, 1, {fake<std::uint8_t>(), {16, 64}, {64, 1}}, nullptr, 0, 0);
  CHECK(sent_map(1).dims == numbers{128, 16});
  CHECK(last_launch().argument<int>(3) == 64);
}

TEST_CASE_METHOD(cuda_rig, "drivers up to 13.1 have a bit cleared for tensors under 128 KiB") {
  const auto tile = takes_descriptor();
  tile({.grid = {1}}, 1, {fake<float>(), {1024, 32}, {32, 1}}, nullptr, 0, 0);
  CHECK_FALSE(sent_map(1).bit_21);
  // The second spans a multiple of 2^32 bytes.
  for (const int rows : {1025, (1 << 25) + 1}) {
    tile({.grid = {1}}, 1, {fake<float>(), {rows, 32}, {32, 1}}, nullptr, 0, 0);
    CHECK(sent_map(1).bit_21);
  }
}

TEST_CASE_METHOD(cuda_rig, "a later driver's tensor maps are left as they are") {
  if (test::rerun_alone()) return;
  gpu::set_driver_version(13020);
  takes_descriptor()({.grid = {1}}, 1, {fake<float>(), {16, 32}, {32, 1}}, nullptr, 0, 0);
  CHECK(sent_map(1).bit_21);
}
