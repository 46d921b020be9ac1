// What kernels import: the arena behind their malloc, memrefCopy and the bf16 conversion.
#include <dlfcn.h>
#include <malloc.h>

#include <cstring>
#include <numeric>
#include <random>
#include <thread>

#include "libraries.hpp"
#include "runtime_probe.hpp"

namespace {

/// Runs `visit(imports)` as each program of a compiled kernel.
template <class Visit>
void inside_kernel(const tl::cpu::module& code, const tl::grid& programs, Visit visit) {
  struct adapter final : test::visitor {
    explicit adapter(Visit& function) : function_(function) {}
    void visit(const test::imports& runtime) const override { function_(runtime); }

   private:
    Visit& function_;
  };
  const adapter visitor(visit);
  const tl::cpu::kernel<const test::visitor*> probe{code, "probe", {.abi = tl::cpu::triton_cpu}};
  probe({.grid = programs}, static_cast<const test::visitor*>(&visitor));
}

std::uintptr_t address(const void* memory) { return reinterpret_cast<std::uintptr_t>(memory); }

/// A memref of bytes, with random strides that give each element a place of its own.
struct random_view {
  random_view(const std::vector<std::int64_t>& sizes, std::int64_t element_bytes, std::mt19937& random)
      : strides(sizes.size()), offset(static_cast<std::int64_t>(random() % 3)) {
    std::vector<std::size_t> order(sizes.size());
    std::iota(order.rbegin(), order.rend(), 0);
    if (random() % 4 == 0) {
      std::shuffle(order.begin(), order.end(), random);
    }
    std::int64_t span = 1;
    for (const std::size_t axis : order) {
      span += random() % 4 == 0 ? 1 : 0;
      const bool is_reversed = sizes[axis] > 0 && random() % 8 == 0;
      strides[axis] = is_reversed ? -span : span;
      offset += is_reversed ? (sizes[axis] - 1) * span : 0;
      span *= std::max<std::int64_t>(sizes[axis], 1);
    }
    bytes.resize(static_cast<std::size_t>((span + 3) * element_bytes));
    std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
    descriptor = {0, reinterpret_cast<std::int64_t>(bytes.data()), offset};
    descriptor.insert(descriptor.end(), sizes.begin(), sizes.end());
    descriptor.insert(descriptor.end(), strides.begin(), strides.end());
    unranked = {static_cast<std::int64_t>(sizes.size()), reinterpret_cast<std::int64_t>(descriptor.data())};
  }

  [[nodiscard]] std::int64_t place_of(std::int64_t element, const std::vector<std::int64_t>& sizes) const {
    std::int64_t place = offset;
    for (std::size_t axis = 0; axis < sizes.size(); element /= sizes[axis++]) {
      place += element % sizes[axis] * strides[axis];
    }
    return place;
  }

  std::vector<std::int64_t> strides;
  std::int64_t offset;
  std::vector<char> bytes;
  std::vector<std::int64_t> descriptor;
  std::array<std::int64_t, 2> unranked{};
};

}  // namespace

TEST_CASE("a million programs leave resident memory flat") {
  const auto add = test::triton_shared().kernel<float*, float*, float*, int>("vector_add");
  for (const auto& where : {tl::cpu::serial, scenario::every_executor().back()}) {
    add({.grid = {1000}, .stream = where}, nullptr, nullptr, nullptr, 0);
    const long before = test::resident_kilobytes();
    // In steps, so that a leak of 8 KB a program fails the test instead of exhausting the machine.
    for (const int programs : {10'000, 990'000}) {
      add({.grid = {programs}, .stream = where}, nullptr, nullptr, nullptr, 0);
      REQUIRE(test::resident_kilobytes() - before < 2048);
    }
  }
}

TEST_CASE("a warm launch makes no heap allocation") {
  const auto add = test::triton_shared().kernel<float*, float*, float*, int>("vector_add");
  add({.grid = {1}}, nullptr, nullptr, nullptr, 0);
  const std::size_t allocations = test::count_allocations([&] {
    for (int launch = 0; launch < 100; ++launch) {
      add({.grid = {1}}, nullptr, nullptr, nullptr, 0);
    }
    add({.grid = {10, 10}}, nullptr, nullptr, nullptr, 0);
    tl::cpu::for_each_program({10}, [](tl::program /*id*/) {});
  });
  CHECK(allocations == 0);
}

TEST_CASE("only the kernels' malloc is replaced") {
  void* const host_malloc = ::dlsym(RTLD_DEFAULT, "malloc");
  inside_kernel(test::triton_shared().code, 1, [&](const test::imports& runtime) {
    CHECK(reinterpret_cast<void*>(runtime.malloc) != host_malloc);
    CHECK(::dlsym(RTLD_DEFAULT, "malloc") == host_malloc);
    CHECK(::dlsym(RTLD_DEFAULT, "memrefCopy") == nullptr);
    CHECK(test::count_allocations([] { CHECK(std::vector<int>(100).data() != nullptr); }) > 0);
  });
}

TEST_CASE("the arena grows without moving, and each program starts it afresh") {
  std::vector<void*> firsts;
  inside_kernel(test::triton_shared().code, 3, [&](const test::imports& runtime) {
    std::mt19937 random(1);
    std::vector<std::span<char>> blocks;
    for (int index = 0; index < 100; ++index) {
      const std::size_t bytes = random() % (index % 10 == 9 ? 900'000 : 3000);
      blocks.emplace_back(static_cast<char*>(runtime.malloc(bytes)), bytes);
      std::memset(blocks.back().data(), index, bytes);
      REQUIRE(address(blocks.back().data()) % 16 == 0);
    }
    for (std::size_t index = 0; index < blocks.size(); ++index) {
      REQUIRE(std::string_view(blocks[index].data(), blocks[index].size())
                  .find_first_not_of(static_cast<char>(index)) == std::string_view::npos);
    }
    firsts.push_back(blocks[0].data());
  });
  CHECK(firsts == std::vector(3, firsts[0]));
}

TEST_CASE("the kernels' allocator keeps C's promises") {
  test::imports kept{};
  const auto code = test::triton_shared().code;
  inside_kernel(code, 1, [&](const test::imports& runtime) {
    kept = runtime;
    void* const older = runtime.malloc(64);
    void* const newest = std::memset(runtime.malloc(64), 1, 64);
    runtime.free(older);
    runtime.free(nullptr);
    runtime.free(newest);
    const auto* zeros = static_cast<const char*>(runtime.calloc(8, 8));
    CHECK(static_cast<const void*>(zeros) == newest);
    CHECK(std::count(zeros, zeros + 64, 0) == 64);
    CHECK(address(runtime.aligned_alloc(1 << 20, 1)) % (1 << 20) == 0);
    CHECK(runtime.aligned_alloc(48, 48) == nullptr);
    CHECK(runtime.malloc(~std::size_t{0}) == nullptr);
    CHECK(runtime.calloc(std::size_t{1} << 63, 2) == nullptr);
    CHECK(runtime.malloc(0) != runtime.malloc(0));
    runtime.free(std::malloc(10));
  });
  void* outside_a_launch = kept.malloc(100);
  CHECK(::malloc_usable_size(outside_a_launch) >= 100);
  kept.free(outside_a_launch);
}

TEST_CASE("a nested launch leaves the outer program's temporaries alone") {
  const auto kernels = test::triton_shared();
  inside_kernel(kernels.code, 2, [&](const test::imports& runtime) {
    auto* outer = static_cast<char*>(std::memset(runtime.malloc(10'000), 7, 10'000));
    CHECK(scenario::vector_add(kernels, {}));
    std::memset(runtime.malloc(10'000), 8, 10'000);
    CHECK(std::count(outer, outer + 10'000, 7) == 10'000);
  });
}

TEST_CASE("every program gets the same memory, whatever the grid and whatever it launches first") {
  const auto kernels = test::triton_shared();
  const auto add = kernels.kernel<float*, float*, float*, int>("vector_add");
  std::vector<void*> firsts;
  for (const tl::grid programs : {tl::grid{1}, tl::grid{4}, tl::grid{1, 3}, tl::grid{2, 1, 2}}) {
    for (const int nested : {0, 1, 2}) {
      inside_kernel(kernels.code, programs, [&](const test::imports& runtime) {
        add({.grid = {nested}}, nullptr, nullptr, nullptr, 0);
        firsts.push_back(runtime.malloc(100));
      });
    }
  }
  CHECK(firsts == std::vector(36, firsts[0]));
}

TEST_CASE("an exception gives a program's temporaries back") {
  const auto code = test::triton_shared().code;
  std::vector<void*> seen;
  const auto fail = [&](const test::imports& runtime) {
    seen.push_back(runtime.malloc(100));
    throw std::domain_error("no");
  };
  for (const int programs : {1, 2, 1}) {
    CHECK_THROWS_AS(inside_kernel(code, programs, fail), std::domain_error);
  }
  CHECK(seen == std::vector(3, seen[0]));
}

TEST_CASE("a thread's arena goes with the thread") {
  const auto code = test::triton_shared().code;
  constexpr std::size_t bytes = 64 << 20;
  const long before = test::resident_kilobytes();
  std::thread([&] {
    inside_kernel(code, 1,
                  [](const test::imports& runtime) { std::memset(runtime.malloc(bytes), 1, bytes); });
  }).join();
  CHECK(test::resident_kilobytes() - before < 32 << 10);
}

TEST_CASE("memrefCopy equals a copy of each element, for any shape and strides") {
  inside_kernel(test::triton_shared().code, 1, [](const test::imports& runtime) {
    std::mt19937 random(2);
    for (int round = 0; round < 2000; ++round) {
      std::vector<std::int64_t> sizes(random() % 5);
      std::ranges::generate(sizes, [&] { return random() % 30 == 0 ? 0 : 1 + random() % 4; });
      const std::int64_t width = std::array{1, 2, 3, 4, 8, 16}[random() % 6];
      const random_view from(sizes, width, random);
      random_view to(sizes, width, random);
      std::vector<char> expected = to.bytes;
      const auto count = std::accumulate(sizes.begin(), sizes.end(), std::int64_t{1}, std::multiplies<>());
      for (std::int64_t element = 0; element < count; ++element) {
        std::copy_n(from.bytes.begin() + from.place_of(element, sizes) * width, width,
                    expected.begin() + to.place_of(element, sizes) * width);
      }
      runtime.copy(width, &from.unranked, &to.unranked);
      CAPTURE(round);
      REQUIRE((to.bytes == expected));
    }
  });
}

TEST_CASE("the runtime rounds every kind of float to bf16 as tl::bfloat16 does") {
  inside_kernel(test::triton_shared().code, 1, [](const test::imports& runtime) {
    int wrong = 0;
    for (std::uint32_t high = 0; high <= 0xFFFF; ++high) {
      for (const std::uint32_t low : {0U, 1U, 0x7FFFU, 0x8000U, 0x8001U, 0xFFFFU}) {
        const auto value = std::bit_cast<float>(high << 16 | low);
        wrong += std::bit_cast<std::uint32_t>(runtime.to_bfloat(value)) != tl::bfloat16{value}.bits() ? 1 : 0;
      }
    }
    CHECK(wrong == 0);
  });
}

TEST_CASE("the arena tells apart the runtimes of two hidden copies of tlaunch") {
  namespace cpu = tl::detail::cpu;
  const auto link_in = [](const char* library, cpu::heap_locator locate) {
    void* const handle = ::dlopen(test::built(library).c_str(), RTLD_NOW);
    REQUIRE(handle != nullptr);
    cpu::runtime_link link;
    reinterpret_cast<void (*)(cpu::heap_locator, cpu::runtime_link*)>(::dlsym(handle, "link_runtime"))(locate,
                                                                                                       &link);
    return link;
  };
  static std::array<cpu::kernel_heap*, 2> variables{};
  const cpu::runtime_link first = link_in("cpu_first_copy", [] { return variables.data(); });
  const cpu::runtime_link second = link_in("cpu_second_copy", [] { return &variables[1]; });

  cpu::arena& arena = cpu::arena::of_this_thread();
  CHECK(&arena.variable_in(first) == variables.data());
  CHECK(&arena.variable_in(second) == &variables[1]);
}
