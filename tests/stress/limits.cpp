// Each limit of docs/limits.md, from both sides, with little memory and processor time to spend.
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <functional>
#include <tlaunch/cuda.hpp>
#include <tlaunch/hip.hpp>
#include <tlaunch/triton.hpp>

#include "fuzz/synthetic.hpp"
#include "hip/rig.hpp"

namespace {

namespace tl = tlaunch;

constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// Sanitizers reserve terabytes of addresses, and are slow, so under them there are no caps.
void cap_this_process() {
#ifndef TLAUNCH_SANITIZED
  const std::size_t used =
      std::stoul(test::read_text("/proc/self/statm")) * static_cast<std::size_t>(getpagesize());
  const rlimit memory{used + 64 * mebibyte, used + 64 * mebibyte};
  const rlimit seconds{10, 10};
  if (setrlimit(RLIMIT_AS, &memory) != 0 || setrlimit(RLIMIT_CPU, &seconds) != 0) {
    _exit(1);
  }
#endif
}

/// What `work` comes to in a capped child: "accepted", its bad_binary message, or how it died.
std::string capped(const std::function<void()>& work) {
  const test::temp_file answer("");
  const pid_t child = fork();
  if (child == 0) {
    cap_this_process();
    std::string outcome = "accepted";
    try {
      work();
    } catch (const tl::error& error) {
      outcome = error.code() == tl::errc::bad_binary ? error.what() : "an error of another kind";
    } catch (const std::bad_alloc&) {
      outcome = "out of memory";
    }
    _exit(write(open(answer.path().c_str(), O_WRONLY), outcome.data(), outcome.size()) > 0 ? 0 : 1);
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  return status == 0 ? test::read_text(answer.path()) : "died with status " + std::to_string(status);
}

template <class Module>
std::string module_from(const std::string& bytes) {
  return capped([&] { static_cast<void>(Module(std::as_bytes(std::span(bytes)))); });
}

constexpr auto on_hip = module_from<tl::hip::module>;
constexpr auto on_cuda = module_from<tl::cuda::module>;

std::string metadata_with(const std::string& value) {
  const std::string json =
      R"({"extra":)" + value + "," + test::read_text(test::fixture("triton-3.6/gfx942/echo.json")).substr(1);
  return capped([&] { tl::triton::metadata<tl::hip::backend>::from_json(json); });
}

/// Loads the export, and launches it over an empty grid, which builds its tables and chooses a variant.
/// That opens the runtime, which a child can do only if its parent has not.
std::string export_of(synthetic::manifest shape, std::size_t padding = 0, const std::string& condition = "") {
  const std::string bytes = synthetic::manifest_binary() + std::string(padding, '\0');
  const test::temp_file binary(bytes);
  shape.binary = binary.path().substr(binary.path().rfind('/') + 1);
  shape.crc32 = tl::detail::triton::crc32(bytes);
  std::string text = shape.text();
  if (!condition.empty()) {
    text.replace(text.find("n < 0"), 5, condition);
  }
  const test::temp_file manifest(text);
  const std::string path = manifest.path() + ".json";
  REQUIRE(link(manifest.path().c_str(), path.c_str()) == 0);
  std::string outcome = capped(
      [&] { tl::triton::load_export<tl::exported::kernel<tl::hip::backend, int>>(path)({.grid = {0}}, -1); });
  unlink(path.c_str());
  return outcome;
}

}  // namespace

#ifndef TLAUNCH_SANITIZED
TEST_CASE("the memory cap bites") {
  CHECK(capped([] { static_cast<void>(synthetic::repeat("x", 65 * mebibyte)); }) == "out of memory");
}
#endif

TEST_CASE("a file past the limit is refused without being read") {
  const test::temp_file sparse("");
  REQUIRE(truncate(sparse.path().c_str(), 1024 * mebibyte + 1) == 0);
  for (const std::string& path : {sparse.path(), std::string("/dev/zero")}) {
    CHECK_CONTAINS(capped([&] { tl::hip::module::from_file(path); }), "at most 1073741824 bytes");
    CHECK_CONTAINS(capped([&] { tl::triton::metadata<tl::hip::backend>::from_file(path); }),
                   "at most 16777216 bytes");
  }
  const std::size_t size = 1024 * mebibyte + 1;
  void* unreadable = mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REQUIRE(unreadable != MAP_FAILED);
  CHECK_CONTAINS(
      capped([&] { tl::cuda::module::try_create({static_cast<std::byte*>(unreadable), size}).value(); }),
      "at most 1073741824 bytes");
  munmap(unreadable, size);
}

TEST_CASE("a binary may have 4096 targets") {
  const std::string hsaco = synthetic::hsaco(1, 1);
  const std::string cubin = synthetic::cubin(1, 1);
  CHECK(on_hip(synthetic::bundle(hsaco, 4096)) == "accepted");
  CHECK(on_cuda(synthetic::fatbin(cubin, 4096)) == "accepted");
  CHECK_CONTAINS(on_hip(synthetic::bundle(hsaco, 4097)), "at most 4096 bundle entries");
  CHECK_CONTAINS(on_cuda(synthetic::fatbin(cubin, 4097)), "at most 4096 fatbin entries");
}

TEST_CASE("a target may have 65536 kernels, or as many as ELF can number") {
  CHECK(on_hip(synthetic::hsaco(65536, 0)) == "accepted");
  CHECK(on_cuda(synthetic::cubin(65000, 0)) == "accepted");
  CHECK_CONTAINS(on_hip(synthetic::hsaco(65537, 0)), "over 65536 kernels");
}

TEST_CASE("a kernel may have 32768 parameters") {
  CHECK(on_hip(synthetic::hsaco(1, 32768)) == "accepted");
  CHECK(on_cuda(synthetic::cubin(1, 32768)) == "accepted");
  CHECK_CONTAINS(on_hip(synthetic::hsaco(1, 32769)), "32768 parameters");
  CHECK_CONTAINS(on_cuda(synthetic::cubin(1, 32769)), "at most 32768 parameters");
}

TEST_CASE("a name may have 16000 bytes") {
  CHECK(on_hip(synthetic::hsaco(1, 1, std::string(16000, 'k'))) == "accepted");
  CHECK(on_cuda(synthetic::cubin(1, 1, std::string(16000, 'k'))) == "accepted");
  CHECK_CONTAINS(on_hip(synthetic::hsaco(1, 1, std::string(16384, 'k'))), "16384 bytes");
  CHECK_CONTAINS(on_cuda(synthetic::cubin(1, 1, std::string(16384, 'k'))), "16384 bytes");
}

TEST_CASE("counts that the bytes do not back, and deep nesting, cost nothing") {
  using synthetic::packed;
  const std::string endless = synthetic::tagged('\xDD', 0xFFFF'FFFF);
  CHECK_CONTAINS(on_hip(synthetic::hsaco_with_note('\x81' + packed("amdhsa.kernels") + endless)), "corrupt");
  CHECK_CONTAINS(on_hip(synthetic::hsaco_with_table(1, endless, "k")), "corrupt");
  const std::string nested = '\x81' + packed("unknown") + std::string(500'000, '\x91');
  CHECK(on_hip(synthetic::hsaco_with_note(nested + '\0')) == "accepted");
  CHECK_CONTAINS(on_hip(synthetic::hsaco_with_note(nested)), "corrupt");
}

TEST_CASE("entries that share their bytes are refused, since each would be read again") {
  const std::string entry = synthetic::hsaco(1, 20'000);
  std::string bundle = synthetic::bundle("", 4096);
  const std::size_t header_size = (bundle.size() - 32) / 4096;
  for (std::size_t at = 32; at < bundle.size(); at += header_size) {
    synthetic::put<std::uint64_t>(bundle, at + 8, entry.size());
  }
  CHECK_CONTAINS(on_hip(bundle + entry), "overlap");

  std::string cubin = synthetic::cubin(1, 20'000);
  const std::string first_section = cubin.substr(cubin.size() - 128, 64);
  synthetic::put<std::uint16_t>(cubin, 60, 4002);
  CHECK_CONTAINS(on_cuda(cubin + synthetic::repeat(first_section, 4000)), "overlap");
}

TEST_CASE("JSON may nest 64 deep, and have 16 MiB") {
  CHECK(metadata_with(std::string(63, '[') + std::string(63, ']')) == "accepted");
  CHECK_CONTAINS(metadata_with(std::string(64, '[') + std::string(64, ']')), "at most 64 deep");
  CHECK_CONTAINS(metadata_with('"' + std::string(16 * mebibyte, 'x') + '"'), "at most 16777216 bytes");
}

TEST_CASE("an expression may nest 62 deep, and be of any length") {
  if (test::rerun_alone()) return;
  const auto with = [](const std::string& condition) {
    return export_of({.binary = {}, .conditions = 1}, 0, condition);
  };
  CHECK(with(std::string(62, '(') + "1" + std::string(62, ')')) == "accepted");
  CHECK_CONTAINS(with(std::string(63, '(') + "1" + std::string(63, ')')), "less nesting");
  CHECK(with("1" + synthetic::repeat("+1", 20'000)) == "accepted");
}

TEST_CASE("a manifest's binaries may come to 1 GiB, counting each as often as it is named") {
  if (test::rerun_alone()) return;
  CHECK(export_of({.binary = {}, .variants = 8}, mebibyte) == "accepted");
  CHECK_CONTAINS(export_of({.binary = {}, .variants = 1024}, mebibyte),
                 "at most 1073741824 bytes of binaries");
}

TEST_CASE("many conditions are not compared each with each") {
  if (test::rerun_alone()) return;
  CHECK(export_of({.binary = {}, .conditions = 40'000}) == "accepted");
}

TEST_CASE("a tuning table may call for 4194304 tests") {
  if (test::rerun_alone()) return;
  CHECK(export_of({.binary = {}, .conditions = 100, .rows = 1000}) == "accepted");
  CHECK_CONTAINS(export_of({.binary = {}, .conditions = 2048, .rows = 2049}), "at most 4194304 tests");
}
