// Reads what hipModuleLoadData is given. Shares no code with tlaunch, so each checks the other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hip_double {

struct parameter {
  std::size_t offset;
  std::size_t size;
  std::string kind;
};

struct kernel_info {
  std::string name;
  std::vector<parameter> parameters;
  std::vector<parameter> hidden;
  std::size_t explicit_bytes = 0;
  std::size_t segment_bytes = 0;
  std::uint32_t max_block = 0;
  std::uint32_t wave_size = 0;
  std::uint32_t static_lds = 0;
  std::uint32_t private_bytes = 0;
  std::uint32_t registers = 0;
};

struct code_object {
  std::vector<kernel_info> kernels;
  std::string elf;
  std::size_t image_size = 0;  // of all that was passed, which may be a bundle
};

/// Like the real loader, this is given no length and trusts the image's own. Throws `refusal`.
code_object read_code_object(const void* image, std::string_view target);

/// From the metadata note, which is at the same offset in a file and in memory. Throws `refusal`.
std::vector<kernel_info> kernels_in(std::string_view elf);

}  // namespace hip_double
