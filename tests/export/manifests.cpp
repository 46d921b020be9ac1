#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <tlaunch/triton.hpp>
#include <tuple>

#include "rig.hpp"

namespace export_test {
namespace {

namespace fs = std::filesystem;
using zeroed_total = tl::exported::zeroed<std::int32_t*>;

/// A copy of the stored export, to damage.
struct manifest_copy {
  test::temp_file name{""};
  fs::path folder = name.path() + ".d";
  std::string text = test::read_text(STORED "/accumulate/manifest.json");

  manifest_copy() { fs::copy(STORED "/accumulate", folder); }
  manifest_copy(const manifest_copy&) = delete;
  manifest_copy& operator=(const manifest_copy&) = delete;
  ~manifest_copy() { fs::remove_all(folder); }

  void replace(const std::string& old, const std::string& with) {
    REQUIRE(text.find(old) != std::string::npos);
    for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
      text.replace(at, old.size(), with);
    }
  }

  template <class Kernel = tl::exported::kernel<on_hip, zeroed_total, const std::int32_t*, std::int32_t>>
  [[nodiscard]] Kernel load() const {
    std::ofstream(folder / "manifest.json", std::ios::binary) << text;
    return tl::triton::load_export<Kernel>(folder);
  }
};

}  // namespace

TEST_CASE("a manifest resaved with CRLF and a BOM loads the same") {
  const recording_runtime runtime;
  manifest_copy copy;
  copy.replace("\n", "\r\n");
  copy.text.insert(0, "\xEF\xBB\xBF");
  copy.load()({}, nullptr, nullptr, 1000);
  CHECK(last_grid()[0] == 16);
}

TEST_CASE("a damaged manifest is refused, by what is wrong") {
  const auto [old, with, message] = GENERATE(table<std::string, std::string, std::string>({
      {"\"tlaunch_manifest\": 1", "\"tlaunch_manifest\": 4", "version 4, which needs a later tlaunch"},
      {"\"tlaunch_manifest\": 1", "\"tlaunch_manifest\": 2", "of version 1, got version 2"},
      {"\"crc32\": ", "\"crc32\": 1", "expected the checksum 1"},
      {"\"file\": \"", "\"file\": \"../", "a file beside the manifest"},
      {"\"file\": \"", "\"file\": \"gone", "cannot be read"},
      {"\"assumptions\"", "\"assumption\"", "key 'assumptions'"},
      {"\"cooperative\"", "\"Cooperative\"", "key 'cooperative'"},
      {"multiple_of", "prime", "'prime'"},
      {"\"total\"\n", "5\n", "key 'zeroes'"},
      {"n % 64", "n ^ 64", "expression"},
      {"\"hip\"", "\"cuda\"", "no hip target"},
      {"}\n", "\n", "a syntax error at line"},
  }));
  manifest_copy copy;
  copy.replace(old, with);
  CHECK_ERROR(copy.load(), tl::errc::bad_binary, "manifest.json", message);
}

TEST_CASE("a manifest refuses a C++ type that its binaries could not tell from the right one") {
  const manifest_copy copy;
  using as_float = tl::exported::kernel<on_hip, zeroed_total, const std::int32_t*, float>;
  using as_floats = tl::exported::kernel<on_hip, zeroed_total, const float*, std::int32_t>;
  using too_short = tl::exported::kernel<on_hip, zeroed_total, const std::int32_t*>;
  CHECK_ERROR(copy.load<as_float>(), tl::errc::signature_mismatch, "'n' (fp32)", "has i32");
  CHECK_ERROR(copy.load<as_floats>(), tl::errc::signature_mismatch, "'x' (*fp32)", "has *i32");
  CHECK_ERROR(copy.load<too_short>(), tl::errc::signature_mismatch, "nothing", "n: i32");
}

// test_releases.py runs this on what each release of Triton exports.
TEST_CASE("exports in $RELEASE_EXPORTS", "[.]") {
  hip_test::need_results();
  const char* const exports = std::getenv("RELEASE_EXPORTS");
  REQUIRE(exports != nullptr);
  const std::string folder = exports;
  const hip_test::strict_runtime runtime;
  std::vector<float> values(20 * 48);
  values[8 * 48 + 16] = 3;
  const tl::hip::buffer<float> x(values);
  tl::hip::buffer<float> out(517);
  const auto tile = [&]<class Backend>(Backend) {
    using kernel =
        tl::exported::kernel<Backend, std::int8_t, tl::tensor_desc<const float, 2>, float*, int, int>;
    return tl::triton::load_export<kernel>(folder + "/host_descriptor");
  };
  tile(on_hip())({.grid = {1}}, -5, {x, {20, 40}, {48, 1}}, out, 8, 16);
  const std::vector<float> found = out.to_vector();
  CHECK(found.front() == 3);
  CHECK(std::vector(found.begin() + 512, found.end()) == std::vector<float>{-5, 20, 40, 48, 1});

  for (const int device : {0, 2}) {  // sm_90, with a tensor map, and sm_80
    const tl::cuda::buffer<float> memory(20 * 48, device);
    tile(on_cuda())({.grid = {1}, .device = device}, -5, {memory, {20, 40}, {48, 1}}, nullptr, 8, 16);
    CHECK((cuda_double::launches().back().arguments[1].size() == 128) == (device == 0));
  }
  tl::triton::load_export<tl::exported::kernel<on_cuda, std::int32_t*, int, int>>(folder + "/cluster")(
      {.grid = {3}}, nullptr, 1024, 11);
  const cuda_double::launch launch = cuda_double::launches().back();
  CHECK(launch.cluster[0] * launch.cluster[1] == 4);
  CHECK(launch.grid[0] * launch.grid[1] == 12);
  CHECK(cuda_double::violations().empty());
}

}  // namespace export_test
