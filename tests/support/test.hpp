// What every test includes: Catch2, version 2 or 3, and a few helpers.
#pragma once

#if TLAUNCH_CATCH_MAJOR >= 3
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace test {

/// Ends the current case, which ctest then reports as skipped. Don't call it inside an assertion macro.
[[noreturn]] void skip(const std::string& reason);

/// For a case that needs a process in which nothing has happened yet: `if (test::rerun_alone()) return;`.
/// It runs the current case in a new process and checks that it passes; in that process it returns false.
bool rerun_alone();

/// The path of a file under tests/fixtures.
std::string fixture(std::string_view relative_path);

std::vector<std::byte> read_bytes(const std::string& path);
std::string read_text(const std::string& path);

/// A file that is removed with this object.
class temp_file {
 public:
  explicit temp_file(std::string_view content);
  temp_file(const temp_file&) = delete;
  temp_file& operator=(const temp_file&) = delete;
  ~temp_file();

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

/// How often this thread has called malloc or one of its kin, which includes operator new.
std::size_t allocations_so_far();

/// How many heap allocations `work()` makes on this thread.
template <class Work>
std::size_t count_allocations(const Work& work) {
  const std::size_t before = allocations_so_far();
  work();
  return allocations_so_far() - before;
}

namespace detail {

inline constexpr int skipped_exit_code = 77;
int skipped_cases();

/// The command-line argument that selects the case with exactly this name.
std::string filter_for(std::string_view name);

/// Each of these returns what is wrong, or nothing.
std::string missing_text(std::string_view text, std::initializer_list<std::string_view> parts);
std::string wrong_error(int code, std::string_view text, int expected_code,
                        std::initializer_list<std::string_view> parts);
void report(const std::string& problem, const char* expression, const char* file, int line);

template <class Error, class Work, class Code, class... Parts>
std::string wrong_outcome(const Work& work, Code code, const Parts&... parts) {
  try {
    work();
  } catch (const Error& error) {
    return wrong_error(static_cast<int>(error.code()), error.what(), static_cast<int>(code), {parts...});
  }
  return "nothing was thrown";
}

}  // namespace detail
}  // namespace test

/// CHECK_ERROR(expression, code, parts...): it throws a tlaunch::error with that code, whose text has every
/// part. An expression with a comma outside parentheses needs a pair around it.
#define CHECK_ERROR(expression, ...)                                                                        \
  ::test::detail::report(                                                                                   \
      ::test::detail::wrong_outcome<::tlaunch::error>([&] { static_cast<void>(expression); }, __VA_ARGS__), \
      #expression, __FILE__, __LINE__)

/// CHECK_CONTAINS(text, parts...): the text has every part.
#define CHECK_CONTAINS(text, ...) \
  ::test::detail::report(::test::detail::missing_text(text, {__VA_ARGS__}), #text, __FILE__, __LINE__)
