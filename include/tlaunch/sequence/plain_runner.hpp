#pragma once

#include <memory>

#include "counters.hpp"
#include "step.hpp"

namespace tlaunch::inline v1::detail {

/// How a backend with no graphs runs a step: one launch after another.
template <class Backend>
struct plain_runner {
  struct admission {
    friend bool operator==(admission, admission) = default;
  };
  using step = detail::step<Backend, admission>;

  static status add(step& pending, const std::shared_ptr<const typename Backend::entry_>& kernel,
                    const config<Backend>& launch, const frame_view& frame, const frame_shape& shape) {
    status checked = kernel->check(launch, frame);
    if (!checked) {
      return checked;
    }
    // It must run where it was checked, wherever the thread is by then.
    config<Backend> pinned = launch;
    if constexpr (requires { kernel->current_device(); }) {
      pinned.device = launch.device.has_value() ? launch.device : kernel->current_device();
    }
    pending.push(kernel, pinned, frame.words, shape, {});
    return {};
  }

  TLAUNCH_THROWS static status run(step& pending, const typename Backend::stream_handle& stream,
                                   sequence_counters& counters) {
    ++counters.plain_steps;
    for (const auto& added : pending.items()) {
      if (status launched = pending.launch(added, stream); !launched) {
        return launched;
      }
    }
    return {};
  }
};

template <class Backend>
struct runner_of {
  using type = plain_runner<Backend>;
};

template <class Backend>
  requires requires { typename Backend::runner_; }
struct runner_of<Backend> {
  using type = typename Backend::runner_;
};

}  // namespace tlaunch::inline v1::detail
