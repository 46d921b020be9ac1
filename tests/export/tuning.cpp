// One autotuned kernel by four routes: today's header and manifest, and those that format 1 first wrote.
#include <tlaunch/triton.hpp>

#include "accumulate.hpp"
#include "rig.hpp"
#include "stored/accumulate.hpp"
#include "stored/format_2/accumulate.hpp"
#include "stored/format_2/tile.hpp"
#include "stored/tile.hpp"

namespace export_test {
namespace {

using any_accumulate =
    tl::exported::kernel<on_hip, tl::exported::zeroed<std::int32_t*>, const std::int32_t*, std::int32_t>;

any_accumulate by_route(int route) {
  switch (route) {
    case 0:
      return kernels::accumulate<on_hip>();
    case 1:
      return stored::accumulate<on_hip>();
    case 4:
      return stored::format_2::accumulate<on_hip>();
    default:
      return tl::triton::load_export<any_accumulate>(route == 2 ? EXPORTS "/accumulate"
                                                                : STORED "/accumulate");
  }
}

}  // namespace

TEST_CASE("the table picks the config, the heuristic its variant, and the config's hook zeroes") {
  const recording_runtime runtime;
  const any_accumulate accumulate = by_route(GENERATE(0, 1, 2, 3, 4));
  const std::vector<std::int32_t> sevens(300, 7);
  tl::hip::buffer<std::int32_t> total(sevens);
  const auto* const x = address<const std::int32_t>();
  const auto is_even = [](const tl::exported::constants& meta) { return 1 + meta["EVEN"]; };

  accumulate({}, total, x, 1000);
  CHECK(last_grid()[0] == 16);
  CHECK(last_block()[0] == 64);
  accumulate({.grid = is_even}, total, x, 1000);
  CHECK(last_grid()[0] == 1);
  accumulate({.grid = is_even}, total, x, 1024);
  CHECK(last_grid()[0] == 2);
  CHECK(total.to_vector() == sevens);

  std::vector<std::int32_t> expected = sevens;
  std::fill_n(expected.begin() + 4, 256, 0);
  accumulate({}, std::span(total.data() + 4, 256), x, 50'000);
  CHECK(last_grid()[0] == 196);
  CHECK(last_block()[0] == 128);
  CHECK(total.to_vector() == expected);
  CHECK_ERROR(accumulate({.grid = [](auto meta) { return meta["BLOCKS"]; }}, total, x, 1),
              tl::errc::bad_argument, "BLOCK, EVEN", "'BLOCKS'");
}

TEST_CASE(
    "a refused launch zeroes nothing, an empty one does, and a tensor is zeroed without its neighbours") {
  const recording_runtime runtime;
  const kernels::accumulate<on_hip> accumulate;
  const std::vector<std::int32_t> sevens(8, 7);
  tl::hip::buffer<std::int32_t> total(sevens);
  const auto* const x = address<const std::int32_t>();
  const std::array<std::int64_t, 2> shape{2, 2};
  std::array<std::int64_t, 2> strides{4, 1};
  const tl::tensor_view view{total.data() + 1, tl::dtype::i32, tl::device_type::hip, 0, 32, shape, strides};

  CHECK_ERROR(accumulate({.grid = {-1}}, total, x, 100'000), tl::errc::bad_grid, "-1");
  CHECK_ERROR(accumulate({}, total, x + 1, 100'000), tl::errc::bad_argument, "'x'");
  CHECK_ERROR(accumulate({}, view, x, 100'000), tl::errc::bad_argument, "'total'", "contiguous");
  hip_double_fail("hipMemsetAsync", 0, 1);
  CHECK_ERROR(accumulate({}, total, x, 100'000), tl::errc::driver_error, "zeroing argument 0 'total'");
  CHECK(total.to_vector() == sevens);

  strides[0] = 2;
  accumulate({.grid = {0}}, view, x, 100'000);
  CHECK(total.to_vector() == std::vector<std::int32_t>{7, 0, 0, 0, 0, 7, 7, 7});
  CHECK(hip_double_launch_count() == 0);
}

TEST_CASE("a captured launch zeroes again at each replay") {
  const recording_runtime runtime;
  const kernels::accumulate<on_hip> accumulate;
  tl::hip::buffer<std::int32_t> total(1);
  const hip_test::user_stream stream;
  const hip_test::user_graph graph(stream,
                                   [&] { accumulate({.stream = stream.get()}, total, nullptr, 100'000); });
  total.copy_from(std::array{7});
  REQUIRE(graph.replay(stream) == 0);
  CHECK(total.to_vector(stream.get()).front() == 0);
}

TEST_CASE("packed text gives each field its own value, and no kernel once it is cut short") {
  const std::string_view text =
      "1 1 k 1 1 n 3 i32 1 1 B 1 5 sm_90 1 1 s 2 1 0 2 3 1 0 0 1 0 4 8 5 16 6 7 9 1 10 11 12 1 13 1 "
      "1 1 n 1 -9223372036854775807 0  1 5 n > 1 1 o 1 1 z 1 1 g 1 -14 1 1 n 1 1 15 1 0 ";
  const std::array<std::string_view, 2> pieces{"first", "second"};
  const auto unpack = [&](std::string_view whole, std::size_t piece_count = 2) {
    const std::array halves{whole.substr(0, whole.size() / 2), whole.substr(whole.size() / 2)};
    return tl::exported::unpack<on_cuda>(halves, std::span(pieces).first(piece_count));
  };
  const auto read = unpack(text);
  REQUIRE(read.format == 1);
  const auto& variant = read.targets.at(0).variants.at(0);
  const tl::cuda::options& options = variant.options;
  CHECK(variant.binary == std::vector<std::string_view>{"second", "first"});
  CHECK((options.num_warps == 2 && options.shared_bytes == 3 && options.cooperative && !options.pdl));
  CHECK(options.abi == tl::cuda::abi{.profile_scratch = false});
  CHECK((options.global_scratch.bytes == 4 && options.profile_scratch.alignment == 16));
  CHECK(options.cluster == tl::grid{6, 7, 9});
  CHECK((options.tensor_maps.at(0).elem_type == 12 && options.tensor_maps.at(0).fp4_padded));
  CHECK(variant.assumptions.at(0).value == -9223372036854775807);
  CHECK(variant.conditions.at(0).expression == "n > 1");
  CHECK(variant.constants == std::vector<std::int64_t>{-14});
  CHECK(read.targets.at(0).table.at(0).key == std::vector<std::int64_t>{15});

  CHECK(unpack(text, 1).format == 0);
  for (std::size_t size = 0; size < text.size(); ++size) {
    CHECK(unpack(text.substr(0, size)).format == 0);
  }
}

TEST_CASE("the stored export still gives CUDA a tensor map") {
  using tile = tl::exported::kernel<on_cuda, std::int8_t, tl::tensor_desc<const float, 2>, float*, int, int>;
  const tl::cuda::buffer<float> memory(20 * 48);
  for (const tile& kernel : {tile(stored::tile<on_cuda>()), tile(stored::format_2::tile<on_cuda>()),
                             tl::triton::load_export<tile>(STORED "/tile")}) {
    kernel({}, 5, {memory, {20, 40}, {48, 1}}, nullptr, 8, 16);
    const cuda_double::launch launch = cuda_double::launches().back();
    CHECK(launch.grid == cuda_double::dim3{2, 48, 1});
    CHECK(cuda_double::decode_tensor_map(launch.arguments[1]).box == std::vector<std::uint32_t>{32, 16});
  }
  CHECK(cuda_double::violations().empty());
}

}  // namespace export_test
