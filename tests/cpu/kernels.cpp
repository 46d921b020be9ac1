// Compiled kernels: their results, and how their parameters reach them.
#include <dlfcn.h>

#include <array>
#include <utility>

#include "libraries.hpp"

extern "C" void vector_add();  // from the static library

namespace {

using i32 = std::int32_t;
using i64 = std::int64_t;

std::vector<double> received;

/// In triton-cpu's convention.
template <class... Scalar>
void record_scalars(Scalar... values, i32 id_x, i32 id_y, i32 id_z, i32 count_x, i32 count_y, i32 count_z) {
  received = {static_cast<double>(values)...};
  for (const i32 number : {id_x, id_y, id_z, count_x, count_y, count_z}) {
    received.push_back(number);
  }
}

template <std::size_t Index, std::size_t FloatEvery>
using scalar_at = std::conditional_t<Index % FloatEvery == FloatEvery - 1, double, i64>;

/// Launches as Python does: with a signature and a frame that were built at run time.
template <std::size_t FloatEvery, std::size_t... Index>
void check_run_time_signature(std::index_sequence<Index...> /*indices*/) {
  namespace detail = tl::detail;
  constexpr std::uint32_t count = sizeof...(Index);
  CAPTURE(count, FloatEvery);
  std::vector<detail::slot> slots;
  std::vector<detail::word> words;
  std::vector<double> expected;
  for (std::uint32_t index = 0; index != count; ++index) {
    const bool is_float = index % FloatEvery == FloatEvery - 1;
    expected.push_back(is_float ? index + 0.5 : -1.0 - index);
    words.push_back(is_float ? std::bit_cast<detail::word>(expected.back()) : ~detail::word{index});
    slots.push_back({.type = is_float ? tl::dtype::fp64 : tl::dtype::i64,
                     .size = 8,
                     .alignment = 8,
                     .position = index,
                     .first_word = index});
  }
  void (*function)(scalar_at<Index, FloatEvery>..., i32, i32, i32, i32, i32, i32) =
      record_scalars<scalar_at<Index, FloatEvery>...>;
  const auto entry =
      detail::cpu::entry::borrow(function, "record", {.abi = tl::cpu::triton_cpu}, {slots, count}).value();
  for (const std::array<double, 6> last : {std::array<double, 6>{0, 0, 0, 1, 1, 1}, {1, 2, 3, 2, 3, 4}}) {
    const tl::grid programs{static_cast<int>(last[3]), static_cast<int>(last[4]), static_cast<int>(last[5])};
    entry->launch({.grid = programs}, {words.data(), nullptr, nullptr}).value();
    expected.resize(count);
    expected.insert(expected.end(), last.begin(), last.end());
    CHECK(received == expected);
  }
}

template <std::size_t FloatEvery, std::size_t... Count>
void check_run_time_signatures() {
  (check_run_time_signature<FloatEvery>(std::make_index_sequence<Count>{}), ...);
}

struct memref {
  const void* allocated;
  const void* data;
  i64 offset;
};

void take_descriptor(i64 rank, const memref* base, i64 shape, i64 stride, bool pads_with_nan,
                     i32 narrow_shape, i64 stride_again, i32 count_x, i32, i32, i32 id_x, i32, i32) {
  const auto put = [](auto... values) { received = {static_cast<double>(values)...}; };
  put(rank, *static_cast<const float*>(base->data), base->allocated == base->data, base->offset, shape,
      stride, pads_with_nan, narrow_shape, stride_again, count_x, id_x);
}

void throw_from_third(i32 id_x, i32, i32, i32, i32, i32) {
  if (id_x == 2) {
    throw std::domain_error("third");
  }
}

}  // namespace

TEST_CASE("triton-shared's kernels match their references under every executor") {
  const auto kernels = test::triton_shared();
  for (const auto& where : scenario::every_executor()) {
    CAPTURE(std::string(where.name()));
    CHECK(scenario::vector_add(kernels, where));
    CHECK(scenario::softmax(kernels, where));
    CHECK(scenario::matmul(kernels, where));
    CHECK(scenario::early_return(kernels, where));
    CHECK(scenario::num_programs(kernels, where));
  }
}

TEST_CASE("triton-cpu's kernels match their references under every executor") {
  const auto kernels = test::triton_cpu();
  for (const auto& where : scenario::every_executor()) {
    CAPTURE(std::string(where.name()));
    CHECK(scenario::vector_add(kernels, where));
    CHECK(scenario::num_programs(kernels, where));
  }
}

TEST_CASE("every type of parameter arrives, in registers and on the stack") {
  CHECK(scenario::echo(test::triton_shared()));
  CHECK(scenario::echo(test::triton_cpu()));
}

TEST_CASE("a kernel's own conversions to bf16 and fp16 round once") {
  CHECK(scenario::narrow(test::triton_shared()));
}

TEST_CASE("a kernel may have no parameters") {
  CHECK(test::triton_shared().kernel<>("no_parameters").try_launch({.grid = {3, 2}}).ok());
}

TEST_CASE("signatures built at run time work on both sides of every size of call") {
  check_run_time_signatures<1000, 0, 1, 2, 4, 5, 7, 8, 12, 13, 24, 25, 64, 65, 256>();
  check_run_time_signatures<1, 1, 8, 9, 14, 15>();
  check_run_time_signatures<3, 3, 30, 264>();
}

TEST_CASE("more parameters than the largest call holds are refused") {
  const std::vector<tl::detail::slot> slots(300, {.type = tl::dtype::i64, .size = 8, .alignment = 8});
  CHECK_ERROR(tl::detail::cpu::entry::create(test::triton_cpu().code, "echo", {.abi = tl::cpu::triton_cpu},
                                             {slots, 1})
                  .value(),
              tl::errc::out_of_resources, "at most 256");
}

TEST_CASE("a descriptor is passed as its plain fields, and is checked") {
  alignas(16) const float values[8] = {2.5F};
  const auto kernel = tl::cpu::kernel<tl::tensor_desc<const float, 1>>::borrow_unchecked(
      take_descriptor, "tile", {.abi = tl::cpu::triton_shared});
  kernel({.grid = {4}}, {values, {8}, {1}, tl::padding::nan});
  CHECK(received == std::vector<double>{0, 2.5, 1, 0, 8, 1, 1, 8, 1, 4, 3});
  CHECK_ERROR(kernel({.grid = {1}}, {values + 1, {7}, {1}}), tl::errc::bad_argument, "'tile'",
              "multiple of 16");
}

TEST_CASE("triton-cpu's convention takes no descriptor, not even in a tuple") {
  using descriptor = tl::tensor_desc<const float, 1>;
  constexpr tl::cpu::options options{.abi = tl::cpu::triton_cpu};
  CHECK_ERROR(tl::cpu::kernel<descriptor>::borrow_unchecked(take_descriptor, "tile", options),
              tl::errc::signature_mismatch, "argument 0", "triton-cpu");
  CHECK_ERROR(
      (tl::cpu::kernel<int, std::tuple<int, descriptor>>::borrow_unchecked(take_descriptor, "tile", options)),
      tl::errc::signature_mismatch, "argument 1", "triton-cpu");
}

TEST_CASE("a kernel linked into the program runs, and leaks nothing") {
  const auto add = scenario::add_kernel::borrow_unchecked(vector_add, "add", {.abi = tl::cpu::triton_shared});
  for (const auto& where : scenario::every_executor()) {
    CHECK(scenario::vector_add(add, where));
  }
  CHECK(test::count_allocations([&] { add({.grid = {100}}, nullptr, nullptr, nullptr, 0); }) == 0);
}

TEST_CASE("a function borrowed from a library uses that library's runtime, and keeps it loaded") {
  // The second has a STATIC runtime, as this program does.
  void* handle = ::dlopen(test::built(GENERATE("cpu_triton_shared", "cpu_linked_again")).c_str(), RTLD_NOW);
  REQUIRE(handle != nullptr);
  const auto add = scenario::add_kernel::borrow_unchecked(::dlsym(handle, "vector_add"), "add",
                                                          {.abi = tl::cpu::triton_shared});
  ::dlclose(handle);
  CHECK(scenario::vector_add(add, {}));
  CHECK(test::count_allocations([&] { add({.grid = {100}}, nullptr, nullptr, nullptr, 0); }) == 0);
}

TEST_CASE("an exception from a compiled function reaches the caller") {
  const auto kernel =
      tl::cpu::kernel<>::borrow_unchecked(throw_from_third, "fails", {.abi = tl::cpu::triton_cpu});
  for (const auto& where : scenario::every_executor()) {
    CHECK_THROWS_AS(kernel({.grid = {9}, .stream = where}), std::domain_error);
  }
}

TEST_CASE("a compiled kernel must name its ABI, take no struct, and exist") {
  const auto code = test::triton_cpu().code;
  CHECK_ERROR(scenario::add_kernel(code, "vector_add", {}), tl::errc::bad_argument, "'vector_add'", "abi",
              "triton_shared", "triton_cpu");
  CHECK_ERROR((tl::cpu::kernel<int, tl::by_value<memref>>(code, "echo", {.abi = tl::cpu::triton_cpu})),
              tl::errc::signature_mismatch, "argument 1", "struct");
  CHECK_ERROR(tl::cpu::kernel<>::borrow_unchecked(nullptr, "none", {.abi = tl::cpu::triton_cpu}),
              tl::errc::bad_argument, "null");
}

TEST_CASE("another processor is refused in so many words") {
  CHECK_ERROR(tl::detail::cpu::plan_call({"riscv64"}, tl::cpu::triton_cpu, {}).value(), tl::errc::bad_binary,
              "x86-64 and AArch64", "C++ function");
}
