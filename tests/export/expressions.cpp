#include "layer_norm.hpp"
#include "rig.hpp"

namespace export_test {
namespace {

/// By way of a condition, which a launch either meets or reports.
bool holds(const std::string& expression, int n) {
  made_up made;
  made.add().conditions = {{expression}};
  return made_up::kernel(made.description).try_launch({.grid = {0}}, address<std::int32_t>(), n).ok();
}

}  // namespace

TEST_CASE("expressions compute as Python does") {
  const recording_runtime runtime;
  const auto [expression, value] = GENERATE(table<std::string, std::string>({
      {"n // 2", "-4"},
      {"n % 4", "1"},
      {"n // 3", "-3"},
      {"n % 3", "2"},
      {"7 // -2", "-4"},
      {"7 % -2", "-1"},
      {"cdiv(-n, 3)", "3"},
      {"cdiv(n, 4)", "-1"},
      {"2 + 3 * n - 1 - 1", "-21"},
      {"-n // 2", "3"},
      {"min(n, 2) * max(n, 2)", "-14"},
      {"next_power_of_2(-n) + next_power_of_2(8) + next_power_of_2(n)", "16"},
      {"not n < 0 or 5", "5"},
      {"n and 0 or n", "-7"},
      {"n < 0 or 1 // 0", "1"},
      {"(n <= -7) + (n >= -7) + (n > -7) + (n != -7)", "2"},
      {"out % 256", "0"},
  }));
  CAPTURE(expression);
  CHECK(holds("(" + expression + ") == " + value, -7));
  CHECK_FALSE(holds("(" + expression + ") != " + value, -7));
}

TEST_CASE("a condition can pin a float by its bits") {
  const recording_runtime runtime;
  auto described = kernels::layer_norm<on_hip>::describe();
  described.targets[0].variants[0].conditions = {{described.signature[5].name + ".bits == 3217031168"}};
  const tl::exported::kernel<on_hip, float*, float*, float*, float*, std::int32_t, float> pinned(described);
  float* const x = address<float>();
  CHECK(pinned.try_launch({.grid = {0}}, x, x, x, x, 1, -1.5).ok());
  CHECK_FALSE(pinned.try_launch({.grid = {0}}, x, x, x, x, 1, 1.5).ok());
}

TEST_CASE("an overflow or a division by zero meets no condition and gives no grid") {
  const recording_runtime runtime;
  for (const char* expression :
       {"1 // n", "1 % n", "cdiv(1, n)", "9223372036854775807 + 2", "4294967296 * 4294967296"}) {
    CHECK_FALSE(holds(std::string(expression) + " != 5", 0));
    CHECK_FALSE(holds("not (" + std::string(expression) + " != 5)", 0));
    made_up made;
    made.add().grid = {"1", expression, "1"};
    CHECK_ERROR(made_up::kernel(made.description)({}, nullptr, 0), tl::errc::bad_grid,
                "overflows or divides by zero");
  }
  made_up made;
  made.add();
  CHECK_ERROR(made_up::kernel(made.description)({}, nullptr, 0), tl::errc::bad_grid, "expected a grid");
}

TEST_CASE("a malformed expression is refused") {
  const std::string expression =
      GENERATE(as<std::string>(), "", "n +", "n n", "(n", "m", "n / 2", "min(n)", "1 < n < 2", "n.shape[0]",
               "99999999999999999999", std::string(100000, '('), std::string(100000, '-'));
  CHECK_ERROR(holds(expression, 1), tl::errc::bad_binary, "expression '", "expected");
}

}  // namespace export_test
