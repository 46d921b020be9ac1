// Loading libraries, and what is refused.
#include <filesystem>
#include <random>

#include "libraries.hpp"

namespace {

tl::cpu::module from_text(std::string_view bytes) { return tl::cpu::module{std::as_bytes(std::span{bytes})}; }

std::size_t open_files() {
  return static_cast<std::size_t>(std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {}));
}

bool is_mapped(std::string_view name) {
  return test::read_text("/proc/self/maps").find(name) != std::string::npos;
}

}  // namespace

TEST_CASE("modules made from bytes are told apart, and hold no file open") {
  const std::size_t files_before = open_files();
  const scenario::library shared{from_text(test::read_text(test::built("cpu_triton_shared"))),
                                 tl::cpu::triton_shared};
  const scenario::library plain{from_text(test::read_text(test::built("cpu_triton_cpu"))),
                                tl::cpu::triton_cpu};
  CHECK(open_files() == files_before);
  CHECK(scenario::vector_add(shared, {}));
  CHECK(scenario::vector_add(plain, {}));
}

TEST_CASE("the documented compiler command makes a working library") {
  const scenario::library by_hand{tl::cpu::module::from_file(test::built("cpu_by_hand")),
                                  tl::cpu::triton_shared};
  CHECK(scenario::vector_add(by_hand, {}));
  CHECK(scenario::matmul(by_hand, {}));
  CHECK(test::count_allocations([&, add = by_hand.kernel<float*, float*, float*, int>("vector_add")] {
          add({.grid = {100}}, nullptr, nullptr, nullptr, 0);
        }) == 0);
}

TEST_CASE("a rebuilt file is read again while its old version is loaded") {
  const test::temp_file file{test::read_text(test::built("cpu_triton_shared"))};
  const scenario::library before{tl::cpu::module::from_file(file.path()), tl::cpu::triton_shared};
  std::filesystem::remove(file.path());
  std::filesystem::copy_file(test::built("cpu_triton_cpu"), file.path());
  const scenario::library after{tl::cpu::module::from_file(file.path()), tl::cpu::triton_cpu};
  CHECK(scenario::num_programs(before, {}));
  CHECK(scenario::num_programs(after, {}));
}

TEST_CASE("a bare file name is in the current folder") {
  const auto folder = std::filesystem::current_path();
  std::filesystem::current_path(TLAUNCH_CPU_BUILT);
  CHECK(tl::cpu::module::try_from_file("libcpu_triton_cpu.so").ok());
  std::filesystem::current_path(folder);
}

TEST_CASE("a library is unloaded with its last kernel") {
  {
    const auto add = test::triton_shared().kernel<const float*, const float*, float*, int>("vector_add");
    CHECK(is_mapped("libcpu_triton_shared.so"));
    CHECK(scenario::vector_add(add, scenario::every_executor().back()));
  }
  CHECK_FALSE(is_mapped("libcpu_triton_shared.so"));
}

TEST_CASE("only the library's own functions are kernels") {
  CHECK_ERROR(test::triton_cpu().kernel<>("add"), tl::errc::kernel_not_found, "'add'", "vector_add", "echo");
  CHECK_ERROR(test::triton_cpu().kernel<>("not_a_function"), tl::errc::kernel_not_found);
  for (const char* name : {"expf", "malloc", "memrefCopy", "tlaunch_cpu_heap_v1", ""}) {
    CHECK_ERROR(test::triton_shared().kernel<>(name), tl::errc::kernel_not_found);
  }
}

TEST_CASE("an unresolved import is named") {
  const std::string path = test::built("cpu_without_runtime");
  CHECK_ERROR(tl::cpu::module::from_file(path), tl::errc::bad_binary, path, "memrefCopy",
              "tlaunch_add_cpu_library");
  std::string bytes = test::read_text(path);
  bytes.replace(bytes.find("memrefCopy"), 10, "nowhere_fn");
  CHECK_ERROR(from_text(bytes), tl::errc::bad_binary, "cannot be loaded: undefined symbol: nowhere_fn");
}

TEST_CASE("what is not a shared library for this processor is refused") {
  const std::string fixtures = TLAUNCH_CPU_FIXTURES;
  const std::string own = fixtures + "/" + tl::properties<tl::cpu::backend>().arch;
  const std::string other = fixtures + (own.ends_with("x86_64") ? "/aarch64" : "/x86_64");
  const auto refused = [](const std::string& path, std::string_view why, std::string_view more = "") {
    CHECK_ERROR(tl::cpu::module::from_file(path), tl::errc::bad_binary, path, why, more);
  };
  refused(own + "/vector_add.o", "an object file", "tlaunch_add_cpu_library");
  refused(own + "/softmax.s", "assembly text", "tlaunch_add_cpu_library");
  refused(other + "/vector_add.o", "another processor");
  refused(test::fixture("triton-3.6/gfx942/vector_add.hsaco"), "an AMD GPU");
  refused(own + "/absent.so", "cannot be read");
  refused(own, "cannot be read");
  CHECK_ERROR(from_text(""), tl::errc::bad_binary, "0 bytes");
}

TEST_CASE("a truncated library is refused, not mapped") {
  const std::string whole = test::read_text(test::built("cpu_triton_shared"));
  std::mt19937 random(7);
  for (int round = 0; round < 200; ++round) {
    const std::size_t length = round < 70 ? static_cast<std::size_t>(round) : random() % whole.size();
    CHECK_ERROR(from_text(std::string_view(whole).substr(0, length)), tl::errc::bad_binary);
  }
}
