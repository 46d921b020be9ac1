#pragma once

#include <cstddef>

#include "../../result.hpp"
#include "../arguments/declared.hpp"
#include "frame.hpp"

namespace tlaunch::inline v1::detail {

/// Converts the arguments into a frame on the stack, and hands it to `use` unless one of them was refused.
/// `entry` gives the error the kernel's `name()`, and the `argument_names()` if it has them.
template <class Backend, class Entry, class Use, class... Arguments>
TLAUNCH_THROWS TLAUNCH_INLINE status with_frame(const Entry& entry, Use use, const Arguments&... arguments) {
  using declared = signature_of<Arguments...>;
  frame<declared, Backend::entry_::hidden_words> storage;
  frame_writer writer{storage.words.data()};
  (arguments.write(writer), ...);
  if (writer.first_fault.what != problem::none) [[unlikely]] {
    signature named = declared::value;
    if constexpr (requires { entry.argument_names(); }) {
      named.names = entry.argument_names();
    }
    return about("kernel", entry.name(),
                 explain(named, writer.fault_slot, writer.first_fault, Backend::device, writer.device));
  }
  for (std::size_t index = 0; index != Backend::entry_::hidden_words; ++index) {
    writer.put(0);
  }
  return use(frame_view{storage.words.data(), storage.parameters.data(), storage.tensor_maps.data(),
                        writer.device, writer.device_slot});
}

}  // namespace tlaunch::inline v1::detail
