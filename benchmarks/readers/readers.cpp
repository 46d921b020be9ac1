// Each reader at a usual size, and at ten and a hundred times that. If it is linear, then its time and its
// peak heap grow no faster than its input.
#include <malloc.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <tlaunch/cuda.hpp>
#include <tlaunch/hip.hpp>
#include <tlaunch/npu/device_print.hpp>
#include <tlaunch/triton.hpp>

#include "fuzz/choice.hpp"
#include "fuzz/synthetic.hpp"
#include "support/compare.hpp"

namespace {

namespace tl = tlaunch;
namespace fs = std::filesystem;

std::size_t heap_bytes = 0;
std::size_t peak_heap_bytes = 0;

using maker = std::function<std::string(std::size_t)>;
using reader = std::function<void(const std::string&)>;

void measure(const std::string& title, std::size_t usual, const maker& make, const reader& read) {
  bench::comparison times(title, {.rounds = 15, .calls = 1});
  for (const std::size_t count : {usual, 10 * usual, 100 * usual}) {
    const std::string input = make(count);
    const std::size_t before = peak_heap_bytes = heap_bytes;
    read(input);
    const std::size_t peak = peak_heap_bytes - before;
    times.add(std::to_string(count) + ": peak heap " + std::to_string(peak) + " B", [=] { read(input); });
  }
  times.run();
}

template <class Module>
void read_module(const std::string& bytes) {
  static_cast<void>(Module(std::as_bytes(std::span(bytes))));
}

void measure_binaries() {
  const reader hip = read_module<tl::hip::module>;
  const reader cuda = read_module<tl::cuda::module>;
  const std::string hsaco = synthetic::hsaco(10, 16);
  const std::string cubin = synthetic::cubin(10, 16);
  measure("hsaco, kernels", 10, [](std::size_t count) { return synthetic::hsaco(count, 16); }, hip);
  measure("hsaco, parameters", 32, [](std::size_t count) { return synthetic::hsaco(1, count); }, hip);
  measure("bundle, targets", 4, [&](std::size_t count) { return synthetic::bundle(hsaco, count); }, hip);
  measure("cubin, kernels", 10, [](std::size_t count) { return synthetic::cubin(count, 16); }, cuda);
  measure("cubin, parameters", 32, [](std::size_t count) { return synthetic::cubin(1, count); }, cuda);
  measure("fatbin, targets", 4, [&](std::size_t count) { return synthetic::fatbin(cubin, count); }, cuda);
}

std::string metadata(std::size_t keys) {
  return "{" + synthetic::numbered(R"("key#":1)", keys) +
         R"(,"name":"k","target":{"backend":"hip"},"triton_version":"3.6.0","num_warps":4,"shared":0})";
}

/// What loading an export does, and then what its first launch does to be able to choose a variant.
void read_export(const std::string& path) {
  using backend = tl::hip::backend;
  tl::detail::triton::manifest_reader<backend> manifest(path);
  const synthetic::choice<backend> ready(manifest.read().value(),
                                         tl::detail::signature_of<tl::argument<backend, int>>::value);
}

void measure_exports(const fs::path& folder) {
  const std::string binary = synthetic::manifest_binary();
  std::ofstream(folder / "binary", std::ios::binary) << binary;
  const auto varying = [&](std::size_t synthetic::manifest::* field) {
    return [&, field](std::size_t count) {
      synthetic::manifest shape{"binary", tl::detail::triton::crc32(binary), 1, 1, 1};
      shape.*field = count;
      const fs::path path = folder / (std::to_string(count) + ".json");
      std::ofstream(path) << shape.text();
      return path.string();
    };
  };
  measure("manifest, variants", 10, varying(&synthetic::manifest::variants), read_export);
  measure("manifest, conditions", 100, varying(&synthetic::manifest::conditions), read_export);
  measure("manifest, table rows", 100, varying(&synthetic::manifest::rows), read_export);
}

std::string print_records(std::size_t count) {
  return synthetic::repeat('\3' + synthetic::raw(std::int64_t{42}, std::uint16_t{8}) + "x = %5d\n", count);
}

void decode_records(const std::string& log) {
  std::string text;
  tl::detail::npu::print_decoder(tl::detail::byte_view(std::as_bytes(std::span(log)))).decode(text);
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
  void* memory = std::malloc(size);
  if (memory == nullptr) {
    throw std::bad_alloc();
  }
  heap_bytes += malloc_usable_size(memory);
  peak_heap_bytes = std::max(peak_heap_bytes, heap_bytes);
  return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  heap_bytes -= malloc_usable_size(memory);
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

int main() {
  const fs::path folder = fs::temp_directory_path() / ("tlaunch-readers-" + std::to_string(getpid()));
  fs::create_directory(folder);
  measure_binaries();
  measure("metadata, keys", 40, metadata,
          [](const std::string& json) { tl::triton::metadata<tl::hip::backend>::from_json(json); });
  measure_exports(folder);
  measure("NPU print, records", 8, print_records, decode_records);
  fs::remove_all(folder);
}
