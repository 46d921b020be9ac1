// A signature against __CCE_KernelArgSize, in ELF files laid out as Ascend's linker does.
#include <elf.h>

#include <cstdlib>

#include "rig.hpp"

namespace {

template <class T>
std::string bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// A binary with no code, which records these sizes under these symbols.
std::string recording(const std::vector<std::pair<std::string, std::uint32_t>>& symbols) {
  using namespace std::string_literals;
  std::string names = "\0.strtab\0.symtab\0__CCE_KernelArgSize\0"s;
  std::string table = bytes_of(Elf64_Sym{});
  std::string sizes;
  for (const auto& [symbol, size] : symbols) {
    const auto name = static_cast<Elf64_Word>(names.size());
    table += bytes_of(Elf64_Sym{name, ELF64_ST_INFO(STB_WEAK, STT_OBJECT), 0, 3, sizes.size(), 4});
    names += symbol + '\0';
    sizes += bytes_of(size);
  }
  std::string body;
  std::string sections = bytes_of(Elf64_Shdr{});
  const auto add = [&](Elf64_Word name, Elf64_Word type, const std::string& content) {
    sections +=
        bytes_of(Elf64_Shdr{name, type, 0, 0, sizeof(Elf64_Ehdr) + body.size(), content.size(), 0, 0, 1, 0});
    body += content;
  };
  add(1, SHT_STRTAB, names);
  add(9, SHT_SYMTAB, table);
  add(17, SHT_NOTE, sizes);
  Elf64_Ehdr header{};
  std::memcpy(header.e_ident, ELFMAG "\2\1\1", 7);
  header.e_type = ET_EXEC;
  header.e_machine = 0x1029;
  header.e_shoff = sizeof header + body.size();
  header.e_shentsize = sizeof(Elf64_Shdr);
  header.e_shnum = 4;
  header.e_shstrndx = 1;
  return bytes_of(header) + body + sections;
}

template <class... P>
bool fits(const std::string& binary, const npu::options& options = {}, const char* name = "k") {
  return npu::kernel<P...>::try_create(module_of(binary), name, options).ok();
}

}  // namespace

TEST_CASE("a signature must come to the size that the binary records") {
  const std::string entry_point = GENERATE("k", "k_mix_aic", "k_mix_aiv");
  const std::string binary = recording({{"k_other__", 8}, {"k__longer", 8}, {entry_point + "__", 56}});
  CHECK(fits<float*, float*>(binary));
  CHECK(fits<float*, float*, int>(binary));  // it takes the padding's place
  CHECK(fits<float*, float*, float*>(binary, {.abi = {}}));
  CHECK_FALSE(fits<float*>(binary));
  CHECK_FALSE(fits<float*, float*>(binary, {.abi = {}}));
  CHECK_ERROR((npu::kernel<float*, float*, std::int64_t>{module_of(binary), "k", {}}),
              tl::errc::signature_mismatch, "'k'", "56 bytes", "(*fp32, *fp32, i64)", "makes 64",
              ".allow_unchecked");
  CHECK(fits<float*>(binary, {.allow_unchecked = true}));
  CHECK(fits<float*>(binary, {}, "unrecorded"));
}

TEST_CASE("a kernel may or may not declare the pointers that follow the grid") {
  const npu::options later{.abi = {.ffts = true, .print_slot = true}};
  for (const std::uint32_t size : {40U, 44U, 48U, 56U, 64U}) {
    CAPTURE(size);
    CHECK(fits<float*>(recording({{"k__", size}}), later) == (size >= 44 && size <= 56));
  }
}

TEST_CASE("a kernel built for the sanitizer takes one pointer more") {
  if (test::rerun_alone()) return;
  setenv("TRITON_ENABLE_SANITIZER", "1", 1);
  CHECK(fits<float*>(recording({{"k__", 56}})));
  CHECK_FALSE(fits<float*>(recording({{"k__", 64}})));
}

TEST_CASE("a damaged record of sizes is never read out of bounds") {
  const std::string intact = recording({{"k__", 48}});
  std::size_t refused = 0;
  for (std::size_t at = 0; at < intact.size(); ++at) {
    std::string damaged = intact;
    damaged[at] = '\xFF';
    refused += fits<float*>(damaged) ? 0U : 1U;
    CHECK(fits<float*>(intact.substr(0, at + 1)));
  }
  CHECK((refused >= sizeof(std::uint32_t) && refused < 16));  // damage elsewhere mostly hides the record
}
