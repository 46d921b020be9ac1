// Branches, barriers and the end of a program.
#pragma once

#include "wave.hpp"

namespace amdgpu {

/// Each instruction is complete before the next begins, and there are no caches, so these have nothing to do.
inline bool only_tunes_the_hardware(std::string_view text) {
  return std::ranges::any_of(
      std::array{"s_nop", "v_nop", "s_waitcnt", "s_clause", "s_delay_alu", "s_setprio", "s_sleep",
                 "s_set_inst_prefetch_distance", "s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)", "buffer_inv",
                 "buffer_wbl2", "buffer_gl0_inv", "buffer_gl1_inv"},
      [&](const char* start) { return text.starts_with(start); });
}

inline action decode_control(const instruction_text& text) {
  static const std::map<std::string_view, bool (*)(wave&)> branches{
      {"s_branch", [](wave&) { return true; }},
      {"s_cbranch_scc0", [](wave& w) { return !w.scc; }},
      {"s_cbranch_scc1", [](wave& w) { return w.scc; }},
      {"s_cbranch_vccz", [](wave& w) { return w.mask(vcc) == 0; }},
      {"s_cbranch_vccnz", [](wave& w) { return w.mask(vcc) != 0; }},
      {"s_cbranch_execz", [](wave& w) { return w.mask(exec) == 0; }},
      {"s_cbranch_execnz", [](wave& w) { return w.mask(exec) != 0; }}};
  if (branches.contains(text.name)) {
    return [is_taken = branches.at(text.name), words = from_bits<std::int16_t>(text[0].constant)](wave& w) {
      if (--w.branches_left < 0) {
        throw fault{fault::kind::hang, "hangs"};
      }
      w.pc += is_taken(w) ? static_cast<u64>(4 * i64{words}) : 0;
    };
  }
  if (text.name == "s_endpgm") {
    return [](wave& w) { w.now = wave::state::ended; };
  }
  if (text.name == "s_barrier") {
    return [](wave& w) { w.now = wave::state::at_barrier; };
  }
  if (text.name == "s_getpc_b64") {
    return [target = text[0]](wave& w) { w.write(target, w.pc); };
  }
  return {};
}

}  // namespace amdgpu
