#include "programs.hpp"

#include <algorithm>
#include <array>
#include <tlaunch/cuda.hpp>
#include <tlaunch/function/call.hpp>
#include <tlaunch/hip.hpp>
#include <tlaunch/sequence.hpp>

namespace tlaunch::detail::python {
namespace {

/// The sequences of one program. Each serves one stream, since the launches of one graph never overlap.
template <class Backend>
class graphs {
 public:
  struct lane {
    int device = -1;
    void* stream = nullptr;
    bool is_busy = false;  ///< The GIL guards it.
    sequence<Backend> steps;
  };

  /// Null if another thread has it, or if the function has already run on too many streams.
  lane* lane_for(const launch_site& where) {
    for (lane& one : lanes_) {
      if (one.device < 0 || (one.device == where.device && one.stream == where.stream)) {
        one.device = where.device;
        one.stream = where.stream;
        return one.is_busy ? nullptr : &one;
      }
    }
    return nullptr;
  }

 private:
  std::array<lane, 8> lanes_;
};

template <class Backend>
class backend_call final : public program_call {
  using stream_handle = typename Backend::stream_handle;

 public:
  backend_call(const functions::program<Backend>& code, graphs<Backend>& kept) : call_(code), graphs_(kept) {}

  void set(std::size_t operand, tensor_view& tensor) override {
    tensor.device = Backend::device;
    call_.set(operand, tensor);
  }
  void set(std::size_t operand, word value) override { call_.set(operand, value); }
  bool choose(const launch_site& where) override { return call_.choose(where.device, where.stream); }
  [[nodiscard]] error refusal() const override { return call_.refusal(); }
  [[nodiscard]] std::size_t target_index() const override { return call_.target_index(); }
  [[nodiscard]] std::size_t path_index() const override { return call_.path_index(); }
  [[nodiscard]] std::int64_t output(std::size_t index) const override { return call_.output(index); }
  [[nodiscard]] std::size_t workspace_bytes() const override { return call_.workspace_bytes(); }

  void layout_of(std::size_t result, std::span<std::int64_t> out) const override {
    const std::size_t rank = out.size() / 2;
    for (std::size_t axis = 0; axis < rank; ++axis) {
      out[axis] = call_.result_size(result, axis);
      out[rank + axis] = call_.result_stride(result, axis);
    }
  }

  status launch(const launch_site& where, bool as_graph,
                const std::shared_ptr<const functions::operator_set>& operators) override {
    const function_config<Backend> launch{static_cast<stream_handle>(where.stream), where.device,
                                          where.scratch};
    auto* const lane = as_graph ? graphs_.lane_for(where) : nullptr;
    if (lane == nullptr) {
      return without_gil([&] { return call_.launch(launch, operators.get()); });
    }
    lane->is_busy = true;
    const std::unique_ptr<bool, void (*)(bool*)> afterwards(&lane->is_busy,
                                                            [](bool* flag) { *flag = false; });
    return without_gil([&] {
      status added = call_.add_to(lane->steps, launch, operators);
      return added ? lane->steps.try_submit(launch.stream) : std::move(added);
    });
  }

 private:
  functions::call<Backend> call_;
  graphs<Backend>& graphs_;
};

template <class Backend>
class backend_program final : public any_program {
 public:
  explicit backend_program(const packed_export& source)
      : code_(functions::program<Backend>::create(
                  functions::unpack<Backend>({&source.text, 1}, source.binaries))
                  .value()) {
    operands = code_->declared().rules;
    parameter_count = code_->declared().parameter_count;
  }

  object run(caller& client) override {
    backend_call<Backend> started(*code_, graphs_);
    return client.drive(started);
  }

  status load(int device) const override {
    return without_gil([&] { return code_->load(device); });
  }

 private:
  std::shared_ptr<const functions::program<Backend>> code_;
  graphs<Backend> graphs_;  ///< Their steps point into the code, so they go first.
};

template <class Backend>
class backend_family final : public any_family {
  using variant = exports::prepared_variant<Backend>;

 public:
  backend_family(const packed_export& source, const signature& declared)
      : variants_(exports::family<Backend>::create(
                      exported::unpack<Backend>({&source.text, 1}, source.binaries), declared)
                      .value()) {
    hidden_words = Backend::entry_::hidden_words;
  }

  result<chosen_variant> choose(const launch_site& where, bool has_grid,
                                const frame_view& frame) const override {
    config<Backend> launch = config_for(where, {0});
    const variant* chosen = nullptr;
    if (const status found = variants_->choose(exports::grid_rule(has_grid), launch, frame, chosen); !found) {
      return found.error();
    }
    return chosen_variant{chosen, launch.grid, chosen->constants};
  }

  status launch(const chosen_variant& chosen, const launch_site& where,
                const frame_view& frame) const override {
    return without_gil([&] {
      return static_cast<const variant*>(chosen.variant)
          ->entry->launch(config_for(where, chosen.programs), frame);
    });
  }

 private:
  static config<Backend> config_for(const launch_site& where, const grid& programs) {
    return {programs, static_cast<typename Backend::stream_handle>(where.stream), where.device, where.scratch,
            where.allocator};
  }

  std::shared_ptr<const exports::family<Backend>> variants_;
};

}  // namespace

std::shared_ptr<any_program> create_program(const packed_export& source) {
  if (source.backend == "hip") {
    return std::make_shared<backend_program<tlaunch::hip::backend>>(source);
  }
  return std::make_shared<backend_program<tlaunch::cuda::backend>>(source);
}

std::shared_ptr<const any_family> create_family(const packed_export& source, const signature& declared) {
  if (source.backend == "hip") {
    return std::make_shared<backend_family<tlaunch::hip::backend>>(source, declared);
  }
  return std::make_shared<backend_family<tlaunch::cuda::backend>>(source, declared);
}

}  // namespace tlaunch::detail::python
