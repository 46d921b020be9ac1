// Turns machine code into actions, each instruction once.
#pragma once

#include <unordered_map>

#include "comparisons.hpp"
#include "control.hpp"
#include "disassembler.hpp"
#include "matrix.hpp"
#include "memory.hpp"
#include "scalar.hpp"
#include "vector.hpp"

namespace amdgpu {

inline action decode_single(std::string_view line) {
  if (only_tunes_the_hardware(line)) {
    return [](wave&) {};
  }
  instruction_text text{line};
  action found = decode_control(text);
  found = found ? found : decode_comparison(text);
  found = found ? found : decode_across_lanes(text);
  found = found ? found : decode_matrix(text);
  found = found ? found : decode_memory(text);
  found = found ? found : decode_scalar(text);
  found = found ? found : decode_vector(text);
  if (!found || !text.is_understood()) {
    throw not_implemented{};
  }
  return found;
}

/// gfx11 issues some instructions in pairs, "X :: Y", and both read before either writes.
inline action decode(std::string_view line) {
  const std::size_t at = line.find(" :: ");
  if (at == std::string_view::npos) {
    return decode_single(line);
  }
  return [first = decode_single(line.substr(0, at)), second = decode_single(line.substr(at + 4)),
          target = instruction_text{line.substr(0, at)}[0]](wave& w) {
    lane_values held = w.lanes_of(target);
    first(w);
    std::swap(held, w.lanes_of(target));
    second(w);
    w.lanes_of(target) = held;
  };
}

struct instruction {
  disassembler::line source;
  action run;
};

class decoder {
 public:
  static decoder& of(std::string_view processor, u32 wave_size) {
    // Never destroyed: kernels may run while the process exits.
    static auto& all = *new std::map<std::pair<std::string, u32>, decoder>;
    const std::string name{processor};
    return all.try_emplace({name, wave_size}, name, wave_size).first->second;
  }

  decoder(const std::string& processor, u32 wave_size) : disassembler_{processor, wave_size} {}

  /// Remembered by its bytes and not its address, so that loading and unloading code need not be watched.
  const instruction& at(address_space memory, u64 address) {
    const std::size_t size = memory(address, longest) != nullptr ? longest : shortest;
    const std::byte* const code = reach(memory, address, size);
    const std::string key{reinterpret_cast<const char*>(code), size};
    if (const auto found = known_.find(key); found != known_.end()) {
      return found->second;
    }
    const auto line = disassembler_.read({code, size});
    try {
      return known_.emplace(key, instruction{line, decode(line.text)}).first->second;
    } catch (const not_implemented&) {
      throw fault{fault::kind::bad_instruction, "has an instruction that is not implemented: " + line.text};
    }
  }

 private:
  static constexpr std::size_t shortest = 4;
  static constexpr std::size_t longest = 12;

  disassembler disassembler_;
  std::unordered_map<std::string, instruction> known_;
};

}  // namespace amdgpu
