// Takes a dispatch through its workgroups, and their waves through their barriers.
#include <amdgpu.hpp>
#include <list>

#include "decoder.hpp"
#include "workgroup.hpp"

namespace amdgpu {

class execution::progress {
 public:
  explicit progress(const dispatch& job) : job_{job} {
    for (u32 axis = 0; axis < 3; ++axis) {
      groups_[axis] = low((u64{job.threads[axis]} + job.block[axis] - 1) / job.block[axis]);
    }
  }

  bool advance() {
    while (started_ < volume(groups_) && (job_.cooperative || resident_.empty())) {
      resident_.emplace_back(job_, kernel_, position_in(groups_, started_++));
    }
    resident_.remove_if([&](workgroup& group) { return !advance(group); });
    return !resident_.empty() || started_ < volume(groups_);
  }

 private:
  /// A wave runs up to a barrier, so that a missing one shows. A loop that waits for another wave must yield.
  static constexpr long branches_per_turn = 32;

  bool advance(workgroup& group) {
    for (wave& next : group.waves) {
      for (const long until = next.branches_left - branches_per_turn;
           next.now == wave::state::running && next.branches_left > until;) {
        step(next);
      }
    }
    std::erase_if(group.waves, [](const wave& w) { return w.now == wave::state::ended; });
    if (std::ranges::all_of(group.waves, [](const wave& w) { return w.now == wave::state::at_barrier; })) {
      std::ranges::for_each(group.waves, [](wave& w) { w.now = wave::state::running; });
    }
    return !group.waves.empty();
  }

  void step(wave& w) {
    const instruction& next = decoder_.at(job_.memory, w.pc);
    w.pc += next.source.bytes;
    try {
      next.run(w);
    } catch (const fault& stopped) {
      throw fault{stopped.cause, stopped.what() + (", in " + next.source.text)};
    }
  }

  dispatch job_;
  kernel_descriptor kernel_{job_};
  decoder& decoder_ = decoder::of(job_.processor, kernel_.wave_size());
  extents groups_{};
  u64 started_ = 0;
  std::list<workgroup> resident_;
};

bool can_run(std::string_view processor) { return processor == "gfx942" || processor == "gfx1100"; }

execution::execution(const dispatch& job) : progress_{std::make_unique<progress>(job)} {}
execution::~execution() = default;
bool execution::advance() { return progress_->advance(); }

}  // namespace amdgpu
