// The check of a kernel's type and options against its binary, and binaries that are damaged.
#include <random>

#include "rig.hpp"

namespace {

struct scaling {
  char tag;
  double scale;
  int offset;
};

struct large_block {
  int values[1250];
};

void declare_saxpy(gpu::kernel_info info = {}) {
  info.parameters = {{0, 4}, {8, 8}, {16, 8}, {24, 4}};
  gpu::declare_kernel("saxpy", info);
}

template <class... P>
tl::cuda::kernel<P...> native_kernel(const char* name, const tl::cuda::options& options = {.block = {32}}) {
  return {module_of("native/sm_90.cubin"), name, options};
}

}  // namespace

TEST_CASE_METHOD(cuda_rig,
                 "a mismatch names the kernel, the first parameter that differs and both signatures") {
  CHECK_ERROR((triton_kernel<const float*, const float*, float*, std::int64_t>("vector_add")),
              tl::errc::signature_mismatch, "'vector_add'", "parameter 3", "8 bytes at offset 24",
              "4 bytes at offset 24", "(*fp32, *fp32, *fp32, i64)", "(8 B, 8 B, 8 B, 4 B, 8 B, 8 B)",
              "sm_90a");
  CHECK(gpu::call_count() == 0);
}

TEST_CASE_METHOD(cuda_rig, "count, order and sizes are all checked") {
  constexpr tl::errc mismatch = tl::errc::signature_mismatch;
  CHECK_ERROR((triton_kernel<int, int*>("store_int")), mismatch, "parameter 0");
  CHECK_ERROR((triton_kernel<int*, std::int16_t>("store_int")), mismatch, "parameter 1");
  // These two have the right total size.
  CHECK_ERROR((triton_kernel<int*, int, int>("store_int")), mismatch, "parameter 2");
  CHECK_ERROR((triton_kernel<int*, int, int, tl::constant<1>>("params6")), mismatch, "parameter 3");
  // A forgotten pointer would be taken for scratch, were the hidden ones counted from the binary.
  CHECK_ERROR((triton_kernel<int*, int*>("grid_barrier")), mismatch, "parameter 4", "nothing");
  CHECK_ERROR(store_int({.block = {128}}), mismatch, "parameter 2", "0 hidden");
  CHECK_ERROR(store_int({.num_warps = 4, .shared_bytes = 0, .abi = tl::cuda::abi::triton(3, 4)}), mismatch,
              "1 hidden");
}

TEST_CASE_METHOD(cuda_rig, "the block and the cluster are checked against the binary") {
  constexpr tl::errc mismatch = tl::errc::signature_mismatch;
  CHECK_ERROR(store_int({.num_warps = 8, .shared_bytes = 0}), mismatch, "(128, 1, 1)", ".num_warps = 8",
              "(256, 1, 1)");
  CHECK_ERROR(store_int({.num_warps = 2, .shared_bytes = 0}), mismatch, "(64, 1, 1)");
  CHECK_ERROR(native_kernel<int*>("bounded", {.block = {43, 3}}), mismatch, "at most 128 threads");
  CHECK_ERROR(native_kernel<int*>("required_cluster", {.block = {32}, .cluster = {4}}), mismatch, "(2, 1, 1)",
              "(4, 1, 1)");
  const auto clustered = module_of(main_set + "cluster.cubin");
  CHECK_ERROR((tl::cuda::kernel<int*, int, int>{clustered, "cluster", {.num_warps = 4, .shared_bytes = 0}}),
              mismatch, "clusters of (4, 1, 1)");
}

TEST_CASE_METHOD(cuda_rig, "options that make no sense are refused by name") {
  constexpr tl::errc bad = tl::errc::bad_argument;
  CHECK_ERROR(store_int({}), bad, ".num_warps", ".block", "neither");
  CHECK_ERROR(store_int({.num_warps = 4, .block = {128}, .shared_bytes = 0}), bad, "both");
  CHECK_ERROR(store_int({.num_warps = 4}), bad, ".shared_bytes", "nothing");
  CHECK_ERROR(store_int({.num_warps = 0, .shared_bytes = 0}), bad, ".num_warps", "got 0");
  CHECK_ERROR(store_int({.num_warps = (1ULL << 32) + 4, .shared_bytes = 0}), bad, ".num_warps", "4294967300");
  CHECK_ERROR(store_int({.num_warps = 4, .shared_bytes = -1}), bad, ".shared_bytes", "-1");
  CHECK_ERROR(store_int({.num_warps = 4, .shared_bytes = 1ULL << 32}), tl::errc::out_of_resources,
              "4294967296");
  CHECK_ERROR(store_int({.block = {-32}}), bad, ".block", "-32");
  CHECK_ERROR(store_int({.num_warps = 4, .shared_bytes = 0, .cluster = {0}}), bad, ".cluster");
  CHECK_ERROR(store_int({.num_warps = 4, .shared_bytes = 0, .global_scratch = {128, 48}}), bad,
              ".global_scratch", "48");
  CHECK_ERROR(native_kernel<>("no_parameters", {.block = {32}, .global_scratch = {128}}), bad,
              ".global_scratch");
}

TEST_CASE_METHOD(cuda_rig, "a cubin for a family of architectures is named as one") {
  const auto code = module_of("native/sm_100f.cubin");
  CHECK_ERROR(saxpy_kernel(code, "saxpy", {.block = {64}}).load(0), tl::errc::bad_binary, "sm_100f on sm_90");
}

TEST_CASE_METHOD(cuda_rig, "a kernel that is not there is reported with those that are") {
  CHECK_ERROR(native_kernel<>("saxp"), tl::errc::kernel_not_found, "'saxp'", "saxpy", "no_parameters");
  CHECK_ERROR(native_kernel<>(""), tl::errc::kernel_not_found);
}

TEST_CASE_METHOD(cuda_rig, "an nvcc kernel has no hidden parameters and takes structs") {
  native_kernel<>("no_parameters", {.block = {4, 2, 3}})({.grid = {5}});
  CHECK(last_launch().block == gpu::dim3{4, 2, 3});
  CHECK(last_launch().arguments.empty());

  native_kernel<std::int8_t, tl::by_value<scaling>, double*>("struct_by_value")(
      {.grid = {1}}, 3, scaling{'a', 2.5, -7}, nullptr);
  const auto sent = last_launch().argument<scaling>(1);
  CHECK((sent.tag == 'a' && sent.scale == 2.5 && sent.offset == -7));

  large_block large{};
  large.values[1249] = 77;
  native_kernel<int*, tl::by_value<large_block>, int>("large_parameters")({.grid = {1}}, nullptr, large, 5);
  CHECK(last_launch().argument<large_block>(1).values[1249] == 77);
  CHECK(last_launch().argument<int>(2) == 5);
  CHECK_ERROR((native_kernel<int*, tl::by_value<scaling>, int>("large_parameters")),
              tl::errc::signature_mismatch, "5000 bytes");
}

TEST_CASE_METHOD(cuda_rig, "a fatbin is checked at once, and runs on each of its architectures") {
  const auto code = module_of("native/sm_80_sm_90.fatbin");
  CHECK_ERROR((tl::cuda::kernel<double, const float*, float*, int>{code, "saxpy", {.block = {64}}}),
              tl::errc::signature_mismatch, "parameter 0");
  const saxpy_kernel saxpy{code, "saxpy", {.block = {64}}};
  CHECK(gpu::call_count() == 0);
  for (const int device : {0, 2}) {
    saxpy({.grid = {1}, .device = device}, 2.0, nullptr, nullptr, 9);
    CHECK(last_launch().device == device);
  }
  CHECK_ERROR(saxpy.load(3), tl::errc::bad_binary, "sm_80, sm_90", "on sm_100",
              "CUDA_ERROR_NO_BINARY_FOR_GPU");
}

TEST_CASE_METHOD(cuda_rig, "PTX and compressed images are checked at load") {
  const std::string file =
      GENERATE("sm_90.ptx", "compressed.fatbin", "ptx_only.fatbin", "plain_ptx_only.fatbin");
  CAPTURE(file);
  declare_saxpy({.max_threads = 256});
  const auto code = module_of("native/" + file);

  // The opt-out does not switch off a check that can be made.
  const tl::cuda::kernel<float, const float*, float*, std::int64_t> too_wide{
      code, "saxpy", {.block = {64}, .allow_unchecked = true}};
  const tl::cuda::kernel<float, const float*, float*> too_short{code, "saxpy", {.block = {64}}};
  const tl::cuda::kernel<> absent{code, "absent", {.block = {64}}};
  CHECK(gpu::call_count() == 0);
  for (int attempt = 0; attempt < 2; ++attempt) {
    CHECK_ERROR(too_wide({.grid = {1}}, 2.0, nullptr, nullptr, 9), tl::errc::signature_mismatch, "'saxpy'",
                "parameter 3", "as loaded");
  }
  CHECK_ERROR(too_short.load(), tl::errc::signature_mismatch, "parameter 3");
  CHECK_ERROR(absent.load(), tl::errc::kernel_not_found, "'absent'");
  CHECK_ERROR((saxpy_kernel{code, "saxpy", {.block = {512}}}.load()), tl::errc::signature_mismatch,
              "at most 256");
  CHECK(gpu::launch_count() == 0);

  saxpy_kernel{code, "saxpy", {.block = {64}}}({.grid = {1}}, 2.0, nullptr, fake<float>(0x20), 9);
  CHECK(last_arguments() == numbers{0x40000000, 0, 0x20, 9});
}

TEST_CASE_METHOD(cuda_rig, "where no table can be read, a kernel runs only if the caller opts out") {
  if (test::rerun_alone()) return;
  gpu::set_driver_version(12020);
  declare_saxpy();
  const auto code = module_of("native/compressed.fatbin");
  CHECK_ERROR((saxpy_kernel{code, "saxpy", {.block = {64}}}.load()), tl::errc::bad_binary,
              "cannot be checked", "cuFuncGetParamInfo", ".allow_unchecked");
  saxpy_kernel{code, "saxpy", {.block = {64}, .allow_unchecked = true}}({.grid = {1}}, 2.0, nullptr, nullptr,
                                                                        9);
  store_int()({.grid = {1}}, nullptr, 1);
  CHECK(gpu::launch_count() == 2);
}

TEST_CASE_METHOD(cuda_rig, "too few warps for Triton's PTX are refused at load") {
  gpu::declare_kernel("vector_add", {{{0, 8}, {8, 8}, {16, 8}, {24, 4}, {32, 8}, {40, 8}}});
  using add_kernel = tl::cuda::kernel<const float*, const float*, float*, std::int32_t>;
  const auto code = module_of(main_set + "vector_add.ptx");
  CHECK_ERROR((add_kernel{code, "vector_add", {.num_warps = 2, .shared_bytes = 0}}.load()),
              tl::errc::signature_mismatch, "(128, 1, 1)", ".num_warps = 2");
  add_kernel{code, "vector_add", {.num_warps = 4, .shared_bytes = 0}}.load();
}

TEST_CASE("a required block is read only from the head of the kernel that is named") {
  const auto block_of = [](const std::string& directive) {
    return tl::detail::cuda::required_block_in(
        ".entry k2()\n.reqntid 7\n{}\n.entry k()\n" + directive + "\n{}\n.entry l()\n.reqntid 9\n{}", "k");
  };
  CHECK(block_of(".reqntid 128") == tl::grid{128});
  CHECK(block_of(".maxnreg 80\r\n.reqntid 16, 4, 2\r") == tl::grid{16, 4, 2});
  for (const char* unread : {"", ".maxntid 128", "// .reqntid 128", ".reqntid 0x80", ".reqntid 1, 2, 3, 4",
                             ".reqntid 99999999999999999999"}) {
    CAPTURE(unread);
    CHECK(block_of(unread).empty());
  }
  CHECK(tl::detail::cuda::required_block_in("", "k").empty());
}

TEST_CASE_METHOD(cuda_rig, "PTX that does not compile gives the driver's log") {
  gpu::fail_call("cuModuleLoadDataEx", CUDA_ERROR_INVALID_PTX);
  CHECK_ERROR((saxpy_kernel{module_of("native/sm_90.ptx"), "saxpy", {.block = {64}}}.load()),
              tl::errc::bad_binary, "CUDA_ERROR_INVALID_PTX", "compiler log");
}

TEST_CASE_METHOD(cuda_rig, "a borrowed function is launched and not unloaded") {
  use_device(0);
  CUmodule module = nullptr;
  CUfunction function = nullptr;
  ok(cuModuleLoadData(&module, test::read_bytes(test::fixture(main_set + "store_int.cubin")).data()));
  ok(cuModuleGetFunction(&function, module, "store_int"));
  store_kernel::borrow_unchecked(function, "mine", {.num_warps = 4, .shared_bytes = 0})({.grid = {1}},
                                                                                        nullptr, 6);
  CHECK(last_launch().function == function);
  CHECK(last_arguments() == numbers{0, 6, 0, 0});
  ok(cuModuleUnload(module));
  CHECK_ERROR(store_kernel::borrow_unchecked(nullptr, "mine", {.block = {1}}), tl::errc::bad_argument,
              "'mine'", "null");
}

TEST_CASE_METHOD(cuda_rig, "a truncated image is refused, since the driver would read past its end") {
  const std::string file = GENERATE("triton-3.6/sm_90/store_int.cubin", "triton-3.9/sm_90/store_int.cubin",
                                    "triton-3.6/sm_100/host_descriptor.cubin", "native/sm_80_sm_90.fatbin",
                                    "native/compressed.fatbin");
  const std::vector<std::byte> whole = test::read_bytes(test::fixture(file));
  REQUIRE(tl::cuda::module::try_create(whole).ok());
  // Every length near either end, where the headers are, and a sample of the rest.
  for (std::size_t length = 0; length < whole.size();
       length += length < 200 || whole.size() - length < 300 ? 1 : 97) {
    const auto code = tl::cuda::module::try_create(std::span{whole}.first(length));
    if (code.ok() || code.error().code() != tl::errc::bad_binary)
      FAIL(file << " cut to " << length << " bytes");
  }
}

TEST_CASE_METHOD(cuda_rig, "a damaged image gives an error or a kernel, and nothing worse") {
  const std::vector<std::byte> whole = test::read_bytes(test::fixture(main_set + "store_int.cubin"));
  std::mt19937 random{11};
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    std::vector<std::byte> damaged = whole;
    for (int flip = 0; flip < 4; ++flip)
      damaged[random() % damaged.size()] = static_cast<std::byte>(random());
    const auto code = tl::cuda::module::try_create(damaged);
    const bool accepted =
        code && store_kernel::try_create(*code, "store_int", {.num_warps = 4, .shared_bytes = 0});
    refused += accepted ? 0 : 1;
  }
  CHECK((refused > 0 && refused < 2000));
  CHECK(gpu::call_count() == 0);
}

TEST_CASE_METHOD(cuda_rig, "a file of another kind is refused") {
  CHECK_ERROR(module_of("triton-3.6/gfx942/store_int.hsaco"), tl::errc::bad_binary, "store_int.hsaco",
              "NVIDIA", "AMD");
  CHECK_ERROR(module_of(main_set + "store_int.json"), tl::errc::bad_binary, "a cubin, a fatbin or PTX");
}
