// Threads, contexts, devices and processes.
#include <sys/wait.h>
#include <unistd.h>

#include <future>
#include <latch>
#include <optional>

#include "raw_driver.hpp"

namespace {

/// Two kernels of one module. Its count is separate wherever the module is loaded.
struct thread_counter {
  /// The count after a launch of `threads` more.
  [[nodiscard]] int add(int threads, tl::integer device = {}) const {
    buffer<std::int32_t> out{1, device};
    count({.grid = {threads}, .device = device});
    read({.grid = {1}, .device = device}, out);
    return value_of(out);
  }

  tl::cuda::module code = native_code();
  tl::cuda::kernel<> count{code, "no_parameters", {.block = {1}}};
  tl::cuda::kernel<std::int32_t*> read{code, "read_count", {.block = {1}}};
};

/// Runs `work` in a forked child, where an assertion would go unseen, and gives what it returns.
template <class Work>
int exit_code_of_child(const Work& work) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit([&]() noexcept { return work(); }());
  }
  REQUIRE(child > 0);
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  REQUIRE(WIFEXITED(status));
  return WEXITSTATUS(status);
}

}  // namespace

TEST_CASE("a new thread launches with no set-up", "[driver-errors]") {
  need_gpu();
  const bool is_loaded = GENERATE(false, true);
  const bool has_stream = GENERATE(false, true);
  CAPTURE(is_loaded, has_stream);
  const auto store = triton_kernel<store_kernel>("store_int");
  auto out = filled<std::int32_t>(1);
  const tl::cuda::stream stream;
  if (is_loaded) store.load();

  std::async(std::launch::async, [&] {
    store({.grid = {1}, .stream = has_stream ? stream.get() : nullptr}, out, 5);
  }).get();
  CHECK(value_of(out) == 5);
}

TEST_CASE("threads race to the first launch of a kernel with scratch", "[driver-errors]") {
  need_gpu();
  constexpr int thread_count = 8;
  const auto kernel = triton_kernel<device_descriptor_kernel>("device_descriptor");
  std::vector<tile_copy> copies;
  copies.reserve(thread_count);
  for (int index = 0; index < thread_count; ++index) copies.emplace_back(10 + index, 100'000 * index + 1);
  const std::vector<tl::cuda::stream> streams(thread_count);

  std::latch start{thread_count};
  std::vector<std::future<void>> threads(thread_count);
  for (std::size_t index = 0; index < thread_count; ++index) {
    threads[index] = std::async(std::launch::async, [&, index] {
      start.arrive_and_wait();
      for (int round = 0; round < 10; ++round) {
        copies[index].launch(kernel, {.grid = {copies[index].programs}, .stream = streams[index]});
      }
    });
  }
  for (auto& thread : threads) thread.get();
  for (const tile_copy& copy : copies) CHECK_HOLDS(copy.out, copy.expected);
}

TEST_CASE("a kernel is loaded once in each context") {
  need_gpu();
  raw::context other;
  const thread_counter counter;
  CHECK(counter.add(3) == 3);
  other.visit([&] { CHECK(counter.add(10) == 10); });
  CHECK(counter.add(3) == 6);
  other.visit([&] { CHECK(counter.add(10) == 20); });
}

TEST_CASE("a new thread launches in the context of its stream", "[driver-errors]") {
  need_gpu();
  raw::context other;
  const auto store = triton_kernel<store_kernel>("store_int");
  store.load();
  other.visit([&] {
    auto out = filled<std::int32_t>(1);
    const tl::cuda::stream stream;
    std::async(std::launch::async, [&] { store({.grid = {1}, .stream = stream}, out, 5); }).get();
    CHECK(value_of(out) == 5);
  });
}

TEST_CASE("a kernel outlives the contexts that it ran in", "[driver-errors]") {
  need_gpu();
  const thread_counter counter;
  for (int round = 0; round < 2; ++round) {  // the second context may get the address of the first
    raw::context{}.visit([&] { CHECK(counter.add(10) == 10); });
  }
  CHECK(counter.add(3) == 3);
}

TEST_CASE("naming the device leaves a thread without a context") {
  need_gpu();
  const auto store = triton_kernel<store_kernel>("store_int");
  auto out = filled<std::int32_t>(1);
  void* const context_after = std::async(std::launch::async, [&] {
                                store({.grid = {1}, .device = 0}, out, 5);
                                return raw::current_context();
                              }).get();
  CHECK(context_after == nullptr);
  CHECK(value_of(out) == 5);

  const int count = tl::device_count<cuda>();
  CHECK_ERROR(store({.grid = {1}, .device = count}, out, 6), tl::errc::bad_argument, std::to_string(count));
}

TEST_CASE("a kernel is loaded once on each device", "[two-gpus]") {
  need_gpu();
  if (tl::device_count<cuda>() < 2 || tl::properties<cuda>(1).arch != "sm_90")
    test::skip("no second sm_90 GPU");
  const thread_counter counter;
  CHECK(counter.add(3, 0) == 3);
  CHECK(counter.add(10, 1) == 10);
  CHECK(counter.add(3, 0) == 6);
}

TEST_CASE("a kernel constructed before a fork runs in the child and the parent", "[no-sanitizer]") {
  if (test::rerun_alone()) return;
  const thread_counter counter;
  constexpr int no_gpu = 255;
  const int count_in_child =
      exit_code_of_child([&] { return why_no_gpu().empty() ? counter.add(3) : no_gpu; });
  need_gpu();
  CHECK(count_in_child == 3);
  CHECK(counter.add(5) == 5);
}

TEST_CASE("a child forked after a launch gets an error, and can drop everything", "[no-sanitizer]") {
  need_gpu();
  std::optional store = triton_kernel<store_kernel>("store_int");
  std::optional out = filled<std::int32_t>(1);
  (*store)({.grid = {1}}, *out, 1);
  tl::synchronize<cuda>();

  CHECK(exit_code_of_child([&] {
          const bool launched = store->try_launch({.grid = {1}}, *out, 2).ok();
          store.reset();
          out.reset();
          return launched ? 1 : 0;
        }) == 0);
  CHECK(value_of(*out) == 1);
  (*store)({.grid = {1}}, *out, 3);
  CHECK(value_of(*out) == 3);
}
