// One program with files built with and without exceptions. The linker meets those without first.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <exception>
#include <stdexcept>

#include "no_exceptions.hpp"
#include "rig.hpp"

namespace {

std::string scratch_cubin() { return test::fixture(main_set + "device_descriptor.cubin"); }

}  // namespace

TEST_CASE_METHOD(cuda_rig, "code without exceptions constructs, launches and gets errors as values") {
  CHECK(no_exceptions::create(test::fixture("absent"), {}).error().code() == tl::errc::bad_binary);
  CHECK(no_exceptions::create(scratch_cubin(), {.block = {128}}).error().code() ==
        tl::errc::signature_mismatch);

  const auto kernel = no_exceptions::create(scratch_cubin(), options_of("device_descriptor"));
  REQUIRE(kernel.ok());
  CHECK(no_exceptions::try_launch(*kernel, {.grid = {-1}}, 1).error().code() == tl::errc::bad_grid);
  CHECK_CONTAINS(no_exceptions::try_launch(*kernel, {.grid = {1}}, 1LL << 40).error().what(), "argument 2");
  CHECK(no_exceptions::try_launch(*kernel, {.grid = {1}}, 5).ok());
  no_exceptions::create_and_launch(scratch_cubin(), options_of("device_descriptor"), 6);
  CHECK((gpu::launch_count() == 2 && last_launch().argument<int>(2) == 6));
}

TEST_CASE_METHOD(cuda_rig, "beside it, code with exceptions still throws and still cleans up") {
  const auto kernel = no_exceptions::create(scratch_cubin(), options_of("device_descriptor")).value();
  CHECK_ERROR(kernel({.grid = {1}}, nullptr, nullptr, 1LL << 40, 1), tl::errc::bad_argument);
  CHECK_ERROR(kernel.load(9), tl::errc::bad_argument);

  // The hook throws while scratch is held and another device's context is pushed.
  tl::set_hooks([](const tl::launch_info& /*launch*/) { throw std::domain_error{"veto"}; });
  CHECK_THROWS_AS(kernel({.grid = {1}, .device = 1}, nullptr, nullptr, 1, 1), std::domain_error);
  tl::clear_hooks();
  CHECK((gpu::call_count("cuMemAllocAsync") == 1 && gpu::call_count("cuMemFreeAsync") == 1));
  CHECK((gpu::context_depth() == 0 && gpu::launch_count() == 0));
}

TEST_CASE("without exceptions, a throwing form that fails terminates") {
  constexpr int terminated = 42;
  const tl::cuda::options options = options_of("device_descriptor");
  const pid_t child = fork();
  if (child == 0) {
    std::set_terminate([] { _exit(terminated); });
    no_exceptions::create_and_launch(test::fixture("absent"), options, 1);
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  CHECK((WIFEXITED(status) && WEXITSTATUS(status) == terminated));
}
