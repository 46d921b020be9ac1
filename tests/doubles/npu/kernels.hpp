#pragma once

#include <numeric>

#include "state.hpp"

// The device's side of a launch: decodes the block by its own rules, checks it, and later runs the kernel.
namespace npu_double {

/// Reads a block as 32-bit cells. A narrow value has a cell to itself, and a wide one starts at an even cell.
class cell_reader {
 public:
  cell_reader(state& now, const std::vector<unsigned char>& block) : now_(now), block_(block) {}

  std::uint32_t narrow(std::uint32_t bits = 32) {
    const auto cell = 4 * next_ + 4 <= block_.size() ? read<std::uint32_t>(block_.data(), 4 * next_) : 0;
    ++next_;
    now_.require(std::uint64_t{cell} >> bits == 0, "padding in the argument block is not zero");
    return cell;
  }

  std::uint64_t wide() {
    has_wide_ = true;
    skip_to_even_cell();
    const std::uint64_t low = narrow();
    return low | (std::uint64_t{narrow()} << 32);
  }

  bool finish() {
    if (has_wide_) {
      skip_to_even_cell();
    }
    return now_.require(4 * next_ == block_.size(), "the argument block has " +
                                                        std::to_string(block_.size()) + " bytes, not " +
                                                        std::to_string(4 * next_));
  }

 private:
  void skip_to_even_cell() {
    if (next_ % 2 != 0) {
      narrow(0);
    }
  }

  state& now_;
  const std::vector<unsigned char>& block_;
  std::size_t next_ = 0;
  bool has_wide_ = false;
};

class kernel_run {
 public:
  kernel_run(state& now, const launch& accepted)
      : now_(now), launch_(accepted), kernel_(accepted.launched.compiled) {}

  /// Checks all that can be checked at the launch, and says what the kernel will use.
  work prepare() {
    const std::size_t violations_before = now_.violations.size();
    decode();
    const std::uint64_t cores = kernel_.on_vector_cores() ? now_.vector_cores() : now_.ai_cores();
    now_.require(launch_.blocks == (kernel_.has("auto_map") ? std::min(programs_, cores) : programs_),
                 "blockDim does not fit the grid");
    check_hidden("lock", locks_);
    check_hidden("workspace", workspace_);
    check_hidden("print", print_header_);
    now_.require(!locks_.overlaps(workspace_), "the locks lie in the workspace");
    if (kernel_.has("print") && now_.is_live(launch_.device, print_header_)) {
      const unsigned char* header = now_.touch(launch_.device, print_header_);
      logs_ = {read<address>(header), launch_.blocks * log_bytes};
      now_.require(
          read<std::uint32_t>(header, 8) == launch_.blocks && read<std::uint64_t>(header, 16) == 16384,
          "the print header is wrong");
      check_hidden("log", logs_);
    }
    uses_.push_back({launch_.launched.binary});
    const bool is_sound = now_.violations.size() == violations_before;
    return {[self = *this, is_sound]() mutable { return is_sound && self.run() ? success : self.fault(); },
            uses_,
            {locks_, workspace_, logs_}};
  }

 private:
  static constexpr std::uint64_t log_bytes = 64 + 16384;
  static constexpr std::uint64_t tile = 1024;

  void decode() {
    cell_reader cells(now_, launch_.block);
    if (kernel_.has("ffts")) {
      now_.require(cells.wide() == state::ffts_address(launch_.device), "the FFTS address is wrong");
    }
    if (!kernel_.has("simt_only")) {
      locks_.first = cells.wide();
      workspace_.first = cells.wide();
    }
    for (const std::string& type : kernel_.argument_types()) {
      const auto bits = type == "p" ? 64 : std::stoul(type.substr(type.find_first_of("123456789")));
      arguments_.push_back(bits == 64 ? cells.wide() : cells.narrow(static_cast<std::uint32_t>(bits)));
      if (type == "p" && arguments_.back() != 0) {
        uses_.push_back({arguments_.back()});
        now_.require(now_.is_live(launch_.device, {arguments_.back(), 0}),
                     "a pointer argument is not in the device's live memory");
      }
    }
    for (int axis = 0; axis < 3; ++axis) {
      programs_ *= cells.narrow(31);
    }
    for (int left = kernel_.has("simt_scratch") ? 2 : 0; left > 0; --left) {
      now_.require(cells.wide() == 0, "an unused scratch pointer is not null");
    }
    print_header_ = {kernel_.has("print") || kernel_.has("print_slot") ? cells.wide() : 0,
                     kernel_.has("print") ? 24U : 0U};
    cells.finish();
    locks_.bytes = 8 * kernel_.amount("locks");
    workspace_.bytes = programs_ * kernel_.amount("workspace");
  }

  void check_hidden(const std::string& name, const range& hidden) {
    now_.require(
        hidden.bytes == 0 ? hidden.first == 0 : now_.is_live(launch_.device, hidden) && hidden.first % 8 == 0,
        "the " + name + " pointer is wrong, or its buffer is too small");
    uses_.push_back(hidden);
  }

  [[nodiscard]] int fault() const { return kernel_.on_vector_cores() ? vector_core_fault : ai_core_fault; }

  template <class T>
  T* elements(address first, std::uint64_t count) {
    return reinterpret_cast<T*>(now_.touch(launch_.device, {first, count * sizeof(T)}));
  }

  bool run() {
    if (locks_.bytes != 0 && !take_locks()) {
      return false;
    }
    const std::string body = kernel_.text("run");
    return body == "vector_add"                  ? vector_add()
           : body == "sum"                       ? sum()
           : body == "greet" || body == "replay" ? print(body == "greet")
                                                 : body != "fault";
  }

  /// Leaves them dirty, as a real kernel does.
  bool take_locks() {
    auto* locks = elements<std::int64_t>(locks_.first, locks_.bytes / 8);
    bool fresh = locks != nullptr;
    for (std::uint64_t index = 0; fresh && index < locks_.bytes / 8; ++index) {
      fresh = now_.require(locks[index]++ == kernel_.number("lock_value"),
                           "a lock does not hold its initial value");
    }
    return fresh;
  }

  /// (x, y, out, n)
  bool vector_add() {
    const std::uint64_t count = std::min(arguments_.at(3), programs_ * tile);
    const auto* x = elements<float>(arguments_[0], count);
    const auto* y = elements<float>(arguments_[1], count);
    auto* out = elements<float>(arguments_[2], count);
    if (x == nullptr || y == nullptr || out == nullptr) {
      return false;
    }
    std::transform(x, x + count, y, out, std::plus<>());
    return true;
  }

  /// (x, out, n). Each program leaves its tile's sum in its share of the workspace, and counts itself on the
  /// first lock. The one that finds that it is the last adds them up.
  bool sum() {
    const std::uint64_t count = arguments_.at(2);
    const auto* x = elements<float>(arguments_[0], count);
    auto* out = elements<float>(arguments_[1], 1);
    auto* partial = elements<float>(workspace_.first, workspace_.bytes / 4);
    auto* arrivals = elements<std::int64_t>(locks_.first, 1);
    if (x == nullptr || out == nullptr || partial == nullptr || arrivals == nullptr) {
      return false;
    }
    const std::uint64_t share = kernel_.amount("workspace") / 4;
    for (std::uint64_t program = 0; program < programs_; ++program) {
      partial[program * share] = std::accumulate(x + std::min(count, program * tile),
                                                 x + std::min(count, (program + 1) * tile), 0.0F);
      if ((*arrivals)++ == kernel_.number("lock_value") + static_cast<std::int64_t>(programs_)) {
        *out = 0;
        for (std::uint64_t other = 0; other < programs_; ++other) {
          *out += partial[other * share];
        }
      }
    }
    return true;
  }

  bool print(bool greets) {
    auto* logs = elements<unsigned char>(logs_.first, logs_.bytes);
    for (std::uint32_t block = 0; logs != nullptr && block < (greets ? launch_.blocks : 1); ++block) {
      unsigned char* log = logs + block * log_bytes;
      now_.require(read<std::uint64_t>(log) == 0, "a block's log does not start empty");
      std::string records = now_.replayed_log.substr(0, 16384);
      if (greets) {
        records.assign("\3________\12\0block %d\n\0\0", 22);
        write(records.data(), 1, std::int64_t{block});
      }
      write(log, 0, greets ? records.size() : now_.replayed_length);
      std::ranges::copy(records, log + 64);
    }
    return logs != nullptr;
  }

  state& now_;
  const launch& launch_;
  const kernel& kernel_;
  std::vector<std::uint64_t> arguments_;
  std::uint64_t programs_ = 1;
  range locks_{0, 0};
  range workspace_{0, 0};
  range print_header_{0, 0};
  range logs_{0, 0};
  std::vector<range> uses_;
};

}  // namespace npu_double
