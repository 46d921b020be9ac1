// The main function of every test program: Catch2's, plus a listing for ctest and an exit code for skips.
#if TLAUNCH_CATCH_MAJOR >= 3
#include <catch2/catch_session.hpp>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/interfaces/catch_interfaces_registry_hub.hpp>
#include <catch2/interfaces/catch_interfaces_testcase.hpp>
#else
#define CATCH_CONFIG_RUNNER
#endif

#include <cstdio>

#include "support/test.hpp"

namespace {

/// Prints one call to tlaunch_case of cmake/discover_cases.cmake.
void print_case(const std::string& name, const std::string& labels) {
  std::printf("tlaunch_case([==[%s]==] [==[%s]==] [==[%s]==])\n", name.c_str(),
              test::detail::filter_for(name).c_str(), labels.c_str());
}

void list_for_ctest() {
  const auto& registry = Catch::getRegistryHub().getTestCaseRegistry();
#if TLAUNCH_CATCH_MAJOR >= 3
  for (const Catch::TestCaseInfo* info : registry.getAllInfos()) {
    std::string labels;
    for (const auto& tag : info->tags) labels += std::string{tag.original} + ';';
    if (!info->isHidden()) print_case(info->name, labels);
  }
#else
  for (const Catch::TestCase& info : registry.getAllTests()) {
    std::string labels;
    for (const std::string& tag : info.tags) labels += tag + ';';
    if (!info.isHidden()) print_case(info.name, labels);
  }
#endif
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 2 && std::string_view{argv[1]} == "--list-for-ctest") {
    list_for_ctest();
    return 0;
  }

  // A filter that matches no case is an error, and a run in which all were skipped is not.
  Catch::Session session;
#if TLAUNCH_CATCH_MAJOR >= 3
  session.configData().warnings = Catch::WarnAbout::UnmatchedTestSpec;
  session.configData().allowZeroTests = true;
#else
  session.configData().warnings = Catch::WarnAbout::NoTests;
#endif
  // Catch2's own exit code is the count of failures, which could be taken for a skip.
  if (session.run(argc, argv) != 0) return 1;
  if (test::detail::skipped_cases() == 0) return 0;
  std::printf("%d skipped, not passed\n", test::detail::skipped_cases());
  return test::detail::skipped_exit_code;
}
