// What a function refuses: calls, before anything is enqueued, and descriptions, when it is constructed.
#include <functional>

#include "made_up.hpp"

namespace function_test {
namespace {

/// At the end, nothing has been enqueued.
struct refusing_runtime : recording_runtime {
  using recording_runtime::recording_runtime;
  refusing_runtime(const refusing_runtime&) = delete;
  refusing_runtime& operator=(const refusing_runtime&) = delete;
  ~refusing_runtime() {
    CHECK(hip_double_launch_count() == 0);
    CHECK(hip_double_calls("hipMallocAsync") == 0);
  }
};

TEST_CASE("a wrong tensor is refused by name") {
  const refusing_runtime runtime("gfx942,gfx942");
  const matrix_sum<> sum(add_twice<>().description);
  const numbers shape{2, 8};
  const auto refuses = [&](const tl::exported::operand<on_hip, in<float, 2>>& y, const char* message) {
    CHECK_ERROR(sum({}, view_of(address(0), shape), y, {address(2), shape}), tl::errc::bad_argument,
                "tlaunch: function 'made_up': argument 1 'y': ", message);
  };
  const auto changed = [&](auto member, auto value) {
    tl::tensor_view view = view_of(address(1), shape);
    view.*member = value;
    return view;
  };
  refuses({address(1), {2, 9}}, "expected shape[1] to be N, which is 8, got 9");
  refuses({address(1), {-2, 8}}, "expected shape[0] to be 0 or more, got -2");
  refuses({address(1), {-2, -8}}, "to be 0 or more");
  refuses({address(1), numbers{16}}, "expected a tensor of 2 dimensions, got one of 1");
  refuses({address(1), shape, numbers{1}}, "expected 2 strides, got 1");
  refuses({address(1), shape, {16, 1}}, "expected a contiguous tensor, whose strides[0] is 8, got 16");
  refuses({address(1), {1LL << 32, 1LL << 32}}, "at most 2^58 elements");
  refuses({address(1), {~0ULL, 1}}, "at most 2^58 elements");
  refuses({nullptr, shape}, "got nullptr");
  refuses({address(1, 2), shape}, "a multiple of 4, got 0x700100100002");
  refuses({std::span(address(1), 15), shape}, "at least 64 bytes for its shape, got one of 60");
  refuses(changed(&tl::tensor_view::type, tl::dtype::fp16), "expected a tensor of fp32, got one of fp16");
  refuses(changed(&tl::tensor_view::device, tl::device_type::cpu), "on a hip device, got one on cpu");
  refuses(changed(&tl::tensor_view::device_index, 1), "on device 0, got one on device 1");
  refuses(view_of(address(1), {2, 8, 1}), "2 dimensions, got one of 3");

  CHECK_ERROR(sum({}, {address(0), {70000, 8}}, {address(1), {70000, 8}}, {address(9), {70000, 8}}),
              tl::errc::bad_argument, "argument 0 'x'", "M: expected 0 to 65536, got 70000");
  CHECK_ERROR(sum({.device = 1}, view_of(address(0), shape), {address(1), shape}, {address(2), shape}),
              tl::errc::bad_argument, "argument 0 'x': expected a tensor on device 1");
  CHECK_ERROR(sum({}, {address(0), shape}, {address(0), shape}, changed(&tl::tensor_view::read_only, true)),
              tl::errc::bad_argument, "argument 2 'out': expected a tensor that may be written");
  CHECK_ERROR(sum({}, {address(0), shape}, {address(0), shape}, {address(2), {8, 2}}), tl::errc::bad_argument,
              "argument 2 'out': expected the shape (2, 8), got (8, 2)");
}

TEST_CASE("sizes keep to their lists, and shapes to their expressions") {
  const refusing_runtime runtime;
  add_twice<> made;
  made.function.sizes[1] = {"N", 4, 16, {4, 16}};
  made.function.parameters[1].shape = {"M + 1", "3"};
  made.function.parameters[1].free_strides = true;
  const matrix_sum<> sum(made.description);
  CHECK_ERROR(sum.query({}, {2, 8}, {3, 3}), tl::errc::bad_argument, "size N: expected one of 4, 16, got 8");
  CHECK_ERROR(sum.query({}, {2, 4}, {2, 3}), tl::errc::bad_argument,
              "shape[0] to be M + 1, which is 3, got 2");
  CHECK_ERROR(sum.query({}, {2, 4}, {3, 4}), tl::errc::bad_argument, "shape[1] to be 3, got 4");
  CHECK_ERROR(sum.query({}, {2, 4}, {{3, 3}, {-1, 1}}), tl::errc::bad_argument, "strides[0] to be 0 or more");
  CHECK_ERROR(sum.query({}, {2, 4}, {{3, 3}, {1LL << 62, 1}}), tl::errc::bad_argument, "2^58");
  CHECK(sum.try_query({}, {2, 4}, {{3, 3}, {0, 7}}).ok());
}

TEST_CASE("results and the workspace may overlap nothing, and inputs anything") {
  const recording_runtime runtime;
  const matrix_sum<> sum(add_twice<>().description);
  const auto call = [&](std::uintptr_t out, const tl::function_config<on_hip>& launch) {
    sum(launch, {address(0, 256), {8, 8}}, {address(0, 260), {8, 8}}, {address(0, out), {8, 8}});
  };
  const auto lent = [](std::uintptr_t at, std::size_t bytes = 256) {
    return tl::function_config<on_hip>{.scratch = {address(0, at), bytes}};
  };
  CHECK_ERROR(call(4, {}), tl::errc::bad_argument, "argument 2 'out': expected memory of its own",
              "argument 0 'x'");
  CHECK_ERROR(call(512, {}), tl::errc::bad_argument, "argument 2 'out'", "argument 1 'y'");
  CHECK_ERROR(call(0, lent(512)), tl::errc::bad_argument, ".scratch: expected memory of its own", "'y'");
  CHECK_ERROR(call(0, lent(0)), tl::errc::bad_argument, ".scratch", "'out'");
  CHECK_ERROR(call(0, lent(768, 255)), tl::errc::bad_argument, ".scratch: expected 256 bytes aligned to 256");
  CHECK_ERROR(call(0, lent(784)), tl::errc::bad_argument, ".scratch: expected 256 bytes aligned to 256");
  one_block overlapping(address(0));
  one_block empty(nullptr);
  CHECK_ERROR(call(0, {.allocator = &overlapping}), tl::errc::bad_argument, ".allocator", "'out'");
  CHECK_ERROR(call(0, {.allocator = &empty}), tl::errc::out_of_resources, "256 bytes");
  CHECK(overlapping.returned == 1);
  CHECK(hip_double_launch_count() == 0);
  call(0, lent(768));
  call(516, lent(0, 4096));  // only the part that is used counts
  CHECK(hip_double_launch_count() == 4);
}

TEST_CASE("a result that is viewed as wider elements must be aligned for those") {
  const recording_runtime runtime;
  add_twice<> made;
  made.function.results = {{"out", "u8", true, 1}};
  made.path().results = {{{"4 * $0"}, {"1"}}};
  const tl::exported::function<on_hip, in<float, 2>, in<float, 2>, returned<std::uint8_t, 1>> packed(
      made.description);
  const tl::tensor_ref<float, 2> x{address(0), {2, 3}};
  CHECK_ERROR(packed({}, x, x, {address<std::uint8_t>(1, 2), {24}}), tl::errc::bad_argument,
              "argument 2 'out': expected an address that is a multiple of 4", "0x700100100002");
  CHECK(hip_double_launch_count() == 0);
  packed({}, x, x, {address<std::uint8_t>(1, 4), {24}});
  CHECK(hip_double_launch_count() == 2);
}

TEST_CASE("a fault in the last step keeps the first from being enqueued or added") {
  const refusing_runtime runtime;
  add_twice<> made;
  described::step& last = made.path().steps.back();
  tl::errc code = tl::errc::bad_argument;
  std::string message;
  SECTION("an integer that does not fit") {
    last.arguments[3].value = "$0 * 1073741824";
    message = "step 1 (ops.py:20): argument 'n': expected -2147483648 to 2147483647, got 6442450944";
  }
  SECTION("an overflow") {
    last.arguments[0].value = "$0 * 4611686018427387904";
    message = "expected no overflow or division by zero";
  }
  SECTION("a division by zero in a value that nothing uses") {
    made.path().values.emplace_back("1 // (M - 2)");
    message = "1 // (M - 2) with M = 2, N = 3";
  }
  SECTION("a grid that is too large") {
    last.grids[0][0] = "$0 * 268435456";
    code = tl::errc::bad_grid;
    message = "step 1 (ops.py:20) with M = 2, N = 3: kernel 'vector_add': grid axis x";
  }
  SECTION("a grid that overflows") {
    last.grids[0][1] = "M // (N - 3)";
    code = tl::errc::bad_grid;
    message = "overflows or divides by zero";
  }
  SECTION("no variant that fits") {
    made.target().kernels[0].targets[0].variants[0].assumptions = {
        {"out", tl::exported::assumed::multiple_of, 16}};
    message = "argument 2 'out' (*fp32): expected an address that is a multiple of 16";
  }
  SECTION("what Python raises") {
    made.path().refusal = "ValueError: too wide";
    message = "Python refuses a call with M = 2, N = 3: ValueError: too wide";
  }
  SECTION("no path") {
    made.path().guards = {{"M > 5", "ops.py:3"}, {"N > 5", "ops.py:4"}};
    made.target().paths.push_back(made.path());
    made.path().guards = {{"M <= 5", "ops.py:3"}, {"N % 2 == 0", "ops.py:7"}};
    message =
        "no path was exported for a call with M = 2, N = 3. The closest needs N % 2 == 0, from ops.py:7";
  }
  const matrix_sum<> sum(made.description);
  tl::hip::sequence step;
  const tl::tensor_ref<float, 2> x{address(0), {2, 3}, {3, 1}};
  const tl::tensor_ref<float, 2> out{address(1, 4), {2, 3}, {3, 1}};
  CHECK_ERROR(sum({}, x, x, out), code, message);
  CHECK_ERROR(step.add(sum, {}, x, x, out), code, message);
  CHECK(step.size() == 0);
}

TEST_CASE("a damaged description is refused when the function is constructed") {
  using damage = std::function<void(add_twice<>&, described::step&)>;
  const std::vector<std::pair<damage, std::string>> cases{
      {[](auto& made, auto&) { made.description.format = 4; }, "got format 4"},
      {[](auto& made, auto&) { made.description.targets.clear(); }, "no hip target"},
      {[](auto& made, auto&) { made.target().paths.clear(); }, "expected some paths"},
      {[](auto& made, auto&) { made.function.parameters[1].name = "x"; }, "each name once"},
      {[](auto& made, auto&) { made.function.parameters[0].type = "fp33"; }, "one of Triton's types"},
      {[](auto& made, auto&) { made.function.results[0].rank = ~0U; }, "at most 64 dimensions"},
      {[](auto& made, auto&) { made.function.sizes[0].name = "K"; }, "size 'K'"},
      {[](auto& made, auto&) { made.function.sizes[0].least = 70000; }, "a range that can be met"},
      {[](auto& made, auto&) { made.path().values[0] = "$1"; }, "expression '$1'"},
      {[](auto& made, auto&) { made.path().guards = {{"$0"}}; }, "expression '$0'"},
      {[](auto& made, auto&) { made.path().workspace = "x.strides[0]"; }, "expression 'x.strides[0]'"},
      {[](auto& made, auto&) { made.path().results.clear(); }, "the results"},
      {[](auto& made, auto&) { made.path().results[0].strides.pop_back(); }, "the declared ranks"},
      {[](auto& made, auto&) { made.target().kernels[0].signature[0].type = "*fp32|i8"; }, "a signature"},
      {[](auto& made, auto&) { made.target().kernels[0].targets[0].arch = "gfx950"; },
       "the one target gfx942"},
      {[](auto&, auto& step) { step.index = 1; }, "the number of a kernel"},
      {[](auto&, auto& step) { step.is_operator = true; }, "the number of an operator"},
      {[](auto&, auto& step) { step.arguments.pop_back(); }, "an argument for each"},
      {[](auto&, auto& step) { step.arguments[0].buffer = 4; }, "the number of a buffer"},
      {[](auto&, auto& step) { step.arguments[0].buffer = -2; }, "the number of a buffer"},
      {[](auto&, auto& step) { step.grids.clear(); }, "one grid"},
      {[](auto&, auto& step) { step.grids[0].pop_back(); }, "grids of 3"},
      {[](auto&, auto& step) { step.grid_of = {1}; }, "the number of a grid"},
  };
  for (const auto& [apply, message] : cases) {
    add_twice<> made;
    apply(made, made.path().steps.back());
    CHECK_ERROR(matrix_sum<>(made.description), tl::errc::bad_binary, "function 'made_up'", message);
  }
  using wrong_rank = tl::exported::function<on_hip, in<float, 2>, in<float, 1>, returned<float, 2>>;
  CHECK_ERROR(wrong_rank(add_twice<>().description), tl::errc::signature_mismatch, "at argument 1",
              "tensor_ref<const fp32, 1>");
}

TEST_CASE("a description's lengths cannot multiply the memory that it takes") {
  functions::assembler out;
  out.reserve(std::size_t{1} << 50);
  CHECK_ERROR(out.outcome.value(), tl::errc::bad_binary, "words of values and frames");

  const refusing_runtime runtime;
  add_twice<> made;
  made.target().kernels[0].signature[3].name = std::string(100'000, 'n');
  made.path().steps[0].origin = std::string(100'000, 'o');
  const tl::status refused = matrix_sum<>(made.description)
                                 .try_launch({}, {address(0), {65536, 65536}}, {address(0), {65536, 65536}},
                                             {address(1 << 20), {65536, 65536}});
  CHECK_ERROR(refused.value(), tl::errc::bad_argument, "step 0 (ooo", "argument 'nnn");
  CHECK(std::string_view(refused.error().what()).size() < 1000);
}

TEST_CASE("two operators of one name do not share a callback") {
  add_twice<> made;
  made.function.operators = {{"twin"}, {"twin"}};
  const tl::exported::callback<on_hip> nothing([](auto /*stream*/) {});
  CHECK_ERROR(matrix_sum<>(made.description, {}, {{"twin", nothing}, {"twin", nothing}}),
              tl::errc::bad_argument, "operator 'twin': expected one callback");
}

}  // namespace
}  // namespace function_test
