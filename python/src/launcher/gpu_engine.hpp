#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <tlaunch/cuda.hpp>
#include <tlaunch/hip.hpp>
#include <tlaunch/triton/gpu_metadata.hpp>
#include <vector>

#include "binaries.hpp"
#include "empty_descriptors.hpp"
#include "engine.hpp"
#include "tensor_map_cache.hpp"

// HIP and CUDA.
namespace tlaunch::detail::python {

template <class Backend>
class gpu_engine final : public backend_engine<Backend> {
  using driver = typename Backend::driver_;
  using options = typename Backend::options;
  using entry_type = typename Backend::entry_;

 public:
  gpu_engine(PyObject* function, std::string_view kernel, options given,
             std::shared_ptr<const parameter_table> parameters)
      : gpu_engine(loaded_binary<Backend>::behind(function), handle_from(function), kernel, given,
                   std::move(parameters)) {}

  status launch(const grid& programs, void* stream, prepared_scratch& scratch,
                const frame_view& frame) const override {
    for (const std::uint32_t extent : doubled_extents_) {
      frame.words[extent] *= 2;
    }
    const gpu::plan& planned = this->entry->planned();
    const entry_type* chosen = this->entry.get();
    if (for_empty_descriptors_ != nullptr && !planned.accepts_descriptors(frame.words)) [[unlikely]] {
      if (const status checked = check_unless_empty(planned, frame.words); !checked) {
        return chosen->named(checked.error());
      }
      chosen = for_empty_descriptors_.get();
    }
    frame_view ready = frame;
    ready.has_tensor_maps = maps_.recall(planned, frame);
    status outcome = without_gil([&] {
      return chosen->launch({.grid = programs,
                             .stream = static_cast<typename Backend::stream_handle>(stream),
                             .device = this->device,
                             .allocator = &scratch},
                            ready);
    });
    if (!planned.tensor_maps.empty() && !ready.has_tensor_maps && outcome) {
      maps_.remember(planned, frame);
    }
    return outcome;
  }

  [[nodiscard]] scratch_request scratch_for(const grid& programs, scratch_kind kind) const override {
    if (const status fits = check_grid(programs, driver::max_grid_anywhere); !fits) {
      throw about("kernel", this->name, fits.error());
    }
    const gpu::plan& planned = this->entry->planned();
    const auto& need =
        kind == scratch_kind::global ? planned.options.global_scratch : planned.options.profile_scratch;
    return {saturating_product(planned.blocks_in(programs), need.bytes_per_block), need.alignment};
  }

  [[nodiscard]] word reach(const argument_site& site, word address) const override {
    word on_device = 0;
    const auto ask = [&] {
      return driver_->pointer_get_attribute(&on_device, gpu::pointer_attribute_device_address,
                                            reinterpret_cast<void*>(address));
    };
    int asked = ask();
    if (asked != 0 && asked != gpu::code::invalid_value) {  // a new thread has no CUDA context
      driver_->clear_last_error();
      device_scope<driver> scope;
      scope.enter({this->device}).value();
      asked = ask();
    }
    if (asked == gpu::code::invalid_value) {
      driver_->clear_last_error();
      // It ends in Triton's words, which programs look for.
      site.refuse(PyExc_ValueError, {"memory that the device can reach"},
                  {hex(address), ". Pointer argument (at ", site.index,
                   ") cannot be accessed from Triton (cpu tensor?)"});
    }
    if (asked != 0) {
      site.refuse(PyExc_RuntimeError,
                  driver_->failure(asked, "checking " + name_argument(site.declared, site.index)));
    }
    return on_device;
  }

 private:
  gpu_engine(const loaded_binary<Backend>* binary, void* function, std::string_view kernel, options& given,
             std::shared_ptr<const parameter_table> parameters)
      : backend_engine<Backend>(
            kernel, std::move(parameters),
            [&](const signature& declared) { return create(binary, function, kernel, given, declared); }),
        driver_(opened<driver>::get().value()) {
    // A borrowed function is taken to be of the device that is current at its first launch.
    const integer home = binary != nullptr ? integer(binary->device) : integer();
    this->device = without_gil([&] { return this->entry->bind(home); }).value()->where.device;
    this->has_scratch = this->entry->planned().options.has_scratch();
    this->skips_empty_grids = true;
    this->skips_negative_grids = Backend::device == device_type::cuda;
    if (const gpu::plan& planned = this->entry->planned();
        !planned.descriptors.empty() && planned.tensor_maps.empty()) {
      plain_values_ = as_plain_values(planned);
      const signature declared{plain_values_, planned.declared.word_count, planned.declared.names};
      for_empty_descriptors_ = create(binary, function, kernel, given, declared).value();
    }
    std::size_t next_map = 0;
    for (const slot& leaf : this->table->declared().slots) {
      if (leaf.kind != argument_kind::descriptor || given.tensor_maps.empty() || !doubles_shapes(given)) {
        continue;
      }
      if (given.tensor_maps[next_map++].fp4_padded) {
        doubled_extents_.push_back(leaf.first_word + descriptor_words::shape(leaf.rank - 1));
      }
    }
  }

  /// A binary from `TRITON_KERNEL_OVERRIDE` may lack hidden pointers at its end. Triton passes them anyway,
  /// and the driver ignores them, which is right where they would be null.
  static auto create(const loaded_binary<Backend>* binary, void* function, std::string_view kernel,
                     const options& given, const signature& declared) {
    options used = without_padded_maps(given);
    if (binary == nullptr) {
      return entry_type::borrow(function, kernel, used, declared);
    }
    auto complete = entry_type::create(*binary->module, kernel, used, declared);
    for (bool* const has_pointer : {&used.abi.profile_scratch, &used.abi.global_scratch}) {
      if (complete || !std::exchange(*has_pointer, false)) {
        continue;
      }
      if (auto shorter = entry_type::create(*binary->module, kernel, used, declared)) {
        return shorter;
      }
    }
    return complete;
  }

  /// For padded fp4, Triton 3.5 and 3.6 double the last extent in the parameters as well as in the map.
  static bool doubles_shapes(const options& given) { return given.abi == Backend::abi::triton(3, 6); }

  static options without_padded_maps(options given) {
    for (tensor_map& map : given.tensor_maps) {
      map.fp4_padded = map.fp4_padded && !doubles_shapes(given);
    }
    return given;
  }

  const driver* driver_;
  std::vector<std::uint32_t> doubled_extents_;
  mutable tensor_map_cache maps_;
  std::vector<slot> plain_values_;
  std::shared_ptr<const entry_type> for_empty_descriptors_;
};

template <class Backend>
class gpu_engine_maker final : public engine_maker {
 public:
  explicit gpu_engine_maker(metadata_fields metadata)
      : name_(triton::read_options(metadata, Backend::device, options_)) {
    takes_launch_options = true;
    has_pointer_ranges = Backend::device == device_type::hip;
  }

  std::shared_ptr<const engine> make(PyObject* function, const launch_options& wanted,
                                     std::shared_ptr<const parameter_table> table) const override {
    typename Backend::options used = options_;
    if (const std::vector<std::int64_t>& packed = wanted.packed; !packed.empty()) {
      used.num_warps = packed[0];
      used.cluster = cluster_of(packed);
      used.shared_bytes = packed[2];
    }
    if (wanted.is_raw) {
      used.cooperative = wanted.cooperative;
      used.pdl = wanted.pdl;
      used.global_scratch = used.profile_scratch = {};
    }
    return std::make_shared<gpu_engine<Backend>>(function, name_, used, std::move(table));
  }

 private:
  /// Up to Triton 3.5, AMD's launcher has no clusters.
  static grid cluster_of(const std::vector<std::int64_t>& packed) {
    if (packed.size() == 3) {
      return {packed[1]};
    }
    return packed[1] != 1 && Backend::device == device_type::cuda ? grid{packed[3], packed[4], packed[5]}
                                                                  : grid{1};
  }

  typename Backend::options options_;
  std::string name_;
};

struct loaded_function {
  void* module = nullptr;
  void* function = nullptr;
  kernel_resources resources;
  int max_threads = 0;
};

/// The handles are also for others to launch with, so the function is allowed its shared memory here.
template <class Backend>
loaded_function load_function(const typename Backend::module& code, const std::string& name,
                              unsigned shared_bytes, int device) {
  using driver = typename Backend::driver_;
  device_scope<driver> scope;
  scope.enter({device}).value();
  const driver& api = scope.driver();
  const gpu::relaxed_capture relaxed(api);
  device_properties properties;
  api.describe(device, properties).value();
  const auto loaded = module_access::code_of(code).load(scope, properties).value();

  gpu::binding<driver> bound;
  if (const int found = api.module_get_function(&bound.function, loaded->module, name.c_str())) {
    throw api.failure(found, text({"finding '", name, "' in the binary"}));
  }
  const auto read = [&](int attribute) {
    int value = 0;
    api.check(api.function_get_attribute(&value, attribute, bound.function),
              "reading the kernel's attributes")
        .value();
    return value;
  };
  const gpu::binary_kernel* table = loaded->target != nullptr ? loaded->target->find(name) : nullptr;
  bound.resources = {.registers = read(gpu::function_attribute::registers),
                     .spilled_registers = table != nullptr ? std::max(table->spilled_registers, 0) : 0,
                     .local_bytes = read(gpu::function_attribute::local_bytes),
                     .static_shared_bytes = read(gpu::function_attribute::static_shared_bytes)};
  api.prepare({.rules = {}, .num_warps = 1, .shared_bytes = shared_bytes}, properties, bound).value();
  return {loaded->module, bound.function, bound.resources, read(gpu::function_attribute::max_threads)};
}

template <class Backend>
object load_gpu_binary(const std::string& name, PyObject* image, unsigned shared_bytes, int device) {
  const byte_view bytes = bytes_of(image);
  const typename Backend::module code({bytes.data(), bytes.size()});
  const loaded_function loaded =
      without_gil([&] { return load_function<Backend>(code, name, shared_bytes, device); });
  return own(Py_BuildValue("(Okkiiii)", native_type<loaded_binary<Backend>>::make({code, device}).get(),
                           loaded.module, loaded.function, loaded.resources.registers,
                           loaded.resources.spilled_registers, loaded.max_threads,
                           loaded.resources.static_shared_bytes));
}

template <class Backend>
object describe_gpu(int device) {
  const device_properties found = properties<Backend>(device);
  // clang-format off
  object out = own(Py_BuildValue("{sisisisisisisi}",
                                 "max_shared_mem", found.max_shared_bytes,
                                 "max_num_regs", found.max_registers,
                                 "multiprocessor_count", found.multiprocessor_count,
                                 "warpSize", found.warp_size,
                                 "sm_clock_rate", found.clock_khz,
                                 "mem_clock_rate", found.memory_clock_khz,
                                 "mem_bus_width", found.memory_bus_bits));
  // clang-format on
  if constexpr (Backend::device == device_type::hip) {
    constexpr int max_threads_per_multiprocessor = 57;
    int threads = 0;
    opened<hip::driver>::get()
        .value()
        ->read_attributes(device, {{max_threads_per_multiprocessor, &threads}})
        .value();
    const std::string arch = text({found.arch, found.arch_features.empty() ? "" : ":", found.arch_features});
    check(
        PyDict_Update(out, own(Py_BuildValue("{sssisi}", "arch", arch.c_str(), "max_threads_per_sm", threads,
                                             "cooperativeLaunch", found.cooperative_launch ? 1 : 0))));
  }
  return out;
}

}  // namespace tlaunch::detail::python
