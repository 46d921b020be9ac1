#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <tlaunch/config.hpp>
#include <tlaunch/detail/frame/frame.hpp>
#include <tlaunch/python/argument_site.hpp>
#include <tlaunch/python/parameter_table.hpp>
#include <vector>

#include "../cpython/native_type.hpp"
#include "metadata_fields.hpp"

// What each backend gives the launcher.
namespace tlaunch::detail::python {

/// Scratch that Python has allocated already, so that the launch itself needs no GIL.
class prepared_scratch final : public scratch_allocator {
 public:
  void* allocate(const scratch_request& request) override {
    return buffers[static_cast<std::size_t>(request.kind)];
  }
  void deallocate(void* /*memory*/, const scratch_request& /*request*/) noexcept override {}

  std::array<void*, 2> buffers{};  ///< By `scratch_kind`.
};

/// What Triton's HIP and CUDA launchers are told at each launch, whatever the kernel was compiled with.
struct launch_options {
  /// A kernel's `packed_metadata`: warps, blocks in a cluster, shared bytes and, up to Triton 3.5, the
  /// cluster's three extents. With none, the kernel's own hold.
  std::vector<std::int64_t> packed;

  /// The launch came through a launcher's `launch`, whose caller gives the next two and the scratch.
  bool is_raw = false;
  bool cooperative = false;
  bool pdl = false;

  friend bool operator==(const launch_options&, const launch_options&) = default;
};

/// One loaded kernel with its signature: a backend's `entry`, behind one interface.
class engine {
 public:
  virtual ~engine() = default;

  /// It releases the GIL for the launch itself.
  virtual status launch(const grid& programs, void* stream, prepared_scratch& scratch,
                        const frame_view& frame) const = 0;

  /// Whether Triton's launcher would return without a launch or an error.
  [[nodiscard]] TLAUNCH_INLINE bool skips(const grid& programs) const {
    return (skips_empty_grids && programs.empty()) ||
           (skips_negative_grids && (programs.x ^ programs.y ^ programs.z) < 0);
  }

  /// Refuses a grid that no device takes, before anything is allocated for it.
  [[nodiscard]] virtual scratch_request scratch_for(const grid& /*programs*/, scratch_kind /*kind*/) const {
    return {};
  }

  /// The device's own address for a tensor's.
  [[nodiscard]] virtual word reach(const argument_site& /*site*/, word address) const { return address; }

  std::shared_ptr<const parameter_table> table;
  std::string name;
  device_type backend = device_type::other;
  int device = -1;  ///< Tensors that say that they are here need no `reach`.
  std::size_t hidden_words = 0;
  bool has_scratch = false;
  bool skips_empty_grids = false;
  bool skips_negative_grids = false;  ///< Those whose product is negative.
};

/// A kernel's options, which Triton gives before it loads the binary.
class engine_maker {
 public:
  virtual ~engine_maker() = default;

  /// `function` is what `load_binary` gave, ours or Triton's.
  [[nodiscard]] virtual std::shared_ptr<const engine> make(
      PyObject* function, const launch_options& wanted,
      std::shared_ptr<const parameter_table> table) const = 0;

  bool takes_launch_options = false;
  bool has_pointer_ranges = false;  ///< Its kernels may assume that a buffer is under 2 GiB.
};

/// Unloading waits for the device, and work on the device may be waiting for another Python thread.
template <class T>
void release_without_gil(std::shared_ptr<T>& owner) {
  if (owner.use_count() == 1) {
    without_gil([&] { owner.reset(); });
  }
}

/// Keeps a binary loaded. The handles that `load_binary` returns have one as their `code`.
template <class Backend>
struct loaded_binary {
  static constexpr const char* type_name = "tlaunch._native.Code";

  loaded_binary(const typename Backend::module& code, int on_device)
      : module(std::make_shared<typename Backend::module>(code)), device(on_device) {}
  loaded_binary(loaded_binary&&) noexcept = default;
  ~loaded_binary() { release_without_gil(module); }

  static const loaded_binary* behind(PyObject* function) {
    return native_type<loaded_binary>::find(optional_attribute<"code">(function));
  }

  std::shared_ptr<const typename Backend::module> module;
  int device;
};

template <class Backend>
class backend_engine : public engine {
 protected:
  template <class Create>
  backend_engine(std::string_view kernel, std::shared_ptr<const parameter_table> parameters, Create create) {
    table = std::move(parameters);
    name = kernel;
    backend = Backend::device;
    hidden_words = Backend::entry_::hidden_words;
    const auto created = create(table->declared());
    if (!created) {
      throw about("kernel", name, created.error());
    }
    entry = *created;
  }

  std::shared_ptr<const typename Backend::entry_> entry;
};

}  // namespace tlaunch::detail::python
