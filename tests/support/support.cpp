#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "support/test.hpp"

namespace test {
namespace {
int skips = 0;
}

void skip(const std::string& reason) {
  ++skips;
#if TLAUNCH_CATCH_MAJOR >= 3
  SKIP(reason);
#else
  // Catch2 2 cannot skip. This exception ends a case without recording a failure.
  std::printf("SKIPPED: %s: %s\n", Catch::getResultCapture().getCurrentTestName().c_str(), reason.c_str());
#endif
  throw Catch::TestFailureException{};
}

bool rerun_alone() {
  constexpr const char* marker = "TLAUNCH_TEST_ALONE";
  if (std::getenv(marker) != nullptr) return false;

  std::string program = "/proc/self/exe";
  std::string filter = detail::filter_for(Catch::getResultCapture().getCurrentTestName());
  char* arguments[] = {program.data(), filter.data(), nullptr};
  pid_t child = 0;
  setenv(marker, "1", 1);
  const int spawn_error = posix_spawn(&child, program.c_str(), nullptr, nullptr, arguments, environ);
  unsetenv(marker);
  REQUIRE(spawn_error == 0);

  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  if (WIFEXITED(status) && WEXITSTATUS(status) == detail::skipped_exit_code) skip("see above");
  CHECK(status == 0);
  return true;
}

std::string fixture(std::string_view relative_path) {
  return TLAUNCH_FIXTURES "/" + std::string{relative_path};
}

std::string read_text(const std::string& path) {
  const std::ifstream file{path, std::ios::binary};
  if (!file) throw std::runtime_error{"cannot read " + path};
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::vector<std::byte> read_bytes(const std::string& path) {
  const std::string text = read_text(path);
  const auto* first = reinterpret_cast<const std::byte*>(text.data());
  return {first, first + text.size()};
}

temp_file::temp_file(std::string_view content) {
  const char* folder = std::getenv("TMPDIR");
  path_ = std::string{folder != nullptr ? folder : "/tmp"} + "/tlaunch-XXXXXX";
  const int descriptor = mkstemp(path_.data());
  if (descriptor < 0) throw std::runtime_error{"cannot create " + path_};
  close(descriptor);
  std::ofstream{path_, std::ios::binary} << content;
}

temp_file::~temp_file() { unlink(path_.c_str()); }

namespace detail {

int skipped_cases() { return skips; }

std::string filter_for(std::string_view name) {
  // The quotes keep a name that starts with a dash from being read as an option.
  std::string filter = "\"";
  for (const char c : name) {
    if (std::string_view{"\\,[]*~\""}.find(c) != std::string_view::npos) filter += '\\';
    filter += c;
  }
  return filter + '"';
}

std::string missing_text(std::string_view text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    if (text.find(part) == std::string_view::npos) {
      return "\"" + std::string{part} + "\" is missing from: " + std::string{text};
    }
  }
  return {};
}

std::string wrong_error(int code, std::string_view text, int expected_code,
                        std::initializer_list<std::string_view> parts) {
  if (code == expected_code) return missing_text(text, parts);
  return "the code is " + std::to_string(code) + ", not " + std::to_string(expected_code) + ": " +
         std::string{text};
}

void report(const std::string& problem, const char* expression, const char* file, int line) {
  INFO(file << ':' << line << ": " << expression << '\n' << problem);
  CHECK(problem.empty());
}

}  // namespace detail
}  // namespace test
