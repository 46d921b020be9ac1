// What only a test double can show: failures, allocations, lifetimes and devices.
#include <cstdlib>

#include "platforms.hpp"

namespace steps {
namespace {

/// While it lives, adds up what the double itself allocates in one of its entry points.
template <auto Entry>
class allocations_in {
 public:
  template <class Driver>
  allocations_in(const Driver& driver, std::size_t& total) : entry_(const_cast<Driver&>(driver).*Entry) {
    sum = &total;
    real = entry_;
    if (real == nullptr) return;
    entry_ = [](auto... arguments) {
      int outcome = 0;
      *sum += test::count_allocations([&] { outcome = real(arguments...); });
      return outcome;
    };
  }
  allocations_in(const allocations_in&) = delete;
  allocations_in& operator=(const allocations_in&) = delete;
  ~allocations_in() { entry_ = real; }

 private:
  using function = std::remove_reference_t<decltype(std::declval<tl::detail::gpu::api&>().*Entry)>;
  static inline function real = nullptr;
  static inline std::size_t* sum = nullptr;
  function& entry_;
};

}  // namespace

TEMPLATE_TEST_CASE("whichever driver call fails, nothing leaks and the next steps are right", "[double]",
                   GRAPH_PLATFORMS) {
  const auto varied = [](int index) {
    return step{{.what = kind::needs_scratch, .value = index},
                {.what = kind::store, .out = 1, .in = 0, .programs = index == 3 ? 0 : 1, .value = index},
                {.what = TestType::kinds == kind_count ? kind::cluster : kind::store, .out = 2},
                {.what = TestType::kinds == kind_count ? kind::pdl : kind::store, .out = 3, .in = 2},
                {.what = kind::store, .out = 1, .in = 0, .value = index, .how = route::callback},
                {.scratch = source::allocator, .how = route::workspace},
                {.what = kind::host_descriptor, .out = 4, .in = 3, .value = index}};
  };
  int reported = 0;
  for (int successes = 0;; ++successes) {
    rig<TestType> rig;
    tl::sequence<typename TestType::backend> sequence;
    rig.add(sequence, varied(0));  // loads the kernels
    sequence.discard();

    TestType::fail_after(successes);
    bool has_failed = false;
    for (int index = 0; index < 4; ++index) {
      try {
        rig.submit(sequence, varied(index));
      } catch (const tl::error&) {
        has_failed = true;
        sequence.discard();
      }
    }
    const std::string failed_call = rig.platform.end_failure();
    if (failed_call.empty()) break;
    CAPTURE(successes, failed_call);
    rig.platform.may_leak = failed_call.ends_with("FreeAsync");
    if (has_failed) {
      ++reported;
      rig.start_over();
    }
    rig.submit(sequence, varied(3));
    rig.submit(sequence, varied(4));
    CHECK_LIKE_PLAIN(rig);
  }
  CHECK(reported >= 4);
}

TEMPLATE_TEST_CASE("a warm step allocates nothing", "[double]", GRAPH_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  std::array<step, 3> lists{chain(), chain(),
                            step{{.what = static_cast<kind>(TestType::usable_kinds() - 1)}}};
  lists[1].push_back({.what = kind::host_descriptor});
  lists[1].push_back({.what = kind::needs_scratch, .scratch = source::lent});
  lists[1].push_back({.what = kind::needs_scratch, .scratch = source::allocator});
  lists[1].push_back({.what = kind::needs_scratch, .scratch = source::driver});
  lists[1].push_back({.programs = 0});
  lists[1].push_back({.how = route::callback});
  lists[1].push_back({.scratch = source::allocator, .how = route::workspace});
  lists[1].push_back({.how = route::workspace});
  const auto run_all = [&] {
    for (const std::size_t index : {0U, 0U, 1U, 1U, 2U, 1U}) {
      for (call& each : lists[index]) ++each.value;
      rig.add(sequence, lists[index]);
      sequence.submit(rig.stream(1));
    }
  };
  run_all();
  run_all();
  rig.start_over();
  TestType::only_check_launches();
  const std::uint64_t patches = sequence.counters().patches;
  using api = tl::detail::gpu::api;
  const auto& driver = *tl::detail::opened<typename TestType::backend::driver_>::get().value();
  std::size_t by_the_double = 0;
  const allocations_in<&api::graph_set_kernel_node> patching(driver, by_the_double);
  const allocations_in<&api::graph_launch> launching(driver, by_the_double);
  const allocations_in<&api::allocate_async> allocating(driver, by_the_double);
  const allocations_in<&api::allocate_from_pool> pooling(driver, by_the_double);
  const allocations_in<&api::free_async> freeing(driver, by_the_double);
  const std::size_t in_all = test::count_allocations(run_all);
  CHECK(in_all == by_the_double);
  CHECK((sequence.counters().patches > patches) == TestType::has_graphs());
}

TEMPLATE_TEST_CASE("a sequence holds at most eight graphs, and lets go of kernels that it has left behind",
                   "", GRAPH_PLATFORMS) {
  rig<TestType> rig;
  tl::sequence<typename TestType::backend> sequence;
  for (int index = 0; index < 100; ++index) {
    rig.drop_kernels();
    rig.submit(sequence, numbered_list(0));
    rig.submit(sequence, numbered_list(0));
    REQUIRE(TestType::live_graphs() <= 8);
    REQUIRE(TestType::live_modules() <= 9);
  }
  CHECK(sequence.counters().rebuilds <= 8 * (200 / 64 + 1));
  rig.drop_kernels();
  sequence = {};
  CHECK(TestType::live_graphs() == 0);
  CHECK(TestType::live_modules() == 0);
}

TEST_CASE("the ROCm release is the one that was asked for, and from 6.3 a step is one graph launch") {
  rig<on_hip_double> rig;
  REQUIRE(hip_double_release() == hip_test::expected_release());
  tl::hip::sequence sequence;
  for (int value = 0; value < 4; ++value) rig.submit(sequence, chain(value));
  const bool has_graphs = hip_double_release() >= 603;
  CHECK(hip_double_calls("hipModuleLaunchKernel") == (has_graphs ? 3 : 12));
  CHECK(hip_double_calls("hipGraphLaunch") == (has_graphs ? 3 : 0));
  CHECK(hip_double_calls("hipGraphExecKernelNodeSetParams") == (has_graphs ? 2 : 0));
  CHECK(hip_double_pending() >= 12);  // nothing has waited
  CHECK_LIKE_PLAIN(rig);
}

TEST_CASE("on HIP each launch goes to the device that it was added on") {
  const on_hip_double platform;
  const auto store = on_hip_double::load<tl::hip::kernel<int*, int>>(kind::store);
  std::array out{tl::hip::buffer<int>{1, 0}, tl::hip::buffer<int>{1, 1}};
  tl::hip::sequence sequence;
  for (int value = 0; value < 3; ++value) {
    for (const int device : {0, 1}) {
      auto& target = out.at(static_cast<std::size_t>(device));
      REQUIRE(hipSetDevice(device) == 0);
      sequence.add(store, {.grid = {1}}, target, value);
      REQUIRE(hipSetDevice(1 - device) == 0);
      sequence.submit();
      CHECK(hip_test::last_launch().device == device);
      CHECK(target.to_vector().at(0) == value);
    }
    sequence.add(store, {.grid = {1}, .device = 0}, out[0], 10 + value);
    sequence.add(store, {.grid = {1}, .device = 1}, out[1], 20 + value);
    sequence.submit();
    CHECK(out[0].to_vector().at(0) == 10 + value);
    CHECK(out[1].to_vector().at(0) == 20 + value);
    int current = -1;
    REQUIRE(hipGetDevice(&current) == 0);
    CHECK(current == 0);
  }
  CHECK(counts_of(sequence) == if_graphs<on_hip_double>({4, 2, 2, 5}));
}

TEST_CASE("on an NPU each launch goes to the device that it was added on") {
  const on_npu_double platform;
  const auto add = on_npu_double::load<tl::npu::kernel<const float*, const float*, float*, int>>(kind::add);
  tl::npu::set_device(1);
  tl::npu::buffer<float> x{std::vector<float>{3}};
  tl::npu::sequence sequence;
  sequence.add(add, {.grid = {1}}, x, x, x, 1);
  tl::npu::set_device(0);
  sequence.submit();
  CHECK(tl::npu::current_device() == 0);
  CHECK(x.to_vector().at(0) == 6);
}

TEST_CASE("on CUDA a sequence has one pool for its workspace, and does without if that fails") {
  rig<on_cuda_double> rig;
  const std::string entry =
      GENERATE(as<std::string>{}, "", "cuMemPoolCreate", "cuMemPoolSetAttribute", "cuMemAllocFromPoolAsync");
  const bool fails = !entry.empty();
  if (fails) cuda_double::fail_call(entry, CUDA_ERROR_OUT_OF_MEMORY);
  tl::cuda::sequence sequence;
  for (int programs = 1; programs <= 3; ++programs) {
    rig.submit(sequence, {{.programs = programs, .how = route::workspace}}, programs % lane_count);
  }
  CHECK(cuda_double::launch_count() == 6);
  CHECK(cuda_double::call_count("cuMemAllocAsync") == (fails ? 1 : 0));
  CHECK(cuda_double::call_count("cuMemFreeAsync") == 3);
  CHECK(cuda_double::live().pools == 1);
}

TEST_CASE("an empty launch does not choose a context for a thread that has none") {
  const on_cuda_double platform;
  const auto store = on_cuda::load<store_kernel>(kind::store);
  const tl::cuda::stream stream{1};
  buffer<int> out{1, 1};
  tl::cuda::sequence sequence;
  sequence.add(store, {.grid = {0}}, out, 1);
  CHECK(raw::current_context() == nullptr);
  sequence.add(store, {.grid = {1}, .stream = stream}, out, 2);
  sequence.submit(stream);
  CHECK(cuda_double::launches().at(0).device == 1);
}

TEST_CASE("in a graph a PDL kernel has a programmatic edge, and scratch that nothing else uses") {
  const on_cuda_double platform;
  const auto needing_scratch = [](bool pdl) {
    return edited_kernel<device_descriptor_kernel>("device_descriptor",
                                                   [&](tl::cuda::options& options) { options.pdl = pdl; });
  };
  const auto ordinary = needing_scratch(false);
  const auto early = needing_scratch(true);
  tl::cuda::sequence sequence;
  for (int round = 0; round < 2; ++round) {
    for (const auto* kernel : {&ordinary, &early, &early, &ordinary}) {
      sequence.add(*kernel, {.grid = {2}}, nullptr, nullptr, 0, 0);
    }
    sequence.submit();
  }
  const auto launches = cuda_double::launches(4);
  REQUIRE(launches.size() == 4);
  for (std::size_t index = 1; index < 4; ++index) {
    CHECK(launches[index].from_graph);
    CHECK(launches[index].pdl == (index < 3));
    for (std::size_t earlier = 0; earlier < index && index < 3; ++earlier) {
      CHECK(std::abs(launches[index].argument<std::int64_t>(4) -
                     launches[earlier].argument<std::int64_t>(4)) >= 2 * scratch_per_block);
    }
  }
}

TEST_CASE("a cluster or cooperative node is never switched off") {
  rig<on_cuda_double> rig;
  tl::cuda::sequence sequence;
  const kind what = GENERATE(kind::cluster, kind::nvcc_cluster, kind::cooperative_cluster);
  for (const int programs : {1, 1, 0, 0}) rig.submit(sequence, {{}, {.what = what, .programs = programs}});
  CHECK(counts_of(sequence) == counts{2, 0, 2, 2});
  CHECK(cuda_double::call_count("cuGraphNodeSetEnabled") == 0);
}

TEST_CASE("before CUDA 12.3 a PDL kernel gets an ordinary edge") {
  if (test::rerun_alone()) return;
  cuda_double::set_driver_version(12020);
  rig<on_cuda_double> rig;
  tl::cuda::sequence sequence;
  for (int round = 0; round < 2; ++round) rig.submit(sequence, {{}, {.what = kind::pdl, .out = 2, .in = 0}});
  CHECK(cuda_double::launches().back().from_graph);
  CHECK_FALSE(cuda_double::launches().back().pdl);
  CHECK_LIKE_PLAIN(rig);
}

}  // namespace steps
