#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "scratch.hpp"
#include "step_graph.hpp"

namespace tlaunch::inline v1::detail::gpu {

/// Global scratch for a step that runs as a graph. It is leased for each submit, in that stream's order, so a
/// graph owns none. The launches that leave it to us share one allocation: they run one after another.
template <class Backend>
class step_scratch {
  using driver = typename Backend::driver_;
  using step = typename step_graph<Backend>::step;
  using list = typename step_graph<Backend>::list;

 public:
  /// Puts each launch's address into its frame.
  TLAUNCH_THROWS status acquire(step& pending, list launches, typename Backend::stream_handle stream) {
    scratch_request shared{.stream = stream, .device = launches.front()->admission->where.device};
    std::size_t overlapping_bytes = 0;
    sharers_.clear();
    for (const auto* added : launches) {
      if (added->kind != item_kind::launch) {
        continue;
      }
      const plan& kernel = added->kernel->planned();
      scratch_request request = request_for(kernel, *added->admission, added->launch, scratch_kind::global);
      request.stream = stream;
      word& address = address_in(pending, *added);
      if (request.bytes == 0) {
        continue;
      }
      if (is_given(added->launch.scratch) || added->launch.allocator != nullptr) {
        if (status leased = leases_.emplace_back(*added->admission, request, added->launch.allocator)
                                .acquire(added->launch.scratch, address);
            !leased) {
          return leased;
        }
        continue;
      }
      // A PDL kernel may start before the one in front of it ends, so it gets a part of its own.
      shared.alignment = request.alignment > shared.alignment ? request.alignment : shared.alignment;
      const std::size_t bytes = request.bytes < too_much ? request.bytes : too_much;
      if (kernel.options.pdl) {
        address = align_up(overlapping_bytes, request.alignment);
        overlapping_bytes = address + bytes < too_much ? address + bytes : too_much;
      } else {
        shared.bytes = bytes > shared.bytes ? bytes : shared.bytes;
      }
      sharers_.push_back(added);
    }
    return sharers_.empty() ? status()
                            : share(pending, shared, align_up(overlapping_bytes, shared.alignment));
  }

  /// The newest goes first, which suits an allocator that is a stack.
  void release() {
    while (!leases_.empty()) {
      leases_.pop_back();
    }
  }

 private:
  static constexpr std::size_t too_much = std::size_t{1} << 62;  // sums stay below 2^64, and still fail

  static word& address_in(step& pending, const typename step::item& added) {
    return pending.words_of(added)[added.kernel->planned().declared.word_count];
  }

  TLAUNCH_THROWS status share(step& pending, scratch_request request, std::size_t overlapping_bytes) {
    request.bytes += overlapping_bytes;
    word base = 0;
    status leased = leases_.emplace_back(*sharers_.front()->admission, request, nullptr).acquire({}, base);
    for (const auto* added : sharers_) {
      word& address = address_in(pending, *added);
      address = base + (added->kernel->planned().options.pdl ? address : overlapping_bytes);
    }
    return leased;
  }

  std::vector<scratch_lease<driver>> leases_;
  std::vector<const typename step::item*> sharers_;
};

}  // namespace tlaunch::inline v1::detail::gpu
