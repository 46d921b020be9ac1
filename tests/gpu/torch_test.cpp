// tlaunch/torch.hpp against the real libtorch.
#include <ATen/Context.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/full.h>
#include <ATen/ops/zeros.h>
#include <c10/core/StreamGuard.h>
#include <c10/core/impl/VirtualGuardImpl.h>

#include <algorithm>
#include <tlaunch/cpu.hpp>
#include <tlaunch/torch.hpp>

#undef CHECK  // libtorch's logging has one too
#include "rig.hpp"

namespace {

constexpr auto refused = tl::errc::bad_argument;

void need_torch_on_gpu() {
  need_gpu();
  if (!at::hasCUDA()) test::skip("this PyTorch cannot use the GPU");
}

at::TensorOptions on_gpu(at::ScalarType type = at::kFloat) { return at::device(at::kCUDA).dtype(type); }

/// 0, 1, 2, ... made on the host, so that a test needs few of PyTorch's own kernels.
at::Tensor counting(at::IntArrayRef shape, at::ScalarType type = at::kFloat) {
  return at::arange(c10::multiply_integers(shape)).to(type).reshape(shape);
}

/// A pointer to `T` takes a tensor of that dtype, and of no other.
template <class T>
void check_dtype(at::ScalarType matching) {
  CAPTURE(c10::toString(matching));
  const void* received = nullptr;
  const tl::cpu::kernel<const T*> note{"note", [&](tl::program, const T* data) { received = data; }};
  for (const at::ScalarType type :
       {at::kBool, at::kChar, at::kShort, at::kInt, at::kLong, at::kByte, at::kUInt16, at::kUInt32,
        at::kUInt64, at::kHalf, at::kBFloat16, at::kFloat, at::kDouble, at::kFloat8_e4m3fn, at::kFloat8_e5m2,
        at::kFloat8_e4m3fnuz, at::kFloat8_e5m2fnuz, at::kComplexFloat}) {
    CAPTURE(c10::toString(type));
    const at::Tensor tensor = at::empty({4}, type).slice(0, 1);
    received = nullptr;
    CHECK(note.try_launch({.grid = {1}}, tensor).ok() == (type == matching));
    CHECK(received == (type == matching ? tensor.data_ptr() : nullptr));
  }
}

/// The limit is on the whole storage, however small the view.
template <class Launch>
void check_extent(at::Device device, const Launch& launch) {
  constexpr std::int64_t two_gib = std::int64_t{1} << 31;
  const auto view_of = [&](std::int64_t bytes) {
    return at::empty({bytes / 4}, at::device(device).dtype(at::kInt)).slice(0, 0, 1);
  };
  const at::Tensor just_under = view_of(two_gib - 4);
  launch(just_under, 5);
  CHECK(just_under.item<int>() == 5);

  const at::Tensor too_large = view_of(two_gib);
  CHECK_ERROR(launch(too_large, 6), refused, "2 GiB", std::to_string(two_gib));
  launch(tl::assume_under_2gib(too_large), 7);
  CHECK(too_large.item<int>() == 7);
}

}  // namespace

TEST_CASE("each dtype matches one element type") {
  check_dtype<bool>(at::kBool);
  check_dtype<std::int8_t>(at::kChar);
  check_dtype<std::int16_t>(at::kShort);
  check_dtype<std::int32_t>(at::kInt);
  check_dtype<std::int64_t>(at::kLong);
  check_dtype<std::uint8_t>(at::kByte);
  check_dtype<std::uint16_t>(at::kUInt16);
  check_dtype<std::uint32_t>(at::kUInt32);
  check_dtype<std::uint64_t>(at::kUInt64);
  check_dtype<tl::half>(at::kHalf);
  check_dtype<tl::bfloat16>(at::kBFloat16);
  check_dtype<float>(at::kFloat);
  check_dtype<double>(at::kDouble);
  check_dtype<tl::fp8e4nv>(at::kFloat8_e4m3fn);
  check_dtype<tl::fp8e5>(at::kFloat8_e5m2);
  check_dtype<tl::fp8e4b8>(at::kFloat8_e4m3fnuz);
  check_dtype<tl::fp8e5b16>(at::kFloat8_e5m2fnuz);
}

TEST_CASE("PyTorch's small floats pack as ours") {
  c10::Half half_value{42.0F};
  c10::BFloat16 bfloat_value{42.0F};
  c10::Float8_e4m3fn fp8_value{1.0F};
  const auto theirs =
      tl::pack<tl::cuda::abi{}, tl::half, tl::bfloat16, tl::half*, tl::bfloat16*, tl::fp8e4nv*>(
          half_value, bfloat_value, &half_value, &bfloat_value, &fp8_value);
  const auto ours = tl::pack<tl::cuda::abi{}>(
      tl::half::from_bits(0x5140), tl::bfloat16::from_bits(0x4228), static_cast<void*>(&half_value),
      static_cast<void*>(&bfloat_value), static_cast<void*>(&fp8_value));
  CHECK(std::ranges::equal(theirs.bytes(), ours.bytes()));
}

TEST_CASE("a tensor with no device memory is refused before any driver call") {
  const auto store = triton_kernel<store_kernel>("store_int");
  CHECK_ERROR(store({.grid = {1}}, at::zeros({1}, at::kInt), 1), refused, "argument 0", "cuda", "cpu");
  CHECK_ERROR(store({.grid = {1}}, at::empty({1}, at::device(at::kMeta).dtype(at::kInt)), 1), refused,
              "argument 0");
  CHECK_ERROR(store({.grid = {1}}, at::zeros({1}, at::kInt).to_sparse(), 1), refused, "argument 0");
  CHECK_ERROR(store({.grid = {1}}, at::Tensor{}, 1), refused, "argument 0");
}

TEST_CASE("a host tensor gives its extent") {
  const tl::cpu::kernel<tl::under_2gib<std::int32_t*>, std::int32_t> store{
      "store", [](tl::program, std::int32_t* out, std::int32_t value) { *out = value; }};
  check_extent(at::kCPU, [&](const auto& out, int value) { store({.grid = {1}}, out, value); });
}

TEST_CASE("device tensors are checked and passed", "[gpu]") {
  need_torch_on_gpu();
  const auto add = triton_kernel<add_kernel>("vector_add");
  const at::Tensor host = counting({3001});
  const at::Tensor x = host.cuda();
  const at::Tensor out = at::zeros({3000}, on_gpu());
  CHECK_ERROR(add({.grid = {3}}, x, at::empty({3000}, on_gpu(at::kHalf)), out, 3000), refused, "argument 1",
              "fp32", "fp16");
  CHECK_ERROR(add({.grid = {3}}, x, host, out, 3000), refused, "argument 1", "cpu");
  CHECK(out.cpu().equal(at::zeros({3000})));

  add({.grid = {3}}, x, x.slice(0, 1), out, out.numel());
  CHECK(out.cpu().equal(counting({3000}).mul(2).add(1)));

  const tl::cpu::kernel<float*> on_host{"on_host", [](tl::program, float*) { FAIL("it ran"); }};
  CHECK_ERROR(on_host({.grid = {1}}, x), refused, "cpu", "cuda");
}

TEST_CASE("a device tensor gives its extent", "[gpu]") {
  need_torch_on_gpu();
  const auto store =
      triton_kernel<tl::cuda::kernel<tl::under_2gib<std::int32_t*>, std::int32_t>>("store_int");
  check_extent(at::kCUDA, [&](const auto& out, int value) { store({.grid = {1}}, out, value); });
}

TEST_CASE("a strided view is a descriptor", "[gpu]") {
  need_torch_on_gpu();
  const auto kernel = triton_kernel<host_descriptor_kernel>("host_descriptor");
  const at::Tensor host = counting({12, 40});
  const at::Tensor x = host.cuda();
  const at::Tensor view = x.slice(0, 2).slice(1, 4, 24);
  const at::Tensor out = at::empty({517}, on_gpu());
  const auto check_tile = [&](double padding) {
    const at::Tensor expected = at::full({16, 32}, padding, at::kFloat);
    expected.slice(0, 0, 10).slice(1, 0, 20).copy_(host.slice(0, 2).slice(1, 4, 24));
    const at::Tensor found = out.cpu();
    CHECK(found.slice(0, 0, 512).allclose(expected.flatten(), 0, 0, /*equal_nan=*/true));
    const float* tail = found.data_ptr<float>() + 512;
    CHECK(std::vector<float>(tail, tail + 5) == std::vector<float>{7, 10, 20, 40, 1});
  };
  kernel({.grid = {1}}, 7, view, out, 0, 0);
  check_tile(0);
  kernel({.grid = {1}}, 7, {view, tl::padding::nan}, out, 0, 0);
  check_tile(std::nan(""));

  CHECK_ERROR(kernel({.grid = {1}}, 7, x.t(), out, 0, 0), refused, "argument 1", "stride");
  CHECK_ERROR(kernel({.grid = {1}}, 7, x.flatten(), out, 0, 0), refused, "argument 1", "2 dimensions");
}

TEST_CASE("half, bf16 and fp8 tensors reach a kernel", "[gpu]") {
  need_torch_on_gpu();
  const auto add = triton_kernel<three_descriptors_kernel>("three_descriptors");
  const at::Tensor a = counting({8, 32}, at::kHalf).cuda();
  const at::Tensor b = counting({8, 32}, at::kBFloat16).cuda();
  const at::Tensor out = at::zeros({8, 32}, on_gpu());
  CHECK_ERROR(add({.grid = {1}}, b, a, out), refused, "argument 0", "fp16", "bf16");
  add({.grid = {1}}, a, b, out);
  CHECK(out.cpu().equal(counting({8, 32}).mul(2)));

  const tl::cuda::kernel<tl::fp8e4nv*, std::int32_t> reverse{
      native_code(), "dynamic_shared", {.block = {32}, .shared_bytes = 16}};
  const at::Tensor fp8 = counting({16}, at::kFloat8_e4m3fn).cuda();
  reverse({.grid = {1}}, fp8, 16);
  CHECK(fp8.cpu().to(at::kFloat).equal(counting({16}).flip(0)));
}

#if TLAUNCH_TORCH_HAS_CUDA
TEST_CASE("a host tensor has no current stream") {
  CHECK_ERROR(tl::current_stream<cuda>(at::zeros({1})), refused, "cuda", "cpu");
}

TEST_CASE("a launch on the current stream is ordered with PyTorch's work", "[gpu]") {
  need_torch_on_gpu();
  const await_kernel await{native_code(), "await_flag", {.block = {1}}};
  const at::Tensor never_set = at::zeros({1}, at::kInt).cuda();
  const at::Tensor seen = at::full({1}, unwritten, at::kInt).cuda();
  CHECK(tl::current_stream<cuda>(seen) == nullptr);
  {
    // This stream and the null stream do not wait for each other.
    const c10::StreamGuard guard{
        c10::impl::VirtualGuardImpl{at::kCUDA}.getStreamFromGlobalPool(seen.device())};
    CHECK(tl::current_stream<cuda>(seen) != nullptr);
    await({.grid = {1}, .stream = tl::current_stream<cuda>(seen)}, never_set, seen, 100);
    CHECK(seen.cpu().item<int>() == 0);
  }
  CHECK(tl::current_stream<cuda>(seen) == nullptr);
}
#endif
