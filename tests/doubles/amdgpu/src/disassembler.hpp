// LLVM's disassembler. It is opened on first use and by name, so that a process whose ROCm has brought this
// version of LLVM does not get a second copy.
#pragma once

#include <dlfcn.h>

#include <amdgpu.hpp>
#include <span>
#include <string>

namespace amdgpu {

class disassembler {
 public:
  disassembler(const std::string& processor, unsigned wave_size) {
    for (const char* part : {"TargetInfo", "TargetMC", "Disassembler"}) {
      find<void()>(std::string{"LLVMInitializeAMDGPU"} + part)();
    }
    const std::string features = "+wavefrontsize" + std::to_string(wave_size);
    context_ = find<void*(const char*, const char*, const char*, void*, int, void*, void*)>(
        "LLVMCreateDisasmCPUFeatures")("amdgcn-amd-amdhsa", processor.c_str(), features.c_str(), nullptr, 0,
                                       nullptr, nullptr);
  }

  struct line {
    std::string text;
    std::size_t bytes;
  };

  /// The first instruction of `code`.
  [[nodiscard]] line read(std::span<const std::byte> code) const {
    std::array<char, 256> text{};
    const std::size_t bytes = read_(context_, code.data(), code.size(), 0, text.data(), text.size());
    if (bytes == 0) {
      throw fault{fault::kind::bad_instruction, "runs into bytes that are no instruction"};
    }
    const std::string_view indented{text.data()};
    return {std::string{indented.substr(indented.find_first_not_of(" \t"))}, bytes};
  }

 private:
  template <class Function>
  static Function* find(const std::string& name) {
    static void* const llvm = dlopen(AMDGPU_LLVM, RTLD_LAZY | RTLD_LOCAL);
    if (llvm == nullptr) {
      throw fault{fault::kind::bad_instruction, "cannot be disassembled without " AMDGPU_LLVM};
    }
    return reinterpret_cast<Function*>(dlsym(llvm, name.c_str()));
  }

  using reader = std::size_t(void*, const std::byte*, std::uint64_t, std::uint64_t, char*, std::size_t);
  reader* read_ = find<reader>("LLVMDisasmInstruction");
  void* context_;
};

}  // namespace amdgpu
