// Calls of functions that are described by hand: what they launch, and where their workspace comes from.
#include <thread>

#include "made_up.hpp"

namespace function_test {
namespace {

/// The parameter at that offset in the launch that came `back` before the last.
template <class T>
T sent(std::size_t offset, std::size_t back = 0) {
  return kernarg_at<T>(offset, *hip_double_launch(hip_double_launch_count() - 1 - back));
}

TEST_CASE("a function's launches compute its result, wherever the workspace comes from", "[rocm]") {
  const strict_runtime runtime;
  hip_test::need_results();
  const matrix_sum<> sum(add_twice<>().description);
  const hip_test::user_stream stream;
  const device_array<float> x(counting(3000));
  const device_array<float> y(counting(3000, 5));
  const device_array<float> room(3000);
  one_block allocator(room.get());
  const auto [rows, columns] = GENERATE(std::pair{3UL, 1000UL}, std::pair{1UL, 1UL}, std::pair{7UL, 33UL});
  for (const tl::function_config<on_hip>& launch : {tl::function_config<on_hip>{.stream = stream.get()},
                                                    {.stream = stream.get(), .scratch = {room.get(), 12000}},
                                                    {.stream = stream.get(), .allocator = &allocator}}) {
    const device_array<float> out(floats(3000, -1));
    sum(launch, {x, {rows, columns}}, {y, {rows, columns}}, {out, {rows, columns}});
    floats expected(3000, -1);
    for (std::size_t index = 0; index < rows * columns; ++index) {
      expected[index] = static_cast<float>(3 * index + 10);
    }
    CHECK(out.read() == expected);
  }
  CHECK(allocator.requests == std::vector{4 * rows * columns});
  CHECK(allocator.returned == 1);
}

TEST_CASE("kernels' scratch is taken with the workspace, aligned and apart from the temporaries", "[rocm]") {
  const strict_runtime runtime;
  hip_test::need_results();
  made_up<> made;
  made.function = {{{"n", "i32", false}}, {{"n", 1, 8}}, {{"out", "i32", true, 1}}};
  made.add_kernel("store_int", {{"out", "*i32"}, {"first", "i32"}});
  const std::string binary = test::read_text(test::fixture("native/scratch_gfx942.hsaco"));
  auto& variant = made.target().kernels[0].targets[0].variants[0];
  variant.symbol = "through_scratch";
  variant.binary = {binary};
  variant.options.num_warps = 2;
  variant.options.global_scratch = {512, 4096};
  made.path() = {.results = {{{"128 * n"}, {"1"}}}, .temporaries = {{"0", "512"}}, .workspace = "512"};
  made.launch(0, {in_buffer(2), value("0")});
  made.launch(0, {in_buffer(1), value("5")}, "n");
  const tl::exported::function<on_hip, std::int32_t, returned<std::int32_t, 1>> reverse(made.description);
  const device_array<std::int32_t> out(384);
  const device_array<std::byte> room(reverse.query({}, 3).workspace_bytes);
  one_block allocator(room.get());

  reverse({.allocator = &allocator}, 3, {out, {384}});
  const std::vector<std::int32_t> found = out.read();
  CHECK(found[0] == 5 + 127);
  CHECK(found[383] == 5 + 256);
  REQUIRE(allocator.requests == std::vector{reverse.query({}, 3).workspace_bytes});
  const auto* const scratch = sent<std::byte*>(16);
  CHECK(reinterpret_cast<std::uintptr_t>(scratch) % 4096 == 0);
  CHECK(scratch >= room.get() + 512);
  CHECK(scratch + 1536 <= room.get() + allocator.requests[0]);
}

TEST_CASE("a captured function replays, even once it is destroyed", "[rocm]") {
  strict_runtime runtime;
  runtime.expect_captured_code();
  hip_test::need_results();
  const hip_test::user_stream stream;
  const device_array<float> x(counting(8));
  const device_array<float> room(8);
  const device_array<float> out(floats(8, 0));
  const bool lends = GENERATE(false, true);
  auto sum = std::make_unique<matrix_sum<>>(add_twice<>().description);
  auto graph = std::make_unique<hip_test::user_graph>(stream, [&] {
    (*sum)({.stream = stream.get(),
            .scratch = lends ? tl::scratch_buffer(room.get(), 32) : tl::scratch_buffer()},
           {x, {2, 4}}, {x, {2, 4}}, {out, {2, 4}});
  });
  sum.reset();
  CHECK(out.read() == floats(8, 0));
  CHECK(graph->replay(stream) == 0);
  CHECK(out.read() == floats{0, 3, 6, 9, 12, 15, 18, 21});
  graph.reset();
  // A graph cannot unload code itself: that happens when the next module comes or goes.
  matrix_sum<>(add_twice<>().description).load();
}

TEST_CASE("a tensor may be given in any of its spellings") {
  const recording_runtime runtime;
  const matrix_sum<> sum(add_twice<>().description);
  const tl::hip::buffer<float> buffer(64);
  const int rows = 2;
  const std::size_t columns = 8;
  const numbers shape{2, 8};
  const tl::tensor_ref<float, 2> out{address(2), {2, 8}, {8, 1}};
  const auto launches = [&](const tl::exported::operand<on_hip, in<float, 2>>& x, const void* data) {
    sum({}, x, {address(1), shape}, out);
    CHECK(sent<const void*>(0, 1) == data);
    CHECK(sent<int>(24) == 16);
  };
  launches({address(3), {rows, columns}}, address(3));
  launches({address<const float>(3), {rows, 8}, {columns, 1}}, address(3));
  launches({buffer, std::array{2, 8}}, buffer.data());
  launches({buffer.slice(48), shape, numbers{8, 1}}, buffer.data() + 48);
  launches({std::span(address(3), 16), std::span(shape)}, address(3));
  launches(view_of(address(4), shape), address(4));
  launches({view_of(address(4), {16}), {2, 8}}, address(4));
  launches(tl::tensor_ref<float, 2>{address(5), {2, 8}}, address(5));

  SECTION("the stride of an axis of size 1 means nothing, and nor does an empty tensor's address") {
    sum({}, {address(0), {1, 8}, {77, 1}}, {address(1), {1, 8}}, {address(2), {1, 8}, {0, 1}});
    const std::size_t before = hip_double_launch_count();
    sum({}, {nullptr, {0, 8}, {3, 3}}, {nullptr, {0, 8}}, {nullptr, {0, 8}, {5, 5}});
    CHECK(hip_double_launch_count() == before);
  }
}

TEST_CASE("a query gives the results' layouts and the workspace, with no driver") {
  const recording_runtime runtime;
  const matrix_sum<> sum(add_twice<>().description);
  const auto needs = sum.query({}, {3, 50}, numbers{3, 50});
  const auto [out] = needs.results;
  CHECK(out.shape == std::array<std::int64_t, 2>{3, 50});
  CHECK(out.strides == std::array<std::int64_t, 2>{50, 1});
  CHECK(out.elements == 150);
  CHECK(needs.workspace_bytes == 600);
  CHECK(std::get<0>(sum.query({}, {{0, 5}, {5, 1}}, view_of(nullptr, {0, 5})).results).elements == 0);
  CHECK_ERROR(sum.query({}, {3, 50}, {3, 51}), tl::errc::bad_argument, "argument 1 'y'", "got 51");
  CHECK(hip_double_calls(nullptr) == 0);
}

TEST_CASE("a result's strides choose among paths with the same guards") {
  const recording_runtime runtime;
  add_twice<> made;
  made.target().paths.push_back(made.path());
  made.path().workspace = "4 * $0 + 256";
  described::path& first = made.target().paths.front();
  first.results[0].strides = {"1", "M"};
  first.steps.pop_back();
  const matrix_sum<> sum(made.description);

  const auto needs = sum.query({}, {2, 3}, {2, 3});
  CHECK(std::get<0>(needs.results).strides == std::array<std::int64_t, 2>{1, 2});
  CHECK(needs.workspace_bytes == 24 + 256);
  sum({}, {address(0), {2, 3}}, {address(1), {2, 3}}, {address(2), {2, 3}, {1, 2}});
  CHECK(hip_double_launch_count() == 1);
  sum({}, {address(0), {2, 3}}, {address(1), {2, 3}}, {address(2), {2, 3}});
  CHECK(hip_double_launch_count() == 3);
  CHECK_ERROR(sum({}, {address(0), {2, 3}}, {address(1), {2, 3}}, {address(2), {2, 3}, {4, 1}}),
              tl::errc::bad_argument, "argument 2 'out': expected the strides (1, 2), got (4, 1)");
}

TEST_CASE("each launch gets the variant that fits, with that variant's grid") {
  const recording_runtime runtime;
  made_up<> made;
  made.function = {{{"x", "fp32", true, {"n"}}}, {{"n", 1, 1LL << 40}}, {{"out", "fp32", true, 1}}};
  made.add_vector_add("vector_add_small");
  made.target().kernels[0].targets[0].variants[0].assumptions = {
      {"x", tl::exported::assumed::multiple_of, 16}, {"x", tl::exported::assumed::under_2gib}};
  made.add_variant("vector_add");
  made.path().results = {{{"n"}, {"1"}}};
  described::step& step = made.launch(0, {in_buffer(0), in_buffer(0, "4 * n"), in_buffer(1), value("n")});
  step.grids = {{"2", "1", "1"}, {"1", "1", "1"}};
  step.grid_of = {1, 0};
  const tl::exported::function<on_hip, in<float, 1>, returned<float, 1>> call(made.description);
  const auto grid_for = [&](const tl::exported::operand<on_hip, in<float, 1>>& x, int count) {
    call({}, x, {address(1 << 14), {count}});
    return last_grid()[0];
  };
  CHECK(grid_for({address(0), {16}}, 16) == 1);
  CHECK(sent<float*>(8) == address(0, 64));
  CHECK(grid_for({address(0, 4), {16}}, 16) == 2);
  CHECK(grid_for({address(0), {1 << 29}}, 1 << 29) == 2);
  CHECK(grid_for({std::span(address(0), 1 << 29), {16}}, 16) == 2);
  CHECK(grid_for({address(0), {16}}, 16) == 1);
}

TEST_CASE("scalars reach a kernel in its own types") {
  const recording_runtime runtime;
  made_up<> made;
  made.function.parameters = {{"n", "i32", false}, {"eps", "fp32", false}};
  made.add_kernel(
      "layer_norm",
      {{"out", "*fp32"}, {"x", "*fp32"}, {"w", "*fp32"}, {"b", "*fp32"}, {"n", "i32"}, {"eps", "fp32"}});
  const described::argument none = value("0");
  made.launch(0, {none, none, none, none, value("-n // 2"), value("eps")});
  made.launch(0, {none, none, none, none, value("7"), value("0xc004000000000000")});
  const tl::exported::function<on_hip, std::int32_t, float> call(made.description);
  call({}, std::size_t{5}, 1e-6);
  CHECK(sent<int>(32, 1) == -3);
  CHECK(sent<float>(36, 1) == 1e-6F);
  CHECK(sent<float>(36) == -2.5F);
  call({}, 5, 1e300);
  CHECK(sent<float>(36, 1) == std::numeric_limits<float>::infinity());
  CHECK_ERROR(call({}, 1LL << 31, 1.0), tl::errc::bad_argument,
              "argument 0 'n': expected -2147483648 to 2147483647, got 2147483648");
  CHECK_ERROR(call({}, ~0ULL, 1.0), tl::errc::bad_argument, "argument 0 'n'", "got 18446744073709551615");
}

TEST_CASE("each device takes its own target") {
  const recording_runtime runtime("gfx942,gfx1100,gfx90a");
  add_twice<> made;
  made.add_target("gfx1100");
  made.describe_target();
  made.path().steps.pop_back();
  const matrix_sum<> sum(made.description);
  const auto call = [&](int device) {
    sum({.device = device, .scratch = {address(3), 256}}, {address(0), {1, 1}}, {address(1), {1, 1}},
        {address(2), {1, 1}});
  };
  sum.load(1);
  const long loaded = hip_double_calls("hipModuleLoadData");
  call(1);
  CHECK(hip_double_calls("hipModuleLoadData") == loaded);
  CHECK(hip_double_launch_count() == 1);
  CHECK(hip_test::last_launch().device == 1);
  call(0);
  CHECK(hip_double_launch_count() == 3);
  CHECK_ERROR(call(2), tl::errc::bad_binary, "'made_up'", "device 2's gfx90a, got code for gfx942, gfx1100");
  CHECK_ERROR(sum.load(2), tl::errc::bad_binary, "gfx90a");
}

TEST_CASE("a warm call or add allocates nothing, whatever its sizes") {
  const strict_runtime runtime("gfx942");
  const matrix_sum<> sum(add_twice<>().description);
  const hip_test::user_stream stream;
  tl::hip::sequence step;
  hip_double_set_mode(hip_double::mode::discard);
  const auto work = [&](int rows) {
    const tl::function_config<on_hip> launch{.stream = stream.get(), .scratch = {address(3), 1 << 20}};
    sum(launch, {address(0), {rows, 9}}, {address(1), {rows, 9}}, {address(2), {rows, 9}});
    step.add(sum, {}, {address(0), {rows, 9}}, {address(1), {rows, 9}}, {address(2), {rows, 9}});
    step.discard();
    static_cast<void>(sum.query({}, {rows, 9}, {rows, 9}));
  };
  work(1);
  const std::size_t allocations = test::count_allocations([&] {
    for (int rows = 2; rows < 200; ++rows) {
      work(rows);
    }
  });
  CHECK(allocations == 0);
}

TEST_CASE("threads call one function at once, each with its own arguments") {
  const recording_runtime runtime;
  const matrix_sum<> sum(add_twice<>().description);
  constexpr std::size_t calls = 300;
  std::vector<std::thread> threads;
  for (std::uintptr_t rows = 1; rows <= 4; ++rows) {
    threads.emplace_back([&sum, rows] {
      for (std::size_t done = 0; done < calls; ++done) {
        sum({.scratch = {address(40 + rows), 4096}}, {address(10 + rows), {rows, 5}},
            {address(rows), {rows, 5}}, {address(20 + rows), {rows, 5}});
      }
    });
  }
  for (std::thread& thread : threads) {
    thread.join();
  }
  REQUIRE(hip_double_launch_count() == 8 * calls);
  for (std::size_t back = 0; back < 8 * calls; ++back) {
    const auto rows = static_cast<std::uintptr_t>(sent<int>(24, back) / 5);
    const bool is_first = sent<float*>(0, back) == address(10 + rows);
    REQUIRE(sent<float*>(8, back) == address(rows));
    REQUIRE(sent<float*>(is_first ? 16 : 0, back) == address(40 + rows));
  }
}

TEST_CASE("hooks see a function's launches, and may call it again") {
  const recording_runtime runtime;
  const matrix_sum<> sum(add_twice<>().description);
  const auto call = [&](int rows) {
    sum({}, {address(0), {rows, 1}}, {address(1), {rows, 1}}, {address(2), {rows, 1}});
  };
  call(1);
  std::vector<int> seen;
  tl::set_hooks([&](const tl::launch_info& launch) {
    CHECK(launch.arguments[3].name == "n");
    seen.push_back(launch.arguments[3].as<int>());
    if (seen.size() == 1) {
      call(9);
    }
  });
  call(4);
  tl::clear_hooks();
  CHECK(seen == std::vector{4, 9, 9, 4});
  CHECK(sent<int>(24) == 4);
  CHECK(sent<int>(24, 1) == 4);
}

TEST_CASE("an operator gets a null address for an empty tensor") {
  const recording_runtime runtime;
  add_twice<> made;
  made.function.operators = {{"use", {{"temporary", "fp32", true, 1}, {"column", "fp32", true, 1}}}};
  made.path().steps.push_back({true, 0, {{3, "0", {"$0"}, {"1"}}, {2, "4", {"M"}, {"N"}}}});
  using vector = tl::tensor_ref<float, 1>;
  std::vector<float*> seen;
  const tl::exported::callback<on_hip, vector, vector> use(
      [&](vector temporary, vector column, auto /*stream*/) { seen = {temporary.data, column.data}; });
  const matrix_sum<> sum(made.description, {}, {{"use", use}});
  sum({}, {nullptr, {0, 8}}, {nullptr, {0, 8}}, {nullptr, {0, 8}});
  CHECK(seen == std::vector<float*>{nullptr, nullptr});
  sum({.scratch = {address(3), 256}}, {address(0), {1, 8}}, {address(0), {1, 8}}, {address(1), {1, 8}});
  CHECK(seen == std::vector{address(3), address(1, 4)});
}

TEST_CASE("memory is given back on the call's device, wherever a callback leaves the thread") {
  const recording_runtime runtime("gfx942,gfx942");
  struct : tl::scratch_allocator {
    void* allocate(const tl::scratch_request& /*request*/) override { return address(3); }
    void deallocate(void* /*memory*/, const tl::scratch_request& /*request*/) noexcept override {
      static_cast<void>(hipGetDevice(&devices.emplace_back(-1)));
    }
    std::vector<int> devices;
  } allocator;
  add_twice<> made;
  made.target().kernels[0].targets[0].variants[0].options.global_scratch = {128, 128};
  made.function.operators = {{"leave"}};
  made.path().steps.push_back({true, 0});
  const tl::exported::callback<on_hip> leave([](auto /*stream*/) { CHECK(hipSetDevice(1) == 0); });
  const matrix_sum<> sum(made.description, {}, {{"leave", leave}});
  const tl::tensor_ref<float, 2> x{address(0), {2, 3}};
  const bool in_a_sequence = GENERATE(false, true);
  tl::hip::sequence step;
  for (int turn = 0; turn < 3; ++turn) {
    if (in_a_sequence) {
      step.add(sum, {.allocator = &allocator}, x, x, {address(1), {2, 3}});
      step.submit();
    } else {
      sum({.allocator = &allocator}, x, x, {address(1), {2, 3}});
    }
    CHECK(hipSetDevice(0) == 0);
  }
  CHECK(allocator.devices == std::vector(in_a_sequence ? 9 : 3, 0));
}

TEST_CASE("a failed driver call ends a function's call with its error, and leaks nothing") {
  for (long successes = 0;; ++successes) {
    const recording_runtime runtime;
    const matrix_sum<> sum(add_twice<>().description);
    const auto call = [&] {
      return sum.try_launch({}, {address(0), {1, 1}}, {address(1), {1, 1}}, {address(2), {1, 1}});
    };
    REQUIRE(tl::device_count<on_hip>() == 1);
    hip_double_fail(nullptr, successes, 719);
    const tl::status outcome = call();
    const char* const struck = hip_double_end_failure();
    if (struck == nullptr || std::string_view(struck) == "hipFreeAsync") {
      CHECK(outcome.ok());
      static_cast<void>(struck == nullptr ? 0 : hipFree(sent<void*>(0)));
      break;
    }
    INFO(struck);
    CHECK((outcome.ok() || outcome.error().driver_code() == 719));
    CHECK((outcome.ok() || std::string_view(struck) == "hipModuleLaunchKernel" ||
           hip_double_launch_count() == 0));
    CHECK(call().ok());
  }
}

TEST_CASE("CUDA: descriptors and kernels' scratch lie in the workspace") {
  made_up<on_cuda> made;
  made.function = {
      {{"x", "fp32", true, {"M", "N"}}}, {{"M", 1, 4096}, {"N", 1, 64}}, {{"out", "fp32", true, 1}}};
  made.add_kernel("device_descriptor", {{"out", "*fp32"}, {"x", "*fp32"}, {"rows", "i32"}, {"cols", "i32"}});
  made.add_kernel(
      "host_descriptor",
      {{"tag", "i8"}, {"desc", "tensordesc<fp32, 2>"}, {"out", "*fp32"}, {"row", "i32"}, {"col", "i32"}});
  made.path() = {.results = {{{"517"}, {"1"}}},
                 .temporaries = {{"256", "2048 * cdiv(M, 16)"}},
                 .workspace = "256 + 2048 * cdiv(M, 16)"};
  made.launch(0, {in_buffer(2), in_buffer(0), value("M"), value("N")}, "cdiv(M, 16)");
  made.launch(1, {value("1"), {2, "0", {"M", "N"}, {"N", "1"}}, in_buffer(1), value("0"), value("0")});
  const tl::exported::function<on_cuda, in<float, 2>, returned<float, 1>> tiles(made.description);
  const tl::cuda::buffer<float> x(48 * 32);
  tl::cuda::buffer<float> out(517);
  const std::size_t temporaries = 256 + 3 * 2048;
  CHECK(tiles.query({}, {48, 32}).workspace_bytes == temporaries + 512);
  tl::cuda::buffer<std::byte> room(temporaries + 512);
  cuda_double::reset();

  CHECK_ERROR(tiles({}, {x, {48, 30}}, {out, {517}}), tl::errc::bad_argument, "step 1 (ops.py:20)", "'desc'",
              "a multiple of 16 bytes");
  CHECK_ERROR(tiles({.scratch = room.slice(0, temporaries)}, {x, {48, 32}}, {out, {517}}),
              tl::errc::bad_argument, ".scratch: expected 6912 bytes");
  cuda_double::fail_call("cuTensorMapEncodeTiled", CUDA_ERROR_INVALID_VALUE);
  CHECK(!tiles.try_launch({.scratch = room}, {x, {48, 32}}, {out, {517}}));
  CHECK(cuda_double::launch_count() == 0);
  CHECK(cuda_double::allocations().empty());

  const bool lends = GENERATE(false, true);
  const bool in_a_sequence = GENERATE(false, true);
  const tl::function_config<on_cuda> launch{.scratch = lends ? room : tl::scratch_buffer()};
  tl::cuda::sequence step;
  for (int turn = 0; turn < 4; ++turn) {
    const std::size_t first = cuda_double::launch_count();
    if (in_a_sequence) {
      step.add(tiles, launch, {x, {48, 32}}, {out, {517}});
      step.submit();
    } else {
      tiles(launch, {x, {48, 32}}, {out, {517}});
    }
    const auto launches = cuda_double::launches(first);
    REQUIRE(launches.size() == 2);
    const auto* const temporary = launches[0].argument<const std::byte*>(0);
    const auto* const scratch = launches[0].argument<const std::byte*>(4);
    CHECK(cuda_double::decode_tensor_map(launches[1].arguments[1]).base == temporary);
    CHECK((temporary == room.data() + 256) == lends);
    CHECK(scratch != nullptr);
    CHECK((scratch == temporary - 256 + temporaries || (in_a_sequence && !lends)));
  }
  CHECK(cuda_double::violations().empty());
}

}  // namespace
}  // namespace function_test
