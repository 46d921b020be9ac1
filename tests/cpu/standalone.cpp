// Runs the scenarios under a sanitizer or an emulator:  standalone TRITON_SHARED_LIBRARY TRITON_CPU_LIBRARY
// [MODE] The modes `race` and `overrun` make a kernel misbehave, for a sanitizer to report.
#include <cstdio>
#include <string>
#include <string_view>

#include "scenarios.hpp"

#ifdef TLAUNCH_TEST_LINKED
extern "C" void vector_add();
#endif

int main(int count, char** arguments) {
  if (count < 3) {
    return 2;
  }
  const scenario::library shared{tl::cpu::module::from_file(arguments[1]), tl::cpu::triton_shared};
  const scenario::library plain{tl::cpu::module::from_file(arguments[2]), tl::cpu::triton_cpu};

  const std::string_view mode = count > 3 ? arguments[3] : "";
  if (!mode.empty()) {
    std::int32_t cell = 0;
    const auto kernel = shared.kernel<std::int32_t*, std::int32_t>(mode == "race" ? "early_return" : "peek");
    // With `early_return`, two programs add to one cell. With `peek`, each reads element 4 of 4.
    kernel({.grid = {1, 2}, .stream = tl::cpu::forced_parallel_executor()}, &cell, 4);
    return 0;
  }

  int failures = 0;
  const auto report = [&](std::string_view where, const char* name, bool is_right) {
    std::printf("%s: %s: %s\n", std::string(where).c_str(), name, is_right ? "ok" : "WRONG");
    failures += is_right ? 0 : 1;
  };
  report("triton_shared", "echo", scenario::echo(shared));
  report("triton_cpu", "echo", scenario::echo(plain));
  report("triton_shared", "narrow", scenario::narrow(shared));
  for (const tl::cpu::executor& where : scenario::every_executor()) {
    report(where.name(), "vector_add",
           scenario::vector_add(shared, where) && scenario::vector_add(plain, where));
    report(where.name(), "softmax", scenario::softmax(shared, where));
    report(where.name(), "matmul", scenario::matmul(shared, where));
    report(where.name(), "early_return", scenario::early_return(shared, where));
    report(where.name(), "num_programs",
           scenario::num_programs(shared, where) && scenario::num_programs(plain, where));
    report(where.name(), "nested", scenario::nested(shared, where));
    report(where.name(), "exception", scenario::exception(where));
#ifdef TLAUNCH_TEST_LINKED
    const auto linked =
        scenario::add_kernel::borrow_unchecked(vector_add, "add", {.abi = tl::cpu::triton_shared});
    report(where.name(), "linked", scenario::vector_add(linked, where));
#endif
  }
  return failures == 0 ? 0 : 1;
}
