// What the launch core does for an exported kernel. tests/export has the rest, and needs Triton.
#include <array>
#include <stdexcept>
#include <tlaunch/exported.hpp>

#include "../export/stored/accumulate.hpp"
#include "launching.hpp"

namespace hip_test {
namespace {

/// Only the variant for a large `n` zeroes `total`.
struct accumulating : strict_runtime {
  static constexpr int zeroes = 100'000;
  static constexpr int keeps = 1000;

  accumulating() { hip_double_set_mode(hip_double::mode::record); }

  stored::accumulate<tl::hip::backend> accumulate;
  tl::hip::buffer<std::int32_t> total{std::vector<std::int32_t>(4, 7)};
};

}  // namespace

TEST_CASE_METHOD(accumulating, "a sequence zeroes for an empty launch, however often it comes", "[rocm]") {
  tl::hip::sequence step;
  for (int turn = 0; turn < 3; ++turn) {
    total.copy_from(std::array{7, 7, 7, 7});
    step.add(accumulate, {}, total, nullptr, keeps);
    step.add(accumulate, {.grid = {0}}, total, nullptr, zeroes);
    step.submit();
    CHECK(total.to_vector().front() == 0);
  }
}

TEST_CASE_METHOD(accumulating, "a sequence zeroes nothing for a launch that a hook cancels", "[rocm]") {
  tl::hip::sequence step;
  step.add(accumulate, {}, total, nullptr, zeroes);
  tl::set_hooks([](const tl::launch_info& /*launch*/) { throw std::domain_error{"veto"}; });
  CHECK_THROWS_AS(step.submit(), std::domain_error);
  tl::clear_hooks();
  CHECK(total.to_vector().front() == 7);
}

TEST_CASE_METHOD(accumulating, "a tensor with no strides is row-major, and can be zeroed", "[rocm]") {
  const std::array<std::int64_t, 2> shape{1, 2};
  const tl::tensor_view middle{total.data() + 1, tl::dtype::i32, tl::device_type::hip, 0, 16, shape};
  accumulate({}, middle, nullptr, zeroes);
  CHECK(total.to_vector() == std::vector<std::int32_t>{7, 0, 0, 7});
}

TEST_CASE_METHOD(accumulating, "another kernel's config cannot read past a kernel's constants", "[rocm]") {
  using three_constants = std::array<std::int64_t, 3>;
  const tl::exported::config<tl::hip::backend, three_constants> other{
      .grid = [](three_constants meta) { return meta[2]; }};
  CHECK_ERROR(accumulate(other, total, nullptr, keeps), tl::errc::bad_argument, ".grid", "2 constants",
              "takes 3");
}

}  // namespace hip_test
