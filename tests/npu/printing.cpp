#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <random>

#include "rig.hpp"

namespace {

constexpr npu::abi printing{.ffts = true, .device_print = true};

template <class T>
std::string raw(T value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::string counted(const std::string& bytes) {
  return raw(static_cast<std::int16_t>(bytes.size() + 1)) + bytes + '\0';
}
std::string text_record(const std::string& format) { return '\1' + counted(format); }
std::string record(const std::string& format, float value) { return '\2' + raw(value) + counted(format); }
std::string record(const std::string& format, long long value) { return '\3' + raw(value) + counted(format); }
std::string record(const std::string& format, char value) { return '\4' + raw(value) + counted(format); }
std::string record(const std::string& format, const char* value) {
  return '\5' + counted(value) + counted(format);
}

std::vector<std::string> printed(const std::string& log, std::optional<std::uint64_t> claimed = {}) {
  transcript said;
  npu_double_set_log(log.data(), log.size(), claimed.value_or(log.size()));
  kernel_of<>("ffts print run=replay", {.abi = printing, .sink = said.sink()})({.grid = {2}});
  return said.lines;
}

using lines = std::vector<std::string>;

template <class T>
void check_like_printf(std::initializer_list<const char*> formats, std::initializer_list<T> values) {
  for (const char* format : formats) {
    for (const T value : values) {
      std::array<char, 128> expected{};
      REQUIRE(std::snprintf(expected.data(), expected.size(), format, value) > 0);
      INFO(format);
      CHECK(printed(record(format, value)) == lines{std::string("0: ") + expected.data()});
    }
  }
}

}  // namespace

TEST_CASE("device print reaches the sink block by block, and its memory is freed") {
  const rig fresh;
  transcript said;
  const auto greet =
      kernel_of<>("aic ffts print auto_map run=greet",
                  {.mix_mode = npu::mix_mode::aic, .abi = printing, .auto_map = true, .sink = said.sink()});
  greet({.grid = {2}});
  CHECK(said.lines == lines{"0: block 0\n", "1: block 1\n"});
  greet({.grid = {1000}});
  CHECK(said.lines.size() == 22);
  CHECK(npu_double_live_objects() == 1);
}

TEST_CASE("device print goes to standard output by default") {
  const rig fresh;
  const test::temp_file captured("");
  REQUIRE(std::fflush(stdout) == 0);
  const int original = dup(STDOUT_FILENO);
  std::FILE* file = std::fopen(captured.path().c_str(), "w");
  dup2(fileno(file), STDOUT_FILENO);
  const tl::status outcome = kernel_of<>("ffts print run=greet", {.abi = printing}).try_launch({.grid = {1}});
  dup2(original, STDOUT_FILENO);
  close(original);
  CHECK(std::fclose(file) == 0);
  CHECK(outcome.ok());
  CHECK(test::read_text(captured.path()) == "k, block 0:\nblock 0\n");
}

TEST_CASE("records are formatted as printf would") {
  const rig fresh;
  check_like_printf<long long>(
      {"%lld", "a %5lli b", "%-6lld|", "%06lld", "%+.3lld", "% lld", "%llu", "%#llx", "%#010llX", "%#llo"},
      {0, 42, -42, INT64_MIN});
  check_like_printf<float>({"%f", "%.2f%%", "%012.3f", "%-+9.1f|", "%e", "%.0E", "%g", "%G"},
                           {0.0F, -0.1F, 3.4e38F, 1e-7F, INFINITY});
  check_like_printf<char>({"%c", "[%3c]", "%d"}, {'x'});
  check_like_printf<const char*>({"<%s>", "%6s", "%-6.2s|"}, {"", "text", "%n%s"});
  CHECK(printed(record("%x", -1LL)) == lines{"0: ffffffff"});
  CHECK(printed(text_record("100%% ") + '\0' + '\6' + raw(0xBEEFULL) + counted("%p") + '\0') ==
        lines{"0: 100% 0xbeef"});
}

TEST_CASE("device text is never a format string") {
  const rig fresh;
  CHECK(printed(text_record("%s%n%")) == lines{"0: %s%n%"});
  CHECK(printed(record("%s %n %s", 5LL)) == lines{"0: 5 %n %s"});
  CHECK(printed(record("%n", 1.5F) + record("%f", "word") + record("%", 7LL)) == lines{"0: 1.500000word7"});
  CHECK(printed(record("%99999999999999999999d", 1LL)).at(0).size() < 300);
  CHECK(printed(record("%.999999f", 3e38F)).at(0).size() < 300);
}

TEST_CASE("a malformed or overflowing log keeps what came before") {
  const rig fresh;
  const std::string good = text_record("ok");
  const lines stopped{"0: ok", "block 0 printed a malformed record at byte 6"};
  CHECK(printed(good + '\7' + counted("x")) == stopped);
  CHECK(printed(good + '\1' + raw(std::int16_t{-1}) + "x") == stopped);
  const std::string whole = record("%s", "value");
  for (std::size_t length = 1; length < whole.size(); ++length) {
    CHECK(printed(good + whole, good.size() + length) == stopped);
  }
  CHECK(printed(good, UINT64_MAX) ==
        lines{"0: ok", "block 0 printed 18446744073709551615 bytes, but there is room for 16384"});

  std::mt19937 random(7);
  const std::string sample = record("%-08.3lld", 1LL) + record("%#12.4e", 2.0F) + whole + record("%c", 'c');
  for (int round = 0; round < 300; ++round) {
    std::string damaged = sample;
    damaged[random() % damaged.size()] = static_cast<char>(random());
    CHECK(printed(good + damaged).at(0).starts_with("0: ok"));
  }
}

TEST_CASE("a fault or a sink that throws leaks no print memory") {
  const rig fresh;
  CHECK_ERROR(kernel_of<>("ffts print run=fault", {.abi = printing})({.grid = {1}}), tl::errc::driver_error,
              "507035");
  const auto throwing = [](const npu::message&) { throw tl::error(tl::errc::bad_argument, "full"); };
  CHECK_ERROR(kernel_of<>("ffts print run=greet", {.abi = printing, .sink = throwing})({.grid = {2}}),
              tl::errc::bad_argument, "full");
}
