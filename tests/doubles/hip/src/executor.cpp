#include "executor.hpp"

#include <dlfcn.h>
#include <ucontext.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "status.hpp"

namespace hip_double {
namespace {

using u32 = std::uint32_t;
using fiber_stack = std::array<std::byte, std::size_t{64} * 1024>;

// A NaN as fp16, bf16, fp32 and fp64, so that reading unwritten LDS spoils the result.
constexpr std::byte lds_poison{0xFF};
constexpr u32 lds_space = 3;
constexpr u32 kernarg_space = 4;

enum class waiting : std::uint8_t { no, for_wave, for_barrier, finished };

struct work_item {
  ucontext_t context{};
  waiting state = waiting::no;
  long branches = 0;
  u32 offered = 0;
  std::optional<u32> shown;  // what its wave sees in the current exchange, if it takes part
};

struct workgroup {
  dim3 id{};
  std::vector<std::byte> lds;
  std::vector<work_item> items;
};

struct scheduler {
  const execution* job = nullptr;
  ucontext_t context{};
  workgroup* group = nullptr;
  u32 item = 0;
  outcome result;
  std::vector<std::unique_ptr<fiber_stack>> stacks;
};

scheduler& running() {
  static auto* const instance = new scheduler;  // kernels may still run while the process exits
  return *instance;
}

work_item& self() { return running().group->items[running().item]; }

void suspend(waiting state) {
  self().state = state;
  swapcontext(&self().context, &running().context);
}

// The fiber is never resumed, so it must own nothing when it gets here.
void stop(int code) {
  running().result.code = code;
  suspend(waiting::finished);
}

dim3 unflatten(std::uint64_t index, const dim3& size) {
  return {static_cast<u32>(index % size[0]), static_cast<u32>(index / size[0] % size[1]),
          static_cast<u32>(index / size[0] / size[1])};
}

u32 item_id(u32 axis) { return unflatten(running().item, running().job->block).at(axis); }
u32 group_id(u32 axis) { return running().group->id.at(axis); }
void barrier() { suspend(waiting::for_barrier); }

void branch() {
  if (++self().branches > running().job->watchdog) {
    running().result.fault = "hangs: the watchdog stopped it";
    stop(launch_failure);
  } else if (self().branches % 64 == 0) {
    suspend(waiting::no);  // it may be spinning on another's store
  }
}

std::byte* within(std::span<std::byte> bytes, std::uintptr_t offset, std::size_t size) {
  return offset <= bytes.size() && size <= bytes.size() - offset ? bytes.data() + offset : nullptr;
}

std::byte* locate(std::uintptr_t address, std::size_t size, u32 alignment, u32 space) {
  auto& run = running();
  std::byte* host = nullptr;
  const char* what = "global memory";
  if (space == lds_space) {
    host = within(run.group->lds, address, size);
    what = "LDS";
  } else if (space == kernarg_space) {
    const auto start = reinterpret_cast<std::uintptr_t>(run.job->kernarg.data());
    host = within(run.job->kernarg, address - start, size);
    what = "kernarg";
  } else {
    host = run.job->global_memory(address, size);
  }
  if (host == nullptr || address % alignment != 0) {
    run.result.fault = std::string{host == nullptr ? "touches unallocated " : "touches misaligned "} + what +
                       " at " + std::to_string(address);
    stop(illegal_address);
  }
  return host;
}

u32 own_lane() { return running().item % running().job->wave_size; }

void show_to_wave(u32 value) {
  self().offered = value;
  suspend(waiting::for_wave);
}

std::optional<u32> shown_by(u32 lane) {
  const auto& items = running().group->items;
  const std::size_t index = running().item - own_lane() + lane;
  return lane < running().job->wave_size && index < items.size() ? items[index].shown : std::nullopt;
}

u32 read_lane(u32 value, u32 lane) {
  show_to_wave(value);
  return shown_by(lane).value_or(0);
}

u32 read_first_lane(u32 value) {
  show_to_wave(value);
  for (u32 lane = 0;; ++lane) {
    if (const auto shown = shown_by(lane)) {
      return *shown;
    }
  }
}

std::optional<u32> dpp_source(u32 lane, u32 control) {
  const u32 row_start = lane / 16 * 16;
  if (control <= 0xFF) {  // quad_perm
    return shown_by((lane / 4 * 4) + ((control >> (lane % 4 * 2)) & 3U));
  }
  if (control >= 0x111 && control <= 0x11F) {  // row_shr
    return lane % 16 >= control % 16 ? shown_by(lane - (control % 16)) : std::nullopt;
  }
  if (control == 0x142) {  // row_bcast:15
    return lane >= 16 ? shown_by(row_start - 1) : std::nullopt;
  }
  if (control == 0x143) {  // row_bcast:31
    return lane >= 32 ? shown_by(31) : std::nullopt;
  }
  running().result.fault = "uses DPP control " + std::to_string(control) + ", which is not modelled";
  stop(not_supported);
  return std::nullopt;
}

u32 update_dpp(u32 old, u32 value, u32 control, u32 row_mask, u32 bank_mask, u32 zero_outside) {
  show_to_wave(value);
  const u32 lane = own_lane();
  if (((row_mask >> (lane / 16)) & (bank_mask >> (lane % 16 / 4)) & 1U) == 0) {
    return old;
  }
  return dpp_source(lane, control).value_or(zero_outside != 0 ? 0 : old);
}

u32 permute_across_rows(u32 old, u32 value, u32 low_selectors, u32 high_selectors) {
  show_to_wave(value);
  const u32 lane = own_lane();
  const u32 selectors = lane % 16 < 8 ? low_selectors : high_selectors;
  return shown_by((((lane / 16) ^ 1U) * 16) + ((selectors >> (lane % 8 * 4)) & 15U)).value_or(old);
}

}  // namespace

// In the order of SERVICES in twin_intrinsics.py.
struct twin_services {
  decltype(&item_id) item = item_id;
  decltype(&group_id) group = group_id;
  decltype(&locate) memory = locate;
  decltype(&barrier) at_barrier = barrier;
  decltype(&branch) at_branch = branch;
  decltype(&read_lane) lane = read_lane;
  decltype(&read_first_lane) first_lane = read_first_lane;
  decltype(&update_dpp) dpp = update_dpp;
  decltype(&permute_across_rows) permlanex16 = permute_across_rows;
};

namespace {

void run_work_item() {
  static constexpr twin_services services;
  running().job->entry(&services, running().job->kernarg.data());
  suspend(waiting::finished);
}

void prepare(work_item& item, std::size_t slot) {
  auto& stacks = running().stacks;
  if (slot == stacks.size()) {
    stacks.push_back(std::make_unique_for_overwrite<fiber_stack>());
  }
  getcontext(&item.context);
  item.context.uc_stack.ss_sp = stacks[slot]->data();
  item.context.uc_stack.ss_size = stacks[slot]->size();
  makecontext(&item.context, run_work_item, 0);
}

/// Wakes those that wait for `event`, if none of the items could still get there.
void release(std::span<work_item> items, waiting event) {
  if (std::ranges::any_of(items, [](const auto& item) { return item.state == waiting::no; })) {
    return;
  }
  for (auto& item : items) {
    item.shown.reset();
    if (item.state == event) {
      item.shown = item.offered;
      item.state = waiting::no;
    }
  }
}

/// Gives each work-item one turn. False once they have all finished.
bool advance(workgroup& group) {
  auto& run = running();
  run.group = &group;
  bool any_ran = false;
  for (run.item = 0; run.item < group.items.size() && run.result.code == success; ++run.item) {
    if (self().state == waiting::no) {
      any_ran = true;
      swapcontext(&run.context, &self().context);
    }
  }
  const std::span items{group.items};
  for (std::size_t first = 0; first < items.size(); first += run.job->wave_size) {
    const auto lanes = std::min<std::size_t>(run.job->wave_size, items.size() - first);
    release(items.subspan(first, lanes), waiting::for_wave);
  }
  release(items, waiting::for_barrier);
  return any_ran;
}

void run_together(std::uint64_t first_group, std::uint64_t count) {
  const auto& job = *running().job;
  std::vector<workgroup> groups(count);
  std::size_t slot = 0;
  for (auto& group : groups) {
    group.id = unflatten(first_group++, job.grid);
    group.lds.assign(job.lds_bytes, lds_poison);
    group.items.resize(std::size_t{job.block[0]} * job.block[1] * job.block[2]);
    for (auto& item : group.items) {
      prepare(item, slot++);
    }
  }
  for (bool busy = true; busy;) {
    busy = false;
    for (auto& group : groups) {
      busy = advance(group) || busy;
    }
  }
}

}  // namespace

twin_entry find_twin(std::uint64_t hash, const std::string& kernel) {
  const auto path = HIP_DOUBLE_TWINS "/" + std::to_string(hash) + ".so";
  void* const twin = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  return twin == nullptr ? nullptr : reinterpret_cast<twin_entry>(dlsym(twin, ("run_" + kernel).c_str()));
}

outcome execute(const execution& job) {
  auto& run = running();
  run.job = &job;
  run.result = {};
  const auto groups = std::uint64_t{job.grid[0]} * job.grid[1] * job.grid[2];
  const auto resident = job.cooperative ? groups : 1;
  for (std::uint64_t first = 0; first < groups && run.result.code == success; first += resident) {
    run_together(first, resident);
  }
  return run.result;
}

}  // namespace hip_double
