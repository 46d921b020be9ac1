// The stored exports of examples/function/layer.py, as headers and as manifests.
#include <filesystem>
#include <fstream>
#include <functional>
#include <map>

#include "../export/stored/format_3/biased.hpp"
#include "../export/stored/format_3/layer.hpp"
#include "made_up.hpp"

namespace function_test {
namespace {

using layer = kernels::layer<on_hip>;
using any_biased = tl::exported::function<on_hip, in<float, 2>, in<float, 1>, float, returned<float, 2>>;
using any_layer = tl::exported::function<on_hip, in<std::int32_t, 2>, float, returned<float, 2>>;
using mm_callback = tl::exported::callback<on_hip, in<float, 2>, in<float, 2>, tl::tensor_ref<float, 2>>;

template <class T>
T* element(const tl::tensor_ref<T, 2>& matrix, std::int64_t row, std::int64_t column) {
  return matrix.data + row * matrix.strides[0] + column * matrix.strides[1];
}

/// On the host, an element at a time.
void multiply(const in<float, 2>& a, const in<float, 2>& b, const tl::tensor_ref<float, 2>& out,
              ihipStream_t* stream) {
  const auto read = [](const float* address) {
    float found = 0;
    CHECK(hipMemcpy(&found, address, sizeof(found), hip_test::copy_either_way) == 0);
    return found;
  };
  REQUIRE(hipStreamSynchronize(stream) == 0);
  for (std::int64_t at = 0; at < out.shape[0] * out.shape[1]; ++at) {
    const std::int64_t row = at / out.shape[1];
    const std::int64_t column = at % out.shape[1];
    float sum = 0;
    for (std::int64_t inner = 0; inner < a.shape[1]; ++inner) {
      sum += read(element(a, row, inner)) * read(element(b, inner, column));
    }
    CHECK(hipMemcpy(element(out, row, column), &sum, sizeof(sum), hip_test::copy_either_way) == 0);
  }
}

/// A layer's tensors, and what Python would give.
struct layer_rig {
  strict_runtime runtime;
  hip_test::user_stream stream;
  device_array<float> weight{counting(32, -9)};
  device_array<float> bias{counting(4, 1)};
  device_array<std::int32_t> counts{[] {
    std::vector<std::int32_t> values(200);
    for (std::size_t index = 0; index < values.size(); ++index) {
      values[index] = static_cast<std::int32_t>(index % 11);
    }
    return values;
  }()};

  [[nodiscard]] layer make(const mm_callback& mm = multiply) const {
    return {{.bias = {bias, {4}}, .weight = {weight, {8, 4}}}, {.mm = mm}};
  }

  static floats expected(std::size_t rows, const std::array<std::size_t, 2>& strides, float scale) {
    const std::size_t width = std::max<std::size_t>(rows, 4);
    floats out(4 * width, 0);
    for (std::size_t at = 0; at < 4 * rows; ++at) {
      const std::size_t row = at / 4;
      const std::size_t column = at % 4;
      auto sum = static_cast<float>(column + 1);
      for (std::size_t inner = 0; inner < 8; ++inner) {
        sum += static_cast<float>((row * strides[0] + inner * strides[1]) % 11) *
               (static_cast<float>(4 * inner + column) - 9);
      }
      out[column * width + row] = sum * scale;
    }
    return out;
  }
};

TEST_CASE("a stored function computes on each of its paths, from its header or its manifest", "[rocm]") {
  const strict_runtime runtime;
  hip_test::need_results();
  const any_biased biased = GENERATE(true, false)
                                ? kernels::biased<on_hip>()
                                : tl::triton::load_export<any_biased>(STORED "/format_3/biased");
  CHECK(biased.name() == "biased");
  const device_array<float> x(counting(768));
  const device_array<float> bias(counting(256, 3));
  for (const std::size_t rows : {1U, 3U}) {
    for (const std::size_t columns : {1U, 5U, 64U, 65U, 256U}) {
      const device_array<float> y(rows * columns);
      biased({}, {x, {rows, columns}}, {bias, {columns}}, 0.5, {y, {rows, columns}});
      floats expected;
      for (std::size_t index = 0; index < rows * columns; ++index) {
        expected.push_back(static_cast<float>(index + index % columns + 3) / 2);
      }
      CHECK(y.read() == expected);
    }
  }
}

TEST_CASE("a stored module casts, copies, fills and calls its operator, alone or in a sequence", "[rocm]") {
  const layer_rig rig;
  hip_test::need_results();
  const layer project = rig.make();
  tl::hip::sequence step;
  const bool in_a_sequence = GENERATE(false, true);
  using strides = std::array<std::size_t, 2>;
  for (const auto& [rows, apart] : {std::pair{1U, strides{8, 1}},
                                    {3U, {8, 1}},
                                    {3U, {8, 1}},
                                    {2U, {8, 1}},
                                    {3U, {8, 1}},
                                    {5U, {8, 1}},
                                    {6U, {20, 2}},
                                    {5U, {1, 5}},
                                    {2U, {0, 1}}}) {
    const auto [layout] = project.query({}, {{rows, 8}, apart}, 2.0).results;
    const device_array<float> out(floats(layout.elements, -1));
    if (in_a_sequence) {
      step.add(project, {}, {rig.counts, {rows, 8}, apart}, 2.0, {out, layout.shape});
      step.submit(rig.stream.get());
    } else {
      project({.stream = rig.stream.get()}, {rig.counts, {rows, 8}, apart}, 2.0, {out, layout.shape});
    }
    CHECK(out.read() == layer_rig::expected(rows, apart, 2));
  }
}

TEST_CASE("a sequence keeps a function alive, and runs it as a graph while its sizes change", "[rocm]") {
  const strict_runtime runtime;
  hip_test::need_results();
  const device_array<float> x(counting(64));
  const device_array<float> y(64);
  const device_array<float> z(floats(64, 0));
  auto sum = std::make_unique<matrix_sum<>>(add_twice<>().description);
  tl::hip::sequence step;
  for (int rows = 1; rows <= 8; ++rows) {
    step.add(*sum, {}, {x, {rows, 8}}, {x, {rows, 8}}, {y, {rows, 8}});
    CHECK(!step.try_add(*sum, {}, {x, {rows, 8}}, {y, {rows, 8}}, {y, {rows, 8}}));
    step.add(*sum, {}, {x, {rows, 8}}, {y, {rows, 8}}, {z, {rows, 8}});
    CHECK(step.size() == 4);
    if (rows == 8) {
      sum.reset();
    }
    step.submit();
    CHECK(z.read()[static_cast<std::size_t>(8 * rows - 1)] == static_cast<float>(7 * (8 * rows - 1)));
  }
  CHECK((step.counters().replays >= 5 || hip_double_release() < 603));
}

TEST_CASE("held tensors come by name or from a lookup, and are checked once") {
  const layer_rig rig;
  hip_test::need_results();
  std::map<std::string, numbers> asked;
  const auto find = [&](const tl::held_tensor& wanted) {
    asked[std::string(wanted.label)].assign(wanted.shape.begin(), wanted.shape.end());
    return wanted.name == "bias" ? rig.bias.get() : rig.weight.get();
  };
  const std::string path = STORED "/format_3/layer";
  const any_layer project = GENERATE(true, false) ? layer(find, {.mm = multiply})
                                                  : tl::triton::load_export_with<any_layer>(
                                                        path, find, {{"mm", mm_callback(multiply)}});
  CHECK(asked == std::map<std::string, numbers>{{"bias", {4}}, {"weight", {8, 4}}});
  const device_array<float> out(16);
  project({}, {rig.counts, {4, 8}}, 1.0, {out, {4, 4}});
  CHECK(out.read() == layer_rig::expected(4, {8, 1}, 1));
  CHECK_ERROR(project({}, {rig.counts, {4, 8}}, 1.0, {rig.weight, {4, 4}}), tl::errc::bad_argument,
              "argument 2 'result_0'", "overlap held tensor 'weight'");

  const auto refuses = [](const layer::lookup& lookup, const char* message) {
    CHECK_ERROR(layer(lookup, {.mm = multiply}), tl::errc::bad_argument, "function 'layer': held tensor",
                message);
  };
  const numbers wrong{5};
  refuses([](const auto&) { return static_cast<void*>(nullptr); }, "got nullptr");
  refuses([](const auto&) { return address<int>(0); }, "a tensor of fp32, got one of i32");
  refuses([](const auto&) { return std::span(address<std::byte>(0), 127); },
          "'weight': expected a buffer of at least 128");
  refuses([&](const auto&) { return view_of(address(0), wrong); },
          "'weight': expected a tensor of 2 dimensions");
  CHECK_ERROR(layer({.bias = {rig.bias, {5}}, .weight = {rig.weight, {8, 4}}}, {.mm = multiply}),
              tl::errc::bad_argument, "held tensor 'bias': expected shape[0] to be 4, got 5");
  CHECK(!layer::try_create({.bias = {rig.bias, numbers{2, 2}}, .weight = {rig.weight, {8, 4}}},
                           {.mm = multiply}));
  CHECK_ERROR(tl::triton::load_export<any_layer>(path), tl::errc::bad_argument, "'bias': expected a lookup");
  CHECK_ERROR(tl::triton::load_export_with<any_layer>(path, find), tl::errc::bad_argument,
              "operator 'mm': expected a callback");
  CHECK_ERROR(rig.make(static_cast<decltype(&multiply)>(nullptr)), tl::errc::bad_argument, "operator 'mm'");
  const tl::exported::callback<on_hip, in<float, 2>> too_short([](auto, auto) {});
  CHECK_ERROR(tl::triton::load_export_with<any_layer>(path, find, {{"mm", too_short}}),
              tl::errc::signature_mismatch, "operator 'mm'");
}

TEST_CASE("an operator's error or exception ends the call, and gives the workspace back") {
  const layer_rig rig;
  hip_test::need_results();
  const device_array<float> room(1024);
  const device_array<float> out(floats(16, -1));
  one_block allocator(room.get());
  std::function<tl::status()> inside;
  const layer project = rig.make([&](auto a, auto b, auto product, ihipStream_t* stream) {
    CHECK(stream == rig.stream.get());
    multiply(a, b, product, stream);
    return inside();
  });
  const bool in_a_sequence = GENERATE(false, true);
  tl::hip::sequence step;
  const auto call = [&] {
    const layer::config launch{.stream = rig.stream.get(), .allocator = &allocator};
    if (in_a_sequence) {
      step.add(project, launch, {rig.counts, {4, 8}}, 1.0, {out, {4, 4}});
      return step.try_submit(rig.stream.get());
    }
    return project.try_launch(launch, {rig.counts, {4, 8}}, 1.0, {out, {4, 4}});
  };
  inside = [] { return tl::error(tl::errc::driver_error, "no BLAS", 7); };
  CHECK(call().error().what() == std::string("no BLAS"));
  inside = []() -> tl::status { throw std::range_error("mine"); };
  CHECK_THROWS_AS(call(), std::range_error);
  CHECK(allocator.returned == 2);
  CHECK(out.read() == floats(16, -1));

  // A callback may call the function again, and may leave the thread on another device.
  const device_array<float> inner(20);
  int depth = 0;
  inside = [&] {
    if (depth++ == 0) {
      project({.stream = rig.stream.get()}, {rig.counts, {5, 8}}, 3.0, {inner, {4, 5}});
      CHECK(hipSetDevice(1) == 0);
    }
    return tl::status();
  };
  CHECK(call().ok());
  CHECK(hipSetDevice(0) == 0);
  CHECK(out.read() == layer_rig::expected(4, {8, 1}, 1));
  CHECK(inner.read() == layer_rig::expected(5, {8, 1}, 3));
}

TEST_CASE("a stored function has its CUDA target too") {
  const tl::cuda::buffer<float> x(600);
  tl::cuda::buffer<float> y(600);
  kernels::biased<on_cuda>()({}, {x, {6, 100}}, {x, {100}}, 0.25, {y, {6, 100}});
  const cuda_double::launch last = cuda_double::launches().back();
  CHECK(last.grid[0] == 6);
  CHECK(last.argument<float>(4) == 0.25F);
}

TEST_CASE("a function's manifest and a kernel's are told apart, and damage is refused") {
  using kernel = tl::exported::kernel<on_hip, float*>;
  CHECK_ERROR(tl::triton::load_export<kernel>(STORED "/format_3/biased"), tl::errc::bad_binary,
              "expected a kernel's manifest, got a function's");
  CHECK_ERROR(tl::triton::load_export<any_biased>(STORED "/accumulate"), tl::errc::bad_binary,
              "expected a function's manifest, got a kernel's");

  const test::temp_file place("");
  const std::string folder = place.path() + ".export";
  std::filesystem::copy(STORED "/format_3/biased", folder);
  const std::string whole = test::read_text(folder + "/manifest.json");
  for (const auto& [old, with, message] : std::vector<std::array<std::string, 3>>{
           {"\"tlaunch_manifest\": 3", "\"tlaunch_manifest\": 4", "needs a later tlaunch"},
           {"\"guards\"", "\"Guards\"", "key 'guards'"},
           {"\"free_strides\"", "\"free\"", "key 'free_strides'"},
           {"\"launch\"", "\"lunch\"", "got 'lunch'"},
           {"\"index\": 0", "\"index\": 4294967296", "the number of a kernel"},
           {"\"buffer\": 0", "\"buffer\": 99", "the number of a buffer"},
           {"\"crc32\": ", "\"crc32\": 1", "checksum"}}) {
    std::string text = whole;
    REQUIRE(text.find(old) != std::string::npos);
    std::ofstream(folder + "/manifest.json") << text.replace(text.find(old), old.size(), with);
    CHECK_ERROR(tl::triton::load_export<any_biased>(folder), tl::errc::bad_binary, "manifest.json", message);
  }
  std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace function_test
