#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../detail/device/binding_list.hpp"
#include "../detail/gpu/site.hpp"
#include "../exported/machinery.hpp"
#include "guards.hpp"
#include "path.hpp"

namespace tlaunch::inline v1::detail::functions {

template <class Backend>
class evaluation;
template <class Backend>
class call;

/// An exported function, whatever its C++ signature. It never changes, and any number of `call`s may use it
/// at once.
template <class Backend>
class program {
  using driver = typename Backend::driver_;
  using family = exports::family<Backend>;

 public:
  /// Checks every index and expression, and copies the binaries. Touches no driver.
  ///
  /// With a tensor in `held` for each held parameter, those are fixed now and a call sets only the others.
  TLAUNCH_COLD static result<std::shared_ptr<const program>> create(const description<Backend>& source,
                                                                    std::span<const tensor_view> held = {}) {
    auto made = std::make_shared<program>();
    if (const status ready = made->prepare(source, held); !ready) {
      return made->named(ready.error());
    }
    return std::shared_ptr<const program>(std::move(made));
  }

  program() = default;
  program(const program&) = delete;
  program& operator=(const program&) = delete;
  ~program() {
    for (const state* next = states_.load(); next != nullptr;) {
      delete std::exchange(next, next->next);
    }
  }

  [[nodiscard]] std::string_view name() const { return name_; }
  [[nodiscard]] const prototype& declared() const { return prototype_; }

  /// Loads every variant of every kernel, so that no call has to.
  TLAUNCH_COLD status load(integer device) const {
    device_scope<driver> scope;
    const auto found = find_site({device}, scope);
    if (!found) {
      return named(found.error());
    }
    for (const auto& kernel : (*found)->code->kernels) {
      if (const status loaded = kernel->load(device); !loaded) {
        return named(loaded.error());
      }
    }
    return {};
  }

  TLAUNCH_COLD error named(const error& cause) const { return about("function", name_, cause); }

 private:
  friend evaluation<Backend>;
  friend call<Backend>;

  struct target {
    std::string arch;
    std::vector<kernel_layout> layouts;  ///< The families point into these.
    std::vector<std::shared_ptr<const family>> kernels;
    std::vector<std::vector<gpu::scratch_need>> scratch;  ///< For one program, by kernel and variant.
    path_finder guards;
    std::vector<prepared_path> paths;
  };

  /// A place where the function has run.
  struct site {
    place where;
    const site* next = nullptr;
    gpu::binding<driver> bound{};  ///< With no kernel.
    const target* code = nullptr;
    static constexpr bool is_always_checked = false;
  };

  /// What a call has found out about one launch.
  struct launch_state {
    const exports::prepared_variant<Backend>* variant = nullptr;
    const gpu::binding<driver>* bound = nullptr;  ///< Null if the grid is empty.
    grid programs{0};
    scratch_buffer scratch{};
    std::uint32_t parameter_list = ~std::uint32_t{0};  ///< The one that its parameters are pointed for.
  };

  /// The working space of one call. It is kept for the next, with its literals in place.
  struct state {
    std::vector<word> registers;
    std::vector<launch_state> launches;
    std::vector<void*> parameters;
    std::vector<tensor_map_bytes> tensor_maps;
    state* next = nullptr;
    std::atomic<bool> is_busy{true};
  };

  TLAUNCH_INLINE state* borrow_state() const {
    for (state* next = states_.load(std::memory_order_acquire); next != nullptr; next = next->next) {
      if (!next->is_busy.load(std::memory_order_relaxed) &&
          !next->is_busy.exchange(true, std::memory_order_acquire)) [[likely]] {
        return next;
      }
    }
    return add_state();
  }

  /// There come to be as many as there have been calls at once.
  TLAUNCH_COLD state* add_state() const {
    auto* const made = new state{registers_, std::vector<launch_state>(counts_.steps),
                                 std::vector<void*>(counts_.parameters),
                                 std::vector<tensor_map_bytes>(counts_.tensor_maps), states_.load()};
    while (!states_.compare_exchange_weak(made->next, made)) {
    }
    return made;
  }

  /// Null unless the function has run where the thread is, and `device` agrees.
  TLAUNCH_INLINE const site* where_thread_is(integer device) const {
    const site* newest = sites_.newest();
    std::uint64_t id = 0;
    if (newest == nullptr || !newest->bound.driver->current_place_id(id)) [[unlikely]] {
      return nullptr;
    }
    const site* found = binding_list<site>::find(*newest, id);
    return found != nullptr && (!device.has_value() || device == found->where.device) ? found : nullptr;
  }

  /// Moves `scope` to the destination.
  [[gnu::noinline]] result<const site*> find_site(const destination& wanted,
                                                  device_scope<driver>& scope) const {
    if (const status entered = scope.enter(wanted); !entered) {
      return entered.error();
    }
    return sites_.find_or_add(scope.where().id, [&] { return make_site(scope); });
  }

  TLAUNCH_COLD result<std::unique_ptr<site>> make_site(const device_scope<driver>& scope) const {
    const driver& api = scope.driver();
    const typename driver::capture_guard relaxed(api);
    const auto bound = gpu::site_at(scope);
    if (!bound) {
      return bound.error();
    }
    auto made = std::make_unique<site>(site{scope.where(), nullptr, *bound});
    device_properties device;
    if (const status described = api.describe(made->where.device, device); !described) {
      return described.error();
    }
    std::string known;
    int best_fit = 0;
    for (const target& code : targets_) {
      append_item(known, code.arch);
      if (const int fit = exports::fit_of(code.arch, device.arch); fit > best_fit) {
        best_fit = fit;
        made->code = &code;
      }
    }
    if (made->code == nullptr) {
      return fail(errc::bad_binary, {"expected code for device ", made->where.device, "'s ", device.arch,
                                     ", got code for ", known});
    }
    return {std::move(made)};
  }

  TLAUNCH_COLD status prepare(const description<Backend>& source, std::span<const tensor_view> held) {
    name_ = source.name;
    if (source.format < first_format || source.format > exported::format) {
      return fail(errc::bad_binary,
                  {"expected a function, in format ", exported::format, ", got format ", source.format});
    }
    if (source.targets.empty()) {
      return fail(errc::bad_binary, {"was exported for no ", name_of(Backend::device), " target"});
    }
    assembler out;
    workspace_ = out.reserve(2);  // its base and its end, as a tensor's
    prototype_.prepare(source.function, held, Backend::device, out);
    targets_.resize(source.targets.size());
    for (std::size_t index = 0; out.outcome && index < targets_.size(); ++index) {
      prepare_target(source.targets[index], targets_[index], out);
    }
    if (out.outcome) {
      registers_ = out.registers();
      add_state()->is_busy = false;
    }
    return std::move(out.outcome);
  }

  TLAUNCH_COLD void prepare_target(const described::target<Backend>& source, target& code, assembler& out) {
    code.arch = source.arch;
    code.layouts.resize(source.kernels.size());
    for (const exported::description<Backend>& kernel : source.kernels) {
      if (const status added = add_kernel(kernel, code); !added) {
        return out.refuse(added.error());
      }
    }
    if (source.paths.empty()) {
      return out.refuse({"target '", code.arch, "': expected some paths, got none"});
    }
    code.guards.prepare(source.paths, out);
    for (const described::path& path : source.paths) {
      if (out.outcome) {
        code.paths.push_back(path_builder(prototype_, code.layouts, workspace_, counts_, out).build(path));
      }
    }
  }

  TLAUNCH_COLD static status add_kernel(const exported::description<Backend>& source, target& code) {
    const auto refuse = [&](std::string_view expected) {
      return about("kernel", source.name, fail(errc::bad_binary, {"expected ", expected, " in a function"}));
    };
    kernel_layout& layout = code.layouts[code.kernels.size()];
    if (source.targets.size() != 1 || source.targets[0].arch != code.arch) {
      return refuse(text({"the one target ", code.arch}));
    }
    if (!layout.prepare(source.signature)) {
      return refuse("a signature with one of Triton's types for each argument");
    }
    auto made = family::create(source, layout.declared());
    if (!made) {
      return made.error();
    }
    code.kernels.push_back(std::move(*made));
    std::vector<gpu::scratch_need>& scratch = code.scratch.emplace_back();
    for (const auto& variant : source.targets[0].variants) {
      const gpu::settings options = *gpu::settle(variant.options);
      if (options.profile_scratch.bytes_per_block != 0) {
        return refuse("no profile scratch");
      }
      scratch.push_back(
          {saturating_product(options.global_scratch.bytes_per_block, volume(options.blocks_per_program())),
           options.global_scratch.alignment});
      layout.has_scratch = layout.has_scratch || options.has_scratch();
      layout.may_overlap = layout.may_overlap || options.pdl;
      if (!layout.add_variant(variant.assumptions, options.rules.hidden_pointers)) {
        return refuse(text({"no address that must be a multiple of more than ", workspace_alignment}));
      }
    }
    return {};
  }

  mutable std::atomic<state*> states_{nullptr};
  prototype prototype_;
  std::vector<target> targets_;
  reg workspace_ = 0;
  binding_list<site> sites_;
  std::string name_;
  std::vector<word> registers_;
  step_counts counts_;
};

}  // namespace tlaunch::inline v1::detail::functions
