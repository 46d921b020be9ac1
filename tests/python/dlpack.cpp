#include <tlaunch/dlpack.hpp>
// The real header may come after ours.
#include <dlpack/dlpack.h>

#include <array>
#include <cstdint>
#include <tlaunch/cpu.hpp>
#include <tlaunch/hip/abi.hpp>

#include "support/test.hpp"

namespace {

namespace tl = tlaunch;

struct matrix {
  alignas(16) std::array<float, 16> values{};
  std::array<std::int64_t, 2> shape{3, 4};
  DLTensor tensor{values.data(), {kDLCPU, 0}, 2, {kDLFloat, 32, 1}, shape.data(), nullptr, 16};
};

/// Older copies of dlpack.h lack DLManagedTensorVersioned.
struct versioned_tensor {
  struct {
    std::uint32_t major;
    std::uint32_t minor;
  } version;
  std::uint64_t flags;
  DLTensor dl_tensor;
};

tl::cpu::kernel<float*> store_one() {
  return {"store_one", [](tl::program /*id*/, float* out) { *out = 1; }};
}

}  // namespace

TEST_CASE("a DLTensor is a pointer, after its byte offset") {
  matrix plain;
  store_one()({.grid = {1}}, plain.tensor);
  CHECK(plain.values[4] == 1);

  matrix managed;
  store_one()({.grid = {1}}, DLManagedTensor{managed.tensor, nullptr, nullptr});
  CHECK(managed.values[4] == 1);
}

TEST_CASE("a DLTensor's dtype, device, version and flags are checked") {
  matrix given;
  const auto launch = [](const auto& tensor) { store_one()({.grid = {1}}, tensor); };
  CHECK_ERROR(launch(versioned_tensor{{1, 0}, 1, given.tensor}), tl::errc::bad_argument, "read-only");
  CHECK_ERROR(launch(versioned_tensor{{2, 0}, 0, given.tensor}), tl::errc::bad_argument, "one on other");
  given.tensor.dtype = {kDLBfloat, 16, 1};
  CHECK_ERROR(launch(given.tensor), tl::errc::bad_argument, "argument 0", "of fp32", "one of bf16");
  given.tensor.dtype = {kDLFloat, 32, 4};
  CHECK_ERROR(launch(given.tensor), tl::errc::bad_argument, "one of opaque");
  given.tensor.device = {kDLCUDA, 0};
  CHECK_ERROR(launch(given.tensor), tl::errc::bad_argument, "a cpu device", "one on cuda");
  CHECK(given.values == decltype(given.values){});
}

TEST_CASE("a DLTensor is a descriptor, row-major unless it has strides") {
  using descriptor = tl::tensor_desc<float, 2>;
  std::array<std::int64_t, 4> seen{};
  const tl::cpu::kernel<descriptor> describe("describe", [&](tl::program /*id*/, const descriptor& one) {
    seen = {one.shape[0], one.shape[1], one.strides[0], one.strides[1]};
  });
  matrix given;
  describe({.grid = {1}}, given.tensor);
  CHECK(seen == std::array<std::int64_t, 4>{3, 4, 4, 1});

  std::array<std::int64_t, 2> strides{8, 1};
  given.tensor.strides = strides.data();
  describe({.grid = {1}}, given.tensor);
  CHECK(seen == std::array<std::int64_t, 4>{3, 4, 8, 1});

  given.tensor.ndim = 1;
  CHECK_ERROR(describe({.grid = {1}}, given.tensor), tl::errc::bad_argument, "2 dimensions", "one of 1");
}

TEST_CASE("a DLTensor's strides decide whether it is under 2 GiB") {
  matrix given;
  std::array<std::int64_t, 2> strides{(1 << 28) - 3, 1};
  given.tensor.device = {kDLROCM, 0};
  given.tensor.strides = strides.data();
  const auto pack = [&] { return tl::pack<tl::hip::abi{}, tl::under_2gib<float*>>(given.tensor); };
  CHECK(pack().bytes().size() == 24);
  ++strides[0];
  CHECK_ERROR(pack(), tl::errc::bad_argument, "2147483648 bytes");
  strides[0] = -4;
  CHECK_ERROR(pack(), tl::errc::bad_argument, "unknown size");
}
